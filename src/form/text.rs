//! Makes text from outside safe to show.

use std::borrow::Cow;

/// The text without terminal escapes, and without control characters other than newline and tab.
pub fn clean(text: &str) -> Cow<'_, str> {
    let unwanted = |c: char| c.is_control() && c != '\n' && c != '\t';
    // Nearly all text is clean, and its bytes say so several times faster than its characters. 0xc2 leads the C1 controls.
    let suspect = |byte: u8| (byte < 0x20 && byte != b'\n' && byte != b'\t') || byte == 0x7f || byte == 0xc2;
    if !text.bytes().any(suspect) {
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

/// As [`clean`], for text that a person pasted or a host collected, where a carriage return ends a line.
pub fn clean_paste(text: &str) -> String {
    if !text.contains('\r') {
        return clean(text).into_owned();
    }
    clean(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_sequences_go_and_the_text_stays() {
        for (dirty, expected) in [
            ("\x1b[1;31mTar\x1b[0m", "Tar"),
            ("a\x1b]8;;http://x\x07link\x1b]8;;\x1b\\b", "alinkb"),
            ("a\x1b_pi:c\x07b\x1b(Bc\x1b7d", "abcd"),
            ("\u{9b}2Jx\0\x7f\u{85}", "x"),
            ("one\r\n\ttwo C:\\new", "one\n\ttwo C:\\new"),
            ("\x1b]never closed\nnext 日本", "never closed\nnext 日本"),
            ("end\x1b", "end"),
        ] {
            assert_eq!(clean(dirty), expected);
        }
    }

    #[test]
    fn a_carriage_return_in_a_paste_is_a_newline() {
        assert_eq!(clean_paste("a\rb\r\nc\x1b[0m"), "a\nb\nc");
    }
}
