//! Picking by digit, and the guard that "2 replicas is enough" is not option 2.

use std::time::Instant;

use super::{App, Row};
use crate::answer::Entry;
use crate::tui::input::Input;
use crate::tui::typeahead::GRACE;

/// Digits that picked, one hard upon the other, and can still be taken back.
pub struct Digits {
    typed: String,
    /// Each question that they answered, with its entry and its cursor as they were before.
    before: Vec<(usize, Entry, usize)>,
    until: Instant,
    /// The last one finished the form, which is sent when the time is up.
    sends: bool,
    /// The last one toggled in a multi, where a word that follows is the note.
    toggled: bool,
}

impl Digits {
    pub fn sends_at(&self) -> Option<Instant> {
        self.sends.then_some(self.until)
    }
}

impl App {
    /// The position of the option that this character would pick.
    pub(super) fn option_for(&self, character: char) -> Option<usize> {
        let page = self.focus().filter(|page| !page.filters() && !page.list.editing)?;
        (character.to_digit(10)? as usize).checked_sub(1).filter(|position| *position < page.options().len())
    }

    pub(super) fn pick_by_digit(&mut self, digit: char, earlier: Option<Digits>, now: Instant) {
        let (Some(at), Some(position)) = (self.at, self.option_for(digit)) else { return };
        let before = (at, self.draft().entry(at).clone(), self.list().cursor);
        self.move_cursor(position);
        self.select(position);
        let (mut typed, mut all_before) = earlier.map(|digits| (digits.typed, digits.before)).unwrap_or_default();
        typed.push(digit);
        all_before.push(before);
        let toggled = self.pages[at].is_multi();
        let sends = !toggled && self.advance();
        self.digits = Some(Digits { typed, before: all_before, until: now + GRACE, sends, toggled });
    }

    /// If this input shows that the last digits began a text, undoes their picks and types them with it.
    pub(super) fn take_back(&mut self, input: &Input, now: Instant) -> bool {
        // Until a form has been sent there is time, even if the host was too busy to pass the key on promptly.
        self.digits.take_if(|digits| now >= digits.until && !digits.sends);
        let Some(digits) = &self.digits else { return false };
        let following = match input {
            Input::Paste(text) => text.clone(),
            Input::Key(key) => match key.text() {
                Some(digit) if digit.is_ascii_digit() && !digits.sends && self.takes_digit(digit) => return false,
                Some(character) => character.to_string(),
                None => return false,
            },
        };
        if digits.toggled && !matches!(following.as_bytes(), [b' ' | b'.' | b',' | b'0'..=b'9']) {
            return false;
        }
        let Some(Digits { typed, before, .. }) = self.digits.take() else { return false };
        for (question, entry, cursor) in before.into_iter().rev() {
            self.sitting.draft.revert(question, entry);
            self.pages[question].list.move_to(cursor);
            self.go_to(Some(question));
        }
        self.paste(&(typed + &following));
        true
    }

    /// Whether a digit is a way to answer the question that the last one led to.
    fn takes_digit(&self, digit: char) -> bool {
        let typed_there = self.page().is_some_and(|page| page.filters() || page.list.current() == Row::Text);
        typed_there || self.option_for(digit).is_some()
    }
}
