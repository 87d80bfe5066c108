//! Opens a link in the person's browser.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use crate::system::{Desktop, shell};

/// A launcher that still runs after this long is the browser itself.
const LAUNCH_TIME: Duration = Duration::from_secs(1);

/// Whether a browser could appear in front of the person. Over plain SSH or in a container it could not.
pub fn can_open_browser() -> bool {
    Desktop::current().can_open_browser()
}

/// Opens `url` with `$BROWSER` if it is set, and otherwise in the system's way. The error may reach the model, so it
/// never holds the link.
pub async fn open_browser(url: &str) -> io::Result<()> {
    let Some(browsers) = Desktop::current().get("BROWSER") else {
        let opened = first_that_starts(open::commands(url)).await;
        return opened.map_err(|_| io::Error::other(t!("system-could-not-open-browser")));
    };
    let commands = env::split_paths(browsers).filter_map(|browser| named_command(&browser, url)).collect();
    first_that_starts(commands).await.map_err(|error| io::Error::other(t!("browser-did-not-start", error)))
}

/// `%s` stands for the link, which otherwise comes last.
fn named_command(browser: &Path, url: &str) -> Option<Command> {
    let line = browser.to_string_lossy();
    let mut words = if browser.is_file() { vec![line.into_owned()] } else { shell::split(&line)? };
    let mut command = Command::new(words.first()?);
    if !words.iter().any(|word| word.contains("%s")) {
        words.push("%s".into());
    }
    command.args(words[1..].iter().map(|word| word.replace("%s", url)));
    Some(command)
}

async fn first_that_starts(commands: Vec<Command>) -> io::Result<()> {
    let mut failure = io::Error::other(t!("it-names-no-command"));
    for command in commands {
        match start(command.into()).await {
            Ok(()) => return Ok(()),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn start(mut command: tokio::process::Command) -> io::Result<()> {
    command.envs(Desktop::current().variables());
    // Our own streams may carry MCP, and a Ctrl+C in our terminal must not close the person's browser.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    command.process_group(0);
    match tokio::time::timeout(LAUNCH_TIME, command.spawn()?.wait()).await {
        Ok(Ok(status)) if !status.success() => Err(io::Error::other(status.to_string())),
        _ => Ok(()),
    }
}
