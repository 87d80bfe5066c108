//! Which rows of the list are in view. The cursor's always is, and a mark says how many more there are.

use std::ops::Range;

use ratatui::layout::Rect;

use super::rows::Drawn;
use super::text::{self, Line, blank, span};
use super::{Drawing, MARGIN};
use crate::session::Stop;
use crate::tui::state::{Hit, Row};
use crate::tui::theme::Role;

/// The rows below the options stay in view if that leaves the options this many lines.
const FEWEST_LINES: usize = 5;
const WIDE_ENOUGH_TO_SHARE: usize = 56;

impl Drawing<'_> {
    /// The lines that all the rows would take, or more than the frame has.
    pub(super) fn list_height(&mut self) -> usize {
        self.height_of(0..self.rows.len(), self.height) + self.gap_above_tail()
    }

    /// On Review, a blank line parts the answers from what can be done with them.
    fn gap_above_tail(&self) -> usize {
        (self.rows.body_len() < self.rows.len() && self.rows.at(self.rows.body_len()) == Row::Stop(Stop::Send)).into()
    }

    fn height_of(&mut self, places: Range<usize>, most: usize) -> usize {
        let mut lines = 0;
        for place in places {
            if lines > most {
                break;
            }
            lines += self.row_height(place, self.height);
        }
        lines
    }

    /// A frame asks this of each row several times, so the row is made only once for it.
    fn row_height(&mut self, place: usize, limit: usize) -> usize {
        let key = (place, self.compact);
        let known = self.row_heights.get(&key).copied();
        let height = known.unwrap_or_else(|| self.row(place, self.height).lines.len());
        self.row_heights.insert(key, height);
        height.min(limit)
    }

    /// Draws exactly `height` lines.
    pub(super) fn list(&mut self, height: usize) {
        let end = self.lines.len() + height;
        let (body, all) = (self.rows.body_len(), self.rows.len());
        let tail = self.height_of(body..all, height) + self.gap_above_tail();

        let all_fit = self.height_of(0..body, height) + tail <= height;
        if body > 0 && (all_fit || height >= tail + FEWEST_LINES) {
            self.window(0..body, height - tail);
            self.lines.resize(self.lines.len() + self.gap_above_tail(), Line::new());
            (body..all).for_each(|place| self.put_row(place, self.height, usize::MAX));
        } else if self.gap_above_tail() > 0 && self.rows.cursor >= body && height > 2 {
            // Review is there to show the answers.
            let for_tail = height / 3;
            self.window(0..body, height - for_tail);
            self.window(body..all, for_tail);
        } else if let Some(limit) = self.room_for_long_field(height) {
            (0..all).for_each(|place| self.put_row(place, limit, usize::MAX));
        } else {
            self.window(0..all, height);
        }
        self.lines.resize(end, Line::new());
    }

    /// The lines that a long text in a question's own field can have with the other rows in view, if those are enough.
    fn room_for_long_field(&mut self, height: usize) -> Option<usize> {
        let others = (self.rows.is_field(0) && self.rows.cursor == 0).then_some(1..self.rows.len())?;
        let taken = self.height_of(others, height);
        height.checked_sub(taken).filter(|room| *room >= FEWEST_LINES.max(taken))
    }

    fn window(&mut self, places: Range<usize>, height: usize) {
        if self.height_of(places.clone(), height) <= height {
            self.view.top_row = 0;
            return places.for_each(|place| self.put_row(place, self.height, usize::MAX));
        }
        // A text that fills the window has a mark of its own.
        let cursor = self.rows.cursor;
        if self.rows.is_field(cursor) && places.contains(&cursor) && self.row_height(cursor, height) == height {
            return self.put_row(cursor, height, height);
        }
        // Where lines are scarce the mark shares the last one, if there is width to spare and nothing is being typed.
        let can_share =
            self.view.columns.list >= WIDE_ENOUGH_TO_SHARE && !self.app.is_in_field() && !self.app.is_in_line();
        let has_mark = height > if can_share { FEWEST_LINES } else { 2 };
        let room = height - usize::from(has_mark);
        let cursor = Some(cursor).filter(|cursor| places.contains(cursor));
        let mut top = self.view.top_row.min(self.top_for(places.end - 1, room));
        if let Some(cursor) = cursor {
            top = top.min(cursor).max(self.top_for(cursor, room));
        }
        top = top.max(places.start);
        self.view.top_row = if places.start == 0 { top } else { 0 };

        let end = self.lines.len() + room;
        let (mut next, mut is_clipped) = (top, false);
        while next < places.end && self.lines.len() < end {
            is_clipped = self.row_height(next, room) > end - self.lines.len();
            self.put_row(next, room, end - self.lines.len());
            next += 1;
        }
        self.lines.resize(end, Line::new());
        self.metrics.rows_in_view = Some((next - top).saturating_sub(1).max(1));
        // Past the options, what is hidden is not worth a count of its own.
        let below = match self.rows.body_len() {
            body if next < body => body - next,
            _ => (next..places.end).filter(|place| self.row_height(*place, room) > 0).count(),
        };
        let mark = span(text::more(top - places.start, below + usize::from(is_clipped)), Role::More);
        let (width, has_cursor) = (self.view.columns.list, cursor.is_some_and(|cursor| cursor + 1 == next));
        match self.lines.last_mut() {
            Some(last) if !has_mark => {
                let room = if has_cursor { width } else { width.saturating_sub(mark.width() + 2) };
                let mut line = std::mem::take(last);
                // The blanks that carry the current row's background.
                line.pop_if(|piece| has_cursor && piece.content.trim().is_empty());
                let is_highlighted = line.first().is_some_and(|piece| piece.style.bg.is_some());
                line = text::spread(text::shortened(line, room), vec![mark], width);
                *last = if is_highlighted { text::on_current_row(line, width) } else { line };
            }
            _ => self.lines.push(vec![blank(2), mark]),
        }
    }

    /// The first row in view when `last` is at the bottom.
    fn top_for(&mut self, last: usize, room: usize) -> usize {
        let mut used = 0;
        let mut fits = |place: &usize| {
            used += self.row_height(*place, room);
            used <= room
        };
        (0..=last).rev().take_while(&mut fits).last().unwrap_or(last)
    }

    /// Draws a row that is made to fit `limit` lines, of which `visible` are in view.
    fn put_row(&mut self, place: usize, limit: usize, visible: usize) {
        let mut row = self.row(place, limit);
        row.appended = row.appended.saturating_sub(row.lines.len().saturating_sub(visible));
        row.lines.truncate(visible);
        if place == self.rows.cursor {
            self.metrics.text_is_cut |= row.is_cut;
            self.typing_starts.get_or_insert((0, self.lines.len()));
        }
        let slot = self.app.session.typing_slot();
        if self.rows.is_field(place) && slot.stop().map(Row::Stop) == Some(self.rows.at(place)) && !row.lines.is_empty()
        {
            let end = (row.lines.last().map_or(0, |line| text::width(line)), self.lines.len() + row.lines.len() - 1);
            self.typing_starts =
                Some(if self.app.session.text(slot).is_empty() { (row.indent, self.lines.len()) } else { end });
        }
        self.put(row, Some(place));
    }

    /// Adds the lines to the frame, with their caret and what can be clicked. They may be the row at this place.
    pub(super) fn put(&mut self, drawn: Drawn, place: Option<usize>) {
        if let Some((x, y, top_line)) = drawn.caret {
            (self.caret, self.view.top_line) = (Some((x, self.lines.len() + y)), top_line);
            self.metrics.field_lines_in_view = drawn.page;
        }
        let width = self.view.columns.list;
        for (x, y, cells, hit) in drawn.hits.into_iter().filter(|(_, y, ..)| *y < drawn.lines.len()) {
            let [x, y, cells] = [x + MARGIN, self.lines.len() + y, cells].map(|it| it as u16);
            self.metrics.hits.push((Rect::new(x, y, cells, 1), hit));
        }
        if let Some(place) = place {
            self.hit(0, width, drawn.lines.len(), Hit::Row(self.rows.at(place), place));
        }
        let is_highlighted = place == Some(self.rows.cursor) && self.rows.has_highlight;
        let highlighted = if is_highlighted { drawn.lines.len().saturating_sub(drawn.appended) } else { 0 };
        for (at, line) in drawn.lines.into_iter().enumerate() {
            let line = text::shortened(line, width);
            self.lines.push(if at < highlighted { text::on_current_row(line, width) } else { line });
        }
    }
}
