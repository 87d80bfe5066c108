//! Tells Markdown's marks from the same characters in a path, a glob, a pattern or a sum. In doubt they are text: a star
//! too many is ugly, but one too few asks the person about something else.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::LinkType;
use unicode_width::UnicodeWidthChar;

/// The characters that can be hidden from the parser, and their stand-ins. Those are noncharacters, which clean text
/// never has.
const MASKS: [(char, char); 6] =
    [('\\', '\u{fdd0}'), ('*', '\u{fdd1}'), ('+', '\u{fdd2}'), ('-', '\u{fdd3}'), ('>', '\u{fdd4}'), ('[', '\u{fdd5}')];

/// Another noncharacter, which the parser takes for a letter. It stands for nothing.
const LETTER: char = '\u{fdd6}';

const EMPHASIS_MARKS: [char; 3] = ['*', '_', '~'];

/// No name has more bytes. Looking no further bounds the work on nested marks.
const LONGEST_NAME: usize = 64;

/// Clean text in which the parser finds no escape and no block that the writer did not mean.
pub fn masked(text: &str) -> String {
    let has_signs = text.lines().any(|line| line.starts_with("+ "));
    let mut masked = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let start = line.trim_start_matches(' ');
        masked.push_str(&line[..line.len() - start.len()]);
        let (literal, rest) = start.split_at(literal_start(start, has_signs && start.len() == line.len()));
        masked.extend(literal.chars().map(mask));
        mask_backslashes(&with_bold_unblocked(&mask_inner_stars(rest)), &mut masked);
    }
    masked
}

pub fn unmasked(text: &str) -> Cow<'_, str> {
    let original = |c| MASKS.iter().find(|(_, mask)| *mask == c).map(|(original, _)| *original);
    // Every stand-in starts with this byte.
    if !text.as_bytes().contains(&0xef) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().filter(|c| *c != LETTER).map(|c| original(c).unwrap_or(c)).collect())
}

fn mask(c: char) -> char {
    MASKS.iter().find(|(original, _)| *original == c).map_or(c, |(_, mask)| *mask)
}

/// How many bytes at the start of a line only look like the opening of a block.
fn literal_start(line: &str, among_signs: bool) -> usize {
    let is_comparison = |after: &str| {
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        after.starts_with('=') || (rest.len() < after.len() && !rest.starts_with(". ") && !rest.starts_with(") "))
    };
    match line.as_bytes() {
        // Pros and cons, or the terms of a sum: bullets would make them all the same.
        [b'+' | b'-', b' ', ..] if among_signs => 1,
        // A schedule for cron.
        [b'*', b' ', b'*', b' ' | b'/', ..] if line.trim_end() != "* * *" => {
            line.len() - line.trim_start_matches(['*', ' ']).len()
        }
        [b'>', ..] if is_comparison(line[1..].trim_start_matches(' ')) => 1,
        [b'>', b'>', b'>', b' ', ..] => 3,
        // `[warning]: irreversible` would define a link.
        [b'[', ..] => usize::from(line.split_once("]:").is_some_and(|(_, address)| !is_web(address.trim_start()))),
        _ => 0,
    }
}

/// Stars inside a glob or a sum must not close the emphasis around it, as in `**src/**/*.ts**`.
fn mask_inner_stars(line: &str) -> Cow<'_, str> {
    if !line.contains('*') {
        return Cow::Borrowed(line);
    }
    let mut masked = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(at) = rest.find('*') {
        masked.push_str(&rest[..at]);
        let after = rest[at..].trim_start_matches('*');
        let stars = &rest[at..rest.len() - after.len()];
        let starts_name =
            after.strip_prefix('.').unwrap_or(after).starts_with(|c: char| c.is_ascii_alphanumeric() || c == '{');
        // `**A**/**B**` is two bold words, and `**/etc/hosts**` is one.
        let follows_bold = stars == "**" && masked.ends_with("**/");
        let is_closed = || {
            let word =
                after.split(char::is_whitespace).next().unwrap_or_default().trim_end_matches(|c| ",.:;?!)".contains(c));
            word.strip_suffix(stars).is_some_and(|inner| inner.ends_with(char::is_alphanumeric))
        };
        let in_glob = match (masked.chars().next_back().unwrap_or(' '), after.starts_with(['/', '\\'])) {
            ('/' | '\\', before_separator) => !follows_bold && !is_escape(&masked) && (starts_name || before_separator),
            (' ' | '\t', true) => !is_closed(),
            _ => false,
        };
        let in_sum =
            masked.ends_with(|c: char| c.is_ascii_alphanumeric()) && after.starts_with(|c: char| c.is_ascii_digit());
        masked.extend(stars.chars().map(|star| if in_glob || in_sum { mask(star) } else { star }));
        rest = after;
    }
    Cow::Owned(masked + rest)
}

/// Markdown takes no `**` between punctuation and a letter for an end of bold text on the punctuation's side, since
/// English has a space there. `**注意：**旧表` has none, so the parser is shown a letter in place of the punctuation.
fn with_bold_unblocked(line: &str) -> Cow<'_, str> {
    if line.is_ascii() || !line.contains("**") {
        return Cow::Borrowed(line);
    }
    let mut unblocked = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(at) = rest.find("**") {
        unblocked.push_str(&rest[..at]);
        let following = rest[at..].trim_start_matches('*');
        let (before, after) = (unblocked.chars().next_back().unwrap_or(' '), following.chars().next().unwrap_or(' '));
        let blocks = |mark: char, letter: char| {
            let is_punctuation = !mark.is_alphanumeric() && !mark.is_whitespace() && !matches!(mark, '/' | '\\');
            is_punctuation && letter.is_alphanumeric() && (has_no_spaces(mark) || has_no_spaces(letter))
        };
        unblocked.extend(blocks(before, after).then_some(LETTER));
        unblocked.push_str(&rest[at..rest.len() - following.len()]);
        unblocked.extend(blocks(after, before).then_some(LETTER));
        rest = following;
    }
    Cow::Owned(unblocked + rest)
}

