//! The reader: all that the form may have cut short, in full. A file in it has a cursor, and takes notes under its lines.
//! Only the lines in view are wrapped and coloured.

use std::rc::Rc;

use super::Drawing;
use super::chrome::WIDEST_TAB;
use super::reading::question;
use super::rows::Drawn;
use super::text::{self, Line, Text, blank, muted, span};
use crate::answer::{FileOwner, Lines};
use crate::form::{Picking, one_line};
use crate::markup;
use crate::session::{OptionList, Slot, Stop, review, wording};
use crate::source::Status;
use crate::tui::state::{App, Follow, Overlay, PARTS, Reader, ShownFile, Spot};
use crate::tui::theme::Role;

/// The rows of a line that is longer than this many bytes are kept from frame to frame.
const LONG_LINE: usize = 2000;
/// The cursor's mark, before each line of a reader that has one.
const CURSOR_CELLS: usize = 2;

struct Document {
    /// Those of the parts that are files are empty.
    texts: Vec<Rc<[Line]>>,
    files: Vec<ShownFile>,
    lengths: [usize; PARTS],
    reader: Option<Reader>,
    /// The match that the search is at.
    current: Option<usize>,
}

impl Document {
    fn len(&self) -> usize {
        self.lengths.iter().sum()
    }

    fn file(&self, part: usize) -> Option<&ShownFile> {
        self.files.iter().find(|file| file.part == part)
    }

    /// Every line's text, for a search.
    fn plain_lines(&self) -> impl Iterator<Item = String> {
        (0..PARTS).flat_map(|part| {
            let code = self.file(part).into_iter().flat_map(|file| &file.listing.lines).map(|line| line.text.clone());
            self.texts[part].iter().map(|line| line.iter().map(|piece| &*piece.content).collect()).chain(code)
        })
    }
}

