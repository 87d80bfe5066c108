//! Takes values out of loose JSON: by any alias, in any shape that can mean only one thing.

use std::borrow::Cow;
use std::fmt;

use super::aliases::{Aliases, LIST_WRAPPER, is_among, same_name};
use super::json::{Entries, Value, parse};
use super::report::Report;
use super::{entities, escapes, leaks, unknown};
use crate::form::text::{clean, one_line, shortened};

/// A place in the call. It is spelt out only when a message needs it.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub fn item(&'a self, position: usize) -> Self {
        Self::Item(self, position)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root => write!(f, "call"),
            Self::Key(parent, key) => {
                if !matches!(parent, Self::Root) {
                    write!(f, "{parent}.")?;
                }
                f.write_str(&one_line(&clean(&shortened(key, 60))))
            }
            Self::Item(parent, position) => write!(f, "{parent}[{position}]"),
        }
    }
}

/// The list or object that a string holds as JSON. Any other value comes back as it is.
pub fn unwrap_json(value: Value) -> Result<Value, String> {
    match value.as_str().and_then(decode) {
        Some(decoded) => decoded.map_err(|why| not_json(&why)),
        None => Ok(value),
    }
}

/// The list or object in a string that looks like one, however often it was turned into a string.
pub fn decode(text: &str) -> Option<Result<Value, String>> {
    let mut text = Cow::Borrowed(text);
    loop {
        let start = text.trim_start();
        if !start.trim_start_matches(['"', '\\']).trim_start().starts_with(['[', '{']) || start.starts_with('\\') {
            return None;
        }
        // No serializer writes a backslash so. Written as two, they double at each level, which keeps the levels few.
        if text.contains("\\u005c") || text.contains("\\u005C") {
            return Some(Err("not plain JSON (it has a backslash as a Unicode escape)".into()));
        }
        match parse(&text) {
            Ok(Value::String(inner)) => text = Cow::Owned(inner),
            Err(_) if start.starts_with('"') => return None,
            decoded => return Some(decoded),
        }
    }
}

fn not_json(why: &str) -> String {
    format!("this string is {why}; send the value itself, complete")
}

/// A string, number or boolean as clean text, spacing kept.
pub fn raw_text(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(match clean(leaks::unquoted(&text)) {
            Cow::Borrowed(same) if same.len() == text.len() => text,
            cleaned => cleaned.into_owned(),
        }),
        // 30.0 is 30, as it would be had the call come through JavaScript.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}

/// As [`raw_text`], trimmed.
pub fn text(value: Value) -> Option<String> {
    raw_text(value).map(trimmed)
}

pub fn trimmed(text: String) -> String {
    if text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace) {
        text.trim().to_owned()
    } else {
        text
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(char::is_whitespace)
}

pub fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Array(_) | Value::Object(_) => None,
        scalar => match text(scalar.clone())?.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
    }
}

/// Providers that require every field send an empty one for an absent one.
pub fn is_absent(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => is_blank(leaks::unquoted(text)),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.iter().all(|(_, value)| is_absent(value)),
        _ => false,
    }
}

/// An object whose entries are taken one by one. What is left at the end is unknown.
pub struct Object<'a> {
    entries: Entries,
    pub path: Path<'a>,
}

impl<'a> Object<'a> {
    pub fn new(mut entries: Entries, path: Path<'a>) -> Self {
        entries.retain(|(_, value)| !is_absent(value));
        Self { entries, path }
    }

    /// An object from a bare value, which stands for its main entry.
    pub fn of(key: Aliases, value: Value, path: Path<'a>) -> Self {
        Self::new(vec![(key[0].into(), value)], path)
    }

    /// An item of a list: an object, a string of JSON for one whose keys fit, or a bare value for its `main` entry.
    /// Other strings are left alone, since a label may well look like JSON.
    pub fn item(
        item: Value,
        main: Aliases,
        keys_fit: fn(&[&str]) -> bool,
        path: Path<'a>,
        report: &mut Report,
    ) -> Self {
        let text = match item {
            Value::Object(entries) => return Self::new(entries, path),
            Value::String(ref text) if text.trim_start().starts_with(['{', '[', '`', '"']) => text,
            bare => return Self::of(main, bare, path),
        };
        match decode(text).unwrap_or_else(|| parse(text)) {
            Ok(Value::Object(entries)) if keys_fit(&Vec::from_iter(entries.iter().map(|(key, _)| key.as_str()))) => {
                return Self::new(entries, path);
            }
            Err(why) if has_json_key(text, main[0]) => report.error(path, not_json(&why)),
            _ => {}
        }
        Self::of(main, item, path)
    }

