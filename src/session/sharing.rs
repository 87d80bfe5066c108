//! Following the round's one draft, which other surfaces change too, and the texts that have given way there.

use std::sync::Arc;

use super::fill::Undo;
use super::restore::renumber;
use super::{Place, Problem, Session, Slot, review};
use crate::answer::{Draft, OtherText};
use crate::form::{QuestionIndex, clean_paste, shortened};

impl Session {
    /// Grows whenever another surface has changed the draft. A surface that lags names the one that it has on show.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn push_changes(&mut self) {
        self.has_edited |= self.link.push(&self.draft) && self.draft.has_work() || !self.draft.reason().is_empty();
    }

    /// Passes on what was changed here, and takes in what was changed elsewhere.
    pub(super) fn exchange_changes(&mut self) {
        self.push_changes();
        let questions = &self.questions;
        let Some(draft) = self.link.pull(|draft| renumber(draft, questions)) else { return };
        let before = std::mem::replace(&mut self.draft, draft);
        self.version += 1;
        for question in self.form().indexes() {
            if !Arc::ptr_eq(before.shared_entry(question), self.draft.shared_entry(question)) {
                self.follow_change(question, &before);
            }
        }
        if (before.note(), before.images()) != (self.draft.note(), self.draft.images()) {
            self.mark_changed(Place::Review);
        }
        self.earlier.take_if(|_| self.draft.work().offer_answered);
        if self.check_place(self.visit.place).is_err() {
            self.go(Place::Review);
            self.clock.start_place(std::time::Instant::now());
        }
    }

    fn follow_change(&mut self, question: QuestionIndex, before: &Draft) {
        let (was, entry) = (before.entry(question), self.draft.shared_entry(question).clone());
        if !was.says_the_same(&entry) {
            self.mark_changed(Place::Question(question));
        } else if was.unread_lines().eq(entry.unread_lines()) {
            return;
        }
        (self.questions[question].line, self.undo) = (None, None);
        if self.question() == Some(question) {
            self.visit.found = Some(entry.clone());
        }
        // The cursor goes to the new answer, so that Enter does not put the old one back.
        let has_new_answer = !was.has_same_answer(&entry) || was.filter != entry.filter;
        if has_new_answer && self.list(question).is_some() && !self.questions[question].cursor.is_editing {
            self.restart(question);
        }
    }

    fn mark_changed(&mut self, place: Place) {
        self.changed_elsewhere.retain(|(other, _)| *other != place);
        self.changed_elsewhere.push((place, self.version));
        // A key that is on its way was pressed for what was there before.
        if [place, Place::Review].contains(&self.visit.place) && !self.clock.is_page() {
            self.clock.start_place(std::time::Instant::now());
        }
    }

    /// Fails if another surface has changed an answer that this one has not had on show since, and leads there. A host's
    /// own form cannot follow the draft, and sends what it showed.
    pub(super) fn check_version(&mut self) -> Result<(), Problem> {
        if !self.clock.has_sight() {
            return Ok(());
        }
        self.push_changes();
        self.link.settle();
        self.exchange_changes();
        let changed = self.changed_elsewhere.iter().map(|(place, _)| *place);
        let changed: Vec<_> = changed.filter(|place| self.check_place(*place).is_ok()).collect();
        let Some(&first) = changed.first() else { return Ok(()) };
        let in_words = |place: &Place| match place {
            Place::Question(question) => shortened(&review::AnswerRow::of(&self.draft, *question).in_words(), 200),
            Place::Review => t!("note-on-whole-round-or-its-images").to_owned(),
        };
        let words = changed.iter().take(3).map(in_words).collect::<Vec<_>>().join("\n");
        self.go(if self.clock.is_page() || changed == [self.visit.place] { first } else { Place::Review });
        Err(Problem::ChangedElsewhere(words))
    }

    /// A field's new text, from a surface that had not yet been told of all changes when it was typed.
    pub(super) fn replace(&mut self, slot: Slot, was: &str, text: String) -> Result<(), Problem> {
        let current = self.text(slot).to_owned();
        let is_unseen = current != clean_paste(was) && !self.is_too_long(slot) && !text.contains(&current);
        let is_default = matches!(slot, Slot::Text(question) if !self.draft.entry(question).touched);
        if is_unseen && !is_default {
            self.draft.keep_other_text(slot, &current);
        }
        self.write(slot, text)
    }

    /// The texts that have given way to another, which the person may take or drop.
    pub fn other_texts(&self) -> impl Iterator<Item = &OtherText> {
        self.draft.other_texts().iter().filter(|other| self.unfinished_line.as_ref() != Some(other))
    }

    /// Those of the question that the person is at. Review has them all.
    pub fn other_texts_here(&self) -> impl Iterator<Item = &OtherText> {
        self.other_texts().filter(|other| self.question().is_none_or(|at| other.slot.question() == Some(at)))
    }

    /// The text that it replaces is kept in its turn.
    pub(super) fn take_other_text(&mut self, other: &OtherText) -> Result<(), Problem> {
        self.other_texts().find(|it| *it == other).ok_or(Problem::NotHere)?;
        let replaced = self.draft.texts().find(|(slot, _)| *slot == other.slot).map(|(_, text)| text.to_owned());
        self.write(other.slot, other.text.clone())?;
        self.draft.remove_other_text(other);
        self.draft.keep_other_text(other.slot, &replaced.unwrap_or_default());
        Ok(())
    }

    pub(super) fn drop_other_text(&mut self, other: OtherText) {
        if self.draft.remove_other_text(&other) {
            self.undo = Some(Undo::DroppedText(other));
        }
    }

    /// Keeps the line that is being typed on a line-by-line surface from being lost. An empty one is none.
    pub(super) fn keep_unfinished_line(&mut self, text: String) {
        if let Some(earlier) = self.unfinished_line.take() {
            self.draft.remove_other_text(&earlier);
        }
        let slot = match self.table_row() {
            Some((question, row)) => Slot::RowNote(question, row),
            None => self.field_for_text(),
        };
        self.draft.keep_other_text(slot, &text);
        self.unfinished_line = Some(OtherText { slot, text });
    }

    fn table_row(&self) -> Option<(QuestionIndex, usize)> {
        self.question().and_then(|question| Some((question, self.table(question)?.1.row())))
    }

    /// Another surface of this process has the form for now, and will say how it ends.
    pub fn move_to_browser(&mut self) {
        self.end_line();
        self.push_changes();
        self.is_away = true;
    }

    pub fn take_back(&mut self) {
        if std::mem::take(&mut self.is_away) {
            self.has_edited &= self.round.outcome().is_none();
            self.refresh();
        }
    }

    /// Ends this session because the surface that passed the form on has taken it back.
    pub fn give_back(&mut self) {
        self.refresh();
        if self.ending.is_none() {
            self.end(super::Cause::GivenBack);
        }
    }
}
