//! The text editor behind every field. It moves by whole graphemes, undoes by words, and does no more work
//! for a key in a megabyte of text than the rows around the caret need.

mod rows;

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use self::rows::Rows;
pub use self::rows::shown;
use super::keymap::TextEdit;
use crate::form::after_backspace;

/// How many bytes to each side of the caret a key looks at.
const NEARBY: usize = 4096;

/// `text` stood at `at`, where `length` other bytes stand now.
struct Change {
    at: usize,
    length: usize,
    text: String,
}

#[derive(Default)]
pub struct Editor {
    text: String,
    caret: usize,
    rows: Rows,
    undo: Vec<Change>,
    redo: Vec<Change>,
    /// Whether the last change was a typed character that the next one may join, to be undone together.
    in_word: bool,
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), caret: text.len(), ..Self::default() }
    }

    pub fn at_start(text: &str) -> Self {
        Self { caret: 0, ..Self::new(text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn before_caret(&self) -> &str {
        &self.text[..self.caret]
    }

    pub fn insert(&mut self, text: &str) {
        let typed = text.chars().nth(1).is_none();
        let joins = typed && self.in_word;
        let mut change = self.splice(self.caret..self.caret, text);
        if let Some(last) = self.undo.pop_if(|last| joins && last.at + last.length == change.at) {
            change = Change { length: last.length + change.length, ..last };
        }
        self.record(change);
        self.in_word = typed && !text.contains(char::is_whitespace);
    }

    /// Replaces a part of the text, as one step to undo.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        if self.text[range.clone()] != *text {
            let change = self.splice(range, text);
            self.record(change);
        }
    }

    pub fn set_text(&mut self, text: &str) {
        self.replace(0..self.text.len(), text);
    }

    pub fn apply(&mut self, edit: TextEdit) {
        let caret = self.caret;
        match edit {
            TextEdit::WordLeft => self.caret = self.word_start(),
            TextEdit::WordRight => self.caret = self.word_end(),
            TextEdit::LineStart => self.caret = self.line_start(),
            TextEdit::LineEnd => self.caret = self.line_end(),
            TextEdit::DeleteBack => {
                let start = self.previous();
                self.replace(start + after_backspace(&self.text[start..caret]).len()..caret, "")
            }
            TextEdit::DeleteForward => self.replace(caret..self.next(), ""),
            TextEdit::DeleteWord => self.replace(self.word_start()..caret, ""),
            TextEdit::DeleteToStart => self.replace(self.line_start().min(self.previous())..caret, ""),
            TextEdit::DeleteToEnd => self.replace(caret..self.line_end().max(self.next()), ""),
            TextEdit::Undo => {
                let change = self.undo.pop().map(|change| self.revert(&change));
                self.redo.extend(change);
            }
            TextEdit::Redo => {
                let change = self.redo.pop().map(|change| self.revert(&change));
                self.undo.extend(change);
            }
        }
        self.in_word = false;
    }

    pub fn move_to_end(&mut self) {
        self.caret = self.text.len();
    }

    pub fn step(&mut self, forward: bool) {
        self.caret = if forward { self.next() } else { self.previous() };
    }

    /// Moves the caret a row down or up. False if there is no such row.
    pub fn step_row(&mut self, down: bool) -> bool {
        self.move_rows(if down { 1 } else { -1 })
    }

    /// Moves the caret down by this many rows, or up, as far as there are any. False if it stays in its row.
    pub fn move_rows(&mut self, rows: isize) -> bool {
        let (row, column) = self.caret_cell();
        let target = row.saturating_add_signed(rows).min(self.height() - 1);
        if target != row {
            self.caret = self.rows.offset(&self.text, target, column);
        }
        target != row
    }

    /// Wraps the text to this many cells from now on. Call it before the rows around the caret are drawn.
    pub fn fit(&mut self, width: usize) {
        self.rows.fit(&self.text, width, self.caret);
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, row: usize) -> &str {
        self.text[self.rows.range(&self.text, row)].trim_end_matches('\n')
    }

    /// The caret's row and column.
    pub fn caret_cell(&self) -> (usize, usize) {
        self.rows.cell(&self.text, self.caret)
    }

    fn splice(&mut self, range: Range<usize>, text: &str) -> Change {
        let change = Change { at: range.start, length: text.len(), text: self.text[range.clone()].to_owned() };
        self.text.replace_range(range.clone(), text);
        self.caret = range.start + text.len();
        self.rows.update(&self.text, range, text.len());
        change
    }

    fn record(&mut self, change: Change) {
        self.undo.push(change);
        self.redo.clear();
        self.in_word = false;
    }

    fn revert(&mut self, change: &Change) -> Change {
        self.splice(change.at..change.at + change.length, &change.text)
    }

    /// The text around the caret in which a grapheme or a word is looked for, and where that starts.
    fn nearby(&self) -> (usize, &str) {
        // Flags are told apart by counting from the first of them, so the start has to be that of a row.
        let start = self.rows.start_of_row_at(self.caret.saturating_sub(NEARBY));
        (start, &self.text[start..self.text.floor_char_boundary(self.caret + NEARBY)])
    }

    fn previous(&self) -> usize {
        let (start, text) = self.nearby();
        let mut graphemes = GraphemeCursor::new(self.caret - start, text.len(), true);
        start + graphemes.prev_boundary(text, 0).ok().flatten().unwrap_or(0)
    }

    fn next(&self) -> usize {
        let (start, text) = self.nearby();
        let mut graphemes = GraphemeCursor::new(self.caret - start, text.len(), true);
        start + graphemes.next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
    }

    /// A longer word than is [`NEARBY`] is crossed in parts.
    fn word_start(&self) -> usize {
        let (start, _) = self.nearby();
        let mut words = self.text[start..self.caret].split_word_bound_indices();
        start + words.rfind(|(_, word)| !word.trim().is_empty()).map_or(0, |(at, _)| at)
    }

    fn word_end(&self) -> usize {
        let (start, text) = self.nearby();
        let after = &text[self.caret - start..];
        let mut words = after.split_word_bound_indices();
        self.caret + words.find(|(_, word)| !word.trim().is_empty()).map_or(after.len(), |(at, word)| at + word.len())
    }

    fn line_start(&self) -> usize {
        self.before_caret().rfind('\n').map_or(0, |at| at + 1)
    }

    fn line_end(&self) -> usize {
        self.text[self.caret..].find('\n').map_or(self.text.len(), |at| self.caret + at)
    }
}

#[cfg(test)]
mod tests;
