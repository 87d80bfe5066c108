//! Which option of a short list a number or a text names.

use super::words::{leading_number, words_of};
use crate::form::{OptionIndex, Options, ascii_twin};

/// No label that a person would type out is longer, and this bounds the work for a key in a long text.
const LONGEST_NAME: usize = 400;
/// From this many options on, a row's number would have two digits.
pub const LONG_LIST: usize = 10;

/// Whether rows can have numbers. Among the labels 1, 2, 4 and 8, the key `4` must not mean 8.
pub fn can_number(options: &Options) -> bool {
    let is_digit = |label: &str| label.trim().parse().is_ok_and(|it| ascii_twin(it).is_ascii_digit());
    options.len() < LONG_LIST && !options.iter().any(|option| is_digit(&option.label))
}

/// The option of the row that has this digit, in a list that has numbers.
pub fn row_of_digit(options: &Options, character: char) -> Option<OptionIndex> {
    Some(options.get((ascii_twin(character).to_digit(10)? as usize).checked_sub(1)?)?.index)
}

/// The options whose labels start with this whole number.
pub fn starting_with(options: &Options, number: &str) -> Vec<OptionIndex> {
    let number = words_of(number);
    let starts = |label: &str| leading_number(label).is_some_and(|leading| leading == number.trim());
    options.iter().filter(|option| starts(&option.label)).map(|option| option.index).collect()
}

/// The one option whose label this is. `y`, `n` and the person's own words for yes and no stand for Yes and No.
pub fn labelled(options: &Options, text: &str) -> Option<OptionIndex> {
    let text = Some(text.trim()).filter(|text| (1..=LONGEST_NAME).contains(&text.len()))?;
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = options.iter().filter(|option| fits(&option.label));
        Some(fitting.next().filter(|_| fitting.next().is_none())?.index)
    };
    let has_words = |wanted: &str| {
        only(&|label| !wanted.is_empty() && label.len() <= LONGEST_NAME && words_of(label).trim() == wanted)
    };
    let words = words_of(text);
    let said = words_of(text.trim_end_matches(|it| matches!(ascii_twin(it), '!' | '。')));
    let is_among = |list: &str| list.split(',').any(|word| words_of(word) == said);
    let answer = |english, shown| has_words(english).or_else(|| has_words(words_of(shown).trim()));
    only(&|label| label == text).or_else(|| has_words(words.trim())).or_else(|| match words.trim() {
        word if word == "y" || is_among(t!("words-for-yes")) => answer("yes", t!("yes")),
        word if word == "n" || is_among(t!("words-for-no")) => answer("no", t!("no")),
        _ => None,
    })
}
