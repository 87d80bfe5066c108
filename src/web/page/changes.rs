//! What the page has been sent of each question, so that a view holds only what has changed.

use std::sync::Arc;

use crate::answer::Entry;
use crate::form::{PerQuestion, QuestionIndex};
use crate::session::{OptionList, Problem, Session};

/// The rows of a long list that are sent at first. The number doubles each time that its end is reached.
const FIRST_ROWS: usize = 100;
/// With many long lists each starts shorter, down to [`FEWEST_ROWS`], so that together they have about this many.
const ROWS_IN_ALL: usize = 400;
const FEWEST_ROWS: usize = 5;
/// Past those, this many rows are sent because they are picked, recommended or have a note.
const MOST_MARKED_ROWS: usize = 50;

#[derive(Default)]
pub struct Shown {
    /// How many rows of its list are sent.
    pub length: usize,
    /// The positions of the options on the page.
    pub rows: Vec<usize>,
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
    highlight: Option<usize>,
    revision: u64,
    length: usize,
}

impl Shown {
    pub fn at_first(session: &Session) -> PerQuestion<Self> {
        let is_long = |question| session.list(question).is_some_and(OptionList::is_long);
        let long_lists = session.form().indexes().filter(|&question| is_long(question)).count();
        let length = (ROWS_IN_ALL / long_lists.max(1)).clamp(FEWEST_ROWS, FIRST_ROWS);
        let shown = |question| Self { length: if is_long(question) { length } else { FIRST_ROWS }, ..Self::default() };
        session.form().indexes().map(shown).collect()
    }

    /// A new filter starts a new list.
    pub fn shorten(&mut self) {
        self.length = FIRST_ROWS;
    }

    pub fn lengthen(&mut self) {
        self.length = FIRST_ROWS.max(2 * self.length);
    }

    pub fn follow(&mut self, session: &Session, question: QuestionIndex, version: u64) {
        let (list, entry) = (session.list(question), session.draft().shared_entry(question));
        let facts = Facts {
            is_asked: session.draft().is_asked(question),
            problem: session.problem(question),
            highlight: list.and_then(OptionList::highlight).map(|highlight| highlight.position),
            revision: list.map_or(0, OptionList::revision),
            length: self.length,
        };
        // A text that is too long is no part of the entry, and may change while the problem stays.
        if Arc::ptr_eq(entry, &self.entry) && facts == self.facts && facts.problem != Some(Problem::TooLong) {
            return;
        }
        let rows = list.map(|list| self.rows_of(list, entry)).unwrap_or_default();
        if rows != self.rows || facts.revision != self.facts.revision {
            (self.rows, self.rows_changed) = (rows, version);
        }
        (self.entry, self.facts, self.changed) = (entry.clone(), facts, version);
    }

    fn rows_of(&self, list: &OptionList, entry: &Entry) -> Vec<usize> {
        let (first, rest) = list.rows().split_at(self.length.min(list.rows().len()));
        let is_marked = |position: &&usize| {
            let option = &list.options()[**position];
            option.recommended || entry.is_picked(option.index) || entry.option_notes.contains_key(&option.index)
        };
        first.iter().chain(rest.iter().filter(is_marked).take(MOST_MARKED_ROWS)).copied().collect()
    }
}
