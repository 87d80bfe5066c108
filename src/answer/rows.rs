//! The edits of a table's rows, and what the rows come to.

use super::draft::typed;
use super::outcome::written;
use super::{Draft, RowAnswer, RowEntry, TooLong};
use crate::form::{OptionIndex, QuestionIndex};

impl Draft {
    /// With no option, the row is left blank.
    pub fn pick_in_row(&mut self, question: QuestionIndex, row: usize, pick: Option<OptionIndex>) {
        let entry = self.entry_mut(question);
        entry.touched = true;
        let row = entry.rows.entry(row).or_default();
        (row.pick, row.touched) = (pick, true);
    }

    pub fn set_row_note(&mut self, question: QuestionIndex, row: usize, note: &str) -> Result<(), TooLong> {
        let note = typed(note)?;
        self.entry_mut(question).change_row(row, |row| row.note = note);
        Ok(())
    }

    /// Picks what `choose` gives in each row that the person has said nothing about. That replaces a default.
    pub fn fill_rows(&mut self, question: QuestionIndex, choose: impl Fn(usize) -> Option<OptionIndex>) {
        for row in 0..self.form()[question].table().map_or(0, |table| table.rows.len()) {
            if let Some(option) = choose(row).filter(|_| self.entry(question).row(row).is_open()) {
                self.pick_in_row(question, row, Some(option));
            }
        }
    }

    pub fn recommend_rows(&mut self, question: QuestionIndex) {
        let form = self.form().clone();
        self.fill_rows(question, |row| form[question].table()?.recommended_in(row).map(OptionIndex::at));
    }

    /// The positions of the rows that have no pick.
    pub fn blank_rows(&self, question: QuestionIndex) -> impl Iterator<Item = usize> {
        let count = self.form()[question].table().map_or(0, |table| table.rows.len());
        (0..count).filter(move |&row| self.entry(question).row(row).pick.is_none())
    }

    pub(super) fn row_answers(&self, question: QuestionIndex) -> Vec<RowAnswer> {
        let Some(table) = self.form()[question].table() else { return Vec::new() };
        let answers = table.rows.iter().enumerate().map(|(position, row)| {
            let said = self.entry(question).row(position);
            let picked = said.pick.and_then(|option| table.options.position_of(option));
            let selected = picked.map(|position| table.options.pick(position)).into_iter().collect();
            RowAnswer { label: row.label.clone(), state: said.state(), selected, note: written(&said.note) }
        });
        answers.collect()
    }
}

impl From<&RowAnswer> for RowEntry {
    fn from(answer: &RowAnswer) -> Self {
        Self {
            pick: answer.selected.first().map(|pick| pick.index),
            touched: answer.state == super::AnswerState::Answered,
            note: answer.note.clone().unwrap_or_default(),
            ..Self::default()
        }
    }
}
