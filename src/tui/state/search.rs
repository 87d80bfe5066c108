//! Searching in the reader. The view finds the matches, since only it knows the lines.

use super::{App, Overlay};
use crate::tui::editor::Editor;
use crate::tui::keymap::Action;

const LONGEST_QUERY: usize = 200;

pub struct Search {
    pub query: Editor,
    pub is_typed_in: bool,
    /// The line that was at the top when the search began. The first match is the next one from there.
    pub from_line: usize,
    /// How many matches the person has gone on from the first, or back.
    pub steps: isize,
    /// The current match is to be kept in view. Scrolling ends that.
    pub follows_match: bool,
}

impl App {
    /// Whether keys go to the reader's search line.
    pub fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.is_typed_in)
    }

    /// While there is a search, some actions are its own. False for any other.
    pub(super) fn act_on_search(&mut self, action: Action) -> bool {
        if action == Action::Find && matches!(self.overlay, Some(Overlay::Reader)) {
            let (query, from_line) =
                (Editor::default(), self.reader().map_or(self.scroll, |it| it.cursor.index(&self.part_lengths())));
            self.search = Some(Search { query, is_typed_in: true, from_line, steps: 0, follows_match: true });
            return true;
        }
        // In a file, Enter writes a note at the match.
        let (has_file, is_writing) = (self.reader().is_some(), self.is_typing() && !self.is_searching());
        let Some(search) = self.search.as_mut().filter(|_| !is_writing) else { return false };
        match (action, search.is_typed_in) {
            (Action::Back, _) => self.search = None,
            (Action::Enter, true) if search.query.is_empty() => self.search = None,
            (Action::Enter, true) => search.is_typed_in = false,
            (Action::Edit(edit), true) => {
                search.query.apply(edit);
                (search.steps, search.follows_match) = (0, true);
            }
            (Action::Left | Action::Right, true) => search.query.step(action == Action::Right),
            (Action::Enter, false) if !has_file => search.step(1),
            (Action::FindNext, _) | (Action::Down, true) => search.step(1),
            (Action::FindPrevious, _) | (Action::Up, true) => search.step(-1),
            _ => {
                search.follows_match = false;
                return false;
            }
        }
        true
    }

    pub(super) fn type_query(&mut self, text: &str) {
        let Some(search) = &mut self.search else { return };
        let room = LONGEST_QUERY.saturating_sub(search.query.text().chars().count());
        search.query.insert(&text.replace(['\n', '\t'], " ").chars().take(room).collect::<String>());
        (search.steps, search.follows_match) = (0, true);
    }
}

impl Search {
    fn step(&mut self, by: isize) {
        self.steps += by;
        self.follows_match = true;
    }
}
