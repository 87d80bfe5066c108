//! One choice's options as they are listed now: the filter's matches, the folds, and what a remote source has loaded.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::naming::{self, LONG_LIST};
use super::search::{Matches, SearchIndex, is_searchable};
use super::{Problem, Stop};
use crate::answer::Entry;
use crate::form::{Choice, Form, OptionIndex, Options, Pick, QuestionIndex};
use crate::source::{self, Consent, Loader, Status};

/// A form's own tree of more nodes than this starts folded. A remote one comes in pages, and starts unfolded.
const LARGEST_UNFOLDED: usize = 20;

/// The option that the filter points at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestMatch {
    pub position: usize,
    /// The text names it and no other, in whole words.
    pub is_named: bool,
}

pub struct OptionList {
    form: Arc<Form>,
    question: QuestionIndex,
    /// The loader, and its list as it was when the rows were last made.
    remote: Option<(Loader, source::List)>,
    is_long: bool,
    is_numbered: bool,
    filter: String,
    rows: Vec<usize>,
    stops: Arc<[Stop]>,
    /// Made by the first search.
    index: RefCell<Option<SearchIndex>>,
    /// The nodes that are not folded as they were at the start.
    flipped: HashSet<OptionIndex>,
    /// The positions that a ranking has, in its order. They are listed first.
    ranked: Vec<usize>,
    revision: u64,
    best_match: Option<BestMatch>,
}

impl OptionList {
    pub(super) fn new(form: Arc<Form>, question: QuestionIndex, choice: &Choice, loader: Option<Loader>) -> Self {
        let is_long = choice.options.len() >= LONG_LIST || choice.options.is_tree() || choice.source.is_some();
        Self {
            is_long,
            is_numbered: !is_long && naming::can_number(&choice.options),
            form,
            question,
            remote: loader.map(|loader| (loader, source::List::default())),
            filter: String::new(),
            rows: Vec::new(),
            stops: Arc::default(),
            index: RefCell::default(),
            flipped: HashSet::new(),
            ranked: Vec::new(),
            revision: 0,
            best_match: None,
        }
    }

    pub fn options(&self) -> &Options {
        match (&self.remote, self.form[self.question].choice()) {
            (Some((_, list)), _) => &list.options,
            (None, choice) => &choice.expect("only a choice has a list").options,
        }
    }

