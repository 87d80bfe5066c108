//! The date picker's month.

use jiff::civil::Date;
use ratatui::style::{Modifier, Style};

use super::text::{Line, blank, muted, span};
use crate::form::Question;
use crate::tui::state::calendar;
use crate::tui::theme::Role;

/// The month around `day` in at most `limit` lines. `typed` is the field's text.
pub fn month(question: &Question, day: Date, typed: &str, has_cursor: bool, limit: usize) -> Vec<Line> {
    let Some((format, range)) = calendar::rules(question) else { return Vec::new() };
    let (picked, range) = (format.parse(typed).map(|date| date.date()), range.map(|date| date.date()));
    let first = day.first_of_month();
    let lead = first.weekday().to_monday_zero_offset() as usize;
    let cell = |date: Date| {
        let mut style: Style = if range.contains(date) { Role::Text.into() } else { Role::Muted.into() };
        if Some(date) == picked {
            style = Role::Text.bold().add_modifier(Modifier::UNDERLINED);
        }
        match has_cursor && date == day {
            true => vec![span(format!("[{:2}]", date.day()), Role::Accent.bold().add_modifier(Modifier::REVERSED))],
            false => vec![blank(1), span(format!("{:2}", date.day()), style), blank(1)],
        }
    };
    let days = std::iter::successors(Some(first), |date| date.tomorrow().ok()).take(day.days_in_month() as usize);
    let cells: Vec<_> = std::iter::repeat_n(vec![blank(4)], lead).chain(days.map(cell)).collect();
    let weeks: Vec<Line> = cells.chunks(7).map(<[Line]>::concat).collect();

    let month = t!("months").split(',').nth(day.month() as usize - 1);
    let weekday = |name: &str| {
        muted(format!("{}{} ", " ".repeat(3usize.saturating_sub(crate::markup::width(name.trim()))), name.trim()))
    };
    let title = span(
        format!(" {}", t!("month-of-year", month = month.unwrap_or_default().trim(), year = day.year())),
        if has_cursor { Role::Accent.bold() } else { Role::Muted.into() },
    );
    let mut lines = vec![vec![title], t!("weekdays").split(',').map(weekday).collect()];
    lines.truncate(limit.saturating_sub(1));
    let room = (limit - lines.len()).max(1);
    let week = (lead + day.day() as usize - 1) / 7;
    lines.extend(weeks.into_iter().skip((week + 1).saturating_sub(room)).take(room));
    lines
}
