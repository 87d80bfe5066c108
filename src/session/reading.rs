//! What a line that was typed at a short list or at a table's row means. Time plays no part in it.

use super::naming::{labelled, row_of_digit, starting_with};
use crate::form::{OptionIndex, Options, Picking, ascii_twin};

/// The list, and its answer as it was before the line began.
pub struct Context<'a> {
    pub options: &'a Options,
    pub is_numbered: bool,
    pub picking: Picking,
    pub takes_own_answer: bool,
    pub takes_notes: bool,
    /// The person's own picks. An untouched default is none.
    pub picks: &'a [OptionIndex],
    /// What is ticked by default, or since an earlier visit.
    pub old_picks: &'a [OptionIndex],
    /// The line is the whole answer, so its numbers replace the picks.
    pub replaces: bool,
}

/// One thing that a line can do to the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub picks: Picks,
    pub words: Words,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Picks {
    Unchanged,
    /// The one pick, or where several are allowed one more.
    Add(OptionIndex),
    Toggle(Vec<OptionIndex>),
    Only(Vec<OptionIndex>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    None,
    Note(String),
    OwnAnswer(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Sure(Reading),
    Two(Doubt, [Reading; 2]),
    /// It names no option, and no own answer is allowed.
    Unmatched,
}

/// Why a line has two readings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// With the reading that it starts on, if it does.
    NumbersThenWords(Option<Side>),
    SeveralNumbers,
    NumberOrLabel,
    /// "no, back it up first", where no own answer is allowed.
    LabelThenWords,
    LabelOverPick,
    OldTick,
    WordsOverOldPick,
    /// It names an option, but was pasted or left behind, and so picks nothing by itself.
    NotTyped,
}

/// Down takes the first reading, and Up the second.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
}

/// The row numbers that a line starts with.
struct Numbers<'a> {
    rows: Vec<OptionIndex>,
    /// No two of them touch.
    are_apart: bool,
    /// What stands between the last of them and the words.
    gap: &'a str,
    words: &'a str,
}

impl Reading {
    pub fn picks(picks: Picks) -> Self {
        Self { picks, words: Words::None }
    }

    pub fn note(text: &str) -> Self {
        Self { picks: Picks::Unchanged, words: Words::Note(text.to_owned()) }
    }

    fn own_answer(text: &str) -> Self {
        Self { picks: Picks::Unchanged, words: Words::OwnAnswer(text.to_owned()) }
    }
}

fn is_separator(character: char) -> bool {
    matches!(ascii_twin(character), ' ' | ',')
}

