//! The form's side of a pane or window that was opened for it: the room that it asks for, its focus, and its closing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::session::{Arrival, Cause, Intent, Session, Sight};

/// How long a pane whose round is over stays to show a text that is saved as well, unless the person presses a key.
const NOTICE_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    /// As many of these as the agent can spare.
    Rows(u16),
    /// The whole window, for reading.
    All,
}

/// What controls the pane. Its calls may block for a moment, and fail in silence: the form works at any size.
pub trait Pane: Send + Sync {
    fn fit(&self, space: Space);

    /// The form is about to be drawn, and may have the keyboard if its agent has it now.
    fn take_focus(&self);

    /// Whether the pane has just got the focus because something else closed.
    /// It is asked when the terminal reports that it has the focus, and without such a report when its size changes.
    fn has_inherited_focus(&self, is_reported: bool) -> bool;
}

pub struct OpenPane {
    pane: Arc<dyn Pane>,
    space: Option<Space>,
    size: Option<(u16, u16)>,
    closing: Closing,
}

#[derive(Clone, Copy, PartialEq)]
enum Closing {
    NotYet,
    At(Instant),
    ByHand,
}

impl OpenPane {
    pub fn new(pane: Arc<dyn Pane>) -> Self {
        Self { pane, space: None, size: None, closing: Closing::NotYet }
    }

    /// Asks only when the form's needs have changed, so that a size which the person has set stays.
    pub fn fit(&mut self, space: Space) {
        let before = self.space.replace(space);
        if before != Some(space) {
            self.pane.fit(space);
        }
        if before.is_none() {
            self.pane.take_focus();
        }
    }

    /// Guards the first keys again if the form has gained the keyboard unasked. Call it before passing on any key.
    pub fn follow_focus(&mut self, is_reported: bool, size: (u16, u16), session: &mut Session) {
        let is_resized = self.size.replace(size).is_some_and(|before| before != size);
        if (is_reported || is_resized) && self.pane.has_inherited_focus(is_reported) {
            session.input(Intent::Arrive(Arrival::Unasked), Instant::now());
            session.input(Intent::Shown(Sight::default()), Instant::now());
        }
    }

    /// When the pane is to close although it shows a closing notice. `has_input`: keys have come since the last call.
    pub fn closes_at(&mut self, session: &Session, has_input: bool) -> Option<Instant> {
        let ending = session.ending()?;
        // Answers that did not arrive are there to be copied to the agent.
        let has_to_be_copied = matches!(ending.cause, Cause::Here(..)) && ending.notice().text != ending.unsent;
        self.closing = match self.closing {
            Closing::NotYet if has_to_be_copied || session.round().storage_problem().is_some() => Closing::ByHand,
            Closing::NotYet => Closing::At(Instant::now() + NOTICE_TIME),
            Closing::At(_) if has_input => Closing::ByHand,
            closing => closing,
        };
        if let Closing::At(time) = self.closing { Some(time) } else { None }
    }
}
