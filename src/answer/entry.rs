//! What has been said to one question.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::outcome::is_blank;
use super::{AnswerState, FileOwner, LineNote, Lines, OptionNote, Pick};
use crate::form::{Kind, OptionIndex, Question};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// In the order in which they were picked.
    pub picks: IndexMap<OptionIndex, Pick>,
    /// The typed answer, or the own answer to a choice.
    pub text: String,
    pub note: String,
    pub option_notes: BTreeMap<OptionIndex, OptionNote>,
    /// The person has picked or typed here, so the answer is theirs and not the default.
    pub touched: bool,
    /// Typed at the list, and no answer: a filter, or a line that has two readings or names no option.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub filter: String,
    /// The person has acted on the filter's matches since they last changed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub filter_used: bool,
    /// By position, the rows of a table that hold something.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rows: BTreeMap<usize, RowEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line_notes: Vec<LineNote>,
}

/// What has been said to one row of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowEntry {
    pub pick: Option<OptionIndex>,
    /// The pick, or the lack of one, is the person's and not the default.
    pub touched: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Typed at the row, and no answer yet, because it has two readings.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
}

impl RowEntry {
    /// The pick, if the person made it.
    pub fn own_pick(&self) -> Option<OptionIndex> {
        self.pick.filter(|_| self.touched)
    }

    /// Whether a key that fills many rows may fill this one. The person has said nothing about it.
    pub fn is_open(&self) -> bool {
        !self.touched && is_blank(&self.note) && self.line.is_empty()
    }

    pub fn state(&self) -> AnswerState {
        match self.pick {
            None => AnswerState::Blank,
            Some(_) if self.touched => AnswerState::Answered,
            Some(_) => AnswerState::Default,
        }
    }
}

impl Entry {
    /// Whether a choice is answered by the person's own text, with no option.
    pub fn is_own_answer(&self) -> bool {
        self.picks.is_empty() && !self.text.trim().is_empty()
    }

    pub(super) fn filled_in(question: &Question) -> Self {
        match &question.kind {
            Kind::Field(field) => Self { text: field.default.clone(), ..Self::default() },
            Kind::Rows(table) => {
                let filled_in = |row| {
                    Some((row, RowEntry { pick: Some(OptionIndex::at(table.default_in(row)?)), ..RowEntry::default() }))
                };
                Self { rows: (0..table.rows.len()).filter_map(filled_in).collect(), ..Self::default() }
            }
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) | Kind::Rank(choice, _) => {
                let picks = choice.default.iter().map(|&position| choice.options.pick(position));
                Self { picks: picks.map(|pick| (pick.index, pick)).collect(), ..Self::default() }
            }
        }
    }

    /// Whether there is a pick or a text. A note is not an answer.
    pub fn has_answer(&self) -> bool {
        !self.picks.is_empty() || !is_blank(&self.text) || self.rows.values().any(|row| row.pick.is_some())
    }

    pub fn row(&self, row: usize) -> &RowEntry {
        static BLANK: RowEntry = RowEntry { pick: None, touched: false, note: String::new(), line: String::new() };
        self.rows.get(&row).unwrap_or(&BLANK)
    }

    /// The option's place in a ranking, from 0.
    pub fn place_of(&self, index: OptionIndex) -> Option<usize> {
        self.picks.get_index_of(&index)
    }

    pub fn is_picked(&self, index: OptionIndex) -> bool {
        self.picks.contains_key(&index)
    }

    pub fn line_note(&self, owner: FileOwner, lines: Lines) -> Option<&LineNote> {
        self.line_notes.iter().find(|note| note.is_on(owner, lines))
    }

    pub fn option_note(&self, index: OptionIndex) -> &str {
        self.option_notes.get(&index).map_or("", |noted| &noted.note)
    }

    /// What was typed at the list, or at this row of a table, and is no part of the answer.
    pub fn unread_line(&self, row: Option<usize>) -> &str {
        row.map_or(&self.filter, |row| &self.row(row).line)
    }

    pub fn set_unread_line(&mut self, row: Option<usize>, text: String) {
        match row {
            Some(row) => self.change_row(row, |row| row.line = text),
            None => (self.filter_used, self.filter) = (self.filter_used && self.filter == text, text),
        }
    }

    /// Each such text that has led to nothing yet, with its row.
    pub fn unread_lines(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let filter = (!self.filter_used).then_some((None, self.filter.as_str()));
        let in_rows = self.rows.iter().map(|(position, row)| (Some(*position), row.line.as_str()));
        filter.into_iter().chain(in_rows).filter(|(_, text)| !is_blank(text))
    }

    pub fn has_unread_line(&self) -> bool {
        self.unread_lines().next().is_some()
    }

    pub(super) fn change_row(&mut self, row: usize, change: impl FnOnce(&mut RowEntry)) {
        change(self.rows.entry(row).or_default());
        if self.rows[&row] == RowEntry::default() {
            self.rows.remove(&row);
        }
    }

    pub(super) fn has_work(&self) -> bool {
        (self.touched && self.has_answer())
            || !is_blank(&self.note)
            || !self.option_notes.is_empty()
            || !self.line_notes.is_empty()
            || self.rows.values().any(|row| !is_blank(&row.note))
            || self.has_unread_line()
    }

    /// A single choice has room for a pick or an own answer. The own answer gives way, and goes in front of the note.
    pub(super) fn move_text_to_note(&mut self) {
        let own = std::mem::take(&mut self.text);
        if !is_blank(&own) {
            self.note = if is_blank(&self.note) { own } else { format!("{own}\n{}", self.note) };
        }
    }
}
