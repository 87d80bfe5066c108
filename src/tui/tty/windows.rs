//! The console on Windows. termina sets its modes, in which it speaks as a terminal does.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use termina::{PlatformTerminal, Terminal};

use super::windows_input::ConsoleInput;
use super::{Redraw, host_output};
use crate::tui::Wake;
use crate::tui::burst::Bursts;
use crate::tui::input::{Decoder, Input};
use crate::tui::palette::Background;

pub struct Device {
    console: PlatformTerminal,
    input: ConsoleInput,
    decoder: Decoder,
    /// When the bytes that the decoder holds back are to count as they are.
    settles_at: Option<Instant>,
    /// What undoes the modes that are in force.
    end: Option<String>,
    bursts: Bursts,
    /// Whether the terminal shows what is typed by itself, which a console in raw mode does not.
    pub shows_typing: bool,
    /// How long the waits since the last input have taken.
    silence: Duration,
    eraser: String,
    redraw: Option<Redraw>,
}

/// Runs a program to its end on the console.
pub fn run_attached(command: &mut Command) -> io::Result<ExitStatus> {
    let open = |name| File::options().read(true).write(true).open(name);
    command.stdin(open("CONIN$")?).stdout(open("CONOUT$")?).stderr(open("CONOUT$")?).status()
}

impl Device {
    pub fn open() -> io::Result<Self> {
        let device = Self {
            console: PlatformTerminal::new()?,
            input: ConsoleInput::open()?,
            decoder: Decoder::default(),
            settles_at: None,
            end: None,
            bursts: Bursts::new(super::is_dumb()),
            shows_typing: false,
            silence: Duration::ZERO,
            eraser: String::new(),
            redraw: None,
        };
        host_output::hold(device.waker());
        Ok(device)
    }

    pub fn waker(&self) -> Wake {
        self.input.waker()
    }

    /// Columns and rows.
    pub fn size(&self) -> io::Result<(u16, u16)> {
        self.console.get_dimensions().map(|size| (size.cols, size.rows))
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.console.write_all(text.as_bytes())?;
        self.console.flush()
    }

    /// The console is not asked: some versions would hand the reply over as typing.
    pub fn ask_for_background(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn background(&self) -> Option<Background> {
        None
    }

    /// Takes keys one by one and writes `start`. `end` undoes that.
    pub fn enter(&mut self, start: &str, end: &str) -> io::Result<()> {
        self.console.enter_raw_mode()?;
        self.end = Some(end.to_owned());
        self.write(start)
    }

    /// Errors are ignored: they mean that the console is gone, and there is nothing left to restore.
    pub fn leave(&mut self) {
        if let Some(end) = self.end.take() {
            let _ = self.write(&end);
            let _ = self.console.enter_cooked_mode();
        }
    }

    /// Says what takes the form off the screen as it is now, to make way for the host's output.
    pub fn set_eraser(&mut self, eraser: String) {
        self.eraser = eraser;
    }

    /// Why the form is no longer on the screen, if the last wait took it off.
    pub fn take_redraw(&mut self) -> Option<Redraw> {
        self.redraw.take()
    }

    /// Whether the console has reported gaining the focus since the last call.
    pub fn take_focus_report(&mut self) -> bool {
        std::mem::take(&mut self.decoder.gained_focus)
    }

    /// Runs a job that gives the console to another program.
    pub fn lend<T>(&mut self, job: impl FnOnce() -> T) -> T {
        job()
    }

    /// Waits for input, a resize, the waker or the timeout. None once the console has closed.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        self.redraw = None;
        let began = Instant::now();
        let Ok(has_input) = self.input.wait(self.settles_at.map(|time| time - began).or(timeout)) else {
            return Ok(None);
        };
        self.silence += began.elapsed();
        let inputs = if has_input {
            let Ok(bytes) = self.input.read_together() else { return Ok(None) };
            let inputs = self.decoder.feed(&bytes);
            self.settles_at = self.decoder.wait().map(|wait| Instant::now() + wait);
            inputs
        } else if self.settles_at.take_if(|time| *time <= Instant::now()).is_some() {
            self.decoder.settle()
        } else {
            Vec::new()
        };
        if let Some(lines) = host_output::take_lines() {
            let text = std::mem::take(&mut self.eraser) + &lines;
            self.write(&text)?;
            self.redraw = Some(Redraw::AfterOutput);
        }
        Ok(Some(if inputs.is_empty() { inputs } else { self.bursts.read(inputs, std::mem::take(&mut self.silence)) }))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.leave();
        host_output::release(|rest| _ = self.write(&String::from_utf8_lossy(rest)));
    }
}
