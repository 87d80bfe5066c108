//! The date picker's moves. They stay within the question's range.

use jiff::civil::{Date, DateTime, Time};
use jiff::{Span, Timestamp};

use crate::form::{Bounds, DateFormat, Input, Question};

pub fn rules(question: &Question) -> Option<(&DateFormat, Bounds<DateTime>)> {
    match &question.field()?.input {
        Input::Date { format, range } => Some((format, *range)),
        _ => None,
    }
}

/// Where the calendar of a date question opens: on the date in its field, else today.
pub fn first_day(question: &Question, text: &str) -> Option<Date> {
    let (format, range) = rules(question)?;
    let today = || jiff::tz::TimeZone::system().to_datetime(Timestamp::now());
    Some(within(format.parse(text).unwrap_or_else(today), range).date())
}

pub fn moved(question: &Question, day: Date, by: Span) -> Date {
    let moved = day.checked_add(by).ok().filter(|moved| moved.year() > 0).unwrap_or(day);
    rules(question).map_or(day, |(_, range)| within(moved.into(), range).date())
}

/// The field's text for this day. A time that was typed is kept.
pub fn text_for(question: &Question, day: Date, typed: &str) -> Option<String> {
    let (format, range) = rules(question)?;
    let time = format.parse(typed).map_or(Time::midnight(), |typed| typed.time());
    Some(format.print(within(day.to_datetime(time), range)))
}

fn within(date: DateTime, range: Bounds<DateTime>) -> DateTime {
    date.max(range.min.unwrap_or(date)).min(range.max.unwrap_or(DateTime::MAX))
}
