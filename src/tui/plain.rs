//! Plain mode, for screen readers and dumb terminals: numbered lines that are written once and never redrawn.
//!
//! The line being typed is echoed here, not by the terminal, which would cut a long paste short and keep it from the
//! draft.

use std::io;
use std::time::{Duration, Instant};

use unicode_segmentation::UnicodeSegmentation;

use super::Options;
use super::input::Input;
use super::pane::{OpenPane, Space};
use super::tty::{self, Device, FOCUS_REPORTS, Redraw};
use crate::form::{after_backspace, clean_paste};
use crate::markup;
use crate::prompts::Lines;
use crate::round::Round;
use crate::session::{Cause, Guard, Intent, Leave, Session};

const PROMPT: &str = "> ";
/// Lines scroll, so a pane for them has no height of its own.
const PANE_ROWS: u16 = 26;
const START: &str = "\x1b[?2004h";
const END: &str = "\x1b[?2004l";

struct Plain<'a> {
    lines: Lines,
    line: String,
    pane: Option<OpenPane>,
    device: &'a mut Device,
    /// What starts and ends the terminal's modes. A dumb terminal gets no escapes at all.
    modes: (String, String),
}

pub fn run(round: Round, options: &Options, device: &mut Device, is_dumb: bool) -> io::Result<Option<Cause>> {
    let (focus_on, focus_off) = if options.pane.is_some() { FOCUS_REPORTS } else { ("", "") };
    let (blocked, cleared) = tty::status_reports(round.form());
    let modes = (format!("{START}{focus_on}{blocked}"), format!("{focus_off}{END}{cleared}"));
    let modes = if is_dumb { Default::default() } else { modes };
    let lines = Lines::new(Session::new(round, &options.settings, Some(&options.transport), device.waker()))
        .with_browser(crate::web::BrowserMove::new(&options.settings, options.transport.clone(), device.waker()));
    let mut plain = Plain { lines, line: String::new(), pane: options.pane.clone().map(OpenPane::new), device, modes };
    plain.enter()?;
    if let Some(pane) = &mut plain.pane {
        pane.fit(Space::Rows(PANE_ROWS));
    }
    let typed_ahead = tty::typed_ahead(plain.device)?;
    for intent in [Intent::Arrive(options.arrival)].into_iter().chain(typed_ahead.iter().map(Input::as_plain_intent)) {
        plain.lines.session_mut().input(intent, Instant::now());
    }
    if let Some(caption) = &options.caption {
        plain.write(&format!("{}\n{}\n", *caption.borrow(), t!("esc-goes-back-and-leaves-this-waiting")))?;
    }
    plain.write_output()?;
    plain.explain_guard()?;
    while !plain.lines.session().is_over() && !options.stop.is_cancelled() {
        let Some(inputs) = plain.wait(None)? else { break };
        inputs.into_iter().try_for_each(|input| plain.input(input))?;
        plain.lines.refresh(&plain.line);
        if plain.lines.has_output() {
            plain.write("\n")?;
            plain.write_output()?;
        }
    }
    let cause = plain.lines.session().ending().map(|ending| ending.cause.clone());
    plain.leave(options).map(|()| cause)
}

