//! Which rows of the list are in view. The cursor's always is, and a mark says how many more there are.

use std::ops::Range;

use super::Drawing;
use super::text::{self, Line, blank, span};
use crate::tui::state::{Row, Target};
use crate::tui::theme::Role;

/// The rows below the options stay in view if that leaves the options this many lines.
const FEWEST_LINES: usize = 5;
const WIDE_ENOUGH_TO_SHARE: usize = 56;

impl Drawing<'_> {
    /// The lines that all the rows would take, or more than the frame has.
    pub(super) fn list_height(&mut self) -> usize {
        self.height_of(0..self.app.list().len(), self.height) + self.gap_above_tail()
    }

    /// On Review, a blank line parts the answers from what can be done with them.
    fn gap_above_tail(&self) -> usize {
        (self.app.list().tail.first() == Some(&Row::Send)).into()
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
        let (body, all) = (self.app.list().body.len(), self.app.list().len());
        let tail = self.height_of(body..all, height) + self.gap_above_tail();

        let all_fit = self.height_of(0..body, height) + tail <= height;
        if body > 0 && (all_fit || height >= tail + FEWEST_LINES) {
            self.window(0..body, height - tail);
            self.lines.resize(self.lines.len() + self.gap_above_tail(), Line::new());
            (body..all).for_each(|place| self.put_row(place, self.height, usize::MAX));
        } else {
            self.window(0..all, height);
        }
        self.lines.resize(end, Line::new());
    }

    fn window(&mut self, places: Range<usize>, height: usize) {
        if self.height_of(places.clone(), height) <= height {
            self.view.top_row = 0;
            return places.for_each(|place| self.put_row(place, self.height, usize::MAX));
        }
        // Where lines are scarce the mark shares the last one, if there is width to spare and nothing is being typed.
        let can_share = self.view.columns.list >= WIDE_ENOUGH_TO_SHARE && !self.app.is_in_field();
        let has_mark = height > if can_share { FEWEST_LINES } else { 2 };
        let room = height - usize::from(has_mark);
        let cursor = Some(self.cursor_place()).filter(|cursor| places.contains(cursor));
        let mut top = self.view.top_row.min(self.top_for(places.end - 1, room));
        if let Some(cursor) = cursor {
            top = top.min(cursor).max(self.top_for(cursor, room));
        }
        self.view.top_row = top;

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
        let counted = Some(self.app.list().body.len()).filter(|body| next < *body).unwrap_or(places.end);
        let mark = span(text::more(top, counted - next + usize::from(is_clipped)), Role::Accent);
        let (width, has_cursor) = (self.view.columns.list, cursor.is_some_and(|cursor| cursor + 1 == next));
        match self.lines.last_mut() {
            Some(last) if !has_mark => {
                let room = if has_cursor { width } else { width.saturating_sub(mark.width() + 2) };
                *last = text::spread(text::shortened(std::mem::take(last), room), vec![mark], width);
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
        row.lines.truncate(visible);
        if place == self.cursor_place() {
            self.metrics.text_is_cut |= row.is_cut;
        }
        if let Some((x, y, top_line)) = row.caret {
            (self.caret, self.view.top_line) = (Some((x, self.lines.len() + y)), top_line);
        }
        let width = self.view.columns.list;
        self.target(0, width, row.lines.len(), Target::Row(place));
        self.lines.extend(row.lines.into_iter().map(|line| text::shortened(line, width)));
    }
}
