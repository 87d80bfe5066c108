//! Borrows the signals that end, suspend or resize a terminal program, and hands them back.
//!
//! The process is the host's. Its own handlers, or the default of dying, come into force again as soon as the terminal
//! has been restored, and get every signal that came meanwhile.

use std::os::fd::{BorrowedFd, RawFd};
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::{mem, ptr};

use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, c_int, sigaction, sighandler_t};

const BORROWED: [c_int; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH];

/// One bit for each signal that has come.
static CAUGHT: AtomicU64 = AtomicU64::new(0);
static WAKE_PIPE: AtomicI32 = AtomicI32::new(-1);

pub struct Signals {
    hosts: Vec<(c_int, sigaction)>,
}

impl Signals {
    /// Each signal writes a byte to `wake_pipe`, which must stay open for the life of the process.
    pub fn borrow(wake_pipe: RawFd) -> Self {
        WAKE_PIPE.store(wake_pipe, SeqCst);
        let mut ours = handler(SIGTERM);
        (ours.sa_sigaction, ours.sa_flags) = (our_handler(), libc::SA_RESTART);
        let hosts = BORROWED.into_iter().map(|signal| (signal, handler(signal)));
        let hosts: Vec<_> = hosts.filter(|(_, host)| host.sa_sigaction != libc::SIG_IGN).collect();
        hosts.iter().for_each(|(signal, _)| install(*signal, &ours));
        Self { hosts }
    }

    pub fn told_to_end(&self) -> bool {
        CAUGHT.load(SeqCst) & !(1 << SIGWINCH | 1 << SIGTSTP | 1 << SIGCONT) != 0
    }

    pub fn told_to_suspend(&self) -> bool {
        take(SIGTSTP)
    }

    /// Whether the process has been continued since the last call. The shell may have had the terminal until then.
    pub fn was_continued(&self) -> bool {
        take(SIGCONT)
    }

    /// Passes SIGTSTP on to the host. Unless it has a handler, this returns when the process is continued.
    pub fn suspend(&self) {
        // If the shell has taken the terminal already, restoring that has stopped the process, and once is enough.
        if !self.was_continued() {
            // SAFETY: it only sends a signal to this thread.
            self.suspendable(|| unsafe { libc::raise(SIGTSTP) });
        }
    }

    /// Runs `job` with SIGTSTP left to the host.
    pub fn suspendable<T>(&self, job: impl FnOnce() -> T) -> T {
        let ours = handler(SIGTSTP);
        let host = self.hosts.iter().find(|(signal, _)| *signal == SIGTSTP && ours.sa_sigaction == our_handler());
        let Some((_, host)) = host else { return job() };
        install(SIGTSTP, host);
        let result = job();
        install(SIGTSTP, &ours);
        result
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // A handler that the host has set since stays.
        for (signal, host) in self.hosts.iter().filter(|(signal, _)| handler(*signal).sa_sigaction == our_handler()) {
            install(*signal, host);
        }
        let caught = CAUGHT.swap(0, SeqCst);
        for signal in BORROWED.into_iter().filter(|signal| caught & (1 << signal) != 0) {
            // SAFETY: it only sends a signal to this thread.
            unsafe { libc::raise(signal) };
        }
    }
}

/// Runs `job` deaf to Ctrl+C and Ctrl+\, which the terminal sends to the host as well as to a program that it has started.
pub fn uninterrupted<T>(job: impl FnOnce() -> T) -> T {
    // The program would inherit a signal that is ignored, but not a handler.
    extern "C" fn nothing(_: c_int) {}
    let hosts = [SIGINT, SIGQUIT].map(|signal| (signal, handler(signal)));
    let handle_with = |action: sighandler_t| {
        for (signal, mut ours) in hosts {
            (ours.sa_sigaction, ours.sa_flags) = (action, libc::SA_RESTART);
            install(signal, &ours);
        }
    };
    handle_with(nothing as *const () as sighandler_t);
    let result = job();
    // The program may have died of a signal that no thread of ours has been given yet. Ignoring it discards it.
    handle_with(libc::SIG_IGN);
    hosts.iter().for_each(|(signal, host)| install(*signal, host));
    result
}

fn take(signal: c_int) -> bool {
    CAUGHT.fetch_and(!(1 << signal), SeqCst) & 1 << signal != 0
}

extern "C" fn note(signal: c_int) {
    CAUGHT.fetch_or(1 << signal, SeqCst);
    // SAFETY: the pipe is set before this handler is, and is never closed.
    let _ = rustix::io::write(unsafe { BorrowedFd::borrow_raw(WAKE_PIPE.load(SeqCst)) }, b"!");
}

fn our_handler() -> sighandler_t {
    note as *const () as sighandler_t
}

fn handler(signal: c_int) -> sigaction {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut current = mem::zeroed();
        sigaction(signal, ptr::null(), &mut current);
        current
    }
}

fn install(signal: c_int, action: &sigaction) {
    // SAFETY: the action is the host's own, or one of ours, which do only what a signal handler may.
    unsafe { sigaction(signal, action, ptr::null_mut()) };
}
