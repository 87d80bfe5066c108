//! The texts of a draft, each named by its slot.

use serde::{Deserialize, Serialize};

use super::outcome::is_blank;
use super::{Draft, FileOwner, Lines, Pick, TooLong};
use crate::form::{OptionIndex, QuestionIndex};

/// A text that can be typed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Slot {
    /// A field's text, or the own answer to a choice.
    Text(QuestionIndex),
    Note(QuestionIndex),
    OptionNote(QuestionIndex, OptionIndex),
    /// The note on the row at this position of a table.
    RowNote(QuestionIndex, usize),
    /// The note on some lines of a shown file.
    LineNote(QuestionIndex, FileOwner, Lines),
    /// What is typed at a list or a table. In a long list it is the filter.
    Line(QuestionIndex),
    RoundNote,
    /// Why the person cancels.
    Reason,
    /// What the person wants explained.
    ToExplain,
}

/// A text that has given way to another in its slot. It is shown beside that, to take or drop, and is in no outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherText {
    pub slot: Slot,
    pub text: String,
}

impl Slot {
    pub fn question(self) -> Option<QuestionIndex> {
        match self {
            Self::Text(question)
            | Self::Note(question)
            | Self::OptionNote(question, _)
            | Self::RowNote(question, _)
            | Self::LineNote(question, ..)
            | Self::Line(question) => Some(question),
            Self::RoundNote | Self::Reason | Self::ToExplain => None,
        }
    }

    pub fn text(self, draft: &Draft) -> &str {
        match self {
            Self::Text(question) => &draft.entry(question).text,
            Self::Note(question) => &draft.entry(question).note,
            Self::OptionNote(question, option) => draft.entry(question).option_note(option),
            Self::RowNote(question, row) => &draft.entry(question).row(row).note,
            Self::LineNote(question, owner, lines) => {
                draft.entry(question).line_note(owner, lines).map_or("", |it| &it.note)
            }
            Self::Line(question) => &draft.entry(question).filter,
            Self::RoundNote => draft.note(),
            Self::Reason => draft.reason(),
            Self::ToExplain => &draft.work().to_explain,
        }
    }

    /// `noted` is the option of a [`Slot::OptionNote`]. A note on lines can only be changed here, since a new one needs its path.
    pub fn write(self, draft: &mut Draft, noted: Option<Pick>, text: &str) -> Result<(), TooLong> {
        match self {
            Self::Text(question) => draft.set_text(question, text),
            Self::Note(question) => draft.set_note(question, text),
            Self::OptionNote(question, _) => noted.map_or(Ok(()), |it| draft.set_option_note(question, it, text)),
            Self::RowNote(question, row) => draft.set_row_note(question, row, text),
            Self::LineNote(question, owner, lines) => match draft.entry(question).line_note(owner, lines).cloned() {
                Some(noted) => draft.set_line_note(question, (owner, lines), &noted.path, text),
                None => Ok(()),
            },
            Self::Line(question) => draft.set_unread_line(question, None, text),
            Self::RoundNote => draft.set_round_note(text),
            Self::Reason => draft.set_reason(text),
            Self::ToExplain => draft.set_to_explain(text),
        }
    }
}

impl Draft {
    /// Every text of the person's that is in a field or was left at a list. A default is none.
    pub fn texts(&self) -> impl Iterator<Item = (Slot, &str)> {
        let of_question = |question| {
            let entry = self.entry(question);
            let own = [
                (Slot::Text(question), if entry.touched { &*entry.text } else { "" }),
                (Slot::Note(question), &entry.note),
            ];
            let on_options =
                entry.option_notes.iter().map(move |(option, it)| (Slot::OptionNote(question, *option), &*it.note));
            let on_rows = entry.rows.iter().map(move |(row, it)| (Slot::RowNote(question, *row), &*it.note));
            let unread = entry.unread_lines().map(move |(_, text)| (Slot::Line(question), text));
            let on_lines =
                entry.line_notes.iter().map(move |it| (Slot::LineNote(question, it.owner(), it.lines()), &*it.note));
            own.into_iter().chain(on_options).chain(on_rows).chain(on_lines).chain(unread)
        };
        let of_round = [Slot::RoundNote, Slot::Reason, Slot::ToExplain].map(|slot| (slot, slot.text(self)));
        self.form().indexes().flat_map(of_question).chain(of_round).filter(|(_, text)| !is_blank(text))
    }

    pub fn other_texts(&self) -> &[OtherText] {
        &self.work.other_texts
    }

    pub fn keep_other_text(&mut self, slot: Slot, text: &str) {
        let other = OtherText { slot, text: text.to_owned() };
        if !is_blank(text) && !self.work.other_texts.contains(&other) {
            self.work.other_texts.push(other);
        }
    }

    /// Returns whether there was such a text.
    pub fn remove_other_text(&mut self, other: &OtherText) -> bool {
        let position = self.work.other_texts.iter().position(|it| it == other);
        position.map(|position| self.work.other_texts.remove(position)).is_some()
    }
}