    pub fn has(&self, aliases: Aliases) -> bool {
        self.find(aliases).is_some()
    }

    pub fn peek(&self, aliases: Aliases) -> Option<&Value> {
        self.find(aliases).map(|at| &self.entries[at].1)
    }

    #[inline(always)]
    fn find(&self, aliases: Aliases) -> Option<usize> {
        match self.entries.first() {
            None => None,
            // A tidy call has our names, in the order in which they are read.
            Some((key, _)) if key == aliases[0] => Some(0),
            Some(_) => self.search(aliases),
        }
    }

    fn search(&self, aliases: Aliases) -> Option<usize> {
        aliases.iter().find_map(|alias| self.entries.iter().position(|(key, _)| same_name(key, alias)))
    }

    #[inline]
    pub fn take(&mut self, aliases: Aliases) -> Option<Value> {
        self.find(aliases).map(|at| self.remove(at, aliases))
    }

    fn remove(&mut self, at: usize, aliases: Aliases) -> Value {
        let value = self.entries.remove(at).1;
        // The same thing said twice is not worth a warning.
        if self.entries.iter().any(|(_, other)| *other == value) {
            self.entries.retain(|(key, other)| *other != value || !is_among(key, &[aliases]));
        }
        value
    }

    /// Moves an entry to another key, if it holds what belongs there and that key is free.
    pub fn rename_if(&mut self, from: Aliases, to: Aliases, belongs: impl Fn(&Value) -> bool) {
        if let Some(at) = self.find(from).filter(|&at| !self.has(to) && belongs(&self.entries[at].1)) {
            self.entries[at].0 = to[0].into();
        }
    }

    /// Moves an entry that no alias names to `to`, if that key is free and no other entry fits as well.
    pub fn adopt(&mut self, to: Aliases, fits: impl Fn(&str, &Value) -> bool) {
        if self.has(to) {
            return;
        }
        let mut fitting = self.entries.iter_mut().filter(|(key, value)| fits(key, value));
        if let (Some((key, _)), None) = (fitting.next(), fitting.next()) {
            *key = to[0].into();
        }
    }

    pub fn drop_if(&mut self, key: Aliases, says_nothing: impl Fn(&Value) -> bool) {
        if let Some(at) = self.find(key).filter(|&at| says_nothing(&self.entries[at].1)) {
            self.entries.remove(at);
        }
    }

    /// Takes over the entries of another object. Its own come first.
    pub fn inherit(&mut self, other: &mut Object) {
        self.entries.append(&mut other.entries);
    }

    pub fn error(&self, key: Aliases, message: impl Into<String>, report: &mut Report) {
        report.error(self.path.key(key[0]), message);
    }

