//! Splits a label or a typed text into the words by which the two are compared.

use nucleo_matcher::chars::normalize;

use crate::form::{ascii_twin, composed_in_full_width};

/// These only divide words. Any other symbol is a word of its own, so that "C++" is not "C".
const SEPARATORS: &str = ">›-–—_/\\.,:;()[]'’\"`";

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Separator,
    Letter,
    Digit,
    /// Of a script that is written without spaces, where any character may start a word.
    Unspaced,
    Symbol,
}

fn class(character: char) -> Class {
    match character {
        '0'..='9' => Class::Digit,
        'a'..='z' => Class::Letter,
        '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' => Class::Unspaced,
        _ if character.is_whitespace() || SEPARATORS.contains(character) => Class::Separator,
        _ if character.is_ascii() => Class::Symbol,
        _ => Class::Letter,
    }
}

/// Adds the text's words to `out`, composed, in lower case and without accents, with a space before and after each.
/// "US-East 1.5GB" becomes " us east 1.5 gb ". A number keeps its sign and its inner points, and loses leading zeros.
pub fn push_words(text: &str, out: &mut String) {
    let fold = |character: char| match character.is_ascii() {
        true => character.to_ascii_lowercase(),
        false => normalize(ascii_twin(character)).to_lowercase().next().unwrap_or(character),
    };
    let text = composed_in_full_width(text);
    let mut characters = text.chars().map(fold).peekable();
    let (mut previous, mut last_character) = (Class::Separator, ' ');
    out.push(' ');
    while let Some(character) = characters.next() {
        let digit_follows = characters.peek().is_some_and(char::is_ascii_digit);
        let class = match character {
            '.' | ',' if previous == Class::Digit && digit_follows => Class::Digit,
            '-' if last_character == ' ' && digit_follows => Class::Digit,
            _ => class(character),
        };
        if (class != previous || class == Class::Symbol) && !out.ends_with(' ') {
            out.push(' ');
        }
        let is_leading_zero = character == '0' && digit_follows && out.ends_with(' ');
        if class != Class::Separator && !is_leading_zero {
            out.push(character);
        }
        (previous, last_character) = (class, character);
    }
    if !out.ends_with(' ') {
        out.push(' ');
    }
}

pub fn words_of(text: &str) -> String {
    let mut words = String::new();
    push_words(text, &mut words);
    words
}

pub fn is_number(word: &str) -> bool {
    word.strip_prefix('-').unwrap_or(word).starts_with(|character: char| character.is_ascii_digit())
}

pub fn is_unspaced(word: &str) -> bool {
    word.starts_with(|character| class(character) == Class::Unspaced)
}

/// The number that a label starts with.
pub fn leading_number(label: &str) -> Option<String> {
    let starts_with_digit = label.starts_with(|character| ascii_twin(character).is_ascii_digit());
    starts_with_digit.then(|| words_of(label).split_whitespace().next().unwrap_or_default().to_owned())
}
