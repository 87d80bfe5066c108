//! Finds several options in what was sent as one. They are parted where that is unmistakable, and refused otherwise.

use super::aliases as key;
use super::json::Value;
use super::lenient;

const NOT_A_LIST: &str = "send a list, with one item for each option";
const SEVERAL: &str = "an item reads as several options run together; send one item for each, or, if it is one option, \
                       an object with its label and a value";

/// A part with more words is a clause of a sentence, not an option.
const MOST_WORDS: usize = 3;

/// The items of a list of options.
pub fn items(list: Value) -> Result<Vec<Value>, &'static str> {
    let as_items = |parts: Vec<String>| parts.into_iter().map(Value::String).collect();
    if let Some(text) = list.as_str() {
        return parts(text).map(as_items).ok_or(NOT_A_LIST);
    }
    let items = lenient::entries_of(list, key::OPTIONS_WRAPPER);
    if let [only] = &items[..]
        && let Some(label) = bare_label(only)
    {
        return match parts(label) {
            Some(parts) => Ok(as_items(parts)),
            None if may_be_several(label) || has_seams(label) => Err(SEVERAL),
            None => Ok(items),
        };
    }
    // Beside other options, a label may list things on purpose.
    if items.iter().filter_map(bare_label).any(has_seams) { Err(SEVERAL) } else { Ok(items) }
}

/// The label of an item that has nothing else.
fn bare_label(item: &Value) -> Option<&str> {
    let Value::Object(entries) = item else { return item.as_str() };
    let mut given = entries.iter().filter(|(_, value)| !lenient::is_absent(value));
    match (given.next(), given.next()) {
        (Some((name, label)), None) if key::is_among(name, &[key::LABEL]) => label.as_str(),
        _ => None,
    }
}

pub fn parts(text: &str) -> Option<Vec<String>> {
    listed_lines(text).or_else(|| quoted_parts(text.trim()))
}

/// Lines that are all bulleted, or numbered in order.
fn listed_lines(text: &str) -> Option<Vec<String>> {
    let lines = text.trim().lines().filter(|line| !line.trim().is_empty());
    let part = |(position, line): (usize, &str)| {
        let (marker, rest) = line.split_once(' ')?;
        (["-", "*", "•"].contains(&marker) || is_ordinal(marker, position)).then(|| rest.trim().to_owned())
    };
    lines.enumerate().map(part).collect::<Option<Vec<_>>>().filter(|parts| parts.len() > 1)
}

/// Whether the word is `1.`, `1)`, `(a)` or the like, for the first position.
fn is_ordinal(word: &str, position: usize) -> bool {
    match word
        .strip_prefix('(')
        .unwrap_or(word)
        .strip_suffix(['.', ')', ':'])
        .map(|name| (name.parse(), name.as_bytes()))
    {
        Some((Ok::<usize, _>(number), _)) => number == position + 1,
        Some((_, [letter])) => usize::from(letter.to_ascii_lowercase()) == usize::from(b'a') + position,
        _ => false,
    }
}

/// `["A"] ["B"]` and `"A", "B"`.
fn quoted_parts(mut rest: &str) -> Option<Vec<String>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let inner = rest.strip_prefix('[');
        let mut strings = serde_json::Deserializer::from_str(inner.unwrap_or(rest)).into_iter::<String>();
        parts.push(strings.next()?.ok()?);
        let after = &inner.unwrap_or(rest)[strings.byte_offset()..];
        let after = if inner.is_some() { after.strip_prefix(']')? } else { after };
        rest = after.trim_start_matches([',', ' ', '\n']);
        // `["a"]["b"]` indexes something.
        if !rest.is_empty() && rest.len() == after.len() {
            return None;
        }
    }
    Some(parts).filter(|parts| parts.len() > 1)
}

/// Whether the label shows where the items of a list were joined.
fn has_seams(label: &str) -> bool {
    if label.contains('\n') && listed_lines(label).is_some() {
        return true;
    }
    // In `A", "B` the first quote closes a string that never opened.
    let Some((before, after)) = label.split_once('"') else { return false };
    (!before.is_empty()
        && !before.ends_with(|c: char| c.is_ascii_digit() || " ([{=".contains(c))
        && [", \"", ",\""].iter().any(|seam| after.starts_with(seam)))
        || (before == "[" && quoted_parts(label).is_some())
}

/// Whether the only label of a list reads as a list itself.
fn may_be_several(label: &str) -> bool {
    let is_list = |separators: &[&str], fewest: usize| {
        separators.iter().any(|separator| {
            let mut parts = label.split(separator);
            parts.clone().count() >= fewest
                && parts.all(|part| (1..=MOST_WORDS).contains(&part.split_whitespace().count()))
        })
    };
    let mut after_first = label.split(' ').skip(1);
    let is_enumerated = label.split(' ').next().is_some_and(|first| is_ordinal(first, 0))
        && after_first.any(|word| is_ordinal(word, 1));
    let has_elements =
        label.starts_with('<') && label.matches("</").nth(1).is_some() && label.trim_end().ends_with('>');
    let has_groups = label.starts_with('[') && ["] [", "], [", "],["].iter().any(|seam| label.contains(seam));
    is_enumerated
        || has_elements
        || has_groups
        || is_list(&["\n"], 2)
        || is_list(&[", ", "; ", " / ", "|", "、", "，"], 3)
}
