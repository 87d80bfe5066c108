//! The conversation in typed lines: what each line means.

mod browser;
mod commands;
mod reading;
mod table;
#[cfg(test)]
mod tests;

use self::commands::{COMMANDS, Name};
use super::describe;
use super::flow::{Command, Effect, Flow, Step};
use crate::form::{QuestionIndex, clean_paste};
use crate::session::{Edit, Load, OptionList, Session, Slot, wording};

const NOT_HERE: &str = "That does not apply here.";

pub struct Lines {
    flow: Flow,
    /// The revision of the question's list when it was last spoken of, and how many of its rows have been listed.
    listed: (u64, usize),
    trouble: Option<String>,
    /// Ctrl+C has been pressed once, over this unfinished line.
    interrupted: Option<String>,
    /// The next line says what the agent should explain.
    awaits_request: bool,
    browser: Option<browser::Browser>,
    output: String,
}

impl Lines {
    pub fn new(session: Session) -> Self {
        let introduction = describe::introduction(session.form());
        let mut lines = Self {
            flow: Flow::new(session),
            listed: (0, 0),
            trouble: None,
            interrupted: None,
            awaits_request: false,
            browser: None,
            output: String::new(),
        };
        lines.say_all(introduction);
        lines.say("Type /help for notes and other commands.");
        lines.read_step();
        lines.refresh("");
        lines
    }

    pub fn session(&self) -> &Session {
        &self.flow.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.flow.session
    }

    pub fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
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