    /// The positions of the options on show, in order.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// Grows whenever the rows are made again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_long(&self) -> bool {
        self.is_long
    }

    /// Whether rows show their numbers, and digits pick.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    pub fn best_match(&self) -> Option<BestMatch> {
        self.best_match
    }

    pub(super) fn stops(&self) -> Arc<[Stop]> {
        self.stops.clone()
    }

    /// Whether typing filters the list. A remote one needs consent first.
    pub fn takes_filter(&self) -> bool {
        self.is_long && !self.awaits_consent()
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.is_empty()
    }

    /// Whether rows are drawn, and fold, as a tree. Matches are a flat list.
    pub fn shows_tree(&self) -> bool {
        self.options().is_tree() && !self.is_filtered()
    }

    pub fn remote(&self) -> Option<&source::List> {
        self.remote.as_ref().map(|(_, list)| list)
    }

    pub fn status(&self) -> Option<&Status> {
        self.remote().map(|list| &list.status)
    }

    pub fn has_more(&self) -> bool {
        self.remote().is_some_and(|list| list.has_more)
    }

    pub fn awaits_consent(&self) -> bool {
        matches!(self.status(), Some(Status::Asking | Status::Refused))
    }

    /// What the person would agree to, while they have not.
    pub fn consent(&self) -> Option<Consent> {
        self.loader().filter(|_| self.awaits_consent()).map(Loader::consent)
    }

    pub(super) fn loader(&self) -> Option<&Loader> {
        self.remote.as_ref().map(|(loader, _)| loader)
    }

    pub fn pick(&self, index: OptionIndex) -> Option<Pick> {
        Some(self.options().pick(self.options().position_of(index)?))
    }

    /// Where the cursor starts: on the person's answer, else the recommendation, else the default, else the first row.
    pub(super) fn start(&self, entry: &Entry) -> Option<usize> {
        let options = self.options();
        if let Some(first) = self.ranked.first().filter(|first| self.rows.contains(first)) {
            return Some(*first);
        }
        let picked = options.iter().position(|option| entry.is_picked(option.index));
        let marked = picked.filter(|_| entry.touched).or_else(|| options.recommended().next()).or(picked);
        marked.filter(|position| self.rows.contains(position)).or(self.rows.first().copied())
    }

    pub fn is_open(&self, position: usize) -> bool {
        let starts_open = self.remote.is_some() || self.options().len() <= LARGEST_UNFOLDED;
        starts_open != self.flipped.contains(&self.options()[position].index)
    }

    /// Why an option that the filter asks for may exist although it is not listed.
    pub fn incomplete(&self) -> Option<Problem> {
        match self.status().filter(|_| is_searchable(&self.filter))? {
            Status::Asking => Some(Problem::NotLoaded),
            Status::Loading => Some(Problem::Searching),
            Status::Failed(_) => Some(Problem::SearchFailed),
            Status::Ready if self.has_more() => Some(Problem::MorePages),
            Status::Ready | Status::Refused => None,
        }
    }

    pub(super) fn flip(&mut self, position: usize) {
        self.set_open(position, !self.is_open(position));
        self.make_rows();
    }

    /// Unfolds the way to what is picked and to what is recommended.
    pub(super) fn show_answer(&mut self, entry: &Entry) {
        let options = self.options();
        let is_marked = |&position: &usize| options[position].recommended || entry.is_picked(options[position].index);
        let marked: Vec<_> = (0..options.len()).filter(|_| options.is_tree()).filter(is_marked).collect();
        for position in marked {
            self.reveal(position);
        }
        self.make_rows();
    }

    pub(super) fn unfold_to(&mut self, option: OptionIndex) {
        if let Some(position) =
            self.options().position_of(option).filter(|it| self.shows_tree() && !self.rows.contains(it))
        {
            self.reveal(position);
            self.make_rows();
        }
    }

    fn reveal(&mut self, position: usize) {
        for ancestor in self.options().lineage(position).skip(1).collect::<Vec<_>>() {
            self.set_open(ancestor, true);
        }
    }

    fn set_open(&mut self, position: usize, open: bool) {
        let index = self.options()[position].index;
        if self.is_open(position) != open && !self.flipped.remove(&index) {
            self.flipped.insert(index);
        }
    }

    pub(super) fn set_order(&mut self, entry: &Entry) {
        let ranked: Vec<_> = entry.picks.keys().filter_map(|&option| self.options().position_of(option)).collect();
        if self.ranked != ranked {
            self.ranked = ranked;
            self.make_rows();
        }
    }

    /// Follows a change of the filter's text, also one that leaves its words as they were.
    pub(super) fn retype(&mut self, entry: &Entry) {
        self.revision += 1;
        if entry.filter.trim().is_empty() {
            self.filter.clear();
            self.show_answer(entry);
        }
    }

    /// A short list never filters. Returns whether the loader had done anything since the last look.
    pub(super) fn set_filter(&mut self, text: &str) -> bool {
        let is_new = self.is_long && self.filter != text.trim();
        if is_new {
            text.trim().clone_into(&mut self.filter);
        }
        let has_loaded = self.follow_loader();
        if is_new || has_loaded {
            self.make_rows();
        }
        has_loaded
    }

    /// Takes in what the loader has done since the last look, and says whether that was anything.
    fn follow_loader(&mut self) -> bool {
        let Some((loader, known)) = &mut self.remote else { return false };
        // A pasted log is not for the server.
        loader.search(if is_searchable(&self.filter) { &self.filter } else { "" });
        let list = loader.list();
        if (&list.status, list.revision) == (&known.status, known.revision) {
            return false;
        }
        self.index.get_mut().take_if(|_| list.revision != known.revision);
        *known = list;
        true
    }

    fn make_rows(&mut self) {
        (self.rows, self.best_match) = if self.is_filtered() { self.matches() } else { (self.unfolded(), None) };
        self.stops = self.rows.iter().map(|&position| Stop::Option(self.options()[position].index)).collect();
        self.revision += 1;
    }

    fn search(&self, text: &str) -> Matches {
        self.index.borrow_mut().get_or_insert_with(|| SearchIndex::new(self.options())).search(self.options(), text)
    }

    fn matches(&self) -> (Vec<usize>, Option<BestMatch>) {
        let Matches { mut rows, is_strong, names_one } = self.search(&self.filter);
        // The reply that is missing may hold a better match.
        let has_best = is_strong && matches!(self.status(), None | Some(Status::Ready));
        let best = has_best.then(|| BestMatch { position: rows[0], is_named: names_one && !self.has_more() });
        // The server may have matched on something that is not shown.
        if self.remote().is_some_and(|list| list.answers(&self.filter)) {
            let listed: HashSet<_> = rows.iter().copied().collect();
            rows.extend((0..self.options().len()).filter(|position| !listed.contains(position)));
        }
        (rows, best)
    }

    fn unfolded(&self) -> Vec<usize> {
        let mut hidden_below = usize::MAX;
        let (mut rows, ranked) = (self.ranked.clone(), HashSet::<_>::from_iter(&self.ranked));
        for (position, option) in self.options().iter().enumerate() {
            if option.depth <= hidden_below && !ranked.contains(&position) {
                rows.push(position);
                let folded = self.options().has_children(position) && !self.is_open(position);
                hidden_below = if folded { option.depth } else { usize::MAX };
            }
        }
        rows
    }

    /// The option that this text names in whole words, whatever the filter is.
    pub(super) fn find_named(&self, text: &str) -> Option<OptionIndex> {
        let matches = self.search(text);
        matches.names_one.then(|| self.options()[matches.rows[0]].index)
    }
}
