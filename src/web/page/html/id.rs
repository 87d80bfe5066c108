//! The ids of the page's elements.

use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Place, Slot, Stop};

/// The form, for whatever in it belongs to no question.
pub const CLOSING: &str = "form";
/// The buttons in the two dialogs that end the form.
pub const CONFIRM_CANCEL: &str = "confirm-cancel";
pub const CONFIRM_EXPLAIN: &str = "confirm-explain";

pub fn question(question: QuestionIndex) -> String {
    format!("q{}", question.0)
}

pub fn part(question: QuestionIndex, name: &str) -> String {
    format!("q{}-{name}", question.0)
}

pub fn option(question: QuestionIndex, option: OptionIndex) -> String {
    format!("q{}-o{option}", question.0)
}

pub fn row(question: QuestionIndex, row: usize) -> String {
    format!("q{}-r{row}", question.0)
}

/// One option in one row of a table.
pub fn cell(question: QuestionIndex, position: usize, option: OptionIndex) -> String {
    format!("{}-o{option}", row(question, position))
}

/// The button that stands for the question's note while that is empty.
pub fn add_note(question: QuestionIndex) -> String {
    part(question, "add-note")
}

pub fn stop(place: Place, stop: Stop) -> String {
    let here = |name: &str| place.question().map_or_else(|| name.to_owned(), |question| part(question, name));
    match stop {
        Stop::Option(option) => here(&format!("o{option}")),
        Stop::Row(row) => here(&format!("r{row}")),
        Stop::Refuse => here("refuse"),
        Stop::Agree => here("agree"),
        Stop::Status => here("status"),
        Stop::UseFilter => here("use-filter"),
        Stop::Text => here("text"),
        Stop::Calendar => here("calendar"),
        Stop::Note => here("note"),
        Stop::Continue => here("continue"),
        Stop::Explain => here("ask-to-explain"),
        Stop::Answer(question) => part(question, "change"),
        Stop::LineNote(question, position) => part(question, &format!("line-note{position}")),
        Stop::Image(position) => format!("i{position}-remove"),
        Stop::Send => "send".into(),
        Stop::Later => "later".into(),
        Stop::Cancel => "ask-to-cancel".into(),
        Stop::Keep => "keep".into(),
        Stop::RoundNote => field(Slot::RoundNote),
        Stop::Reason => field(Slot::Reason),
        Stop::ToExplain => field(Slot::ToExplain),
    }
}

pub fn field(slot: Slot) -> String {
    match slot {
        Slot::Text(question) => part(question, "text"),
        Slot::Note(question) => part(question, "note"),
        Slot::Line(question) => part(question, "line"),
        Slot::OptionNote(question, index) => option(question, index) + "-note",
        Slot::RowNote(question, position) => row(question, position) + "-note",
        Slot::LineNote(question, ..) => part(question, "line-note"),
        Slot::RoundNote => "remark".into(),
        Slot::Reason => "reason".into(),
        Slot::ToExplain => "to-explain".into(),
    }
}
