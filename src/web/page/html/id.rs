//! The ids of the page's elements.

use crate::form::{OptionIndex, QuestionIndex};
use crate::session::Slot;

/// In place of an id for the focus: it belongs where it was when the person pressed Enter.
pub const STAY: &str = "stay";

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

pub fn field(slot: Slot) -> String {
    match slot {
        Slot::Text(question) => part(question, "text"),
        Slot::Note(question) => part(question, "note"),
        Slot::Filter(question) => part(question, "filter"),
        Slot::OptionNote(question, index) => option(question, index) + "-note",
        Slot::RowNote(question, position) => row(question, position) + "-note",
        Slot::RoundNote => "remark".into(),
        Slot::Reason => "reason".into(),
        Slot::ToExplain => "to-explain".into(),
    }
}