impl Plain<'_> {
    fn enter(&mut self) -> io::Result<()> {
        self.device.enter(&self.modes.0, &self.modes.1)
    }

    fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        // Nothing is erased here. What comes between starts on a line of its own.
        self.device.set_eraser("\r\n".into());
        let inputs = self.device.wait(timeout)?;
        let (size, is_reported) = (self.device.size()?, self.device.take_focus_report());
        if let Some(pane) = &mut self.pane {
            pane.follow_focus(is_reported, size, self.lines.session_mut());
        }
        if let Some(why) = self.device.take_redraw().filter(|_| !self.lines.session().is_over()) {
            if why == Redraw::AfterSuspension {
                self.lines.read_again();
            }
            self.write_output()?;
        }
        Ok(inputs)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.device.write(&text.replace('\n', "\r\n"))
    }

    /// Writes what the conversation has to say, then the prompt and whatever had been typed at it.
    fn write_output(&mut self) -> io::Result<()> {
        let prompt = if self.lines.session().is_over() { String::new() } else { format!("{PROMPT}{}", self.line) };
        let words = self.lines.take_output();
        self.write(&(words + &prompt))?;
        self.lines.mark_shown();
        Ok(())
    }

    fn input(&mut self, input: Input) -> io::Result<()> {
        let (session, now) = (self.lines.session(), Instant::now());
        match input {
            _ if session.is_over() => Ok(()),
            _ if session.guards_keys(now) => self.set_aside(input.as_plain_intent(), now),
            Input::Paste(text) => self.type_text(&clean_paste(&text)),
            Input::Key(key) if key.is("enter") || key.is("ctrl+j") => self.submit(),
            Input::Key(key) if key.is("backspace") => self.erase_to(after_backspace(&self.line).len()),
            Input::Key(key) if key.is("ctrl+u") => self.erase_to(0),
            Input::Key(key) if key.is("ctrl+c") || key.is("ctrl+d") => self.close(Leave::Quit),
            Input::Key(key) if key.is("esc") && session.outlasts_form() => self.close(Leave::Back),
            Input::Key(key) if (key.is("ctrl+]") || key.is("f6")) && session.outlasts_form() => self.close(Leave::Next),
            Input::Key(key) => self.type_text(&String::from_iter(key.text())),
        }
    }

    /// Passes a key to the guard that is in force. It is not echoed, so what became of it is said.
    fn set_aside(&mut self, intent: Intent, at: Instant) -> io::Result<()> {
        let (before, ends_line) = (self.lines.session().guard(), matches!(intent, Intent::Enter));
        self.lines.session_mut().input(intent, at);
        match (before, self.lines.session().guard()) {
            (Guard::Inert, Guard::Open) => self.write_output(),
            (before, now) if before != now || (ends_line && now == Guard::SettingAside) => self.explain_guard(),
            _ => Ok(()),
        }
    }

    fn explain_guard(&mut self) -> io::Result<()> {
        let session = self.lines.session();
        match session.guard() {
            Guard::Inert => self.write(&format!("\n{}\n", t!("press-tab-to-start-answering"))),
            Guard::SettingAside if !session.stray().is_empty() => {
                self.write(&format!("\n{} {}\n{PROMPT}", t!("typed-before-form-was-ready"), session.stray()))
            }
            Guard::Open | Guard::FirstKeys | Guard::SettingAside => Ok(()),
        }
    }

    fn close(&mut self, to: Leave) -> io::Result<()> {
        self.lines.close(&std::mem::take(&mut self.line), to);
        self.write("\n")?;
        self.write_output()
    }

    fn type_text(&mut self, text: &str) -> io::Result<()> {
        self.line.push_str(text);
        self.echo(text)
    }

    fn echo(&mut self, text: &str) -> io::Result<()> {
        if self.device.shows_typing { Ok(()) } else { self.write(text) }
    }

    /// Stops at a line break, which cannot be rubbed out. A syllable that loses a mark is written anew.
    fn erase_to(&mut self, length: usize) -> io::Result<()> {
        let length = length.max(self.line.rfind('\n').map_or(0, |at| at + 1));
        let starts = self.line.grapheme_indices(true).rev().map(|(at, _)| at);
        let start = std::iter::once(self.line.len()).chain(starts).find(|at| *at <= length).unwrap_or(0);
        let echo = "\x08 \x08".repeat(markup::width(&self.line[start..])) + &self.line[start..length];
        self.line.truncate(length);
        self.echo(&echo)
    }

    fn submit(&mut self) -> io::Result<()> {
        self.echo("\n")?;
        if let Some(text) = self.lines.enter(&std::mem::take(&mut self.line)) {
            self.device.leave();
            self.lines.edited(self.device.lend(|| tty::edit(None, &text)));
            self.enter()?;
        }
        self.write_output()
    }

    fn wait_to_close(&mut self, options: &Options) -> io::Result<()> {
        let closes = |input: &Input| matches!(input, Input::Key(key) if key.is("enter") || key.is("ctrl+c"));
        let mut closes_at = self.pane.as_mut().and_then(|pane| pane.closes_at(self.lines.session(), false));
        if closes_at.is_some() {
            self.write(&format!("{}\n", t!("closes-by-itself")))?;
        }
        while !options.stop.is_cancelled() && closes_at.is_none_or(|time| Instant::now() < time) {
            match self.wait(closes_at.map(|time| time - Instant::now()))? {
                Some(keys) if !keys.iter().any(closes) => closes_at = closes_at.filter(|_| keys.is_empty()),
                _ => break,
            }
        }
        Ok(())
    }

    fn leave(mut self, options: &Options) -> io::Result<()> {
        let words = tty::closing_text(self.lines.session());
        self.device.write(&format!("\r\n{words}"))?;
        // This terminal would close over a text that is there to be copied.
        if options.fill
            && (self.lines.session().ending().is_some_and(|it| !it.notice().text.is_empty())
                || !self.lines.session().stray().trim().is_empty())
        {
            self.write(&format!("{}\n", t!("press-enter-to-close")))?;
            self.wait_to_close(options)?;
        }
        Ok(())
    }
}
