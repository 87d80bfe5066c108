//! A call and its outcome as pi's transcript shows them. The stored arguments may be anything, and are never printed.

use serde::Serialize;
use serde_json::Value;

use super::session::outcome_in;
use crate::answer::{Outcome, Status, format};
use crate::form::{self, Form, Question, WarnAt, clean, one_line, shortened};
use crate::markup::{self, Role};

/// What is shown until the person expands tool output.
const FOLDED_ROWS: usize = 20;
const FOLDED_CHARACTERS: usize = 500;

/// The names are those of pi's theme.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Color {
    ToolTitle,
    Text,
    Accent,
    Muted,
    MdCode,
    Error,
}

/// A paragraph, which pi wraps.
#[derive(Debug, Serialize)]
pub struct Row {
    indent: usize,
    spans: Vec<(Color, String)>,
}

#[derive(Debug, Serialize)]
pub struct Card {
    rows: Vec<Row>,
    /// Whether there is more to see when expanded.
    folded: bool,
}

impl Row {
    fn new<const N: usize>(indent: usize, spans: [(Color, &str); N]) -> Self {
        Self { indent, spans: spans.map(|(color, text)| span(color, text)).into() }
    }
}

/// pi and terminals disagree on the width of a tab.
fn span(color: Color, text: &str) -> (Color, String) {
    (color, clean(text).replace('\t', "    "))
}

/// A question's Markdown on one line, without its marks.
fn marked_up(color: Color, markdown: &str) -> Vec<(Color, String)> {
    let colored = |it: &markup::Span| span(if it.style.role == Role::Code { Color::MdCode } else { color }, &it.text);
    let lines = markup::lines(markdown, 2 * markdown.len() + 1);
    let lines: Vec<Vec<_>> = lines.iter().map(|line| line.iter().map(colored).collect()).collect();
    lines.join(&span(color, " "))
}

fn question_row(question: &Question) -> Row {
    Row { indent: 0, spans: marked_up(Color::Muted, &one_line(&question.text)) }
}

impl Card {
    fn new(mut rows: Vec<Row>, expanded: bool) -> Self {
        let mut folded = false;
        if !expanded {
            folded = rows.len() > FOLDED_ROWS;
            rows.truncate(FOLDED_ROWS);
            for (_, text) in rows.iter_mut().flat_map(|row| &mut row.spans) {
                let short = shortened(text, FOLDED_CHARACTERS);
                folded |= short != *text;
                *text = short;
            }
        }
        Self { rows, folded }
    }
}

fn form_in(arguments: &str) -> Option<Form> {
    form::read(arguments, WarnAt::default()).ok().map(|reading| reading.form)
}

/// One row, so that the agent's message stays in view above the form. Expanded, it has the options too.
pub fn call(arguments: &str, expanded: bool) -> Card {
    let form = form_in(arguments).unwrap_or_default();
    let about = match form.questions.len() {
        _ if !form.title.is_empty() => form.summary(),
        0 => String::new(),
        1 => "1 question".into(),
        count => format!("{count} questions"),
    };
    let mut rows = vec![Row::new(0, [(Color::ToolTitle, "ask "), (Color::Accent, &about)])];
    if expanded {
        rows.extend(form.context.lines().map(|line| Row::new(0, [(Color::Muted, line)])));
        for question in &form.questions {
            rows.push(question_row(question));
            for option in question.choice().into_iter().flat_map(|choice| choice.options.iter()) {
                let label = format!("{}. {}", option.index, one_line(&option.label));
                rows.push(Row::new(2 + 2 * option.depth, [(Color::Muted, &label)]));
            }
        }
    }
    Card::new(rows, expanded)
}

