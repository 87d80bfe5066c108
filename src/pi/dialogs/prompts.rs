//! What each dialog says. A dialog has only a title, so everything that is to be read goes there.

use super::{Act, Dialog, Dialogs, Step};
use crate::answer::format;
use crate::form::{Choice, Field, Kind, Options, Pick, Question, one_line, shortened};
use crate::source::{Loader, Status};

/// A longer title would push the rows of a dialog off a terminal, since pi does not scroll it.
const TITLE_LINES: usize = 5;
const TITLE_CHARACTERS: usize = 300;

type Rows = Vec<(String, Act)>;

fn row(label: &str, act: Act) -> (String, Act) {
    (label.to_owned(), act)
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

/// Only pi's editor can start from a text.
fn writing(title: String, text: &str, placeholder: &str, multiline: bool) -> Dialog {
    match multiline || !text.is_empty() {
        true => Dialog::Editor { title, prefill: text.into() },
        false => Dialog::Input { title, placeholder: placeholder.into() },
    }
}

impl Dialogs {
    /// The dialog to show now.
    pub fn dialog(&mut self) -> Dialog {
        self.rows.clear();
        let form = self.draft.form().clone();
        let about = |what: &str, question: usize| format!("{what}: {}", form.questions[question].text);
        match self.step {
            Step::Gate => {
                let how = "Press Enter on an empty line to start answering. Text here goes back to the prompt.";
                self.write_in(format!("Question waiting: {}\n{how}", form.summary()), "", false)
            }
            Step::Question(position) => match &form.questions[position] {
                question @ Question { kind: Kind::Field(field), .. } => self.field(position, question, field),
                question @ Question {
                    kind: Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _),
                    ..
                } => self.choice(position, question, choice),
            },
            Step::OwnAnswer(at) => self.write_in(about("Your own answer", at), &self.draft.entry(at).text, false),
            Step::Note(at) => self.write_in(about("Your note", at), &self.draft.entry(at).note, true),
            Step::OptionToNote(at) => {
                let entry = self.draft.entry(at);
                let noting = |pick: Pick| {
                    let label = format!("{}. {}", pick.index, one_line(&pick.label));
                    (with(&label, entry.option_note(pick.index)), Act::Go(Step::OptionNote(at, pick)))
                };
                let rows = self.listed(at, |options| (0..options.len()).map(|at| noting(options.pick(at))).collect());
                self.select("A note on which option?".into(), rows)
            }
            Step::OptionNote(at, ref pick) => {
                let note = self.draft.entry(at).option_note(pick.index);
                self.write_in(format!("Your note on {}", pick.label), note, true)
            }
            Step::Search(at) => self.write_in(about("Search", at), "", false),
            Step::RoundNote => self.write_in("Your note on the whole form".into(), self.draft.note(), true),
            Step::Reason => self.write_in("Why cancel? This may be left empty.".into(), "", false),
            Step::Review => self.review(),
            Step::Leaving(at) => {
                let back = Act::Go(at.map_or(Step::Review, Step::Question));
                let rows = vec![row("Keep answering", back), row("Cancel the form", Act::Cancel)];
                self.select("Cancel without sending your answers?".into(), rows)
            }
        }
    }

    /// What can stand in for the dialog's title if that is long, and is shown elsewhere.
    pub fn brief(&self, dialog: &Dialog) -> Option<String> {
        let (Dialog::Select { title, .. } | Dialog::Input { title, .. } | Dialog::Editor { title, .. }) = dialog else {
            return None;
        };
        if title.lines().count() <= TITLE_LINES && title.chars().count() <= TITLE_CHARACTERS {
            return None;
        }
        let gist = match self.step {
            Step::Question(at) => &self.draft.form().questions[at].text,
            _ => title.lines().next()?,
        };
        Some(self.titled(format!("{} (more above)", shortened(&one_line(gist), TITLE_CHARACTERS / 2))))
    }

    /// Looks at the options that a question's list has now.
    fn listed<T>(&self, position: usize, look: impl FnOnce(&Options) -> T) -> T {
        match (&self.loaders[position], self.draft.form().questions[position].choice()) {
            (Some(loader), _) => look(&loader.list().options),
            (None, Some(choice)) => look(&choice.options),
            (None, None) => look(&Options::default()),
        }
    }

    fn titled(&self, title: String) -> String {
        paragraphs(std::iter::once(title).chain(self.problem.clone()))
    }

    fn select(&mut self, title: String, rows: Rows) -> Dialog {
        self.rows = rows;
        Dialog::Select {
            title: self.titled(title),
            options: self.rows.iter().map(|(label, _)| label.clone()).collect(),
        }
    }

    fn write_in(&self, title: String, text: &str, multiline: bool) -> Dialog {
        writing(self.titled(title), text, "", multiline)
    }

    fn heading(&self, position: usize, question: &Question, more: impl IntoIterator<Item = String>) -> String {
        let form = self.draft.form();
        let introduction = [&form.title, &form.context].into_iter().filter(|_| position == 0).cloned();
        let count = form.questions.len();
        let number = if count > 1 { format!("Question {} of {count}: ", position + 1) } else { String::new() };
        paragraphs(introduction.chain([number + &question.text, question.description.clone()]).chain(more))
    }

    fn field(&self, position: usize, question: &Question, field: &Field) -> Dialog {
        let title = self.heading(position, question, field.input.hint().map(|hint| format!("Enter {hint}.")));
        writing(self.titled(title), &self.draft.entry(position).text, &question.placeholder, question.is_textarea())
    }

    fn choice(&mut self, position: usize, question: &Question, choice: &Choice) -> Dialog {
        let mut facts: Vec<_> =
            question.pick_count().describe().map(|count| format!("Pick {count}.")).into_iter().collect();
        let mut rows = match &self.loaders[position] {
            None => self.option_rows(position, &choice.options),
            Some(loader) => {
                loader.show();
                loader.fill_default(&mut self.draft);
                let Some(rows) = self.remote_rows(position, choice, loader, &mut facts) else { return Dialog::Wait };
                rows
            }
        };
        let previewed = choice.options.iter().filter(|option| !option.preview.is_empty());
        facts.extend(previewed.map(|option| format!("Preview of {}:\n{}", option.label, option.preview)));

        let entry = self.draft.entry(position);
        if choice.allow_other {
            rows.push((with("Your own answer", &entry.text), Act::Go(Step::OwnAnswer(position))));
        }
        rows.push((with("Note", &entry.note), Act::Go(Step::Note(position))));
        if !self.listed(position, |options| options.is_empty()) {
            let noted: Vec<_> = entry.option_notes.keys().map(usize::to_string).collect();
            rows.push((with("Note on an option", &noted.join(", ")), Act::Go(Step::OptionToNote(position))));
        }
        rows.push(row(if entry.has_answer() { "Continue" } else { "Skip" }, Act::Done(position)));
        self.select(self.heading(position, question, facts), rows)
    }

    fn option_rows(&self, position: usize, options: &Options) -> Rows {
        let entry = self.draft.entry(position);
        let listed = options.iter().enumerate().map(|(at, option)| (options.pick(at), Some(option)));
        // A remote pick stays in view when a search has replaced the list.
        let unlisted = entry.picks.values().filter(|pick| options.iter().all(|option| option.index != pick.index));
        let rows = listed.chain(unlisted.map(|pick| (pick.clone(), None))).map(|(pick, option)| {
            let mark = match (self.draft.form().questions[position].is_multi(), entry.is_picked(pick.index)) {
                (_, true) => "[x] ",
                (true, false) => "[ ] ",
                (false, false) => "",
            };
            let badge = if option.is_some_and(|option| option.recommended) { " (recommended)" } else { "" };
            let about = option.filter(|it| !it.description.is_empty()).map(|it| format!(": {}", it.description));
            let label = one_line(&format!("{}{badge}{}", pick.label, about.unwrap_or_default()));
            (format!("{mark}{}. {label}", pick.index), Act::Pick(position, pick))
        });
        rows.collect()
    }

    /// Nothing while a page is on its way.
    fn remote_rows(&self, position: usize, choice: &Choice, loader: &Loader, facts: &mut Vec<String>) -> Option<Rows> {
        let list = loader.list();
        let load = |label: &str, request: fn(&Loader)| row(label, Act::Load(position, request));
        let mut rows = self.option_rows(position, &list.options);
        match &list.status {
            Status::Loading => return None,
            Status::Asking | Status::Refused => {
                let consent = loader.consent();
                let parts: Vec<_> = consent.facts.iter().map(|(name, fact)| format!("{name}: {fact}")).collect();
                facts.extend([consent.question, parts.join("\n")]);
                let without = if choice.allow_other { Act::Go(Step::OwnAnswer(position)) } else { Act::Done(position) };
                rows.splice(..0, [row("No", without), load("Yes, load them", Loader::agree)]);
                return Some(rows);
            }
            Status::Failed(failure) => {
                facts.push(failure.to_string());
                rows.push(load("Retry", Loader::retry));
            }
            Status::Ready => {
                facts.push(list.count());
                rows.extend(list.has_more.then(|| load("More", Loader::more)));
            }
        }
        if choice.source.as_ref().is_some_and(|source| source.search_param.is_some()) {
            rows.push(row("Search…", Act::Go(Step::Search(position))));
        }
        Some(rows)
    }

    fn review(&mut self) -> Dialog {
        let mut rows = vec![row("Send", Act::Send), row("Ask for an explanation", Act::Explain)];
        for (label, step) in [("Change", Step::Question as fn(usize) -> Step), ("Note on", Step::Note)] {
            rows.extend(self.draft.asked().map(|at| (format!("{label} Q{}", at + 1), Act::Go(step(at)))));
        }
        rows.extend([row("Note on the whole form", Act::Go(Step::RoundNote)), row("Cancel…", Act::Go(Step::Reason))]);
        self.select(format!("Review\n\n{}", format(&self.draft.preview())), rows)
    }
}
