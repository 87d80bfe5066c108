//! What the page has been sent of each question, so that a view holds only what has changed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::answer::{Entry, OtherText};
use crate::form::{OptionIndex, PerQuestion, Picking, QuestionIndex};
use crate::session::{Cursor, OptionList, Place, Problem, Session, Side, Slot, Stop};

/// The rows of a long list that are sent at first. More follow each time that its end is reached.
const FIRST_ROWS: usize = 100;
/// With many long lists each starts shorter, down to [`FEWEST_ROWS`], so that together they have about this many.
const ROWS_IN_ALL: usize = 200;
const FEWEST_ROWS: usize = 2;
/// More than fill a list's box. A filter's matches start with this many.
const BOX_OF_ROWS: usize = 30;
const MOST_ADDED_ROWS: usize = 200;
const MOST_PINNED_ROWS: usize = 20;
/// Tables come with the page until they have this many rows together. One of up to [`BOX_OF_ROWS`] always does.
const TABLE_ROWS_IN_ALL: usize = 500;

/// How a table's rows get to the page.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TableRows {
    #[default]
    InPage,
    /// They are sent when the table comes near the window, or the cursor comes to it.
    LeftOut,
    Wanted,
    /// With this version.
    Sent(u64),
}

#[derive(Clone, Copy, PartialEq)]
pub struct OptionRow {
    pub position: usize,
    /// It is recommended, noted, the one pick or the cursor's, and stands above the list because its own place has not
    /// been sent yet.
    pub is_pinned: bool,
    /// The version since which it has been on the page as it is.
    pub since: u64,
}

#[derive(Default)]
pub struct Shown {
    /// How many rows of its list are sent.
    pub length: usize,
    pub rows: Vec<OptionRow>,
    pub table: TableRows,
    /// The versions in which the question and its rows last changed.
    pub changed: u64,
    pub rows_changed: u64,
    entry: Arc<Entry>,
    facts: Facts,
}

#[derive(Default, PartialEq)]
struct Facts {
    is_asked: bool,
    problem: Option<Problem>,
    cursor: Option<Cursor>,
    /// The line or the filter, and the reading that has been taken.
    line: (String, Option<Side>),
    /// The current row of a table, and whether the rows have letters to jump by.
    row: Option<(usize, bool)>,
    offers_undo: bool,
    other_texts: Vec<OtherText>,
    revision: u64,
    length: usize,
}

impl Shown {
    pub fn at_first(session: &Session) -> PerQuestion<Self> {
        let is_long = |question| session.list(question).is_some_and(OptionList::is_long);
        let long_lists = session.form().indexes().filter(|&question| is_long(question)).count();
        let length = (ROWS_IN_ALL / long_lists.max(1)).clamp(FEWEST_ROWS, FIRST_ROWS);
        let mut rows_in_all = 0;
        let shown = |question| {
            let rows = session.table(question).map_or(0, |(table, _)| table.rows.len());
            rows_in_all += rows;
            let is_left_out = rows > BOX_OF_ROWS && rows_in_all > TABLE_ROWS_IN_ALL.max(rows);
            let table = if is_left_out { TableRows::LeftOut } else { TableRows::InPage };
            Self { length: if is_long(question) { length } else { FIRST_ROWS }, table, ..Self::default() }
        };
        session.form().indexes().map(shown).collect()
    }

    pub fn lengthen(&mut self) {
        self.length = (2 * self.length).clamp(BOX_OF_ROWS, self.length + MOST_ADDED_ROWS);
    }

    pub fn follow(&mut self, session: &Session, question: QuestionIndex, version: u64) {
        let (list, entry) = (session.list(question), session.drawn_entry(question));
        let cursor = session.cursor_at(Place::Question(question));
        let at_cursor = if let Stop::Option(option) = cursor.stop { Some(option) } else { None };
        if let Some(list) = list.filter(|list| list.is_long()) {
            // A new filter starts a new list.
            if entry.filter != self.entry.filter {
                self.length = BOX_OF_ROWS;
            }
            if list.rows().get(self.length).is_some_and(|&next| Some(list.options()[next].index) == at_cursor) {
                self.lengthen();
            }
        }
        let is_here = session.question() == Some(question);
        if self.table == TableRows::Wanted || (self.table == TableRows::LeftOut && is_here) {
            (self.table, self.changed) = (TableRows::Sent(version), version);
        }
        let facts = Facts {
            is_asked: session.draft().is_asked(question),
            problem: session.problem(question),
            cursor: Some(cursor),
            line: (session.text(Slot::Line(question)).to_owned(), session.line(question).and_then(|line| line.taken())),
            row: session.table(question).map(|(_, table)| (table.row(), table.is_jumping())),
            offers_undo: session.can_undo() && is_here,
            other_texts: session.other_texts().filter(|it| it.slot.question() == Some(question)).cloned().collect(),
            revision: list.map_or(0, OptionList::revision),
            length: self.length,
        };
        // A text that is too long is no part of the entry, and may change while the problem stays.
        if Arc::ptr_eq(entry, &self.entry) && facts == self.facts && facts.problem != Some(Problem::TooLong) {
            return;
        }
        let picking = session.form()[question].picking();
        // A new order is a new revision of a ranking, and changes none of its rows.
        let is_reordered = picking == Picking::InOrder
            && entry.filter == self.entry.filter
            && list.is_some_and(|list| !list.shows_tree() && list.remote().is_none());
        let unchanged = self.rows.iter().filter(|_| facts.revision == self.facts.revision || is_reordered);
        let sent: HashMap<_, _> = unchanged.map(|row| ((row.position, row.is_pinned), row.since)).collect();
        let row = |(position, is_pinned)| OptionRow {
            position,
            is_pinned,
            since: *sent.get(&(position, is_pinned)).unwrap_or(&version),
        };
        let rows: Vec<_> = list.iter().flat_map(|it| self.positions(it, entry, picking, at_cursor)).map(row).collect();
        if rows != self.rows {
            (self.rows, self.rows_changed) = (rows, version);
        }
        (self.entry, self.facts, self.changed) = (entry.clone(), facts, version);
    }

    /// Each with whether it is pinned. The picks of a multi-select are named under the list instead.
    fn positions(
        &self,
        list: &OptionList,
        entry: &Entry,
        picking: Picking,
        at_cursor: Option<OptionIndex>,
    ) -> Vec<(usize, bool)> {
        let (first, rest) = list.rows().split_at(self.length.min(list.rows().len()));
        let is_marked = |position: &&usize| {
            let option = &list.options()[**position];
            let is_picked = picking == Picking::One && entry.is_picked(option.index);
            option.recommended || is_picked || entry.option_notes.contains_key(&option.index)
        };
        let mut pinned: Vec<_> =
            rest.iter().filter(|_| !list.is_filtered()).filter(is_marked).take(MOST_PINNED_ROWS).collect();
        let current = rest.iter().find(|&&position| Some(list.options()[position].index) == at_cursor);
        pinned.extend(current.filter(|position| !pinned.contains(position)));
        pinned.into_iter().map(|&at| (at, true)).chain(first.iter().map(|&at| (at, false))).collect()
    }
}
