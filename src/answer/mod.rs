//! What is said: the draft and its edits, the rules that it must meet, the outcome and its text.

mod diff;
mod draft;
mod entry;
mod format;
mod line_note;
mod merge;
mod outcome;
mod quotation;
mod rows;
mod rules;
mod slot;
#[cfg(test)]
mod tests;

pub use draft::{Draft, TooLong, Work, on_next_line};
pub use entry::{Entry, RowEntry};
pub use format::format;
#[cfg(test)]
pub use format::notation;
pub use line_note::{FileOwner, LineNote, Lines, PathId};
pub use outcome::{Answer, AnswerState, Image, OptionNote, Outcome, RowAnswer, Status};
pub use quotation::quotation;
pub use rules::BrokenRule;
pub use slot::{OtherText, Slot};

pub use crate::form::Pick;
