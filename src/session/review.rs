//! Answers in plain words, for the person: on Review, in a host's transcript and in a closing notice.

use crate::answer::{Answer, AnswerState, Draft, Outcome, RowAnswer, Status};
use crate::form::{Form, PATH_SEPARATOR, Question, QuestionIndex, clean, one_line};
use crate::markup;

const DEFAULT: &str = "(default)";

/// One question and what was said to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The header, or else the question without its Markdown.
    pub title: String,
    /// Empty for a blank. It may have several lines.
    pub answer: String,
    pub state: AnswerState,
    /// Each with what it is on: "Note", "Note on Postgres".
    pub notes: Vec<(String, String)>,
    is_table: bool,
}

impl Row {
    pub fn of(draft: &Draft, question: QuestionIndex) -> Self {
        Self::new(&draft.form()[question].header, &draft.answer(question))
    }

    pub fn title_of(question: &Question) -> String {
        title(&question.header, &question.text)
    }

    pub fn new(header: &str, answer: &Answer) -> Self {
        let label = |label: &str| one_line(&clean(label)).replace(PATH_SEPARATOR, " › ");
        let picks = answer.selected.iter().enumerate().map(|(place, pick)| match answer.ranked {
            true => format!("{} {}", super::wording::ordinal(place), label(&pick.label)),
            false => label(&pick.label),
        });
        let said: Vec<_> = picks.chain(answer.text.iter().map(|text| clean(text).into_owned())).collect();
        let on_options =
            answer.option_notes.iter().map(|it| (format!("Note on {}", label(&it.option.label)), &it.note));
        let notes = answer.note.iter().map(|note| ("Note".to_owned(), note)).chain(on_options);
        Self {
            title: title(header, &answer.question),
            answer: if answer.rows.is_empty() { said.join(", ") } else { table_in_words(&answer.rows) },
            state: answer.state,
            is_table: !answer.rows.is_empty(),
            notes: notes.map(|(about, note)| (about, clean(note).into_owned())).collect(),
        }
    }

    /// What sets a blank or an untouched default apart from an answer.
    pub fn mark(&self) -> Option<&'static str> {
        match self.state {
            // A table marks its rows one by one.
            AnswerState::Default | AnswerState::Blank if self.is_table && !self.answer.is_empty() => None,
            AnswerState::Answered => None,
            AnswerState::Default => Some(DEFAULT),
            AnswerState::Blank => Some("(no answer)"),
            AnswerState::Skipped => Some("(not asked)"),
        }
    }

    /// "Database: SQLite", and a line for each note.
    pub fn in_words(&self) -> String {
        let said = [self.answer.as_str(), self.mark().unwrap_or_default()].join(" ");
        let notes =
            self.notes.iter().map(|(about, note)| format!("\n  {}", labelled(about, note).replace('\n', "\n  ")));
        std::iter::once(labelled(&self.title, said.trim())).chain(notes).collect()
    }
}

fn plain(label: &str) -> String {
    one_line(&clean(label))
}

/// "Fix", "Fix (default)" or "no answer".
pub fn row_answer(row: &RowAnswer) -> String {
    match row.selected.first() {
        Some(pick) if row.state == AnswerState::Default => format!("{} {DEFAULT}", plain(&pick.label)),
        Some(pick) => plain(&pick.label),
        None => "no answer".into(),
    }
}

/// The person's own answers first, then the defaults and the blanks, each in the order of the options.
fn order(row: &RowAnswer) -> impl Ord + use<> {
    (row.selected.is_empty(), row.state == AnswerState::Default, row.selected.first().map(|pick| pick.index))
}

/// How many rows have each answer: "2 × Skip, 27 × Fix (default)".
pub fn tally(rows: &[RowAnswer]) -> String {
    let mut counts = std::collections::BTreeMap::new();
    for row in rows {
        counts.entry(order(row)).or_insert((0, row)).0 += 1;
    }
    counts.into_values().map(|(count, row)| format!("{count} × {}", row_answer(row))).collect::<Vec<_>>().join(", ")
}

