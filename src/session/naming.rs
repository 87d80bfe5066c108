//! Which option of a short list a digit or a text names.

use super::words::{leading_number, words_of};
use crate::form::{Options, ascii_twin};

/// No label that a person would type out is longer, and this bounds the work for a key in a long text.
const LONGEST_NAME: usize = 400;

/// What the digit of a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DigitMeaning {
    Picks,
    /// It may be the start of another label, as 2 is of "24 hours", so it only highlights its row.
    Highlights,
}

/// Whether rows can have numbers. Among the labels 1, 2, 4 and 8, the key `4` must not mean 8.
pub fn can_number(options: &Options) -> bool {
    let names_another_row = |(position, label): (usize, &str)| {
        let number = leading_number(label).and_then(|number| number.parse::<usize>().ok());
        number.is_some_and(|number| (1..=options.len()).contains(&number) && number != position + 1)
    };
    !options.iter().map(|option| option.label.as_str()).enumerate().any(names_another_row)
}

/// The position of the row that has this digit, in a list that has numbers.
pub fn row_of_digit(options: &Options, character: char) -> Option<usize> {
    (ascii_twin(character).to_digit(10)? as usize).checked_sub(1).filter(|&position| position < options.len())
}

pub fn digit_meaning(options: &Options, position: usize) -> DigitMeaning {
    let digit = (position + 1).to_string();
    let others = options.iter().enumerate().filter(|(other, _)| *other != position);
    let mut numbers = others.filter_map(|(_, option)| leading_number(&option.label));
    if numbers.any(|number| number.starts_with(&digit)) { DigitMeaning::Highlights } else { DigitMeaning::Picks }
}

/// The position of the one option whose label this is, whose label starts with this number, or whose row has this digit.
pub fn named(options: &Options, numbered: bool, text: &str) -> Option<usize> {
    let text = Some(text.trim()).filter(|text| (1..=LONGEST_NAME).contains(&text.len()))?;
    let words = words_of(text);
    let word = words.trim();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..options.len()).filter(|&position| fits(&options[position].label));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let has_words = |wanted: &str| {
        only(&|label| !wanted.is_empty() && label.len() <= LONGEST_NAME && words_of(label).trim() == wanted)
    };
    only(&|label| label == text)
        .or_else(|| has_words(word))
        .or_else(|| row_of_digit(options, text.parse().ok().filter(|_| numbered)?))
        .or_else(|| only(&|label| leading_number(label).is_some_and(|number| number == word)))
        .or_else(|| match word {
            "y" => has_words("yes"),
            "n" => has_words("no"),
            _ => None,
        })
}
