//! The layout for a client that shows one field at a time: each dialog of `prompts` is a sheet with one field.

use super::Dialect;
use super::dialogue::Layout;
use super::sheet::{Content, Entry, List, Sheet};
use super::wording::{as_literal_markdown, hidden_text_warning, option_title, paragraphs};
use crate::answer::{AnswerState, Status};
use crate::form::{Kind, OptionIndex, QuestionIndex};
use crate::prompts::{Dialog, Dialogs};
use crate::session::Session;

/// The field of the sheet that is out, under [`Dialogs::name`].
enum Field {
    /// Each entry stands for the row of the menu at that position.
    Menu(List<usize>),
    /// The options of a multi-select, and `None` for the way to its menu.
    Checkboxes(QuestionIndex, List<Option<OptionIndex>>),
    Text,
}

pub struct Screens {
    dialogs: Dialogs,
    dialect: Dialect,
    /// The command that shows the round whole, if the client hides part of it.
    command: Option<String>,
    field: Field,
    /// The visit to a multi-select in which the person has asked for its menu.
    menu_visit: Option<u64>,
}

impl Screens {
    pub fn new(session: Session, dialect: Dialect, command: Option<String>) -> Self {
        Self { dialogs: Dialogs::in_host_form(session), dialect, command, field: Field::Text, menu_visit: None }
    }

    fn add_menu(&self, sheet: &mut Sheet, key: &str, title: &str, rows: Vec<String>) -> List<usize> {
        let mut entries: Vec<_> = rows.into_iter().zip(0..).map(|(row, at)| Entry::new(row.clone(), row, at)).collect();
        let start = self.dialogs.starting_row();
        // A client that returns a default when the person leaves gets none, and starts on the first entry.
        if self.dialect.accepts_when_left {
            entries[..=start].rotate_right(1);
        }
        let is_default = |row| row == start && row > 0 && !self.dialect.accepts_when_left;
        let has_default = is_default(start);
        let list = sheet.add_list(key, (title, ""), entries, false, is_default);
        sheet.require(key);
        // In some hosts a digit submits, so the second of two would send from Review.
        if !has_default || self.session().question().is_none() {
            sheet.distrust_first_entry(key);
        }
        list
    }

    /// `None` where the menu has to serve. That includes default ticks, which a stray Enter would confirm.
    fn add_checkboxes(&self, sheet: &mut Sheet, key: &str, title: &str) -> Option<Field> {
        let (session, question) = (self.session(), self.dialogs.question_on_show()?);
        let (Kind::Multi(choice, _), entry) = (&session.form()[question].kind, session.draft().entry(question)) else {
            return None;
        };
        let needs_menu = self.menu_visit == Some(session.visits())
            || session.draft().state(question) == AnswerState::Default
            || entry.has_unread_line()
            || choice.source.is_some();
        if needs_menu || !self.dialect.arrays {
            return None;
        }
        let options = &choice.options;
        let option = |at: usize| {
            let title = option_title(options, at, options[at].recommended);
            Entry::new(options.pick(at).label, title, Some(options[at].index))
        };
        let entries =
            (0..options.len()).map(option).chain([Entry::new("(more)", t!("something-else"), None)]).collect();
        let is_ticked = |option: Option<OptionIndex>| option.is_some_and(|option| entry.is_picked(option));
        Some(Field::Checkboxes(question, sheet.add_list(key, (title, ""), entries, true, is_ticked)))
    }
}

impl Layout for Screens {
    fn session(&self) -> &Session {
        self.dialogs.session()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.dialogs.session_mut()
    }

    fn next_sheet(&mut self) -> Option<Sheet> {
        let (dialog, mut sheet) = (self.dialogs.prompt().dialog, Sheet::new(self.dialect));
        let (key, title) = (self.dialogs.name(), self.dialogs.label(self.dialect.keeps_only_titles));
        let (text, field) = match dialog {
            Dialog::Select { title: text, options } => {
                let checkboxes = self.add_checkboxes(&mut sheet, &key, &title);
                (text, checkboxes.unwrap_or_else(|| Field::Menu(self.add_menu(&mut sheet, &key, &title, options))))
            }
            Dialog::Input { title: text, placeholder } => {
                let example =
                    if placeholder.is_empty() { placeholder } else { t!("for-example-placeholder", placeholder) };
                sheet.add_text(&key, &title, &example, "");
                (text, Field::Text)
            }
            Dialog::Editor { title: text, prefill } => {
                sheet.add_text(&key, &title, "", &prefill);
                (text, Field::Text)
            }
            Dialog::Wait => unreachable!("a session without a transport loads no options"),
        };
        let text = paragraphs([&self.command.as_deref().map(hidden_text_warning).unwrap_or_default(), &text]);
        sheet.message = if self.dialect.draws_markdown { as_literal_markdown(&text) } else { text };
        self.field = field;
        Some(sheet)
    }

    fn take(&mut self, sheet: &Sheet, content: &Content) {
        match &self.field {
            Field::Text => self.dialogs.reply(Some(&sheet.text(content, &self.dialogs.name()))),
            Field::Menu(list) => {
                let picked = list.picked(content);
                match picked.listed[..] {
                    [row] => self.dialogs.choose(row),
                    _ => self.dialogs.type_at_menu(&picked.unlisted),
                }
            }
            Field::Checkboxes(question, list) => {
                let picked = list.picked(content);
                let wants_menu = picked.listed.contains(&None);
                self.menu_visit = wants_menu.then(|| self.dialogs.session().visits());
                let ticks = picked.listed.into_iter().flatten().collect();
                self.dialogs.tick(*question, ticks, picked.unlisted, !wants_menu);
            }
        }
    }

    fn resume(&mut self, content: &Content) -> bool {
        content.iter().next().is_some_and(|(name, value)| self.dialogs.resume(name, value.as_str().unwrap_or_default()))
    }

    fn go_back(&mut self) -> bool {
        // Where the person may have left for the chat, no further screen must come.
        let goes_back = self.dialogs.can_go_back() && !self.dialect.accepts_when_left;
        if goes_back {
            self.dialogs.reply(None);
        }
        goes_back
    }

    fn ignore_key(&mut self) {
        self.dialogs.ignore_key();
    }

    fn sent_as(&self) -> Option<Status> {
        self.dialogs.sent_as()
    }
}
