//! The terminal form: one state machine and its view, driven on a terminal of its own or inside a host, and plain mode.
//!
//! Bytes become keys (`input`), keys become actions (`keymap`), actions change the `state`, the `view` lays that out in
//! a ratatui buffer, and the `theme` turns the buffer into lines.

mod burst;
mod clipboard;
mod dropped;
mod editor;
mod hosted;
pub mod inbox;
mod input;
mod key;
mod keyboard;
mod keymap;
mod palette;
mod pane;
mod paths;
mod plain;
mod state;
#[cfg(test)]
pub mod tests;
mod theme;
mod tty;
mod view;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{Mutex, oneshot, watch};
use tokio_util::sync::CancellationToken;

pub use self::burst::holds_unmarked_paste;
pub use self::hosted::{Hosted, HostedOptions};
pub use self::key::{Key, UnknownKey};
pub use self::keymap::{ACTIONS, Bindings};
pub use self::pane::{Pane, Space};
pub use self::state::Request;
pub use self::theme::Theme;
pub use self::tty::{edit, print_above_form};
use crate::config::Settings;
use crate::round::Round;
pub use crate::session::Arrival;
use crate::session::{Cause, PAUSE, Wake};
use crate::source::Transport;

pub struct Options {
    pub settings: Settings,
    pub transport: Arc<dyn Transport>,
    pub arrival: Arrival,
    /// The terminal is the form's alone: it uses the whole height and shows who asks.
    pub fill: bool,
    /// What an inbox says of the round: who asks, and how many others wait.
    pub caption: Option<watch::Receiver<String>>,
    /// Closes the form from outside, without an outcome.
    pub stop: CancellationToken,
    /// The pane or window that was opened for the form.
    pub pane: Option<Arc<dyn Pane>>,
    /// The terminal is a host's, which gets it back afterwards, and with it what was typed for its prompt. Collapsing the
    /// form closes it without an ending.
    pub is_borrowed: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no terminal to show the form on ({0})")]
    NoTerminal(io::Error),
    #[error("the terminal form failed: {0}")]
    Failed(String),
}

/// Whether a person is likely to be at this process's terminal.
pub fn available() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal()
}

/// What is wrong with the `keys` setting, a sentence for each binding that cannot be read.
pub fn binding_problems(settings: &Settings) -> Vec<String> {
    let (_, errors) = keymap::KeyMap::new(&Bindings::new(), &settings.keys);
    errors.iter().map(|error| crate::form::clean(&error.to_string()).into_owned()).collect()
}

/// Shows the form on the controlling terminal, and returns with the terminal restored once the round is over for this
/// surface, the terminal has closed or `stop` has fired. Forms take turns. Dropping the future closes the form too.
/// The result says how the form ended, if it did.
pub async fn run(round: Round, mut options: Options) -> Result<Option<Cause>, Error> {
    /// Holds when the last form closed.
    static TERMINAL: Mutex<Option<Instant>> = Mutex::const_new(None);
    crate::language::choose(&options.settings.language);
    let mut turn = tokio::select! {
        biased;
        () = options.stop.cancelled() => return Ok(None),
        turn = TERMINAL.lock() => turn,
        outcome = round.ended() => return Ok(Some(Cause::Elsewhere(outcome))),
    };
    // An inbox knows for itself whether the person called for the next form.
    if options.caption.is_none()
        && turn.is_some_and(|closed| closed.elapsed() < PAUSE)
        && options.arrival != Arrival::Interrupting
    {
        options.arrival = Arrival::Following;
    }
    options.stop = options.stop.child_token();
    let _close_if_dropped = options.stop.clone().drop_guard();
    let (report, result) = oneshot::channel();
    std::thread::spawn(move || {
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tty::run(round, options)));
        *turn = Some(Instant::now());
        drop(turn);
        let _ = report.send(result.unwrap_or_else(|panic| Err(Error::Failed(panic_message(&*panic)))));
    });
    result.await.unwrap_or_else(|error| Err(Error::Failed(error.to_string())))
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    message.unwrap_or("it panicked").to_owned()
}