    /// Takes an entry and converts it, or reports what it should have been.
    pub fn convert<T>(
        &mut self,
        key: Aliases,
        expected: &str,
        report: &mut Report,
        convert: impl FnOnce(Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(self.take(key)?);
        if converted.is_none() {
            self.error(key, format!("send {expected}"), report);
        }
        converted
    }

    /// Empty when absent.
    pub fn text(&mut self, key: Aliases, report: &mut Report) -> String {
        self.convert(key, "a string", report, text).unwrap_or_default()
    }

    /// As [`Self::text`], where leading spaces matter.
    pub fn spaced_text(&mut self, key: Aliases, report: &mut Report) -> String {
        let text = self.convert(key, "a string", report, raw_text).filter(|text| !is_blank(text)).unwrap_or_default();
        if leaks::has_call_syntax(&text, key) {
            self.error(key, leaks::CALL_SYNTAX, report);
        }
        text
    }

    /// As [`Self::text`], for text that the person reads. It is mended if it was escaped twice, or as HTML.
    pub fn prose(&mut self, key: Aliases, report: &mut Report) -> String {
        entities::mend(trimmed(self.spaced_prose(key, report)))
    }

    /// For text that may be code, in which spaces and entities stay.
    pub fn spaced_prose(&mut self, key: Aliases, report: &mut Report) -> String {
        if !self.has(key) {
            return String::new();
        }
        let text = self.spaced_text(key, report);
        match escapes::mend(&text, &mut report.has_doubled_escapes) {
            Ok(mended) => mended.unwrap_or(text),
            Err(why) => {
                self.error(key, why, report);
                text
            }
        }
    }

    /// The prose under each of the aliases, as paragraphs of one text.
    pub fn paragraphs(&mut self, key: Aliases, report: &mut Report) -> String {
        let mut text = entities::mend(self.spaced_prose(key, report));
        for _ in 1..key.len() {
            if !self.has(key) {
                break;
            }
            text = [text.trim_end(), &self.prose(key, report)].join("\n\n");
        }
        text
    }

    pub fn flag(&mut self, key: Aliases, report: &mut Report) -> Option<bool> {
        self.convert(key, "true or false", report, |value| flag(&value))
    }

    /// An entry where a list or an object belongs, decoded if it came as a string of JSON.
    pub fn nested(&mut self, key: Aliases, report: &mut Report) -> Option<Value> {
        let value = unwrap_json(self.take(key)?).map_err(|message| self.error(key, message, report));
        value.ok().filter(|value| !is_absent(value) && value.as_str() != Some("null"))
    }

    /// Deals with the entries that nothing has taken.
    pub fn finish(self, report: &mut Report) {
        for (key, value) in &self.entries {
            match unknown::objection(key, value) {
                _ if report.is_full() => return,
                Some(why) => report.error(self.path.key(key), why),
                None => report.ignored_key(key, self.path.key(key)),
            }
        }
    }
}

/// The items of a list, without nulls. One item may stand for the list, and the list may be wrapped in a key of
/// `wrappers` or in one that fits any list.
pub fn items(mut value: Value, wrappers: Aliases) -> Vec<Value> {
    loop {
        value = match value {
            Value::Array(mut items) => {
                items.retain(|item| !matches!(item, Value::Null));
                return items;
            }
            Value::Object(mut entries) if entries.len() == 1 && is_among(&entries[0].0, &[LIST_WRAPPER, wrappers]) => {
                let list = entries.remove(0).1;
                list.as_str().and_then(decode).and_then(Result::ok).unwrap_or(list)
            }
            // A list that has been spread into an object.
            Value::Object(entries) if entries.iter().zip(0..).all(|((key, _), at)| key.parse() == Ok(at)) => {
                Value::Array(entries.into_iter().map(|(_, item)| item).collect())
            }
            item => return vec![item],
        };
    }
}

/// As [`items`], for questions and options. There a list whose only item is a list can mean only that one, and an item
/// that is a wrapper stands for what it holds.
pub fn entries_of(value: Value, wrappers: Aliases) -> Vec<Value> {
    let is_wrapper = |item: &Value, is_alone: bool| match item {
        Value::Object(entries) => match &entries[..] {
            // `question` and `option` also name an item's own text, which may look like JSON.
            [(key, Value::String(text))] if is_among(key, &[wrappers]) => {
                is_alone && key.ends_with('s') && matches!(decode(text), Some(Ok(_)))
            }
            [(key, Value::Array(_) | Value::Object(_))] => is_among(key, &[LIST_WRAPPER, wrappers]),
            [(key, _)] => is_among(key, &[LIST_WRAPPER]),
            _ => false,
        },
        _ => false,
    };
    let mut list = items(value, wrappers);
    while let [only] = &list[..] {
        list = match only.as_str().and_then(decode) {
            Some(Ok(inner)) if matches!(inner, Value::Array(_)) || is_wrapper(&inner, true) => items(inner, wrappers),
            None if matches!(only, Value::Array(_)) || is_wrapper(only, true) => items(list.remove(0), wrappers),
            _ => return list,
        };
    }
    if !list.iter().any(|item| is_wrapper(item, false)) {
        return list;
    }
    list.into_iter()
        .flat_map(|item| if is_wrapper(&item, false) { items(item, wrappers) } else { vec![item] })
        .collect()
}

/// Whether the value is an object or a list of them, or a string of JSON for such a list.
pub fn holds_objects(value: &Value) -> bool {
    let decoded = value.as_str().and_then(decode).and_then(Result::ok);
    let Value::Array(items) = decoded.as_ref().unwrap_or(value) else { return matches!(value, Value::Object(_)) };
    !items.is_empty() && items.iter().all(|item| matches!(item, Value::Object(_)))
}

/// Whether the text was meant as JSON with this key in it, however it is quoted, fenced or cut.
fn has_json_key(text: &str, key: &str) -> bool {
    [format!("\"{key}\":"), format!("'{key}':")].iter().any(|quoted| text.contains(quoted))
}
