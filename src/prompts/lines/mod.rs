//! The form in typed lines, for plain mode: passes each line on to the session, and says what came of it.

mod browser;
mod commands;
mod line_note;
mod reading;
mod run_command;
mod table;
#[cfg(test)]
mod tests;

use std::time::Instant;

use self::commands::Name;
use super::{describe, intents};
use crate::form::{QuestionIndex, clean_paste};
use crate::session::{Dialog, Intent, Leave, OptionList, Problem, Session, Side, Sight, Slot};

pub struct Lines {
    session: Session,
    last_read: Option<reading::Position>,
    /// The revision of the question's list when it was last spoken of, and how many of its rows have been listed.
    listed: (u64, usize),
    /// The version of the draft when a place was last read out.
    read_version: u64,
    trouble: Option<String>,
    /// What the session has been told of the line that is being typed.
    typing: String,
    browser: Option<browser::Browser>,
    output: String,
}

impl Lines {
    pub fn new(session: Session) -> Self {
        let introduction = describe::introduction(&session, true);
        let (typing, output) = Default::default();
        let mut lines = Self {
            session,
            last_read: None,
            listed: (0, 0),
            read_version: 0,
            trouble: None,
            typing,
            browser: None,
            output,
        };
        lines.say_all(introduction);
        lines.say(match lines.session.round().takes_notes() {
            true => t!("type-help-for-notes-and-other-commands"),
            false => t!("type-help-for-commands"),
        });
        lines.refresh("");
        lines
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }

    /// The person has been given the output.
    pub fn mark_shown(&mut self) {
        self.session
            .input(Intent::Shown(Sight { version: Some(self.read_version), ..Sight::default() }), Instant::now());
    }

    fn say(&mut self, words: &str) {
        if !words.is_empty() {
            self.output.extend([words, "\n"]);
        }
    }

    fn say_all(&mut self, paragraphs: Vec<String>) {
        for paragraph in paragraphs {
            self.say(&paragraph);
        }
    }

    fn refuse(&mut self, problem: Problem) {
        self.say(&describe::refusal(&self.session, &problem));
    }

    /// Whether all were carried out. If not, [`Self::report`] says why.
    fn run(&mut self, intents: impl IntoIterator<Item = Intent>) -> bool {
        self.session.input_all(intents).is_ok()
    }

    fn run_and_say(&mut self, intents: impl IntoIterator<Item = Intent>, done: &str) {
        if self.run(intents) {
            self.say(done);
        }
    }

    /// Says where the last input has led, and why if it was refused.
    fn report(&mut self) {
        self.read_new_position();
        if let Some(problem) = self.session.refusal().cloned() {
            self.refuse(problem);
            self.ask_which_reading();
        }
        self.refresh("");
    }

    /// Saves the line being typed, and takes in what has changed outside.
    pub fn refresh(&mut self, typing: &str) {
        if self.typing != typing {
            typing.clone_into(&mut self.typing);
            self.run([unfinished(typing)]);
        }
        self.follow_browser();
        self.session.refresh();
        if self.session.is_over() {
            return;
        }
        self.read_new_position();
        let trouble = self.session.trouble();
        if trouble != self.trouble {
            self.say(trouble.as_deref().unwrap_or(""));
            self.trouble = trouble;
        }
        if self.list().is_some_and(|list| list.is_long() && list.revision() != self.listed.0) {
            // A further page goes on from where the last one ended.
            let is_next_page = self.list().is_some_and(|list| list.remote().is_some() && !list.is_filtered());
            self.list_options(if is_next_page { self.listed.1 } else { 0 });
        }
    }

    /// Leaves the form, or asks first. The line that was being typed stays in the draft until another is begun.
    pub fn close(&mut self, line: &str, to: Leave) {
        self.take_back_from_browser();
        self.typing.clear();
        self.run((!line.is_empty()).then(|| unfinished(line)).into_iter().chain([Intent::Close(to)]));
        self.report();
    }

