//! Drops what a model sends only because its provider's strict mode makes it fill in every field.

use super::aliases::{self as key, Type};
use super::json::Value;
use super::lenient::{self, Object};
use crate::form::number;

/// Whether the value holds nothing but empty texts and `false`, however deep.
pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| *item != Value::Bool(false) && is_empty(item)),
        Value::Object(entries) => entries.iter().all(|(_, value)| is_empty(value)),
        other => *other == Value::Bool(false) || lenient::is_absent(other),
    }
}

/// `named` is the question's type.
pub fn drop_from(question: &mut Object, named: Option<Type>) {
    question.drop_if(key::ROWS, is_empty);
    // Where a choice may be meant, options that say nothing are an error and not a text question.
    if !matches!(named, None | Some(Type::Single | Type::Multi | Type::Rank)) {
        question.drop_if(key::OPTIONS, is_empty);
    }
    let bound = |key| question.peek(key).and_then(|value| number(&lenient::text(value.clone())?));
    let (min, max) = (bound(key::MIN), bound(key::MAX));
    // 0 is a bound only of a number, and only if it leaves a range.
    let is_range = named == Some(Type::Number) && min.zip(max).is_none_or(|(min, max)| min < max);
    for (key, bound) in [(key::MIN, min), (key::MAX, max)] {
        question.drop_if(key, |value| is_empty(value) || (bound == Some(0.0) && !is_range));
    }
}
