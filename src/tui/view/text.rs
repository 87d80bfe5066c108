//! Styled lines: making them from text and Markdown, cutting them short, and keeping those that are costly to make.

use std::collections::HashMap;
use std::rc::Rc;

use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;

use crate::form::QuestionIndex;
use crate::markup;
use crate::tui::theme::{self, Role};

pub type Span = ratatui::text::Span<'static>;
pub type Line = Vec<Span>;

pub fn span(text: impl Into<String>, style: impl Into<Style>) -> Span {
    Span::styled(text.into(), style)
}

pub fn muted(text: impl Into<String>) -> Span {
    span(text, Role::Muted)
}

pub fn blank(cells: usize) -> Span {
    Span::raw(" ".repeat(cells))
}

pub fn width(line: &[Span]) -> usize {
    // A line holds no tabs, so ASCII takes a cell for each byte.
    line.iter()
        .map(|span| if span.content.is_ascii() { span.content.len() } else { markup::width(&span.content) })
        .sum()
}

pub fn styled(lines: Vec<markup::Line>, base: impl Into<Style>) -> Vec<Line> {
    let base = base.into();
    let convert = |piece: markup::Span| span(piece.text, theme::marked_up(piece.style, base));
    lines.into_iter().map(|line| line.into_iter().map(convert).collect()).collect()
}

pub fn markdown(text: &str, width: usize, base: impl Into<Style>) -> Vec<Line> {
    styled(markup::lines(text, width), base)
}

/// Text that is not Markdown, wrapped. No text gives no lines.
pub fn wrapped(text: &str, width: usize, style: impl Into<Style>) -> Vec<Line> {
    if text.is_empty() {
        return Vec::new();
    }
    styled(markup::wrap(&[markup::Span::new(text, markup::Role::Text)], width), style)
}

/// The parts that have lines, with a blank line between them.
pub fn paragraphs(parts: impl IntoIterator<Item = Vec<Line>>) -> Vec<Line> {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::new())
}

/// Puts `first` before the first line, and as many blanks before the others.
pub fn hanging(first: Line, lines: impl IntoIterator<Item = Line>) -> Vec<Line> {
    let rest = vec![blank(width(&first))];
    let leads = std::iter::once(first).chain(std::iter::repeat(rest));
    leads.zip(lines).map(|(lead, line)| [lead, line].concat()).collect()
}

/// The line in at most `cells`, ending in an ellipsis if it was wider.
pub fn shortened(line: Line, cells: usize) -> Line {
    if width(&line) <= cells {
        return line;
    }
    let mut room = cells.checked_sub(1);
    let mut fits = |grapheme: &&str| {
        room = room.and_then(|room| room.checked_sub(markup::width(grapheme)));
        room.is_some()
    };
    let mut kept: Line = Vec::new();
    for piece in line {
        kept.push(span(piece.content.graphemes(true).take_while(&mut fits).collect::<String>(), piece.style));
    }
    kept.extend((cells > 0).then(|| muted("…")));
    kept
}

/// The line on the current row's background, which runs for this many cells.
pub fn on_current_row(mut line: Line, cells: usize) -> Line {
    line.push(blank(cells.saturating_sub(width(&line))));
    line.into_iter().map(|piece| piece.patch_style(theme::CURRENT_ROW)).collect()
}

/// `left`, and `right` at the far end if both fit.
pub fn spread(left: Line, right: Line, cells: usize) -> Line {
    match cells.checked_sub(width(&left) + width(&right)).filter(|gap| *gap > 1) {
        Some(gap) => [left, vec![blank(gap)], right].concat(),
        None => left,
    }
}

/// The first `height` lines. If there are more, the last says so, and names the key that shows them.
pub fn cut(lines: &[Line], height: usize, cells: usize, key: &str) -> Vec<Line> {
    cut_of(lines, 0, height, cells, key)
}

/// As [`cut`], for a text of which `left_out` more lines follow `lines`.
pub fn cut_of(lines: &[Line], left_out: usize, height: usize, cells: usize, key: &str) -> Vec<Line> {
    let hidden = lines.len().saturating_sub(height) + left_out;
    let mut kept: Vec<_> = lines.iter().take(height).cloned().collect();
    if let Some(last) = kept.last_mut().filter(|_| hidden > 0) {
        let more = span(format!(" {}{key}", more(0, hidden)), Role::More);
        *last = shortened(std::mem::take(last), cells.saturating_sub(markup::width(&more.content)));
        last.push(more);
    }
    kept
}

/// "↑ 3 more  ↓ 21 more".
pub fn more(above: usize, below: usize) -> String {
    let sides = [("↑", above), ("↓", below)].into_iter().filter(|(_, count)| *count > 0);
    sides.map(|(arrow, count)| format!("{arrow} {}", t!("count-more", count))).collect::<Vec<_>>().join("  ")
}

/// A text that is wrapped once, not for every frame. Options are named by position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Text {
    Context,
    Heading,
    Label(usize),
    Description(usize),
    Preview(usize),
    RowDetails(usize),
    File,
    Answer(QuestionIndex),
    /// The titles of all the rows of Review, one line each.
    Titles,
    /// This part of the reader.
    Reading(usize),
    /// The rows of a very long line in the reader, by its index.
    LongLine(usize),
}

#[derive(Default)]
pub struct Cache(HashMap<(Text, usize), Rc<[Line]>>);

impl Cache {
    pub fn get(&mut self, text: Text, width: usize, make: impl FnOnce() -> Vec<Line>) -> Rc<[Line]> {
        self.0.entry((text, width)).or_insert_with(|| make().into()).clone()
    }

    /// Only the context is the same on every question.
    pub fn turn_page(&mut self) {
        self.0.retain(|(text, _), _| *text == Text::Context);
    }
}
