//! `pair`: lets a phone or another machine into the web inbox, lists those that are in, or shuts one out.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use qrcodegen::{QrCode, QrCodeEcc};

use super::Failure;
use crate::form::quoted;
use crate::inbox::wording;
use crate::round::RoundStore;
use crate::web::inbox::devices::{CODE_TIME, Devices};
use crate::web::inbox::{entry_link, origin};
use crate::{stdio, tui};

/// The light border that a camera needs, in modules.
const BORDER: i32 = 2;
/// Black on white, whatever the terminal's theme.
const COLOURS: (&str, &str) = ("\x1b[38;5;16;48;5;231m", "\x1b[0m");

#[derive(clap::Args)]
pub struct Arguments {
    /// What to call the device. Without it, it is named after its system
    #[arg(conflicts_with_all = ["list", "revoke"])]
    name: Option<String>,
    /// List the paired devices
    #[arg(long, conflicts_with = "revoke")]
    list: bool,
    /// Shut this device out, at once
    #[arg(long, value_name = "NAME")]
    revoke: Option<String>,
    /// The state folder, if the inbox uses another than the usual one
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
}

pub fn run(Arguments { name, list, revoke, state }: Arguments) -> Result<(), Failure> {
    let store = state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    let devices = Devices::of(&store);
    match revoke {
        Some(name) if devices.revoke(&name).map_err(Failure::new)? => {
            stdio::say(format_args!("Revoked {}.", quoted(&name)))
        }
        Some(name) => {
            return Err(Failure::bad_input(format!("no device is called {}.\n{}", quoted(&name), listed(&devices))));
        }
        None if list => stdio::say(listed(&devices)),
        None => pair(&store, &devices, &name.unwrap_or_default())?,
    }
    Ok(())
}

fn listed(devices: &Devices) -> String {
    let time = |seconds| wording::local_time(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds));
    let lines = devices.list().into_iter().map(|device| format!("{}  paired {}", device.name, time(device.paired_at)));
    lines.reduce(|all, line| all + "\n" + &line).unwrap_or_else(|| "No device is paired.".into())
}

fn pair(store: &RoundStore, devices: &Devices, name: &str) -> Result<(), Failure> {
    // An agent's shell has no terminal, and must not get a link with which to answer.
    if !tui::available() {
        return Err(Failure::bad_input("`pair` is for the person, and needs a terminal."));
    }
    let settings = super::settings();
    let Some(origin) = origin(settings.public_origin.as_deref(), store) else {
        return Err(Failure::new(
            "there is no address to pair with. For a phone, name your tunnel with `config publicOrigin https://…`. \
             For a browser on this machine, start `answer --web --watch` first.",
        ));
    };
    let code = devices.new_code(name).map_err(|error| Failure::new(format!("the code cannot be stored: {error}")))?;
    let link = entry_link(&origin, &code);
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let picture = (settings.public_origin.is_some() && !settings.plain && !is_dumb).then(|| qr_code(&link)).flatten();
    let is_open_http = url::Url::parse(&origin).is_ok_and(|url| {
        url.scheme() == "http" && !matches!(url.host_str(), Some("127.0.0.1" | "localhost" | "[::1]"))
    });
    let lines = [
        picture,
        Some(link),
        Some(format!("Open it on the device within {} minutes. It works once.", CODE_TIME.as_secs() / 60)),
        Some("Whoever opens it can answer your agents as you, so treat it as a password.".into()),
        settings
            .public_origin
            .is_none()
            .then(|| "It works on this machine only. For a phone, set publicOrigin.".into()),
        is_open_http
            .then(|| "publicOrigin is not https: anyone on the way can read it and take the pairing over.".into()),
        store
            .web_inbox_port()
            .is_none()
            .then(|| "The inbox is not running. Start `answer --web --watch` first.".into()),
    ];
    lines.into_iter().flatten().for_each(stdio::say);
    Ok(())
}

/// Two rows of modules to a line, which makes them square.
fn qr_code(text: &str) -> Option<String> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let places = -BORDER..code.size() + BORDER;
    let cell =
        |x, y| [[' ', '▄'], ['▀', '█']][usize::from(code.get_module(x, y))][usize::from(code.get_module(x, y + 1))];
    let line = |y| format!("{}{}{}", COLOURS.0, places.clone().map(|x| cell(x, y)).collect::<String>(), COLOURS.1);
    Some(places.clone().step_by(2).map(line).collect::<Vec<_>>().join("\n"))
}
