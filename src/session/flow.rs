//! The way through a form: which place comes next, when the form is sent, and where a refused Send leads.

use std::sync::Arc;

use super::{Cursor, Dialog, Place, Problem, Session, Slot, Stop, Then};
use crate::answer::{Draft, Entry, Outcome, Status};
use crate::form::{OptionIndex, QuestionIndex, clean_paste};

/// One stay at a place.
pub(super) struct Visit {
    pub place: Place,
    /// Counts the visits.
    pub number: u64,
    /// The question's entry as the person found it.
    pub found: Option<Arc<Entry>>,
    /// The question was opened from Review, so finishing it leads back there.
    pub is_from_review: bool,
    /// A key has led here, so the next one may be left over from the place before.
    pub is_guarded: bool,
    pub just_unticked: Option<OptionIndex>,
}

impl Visit {
    pub fn first(draft: &Draft) -> Self {
        Self::new(draft, Place::Question(QuestionIndex::FIRST), 0)
    }

    fn new(draft: &Draft, place: Place, number: u64) -> Self {
        let found = place.question().map(|question| draft.shared_entry(question).clone());
        Self { place, number, found, is_from_review: false, is_guarded: true, just_unticked: None }
    }
}

impl Session {
    /// Grows whenever the person comes to a question or to Review.
    pub fn visits(&self) -> u64 {
        self.visit.number
    }

    pub fn next_place(&self) -> Option<Place> {
        Some(self.draft.asked_after(self.question()?).into())
    }

    pub fn previous_place(&self) -> Option<Place> {
        let is_earlier = |question: &QuestionIndex| self.question().is_none_or(|at| *question < at);
        self.draft.asked().rfind(is_earlier).map(Place::Question)
    }

    pub(super) fn check_place(&self, place: Place) -> Result<Place, Problem> {
        Some(place).filter(|it| it.question().is_none_or(|it| self.draft.is_asked(it))).ok_or(Problem::NotHere)
    }

    /// Goes there, whatever the question that is left still lacks.
    pub(super) fn go(&mut self, place: Place) {
        self.end_line();
        if place != self.visit.place {
            self.leave_request_behind();
        }
        if let Some(left) = self.question().filter(|_| place != self.visit.place) {
            self.questions[left].is_checked |= self.draft.entry(left).has_answer();
        }
        (self.visit, self.dialog) = (Visit::new(&self.draft, place, self.visit.number + 1), None);
        match place {
            Place::Review => self.review_cursor = Cursor::at_start(Stop::Send),
            Place::Question(question) => {
                let (is_at_list, state) = (self.is_at_short_list(), &mut self.questions[question]);
                state.cursor.is_editing = state.cursor.stop.is_field() && !is_at_list;
                if let Some(line) = &mut state.line {
                    line.take_caret();
                }
            }
        }
    }

    /// Goes on from the question, or from its current row, with the answer that it has.
    pub(super) fn go_on(&mut self, question: QuestionIndex, then: Then) -> Result<(), Problem> {
        if let (Then::NextRow, Some((_, table))) = (then, self.table(question)) {
            let below = Stop::Row(table.row() + 1);
            self.stop_at(below);
            return Ok(());
        }
        self.questions[question].mark_finished();
        if let Some(problem) = self.obstacle(question) {
            self.show_obstacle(question);
            return Err(problem);
        }
        // After a change from Review, only a follow-up that the change has revealed is still to be asked.
        let is_from_review = self.visit.is_from_review;
        let is_due = |later: &QuestionIndex| *later > question && !(is_from_review && self.questions[*later].is_seen);
        let next = self.draft.asked().find(is_due);
        if next.is_none() && then == Then::Send {
            return self.send();
        }
        self.go(next.into());
        self.visit.is_from_review = is_from_review && next.is_some();
        Ok(())
    }

    /// Puts the cursor on what keeps the question from being left.
    fn show_obstacle(&mut self, question: QuestionIndex) {
        if self.question() != Some(question) || self.dialog.is_some() {
            self.go(Place::Question(question));
        }
        let unread = self.draft.entry(question).unread_lines().find_map(|(row, _)| row);
        if let Some(row) = unread.or_else(|| self.draft.blank_rows(question).next()) {
            self.stop_at(Stop::Row(row));
        }
        if let Some(line) = self.questions[question].line.as_mut().filter(|line| line.is_pending()) {
            line.take_caret();
            self.cursor_mut().is_editing = false;
        }
    }

    /// Sends the answers, unless there is something that the person has to see first. Then it leads there.
    pub(super) fn send(&mut self) -> Result<(), Problem> {
        self.check_version()?;
        self.check_texts()?;
        let asked: Vec<_> = self.draft.asked().collect();
        for question in &asked {
            self.questions[*question].is_checked = true;
        }
        if let Some((question, problem)) = asked.iter().find_map(|&it| Some((it, self.obstacle(it)?))) {
            self.show_obstacle(question);
            return Err(problem);
        }
        match asked.iter().find(|&&it| !self.questions[it].is_seen && !self.draft.entry(it).touched) {
            Some(&unseen) if self.clock.is_page() => {
                self.go(Place::Question(unseen));
                return Err(Problem::Unseen);
            }
            Some(_) => self.go(Place::Review),
            None => self.finish(self.draft.outcome(Status::Answered)),
        }
        Ok(())
    }

    pub(super) fn open_dialog(&mut self, dialog: Dialog, start: Stop) {
        self.dialog = Some((dialog, Cursor::at_start(start)));
    }

    /// Cancels at once only if that leaves nothing behind, or the person has been asked already.
    pub(super) fn ask_to_cancel(&mut self) {
        if self.dialog() != Some(Dialog::Cancel) && (self.has_work() || !self.text(Slot::Reason).is_empty()) {
            self.open_dialog(Dialog::Cancel, Stop::Keep);
        } else {
            self.cancel();
        }
    }

    pub(super) fn cancel(&mut self) {
        self.finish(Outcome::cancelled(&clean_paste(self.draft.reason())));
    }

    /// Whether cancelling would leave something of the person's unsent.
    pub fn has_work(&self) -> bool {
        self.draft.has_work() || !self.too_long.is_empty()
    }

    /// Fails if the outcome would lack a text that is on show, or a file that the person meant to attach.
    pub(super) fn check_texts(&mut self) -> Result<(), Problem> {
        let is_sent = |slot: &Slot| {
            !matches!(slot, Slot::Reason | Slot::ToExplain) && slot.question().is_none_or(|it| self.draft.is_asked(it))
        };
        let too_long = self.too_long.keys().copied().find(is_sent);
        too_long.map_or(Ok(()), |slot| self.show_too_long(slot))?;
        self.refused_images.stop_once().inspect_err(|_| self.go(Place::Review))
    }

    pub(super) fn show_too_long(&mut self, slot: Slot) -> Result<(), Problem> {
        if !matches!(slot, Slot::Reason | Slot::ToExplain) {
            self.go(slot.question().into());
        }
        if let Some(stop) = slot.stop().filter(|stop| self.stops().position(*stop).is_some()) {
            self.stop_at(stop);
            self.cursor_mut().is_editing = true;
        }
        Err(Problem::TooLong)
    }
}
