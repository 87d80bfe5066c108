//! What a name that no table lists means, judged by its words: `allowFreeformInput`, `can_pick_many`, `isSecret`.

use super::aliases::{Aliases, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Multi,
    AllowOther,
    Secret,
    Recommended,
    Options,
    /// Its value names the kind of question.
    Kind,
}

/// Words that change the meaning of no name.
const FILLERS: Aliases = &[
    "is", "has", "can", "may", "allow", "allows", "allowed", "enable", "enabled", "accept", "show", "include", "with",
];

/// Words for what a question offers or takes. They go with any meaning, and alone they mean its options.
const NOUNS: Aliases = &[
    "option",
    "options",
    "choice",
    "choices",
    "answer",
    "answers",
    "response",
    "responses",
    "reply",
    "replies",
    "items",
    "value",
    "values",
    "selection",
    "selections",
];

/// A name has a meaning if it has one of the first words, and no others but the second, fillers and nouns. So `noOther`
/// and `selectedOptions` have none.
const MEANINGS: &[(Meaning, Aliases, Aliases)] = &[
    (Meaning::Multi, &["multi", "multiple", "many", "multiselect", "several"], &["select", "pick", "choose"]),
    (
        Meaning::AllowOther,
        &["other", "custom", "own", "free", "freeform", "freetext"],
        &["form", "text", "input", "entry"],
    ),
    (Meaning::Secret, SECRETS, &["input", "field", "text", "entry"]),
    (Meaning::Recommended, &["recommended", "recommend", "recommendation"], &["index", "id", "label"]),
    (
        Meaning::Kind,
        &["mode", "type", "kind", "style", "variant", "widget", "control"],
        &["select", "pick", "question", "input", "field", "ui"],
    ),
    (
        Meaning::Options,
        &[
            "follow",
            "followup",
            "followups",
            "suggest",
            "suggested",
            "suggestion",
            "alternatives",
            "candidates",
            "variants",
            "buttons",
            "picks",
        ],
        &["up", "ups", "list"],
    ),
];

/// Words that go with a noun and leave it the options.
const QUALIFIERS: Aliases = &["possible", "available", "predefined", "quick", "select", "list"];

const SECRETS: Aliases = &[
    "secret",
    "password",
    "passphrase",
    "sensitive",
    "confidential",
    "mask",
    "masked",
    "secure",
    "obscure",
    "obscured",
    "redact",
    "hide",
    "hidden",
];

/// No name that means something is longer.
const LONGEST: usize = 60;

pub fn of_key(name: &str) -> Option<Meaning> {
    let words = words(name);
    let is_made_of =
        |lists: &[Aliases]| words.iter().all(|word| lists.iter().any(|list| list.contains(&word.as_str())));
    let row = MEANINGS.iter().find(|(_, main, rest)| has(&words, main) && is_made_of(&[main, rest, FILLERS, NOUNS]));
    row.map(|row| row.0)
        .or_else(|| (has(&words, NOUNS) && is_made_of(&[NOUNS, QUALIFIERS])).then_some(Meaning::Options))
}

/// Whether a type, or the value of a key such as `format`, asks for text that must not be seen.
pub fn names_a_secret(name: &str) -> bool {
    has(&words(name), &["secret", "password", "passphrase", "masked"]) && of_key(name) == Some(Meaning::Secret)
}

/// The kind of choice that a type such as `select_many` or `radio-group` names.
pub fn kind_of_choice(name: &str) -> Option<Type> {
    const MULTI: Aliases = &["multi", "multiple", "many", "checkbox", "checkboxes", "checklist"];
    const SINGLE: Aliases = &["single", "one", "radio", "select", "choose", "pick", "dropdown", "enum", "list", "menu"];
    const EITHER: Aliases = &["group", "button", "buttons", "box", "question"];
    let words = words(name);
    let is_known = |word: &String| [MULTI, SINGLE, EITHER, NOUNS].iter().any(|list| list.contains(&word.as_str()));
    match words.iter().all(is_known) {
        true if has(&words, MULTI) => Some(Type::Multi),
        true if has(&words, SINGLE) || has(&words, &NOUNS[..4]) => Some(Type::Single),
        _ => None,
    }
}

fn has(words: &[String], wanted: Aliases) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// In lower case, parted at `_`, `-`, a space or a capital.
fn words(name: &str) -> Vec<String> {
    if name.len() > LONGEST {
        return Vec::new();
    }
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for c in name.chars() {
        if c.is_uppercase() && after_lower_case {
            spaced.push(' ');
        }
        spaced.push(c.to_ascii_lowercase());
        after_lower_case = c.is_lowercase();
    }
    spaced.split(['_', '-', ' ']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
