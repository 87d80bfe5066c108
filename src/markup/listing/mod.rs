//! A shown file as lines that can be reviewed. A diff has both line numbers, and its lines belong to the changed files.
//!
//! Lines are named by their position here. Each is coloured only when it is first asked for.

mod colours;
mod diff;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

use self::colours::Chunk;
use super::code::expand_tabs;
use super::{Line, Role, Span, wrap};
use crate::answer::{Lines, PathId};
use crate::form::Excerpt;

pub struct Listing {
    /// The path with its range, as the call gave it.
    pub name: String,
    pub lines: Vec<ListedLine>,
    /// The files that a diff changes. Empty for any other file, and for a diff that does not parse or is cut.
    pub files: Vec<ChangedFile>,
    /// The shown file's own, and those of `files`.
    paths: Vec<(String, PathId)>,
    chunks: Vec<Chunk>,
    digits: usize,
}

pub struct ListedLine {
    pub kind: LineKind,
    /// Without a diff's sign, and with tabs as spaces.
    pub text: String,
    /// Its numbers in the old version and in the new. A line that is no changed file's has its own number as `new`.
    pub old: Option<usize>,
    pub new: Option<usize>,
    path: usize,
    /// Counts the hunks, and the runs of other lines between them. A range stays within one.
    section: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineKind {
    /// Of a file that is not read as a diff.
    Plain,
    /// Of a diff, outside its hunks: a commit's message, a mode, a rename.
    About,
    /// Starts the changed file at this position.
    File(usize),
    Hunk,
    Context,
    Added,
    Removed,
}

pub struct ChangedFile {
    pub path: String,
    /// "new", "deleted", "binary" or "was old/path". It may be empty.
    pub status: String,
    pub added: usize,
    pub removed: usize,
    /// The positions of its lines, the first of which names it.
    pub lines: Range<usize>,
}

impl ListedLine {
    pub fn is_change(&self) -> bool {
        matches!(self.kind, LineKind::Added | LineKind::Removed)
    }

    /// A range stays among the lines that have the same one.
    pub fn section(&self) -> usize {
        self.section
    }

    /// Its number on this side, if it has one there.
    fn number(&self, removed: bool) -> Option<usize> {
        if removed { self.old.filter(|_| self.kind == LineKind::Removed) } else { self.new }
    }
}

impl ChangedFile {
    /// "src/db.ts  +3 -1  new".
    pub fn spans(&self) -> Line {
        let mut path = Span::new(&self.path, Role::Heading);
        path.style.bold = true;
        let counts =
            [(self.added, '+', Role::Added), (self.removed, '-', Role::Removed)].into_iter().filter(|it| it.0 > 0);
        let counts = counts.map(|(count, sign, role)| Span::new(format!(" {sign}{count}"), role));
        let status = (!self.status.is_empty()).then(|| Span::new(format!(" {}", self.status), Role::Muted));
        [path].into_iter().chain(counts).chain(status).collect()
    }
}

impl Listing {
    pub fn new(name: &str, excerpt: Option<&Excerpt>) -> Self {
        let missing = Excerpt { path: name.to_owned(), first_line: 1, text: t!("copy-of-file-unreadable").into() };
        let Excerpt { path, first_line, text } = excerpt.unwrap_or(&missing);
        let plain = |(line, number)| ListedLine {
            kind: LineKind::Plain,
            text: expand_tabs(line),
            old: None,
            new: Some(number),
            path: 0,
            section: 0,
        };
        let looks_like_diff = diff::looks_like_one(path, text);
        let is_whole = name == path;
        let parsed = (looks_like_diff && is_whole).then(|| diff::read(text)).flatten();
        let diff::Diff { lines, files, paths } = parsed.unwrap_or_else(|| diff::Diff {
            lines: text.lines().zip(*first_line..).map(plain).collect(),
            files: Vec::new(),
            paths: Vec::new(),
        });
        let paths: Vec<_> =
            [path.clone()].into_iter().chain(paths).map(|path| (path.clone(), PathId::of(&path))).collect();
        let numbered =
            lines.iter().filter(|line| !matches!(line.kind, LineKind::About | LineKind::File(_) | LineKind::Hunk));
        let digits = numbered.flat_map(|line| line.old.max(line.new)).max().unwrap_or(1).to_string().len();
        let chunks = colours::chunks(&lines, looks_like_diff && files.is_empty());
        Self { name: name.to_owned(), lines, files, paths, chunks, digits }
    }

    /// What a note is on if it is made from the line at `anchor` to that at `other`. That is the side of the hunk that
    /// the anchor is in, as far as the two reach. A hunk's header stands for all of it.
    pub fn lines_between(&self, anchor: usize, other: usize) -> Option<Lines> {
        let first = self.lines.get(anchor)?;
        if first.kind == LineKind::Hunk {
            let rest = self.lines[anchor + 1..].iter();
            let body = rest.take_while(|line| !matches!(line.kind, LineKind::Hunk | LineKind::File(_)));
            let start = body.clone().position(|line| matches!(line.kind, LineKind::Context | LineKind::Added));
            let start = anchor + 1 + start.unwrap_or(0);
            return self.lines_between(start, (anchor + body.count()).max(start));
        }
        let removed = first.kind == LineKind::Removed;
        let between = self.lines.get(anchor.min(other)..=anchor.max(other))?;
        let mut numbers =
            between.iter().filter(|line| line.section == first.section).filter_map(|line| line.number(removed));
        let from = numbers.next()?;
        Some(Lines { path: self.paths[first.path].1, from, to: numbers.next_back().unwrap_or(from), removed })
    }

