//! Finds the options of a long list that a filter matches, and says how surely.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::words::{is_number, is_unspaced, push_words, words_of};
use crate::form::{Options, composed};

/// A text longer than this, or of several lines, is an answer being written and matches nothing.
const LONGEST_SEARCH: usize = 200;

/// One bit for each typed word.
type WordSet = u128;

/// The best first. All up to `PathStart` are strong: each typed word starts a word, and a number is a whole number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Equal,
    SameWords,
    WholeWords,
    PathWholeWords,
    Start,
    PathStart,
    Fuzzy(Reverse<u32>),
    Description,
}

#[derive(Default)]
pub struct Matches {
    /// Positions, the best first.
    pub rows: Vec<usize>,
    /// Whether the first is a strong match.
    pub is_strong: bool,
    /// Whether the text names the first and no other, in whole words.
    pub names_one: bool,
}

/// The words of one list's labels and descriptions, split once.
pub struct SearchIndex {
    words: String,
    /// Where each option's label and description end in `words`.
    ends: Vec<(usize, usize)>,
    matcher: Matcher,
}

/// Which typed words a label holds.
#[derive(Clone, Copy, Default)]
struct Found {
    anywhere: WordSet,
    at_start: WordSet,
    whole: WordSet,
}

pub fn is_searchable(text: &str) -> bool {
    text.len() <= LONGEST_SEARCH && !text.trim().contains('\n')
}

impl SearchIndex {
    pub fn new(options: &Options) -> Self {
        let (mut words, mut ends) = (String::new(), Vec::with_capacity(options.len()));
        for option in options.iter() {
            push_words(&option.label, &mut words);
            let label_end = words.len();
            push_words(&option.description, &mut words);
            ends.push((label_end, words.len()));
        }
        Self { words, ends, matcher: Matcher::new(Config::DEFAULT) }
    }

    pub fn search(&mut self, options: &Options, text: &str) -> Matches {
        if !is_searchable(text) {
            return Matches::default();
        }
        let (text, typed) = (text.trim(), words_of(text));
        let wanted: Vec<_> = typed.split_whitespace().take(WordSet::BITS as usize - 1).collect();
        let all: WordSet = (1 << wanted.len()) - 1;
        let pattern = Pattern::new(&composed(text), CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut ranked, mut scratch, mut start) = (Vec::new(), Vec::new(), 0);
        // By depth: what the labels on the way down to the current option hold.
        let mut paths: Vec<Found> = Vec::new();
        for (position, (option, &(label_end, end))) in options.iter().zip(&self.ends).enumerate() {
            let (label, description) = (&self.words[start..label_end], &self.words[label_end..end]);
            start = end;
            let own = Found::in_words(label, &wanted);
            paths.truncate(option.depth);
            let path = own.with(paths.last().copied().unwrap_or_default());
            paths.push(path);
            let has_all = |found: WordSet| all != 0 && found == all;
            let rank = match () {
                () if option.label == text => Rank::Equal,
                () if has_all(own.whole) && label == typed => Rank::SameWords,
                () if has_all(own.whole) => Rank::WholeWords,
                () if has_all(path.whole) && own.whole != 0 => Rank::PathWholeWords,
                () if has_all(own.at_start) => Rank::Start,
                () if has_all(path.at_start) => Rank::PathStart,
                () => match pattern.score(Utf32Str::new(&composed(&option.label), &mut scratch), &mut self.matcher) {
                    Some(score) => Rank::Fuzzy(Reverse(score)),
                    None if has_all(path.anywhere | Found::in_words(description, &wanted).anywhere) => {
                        Rank::Description
                    }
                    None => continue,
                },
            };
            ranked.push((rank, position));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let rank_of = |place: usize| ranked.get(place).map(|(rank, _)| *rank);
        let names_one = match (rank_of(0), rank_of(1)) {
            (Some(first @ (Rank::Equal | Rank::SameWords)), second) => second != Some(first),
            (Some(Rank::WholeWords | Rank::PathWholeWords), second) => {
                second.is_none_or(|it| it > Rank::PathWholeWords)
            }
            _ => false,
        };
        let is_strong = rank_of(0).is_some_and(|first| first <= Rank::PathStart);
        Matches { rows: ranked.into_iter().map(|(_, position)| position).collect(), is_strong, names_one }
    }
}

impl Found {
    /// `words` has a space before and after each word.
    fn in_words(words: &str, wanted: &[&str]) -> Self {
        let (mut found, bytes) = (Self::default(), words.as_bytes());
        for (number, word) in wanted.iter().enumerate().filter(|(_, word)| words.contains(**word)) {
            found.anywhere |= 1 << number;
            for (at, _) in words.match_indices(word) {
                let (starts, ends) = (bytes[at - 1] == b' ', bytes[at + word.len()] == b' ');
                found.whole |= WordSet::from(starts && ends) << number;
                found.at_start |= WordSet::from(is_unspaced(word) || (starts && (ends || !is_number(word)))) << number;
            }
        }
        found
    }

    fn with(self, other: Self) -> Self {
        Self {
            anywhere: self.anywhere | other.anywhere,
            at_start: self.at_start | other.at_start,
            whole: self.whole | other.whole,
        }
    }
}
