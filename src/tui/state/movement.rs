//! What the keys that move do in the terminal itself: move the caret, scroll, and go through the calendar.

use jiff::{Span, ToSpan};

use super::{App, LINES_IN_PANE, Overlay, calendar};
use crate::session::{Intent, Motion, Slot, Stop};
use crate::tui::keymap::Action;

impl App {
    /// Scrolls an overlay that is one long text. False for an action that does not move.
    pub(super) fn scroll_reader(&mut self, action: Action) -> bool {
        let lines = match action {
            Action::Up | Action::Down => 1,
            Action::PageUp | Action::PageDown | Action::ScrollUp | Action::ScrollDown => self.metrics.scroll_step,
            Action::First | Action::Last => usize::MAX,
            _ => return false,
        };
        self.scroll_by(lines, matches!(action, Action::Down | Action::PageDown | Action::ScrollDown | Action::Last));
        true
    }

    pub(super) fn step(&mut self, down: bool) {
        let field = self.slot().filter(|_| self.is_in_field());
        if !(field.is_some_and(|slot| self.editor(slot).step_row(down)) || self.move_week(down)) {
            self.send(Intent::Move(if down { Motion::Down } else { Motion::Up }));
        }
    }

    pub(super) fn sideways(&mut self, right: bool) {
        if self.slot().is_some_and(|slot| !self.session.text(slot).is_empty()) {
            self.edit(|editor| editor.step(right));
        } else if !self.move_day(1.day(), right) {
            self.send(Intent::Move(if right { Motion::Right } else { Motion::Left }));
        }
    }

    pub(super) fn go_to_end(&mut self, is_last: bool) {
        self.send(Intent::Move(if is_last { Motion::Last } else { Motion::First }));
    }

    /// Whether the page keys have something to move here. Otherwise a host may keep them for its transcript.
    pub fn has_pages(&self) -> bool {
        let is_cut = self.metrics.field_lines_in_view.or(self.metrics.rows_in_view).is_some();
        is_cut || (matches!(self.overlay, Some(Overlay::Reader | Overlay::Closing(_))) && self.metrics.scroll_limit > 0)
    }

    pub(super) fn turn_page(&mut self, down: bool) {
        match (self.slot().zip(self.metrics.field_lines_in_view), self.metrics.rows_in_view) {
            (Some((slot, lines)), _) => {
                // One line stays in view.
                let page = lines.saturating_sub(1).max(1).cast_signed();
                let rows = if down { page } else { -page };
                self.editor(slot).move_rows(rows);
                self.field_scroll += rows;
            }
            (_, Some(rows)) if self.session.cursor().stop != Stop::Calendar => self.move_rows(rows, down),
            _ => self.scroll_text(down),
        }
    }

    /// Scrolls what most needs it: the calendar under the cursor, a preview, text that is cut short, or the list.
    pub(super) fn scroll_text(&mut self, down: bool) {
        let longer = self.shown_files().pop().filter(|file| file.listing.lines.len() > LINES_IN_PANE);
        if self.move_day(1.month(), down) {
        } else if let Some(file) =
            longer.filter(|_| down && self.scroll > 0 && self.scroll == self.metrics.scroll_limit)
        {
            self.open_reader_at(file.owner, LINES_IN_PANE);
        } else if self.metrics.scroll_limit > 0 {
            self.scroll_by(self.metrics.scroll_step, down);
        } else if self.metrics.text_is_cut && self.session.dialog().is_none() {
            self.open_reader();
        } else if let Some(rows) = self.metrics.rows_in_view {
            self.move_rows(rows, down);
        }
    }

    fn scroll_by(&mut self, lines: usize, down: bool) {
        let moved = if down { self.scroll.saturating_add(lines) } else { self.scroll.saturating_sub(lines) };
        self.scroll = moved.min(self.metrics.scroll_limit);
    }

    fn move_rows(&mut self, rows: usize, down: bool) {
        self.send(Intent::Move(Motion::By(if down { rows.cast_signed() } else { -rows.cast_signed() })));
    }

    /// Moves the calendar's cursor, if the cursor is there.
    fn move_day(&mut self, span: Span, forward: bool) -> bool {
        let Some(at) = self.focus().filter(|_| self.session.cursor().stop == Stop::Calendar) else { return false };
        self.days[at] =
            self.days[at].map(|day| calendar::moved(&self.form[at], day, if forward { span } else { -span }));
        true
    }

    /// Up and Down leave the calendar at the edge of the month, as they leave a field.
    fn move_week(&mut self, down: bool) -> bool {
        let stays = self.focus().and_then(|at| Some((at, self.days[at]?))).is_some_and(|(at, day)| {
            let moved = calendar::moved(&self.form[at], day, if down { 1.week() } else { -1.week() });
            moved != day && moved.month() == day.month()
        });
        stays && self.move_day(1.week(), down)
    }

    /// Puts the day under the calendar's cursor into the field.
    pub(super) fn fill_day(&mut self) {
        let Some((at, day)) = self.focus().and_then(|at| Some((at, self.days[at]?))) else { return };
        if let Some(text) = calendar::text_for(&self.form[at], day, self.session.text(Slot::Text(at))) {
            self.send(Intent::SetDate(at, text));
        }
    }
}
