//! The matches of a search in the reader, and the line that it is typed in.

use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;
use ratatui::style::Style;
use regex::RegexBuilder;

use super::Drawing;
use super::text::{self, Line, muted, span};
use crate::form::composed;
use crate::markup;
use crate::tui::editor;
use crate::tui::theme::{self, Role};

/// Where a line was wrapped, with the indentation and any marks that start the next.
const LINE_BREAK: &str = r"\s*\n[\s│↳]*";

/// The reader's lines as one text, and where the query is found in that.
#[derive(Default)]
pub struct Matches {
    text: String,
    line_starts: Vec<usize>,
    query: String,
    found: Vec<Range<usize>>,
}

fn in_either_normal_form(character: char) -> String {
    let whole = character.to_string();
    let parts = DecomposingNormalizerBorrowed::new_nfd().normalize(&whole);
    if parts == whole { regex::escape(&whole) } else { format!("(?:{whole}|{})", regex::escape(&parts)) }
}

impl Matches {
    fn update(&mut self, lines: impl FnOnce() -> Vec<String>, query: &str) {
        if self.line_starts.is_empty() {
            for line in lines() {
                self.line_starts.push(self.text.len());
                self.text.extend([&line, "\n"]);
            }
        }
        if self.query == query {
            return;
        }
        let word = |word: &str| {
            let characters: Vec<_> = composed(word).chars().map(in_either_normal_form).collect();
            characters.join(&format!("(?:{LINE_BREAK})?"))
        };
        let pattern = query.split_whitespace().map(word).collect::<Vec<_>>().join(&format!(r"(?:{LINE_BREAK}|\s+)"));
        let regex = RegexBuilder::new(&pattern).case_insensitive(true).build().ok().filter(|_| !pattern.is_empty());
        self.found = regex.iter().flat_map(|regex| regex.find_iter(&self.text)).map(|found| found.range()).collect();
        query.clone_into(&mut self.query);
    }

    /// The first match that starts on this line or later.
    fn first_from(&self, line: usize) -> usize {
        let start = self.line_starts.get(line).copied().unwrap_or(usize::MAX);
        self.found.partition_point(|found| found.start < start)
    }

    fn line_of(&self, found: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= self.found[found].start) - 1
    }

    /// Cuts the pieces of a line at its matches. Each part that is one comes with its style.
    fn cut<'a, S: Copy>(
        &self,
        pieces: impl Iterator<Item = (&'a str, S)>,
        number: usize,
        current: usize,
    ) -> Vec<(&'a str, Result<markup::Style, S>)> {
        let (mut at, mut parts) = (self.line_starts[number], Vec::new());
        for (mut rest, style) in pieces {
            while !rest.is_empty() {
                let next = self.found.partition_point(|found| found.end <= at);
                let look = markup::Style {
                    role: markup::Role::Found,
                    bold: true,
                    underline: next != current,
                    ..Default::default()
                };
                let (until, style) = match self.found.get(next) {
                    Some(found) if found.start <= at => (found.end, Ok(look)),
                    found => (found.map_or(usize::MAX, |found| found.start), Err(style)),
                };
                let (part, after) = rest.split_at((until - at).min(rest.len()));
                parts.push((part, style));
                (rest, at) = (after, at + part.len());
            }
        }
        parts
    }

    /// The line with its matches marked.
    pub fn marked(&self, line: Line, number: usize, current: usize) -> Line {
        let parts = self.cut(line.iter().map(|piece| (&*piece.content, piece.style)), number, current);
        parts
            .into_iter()
            .map(|(part, style)| {
                span(part, style.map_or_else(|own| own, |found| theme::marked_up(found, Style::new())))
            })
            .collect()
    }

    /// The same for a line of a file, before it is wrapped.
    pub fn marked_code(&self, line: markup::Line, number: usize, current: usize) -> markup::Line {
        let parts = self.cut(line.iter().map(|piece| (&*piece.text, piece.style)), number, current);
        parts.into_iter().map(|(part, style)| markup::Span::new(part, style.unwrap_or_else(|own| own))).collect()
    }
}

impl Drawing<'_> {
    /// The current match, if there is one, and its line if that is to be brought into view.
    pub(super) fn find(&mut self, lines: impl FnOnce() -> Vec<String>) -> Option<(usize, Option<usize>)> {
        let (search, matches) = (self.app.search.as_ref()?, &mut self.view.matches);
        matches.update(lines, search.query.text());
        let wanted = matches.first_from(search.from_line).cast_signed() + search.steps;
        let current = wanted.checked_rem_euclid(matches.found.len().cast_signed())?.cast_unsigned();
        Some((current, search.follows_match.then(|| matches.line_of(current))))
    }

    pub(super) fn search_line(&mut self, current: Option<usize>) {
        let Some(search) = &mut self.app.search else { return };
        let count = match current {
            Some(current) => muted(t!("number-of-total", number = current + 1, total = self.view.matches.found.len())),
            None if search.query.is_empty() => muted(""),
            None => span(t!("no-match"), Role::Error),
        };
        search.query.fit(self.width.saturating_sub(count.width() + 5).max(1));
        let (row, column) = search.query.caret_cell();
        let typed = match search.query.row(row) {
            _ if search.query.is_empty() => muted(t!("type-to-search")),
            typed => span(editor::shown(typed), Role::Text),
        };
        self.caret = search.is_typed_in.then_some((2 + column, self.lines.len()));
        self.lines.push(text::spread(vec![span("/ ", Role::Accent), typed], vec![count], self.width));
    }
}
