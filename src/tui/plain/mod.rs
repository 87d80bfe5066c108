//! Plain mode, for screen readers and dumb terminals: numbered lines that are written once and never redrawn.
//!
//! The line being typed is echoed here, not by the terminal, which would cut a long paste short and keep it from the
//! draft.

mod command;
mod dialogue;
mod script;
#[cfg(test)]
mod tests;

use std::io;
use std::time::Instant;

use unicode_segmentation::UnicodeSegmentation;

use self::dialogue::Dialogue;
use super::Options;
use super::input::Input;
use super::tty::{self, Device};
use super::typeahead::TypeaheadGuard;
use crate::form::clean_paste;
use crate::markup;
use crate::round::Round;

const PROMPT: &str = "> ";
const PRESS_TAB: &str = "\nPress Tab to start answering.\n";
const START: &str = "\x1b[?2004h";
const END: &str = "\x1b[?2004l\x1b]7501;state=clear\x1b\\";

struct Plain<'a> {
    dialogue: Dialogue,
    typeahead: TypeaheadGuard,
    line: String,
    device: &'a mut Device,
    /// What starts and ends the terminal's modes. A dumb terminal gets no escapes at all.
    modes: (String, &'static str),
}

pub fn run(round: Round, options: &Options, device: &mut Device, is_dumb: bool) -> io::Result<()> {
    let modes = if is_dumb { (String::new(), "") } else { (START.to_owned() + &tty::blocked(round.form()), END) };
    let dialogue = Dialogue::new(round, &options.settings, &options.transport, device.waker());
    let mut plain =
        Plain { dialogue, typeahead: TypeaheadGuard::new(options.arrival()), line: String::new(), device, modes };
    plain.enter()?;
    plain.typeahead.set_aside(&tty::typed_ahead(plain.device)?);
    plain.typeahead.show(Instant::now());
    plain.speak()?;
    if plain.typeahead.is_inert() {
        plain.write(PRESS_TAB)?;
    }
    plain.dialogue.sitting.sit();
    while !plain.dialogue.sitting.is_over() && !options.stop.is_cancelled() {
        plain.dialogue.sitting.keep_stray(plain.typeahead.stray());
        let Some(inputs) = plain.device.wait(None)? else { break };
        inputs.into_iter().try_for_each(|input| plain.input(input))?;
        plain.dialogue.tick(&plain.line);
        if plain.dialogue.has_words() {
            plain.write("\n")?;
            plain.speak()?;
        }
    }
    plain.leave(options)
}

impl Plain<'_> {
    fn enter(&mut self) -> io::Result<()> {
        self.device.enter(&self.modes.0, self.modes.1)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.device.write(&text.replace('\n', "\r\n"))
    }

    /// Writes what the dialogue has to say, then the prompt and whatever had been typed at it.
    fn speak(&mut self) -> io::Result<()> {
        let prompt = if self.dialogue.sitting.is_over() { String::new() } else { format!("{PROMPT}{}", self.line) };
        let words = self.dialogue.take_words();
        self.write(&(words + &prompt))
    }

    fn input(&mut self, input: Input) -> io::Result<()> {
        let was_inert = self.typeahead.is_inert();
        if self.dialogue.sitting.is_over() {
            return Ok(());
        }
        if !self.typeahead.admits(&input, Instant::now()) {
            return match (was_inert, self.typeahead.is_inert()) {
                (false, true) => self.write(PRESS_TAB),
                (true, false) => self.speak(),
                _ => Ok(()),
            };
        }
        match input {
            Input::Paste(text) => self.type_text(&clean_paste(&text)),
            Input::Key(key) if key.is("enter") || key.is("ctrl+j") => self.submit(),
            Input::Key(key) if key.is("backspace") => self.rub_out(1),
            Input::Key(key) if key.is("ctrl+u") => self.rub_out(usize::MAX),
            Input::Key(key) if key.is("ctrl+c") || key.is("ctrl+d") => {
                self.dialogue.interrupt(&std::mem::take(&mut self.line));
                self.write("\n")?;
                self.speak()
            }
            Input::Key(key) => self.type_text(&String::from_iter(key.text())),
        }
    }

    fn type_text(&mut self, text: &str) -> io::Result<()> {
        self.line.push_str(text);
        self.write(text)
    }

    fn rub_out(&mut self, graphemes: usize) -> io::Result<()> {
        let last = self.line.grapheme_indices(true).rev().take(graphemes).take_while(|(_, text)| *text != "\n").last();
        let gone = self.line.split_off(last.map_or(self.line.len(), |(at, _)| at));
        self.write(&"\x08 \x08".repeat(markup::width(&gone)))
    }

    fn submit(&mut self) -> io::Result<()> {
        self.write("\n")?;
        if let Some(text) = self.dialogue.hear(&std::mem::take(&mut self.line)) {
            self.device.leave();
            self.dialogue.edited(tty::edit(None, &text));
            self.enter()?;
        }
        self.speak()
    }

    fn leave(mut self, options: &Options) -> io::Result<()> {
        let words = tty::last_words(&self.dialogue.sitting, self.typeahead.stray());
        self.device.write(&format!("\r\n{words}"))?;
        // This terminal would close over a text that is there to be copied.
        if options.fill && (self.dialogue.sitting.has_parting_text() || !self.typeahead.stray().trim().is_empty()) {
            self.write("Press Enter to close.\n")?;
            let closes = |input: &Input| matches!(input, Input::Key(key) if key.is("enter") || key.is("ctrl+c"));
            while !options.stop.is_cancelled() && self.device.wait(None)?.is_some_and(|keys| !keys.iter().any(closes)) {
            }
        }
        Ok(())
    }
}
