//! Reply in chat: sending the answers so far, so that the person can go on at their host's own prompt.

use super::{Dialog, Problem, Session, Slot};
use crate::answer::Status;
use crate::round::Life;

impl Session {
    /// Whether a main agent waits on the call.
    pub fn can_chat(&self) -> bool {
        let is_waited_on = self.round.life() == Life::Waited && self.round.corrects().is_none();
        self.has_agent() && is_waited_on && self.round.asker().is_some_and(|it| it.takes_chat)
    }

    /// No rule stands in the way. A line that is no answer yet goes along as a note, and so does a reason for cancelling.
    pub(super) fn reply_in_chat(&mut self) -> Result<(), Problem> {
        if !self.can_chat() {
            return Err(Problem::NotHere);
        }
        self.check_version()?;
        let reason = self.text(Slot::Reason).to_owned();
        if self.dialog() == Some(Dialog::Cancel) && !reason.is_empty() {
            self.add_line(Slot::RoundNote, &reason)?;
            self.write(Slot::Reason, String::new())?;
        }
        self.keep_lines_as_notes()?;
        self.check_texts()?;
        self.finish(self.draft.outcome(Status::Chat));
        Ok(())
    }
}
