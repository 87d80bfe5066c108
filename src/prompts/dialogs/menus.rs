//! What each dialog says. A dialog has only a title, so everything that is to be read goes there.

use super::{Choice, Detour, Dialog, Dialogs, EXPLAIN, Prompt, choose};
use crate::form::{Kind, QuestionIndex, one_line, shortened};
use crate::prompts::describe;
use crate::prompts::flow::{Command, Step};
use crate::session::{Edit, Load, OptionList, Slot, review, wording};
use crate::source::Status;

/// A longer title would push the rows of a dialog off a terminal, since pi does not scroll it.
const TITLE_LINES: usize = 5;
const TITLE_CHARACTERS: usize = 300;

pub(super) type Rows = Vec<(String, Choice)>;

/// A dialog before its title is put together.
enum Body {
    Menu(Rows),
    Text { prefill: String, placeholder: String, multiline: bool },
}

pub(super) fn run(label: &str, command: Command) -> (String, Choice) {
    (label.to_owned(), Choice::Run(command))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The label of a row that leads to a text, with the start of that text.
fn with(label: &str, text: &str) -> String {
    match text.trim() {
        "" => format!("{label}…"),
        text => format!("{label}: {}", shortened(&one_line(text), 60)),
    }
}

impl Dialogs {
    /// The dialog to show now.
    pub fn prompt(&mut self) -> Prompt {
        self.rows.clear();
        let list = self.flow.question().filter(|_| self.detour.is_none()).and_then(|it| self.session().list(it));
        if list.is_some_and(|list| list.status() == Some(&Status::Loading)) {
            return Prompt { dialog: Dialog::Wait, brief: None };
        }
        let (parts, body) = match (self.detour, self.flow.step()) {
            (Some(detour), _) => self.detour_dialog(detour),
            (None, Step::Question(question)) => self.question_dialog(question),
            (None, Step::Review) => (self.flow.heading(), Body::Menu(self.review_rows())),
        };
        let title = paragraphs(parts.into_iter().chain(self.problem.clone()));
        let brief = self.brief(&title);
        let dialog = match body {
            Body::Menu(rows) => {
                self.rows = rows;
                Dialog::Select { title, options: self.rows.iter().map(|(label, _)| label.clone()).collect() }
            }
            // Only pi's editor can start from a text.
            Body::Text { prefill, multiline, .. } if multiline || !prefill.is_empty() => {
                Dialog::Editor { title, prefill }
            }
            Body::Text { placeholder, .. } => Dialog::Input { title, placeholder },
        };
        Prompt { dialog, brief }
    }

    fn brief(&self, title: &str) -> Option<String> {
        if title.lines().count() <= TITLE_LINES && title.chars().count() <= TITLE_CHARACTERS {
            return None;
        }
        let gist = match self.flow.question().filter(|_| self.detour.is_none()) {
            Some(question) if self.flow.row().is_some() => describe::current_row(self.session(), question).remove(0),
            Some(question) => review::without_markdown(&self.session().form()[question].text),
            None => title.lines().next()?.to_owned(),
        };
        let gist = format!("{} (more above)", shortened(&gist, TITLE_CHARACTERS / 2));
        Some(paragraphs([gist].into_iter().chain(self.problem.clone())))
    }

    fn detour_dialog(&self, detour: Detour) -> (Vec<String>, Body) {
        let session = self.session();
        let (title, body) = match detour {
            Detour::Typeahead => {
                let how = "Press Enter on an empty line to start answering. Text here goes back to the prompt.";
                let body = Body::Text { prefill: String::new(), placeholder: String::new(), multiline: false };
                (format!("Question waiting: {}\n{how}", session.form().summary()), body)
            }
            Detour::Offer => {
                let rows = [("Restore it", Edit::Restore), ("Start afresh", Edit::DeclineRestore)];
                let earlier = session.offer().map(review::unsent_in_words).unwrap_or_default();
                let rows = rows.map(|(label, edit)| run(label, Command::Edit(edit)));
                (format!("{}:\n{earlier}", wording::OFFER), Body::Menu(rows.into()))
            }
            Detour::Write(slot) => {
                let multiline =
                    matches!(slot, Slot::Note(_) | Slot::OptionNote(..) | Slot::RowNote(..) | Slot::RoundNote);
                (
                    self.title_for(slot),
                    Body::Text { prefill: session.text(slot).into(), placeholder: String::new(), multiline },
                )
            }
            Detour::OptionToNote(question) => {
                let row = |list: &OptionList, position: usize| {
                    let pick = list.options().pick(position);
                    let slot = Slot::OptionNote(question, pick.index);
                    self.writing_row(&format!("{}. {}", pick.index, pick.label), slot)
                };
                let rows = session
                    .list(question)
                    .map(|list| describe::listed(list).into_iter().map(|at| row(list, at)).collect());
                ("A note on which option?".into(), Body::Menu(rows.unwrap_or_default()))
            }
            Detour::RowToAnswer(question) => ("Which row?".into(), Body::Menu(self.rows_to_answer(question))),
            Detour::Leaving => {
                let rows = vec![("Keep answering".into(), Choice::Back), run("Cancel the form", Command::Cancel)];
                (format!("{} {}", wording::CONFIRM_CANCEL, wording::WORK_NOT_SENT), Body::Menu(rows))
            }
        };
        (vec![title], body)
    }

    fn title_for(&self, slot: Slot) -> String {
        let about = |what: &str, question| {
            format!("{what}: {}", review::without_markdown(&self.session().form()[question].text))
        };
        match slot {
            Slot::Text(question) => about("Your own answer", question),
            Slot::Note(question) => about("Your note", question),
            Slot::Filter(question) => about("Search", question),
            Slot::OptionNote(question, option) => {
                let pick = self.session().list(question).and_then(|list| list.pick(option));
                format!("Your note on {}", pick.map(|pick| pick.label).unwrap_or_default())
            }
            Slot::RowNote(question, row) => {
                format!("Your note on {}", self.session().form()[question].table().map_or("", |it| &it.rows[row].label))
            }
            Slot::RoundNote => "Your note on the whole form".into(),
            Slot::Reason => "Why cancel? This may be left empty.".into(),
            Slot::ToExplain => format!("{} This may be left empty.", wording::WHAT_TO_EXPLAIN),
        }
    }

    pub(super) fn writing_row(&self, label: &str, slot: Slot) -> (String, Choice) {
        (with(label, self.session().text(slot)), Choice::Open(Detour::Write(slot)))
    }

    fn question_dialog(&self, index: QuestionIndex) -> (Vec<String>, Body) {
        let (session, form) = (self.session(), self.session().form());
        let mut parts = if index == QuestionIndex::FIRST { describe::introduction(form) } else { Vec::new() };
        parts.extend(self.flow.heading());
        let body = match (&form[index].kind, session.list(index)) {
            (Kind::Rows(_), _) => {
                let (about_row, rows) = self.row_dialog(index);
                parts.extend(about_row);
                Body::Menu(rows)
            }
            (Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Rank(..), Some(list)) => {
                parts.extend(describe::list_state(list, session.draft().entry(index)));
                parts.extend(wording::option_count(list).filter(|_| list.remote().is_some()));
                let previewed = list.options().iter().filter(|option| option.has_preview());
                let files = session.round().files();
                parts.extend(previewed.map(|it| {
                    format!("Preview of {}:\n{}", it.label, describe::preview(&it.preview, &it.file, files))
                }));
                Body::Menu(self.choice_rows(index, list))
            }
            (Kind::Field(_), _) | (_, None) => {
                parts.push(format!("To ask for an explanation, type {EXPLAIN}."));
                Body::Text {
                    prefill: session.text(Slot::Text(index)).into(),
                    placeholder: form[index].placeholder.clone(),
                    multiline: form[index].is_textarea(),
                }
            }
        };
        (parts, body)
    }

    fn choice_rows(&self, question: QuestionIndex, list: &OptionList) -> Rows {
        let (session, entry) = (self.session(), self.session().draft().entry(question));
        let load = |label: &str, load| run(label, Command::Edit(Edit::Load(question, load)));
        let mark = |option| match entry.place_of(option) {
            Some(place) if session.form()[question].is_rank() => format!("[{}] ", wording::ordinal(place)),
            Some(_) => "[x] ".into(),
            None if session.form()[question].is_multi() => "[ ] ".into(),
            None => String::new(),
        };
        let mut rows = Rows::new();
        if list.awaits_consent() {
            let without = match session.takes_text(question) {
                true => Choice::Open(Detour::Write(Slot::Text(question))),
                false => Choice::Run(Command::Done(question)),
            };
            rows.extend([("No".into(), without), load("Yes, load them", Load::Agree)]);
        }
        let listed = describe::listed(list);
        let use_filter = (entry.is_undecided() && session.takes_text(question))
            .then(|| run(&with("Use as your own answer", &entry.filter), Command::UseFilter(question)));
        // A menu starts on its first row, which must not be a loose match.
        let (before, after) = if list.highlight().is_none() { (use_filter, None) } else { (None, use_filter) };
        rows.extend(before);
        for &position in &listed {
            let option = list.options()[position].index;
            rows.push((
                format!("{}{}", mark(option), one_line(&describe::option(list, position, ""))),
                choose(question, option),
            ));
        }
        // A pick stays in view when a search has taken it off the list.
        let shown: std::collections::HashSet<_> =
            listed.iter().map(|&position| list.options()[position].index).collect();
        let unlisted = entry.picks.values().filter(|pick| !shown.contains(&pick.index));
        let untick = |pick: &crate::form::Pick| Command::Edit(Edit::Unpick(question, pick.index));
        rows.extend(unlisted.map(|pick| run(&format!("[x] {}. {}", pick.index, pick.label), untick(pick))));
        rows.extend(after);
        rows.extend(matches!(list.status(), Some(Status::Failed(_))).then(|| load("Retry", Load::Retry)));
        rows.extend(list.has_more().then(|| load("More", Load::More)));
        if list.takes_filter() || !entry.filter.is_empty() {
            rows.push(self.writing_row("Search", Slot::Filter(question)));
        }
        if session.form()[question].is_multi() && listed.len() > 1 {
            rows.push(run("Select all or none", Command::Edit(Edit::SelectAll(question))));
        }
        rows.extend(session.takes_text(question).then(|| self.writing_row("Your own answer", Slot::Text(question))));
        rows.push(self.writing_row("Note", Slot::Note(question)));
        if !listed.is_empty() {
            let noted: Vec<_> = entry.option_notes.keys().map(ToString::to_string).collect();
            rows.push((with("Note on an option", &noted.join(", ")), Choice::Open(Detour::OptionToNote(question))));
        }
        rows.extend(self.explain_row());
        rows.push(run(if entry.has_answer() { "Continue" } else { "Skip" }, Command::Done(question)));
        rows.extend(session.can_postpone().then(|| run(wording::LATER, Command::Later)));
        rows
    }

    fn explain_row(&self) -> Option<(String, Choice)> {
        self.session().has_agent().then(|| self.writing_row(wording::ASK_TO_EXPLAIN, Slot::ToExplain))
    }

    fn review_rows(&self) -> Rows {
        let asked = || self.session().draft().asked();
        let mut rows = vec![run("Send", Command::Send)];
        rows.extend(self.explain_row());
        rows.extend(asked().map(|it| run(&format!("Change Q{}", it.number()), Command::Change(it))));
        rows.extend(
            asked().map(|it| (format!("Note on Q{}", it.number()), Choice::Open(Detour::Write(Slot::Note(it))))),
        );
        rows.push(("Note on the whole form".into(), Choice::Open(Detour::Write(Slot::RoundNote))));
        rows.extend(self.session().can_postpone().then(|| run(wording::LATER, Command::Later)));
        rows.push(("Cancel…".into(), Choice::Open(Detour::Write(Slot::Reason))));
        rows
    }
}
