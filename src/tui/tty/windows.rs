//! The console on Windows. termina reads it, since crossterm can neither be woken there nor tell a paste from typing.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use termina::{Event, PlatformTerminal, Terminal};

use super::{Redraw, host_output};
use crate::tui::Wake;
use crate::tui::burst::Bursts;
use crate::tui::input::Input;
use crate::tui::palette::Background;

/// The console hands a paste over key by key. Keys that come less than this far apart arrive together.
const TOGETHER: Duration = Duration::from_millis(2);

pub struct Device {
    console: PlatformTerminal,
    /// What undoes the modes that are in force.
    end: Option<String>,
    bursts: Bursts,
    /// Whether the terminal shows what is typed by itself, which a console in raw mode does not.
    pub shows_typing: bool,
    /// How long the waits since the last input have taken.
    silence: Duration,
    eraser: String,
    redraw: Option<Redraw>,
    gained_focus: bool,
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
            end: None,
            bursts: Bursts::new(super::is_dumb()),
            shows_typing: false,
            silence: Duration::ZERO,
            eraser: String::new(),
            redraw: None,
            gained_focus: false,
        };
        host_output::hold(device.waker());
        Ok(device)
    }

    pub fn waker(&self) -> Wake {
        let waker = self.console.event_reader().waker();
        Arc::new(move || drop(waker.wake()))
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
        std::mem::take(&mut self.gained_focus)
    }

    /// Runs a job that gives the console to another program.
    pub fn lend<T>(&mut self, job: impl FnOnce() -> T) -> T {
        job()
    }

    /// Waits for input, a resize, the waker or the timeout. None once the console has closed.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        self.redraw = None;
        let (began, mut inputs) = (Instant::now(), Vec::new());
        let mut is_ready = self.console.poll(|_| true, timeout);
        self.silence += began.elapsed();
        while let Ok(true) = is_ready {
            match self.console.read(|_| true)? {
                Event::FocusIn => self.gained_focus = true,
                event => inputs.extend(Input::from_event(event)),
            }
            is_ready = self.console.poll(|_| true, Some(TOGETHER));
        }
        if is_ready.is_err_and(|error| error.kind() != io::ErrorKind::Interrupted) {
            return Ok(None);
        }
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
