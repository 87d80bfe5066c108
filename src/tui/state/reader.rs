//! The reader's cursor in a shown file: moving by line, hunk, file and note, marking a range, and writing a note there.

use std::sync::Arc;

use super::{App, Overlay};
use crate::answer::{FileOwner, Lines};
use crate::form::QuestionIndex;
use crate::markup::{LineKind, Listing};
use crate::session::{Intent, Motion, Slot, Stop};
use crate::tui::keymap::{Action, TextEdit};

/// The reader's parts, in order: a text, the question's file, a text, the file of the option or row, and a text.
pub const PARTS: usize = 5;

/// A line of one of the parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub part: usize,
    pub line: usize,
}

/// A file in the reader.
#[derive(Clone)]
pub struct ShownFile {
    pub part: usize,
    pub question: QuestionIndex,
    pub owner: FileOwner,
    pub listing: Arc<Listing>,
}

/// Where the person is in a reader that has a file. It is kept for when they come back.
#[derive(Clone, Copy, Default)]
pub struct Reader {
    pub cursor: Spot,
    /// The other end of the range that is being marked, in the cursor's part.
    pub anchor: Option<usize>,
    /// The note that has the caret.
    pub writing: Option<Slot>,
    /// The line at the top, counted through all parts.
    pub top: usize,
    /// How many rows of the cursor's line are scrolled away, if it is taller than the window.
    pub rows_above: usize,
    pub follow: Follow,
}

/// What the next frame does about the cursor.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Follow {
    /// It shows the cursor with some lines above it.
    #[default]
    Jump,
    Step,
    /// The person is looking elsewhere while they write a note.
    Not,
}

impl Spot {
    pub fn index(self, lengths: &[usize; PARTS]) -> usize {
        lengths[..self.part].iter().sum::<usize>() + self.line.min(lengths[self.part].saturating_sub(1))
    }

    /// Past the end, the last line.
    pub fn at(index: usize, lengths: &[usize; PARTS]) -> Self {
        let mut line = index.min(lengths.iter().sum::<usize>().saturating_sub(1));
        for (part, length) in lengths.iter().enumerate() {
            match line.checked_sub(*length) {
                Some(later) => line = later,
                None => return Self { part, line },
            }
        }
        Self::default()
    }
}

impl ShownFile {
    fn spots(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Spot> {
        (0..self.listing.lines.len()).filter(move |line| is_wanted(*line)).map(|line| Spot { part: self.part, line })
    }

    /// The first changed line of each hunk.
    fn hunks(&self) -> impl Iterator<Item = Spot> {
        let lines = &self.listing.lines;
        let first_change = |start: usize| (start..lines.len()).find(|line| lines[*line].is_change()).unwrap_or(start);
        self.spots(|line| lines[line].kind == LineKind::Hunk)
            .map(move |spot| Spot { line: first_change(spot.line), ..spot })
    }

    /// The first changed line of each file, or else its name.
    fn files(&self) -> impl Iterator<Item = Spot> {
        let first = |lines: std::ops::Range<usize>| {
            lines.clone().find(|line| self.listing.lines[*line].is_change()).unwrap_or(lines.start)
        };
        self.listing.files.iter().map(move |file| Spot { part: self.part, line: first(file.lines.clone()) })
    }
}

impl App {
    /// The option or row whose details are on show.
    pub fn detailed(&self) -> Option<FileOwner> {
        let row = self.session.table(self.at()?).map(|(_, table)| FileOwner::Row(table.row()));
        row.or_else(|| Some(FileOwner::Option(self.options()?.options()[self.previewed()?].index)))
    }

    /// The files that the reader has here.
    pub fn shown_files(&self) -> Vec<ShownFile> {
        let Some(question) = self.at() else { return Vec::new() };
        let file = |(part, owner): (usize, Option<FileOwner>)| {
            Some(ShownFile { part, question, owner: owner?, listing: self.session.listing(question, owner?)? })
        };
        [(1, Some(FileOwner::Question)), (3, self.detailed())].into_iter().filter_map(file).collect()
    }