    /// Takes a line. Returns a text if that is to be opened in the person's editor.
    pub fn enter(&mut self, line: &str) -> Option<String> {
        self.typing.clear();
        // The guards are for an Enter that comes alone, so they have to hear of the keys before this one.
        self.run((!line.is_empty()).then_some(Intent::OtherKey).into_iter().chain([unfinished("")]));
        if self.take_back_from_browser() {
            if !line.trim().is_empty() {
                self.say(t!("that-line-only-brought-form-back"));
            }
            self.report();
            return None;
        }
        match (commands::parse(line), self.session.dialog()) {
            (None, Some(Dialog::Explain)) => self.ask_to_explain(line),
            (None, Some(Dialog::Cancel)) if line.trim().is_empty() => _ = self.run([Intent::Back]),
            (Some((Name::Cancel, reason)), _) => self.run_command(Name::Cancel, reason),
            (command, dialog) => {
                self.run(dialog.map(|_| Intent::Back));
                match (command, self.session.question()) {
                    (Some((Name::Edit, _)), _) => return Some(self.session.text(self.editor_slot()).to_owned()),
                    (Some((name, rest)), _) => self.run_command(name, rest),
                    (None, Some(question)) => self.answer(question, line),
                    (None, None) => self.on_review(line),
                }
            }
        }
        self.report();
        None
    }

    fn editor_slot(&self) -> Slot {
        match self.session.question() {
            Some(question) if self.session.takes_text(question) => Slot::Text(question),
            _ => self.note_slot(),
        }
    }

    fn note_slot(&self) -> Slot {
        match (self.session.question(), describe::row_position(&self.session)) {
            (Some(question), Some(row)) => Slot::RowNote(question, row),
            (question, _) => question.map_or(Slot::RoundNote, Slot::Note),
        }
    }

    /// Takes what the person's editor has given, or why it has failed.
    pub fn edited(&mut self, result: Result<String, String>) {
        match result.map(|text| clean_paste(&text)) {
            Ok(text) => {
                _ = self.run([Intent::Write(self.editor_slot(), text.strip_suffix('\n').unwrap_or(&text).into())])
            }
            Err(why) => self.say(&why),
        }
        self.last_read = None;
        self.report();
    }

    fn answer(&mut self, question: QuestionIndex, line: &str) {
        let (session, entry) = (&self.session, self.session.draft().entry(question));
        let is_textarea = session.form()[question].is_textarea();
        let intent = match (line.trim(), describe::readings(session)) {
            _ if is_textarea && line == "." => intents::go_on(),
            _ if is_textarea && entry.touched && entry.has_answer() => {
                Intent::Write(Slot::Text(question), format!("{}\n{line}", entry.text))
            }
            _ if is_textarea => Intent::Write(Slot::Text(question), line.into()),
            ("a" | "A" | "ａ", Some(_)) => Intent::Read(question, Side::First),
            ("b" | "B" | "ｂ", Some(_)) => Intent::Read(question, Side::Second),
            _ if commands::looks_like_one(line) && session.option_named(question, line).is_none() => {
                return self.say(t!("not-a-command-try-own"));
            }
            _ => Intent::Line(line.into()),
        };
        match self.session.input_all([intent]) {
            Ok(()) => {
                let taken = intents::go_on_from_reading(&mut self.session);
                self.say(&taken.or(self.session.how_read(question)).unwrap_or_default());
            }
            Err(Problem::NoSuchOption) if self.session.takes_text(question) => {
                self.say(t!("to-give-number-as-your-own"));
            }
            Err(_) => {}
        }
    }

    fn on_review(&mut self, line: &str) {
        match crate::form::in_ascii(line).as_str() {
            "1" => self.run_command(Name::Send, ""),
            "2" => self.run_command(Name::Explain, ""),
            "3" => self.run_command(Name::Cancel, ""),
            "" => self.say(t!("type-1-to-send")),
            _ if commands::looks_like_one(line) => self.say(t!("not-a-command")),
            _ => self.run_command(Name::Note, line),
        }
    }

    fn list(&self) -> Option<&OptionList> {
        self.session.list(self.session.question()?)
    }
}

/// A command's own name is not worth keeping.
fn unfinished(line: &str) -> Intent {
    Intent::UnfinishedLine(commands::parse(line).map_or(line, |(_, rest)| rest).to_owned())
}
