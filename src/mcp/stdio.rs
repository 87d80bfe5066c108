//! The server's end of stdin and stdout. Each has a thread, since neither can be polled on every system.

use std::io::{BufRead, Read, Write};

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::oneshot;

use crate::form::{limits, without_lone_surrogates};
use crate::{runtime, stdio};

/// A longer line is passed on in pieces, for rmcp to refuse.
const LONGEST_PIECE: u64 = 2 * limits::CALL_BYTES as u64;
const DEEPEST: usize = 100;
const BUFFER: usize = 64 * 1024;

/// The transport, and a future that resolves once it has been dropped and all its output is written.
/// `on_end` runs as soon as stdin ends, while replies to the last requests can still go out.
pub fn open(on_end: impl FnOnce() + Send + 'static) -> ((DuplexStream, DuplexStream), impl Future<Output = ()>) {
    let ((feed, input), (output, drain)) = (duplex(BUFFER), duplex(BUFFER));
    std::thread::spawn(move || {
        let _feed = read_lines(feed);
        on_end();
    });
    let (written, flushed) = oneshot::channel::<()>();
    std::thread::spawn(move || {
        write_all(drain);
        drop(written);
    });
    ((input, output), async { flushed.await.unwrap_or_default() })
}

fn read_lines(mut feed: DuplexStream) -> DuplexStream {
    let mut stdin = stdio::input();
    loop {
        let mut line = Vec::new();
        if !stdin.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            return feed;
        }
        // rmcp drops a message that it cannot parse, which leaves the agent waiting.
        cut_deep_nesting(&mut line);
        if let Ok(text) = str::from_utf8(&line)
            && (text.contains("\\ud") || text.contains("\\uD"))
        {
            line = without_lone_surrogates(text).into();
        }
        if runtime::handle().block_on(feed.write_all(&line)).is_err() {
            return feed;
        }
    }
}

/// Empties the lists and objects that lie deeper than a parser follows. What is left is still far too deep for a tree,
/// so the call gets the usual error.
fn cut_deep_nesting(json: &mut Vec<u8>) {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    json.retain(|byte| {
        let before = depth;
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        before.min(depth) < DEEPEST || *byte == b'\n'
    });
}

fn write_all(mut drain: DuplexStream) {
    let (mut stdout, mut buffer) = (stdio::output(), vec![0; BUFFER]);
    while let Ok(length @ 1..) = runtime::handle().block_on(drain.read(&mut buffer)) {
        if stdout.write_all(&buffer[..length]).and_then(|()| stdout.flush()).is_err() {
            return;
        }
    }
}
