//! How a session ends, and what the person has to be told then.

use super::{Problem, Session, review, wording};
use crate::answer::{self, Outcome, Status};
use crate::round::{Delivery, Life, OnShow};

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub cause: Cause,
    /// What was typed here and did not go out, in plain words. It may be empty.
    pub unsent: String,
    /// The host whose own form for this round is still on show.
    pub still_open_in: Option<String>,
    /// Where the outcome stands, if the round was over before this form opened. The person may have sent it from here.
    pub found: Option<Delivery>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The person sent or cancelled here.
    Here(Outcome, Delivery),
    /// Another surface ended the round, or the time limit.
    Elsewhere(Outcome),
    /// The agent took the question back.
    TakenDown,
    /// The person took the form back to the terminal that it came from.
    GivenBack,
    /// The person has gone back to the inbox. The round goes on waiting, with their draft.
    Left(Leave),
    /// The person will answer later, and the agent goes on. The round stays open, with their draft.
    Later,
}

/// Where the person goes from a form that an inbox has opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    Back,
    /// To the next round that waits.
    Next,
    Quit,
}

/// An ending in words for the person.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClosingNotice {
    pub title: &'static str,
    /// Whole sentences, which also do without the title.
    pub message: String,
    /// What they said here, to keep or copy. It may be empty.
    pub text: String,
}

impl Ending {
    /// Whether all went as the person meant, so that a terminal has nothing to say.
    pub fn is_as_meant(&self) -> bool {
        self.unsent.is_empty()
            && self.still_open_in.is_none()
            && match &self.cause {
                Cause::Here(outcome, delivery) => !outcome.was_sent() || delivery.is_under_way(),
                Cause::Left(_) | Cause::Later | Cause::GivenBack => true,
                Cause::Elsewhere(_) | Cause::TakenDown => false,
            }
    }

    /// Whether what this says of the delivery may still change.
    pub fn awaits_delivery(&self) -> bool {
        match (&self.cause, &self.found) {
            (Cause::Here(outcome, delivery), _) | (Cause::Elsewhere(outcome), Some(delivery)) => {
                outcome.was_sent() && delivery.is_pending()
            }
            _ => false,
        }
    }

    pub fn notice(&self) -> ClosingNotice {
        let (title, mut message) = wording::ending(self);
        if let Some(host) = &self.still_open_in {
            message = wording::still_open(&self.cause, &message, host);
        }
        let mut text = match (&self.cause, &self.found) {
            // These are for the agent, so they are in its notation.
            (Cause::Here(outcome, Delivery::Saved | Delivery::Failed(_)), _)
            | (Cause::Elsewhere(outcome), Some(Delivery::Saved))
                if outcome.was_sent() =>
            {
                answer::format(outcome)
            }
            _ => String::new(),
        };
        if matches!(self.cause, Cause::Left(_) | Cause::Later) && !self.unsent.is_empty() {
            message = t!("draft-not-saved-for-later").to_owned();
        }
        if text.is_empty() && !self.unsent.is_empty() {
            message = format!("{message} {}", t!("typed-and-not-sent"));
            text.clone_from(&self.unsent);
        }
        ClosingNotice { title, message, text }
    }
}

impl Session {
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// For a surface that stays on show after the end.
    pub fn follow_delivery(&mut self) {
        let ending = self.ending.as_mut().filter(|ending| ending.awaits_delivery());
        if let Some(Ending { cause: Cause::Here(_, delivery), .. } | Ending { found: Some(delivery), .. }) = ending {
            *delivery = self.round.delivery();
        }
    }

    /// That the form corrects answers that were sent, and which.
    pub fn correction(&self) -> Option<&str> {
        self.correction.as_deref()
    }

    /// Ends the session because its surface is being taken down.
    pub fn take_down(&mut self) {
        self.take_back();
        self.refresh();
        if self.ending.is_none() {
            self.end(Cause::TakenDown);
        }
    }

