//! Opens a round that was sent again, so that the person can send its conversation a correction.

use crate::round::{LateRoute, Life, LoadError, Round, RoundStore};

#[derive(Debug, thiserror::Error)]
pub enum ReopenError {
    #[error(transparent)]
    Unreadable(#[from] LoadError),
    #[error("{}", t!("no-answers-were-sent"))]
    NotSent,
    #[error("{}", t!("that-round-has-no-conversation"))]
    NoConversation,
    #[error("{}", t!("correction-cannot-be-stored-error", error = .0))]
    NotStored(String),
}

/// The correction of the round's latest answers: the one that is open already, or else a new one.
pub fn reopen(store: &RoundStore, id: &str) -> Result<Round, ReopenError> {
    let asked = store.open(id)?;
    if !asked.outcome().is_some_and(|outcome| outcome.was_sent()) {
        return Err(ReopenError::NotSent);
    }
    if !asked.late_route().is_some_and(LateRoute::takes_corrections) || asked.first().was_withdrawn() {
        return Err(ReopenError::NoConversation);
    }
    match asked.correction() {
        round if matches!(round.life(), Life::Posted | Life::Waited) => Ok(round.in_inbox()),
        round => Err(ReopenError::NotStored(round.storage_problem().unwrap_or_default())),
    }
}
