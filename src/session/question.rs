//! The state of one question, by its kind, and keeping that in line with the draft.

use std::sync::Arc;

use super::cursor::Placed;
use super::{Cursor, Line, Load, OptionList, Place, Session, Stop, TableState};
use crate::answer::Draft;
use crate::form::{Kind, QuestionIndex, Table};
use crate::source::{Loader, Status};

pub(super) struct QuestionState {
    pub kind: KindState,
    pub cursor: Cursor,
    /// What is being typed at a short list or a table, or was left there and is no answer yet.
    pub line: Option<Line>,
    pub is_seen: bool,
    /// The person has tried to go on from here or to send. Before that, a broken rule is no mistake yet.
    pub is_checked: bool,
    /// The revision of the list that the cursor has followed, and how many rows that had.
    followed: (u64, usize),
}

pub(super) enum KindState {
    Single(OptionList),
    Multi(OptionList),
    Rank(OptionList),
    Table(TableState),
    Field,
}

impl QuestionState {
    pub fn new(draft: &Draft, question: QuestionIndex, loader: Option<Loader>) -> Self {
        let list = |choice| OptionList::new(draft.form().clone(), question, choice, loader);
        let kind = match &draft.form()[question].kind {
            Kind::Confirm(choice) | Kind::Single(choice) => KindState::Single(list(choice)),
            Kind::Multi(choice, _) => KindState::Multi(list(choice)),
            Kind::Rank(choice, _) => KindState::Rank(list(choice)),
            Kind::Rows(table) => KindState::Table(TableState::new(table)),
            Kind::Field(_) => KindState::Field,
        };
        let cursor = Cursor::at_start(Stop::Note);
        Self { kind, cursor, line: None, is_seen: false, is_checked: false, followed: (0, 0) }
    }

    pub fn list(&self) -> Option<&OptionList> {
        match &self.kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => Some(list),
            KindState::Table(_) | KindState::Field => None,
        }
    }

    pub fn list_mut(&mut self) -> Option<&mut OptionList> {
        match &mut self.kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => Some(list),
            KindState::Table(_) | KindState::Field => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut TableState> {
        if let KindState::Table(table) = &mut self.kind { Some(table) } else { None }
    }

    /// The stops for its options or rows.
    pub fn body(&self) -> Arc<[Stop]> {
        match &self.kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => list.stops(),
            KindState::Table(table) => table.stops(),
            KindState::Field => Arc::default(),
        }
    }

    pub fn mark_finished(&mut self) {
        (self.is_seen, self.is_checked) = (true, true);
    }
}

impl Session {
    pub fn list(&self, question: QuestionIndex) -> Option<&OptionList> {
        self.questions[question].list()
    }

    pub fn table(&self, question: QuestionIndex) -> Option<(&Table, &TableState)> {
        let KindState::Table(state) = &self.questions[question].kind else { return None };
        Some((self.form()[question].table()?, state))
    }

    pub(super) fn load(&self, question: QuestionIndex, load: Load) {
        match (self.list(question).and_then(OptionList::loader), load) {
            (Some(loader), Load::Agree) => {
                loader.agree();
                self.link.agree_to_load(question);
            }
            (Some(loader), Load::Refuse) => loader.refuse(),
            (Some(loader), Load::Retry) => loader.retry(),
            (Some(loader), Load::More) => loader.more(),
            (None, _) => {}
        }
    }

    /// After the draft has changed all over, starts every question from its answer.
    pub(super) fn restart_questions(&mut self) {
        for question in self.form().indexes() {
            self.restart(question);
        }
        self.visit.found = self.question().map(|question| self.draft.shared_entry(question).clone());
    }

    pub(super) fn restart(&mut self, question: QuestionIndex) {
        let (state, entry) = (&mut self.questions[question], self.draft.entry(question));
        state.line = None;
        if let Some(table) = state.table_mut() {
            table.start(entry);
        }
        if let Some(list) = state.list_mut() {
            list.show_answer(entry);
        }
        self.follow_list(question);
        self.questions[question].cursor = self.first_cursor(question);
        self.resume_line(question);
    }

    /// Brings the lists, the cursors and the lines in line with the draft, after any change to it.
    pub(super) fn follow_draft(&mut self) {
        for question in self.form().indexes() {
            self.follow_list(question);
            self.follow_cursor(question);
            self.resume_line(question);
        }
        if self.stops().position(self.cursor().stop).is_none() {
            *self.cursor_mut() = Cursor::at_start(self.stops().at(0));
        }
    }

    /// Every question that is asked loads what it may, so that its default does not depend on a visit.
    fn follow_list(&mut self, question: QuestionIndex) {
        let drawn = self.drawn_entry(question).clone();
        if let KindState::Rank(list) = &mut self.questions[question].kind {
            list.set_order(&drawn);
        }
        let Some(list) = self.questions[question].list_mut() else { return };
        if let Some(loader) = list.loader().filter(|_| self.draft.is_asked(question)) {
            if self.link.may_load(question) { loader.agree() } else { loader.show() }
        }
        let has_loaded = list.set_filter(&drawn.filter);
        if let Some(loader) = list.loader().filter(|_| has_loaded) {
            loader.fill_default(&mut self.draft);
            self.refusal.take_if(|problem| problem.is_about_loading());
        }
    }

    fn follow_cursor(&mut self, question: QuestionIndex) {
        let state = &self.questions[question];
        let Some(list) = state.list().filter(|list| list.revision() != state.followed.0) else { return };
        let (stops, followed) = (self.stops_at(Place::Question(question)), (list.revision(), list.rows().len()));
        let mut cursor = state.cursor;
        match cursor.placed {
            Placed::AtStart | Placed::ByFilter => cursor = self.first_cursor(question),
            // The first of the new options takes the place of the row that stood for them.
            _ if cursor.stop == Stop::Status => cursor.stop = stops.at(state.followed.1.min(stops.body.len())),
            _ if stops.position(cursor.stop).is_some() => {}
            placed => cursor = Cursor { placed, ..self.first_cursor(question) },
        }
        (self.questions[question].cursor, self.questions[question].followed) = (cursor, followed);
    }

    /// Where answering starts: at the filter's best match, else at the person's answer, the recommendation or the default.
    pub(super) fn first_cursor(&self, question: QuestionIndex) -> Cursor {
        let (entry, first) = (self.draft.entry(question), || self.stops_at(Place::Question(question)).at(0));
        let list = match &self.questions[question].kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => list,
            KindState::Table(table) => return Cursor::at_start(Stop::Row(table.row())),
            KindState::Field => return Cursor::at_start(Stop::Text),
        };
        let option = |position: usize| Stop::Option(list.options()[position].index);
        if list.takes_filter() && !entry.filter.is_empty() {
            let stop = match (list.best_match(), list.status()) {
                (Some(best), _) => option(best.position),
                (None, Some(Status::Failed(_))) => Stop::Status,
                (None, _) => Stop::UseFilter,
            };
            return Cursor { placed: Placed::ByFilter, ..Cursor::at_start(stop) };
        }
        let has_own_answer = entry.is_own_answer() && entry.filter.is_empty() && self.takes_text(question);
        let cursor =
            Cursor::at_start(if has_own_answer { Stop::Text } else { list.start(entry).map_or_else(first, option) });
        Cursor { is_editing: cursor.is_editing && list.is_long(), ..cursor }
    }
}