impl Drawing<'_> {
    fn document(&mut self) -> Document {
        let (app, reader) = (&*self.app, self.app.reader());
        let width = self.width.saturating_sub(if reader.is_some() { CURSOR_CELLS } else { 0 }).max(1);
        let files = if reader.is_some() { app.shown_files() } else { Vec::new() };
        let texts: Vec<_> = (0..PARTS)
            .map(|part| self.view.cache.get(Text::Reading(part), width, || text_of(app, part, width)))
            .collect();
        let length = |part: usize| {
            files.iter().find(|file| file.part == part).map_or(texts[part].len(), |it| it.listing.lines.len())
        };
        Document { lengths: std::array::from_fn(length), texts, files, reader, current: None }
    }

    pub(super) fn reader(&mut self) {
        self.view.columns.list = self.width;
        let mut document = self.document();
        let mut notices = self.notices();
        notices.truncate(self.height / 4);
        let answer = self.answer_below_reader(document.reader.is_some());
        let (has_rule, has_hints) = (self.height > 5, self.height > 2 && self.app.hints);
        let has_search = self.app.search.is_some() && self.height > 1;
        let others = notices.len()
            + answer.lines.len()
            + [has_rule, has_hints, has_search].map(usize::from).iter().sum::<usize>();
        let room = self.height.saturating_sub(others).max(1);
        let is_cut =
            self.first_that_fits(&document, document.len(), room) > 0 || self.item(&document, 0).lines.len() > room;
        let page = if is_cut { room.saturating_sub(1).max(1) } else { room };

        let found = self.find(|| document.plain_lines().collect());
        document.current = found.map(|(current, _)| current);
        let top = self.scroll_document(&mut document, page, found.and_then(|(_, line)| line));
        let rule = self.rule();
        self.lines.extend(has_rule.then_some(rule));
        let below = self.put_page(&document, top, page);
        if is_cut && room > 1 {
            self.lines.resize(usize::from(has_rule) + page, Line::new());
            let place = document.reader.and_then(|reader| place_in_words(&document, reader.cursor)).unwrap_or_default();
            let mark = vec![span(text::more(top, below), Role::More)];
            let place = text::shortened(vec![muted(place)], self.width.saturating_sub(text::width(&mark) + 2));
            self.lines.push(text::spread(mark, place, self.width));
        }
        self.put(answer, None);
        self.lines.extend(notices);
        if has_search {
            self.search_line(document.current);
        }
        if has_hints {
            self.lines.extend((self.lines.len() + 1 < self.height).then(Line::new));
            self.hints();
        }
    }

    /// The line at the top. `found` is that of a match which has to be in view.
    fn scroll_document(&mut self, document: &mut Document, page: usize, found: Option<usize>) -> usize {
        let (limit, lengths) = (self.first_that_fits(document, document.len(), page), document.lengths);
        (self.metrics.scroll_limit, self.metrics.part_lengths) = (limit, lengths);
        let mut top = document.reader.map_or(self.app.scroll, |reader| reader.top).min(limit);
        if let Some((reader, line)) = document.reader.as_mut().zip(found) {
            *reader = Reader { cursor: Spot::at(line, &lengths), top, ..Reader::default() };
        }
        let cursor =
            document.reader.filter(|it| it.follow != Follow::Not).map(|it| (it.cursor.index(&lengths), it.follow));
        if let Some((line, follow)) = cursor.or(found.map(|line| (line, Follow::Jump))) {
            let least = self.first_that_fits(document, line + 1, page);
            top = match follow {
                _ if (least..=line).contains(&top) => top,
                Follow::Jump => self.first_that_fits(document, line + 1, page / 3 + 1).min(limit).max(least),
                Follow::Step | Follow::Not => top.clamp(least, line),
            };
        }
        self.metrics.scrolled_to = Some(top);
        if let Some(reader) = document.reader {
            self.app.set_reader(Reader { top, ..reader });
        }
        top
    }

    /// The first of the lines before `end` from which on they all fit these rows, or else the last of them.
    fn first_that_fits(&mut self, document: &Document, end: usize, rows: usize) -> usize {
        let mut used = 0;
        let mut fits = |index: &usize| {
            used += self.item(document, *index).lines.len();
            used <= rows
        };
        (0..end).rev().take_while(&mut fits).last().unwrap_or(end.saturating_sub(1))
    }

    /// Returns how many lines are below the page.
    fn put_page(&mut self, document: &Document, top: usize, page: usize) -> usize {
        let (end, mut next) = (self.lines.len() + page, top);
        while next < document.len() && self.lines.len() < end {
            let (mut item, room) = (self.item(document, next), end - self.lines.len());
            if let Some(reader) = document.reader.filter(|it| it.cursor.index(&document.lengths) == next && next == top)
            {
                let hidden = item.lines.len().saturating_sub(room);
                let above = item.caret.map_or(reader.rows_above, |(_, y, _)| (y + 1).saturating_sub(room)).min(hidden);
                item.lines.drain(..above);
                item.caret = item.caret.map(|(x, y, top_line)| (x, y - above, top_line));
                self.metrics.cursor_rows_below = hidden - above;
            }
            let is_whole = item.lines.len() <= room;
            item.lines.truncate(room);
            item.caret.take_if(|(_, y, _)| *y >= room);
            self.put(item, None);
            next += usize::from(is_whole);
        }
        (self.metrics.scroll_step, self.metrics.rows_in_view) = ((next - top).saturating_sub(1).max(1), Some(page));
        document.len() - next
    }

    /// The rows of the line with this index, and of the notes under it.
    fn item(&mut self, document: &Document, index: usize) -> Drawn {
        let spot = Spot::at(index, &document.lengths);
        let mark = |line: Line| {
            document.current.map_or(line.clone(), |current| self.view.matches.marked(line, index, current))
        };
        let Some(reader) = document.reader else {
            return Drawn {
                lines: document.texts[spot.part].get(spot.line).cloned().map(mark).into_iter().collect(),
                ..Drawn::default()
            };
        };
        let (has_cursor, width) =
            (reader.cursor.index(&document.lengths) == index, self.width.saturating_sub(CURSOR_CELLS).max(1));
        let Some(file) = document.file(spot.part) else {
            let line = mark(document.texts[spot.part][spot.line].clone());
            return Drawn { lines: vec![with_cursor(line, has_cursor, false, self.width)], ..Drawn::default() };
        };
        let range = reader
            .anchor
            .filter(|_| reader.cursor.part == spot.part)
            .and_then(|it| file.listing.lines_between(it, reader.cursor.line));
        let writing =
            reader.writing.and_then(|slot| if let Slot::LineNote(.., lines) = slot { Some(lines) } else { None });
        let is_marked = range
            .or(writing.filter(|_| reader.cursor.part == spot.part))
            .is_some_and(|it| file.listing.is_among(spot.line, it));
        let rows = match file.listing.lines[spot.line].text.len() > LONG_LINE && document.current.is_none() {
            true => self
                .view
                .cache
                .get(Text::LongLine(index), width, || code_rows(file, spot.line, &file.listing.spans(spot.line), width))
                .to_vec(),
            false => {
                let spans = file.listing.spans(spot.line);
                let spans = document
                    .current
                    .map_or(spans.clone(), |current| self.view.matches.marked_code(spans, index, current));
                code_rows(file, spot.line, &spans, width)
            }
        };
        let rows = rows
            .into_iter()
            .enumerate()
            .map(|(row, line)| with_cursor(line, has_cursor && row == 0, is_marked || has_cursor, self.width));
        let mut drawn = Drawn { lines: rows.collect(), ..Drawn::default() };

        let mut notes = self.app.notes_under(file, spot.line);
        notes.extend(writing.filter(|lines| has_cursor && !notes.contains(lines)));
        for lines in notes {
            let slot = Slot::LineNote(file.question, file.owner, lines);
            let lead = [vec![blank(CURSOR_CELLS)], note_lead(lines)].concat();
            drawn.append(match reader.writing == Some(slot) && has_cursor {
                true => self.field(slot, lead, t!("your-note"), (self.height / 3).max(1)),
                false => Drawn { lines: note_rows(lead, self.app.session.text(slot), self.width), ..Drawn::default() },
            });
        }
        drawn
    }

    /// The options by their numbers, and the line, so that the question can be answered from the reader.
    fn answer_below_reader(&mut self, has_file: bool) -> Drawn {
        let app = &*self.app;
        let Some(at) = app.at().filter(|_| has_file && app.has_options_in_reader() && self.height > 7) else {
            return Drawn::default();
        };
        let (entry, row) = (app.session.drawn_entry(at), app.session.table(at).map(|(_, table)| table.row()));
        let marks = if matches!(app.form[at].picking(), Picking::One | Picking::OnePerRow) {
            ["○", "●"]
        } else {
            ["[ ]", "[x]"]
        };
        let mut lines = vec![Line::new()];
        for option in app.form[at].options().into_iter().flat_map(|options| options.iter()) {
            let is_picked = row.map_or(entry.is_picked(option.index), |row| entry.row(row).pick == Some(option.index));
            let mark = span(marks[usize::from(is_picked)], if is_picked { Role::Success } else { Role::Muted });
            let label = span(
                format!(" {}", one_line(option.shown_label())),
                if is_picked { Role::Text.bold() } else { Role::Text.into() },
            );
            let cell = text::shortened(vec![muted(format!("{} ", option.index)), mark, label], self.width.min(36));
            if lines.last().is_some_and(|last| !last.is_empty() && text::width(last) + text::width(&cell) > self.width)
            {
                lines.push(Line::new());
            }
            lines.last_mut().into_iter().for_each(|last| last.extend(cell.iter().cloned().chain([blank(3)])));
        }
        lines.iter_mut().for_each(|line| _ = line.pop());
        lines.truncate(self.height / 4);
        let mut drawn = Drawn { lines, ..Drawn::default() };
        drawn.append(self.line(at, 0, 3));
        drawn
    }
}

