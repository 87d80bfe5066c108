//! The keys of a sheet's fields. A client may sort fields by key, so the keys sort in the order in which they are read.

use crate::form::{Choice, Form, QuestionIndex, is_consent};

pub const ROUND_NOTE: &str = "round_note";
pub const EARLIER_WORK: &str = "earlier_work";

/// The key of the last field, which every reply has. It tells a restarted server which other fields the sheet had.
pub fn action(has_option_notes: bool) -> &'static str {
    if has_option_notes { "then_do_option_notes" } else { "then_do" }
}

/// How the keys of a question's fields start.
pub fn prefix(form: &Form, question: QuestionIndex) -> String {
    let width = form.questions.len().to_string().len().max(2);
    // A reply to the consent form may come to a restarted server, and must not pass for one to the first question.
    format!("q{:0width$}_", if is_consent(&form[question]) { 0 } else { question.number() })
}

/// The key of one option's field, among those that start with `start`.
pub fn option(start: &str, choice: &Choice, position: usize) -> String {
    numbered(start, choice.options.len(), position)
}

/// The key of one of `count` fields that start with `start`.
pub fn numbered(start: &str, count: usize, position: usize) -> String {
    format!("{start}_{:01$}", position + 1, count.to_string().len())
}