    pub fn is_in_inbox(&self) -> bool {
        self.round.is_in_inbox()
    }

    /// Whether closing the form leaves the round waiting, so that only Cancel cancels it.
    pub fn outlasts_form(&self) -> bool {
        self.is_in_inbox() || self.round.life() == Life::Posted
    }

    /// Closes a form that its round outlasts. The agent notices nothing.
    pub(super) fn leave_waiting(&mut self, to: Leave) -> Result<(), Problem> {
        self.save_for_later()?;
        if self.ending.is_none() {
            self.end(Cause::Left(to));
        }
        Ok(())
    }

    /// Whether an agent waits that could go on without the answer.
    pub fn can_leave_for_later(&self) -> bool {
        self.round.can_be_posted() && self.round.life() == Life::Waited && self.round.storage_problem().is_none()
    }

    /// Closes the form and lets the agent go on. The round keeps waiting, with the draft.
    pub(super) fn later(&mut self) -> Result<(), Problem> {
        self.save_for_later()?;
        if self.ending.is_none() && self.round.leave_for_later() {
            self.end(Cause::Later);
        }
        self.refresh();
        Ok(())
    }

    fn save_for_later(&mut self) -> Result<(), Problem> {
        // Such a text is not in the draft, and would go with the form.
        if let Some(slot) = self.too_long.keys().next() {
            return self.show_too_long(*slot);
        }
        self.save();
        self.link.settle();
        Ok(())
    }

    /// Ends the round for a reason that is not the person's, such as a client that keeps sending what the rules refuse.
    pub fn give_up(&mut self, reason: &str) {
        self.finish(Outcome::unanswered(Status::Cancelled, reason));
    }

    /// Ends the session if the round has ended or been left for later elsewhere, or nobody wants an untouched form any more.
    pub(super) fn follow_round(&mut self) {
        if let Some(outcome) = self.round.outcome() {
            self.link.settle();
            self.exchange_changes();
            self.end(Cause::Elsewhere(outcome));
        } else if self.on_show.as_ref().is_some_and(|it| it.is_unwanted(&self.draft)) {
            self.end(Cause::TakenDown);
        } else if self.too_long.is_empty() && self.on_show.as_ref().is_some_and(OnShow::is_left_for_later) {
            self.end(Cause::Later);
        }
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.show();
        self.save();
        self.link.settle();
        let cause = match self.round.finish(outcome.clone()) {
            Delivery::Late => Cause::Elsewhere(self.round.outcome().unwrap_or(outcome)),
            delivery => Cause::Here(outcome, delivery),
        };
        self.end(cause);
    }

    pub(super) fn end(&mut self, cause: Cause) {
        self.push_changes();
        self.link.settle();
        let unsent = match &cause {
            Cause::Here(outcome, _) if outcome.was_sent() => review::left_out_in_words(&self.draft, outcome.status),
            _ if !self.has_edited => String::new(),
            Cause::Elsewhere(outcome) if self.draft.was_sent_as(outcome) => {
                review::left_out_in_words(&self.draft, outcome.status)
            }
            Cause::Elsewhere(_) | Cause::TakenDown => review::unsent_in_words(&self.draft),
            // The draft is for later, and will not be there then.
            Cause::Left(_) | Cause::Later if self.round.storage_problem().is_some() => {
                review::unsent_in_words(&self.draft)
            }
            Cause::Here(..) | Cause::Left(_) | Cause::Later | Cause::GivenBack => String::new(),
        };
        let is_left_open = matches!(cause, Cause::Here(..)) && self.round.has_host_form();
        let still_open_in = is_left_open.then(|| self.round.origin().host.clone());
        if matches!(cause, Cause::Here(..) | Cause::Later) {
            self.round.note_closed();
        }
        let found = self.was_over_at_first.then(|| self.round.delivery());
        (self.ending, self.on_show, self.dialog) = (Some(Ending { cause, unsent, still_open_in, found }), None, None);
    }
}
