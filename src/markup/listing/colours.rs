//! Colours a listing piece by piece, so that a huge file opens at once, and marks the words that a diff changes.

use std::ops::Range;
use std::sync::OnceLock;

use similar::{Algorithm, DiffOp};
use unicode_segmentation::UnicodeSegmentation;

use super::{LineKind, ListedLine};
use crate::markup::code::{self, Budget};
use crate::markup::{Line, Role, Span};

/// A hunk or a file of up to this many lines is coloured as a whole. A longer one is coloured in pieces of the second
/// length, and a piece that starts inside a comment or a string is then coloured wrongly.
const WHOLE_LINES: usize = 400;
const PIECE_LINES: usize = 48;
/// In a longer line no words are marked.
const LONGEST_MARKED: usize = 400;

pub(super) struct Chunk {
    pub lines: Range<usize>,
    /// They are of a diff that could not be read as one, and are coloured by their signs.
    is_raw_diff: bool,
    coloured: OnceLock<Vec<Line>>,
}

/// Together they cover every line, in order.
pub(super) fn chunks(lines: &[ListedLine], is_raw_diff: bool) -> Vec<Chunk> {
    let (mut chunks, mut start) = (Vec::new(), 0);
    for section in lines.chunk_by(|one, next| one.section == next.section) {
        for piece in
            section.chunks(if section.len() <= WHOLE_LINES || is_raw_diff { section.len() } else { PIECE_LINES })
        {
            chunks.push(Chunk { lines: start..start + piece.len(), is_raw_diff, coloured: OnceLock::new() });
            start += piece.len();
        }
    }
    chunks
}

impl Chunk {
    pub fn coloured(&self, all: &[ListedLine], path: &str) -> &[Line] {
        let language = if self.is_raw_diff { "diff" } else { path.rsplit(['/', '\\', '.']).next().unwrap_or_default() };
        self.coloured.get_or_init(|| colour(&all[self.lines.clone()], language))
    }
}

/// The old version and the new are coloured apart, since only each by itself is code.
fn colour(lines: &[ListedLine], language: &str) -> Vec<Line> {
    let version = |without: LineKind| {
        let code: String =
            lines.iter().filter(|line| line.kind != without).flat_map(|line| [&line.text, "\n"]).collect();
        code::highlight(&code, language, &mut Budget::default()).into_iter()
    };
    let has_removed = lines.iter().any(|line| line.kind == LineKind::Removed);
    let (mut old, mut new) = (has_removed.then(|| version(LineKind::Added)), version(LineKind::Removed));
    let mut coloured = Vec::with_capacity(lines.len());
    for line in lines {
        let in_old = old.as_mut().filter(|_| line.kind != LineKind::Added).and_then(Iterator::next);
        coloured.push(match line.kind {
            LineKind::Removed => tinted(in_old.unwrap_or_default(), Role::Removed),
            LineKind::Added => tinted(new.next().unwrap_or_default(), Role::Added),
            _ => new.next().unwrap_or_default(),
        });
    }
    for (removed, added) in pairs(lines) {
        let Some([gone, come]) = changed_words(&lines[removed].text, &lines[added].text) else { continue };
        coloured[removed] = marked(std::mem::take(&mut coloured[removed]), &gone);
        coloured[added] = marked(std::mem::take(&mut coloured[added]), &come);
    }
    coloured
}

/// What has no colour of its own gets that of the change.
fn tinted(mut line: Line, role: Role) -> Line {
    line.iter_mut().filter(|span| span.style.role == Role::Text).for_each(|span| span.style.role = role);
    line
}

/// Each removed line with the added one that stands in its place.
fn pairs(lines: &[ListedLine]) -> Vec<(usize, usize)> {
    let (mut pairs, mut removed, mut start) = (Vec::new(), 0..0, 0);
    for run in lines.chunk_by(|one, next| one.kind == next.kind) {
        let positions = start..start + run.len();
        if run[0].kind == LineKind::Added {
            pairs.extend(removed.zip(positions.clone()));
        }
        removed = if run[0].kind == LineKind::Removed { positions } else { 0..0 };
        start += run.len();
    }
    pairs
}

/// The bytes of each line that the other lacks. `None` if the two have too little in common for that to help.
fn changed_words(old: &str, new: &str) -> Option<[Vec<Range<usize>>; 2]> {
    let words = |text| {
        Some(text).filter(|it: &&str| it.len() <= LONGEST_MARKED).map(|it| it.split_word_bounds().collect::<Vec<_>>())
    };
    let (old_words, new_words) = (words(old)?, words(new)?);
    let offset = |words: &[&str], position: usize| words[..position].iter().map(|word| word.len()).sum::<usize>();
    let mut changed = [Vec::new(), Vec::new()];
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        if !matches!(op, DiffOp::Equal { .. }) {
            changed[0].push(offset(&old_words, op.old_range().start)..offset(&old_words, op.old_range().end));
            changed[1].push(offset(&new_words, op.new_range().start)..offset(&new_words, op.new_range().end));
        }
    }
    let changed_bytes: usize = changed.iter().flatten().map(Range::len).sum();
    (2 * changed_bytes <= old.trim_start().len() + new.trim_start().len()).then_some(changed)
}

fn marked(line: Line, ranges: &[Range<usize>]) -> Line {
    let (mut marked, mut offset) = (Line::new(), 0);
    for Span { text, mut style } in line {
        for character in text.chars() {
            style.underline = ranges.iter().any(|range| range.contains(&offset));
            style.bold = style.underline;
            offset += character.len_utf8();
            match marked.last_mut().filter(|last| last.style == style) {
                Some(last) => last.text.push(character),
                None => marked.push(Span::new(character, style)),
            }
        }
    }
    marked
}
