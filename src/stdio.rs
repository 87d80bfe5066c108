//! The process's standard streams, which Node may have left non-blocking.
//!
//! A Node process that touches `process.stdin` or `process.stdout` makes that pipe non-blocking for all who share it,
//! and `npx` shares them with us. A plain read would then end at once, and a long write would be cut short.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

struct Blocking<T>(T);

pub fn input() -> impl BufRead {
    BufReader::with_capacity(64 * 1024, Blocking(io::stdin()))
}

pub fn output() -> impl Write {
    Blocking(io::stdout())
}

/// A line on stdout. A reader that has gone, as `head` does, is no error.
pub fn say(line: impl Display) {
    let mut output = output();
    let _ = output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush());
}

/// A line on stderr.
pub fn complain(line: impl Display) {
    let _ = Blocking(io::stderr()).write_all(format!("ask-user-more: {line}\n").as_bytes());
}

impl<T: Stream> Blocking<T> {
    fn retry<R>(&mut self, writing: bool, mut attempt: impl FnMut(&mut T) -> io::Result<R>) -> io::Result<R> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.0.wait(writing),
                result => return result,
            }
        }
    }
}

impl<T: Stream + Read> Read for Blocking<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(false, |stream| stream.read(buffer))
    }
}

impl<T: Stream + Write> Write for Blocking<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(true, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(true, T::flush)
    }
}

trait Stream {
    fn wait(&self, writing: bool);
}

#[cfg(unix)]
impl<T: std::os::fd::AsFd> Stream for T {
    fn wait(&self, writing: bool) {
        use rustix::event::{PollFd, PollFlags, poll};
        let _ = poll(&mut [PollFd::new(self, if writing { PollFlags::OUT } else { PollFlags::IN })], None);
    }
}

#[cfg(not(unix))]
impl<T> Stream for T {
    fn wait(&self, _: bool) {
        std::thread::yield_now();
    }
}
