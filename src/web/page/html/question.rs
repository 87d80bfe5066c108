//! One question: its text, its controls and its note.

use jiff::civil::DateTime;
use maud::{Markup, html};

use super::{ProseId, file, id, line, table};
use crate::form::{DateFormat, Field, Input, Kind, Options, Picking, Question, QuestionIndex, shortened};
use crate::markup;
use crate::session::{Place, Problem, Session, Slot, Stop, wording};
use crate::web::page::PageState;

pub fn question(state: &PageState, position: QuestionIndex) -> Markup {
    let session = &state.session;
    let (form, question) = (session.form(), &session.form()[position]);
    let id = |name| id::part(position, name);
    let stop_id = |stop| id::stop(Place::Question(position), stop);
    let note = Slot::Note(position);
    let has_continue = match question.picking() {
        Picking::Several | Picking::InOrder | Picking::OnePerRow => true,
        Picking::One | Picking::Nothing => question.is_textarea(),
    };
    let has_previews = question.choice().is_some_and(|choice| has_previews(&choice.options))
        || question.table().is_some_and(|table| table.rows.iter().any(|row| row.has_details()));
    let has_long_file = file::is_long(session, position);
    let is_beside_file = has_long_file
        && !has_previews
        && question.table().is_none()
        && !question.is_textarea()
        && question.picking() != Picking::InOrder;
    html! {
        fieldset.card.question.with-file[has_long_file].beside-file[is_beside_file].ranking[question.picking() == Picking::InOrder].has-table[question.table().is_some()] id=(id::question(position)) data-question=(position.0) tabindex="-1" hidden[question.when.is_some()]
            aria-labelledby=(id("title")) aria-describedby={ (id("hint")) " " (id("problem")) } {
            .head {
                @if form.questions.len() > 1 || !question.header.is_empty() {
                    p.eyebrow {
                        @if form.questions.len() > 1 { span { "Q" (position.number()) } }
                        span { (markup::plain_html(&question.header)) }
                    }
                }
                (state.prose.html(ProseId::question(position)))
                p.part.hint id=(id("hint")) { (wording::guide(question)) }
            }
            .body.with-previews[has_previews] {
                @match &question.kind {
                    Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Rank(..) => (self::choice(session, position)),
                    Kind::Rows(rows) => (table::table(state, position, rows)),
                    Kind::Field(field) => (self::field(position, question, field)),
                }
                @if has_previews { (preview_pane(question.choice().is_some())) }
                .foot {
                    .part id=(id("how-read")) aria-live="polite" {}
                    (self::note(note, t!("note")))
                    .part.line-notes id=(id("line-notes")) {}
                    .part id=(id("other-texts")) {}
                    .tools {
                        button.quiet id=(id::add_note(position)) data-reveals=(id::field(note)) { (t!("add-note")) }
                        @if has_continue {
                            button.quiet id=(stop_id(Stop::Continue)) data-stop data-do="press" { (t!("continue")) }
                        }
                        @if session.has_agent() {
                            button.quiet id=(stop_id(Stop::Explain)) data-stop data-do="press" { (t!("explain-this")) }
                        }
                        @if session.can_chat() {
                            button.quiet id=(stop_id(Stop::Chat)) data-stop data-do="press" { (t!("reply-in-chat")) }
                        }
                        @if question.choice().is_some() { span.part id=(id("tools")) {} }
                        span.part id=(id("undo")) {}
                        // The arrows come to it from Send, as they come to the answers on Review.
                        button.quiet.change id=(stop_id(Stop::Answer(position))) data-stop
                            data-do="press" { (t!("change-this-answer")) }
                        .problem.early id=(id("early")) {}
                    }
                }
            }
            .problem.firm id=(id("problem")) aria-live="polite" {}
        }
    }
}

/// The script fills it from the row whose preview is on show.
fn preview_pane(can_compare: bool) -> Markup {
    html! { .preview {
        .preview-head { p.eyebrow {} }
        .preview-text role="group" aria-label=(t!("preview")) tabindex="0" {}
        @if can_compare { button.quiet.compare { (t!("compare-previews")) } }
    } }
}

/// Hidden until it has text, or the person asks for it.
pub fn note(slot: Slot, name: &str) -> Markup {
    html! { label.note hidden {
        span { (t!("note")) }
        textarea id=(id::field(slot)) data-do="write" data-stop rows="1" autocomplete="off" aria-label=(name) {}
    } }
}

/// An ignored key is no mistake in the answer, and does not look like one.
pub fn problem(problem: &Problem) -> Markup {
    html! { p.ignored[problem.is_ignored_key()] { (problem) } }
}

pub fn has_previews(options: &Options) -> bool {
    options.iter().any(|option| option.has_preview())
}

/// A field lays all of its placeholder out, however little of it shows.
fn placeholder(question: &Question) -> String {
    shortened(&question.placeholder, 5000)
}

fn choice(session: &Session, position: QuestionIndex) -> Markup {
    let (question, list) = (&session.form()[position], session.list(position));
    let id = |name| id::part(position, name);
    let placeholder = if question.placeholder.is_empty() { t!("your-own-answer") } else { &placeholder(question) };
    html! {
        .list {
            @if list.is_some_and(|list| list.is_long()) {
                .part.top id=(id("top")) {}
                // Firefox would make it a stop for Tab.
                .scroll tabindex="-1" { .rows id=(id("rows")) {} div id=(id("more")) {} }
                .part id=(id("use")) {}
                .part.buttons id=(id("status")) data-stop tabindex="-1" role="status" {}
                .part.picked id=(id("picked")) {}
                .part.noted id=(id("noted")) {}
            } @else {
                .rows id=(id("rows")) {}
                (line::line(position))
            }
            @if session.takes_text(position) {
                textarea.answer id=(id::field(Slot::Text(position))) data-do="write" data-stop rows="1"
                    aria-label=(t!("your-own-answer"))
                    autocomplete="off" placeholder=(placeholder) {}
            }
        }
    }
}

fn field(position: QuestionIndex, question: &Question, Field { input, .. }: &Field) -> Markup {
    let (id, title) = (id::field(Slot::Text(position)), id::part(position, "title"));
    let details = format!("{} {}", id::part(position, "hint"), id::part(position, "problem"));
    let line = |placeholder: &str| {
        html! {
            input.answer type="text" id=(id) data-do="write" data-stop autocomplete="off" placeholder=(placeholder)
                aria-labelledby=(title) aria-describedby=(details) aria-required=(question.required);
        }
    };
    html! {
        @match input {
            // Not an `input`, which would drop the line breaks of a paste.
            Input::Text { multiline, .. } => {
                textarea.answer.long[*multiline] id=(id) data-do="write" data-stop rows="1" placeholder=(placeholder(question))
                    autocomplete="off"
                    aria-labelledby=(title) aria-describedby=(details) aria-required=(question.required) {}
            },
            // Not `type="number"`, which hides a text that it cannot read.
            Input::Number { .. } => (line(&placeholder(question))),
            Input::Date { format, range } => {
                .date {
                    (line(&if question.placeholder.is_empty() { format.pattern().to_owned() } else { placeholder(question) }))
                    input.calendar id=(id::part(position, "calendar")) data-stop data-do="date"
                        aria-label=(t!("calendar"))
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
