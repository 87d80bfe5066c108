//! Reads a question that is answered by typing.

use super::aliases::{self as key, Type};
use super::lenient::Object;
use super::question::{End, bounds, count_bounds};
use super::report::Report;
use crate::form::text::quoted;
use crate::form::{Bounds, DateFormat, Field, Input, field, limits};

pub fn read(object: &mut Object, named: Type, report: &mut Report) -> Field {
    let mut input = match named {
        Type::Number => Input::Number { range: bounds(object, "a number", report, |text, _| field::number(text)) },
        Type::Date => date(object, DateFormat::DATE, report),
        Type::DateAndTime => date(object, DateFormat::DATE_AND_TIME, report),
        _ => Input::Text { multiline: named == Type::Textarea, length: length(object, report) },
    };
    let default = object.spaced_text(key::DEFAULT, report);
    let default = as_answer(&input, default).unwrap_or_else(|why| {
        object.error(key::DEFAULT, why, report);
        String::new()
    });
    if let Input::Text { multiline, .. } = &mut input {
        *multiline |= default.trim().contains('\n');
    }
    Field { default, input }
}

/// A text of the call as the person would have to type it, or why they could not.
pub fn as_answer(input: &Input, text: String) -> Result<String, String> {
    if text.len() > limits::TEXT_BYTES {
        return Err(format!("longer than the limit of {} MiB; send less", limits::TEXT_BYTES / limits::MIB));
    }
    let text = match input {
        Input::Date { format, .. } => format.adopt(&text).unwrap_or(text),
        // In a call a point is always a decimal point.
        Input::Number { .. } => match field::number(&text) {
            Some(number) if input.problem(&text).is_some() => number.to_string(),
            _ => text.trim().to_owned(),
        },
        Input::Text { .. } => text,
    };
    match crate::language::in_english(|| input.problem(&text)).filter(|_| !text.is_empty()) {
        Some(problem) => Err(format!("{} is not a possible answer. {problem}", quoted(&text))),
        None => Ok(text),
    }
}

/// An answer that a `when` names. A day without a time stands for any time on that day.
pub fn as_expected(input: &Input, text: String) -> Result<String, String> {
    if let Input::Date { format, range } = input
        && let Some(day) = format.whole_day(&text).filter(|day| range.map(|end| end.date()).contains(*day))
    {
        return Ok(day.to_string());
    }
    as_answer(input, text)
}

fn length(object: &mut Object, report: &mut Report) -> Bounds<usize> {
    let length = count_bounds(object, report);
    if length.min > Some(limits::TEXT_BYTES) {
        object.error(key::MIN, "is more than a field holds; lower it", report);
    }
    length
}

fn date(object: &mut Object, usual: &str, report: &mut Report) -> Input {
    let pattern = object.text(key::DATE_FORMAT, report);
    match DateFormat::new(if pattern.is_empty() { usual } else { &pattern }) {
        Ok(format) => {
            let expected = format!("a date as {}", format.pattern());
            let range = bounds(object, &expected, report, |text, end| match format.whole_day(text) {
                Some(day) if end == End::Max => Some(day.at(23, 59, 0, 0)),
                _ => format.parse(&format.adopt(text)?),
            });
            Input::Date { format, range }
        }
        Err(why) => {
            object.error(key::DATE_FORMAT, why, report);
            Input::Text { multiline: false, length: Bounds::default() }
        }
    }
}