    /// A file's length is known before any frame, so keys that come with the one that opens the reader find their line.
    pub(super) fn part_lengths(&self) -> [usize; PARTS] {
        let mut lengths = self.metrics.part_lengths;
        for file in self.shown_files() {
            lengths[file.part] = file.listing.lines.len();
        }
        lengths
    }

    /// `None` unless the reader is open and has a file.
    pub fn reader(&self) -> Option<Reader> {
        let files = if matches!(self.overlay, Some(Overlay::Reader)) { self.shown_files() } else { Vec::new() };
        let file = files.last()?;
        let cursor = Spot { part: file.part, line: 0 };
        Some(self.readers.get(&(file.question, file.owner)).copied().unwrap_or(Reader {
            cursor,
            follow: Follow::Step,
            ..Reader::default()
        }))
    }

    pub fn set_reader(&mut self, reader: Reader) {
        if let Some(file) = self.shown_files().last() {
            self.readers.insert((file.question, file.owner), reader);
        }
    }

    /// The file that the reader's cursor is in.
    pub fn file_under_cursor(&self) -> Option<ShownFile> {
        let part = self.reader()?.cursor.part;
        self.shown_files().into_iter().find(|file| file.part == part)
    }

    pub(super) fn open_reader(&mut self) {
        // A row's number is to pick from there.
        if self.is_in_field() && self.question().is_some_and(|question| question.options().is_some()) {
            self.send(Intent::Back);
        }
        self.open_overlay(Overlay::Reader);
    }

    /// Opens the reader at this line of the file of the option or row, or else of the question.
    pub(super) fn open_reader_at(&mut self, owner: FileOwner, line: usize) {
        self.open_reader();
        if let Some(file) = self.shown_files().into_iter().find(|file| file.owner == owner) {
            self.set_reader(Reader { cursor: Spot { part: file.part, line }, ..Reader::default() });
        }
    }

    /// A note whose lines the file no longer has stands at its start.
    pub(super) fn show_lines(&mut self, question: QuestionIndex, owner: FileOwner, lines: Lines) {
        let found = self.session.listing(question, owner).and_then(|listing| listing.positions_of(lines));
        self.open_reader_at(owner, found.map_or(0, |positions| *positions.end()));
    }

    /// The lines of each note that stands under this line.
    pub fn notes_under(&self, file: &ShownFile, line: usize) -> Vec<Lines> {
        let noted = self.session.line_notes(file.question, file.owner).map(|note| note.lines());
        let is_here = |lines: &Lines| {
            file.listing.ends(line, *lines) || (line == 0 && file.listing.positions_of(*lines).is_none())
        };
        noted.filter(is_here).collect()
    }

    /// The note that Enter opens: on the marked range, else the one that the cursor's line has or is in, else a new one.
    fn note_at_cursor(&self) -> Option<Slot> {
        let (Reader { cursor, anchor, .. }, file) = (self.reader()?, self.file_under_cursor()?);
        let existing = self.notes_under(&file, cursor.line).pop().filter(|_| anchor.is_none());
        let lines = existing.or_else(|| file.listing.lines_between(anchor.unwrap_or(cursor.line), cursor.line))?;
        self.session.round().takes_notes().then_some(Slot::LineNote(file.question, file.owner, lines))
    }

    pub fn has_note_at_cursor(&self) -> bool {
        self.note_at_cursor().is_some_and(|slot| !self.session.text(slot).is_empty())
    }

    /// False if the cursor is in no file.
    pub(super) fn start_note(&mut self) -> bool {
        let Some((slot, reader)) = self.note_at_cursor().zip(self.reader()) else { return false };
        let mut cursor = reader.cursor;
        if let Some((Slot::LineNote(.., lines), file)) = Some(slot).zip(self.file_under_cursor()) {
            let reach = cursor.line.min(reader.anchor.unwrap_or(cursor.line))..file.listing.lines.len();
            cursor.line = reach.into_iter().find(|line| file.listing.ends(*line, lines)).unwrap_or(cursor.line);
        }
        self.send(Intent::OtherKey);
        self.editor(slot).move_to_end();
        self.set_reader(Reader { cursor, anchor: None, writing: Some(slot), follow: Follow::Step, ..reader });
        true
    }

