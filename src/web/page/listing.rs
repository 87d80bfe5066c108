//! Which of a choice's options the page shows: the filter, the folds, and how far a long list has been scrolled.

use std::collections::HashSet;

use crate::answer::Entry;
use crate::form::{Choice, Filter, Options, Pick};
use crate::source::{List, Loader, Status};

/// Rows sent at first. The number doubles at each end of the list, so that all the rows sent add up to twice the last.
const FIRST_ROWS: usize = 100;
/// A larger tree starts folded.
const UNFOLDED_UP_TO: usize = 30;

pub struct Listing {
    pub remote: Option<Remote>,
    pub query: String,
    /// Positions in the options, in the order shown.
    pub rows: Vec<usize>,
    pub shown: usize,
    /// The session's version when the rows last changed.
    pub changed: u64,
    starts_folded: bool,
    /// Indexes of the nodes that are not as they started.
    flipped: HashSet<usize>,
}

pub struct Remote {
    pub loader: Loader,
    /// What `rows` was worked out from.
    pub list: List,
}

impl Remote {
    /// Whether the loader has moved on since the rows were worked out.
    pub fn is_stale(&self) -> bool {
        let now = self.loader.list();
        now.revision != self.list.revision || now.status != self.list.status
    }
}

impl Listing {
    pub fn new(choice: &Choice, entry: &Entry, loader: Option<Loader>, version: u64) -> Self {
        let options = &choice.options;
        let starts_folded = options.len() > UNFOLDED_UP_TO;
        let marked = (0..options.len()).filter(|&at| options[at].recommended || entry.is_picked(options[at].index));
        let above_marked = marked.flat_map(|at| options.lineage(at).skip(1)).map(|at| options[at].index);
        let mut listing = Self {
            remote: loader.map(|loader| Remote { list: loader.list(), loader }),
            query: String::new(),
            rows: Vec::new(),
            shown: FIRST_ROWS,
            changed: version,
            starts_folded,
            flipped: above_marked.filter(|_| starts_folded).collect(),
        };
        listing.rows = listing.unfolded(options);
        listing
    }

    pub fn options<'a>(&'a self, choice: &'a Choice) -> &'a Options {
        self.remote.as_ref().map_or(&choice.options, |remote| &remote.list.options)
    }

    pub fn pick(&self, choice: &Choice, index: usize) -> Option<Pick> {
        let options = self.options(choice);
        Some(options.pick(options.iter().position(|option| option.index == index)?))
    }

    pub fn status(&self) -> Option<&Status> {
        self.remote.as_ref().map(|remote| &remote.list.status)
    }

    /// Whether there is a list to filter: a remote one needs consent first.
    pub fn is_open(&self) -> bool {
        !matches!(self.status(), Some(Status::Asking | Status::Refused))
    }

    pub fn is_filtered(&self) -> bool {
        !self.query.trim().is_empty()
    }

    /// A filter that matches nothing is an answer being typed, unless the person has picked.
    pub fn is_own_answer(&self, entry: &Entry) -> bool {
        self.is_filtered() && self.rows.is_empty() && (!entry.touched || entry.picks.is_empty())
    }

    /// Whether the filter could be meant as an answer that the question does not have.
    pub fn is_undecided(&self, choice: &Choice, entry: &Entry) -> bool {
        let options = self.options(choice);
        let decided = match self.status() {
            Some(Status::Loading) => entry.touched && entry.has_answer(),
            _ => self.is_own_answer(entry) || self.rows.iter().any(|&row| entry.is_picked(options[row].index)),
        };
        self.is_filtered() && !decided
    }

    pub fn is_folded(&self, index: usize) -> bool {
        self.starts_folded != self.flipped.contains(&index)
    }

    pub fn has_more(&self) -> bool {
        self.rows.len() > self.shown || self.remote.as_ref().is_some_and(|remote| remote.list.has_more)
    }

    pub fn filter(&mut self, query: String) {
        self.remote.iter().for_each(|remote| remote.loader.search(&query));
        self.query = query;
        self.shown = FIRST_ROWS;
    }

    pub fn fold(&mut self, index: usize) {
        if !self.flipped.remove(&index) {
            self.flipped.insert(index);
        }
    }

    pub fn more(&mut self) {
        if self.rows.len() > self.shown {
            self.shown *= 2;
        } else if let Some(remote) = &self.remote {
            remote.loader.more();
        }
    }

    pub fn arrange(&mut self, choice: &Choice, filter: &mut Filter, version: u64) {
        self.remote.iter_mut().for_each(|remote| remote.list = remote.loader.list());
        self.rows = match &self.remote {
            _ if !self.is_filtered() => self.unfolded(self.options(choice)),
            Some(remote) => remote.list.rank(filter, &self.query),
            None => filter.rank(&choice.options, &self.query),
        };
        self.changed = version;
    }

    fn unfolded(&self, options: &Options) -> Vec<usize> {
        let in_view = |&at: &usize| !options.lineage(at).skip(1).any(|above| self.is_folded(options[above].index));
        (0..options.len()).filter(in_view).collect()
    }
}
