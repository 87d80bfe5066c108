//! The way through a form: what Enter takes, which question comes next, and when the form is sent.

use super::list::Highlight;
use super::{Blocked, Load, Problem, Session, Slot, wording};
use crate::answer::{Outcome, Status, on_next_line};
use crate::form::{OptionIndex, QuestionIndex, clean_paste};

/// Where the person is when they press Enter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    Option(OptionIndex),
    /// In the filter, or on the row that shows its text.
    Filter,
    /// In a field, or on a row that only goes on.
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// [`Session::problem`] says why, if there is a problem.
    Stay,
    Question(QuestionIndex),
    Review,
    Send,
}

impl Session {
    /// Enter.
    pub fn take(&mut self, question: QuestionIndex, cursor: Cursor) -> Next {
        self.stepping(question, |session| {
            if session.table(question).is_some() {
                return session.take_in_table(question, cursor);
            }
            if let Some(rows) = session.typed_rows(question) {
                return session.pick_typed_rows(question, rows).map(|()| Next::Stay);
            }
            let Some(list) = session.list(question) else { return Ok(session.next_after(question)) };
            let is_on = |it: &Highlight| match cursor {
                Cursor::Option(option) => list.options()[it.position].index == option,
                Cursor::Filter => true,
                Cursor::Field => !list.is_long(),
            };
            match (list.highlight().filter(is_on), cursor) {
                (Some(highlight), _) => session.take_match(question, highlight),
                (None, Cursor::Option(option)) => session.take_option(question, option),
                (None, Cursor::Filter) if session.draft.entry(question).is_undecided() => session.take_filter(question),
                (None, Cursor::Filter | Cursor::Field) => Ok(session.next_after(question)),
            }
        })
    }

    /// Whether Enter in a field or in the filter would stay at the question, for a surface that cannot wait to be told.
    pub fn would_stay(&self, question: QuestionIndex, cursor: Cursor) -> bool {
        let is_multi = self.form()[question].is_multi();
        match self.list(question) {
            Some(_) if self.typed_rows(question).is_some() => true,
            Some(list) if list.highlight().is_some() && (cursor == Cursor::Filter || !list.is_long()) => is_multi,
            Some(list) if cursor == Cursor::Filter && self.draft.entry(question).is_undecided() => {
                is_multi || list.incomplete().is_some() || !self.takes_text(question)
            }
            _ => self.obstacle(question).is_some(),
        }
    }

    /// Goes on from the question with the answer that it has.
    pub fn advance(&mut self, question: QuestionIndex) -> Next {
        self.stepping(question, |session| {
            session.settle_named();
            Ok(session.next_after(question))
        })
    }

    /// Runs one step at a question, and keeps the reason if it is refused.
    pub(super) fn stepping(
        &mut self,
        question: QuestionIndex,
        step: impl FnOnce(&mut Self) -> Result<Next, Problem>,
    ) -> Next {
        if self.ending.is_some() {
            return Next::Stay;
        }
        self.refusal = None;
        let result = step(self);
        self.follow_draft();
        self.save();
        result.unwrap_or_else(|problem| {
            self.refusal = Some((question, problem));
            Next::Stay
        })
    }

    fn take_match(&mut self, question: QuestionIndex, highlight: Highlight) -> Result<Next, Problem> {
        self.pick_and_clear_filter(question, highlight.position)?;
        Ok(match self.form()[question].is_multi() {
            true => Next::Stay,
            false => self.next_after(question).or_review_unless(highlight.is_named),
        })
    }

    /// Whether Enter on this option picks it, or only goes on. It never unticks, and it leaves a default a default.
    pub fn enter_picks(&self, question: QuestionIndex, option: OptionIndex) -> bool {
        let entry = self.draft.entry(question);
        let is_just_unticked = self.list(question).is_some_and(|list| list.just_unticked == Some(option));
        entry.is_undecided() || !(entry.is_picked(option) || (self.form()[question].is_multi() && is_just_unticked))
    }

