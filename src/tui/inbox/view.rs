//! Draws the list: two lines for each round, and as many rounds around the cursor as fit.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::list::{InboxRow, List};
use crate::inbox::{Entry, State, wording};
use crate::tui::keyboard::Keyboard;
use crate::tui::keymap::{Action, KeyMap};
use crate::tui::theme::Role;
use crate::tui::view::text::{self, Line, blank, muted, span};

/// Digits open only the rounds that one digit can name.
const NUMBERED: usize = 9;

#[derive(Default)]
pub struct View {
    /// The first row in view.
    top: usize,
}

impl View {
    pub fn draw(&mut self, list: &List, keys: &KeyMap, shows_hints: bool, columns: u16, height: u16) -> Buffer {
        let (width, height) = (usize::from(columns).saturating_sub(2).max(1), usize::from(height));
        let footer = footer(list, keys, shows_hints, width);
        let room = height.saturating_sub(1 + footer.len()).max(2);
        let mut body = self.rows(list, width, room);
        let problems = list.listing.problems.iter().flat_map(|problem| {
            text::hanging(vec![span("! ", Role::Warning)], text::wrapped(problem, width.saturating_sub(2), Role::Text))
        });
        let after: Vec<_> = problems.chain(list.listing.answered.iter().map(|entry| answered(entry, width))).collect();
        if !after.is_empty() && room > body.len() + 1 {
            let spare = room - body.len();
            body.extend(std::iter::once(Line::new()).chain(after).take(spare));
        }
        let lines: Vec<_> = [vec![rule(list, width)], body, footer].concat().into_iter().take(height).collect();
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, lines.len() as u16));
        for (line, y) in lines.into_iter().zip(0..) {
            buffer.set_line(1, y, &line.into(), columns.saturating_sub(1));
        }
        buffer
    }

    fn rows(&mut self, list: &List, width: usize, room: usize) -> Vec<Line> {
        if list.rows.is_empty() {
            return vec![vec![blank(2), muted(t!("waiting-for-questions"))]];
        }
        let rows: Vec<_> = (0..list.rows.len()).map(|place| row(list, place, width)).collect();
        let height = |rows: &[Vec<Line>]| rows.iter().map(Vec::len).sum::<usize>();
        if height(&rows) <= room {
            self.top = 0;
            return rows.concat();
        }
        // One line says how many are out of view.
        let fits = |from: usize, to: usize| from == to || height(&rows[from..=to]) < room;
        self.top = (self.top.min(list.cursor)..=list.cursor).find(|top| fits(*top, list.cursor)).unwrap_or(list.cursor);
        let last = (list.cursor..rows.len()).take_while(|last| fits(self.top, *last)).last().unwrap_or(list.cursor);
        let mut lines = rows[self.top..=last].concat();
        lines.drain(..lines.len().saturating_sub(room));
        lines.resize(lines.len().max(room - 1), Line::new());
        lines.push(vec![blank(4), span(text::more(self.top, rows.len() - last - 1), Role::More)]);
        lines.truncate(room);
        lines
    }
}

fn rule(list: &List, width: usize) -> Line {
    let bar = |cells: usize| span("─".repeat(cells), Role::Border);
    let left = vec![bar(1), span(format!(" {} ", t!("inbox")), Role::Text.bold())];
    let right = vec![span(format!(" {} ", wording::count(list.listing.waiting().count())), Role::Text), bar(1)];
    let gap = width.saturating_sub(text::width(&left) + text::width(&right));
    [left, vec![bar(gap)], right].concat()
}

fn row(list: &List, place: usize, width: usize) -> Vec<Line> {
    let has_cursor = place == list.cursor;
    let cursor = span(if has_cursor { "❯ " } else { "  " }, Role::Accent.bold());
    let style = if has_cursor { Role::Accent.bold() } else { Role::Text.into() };
    let finish = |line| match text::shortened(line, width) {
        line if has_cursor => text::on_current_row(line, width),
        line => line,
    };
    let Some(entry) = list.entry(place) else {
        let name = wording::dismiss_all(&list.listing);
        return vec![finish(vec![cursor, blank(2), span(name, style)])];
    };
    let number = muted(if place < NUMBERED { format!("{} ", place + 1) } else { "  ".into() });
    let details = muted(format!(" · {}", wording::details(entry).join(" · ")));
    let lines = [
        vec![cursor, number, span(&entry.summary, style)],
        vec![blank(4), span(wording::asker(entry), Role::Text), details],
    ];
    let starts_abandoned = !entry.is_waiting() && place == list.listing.waiting().count();
    let gap = (starts_abandoned && place > 0).then(Line::new);
    let heading = starts_abandoned.then(|| vec![blank(2), muted(t!("no-agent-waits-for-these"))]);
    gap.into_iter().chain(heading).chain(lines.map(finish)).collect()
}

fn answered(entry: &Entry, width: usize) -> Line {
    let mark = if entry.state == State::Delivered { span("  ✓ ", Role::Success) } else { muted("  · ") };
    let about = muted(format!(" · {} · {}", entry.project, wording::details(entry).join(" · ")));
    let room = width.saturating_sub(text::width(std::slice::from_ref(&about))).max(width / 2);
    text::shortened([text::shortened(vec![mark, muted(&entry.summary)], room), vec![about]].concat(), width)
}

fn footer(list: &List, keys: &KeyMap, shows_hints: bool, width: usize) -> Vec<Line> {
    let entry = list.entry(list.cursor);
    let close = (if list.visit.watches { Action::Cancel } else { Action::Back }, t!("hint-close"));
    let wanted = match list.rows.get(list.cursor) {
        _ if list.confirming.is_some() => {
            vec![(Action::Dismiss, t!("hint-cancel-it")), (Action::Back, t!("hint-keep-it"))]
        }
        Some(InboxRow::Round(_)) if entry.is_some_and(|entry| entry.can_leave_for_later) => {
            vec![
                (Action::Enter, t!("hint-open")),
                (Action::Later, t!("hint-later")),
                (Action::Dismiss, t!("hint-dismiss")),
                close,
            ]
        }
        Some(InboxRow::Round(_)) => {
            vec![(Action::Enter, t!("hint-open")), (Action::Dismiss, t!("hint-dismiss")), close]
        }
        Some(InboxRow::DismissAll) => vec![(Action::Enter, t!("hint-dismiss-them")), close],
        None => vec![close],
    };
    let (mut hints, keyboard) = (Line::new(), Keyboard::here());
    for (action, what) in wanted {
        let Some(key) = keyboard.arriving(keys.keys(action)).next() else { continue };
        let hint = vec![span(key.to_string(), Role::Text), muted(format!(" {what}   "))];
        if text::width(&hints) + text::width(&hint) <= width + 3 {
            hints.extend(hint);
        }
    }
    if let Some(question) = list.confirmation() {
        return [vec![Line::new()], text::wrapped(question, width, Role::Warning), vec![hints]].concat();
    }
    let folder = entry.map(|entry| vec![muted(wording::folder(&entry.path))]).unwrap_or_default();
    if shows_hints { vec![Line::new(), text::spread(hints, folder, width)] } else { Vec::new() }
}
