//! One surface's part in a round, for the form and for plain mode alike: its draft, its seat and how it ends.

use tokio_util::task::AbortOnDropHandle;

use super::Wake;
use crate::answer::{self, Draft, Outcome, Status};
use crate::config::Review;
use crate::form::{clean, one_line};
use crate::round::{Delivery, DraftWriter, Round, State};

/// What the person has to be told when the round did not simply end with their answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClosingNotice {
    pub message: String,
    /// What they said here, to keep or copy. It may be empty.
    pub text: String,
}

pub struct Sitting {
    pub draft: Draft,
    round: Round,
    review: Review,
    seat: Option<DraftWriter>,
    /// What the draft was when this surface opened, to tell whether anything was said here.
    opening: Draft,
    earlier: Option<Draft>,
    over: bool,
    parting: Option<ClosingNotice>,
    _listener: AbortOnDropHandle<()>,
}

impl Sitting {
    /// `wake` is called whenever the round changes.
    pub fn new(round: Round, review: Review, wake: Wake) -> Self {
        let listener = round.on_change(move || wake());
        let draft = round.draft();
        Self {
            opening: draft.clone(),
            draft,
            earlier: round.earlier_work(),
            round,
            review,
            seat: None,
            over: false,
            parting: None,
            _listener: listener,
        }
    }

    /// The form is on show.
    pub fn sit(&mut self) {
        if self.seat.is_none() && !self.over {
            self.seat = Some(self.round.sit());
        }
    }

    pub fn save(&self) {
        self.save_as(&self.draft);
    }

    pub fn save_as(&self, draft: &Draft) {
        self.seat.iter().for_each(|seat| seat.save(draft));
    }

    /// Saves what was typed while the form was inert, since the window that shows it may close.
    pub fn keep_stray(&mut self, text: &str) {
        if self.draft.work().stray != text {
            self.draft.set_stray(text);
            self.save();
        }
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn parting(&self) -> Option<&ClosingNotice> {
        self.parting.as_ref()
    }

    pub fn has_parting_text(&self) -> bool {
        self.parting.as_ref().is_some_and(|parting| !parting.text.is_empty())
    }

    /// Adds a text to keep, after whatever has to be said about the round.
    pub fn part_with(&mut self, introduction: &str, text: String) {
        let before = self.parting.take().map(|parting| parting.message + " ").unwrap_or_default();
        self.part(before + introduction, text);
    }

    /// "potato · Claude Code".
    pub fn asker(&self) -> String {
        let origin = self.round.origin();
        let parts = [origin.project_name(), one_line(&clean(&origin.host))];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// What is wrong around the form, for as long as it is.
    pub fn trouble(&self) -> Option<String> {
        let unattended = self.round.state() == State::Unattended;
        let gone = || unattended.then(|| "The agent has stopped waiting. What you send will be saved.".to_owned());
        self.round.storage_problem().or_else(gone)
    }

    /// Whether finishing the last question sends the form, without Review.
    pub fn skips_review(&self) -> bool {
        self.review.is_skipped_in(self.round.form())
    }

    /// Whether going on from this question sends the form. A blank one never does: one stray Enter must not send it.
    pub fn ends_at(&self, question: usize) -> bool {
        self.skips_review()
            && self.draft.asked().next_back() == Some(question)
            && self.draft.entry(question).has_answer()
    }

    /// Earlier work is on offer only while it would replace nothing.
    pub fn can_restore(&self) -> bool {
        self.earlier.is_some() && !self.draft.has_work()
    }

    pub fn restore(&mut self) {
        if let Some(earlier) = self.earlier.take() {
            self.draft = earlier;
        }
    }

    /// Ends this surface's part if the round has ended elsewhere, or nobody wants an untouched form any more.
    /// `typing` says that there is text on show that is not in the draft yet.
    pub fn follow(&mut self, typing: bool) {
        if self.over {
            return;
        }
        if let State::Ended(outcome) = self.round.state() {
            self.part_late(&outcome);
        } else if !typing && self.seat.as_ref().is_some_and(|seat| seat.is_unwanted(&self.draft)) {
            self.part("The agent has stopped waiting.".into(), String::new());
        }
    }

    pub fn has_ended_elsewhere(&self) -> bool {
        !self.over && matches!(self.round.state(), State::Ended(_))
    }

    pub fn finish(&mut self, outcome: Outcome) {
        let seat = self.seat.take().unwrap_or_else(|| self.round.sit());
        seat.save(&self.draft);
        let unreceived = match seat.finish(outcome.clone()) {
            Delivery::Late => return self.part_late(&self.round.outcome().unwrap_or(outcome)),
            Delivery::Received => None,
            Delivery::Saved => Some("Your answers are saved, but the agent has not received them.".to_owned()),
            Delivery::Failed(why) => Some(format!("Your answers could not be saved or passed on: {why}.")),
        };
        self.over = true;
        if let Some(message) = unreceived.filter(|_| outcome.was_sent()) {
            self.part(format!("{message} Copy them to give them to it."), answer::format(&outcome));
        }
    }

    fn part_late(&mut self, outcome: &Outcome) {
        let what = match outcome.status {
            Status::Answered | Status::Elaborate => "This was answered elsewhere.",
            Status::Timeout => "The time for this form ran out.",
            Status::Cancelled | Status::Unavailable => "This was cancelled elsewhere.",
        };
        if self.draft.has_work() && self.draft.work() != self.opening.work() {
            self.save();
            self.part(format!("{what} What you had here was not sent:"), answer::format(&self.draft.preview()));
        } else {
            self.part(what.into(), String::new());
        }
    }

    fn part(&mut self, message: String, text: String) {
        (self.over, self.seat) = (true, None);
        self.parting = Some(ClosingNotice { message, text });
    }
}
