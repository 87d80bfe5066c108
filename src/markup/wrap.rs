//! Measures and wraps styled text in terminal cells, by whole graphemes.

use icu_properties::props::{EnumeratedProperty, GeneralCategory, LineBreak, Script};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Line, Role, Span, Style};

pub(super) const TAB: usize = 4;

/// The cells that one line of text takes. A terminal places graphemes one by one, so they are measured one by one.
pub fn width(text: &str) -> usize {
    graphemes(text).map(cells).sum()
}

/// As the library's, but several times faster on ASCII, where a character before another is a grapheme by itself.
fn graphemes(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.as_bytes() {
            [first, second, ..] if first.is_ascii() && second.is_ascii() && *first != b'\r' => 1,
            _ => text.graphemes(true).next()?.len(),
        };
        let (grapheme, rest) = text.split_at(length);
        text = rest;
        Some(grapheme)
    })
}

pub(super) fn line_width(line: &[Span]) -> usize {
    line.iter().map(|span| width(&span.text)).sum()
}

fn cells(grapheme: &str) -> usize {
    match grapheme.as_bytes() {
        b"\t" => TAB,
        [_] => 1,
        _ => grapheme.width(),
    }
}

/// Whether a line may end between two graphemes: beside a wide one, unless that parts punctuation from its words.
pub fn breaks_without_space(before: &str, after: &str) -> bool {
    let closes = |it| {
        use LineBreak as Class;
        let class = Class::for_char(it);
        matches!(class, Class::ClosePunctuation | Class::CloseParenthesis | Class::Exclamation | Class::InfixNumeric)
            || matches!(class, Class::Nonstarter | Class::ConditionalJapaneseStarter | Class::Inseparable)
            || GeneralCategory::for_char(it) == GeneralCategory::FinalPunctuation
    };
    let opens = |it| {
        LineBreak::for_char(it) == LineBreak::OpenPunctuation
            || GeneralCategory::for_char(it) == GeneralCategory::InitialPunctuation
    };
    // Korean has spaces between its words.
    let is_unspaced =
        |grapheme: &str| cells(grapheme) > 1 && !grapheme.starts_with(|it| Script::for_char(it) == Script::Hangul);
    (is_unspaced(before) || is_unspaced(after)) && !after.starts_with(closes) && !before.starts_with(opens)
}

/// Wraps at spaces and between wide characters, and inside a word only if it is longer than a line.
///
/// A newline starts a line and a tab becomes spaces. Only the spaces at a break are dropped. There is always at least
/// one line, and none is wider than `width` unless a single grapheme is.
pub fn wrap(spans: &[Span], width: usize) -> Vec<Line> {
    let mut lines = Lines::new(width);
    let mut gap = Vec::new();
    let mut word: Vec<Cell> = Vec::new();
    for cell in split(spans) {
        let breaks = word.last().is_some_and(|last| breaks_without_space(last.text, cell.text));
        if matches!(cell.text, " " | "\n") || breaks || word.len() > width {
            lines.place(&mut gap, &mut word);
        }
        match cell.text {
            "\n" => {
                lines.place_gap(&mut gap);
                lines.end_line();
            }
            " " => gap.push(cell),
            _ => word.push(cell),
        }
    }
    lines.place(&mut gap, &mut word);
    lines.place_gap(&mut gap);
    lines.finish()
}

/// Cuts one line at the margin and keeps every space.
pub(super) fn fold(line: &[Span], width: usize) -> Vec<Line> {
    let mut lines = Lines::new(width);
    split(line).for_each(|cell| lines.push(cell));
    lines.finish()
}

/// As [`fold`], for a line of code. What continues it is marked, and stands clear of its indentation and a diff's sign.
pub(super) fn fold_code(line: &[Span], width: usize) -> Vec<Line> {
    /// With less room than this, the text needs all of it.
    const NARROWEST: usize = 12;
    let mut lines = Lines::new(width);
    if width >= NARROWEST {
        let is_margin = |(at, cell): &(usize, Cell)| cell.text == " " || (*at == 0 && matches!(cell.text, "+" | "-"));
        let indent = split(line).enumerate().take_while(is_margin).count();
        lines.hang = Some(indent.clamp(1, width / 3));
    }
    for cell in split(line) {
        lines.push(cell);
    }
    lines.finish()
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    width: usize,
    style: Style,
}

fn split(spans: &[Span]) -> impl Iterator<Item = Cell<'_>> {
    spans.iter().flat_map(|span| {
        graphemes(&span.text).flat_map(|grapheme| {
            let (text, count) = if grapheme == "\t" { (" ", TAB) } else { (grapheme, 1) };
            std::iter::repeat_n(Cell { text, width: cells(text), style: span.style }, count)
        })
    })
}

struct Lines {
    width: usize,
    done: Vec<Line>,
    line: Line,
    used: usize,
    /// The column of the mark that starts a continued line.
    hang: Option<usize>,
}

impl Lines {
    fn new(width: usize) -> Self {
        Self { width, done: Vec::new(), line: Line::new(), used: 0, hang: None }
    }

    fn place(&mut self, gap: &mut Vec<Cell>, word: &mut Vec<Cell>) {
        if word.is_empty() {
            return;
        }
        let needed: usize = word.iter().map(|cell| cell.width).sum();
        let start = self.used + gap.len();
        let cut_anyway = needed > self.width && start < self.width;
        if start + needed > self.width && !cut_anyway {
            gap.clear();
            if self.used > 0 {
                self.end_line();
            }
        }
        gap.drain(..).chain(word.drain(..)).for_each(|cell| self.push(cell));
    }

    /// Spaces that end a line never start another.
    fn place_gap(&mut self, gap: &mut Vec<Cell>) {
        gap.truncate(self.width.saturating_sub(self.used));
        gap.drain(..).for_each(|cell| self.push(cell));
    }

    fn push(&mut self, cell: Cell) {
        if self.used > 0 && self.used + cell.width > self.width {
            self.end_line();
            if let Some(column) = self.hang {
                self.line.push(Span::new(" ".repeat(column) + "↳ ", Role::Muted));
                self.used = column + 2;
            }
        }
        self.used += cell.width;
        match self.line.last_mut() {
            Some(span) if span.style == cell.style => span.text.push_str(cell.text),
            _ => self.line.push(Span::new(cell.text, cell.style)),
        }
    }

    fn end_line(&mut self) {
        // A copy has no spare room, which would be most of a short line's memory.
        let mut line = Line::with_capacity(self.line.len());
        line.append(&mut self.line);
        self.done.push(line);
        self.used = 0;
    }

    fn finish(mut self) -> Vec<Line> {
        self.end_line();
        self.done
    }
}
