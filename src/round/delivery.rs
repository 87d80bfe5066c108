//! Where a round's outcome stands on its way to the agent. All that the person is told of that comes from here.

use super::mailbox::Listening;
use super::state::Stage;
use super::{Life, Round, lock};

#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// The agent has it, or waits for it.
    Received,
    /// The agent's host is running, and hands it over as a message.
    Forwarded,
    /// It goes to the agent with the person's next prompt.
    WithNextPrompt,
    /// The conversation is not open. It gets it when it is resumed.
    Held,
    /// The conversation gets it when it is back on the branch that asked.
    OffBranch,
    /// The agent has a ticket, and gets it when it comes with that.
    Fetchable,
    /// It is stored, and nothing is sure to carry it. Offer the text to copy.
    Saved,
    /// A correction has taken its place before the agent got it.
    Replaced,
    /// It was a correction that changed nothing, or was cancelled. The agent hears nothing of it.
    Unchanged,
    /// It could not be stored, for this reason, and no agent has it. Offer the text to copy.
    Failed(String),
    /// The round had ended elsewhere. This surface's draft is kept.
    Late,
}

impl Delivery {
    /// Whether something will carry the outcome, and has not yet.
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Forwarded | Self::WithNextPrompt | Self::Held | Self::OffBranch | Self::Fetchable)
    }

    /// Whether the agent gets the outcome with nothing more for the person to do.
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Received | Self::Forwarded)
    }
}

impl Round {
    /// What has become of the outcome, or for an open round what would become of one now.
    pub fn delivery(&self) -> Delivery {
        let (first, outcome) = (self.first(), self.outcome());
        let state = first.state();
        let is_correction = first.id() != self.id();
        let is_carried = self.is_carried(&state);
        let is_awaited = self.stage() == Stage::Asked && lock(&self.0.memory).has_agent();
        match &outcome {
            _ if state.has_delivered(self.id()) => return Delivery::Received,
            Some(outcome) if is_correction && !outcome.was_sent() => return Delivery::Unchanged,
            _ if is_correction && !state.corrections.iter().any(|id| id == self.id()) => return Delivery::Saved,
            Some(_) if self.latest_in(&state).id() != self.id() => return Delivery::Replaced,
            _ if state.stage == Stage::Withdrawn => return Delivery::Saved,
            _ if is_carried && self.went_as_message() => return Delivery::Forwarded,
            _ if is_awaited || self.has_call() => return Delivery::Received,
            Some(_) if !self.was_posted() && !self.is_owed_as_message() => return Delivery::Saved,
            _ => {}
        }
        if !self.late_route().is_some_and(|route| route.by_message) {
            // An agent that has had an answer has no reason to use its ticket again.
            let will_come = state.stage.is_posted() && state.delivered.is_empty();
            return if will_come { Delivery::Fetchable } else { Delivery::Saved };
        }
        let was_refused = !is_carried && state.unconfirmed.is_some_and(|it| it.handover.round == self.id());
        match self.listening() {
            _ if state.is_off_branch => Delivery::OffBranch,
            Some(Listening::Wakes) if was_refused => Delivery::Fetchable,
            Some(Listening::Wakes) => Delivery::Forwarded,
            Some(Listening::NextPrompt) => Delivery::WithNextPrompt,
            None => Delivery::Held,
        }
    }

    pub fn is_delivered(&self) -> bool {
        matches!(*self.0.life.borrow(), Life::Delivered(_))
    }

    pub async fn delivered(&self) {
        let _ = self.changes().wait_for(|life| matches!(life, Life::Delivered(_))).await;
    }
}
