//! Answers in plain words, for the person: on Review, in a host's transcript and in a closing notice.

use crate::answer::{Answer, AnswerState, Draft, LineNote, Outcome, RowAnswer, Slot, Status};
use crate::form::{Form, PATH_SEPARATOR, Question, QuestionIndex, clean, one_line, shortened};
use crate::markup;

/// One question and what was said to it.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerRow {
    /// The header, or else the question without its Markdown.
    pub title: String,
    /// Empty for a blank. It may have several lines.
    pub answer: String,
    pub state: AnswerState,
    /// Each with what it is on: "Note", "Note on Postgres".
    pub notes: Vec<(String, String)>,
    /// The same for notes on lines: "Note on src/db.ts:42".
    pub line_notes: Vec<(String, String)>,
    is_table: bool,
}

impl AnswerRow {
    pub fn of(draft: &Draft, question: QuestionIndex) -> Self {
        Self::new(&draft.form()[question].header, &draft.answer(question))
    }

    pub fn title_of(question: &Question) -> String {
        title(&question.header, &question.text)
    }

    pub fn new(header: &str, answer: &Answer) -> Self {
        let label = |label: &str| one_line(&clean(label)).replace(PATH_SEPARATOR, " › ");
        let picks = answer.selected.iter().enumerate().map(|(place, pick)| match answer.ranked {
            true => format!("{} {}", super::wording::ordinal(place), label(pick.shown_label())),
            false => label(pick.shown_label()),
        });
        let said: Vec<_> = picks.chain(answer.text.iter().map(|text| clean(text).into_owned())).collect();
        let on_options = answer
            .option_notes
            .iter()
            .map(|it| (t!("note-on-label", label = label(it.option.shown_label())), &it.note));
        let notes = answer.note.iter().map(|note| (t!("note").to_owned(), note)).chain(on_options);
        Self {
            title: title(header, &answer.question),
            answer: if answer.rows.is_empty() { said.join(", ") } else { table_in_words(&answer.rows) },
            state: answer.state,
            line_notes: answer
                .line_notes
                .iter()
                .map(|it| (t!("note-on-label", label = place_of(it)), clean(&it.note).into_owned()))
                .collect(),
            is_table: !answer.rows.is_empty(),
            notes: notes.map(|(about, note)| (about, clean(note).into_owned())).collect(),
        }
    }

    pub fn all_notes(&self) -> impl Iterator<Item = &(String, String)> {
        self.notes.iter().chain(&self.line_notes)
    }

    /// What sets a blank or an untouched default apart from an answer.
    pub fn mark(&self) -> Option<&'static str> {
        match self.state {
            // A table marks its rows one by one.
            AnswerState::Default | AnswerState::Blank if self.is_table && !self.answer.is_empty() => None,
            AnswerState::Answered => None,
            AnswerState::Default => Some(t!("mark-default")),
            AnswerState::Blank => Some(t!("mark-no-answer")),
            AnswerState::Skipped => Some(t!("mark-not-asked")),
        }
    }

    /// "Database: SQLite", and a line for each note.
    pub fn in_words(&self) -> String {
        let said = [self.answer.as_str(), self.mark().unwrap_or_default()].join(" ");
        let notes =
            self.all_notes().map(|(about, note)| format!("\n  {}", labelled(about, note).replace('\n', "\n  ")));
        std::iter::once(labelled(&self.title, said.trim())).chain(notes).collect()
    }
}

/// "src/db.ts:42-44".
pub fn place_of(note: &LineNote) -> String {
    note.lines().in_words(&plain(&note.path))
}

fn plain(label: &str) -> String {
    one_line(&clean(label))
}

