//! Draws the state into a buffer that is as high as it needs to be. Only the rows in view are looked at.

mod browser;
mod calendar;
mod chrome;
mod field;
mod hints;
mod layout;
mod line;
mod message;
mod reader;
mod reading;
mod review;
mod rows;
mod search;
mod table;
pub mod text;
mod window;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::layout::{Columns, Heights, Part};
use self::text::{Cache, Line, blank, span};
use super::keymap::Action;
use super::state::{App, FrameMetrics, Hit, Overlay, Rows};
use super::theme::{Caret, Role};
use crate::form::QuestionIndex;
use crate::session::{Guard, OptionList, Slot};

/// The blank column at each side.
const MARGIN: usize = 1;
/// With this many lines a list or a preview is comfortable, and may scroll for the rest.
const AMPLE_LIST: usize = 11;
const AMPLE_PREVIEW: usize = 6;

pub struct Frame {
    pub buffer: Buffer,
    pub caret: Option<Caret>,
}

/// What lasts from one frame to the next.
#[derive(Default)]
pub struct View {
    message: message::MessageLines,
    /// The visit, width and height that the rest is valid for.
    valid_for: (u64, u16, u16),
    /// The tab that `top_row` belongs to, and whether an overlay stood in for it.
    scrolled: (Option<QuestionIndex>, bool),
    /// What the preview pane has been scrolled in.
    previewed: Option<text::Text>,
    cache: Cache,
    columns: Columns,
    matches: search::Matches,
    /// The first row in view, and the first line in view of the field that has the caret.
    top_row: usize,
    top_line: usize,
    /// The form does not shrink while one question is on show, so the hints stay where they are.
    tallest: usize,
    /// The question lacks room, so the row that asks for an explanation shows only under the cursor.
    hides_explain_row: bool,
}

/// One frame in the making. Widths and places leave out the margins.
struct Drawing<'a> {
    app: &'a mut App,
    rows: Rows,
    view: &'a mut View,
    width: usize,
    /// The most lines that the frame may have.
    height: usize,
    lines: Vec<Line>,
    caret: Option<(usize, usize)>,
    /// Without a caret: the field that typing would start, or else the cursor's row.
    typing_starts: Option<(usize, usize)>,
    metrics: FrameMetrics,
    /// The options do not fit with their descriptions, so all but the highlighted one show only the start of theirs.
    compact: bool,
    /// By place in the list, and whether compact.
    row_heights: BTreeMap<(usize, bool), usize>,
    /// The context or a preview has no line at all, so only the hints can say that it is there.
    hides_text: bool,
    /// " · ctrl+f", to follow a mark that there is more to read.
    read_key: String,
}

struct Shares {
    given: Heights,
    /// The parts that get a blank line.
    spaced: Vec<Part>,
    /// Not everything that matters has room.
    is_crowded: bool,
}

impl View {
    pub fn draw(&mut self, app: &mut App, width: u16, height: u16) -> Frame {
        let inner = usize::from(width).saturating_sub(2 * MARGIN).max(1);
        if self.valid_for != (app.visit, width, height) {
            if self.valid_for.1 != width {
                self.cache = Cache::default();
            }
            self.cache.turn_page();
            self.matches = search::Matches::default();
            self.columns = match app.focused_options().zip(app.at()) {
                Some((list, at)) => Columns::new(list, app.draft().entry(at), inner),
                None => (app.focus().and_then(|at| table::columns(&app.session, at, inner)))
                    .unwrap_or(Columns { list: inner, ..Columns::default() }),
            };
            (self.valid_for, self.tallest, self.hides_explain_row) = ((app.visit, width, height), 0, false);
        }
        let list = (app.at(), !app.is_uncovered());
        if std::mem::replace(&mut self.scrolled, list) != list {
            self.top_row = 0;
        }
        let read_key = hints::beside(app, Action::Read);
        let (lines, metrics) = (Vec::new(), FrameMetrics::default());
        let mut drawing = Drawing {
            rows: app.rows(),
            app,
            view: self,
            width: inner,
            height: height.max(1).into(),
            lines,
            caret: None,
            typing_starts: None,
            metrics,
            compact: false,
            row_heights: BTreeMap::new(),
            hides_text: false,
            read_key,
        };
        match drawing.app.overlay {
            Some(Overlay::Collapsed) => drawing.collapsed(),
            Some(Overlay::Browser) => drawing.in_browser(),
            Some(Overlay::Reader | Overlay::Closing(_)) => drawing.reader(),
            _ => drawing.form(),
        }
        drawing.finish(width)
    }
}

