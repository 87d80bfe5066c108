//! Finds the pastes that a terminal has not marked as such, so that their line breaks and tabs are text and not keys.
//!
//! Typing that a slow link delivers in one piece looks the same. A short line is taken as typed, but its Enter is held
//! back, so it never goes on or sends.

use std::time::Duration;

use super::input::{Decoder, Input};
use super::key::Key;

/// From this many characters on, a line break or a tab among them is pasted. `2` and Enter are still two keys.
const SEVERAL: usize = 3;
/// This many are a paste whatever they are. Fewer may be digits that pick, typed fast.
const MANY: usize = 32;
/// A paste of this many may have been cut into pieces on its way, as may one of several lines.
const PIECE: usize = 512;
/// What follows such a paste this soon is its next piece.
const BETWEEN_PIECES: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Bursts {
    /// A dumb terminal, such as Emacs's shell, may send each line whole, together with its Enter.
    sends_lines: bool,
    may_continue: bool,
    /// The line break that the last paste ended in. It may have been an Enter, so it is text only if more text follows.
    held_break: String,
}

impl Bursts {
    pub fn new(sends_lines: bool) -> Self {
        Self { sends_lines, ..Self::default() }
    }

    /// Takes what has arrived together, after `silence` in which nothing came.
    pub fn read(&mut self, inputs: Vec<Input>, silence: Duration) -> Vec<Input> {
        self.may_continue &= silence < BETWEEN_PIECES;
        let (mut read, mut keys) = (Vec::new(), Vec::new());
        for input in inputs {
            match input {
                Input::Key(key) => keys.push(key),
                // The terminal marks its pastes, so a key beside this one is not part of it.
                marked => {
                    read.extend(self.read_keys(&std::mem::take(&mut keys)));
                    read.extend(self.take_break().map(Input::Paste));
                    read.push(marked);
                    self.may_continue = false;
                }
            }
        }
        read.extend(self.read_keys(&keys));
        read
    }

    fn read_keys(&mut self, keys: &[Key]) -> Vec<Input> {
        let text: Vec<char> = keys.iter().filter_map(|key| key.as_pasted()).collect();
        if self.sends_lines && !self.may_continue && is_paste(&text) && is_one_line(&text) {
            // Should more follow at once, this was only the first line of a paste.
            self.may_continue = true;
            let mut inputs = self.read_paste(keys);
            inputs.extend(self.take_break().and(keys.last().copied()).map(Input::Key));
            return inputs;
        }
        let start = match keys.iter().position(|key| key.as_pasted().is_some()) {
            Some(_) if self.may_continue => 0,
            Some(first) if is_paste(&text) => first,
            _ => keys.len(),
        };
        let (typed, pasted) = keys.split_at(start);
        let mut inputs = Vec::new();
        if let Some(first) = typed.first() {
            inputs.extend(self.take_break().filter(|_| first.text().is_some()).map(Input::Paste));
            inputs.extend(typed.iter().copied().map(Input::Key));
        }
        if !pasted.is_empty() {
            let read = self.read_paste(pasted);
            inputs.extend(if self.may_continue {
                read
            } else {
                read.into_iter().flat_map(short_line_as_keys).collect()
            });
            self.may_continue |= text.len() >= PIECE || text.iter().any(|character| character.is_control());
        }
        inputs
    }

    /// Backspace still erases. Any other key is dropped: in a paste it is an escape sequence or a control character.
    fn read_paste(&mut self, keys: &[Key]) -> Vec<Input> {
        let (mut inputs, mut text) = (Vec::new(), self.take_break().unwrap_or_default());
        for key in keys {
            match key.as_pasted() {
                Some(character) => text.push(character),
                None if key.is("backspace") && text.pop().is_none() => inputs.push(Input::Key(*key)),
                None => {}
            }
        }
        let end = ["\r\n", "\r", "\n"].into_iter().find_map(|end| text.strip_suffix(end)).map_or(text.len(), str::len);
        self.held_break = text.split_off(end);
        inputs.push(Input::Paste(text));
        inputs
    }

    fn take_break(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.held_break)).filter(|text| !text.is_empty())
    }
}

fn short_line_as_keys(input: Input) -> Vec<Input> {
    let is_short_line = |text: &str| {
        text.starts_with(|it: char| !it.is_whitespace())
            && text.chars().count() < MANY
            && !text.contains(char::is_control)
    };
    match input {
        Input::Paste(text) if is_short_line(&text) => text.chars().map(Key::typing).map(Input::Key).collect(),
        input => vec![input],
    }
}

