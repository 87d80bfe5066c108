//! Where an editor's text breaks into rows. After an edit only the rows near it are wrapped again.
//!
//! One letter can move every later break of a long unbroken text. Those stay where they were, which leaves one short
//! row between the new and the old, and they are put right when the caret comes near.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::markup;

const TAB: &str = "    ";
/// So many rows to each side of the caret are always right, which is more than a field shows.
const EXACT_ROWS: usize = 80;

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
    /// Somewhere there may be a short row.
    has_seam: bool,
    /// The row around which that has been ruled out since the last edit.
    exact_around: Option<usize>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { starts: vec![0], width: None, has_seam: false, exact_around: None }
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn fit(&mut self, text: &str, width: usize, caret: usize) {
        if self.width != Some(width) {
            let starts = std::iter::successors(Some(0), |start| next_start(text, *start, width)).collect();
            *self = Self { starts, width: Some(width), ..Self::default() };
        }
        let row = self.row_of(caret);
        if self.has_seam && self.exact_around != Some(row) {
            let until = self.starts.get(row + EXACT_ROWS).copied().unwrap_or(text.len());
            self.wrap_again(text, width, row.saturating_sub(EXACT_ROWS), until);
            self.exact_around = Some(self.row_of(caret));
        }
    }

    /// `text` has had the bytes at `old` replaced by `length` others.
    pub fn update(&mut self, text: &str, old: Range<usize>, length: usize) {
        let Some(width) = self.width else { return };
        // A shortened word can move up a row, and the row above that looked ahead into it.
        let first = self.row_of(old.start).saturating_sub(2);
        self.starts.drain(first + 1..=self.row_of(old.end));
        for start in &mut self.starts[first + 1..] {
            *start = (*start + length).wrapping_sub(old.len());
        }
        self.wrap_again(text, width, first, old.start + length);
        self.exact_around = None;
    }

    /// Wraps from the row `first` past the offset `until`, and on until the breaks are the old ones or far enough away.
    fn wrap_again(&mut self, text: &str, width: usize, first: usize, until: usize) {
        let (mut new, mut kept, mut beyond) = (Vec::new(), self.len(), 0);
        for next in std::iter::successors(Some(self.starts[first]), |start| next_start(text, *start, width)).skip(1) {
            if next > until {
                let old = self.starts.partition_point(|start| *start < next);
                let is_in_step = self.starts.get(old) == Some(&next);
                beyond += 1;
                if is_in_step || (beyond > EXACT_ROWS && old < self.len()) {
                    self.has_seam |= !is_in_step;
                    new.extend((!is_in_step).then_some(next));
                    kept = old;
                    break;
                }
            }
            new.push(next);
        }
        self.starts.splice(first + 1..kept, new);
    }

    /// Before the text is first drawn it is one row.
    pub fn start_of_row_at(&self, offset: usize) -> usize {
        self.starts[self.row_of(offset)]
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

/// Where the row after the one at `start` begins: after a line break, else after the last space that fits or
/// beside a wide character, else wherever the row is full.
fn next_start(text: &str, start: usize, width: usize) -> Option<usize> {
    // Printable ASCII takes a cell for each byte, and is many times quicker to look through than graphemes are.
    let is_plain = |ahead: &&[u8]| ahead.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if let Some(ahead) = text.as_bytes().get(start..start + width + 2).filter(is_plain).filter(|_| width > 0) {
        return Some(start + memchr::memrchr(b' ', &ahead[..=width]).map_or(width, |space| space + 1));
    }
    let mut used = 0;
    let (mut gap, mut previous) = (None, "");
    for (at, grapheme) in text[start..].grapheme_indices(true) {
        let end = start + at + grapheme.len();
        if grapheme == "\n" {
            return Some(end);
        }
        let cells = cells(grapheme);
        used += cells;
        if at > 0 && markup::breaks_without_space(previous, grapheme) {
            gap = Some(start + at);
        }
        previous = grapheme;
        if used > width && at > 0 {
            // A space may hang in the column that is kept for the caret.
            return Some(if grapheme == " " { end } else { gap.unwrap_or(start + at) });
        }
        if grapheme == " " {
            gap = Some(end);
        }
    }
    None
}