fn with_cursor(line: Line, has_mark: bool, is_marked: bool, width: usize) -> Line {
    let mark = span(
        if has_mark {
            "❯ "
        } else if is_marked {
            "▏ "
        } else {
            "  "
        },
        Role::Accent.bold(),
    );
    let line = [vec![mark], line].concat();
    if has_mark || is_marked { text::on_current_row(line, width) } else { line }
}

pub fn code_rows(file: &ShownFile, line: usize, spans: &[markup::Span], width: usize) -> Vec<Line> {
    text::styled(file.listing.rows(line, spans, width), Role::Text)
}

/// "  ✎ Note on 42-44: ".
pub fn note_lead(lines: Lines) -> Line {
    let about = match lines.from == lines.to {
        true => t!("note").to_owned(),
        false => t!("note-on-label", label = format!("{}-{}", lines.from, lines.to)),
    };
    vec![blank(2), span(format!("✎ {about}: "), Role::Warning.bold())]
}

pub fn note_rows(lead: Line, note: &str, width: usize) -> Vec<Line> {
    let room = width.saturating_sub(text::width(&lead)).max(1);
    text::hanging(lead, text::wrapped(if note.trim().is_empty() { "…" } else { note }, room, Role::Text))
}

/// "src/db.ts:42 · file 2 of 5".
fn place_in_words(document: &Document, cursor: Spot) -> Option<String> {
    let listing = &document.file(cursor.part)?.listing;
    let lines = listing.lines_between(cursor.line, cursor.line)?;
    let file =
        listing.files.iter().position(|file| file.lines.contains(&cursor.line)).filter(|_| listing.files.len() > 1);
    let file = file
        .map(|file| format!(" · {}", t!("file-number-of-total", number = file + 1, total = listing.files.len())))
        .unwrap_or_default();
    Some(lines.in_words(listing.path(lines.path)?) + &file)
}

