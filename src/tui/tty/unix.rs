//! The controlling terminal on Unix, opened apart from the host's stdin and stdout.
//!
//! crossterm's event reader is not used: it is global, keeps SIGWINCH for good, and spins once the terminal has closed.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::{Duration, Instant};

use rustix::event::{FdSetElement, FdSetIter, fd_set_insert, fd_set_num_elements, select};
use rustix::termios::LocalModes;

use super::signals::{Signals, uninterrupted};
use super::{Redraw, host_output};
use crate::round::lock;
use crate::tui::Wake;
use crate::tui::burst::Bursts;
use crate::tui::input::{Decoder, Input};
use crate::tui::palette::{BACKGROUND_QUERY, Background};

/// Bytes that come less than this far apart arrive together. No two keys of a typist do.
const TOGETHER: Duration = Duration::from_millis(2);
/// After a longer gap this thread has been kept waiting, and nothing is known of when the next bytes came.
const STALLED: Duration = Duration::from_millis(10);
/// Bounds what is read before the form is drawn again.
const MOST_AT_ONCE: usize = 4 << 20;

/// Ends a wait from another thread or a signal handler. One serves every form, since they take turns.
struct WakePipe {
    tx: UnixStream,
    rx: UnixStream,
}

static WAKE_PIPE: OnceLock<WakePipe> = OnceLock::new();
/// Kept here, should the host exit with the form open.
static MODES: Mutex<Option<Modes>> = Mutex::new(None);

/// The modes that are in force on the terminal.
struct Modes {
    file: Arc<File>,
    start: String,
    end: String,
    /// What takes the form off the screen.
    eraser: String,
}

