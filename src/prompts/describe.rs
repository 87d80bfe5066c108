//! A form's parts as unwrapped text without symbols, which a screen reader or a host's dialog can take.

use crate::answer::{Entry, on_next_line};
use crate::form::{OptionIndex, Pick, QuestionIndex};
use crate::markup;
use crate::session::{OptionList, Place, Problem, Session, review, wording};
use crate::source::Status;

/// Wide enough that the terminal does the wrapping, which a screen reader can see through.
const UNWRAPPED: usize = 2000;

fn flat(lines: Vec<markup::Line>) -> String {
    let flat = lines.into_iter().map(|line| line.into_iter().map(|span| span.text).collect::<String>());
    flat.collect::<Vec<_>>().join("\n")
}

fn markdown(text: &str) -> String {
    flat(markup::lines(text, UNWRAPPED))
}

/// How much of a file is given.
#[derive(Clone, Copy)]
pub enum FileAs {
    Content,
    Name,
}

/// A preview and then a file. Either may be empty.
pub fn preview(session: &Session, text: &str, file: &str, file_as: FileAs) -> String {
    let file = match file_as {
        FileAs::Name if !file.is_empty() => t!("see-the-file", file),
        FileAs::Name | FileAs::Content => flat(markup::file_lines(file, session.round().files(), UNWRAPPED)),
    };
    on_next_line(&flat(markup::preview_lines(text, UNWRAPPED)), &file)
}

pub fn introduction(session: &Session, with_lead_in: bool) -> Vec<String> {
    let (form, lead_in) = (session.form(), if with_lead_in { session.round().lead_in() } else { "" });
    vec![
        markdown(lead_in),
        session.correction().unwrap_or_default().to_owned(),
        form.title.clone(),
        markdown(&form.context),
    ]
}

/// The paragraphs that introduce the question or Review.
pub fn heading(session: &Session, file_as: FileAs) -> Vec<String> {
    let Place::Question(index) = session.place() else {
        return vec![format!("{}:\n{}", t!("review"), review(session))];
    };
    let (form, question) = (session.form(), &session.form()[index]);
    let file = preview(session, "", &question.file, file_as);
    let place =
        wording::place(form, index).map(|place| format!("{} ", t!("question-place", place))).unwrap_or_default();
    vec![place + &markdown(&question.text), markdown(&question.description), file, wording::guide(question)]
}

/// "2. Web > Shop", or "- 4" in a short list whose rows have no numbers.
pub fn numbered(list: &OptionList, pick: &Pick) -> String {
    format!("{} {}", number(list.is_long() || list.is_numbered(), pick.index), pick.shown_label())
}

fn number(is_numbered: bool, option: OptionIndex) -> String {
    if is_numbered { format!("{option}.") } else { "-".into() }
}

/// "2. Web > Shop (recommended): The storefront". `marks` follow the label.
pub fn option(list: &OptionList, position: usize, marks: &str) -> String {
    let number = number(list.is_long() || list.is_numbered(), list.options()[position].index);
    format!("{number} {}", unnumbered_option(list, position, marks))
}

pub fn unnumbered_option(list: &OptionList, position: usize, marks: &str) -> String {
    let option = &list.options()[position];
    let badge = if option.recommended { format!(" {}", t!("mark-recommended")) } else { String::new() };
    let description = if list.remote().is_some() { option.description.clone() } else { markdown(&option.description) };
    let colon = if description.is_empty() { "" } else { ": " };
    format!("{}{badge}{marks}{colon}{description}", list.options().shown_path(position))
}

/// "Row 2 of 30: Query in a loop", and its description.
pub fn current_row(session: &Session, question: QuestionIndex) -> Vec<String> {
    let Some((table, state)) = session.table(question) else { return Vec::new() };
    let row = &table.rows[state.row()];
    vec![
        format!("{}: {}", t!("row-number-of-total", number = state.row() + 1, total = table.rows.len()), row.label),
        markdown(&row.description),
    ]
}

/// The preview and the file of the current row.
pub fn row_preview(session: &Session, question: QuestionIndex, file_as: FileAs) -> String {
    let Some(row) = session.table(question).map(|(table, state)| &table.rows[state.row()]) else {
        return String::new();
    };
    preview(session, &row.preview, &row.file, file_as)
}

