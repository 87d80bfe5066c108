//! The lines of each kind of row.

use ratatui::style::Style;

use super::layout::badges;
use super::text::{self, Line, Span, Text, blank, muted, span};
use super::{Drawing, calendar, chrome};
use crate::form::{OptionIndex, PATH_SEPARATOR, Picking, Question, one_line, shortened};
use crate::markup;
use crate::session::{OptionList, Slot, Stop, wording};
use crate::source::Status;
use crate::tui::keymap::{ACTIONS, Action};
use crate::tui::state::{Hit, Row};
use crate::tui::theme::Role;

/// An option or an answer that is longer than this is cut short, and read in the reader.
pub const TALLEST_ROW: usize = 8;

#[derive(Default)]
pub struct Drawn {
    pub lines: Vec<Line>,
    /// The caret's column and line, and the first line in view of its field.
    pub caret: Option<(usize, usize, usize)>,
    pub is_cut: bool,
    /// The column at which the text of a field starts.
    pub indent: usize,
    /// How many lines of a field are in view, if not all.
    pub page: Option<usize>,
    /// How many of the last lines stay off the current row's background.
    pub appended: usize,
    /// Parts of the row that can be clicked, each with its column, its line and its width.
    pub hits: Vec<(usize, usize, usize, Hit)>,
}

impl Drawn {
    pub fn append(&mut self, below: Self) {
        let top = self.lines.len();
        self.caret = self.caret.or(below.caret.map(|(x, y, top_line)| (x, y + top, top_line)));
        (self.page, self.appended) = (self.page.or(below.page), self.appended + below.appended);
        self.hits.extend(below.hits.into_iter().map(|(x, y, width, hit)| (x, y + top, width, hit)));
        self.lines.extend(below.lines);
    }
}

/// How a row starts, and the style of its name.
pub struct Look {
    pub cursor: Span,
    pub name: Style,
    pub has_cursor: bool,
}

