//! The conversation in a host's own dialogs, which are menus and inputs: pi's in RPC mode, and for the `plain` setting.

mod menus;
mod table;
#[cfg(test)]
mod tests;

use std::time::Instant;

use serde::Serialize;

use super::flow::{Command, Flow};
use crate::form::{OptionIndex, QuestionIndex, clean_paste, quoted};
use crate::session::{Edit, FIRST_KEYS, Session, Slot};

/// A client that keeps sending what the rules refuse is not asked for ever.
const MOST_REFUSALS: u32 = 9;
const EXPLAIN: &str = "/explain";

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Dialog {
    Select {
        title: String,
        options: Vec<String>,
    },
    Input {
        title: String,
        placeholder: String,
    },
    Editor {
        title: String,
        prefill: String,
    },
    /// Options are loading. Ask again after the next wake.
    Wait,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prompt {
    pub dialog: Dialog,
    /// Stands in for a title that is too long for a terminal, which then has to be shown elsewhere.
    brief: Option<String>,
}

/// A dialog that stands in for the question or for Review.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Detour {
    /// Takes the lines that were meant for the prompt, until an empty one.
    Typeahead,
    Offer,
    Write(Slot),
    /// Asks which option a note is to be on.
    OptionToNote(QuestionIndex),
    /// Asks which row of a table to go to.
    RowToAnswer(QuestionIndex),
    /// Asks before work is left unsent.
    Leaving,
}

/// What a row of a menu does.
#[derive(Clone, Debug)]
enum Choice {
    Run(Command),
    Open(Detour),
    Back,
}

pub struct Dialogs {
    flow: Flow,
    detour: Option<Detour>,
    /// Until then even an empty line or an Esc was meant for the prompt.
    wary_until: Instant,
    stray: String,
    /// The rows of the menu that was last shown.
    rows: Vec<(String, Choice)>,
    /// Why the last reply was refused.
    problem: Option<String>,
    refusals: u32,
}

impl Dialogs {
    /// `is_unasked`: the dialogs take the keyboard by themselves, so the first lines may not be meant for them.
    pub fn new(mut session: Session, is_unasked: bool) -> Self {
        session.show();
        let offer = session.offer().map(|_| Detour::Offer);
        Self {
            flow: Flow::new(session),
            detour: is_unasked.then_some(Detour::Typeahead).or(offer),
            wary_until: Instant::now() + FIRST_KEYS,
            stray: String::new(),
            rows: Vec::new(),
            problem: None,
            refusals: 0,
        }
    }

    pub fn session(&self) -> &Session {
        &self.flow.session
    }

    pub fn refresh(&mut self) {
        self.flow.session.refresh();
    }

    /// Takes what the dialog gave, or nothing if it was dismissed.
    pub fn reply(&mut self, reply: Option<&str>) {
        self.problem = None;
        match reply {
            None | Some("") if self.detour == Some(Detour::Typeahead) && Instant::now() < self.wary_until => {}
            None => self.dismiss(),
            // An editor ends the last line for the person.
            Some(text) if self.rows.is_empty() => self.write(text.strip_suffix('\n').unwrap_or(text)),
            // pi does not check a client's reply against the list.
            Some(text) => match self.rows.iter().find(|(label, _)| label == text).map(|(_, choice)| choice.clone()) {
                Some(Choice::Run(command)) => self.run(command),
                Some(Choice::Open(detour)) => self.detour = Some(detour),
                Some(Choice::Back) => self.detour = None,
                None => self.problem = Some(format!("{} is not in the list.", quoted(text))),
            },
        }
        self.flow.session.save();
        self.refusals = if self.problem.is_some() { self.refusals + 1 } else { 0 };
        if let Some(problem) = self.problem.as_ref().filter(|_| self.refusals > MOST_REFUSALS) {
            self.flow.session.give_up(&format!("The answers kept breaking a rule. {problem}"));
        }
    }

    /// What was meant for the prompt. It belongs in pi's editor once the form has closed.
    pub fn stray_typing(&self) -> &str {
        self.stray.trim_end_matches('\n')
    }

    fn run(&mut self, command: Command) {
        self.detour = None;
        self.flow.run(command);
        self.problem = self.flow.refusal().map(str::to_owned);
    }

    fn dismiss(&mut self) {
        match self.detour {
            Some(Detour::Write(_) | Detour::OptionToNote(_) | Detour::RowToAnswer(_)) => self.detour = None,
            None if self.session().has_work() => self.detour = Some(Detour::Leaving),
            None | Some(Detour::Typeahead | Detour::Offer | Detour::Leaving) => self.run(Command::Cancel),
        }
    }

    fn write(&mut self, text: &str) {
        let slot = match self.detour {
            Some(Detour::Write(slot)) => Some(slot),
            Some(Detour::Typeahead) if text.is_empty() => {
                return self.detour = self.session().offer().map(|_| Detour::Offer);
            }
            Some(Detour::Typeahead) => return self.stray.extend([&*clean_paste(text), "\n"]),
            // A field's dialog has no rows, so there the request is typed.
            _ => match text.trim().split_once(' ').unwrap_or((text.trim(), "")) {
                (EXPLAIN, "") => return self.detour = Some(Detour::Write(Slot::ToExplain)),
                (EXPLAIN, request) => {
                    self.detour = Some(Detour::Write(Slot::ToExplain));
                    return self.write(request);
                }
                _ => self.flow.question().map(Slot::Text),
            },
        };
        match slot {
            Some(Slot::Text(question)) => self.run(Command::Write(question, text.into())),
            Some(slot) => self.run(Command::Edit(Edit::SetText(slot, text.into()))),
            None => {}
        }
        match slot.filter(|_| self.problem.is_none()) {
            Some(Slot::Reason) => self.run(Command::Cancel),
            Some(Slot::ToExplain) => self.run(Command::Explain),
            _ => {}
        }
    }
}

fn choose(question: QuestionIndex, option: OptionIndex) -> Choice {
    Choice::Run(Command::Choose(question, option))
}
