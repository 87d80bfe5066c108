//! Turns a terminal's bytes into keys and pastes: legacy, Kitty and xterm's modifyOtherKeys alike.
//!
//! termina names the keys. Sequences are cut out here first, so that one which it does not know, such as a terminal's
//! late reply to the host, is dropped whole and cannot swallow the keys after it or leak out as typing.

use std::time::Duration;

use termina::event::KeyEventKind;
use termina::{Event, Parser};

use super::key::Key;
use super::palette::Background;
use crate::session::Intent;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const FOCUS_GAINED: &[u8] = b"\x1b[I";
/// How long Esc waits to turn out to be the start of a sequence, which a slow link may deliver in pieces.
const ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// Hardly anyone presses the Alt chords that an arrow's first two bytes spell, so those can wait for longer.
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
/// How some tmux set-ups spell a line break inside a paste.
const ENCODED_NEWLINES: [&str; 2] = ["\x1b[106;5u", "\x1b[27;5;106~"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// As it was pasted: not yet cleaned.
    Paste(String),
}

impl Input {
    /// What it is to a form that sets keys aside, whatever the keys are bound to.
    pub fn as_plain_intent(&self) -> Intent {
        match self {
            Self::Paste(text) => Intent::Paste(text.clone()),
            Self::Key(key) if key.is("enter") => Intent::Enter,
            Self::Key(key) if key.is("backspace") => Intent::Erase,
            Self::Key(key) if key.is("tab") => Intent::Next,
            Self::Key(key) => key.text().map_or(Intent::OtherKey, |character| Intent::Type(character.into())),
        }
    }
}

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// While a paste is arriving: how much of `pending` is known not to hold its end.
    paste: Option<usize>,
    /// What the terminal has said of its background.
    pub background: Option<Background>,
    /// The terminal has reported that it gained the focus.
    pub gained_focus: bool,
}

impl Decoder {
    /// Decodes what is complete, and holds back a sequence that may be cut short.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        self.pending.extend_from_slice(bytes);
        let mut inputs = Vec::new();
        let mut done = 0;
        loop {
            let rest = &self.pending[done..];
            if let Some(searched) = self.paste {
                let Some(end) = find(&rest[searched..], PASTE_END) else {
                    self.paste = Some(rest.len().saturating_sub(PASTE_END.len()));
                    break;
                };
                inputs.push(paste(&rest[..searched + end]));
                done += searched + end + PASTE_END.len();
                self.paste = None;
            } else if let Some(length) = sequence_length(rest) {
                match &rest[..length] {
                    PASTE_START => self.paste = Some(0),
                    FOCUS_GAINED => self.gained_focus = true,
                    sequence => {
                        self.background = Background::from_reply(sequence).or(self.background);
                        inputs.extend(key(sequence));
                    }
                }
                done += length;
            } else {
                break;
            }
        }
        self.pending.drain(..done);
        inputs
    }

    /// How long to wait for more, if bytes are held back that are otherwise Esc or an Alt chord.
    pub fn wait(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.paste.is_some() => None,
            [ESC, b'[' | b'O'] => Some(SEQUENCE_WAIT),
            [ESC] | [ESC, b']' | b'P' | b'_' | b'^' | b'X', ..] | [ESC, _] => Some(ESCAPE_WAIT),
            _ => None,
        }
    }

    /// Nothing more followed, so what was held back stands alone.
    pub fn settle(&mut self) -> Vec<Input> {
        if self.wait().is_none() {
            return Vec::new();
        }
        let held = std::mem::take(&mut self.pending);
        match held[..] {
            [ESC, ESC] => [key(&[ESC]), key(&[ESC])].into_iter().flatten().collect(),
            _ => key(&held).into_iter().collect(),
        }
    }
}

fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    haystack.windows(needle.len()).position(|window| window == needle)
}

/// The length of the character or escape sequence that `bytes` starts with, once all of it is there.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    let length = match bytes {
        [] | [ESC] => return None,
        [ESC, ESC, b'[' | b'O', ..] => 1 + sequence_length(&bytes[1..])?,
        [ESC, ESC] => return None,
        [ESC, ESC, ..] => 1,
        // The Linux console's function keys.
        [ESC, b'[', b'[', ..] => 4,
        [ESC, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            2 + end + usize::from((0x40..0x7f).contains(&rest[end]))
        }
        [ESC, b'O', ..] => 3,
        [ESC, b']' | b'P' | b'_' | b'^' | b'X', rest @ ..] => {
            let end = rest.iter().position(|byte| matches!(*byte, 0x07 | ESC))?;
            2 + end + if rest[end] == ESC { 2 } else { 1 }
        }
        [ESC, rest @ ..] => 1 + sequence_length(rest)?,
        [first, rest @ ..] => {
            let expected = (first.leading_ones() as usize).clamp(1, 4) - 1;
            1 + rest.iter().take(expected).position(|byte| byte.leading_ones() != 1).unwrap_or(expected)
        }
    };
    (length <= bytes.len()).then_some(length)
}

fn paste(bytes: &[u8]) -> Input {
    let text = String::from_utf8_lossy(bytes).into_owned();
    Input::Paste(ENCODED_NEWLINES.iter().fold(text, |text, encoded| text.replace(encoded, "\n")))
}

fn key(sequence: &[u8]) -> Option<Input> {
    let text = std::str::from_utf8(sequence).ok()?;
    if let Some(character) = text.parse().ok().filter(|character: &char| !character.is_control()) {
        return Some(Input::Key(Key::typing(character)));
    }
    let respelled = respell(text);
    let mut parser = Parser::default();
    parser.parse(respelled.as_deref().unwrap_or(text).as_bytes(), false);
    match parser.pop()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(Input::Key(key.into())),
        _ => None,
    }
}

