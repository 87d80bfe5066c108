//! The sheets of one round and their replies, in turn. It sends nothing itself.

use std::time::Instant;

use super::action::Action;
use super::channel::{Response, Timed};
use super::compose::{Composer, QuestionSheet};
use super::parts::Parts;
use super::reply;
use super::sheet::{List, Sheet};
use super::step::{Step, View};
use super::verdict::{HUMAN_TIME, Verdict, judge};
use crate::answer::{BrokenRule, Outcome};
use crate::session::{Cause, Intent, Session, Slot};

/// A client that keeps sending what the rules refuse is not asked for ever.
const MOST_RETRIES: u32 = 9;

pub struct Dialogue {
    pub session: Session,
    composer: Composer,
    parts: Parts,
    /// Nothing between two parts.
    step: Option<Step>,
    retries: u32,
    /// What the person has asked to send.
    sent: Option<Outcome>,
}

/// A sheet that waits for its reply.
pub enum Turn {
    Offer(Sheet, List<bool>),
    Questions(QuestionSheet, Step),
}

impl Turn {
    pub fn sheet(&self) -> &Sheet {
        match self {
            Self::Offer(sheet, _) | Self::Questions(QuestionSheet { sheet, .. }, _) => sheet,
        }
    }
}

impl Dialogue {
    pub fn new(session: Session, composer: Composer) -> Self {
        Self { session, composer, parts: Parts::default(), step: None, retries: 0, sent: None }
    }

    /// Nothing, once the form is over. It sends the answers when no question is left.
    pub fn next_turn(&mut self) -> Option<Turn> {
        if self.session.is_over() {
            return None;
        }
        if self.session.offer().is_some() && self.step.is_none() && !self.parts.has_begun() {
            let (sheet, restores) = self.composer.offer(self.session.offer_in_words());
            return Some(Turn::Offer(sheet, restores));
        }
        // A note that this makes too long is reported when its question comes back.
        self.input(Intent::KeepLinesAsNotes);
        let draft = self.session.draft();
        match self.step.take().or_else(|| self.parts.next(draft, self.composer.dialect).map(Step::first)) {
            Some(step) => {
                Some(Turn::Questions(self.composer.questions(draft, &step, self.session.can_postpone()), step))
            }
            None => {
                self.send();
                None
            }
        }
    }

    /// Takes the reply to a sheet that an earlier server sent, if it can be told which one that was.
    pub fn take_carried(&mut self, response: Response) -> Result<(), String> {
        self.step = match &response {
            Response::Accepted(content) => Step::answered_by(content, self.session.draft(), self.composer.dialect),
            Response::Refused => {
                self.input(Intent::Cancel);
                None
            }
            Response::Failed(_) => None,
        };
        if self.step.is_none() {
            return Ok(());
        }
        self.next_turn().map_or(Ok(()), |turn| self.take(turn, (response, HUMAN_TIME)))
    }

    /// Fails, with the reason, if nobody is known to have seen the sheet.
    pub fn take(&mut self, turn: Turn, reply: Timed) -> Result<(), String> {
        let is_instant = reply.1 < HUMAN_TIME;
        match (judge(reply, turn.sheet()), turn) {
            (Verdict::Unseen(why), _) => return Err(why),
            (Verdict::Closed(Some(content)), Turn::Questions(sent, mut step)) => {
                self.session.show();
                reply::apply(&sent, &content, &mut self.session, &mut step);
                self.input(Intent::Cancel);
            }
            (Verdict::Closed(_), _) => self.input(Intent::Cancel),
            (Verdict::Accepted(content), Turn::Offer(_, restores)) => {
                let restores = restores.picked(&content).listed != [false];
                self.input(if restores { Intent::Restore } else { Intent::DeclineRestore });
            }
            (Verdict::Accepted(content), Turn::Questions(sent, mut step)) => {
                // Only a reply from the person proves that the form was on show.
                self.session.show();
                let action = reply::apply(&sent, &content, &mut self.session, &mut step);
                self.act(action, step, is_instant);
            }
        }
        Ok(())
    }

    /// What the person sent here, if the round had ended elsewhere by then.
    pub fn late_reply(&mut self) -> Option<Outcome> {
        self.sent
            .take()
            .filter(|_| matches!(self.session.ending(), Some(it) if matches!(it.cause, Cause::Elsewhere(_))))
    }

    fn act(&mut self, action: Option<Action>, mut step: Step, is_instant: bool) {
        let has_screens = self.composer.dialect.has_screens();
        let is_retry = match action {
            Some(Action::Explain) if self.session.input_all([Intent::Explain(None)]).is_ok() => {
                self.sent = Some(self.session.draft().elaborate());
                return;
            }
            Some(Action::Later) if self.session.input_all([Intent::Later]).is_ok() => {
                // If the round could not be posted, the same sheet comes again.
                is_instant
            }
            Some(Action::Again) => true,
            Some(Action::Cancel) => return self.cancel_with_notes(&step),
            Some(Action::Show(view)) => {
                step.view = view;
                if !step.has_answers(self.composer.dialect) {
                    // They cannot be mended there, and are found again afterwards.
                    step.mistakes.clear();
                }
                is_instant
            }
            Some(Action::Send) if step.mistakes.is_empty() && step.own_answers_due.is_empty() => {
                self.parts.settle(&step.part);
                self.retries = 0;
                return;
            }
            Some(Action::Send) if step.mistakes.is_empty() => {
                step.view = View::OwnAnswers;
                false
            }
            Some(Action::Send | Action::Explain | Action::Later) | None => {
                step.view = if has_screens { View::Answers } else { step.view };
                true
            }
        };
        self.retries += u32::from(is_retry);
        if self.retries > MOST_RETRIES && !self.session.is_over() {
            let rule = step.mistakes.first().map(BrokenRule::to_string).unwrap_or_default();
            self.session.give_up(&format!("The form kept coming back unfinished. {rule}"));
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

    fn send(&mut self) {
        match self.session.input_all([Intent::Send]) {
            Ok(()) => self.sent = Some(self.session.draft().preview()),
            Err(problem) => self.session.give_up(&problem.to_string()),
        }
    }

    fn input(&mut self, intent: Intent) {
        self.session.input(intent, Instant::now());
    }
}
