//! Reads what every question has, and decides its kind.

use super::aliases::{self as key, Type};
use super::json::Value;
use super::lenient::{self, Object};
use super::meaning::{self, Meaning};
use super::report::Report;
use super::{choice, field, fillers, table, unknown};
use crate::form::text::{one_line, quoted};
use crate::form::{Bounds, Kind, Question, whole};

const LONGEST_PATH: usize = 4096;

/// The `id` is left empty if the call gave none, and `when` is linked later.
pub fn read(object: &mut Object, base_url: &str, report: &mut Report) -> Question {
    let errors_before = report.error_count();
    let mut text = object.prose(if object.has(key::QUESTION) { key::QUESTION } else { key::QUESTION_FALLBACK }, report);
    let header = one_line(&object.prose(key::HEADER, report));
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
        description: lenient::trimmed(object.paragraphs(key::DESCRIPTION, report)),
        file: file(object, report),
        placeholder: object.prose(key::PLACEHOLDER, report),
        required: [key::MUST_ANSWER, key::REQUIRED].map(|key| object.flag(key, report)).contains(&Some(true)),
        when: None,
        kind: kind(object, base_url, report),
    }
}

/// The name of the file to show. It is only read when the form is asked.
pub fn file(object: &mut Object, report: &mut Report) -> String {
    let name = |value: Value| lenient::text(value).filter(|name| !name.contains('\n') && name.len() <= LONGEST_PATH);
    object.convert(key::FILE, r#"one path, as in "src/db.ts" or "src/db.ts:40-62""#, report, name).unwrap_or_default()
}

fn kind(object: &mut Object, base_url: &str, report: &mut Report) -> Kind {
    object.adopt(key::TYPE, |name, value| kind_under(name, value).is_some());
    let name = object.text(key::TYPE, report);
    let named = type_in(&name);
    let named = object.flag(key::CONFIRM, report).filter(|&confirm| confirm).map(|_| Type::Confirm).or(named);
    let names_a_choice = matches!(named, Some(Type::Single | Type::Multi | Type::Rank));
    fillers::drop_from(object, named);
    adopt_by_meaning(object, named);
    let mode = object.has(key::OPTIONS).then(|| type_in(&object.text(key::SELECTION_MODE, report))).flatten();
    let multi = object.flag(key::MULTI, report).unwrap_or(false) || [named, mode].contains(&Some(Type::Multi));
    let allow_other = object.flag(key::ALLOW_OTHER, report).unwrap_or(true);

    if table::has_rows(object) {
        let is_unknown = named.is_none() && !name.is_empty() && !key::is_among(&name, &[key::TABLE_TYPES]);
        if multi || is_unknown || named == Some(Type::Rank) {
            let message = "each row takes one option; leave out multiSelect and type, or ask a question for each row";
            object.error(key::ROWS, message, report);
        } else if !matches!(named, None | Some(Type::Single | Type::Confirm)) {
            report.warn(object.path.key("type"), "ignored, because each row takes one of the options");
        }
        return Kind::Rows(table::read(object, named == Some(Type::Confirm), report));
    }

    let errors_before = report.error_count();
    let choice = match named {
        Some(Type::Rank) => choice::rank(object, report),
        _ => choice::read(object, multi, allow_other, base_url, report),
    };
    if meaning::names_a_secret(&name) {
        object.error(key::TYPE, unknown::SECRET, report);
    } else if named.is_none() && !name.is_empty() {
        let message = format!(
            "{} is not a type; use text, textarea, number, date, confirm or rank, or send options and no type",
            quoted(&name)
        );
        object.error(key::TYPE, message, report);
    } else if choice.is_some() && !name.is_empty() && !names_a_choice {
        report.warn(object.path.key("type"), "ignored, because a question with options is a choice");
    }
    if let Some(kind) = choice {
        return kind;
    }
    if names_a_choice && report.error_count() == errors_before {
        object.error(
            key::OPTIONS,
            format!("a question of type {} needs options; send a list of them", quoted(&name)),
            report,
        );
    }
    match named {
        Some(Type::Confirm) => Kind::Confirm(choice::confirm(object, report)),
        Some(named) => Kind::Field(field::read(object, named, report)),
        None if object.has(key::DATE_FORMAT) => Kind::Field(field::read(object, Type::Date, report)),
        None => Kind::Field(field::read(object, Type::Text, report)),
    }
}

fn type_in(name: &str) -> Option<Type> {
    key::type_named(name).or_else(|| meaning::kind_of_choice(name))
}

/// The kind of question that an entry such as `"selectionMode": "multi_select"` names.
fn kind_under(name: &str, value: &Value) -> Option<Type> {
    let says_kind = meaning::of_key(name) == Some(Meaning::Kind) || key::is_among(name, &[&["select", "selection"]]);
    type_in(value.as_str().filter(|named| says_kind && !unknown::is_state(named))?)
}

/// Gives our names to the entries whose own are unknown but plain.
fn adopt_by_meaning(object: &mut Object, named: Option<Type>) {
    if object.has(key::OPTIONS) {
        let says_how_many =
            |name: &str, value: &Value| matches!(kind_under(name, value), Some(Type::Single | Type::Multi));
        object.adopt(key::SELECTION_MODE, says_how_many);
    }
    for (to, meant) in [(key::MULTI, Meaning::Multi), (key::ALLOW_OTHER, Meaning::AllowOther)] {
        object.adopt(to, |name, value| lenient::flag(value).is_some() && meaning::of_key(name) == Some(meant));
    }
    if matches!(named, None | Some(Type::Single | Type::Multi | Type::Rank)) && !object.has(key::SOURCE) {
        object.adopt(key::OPTIONS, |name, value| {
            // One item under `answers` is more likely the model's own answer than a choice.
            let fewest = if key::is_among(name, &[key::BOOKKEEPING]) { 2 } else { 1 };
            let is_list = |value: &Value| matches!(value, Value::Array(items) if items.len() >= fewest);
            meaning::of_key(name) == Some(Meaning::Options)
                && (is_list(value)
                    || value.as_str().and_then(lenient::decode).is_some_and(|it| it.is_ok_and(|it| is_list(&it))))
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Min,
    Max,
}

/// Reads `min` and `max`, each from its text.
pub fn bounds<T: PartialOrd>(
    object: &mut Object,
    expected: &str,
    report: &mut Report,
    parse: impl Fn(&str, End) -> Option<T>,
) -> Bounds<T> {
    let mut bound = |key, end| object.convert(key, expected, report, |value| parse(&lenient::text(value)?, end));
    let (min, max) = (bound(key::MIN, End::Min), bound(key::MAX, End::Max));
    if max.is_some() && min > max {
        object.error(key::MIN, "is greater than max, so no answer is possible; lower min or raise max", report);
        return Bounds { min: None, max: None };
    }
    Bounds { min, max }
}

/// Reads `min` and `max` as counts of picks or characters.
pub fn count_bounds(object: &mut Object, report: &mut Report) -> Bounds<usize> {
    let Bounds { min, max } = bounds(object, "a whole number, 0 or more", report, |text, _| whole(text));
    Bounds { min: min.filter(|&min| min > 0), max: max.filter(|&max| max > 0) }
}
