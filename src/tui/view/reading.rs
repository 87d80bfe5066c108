//! The text to be read: context, question, preview and file in their places.

use std::rc::Rc;

use super::text::{self, Line, Text, muted, span};
use super::{Drawing, hints, reader, table};
use crate::answer::FileOwner;
use crate::form::{Opt, QuestionIndex, TableRow, shortened};
use crate::markup;
use crate::session::{Dialog, OptionList, Slot, review, wording};
use crate::tui::keymap::Action;
use crate::tui::state::{App, LINES_IN_PANE, ShownFile};
use crate::tui::theme::Role;

/// A diff of more files than this names them only in the reader, so that its code is in view.
const MOST_FILES_IN_PANE: usize = 4;

/// A list of up to this many options makes room for this many lines of any preview, so the form keeps its height.
const STEADY_PREVIEWS: usize = 9;
const STEADY_LINES: usize = 10;

impl Drawing<'_> {
    pub(super) fn context(&mut self) -> Rc<[Line]> {
        if self.app.focus().is_none() {
            return Rc::default();
        }
        self.view
            .cache
            .get(Text::Context, self.width, || text::markdown(&self.app.form.context, self.width, Role::Text))
    }

    pub(super) fn heading(&mut self) -> Rc<[Line]> {
        let (app, width) = (&*self.app, self.width);
        self.view.cache.get(Text::Heading, width, || match (app.session.dialog(), app.at()) {
            _ if app.overlay.is_some() => text::wrapped(t!("how-to-answer"), width, Role::Muted),
            (Some(Dialog::Cancel), _) => {
                let kept = app.session.has_work().then_some(t!("none-of-your-answers-will-be-sent"));
                let question = text::wrapped(t!("cancel-without-answering"), width, Role::Text.bold());
                [question, text::wrapped(kept.unwrap_or(""), width, Role::Muted)].concat()
            }
            (Some(Dialog::Explain), at) => {
                let about = at.map(|at| review::without_markdown(&app.form[at].text)).unwrap_or_default();
                let about = at.map(|_| text::shortened(vec![muted(format!("“{}”", shortened(&about, width)))], width));
                let question = text::wrapped(t!("ask-what-to-explain"), width, Role::Text.bold());
                [
                    question,
                    about.into_iter().collect(),
                    text::wrapped(t!("it-gets-your-answers-so-far"), width, Role::Muted),
                ]
                .concat()
            }
            (None, Some(at)) => question(app, at, width),
            _ => Vec::new(),
        })
    }

    fn preview_width(&self) -> usize {
        let beside = self.width - self.view.columns.list;
        if beside > 0 { beside.saturating_sub(3) } else { self.width.saturating_sub(2) }
    }

    /// What the preview pane shows: a row's details, an option's preview, or else the question's file.
    fn previewed(&self) -> Option<Text> {
        let at = self.app.focus()?;
        match self.app.session.table(at) {
            _ if has_file_in_pane(self.app, at) => Some(Text::File),
            Some((_, table)) => Some(Text::RowDetails(table.row())),
            None => self.app.previewed().map(Text::Preview),
        }
    }

    fn preview_lines(&mut self, shown: Text) -> Rc<[Line]> {
        let (app, width) = (&*self.app, self.preview_width());
        self.view.cache.get(shown, width, || match (shown, app.focused_options()) {
            (Text::Preview(position), Some(list)) => preview(app, list, position, width),
            (Text::RowDetails(row), _) => table::details(app, row, width),
            (Text::File, _) => file(app, FileOwner::Question, width),
            _ => Vec::new(),
        })
    }

    pub(super) fn preview_height(&mut self) -> usize {
        let previewed = self.previewed();
        match previewed {
            Some(Text::File) => return self.preview_lines(Text::File).len(),
            Some(Text::RowDetails(_)) if self.view.columns.list == self.width => return self.detail_height(),
            Some(details @ Text::RowDetails(_)) => return self.preview_lines(details).len(),
            _ => {}
        }
        let Some(list) = self.app.focused_options().filter(|_| self.view.columns.has_previews) else { return 0 };
        let count = Some(list.options().len()).filter(|count| *count <= STEADY_PREVIEWS).unwrap_or(0);
        let steady =
            (0..count).map(|position| self.preview_lines(Text::Preview(position)).len().min(STEADY_LINES)).max();
        steady.max(previewed.map(|shown| self.preview_lines(shown).len())).unwrap_or(0)
    }

    /// The preview behind a bar, in at most `height` lines.
    pub(super) fn preview(&mut self, height: usize) -> Vec<Line> {
        let Some(previewed) = self.previewed() else { return Vec::new() };
        if self.view.previewed.replace(previewed) != Some(previewed) {
            self.app.scroll = 0;
        }
        let lines = self.preview_lines(previewed);
        self.metrics.file_scrolls |= previewed == Text::File && lines.len() > height;
        self.hides_text |= height == 0 && !lines.is_empty();
        let shown = if height < 3 {
            self.metrics.text_is_cut |= lines.len() > height;
            text::cut(&lines, height, self.preview_width(), &self.read_key)
        } else {
            self.scrolled(&lines, height, &hints::beside(self.app, Action::ScrollDown))
        };
        shown.into_iter().map(|line| [vec![span("│ ", Role::Border)], line].concat()).collect()
    }

    /// The part of `lines` that has been scrolled to, and a last line that says how much more there is.
    fn scrolled(&mut self, lines: &[Line], height: usize, key: &str) -> Vec<Line> {
        if lines.len() <= height {
            return lines.to_vec();
        }
        let page = height.saturating_sub(1).max(1);
        (self.metrics.scroll_limit, self.metrics.scroll_step) = (lines.len() - page, page.saturating_sub(1).max(1));
        let top = self.app.scroll.min(self.metrics.scroll_limit);
        let below = self.metrics.scroll_limit - top;
        let mark = span(text::more(top, below) + if below > 0 { key } else { "" }, Role::More);
        lines[top..top + page].iter().cloned().chain([vec![mark]]).take(height).collect()
    }
}