    /// Saves the line being typed, and takes in what has changed outside.
    pub fn refresh(&mut self, typing: &str) {
        let line = self.interrupted.as_deref().filter(|_| typing.is_empty()).unwrap_or(typing);
        let (question, text) = (self.flow.question(), commands::parse(line).map_or(line, |(_, rest)| rest));
        self.flow.session.set_unfinished_line(question, text);
        self.follow_browser();
        self.flow.session.refresh();
        if self.session().is_over() {
            return;
        }
        let trouble = self.session().trouble();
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

    /// Ctrl+C drops the line and cancels, but with work to leave behind it cancels only the second time.
    pub fn interrupt(&mut self, line: &str) {
        self.take_back_from_browser();
        let is_first = self.interrupted.is_none();
        if is_first || !line.is_empty() {
            self.interrupted = Some(line.to_owned());
        }
        self.refresh("");
        if is_first && self.session().has_work() {
            self.say("Press Ctrl+C again to cancel. The agent would get none of your answers.");
        } else {
            self.run(Command::Cancel);
        }
    }

    /// Takes a line. Returns a text if that is to be opened in the person's editor.
    pub fn enter(&mut self, line: &str) -> Option<String> {
        self.interrupted = None;
        self.flow.session.set_unfinished_line(None, "");
        let awaits_request = std::mem::take(&mut self.awaits_request);
        if self.take_back_from_browser() {
            self.say(if line.trim().is_empty() {
                ""
            } else {
                "That line only brought the form back. Type it again to use it."
            });
            return None;
        }
        match (commands::parse(line), self.flow.step()) {
            (None, _) if awaits_request => self.ask_to_explain(line),
            (Some((Name::Edit, _)), _) => return Some(self.session().text(self.editor_slot()).to_owned()),
            (Some((name, rest)), _) => self.run_named(name, rest),
            (None, Step::Question(question)) => self.answer(question, line),
            (None, Step::Review) => self.on_review(line),
        }
        self.refresh("");
        None
    }

    fn editor_slot(&self) -> Slot {
        match self.flow.question() {
            Some(question) if self.session().takes_text(question) => Slot::Text(question),
            _ => self.note_slot(),
        }
    }

    fn note_slot(&self) -> Slot {
        match (self.flow.question(), self.flow.row()) {
            (Some(question), Some(row)) => Slot::RowNote(question, row),
            (question, _) => question.map_or(Slot::RoundNote, Slot::Note),
        }
    }

    pub fn edited(&mut self, result: Result<String, String>) {
        match result.map(|text| clean_paste(&text)) {
            Ok(text) => {
                _ = self.edit(Edit::SetText(self.editor_slot(), text.strip_suffix('\n').unwrap_or(&text).into()))
            }
            Err(why) => self.say(&why),
        }
        self.read_step();
    }

    /// Says what comes of the command, and whether it was carried out.
    fn run(&mut self, command: Command) -> bool {
        let row = self.flow.row();
        if self.flow.run(command) == Effect::Arrived {
            self.read_step();
        } else if let Some(question) = self.flow.question().filter(|_| row != self.flow.row()) {
            self.read_row(question);
        }
        let refusal = self.flow.refusal().map(str::to_owned);
        self.say(refusal.as_deref().unwrap_or_default());
        refusal.is_none()
    }

    fn edit(&mut self, edit: Edit) -> bool {
        self.run(Command::Edit(edit))
    }

    fn run_after(&mut self, edit: Edit, command: Command) {
        if self.edit(edit) {
            self.run(command);
        }
    }

    fn ask_to_explain(&mut self, request: &str) {
        self.run_after(Edit::AddLine(Slot::ToExplain, request.into()), Command::Explain);
    }

    fn answer(&mut self, question: QuestionIndex, line: &str) {
        let (session, slot) = (&self.flow.session, Slot::Text(question));
        if session.form()[question].is_textarea() && line != "." {
            let entry = session.draft().entry(question);
            let text =
                if entry.touched && entry.has_answer() { format!("{}\n{line}", entry.text) } else { line.into() };
            self.edit(Edit::SetText(slot, text));
        } else if self.flow.row().is_some() && !commands::looks_like_one(line) {
            self.answer_row(question, line);
        } else if line.trim().is_empty() || session.form()[question].is_textarea() {
            self.run(Command::Done(question));
        } else if commands::looks_like_one(line) && self.flow.session.option_named(question, line).is_none() {
            self.say("That is not a command. Type /help for those, or put /own before it to give it as your answer.");
        } else if !self.run(Command::Answer(question, line.into())) && self.list().is_some() {
            let takes_text = self.session().takes_text(question) && self.flow.question() == Some(question);
            self.say(if takes_text { "To give it as your own answer, put /own before it." } else { "" });
        }
    }

    fn on_review(&mut self, line: &str) {
        match line.trim() {
            "1" => _ = self.run(Command::Send),
            "2" => self.run_named(Name::Explain, ""),
            "3" => _ = self.run(Command::Cancel),
            "" => self.say("Type 1 to send."),
            _ if commands::looks_like_one(line) => self.say("That is not a command. Type /help for those."),
            _ => self.run_named(Name::Note, line),
        }
    }

    fn run_named(&mut self, name: Name, rest: &str) {
        if let (Name::Row | Name::Show | Name::All | Name::Clear, Some(question), Some(row)) =
            (name, self.flow.question(), self.flow.row())
        {
            return self.run_on_table(name, rest, question, row);
        }
        let (question, draft) = (self.flow.question(), self.flow.session.draft());
        let command = match (name, question) {
            (Name::Note, _) => {
                let is_kept = self.edit(Edit::AddLine(self.note_slot(), rest.into()));
                return self.say(if is_kept { "Kept as a note." } else { "" });
            }
            (Name::Back, _) => {
                let previous = draft.asked().rfind(|earlier| question.is_none_or(|question| *earlier < question));
                Command::Go(previous.map_or(self.flow.step(), Step::Question))
            }
            (Name::Next, Some(question)) => {
                Command::Go(draft.asked_after(question).map_or(Step::Review, Step::Question))
            }
            (Name::Browser, _) => return self.move_to_browser(),
            (Name::Again, _) => return self.read_step(),
            (Name::Review, _) => Command::Go(Step::Review),
            (Name::Change, _) => {
                let number = rest.trim_start_matches(['Q', 'q']).parse();
                let named = draft.asked().find(|question| number == Ok(question.number()));
                let Some(question) = named else { return self.say("Name a question by its number, as in /change 2.") };
                Command::Change(question)
            }
            (Name::Recommend, _) => Command::Edit(Edit::Recommend),
            (Name::Restore, _) if self.session().offer().is_some() => Command::Edit(Edit::Restore),
            (Name::Afresh, _) if self.session().offer().is_some() => Command::Edit(Edit::DeclineRestore),
            (Name::Later, _) if self.session().can_postpone() => Command::Later,
            (Name::Later, _) => return self.say(NOT_HERE),
            (Name::Send, _) => Command::Send,
            (Name::Explain, _) if !self.session().has_agent() => return self.say(NOT_HERE),
            (Name::Explain, _) if rest.is_empty() => {
                self.awaits_request = true;
                return self.say(&format!("{} This may be left empty. /again returns.", wording::WHAT_TO_EXPLAIN));
            }
            (Name::Explain, _) => return self.ask_to_explain(rest),
            (Name::Cancel, _) => return self.run_after(Edit::SetText(Slot::Reason, rest.into()), Command::Cancel),
            (Name::Help, _) => {
                return self.say_all(COMMANDS.iter().map(|(_, usage, help)| format!("{usage}: {help}.")).collect());
            }
            (Name::Own, Some(question)) => Command::Own(question, rest.into()),
            (Name::Clear, Some(question)) => {
                self.edit(Edit::Clear(question));
                return self.say("Cleared.");
            }
            (_, Some(question)) if self.list().is_some() => return self.run_on_list(name, rest, question),
            _ => return self.say(NOT_HERE),
        };
        self.run(command);
    }

    fn run_on_list(&mut self, name: Name, rest: &str, question: QuestionIndex) {
        let (option, note) = rest.split_once(':').filter(|_| name == Name::On).unwrap_or((rest, ""));
        let option = self.flow.session.option_named(question, option);
        let Some(list) = self.flow.session.list(question) else { return };
        match (name, option) {
            (Name::On, Some(option)) => {
                let is_kept = self.edit(Edit::SetText(Slot::OptionNote(question, option), note.trim().into()));
                self.say(if is_kept { "Kept as a note on that option." } else { "" });
            }
            (Name::Show, Some(option)) => {
                let (files, option) = (self.session().round().files(), list.options().position_of(option));
                let preview =
                    option.map(|at| &list.options()[at]).map(|it| describe::preview(&it.preview, &it.file, files));
                self.say(preview.as_deref().filter(|it| !it.is_empty()).unwrap_or("That option has no preview."));
            }
            (Name::On | Name::Show, None) => self.say("Name an option, as in /show 2 or /on 2: too slow."),
            (Name::All, _) => {
                self.edit(Edit::SelectAll(question));
                self.say(&format!("{} picked. Enter goes on.", self.session().draft().entry(question).picks.len()));
            }
            (Name::Find, _) if list.is_long() => {
                self.edit(Edit::SetText(Slot::Filter(question), rest.into()));
                self.list_options(0);
            }
            (Name::Find, _) => self.list_options(0),
            (Name::More, _) if self.listed.1 < describe::listed(list).len() => self.list_options(self.listed.1),
            (Name::More, _) if list.has_more() => _ = self.edit(Edit::Load(question, Load::More)),
            (Name::Load, _) if list.remote().is_some() => _ = self.edit(Edit::Load(question, Load::Agree)),
            _ => self.say(NOT_HERE),
        }
    }

    fn list(&self) -> Option<&OptionList> {
        self.session().list(self.flow.question()?)
    }
}
