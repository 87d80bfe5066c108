//! What the program around the library prints while a form has the terminal. Each whole line goes above the form.

use std::sync::Mutex;

use crate::round::lock;
use crate::tui::Wake;

/// `None` while no form has the terminal.
static HELD: Mutex<Option<(Vec<u8>, Wake)>> = Mutex::new(None);

/// False if no form is in the way, so that the program has to write the bytes itself.
pub fn print_above_form(bytes: &[u8]) -> bool {
    let mut held = lock(&HELD);
    let Some((text, wake)) = held.as_mut() else { return false };
    text.extend_from_slice(bytes);
    if bytes.contains(&b'\n') {
        wake();
    }
    true
}

pub(super) fn hold(wake: Wake) {
    *lock(&HELD) = Some((Vec::new(), wake));
}

/// The lines that are complete, for a terminal in raw mode.
pub(super) fn take_lines() -> Option<String> {
    let mut held = lock(&HELD);
    let (text, _) = held.as_mut()?;
    let rest = text.split_off(memchr::memrchr(b'\n', text)? + 1);
    let lines = std::mem::replace(text, rest);
    drop(held);
    Some(String::from_utf8_lossy(&lines).replace('\n', "\r\n"))
}

/// Gives what is left to `write`, before the program can write anything after it.
pub(super) fn release(write: impl FnOnce(&[u8])) {
    let mut held = lock(&HELD);
    if let Some((text, _)) = held.take() {
        write(&text);
    }
}
