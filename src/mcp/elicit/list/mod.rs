//! The layout for a client that shows all fields in one list.
//!
//! A round takes one sheet for each of its parts, and more when the person asks for notes or a rule is broken.

mod action;
mod compose;
mod keys;
pub mod parts;
mod question;
mod reply;
pub mod series;
mod step;
pub mod wording;

use std::time::Instant;

use self::action::Action;
use self::compose::{Composer, SheetFields};
use self::parts::Parts;
use self::step::Step;
use super::Dialect;
use super::dialogue::Layout;
use super::sheet::{Content, List, Sheet};
use crate::answer::Status;
use crate::session::{Intent, Session, Slot};

pub struct OneList {
    session: Session,
    composer: Composer,
    parts: Parts,
    /// The sheet that is to come again. `None` between two parts.
    step: Option<Step>,
    asked: Option<Asked>,
    sent_as: Option<Status>,
}

/// What the sheet that is out asks.
enum Asked {
    WhetherToRestore(List<bool>),
    Questions(SheetFields, Step),
}

impl OneList {
    pub fn new(session: Session, dialect: Dialect, command: Option<String>) -> Self {
        let composer = Composer { dialect, command };
        Self { session, composer, parts: Parts::default(), step: None, asked: None, sent_as: None }
    }

    fn act(&mut self, action: Option<Action>, mut step: Step) {
        match action {
            Some(Action::Send) if step.mistakes.is_empty() => return self.parts.settle(&step.part),
            Some(Action::Send) | None => {}
            Some(Action::Explain) => {
                self.sent_as = self.session.input_all([Intent::Explain(None)]).ok().map(|()| Status::Explain);
            }
            Some(Action::Chat) => self.sent_as = self.session.input_all([Intent::Chat]).ok().map(|()| Status::Chat),
            Some(Action::Later) => self.input(Intent::Later),
            Some(Action::Cancel) => self.cancel_with_notes(&step),
            Some(Action::NoteOptions) => step.has_option_notes = true,
        }
        self.step = Some(step);
    }

    fn cancel_with_notes(&mut self, step: &Step) {
        let draft = self.session.draft();
        let notes = step.part.questions.iter().map(|&question| &*draft.entry(question).note).chain([draft.note()]);
        let reason = notes.filter(|note| !note.trim().is_empty()).collect::<Vec<_>>().join("\n");
        // If the notes are too long for a reason, they are still in the draft.
        self.input(Intent::Write(Slot::Reason, reason));
        self.input(Intent::Cancel);
    }

    fn input(&mut self, intent: Intent) {
        self.session.input(intent, Instant::now());
    }
}

impl Layout for OneList {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// It sends the answers when no question is left.
    fn next_sheet(&mut self) -> Option<Sheet> {
        if self.session.offer().is_some() && self.step.is_none() && !self.parts.has_begun() {
            let (sheet, restores) = self.composer.offer(self.session.offer_in_words());
            self.asked = Some(Asked::WhetherToRestore(restores));
            return Some(sheet);
        }
        // A note that this makes too long is reported when its question comes back.
        self.input(Intent::KeepLinesAsNotes);
        let draft = self.session.draft();
        let Some(step) = self.step.take().or_else(|| self.parts.next(draft, self.composer.dialect).map(Step::first))
        else {
            match self.session.input_all([Intent::Send]) {
                Ok(()) => self.sent_as = Some(Status::Answered),
                Err(problem) => self.session.give_up(&problem.to_string()),
            }
            return None;
        };
        let (sheet, fields) = self.composer.questions(&self.session, &step);
        self.asked = Some(Asked::Questions(fields, step));
        Some(sheet)
    }

    fn take(&mut self, sheet: &Sheet, content: &Content) {
        match self.asked.take() {
            Some(Asked::WhetherToRestore(restores)) => {
                let restores = restores.picked(content).listed != [false];
                self.input(if restores { Intent::Restore } else { Intent::DeclineRestore });
            }
            Some(Asked::Questions(fields, mut step)) => {
                let action = reply::apply(sheet, &fields, content, &mut self.session, &mut step);
                self.act(action, step);
            }
            None => {}
        }
    }

    fn resume(&mut self, content: &Content) -> bool {
        self.step = Step::answered_by(content, self.session.draft());
        self.step.is_some()
    }

    fn sent_as(&self) -> Option<Status> {
        self.sent_as
    }
}