    /// Whether the line at this position is one of those.
    pub fn is_among(&self, position: usize, lines: Lines) -> bool {
        let line = &self.lines[position];
        line.number(lines.removed).is_some_and(|it| (lines.from..=lines.to).contains(&it))
            && self.paths[line.path].1 == lines.path
    }

    /// Whether a note on those lines stands under the line at this position.
    pub fn ends(&self, position: usize, lines: Lines) -> bool {
        self.is_among(position, Lines { from: lines.to, ..lines })
    }

    /// The positions of the first of those lines and of the last, if they are here and lie in one hunk.
    pub fn positions_of(&self, lines: Lines) -> Option<RangeInclusive<usize>> {
        let first = (0..self.lines.len()).find(|&it| self.is_among(it, Lines { to: lines.from, ..lines }))?;
        let mut in_section =
            (first..self.lines.len()).filter(|&it| self.lines[it].section == self.lines[first].section);
        Some(first..=in_section.find(|&it| self.ends(it, lines))?)
    }

    /// Of the highest line number.
    pub fn digits(&self) -> usize {
        self.digits
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|(path, _)| path.as_str())
    }

    pub fn path(&self, id: PathId) -> Option<&str> {
        self.paths.iter().find(|(_, other)| *other == id).map(|(path, _)| path.as_str())
    }

    /// The line's text in its colours. Changed words are underlined.
    pub fn spans(&self, position: usize) -> Line {
        let line = &self.lines[position];
        match line.kind {
            LineKind::File(file) => self.files[file].spans(),
            LineKind::About => vec![Span::new(&line.text, Role::Muted)],
            LineKind::Hunk => vec![Span::new(&line.text, Role::Name)],
            LineKind::Plain | LineKind::Context | LineKind::Added | LineKind::Removed => {
                let chunk = &self.chunks[self.chunks.partition_point(|chunk| chunk.lines.end <= position)];
                chunk.coloured(&self.lines, &self.paths[line.path].0)[position - chunk.lines.start].clone()
            }
        }
    }

    /// What stands before the line's text in a terminal: its numbers, and in a diff its sign.
    pub fn gutter(&self, position: usize) -> Line {
        let (line, digits) = (&self.lines[position], self.digits);
        let number =
            |number: Option<usize>| format!("{:>digits$}", number.map(|it| it.to_string()).unwrap_or_default());
        let numbers = |sign, role| {
            vec![Span::new(format!("{} {} ", number(line.old), number(line.new)), Role::Muted), Span::new(sign, role)]
        };
        match line.kind {
            LineKind::Plain => vec![Span::new(format!("{}  ", number(line.new)), Role::Muted)],
            LineKind::About | LineKind::File(_) | LineKind::Hunk => Line::new(),
            LineKind::Context => numbers(" ", Role::Text),
            LineKind::Added => numbers("+", Role::Added),
            LineKind::Removed => numbers("-", Role::Removed),
        }
    }

    /// The line at this position in rows of `width` cells. `spans` are its own, or those with marks added.
    pub fn rows(&self, position: usize, spans: &[Span], width: usize) -> Vec<Line> {
        let gutter = self.gutter(position);
        let indent = wrap::line_width(&gutter);
        // In a narrow window the text needs all the room.
        if width < 3 * indent {
            return wrap::fold_code(&[&gutter, spans].concat(), width);
        }
        let starts =
            std::iter::once(gutter).chain(std::iter::repeat_with(|| vec![Span::new(" ".repeat(indent), Role::Text)]));
        starts.zip(wrap::fold_code(spans, width - indent)).map(|(start, row)| [start, row].concat()).collect()
    }

    /// What stands above the lines: the name, and if a diff changes several files, those with their counts.
    pub fn heading(&self, width: usize, most_files: usize) -> Vec<Line> {
        let several = if self.files.len() > 1 { &self.files[..] } else { &[] };
        let mut name = vec![Span::new(&self.name, Role::Code)];
        if !several.is_empty() {
            let (added, removed) = several.iter().fold((0, 0), |sum, file| (sum.0 + file.added, sum.1 + file.removed));
            name.push(Span::new(
                format!("  {}", t!("count-files-added-removed", added, removed, count = several.len())),
                Role::Muted,
            ));
        }
        let file = |file: &ChangedFile| {
            let mut spans = file.spans();
            spans[0].style = Role::Text.into();
            [vec![Span::new("  ", Role::Text)], spans].concat()
        };
        let files = several.iter().filter(|_| several.len() <= most_files).map(file);
        [name].into_iter().chain(files).flat_map(|line| wrap::fold_code(&line, width)).collect()
    }
}
