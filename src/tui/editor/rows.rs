//! Where an editor's text breaks into rows. After an edit only the rows that it disturbs are wrapped again.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::markup;

const TAB: &str = "    ";

/// A row as it is drawn.
pub fn shown(row: &str) -> String {
    row.replace('\t', TAB)
}

fn cells(grapheme: &str) -> usize {
    if grapheme == "\t" { TAB.len() } else { markup::width(grapheme) }
}

pub struct Rows {
    /// The offset at which each row starts; never empty.
    starts: Vec<usize>,
    /// None until the text is first drawn.
    width: Option<usize>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { starts: vec![0], width: None }
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn fit(&mut self, text: &str, width: usize) {
        if self.width != Some(width) {
            self.width = Some(width);
            self.starts = std::iter::successors(Some(0), |start| next_start(text, *start, width)).collect();
        }
    }

    /// `text` has had the bytes at `old` replaced by `length` others.
    pub fn update(&mut self, text: &str, old: Range<usize>, length: usize) {
        let Some(width) = self.width else { return };
        // A shortened word can move up a row, and the row above that looked ahead into it.
        let first = self.row_of(old.start).saturating_sub(2);
        let later = self.starts.split_off(first + 1);
        let mut later =
            later.into_iter().filter(|start| *start > old.end).map(|start| start - old.len() + length).peekable();
        let mut start = self.starts[first];
        while let Some(next) = next_start(text, start, width) {
            while later.next_if(|start| *start < next).is_some() {}
            if later.peek() == Some(&next) {
                return self.starts.extend(later);
            }
            self.starts.push(next);
            start = next;
        }
    }

    pub fn range(&self, text: &str, row: usize) -> Range<usize> {
        self.starts[row]..self.starts.get(row + 1).copied().unwrap_or(text.len())
    }

    pub fn cell(&self, text: &str, offset: usize) -> (usize, usize) {
        let row = self.row_of(offset);
        (row, text[self.starts[row]..offset].graphemes(true).map(cells).sum())
    }

    /// The offset in `row` that is nearest to `column`.
    pub fn offset(&self, text: &str, row: usize, column: usize) -> usize {
        let range = self.range(text, row);
        let mut used = 0;
        let mut offset = range.start;
        for (at, grapheme) in text[range.clone()].grapheme_indices(true) {
            offset = range.start + at;
            used += cells(grapheme);
            if used > column {
                return offset;
            }
        }
        // The end of any row but the last is the start of the next.
        if row + 1 == self.len() { range.end } else { offset }
    }

    fn row_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset) - 1
    }
}

/// Where the row after the one at `start` begins: after a line break, else after the last space or wide character that
/// fits, else wherever the row is full.
fn next_start(text: &str, start: usize, width: usize) -> Option<usize> {
    let mut used = 0;
    let mut gap = None;
    for (at, grapheme) in text[start..].grapheme_indices(true) {
        let end = start + at + grapheme.len();
        if grapheme == "\n" {
            return Some(end);
        }
        let cells = cells(grapheme);
        used += cells;
        if used > width && at > 0 {
            // A space may hang in the column that is kept for the caret.
            return Some(if grapheme == " " { end } else { gap.unwrap_or(start + at) });
        }
        if grapheme == " " || cells > 1 {
            gap = Some(end);
        }
    }
    None
}
