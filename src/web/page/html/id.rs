//! The ids of the page's elements.

use crate::answer::{FileOwner, Lines, PathId};
use crate::form::{Form, OptionIndex, QuestionIndex};
use crate::session::{Place, Slot, Stop};

/// The form, for whatever in it belongs to no question.
pub const CLOSING: &str = "form";
/// The buttons in the two dialogs that end the form.
pub const CONFIRM_CANCEL: &str = "confirm-cancel";
pub const CHAT_INSTEAD: &str = "chat-instead";
pub const LATER_INSTEAD: &str = "later-instead";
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

/// The name of a shown file. It is no id, since a preview may be on the page twice.
pub fn file(at: QuestionIndex, owner: FileOwner) -> String {
    let owner = match owner {
        FileOwner::Question => question(at),
        FileOwner::Option(index) => option(at, index),
        FileOwner::Row(position) => row(at, position),
    };
    owner + "-file"
}

pub fn read_file(form: &Form, name: &str) -> Option<(QuestionIndex, FileOwner)> {
    let mut numbers = name.split('-').filter_map(|piece| piece.get(1..)?.parse::<usize>().ok());
    let question = QuestionIndex(numbers.next().filter(|&it| it < form.questions.len())?);
    let second = numbers.next().unwrap_or_default();
    let owners = [FileOwner::Question, FileOwner::Option(OptionIndex(second)), FileOwner::Row(second)];
    owners.into_iter().find(|&owner| file(question, owner) == name).map(|owner| (question, owner))
}

/// The path and the version that those lines are of.
pub fn side(lines: Lines) -> String {
    format!("{}_{}", lines.path.0, if lines.removed { "old" } else { "new" })
}

/// The note on lines whose field has this id.
pub fn read_line_note(form: &Form, id: &str) -> Option<Slot> {
    let [file, path, version, from, to] = id.split('_').collect::<Vec<_>>()[..] else { return None };
    let (question, owner) = read_file(form, file)?;
    let (path, from, to) = (PathId(path.parse().ok()?), from.parse().ok()?, to.parse().ok()?);
    (from <= to).then_some(Slot::LineNote(question, owner, Lines { path, from, to, removed: version == "old" }))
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
        Stop::Chat => here("chat"),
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
        Slot::LineNote(question, owner, lines) => {
            format!("{}_{}_{}_{}", file(question, owner), side(lines), lines.from, lines.to)
        }
        Slot::RoundNote => "round-note".into(),
        Slot::Reason => "reason".into(),
        Slot::ToExplain => "to-explain".into(),
    }
}
