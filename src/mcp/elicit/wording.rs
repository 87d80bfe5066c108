//! The words around a sheet's fields, chosen so that a client which cuts text loses as little as it can.

use super::Dialect;
use super::dialect::Entries;
use super::fit::fits_a_field;
use crate::form::{Options, Question, is_consent, one_line, shortened};
use crate::markup;
use crate::session::wording::rule;

/// What a person types to empty a field whose text the client could not fill in.
pub const CLEAR: &str = "-";
const KEPT_CHARACTERS: usize = 300;
/// How much of a question is repeated beside each of its other fields.
const REMINDER_CHARACTERS: usize = 80;

pub fn how_to_keep(text: &str) -> String {
    format!("Left empty it keeps “{}”. Type {CLEAR} to clear it.", shortened(text, KEPT_CHARACTERS))
}

pub fn paragraphs<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A file is only named, because some clients get a form as a tool's result, and no result may hold its content.
pub fn file_notice(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!("See the file {name}.") }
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
pub fn labels(question: &Question, alone: bool, mistake: Option<&str>, dialect: Dialect) -> (String, String) {
    let is_title = !alone && (fits_a_field(&question.text) || question.header.is_empty() || dialect.has_screens());
    // VS Code runs the lines of a description together, and keeps those of a title.
    let all_in_title = is_title && dialect.draws_markdown && question.description.contains('\n');
    let is_remote = question.choice().is_some_and(|choice| choice.source.is_some());
    let hint =
        if is_remote { Some("Its options cannot be loaded here: type the answer.".into()) } else { rule(question) };
    let example = Some(&question.placeholder).filter(|it| !it.is_empty()).map(|it| format!("For example: {it}"));
    let file = file_notice(&question.file);
    let words = [
        mistake,
        (!alone && !is_title).then_some(&*question.text),
        (!alone && !all_in_title).then_some(&*question.description),
        Some(&file),
        (question.required && mistake.is_none() && !is_consent(question)).then_some("Required."),
        hint.as_deref().filter(|_| mistake.is_none()),
        example.as_deref(),
    ];
    let line = words.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let options = question.options().into_iter().flat_map(|options| options.iter());
    let previews: Vec<_> = options
        .filter(|it| it.has_preview())
        .map(|it| format!("{}:\n{}", it.label, paragraphs([&it.preview, &file_notice(&it.file)])))
        .collect();
    let title = match question.header.as_str() {
        _ if all_in_title => in_full(question),
        _ if is_title && dialect.has_screens() => question.text.clone(),
        _ if is_title => one_line(&question.text),
        "" => "Answer".into(),
        header => header.into(),
    };
    (title, paragraphs([&line, &previews.join("\n")]))
}

/// No client shows an entry's description, so it goes into the title.
pub fn option_title(options: &Options, position: usize, is_recommended: bool, dialect: Dialect) -> String {
    let option = &options[position];
    let mut label = options.pick(position).label;
    if dialect.entries == Entries::Bare {
        // VS Code drops the first dash between spaces, and draws what follows as the description.
        label = label.replace(" - ", "\u{a0}- ");
    }
    let badge = if is_recommended { " (recommended)" } else { "" };
    let dash = if option.description.is_empty() { "" } else { " - " };
    format!("{label}{badge}{dash}{}", one_line(&option.description))
}

/// For a client that draws Markdown by rules of its own, which would take characters out of a path and fetch images:
/// the text as our own forms read it, written so that the client shows just that.
pub fn as_literal_markdown(markdown: &str) -> String {
    let escape = |line: &markup::Line| {
        let text: String = line.iter().map(|span| span.text.as_str()).collect();
        let mut escaped = String::new();
        // Until its first letter a line can still become a list, a heading, a rule or a block of code.
        let mut can_start_block = true;
        for character in text.trim_end().chars() {
            can_start_block &= !character.is_alphabetic();
            match character {
                ' ' if escaped.chars().next_back().is_none_or(|before| before == '\u{a0}') => escaped.push('\u{a0}'),
                '\\' | '`' | '*' | '_' | '[' | '<' | '&' | '~' | '|' => escaped.extend(['\\', character]),
                '#' | '>' | '-' | '+' | '=' | '.' | ')' if can_start_block => escaped.extend(['\\', character]),
                _ => escaped.push(character),
            }
        }
        escaped
    };
    markup::lines(markdown, 2 * markdown.len() + 1).iter().map(escape).collect::<Vec<_>>().join("  \n")
}
