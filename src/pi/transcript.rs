//! A call and its outcome as pi's transcript shows them. The stored arguments may be anything, and are never printed.

use serde::Serialize;
use serde_json::Value;

use super::log::outcome_in;
use crate::answer::{AnswerState, Outcome};
use crate::form::{self, Form, Question, WarnAt, clean, one_line, shortened};
use crate::markup::{self, Role};
use crate::session::review;

/// What is shown until the person expands tool output.
const FOLDED_ROWS: usize = 20;
const FOLDED_CHARACTERS: usize = 500;

/// The names are those of pi's theme.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardLine {
    indent: usize,
    spans: Vec<(Color, String)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    rows: Vec<CardLine>,
    /// Whether there is more to see when expanded.
    folded: bool,
}

impl CardLine {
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

fn question_row(question: &Question) -> CardLine {
    CardLine { indent: 0, spans: marked_up(Color::Muted, &one_line(&question.text)) }
}

impl Card {
    fn new(mut rows: Vec<CardLine>, expanded: bool) -> Self {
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
        count => t!("question-count", count),
    };
    let mut rows = vec![CardLine::new(0, [(Color::ToolTitle, "ask "), (Color::Accent, &about)])];
    if expanded {
        rows.extend(form.context.lines().map(|line| CardLine::new(0, [(Color::Muted, line)])));
        for question in &form.questions {
            rows.push(question_row(question));
            for option in question.options().into_iter().flat_map(|options| options.iter()) {
                let label = format!("{}. {}", option.index, one_line(option.shown_label()));
                rows.push(CardLine::new(2 + 2 * option.depth, [(Color::Muted, &label)]));
            }
            for row in question.table().into_iter().flat_map(|table| &table.rows) {
                rows.push(CardLine::new(2, [(Color::Muted, "- "), (Color::Muted, &row.label)]));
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
        rows.push(CardLine::new(0, [(Color::ToolTitle, t!("your-reply"))]));
    }
    let form = arguments.and_then(form_in);
    if !expanded && !outcome.as_ref().is_some_and(Outcome::was_sent) {
        rows.extend(form.iter().flat_map(|form| &form.questions).take(FOLDED_ROWS / 2).map(question_row));
    }
    match outcome {
        Some(outcome) => rows.extend(outcome_rows(form.as_ref(), &outcome)),
        None if result["details"]["posted"] == true => {
            rows.push(CardLine::new(0, [(Color::Accent, t!("to-answer-later"))]))
        }
        None if result["details"]["withdrawn"] == true => {
            rows.push(CardLine::new(0, [(Color::ToolTitle, t!("withdrawn"))]))
        }
        None if result["details"]["aborted"] == true => {
            rows.push(CardLine::new(0, [(Color::ToolTitle, t!("interrupted"))]))
        }
        None => {
            let text = result["content"][0]["text"].as_str().unwrap_or_default();
            rows.extend(text.lines().map(|line| CardLine::new(0, [(Color::Error, line)])));
        }
    }
    Card::new(rows, expanded)
}

/// What was said, in the words of Review.
fn outcome_rows(form: Option<&Form>, outcome: &Outcome) -> Vec<CardLine> {
    let status = review::status_in_words(outcome.status);
    let mut rows: Vec<_> = status.map(|status| CardLine::new(0, [(Color::ToolTitle, status)])).into_iter().collect();
    for said in review::rows(form, outcome) {
        let color = if said.state == AnswerState::Answered { Color::Text } else { Color::Muted };
        let mark = said.mark().map(|mark| format!("{}{mark}", if said.answer.is_empty() { "" } else { " " }));
        let mut lines = said.answer.split('\n');
        let title = format!("{} ", review::as_label(&said.title));
        let first = (color, lines.next().unwrap_or_default());
        rows.push(CardLine::new(0, [(Color::Muted, &title), first, (Color::Muted, &mark.unwrap_or_default())]));
        rows.extend(lines.map(|line| CardLine::new(2, [(color, line)])));
        for (about, note) in said.all_notes() {
            let (mut lines, about) = (note.split('\n'), format!("{about}: "));
            rows.push(CardLine::new(2, [(Color::Muted, &about), (Color::Text, lines.next().unwrap_or_default())]));
            rows.extend(lines.map(|line| CardLine::new(4, [(Color::Text, line)])));
        }
    }
    let closing = review::closing_lines(outcome);
    rows.extend(closing.iter().flat_map(|text| text.lines()).map(|line| CardLine::new(0, [(Color::Text, line)])));
    rows
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn text(card: &Card) -> String {
        let line =
            |row: &CardLine| " ".repeat(row.indent) + &row.spans.iter().map(|(_, text)| &**text).collect::<String>();
        card.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn answered(note: &str) -> Value {
        let pick = json!({ "index": 1, "label": "SQLite", "value": "SQLite" });
        let answer = json!({ "id": "q1", "question": "Which?", "state": "answered", "selected": [pick], "note": note });
        json!({ "details": { "version": 1, "status": "answered", "answers": [answer] } })
    }

    #[test]
    fn a_question_loses_its_markdown_marks_and_an_answer_keeps_every_character() {
        let mut stored = answered("**mine**");
        stored["details"]["answers"][0]["question"] = "Use **this** `code`?".into();
        assert_eq!(text(&result(&stored, Some(""), false)), "Use this code? SQLite\n  Note: **mine**");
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
