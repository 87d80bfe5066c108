//! A note on a line, or on a range of lines, of a file that the form shows.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::draft::typed;
use super::{Draft, TooLong};
use crate::form::{OptionIndex, QuestionIndex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct LineNote {
    /// In a diff, the changed file's. Otherwise the shown file's own, as the call gave it.
    pub path: String,
    /// The first line and the last, counted from 1. Both are 0 for a note on a diff's changed file as a whole.
    pub from: usize,
    pub to: usize,
    /// The lines are those of the old version.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub removed: bool,
    /// The number of the row whose file it is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// The number of the option whose file it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub option: Option<usize>,
    pub note: String,
}

/// Whose file it is, within a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileOwner {
    Question,
    Option(OptionIndex),
    /// By its position.
    Row(usize),
}

/// Stands for a path where a name has to be small. Only the note holds the path itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PathId(pub u64);

/// Some lines of one file, in one of its versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lines {
    pub path: PathId,
    pub from: usize,
    pub to: usize,
    pub removed: bool,
}

impl PathId {
    /// A draft may store it, so it must be the same in every release.
    pub fn of(path: &str) -> Self {
        let digest = Sha256::digest(path);
        Self(u64::from_be_bytes(std::array::from_fn(|at| digest[at])))
    }
}

impl Lines {
    /// The number of the line that names a changed file in a diff.
    pub const WHOLE_FILE: usize = 0;

    /// "src/db.ts:42-44", "src/api.ts:17 (removed)" or "src/db.ts".
    pub fn in_words(self, path: &str) -> String {
        if self.to == Self::WHOLE_FILE {
            return path.to_owned();
        }
        let end = if self.to == self.from { String::new() } else { format!("-{}", self.to) };
        let place = format!("{path}:{}{end}", self.from);
        if self.removed { t!("place-removed", place) } else { place }
    }
}

impl LineNote {
    pub fn owner(&self) -> FileOwner {
        match (self.row, self.option) {
            (Some(row), _) => FileOwner::Row(row.saturating_sub(1)),
            (None, Some(option)) => FileOwner::Option(OptionIndex(option)),
            (None, None) => FileOwner::Question,
        }
    }

    pub fn lines(&self) -> Lines {
        Lines { path: PathId::of(&self.path), from: self.from, to: self.to, removed: self.removed }
    }

    pub fn is_on(&self, owner: FileOwner, lines: Lines) -> bool {
        (self.from, self.to, self.owner()) == (lines.from, lines.to, owner) && self.lines() == lines
    }

    /// Notes are kept in this order.
    pub(super) fn order(&self) -> (FileOwner, &str, usize, usize, bool) {
        (self.owner(), &self.path, self.from, self.to, self.removed)
    }
}

impl Draft {
    /// An empty note is removed.
    pub fn set_line_note(
        &mut self,
        question: QuestionIndex,
        (owner, lines): (FileOwner, Lines),
        path: &str,
        note: &str,
    ) -> Result<(), TooLong> {
        let (row, option) = match owner {
            FileOwner::Question => (None, None),
            FileOwner::Option(option) => (None, Some(option.0)),
            FileOwner::Row(row) => (Some(row + 1), None),
        };
        let Lines { from, to, removed, .. } = lines;
        let new = LineNote { path: path.to_owned(), from, to, removed, row, option, note: typed(note)? };
        let notes = &mut self.entry_mut(question).line_notes;
        notes.retain(|other| other.order() != new.order());
        if !new.note.is_empty() {
            notes.insert(notes.partition_point(|other| other.order() < new.order()), new);
        }
        Ok(())
    }
}
