//! Opens a round that was sent again, so that the person can send its conversation a correction.

use super::{Inbox, history, listing};
use crate::answer::Outcome;
use crate::round::{LateRoute, Life, LoadError, Round};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Unreadable(#[from] LoadError),
    #[error("No answers were sent in that round, so there is nothing to correct.")]
    NotSent,
    #[error("That round has no conversation that a correction could be sent to.")]
    NoConversation,
    #[error("The correction cannot be stored: {0}")]
    NotStored(String),
}

impl Inbox {
    /// The correction of the round's latest answers: the one that is open already, or else a new one.
    pub fn reopen(&self, id: &str) -> Result<Round, Refusal> {
        let asked = self.store.open(id)?;
        if !asked.outcome().is_some_and(|outcome| outcome.was_sent()) {
            return Err(Refusal::NotSent);
        }
        if !asked.late_route().is_some_and(LateRoute::takes_corrections) {
            return Err(Refusal::NoConversation);
        }
        let all = history::of_session(&self.store, &asked.origin().session);
        let successor = |id: &&str| all.iter().find(|sent| sent.id == *id)?.corrected_by.as_deref();
        let latest = std::iter::successors(Some(id), successor).take(all.len() + 1).last().unwrap_or(id);
        let open = self.store.open_rounds().into_iter().filter(|open| open.is_wanted);
        let begun = open.filter_map(|open| self.open(&open.id).ok()).find(|round| round.corrects() == Some(latest));
        let round = match begun {
            Some(round) => round,
            None => self.store.open(latest)?.correction().in_inbox(),
        };
        if round.life() == Life::Posted {
            Ok(round)
        } else {
            Err(Refusal::NotStored(round.storage_problem().unwrap_or_default()))
        }
    }

    /// Says whether it has done so.
    pub fn dismiss_if_untouched(&self, correction: &Round) -> bool {
        let is_untouched = correction.outcome().is_none() && !listing::has_work(correction);
        if is_untouched {
            correction.finish(Outcome::cancelled(""));
        }
        is_untouched
    }
}
