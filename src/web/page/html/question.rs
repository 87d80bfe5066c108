//! One question: its text, its controls and its note.

use jiff::civil::DateTime;
use maud::{Markup, html};

use crate::form::{Choice, DateFormat, Field, Form, Input, Kind, Question};
use crate::markup;
use crate::web::page::edit::Slot;

pub fn question(form: &Form, position: usize) -> Markup {
    let question = &form.questions[position];
    let id = |name| format!("q{position}-{name}");
    let (headline, rest) = markup::headline_html(&question.text);
    let hint = hint(question);
    let note = Slot::Note(position);
    html! {
        fieldset.card.question id={ "q" (position) } data-question=(position) tabindex="-1" hidden[question.when.is_some()]
            aria-labelledby=(id("title")) aria-describedby={ (id("hint")) " " (id("problem")) } {
            .head {
                @if form.questions.len() > 1 || !question.header.is_empty() {
                    p.eyebrow {
                        @if form.questions.len() > 1 { span { "Q" (form.number(position)) } }
                        span { (question.header) }
                    }
                }
                h2 id=(id("title")) { @if headline.0.is_empty() { "Question " (position + 1) } @else { (headline) } }
                .part.prose { (rest) (markup::html(&question.description)) }
                p.part.hint id=(id("hint")) { (hint) }
            }
            @match &question.kind {
                Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) => (self::choice(position, question, choice)),
                Kind::Field(field) => (self::field(position, question, field)),
            }
            (self::note(note, "Note"))
            .tools {
                button.quiet data-reveals=(note) { "Add a note" }
                @if question.choice().is_some() { span.part id=(id("tools")) {} }
                .problem id=(id("problem")) aria-live="polite" {}
            }
        }
    }
}

/// Hidden until it has text, or the person asks for it.
pub fn note(slot: Slot, name: &str) -> Markup {
    html! { label.note hidden {
        span { "Note" }
        textarea id=(slot) data-do="note" rows="1" autocomplete="off" aria-label=(name) {}
    } }
}

fn hint(question: &Question) -> String {
    let rule = match &question.kind {
        Kind::Multi(_, count) => Some(format!("Pick {}.", count.describe().unwrap_or("any".into()))),
        Kind::Confirm(_) | Kind::Single(_) => None,
        Kind::Field(field) => field.input.hint().map(|hint| format!("Enter {hint}.")),
    };
    question.required.then(|| "Required.".to_owned()).into_iter().chain(rule).collect::<Vec<_>>().join(" ")
}

/// One that is not `firm` is out of sight while the person is still typing.
pub fn problem(message: &str, firm: bool) -> Markup {
    html! { span.early[!firm] { (message) } }
}

pub fn has_previews(choice: &Choice) -> bool {
    choice.options.iter().any(|option| !option.preview.is_empty())
}

fn choice(position: usize, question: &Question, choice: &Choice) -> Markup {
    let id = |name| format!("q{position}-{name}");
    let placeholder = if question.placeholder.is_empty() { "Your own answer" } else { &question.placeholder };
    html! {
        .choice {
            .list {
                @if choice.filters() {
                    div id=(id("top")) {}
                    .scroll { .rows id=(id("rows")) {} div id=(id("more")) {} }
                    .part.buttons id=(id("status")) role="status" {}
                    .part.picked id=(id("picked")) {}
                } @else {
                    .rows id=(id("rows")) {}
                }
                @if choice.allow_other {
                    textarea.answer id=(Slot::Text(position)) data-do="text" rows="1" aria-label="Your own answer"
                        autocomplete="off" placeholder=(placeholder) {}
                }
            }
            @if has_previews(choice) { .preview role="group" aria-label="Preview" {} }
        }
    }
}

fn field(position: usize, question: &Question, Field { input, default, .. }: &Field) -> Markup {
    let (id, title) = (Slot::Text(position), format!("q{position}-title"));
    let details = format!("q{position}-hint q{position}-problem");
    let line = |placeholder: &str| {
        html! {
            input.answer type="text" id=(id) data-do="text" autocomplete="off" placeholder=(placeholder)
                data-default=(default)
                aria-labelledby=(title) aria-describedby=(details) aria-required=(question.required);
        }
    };
    html! {
        @match input {
            // Not an `input`, which would drop the line breaks of a paste.
            Input::Text { multiline, .. } => {
                textarea.answer.long[*multiline] id=(id) data-do="text" rows="1" placeholder=(question.placeholder)
                    autocomplete="off" data-default=[(!multiline).then_some(default)]
                    aria-labelledby=(title) aria-describedby=(details) aria-required=(question.required) {}
            },
            // Not `type="number"`, which hides a text that it cannot read.
            Input::Number { .. } => (line(&question.placeholder)),
            Input::Date { format, range } => {
                .date {
                    (line(if question.placeholder.is_empty() { format.pattern() } else { &question.placeholder }))
                    input.calendar id={ "q" (position) "-calendar" } data-do="date" aria-label="Calendar"
                        autocomplete="off" type=(if format.has_time() { "datetime-local" } else { "date" })
                        min=[range.min.map(|date| iso(format, date))] max=[range.max.map(|date| iso(format, date))];
                }
            },
        }
    }
}

/// A date as the browser's calendar takes it.
pub fn iso(format: &DateFormat, date: DateTime) -> String {
    if format.has_time() {
        format!("{}T{:02}:{:02}", date.date(), date.hour(), date.minute())
    } else {
        date.date().to_string()
    }
}
