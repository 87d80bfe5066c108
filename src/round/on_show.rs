//! A form's presence in its round, for as long as it is on show.

use super::lockfile::Role;
use super::{Life, Participant, Round};
use crate::answer::Draft;

/// Dropping the last one before there is an outcome tells the agent that the surface has vanished, unless it is an inbox's.
pub struct OnShow {
    round: Round,
    was_waited_on: bool,
    _participant: Participant,
}

impl Round {
    /// Reports that a surface is on show.
    pub fn put_on_show(&self) -> OnShow {
        let participant = Participant::new(self, if self.is_in_inbox() { Role::Inbox } else { Role::Surface });
        OnShow { round: self.clone(), was_waited_on: self.life() == Life::Waited, _participant: participant }
    }
}

impl OnShow {
    /// Whether the form should close by itself: its agent has stopped waiting, and it holds no work.
    /// One that the person opened after the agent had gone stays.
    pub fn is_unwanted(&self, draft: &Draft) -> bool {
        self.was_waited_on && self.round.life() == Life::Abandoned && !draft.has_work() && draft.reason().is_empty()
    }

    /// Whether the person has chosen Later since this form opened, in whichever place.
    pub fn is_left_for_later(&self) -> bool {
        self.was_waited_on && self.round.is_left_for_later()
    }
}
