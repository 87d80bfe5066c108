//! Reads what every question has, and decides its kind.

use super::aliases::{self as key, TYPES, Type, same_name};
use super::lenient::Object;
use super::report::Report;
use super::{choice, field};
use crate::form::text::{one_line, quoted};
use crate::form::{Bounds, Kind, Question, whole};

/// The `id` is left empty if the call gave none, and `when` is linked later.
pub fn read(object: &mut Object, base_url: &str, report: &mut Report) -> Question {
    let errors_before = report.error_count();
    let mut text = object.text(if object.has(key::QUESTION) { key::QUESTION } else { key::QUESTION_FALLBACK }, report);
    let header = one_line(&object.text(key::HEADER, report));
    if text.is_empty() {
        text.clone_from(&header);
    }
    if text.is_empty() && report.error_count() == errors_before {
        object.error(key::QUESTION, "missing or blank; send the text of the question", report);
    }
    Question {
        id: one_line(&object.text(key::ID, report)),
        header,
        text,
        description: object.text(key::DESCRIPTION, report),
        placeholder: object.text(key::PLACEHOLDER, report),
        required: object.flag(key::REQUIRED, report).unwrap_or(false),
        when: None,
        kind: kind(object, base_url, report),
    }
}

fn kind(object: &mut Object, base_url: &str, report: &mut Report) -> Kind {
    object.drop_if_all_zero(&[key::MIN, key::MAX]);
    let name = object.text(key::TYPE, report);
    let named = TYPES.iter().find(|(_, aliases)| aliases.iter().any(|alias| same_name(&name, alias))).map(|row| row.0);
    let named = object.flag(key::CONFIRM, report).filter(|&confirm| confirm).map(|_| Type::Confirm).or(named);
    let multi = object.flag(key::MULTI, report).unwrap_or(false) || named == Some(Type::Multi);
    let allow_other = object.flag(key::ALLOW_OTHER, report).unwrap_or(true);
    let names_a_choice = matches!(named, Some(Type::Single | Type::Multi));

    let errors_before = report.error_count();
    if let Some(kind) = choice::read(object, multi, allow_other, base_url, report) {
        if !name.is_empty() && !names_a_choice {
            report.warn(object.path.key("type"), "ignored, because a question with options is a choice");
        }
        return kind;
    }
    if names_a_choice && report.error_count() == errors_before {
        object.error(
            key::OPTIONS,
            format!("a question of type {} needs options; send a list of them", quoted(&name)),
            report,
        );
    } else if named.is_none() && !name.is_empty() {
        let message =
            format!("{} is not a type; use text, textarea, number, date or confirm, or send options", quoted(&name));
        object.error(key::TYPE, message, report);
    }
    match named {
        Some(Type::Confirm) => Kind::Confirm(choice::confirm(object, report)),
        Some(named) => Kind::Field(field::read(object, named, report)),
        None if object.has(key::DATE_FORMAT) => Kind::Field(field::read(object, Type::Date, report)),
        None => Kind::Field(field::read(object, Type::Text, report)),
    }
}

/// Reads `min` and `max`, each from its text.
pub fn bounds<T: PartialOrd>(
    object: &mut Object,
    expected: &str,
    report: &mut Report,
    parse: impl Fn(&str) -> Option<T>,
) -> Bounds<T> {
    let mut bound = |key| object.convert(key, expected, report, |value| parse(&super::lenient::text(value)?));
    let (min, max) = (bound(key::MIN), bound(key::MAX));
    if max.is_some() && min > max {
        object.error(key::MIN, "is greater than max, so no answer is possible; lower min or raise max", report);
        return Bounds { min: None, max: None };
    }
    Bounds { min, max }
}

/// Reads `min` and `max` as counts of picks or characters.
pub fn count_bounds(object: &mut Object, report: &mut Report) -> Bounds<usize> {
    let Bounds { min, max } = bounds(object, "a whole number, 0 or more", report, whole);
    if max == Some(0) {
        object.error(key::MAX, "0 leaves no possible answer; send 1 or more, or leave it out", report);
    }
    Bounds { min: min.filter(|&min| min > 0), max: max.filter(|&max| max > 0) }
}
