//! Decides whether an entry that nothing has read may be ignored. It may not if the person was meant to see it, or if it
//! would have made the question another kind.

use unicode_width::UnicodeWidthChar;

use super::aliases::{self as key, Type};
use super::json::Value;
use super::lenient;
use super::meaning::{self, Meaning};

pub const SECRET: &str = "a question cannot be secret, because every answer goes to the model; have the person put the \
                          secret in a file or a variable, and ask only whether that is done";
const KIND: &str = "is not a known key, and names a kind of question; use multiSelect, or type (text, textarea, number, \
                    date, confirm or rank)";
const CONTENT: &str = "is not read here, so the person would not see what it holds; send questions in questions, \
                       options in options, and other text in context, description or preview";

const FEW_WORDS: usize = 3;
/// Longer than an id, which is one word too.
const LONGEST_WORD: usize = 64;

/// Why the call cannot be asked with this entry ignored. It never cites the value, which may be a secret.
pub fn objection(name: &str, value: &Value) -> Option<&'static str> {
    if key::is_among(name.trim_start_matches('_'), &[key::BOOKKEEPING]) {
        return None;
    }
    match (value, lenient::flag(value)) {
        (Value::Array(_) | Value::Object(_), _) => Some(CONTENT),
        // A place in an order, not a switch.
        (Value::Number(_), _) if key::type_named(name) == Some(Type::Rank) => None,
        (_, Some(true)) => match meaning::of_key(name) {
            Some(Meaning::Secret) => Some(SECRET),
            Some(Meaning::Multi) => Some(KIND),
            _ => names_a_kind(name.strip_prefix("is").unwrap_or(name)).then_some(KIND),
        },
        (Value::String(text), None) => match text.trim() {
            text if is_content(text) => Some(CONTENT),
            text if meaning::names_a_secret(text) => Some(SECRET),
            text if meaning::of_key(name) == Some(Meaning::Options) && text.contains([',', '|', ';']) => Some(CONTENT),
            text => names_a_kind(text).then_some(KIND),
        },
        _ => None,
    }
}

/// Whether the name of a type may as well be the state of a folder or an issue, which says nothing about the question.
pub fn is_state(name: &str) -> bool {
    key::is_among(name, &[&["open", "preview", "tree"]])
}

fn names_a_kind(name: &str) -> bool {
    !is_state(name) && (key::type_named(name).is_some() || meaning::kind_of_choice(name) == Some(Type::Multi))
}

fn is_content(text: &str) -> bool {
    let words = || text.split_whitespace();
    // Scripts without spaces have about two characters to a word.
    let is_wide = |c: &char| c.width() == Some(2);
    text.contains('\n')
        || words().nth(FEW_WORDS).is_some()
        || words().any(|word| word.len() > LONGEST_WORD)
        || text.chars().filter(is_wide).count() > 2 * FEW_WORDS
        || matches!(lenient::decode(text), Some(Ok(value)) if !lenient::is_absent(&value))
}