fn preview(app: &App, list: &OptionList, position: usize, width: usize) -> Vec<Line> {
    let option = &list.options()[position];
    let preview = text::styled(markup::preview_lines(&option.preview, width), Role::Text);
    text::paragraphs([preview, file(app, FileOwner::Option(option.index), width)])
}

/// The start of a file of the question on show, with the notes on it. The reader has the rest.
pub fn file(app: &App, owner: FileOwner, width: usize) -> Vec<Line> {
    let Some((question, listing)) = app.at().and_then(|at| Some((at, app.session.listing(at, owner)?))) else {
        return Vec::new();
    };
    let mut lines = text::styled(listing.heading(width, MOST_FILES_IN_PANE), Role::Text);
    let file = ShownFile { part: 0, question, owner, listing };
    for line in 0..file.listing.lines.len().min(LINES_IN_PANE) {
        lines.extend(reader::code_rows(&file, line, &file.listing.spans(line), width));
        for noted in app.notes_under(&file, line) {
            lines.extend(reader::note_rows(
                reader::note_lead(noted),
                app.session.text(Slot::LineNote(question, owner, noted)),
                width,
            ));
        }
    }
    let more = file.listing.lines.len().saturating_sub(LINES_IN_PANE);
    lines.extend((more > 0).then(|| vec![span(text::more(0, more) + &hints::beside(app, Action::Read), Role::More)]));
    lines
}

/// A question's file goes in the preview pane, where it scrolls, unless options or rows need that pane.
fn has_file_in_pane(app: &App, at: QuestionIndex) -> bool {
    let question = &app.form[at];
    !question.file.is_empty()
        && !question.choice().is_some_and(|choice| choice.options.iter().any(Opt::has_preview))
        && !question.table().is_some_and(|table| table.rows.iter().any(TableRow::has_details))
}

pub fn question(app: &App, at: QuestionIndex, width: usize) -> Vec<Line> {
    let question = &app.form[at];
    let mut lines = text::markdown(&question.text, width, Role::Text.bold());
    lines.extend(text::markdown(&question.description, width, Role::Text));
    lines.extend(text::wrapped(&wording::guide(question), width, Role::Muted));
    lines.extend(question.table().into_iter().flat_map(|table| table::legend(&app.session, table, width)));
    if app.overlay.is_none() && !has_file_in_pane(app, at) {
        lines.extend(file(app, FileOwner::Question, width));
    }
    if let Some(consent) = app.session.list(at).and_then(OptionList::consent) {
        lines.extend(text::wrapped(&consent.question, width, Role::Warning.bold()));
        for (name, fact) in consent.facts {
            let name = muted(format!("{name:10}"));
            lines.extend(text::hanging(vec![name], text::wrapped(&fact, width.saturating_sub(10), Role::Text)));
        }
    }
    lines
}
