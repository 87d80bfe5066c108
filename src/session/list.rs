//! One choice's options as they are listed now: the filter's matches, the folds, and what a remote source has loaded.

use std::collections::HashSet;
use std::sync::Arc;

use super::naming::{self, DigitMeaning};
use super::search::{SearchIndex, is_searchable};
use super::{Problem, Slot};
use crate::answer::Entry;
use crate::form::{Form, OptionIndex, Options, Pick, QuestionIndex};
use crate::source::{self, Consent, Loader, Status};

/// From this many options on, typing filters the list.
const LONG_LIST: usize = 10;
/// A form's own tree of more nodes than this starts folded. A remote one comes in pages, and starts unfolded.
const LARGEST_UNFOLDED: usize = 20;

/// The option that the typed text points at. Enter takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    pub position: usize,
    /// The text names it and no other, in whole words.
    pub is_named: bool,
}

/// The text that may name an option of a short list.
#[derive(Clone, Copy)]
pub(super) struct Typing {
    pub slot: Slot,
    /// The offset at which it starts in that slot.
    pub start: usize,
    /// It was begun at the list. In a field that the person went to, a digit is never a row's.
    pub at_list: bool,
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
    index: Option<SearchIndex>,
    /// The nodes that are not folded as they were at the start.
    flipped: HashSet<OptionIndex>,
    /// The positions that a ranking has, in its order. They are listed first.
    ranked: Vec<usize>,
    revision: u64,
    pub(super) highlight: Option<Highlight>,
    /// The person has moved the cursor since they last typed, so no reply of a server may move it.
    pub(super) cursor_moved: bool,
    /// Clearing a text that had led to nothing put the cursor where it is, and the person has not moved it since.
    pub(super) cursor_fell_back: bool,
    pub(super) typing: Option<Typing>,
    pub(super) just_unticked: Option<OptionIndex>,
}

impl OptionList {
    pub(super) fn new(form: Arc<Form>, question: QuestionIndex, entry: &Entry, loader: Option<Loader>) -> Option<Self> {
        let choice = form[question].choice()?;
        let is_long = choice.options.len() >= LONG_LIST || choice.options.is_tree() || choice.source.is_some();
        let mut list = Self {
            is_long,
            is_numbered: !is_long && naming::can_number(&choice.options),
            form,
            question,
            remote: loader.map(|loader| (loader, source::List::default())),
            filter: String::new(),
            rows: Vec::new(),
            index: None,
            flipped: HashSet::new(),
            ranked: Vec::new(),
            revision: 0,
            highlight: None,
            cursor_moved: false,
            cursor_fell_back: false,
            typing: None,
            just_unticked: None,
        };
        list.show_answer(entry);
        list.set_filter(&entry.filter);
        Some(list)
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

    /// What the digit of the row at this position does, if it has one.
    pub fn digit(&self, position: usize) -> Option<DigitMeaning> {
        self.is_numbered.then(|| naming::digit_meaning(self.options(), position))
    }

    pub fn highlight(&self) -> Option<Highlight> {
        self.highlight
    }

    /// Whether Enter on the option at this position is sure enough to send a form without Review.
    pub fn is_sure_at(&self, position: usize) -> bool {
        self.highlight().filter(|it| it.position == position).map_or(!self.cursor_fell_back, |it| it.is_named)
    }

    pub fn has_cursor_moved(&self) -> bool {
        self.cursor_moved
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
    pub fn start(&self, entry: &Entry) -> Option<usize> {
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

    pub(super) fn fold(&mut self, position: usize, open: bool) {
        self.set_open(position, open);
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

    pub(super) fn reveal(&mut self, position: usize) {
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

    /// A short list never filters.
    pub(super) fn set_filter(&mut self, text: &str) {
        if self.is_long && self.filter != text.trim() {
            (self.filter, self.cursor_moved) = (text.trim().to_owned(), false);
            if !self.follow_loader() {
                self.make_rows();
            }
        }
    }

    /// Takes in what the loader has done since the last look, and says whether that was anything.
    pub(super) fn follow_loader(&mut self) -> bool {
        let Some((loader, known)) = &mut self.remote else { return false };
        // A pasted log is not for the server.
        loader.search(if is_searchable(&self.filter) { &self.filter } else { "" });
        let list = loader.list();
        if (&list.status, list.revision) == (&known.status, known.revision) {
            return false;
        }
        self.index.take_if(|_| list.revision != known.revision);
        *known = list;
        self.make_rows();
        true
    }

    fn make_rows(&mut self) {
        self.revision += 1;
        self.highlight.take_if(|_| self.is_long);
        if !self.is_filtered() {
            self.rows = self.unfolded();
            return;
        }
        let mut index = self.index.take().unwrap_or_else(|| SearchIndex::new(self.options()));
        let matches = index.search(self.options(), &self.filter);
        (self.index, self.rows) = (Some(index), matches.rows);
        // The reply that is missing may hold a better match.
        if matches.is_strong && !self.cursor_moved && matches!(self.status(), None | Some(Status::Ready)) {
            self.highlight =
                Some(Highlight { position: self.rows[0], is_named: matches.names_one && !self.has_more() });
        }
        // The server may have matched on something that is not shown.
        if self.remote().is_some_and(|list| list.answers(&self.filter)) {
            let listed: HashSet<_> = self.rows.iter().copied().collect();
            self.rows.extend((0..self.options().len()).filter(|position| !listed.contains(position)));
        }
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
    pub(super) fn find_named(&mut self, text: &str) -> Option<usize> {
        if !self.is_long {
            return naming::named(self.options(), self.is_numbered, text);
        }
        let mut index = self.index.take().unwrap_or_else(|| SearchIndex::new(self.options()));
        let matches = index.search(self.options(), text);
        self.index = Some(index);
        matches.names_one.then(|| matches.rows[0])
    }
}
