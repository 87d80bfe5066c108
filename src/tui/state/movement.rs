//! Moves the cursor, scrolls, and moves through the calendar.

use jiff::{Span, ToSpan};

use super::{App, List, Overlay, Page, Row, calendar};
use crate::session::{Edit, Load, Slot};
use crate::tui::keymap::Action;

impl App {
    /// Whether the overlay is a text that scrolls, with no rows.
    fn is_reading(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Reader | Overlay::Closing(_)))
    }

    pub(super) fn move_cursor(&mut self, place: usize) {
        self.list_mut().move_to(place);
        self.scroll = 0;
        let Some(at) = self.at.filter(|_| self.overlay.is_none()) else { return };
        let list = self.list();
        let is_at_end = list.cursor + 1 == list.body.len() || list.current() == Row::Status;
        self.pages[at].cell = None;
        self.apply(self.table_row().map_or(Edit::MoveCursor(at), |(_, row)| Edit::GoToRow(at, row)));
        if is_at_end {
            self.apply(Edit::Load(at, Load::More));
        }
    }

    pub(super) fn move_cursor_to(&mut self, row: Row) {
        if let Some(place) = self.list().place(row) {
            self.move_cursor(place);
        }
    }

    pub(super) fn step(&mut self, down: bool) {
        if self.is_reading() {
            return self.scroll_by(1, down);
        }
        let field = self.slot().filter(|_| self.is_in_field());
        if field.is_some_and(|slot| self.editor(slot).step_row(down)) || self.move_week(down) {
            return;
        }
        let list = self.list();
        let from = self.named_option().and_then(|position| list.place(Row::Option(position))).unwrap_or(list.cursor);
        self.move_cursor((from + if down { 1 } else { list.len() - 1 }) % list.len());
    }

    pub(super) fn sideways(&mut self, right: bool) {
        let in_text = self.slot().is_some_and(|slot| !self.session.text(slot).is_empty());
        let is_tree = self.focused_options().is_some_and(|list| list.shows_tree()) && !self.list().editing;
        match self.focus().and_then(Page::highlighted).filter(|_| is_tree) {
            _ if in_text => self.edit(|editor| editor.step(right)),
            _ if self.overlay.is_some() || self.move_day(1.day(), right) => {}
            Some(position) => self.fold(position, right),
            None if right && self.can(Action::Next) => self.act(Action::Next),
            None if !right && self.can(Action::Previous) => self.act(Action::Previous),
            None => {}
        }
    }

    /// Right unfolds a node, then enters it. Left folds it, then goes to its parent.
    fn fold(&mut self, position: usize, open: bool) {
        let Some((question, list)) = self.at.zip(self.options()) else { return };
        let (option, has_children) = (&list.options()[position], list.options().has_children(position));
        if has_children && list.is_open(position) != open {
            self.apply(Edit::Fold { question, option: option.index, open });
        } else if has_children && open {
            self.step(true);
        } else if let Some(parent) = option.parent.filter(|_| !open) {
            self.move_cursor_to(Row::Option(parent));
        }
    }

    pub(super) fn jump(&mut self, to_end: bool) {
        if self.is_reading() {
            self.scroll_by(usize::MAX, to_end);
        } else {
            self.move_cursor(if to_end { self.list().body.len().saturating_sub(1) } else { 0 });
        }
    }

    /// Whether the page keys have something to move here. Otherwise a host may keep them for its transcript.
    pub fn has_pages(&self) -> bool {
        let is_cut = self.metrics.field_lines_in_view.or(self.metrics.rows_in_view).is_some();
        is_cut || (self.is_reading() && self.metrics.scroll_limit > 0)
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
            (_, Some(rows)) if !self.is_reading() && self.list().current() != Row::Calendar => {
                self.move_rows(rows, down)
            }
            _ => self.scroll_text(down),
        }
    }

    /// Scrolls what most needs it: the calendar under the cursor, a preview, text that is cut short, or the list.
    pub(super) fn scroll_text(&mut self, down: bool) {
        if self.move_day(1.month(), down) {
        } else if self.metrics.scroll_limit > 0 {
            self.scroll_by(self.metrics.scroll_step, down);
        } else if self.metrics.text_is_cut && self.overlay.is_none() {
            self.set_overlay(Some(Overlay::Reader));
        } else if let Some(rows) = self.metrics.rows_in_view {
            self.move_rows(rows, down);
        }
    }

    fn scroll_by(&mut self, lines: usize, down: bool) {
        let moved = if down { self.scroll.saturating_add(lines) } else { self.scroll.saturating_sub(lines) };
        self.scroll = moved.min(self.metrics.scroll_limit);
    }

    fn move_rows(&mut self, rows: usize, down: bool) {
        let List { cursor, body, .. } = self.list();
        let last = body.len().saturating_sub(1).max(*cursor);
        self.move_cursor(if down { (cursor + rows).min(last) } else { cursor.saturating_sub(rows) });
    }

    /// Moves the calendar's cursor, if the cursor is there.
    fn move_day(&mut self, span: Span, forward: bool) -> bool {
        let Some(at) = self.at.filter(|_| self.overlay.is_none() && self.list().current() == Row::Calendar) else {
            return false;
        };
        let page = &mut self.pages[at];
        page.day = page.day.map(|day| calendar::moved(&self.form[at], day, if forward { span } else { -span }));
        true
    }

    /// Up and Down leave the calendar at the edge of the month, as they leave a field.
    fn move_week(&mut self, down: bool) -> bool {
        let stays = self.question().zip(self.focus().and_then(|page| page.day)).is_some_and(|(question, day)| {
            let moved = calendar::moved(question, day, if down { 1.week() } else { -1.week() });
            moved != day && moved.month() == day.month()
        });
        stays && self.move_day(1.week(), down)
    }

    /// Puts the day under the calendar's cursor into the field.
    pub(super) fn fill_day(&mut self) {
        let Some((at, day)) = self.at.zip(self.page().and_then(|page| page.day)) else { return };
        if let Some(text) = calendar::text_for(&self.form[at], day, self.session.text(Slot::Text(at))) {
            self.pages[at].caret_placed = true;
            // Taking the day of a default leaves it a default.
            if self.session.text(Slot::Text(at)) != text {
                self.apply(Edit::SetDate(at, text));
            }
        }
    }
}
