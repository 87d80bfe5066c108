//! Answering a table: the row that the person is at, and what picks, Enter and typing do there.

use super::naming::{self, DigitMeaning};
use super::{Cursor, Next, Problem, Session, Slot};
use crate::answer::{Entry, TooLong};
use crate::form::{OptionIndex, QuestionIndex, Table};

/// Digits and typing go to the current row.
pub struct TableState {
    row: usize,
    is_numbered: bool,
    /// Where in the current row's note the text starts that may name an option.
    typing_from: Option<usize>,
    named: Option<usize>,
    last_pick: Option<OptionIndex>,
}

impl TableState {
    /// Earlier work is taken up at the first row that the person has not answered.
    pub(super) fn new(table: &Table, entry: &Entry) -> Self {
        Self {
            row: (0..table.rows.len()).find(|&row| !entry.row(row).touched).unwrap_or(0),
            is_numbered: table.options.len() < 10 && naming::can_number(&table.options),
            typing_from: None,
            named: None,
            last_pick: None,
        }
    }

    pub fn row(&self) -> usize {
        self.row
    }

    /// Whether the options show their numbers, and digits pick.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    /// The position of the option that the text being typed names. Enter picks it.
    pub fn named(&self) -> Option<usize> {
        self.named
    }

    /// The option that the person picked last, with which Select all fills the rest.
    pub fn last_pick(&self) -> Option<OptionIndex> {
        self.last_pick
    }

    pub(super) fn move_to(&mut self, row: usize) {
        (self.row, self.typing_from, self.named) = (row, None, None);
    }
}

impl Session {
    pub fn table(&self, question: QuestionIndex) -> Option<(&Table, &TableState)> {
        self.form()[question].table().zip(self.tables[question].as_ref())
    }

    /// The position of the option that is highlighted on coming to a row: the person's answer, else the recommendation,
    /// else the default, else the first.
    pub fn start_in_row(&self, question: QuestionIndex, row: usize) -> usize {
        let Some((table, _)) = self.table(question) else { return 0 };
        let said = self.draft.entry(question).row(row);
        let position = |pick: Option<OptionIndex>| table.options.position_of(pick?);
        position(said.own_pick()).or(table.recommended_in(row)).or(position(said.pick)).unwrap_or(0)
    }

    /// What the digit of a table's option does, if it has one.
    pub fn table_digit(&self, question: QuestionIndex, position: usize) -> Option<DigitMeaning> {
        let (table, _) = self.table(question).filter(|(_, state)| state.is_numbered)?;
        Some(naming::digit_meaning(&table.options, position))
    }

    /// Fails unless the question has this row and this option.
    fn table_at(
        &mut self,
        question: QuestionIndex,
        row: usize,
        option: Option<OptionIndex>,
    ) -> Result<&mut TableState, Problem> {
        let has_option = |table: &Table| option.is_none_or(|option| table.options.position_of(option).is_some());
        let fits = self.form()[question].table().is_some_and(|table| row < table.rows.len() && has_option(table));
        self.tables[question].as_mut().filter(|_| fits).ok_or(Problem::NoSuchOption)
    }

    pub(super) fn go_to_row(&mut self, question: QuestionIndex, row: usize) -> Result<(), Problem> {
        self.table_at(question, row, None)?.move_to(row);
        Ok(())
    }

    pub(super) fn pick_in_row(
        &mut self,
        question: QuestionIndex,
        row: usize,
        option: Option<OptionIndex>,
    ) -> Result<(), Problem> {
        let state = self.table_at(question, row, option)?;
        let is_named = state.row == row && option.is_some() && state.named.map(OptionIndex::at) == option;
        let name_starts = state.typing_from.filter(|_| is_named);
        state.move_to(row);
        state.last_pick = option.or(state.last_pick);
        // A text that named the option has done its job.
        if let Some(start) = name_starts {
            let before = self.draft.entry(question).row(row).note.get(..start).unwrap_or_default().to_owned();
            self.draft.set_row_note(question, row, &before).map_err(|TooLong| Problem::TooLong)?;
        }
        self.draft.pick_in_row(question, row, option);
        Ok(())
    }

