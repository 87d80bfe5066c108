//! What the form keeps for one question besides its answer: the rows on show, the filter, folds and remote options.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::civil::Date;

use super::calendar;
use super::list::{List, Row};
use crate::answer::Entry;
use crate::form::{Choice, Filter, Form, Options, Question};
use crate::source::{self, Loader, Status};
use crate::tui::editor::Editor;

/// A tree of up to this many nodes starts unfolded.
const SMALL_TREE: usize = 12;

pub struct Page {
    form: Arc<Form>,
    position: usize,
    pub list: List,
    pub filter: Editor,
    /// The loader, and its list as it was when the rows were last made.
    pub remote: Option<(Loader, source::List)>,
    /// The day under the calendar's cursor.
    pub day: Option<Date>,
    /// The person has tried to go on from here, so a broken rule is shown.
    pub checked: bool,
    pub displayed: bool,
    /// The indexes of the nodes that are not folded as they were at the start.
    flipped: HashSet<usize>,
}

impl Page {
    pub fn new(form: Arc<Form>, position: usize, entry: &Entry, loader: Option<Loader>) -> Self {
        let mut page = Self {
            day: calendar::first_day(&form.questions[position], &entry.text),
            form,
            position,
            list: List::default(),
            filter: Editor::default(),
            remote: loader.map(|loader| (loader, source::List::default())),
            checked: false,
            displayed: false,
            flipped: HashSet::new(),
        };
        page.start_at(entry);
        page
    }

    /// Puts the cursor on the person's answer, else on the recommendation, else on the default.
    pub fn start_at(&mut self, entry: &Entry) {
        let options = self.options();
        let picked: Vec<_> = (0..options.len()).filter(|at| entry.is_picked(options[*at].index)).collect();
        let own = picked.first().copied().filter(|_| entry.touched);
        let start = own.or(options.recommended().next()).or(picked.first().copied());
        picked.into_iter().chain(start).for_each(|position| self.reveal(position));
        self.filter = Editor::default();
        self.list = List::new(self.unfolded(), self.tail(false));
        self.list.move_to(start.and_then(|start| self.list.place(Row::Option(start))).unwrap_or(0));
    }

    pub fn question(&self) -> &Question {
        &self.form.questions[self.position]
    }

    pub fn options(&self) -> &Options {
        static NONE: std::sync::LazyLock<Options> = std::sync::LazyLock::new(Options::default);
        match &self.remote {
            Some((_, list)) => &list.options,
            None => self.question().choice().map_or(&NONE, |choice| &choice.options),
        }
    }

    pub fn status(&self) -> Option<&Status> {
        self.remote.as_ref().map(|(_, list)| &list.status)
    }

    pub fn awaits_consent(&self) -> bool {
        matches!(self.status(), Some(Status::Asking | Status::Refused))
    }

    pub fn is_multi(&self) -> bool {
        self.question().is_multi()
    }

    pub fn is_textarea(&self) -> bool {
        self.question().is_textarea()
    }

    /// Whether typing filters the list.
    pub fn filters(&self) -> bool {
        self.question().choice().is_some_and(Choice::filters) && !self.awaits_consent()
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.text().trim().is_empty()
    }

    pub fn has_no_match(&self) -> bool {
        self.list.body.is_empty() && self.status() != Some(&Status::Loading)
    }

    /// Whether rows are drawn, and fold, as a tree. Matches are a flat list.
    pub fn folds(&self) -> bool {
        self.options().is_tree() && !self.is_filtered()
    }

    pub fn highlighted(&self) -> Option<usize> {
        match self.list.current() {
            Row::Option(position) => Some(position),
            _ => None,
        }
    }

    pub fn is_open(&self, position: usize) -> bool {
        let starts_open = self.remote.is_some() || self.options().len() <= SMALL_TREE;
        starts_open != self.flipped.contains(&self.options()[position].index)
    }

    fn set_open(&mut self, position: usize, open: bool) {
        let index = self.options()[position].index;
        if self.is_open(position) != open && !self.flipped.remove(&index) {
            self.flipped.insert(index);
        }
    }

    fn reveal(&mut self, position: usize) {
        let ancestors: Vec<_> = self.options().lineage(position).skip(1).collect();
        ancestors.into_iter().for_each(|ancestor| self.set_open(ancestor, true));
    }

