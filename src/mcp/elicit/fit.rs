//! How well a round fits a client's form: whether part of it would be hidden, and how many screens it takes.

use super::Dialect;
use super::list::wording::{in_full, with_part_name};
use super::list::{parts, series};
use super::wording::{option_title, paragraphs};
use crate::form::{Choice, Form, Kind, Question, Table};
use crate::markup::{Span, Style, width, wrap};

/// Claude Code cuts a title here, a field's description a little later, and each line of the message at the
/// terminal's edge. The terminal is taken to be 80 columns wide.
const FIELD_COLUMNS: usize = 48;
const MESSAGE_COLUMNS: usize = 74;
const MESSAGE_LINES: usize = 4;
const FILLED_IN_BYTES: usize = 4000;

/// Codex and VS Code do not scroll the text above a field: beyond these it loses its end, or leaves the options one row.
const QUESTION_LINES: usize = 8;
const CONTEXT_LINES: usize = 3;
const CONTEXT_CHARACTERS: usize = 300;
/// The room for all of that text in VS Code's side bar, as wide as it comes.
const NARROW_COLUMNS: usize = 32;
const NARROW_LINES: usize = 12;

/// Whether the client may hide part of the form.
pub fn hides_some(form: &Form, dialect: Dialect) -> bool {
    let is_tall = |question: &Question| wrapped(&in_full(question)).lines().count() > QUESTION_LINES;
    let fills_side_bar = |question: &Question| {
        let text = paragraphs([&form.title, &form.context, &in_full(question)]);
        wrap(&[Span::new(text, Style::default())], NARROW_COLUMNS).len() > NARROW_LINES
    };
    let has_previews = |question: &Question| {
        let mut rows = question.table().into_iter().flat_map(|table| &table.rows);
        question.options().is_some_and(|options| options.iter().any(|option| option.has_preview()))
            || rows.any(|row| !row.preview.is_empty() || wrapped(&row.description).lines().count() > QUESTION_LINES)
    };
    let lacks_places = |question: &Question| match &question.kind {
        Kind::Rank(choice, count) if !dialect.has_screens() => {
            series::places(question) < choice.options.len().min(count.max.unwrap_or(usize::MAX))
        }
        _ => false,
    };
    form.context.lines().count() > CONTEXT_LINES
        || form.context.chars().count() > CONTEXT_CHARACTERS
        || form.choices().any(|it| it.source.is_some())
        || form.questions.iter().any(|it| has_previews(it) || lacks_places(it))
        || crate::files::are_named_in(form)
        || form.questions.iter().any(is_tall)
        || (dialect.is_narrow && form.questions.iter().any(fills_side_bar))
        || (dialect.cuts_text() && would_be_cut(form, dialect))
}

/// With every follow-up asked. In a list, each row and each place has a menu to open, which counts as a screen.
pub fn screens(form: &Form, dialect: Dialect) -> usize {
    let screens_of = |question: &Question| match &question.kind {
        Kind::Rows(table) => table.rows.len(),
        Kind::Rank(choice, count) => {
            choice.options.len().min(count.max.unwrap_or(usize::MAX)) + usize::from(dialect.has_screens())
        }
        _ if !dialect.has_screens() => 0,
        // A menu comes again after each tick, and about half of the options get one.
        Kind::Multi(choice, _) if !dialect.arrays || !choice.default.is_empty() => choice.options.len().div_ceil(2) + 1,
        Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Field(_) => 1,
    };
    let closing = if dialect.has_screens() { 1 } else { parts::all(form, dialect).len() };
    form.questions.iter().map(screens_of).sum::<usize>() + closing
}

fn would_be_cut(form: &Form, dialect: Dialect) -> bool {
    let overflows = |question: &Question, part_name: Option<&str>| {
        let alone = if needs_the_message(question) { in_full(question) } else { String::new() };
        let message = with_part_name(part_name, &paragraphs([&form.title, &alone, &form.context]));
        wrapped(&message).lines().count() > MESSAGE_LINES
    };
    let part_name =
        (parts::all(form, dialect).len() > 1).then(|| t!("part-number-of-up-to-most", number = 10, most = 10));
    let part_name = part_name.as_deref();
    let hides_the_default =
        |question: &Question| question.field().is_some_and(|it| !is_plain(&it.default) || !fits_a_field(&it.default));
    let has_long_option = |choice: &Choice| {
        (0..choice.options.len())
            .any(|at| !fits_a_field(&option_title(&choice.options, at, choice.options[at].recommended)))
    };
    let has_long_row = |table: &Table| {
        let titles = |row| (0..table.options.len()).map(move |at| series::title_in_row(table, row, at));
        table.rows.iter().any(|row| !fits_a_field(&row.label) || !fits_a_field(&row.description))
            || (0..table.rows.len()).flat_map(titles).any(|title| !fits_a_field(&title))
    };
    form.questions.iter().any(|question| overflows(question, part_name) || hides_the_default(question))
        || form.choices().any(has_long_option)
        || form.questions.iter().filter_map(Question::table).any(has_long_row)
}

/// Claude Code sends a filled-in text back as it drew it: cut short, and with line breaks, tabs and marks replaced.
pub fn is_plain(text: &str) -> bool {
    text.len() <= FILLED_IN_BYTES && text.chars().all(|c| c.is_alphanumeric() || matches!(c, ' '..='~'))
}

/// Breaks the message's lines for a client that would cut them.
pub fn wrapped(message: &str) -> String {
    let lines = wrap(&[Span::new(message, Style::default())], MESSAGE_COLUMNS);
    lines.iter().map(|line| line.iter().map(|span| &*span.text).collect::<String>()).collect::<Vec<_>>().join("\n")
}

pub fn fits_a_field(text: &str) -> bool {
    width(text) <= FIELD_COLUMNS && !text.contains('\n')
}

/// Whether a client that cuts text can show this question only in the message, and so by itself.
pub fn needs_the_message(question: &Question) -> bool {
    // Each field of a table or a ranking is titled by its row or its place.
    matches!(question.kind, Kind::Rows(_) | Kind::Rank(..))
        || !fits_a_field(&question.text)
        || !fits_a_field(&question.description)
}
