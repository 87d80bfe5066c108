//! The guard that keeps typing meant for the prompt from answering a form which took the keyboard unasked.

use std::time::Instant;

use super::input::Input;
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
    Unasked,
    /// Unasked, and the person is known to have been typing.
    Interrupting,
}

pub struct TypeaheadGuard {
    arrival: Arrival,
    shown: Option<Instant>,
    stray: String,
}

impl TypeaheadGuard {
    pub fn new(arrival: Arrival) -> Self {
        Self { arrival, shown: None, stray: String::new() }
    }

    pub fn show(&mut self, now: Instant) {
        self.shown.get_or_insert(now);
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

    /// Whether the input is for the form. Tab wakes an inert form and does nothing else.
    pub fn admits(&mut self, input: &Input, now: Instant) -> bool {
        if self.arrival == Arrival::Unasked {
            let early = self.shown.is_none_or(|shown| now < shown + FIRST_KEYS);
            self.arrival = if early { Arrival::Interrupting } else { Arrival::Asked };
        }
        if !self.is_inert() {
            return true;
        }
        match input {
            Input::Key(key) if key.is("tab") => self.open(),
            _ => self.keep(input),
        }
        false
    }

    /// What was typed before the form was drawn answers nothing, even if the person opened it. They may be typing still.
    pub fn set_aside(&mut self, early: &[Input]) {
        early.iter().for_each(|input| self.keep(input));
        self.arrival = match self.arrival {
            Arrival::Asked if !self.stray.is_empty() => Arrival::Unasked,
            Arrival::Unasked if !early.is_empty() => Arrival::Interrupting,
            arrival => arrival,
        };
    }

    fn keep(&mut self, input: &Input) {
        match input {
            Input::Key(key) if key.is("backspace") => _ = self.stray.pop(),
            Input::Key(key) if (key.is("enter") || key.is("ctrl+j")) && !self.stray.is_empty() => self.stray.push('\n'),
            Input::Key(key) => self.stray.extend(key.text()),
            Input::Paste(text) => self.stray.push_str(&clean_paste(text)),
        }
    }

    pub fn open(&mut self) {
        self.arrival = Arrival::Asked;
    }
}