/// "Fix", "Fix (default)" or "no answer".
pub fn row_answer(row: &RowAnswer) -> String {
    match row.selected.first() {
        Some(pick) if row.state == AnswerState::Default => {
            format!("{} {}", plain(pick.shown_label()), t!("mark-default"))
        }
        Some(pick) => plain(pick.shown_label()),
        None => t!("row-has-no-answer").into(),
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
        let note = row
            .note
            .as_ref()
            .map(|note| format!(" · {}", t!("note-with-text", note = clean(note))))
            .unwrap_or_default();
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
pub fn rows(form: Option<&Form>, outcome: &Outcome) -> Vec<AnswerRow> {
    let header = |position: usize| form.and_then(|form| form.questions.get(position)).map_or("", |it| &it.header);
    let asked = outcome.answers.iter().enumerate().filter(|(_, answer)| answer.state != AnswerState::Skipped);
    asked.map(|(position, answer)| AnswerRow::new(header(position), answer)).collect()
}

/// How the round ended, unless it was simply answered.
pub fn status_in_words(status: Status) -> Option<&'static str> {
    match status {
        Status::Answered => None,
        Status::Explain => Some(t!("you-asked-for-explanation")),
        Status::Chat => Some(t!("you-chose-to-reply-in-chat")),
        Status::Cancelled => Some(t!("cancelled")),
        Status::Timeout => Some(t!("timed-out")),
        Status::Unavailable => Some(t!("not-shown")),
    }
}

/// What belongs to the whole round: its note or reason, and its images.
pub fn closing_lines(outcome: &Outcome) -> Vec<String> {
    let about = if outcome.was_sent() { t!("note") } else { t!("reason") };
    let images = match outcome.images.len() {
        0 => None,
        count => Some(t!("count-images", count)),
    };
    outcome.note.iter().map(|note| labelled(about, &clean(note))).chain(images).collect()
}

pub fn in_words(form: Option<&Form>, outcome: &Outcome) -> String {
    let status = status_in_words(outcome.status).map(str::to_owned);
    let rows = rows(form, outcome).into_iter().map(|row| row.in_words());
    status.into_iter().chain(rows).chain(closing_lines(outcome)).collect::<Vec<_>>().join("\n")
}

/// For a transcript that shows no call: each question in full, and of an edited default only the lines that changed.
pub fn in_brief(outcome: &Outcome) -> String {
    let mut outcome = outcome.clone();
    for answer in &mut outcome.answers {
        let Some(diff) = &answer.diff else { continue };
        let changed: String =
            diff.lines().filter(|line| line.starts_with(['+', '-'])).flat_map(|line| ["\n", line]).collect();
        answer.text = Some(if changed.is_empty() {
            t!("unchanged").into()
        } else {
            t!("with-these-edits").to_owned() + &changed
        });
    }
    in_words(None, &outcome)
}

/// What the person has cancelled, for the host's transcript.
pub fn cancelled_in_words(form: &Form) -> String {
    const MOST_NAMED: usize = 5;
    let asked =
        form.questions.iter().take(MOST_NAMED).map(|it| without_markdown(&crate::form::shortened(&it.text, 200)));
    let more =
        (form.questions.len() > MOST_NAMED).then(|| t!("and-count-more", count = form.questions.len() - MOST_NAMED));
    t!("you-cancelled-questions", questions = asked.chain(more).collect::<Vec<_>>().join(" · "))
}

/// Names a text by its question and its field: "Database · note on Postgres".
pub fn name_of(draft: &Draft, slot: Slot) -> String {
    let form = draft.form();
    let field = match slot {
        Slot::Text(_) => None,
        Slot::Note(_) => Some(t!("field-note").to_owned()),
        Slot::OptionNote(question, option) => {
            let noted = draft.entry(question).option_notes.get(&option).map(|noted| noted.option.shown_label());
            let listed =
                form[question].options().and_then(|options| Some(options[options.position_of(option)?].shown_label()));
            Some(t!("field-note-on", label = plain(noted.or(listed).unwrap_or(t!("an-option")))))
        }
        Slot::RowNote(question, row) => Some(t!(
            "field-note-on",
            label = plain(form[question].table().and_then(|it| it.rows.get(row)).map_or(t!("a-row"), |it| &it.label))
        )),
        Slot::LineNote(question, owner, lines) => {
            let noted = draft.entry(question).line_note(owner, lines);
            Some(t!("field-note-on", label = noted.map_or_else(|| t!("line-number", number = lines.from), place_of)))
        }
        Slot::Line(_) => Some(t!("typed-at-list").to_owned()),
        Slot::RoundNote => Some(t!("note-on-whole-round").to_owned()),
        Slot::Reason => Some(t!("reason").to_owned()),
        Slot::ToExplain => Some(t!("to-explain").to_owned()),
    };
    let question = slot.question().map(|question| shortened(&AnswerRow::title_of(&form[question]), 80));
    question.into_iter().chain(field).collect::<Vec<_>>().join(" · ")
}

/// The texts that `is_left_out` holds of, and those that have given way to another, each under its name.
fn texts_in_words(draft: &Draft, is_left_out: impl Fn(Slot) -> bool) -> impl Iterator<Item = String> {
    let others = draft.other_texts().iter().map(|other| (other.slot, other.text.as_str()));
    let texts = draft.texts().filter(move |(slot, _)| is_left_out(*slot)).chain(others);
    texts.map(|(slot, text)| labelled(&name_of(draft, slot), text))
}

fn is_in_no_answer(draft: &Draft, slot: Slot) -> bool {
    matches!(slot, Slot::Line(_) | Slot::Reason | Slot::ToExplain)
        || slot.question().is_some_and(|it| !draft.is_asked(it))
}

/// What was typed in a draft that has been sent with this status, and is no part of that outcome. It may be empty.
pub fn left_out_in_words(draft: &Draft, status: Status) -> String {
    let is_left_out = |slot| is_in_no_answer(draft, slot) && (slot, status) != (Slot::ToExplain, Status::Explain);
    texts_in_words(draft, is_left_out).collect::<Vec<_>>().join("\n")
}

/// All that a draft holds of the person's, also what no outcome would. Empty if that is nothing.
pub fn unsent_in_words(draft: &Draft) -> String {
    let answers = draft.has_work().then(|| in_words(Some(draft.form()), &draft.preview()));
    answers.into_iter().chain(texts_in_words(draft, |slot| is_in_no_answer(draft, slot))).collect::<Vec<_>>().join("\n")
}
