//! The cursor in a table: the highlighted option of its row, and jumping to a row by letter.

use super::{App, Row};
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Cursor, Edit};
use crate::tui::key::Key;
use crate::tui::keymap::Action;

const JUMP_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl App {
    /// The table and its row that have the cursor.
    pub fn table_row(&self) -> Option<(QuestionIndex, usize)> {
        if let Row::InTable(row) = self.focus()?.list.current() { self.at.zip(Some(row)) } else { None }
    }

    /// The position of the option that Enter takes in the current row. While a note is typed, only one that it names.
    pub fn highlighted_cell(&self) -> Option<usize> {
        let (at, row) = self.table_row()?;
        let named = self.session.table(at)?.1.named();
        let resting = || self.pages[at].cell.unwrap_or_else(|| self.session.start_in_row(at, row));
        named.or_else(|| (!self.list().editing).then(resting))
    }

    /// The letter that leads to this row, while the person is choosing one.
    pub fn jump_letter(&self, row: usize) -> Option<char> {
        JUMP_LETTERS.get(row.checked_sub(self.jump_from?)?).map(|letter| char::from(*letter))
    }

    /// Does what the action means on a table's row. False if it means nothing special there.
    pub(super) fn act_on_table(&mut self, action: Action) -> bool {
        let Some((at, row)) = self.table_row() else { return false };
        let Some((options, rows)) = self.form[at].table().map(|it| (it.options.len(), it.rows.len())) else {
            return false;
        };
        let is_editing = self.list().editing;
        match (action, self.highlighted_cell()) {
            (Action::Enter, Some(cell)) => {
                (self.list_mut().editing, self.pages[at].cell) = (false, None);
                self.take(at, Cursor::Option(OptionIndex::at(cell)));
            }
            (Action::Enter, None) => {
                (self.list_mut().editing, self.pages[at].cell) = (false, None);
                let next = self.session.leave_row(at);
                self.pages[at].follow(&self.session);
                self.follow(next);
            }
            (Action::Toggle, Some(cell)) => {
                let picked = self.draft().entry(at).row(row).pick;
                let option = Some(OptionIndex::at(cell)).filter(|option| picked != Some(*option));
                self.pages[at].cell = Some(cell);
                self.apply(Edit::PickInRow { question: at, row, option });
            }
            (Action::Left, Some(cell)) if !is_editing => self.pages[at].cell = Some((cell + options - 1) % options),
            (Action::Right, Some(cell)) if !is_editing => self.pages[at].cell = Some((cell + 1) % options),
            (Action::SelectAll, _) => {
                self.apply(Edit::SelectAll(at));
                if self.notice.is_none() {
                    self.move_cursor_to(Row::Continue);
                }
            }
            // A row keeps its letter wherever the table is scrolled to, if there are letters enough.
            (Action::Jump, _) => {
                self.jump_from = Some(self.metrics.top_row.min(rows.saturating_sub(JUMP_LETTERS.len())))
            }
            _ => return false,
        }
        true
    }

    /// Takes the key that follows the one for jumping. False if it has its usual meaning.
    pub(super) fn finish_jump(&mut self, key: Key) -> bool {
        let Some(from) = self.jump_from else { return false };
        let character = key.text().filter(char::is_ascii_alphanumeric);
        let offset = JUMP_LETTERS.iter().position(|letter| Some(char::from(*letter)) == character);
        match offset.map(|offset| from + offset).filter(|row| *row < self.list().body.len()) {
            Some(row) => self.move_cursor(row),
            // A row's number must not answer the current row.
            None if character.is_some() => return true,
            None => {}
        }
        self.jump_from = None;
        character.is_some() || matches!(self.meaning(key), Some(Action::Back | Action::Jump))
    }

    pub(super) fn click_cell(&mut self, row: usize, position: usize) {
        let Some(question) = self.at else { return };
        self.move_cursor(row);
        self.apply(Edit::PickInRow { question, row, option: Some(OptionIndex::at(position)) });
    }
}
