//! The server's end of stdin and stdout. Each has a thread, since neither can be polled on every system.

use std::io::Write;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use tokio::sync::oneshot;

use super::sanitize::next_message;
use crate::{runtime, stdio};

const BUFFER: usize = 64 * 1024;

/// The transport, and a future that resolves once it has been dropped and all its output is written.
/// `on_end` runs as soon as stdin ends, while replies to the last requests can still go out.
/// `on_written` gets each message once the client's end of the pipe has it.
pub fn open(
    on_end: impl FnOnce() + Send + 'static,
    on_written: impl Fn(&[u8]) + Send + 'static,
) -> ((DuplexStream, DuplexStream), impl Future<Output = ()>) {
    let ((feed, input), (output, drain)) = (duplex(BUFFER), duplex(BUFFER));
    std::thread::spawn(move || {
        let _feed = read_lines(feed);
        on_end();
    });
    let (written, flushed) = oneshot::channel::<()>();
    std::thread::spawn(move || {
        write_all(drain, on_written);
        drop(written);
    });
    ((input, output), async { flushed.await.unwrap_or_default() })
}

fn read_lines(mut feed: DuplexStream) -> DuplexStream {
    let mut stdin = stdio::input();
    while let Some(message) = next_message(&mut stdin) {
        if runtime::handle().block_on(feed.write_all(message.as_bytes())).is_err() {
            break;
        }
    }
    feed
}

fn write_all(drain: DuplexStream, on_written: impl Fn(&[u8])) {
    let (mut stdout, mut drain, mut line) = (stdio::output(), BufReader::with_capacity(BUFFER, drain), Vec::new());
    while let Ok(1..) = runtime::handle().block_on(drain.read_until(b'\n', &mut line)) {
        if stdout.write_all(&line).and_then(|()| stdout.flush()).is_err() {
            return;
        }
        on_written(&std::mem::take(&mut line));
    }
}
