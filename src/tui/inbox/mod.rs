//! The inbox's list on the controlling terminal, drawn or as plain lines. It returns when a round is to be opened.

mod drawn;
mod list;
mod plain;
#[cfg(test)]
mod tests;
mod view;

use self::list::List;
pub use self::list::{Choice, Visit};
use super::Error;
use super::tty::Device;
use crate::config::Settings;
use crate::inbox::Inbox;

pub async fn choose(inbox: &Inbox, settings: &Settings, visit: Visit) -> Result<Choice, Error> {
    crate::language::choose(&settings.language);
    let (inbox, settings) = (inbox.clone(), settings.clone());
    let shown = tokio::task::spawn_blocking(move || {
        let mut device = Device::open().map_err(Error::NoTerminal)?;
        let wake = device.waker();
        let _listener = inbox.on_change(move || wake());
        let mut list = List::new(inbox, visit);
        if let Some(choice) = list.refresh() {
            return Ok(choice);
        }
        let run = if settings.plain || super::tty::is_dumb() { plain::run } else { drawn::run };
        match run(&mut list, &settings, &mut device) {
            Err(error) if device.size().is_ok() => Err(Error::Failed(error.to_string())),
            // The terminal has closed.
            result => Ok(result.unwrap_or(Choice::Quit)),
        }
    });
    shown.await.unwrap_or_else(|error| Err(Error::Failed(error.to_string())))
}
