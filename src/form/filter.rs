//! Ranks the options of a long list for what the person has typed.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::Options;

/// Keep one and reuse it: the matcher holds a large scratch buffer.
pub struct Filter(Matcher);

impl Default for Filter {
    fn default() -> Self {
        Self(Matcher::new(Config::DEFAULT))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exact,
    ExactInAnotherCase,
    Number,
    Fuzzy(Reverse<u32>),
}

impl Filter {
    /// The positions of the matches: an exact label, then the row with that number, then fuzzy matches, best first.
    /// A blank query matches everything, in order.
    pub fn rank(&mut self, options: &Options, query: &str) -> Vec<usize> {
        let query = query.trim();
        let lower = query.to_lowercase();
        let number = query.parse::<usize>().ok().filter(|_| options.numbered());
        let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut scratch = Vec::new();
        let mut matches = Vec::new();
        for (position, option) in options.iter().enumerate() {
            let label = &option.label;
            let rank = if label == query {
                Rank::Exact
            } else if label.len() == query.len() && label.to_lowercase() == lower {
                Rank::ExactInAnotherCase
            } else if number == Some(option.index) {
                Rank::Number
            } else if let Some(score) = pattern.score(Utf32Str::new(label, &mut scratch), &mut self.0) {
                Rank::Fuzzy(Reverse(score))
            } else {
                continue;
            };
            matches.push((rank, position));
        }
        matches.sort_by(|a, b| a.0.cmp(&b.0));
        matches.into_iter().map(|(_, position)| position).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::form::Opt;

    fn ranked(labels: &[&str], query: &str) -> Vec<usize> {
        let list = labels.iter().zip(1..).map(|(label, index)| Opt { index, label: (*label).into(), ..Opt::default() });
        Filter::default().rank(&Options::new(list.collect()), query)
    }

    #[test]
    fn an_exact_label_comes_before_longer_ones() {
        assert_eq!(ranked(&["Region 270", "Zone", "Region 27"], "region 27"), [2, 0]);
        assert_eq!(ranked(&["-V", "-v"], "-v"), [1, 0]);
    }

    #[test]
    fn a_number_finds_its_row_before_labels_that_hold_it() {
        assert_eq!(ranked(&["v2", "Beta", "Gamma"], "2"), [1, 0]);
    }

    #[test]
    fn a_number_is_only_text_among_labels_that_start_with_digits() {
        assert_eq!(ranked(&["1", "2", "4", "8"], "4"), [2]);
    }

    #[test]
    fn a_blank_query_keeps_the_list() {
        assert_eq!(ranked(&["b", "a"], " "), [0, 1]);
    }
}