    /// Whether this character answers the question from the reader, and so starts no note.
    pub(super) fn answers_from_reader(&self, text: &str) -> bool {
        let is_digit = text.parse().is_ok_and(|it| crate::form::ascii_twin(it).is_ascii_digit());
        self.is_in_line() || (is_digit && self.has_options_in_reader())
    }

    /// Whether the reader shows the options with their numbers.
    pub fn has_options_in_reader(&self) -> bool {
        let is_on_row = matches!(self.session.cursor().stop, Stop::Row(_));
        self.options().is_some_and(|list| list.is_numbered())
            || self
                .at()
                .and_then(|at| self.session.table(at))
                .is_some_and(|(_, table)| table.is_numbered() && is_on_row)
    }

    pub(super) fn can_in_file(&self, action: Action) -> bool {
        use Action::*;
        let has = |is_wanted: fn(&ShownFile) -> bool| !self.is_typing() && self.shown_files().iter().any(is_wanted);
        match action {
            Edit(TextEdit::Undo) => self.is_typing() || self.session.can_undo(),
            Edit(_) | Left | Right | NewLine => self.is_typing(),
            First | Last | Find | RangeUp | RangeDown => !self.is_typing(),
            FindNext | FindPrevious => self.search.is_some() && !self.is_typing(),
            NextHunk | PreviousHunk => has(|file| !file.listing.files.is_empty()),
            NextFile | PreviousFile => has(|file| file.listing.files.len() > 1),
            NextNote | PreviousNote => has(|_| true) && self.session.round().takes_notes(),
            RemoveNote => !self.is_typing() && self.has_note_at_cursor(),
            _ => matches!(
                action,
                Up | Down | PageUp | PageDown | ScrollUp | ScrollDown | Read | Enter | Back | Cancel | Collapse
            ),
        }
    }

    /// Does what the action means in a reader that has a file. False if it means what it does in any reader.
    pub(super) fn act_in_file(&mut self, action: Action) -> bool {
        use Action::*;
        let Some(reader) = self.reader() else { return false };
        let has_readings =
            self.is_in_line() && self.at().and_then(|at| self.session.line(at)).is_some_and(|it| it.is_in_doubt());
        match (action, reader.writing) {
            (Edit(TextEdit::Undo), None) if !self.is_in_line() => _ = self.send(Intent::Undo),
            (Edit(edit), _) => self.edit(|editor| editor.apply(edit)),
            (Left | Right, _) => self.edit(|editor| editor.step(action == Right)),
            (NewLine, _) => self.type_text("\n"),
            (Up | Down, Some(slot)) if self.can_step_in(slot, action == Down) => {}
            (Up | Down, None) if has_readings => {
                _ = self.send(Intent::Move(if action == Up { Motion::Up } else { Motion::Down }))
            }
            (Enter | Back, Some(_)) => self.set_reader(Reader { writing: None, follow: Follow::Step, ..reader }),
            (Enter, None) if self.is_in_line() => _ = self.send(Intent::Enter),
            (Back, None) if self.is_in_line() => _ = self.send(Intent::Back),
            (Back, None) if reader.anchor.is_some() => self.set_reader(Reader { anchor: None, ..reader }),
            (Enter, None) => return self.start_note(),
            (RemoveNote, _) => {
                self.note_at_cursor().into_iter().for_each(|slot| _ = self.send(Intent::Write(slot, String::new())))
            }
            (PageUp | ScrollUp | PageDown | ScrollDown, _) => {
                self.turn_file_page(reader, matches!(action, PageDown | ScrollDown))
            }
            (Up | Down, _) => self.step_in_file(reader, action == Down),
            (RangeUp | RangeDown, _) => self.extend_range(reader, action == RangeDown),
            (First | Last, _) => {
                self.jump_to(Some(Spot::at(if action == First { 0 } else { usize::MAX }, &self.part_lengths())))
            }
            (NextHunk | PreviousHunk, _) => self.jump_among(|file| file.hunks().collect(), action == NextHunk),
            (NextFile | PreviousFile, _) => self.jump_among(|file| file.files().collect(), action == NextFile),
            (NextNote | PreviousNote, _) => {
                let noted = |file: &ShownFile| {
                    let notes = self.session.line_notes(file.question, file.owner);
                    let lines = notes.map(|note| file.listing.positions_of(note.lines()).map_or(0, |it| *it.end()));
                    lines.map(|line| Spot { part: file.part, line }).collect::<Vec<_>>()
                };
                let spots: Vec<_> = self.shown_files().iter().flat_map(noted).collect();
                self.jump_among(|_| spots.clone(), action == NextNote);
            }
            _ => return false,
        }
        true
    }

