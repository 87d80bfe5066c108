//! Rounds whose answer comes later: posting one, and taking it back.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::state::Stage;
use super::{Delivery, Life, Round, RoundStore};
use crate::answer::Outcome;

/// How an answer reaches the agent when no call is blocked on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LateRoute {
    /// Names the [`Mailbox`](super::Mailbox) that the agent's host looks in. Empty, if there is no such host.
    pub mailbox: String,
    /// Whether the host hands the answer over by itself. If not, the agent has to come for it with a ticket.
    pub by_message: bool,
}

impl LateRoute {
    /// Whether an answer that the agent does not expect can reach it.
    pub fn takes_corrections(&self) -> bool {
        !self.mailbox.is_empty()
    }
}

impl Round {
    /// `None`, if the caller can only wait.
    pub fn late_route(&self) -> Option<&LateRoute> {
        self.0.record.late_route.as_ref()
    }

    pub fn can_be_posted(&self) -> bool {
        self.is_on_disk() && self.late_route().is_some()
    }

    /// Lets the agent go on without the answer. Says whether the round is posted now.
    pub fn post(&self) -> bool {
        self.post_as(Stage::Posted)
    }

    /// As [`Self::post`], by the person's choice, so that each of their forms for this round closes.
    pub fn leave_for_later(&self) -> bool {
        self.post_as(if self.life() == Life::Waited { Stage::LeftForLater } else { Stage::Posted })
    }

    /// As [`Self::leave_for_later`], for a person who is away.
    pub fn leave_idle_for_later(&self) {
        self.0.was_left_alone.store(true, Ordering::SeqCst);
        self.leave_for_later();
    }

    /// Whether that is why it is posted. Only the agent's process knows.
    pub fn was_left_alone(&self) -> bool {
        self.0.was_left_alone.load(Ordering::SeqCst)
    }

    fn post_as(&self, posted: Stage) -> bool {
        if self.can_be_posted() {
            self.move_stage(|stage| stage == Stage::Asked, posted);
        }
        self.life() == Life::Posted
    }

    pub fn is_left_for_later(&self) -> bool {
        self.life() == Life::Posted && self.stage() == Stage::LeftForLater
    }

    /// The agent waits for the answer again.
    pub fn unpost(&self) {
        self.0.was_left_alone.store(false, Ordering::SeqCst);
        self.move_stage(Stage::is_posted, Stage::Asked);
    }

    /// An ended round keeps the stage in which it ended.
    pub(super) fn move_stage(&self, is_from: impl Fn(Stage) -> bool, to: Stage) {
        let ((), stored) = self.change_state(|state| {
            if is_from(state.stage) && self.outcome().is_none() {
                state.stage = to;
            }
        });
        self.announce(stored);
    }

    fn announce(&self, stored: std::io::Result<()>) {
        if let Err(error) = stored {
            self.note_problem(format!("The round cannot be changed: {error}"));
        }
        if let Some(store) = self.store() {
            store.notify_inbox();
        }
    }

    /// Whether it was posted when it ended, or is now.
    pub fn was_posted(&self) -> bool {
        self.stage().is_posted()
    }

    /// Ends the round on the agent's behalf, so that there is nothing to tell the agent. False if it had ended already.
    pub fn withdraw(&self, why: &str) -> bool {
        self.withdraw_if(why, |has_ended_it| has_ended_it)
    }

    /// The conversation has forgotten that it asked. It gets no answer and no correction, also if one has been sent.
    pub fn disown(&self, why: &str) {
        self.withdraw_if(why, |_| true);
        if let Some(correction) = self.state().corrections.last().and_then(|id| self.store()?.open(id).ok()) {
            correction.finish(Outcome::cancelled(why));
        }
    }

    fn withdraw_if(&self, why: &str, holds: impl Fn(bool) -> bool) -> bool {
        let (is_withdrawn, stored) = self.change_state(|state| {
            let is_withdrawn = holds(self.finish(Outcome::cancelled(why)) != Delivery::Late);
            if is_withdrawn {
                state.stage = Stage::Withdrawn;
                self.leave_mailbox();
            }
            is_withdrawn
        });
        self.announce(stored);
        is_withdrawn
    }

    /// Whether it was the agent's side that ended it, and not the person.
    pub fn was_withdrawn(&self) -> bool {
        self.stage() == Stage::Withdrawn
    }
}

impl RoundStore {
    /// Says whether this conversation is on a branch without the round's call. Another's round is left as it is.
    pub fn set_off_branch(&self, id: &str, conversation: &LateRoute, is_off: bool) {
        if super::ids::is_id(id)
            && self.folder(id).state().is_off_branch != is_off
            && let Ok(round) = self.open(id)
            && round.late_route() == Some(conversation)
        {
            round.announce(round.change_state(|state| state.is_off_branch = is_off).1);
        }
    }
}