impl Drawing<'_> {
    /// The row at this place in the list, in at most `limit` lines.
    pub(super) fn row(&mut self, place: usize, limit: usize) -> Drawn {
        let limit = limit.max(1);
        let has_cursor = place == self.rows.cursor && self.rows.has_highlight;
        let look = Look {
            cursor: span(if has_cursor { "❯ " } else { "  " }, Role::Accent.bold()),
            name: if has_cursor { Role::Accent.bold() } else { Role::Text.into() },
            has_cursor,
        };
        let row = match self.rows.at(place) {
            Row::Stop(stop) => stop,
            Row::Action(action, can) => return self.help(action, can, look, limit),
            Row::NoAction => return self.labelled(vec![blank(2)], t!("no-action-matches"), Role::Muted.into(), limit),
        };
        let takes_text = self.app.at().is_some_and(|at| self.app.session.takes_text(at));
        let name = match row {
            Stop::Option(option) => return self.option(option, look, limit),
            Stop::Row(row) => return self.table_row(row, look, limit),
            Stop::Text | Stop::Note | Stop::RoundNote | Stop::Reason | Stop::ToExplain => {
                return self.typed(row, look, limit);
            }
            Stop::Answer(question) => return self.answer(question, look, limit),
            Stop::LineNote(question, position) => return self.line_note(question, position, look, limit),
            Stop::Calendar => return self.calendar(look, limit),
            Stop::Status => return self.status(look, limit),
            Stop::Refuse => t!("no-do-not-load-them").to_owned(),
            Stop::Agree => {
                t!("yes-load-them-from-origin", origin = self.app.question().and_then(origin).unwrap_or_default())
            }
            Stop::UseFilter if takes_text => t!("your-own-answer-text", text = self.typed_at_list()),
            Stop::UseFilter => t!("not-option-text", text = self.typed_at_list()),
            Stop::Continue => t!("continue").into(),
            Stop::Send => t!("send").into(),
            Stop::Explain | Stop::Chat if self.view.hides_explain_row && !has_cursor => return Drawn::default(),
            Stop::Explain => t!("ask-for-explanation").into(),
            Stop::Chat => t!("reply-in-chat").into(),
            Stop::Later => t!("answer-later").into(),
            Stop::Image(place) => return self.image(place, look),
            Stop::Cancel => t!("cancel").into(),
            Stop::Keep => t!("keep-answering").into(),
        };
        let mark = match row {
            Stop::Continue => Some("→"),
            Stop::UseFilter => Some(if takes_text { "+" } else { "✗" }),
            Stop::Explain if self.app.at().is_some() => Some("?"),
            Stop::Chat if self.app.focus().is_some() => Some("»"),
            _ => None,
        };
        let lead = mark.map_or_else(|| vec![look.cursor.clone()], |mark| self.lead(&look, muted(mark)));
        let is_aside = matches!(row, Stop::Explain | Stop::Chat) && self.app.focus().is_some() && !has_cursor;
        self.labelled(lead, &name, if is_aside { Role::Muted.into() } else { look.name }, limit)
    }

    fn typed_at_list(&self) -> String {
        let typed = self.app.at().map_or("", |at| self.app.session.text(Slot::Line(at)));
        one_line(&shortened(typed, 2 * self.width))
    }

    /// The start of a row below the options, with its mark under theirs.
    fn lead(&self, look: &Look, mark: Span) -> Line {
        let pad = usize::from(self.has_boxes() && markup::width(&mark.content) == 1);
        let arrow = if self.app.focused_options().is_some_and(OptionList::shows_tree) { 2 } else { 0 };
        vec![look.cursor.clone(), blank(self.view.columns.number + arrow + pad), mark, blank(pad + 1)]
    }

    fn room_after(&self, lead: &[Span]) -> usize {
        self.view.columns.list.saturating_sub(text::width(lead)).max(1)
    }

    fn labelled(&self, lead: Line, label: &str, style: Style, limit: usize) -> Drawn {
        let lines = text::wrapped(label, self.room_after(&lead), style);
        self.fitted(&text::hanging(lead, lines), limit)
    }

    fn fitted(&self, lines: &[Line], limit: usize) -> Drawn {
        let shown = text::cut(lines, limit, self.view.columns.list, &self.read_key);
        Drawn { lines: shown, is_cut: lines.len() > limit, ..Drawn::default() }
    }

    /// Whether the options have check boxes or places, which are wider than other marks.
    fn has_boxes(&self) -> bool {
        self.app.focused_question().is_some_and(|question| match question.picking() {
            Picking::Several | Picking::InOrder => true,
            Picking::One | Picking::OnePerRow | Picking::Nothing => false,
        })
    }

    fn mark(&self, picked: bool) -> Span {
        let marks = if self.has_boxes() { ["[ ]", "[x]"] } else { ["○", "●"] };
        let is_touched = self.app.at().is_some_and(|at| self.app.session.drawn_entry(at).touched);
        span(marks[usize::from(picked)], if picked && is_touched { Role::Success } else { Role::Muted })
    }

    fn option(&mut self, index: OptionIndex, look: Look, limit: usize) -> Drawn {
        let Some((at, list)) = self.app.at().zip(self.app.options()) else { return Drawn::default() };
        let (options, columns) = (list.options(), self.view.columns);
        let Some(position) = options.position_of(index) else { return Drawn::default() };
        let (option, entry) = (&options[position], self.app.session.drawn_entry(at));
        let number = if columns.number > 0 { format!("{} ", option.index) } else { String::new() };
        let mut lead = vec![look.cursor, muted(number)];
        if list.shows_tree() {
            let arrow = if list.is_open(position) { "▾ " } else { "▸ " };
            lead.push(blank((2 * option.depth).min(columns.list / 4)));
            lead.push(span(if options.has_children(position) { arrow } else { "  " }, Role::Text));
        }
        let place = entry.place_of(option.index);
        let mut mark = self.mark(place.is_some());
        if self.app.form[at].picking() == Picking::InOrder {
            let widest = wording::ordinal(options.len() - 1).len();
            mark.content = format!("{:^widest$}", place.map_or("–".into(), wording::ordinal)).into();
        }
        lead.extend([mark, blank(1)]);
        let (indent, width) = (text::width(&lead), self.room_after(&lead));

        let label = self
            .view
            .cache
            .get(Text::Label(position), width, || text::wrapped(option.shown_label(), width, Style::new()));
        let description = self
            .view
            .cache
            .get(Text::Description(position), width, || text::markdown(&option.description, width, Role::Muted));
        let most = limit.min(TALLEST_ROW);
        let mut lines: Vec<Line> = label.iter().take(most).cloned().collect();
        lines.iter_mut().flatten().for_each(|piece| piece.style = look.name);
        let mut hidden = label.len() - lines.len();
        let parent = option.parent.filter(|_| !list.shows_tree()).map(|parent| one_line(&options.pick(parent).label));
        let parent =
            parent.map(|path| muted(format!(" {}", t!("in-parent", parent = path.replace(PATH_SEPARATOR, " › ")))));
        for after in badges(option, entry).map(|(badge, role)| span(badge, role)).chain(parent) {
            match lines.last_mut() {
                Some(last) if text::width(last) + after.width() <= width => last.push(after),
                _ => lines.push(vec![span(after.content.trim_start(), after.style)]),
            }
        }
        match (columns.description, &description[..], &mut lines[..]) {
            (Some(column), [only], [label]) if column + text::width(only) <= width => {
                label.push(blank(column.saturating_sub(text::width(label))));
                label.extend_from_slice(only);
            }
            (_, [first, rest @ ..], [.., label]) if self.compact && !look.has_cursor => {
                let more = (!rest.is_empty()).then(|| muted("…"));
                let start = [blank(2)].into_iter().chain(first.iter().cloned()).chain(more).collect();
                label.extend(text::shortened(start, width.saturating_sub(text::width(label))));
            }
            _ => {
                lines.extend(description.iter().take(most).cloned());
                hidden += description.len().saturating_sub(most);
            }
        }
        // It is left out where it would make the row grow.
        let enter = wording::enter_beside_pick(&self.app.session).filter(|_| look.has_cursor);
        if let Some((enter, first)) =
            enter.zip(lines.first_mut()).filter(|(it, first)| text::width(first) + it.len() + 4 <= width)
        {
            first.push(span(format!("  ↵ {enter}"), Role::Success));
        }

        let slot = Slot::OptionNote(at, option.index);
        let mut note = Drawn::default();
        if self.app.slot() == Some(slot) || !self.app.session.text(slot).is_empty() {
            let lead = vec![blank(indent), muted(format!("{} ", t!("note-label")))];
            note = self.field(slot, lead, t!("on-this-option"), limit.saturating_sub(1).max(1));
        }
        // On a single line, only one of the two can be shown.
        let room = most.min(limit - note.lines.len()).max(note.caret.is_none().into());
        let mut drawn = Drawn { is_cut: lines.len() + hidden > room, ..Drawn::default() };
        drawn.lines = text::cut_of(&text::hanging(lead, lines), hidden, room, columns.list, &self.read_key);
        drawn.append(note);
        drawn.lines.truncate(limit);
        drawn
    }

    fn typed(&mut self, row: Stop, look: Look, limit: usize) -> Drawn {
        let Some(slot) = row.slot(self.app.session.place()) else { return Drawn::default() };
        let is_empty = self.app.session.text(slot).is_empty();
        let question = self.app.question().filter(|_| row == Stop::Text);
        let given = question.map(|question| question.placeholder.clone()).filter(|given| !given.is_empty());
        let is_choice = question.is_some_and(|question| question.choice().is_some());
        let is_bare = self.app.focused_options().is_none_or(|list| list.options().is_empty()) && !self.has_boxes();
        let (label, invitation) = match row {
            Stop::Text if is_choice => ("", t!("type-your-own-answer")),
            Stop::Text => ("", t!("invite-answer")),
            Stop::Reason => (t!("reason-label"), t!("give-reason")),
            Stop::ToExplain => ("", t!("invite-what-to-explain")),
            Stop::RoundNote => (t!("note-label"), t!("add-note-on-whole-round")),
            _ => (t!("note-label"), t!("add-note")),
        };
        let mut lead = match row {
            Stop::Text if is_choice => self.lead(&look, self.mark(!is_empty)),
            Stop::Text => vec![look.cursor],
            Stop::ToExplain => {
                let subject = self.app.session.explanation_subject(self.app.at()).filter(|_| self.width >= 60);
                vec![look.cursor, muted(subject.map(|subject| subject + ": ").unwrap_or_default())]
            }
            _ if is_bare && !is_empty => vec![look.cursor],
            _ => self.lead(&look, muted("+")),
        };
        lead.extend((!is_empty && !label.is_empty()).then(|| muted(format!("{label} "))));
        let problem =
            self.problem().filter(|_| row == Stop::Text && self.shows_problem_at_field()).map(|it| it.to_string());
        let mut problem = chrome::notice(span("✗ ", Role::Error.bold()), problem, self.width);
        let how_read = self.app.at().filter(|_| row == Stop::Text).and_then(|at| self.app.session.how_read(at));
        problem.extend(chrome::notice(blank(2), how_read, self.width));
        problem.truncate(limit - 1);
        let mut drawn = self.field(slot, lead, given.as_deref().unwrap_or(invitation), limit - problem.len());
        drawn.appended += problem.len();
        drawn.lines.extend(problem);
        drawn
    }

    fn calendar(&self, look: Look, limit: usize) -> Drawn {
        let Some(at) = self.app.at() else { return Drawn::default() };
        let typed = self.app.session.text(Slot::Text(at));
        let lines =
            self.app.days[at].map(|day| calendar::month(&self.app.form[at], day, typed, look.has_cursor, limit));
        let cursor = span(look.cursor.content.chars().take(1).collect::<String>(), look.cursor.style);
        let lines = text::hanging(vec![cursor], lines.unwrap_or_default());
        Drawn { appended: lines.len().saturating_sub(1), lines, ..Drawn::default() }
    }

    fn status(&self, look: Look, limit: usize) -> Drawn {
        let (mark, words, style) = match self.app.options().and_then(OptionList::status) {
            Some(Status::Failed(failure)) => (span("✗", Role::Error), t!("retry-failure", failure), look.name),
            Some(Status::Loading) => (muted("…"), t!("loading").into(), Role::Muted.into()),
            _ => (muted("↓"), t!("load-more").into(), look.name),
        };
        self.labelled(self.lead(&look, mark), &words, style, limit)
    }

    fn help(&self, action: Action, can: bool, look: Look, limit: usize) -> Drawn {
        let (count, column) = if self.width >= 70 { (2, 23) } else { (1, 11) };
        let keys: Vec<_> =
            self.app.keyboard.arriving(self.app.keys.keys(action)).take(count).map(|key| key.to_string()).collect();
        let style = if can || look.has_cursor { look.name } else { Role::Muted.into() };
        let lead = vec![look.cursor, span(format!("{:1$} ", keys.join(", "), column - 1), style)];
        let help = ACTIONS.iter().find(|row| row.action == action).map_or("", |row| (row.help)());
        self.labelled(lead, help, style, limit)
    }
}

/// Named in the row that agrees, since a short window may have no room for the request above it.
fn origin(question: &Question) -> Option<String> {
    let address = url::Url::parse(&question.choice()?.source.as_ref()?.url).ok()?;
    Some(address.origin().ascii_serialization())
}