/// Whether these bytes, which arrived together, hold a paste that is not marked.
pub fn holds_unmarked_paste(bytes: &[u8]) -> bool {
    let keys = Decoder::default().feed(bytes).into_iter().filter(|input| matches!(input, Input::Key(_)));
    Bursts::default().read(keys.collect(), Duration::MAX).iter().any(|input| matches!(input, Input::Paste(_)))
}

fn is_one_line(text: &[char]) -> bool {
    let is_break = |character: &char| matches!(character, '\r' | '\n');
    matches!(text, [line @ .., '\r', '\n'] | [line @ .., '\r' | '\n'] if !line.iter().any(is_break))
}

fn is_paste(text: &[char]) -> bool {
    let tabs = text.iter().filter(|character| **character == '\t').count();
    let controls = text.iter().filter(|character| character.is_control()).count();
    // Tabs with no text are someone moving through the questions.
    let length = if controls == text.len() { text.len() - tabs } else { text.len() };
    length >= if controls > 0 { SEVERAL } else { MANY }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::input::tests::names;

    /// Each piece arrives together, this many milliseconds after the last.
    fn read(pieces: &[&str], silence: u64) -> String {
        let (mut decoder, mut bursts) = (Decoder::default(), Bursts::default());
        let read = |piece: &&str| bursts.read(decoder.feed(piece.as_bytes()), Duration::from_millis(silence));
        names(pieces.iter().flat_map(read).collect())
    }

    #[test]
    fn a_line_break_or_a_tab_among_several_characters_is_text() {
        for text in ["Error: boom\r\r\rat main.js", "\r12", "1\n2", "a\tb"] {
            assert_eq!(read(&[text], 0), format!("{text:?}"));
        }
    }

    #[test]
    fn a_final_line_break_is_text_only_if_more_text_follows() {
        for line in ["no\r", "no\n", "no\r\n"] {
            assert_eq!(read(&[line, "\r"], 100), "n o enter");
        }
        assert_eq!(read(&["one\r", "two\r", "3", "\r"], 100), r#"o n e "\rtwo" "\r" 3 enter"#);
    }

    #[test]
    fn on_a_dumb_terminal_one_line_comes_with_its_enter_and_several_are_a_paste() {
        let read = |pieces: &[&str], silence| {
            let (mut decoder, mut bursts) = (Decoder::default(), Bursts::new(true));
            let read = |piece: &&str| bursts.read(decoder.feed(piece.as_bytes()), Duration::from_millis(silence));
            names(pieces.iter().flat_map(read).collect())
        };
        assert_eq!(read(&["1 3\n", "yes\r\n"], 100), r#""1 3" ctrl+j "yes" ctrl+j"#);
        assert_eq!(read(&["one\ntwo\n", "\n"], 100), r#""one\ntwo" ctrl+j"#);
        assert_eq!(read(&["one\n", "two\n"], 10), r#""one" ctrl+j "two""#);
    }

    #[test]
    fn quick_keys_stay_keys() {
        assert_eq!(read(&["2132", "2\r", "\r\r", "\t\t\r"], 0), "2 1 3 2 2 enter enter enter tab tab enter");
        assert_eq!(read(&["\x1b[B\x1b[B\r", "yes", "\r"], 0), "down down enter y e s enter");
    }

    #[test]
    fn a_paste_holds_no_key_that_acts() {
        assert_eq!(read(&["\x1b[Ba\x1b[31mb\r\x1b[C\x03cx\x7f\x13"], 0), r#"down "ab\rc""#);
        assert_eq!(read(&["a\x7f\x7fbc\r"], 0), "backspace b c");
    }

    #[test]
    fn the_last_piece_of_a_paste_is_text_however_short_and_a_later_enter_is_a_key() {
        assert_eq!(read(&["one\rtwo", "\r"], 20), r#""one\rtwo" """#);
        assert_eq!(read(&["one\rtwo", "\r"], 100), r#""one\rtwo" enter"#);
        assert!(read(&[&"x".repeat(PIECE), "\r"], 20).ends_with(r#"x" """#));
    }

    #[test]
    fn enter_after_a_marked_paste_is_a_key() {
        assert_eq!(read(&["\x1b[200~one\rtwo\x1b[201~\r"], 0), r#""one\rtwo" enter"#);
    }
}