/// Whether the text ends in a backslash that starts a word, as in `\*word\*`.
fn is_escape(text: &str) -> bool {
    text.strip_suffix('\\').is_some_and(|before| before.is_empty() || before.ends_with(char::is_whitespace))
}

/// A backslash escapes only a bar, for tables, and the marks at both ends of `\*word\*`.
fn mask_backslashes(mut line: &str, masked: &mut String) {
    while let Some((before, after)) = line.split_once('\\') {
        masked.push_str(before);
        let starts_word = masked.is_empty() || masked.ends_with(char::is_whitespace);
        let pair = after.strip_prefix(['*', '_', '`']).and_then(|rest| rest.split_once('\\')).filter(|(word, rest)| {
            starts_word && word.starts_with(char::is_alphanumeric) && rest.starts_with(&after[..1])
        });
        let escaped = pair.map_or(0, |(word, _)| word.len() + 3);
        masked.push(if escaped > 0 || after.starts_with('|') { '\\' } else { mask('\\') });
        masked.push_str(&after[..escaped]);
        line = &after[escaped..];
    }
    masked.push_str(line);
}

/// Whether the `count` marks at each end of `range` are text, as in `2*3*4`, `**/dist/**`, `count(*) + sum(*)` and
/// `__init__.py`.
pub fn is_literal_emphasis(range: &Range<usize>, count: usize, source: &str) -> bool {
    let marked = &source[range.clone()];
    let inner = marked.get(count..marked.len().saturating_sub(count)).unwrap_or_default();
    // `***both***` has the marks of another emphasis around it.
    let outside = |c: &char| !EMPHASIS_MARKS.contains(c);
    let before = source[..range.start].chars().rev().take(4).find(outside).unwrap_or(' ');
    let mut following = source[range.end..].chars().take(5).skip_while(|c| !outside(c));
    let (after, next) = (following.next().unwrap_or(' '), following.next().unwrap_or(' '));
    let is_one_word = inner.len() <= LONGEST_NAME && !inner.contains(char::is_whitespace);
    let is_separator = |c| matches!(c, '/' | '.') || c == mask('\\');
    if count == 2 {
        let follows_bold = source[..range.start].ends_with("**/");
        let is_unspaced = |c| c == LETTER || has_no_spaces(c);
        let opens = opens_phrase(before)
            || is_unspaced(before)
            || inner.starts_with(is_unspaced)
            || ":,-".contains(before)
            || follows_bold;
        let runs_on =
            !inner.ends_with(is_unspaced) && (after.is_ascii_digit() || (after.is_ascii_alphabetic() && !is_one_word));
        let is_glob = inner.starts_with(is_separator) && (inner.ends_with(is_separator) || after == '/');
        return !opens || runs_on || is_glob || (marked.starts_with("__") && (is_one_word || after.is_alphanumeric()));
    }
    let starts_extension = after == '.' && next.is_alphanumeric();
    let runs_on = after.is_alphanumeric() || "/([=".contains(after) || after == mask('\\') || starts_extension;
    let is_quoted = matches!(before, '"' | '\'') && is_one_word;
    let is_name = is_one_word
        && inner.trim_matches(EMPHASIS_MARKS).trim_end_matches('.').contains(|c| is_separator(c) || c == '_');
    let starts_well = |c: char| !is_separator(c) && !")]},;:=-".contains(c) && (c != before || c.is_whitespace());
    let ends_well = |c: char| !"/([{=-".contains(c) && c != mask('\\');
    let reads_as_phrase =
        inner.starts_with(starts_well) && inner.ends_with(ends_well) && inner.starts_with('_') == inner.ends_with('_');
    marked.starts_with('~') || !opens_phrase(before) || runs_on || is_quoted || is_name || !reads_as_phrase
}

/// Whether emphasis may start after this character.
fn opens_phrase(before: char) -> bool {
    before.is_whitespace()
        || "([\"'|>".contains(before)
        || !(before.is_ascii() || before.is_alphanumeric() || before == mask('\\'))
}

fn has_no_spaces(c: char) -> bool {
    c.width() == Some(2) || ('\u{e00}'..='\u{eff}').contains(&c)
}

/// Whether what parses as a link at `start` is text, as in `handlers[i](event)`, `[a-z](x|y)` and `Vec<std::string>`.
pub fn is_literal_link(kind: LinkType, address: &str, start: usize, source: &str) -> bool {
    let in_word =
        source[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "/])".contains(c) || c == mask('\\'));
    match kind {
        _ if is_web(address) => false,
        LinkType::Email => in_word,
        LinkType::Autolink => true,
        _ => in_word || !address.contains(|c| matches!(c, '.' | '/' | '#') || c == mask('\\')),
    }
}

fn is_web(address: &str) -> bool {
    let has = |scheme: &&str| address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    ["http://", "https://", "mailto:"].iter().any(has)
}