pub struct Device {
    file: Arc<File>,
    wake_pipe: &'static WakePipe,
    decoder: Decoder,
    /// When the bytes that the decoder holds back are to count as they are.
    settles_at: Option<Instant>,
    bursts: Bursts,
    /// The terminal shows what is typed by itself, so an echo would show it twice.
    pub shows_typing: bool,
    /// How long the waits since the last input have taken.
    silence: Duration,
    redraw: Option<Redraw>,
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
        // Emacs's shell edits the line in its own buffer, and so has turned the system's echo off.
        let modes = rustix::termios::tcgetattr(&*file)?.local_modes;
        let shows_typing = super::is_dumb() && modes.contains(LocalModes::ICANON) && !modes.contains(LocalModes::ECHO);
        let device = Self {
            file,
            wake_pipe,
            decoder: Decoder::default(),
            settles_at: None,
            bursts: Bursts::new(super::is_dumb()),
            shows_typing,
            silence: Duration::ZERO,
            redraw: None,
            signals: Signals::borrow(wake_pipe.tx.as_raw_fd()),
        };
        host_output::hold(device.waker());
        Ok(device)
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
        // SAFETY: `at_exit` cannot unwind, and does nothing when no form is open.
        REGISTER.call_once(|| _ = unsafe { libc::atexit(at_exit) });
        crossterm::terminal::enable_raw_mode()?;
        // Whatever stopped the process before now has left nothing to repair.
        self.signals.was_continued();
        *lock(&MODES) =
            Some(Modes { file: self.file.clone(), start: start.into(), end: end.into(), eraser: String::new() });
        self.write(start)
    }

    pub fn leave(&mut self) {
        restore();
    }

    /// Says what takes the form off the screen as it is now, to make way for the shell or for the host's output.
    pub fn set_eraser(&mut self, eraser: String) {
        if let Some(modes) = lock(&MODES).as_mut() {
            modes.eraser = eraser;
        }
    }

    /// Why the form is no longer on the screen, if the last wait took it off.
    pub fn take_redraw(&mut self) -> Option<Redraw> {
        self.redraw.take()
    }

    /// Whether the terminal has reported gaining the focus since the last call.
    pub fn take_focus_report(&mut self) -> bool {
        std::mem::take(&mut self.decoder.gained_focus)
    }

    /// Runs a job that gives the terminal to another program. Ctrl+Z there has to stop this process too.
    pub fn lend<T>(&mut self, job: impl FnOnce() -> T) -> T {
        self.signals.suspendable(job)
    }

    /// Waits for input, a resize, the waker or the timeout. None once the terminal has closed or a signal says to end.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<Input>>> {
        self.redraw = None;
        let began = Instant::now();
        let (has_input, was_woken) = self.select(self.settles_at.map(|time| time - began).or(timeout))?;
        self.silence += began.elapsed();
        while was_woken && (&self.wake_pipe.rx).read(&mut [0; 1024]).is_ok_and(|count| count > 0) {}
        let was_suspended = self.follow_suspension()?;
        if self.signals.told_to_end() {
            return Ok(None);
        }
        if let Some(lines) = host_output::take_lines() {
            self.write(&(take_eraser() + &lines))?;
            self.redraw.get_or_insert(Redraw::AfterOutput);
        }
        // The shell has read what was waiting when the process was suspended.
        let inputs = if has_input && !was_suspended {
            let Some(bytes) = self.read_together()? else { return Ok(None) };
            let inputs = self.decoder.feed(&bytes);
            self.settles_at = self.decoder.wait().map(|wait| Instant::now() + wait);
            inputs
        } else if self.settles_at.take_if(|time| *time <= Instant::now()).is_some() {
            self.decoder.settle()
        } else {
            return Ok(Some(Vec::new()));
        };
        Ok(Some(self.bursts.read(inputs, std::mem::take(&mut self.silence))))
    }

    /// `None`, if the terminal has closed.
    fn read_together(&mut self) -> io::Result<Option<Vec<u8>>> {
        let (mut bytes, mut buffer) = (Vec::new(), [0; 16 * 1024]);
        loop {
            let began = Instant::now();
            let Ok(count @ 1..) = self.file.read(&mut buffer) else {
                return Ok(Some(bytes).filter(|it| !it.is_empty()));
            };
            bytes.extend_from_slice(&buffer[..count]);
            if bytes.len() >= MOST_AT_ONCE || !self.select(Some(TOGETHER))?.0 || began.elapsed() > STALLED {
                return Ok(Some(bytes));
            }
        }
    }

    /// Gives the terminal to the shell for as long as the process is suspended, and says whether it was.
    fn follow_suspension(&mut self) -> io::Result<bool> {
        // SIGSTOP gives no warning, so the form has scrolled away by now and must not be erased.
        let was_stopped = self.signals.was_continued();
        let must_suspend = self.signals.told_to_suspend();
        if !was_stopped && !must_suspend || self.signals.told_to_end() {
            return Ok(false);
        }
        let eraser = take_eraser();
        self.write(if was_stopped { "" } else { &eraser })?;
        let modes = restore();
        if must_suspend {
            self.signals.suspend();
        }
        if let Some(Modes { start, end, .. }) = modes.filter(|_| !self.signals.told_to_end()) {
            self.enter(&start, &end)?;
        }
        self.redraw = Some(Redraw::AfterSuspension);
        Ok(true)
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
        host_output::release(|rest| _ = self.file.write_all(rest));
    }
}

fn take_eraser() -> String {
    lock(&MODES).as_mut().map(|modes| std::mem::take(&mut modes.eraser)).unwrap_or_default()
}

/// Errors are ignored: they mean that the terminal is gone, and there is nothing left to restore.
fn restore() -> Option<Modes> {
    let mut in_force = lock(&MODES);
    let mut modes = in_force.take()?;
    let _ = modes.file.write_all(modes.end.as_bytes());
    let _ = crossterm::terminal::disable_raw_mode();
    Some(modes)
}

extern "C" fn at_exit() {
    if let Some(modes) = lock(&MODES).as_mut() {
        modes.end.insert_str(0, &modes.eraser);
    }
    if let Some(mut modes) = restore() {
        host_output::release(|rest| _ = modes.file.write_all(rest));
    }
}