/// The text of the part at this position. A file's heading ends the text before it.
fn text_of<'a>(app: &'a App, part: usize, width: usize) -> Vec<Line> {
    let plain = |text: &str| text::wrapped(text, width, Role::Text);
    let bold = |text: &str| text::wrapped(text, width, Role::Text.bold());
    // These have part of one line in the form.
    let if_long = |text: &'a str| if markup::width(text) > (width / 3).min(WIDEST_TAB - 2) { text } else { "" };
    let heading = |owner| {
        let listing = app.at().zip(owner).and_then(|(at, owner)| app.session.listing(at, owner));
        text::styled(listing.map(|listing| listing.heading(width, usize::MAX)).unwrap_or_default(), Role::Text)
    };
    let paragraphs = match (part, &app.overlay, app.at()) {
        (0, Some(Overlay::Closing(notice)), _) => vec![bold(&notice.message), plain(&notice.text)],
        (_, Some(Overlay::Closing(_)), _) => Vec::new(),
        (0, _, None) => vec![plain(&review::in_words(Some(&app.form), &app.draft().preview()))],
        (0, _, Some(at)) => vec![
            text::markdown(app.lead_in_to_read(), width, Role::Text),
            bold(if_long(&app.form.title)),
            text::markdown(&app.form.context, width, Role::Text),
            bold(if_long(&app.form[at].header)),
            question(app, at, width),
            text::wrapped(if_long(&app.form[at].placeholder), width, Role::Muted),
            heading(Some(FileOwner::Question)),
        ],
        (2, _, Some(at)) => {
            let option = app.previewed().zip(app.options()).map(|(position, list)| {
                let option = &list.options()[position];
                (list.options().shown_path(position), &option.description, &option.preview, &option.file)
            });
            let row = app.session.table(at).map(|(table, state)| &table.rows[state.row()]);
            let row = row.map(|row| (row.label.clone(), &row.description, &row.preview, &row.file));
            // Below a file, an option that is only a label would pass for a part of it.
            let has_more = |it: &(String, &String, &String, &String)| {
                app.form[at].file.is_empty()
                    || [it.1.as_str(), it.2, it.3, if_long_label(&it.0, width)].iter().any(|it| !it.is_empty())
            };
            let details = option.or(row).filter(has_more).into_iter().flat_map(|(label, description, preview, _)| {
                let preview = text::styled(markup::preview_lines(preview, width), Role::Text);
                [[bold(&label), text::markdown(description, width, Role::Text)].concat(), preview]
            });
            details.chain([heading(app.detailed())]).collect()
        }
        (4, _, at) => {
            let failure = match (app.session.cursor().stop, app.options().and_then(OptionList::status)) {
                (Stop::Status, Some(Status::Failed(failure))) => failure.to_string(),
                _ => String::new(),
            };
            let field =
                at.filter(|at| app.form[*at].field().is_some()).map_or("", |at| app.session.text(Slot::Text(at)));
            let others = app
                .session
                .other_texts_here()
                .map(|it| [bold(&wording::other_text(app.draft(), it.slot)), plain(&it.text)].concat());
            [plain(&failure), plain(field)].into_iter().chain(others).collect()
        }
        _ => Vec::new(),
    };
    let lines = text::paragraphs(paragraphs);
    if part > 0 && !lines.is_empty() { [vec![Line::new()], lines].concat() } else { lines }
}

/// The label, if the options below the reader shorten it.
fn if_long_label(label: &str, width: usize) -> &str {
    if markup::width(label) + 6 > width.min(36) { label } else { "" }
}
