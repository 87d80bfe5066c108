//! Finds the syntax in which a model writes a tool call, where a provider's parser has left it inside a string.

use std::sync::LazyLock;

use regex::Regex;

use super::aliases::{self as key, Aliases};

pub const CALL_SYNTAX: &str = "holds tags or tokens of the tool call itself, so part of the call was lost; send each \
                               field as a JSON value of its own, and put a tag that is meant as text in backticks";

/// What some models write in place of a string's quotes.
const QUOTES: [&str; 3] = ["<|\"|>", "<|'|>", "<escape>"];

/// The tags around a call and its arguments.
const CALL_TAGS: Aliases =
    &["parameter", "param", "invoke", "function", "functioncalls", "toolcall", "tooluse", "argkey", "argvalue"];

const FIELDS: &[Aliases] = &[
    key::QUESTIONS,
    key::TITLE,
    key::CONTEXT,
    key::LATER,
    key::QUESTION,
    key::HEADER,
    key::OPTIONS,
    key::ROWS,
    key::MULTI,
    key::TYPE,
    key::DEFAULT,
];

/// A tag with its slash, its name without a namespace, and the field that it names. Or else a token such as `<|end|>`.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"<(/)?(?:[a-z]+:|｜[A-Z]+｜)?([A-Za-z_]+)(?:(?: name)?="?([A-Za-z_]+)[^<>]{0,40})?>|<[|｜][^<> ]{1,40}[|｜]>"#)
        .expect("the pattern is valid")
});

/// The text without quote tokens at its ends. One that stands as a word is what the text is about.
pub fn unquoted(text: &str) -> &str {
    if !text.starts_with('<') && !text.ends_with('>') {
        return text;
    }
    let inside = |quote: &&str| match (text.strip_prefix(quote), text.strip_suffix(quote)) {
        (Some(rest), Some(_)) => rest.strip_suffix(quote),
        (Some(rest), None) => Some(rest).filter(|rest| !rest.starts_with(' ')),
        (None, rest) => rest.filter(|rest| !rest.ends_with(' ')),
    };
    QUOTES.iter().find_map(inside).unwrap_or(text)
}

/// Whether the text of the entry `own` runs on into the call around it. XML that is meant as text has its tags in pairs,
/// and a tag that is spoken of stands as a word or in backticks.
pub fn has_call_syntax(text: &str, own: Aliases) -> bool {
    if !text.contains('<') {
        return false;
    }
    // The tags that are open, each with whether it starts a field of the call.
    let mut open: Vec<(&str, bool)> = Vec::new();
    for prose in text.split('`').step_by(2) {
        for tag in TAG.captures_iter(prose) {
            let range = tag.get_match().range();
            let (before, after) = (&prose[..range.start], prose[range.end..].trim_start());
            let is_word = before.ends_with(' ') || range.len() == text.len();
            let ends_value = !is_word && (after.is_empty() || after.starts_with('<'));
            let Some(name) = tag.get(2).map(|name| name.as_str()) else {
                if ends_value || (!is_word && QUOTES.contains(&&prose[range])) {
                    return true;
                }
                continue;
            };
            if !key::is_among(name, &[CALL_TAGS, own]) {
                continue;
            }
            if tag.get(1).is_none() {
                open.push((name, !is_word && tag.get(3).is_some_and(|field| key::is_among(field.as_str(), FIELDS))));
            } else if open.pop_if(|(last, _)| *last == name).is_none() && ends_value {
                return true;
            }
        }
    }
    open.iter().any(|(_, starts_field)| *starts_field)
}
