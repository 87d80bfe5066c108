//! Rounds whose answer comes later: posting one, taking it back, and correcting one that was sent.

use serde::{Deserialize, Serialize};

use super::{Life, Record, Round};
use crate::answer::{Draft, Outcome};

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
    /// Nothing, if the caller can only wait.
    pub fn late_route(&self) -> Option<&LateRoute> {
        self.0.record.late_route.as_ref()
    }

    pub fn can_be_posted(&self) -> bool {
        self.is_on_disk() && self.late_route().is_some()
    }

    /// Lets the agent go on without the answer. Says whether the round is posted now.
    pub fn post(&self) -> bool {
        if self.can_be_posted() && self.outcome().is_none() {
            self.set_posted(true);
        }
        self.life() == Life::Posted
    }

    /// As [`Self::post`], by the person's choice, so that each of their forms for this round closes.
    pub fn postpone(&self) -> bool {
        if let Some(folder) = self.folder().filter(|_| self.can_be_posted() && self.life() == Life::Waited) {
            folder.mark_postponed();
        }
        self.post()
    }

    pub fn is_postponed(&self) -> bool {
        self.life() == Life::Posted && self.folder().is_some_and(|folder| folder.was_postponed())
    }

    /// The agent waits for the answer again.
    pub fn unpost(&self) {
        if self.life() == Life::Posted {
            self.set_posted(false);
        }
    }

    fn set_posted(&self, posted: bool) {
        if let (Some(folder), Some(store)) = (self.folder(), self.store()) {
            // A failure shows in the round's life, which stays as it was.
            let _ = folder.set_posted(posted);
            self.refresh();
            store.notify_inbox();
        }
    }

    /// Whether it was posted when it ended, or is now.
    pub fn was_posted(&self) -> bool {
        self.folder().is_some_and(|folder| folder.is_posted())
    }

    /// Ends the round on the agent's behalf, so that there is nothing to tell the agent. False if it had ended already.
    pub fn withdraw(&self, why: &str) -> bool {
        let _claim = self.claim();
        let has_ended_it = self.finish(Outcome::cancelled(why)) != super::Delivery::Late;
        if has_ended_it {
            if let Some(folder) = self.folder() {
                folder.mark_withdrawn();
            }
            self.mark_delivered();
        }
        has_ended_it
    }

    /// Whether it was the agent's side that ended it, and not the person.
    pub fn was_withdrawn(&self) -> bool {
        self.folder().is_some_and(|folder| folder.was_withdrawn())
    }

    /// A new posted round of the same form, filled in with what was sent. Its outcome goes to the same conversation.
    pub fn correction(&self) -> Self {
        let record = Record {
            origin: self.origin().clone(),
            late_route: self.late_route().cloned(),
            corrects: Some(self.id().to_owned()),
            files: self.files().clone(),
            ..Record::default()
        };
        let (round, ..) = self.store().unwrap_or_default().add((**self.form()).clone(), record);
        if let Some(sent) = self.outcome().filter(Outcome::was_sent) {
            let mut draft = Draft::from_outcome(round.form().clone(), &sent);
            draft.mark_offer_answered();
            round.start_from(&draft);
        }
        round.post();
        round
    }

    /// The id of the round whose answers this one replaces.
    pub fn corrects(&self) -> Option<&str> {
        self.0.record.corrects.as_deref()
    }

    /// The outcome that this round replaces, if that is still stored.
    pub fn corrected_outcome(&self) -> Option<Outcome> {
        self.store()?.open(self.corrects()?).ok()?.outcome()
    }
}
