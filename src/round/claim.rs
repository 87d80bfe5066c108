//! What a conversation is owed, and the exclusive right to hand that over. Every delivery goes through here.

use std::fs::File;
use std::io;
use std::sync::atomic::Ordering::SeqCst;

use super::changes::changes;
use super::folder::Folder;
use super::state::{Carrier, Handover, Stage, State, Unconfirmed};
use super::{Participant, Round, lockfile};
use crate::answer::Outcome;

/// A program that hands a round's outcome over for us writes to this file if it succeeds.
const RECEIPT: &str = "receipt";

/// Asks a host whether a handover arrived whose carrier did not live to say so. One that cannot tell says no.
pub type Witness<'a> = &'a dyn Fn(&Handover) -> bool;

/// Dropping it without [`confirm`](Self::confirm), or dying, leaves the outcome for the next to deliver.
pub struct Claim {
    round: Round,
    outcome: Outcome,
    earlier: Option<Outcome>,
    handover: Handover,
    /// Its leaving is what wakes the others.
    call: Participant,
}

impl Round {
    /// The round of this decision whose outcome its conversation has yet to get: only ever the latest.
    fn owed(&self, state: &State) -> Option<Self> {
        let latest = self.latest_in(state);
        let is_owed = state.stage != Stage::Withdrawn && !state.has_delivered(latest.id());
        (is_owed && latest.outcome().is_some()).then_some(latest)
    }

    /// Whether the agent has to hear of this outcome although it does not ask. Of a form that was simply closed, it does
    /// only if it was told that a message would come.
    fn is_news(&self) -> bool {
        let is_sent = self.outcome().is_some_and(|outcome| outcome.was_sent());
        match self.corrects() {
            Some(_) => is_sent,
            None => self.late_route().is_some_and(|route| route.by_message) && (is_sent || self.was_posted()),
        }
    }

    /// Whether this round's outcome is to go as a message, now or when its conversation is back on its branch.
    pub(super) fn is_owed_as_message(&self) -> bool {
        self.is_news() && self.owed(&self.first().state()).is_some_and(|owed| owed.id() == self.id())
    }

    /// As [`Self::claim_for`], for a caller that waits and whose host keeps no record.
    pub fn claim(&self) -> Option<Claim> {
        self.claim_for(Carrier::Result { call: None }, &|_| false)
    }

    /// The decision's latest outcome. `None` if that is not owed, or while another hands something of it over.
    pub fn claim_for(&self, carrier: Carrier, host_has: Witness) -> Option<Claim> {
        let first = self.first();
        let (claim, stored) = first.change_state(|state| {
            if first.is_carried(state) {
                return None;
            }
            let left = state.unconfirmed.take().map(|left| left.handover);
            if let Some(arrived) = left.filter(|left| first.has_receipt(left) || host_has(left)) {
                state.add_delivered(arrived);
            }
            let is_allowed = |round: &Self| carrier != Carrier::Message || (round.is_news() && !state.is_off_branch);
            let round = first.owed(state).filter(is_allowed)?;
            let (outcome, earlier) = (round.outcome()?, first.last_delivered(state));
            let handover = Handover { round: round.id().to_owned(), carrier };
            // The person has gone back to what the agent has.
            if earlier.as_ref().is_some_and(|earlier| changes(earlier, &outcome).is_empty()) {
                state.add_delivered(handover);
                return None;
            }
            let call = first.wait_on();
            state.unconfirmed = Some(Unconfirmed { handover: handover.clone(), holder: call.lock_name() });
            first.0.is_claimed.store(true, SeqCst);
            Some(Claim { round, outcome, earlier, handover, call })
        });
        self.refresh();
        let claim = claim?;
        // Where nothing can be stored, an earlier process may have delivered it without leaving a trace.
        if stored.is_err() && host_has(&Handover { carrier: Carrier::Message, ..claim.handover.clone() }) {
            claim.confirm();
            return None;
        }
        Some(claim)
    }

    /// Whether a living process is handing something of this decision over.
    pub(super) fn is_carried(&self, state: &State) -> bool {
        let first = self.first();
        let holder = state.unconfirmed.as_ref().and_then(|unconfirmed| unconfirmed.holder.as_ref());
        first.0.is_claimed.load(SeqCst)
            || first.folder().zip(holder).is_some_and(|(folder, name)| lockfile::is_alive(&folder.path().join(name)))
    }

    fn has_receipt(&self, handover: &Handover) -> bool {
        let receipt = self.store().map(|store| store.folder(&handover.round).path().join(RECEIPT));
        receipt.is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    }

    fn last_delivered(&self, state: &State) -> Option<Outcome> {
        self.store()?.folder(&state.delivered.last()?.round).outcome()
    }

    /// Whether the last of this decision that has gone to the agent, or is going, is a message.
    pub fn went_as_message(&self) -> bool {
        let state = self.first().state();
        let last = state.unconfirmed.as_ref().map(|unconfirmed| &unconfirmed.handover).or(state.delivered.last());
        last.is_some_and(|handover| handover.carrier == Carrier::Message)
    }

    #[cfg(test)]
    pub fn mark_delivered(&self) {
        self.claim().expect("its outcome is owed").confirm();
    }
}

impl Claim {
    /// The round whose outcome this is, which may be a correction of the one that was claimed.
    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// What the agent was last given of this decision, and has to drop now.
    pub fn earlier(&self) -> Option<&Outcome> {
        self.earlier.as_ref()
    }

    pub fn handover(&self) -> &Handover {
        &self.handover
    }

    /// The input and the output for a program that hands the outcome over, and prints something only if it succeeds. With
    /// the first it keeps the claim if this process dies, and the second then tells the next how it went. Each call
    /// starts an empty receipt.
    pub fn lend(&self) -> io::Result<(File, File)> {
        let folder = self.round.folder().map(Folder::path).ok_or(io::ErrorKind::NotFound)?;
        Ok((self.call.share_lock()?, super::folder::staged(folder, b"")?.persist(folder.join(RECEIPT))?))
    }

    /// The agent has the outcome.
    pub fn confirm(self) {
        let ((), stored) = self.round.first().change_state(|state| {
            state.unconfirmed = None;
            state.add_delivered(self.handover.clone());
        });
        if let Err(error) = stored {
            self.round.note_problem(format!("The delivery cannot be recorded: {error}"));
        }
        self.round.leave_mailbox();
        self.round.refresh();
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.round.first().0.is_claimed.store(false, SeqCst);
    }
}
