//! Text that is on show but no part of the draft, a filter or a reason to cancel, and how it is kept from being lost.

use super::{App, Overlay, Row, Slot};
use crate::answer::Draft;

const UNDECIDED: &str = "Not sent: pick, or clear the filter.";

impl App {
    /// Makes the filter's text the own answer, or the note where there can be none, after what is there already.
    pub(super) fn use_filter(&mut self) {
        let Some(at) = self.at.filter(|at| self.pages[*at].is_filtered()) else { return };
        let (row, slot) =
            if self.draft().takes_text(at) { (Row::Text, Slot::Text(at)) } else { (Row::Note, Slot::Note(at)) };
        let text = self.draft().text_with(at, self.pages[at].filter.text());
        self.edit_slot(slot, |editor| editor.set_text(&text));
        if self.notice.is_none() {
            self.pages[at].clear_filter(&mut self.filter);
            self.pages[at].list.move_to_row(row);
        }
    }

    pub(super) fn save(&self) {
        self.sitting.save_as(&self.with_loose_text());
    }

    /// The draft as it is saved: a filter that matches nothing is an answer being typed, and a reason is kept as a note.
    pub(super) fn with_loose_text(&self) -> Draft {
        let mut draft = self.draft().clone();
        // What is too long to add is left out.
        if let Some(at) = self.at.filter(|at| self.pages[*at].is_filtered() && self.pages[*at].list.body.is_empty()) {
            let _ = draft.add_text(at, self.pages[at].filter.text());
        }
        if matches!(self.overlay, Some(Overlay::Cancel(_))) {
            let _ = draft.add_note(self.at, self.text(Slot::Reason));
        }
        draft
    }

    /// Whether the answers can go without leaving a filter's text behind. If not, shows that filter and says so.
    pub(super) fn settle_filters(&mut self) -> bool {
        if self.settle_filter() {
            let left = self.draft().asked().find(|at| Some(*at) != self.at && self.filter_led_nowhere(*at));
            let Some(left) = left else { return true };
            self.go_to(Some(left));
        }
        self.notice = Some(UNDECIDED.into());
        false
    }

    /// Takes the filter on show for what it plainly means, unless it could mean several things.
    fn settle_filter(&mut self) -> bool {
        let Some((at, page)) = self.at.zip(self.page()).filter(|(_, page)| page.is_filtered()) else { return true };
        let (typed, entry) = (page.filter.text().trim(), self.draft().entry(at));
        let highlighted = page.highlighted().map(|position| page.options().pick(position));
        let numbered = page.options().numbered();
        match highlighted {
            Some(pick) if entry.is_picked(pick.index) => {}
            Some(pick) if pick.is_labelled(typed) || (numbered && typed.parse() == Ok(pick.index)) => {
                self.sitting.draft.pick(at, pick);
            }
            None if page.list.current() == Row::UseFilter || page.has_no_match() => self.use_filter(),
            _ => return page.list.editing && entry.has_answer(),
        }
        true
    }

    /// Whether the question has a filter, and the person has picked or written a note on none of its matches.
    fn filter_led_nowhere(&self, at: usize) -> bool {
        let (page, entry) = (&self.pages[at], self.draft().entry(at));
        let is_used = |index| (entry.touched && entry.is_picked(index)) || !entry.option_note(index).is_empty();
        let is_used = |row: &Row| matches!(row, Row::Option(position) if is_used(page.options()[*position].index));
        page.is_filtered() && !page.list.body.iter().any(is_used)
    }
}