    /// With no option, the one that was picked last.
    pub(super) fn fill_rows(&mut self, question: QuestionIndex, option: Option<OptionIndex>) -> Result<(), Problem> {
        self.settle_named();
        let last_pick = self.table_at(question, 0, option)?.last_pick;
        let option = option.or(last_pick).ok_or(Problem::NothingToRepeat)?;
        self.draft.fill_rows(question, |_| Some(option));
        Ok(())
    }

    pub(super) fn start_typing_in_row(&mut self, question: QuestionIndex) {
        if let Some(state) = &mut self.tables[question] {
            state.typing_from = Some(self.draft.entry(question).row(state.row).note.len());
        }
    }

    /// Highlights the option that the text typed at the row names.
    pub(super) fn follow_row_note(&mut self, question: QuestionIndex, row: usize) {
        let Some((table, state)) = self.round.form()[question].table().zip(self.tables[question].as_mut()) else {
            return;
        };
        if state.row != row {
            state.move_to(row);
        }
        let typed = state.typing_from.and_then(|start| self.draft.entry(question).row(row).note.get(start..));
        state.named = typed.and_then(|text| naming::named(&table.options, state.is_numbered, text));
    }

    /// Picks the option that the text typed at the current row names, and says whether there was one.
    pub(super) fn settle_row(&mut self, question: QuestionIndex) -> bool {
        let Some((row, named)) = self.table(question).and_then(|(_, state)| Some((state.row, state.named?))) else {
            return false;
        };
        self.pick_in_row(question, row, Some(OptionIndex::at(named))).is_ok()
    }

    /// Enter. On an option it picks that, but leaves a default a default. Outside the rows it goes on.
    pub(super) fn take_in_table(&mut self, question: QuestionIndex, cursor: Cursor) -> Result<Next, Problem> {
        let row = self.tables[question].as_ref().map_or(0, TableState::row);
        match cursor {
            _ if self.settle_row(question) => {}
            Cursor::Option(option) if self.draft.entry(question).row(row).pick == Some(option) => {
                self.table_at(question, row, None)?.last_pick = Some(option);
            }
            Cursor::Option(option) => self.pick_in_row(question, row, Some(option))?,
            Cursor::Filter | Cursor::Field => return Ok(self.next_after(question)),
        }
        Ok(self.next_row(question))
    }

    /// Goes on from the current row, with the option that its text names or else as it is.
    pub fn leave_row(&mut self, question: QuestionIndex) -> Next {
        self.stepping(question, |session| {
            session.settle_row(question);
            Ok(session.next_row(question))
        })
    }

    /// Moves down, or from the last row goes on.
    pub(super) fn next_row(&mut self, question: QuestionIndex) -> Next {
        let below = self.tables[question].as_ref().map_or(0, |state| state.row + 1);
        if self.go_to_row(question, below).is_ok() { Next::Stay } else { self.next_after(question) }
    }

    /// Shows the first row that keeps a required table from being left.
    pub(super) fn go_to_blank_row(&mut self, question: QuestionIndex) {
        if let Some((row, state)) = self.draft.blank_rows(question).next().zip(self.tables[question].as_mut()) {
            state.move_to(row);
        }
    }

    /// A line names the option of the current row, or with several names those of the rows from there on. An empty one
    /// leaves the row as it is.
    pub(super) fn take_line_in_table(&mut self, question: QuestionIndex, line: &str) -> Result<Next, Problem> {
        let (table, state) = self.table(question).ok_or(Problem::NoSuchOption)?;
        let named = |name: &str| naming::named(&table.options, state.is_numbered, name);
        let several = || line.split([',', ' ', '\u{3000}']).filter(|name| !name.is_empty()).map(named).collect();
        let positions: Vec<_> = named(line).map(|only| vec![only]).or_else(several).ok_or(Problem::NoSuchOption)?;
        if state.row + positions.len() > table.rows.len() {
            return Err(Problem::TooFewRows);
        }
        for (row, position) in (state.row..).zip(positions) {
            self.pick_in_row(question, row, Some(OptionIndex::at(position)))?;
        }
        Ok(self.next_row(question))
    }

    /// The note of the current row.
    pub(super) fn row_slot(&self, question: QuestionIndex) -> Option<Slot> {
        self.tables[question].as_ref().map(|state| Slot::RowNote(question, state.row))
    }
}
