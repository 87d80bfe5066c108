//! The form in a host's own dialogs, which are menus and inputs: pi's in RPC mode and for the `plain` setting, and the
//! screens of an MCP client's own form.

mod host_form;
mod menus;
mod table;
#[cfg(test)]
mod tests;

use std::time::Instant;

use serde::Serialize;

use super::describe::FileAs;
use super::{describe, intents};
use crate::answer::{OtherText, Status};
use crate::form::{Picking, QuestionIndex, clean_paste, quoted};
use crate::session::{self, Intent, PAUSE, Session, Slot};

/// A client of pi's that keeps sending what the rules refuse is not asked for ever.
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

/// Whose dialogs they are.
#[derive(Clone, Copy, PartialEq)]
enum Host {
    Pi,
    /// An MCP client's own form, which numbers the rows itself and does not say when it has drawn one.
    Form,
}

impl Host {
    fn files(self) -> FileAs {
        match self {
            Self::Pi => FileAs::Content,
            // Some clients get a form as a tool's result, and no result may hold a file's content.
            Self::Form => FileAs::Name,
        }
    }
}

/// A dialog that is opened over the question or Review, and of which the session knows nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SideDialog {
    /// Takes the lines that were meant for the prompt, until an empty one.
    Typeahead,
    Offer,
    /// Shows a text that has given way to another.
    OtherText,
    Write(Slot),
    /// Takes a line for a short list or a table's row.
    Line(QuestionIndex),
    /// Asks which option a note is to be on.
    OptionToNote(QuestionIndex),
    /// Asks which row of a table to go to.
    RowToAnswer(QuestionIndex),
    QuestionToChange,
    QuestionToNote,
}

/// What a row of a menu does.
#[derive(Clone, Debug)]
enum Choice {
    Run(Vec<Intent>),
    Open(SideDialog),
}

pub struct Dialogs {
    session: Session,
    host: Host,
    side_dialog: Option<SideDialog>,
    /// The texts that have given way to another, and that the person has been shown.
    shown_texts: Vec<OtherText>,
    /// Until then even an empty line or an Esc in the first dialog was meant for the prompt.
    first_keys_end: Instant,
    stray: String,
    /// The rows of the menu that was last shown.
    rows: Vec<(String, Choice)>,
    /// Which of its two readings the last line was taken for.
    taken_as: Option<String>,
    /// Why the last reply was refused.
    problem: Option<String>,
    refusals: u32,
    sent_as: Option<Status>,
}

impl Dialogs {
    /// `is_unasked`: the dialogs take the keyboard by themselves, so the first lines may not be meant for them.
    pub fn new(mut session: Session, is_unasked: bool) -> Self {
        session.show();
        let dialogs = Self::of(session, Host::Pi);
        Self { side_dialog: is_unasked.then_some(SideDialog::Typeahead).or(dialogs.side_dialog), ..dialogs }
    }

