//! The rows and the cursor of one question.

use jiff::civil::Date;

use super::calendar;
use super::list::{List, Row};
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{OptionList, Session, Slot};
use crate::source::Status;

pub struct Page {
    question: QuestionIndex,
    pub list: List,
    /// The day under the calendar's cursor.
    pub day: Option<Date>,
    /// The option of a table's row that the person has moved the highlight to.
    pub cell: Option<usize>,
    /// The current row of the session's table when the cursor last followed it.
    table_row: usize,
    /// The person has moved the caret in a default, so typing no longer replaces it.
    pub caret_placed: bool,
    /// The revision of the option list that the rows were made from, and the typed text.
    made_from: (u64, String),
    /// The option under the cursor, by which the cursor finds it again when the rows change.
    option: Option<OptionIndex>,
}

impl Page {
    pub fn new(session: &Session, question: QuestionIndex) -> Self {
        let day = calendar::first_day(&session.form()[question], session.text(Slot::Text(question)));
        let mut page = Self {
            question,
            list: List::default(),
            day,
            cell: None,
            table_row: 0,
            caret_placed: false,
            made_from: Default::default(),
            option: None,
        };
        page.restart(session);
        page
    }

    /// Puts the cursor where answering starts.
    pub fn restart(&mut self, session: &Session) {
        self.make_rows(session);
        let entry = session.draft().entry(self.question);
        match session.list(self.question) {
            Some(list) if entry.is_undecided() && !list.awaits_consent() => self.move_to_match(list),
            Some(_) if entry.is_own_answer() => self.list.move_to_row(Row::Text),
            Some(list) => match list.start(entry) {
                Some(position) => self.list.move_to_row(Row::Option(position)),
                None => self.list.move_to(0),
            },
            None => self.move_to_table_row(session.table(self.question).map_or(0, |(_, table)| table.row())),
        }
        self.note_cursor(session);
    }

    fn move_to_table_row(&mut self, row: usize) {
        self.list.move_to(row);
        (self.table_row, self.cell) = (row, None);
    }

    pub fn highlighted(&self) -> Option<usize> {
        if let Row::Option(position) = self.list.current() { Some(position) } else { None }
    }

    /// Call it after the cursor has moved, while the rows are still those of the session's list.
    pub fn note_cursor(&mut self, session: &Session) {
        self.option = self.highlighted().zip(session.list(self.question)).map(|(at, list)| list.options()[at].index);
    }

    /// Makes the rows again if the session's list has changed, and says whether it has.
    pub fn follow(&mut self, session: &Session) -> bool {
        if let Some(row) =
            session.table(self.question).map(|(_, table)| table.row()).filter(|row| *row != self.table_row)
        {
            self.move_to_table_row(row);
        }
        let Some(list) = session.list(self.question) else { return false };
        let typed = session.text(Slot::Filter(self.question));
        if (self.made_from.0, self.made_from.1.as_str()) == (list.revision(), typed) {
            return false;
        }
        let (row, place, editing) = (self.list.current(), self.list.cursor, self.list.editing);
        let is_retyped = self.made_from.1 != typed;
        self.make_rows(session);
        let same_option = self.option.and_then(|option| list.options().position_of(option)).map(Row::Option);
        let same_row = if let Row::Option(_) = row { same_option } else { Some(row) };
        match same_row.and_then(|row| self.list.place(row)) {
            _ if !typed.is_empty() && (is_retyped || !list.has_cursor_moved()) && !list.awaits_consent() => {
                self.move_to_match(list)
            }
            // The first of the new options takes the place of the row that stood for them.
            _ if row == Row::Status => self.list.move_to(place.min(self.list.body.len())),
            Some(place) if row != Row::Agree => {
                self.list.move_to(place);
                self.list.editing = editing;
            }
            _ => self.restart(session),
        }
        self.note_cursor(session);
        true
    }

    /// To the option that the typed text points at, or else to the row that shows the text.
    fn move_to_match(&mut self, list: &OptionList) {
        let has_failed = matches!(list.status(), Some(Status::Failed(_)));
        self.list.move_to_row(match list.highlight() {
            Some(highlight) => Row::Option(highlight.position),
            None if has_failed => Row::Status,
            None => Row::UseFilter,
        });
    }

    fn make_rows(&mut self, session: &Session) {
        let (question, list) = (&session.form()[self.question], session.list(self.question));
        let typed = session.text(Slot::Filter(self.question));
        let awaits_consent = list.is_some_and(OptionList::awaits_consent);
        let is_unfinished =
            |list: &OptionList| list.has_more() || matches!(list.status(), Some(Status::Loading | Status::Failed(_)));
        let tail = [
            (Row::Refuse, awaits_consent),
            (Row::Agree, awaits_consent),
            (Row::Status, list.is_some_and(is_unfinished)),
            (Row::UseFilter, !typed.is_empty()),
            (Row::Text, typed.is_empty() && session.takes_text(self.question)),
            (Row::Calendar, self.day.is_some()),
            (Row::Note, true),
            (Row::Continue, question.is_multi() || question.is_textarea() || question.table().is_some()),
            (Row::Explain, session.has_agent()),
        ];
        let options = list.map_or(&[][..], OptionList::rows).iter().copied().map(Row::Option);
        let body = options.chain((0..question.table().map_or(0, |table| table.rows.len())).map(Row::InTable)).collect();
        self.list = List::new(body, tail.into_iter().filter_map(|(row, wanted)| wanted.then_some(row)).collect());
        self.made_from = (list.map_or(0, OptionList::revision), typed.to_owned());
    }
}