/// "2. Skip (recommended)", for the current row.
pub fn table_option(session: &Session, question: QuestionIndex, position: usize) -> String {
    let is_numbered = session.table(question).is_some_and(|(_, state)| state.is_numbered());
    format!(
        "{} {}",
        number(is_numbered, OptionIndex::at(position)),
        unnumbered_table_option(session, question, position)
    )
}

pub fn unnumbered_table_option(session: &Session, question: QuestionIndex, position: usize) -> String {
    let Some((table, state)) = session.table(question) else { return String::new() };
    let badge = if table.recommended_in(state.row()) == Some(position) {
        format!(" {}", t!("mark-recommended"))
    } else {
        String::new()
    };
    format!("{}{badge}", table.options[position].shown_label())
}

/// What a table's options mean, which is said once and not at every row.
pub fn table_legend(session: &Session, question: QuestionIndex, file_as: FileAs) -> Vec<String> {
    let options = session.form()[question].table().into_iter().flat_map(|table| table.options.iter());
    let explain = |option: &crate::form::Opt| {
        let parts = [markdown(&option.description), preview(session, &option.preview, &option.file, file_as)];
        Some(parts.join("\n").trim().to_owned())
            .filter(|it| !it.is_empty())
            .map(|it| format!("{}: {it}", option.shown_label()))
    };
    options.filter_map(explain).collect()
}

/// "2. Query in a loop: Later", for each row.
pub fn all_rows(session: &Session, question: QuestionIndex) -> Vec<String> {
    let rows = session.draft().answer(question).rows.into_iter().zip(1..);
    rows.map(|(row, number)| format!("{number}. {}: {}", row.label, review::row_answer(&row))).collect()
}

/// The position of the current row, if the question is a table.
pub fn row_position(session: &Session) -> Option<usize> {
    Some(session.table(session.question()?)?.1.row())
}

/// The two readings of the question's line, while it waits for one of them.
pub fn readings(session: &Session) -> Option<[String; 2]> {
    let question = session.question()?;
    session.line(question).filter(|line| line.is_in_doubt() && line.is_pending())?;
    session.line_in_words(question).try_into().ok()
}

/// What was typed at a short list or a row and is no answer yet. It may be empty.
pub fn pending_line(session: &Session) -> String {
    let line = session.question().and_then(|question| session.line(question)).filter(|line| line.is_pending());
    line.map(|line| t!("you-typed-text", text = line.text())).unwrap_or_default()
}

pub fn refusal(session: &Session, problem: &Problem) -> String {
    let images = session.refused_images().iter().filter(|_| *problem == Problem::RefusedImage).cloned();
    images.chain([problem.to_string()]).collect::<Vec<_>>().join("\n")
}

/// The positions to list. Nothing folds here, so without a filter that is every option.
pub fn listed(list: &OptionList) -> Vec<usize> {
    if list.is_filtered() { list.rows().to_vec() } else { (0..list.options().len()).collect() }
}

/// What has to be said before the options: the request to agree to, a failure, or the filter in force.
pub fn list_state(list: &OptionList, entry: &Entry) -> Vec<String> {
    let consent = list.consent().map(|consent| {
        let facts = consent.facts.iter().map(|(name, fact)| format!("\n{name}: {fact}"));
        std::iter::once(consent.question.clone()).chain(facts).collect()
    });
    let failure = if let Some(Status::Failed(failure)) = list.status() { Some(failure.to_string()) } else { None };
    let filter = list.is_filtered().then(|| match list.rows() {
        [] => t!("no-option-matches-text", text = entry.filter),
        _ => t!("these-match-text", text = entry.filter),
    });
    [consent, failure, filter].into_iter().flatten().collect()
}

pub fn review(session: &Session) -> String {
    let row = |question: QuestionIndex| {
        let problem = session.obstacle(question).map(|problem| format!("\n  {problem}")).unwrap_or_default();
        format!("Q{} {}{problem}", question.number(), review::AnswerRow::of(session.draft(), question).in_words())
    };
    let closing = review::closing_lines(&session.draft().preview());
    session.draft().asked().map(row).chain(closing).collect::<Vec<_>>().join("\n")
}

/// The first text here that has given way to another, unless earlier work is on offer.
pub fn other_text(session: &Session) -> Option<String> {
    let other = session.other_texts_here().next().filter(|_| session.offer().is_none())?;
    Some(format!("{}\n{}", wording::other_text(session.draft(), other.slot), other.text))
}
