//! A question that is answered by typing, and what its text must be.

use std::fmt::Display;

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use jiff::civil::DateTime;
use unicode_segmentation::UnicodeSegmentation;

use super::numeral::{self, Typed};
use super::{DateFormat, composed};

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub default: String,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Text { multiline: bool, length: Bounds<usize> },
    Number { range: Bounds<f64> },
    Date { format: DateFormat, range: Bounds<DateTime> },
}

/// `min` and `max`, both inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds<T> {
    pub min: Option<T>,
    pub max: Option<T>,
}

impl<T: Copy + PartialOrd> Bounds<T> {
    pub fn is_open(&self) -> bool {
        self.min.is_none() && self.max.is_none()
    }

    pub fn contains(&self, value: T) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Bounds<U> {
        Bounds { min: self.min.map(&convert), max: self.max.map(&convert) }
    }
}

impl<T: Display + PartialEq> Bounds<T> {
    /// "2 to 5", "at least 2" and so on; nothing when there is no bound.
    pub fn describe(&self) -> Option<String> {
        match (&self.min, &self.max) {
            (Some(min), Some(max)) if min == max => Some(t!("exactly-min", min)),
            (Some(min), Some(max)) => Some(t!("min-to-max", min, max)),
            (Some(min), None) => Some(t!("at-least-min", min)),
            (None, Some(max)) => Some(t!("at-most-max", max)),
            (None, None) => None,
        }
    }
}

/// The ASCII twin of a digit, a comma or a space of any script, or of a full-width character. Any other stays as it is.
pub fn ascii_twin(character: char) -> char {
    let category = |code: u32| CodePointMapData::<GeneralCategory>::new().get32(code);
    let code = u32::from(character);
    match character {
        _ if character.is_ascii() => character,
        '\u{ff01}'..='\u{ff5e}' => char::from((code - 0xfee0) as u8),
        // Unicode has no property for commas.
        '、' | '､' | '﹐' | '﹑' | '،' | '՝' | '፣' | '၊' | '᠂' => ',',
        _ => match category(code) {
            GeneralCategory::SpaceSeparator => ' ',
            // Unicode lays out each script's digits in a row, from zero to nine.
            GeneralCategory::DecimalNumber => {
                let below =
                    (0..code).rev().take_while(|code| category(*code) == GeneralCategory::DecimalNumber).count();
                char::from(b'0' + (below % 10) as u8)
            }
            _ => character,
        },
    }
}

pub fn in_ascii(text: &str) -> String {
    text.trim().chars().map(ascii_twin).collect()
}

/// A finite number as a program writes it: digits, a sign, a decimal point, an exponent.
pub fn number(text: &str) -> Option<f64> {
    in_ascii(if_short(text)?).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The text, unless it is too long to be a number or a date. That spares each key in a huge text the look at all of it.
pub(super) fn if_short(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| text.len() <= 2000)
}

/// A whole number, also one that is written as `12.0`.
pub fn whole<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn two_ways(one: &str, other: &str) -> String {
    t!("can-be-read-as-one-or-other", one, other)
}

impl Input {
    /// What the field takes, for a hint beside it: "Enter a number, 1 to 9." `None` for any text.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Text { length, .. } => t!("enter-bounds-characters", bounds = length.describe()?),
            Self::Number { range } => match range.describe() {
                Some(bounds) => t!("enter-number-bounds", bounds),
                None => t!("enter-number").into(),
            },
            Self::Date { format, range } => match (format.pattern(), range.map(|date| format.print(date))) {
                (pattern, Bounds { min: None, max: None }) => t!("enter-date-as-pattern", pattern),
                (pattern, Bounds { min: Some(min), max: None }) => t!("enter-date-from", pattern, min),
                (pattern, Bounds { min: None, max: Some(max) }) => t!("enter-date-until", pattern, max),
                (pattern, range) => t!("enter-date-within", pattern, bounds = range.describe()?),
            },
        })
    }

    /// Why a text that is not blank cannot be the answer.
    pub fn problem(&self, text: &str) -> Option<String> {
        let found = match self {
            Self::Text { length, .. } if length.is_open() => return None,
            Self::Text { length, .. } => match text.graphemes(true).count() {
                count if length.contains(count) => return None,
                count => t!("this-has-count", count),
            },
            Self::Number { range } => match numeral::read(text) {
                Typed::Sure(read) if number(&read).is_some_and(|number| range.contains(number)) => return None,
                Typed::Sure(_) => t!("this-is-out-of-range").into(),
                Typed::Either(one, other) => return Some(two_ways(&one, &other)),
                Typed::Unreadable => t!("this-is-not-number").into(),
            },
            Self::Date { format, range } => match format.readings(text)[..] {
                [date] if range.contains(date) => return None,
                [_] => t!("this-is-out-of-range").into(),
                [one, other] => return Some(two_ways(&format.print(one), &format.print(other))),
                _ => t!("this-is-not-real-date").into(),
            },
        };
        Some(format!("{} {found}", self.hint()?))
    }

    /// How a number or a date was read, if it is written another way than the agent gets it, or could be misread.
    pub fn how_read(&self, text: &str) -> Option<String> {
        if matches!(self, Self::Text { .. }) || self.problem(text).is_some() {
            return None;
        }
        let read = self.normalized(text);
        match self.as_thousands(text) {
            Some(whole) => Some(t!("read-as-decimal", read, whole)),
            None => (read != text.trim()).then(|| t!("read-as", read)),
        }
    }

    /// The whole number that someone may have meant by a fraction such as "1.234".
    pub fn as_thousands(&self, text: &str) -> Option<String> {
        numeral::as_thousands(text).filter(|_| matches!(self, Self::Number { .. }))
    }

    /// The text as the agent gets it: a number in ASCII, and a date exactly in its format.
    pub fn normalized(&self, text: &str) -> String {
        match self {
            Self::Text { .. } => text.to_owned(),
            Self::Number { .. } => match numeral::read(text) {
                Typed::Sure(read) => read,
                Typed::Either(..) | Typed::Unreadable => text.trim().to_owned(),
            },
            Self::Date { format, .. } => {
                format.parse(text).map_or_else(|| text.trim().to_owned(), |date| format.print(date))
            }
        }
    }

    /// Whether an answer is the one that a `when` names.
    pub fn meets(&self, expected: &str, answer: &str) -> bool {
        match self {
            Self::Date { format, .. } => match format.whole_day(expected) {
                Some(day) => format.parse(answer).is_some_and(|date| date.date() == day),
                None => self.same(expected, answer),
            },
            Self::Text { .. } | Self::Number { .. } => self.same(expected, answer),
        }
    }

    /// Whether two texts are the same answer, such as "2" and "2.0".
    pub fn same(&self, a: &str, b: &str) -> bool {
        match self {
            Self::Number { .. } => number(&self.normalized(a)).is_some_and(|a| number(&self.normalized(b)) == Some(a)),
            Self::Date { .. } => self.normalized(a) == self.normalized(b),
            Self::Text { .. } => {
                let (a, b) = (a.trim(), b.trim());
                // A letter's cases and normal forms differ in length by a factor of three at most.
                a.len().max(b.len()) <= 3 * a.len().min(b.len())
                    && composed(a).to_lowercase() == composed(b).to_lowercase()
            }
        }
    }
}
