//! The console on Windows. termina reads it, since crossterm can neither be woken there nor tell a paste from typing.

use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use termina::{PlatformTerminal, Terminal};

use crate::tui::Wake;
use crate::tui::input::Input;
use crate::tui::palette::Background;

pub struct Device {
    console: PlatformTerminal,
    /// What undoes the modes that are in force.
    end: Option<String>,
}

/// Runs a program to its end on the console.
pub fn run_attached(command: &mut Command) -> io::Result<ExitStatus> {
    let open = |name| File::options().read(true).write(true).open(name);
    command.stdin(open("CONIN$")?).stdout(open("CONOUT$")?).stderr(open("CONOUT$")?).status()
}

impl Device {
    pub fn open() -> io::Result<Self> {
        Ok(Self { console: PlatformTerminal::new()?, end: None })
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

    /// Waits for input, a resize, the waker or the timeout. None once the console has closed.
    pub fn wait(&mut self, mut timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        let mut inputs = Vec::new();
        loop {
            match self.console.poll(|_| true, timeout) {
                Ok(true) => inputs.extend(Input::from_event(self.console.read(|_| true)?)),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Ok(None),
                _ => return Ok(Some(inputs)),
            }
            timeout = Some(Duration::ZERO);
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.leave();
    }
}