    fn of(session: Session, host: Host) -> Self {
        Self {
            side_dialog: session.offer().map(|_| SideDialog::Offer),
            session,
            host,
            shown_texts: Vec::new(),
            first_keys_end: Instant::now() + PAUSE,
            stray: String::new(),
            rows: Vec::new(),
            taken_as: None,
            problem: None,
            refusals: 0,
            sent_as: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn refresh(&mut self) {
        self.session.refresh();
    }

    /// Takes what the dialog gave, or `None` if it was dismissed.
    pub fn reply(&mut self, reply: Option<&str>) {
        (self.problem, self.taken_as) = (None, None);
        let is_first_key = self.side_dialog == Some(SideDialog::Typeahead) && Instant::now() < self.first_keys_end;
        match reply {
            None | Some("") if is_first_key => {}
            None => self.dismiss(),
            // An editor ends the last line for the person.
            Some(text) if self.rows.is_empty() => self.write(text.strip_suffix('\n').unwrap_or(text)),
            // pi does not check a client's reply against the list.
            Some(text) => match self.rows.iter().find(|(label, _)| label == text).map(|(_, choice)| choice.clone()) {
                Some(choice) => self.carry_out(choice),
                None => self.problem = Some(t!("text-is-not-in-list", text = quoted(text))),
            },
        }
        self.refusals = if self.problem.is_some() && self.host == Host::Pi { self.refusals + 1 } else { 0 };
        if self.refusals > MOST_REFUSALS {
            let rule = crate::language::in_english(|| self.session.draft().broken_rule(self.session.question()?));
            self.session.give_up(format!("The answers kept breaking a rule. {}", rule.unwrap_or_default()).trim_end());
        }
    }

    fn carry_out(&mut self, choice: Choice) {
        match choice {
            Choice::Run(intents) => self.run(intents),
            Choice::Open(side_dialog) => {
                (self.side_dialog, self.problem, self.taken_as) = (Some(side_dialog), None, None)
            }
        }
    }

    /// What was meant for the prompt. It belongs in pi's editor once the form has closed.
    pub fn stray_typing(&self) -> &str {
        self.stray.trim_end_matches('\n')
    }

    fn run(&mut self, intents: impl IntoIterator<Item = Intent>) {
        let intents = Vec::from_iter(intents);
        (self.side_dialog, self.taken_as) = (None, None);
        self.sent_as = match intents.last() {
            Some(Intent::Send) => Some(Status::Answered),
            Some(Intent::Explain(_)) => Some(Status::Explain),
            Some(Intent::Chat) => Some(Status::Chat),
            _ => None,
        };
        let question = self.session.question();
        if self.session.input_all(intents).is_ok() {
            self.taken_as = intents::go_on_from_reading(&mut self.session).or_else(|| self.session.how_read(question?));
        }
        self.problem = self.session.refusal().map(|problem| describe::refusal(&self.session, problem));
    }

    fn dismiss(&mut self) {
        match self.side_dialog {
            Some(SideDialog::Typeahead | SideDialog::Offer) => self.run([Intent::Cancel]),
            Some(_) => self.side_dialog = None,
            None if self.session.dialog().is_some() && self.rows.is_empty() => self.run([Intent::Back]),
            None => self.run([Intent::AskToCancel]),
        }
    }

    fn write(&mut self, text: &str) {
        let question = self.session.question();
        let write = |slot| Intent::Write(slot, text.into());
        let intents = match (self.side_dialog, self.session.dialog()) {
            (Some(SideDialog::Typeahead), _) if text.is_empty() => {
                return self.side_dialog = self.session.offer().map(|_| SideDialog::Offer);
            }
            (Some(SideDialog::Typeahead), _) => return self.stray.extend([&*clean_paste(text), "\n"]),
            (Some(SideDialog::Line(_)), _) if !text.trim().is_empty() => vec![Intent::Line(text.into())],
            (Some(SideDialog::Write(slot @ Slot::Text(question))), _)
                if self.session.form()[question].picking() == Picking::One && !text.trim().is_empty() =>
            {
                vec![write(slot), intents::go_on()]
            }
            (Some(SideDialog::Write(slot)), _) => vec![write(slot)],
            (Some(_), _) => Vec::new(),
            (None, Some(session::Dialog::Cancel)) => vec![write(Slot::Reason), Intent::Cancel],
            (None, Some(session::Dialog::Explain)) => vec![write(Slot::ToExplain), Intent::Explain(question)],
            // A field's dialog has no rows, so there the request is typed.
            (None, None) => match text.trim().split_once(' ').unwrap_or((text.trim(), "")) {
                (EXPLAIN, "") => vec![Intent::AskWhatToExplain],
                (EXPLAIN, request) => vec![Intent::Write(Slot::ToExplain, request.into()), Intent::Explain(question)],
                _ => question.map(|it| vec![write(Slot::Text(it)), intents::go_on()]).unwrap_or_default(),
            },
        };
        self.run(intents);
    }
}
