//! The controlling terminal on Unix, opened apart from the host's stdin and stdout.
//!
//! crossterm's event reader is not used: it is global, keeps SIGWINCH for good, and spins once the terminal has closed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};
use std::time::Duration;

use rustix::event::{FdSetElement, FdSetIter, fd_set_insert, fd_set_num_elements, select};

use super::signals::{Signals, uninterrupted};
use crate::tui::Wake;
use crate::tui::input::{Decoder, Input};
use crate::tui::palette::{BACKGROUND_QUERY, Background};

/// How long a lone Esc waits to turn out to be the start of a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(25);

/// Ends a wait from another thread or a signal handler. One serves every form, since they take turns.
struct WakePipe {
    tx: UnixStream,
    rx: UnixStream,
}

static WAKE_PIPE: OnceLock<WakePipe> = OnceLock::new();
/// What undoes the terminal's modes, should the host exit with the form open.
static AT_EXIT: Mutex<Option<(Arc<File>, String)>> = Mutex::new(None);

pub struct Device {
    file: Arc<File>,
    wake_pipe: &'static WakePipe,
    decoder: Decoder,
    signals: Signals,
}

fn terminal() -> io::Result<File> {
    File::options().read(true).write(true).open("/dev/tty")
}

/// Runs a program to its end on the terminal.
pub fn run_attached(command: &mut Command) -> io::Result<ExitStatus> {
    command.stdin(terminal()?).stdout(terminal()?).stderr(terminal()?);
    uninterrupted(|| command.status())
}

impl Device {
    pub fn open() -> io::Result<Self> {
        let file = Arc::new(terminal()?);
        let (tx, rx) = UnixStream::pair()?;
        tx.set_nonblocking(true)?;
        rx.set_nonblocking(true)?;
        let wake_pipe = WAKE_PIPE.get_or_init(|| WakePipe { tx, rx });
        Ok(Self { file, wake_pipe, decoder: Decoder::default(), signals: Signals::borrow(wake_pipe.tx.as_raw_fd()) })
    }

    pub fn waker(&self) -> Wake {
        let tx = &self.wake_pipe.tx;
        // A full pipe means that a wake-up is already pending.
        Arc::new(move || _ = rustix::io::write(tx, b"!"))
    }

    /// Columns and rows.
    pub fn size(&self) -> io::Result<(u16, u16)> {
        let size = rustix::termios::tcgetwinsize(&*self.file)?;
        Ok((size.ws_col, size.ws_row))
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    /// Does not wait for the reply, which [`Self::background`] has once it has come in among the keys.
    pub fn ask_for_background(&mut self) -> io::Result<()> {
        self.write(BACKGROUND_QUERY)
    }

    pub fn background(&self) -> Option<Background> {
        self.decoder.background
    }

    /// Takes keys one by one and writes `start`. `end` undoes that.
    pub fn enter(&mut self, start: &str, end: &str) -> io::Result<()> {
        static REGISTER: Once = Once::new();
        // SAFETY: `restore` cannot unwind, and does nothing when no form is open.
        REGISTER.call_once(|| _ = unsafe { libc::atexit(restore) });
        crossterm::terminal::enable_raw_mode()?;
        *AT_EXIT.lock().unwrap_or_else(PoisonError::into_inner) = Some((self.file.clone(), end.to_owned()));
        self.write(start)
    }

    pub fn leave(&mut self) {
        restore();
    }

    /// Waits for input, a resize, the waker or the timeout. None once the terminal has closed or a signal says to end.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        let timeout = if self.decoder.is_undecided() { Some(ESCAPE_WAIT) } else { timeout };
        let (has_input, was_woken) = self.select(timeout)?;
        let mut bytes = [0; 16 * 1024];
        while was_woken && (&self.wake_pipe.rx).read(&mut bytes).is_ok_and(|count| count > 0) {}
        Ok(if self.signals.told_to_end() {
            None
        } else if has_input {
            self.file.read(&mut bytes).ok().filter(|count| *count > 0).map(|count| self.decoder.feed(&bytes[..count]))
        } else if was_woken {
            Some(Vec::new())
        } else {
            Some(self.decoder.settle())
        })
    }

    /// macOS cannot `poll` /dev/tty.
    fn select(&self, timeout: Option<Duration>) -> io::Result<(bool, bool)> {
        let (terminal, wake_pipe) = (self.file.as_raw_fd(), self.wake_pipe.rx.as_raw_fd());
        let bound = terminal.max(wake_pipe) + 1;
        let mut set = vec![FdSetElement::default(); fd_set_num_elements(2, bound)];
        fd_set_insert(&mut set, terminal);
        fd_set_insert(&mut set, wake_pipe);
        let timeout = timeout.and_then(|timeout| timeout.try_into().ok());
        // SAFETY: both descriptors stay open for as long as `self` lives.
        match unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) } {
            Err(rustix::io::Errno::INTR) => Ok((false, true)),
            Err(error) => Err(error.into()),
            Ok(_) => Ok([terminal, wake_pipe].map(|fd| FdSetIter::new(&set).any(|ready| ready == fd)).into()),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: they mean that the terminal is gone, and there is nothing left to restore.
extern "C" fn restore() {
    if let Some((mut file, end)) = AT_EXIT.lock().unwrap_or_else(PoisonError::into_inner).take() {
        let _ = file.write_all(end.as_bytes());
        let _ = crossterm::terminal::disable_raw_mode();
    }
}
