//! Makes text from outside safe to show.

mod invisible;
#[cfg(test)]
mod tests;
mod typing;

use std::borrow::Cow;

pub use invisible::{appearance, is_mark};
pub use typing::{after_backspace, composed, composed_in_full_width};

/// Text from a model or a server, without terminal escapes, control characters other than newline and tab, direction
/// overrides, and the invisible characters that no script or emoji in it needs.
pub fn clean(text: &str) -> Cow<'_, str> {
    // Nearly all text is printable ASCII. With no early exit, the check takes many bytes at a time.
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return Cow::Borrowed(text);
    }
    match without_controls(text) {
        Cow::Borrowed(text) => invisible::without_needless(text),
        Cow::Owned(text) => Cow::Owned(invisible::without_needless(&text).into_owned()),
    }
}

fn without_controls(text: &str) -> Cow<'_, str> {
    let unwanted = |c: char| c.is_control() && c != '\n' && c != '\t';
    // Bytes say that text is clean several times faster than characters. 0xc2 leads the C1 controls.
    // With no early exit, the check takes many bytes at a time.
    let is_c0 = |byte: u8| ((byte < 0x20) & (byte != b'\n') & (byte != b'\t')) | (byte == 0x7f);
    let is_c1 = |found, (lead, byte): (u8, &u8)| found | ((lead == 0xc2) & (*byte < 0xa0));
    let has_c1 = || text.bytes().zip(text.as_bytes().get(1..).unwrap_or_default()).fold(false, is_c1);
    if !text.bytes().fold(false, |found, byte| found | is_c0(byte)) && !has_c1() {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((at, control)) = rest.char_indices().find(|&(_, c)| unwanted(c)) {
        kept.push_str(&rest[..at]);
        rest = &rest[at + control.len_utf8()..];
        rest = match control {
            '\x1b' => after_escape(rest),
            '\u{9b}' => after_parameters(rest, '?'),
            _ => rest,
        };
    }
    Cow::Owned(kept + rest)
}

/// The person's own text, without terminal escapes and control characters. A carriage return ends a line.
///
/// Invisible characters stay: whether one is needed depends on the next key, which may not have been pressed yet.
pub fn clean_paste(text: &str) -> String {
    if !text.contains('\r') {
        return without_controls(text).into_owned();
    }
    without_controls(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}

/// What follows the escape sequence whose ESC came just before `text`.
///
/// A terminal's parser would swallow everything after an unfinished string sequence. That would lose a person's text,
/// so here such a sequence costs only its opening.
fn after_escape(text: &str) -> &str {
    if let Some(rest) = text.strip_prefix('[') {
        return after_parameters(rest, '?');
    }
    let Some(body) = text.strip_prefix([']', 'P', 'X', '^', '_']) else { return after_parameters(text, '/') };
    let end = body.trim_start_matches(|c: char| !c.is_control());
    ["\x07", "\x1b\\", "\u{9c}"].iter().find_map(|terminator| end.strip_prefix(terminator)).unwrap_or(body)
}

/// Skips the bytes from space up to `last`, and then the sequence's final byte.
fn after_parameters(text: &str, last: char) -> &str {
    text.trim_start_matches(|c| (' '..=last).contains(&c)).strip_prefix(|c: char| c.is_ascii_graphic()).unwrap_or(text)
}

/// The text with each run of white space, line breaks included, as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Markdown with each `&#42;` or the like as the printable character that it stands for.
pub fn with_ascii_entities_read(markdown: &str) -> String {
    let mut parts = markdown.split("&#");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| match part.split_once(';').map(|(code, rest)| (code.parse::<u8>(), rest)) {
        Some((Ok(byte @ (b'\t' | b' '..=b'~')), rest)) => text + char::from(byte).encode_utf8(&mut [0]) + rest,
        _ => text + "&#" + part,
    })
}

pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// Text from a call, as a message cites it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(&clean(&shortened(text, 60))))
}