/// A tool's result, or with no arguments a message of ours. Both have `content` and `details`.
pub fn result(result: &Value, arguments: Option<&str>, expanded: bool) -> Card {
    let outcome = outcome_in(&result["details"]);
    let mut rows = Vec::new();
    if arguments.is_none() {
        rows.push(Row::new(0, [(Color::ToolTitle, "your reply")]));
    }
    if !expanded && !outcome.as_ref().is_some_and(Outcome::was_sent) {
        let questions = arguments.and_then(form_in).unwrap_or_default().questions;
        rows.extend(questions.iter().take(FOLDED_ROWS / 2).map(question_row));
    }
    match outcome {
        Some(outcome) => rows.extend(outcome_rows(&outcome)),
        None if result["details"]["aborted"] == true => rows.push(Row::new(0, [(Color::ToolTitle, "Interrupted")])),
        None => {
            let text = result["content"][0]["text"].as_str().unwrap_or_default();
            rows.extend(text.lines().map(|line| Row::new(0, [(Color::Error, line)])));
        }
    }
    Card::new(rows, expanded)
}

/// The text that the model got, with a word for the person in place of the instruction that it starts with.
fn outcome_rows(outcome: &Outcome) -> Vec<Row> {
    let status = match outcome.status {
        Status::Answered => None,
        Status::Elaborate => Some("You asked for an explanation"),
        Status::Cancelled => Some("Cancelled"),
        Status::Timeout => Some("Timed out"),
        Status::Unavailable => Some("Not shown"),
    };
    let mut rows: Vec<_> = status.map(|status| Row::new(0, [(Color::ToolTitle, status)])).into_iter().collect();
    rows.extend(format(outcome).lines().skip(rows.len()).map(coloured));
    rows
}

/// `format` keeps ` | ` out of every text that is not in a block, so it always stands between two items.
fn coloured(line: &str) -> Row {
    if let Some(text) = line.strip_prefix(" | ") {
        return Row::new(1, [(Color::Muted, "| "), (Color::Text, text)]);
    }
    let indent = usize::from(line.starts_with(' '));
    let mut spans = Vec::new();
    for item in line[indent..].split(" | ") {
        let (tag, text) = item.split_at(item.find(']').map_or(item.len(), |end| end + 1));
        let color = match tag {
            "[Warning]" => Color::Muted,
            _ if indent == 0 || tag.starts_with("[Note") => Color::Text,
            _ => Color::Accent,
        };
        let separator = if spans.is_empty() { "" } else { " | " };
        spans.push(span(Color::Muted, &format!("{separator}{tag}")));
        match tag.starts_with("[Q") {
            true => spans.extend(std::iter::once(span(color, " ")).chain(marked_up(color, text.trim_start()))),
            false => spans.push(span(color, text)),
        }
    }
    Row { indent, spans }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn text(card: &Card) -> String {
        let line = |row: &Row| " ".repeat(row.indent) + &row.spans.iter().map(|(_, text)| &**text).collect::<String>();
        card.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn answered(note: &str) -> Value {
        let pick = json!({ "index": 1, "label": "SQLite", "value": "SQLite" });
        let answer = json!({ "id": "q1", "question": "Which?", "state": "answered", "selected": [pick], "note": note });
        json!({ "details": { "version": 1, "status": "answered", "answers": [answer] } })
    }

    #[test]
    fn an_answer_keeps_the_text_that_the_model_got() {
        for note in ["short", "two | parts\n[Q2] and lines"] {
            let stored = answered(note);
            assert_eq!(text(&result(&stored, Some(""), false)), format(&outcome_in(&stored["details"]).unwrap()));
        }
    }

    #[test]
    fn a_question_loses_its_markdown_marks_and_an_answer_keeps_every_character() {
        let mut stored = answered("**mine**");
        stored["details"]["answers"][0]["question"] = "Use **this** `code`?".into();
        assert_eq!(text(&result(&stored, Some(""), false)), "[Q1] Use this code?\n [1] SQLite | [Note] **mine**");
    }

    #[test]
    fn a_long_answer_is_folded_until_it_is_expanded() {
        let stored = answered(&"line\n".repeat(50));
        let (folded, whole) = (result(&stored, Some(""), false), result(&stored, Some(""), true));
        assert_eq!((folded.rows.len(), folded.folded), (FOLDED_ROWS, true));
        assert!(whole.rows.len() > 50 && !whole.folded);
    }

    #[test]
    fn arguments_that_are_no_call_are_not_printed() {
        for arguments in ["", "null", "7", r#"{"questions":[{"source":{"headers":{"a":"secret"}}}]}"#] {
            assert_eq!(text(&call(arguments, true)), "ask ");
        }
    }
}
