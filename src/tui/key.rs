//! A key press, the same whichever protocol carried it, and its name in settings, hints and docs.

use std::fmt;
use std::str::FromStr;

use termina::event::{KeyCode, KeyEvent, Modifiers};

const MODIFIERS: [(&str, Modifiers); 4] =
    [("ctrl", Modifiers::CONTROL), ("alt", Modifiers::ALT), ("shift", Modifiers::SHIFT), ("super", Modifiers::SUPER)];

/// A key's first name here is the one that is shown.
const NAMES: [(&str, KeyCode); 17] = [
    ("enter", KeyCode::Enter),
    ("return", KeyCode::Enter),
    ("esc", KeyCode::Escape),
    ("escape", KeyCode::Escape),
    ("tab", KeyCode::Tab),
    ("space", KeyCode::Char(' ')),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: Modifiers,
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a key; write one like \"j\", \"ctrl+n\", \"shift+tab\" or \"f2\"")]
pub struct UnknownKey(String);

impl Key {
    /// Protocols spell one press in several ways; this settles on one.
    fn new(code: KeyCode, modifiers: Modifiers) -> Self {
        let (code, modifiers) = match code {
            KeyCode::BackTab => (KeyCode::Tab, modifiers | Modifiers::SHIFT),
            KeyCode::Char('h') if modifiers == Modifiers::CONTROL => (KeyCode::Backspace, Modifiers::NONE),
            // A terminal with no key protocol sends one byte for each of these groups.
            KeyCode::Char('4') if modifiers == Modifiers::CONTROL => (KeyCode::Char('\\'), modifiers),
            KeyCode::Char('5') if modifiers == Modifiers::CONTROL => (KeyCode::Char(']'), modifiers),
            KeyCode::Char('7' | '_') if modifiers == Modifiers::CONTROL => (KeyCode::Char('/'), modifiers),
            KeyCode::Backspace => (code, modifiers - Modifiers::SHIFT),
            KeyCode::Char(letter) if modifiers == Modifiers::SHIFT => {
                (KeyCode::Char(letter.to_uppercase().next().unwrap_or(letter)), Modifiers::NONE)
            }
            KeyCode::Char(letter) if !modifiers.is_empty() => (KeyCode::Char(letter.to_ascii_lowercase()), modifiers),
            _ => (code, modifiers),
        };
        Self { code, modifiers }
    }

    pub fn typing(character: char) -> Self {
        Self { code: KeyCode::Char(character), modifiers: Modifiers::NONE }
    }

    /// The character that this key types, if it types one.
    pub fn text(self) -> Option<char> {
        match self.code {
            KeyCode::Char(character) if self.modifiers.is_empty() && !character.is_control() => Some(character),
            _ => None,
        }
    }

    /// The character that a paste would have held, had it come as this key.
    pub fn as_pasted(self) -> Option<char> {
        match (self.code, self.modifiers) {
            (KeyCode::Enter, Modifiers::NONE) => Some('\r'),
            (KeyCode::Char('j'), Modifiers::CONTROL) => Some('\n'),
            (KeyCode::Tab, Modifiers::NONE) => Some('\t'),
            _ => self.text(),
        }
    }

    /// On a MacBook. Option with a key that types nothing, such as Enter, arrives as Alt.
    pub fn needs_fn_or_option(self) -> bool {
        matches!(self.code, KeyCode::Function(_))
            || (matches!(self.code, KeyCode::Char(_)) && self.modifiers.contains(Modifiers::ALT))
    }

    pub fn is(self, name: &str) -> bool {
        name.parse().is_ok_and(|key| self == key)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        match event.code {
            // The terminal has applied Shift already.
            KeyCode::Char(letter) if letter.is_uppercase() && event.modifiers == Modifiers::SHIFT => {
                Self::typing(letter)
            }
            code => Self::new(code, event.modifiers),
        }
    }
}

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        let unknown = || UnknownKey(name.to_owned());
        let mut modifiers = Modifiers::NONE;
        let mut rest = name;
        while let Some((prefix, tail)) = rest.split_once('+').filter(|(_, tail)| !tail.is_empty()) {
            modifiers |= MODIFIERS.iter().find(|(name, _)| prefix.eq_ignore_ascii_case(name)).ok_or_else(unknown)?.1;
            rest = tail;
        }
        let named = NAMES.iter().find(|(name, _)| rest.eq_ignore_ascii_case(name)).map(|(_, code)| *code);
        let function = rest.strip_prefix(['f', 'F']).and_then(|number| number.parse().ok());
        let function = function.filter(|number| (1..=24).contains(number)).map(KeyCode::Function);
        let code = named.or(function).or(rest.parse().ok().map(KeyCode::Char)).ok_or_else(unknown)?;
        Ok(Self::new(code, modifiers))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier)) {
            write!(out, "{name}+")?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => out.write_str(name),
            (None, KeyCode::Char(character)) => write!(out, "{character}"),
            (None, KeyCode::Function(number)) => write!(out, "f{number}"),
            (None, other) => write!(out, "{other:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_one_name_however_it_is_written() {
        for (written, name) in [
            ("Ctrl+S", "ctrl+s"),
            ("shift+ctrl+Up", "ctrl+shift+up"),
            ("escape", "esc"),
            ("pageUp", "pageup"),
            ("shift+j", "J"),
            ("F2", "f2"),
            ("f", "f"),
            ("+", "+"),
            ("alt++", "alt++"),
        ] {
            assert_eq!(written.parse::<Key>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_name_that_is_no_key_is_refused() {
        for name in ["", "ctrl+", "hyper+a", "enterr", "f99", "jk"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }
}