impl Context<'_> {
    /// The first `typed` bytes of the text were typed. What follows them was pasted, and is only text.
    pub fn read(&self, text: &str, typed: usize) -> Meaning {
        self.if_allowed(self.read_with_notes(text, typed))
    }

    /// Where no note is taken, a line that could hold one picks nothing: "yes, but only staging" is no Yes.
    fn if_allowed(&self, meaning: Meaning) -> Meaning {
        let is_refused = |reading: &Reading| !self.takes_notes && matches!(reading.words, Words::Note(_));
        match meaning {
            Meaning::Two(Doubt::LabelOverPick, [label, note]) if is_refused(&note) => Meaning::Sure(label),
            Meaning::Two(_, two) if two.iter().any(is_refused) => Meaning::Unmatched,
            Meaning::Sure(reading) if is_refused(&reading) => Meaning::Unmatched,
            meaning => meaning,
        }
    }

    fn read_with_notes(&self, text: &str, typed: usize) -> Meaning {
        let numbers = self.numbers(text, typed);
        if !numbers.rows.is_empty() && numbers.words.is_empty() {
            return self.only_numbers(text, numbers.rows);
        }
        match (labelled(self.options, text), self.as_words(text)) {
            // Where no note is taken, a pasted label can be nothing else.
            (Some(option), _) if typed == text.len() || !self.takes_notes => self.label(text, option),
            _ if !numbers.rows.is_empty() => self.numbers_then_words(text, numbers),
            (_, Some(note)) if self.picking == Picking::One && self.has_old_pick() && self.takes_own_answer => {
                Meaning::Two(Doubt::WordsOverOldPick, [note, Reading::own_answer(text)])
            }
            (_, Some(words)) => Meaning::Sure(words),
            (_, None) if typed < text.len() => self.read_without_picking(text),
            (_, None) => self.label_then_words(text).unwrap_or(Meaning::Unmatched),
        }
    }

    /// The readings of a text that is no answer yet, and must stay none until the person says which it is.
    pub fn read_without_picking(&self, text: &str) -> Meaning {
        self.if_allowed(match self.read(text, text.len()) {
            Meaning::Sure(reading) if reading == Reading::note(text) => Meaning::Unmatched,
            Meaning::Sure(reading) => Meaning::Two(Doubt::NotTyped, [reading, Reading::note(text)]),
            Meaning::Two(Doubt::NumbersThenWords(_), two) => Meaning::Two(Doubt::NumbersThenWords(None), two),
            meaning => meaning,
        })
    }

    /// What the text is if it names nothing. `None` where it has nowhere to go.
    pub fn as_words(&self, text: &str) -> Option<Reading> {
        match self.picking {
            Picking::One | Picking::Several if self.picks.is_empty() || !self.takes_notes => {
                self.takes_own_answer.then(|| Reading::own_answer(text))
            }
            Picking::One | Picking::Several | Picking::InOrder | Picking::OnePerRow | Picking::Nothing => {
                Some(Reading::note(text))
            }
        }
    }

    fn as_typed(&self, text: &str) -> Reading {
        self.as_words(text).unwrap_or_else(|| Reading::note(text))
    }

    fn allows_several(&self) -> bool {
        match self.picking {
            Picking::Several | Picking::InOrder => true,
            Picking::One | Picking::OnePerRow | Picking::Nothing => false,
        }
    }

    fn has_old_pick(&self) -> bool {
        self.picks.iter().any(|pick| self.old_picks.contains(pick))
    }

    /// Digits that touch count only if each is a row, so "14 days" beside three rows starts with no number.
    fn numbers<'a>(&self, text: &'a str, typed: usize) -> Numbers<'a> {
        let mut numbers = Numbers { rows: Vec::new(), are_apart: true, gap: "", words: text };
        loop {
            let words = numbers.words;
            let (digits, rest) =
                words.split_at(words.find(|it| !ascii_twin(it).is_ascii_digit()).unwrap_or(words.len()));
            let was_typed = text.len() - rest.len() <= typed;
            let rows: Option<Vec<_>> = digits.chars().map(|digit| row_of_digit(self.options, digit)).collect();
            let Some(rows) = rows.filter(|rows| self.is_numbered && was_typed && !rows.is_empty()) else {
                return numbers;
            };
            numbers.are_apart &= rows.len() == 1;
            numbers.rows.extend(rows);
            (numbers.gap, numbers.words) = rest.split_at(rest.find(|it| !is_separator(it)).unwrap_or(rest.len()));
        }
    }

    fn picks_of(&self, rows: Vec<OptionIndex>) -> Picks {
        match (self.allows_several(), self.replaces) {
            (true, true) => Picks::Only(rows),
            (true, false) => Picks::Toggle(rows),
            (false, _) => rows.last().map_or(Picks::Unchanged, |last| Picks::Add(*last)),
        }
    }

    fn label_picks(&self, option: OptionIndex) -> Reading {
        Reading::picks(if self.replaces { self.picks_of(vec![option]) } else { Picks::Add(option) })
    }

    fn only_numbers(&self, text: &str, rows: Vec<OptionIndex>) -> Meaning {
        let number = text.trim_end_matches(is_separator);
        let is_one_number = number.chars().all(|it| ascii_twin(it).is_ascii_digit());
        let labels = if is_one_number {
            starting_with(self.options, number)
        } else {
            labelled(self.options, text).into_iter().collect()
        };
        let by_rows = Reading::picks(self.picks_of(rows.clone()));
        match labels.into_iter().find(|label| [*label] != *rows && self.label_picks(*label) != by_rows) {
            Some(label) => Meaning::Two(Doubt::NumberOrLabel, [by_rows, self.label_picks(label)]),
            None if !self.allows_several() && rows.len() > 1 => {
                Meaning::Two(Doubt::SeveralNumbers, [by_rows, self.as_typed(text)])
            }
            None if self.allows_several() && !self.replaces && rows.iter().any(|it| self.old_picks.contains(it)) => {
                Meaning::Two(Doubt::OldTick, [by_rows, Reading::picks(Picks::Only(rows))])
            }
            None => Meaning::Sure(by_rows),
        }
    }

    fn label(&self, text: &str, option: OptionIndex) -> Meaning {
        if !self.allows_several() && self.picks.iter().any(|pick| *pick != option) && !self.replaces {
            return Meaning::Two(Doubt::LabelOverPick, [self.label_picks(option), Reading::note(text)]);
        }
        Meaning::Sure(self.label_picks(option))
    }

    fn label_then_words(&self, text: &str) -> Option<Meaning> {
        const MOST_WORDS: usize = 8;
        let ends = text.match_indices(is_separator).take(MOST_WORDS).map(|(end, _)| end);
        let (option, end) = ends.filter_map(|end| Some((labelled(self.options, &text[..end])?, end))).last()?;
        let note = Words::Note(text[end..].trim_start_matches(is_separator).to_owned());
        Some(Meaning::Two(
            Doubt::LabelThenWords,
            [Reading { words: note, ..self.label_picks(option) }, Reading::note(text)],
        ))
    }

    /// The rows of "1-3", where several picks are allowed.
    fn range(&self, rows: &[OptionIndex], words: &str) -> Option<Vec<OptionIndex>> {
        let last = row_of_digit(
            self.options,
            words.strip_prefix(|it| matches!(ascii_twin(it), '-' | '–' | 'ー'))?.trim().parse().ok()?,
        )?;
        let (first, before) = rows.split_last().filter(|(first, _)| self.allows_several() && **first < last)?;
        Some(before.iter().copied().chain((first.0..=last.0).map(OptionIndex)).collect())
    }

    fn numbers_then_words(&self, text: &str, Numbers { rows, are_apart, gap, words }: Numbers) -> Meaning {
        // "2,5 days" and "2-3 days" hold no row's number.
        let is_word = words.starts_with(char::is_alphabetic) || gap.contains(|it| it != ',');
        let start = match self.picking {
            _ if !self.picks.is_empty() => None,
            Picking::One | Picking::Several => {
                (are_apart && !gap.is_empty() && self.takes_own_answer).then_some(Side::Second)
            }
            Picking::OnePerRow => (rows.len() == 1 && is_word).then_some(Side::First),
            Picking::InOrder | Picking::Nothing => None,
        };
        let (mut rows, words, start) = match self.range(&rows, words) {
            Some(range) => (range, Words::None, None),
            None => (rows, Words::Note(words.to_owned()), start),
        };
        rows.retain(|row| self.replaces || !self.allows_several() || !self.old_picks.contains(row));
        let with_note = Reading { picks: self.picks_of(rows), words };
        Meaning::Two(Doubt::NumbersThenWords(start), [with_note, self.as_typed(text)])
    }
}
