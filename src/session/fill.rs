//! The keys that answer much at once, and taking such a key back.

use std::sync::Arc;

use super::question::KindState;
use super::{Effect, Place, Problem, Session, Slot, Stop, Then};
use crate::answer::{Entry, OtherText};
use crate::form::{OptionIndex, QuestionIndex};

pub(super) enum Undo {
    /// The entries as they were, and where the person was.
    Fill(Vec<(QuestionIndex, Arc<Entry>)>, Place, Stop),
    /// A line or a note on lines that was cleared, with its text.
    Cleared(Slot, String),
    DroppedText(OtherText),
}

impl Session {
    /// Whether [`super::Intent::Undo`] has something to take back.
    pub fn can_undo(&self) -> bool {
        self.undo.is_some()
    }

    pub(super) fn take_undo(&mut self, undo: Undo) -> Result<Effect, Problem> {
        match undo {
            Undo::Fill(entries, place, stop) => {
                for (question, entry) in entries {
                    self.draft.share_entry(question, entry);
                    self.restart(question);
                }
                self.go(place);
                self.stop_at(stop);
            }
            Undo::DroppedText(other) => self.draft.keep_other_text(other.slot, &other.text),
            Undo::Cleared(slot, text) => self.write(slot, text)?,
        }
        self.visit.is_guarded = false;
        Ok(Effect::Done)
    }

    /// Makes the change, and keeps what it replaced. Returns the questions that it has changed.
    fn undoably(&mut self, change: impl FnOnce(&mut Self)) -> Vec<QuestionIndex> {
        let mut entries: Vec<_> = self.form().indexes().map(|it| (it, self.draft.shared_entry(it).clone())).collect();
        change(self);
        entries.retain(|(question, entry)| entry != self.draft.shared_entry(*question));
        let changed: Vec<_> = entries.iter().map(|(question, _)| *question).collect();
        for question in &changed {
            self.questions[*question].line = None;
        }
        if !changed.is_empty() {
            self.undo = Some(Undo::Fill(entries, self.visit.place, self.cursor_at(self.visit.place).stop));
        }
        changed
    }

    pub(super) fn select_all(&mut self, question: QuestionIndex) -> Result<(), Problem> {
        let list = match &self.questions[question].kind {
            KindState::Multi(list) | KindState::Rank(list) => list,
            KindState::Table(_) => {
                return self.fill_rows(question, self.last_pick(question).ok_or(Problem::NothingToRepeat)?);
            }
            KindState::Single(_) | KindState::Field => return Err(Problem::NotHere),
        };
        let positions = if list.is_filtered() { list.rows().to_vec() } else { (0..list.options().len()).collect() };
        let picks: Vec<_> = positions.into_iter().map(|position| list.options().pick(position)).collect();
        let uses_filter = list.is_filtered() && !picks.is_empty();
        self.undoably(|session| {
            if uses_filter {
                session.draft.mark_filter_used(question);
            }
            session.draft.toggle_all(question, picks);
        });
        Ok(())
    }

    pub(super) fn fill_rows(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        self.table(question).and_then(|(table, _)| table.options.position_of(option)).ok_or(Problem::NoSuchOption)?;
        if self.undoably(|session| session.draft.fill_rows(question, |_| Some(option))).is_empty() {
            return Err(Problem::NothingToFill);
        }
        if self.question() == Some(question) {
            self.stop_at(self.first_open_row(question).map_or(Stop::Continue, Stop::Row));
        }
        Ok(())
    }

    pub(super) fn recommend(&mut self) -> Result<(), Problem> {
        let Some(question) = self.question().filter(|question| self.table(*question).is_some()) else {
            for question in self.undoably(|session| session.draft.use_recommendations()) {
                self.restart(question);
            }
            self.go(Place::Review);
            return Ok(());
        };
        self.undoably(|session| session.draft.recommend_rows(question));
        let Some(row) = self.draft.blank_rows(question).next() else { return self.go_on(question, Then::Next) };
        self.stop_at(Stop::Row(row));
        if self.draft.entry(question).row(row).is_open() { Ok(()) } else { Err(Problem::RowLeftAlone) }
    }

    fn first_open_row(&self, question: QuestionIndex) -> Option<usize> {
        self.draft.blank_rows(question).find(|row| !self.draft.entry(question).row(*row).touched)
    }
}