    /// Right unfolds a node, then enters it. Left folds it, then goes to its parent.
    pub fn fold(&mut self, position: usize, open: bool) {
        let has_children = self.options().has_children(position);
        if has_children && self.is_open(position) != open {
            self.set_open(position, open);
            self.list.body = self.unfolded();
        } else if has_children && open {
            self.list.step(true);
        } else if let Some(parent) = self.options()[position].parent.filter(|_| !open) {
            self.list.move_to_row(Row::Option(parent));
        }
    }

    /// The filter's text has changed: the cursor goes to the best match.
    pub fn refilter(&mut self, filter: &mut Filter) {
        if let Some((loader, list)) = &mut self.remote {
            loader.search(self.filter.text());
            *list = loader.list();
        }
        self.make_rows(filter);
        self.list.move_to(0);
    }

    /// Clears the filter, and leaves the cursor on the option that it was on.
    pub fn clear_filter(&mut self, filter: &mut Filter) {
        if self.filter.is_empty() {
            return;
        }
        let highlighted = self.highlighted();
        highlighted.into_iter().for_each(|position| self.reveal(position));
        let index = highlighted.map(|position| self.options()[position].index);
        self.filter.set_text("");
        self.refilter(filter);
        index.into_iter().for_each(|index| self.move_to_index(index));
    }

    /// Takes in what the loader has done since the last look, and says whether that was anything.
    pub fn follow_loader(&mut self, filter: &mut Filter) -> bool {
        let Some((loader, known)) = &self.remote else { return false };
        let list = loader.list();
        if (&list.status, list.revision) == (&known.status, known.revision) {
            return false;
        }
        let (row, place, editing) = (self.list.current(), self.list.cursor, self.list.editing);
        let index = self.highlighted().map(|position| self.options()[position].index);
        self.remote.iter_mut().for_each(|(_, known)| known.clone_from(&list));
        self.make_rows(filter);
        match (row, index) {
            (_, Some(index)) if place > 0 || editing || !self.is_filtered() => self.move_to_index(index),
            // The first of the new options takes the place of the row that stood for them.
            (Row::Status, _) => self.list.move_to(place.min(self.list.body.len())),
            (_, None) if self.list.place(row).is_some() && row != Row::Agree => self.list.move_to_row(row),
            _ => self.list.move_to(0),
        }
        if self.list.current() == row || self.highlighted().is_some_and(|at| Some(self.options()[at].index) == index) {
            self.list.editing = editing;
        }
        true
    }

    /// At the end of a remote list, asks for its next page.
    pub fn load_more_at_end(&self) {
        let at_end = self.list.cursor + 1 == self.list.body.len() || self.list.current() == Row::Status;
        self.remote.iter().filter(|_| at_end).for_each(|(loader, _)| loader.more());
    }

    fn move_to_index(&mut self, index: usize) {
        let is_it = |row: &Row| matches!(row, Row::Option(position) if self.options()[*position].index == index);
        let place = self.list.body.iter().position(is_it);
        self.list.move_to(place.unwrap_or(0));
    }

    fn make_rows(&mut self, filter: &mut Filter) {
        let typed = self.filter.text();
        let body = match &self.remote {
            _ if !self.is_filtered() => self.unfolded(),
            Some((_, list)) => list.rank(filter, typed).into_iter().map(Row::Option).collect(),
            None => filter.rank(self.options(), typed).into_iter().map(Row::Option).collect(),
        };
        self.list = List::new(body, self.tail(self.is_filtered()));
    }

    fn unfolded(&self) -> Vec<Row> {
        let mut hidden_below = usize::MAX;
        let mut rows = Vec::new();
        for (position, option) in self.options().iter().enumerate() {
            if option.depth <= hidden_below {
                rows.push(Row::Option(position));
                let folded = self.options().has_children(position) && !self.is_open(position);
                hidden_below = if folded { option.depth } else { usize::MAX };
            }
        }
        rows
    }

    fn tail(&self, filtered: bool) -> Vec<Row> {
        let has_more = self.remote.as_ref().is_some_and(|(_, list)| list.has_more);
        let rows = [
            (Row::Refuse, self.awaits_consent()),
            (Row::Agree, self.awaits_consent()),
            (Row::Status, has_more || matches!(self.status(), Some(Status::Loading | Status::Failed(_)))),
            (Row::UseFilter, filtered),
            (Row::Text, !filtered && self.question().choice().is_none_or(|choice| choice.allow_other)),
            (Row::Calendar, self.day.is_some()),
            (Row::Note, true),
            (Row::Continue, self.is_multi() || self.is_textarea()),
        ];
        rows.into_iter().filter_map(|(row, wanted)| wanted.then_some(row)).collect()
    }
}