/// The tally, and then a line for each row. Review may show only the start, so the rows with a note come first.
fn table_in_words(rows: &[RowAnswer]) -> String {
    if rows.iter().all(|row| row.selected.is_empty() && row.note.is_none()) {
        return String::new();
    }
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.sort_by_key(|row| (row.note.is_none(), order(row)));
    let line = |row: &RowAnswer| {
        let note = row.note.as_ref().map(|note| format!(" · Note: {}", clean(note))).unwrap_or_default();
        format!("\n{}: {}{note}", row_answer(row), plain(&row.label))
    };
    std::iter::once(tally(rows)).chain(sorted.into_iter().map(line)).collect()
}

fn title(header: &str, question: &str) -> String {
    if header.is_empty() { without_markdown(question) } else { one_line(header) }
}

/// The title with a colon, unless it ends as a question does.
pub fn as_label(title: &str) -> String {
    format!("{title}{}", if title.ends_with(['?', ':', '？', '：']) { "" } else { ":" })
}

fn labelled(label: &str, text: &str) -> String {
    format!("{} {}", as_label(label), text.replace('\n', "\n  "))
}

pub fn without_markdown(text: &str) -> String {
    let lines = markup::lines(text, 2 * text.len() + 1);
    one_line(&lines.iter().flat_map(|line| line.iter().map(|span| span.text.as_str()).chain([" "])).collect::<String>())
}

/// The rows of the questions that were asked. The form gives their headers.
pub fn rows(form: Option<&Form>, outcome: &Outcome) -> Vec<Row> {
    let header = |position: usize| form.and_then(|form| form.questions.get(position)).map_or("", |it| &it.header);
    let asked = outcome.answers.iter().enumerate().filter(|(_, answer)| answer.state != AnswerState::Skipped);
    asked.map(|(position, answer)| Row::new(header(position), answer)).collect()
}

/// How the round ended, unless it was simply answered.
pub fn status_in_words(status: Status) -> Option<&'static str> {
    match status {
        Status::Answered => None,
        Status::Elaborate => Some("You asked for an explanation"),
        Status::Cancelled => Some("Cancelled"),
        Status::Timeout => Some("Timed out"),
        Status::Unavailable => Some("Not shown"),
    }
}

/// What belongs to the whole round: its note or reason, and its images.
pub fn closing_lines(outcome: &Outcome) -> Vec<String> {
    let about = if outcome.was_sent() { "Note" } else { "Reason" };
    let images = match outcome.images.len() {
        0 => None,
        1 => Some("1 image".to_owned()),
        count => Some(format!("{count} images")),
    };
    outcome.note.iter().map(|note| labelled(about, &clean(note))).chain(images).collect()
}

pub fn in_words(form: Option<&Form>, outcome: &Outcome) -> String {
    let status = status_in_words(outcome.status).map(str::to_owned);
    let rows = rows(form, outcome).into_iter().map(|row| row.in_words());
    status.into_iter().chain(rows).chain(closing_lines(outcome)).collect::<Vec<_>>().join("\n")
}

/// What was typed in a draft that has been sent with this status, and is no part of that outcome. It may be empty.
pub fn left_out_in_words(draft: &Draft, status: Status) -> String {
    let to_explain = if status == Status::Elaborate { "" } else { &draft.work().to_explain };
    let skipped = draft.form().indexes().filter(|&it| !draft.is_asked(it) && draft.entry(it).touched);
    let skipped =
        skipped.flat_map(|it| [&draft.entry(it).text, &draft.entry(it).note].map(|text| ("Not asked", &**text)));
    let others = [("To explain", to_explain), ("Reason", draft.reason())].into_iter().chain(skipped);
    let others = others.filter(|(_, text)| !text.trim().is_empty()).map(|(about, text)| labelled(about, text));
    others.collect::<Vec<_>>().join("\n")
}

/// All that a draft holds of the person's, also what no outcome would. Empty if that is nothing.
pub fn unsent_in_words(draft: &Draft) -> String {
    let answers = draft.has_work().then(|| in_words(Some(draft.form()), &draft.preview()));
    let unread = draft.form().indexes().flat_map(|question| draft.entry(question).unread_lines());
    let others = unread.map(|(_, text)| ("Typed at a list", text));
    let others = others.chain([("Typed at a list", draft.work().passed_over.as_str()), ("Reason", draft.reason())]);
    let others = others.chain([("To explain", draft.work().to_explain.as_str())]);
    let others = others.filter(|(_, text)| !text.trim().is_empty()).map(|(about, text)| labelled(about, text));
    answers.into_iter().chain(others).collect::<Vec<_>>().join("\n")
}
