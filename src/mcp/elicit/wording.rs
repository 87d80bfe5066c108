//! The words around an elicitation's fields, chosen so that a client which cuts text loses as little as it can.

use crate::form::{Choice, Form, Question, is_consent, one_line, shortened};
use crate::markup::{Span, Style, width, wrap};
use crate::session::wording::rule;

/// Claude Code cuts a title here, a field's description a little later, and each line of the message at the
/// terminal's edge. The terminal is taken to be 80 columns wide.
const FIELD_COLUMNS: usize = 48;
const MESSAGE_COLUMNS: usize = 76;
const MESSAGE_LINES: usize = 4;
const FILLED_IN_BYTES: usize = 4000;

const QUESTION_LINES: usize = 8;

/// What a person types to empty a field whose text the client could not fill in.
pub const CLEAR: &str = "-";
const KEPT_CHARACTERS: usize = 300;

pub fn how_to_keep(text: &str) -> String {
    format!("Left empty it keeps “{}”. Type {CLEAR} to clear it.", shortened(text, KEPT_CHARACTERS))
}

/// Claude Code sends a filled-in text back as it drew it: cut short, and with line breaks, tabs and marks replaced.
pub fn is_plain(text: &str) -> bool {
    text.len() <= FILLED_IN_BYTES && text.chars().all(|c| c.is_alphanumeric() || matches!(c, ' '..='~'))
}

fn hides_the_default(question: &Question) -> bool {
    question.field().is_some_and(|field| !is_plain(&field.default) || !fits_a_field(&field.default))
}

pub fn paragraphs<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Breaks the message's lines for a client that would cut them.
pub fn wrapped(message: &str) -> String {
    let lines = wrap(&[Span::new(message, Style::default())], MESSAGE_COLUMNS);
    lines.iter().map(|line| line.iter().map(|span| &*span.text).collect::<String>()).collect::<Vec<_>>().join("\n")
}

fn fits_a_field(text: &str) -> bool {
    width(text) <= FIELD_COLUMNS && !text.contains('\n')
}

/// Whether a client that cuts text can show this question only in the message, and so by itself.
pub fn needs_the_message(question: &Question) -> bool {
    !fits_a_field(&question.text) || !fits_a_field(&question.description)
}

/// Whether such a client would hide part of the form even so.
pub fn would_be_cut(form: &Form) -> bool {
    let overflows = |question: &Question| {
        let alone = if needs_the_message(question) { in_full(question) } else { String::new() };
        wrapped(&paragraphs([&form.title, &alone, &form.context])).lines().count() > MESSAGE_LINES
    };
    let has_long_option =
        |choice: &Choice| (0..choice.options.len()).any(|at| !fits_a_field(&option_title(choice, at)));
    form.questions.iter().any(|question| overflows(question) || hides_the_default(question))
        || form.choices().any(has_long_option)
}

/// Codex does not scroll: on a small screen such a question loses its end, and leaves its options one row.
pub fn is_tall(question: &Question) -> bool {
    wrapped(&in_full(question)).lines().count() > QUESTION_LINES
}

/// The question as the message shows it when it is asked by itself.
pub fn in_full(question: &Question) -> String {
    paragraphs([&question.text, &question.description])
}

pub fn title(question: &Question) -> String {
    if fits_a_field(&question.text) || question.header.is_empty() {
        one_line(&question.text)
    } else {
        question.header.clone()
    }
}

/// The title and the description of a question's field. `alone`: the message holds the question already.
pub fn labels(question: &Question, alone: bool, mistake: Option<&str>) -> (String, String) {
    let is_remote = question.choice().is_some_and(|choice| choice.source.is_some());
    let hint =
        if is_remote { Some("Its options cannot be loaded here: type the answer.".into()) } else { rule(question) };
    let example = Some(&question.placeholder).filter(|it| !it.is_empty()).map(|it| format!("For example: {it}"));
    let words = [
        mistake,
        (!alone && !fits_a_field(&question.text)).then_some(&*question.text),
        (!alone).then_some(&*question.description),
        (question.required && mistake.is_none() && !is_consent(question)).then_some("Required."),
        hint.as_deref().filter(|_| mistake.is_none()),
        example.as_deref(),
    ];
    let line = words.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let options = question.choice().into_iter().flat_map(|choice| choice.options.iter());
    let previews: Vec<_> =
        options.filter(|it| !it.preview.is_empty()).map(|it| format!("{}:\n{}", it.label, it.preview)).collect();
    let title = match question.header.as_str() {
        _ if !alone => title(question),
        "" => "Answer".into(),
        header => header.into(),
    };
    (title, paragraphs([&line, &previews.join("\n")]))
}

/// No client shows an entry's description, so it goes into the title.
pub fn option_title(choice: &Choice, position: usize) -> String {
    let option = &choice.options[position];
    let badge = if option.recommended { " (recommended)" } else { "" };
    let dash = if option.description.is_empty() { "" } else { " - " };
    format!("{}{badge}{dash}{}", choice.options.pick(position).label, one_line(&option.description))
}
