//! The stages of a round's life.
//!
//! ```text
//! Abandoned ⇄ Waited ⇄ Posted
//!     └─────────┴────────┴─→ Ended → Delivered
//! ```

use crate::answer::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub enum Life {
    /// An agent waits for the answer.
    Waited,
    /// Nobody is blocked, and the answer is still wanted. This outlives every process.
    Posted,
    /// The agent has gone while it waited. It may come back with a ticket.
    Abandoned,
    /// There is an outcome, which no agent has yet.
    Ended(Outcome),
    Delivered(Outcome),
}

/// What a round's folder and this process's memory say.
pub(super) struct Facts<'a> {
    pub outcome: Option<&'a Outcome>,
    pub delivered: bool,
    pub posted: bool,
    pub has_agent: bool,
}

impl Life {
    pub(super) fn of(facts: Facts) -> Self {
        match facts {
            Facts { outcome: Some(outcome), delivered: true, .. } => Self::Delivered(outcome.clone()),
            Facts { outcome: Some(outcome), .. } => Self::Ended(outcome.clone()),
            Facts { posted: true, .. } => Self::Posted,
            Facts { has_agent: true, .. } => Self::Waited,
            Facts { .. } => Self::Abandoned,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Ended(outcome) | Self::Delivered(outcome) => Some(outcome),
            Self::Waited | Self::Posted | Self::Abandoned => None,
        }
    }
}
