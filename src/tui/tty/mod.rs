//! Drives the form on the controlling terminal: inline, on the calling thread, and asleep whenever nothing happens.

mod external;
mod host_output;
mod inline;
mod key_protocols;
mod painter;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_input;

use std::io;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use tokio_util::task::AbortOnDropHandle;

pub use self::external::edit;
pub use self::host_output::print_above_form;
use self::inline::Inline;
pub use self::painter::Painter;
#[cfg(unix)]
pub use self::unix::{Device, run_attached};
#[cfg(windows)]
pub use self::windows::{Device, run_attached};
use super::input::Input;
use super::{Error, Options, plain};
use crate::form::Form;
use crate::round::Round;
use crate::runtime;
use crate::session::{Cause, Session};

/// What starts and ends the terminal's reports of gaining the focus.
pub const FOCUS_REPORTS: (&str, &str) = ("\x1b[?1004h", "\x1b[?1004l");
/// For a terminal that does not know its size.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Why a wait has taken the form off the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Redraw {
    AfterOutput,
    AfterSuspension,
}

pub fn run(round: Round, options: Options) -> Result<Option<Cause>, Error> {
    // The device is dropped last: that passes on a signal that ends the process, and the draft must be saved by then.
    let mut device = Device::open().map_err(Error::NoTerminal)?;
    let (stop, mut caption, wake) = (options.stop.clone(), options.caption.clone(), device.waker());
    let _stopper = AbortOnDropHandle::new(runtime::handle().spawn(async move {
        while let Some(caption) = &mut caption
            && let Some(Ok(())) = stop.run_until_cancelled(caption.changed()).await
        {
            wake();
        }
        stop.cancelled().await;
        wake();
    }));
    let result = if options.settings.plain || is_dumb() {
        plain::run(round, &options, &mut device, is_dumb())
    } else {
        Inline::new(round, &options, &mut device).run()
    };
    // A terminal that closes is the surface vanishing, which the round reports; one that never worked is an error.
    match result {
        Err(error) if device.size().is_ok() => Err(Error::Failed(error.to_string())),
        result => Ok(result.unwrap_or_default()),
    }
}

pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// OSC 7501: what tells the terminal that this program waits for the person, and what takes that back.
pub fn status_reports(form: &Form) -> (String, &'static str) {
    if crate::config::file::variable("PI_PROGRAM_STATUS").as_deref() == Some("0") {
        return Default::default();
    }
    let message = BASE64_STANDARD.encode(form.summary());
    (
        format!("\x1b]7501;state=blocked:app=ask-user-more:kind=question:msg={message}\x1b\\"),
        "\x1b]7501;state=clear\x1b\\",
    )
}

/// The input that is waiting already.
pub fn typed_ahead(device: &mut Device) -> io::Result<Vec<Input>> {
    let inputs = device.wait(Some(Duration::ZERO))?;
    // That wait may have used up a wake or a signal, which the next one has to see.
    device.waker()();
    Ok(inputs.unwrap_or_default())
}

/// What stays on the terminal after the form: typing that was not meant for it, and why an answer did not arrive.
pub fn closing_text(session: &Session) -> String {
    let stray = (!session.stray().trim().is_empty()).then(|| [t!("typed-before-form-was-ready"), session.stray()]);
    let notice = session.ending().filter(|ending| !ending.is_as_meant()).map(|ending| ending.notice());
    let notice = notice.as_ref().map(|notice| [notice.message.as_str(), &notice.text]);
    let parts = stray.into_iter().chain(notice).flatten().filter(|part| !part.is_empty());
    parts.flat_map(str::lines).flat_map(|line| [line, "\r\n"]).collect()
}

/// Columns and rows.
pub fn size(device: &Device) -> io::Result<(u16, u16)> {
    Ok(Some(device.size()?).filter(|(columns, rows)| *columns > 0 && *rows > 0).unwrap_or(USUAL_SIZE))
}

/// The most rows that an inline form takes, so that the agent's message stays in view.
pub fn height_cap(rows: u16) -> u16 {
    (rows - rows / 4).max(12).min(rows.saturating_sub(1)).max(1)
}
