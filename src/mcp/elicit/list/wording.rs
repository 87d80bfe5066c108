//! The words around the fields of a list, chosen so that a client which cuts text loses as little as it can.

use crate::form::{Question, is_consent, one_line, shortened};
use crate::mcp::elicit::fit::fits_a_field;
use crate::mcp::elicit::wording::paragraphs;
use crate::session::wording::rule;

/// How much of a question is repeated beside each of its other fields.
const REMINDER_CHARACTERS: usize = 80;

/// A file is only named, because some clients get a form as a tool's result, and no result may hold its content.
pub fn file_notice(name: &str) -> String {
    if name.is_empty() { String::new() } else { t!("see-the-file", file = name) }
}

/// The name shares a line with the text, since a client may show no more than four.
pub fn with_part_name(name: Option<&str>, text: &str) -> String {
    name.map_or_else(|| text.to_owned(), |name| format!("{name}: {text}"))
}

/// The question as the message shows it when it is asked by itself.
pub fn in_full(question: &Question) -> String {
    paragraphs([&question.text, &question.description])
}

/// Names the question in one short line.
pub fn reminder(question: &Question) -> String {
    let uses_header = !fits_a_field(&question.text) && !question.header.is_empty();
    shortened(&one_line(if uses_header { &question.header } else { &question.text }), REMINDER_CHARACTERS)
}

/// The title and the description of a question's field. `alone`: the message holds the question already.
pub fn labels(question: &Question, alone: bool, mistake: Option<&str>) -> (String, String) {
    let is_title = !alone && (fits_a_field(&question.text) || question.header.is_empty());
    let is_remote = question.choice().is_some_and(|choice| choice.source.is_some());
    let hint = if is_remote { Some(t!("its-options-cannot-be-loaded-here").into()) } else { rule(question) };
    let example = Some(&question.placeholder)
        .filter(|it| !it.is_empty())
        .map(|placeholder| t!("for-example-placeholder", placeholder));
    let file = file_notice(&question.file);
    let words = [
        mistake,
        (!alone && !is_title).then_some(&*question.text),
        (!alone).then_some(&*question.description),
        Some(&file),
        (question.required && mistake.is_none() && !is_consent(question)).then_some(t!("required")),
        hint.as_deref().filter(|_| mistake.is_none()),
        example.as_deref(),
    ];
    let line = words.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let options = question.options().into_iter().flat_map(|options| options.iter());
    let previews: Vec<_> = options
        .filter(|it| it.has_preview())
        .map(|it| format!("{}:\n{}", it.shown_label(), paragraphs([&it.preview, &file_notice(&it.file)])))
        .collect();
    let title = match question.header.as_str() {
        _ if is_title => one_line(&question.text),
        "" => t!("answer").into(),
        header => header.into(),
    };
    (title, paragraphs([&line, &previews.join("\n")]))
}
