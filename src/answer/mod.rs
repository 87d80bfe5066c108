//! What is said: the draft and its edits, the rules that it must meet, the outcome and its text.

mod draft;
mod format;
mod outcome;
mod rules;
#[cfg(test)]
mod tests;

pub use draft::{Draft, Entry, TooLong, Work};
pub use format::{format, format_answer};
pub use outcome::{Answer, AnswerState, Image, OptionNote, Outcome, Status};
pub use rules::Problem;

pub use crate::form::Pick;
