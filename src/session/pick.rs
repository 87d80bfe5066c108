//! Picking and unpicking a list's options, and what that does to the text that was typed at the list.

use super::list::Typing;
use super::naming::row_of_digit;
use super::text::write;
use super::{Problem, Session, Slot};
use crate::answer::{Pick, TooLong};
use crate::form::{OptionIndex, QuestionIndex, ascii_twin};

impl Session {
    /// A remote option that a search has taken off the list is still known to the draft.
    pub(super) fn find_pick(&self, question: QuestionIndex, option: OptionIndex) -> Result<Pick, Problem> {
        let entry = self.draft.entry(question);
        let known = || entry.picks.get(&option).or(entry.option_notes.get(&option).map(|noted| &noted.option)).cloned();
        self.list(question).and_then(|list| list.pick(option)).or_else(known).ok_or(Problem::NoSuchOption)
    }

    pub(super) fn pick(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        let pick = self.find_pick(question, option)?;
        let Some(list) = &mut self.lists[question] else { return Ok(()) };
        list.just_unticked = None;
        if !list.is_long() {
            let is_named = list.highlight.take().is_some_and(|it| list.options()[it.position].index == option);
            // A text that named the option has done its job. Any other typed at a list with no own answer is set aside.
            if let Some(Typing { slot, start, .. }) = list.typing.take().filter(|_| is_named) {
                let before = slot.text(&self.draft).get(..start).unwrap_or_default().to_owned();
                write(&mut self.draft, slot, None, &before).map_err(|TooLong| Problem::TooLong)?;
            }
            let unmatched = self.draft.entry(question).filter.clone();
            self.draft.pass_over(unmatched.trim());
            self.clear_filter(question);
        }
        self.draft.pick(question, pick);
        self.draft.mark_filter_used(question);
        Ok(())
    }

    pub(super) fn unpick(&mut self, question: QuestionIndex, option: OptionIndex) {
        self.draft.unpick(question, option);
        if let Some(list) = &mut self.lists[question] {
            list.just_unticked = Some(option);
            if list.rows().iter().any(|&row| list.options()[row].index == option) && list.is_long() {
                self.draft.mark_filter_used(question);
            }
        }
    }

    pub(super) fn select_all(&mut self, question: QuestionIndex) {
        let Some(list) = self.list(question).filter(|_| self.form()[question].is_multi()) else { return };
        let positions = if list.is_filtered() { list.rows().to_vec() } else { (0..list.options().len()).collect() };
        let picks: Vec<_> = positions.into_iter().map(|position| list.options().pick(position)).collect();
        if list.is_filtered() && !picks.is_empty() {
            self.draft.mark_filter_used(question);
        }
        self.draft.toggle_all(question, picks);
    }

    /// The positions of the rows, if all that was typed at a multi-select or a ranking is their numbers: "3, 1".
    pub fn typed_rows(&self, question: QuestionIndex) -> Option<Vec<usize>> {
        let list = self.list(question).filter(|list| list.is_numbered() && list.highlight().is_none())?;
        let Typing { slot, .. } = list.typing.filter(|typing| typing.at_list && typing.start == 0)?;
        let numbers = self.text(slot).split(|it| matches!(ascii_twin(it), ' ' | ',')).filter(|it| !it.is_empty());
        let rows: Vec<_> = numbers.map(|it| row_of_digit(list.options(), it.parse().ok()?)).collect::<Option<_>>()?;
        Some(rows).filter(|rows| rows.len() > 1 && self.form()[question].is_multi() && slot != Slot::Note(question))
    }

    /// Picks those rows in place of the text that listed them.
    pub(super) fn pick_typed_rows(&mut self, question: QuestionIndex, rows: Vec<usize>) -> Result<(), Problem> {
        if let Some(Typing { slot, .. }) = self.list(question).and_then(|list| list.typing) {
            self.set_text(slot, String::new())?;
        }
        rows.into_iter().try_for_each(|position| self.pick_and_clear_filter(question, position))
    }
}
