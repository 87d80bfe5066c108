//! Decodes a text file, and takes a range of its lines.

use std::ops::RangeInclusive;

use encoding_rs::{Encoding, UTF_8};

use crate::form::{Excerpt, bitmap_type, clean};

/// In words that follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("is an image; show it in a description, as in ![what it shows](path)")]
    Image,
    #[error("is not a text file")]
    Binary,
    #[error("is neither UTF-8 nor UTF-16; show a copy that is")]
    Encoding,
    #[error("is empty, so there is nothing to show")]
    Empty,
    #[error("names no lines: they count from 1, and this file has {0}")]
    Range(usize),
}

/// The path and the lines in `db.ts:40-62`, `db.ts:40`, `db.ts:40-`, `db.ts:40:5` or `db.ts#L40-L62`.
pub fn split_range(name: &str) -> (&str, Option<RangeInclusive<usize>>) {
    let number = |text: &str| {
        let digits = text.trim().trim_start_matches(['L', 'l']);
        (!digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let Some((path, lines)) = name.rsplit_once([':', '#']) else { return (name, None) };
    let range = match lines.split_once(['-', '–']) {
        Some((first, "")) => number(first).map(|first| first..=usize::MAX),
        Some((first, last)) => number(first).zip(number(last)).map(|(first, last)| first..=last),
        None => match path.rsplit_once(':').and_then(|(path, line)| Some((path, number(line)?))) {
            // A compiler gives the column too.
            Some((path, line)) if number(lines).is_some() => return (path, Some(line..=line)),
            _ => number(lines).map(|line| line..=line),
        },
    };
    if range.is_some() { (path.trim_end(), range) } else { (name, None) }
}

pub struct TextFile {
    /// UTF-8, unless the file is in another encoding. That matters only in the lines that are shown.
    bytes: Vec<u8>,
    line_starts: Vec<u32>,
}

impl TextFile {
    pub fn decode(bytes: &[u8]) -> Result<Self, TextError> {
        if bitmap_type(bytes).is_some() {
            return Err(TextError::Image);
        }
        let text = match Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)) {
            (encoding, mark) if encoding == UTF_8 => bytes[mark..].to_vec(),
            (encoding, mark) => encoding
                .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
                .ok_or(TextError::Binary)?
                .as_bytes()
                .to_vec(),
        };
        if text.contains(&0) {
            return Err(TextError::Binary);
        }
        if text.is_empty() {
            return Err(TextError::Empty);
        }
        // Old Macs end a line with a carriage return alone.
        let bytes: Vec<_> = if text.contains(&b'\n') {
            text
        } else {
            text.iter().map(|it| if *it == b'\r' { b'\n' } else { *it }).collect()
        };
        let later_starts = memchr::memchr_iter(b'\n', &bytes).map(|at| at + 1).filter(|at| *at < bytes.len());
        let line_starts = std::iter::once(0).chain(later_starts).map(|at| at as u32).collect();
        Ok(Self { bytes, line_starts })
    }

    /// A range may run past the end of the file.
    pub fn excerpt(&self, path: &str, lines: Option<RangeInclusive<usize>>) -> Result<Excerpt, TextError> {
        let (first, last) = lines.unwrap_or(1..=usize::MAX).into_inner();
        if !(1..=self.line_starts.len().min(last)).contains(&first) {
            return Err(TextError::Range(self.line_starts.len()));
        }
        let start_of = |position: usize| self.line_starts.get(position).map_or(self.bytes.len(), |at| *at as usize);
        let text = str::from_utf8(&self.bytes[start_of(first - 1)..start_of(last)]).map_err(|_| TextError::Encoding)?;
        let text = with_hidden_spelt_out(&text.replace("\r\n", "\n"));
        Ok(Excerpt { path: path.to_owned(), first_line: first, text })
    }
}

/// A call's control and invisible characters are removed. In a file that the person is asked to approve they may be the
/// very thing to see, so each is written as `<U+202E>`.
fn with_hidden_spelt_out(text: &str) -> String {
    let spelt = |character: char| format!("<U+{:04X}>", u32::from(character));
    let mut harmless = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => harmless.push(character),
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                harmless += &spelt(character)
            }
            _ => harmless.push(character),
        }
    }
    let cleaned = clean(&harmless);
    let mut kept = cleaned.chars().peekable();
    let mut shown = String::with_capacity(harmless.len());
    for character in harmless.chars() {
        match kept.next_if_eq(&character) {
            Some(_) => shown.push(character),
            None => shown += &spelt(character),
        }
    }
    shown
}
