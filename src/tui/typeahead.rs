//! The guard that keeps typing meant for the prompt from answering a form which took the keyboard unasked.

use std::time::Instant;

use super::input::Input;
use super::key::Key;
use crate::form::clean_paste;
use crate::session::FIRST_KEYS;

/// Introduces what was typed while the form was inert, once the form is over.
pub const STRAY: &str = "Typed before the form was ready:";

/// How the form came to have the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrival {
    /// The person opened it.
    #[default]
    Asked,
    /// The person opened it with this key, which must not answer it if they have pressed it twice.
    ByKey(Key),
    Unasked,
    /// Unasked, and the person is known to have been typing.
    Interrupting,
}

impl Arrival {
    /// By a command that the person has typed.
    pub const BY_ENTER: Self = Self::ByKey(Key::ENTER);

    pub fn is_asked(self) -> bool {
        matches!(self, Self::Asked | Self::ByKey(_))
    }
}

pub struct TypeaheadGuard {
    arrival: Arrival,
    /// When the form got the keyboard, or when it last set a key aside.
    quiet_since: Option<Instant>,
    stray: String,
}

impl TypeaheadGuard {
    pub fn new(arrival: Arrival) -> Self {
        Self { arrival, quiet_since: None, stray: String::new() }
    }

    pub fn show(&mut self, now: Instant) {
        self.quiet_since.get_or_insert(now);
    }

    /// The form has gained the keyboard unasked once more.
    pub fn arrive_again(&mut self, now: Instant) {
        self.quiet_since = Some(now);
        if !self.is_inert() {
            self.arrival = Arrival::Unasked;
        }
    }

    pub fn is_inert(&self) -> bool {
        self.arrival == Arrival::Interrupting
    }

    /// What was typed while the form was inert.
    pub fn stray(&self) -> &str {
        &self.stray
    }

    pub fn take_stray(&mut self) -> String {
        std::mem::take(&mut self.stray)
    }

    /// Whether the input is for the form. A Tab that follows a pause wakes an inert form and does nothing else.
    pub fn admits(&mut self, input: &Input, now: Instant) -> bool {
        let has_paused = self.quiet_since.is_some_and(|since| now >= since + FIRST_KEYS);
        match self.arrival {
            Arrival::ByKey(opener) if !has_paused && matches!(input, Input::Key(key) if *key == opener) => {
                return false;
            }
            Arrival::Unasked if !has_paused => self.arrival = Arrival::Interrupting,
            Arrival::ByKey(_) | Arrival::Unasked => self.open(),
            Arrival::Asked | Arrival::Interrupting => {}
        }
        if !self.is_inert() {
            return true;
        }
        match input {
            Input::Key(key) if has_paused && key.is("tab") => self.open(),
            _ => self.keep(input),
        }
        self.quiet_since = Some(now);
        false
    }

    /// What was typed before the form was drawn answers nothing, even if the person opened it. They may be typing still.
    pub fn set_aside(&mut self, early: &[Input]) {
        let arrival = self.arrival;
        for input in early.iter().filter(|input| !matches!(input, Input::Key(key) if arrival == Arrival::ByKey(*key))) {
            self.keep(input);
        }
        self.arrival = match self.arrival {
            Arrival::Asked | Arrival::ByKey(_) if !self.stray.is_empty() => Arrival::Unasked,
            Arrival::Unasked if !early.is_empty() => Arrival::Interrupting,
            arrival => arrival,
        };
    }

    fn keep(&mut self, input: &Input) {
        match input {
            Input::Key(key) if key.is("backspace") => _ = self.stray.pop(),
            Input::Key(key) => match key.as_pasted() {
                Some('\r' | '\n' | '\t') if self.stray.is_empty() => {}
                Some('\r') => self.stray.push('\n'),
                character => self.stray.extend(character),
            },
            Input::Paste(text) => self.stray.push_str(&clean_paste(text)),
        }
    }

    pub fn open(&mut self) {
        self.arrival = Arrival::Asked;
    }
}