    fn can_step_in(&mut self, slot: Slot, down: bool) -> bool {
        self.editor(slot).step_row(down)
    }

    fn step_in_file(&mut self, reader: Reader, down: bool) {
        self.send(Intent::OtherKey);
        let (lengths, reader) =
            (self.part_lengths(), Reader { anchor: None, writing: None, follow: Follow::Step, ..reader });
        let index = reader.cursor.index(&lengths);
        self.set_reader(match (down, reader.rows_above) {
            (true, above) if self.metrics.cursor_rows_below > 0 => Reader { rows_above: above + 1, ..reader },
            (false, above @ 1..) => Reader { rows_above: above - 1, ..reader },
            (true, _) => Reader { cursor: Spot::at(index + 1, &lengths), rows_above: 0, ..reader },
            (false, _) => Reader { cursor: Spot::at(index.saturating_sub(1), &lengths), ..reader },
        });
    }

    /// The cursor goes with the page, unless a note is being written at it.
    fn turn_file_page(&mut self, reader: Reader, down: bool) {
        let (lengths, step) = (self.part_lengths(), self.metrics.scroll_step.max(1));
        let moved = |index: usize| if down { index + step } else { index.saturating_sub(step) };
        let (top, rows) = (moved(reader.top).min(self.metrics.scroll_limit), self.metrics.rows_in_view.unwrap_or(1));
        self.set_reader(match reader.writing {
            Some(_) => Reader { top, follow: Follow::Not, ..reader },
            None if down && self.metrics.cursor_rows_below > 0 => {
                Reader { rows_above: reader.rows_above + rows.min(self.metrics.cursor_rows_below), ..reader }
            }
            None if !down && reader.rows_above > 0 => {
                Reader { rows_above: reader.rows_above.saturating_sub(rows), ..reader }
            }
            None => Reader {
                cursor: Spot::at(moved(reader.cursor.index(&lengths)), &lengths),
                top,
                follow: Follow::Step,
                ..Reader::default()
            },
        });
    }

    fn extend_range(&mut self, reader: Reader, down: bool) {
        let Some(file) = self.file_under_cursor() else { return };
        let (anchor, line) = (reader.anchor.unwrap_or(reader.cursor.line), reader.cursor.line);
        let line = if down { (line + 1).min(file.listing.lines.len() - 1) } else { line.saturating_sub(1) };
        self.set_reader(Reader {
            anchor: Some(anchor),
            cursor: Spot { line, ..reader.cursor },
            follow: Follow::Step,
            rows_above: 0,
            ..reader
        });
    }

    /// From the last one it goes round to the first.
    fn jump_among(&mut self, spots: impl Fn(&ShownFile) -> Vec<Spot>, forward: bool) {
        let Some(Reader { cursor, .. }) = self.reader() else { return };
        let all: Vec<_> = self.shown_files().iter().flat_map(spots).collect();
        let (later, earlier) = (all.iter().filter(|it| **it > cursor), all.iter().filter(|it| **it < cursor));
        let next = if forward { later.min().or(all.iter().min()) } else { earlier.max().or(all.iter().max()) };
        self.jump_to(next.copied());
    }

    fn jump_to(&mut self, cursor: Option<Spot>) {
        if let Some((cursor, Reader { top, .. })) = cursor.zip(self.reader()) {
            self.set_reader(Reader { cursor, top, ..Reader::default() });
        }
    }
}
