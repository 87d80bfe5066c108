//! The stages of a round's life.
//!
//! ```text
//! Abandoned ⇄ Waited ⇄ Posted
//!     └─────────┴────────┴─→ Ended → Delivered
//! ```

use super::state::Stage;
use crate::answer::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub enum Life {
    /// An agent waits for the answer.
    Waited,
    /// Nobody is blocked, and the answer is still wanted. This outlives every process.
    Posted,
    /// The agent has gone while it waited. It may come back with a ticket.
    Abandoned,
    /// There is an outcome, which no agent has.
    Ended(Outcome),
    Delivered(Outcome),
}

impl Life {
    pub(super) fn of(outcome: Option<&Outcome>, is_delivered: bool, stage: Stage, has_agent: bool) -> Self {
        match outcome {
            Some(outcome) if is_delivered => Self::Delivered(outcome.clone()),
            Some(outcome) => Self::Ended(outcome.clone()),
            None if stage.is_posted() => Self::Posted,
            None if has_agent => Self::Waited,
            None => Self::Abandoned,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Ended(outcome) | Self::Delivered(outcome) => Some(outcome),
            Self::Waited | Self::Posted | Self::Abandoned => None,
        }
    }
}
