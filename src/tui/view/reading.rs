//! The text to be read: context, question and preview in their places, and all of it in full in the reader.

use std::rc::Rc;

use super::chrome::WIDEST_TAB;
use super::text::{self, Line, Text, muted, span};
use super::{Drawing, hints, table};
use crate::form::{Opt, QuestionIndex, TableRow, shortened};
use crate::markup;
use crate::session::{Dialog, OptionList, Session, Stop, review, wording};
use crate::tui::keymap::Action;
use crate::tui::state::{App, Overlay};
use crate::tui::theme::Role;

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
            _ if app.overlay.is_some() => text::wrapped(wording::HOW_TO_ANSWER, width, Role::Muted),
            (Some(Dialog::Cancel), _) => {
                let kept = app.session.has_work().then_some(wording::WORK_NOT_SENT);
                let question = text::wrapped(wording::CONFIRM_CANCEL, width, Role::Text.bold());
                [question, text::wrapped(kept.unwrap_or(""), width, Role::Muted)].concat()
            }
            (Some(Dialog::Explain), at) => {
                let about = at.map(|at| review::without_markdown(&app.form[at].text)).unwrap_or_default();
                let about = at.map(|_| text::shortened(vec![muted(format!("“{}”", shortened(&about, width)))], width));
                let question = text::wrapped(wording::WHAT_TO_EXPLAIN, width, Role::Text.bold());
                [question, about.into_iter().collect(), text::wrapped(wording::AFTER_EXPLAINING, width, Role::Muted)]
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
        self.view.cache.get(shown, width, || match (shown, app.focused_options(), app.question()) {
            (Text::Preview(position), Some(list), _) => preview(app, list, position, width),
            (Text::RowDetails(row), ..) => table::details(app, row, width),
            (Text::File, _, Some(question)) => preview_and_file(&app.session, "", &question.file, width),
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
        let top = self.metrics.scrolled_to.unwrap_or(self.app.scroll).min(self.metrics.scroll_limit);
        let below = self.metrics.scroll_limit - top;
        let mark = span(text::more(top, below) + if below > 0 { key } else { "" }, Role::More);
        lines[top..top + page].iter().cloned().chain([vec![mark]]).take(height).collect()
    }

    /// An overlay that is one long text.
    pub(super) fn reading(&mut self) {
        let (app, width) = (&*self.app, self.width);
        let lines = self.view.cache.get(Text::Reading, width, || in_full(app, width));
        let mut notices = self.notices();
        notices.truncate(self.height / 4);
        let (has_rule, has_hints) = (self.height > 5, self.height > 2 && self.app.hints);
        let has_search = self.app.search.is_some() && self.height > 1;
        let room =
            self.height - notices.len() - [has_rule, has_hints, has_search].map(usize::from).iter().sum::<usize>();
        let page = if lines.len() > room { room.saturating_sub(1).max(1) } else { lines.len() };
        let current = self.find(&lines, page);
        let (rule, mut shown) = (self.rule(), self.scrolled(&lines, room, ""));
        let top = self.metrics.scrolled_to.unwrap_or(self.app.scroll).min(self.metrics.scroll_limit);
        self.mark_matches(&mut shown[..page.min(room)], top, current);
        self.lines.extend(has_rule.then_some(rule).into_iter().chain(shown).chain(notices));
        if has_search {
            self.search_line(current);
        }
        if has_hints {
            self.lines.extend((self.lines.len() + 1 < self.height).then(Line::new));
            self.hints();
        }
    }
}

fn preview(app: &App, list: &OptionList, position: usize, width: usize) -> Vec<Line> {
    let option = &list.options()[position];
    preview_and_file(&app.session, &option.preview, &option.file, width)
}

/// Either may be empty.
pub fn preview_and_file(session: &Session, preview: &str, file: &str, width: usize) -> Vec<Line> {
    let parts = [markup::preview_lines(preview, width), markup::file_lines(file, session.round().files(), width)];
    text::paragraphs(parts.map(|lines| text::styled(lines, Role::Text)))
}

/// A question's file goes in the preview pane, where it scrolls, unless options or rows need that pane.
fn has_file_in_pane(app: &App, at: QuestionIndex) -> bool {
    let question = &app.form[at];
    !question.file.is_empty()
        && !question.choice().is_some_and(|choice| choice.options.iter().any(Opt::has_preview))
        && !question.table().is_some_and(|table| table.rows.iter().any(TableRow::has_details))
}

fn question(app: &App, at: QuestionIndex, width: usize) -> Vec<Line> {
    let question = &app.form[at];
    let mut lines = text::markdown(&question.text, width, Role::Text.bold());
    lines.extend(text::markdown(&question.description, width, Role::Text));
    lines.extend(text::wrapped(&wording::guide(question), width, Role::Muted));
    lines.extend(question.table().into_iter().flat_map(|table| table::legend(&app.session, table, width)));
    if app.overlay.is_some() || !has_file_in_pane(app, at) {
        lines.extend(preview_and_file(&app.session, "", &question.file, width));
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

/// Everything that the form may have cut short where the cursor is.
fn in_full<'a>(app: &'a App, width: usize) -> Vec<Line> {
    let plain = |text: &str| text::wrapped(text, width, Role::Text);
    let bold = |text: &str| text::wrapped(text, width, Role::Text.bold());
    let parts = match (&app.overlay, app.at()) {
        (Some(Overlay::Closing(notice)), _) => vec![bold(&notice.message), plain(&notice.text)],
        (_, None) => vec![plain(&review::in_words(Some(&app.form), &app.draft().preview()))],
        (_, Some(at)) => {
            // These have part of one line in the form.
            let if_long = |text: &'a str| if markup::width(text) > (width / 3).min(WIDEST_TAB - 2) { text } else { "" };
            let mut parts = vec![
                bold(if_long(&app.form.title)),
                text::markdown(&app.form.context, width, Role::Text),
                bold(if_long(&app.form[at].header)),
                question(app, at, width),
                text::wrapped(if_long(&app.form[at].placeholder), width, Role::Muted),
            ];
            if let Some((position, list)) = app.previewed().zip(app.options()) {
                let option = &list.options()[position];
                let description = text::markdown(&option.description, width, Role::Text);
                parts.push([bold(&list.options().pick(position).label), description].concat());
                parts.push(preview(app, list, position, width));
            }
            if let Some((table, state)) = app.session.table(at) {
                parts.push([bold(&table.rows[state.row()].label), table::details(app, state.row(), width)].concat());
            }
            if let (Stop::Status, Some(crate::source::Status::Failed(failure))) =
                (app.session.cursor().stop, app.options().and_then(OptionList::status))
            {
                parts.push(plain(&failure.to_string()));
            }
            parts
        }
    };
    let others = app.session.other_texts_here().filter(|_| !app.session.is_over());
    let others = others.map(|other| [bold(&wording::other_text(app.draft(), other.slot)), plain(&other.text)].concat());
    text::paragraphs(parts.into_iter().chain(others))
}
