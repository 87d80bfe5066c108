//! The list of actions. Typing filters it, so that each can be reached without its own key.

use super::{App, Overlay, Row};
use crate::form::{one_line, shortened};
use crate::session::Problem;
use crate::tui::keymap::{ACTIONS, Action, Definition, TextEdit};

const LONGEST_FILTER: usize = 60;

pub struct ActionList {
    /// Each with whether it can be done from where the list was opened.
    offered: Vec<(&'static Definition, bool)>,
    pub filter: String,
    pub cursor: usize,
}

impl ActionList {
    /// Of the matches, one whose name starts with the filter comes first, and then those that can be done.
    pub fn rows(&self) -> Vec<Row> {
        let filter = self.filter.trim().to_lowercase();
        let has_words = |it: &Definition| {
            let words = format!("{} {} {}", it.name, (it.help)(), it.keys.join(" ")).to_lowercase();
            filter.split_whitespace().all(|word| words.contains(word))
        };
        let mut matches: Vec<_> = self.offered.iter().filter(|(it, _)| has_words(it)).collect();
        if !filter.is_empty() {
            matches.sort_by_key(|(it, can)| (!it.name.to_lowercase().starts_with(&filter), !can));
        }
        let rows: Vec<_> = matches.into_iter().map(|(it, can)| Row::Action(it.action, *can)).collect();
        if rows.is_empty() { vec![Row::NoAction] } else { rows }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        let added = if text == " " { text.to_owned() } else { one_line(text) };
        (self.filter, self.cursor) = (shortened(&(std::mem::take(&mut self.filter) + &added), LONGEST_FILTER), 0);
    }

    fn erase(&mut self, edit: TextEdit) {
        match edit {
            TextEdit::DeleteBack => _ = self.filter.pop(),
            _ => self.filter.clear(),
        }
        self.cursor = 0;
    }
}

impl App {
    pub(super) fn list_actions(&self) -> ActionList {
        use Action::*;
        let is_occasional = |action: Action| {
            action.is_for_reader()
                || matches!(action, Settings | Chat | Restore | Afresh | NextRound | Dismiss | Jump | MoveUp | MoveDown)
        };
        let all = ACTIONS.iter().map(|it| (it, self.can(it.action)));
        ActionList {
            offered: all.filter(|(it, can)| *can || !is_occasional(it.action)).collect(),
            filter: String::new(),
            cursor: 0,
        }
    }

    /// While the list is open, some actions are its own. False for any other.
    pub(super) fn act_on_list_of_actions(&mut self, action: Action) -> bool {
        let page = self.metrics.rows_in_view.unwrap_or(0);
        let Some(Overlay::Actions(list)) = &mut self.overlay else { return false };
        let rows = list.rows();
        match action {
            Action::Up => list.cursor = (list.cursor + rows.len() - 1) % rows.len(),
            Action::Down => list.cursor = (list.cursor + 1) % rows.len(),
            Action::PageUp | Action::ScrollUp => list.cursor = list.cursor.saturating_sub(page),
            Action::PageDown | Action::ScrollDown => list.cursor = (list.cursor + page).min(rows.len() - 1),
            Action::First => list.cursor = 0,
            Action::Last => list.cursor = rows.len() - 1,
            Action::Edit(edit) => list.erase(edit),
            Action::Enter => match rows[list.cursor] {
                Row::Action(action, true) => self.run_from_list(action),
                _ => self.notice = Some(Problem::NotHere.to_string()),
            },
            _ => return false,
        }
        true
    }

    fn run_from_list(&mut self, action: Action) {
        self.set_overlay(None);
        self.report_sight();
        if action != Action::Help && self.can(action) {
            self.act(action);
        }
    }
}