impl Drawing<'_> {
    fn form(&mut self) {
        let (context, heading, notices) = (self.context(), self.heading(), self.notices());
        let is_beside = self.view.columns.list < self.width;
        let texts = [context.len(), heading.len(), notices.len()];
        let mut shares = self.share_height(texts);
        if shares.is_crowded && self.app.focus().is_some() && !self.view.hides_explain_row {
            self.view.hides_explain_row = true;
            self.row_heights.clear();
            shares = self.share_height(texts);
        }
        if self.list_height() > shares.given[Part::List] {
            self.compact = true;
            shares = self.share_height(texts);
        }
        let Shares { given, spaced, .. } = shares;
        self.hides_text =
            self.app.at() == Some(QuestionIndex::FIRST) && !context.is_empty() && given[Part::Context] == 0;
        let gap = |part| spaced.contains(&part).then(Line::new);

        let rule = self.rule();
        self.lines.extend((given[Part::Rule] > 0).then_some(rule));
        self.put_cut(&context, given[Part::Context]);
        self.lines.extend(gap(Part::Context));
        if given[Part::Tabs] > 0 {
            self.tabs();
        }
        self.lines.extend(gap(Part::Tabs));
        let has_file = self.app.focused_question().is_some_and(|question| !question.file.is_empty());
        self.metrics.file_scrolls = has_file && heading.len() > given[Part::Question];
        self.put_cut(&heading, given[Part::Question]);
        self.lines.extend(gap(Part::Question));
        if given[Part::Filter] > 0 {
            match &self.app.overlay {
                Some(Overlay::Actions(list)) => self.action_filter(list.filter.clone()),
                _ if self.is_table() => self.table_summary(),
                _ => self.filter(),
            }
        }
        let top = self.lines.len();
        self.list(given[Part::List]);
        if is_beside {
            let mut preview = self.preview(given[Part::List]);
            preview.resize(given[Part::List], vec![span("│", Role::Border)]);
            for (line, beside) in self.lines[top..].iter_mut().zip(preview) {
                line.push(blank(self.view.columns.list.saturating_sub(text::width(line)) + 1));
                line.extend(beside);
            }
        }
        let line = self.line_below_list(given[Part::Line]);
        if self.app.focused_options().is_some_and(|list| !list.is_long())
            && matches!(self.app.session.typing_slot(), Slot::Line(_))
        {
            self.typing_starts = Some((2, self.lines.len()));
        }
        self.put(line, None);
        if !is_beside {
            self.lines.extend(gap(Part::Preview));
            let preview = self.preview(given[Part::Preview]);
            self.lines.extend(preview);
        }
        self.lines.extend(text::cut(&notices, given[Part::Notices], self.width, ""));
        self.view.tallest = self.view.tallest.max(given.total());
        self.lines.resize(self.view.tallest - given[Part::Hints], Line::new());
        if given[Part::Hints] > 0 {
            self.hints();
        }
    }

    /// Shares out the height, given the lines of these three texts.
    fn share_height(&mut self, [context, heading, notices]: [usize; 3]) -> Shares {
        let has_tabs = self.app.is_uncovered() && (self.app.form.questions.len() > 1 || self.app.at().is_none());
        let is_beside = self.view.columns.list < self.width;
        let (mut list, preview) = (self.list_height(), self.preview_height());
        if self.app.focused_options().is_some_and(OptionList::awaits_consent) {
            // What the person would agree to comes before the rows below No and Yes.
            list = list.min(self.height.saturating_sub(heading + 1).max(3));
        }

        let mut wants = Heights::default();
        wants[Part::Rule] = 1;
        wants[Part::Context] = context;
        wants[Part::Tabs] = has_tabs.into();
        wants[Part::Question] = heading;
        wants[Part::Filter] = (self.app.shows_filter() || self.is_table() || self.app.overlay.is_some()).into();
        wants[Part::Line] = self.line_below_list(self.height).lines.len();
        wants[Part::List] = list.max(if is_beside { preview } else { 0 });
        wants[Part::Preview] = if is_beside { 0 } else { preview };
        wants[Part::Notices] = notices;
        wants[Part::Hints] = self.app.hints.into();
        let mut spaced: Vec<_> = layout::SPACED.into_iter().filter(|part| wants[*part] > 0).collect();
        wants[Part::Gaps] = spaced.len();

        let mut needs = wants;
        // After the first question, the context has been read.
        needs[Part::Context] = if self.app.at() == Some(QuestionIndex::FIRST) { context } else { context.min(2) };
        // A table is read as a whole, so blank lines give way to its rows.
        needs[Part::List] = if self.is_table() { list } else { list.min(AMPLE_LIST) };
        needs[Part::Preview] =
            wants[Part::Preview].min(if self.app.shows_file() { self.height } else { AMPLE_PREVIEW });
        let given = wants.share(self.height, &needs);
        spaced.truncate(given[Part::Gaps]);
        Shares { given, spaced, is_crowded: needs.total() > self.height }
    }

    fn is_table(&self) -> bool {
        self.app.focused_question().is_some_and(|question| question.table().is_some())
    }

    fn put_cut(&mut self, lines: &[Line], height: usize) {
        self.metrics.text_is_cut |= lines.len() > height;
        // Blank lines give way first.
        let filled = || lines.iter().filter(|line| text::width(line) > 0);
        let mut shown = match lines.len() > height {
            true => {
                let kept: Vec<_> = filled().take(height).cloned().collect();
                text::cut_of(&kept, filled().count() - kept.len(), height, self.width, &self.read_key)
            }
            false => lines.to_vec(),
        };
        shown.resize(height.min(lines.len()), Line::new());
        self.lines.extend(shown);
    }

    /// Makes the next `height` lines, from this column on, something to click.
    fn hit(&mut self, x: usize, width: usize, height: usize, hit: Hit) {
        let [x, y, width, height] = [x + MARGIN, self.lines.len(), width, height].map(|cells| cells as u16);
        self.metrics.hits.push((Rect::new(x, y, width, height), hit));
    }

    fn finish(mut self, width: u16) -> Frame {
        self.lines.truncate(self.height);
        let area = Rect::new(0, 0, width, self.lines.len() as u16);
        let mut buffer = Buffer::empty(area);
        for (line, y) in self.lines.into_iter().zip(0..) {
            let line: Line = std::iter::once(span(" ".repeat(MARGIN), Role::Text)).chain(line).collect();
            buffer.set_line(0, y, &line.into(), width);
        }
        let is_shown = self.caret.is_some() && self.app.session.guard() != Guard::Inert;
        let cell = |(x, y): (usize, usize)| Position::new(((x + MARGIN) as u16).min(width.saturating_sub(1)), y as u16);
        let position = self.caret.or(self.typing_starts).map(cell).filter(|position| area.contains(*position));
        self.app.scroll = self.metrics.scrolled_to.unwrap_or(self.app.scroll).min(self.metrics.scroll_limit);
        self.metrics.top_row = self.view.top_row;
        self.app.metrics = self.metrics;
        Frame { buffer, caret: position.map(|position| Caret { position, is_shown }) }
    }
}
