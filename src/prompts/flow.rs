//! Where the conversation stands, and what each thing that the person can say does.

use super::describe;
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Blocked, Cursor, Edit, Load, Next, Problem, Session, Slot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Question(QuestionIndex),
    Review,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// A line that may name options, narrow a long list or be an own answer.
    Answer(QuestionIndex, String),
    /// An own answer, whatever it looks like.
    Own(QuestionIndex, String),
    /// What was written in the answer's own field.
    Write(QuestionIndex, String),
    /// A row of a menu.
    Choose(QuestionIndex, OptionIndex),
    UseFilter(QuestionIndex),
    /// Goes on with the answer that is there.
    Done(QuestionIndex),
    Edit(Edit),
    /// Goes elsewhere, whatever the question lacks.
    Go(Step),
    /// Opens a question from Review.
    Change(QuestionIndex),
    Send,
    Explain,
    Later,
    Cancel,
}

/// What a command came to.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// The step is to be read out, since it is another or has changed.
    Arrived,
    Stayed,
}

pub struct Flow {
    pub session: Session,
    step: Step,
    /// Why the last command did not do what it was meant to.
    refusal: Option<String>,
}

impl Flow {
    pub fn new(session: Session) -> Self {
        let mut flow = Self { session, step: Step::Review, refusal: None };
        flow.go(Step::Question(QuestionIndex::FIRST));
        flow
    }

    pub fn step(&self) -> Step {
        self.step
    }

    pub fn question(&self) -> Option<QuestionIndex> {
        if let Step::Question(question) = self.step { Some(question) } else { None }
    }

    /// The current row, if the question is a table.
    pub fn row(&self) -> Option<usize> {
        Some(self.session.table(self.question()?)?.1.row())
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub fn run(&mut self, command: Command) -> Effect {
        self.refusal = None;
        let session = &mut self.session;
        let (question, next) = match command {
            Command::Answer(question, line) => (question, session.take_line(question, &line)),
            Command::Own(question, text) => (question, session.take_own_answer(question, &text)),
            Command::Write(question, text) => return self.write(question, text),
            Command::Choose(question, option) if session.form()[question].is_multi() => {
                return self.edit(Edit::Toggle(question, option));
            }
            Command::Choose(question, option) => {
                self.edit(Edit::MoveCursor(question));
                (question, self.session.take(question, Cursor::Option(option)))
            }
            Command::UseFilter(question) => {
                self.edit(Edit::MoveCursor(question));
                (question, self.session.take(question, Cursor::Filter))
            }
            Command::Done(question) => (question, session.advance(question)),
            Command::Edit(edit) => return self.edit(edit),
            Command::Go(step) => {
                if let Step::Question(question) = self.step {
                    session.leave(question);
                }
                return self.go(step);
            }
            Command::Change(question) => {
                session.change_from_review();
                return self.go(Step::Question(question));
            }
            Command::Send => return self.end(Session::send),
            Command::Explain => {
                let about = self.question();
                return self.end(|session| session.ask_to_explain(about));
            }
            Command::Later => return self.end(Session::later),
            Command::Cancel => {
                session.cancel();
                return Effect::Stayed;
            }
        };
        self.follow(question, next)
    }

    fn write(&mut self, question: QuestionIndex, text: String) -> Effect {
        let is_own_answer = self.session.list(question).is_some();
        let stays = is_own_answer && text.trim().is_empty();
        self.edit(Edit::SetText(Slot::Text(question), text));
        let is_named = self.session.list(question).is_some_and(|list| list.highlight().is_some());
        if self.refusal.is_some() || stays || (self.session.form()[question].is_multi() && !is_named) {
            return Effect::Stayed;
        }
        let next = self.session.take(question, Cursor::Field);
        self.follow(question, next)
    }

    fn edit(&mut self, edit: Edit) -> Effect {
        let leads_to_review = matches!(edit, Edit::Recommend | Edit::Restore);
        let retries = if let Edit::Load(question, Load::Agree) = edit { Some(question) } else { None };
        self.refusal = self.session.apply(edit).err().map(|problem| problem.to_string());
        match retries {
            Some(question) => self.edit(Edit::Load(question, Load::Retry)),
            None if leads_to_review => self.go(Step::Review),
            None => Effect::Stayed,
        }
    }

    fn follow(&mut self, question: QuestionIndex, next: Next) -> Effect {
        match next {
            Next::Stay => {
                self.refusal = self.session.problem(question).map(|problem| problem.to_string());
                Effect::Stayed
            }
            Next::Question(question) => self.go(Step::Question(question)),
            Next::Review => self.go(Step::Review),
            Next::Send => self.end(Session::send),
        }
    }

    fn end(&mut self, how: impl FnOnce(&mut Session) -> Result<(), Blocked>) -> Effect {
        let Err(blocked) = how(&mut self.session) else { return Effect::Stayed };
        let (step, refusal) = match blocked {
            Blocked::Unseen(_) => (Step::Review, None),
            Blocked::RefusedImage => (Step::Review, Some(self.session.refused_images().join("\n"))),
            Blocked::TooLong(slot) => {
                (slot.question().map_or(Step::Review, Step::Question), Some(Problem::TooLong.to_string()))
            }
            Blocked::Broken(question) | Blocked::Undecided(question) => {
                (Step::Question(question), self.session.problem(question).map(|problem| problem.to_string()))
            }
        };
        self.refusal = refusal;
        self.go(step)
    }

    fn go(&mut self, step: Step) -> Effect {
        self.step = step;
        match step {
            Step::Question(question) => self.session.mark_seen(question),
            Step::Review => self.session.mark_reviewed(),
        }
        Effect::Arrived
    }

    /// The paragraphs that introduce the step.
    pub fn heading(&self) -> Vec<String> {
        match self.step {
            Step::Question(question) => describe::heading(&self.session, question),
            Step::Review => vec![format!("Review:\n{}", describe::review(&self.session))],
        }
    }
}