    fn take_option(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<Next, Problem> {
        let list = self.list(question).ok_or(Problem::NoSuchOption)?;
        let position = list.options().position_of(option).ok_or(Problem::NoSuchOption)?;
        if !self.enter_picks(question, option) {
            return Ok(self.next_after(question));
        }
        let is_sure = list.is_sure_at(position);
        self.pick_and_clear_filter(question, position)?;
        Ok(if self.form()[question].is_multi() {
            Next::Stay
        } else {
            self.next_after(question).or_review_unless(is_sure)
        })
    }

    pub(super) fn pick_and_clear_filter(&mut self, question: QuestionIndex, position: usize) -> Result<(), Problem> {
        let list = self.lists[question].as_mut().ok_or(Problem::NoSuchOption)?;
        let option = list.options()[position].index;
        list.reveal(position);
        self.pick(question, option)?;
        self.clear_filter(question);
        Ok(())
    }

    /// Makes the filter's text the own answer.
    pub(super) fn take_filter(&mut self, question: QuestionIndex) -> Result<Next, Problem> {
        if let Some(problem) = self.list(question).and_then(|list| list.incomplete()) {
            self.load(question, Load::More);
            return Err(problem);
        }
        if !self.takes_text(question) {
            return Err(Problem::NamesNoOption);
        }
        self.move_filter_to(question, Slot::Text(question))?;
        Ok(if self.form()[question].is_multi() { Next::Stay } else { self.next_after(question) })
    }

    fn move_filter_to(&mut self, question: QuestionIndex, slot: Slot) -> Result<(), Problem> {
        self.set_text(slot, on_next_line(self.text(slot), self.text(Slot::Filter(question))))?;
        self.clear_filter(question);
        Ok(())
    }

    pub(super) fn next_after(&mut self, question: QuestionIndex) -> Next {
        self.progress[question] = super::Progress { seen: true, checked: true };
        if let Some(problem) = self.obstacle(question) {
            self.refusal = Some((question, problem));
            self.go_to_blank_row(question);
            return Next::Stay;
        }
        // After a change from Review, only a follow-up that the change has revealed is still to be asked.
        let is_due =
            |later: &QuestionIndex| *later > question && !(self.returns_to_review && self.progress[*later].seen);
        let next = self.draft.asked().find(is_due);
        match next {
            Some(next) => Next::Question(next),
            // One stray Enter must not send a blank.
            None if self.would_send_from(question) && self.draft.entry(question).has_answer() => Next::Send,
            None => Next::Review,
        }
    }

    /// Whether answering this question sends the form, without Review.
    pub fn would_send_from(&self, question: QuestionIndex) -> bool {
        self.review.is_skipped_in(self.form()) && !self.returns_to_review && self.draft.asked_after(question).is_none()
    }

    /// The person leaves the question without finishing it. A filter stays as it is.
    pub fn leave(&mut self, question: QuestionIndex) {
        self.settle_named();
        (self.returns_to_review, self.left_over) = (false, None);
        self.progress[question].checked |= self.draft.entry(question).has_answer();
        self.save();
    }

    /// Review has shown every question that is asked.
    pub fn mark_reviewed(&mut self) {
        for question in self.draft.asked() {
            self.progress[question].seen = true;
        }
    }

    /// The person opens a question from Review, to return there afterwards.
    pub fn change_from_review(&mut self) {
        self.returns_to_review = true;
    }

    /// Picks each option of a short list that a text names, so that "postgres" never goes out as an own answer.
    pub(super) fn settle_named(&mut self) {
        for question in self.form().indexes() {
            self.settle_row(question);
            if let Some(list) = self.list(question).filter(|list| !list.is_long())
                && let Some(highlight) = list.highlight()
            {
                // The option is in the list, and the text only gets shorter.
                let _ = self.pick(question, list.options()[highlight.position].index);
            }
        }
        self.follow_rankings();
    }

    /// Sends the answers, unless there is something that the person has to see first.
    pub fn send(&mut self) -> Result<(), Blocked> {
        self.settle_named();
        self.refusal = None;
        self.check_texts()?;
        for question in self.form().indexes() {
            self.progress[question].checked |= self.draft.is_asked(question);
        }
        let asked: Vec<_> = self.draft.asked().collect();
        if let Some((question, problem)) = asked.iter().find_map(|&it| Some((it, self.obstacle(it)?))) {
            let is_broken = matches!(problem, Problem::Broken(_));
            self.refusal = Some((question, problem));
            self.go_to_blank_row(question);
            return Err(if is_broken { Blocked::Broken(question) } else { Blocked::Undecided(question) });
        }
        if let Some(&question) = asked.iter().find(|&&it| !self.progress[it].seen && !self.draft.entry(it).touched) {
            self.refusal = Some((question, Problem::Unseen));
            return Err(Blocked::Unseen(question));
        }
        self.finish(self.draft.outcome(Status::Answered));
        Ok(())
    }

    /// Moves each filter that has led to nothing into its question's note.
    pub fn keep_filters_as_notes(&mut self) {
        for question in self.form().indexes() {
            if self.draft.entry(question).is_undecided() {
                // A note that gets too long shows as a problem.
                let _ = self.move_filter_to(question, Slot::Note(question));
            }
        }
    }

    /// Cancels with the text of [`Slot::Reason`].
    pub fn cancel(&mut self) {
        self.finish(Outcome::cancelled(&clean_paste(self.draft.reason())));
    }

    /// Whether cancelling would leave something of the person's unsent.
    pub fn has_work(&self) -> bool {
        self.draft_as_typed().has_work() || !self.too_long.is_empty()
    }

    /// Fails if the outcome would lack a text that is on show, or a file that the person meant to attach.
    pub(super) fn check_texts(&mut self) -> Result<(), Blocked> {
        let is_sent = |slot: &&Slot| {
            !matches!(slot, Slot::Reason | Slot::ToExplain) && slot.question().is_none_or(|it| self.draft.is_asked(it))
        };
        if let Some(slot) = self.too_long.keys().find(is_sent) {
            return Err(Blocked::TooLong(*slot));
        }
        let (refused, has_stopped) = &mut self.refused_images;
        if refused.is_empty() || std::mem::replace(has_stopped, true) {
            return Ok(());
        }
        refused.push(wording::SEND_WITHOUT_FILE.to_owned());
        Err(Blocked::RefusedImage)
    }
}

impl Next {
    /// A pick that rests on part of a name, or on a cursor that the person did not put there, is shown before it is sent.
    pub(super) fn or_review_unless(self, is_sure: bool) -> Self {
        if self == Self::Send && !is_sure { Self::Review } else { self }
    }
}
