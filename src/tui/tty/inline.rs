//! The loop of the drawn form: it paints a frame, waits for keys, and leaves the terminal as it found it.

use std::io;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{
    Device, FOCUS_REPORTS, Painter, closing_text, edit, height_cap, key_protocols, size, status_reports, typed_ahead,
};
use crate::round::Round;
use crate::session::{Cause, SECOND_ENTER};
use crate::tui::input::Input;
use crate::tui::keyboard::Keyboard;
use crate::tui::pane::{OpenPane, Space};
use crate::tui::state::{App, Overlay, Setup};
use crate::tui::view::View;
use crate::tui::{Bindings, Options, Request, Theme};

/// Bracketed paste.
const START: &str = "\x1b[?2004h\x1b[0m";
/// The reverse; it also erases what may be left of the form, shows the cursor and clears the program's status.
const END: &str = "\x1b[?2004l\x1b[0m\r\x1b[K \x1b[J\r\x1b[?25h";
/// A form that fills its terminal takes the alternate screen, where a resize pushes none of it into the scrollback.
/// It names the window too, which would be called "node".
const OWN_SCREEN: (&str, &str) = ("\x1b[?1049h\x1b]2;ask-user-more\x07", "\x1b[?1049l");
/// A form is measured against this height, which is more than any pane gets.
const MEASURED_ROWS: u16 = 100;
/// How long a terminal may take to say what its background is.
const REPLY_TIME: Duration = Duration::from_millis(100);

fn is_enter(input: &Input) -> bool {
    matches!(input, Input::Key(key) if key.is("enter"))
}

pub struct Inline<'a> {
    app: App,
    view: View,
    painter: Painter,
    pane: Option<OpenPane>,
    /// Lays the form out with room to spare, and the most rows that a question has needed there.
    measure: (View, u16),
    options: &'a Options,
    device: &'a mut Device,
}

impl<'a> Inline<'a> {
    pub fn new(round: Round, options: &'a Options, device: &'a mut Device) -> Self {
        let setup = Setup {
            settings: &options.settings,
            transport: options.transport.clone(),
            wake: device.waker(),
            arrival: options.arrival,
            host_keys: &Bindings::new(),
            keyboard: Keyboard::here(),
            has_settings: false,
            alone: options.fill,
        };
        let mut app = App::new(round, setup);
        app.is_borrowed = options.is_borrowed;
        app.show_lead_in();
        Self {
            app,
            view: View::default(),
            painter: Painter::default(),
            pane: options.pane.clone().map(OpenPane::new),
            measure: Default::default(),
            options,
            device,
        }
    }

    pub fn run(mut self) -> io::Result<Option<Cause>> {
        self.enter()?;
        for input in typed_ahead(self.device)? {
            self.app.input(input, Instant::now());
        }
        self.device.ask_for_background()?;
        let reply_is_due = Instant::now() + REPLY_TIME;
        let (mut has_input, mut last_was_enter) = (false, false);
        loop {
            self.app.tick();
            let closes_at = self.pane.as_mut().and_then(|pane| pane.closes_at(&self.app.session, has_input));
            let returns_terminal = self.options.is_borrowed && self.app.is_collapsed();
            if self.app.is_done()
                || returns_terminal
                || self.options.stop.is_cancelled()
                || closes_at.is_some_and(|it| it <= Instant::now())
            {
                break;
            }
            if closes_at.is_some() {
                self.app.notice = Some(t!("closes-by-itself").into());
            }
            self.fit_pane()?;
            self.draw()?;
            let timeout = closes_at.map(|deadline| deadline - Instant::now());
            let Some(inputs) = self.wait(timeout)? else { break };
            has_input = !inputs.is_empty();
            last_was_enter = inputs.last().is_some_and(is_enter);
            let now = Instant::now();
            for input in inputs {
                self.app.input(input, now);
                self.serve()?;
            }
        }
        if self.options.is_borrowed && last_was_enter {
            self.absorb_second_enter()?;
        }
        // After a form that closes at once, the terminal's reply would land in the shell.
        while self.device.background().is_none() && Instant::now() < reply_is_due {
            let Some(inputs) = self.device.wait(Some(reply_is_due - Instant::now()))? else { break };
            self.app.set_aside(&inputs, Instant::now());
        }
        self.leave()?;
        self.device.write(&closing_text(&self.app.session))?;
        Ok(self.app.session.ending().map(|ending| ending.cause.clone()))
    }

    fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        let inputs = self.device.wait(timeout)?;
        let (size, is_reported) = (size(self.device)?, self.device.take_focus_report());
        if let Some(pane) = &mut self.pane {
            pane.follow_focus(is_reported, size, &mut self.app.session);
        }
        if self.device.take_redraw().is_some() {
            self.painter = Painter::new(self.options.fill);
        }
        Ok(inputs)
    }

    /// The pane does not shrink from one question to the next, since the agent draws itself again at each change.
    fn fit_pane(&mut self) -> io::Result<()> {
        let (columns, _) = size(self.device)?;
        let (Some(pane), (view, tallest)) = (&mut self.pane, &mut self.measure) else { return Ok(()) };
        let space = match self.app.overlay {
            Some(Overlay::Collapsed) => Space::Rows(1),
            Some(Overlay::Reader) => Space::All,
            _ => {
                let scroll = self.app.scroll;
                let rows = view.draw(&mut self.app, columns, MEASURED_ROWS).buffer.area.height.max(*tallest);
                self.app.scroll = scroll;
                if self.app.is_uncovered() {
                    *tallest = rows;
                }
                Space::Rows(rows)
            }
        };
        pane.fit(space);
        Ok(())
    }

    /// An Enter that was pressed twice would send the host's half-typed prompt. Any other typing is for that prompt.
    fn absorb_second_enter(&mut self) -> io::Result<()> {
        let until = Instant::now() + SECOND_ENTER;
        while let Some(time) = until.checked_duration_since(Instant::now()) {
            let Some(mut inputs) = self.device.wait(Some(time))? else { break };
            inputs.retain(|input| !is_enter(input));
            if !inputs.is_empty() {
                self.app.set_aside(&inputs, Instant::now());
                break;
            }
        }
        Ok(())
    }

    fn enter(&mut self) -> io::Result<()> {
        // A full row of spaces wraps only if the cursor is in mid-line, so an unfinished line above is left whole.
        let fresh_line = " ".repeat(size(self.device)?.0.into());
        // A host hands over a cleared screen, and takes care of the way back.
        let (before, after) = if self.options.fill && !self.options.is_borrowed { OWN_SCREEN } else { ("", "") };
        self.painter = Painter::new(self.options.fill);
        let (keys_on, keys_off) = key_protocols::key_protocols();
        let (focus_on, focus_off) = if self.pane.is_some() { FOCUS_REPORTS } else { ("", "") };
        let (blocked, cleared) = status_reports(&self.app.form);
        let (before, end) =
            (format!("{before}{keys_on}{focus_on}"), format!("{focus_off}{keys_off}{END}{cleared}{after}"));
        self.device.enter(&format!("{before}{START}{blocked}{fresh_line}\r"), &end)
    }

    fn leave(&mut self) -> io::Result<()> {
        self.device.write(&self.painter.erase())?;
        self.device.leave();
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        let size @ (columns, rows) = size(self.device)?;
        self.app.caption = self.options.caption.as_ref().map(|caption| caption.borrow().clone());
        let height = match self.app.question().and_then(|question| question.table()) {
            _ if self.options.fill => rows,
            None if self.app.shows_file() => rows.saturating_sub(1).max(1),
            // As a file, a table is read as a whole.
            Some(_) => rows.saturating_sub(1).max(1),
            None => height_cap(rows),
        };
        let frame = self.view.draw_below_message(&mut self.app, columns, height);
        let lines = Theme::of_terminal_with(self.device.background()).lines(&frame.buffer, frame.caret);
        // The guard counts from the write, however long this thread is kept waiting after it.
        let (text, now) = (self.painter.paint(lines, frame.caret, size), Instant::now());
        self.device.write(&text)?;
        self.device.set_eraser(self.painter.eraser());
        self.app.shown(now);
        Ok(())
    }

    fn serve(&mut self) -> io::Result<()> {
        match self.app.take_request() {
            Some(Request::Edit(text)) => {
                self.leave()?;
                self.app.edited(self.device.lend(|| edit(None, &text)));
                self.enter()
            }
            Some(Request::Copy(text)) => self.device.write(&format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))),
            Some(Request::Settings) | None => Ok(()),
        }
    }
}
