//! Answering a table: the row that the person is at, its highlighted option, and jumping to a row by letter.

use std::sync::Arc;

use super::{Intent, Problem, Session, Stop, naming};
use crate::answer::Entry;
use crate::form::{OptionIndex, QuestionIndex, Table};

const JUMP_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub struct TableState {
    stops: Arc<[Stop]>,
    /// The row that has the cursor, or last had it.
    row: usize,
    /// The option of that row that the person has moved the highlight to.
    cell: Option<OptionIndex>,
    is_numbered: bool,
    /// The row that the person answered last.
    last_answered: Option<usize>,
    /// While the person chooses a row to jump to, the first that has a letter.
    jump_from: Option<usize>,
}

impl TableState {
    pub(super) fn new(table: &Table) -> Self {
        let (stops, is_numbered) = ((0..table.rows.len()).map(Stop::Row).collect(), naming::can_number(&table.options));
        Self { stops, row: 0, cell: None, is_numbered, last_answered: None, jump_from: None }
    }

    pub fn row(&self) -> usize {
        self.row
    }

    /// Whether the options show their numbers, and digits pick.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    pub fn is_jumping(&self) -> bool {
        self.jump_from.is_some()
    }

    /// The letter that leads to this row, while the person is choosing one.
    pub fn jump_letter(&self, row: usize) -> Option<char> {
        JUMP_LETTERS.get(row.checked_sub(self.jump_from?)?).map(|letter| char::from(*letter))
    }

    pub(super) fn stops(&self) -> Arc<[Stop]> {
        self.stops.clone()
    }

    pub(super) fn is_at_last_row(&self) -> bool {
        self.row + 1 == self.stops.len()
    }

    /// Work is taken up at the first row that the person has not answered.
    pub(super) fn start(&mut self, entry: &Entry) {
        self.move_to((0..self.stops.len()).find(|&row| !entry.row(row).touched).unwrap_or(0));
    }

    pub(super) fn move_to(&mut self, row: usize) {
        (self.row, self.cell) = (row, None);
    }

    pub(super) fn note_answer(&mut self, row: usize) {
        self.last_answered = Some(row);
    }
}

impl Session {
    /// The option that Enter takes in the current row. While a note is typed there is none, unless the line picks too.
    pub fn highlighted_cell(&self) -> Option<OptionIndex> {
        let (question, cursor) = (self.question().filter(|_| self.dialog.is_none())?, self.cursor());
        let Stop::Row(row) = cursor.stop else { return None };
        match self.line_with_caret() {
            Some((_, line)) => self.draft.entry(question).row(row).own_pick().filter(|_| !line.is_pending()),
            None if cursor.is_editing => None,
            None => self.table(question)?.1.cell.or(self.start_in_row(question, row)),
        }
    }

    /// What is highlighted on coming to a row: the person's answer, else the recommendation, the default or the first.
    pub fn start_in_row(&self, question: QuestionIndex, row: usize) -> Option<OptionIndex> {
        let ((table, _), said) = (self.table(question)?, self.draft.entry(question).row(row));
        let recommended = table.recommended_in(row).map(OptionIndex::at);
        said.own_pick().or(recommended).or(said.pick).or(Some(OptionIndex::at(0)))
    }

    /// The answer that the person gave last, with which Select all fills the rest.
    pub fn last_pick(&self, question: QuestionIndex) -> Option<OptionIndex> {
        let ((_, table), entry) = (self.table(question)?, self.draft.entry(question));
        let last = table.last_answered.and_then(|row| entry.row(row).own_pick());
        last.or_else(|| entry.rows.range(..=table.row).rev().find_map(|(_, row)| row.own_pick()))
    }

    fn table_mut(&mut self, question: QuestionIndex) -> Result<&mut TableState, Problem> {
        self.questions[question].table_mut().ok_or(Problem::NotHere)
    }

    fn check_option(&self, question: QuestionIndex, option: OptionIndex) -> Result<usize, Problem> {
        self.table(question).and_then(|(table, _)| table.options.position_of(option)).ok_or(Problem::NoSuchOption)
    }

    pub(super) fn highlight_cell(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        self.check_option(question, option)?;
        self.table_mut(question)?.cell = Some(option);
        Ok(())
    }

    pub(super) fn move_cell(&mut self, question: QuestionIndex, right: bool) {
        let count = self.table(question).map_or(1, |(table, _)| table.options.len());
        let from = self.highlighted_cell().map_or(0, |option| option.0 - 1);
        if let Some(table) = self.questions[question].table_mut() {
            table.cell = Some(OptionIndex::at((from + if right { 1 } else { count - 1 }) % count));
        }
    }

    /// With no option, the row is left blank.
    pub(super) fn pick_in_row(
        &mut self,
        question: QuestionIndex,
        row: usize,
        option: Option<OptionIndex>,
    ) -> Result<(), Problem> {
        let table = self.table_mut(question)?;
        table.stops.get(row).ok_or(Problem::NoSuchOption)?;
        let is_current = table.row == row;
        if let Some(option) = option {
            self.check_option(question, option)?;
            if is_current {
                self.settle_line_for_pick(question, option)?;
            }
            self.table_mut(question)?.note_answer(row);
        }
        self.questions[question].line = None;
        self.draft.pick_in_row(question, row, option);
        Ok(())
    }

    /// A row keeps its letter wherever the table is scrolled to, if there are letters enough.
    pub(super) fn start_jump(&mut self, first_in_view: usize) -> Result<(), Problem> {
        let table = self.table_mut(self.question().ok_or(Problem::NotHere)?)?;
        table.jump_from = Some(first_in_view.min(table.stops.len().saturating_sub(JUMP_LETTERS.len())));
        Ok(())
    }

    /// Takes the key that follows the one for jumping. False if it has its usual meaning.
    pub(super) fn finish_jump(&mut self, intent: &Intent) -> bool {
        let Some(table) = self.question().and_then(|question| self.questions[question].table_mut()) else {
            return false;
        };
        let Some(from) = table.jump_from.take() else { return false };
        let Intent::Type(text) = intent else { return matches!(intent, Intent::Back | Intent::Jump(_)) };
        let offset = JUMP_LETTERS.iter().position(|letter| [*letter] == text.as_bytes());
        match offset.and_then(|offset| table.stops.get(from + offset).copied()) {
            Some(row) => self.stop_at(row),
            // A row's number must not answer the current row.
            None => table.jump_from = Some(from),
        }
        true
    }
}
