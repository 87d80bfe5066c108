//! The exclusive right to hand an outcome to its agent, so that a ticket and a message never both do.

use std::fs::File;

use super::{Life, Participant, Round};

/// Dropping it without [`confirm`](Self::confirm), or dying, leaves the outcome for the next to deliver.
pub struct Claim {
    round: Round,
    was_tried: bool,
    /// It is released before the participant leaves, which is what wakes the others.
    _lock: Option<File>,
    _call: Participant,
}

impl Round {
    /// Nothing, while another holds the claim.
    pub fn claim(&self) -> Option<Claim> {
        let opened = self.folder().and_then(|folder| folder.open_claim().ok());
        let (lock, was_tried) = opened.map_or((None, false), |(file, existed)| (Some(file), existed));
        if lock.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))) {
            return None;
        }
        Some(Claim { round: self.clone(), was_tried, _lock: lock, _call: self.wait_on() })
    }

    /// Records that the outcome was handed to an agent.
    pub fn mark_delivered(&self) {
        if let Some(folder) = self.folder() {
            folder.mark_delivered();
        }
        self.leave_mailbox();
        self.update(|memory| memory.delivered = true);
    }

    pub fn is_delivered(&self) -> bool {
        matches!(*self.0.life.borrow(), Life::Delivered(_))
    }

    pub async fn delivered(&self) {
        let _ = self.changes().wait_for(|life| matches!(life, Life::Delivered(_))).await;
    }
}

impl Claim {
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Whether another has claimed it before. That one may have delivered it, and died before it could say so.
    pub fn was_tried(&self) -> bool {
        self.was_tried
    }

    /// The agent has the outcome.
    pub fn confirm(self) {
        self.round.mark_delivered();
    }
}