/// Rewrites what termina does not read into the Kitty form that it does. A report, which is no key, becomes nothing.
fn respell(sequence: &str) -> Option<String> {
    if let Some(arrow) = sequence.strip_prefix("\x1b\x1b").and_then(|rest| rest.strip_prefix(['[', 'O'])) {
        return Some(if matches!(arrow, "A" | "B" | "C" | "D") { format!("\x1b[1;3{arrow}") } else { String::new() });
    }
    if matches!(sequence.as_bytes(), [ESC, b']' | b'P' | b'_' | b'^' | b'X', _, ..]) {
        return Some(String::new());
    }
    // Konsole's Shift+Enter.
    if sequence == "\x1bOM" {
        return Some("\x1b[13;2u".into());
    }
    let body = sequence.strip_prefix("\x1b[")?;
    if body.starts_with(['<', '?', '>']) || body.ends_with(['M', 'R']) {
        return Some(String::new());
    }
    if let Some((modifiers, code)) = body.strip_prefix("27;").and_then(|rest| rest.strip_suffix('~')?.split_once(';')) {
        return Some(format!("\x1b[{code};{modifiers}u"));
    }
    // On a layout without Latin letters, a chord is meant by the key's place.
    let (codes, modifiers) = body.strip_suffix('u')?.split_once(';')?;
    let base = codes.split(':').nth(2)?;
    let is_latin = codes.split(':').next()?.parse::<u32>().ok()? < 0x80;
    let is_chord = modifiers.split(':').next()?.parse::<u8>().ok()?.saturating_sub(1) & 0b110 != 0;
    (is_chord && !is_latin).then(|| format!("\x1b[{base};{modifiers}u"))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn names(inputs: Vec<Input>) -> String {
        let name = |input| match input {
            Input::Key(key) => key.to_string(),
            Input::Paste(text) => format!("{text:?}"),
        };
        inputs.into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    fn decode(bytes: &str) -> String {
        let mut decoder = Decoder::default();
        let mut inputs = decoder.feed(bytes.as_bytes());
        inputs.extend(decoder.settle());
        names(inputs)
    }

    #[test]
    fn legacy_keys_are_read() {
        assert_eq!(decode("\r\n\t\x7f\x08\x13"), "enter ctrl+j tab backspace backspace ctrl+s");
        assert_eq!(decode("\x1b[A\x1b[Z\x1b\r\x1bb\x1b[1~\x1b[4~"), "up shift+tab alt+enter alt+b home end");
        assert_eq!(decode("\x1b[1;5D\x1bOP\x1b\x1b[C\x1b[[B"), "ctrl+left f1 alt+right f2");
        assert_eq!(decode("\x1c\x1d\x1f"), "ctrl+\\ ctrl+] ctrl+/");
        assert_eq!(decode("aZ 日本"), "a Z space 日 本");
        assert_eq!(decode("\x1b"), "esc");
        assert_eq!(decode("\x1b\x1b"), "esc esc");
    }

    #[test]
    fn kitty_keys_are_read() {
        assert_eq!(decode("\x1b[27u\x1b[13;2u\x1b[97:65;2u\x1b[115;5u"), "esc shift+enter A ctrl+s");
        assert_eq!(decode("\x1b[97;1:2u\x1b[97;1:3u\x1b[1;1:2A\x1b[1;129A"), "a up up");
        assert_eq!(decode("\x1b[57414u\x1b[57400u"), "enter 1");
        assert_eq!(decode("\x1b[1089::99;5u\x1b[1089::99;1u"), "ctrl+c с");
    }

    #[test]
    fn modify_other_keys_are_read() {
        assert_eq!(decode("\x1b[27;2;13~\x1b[27;2;65~\x1b[27;5;99~"), "shift+enter A ctrl+c");
        assert_eq!(decode("\x1b[27;2;9~\x1b[27;2;32~\x1b[27;2;64~"), "shift+tab space @");
    }

    #[test]
    fn a_reply_from_the_terminal_is_neither_typing_nor_in_the_way() {
        for reply in ["\x1b]11;rgb:0/0/0\x07", "\x1b[?62;c", "\x1b[>1;2;0c", "\x1b_Gi=1;OK\x1b\\", "\x1b[<0;0;0M"] {
            assert_eq!(decode(&format!("{reply}a")), "a", "{reply:?}");
        }
    }

    #[test]
    fn a_paste_is_one_input_however_it_is_cut_up() {
        let bytes = "x\x1b[200~1\r日\x1b[106;5u\x1b[31m\x1b[201~\x1b[B".as_bytes();
        for size in 1..bytes.len() {
            let mut decoder = Decoder::default();
            let inputs = bytes.chunks(size).flat_map(|chunk| decoder.feed(chunk)).collect();
            assert_eq!(names(inputs), r#"x "1\r日\n\u{1b}[31m" down"#);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::tui::tests::seeded(5000))]

        #[test]
        fn no_sequence_panics(sequence in "\x1b(\\[|\\[\\[|O|\x1b\\[)?([0-9]{0,2}[;:]?|27;|57399|99999999999){0,5}[ -~é]{0,2}") {
            decode(&sequence);
        }
    }

    #[test]
    fn a_pause_inside_a_paste_does_not_end_it() {
        let mut decoder = Decoder::default();
        assert!(decoder.feed(b"\x1b[200~\x1b").is_empty() && decoder.settle().is_empty());
        assert_eq!(names(decoder.feed(b"[201~")), r#""""#);
    }
}
