//! Opens a link in the person's browser.

use std::process::Stdio;
use std::time::Duration;
use std::{env, io};

use tokio::process::Command;

/// A launcher that still runs after this long is the browser itself.
const HANDOVER: Duration = Duration::from_secs(1);

/// Whether a browser could appear in front of the person. Over plain SSH or in a container it could not.
pub fn can_open_browser() -> bool {
    let any_set = |names: &[&str]| names.iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()));
    let has_desktop = cfg!(any(windows, target_os = "macos")) && !any_set(&["SSH_CONNECTION"]);
    has_desktop || any_set(&["BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"])
}

/// Opens `url` with `$BROWSER` if it is set, and otherwise in the system's way. The error may reach the model, so it
/// never holds the link.
pub async fn open_browser(url: &str) -> io::Result<()> {
    let browsers = env::var_os("BROWSER").unwrap_or_default();
    if browsers.is_empty() {
        let url = url.to_owned();
        let opened = tokio::task::spawn_blocking(move || open::that_detached_with_timeout(url, HANDOVER)).await?;
        return opened.map_err(|_| io::Error::other("the system could not open a browser"));
    }
    let mut failure = io::Error::other("it names no command");
    for browser in env::split_paths(&browsers) {
        let line = browser.to_string_lossy();
        let words = if browser.is_file() { Some(vec![line.into_owned()]) } else { shlex::split(&line) };
        match launch(words.unwrap_or_default(), url).await {
            Ok(()) => return Ok(()),
            Err(error) => failure = error,
        }
    }
    Err(io::Error::other(format!("$BROWSER did not start: {failure}")))
}

/// `%s` stands for the link, which otherwise comes last.
async fn launch(mut words: Vec<String>, url: &str) -> io::Result<()> {
    if !words.iter().any(|word| word.contains("%s")) {
        words.push("%s".into());
    }
    let mut command = Command::new(&words[0]);
    command.args(words[1..].iter().map(|word| word.replace("%s", url)));
    // Our own streams may carry MCP, and a Ctrl+C in our terminal must not close the person's browser.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    command.process_group(0);
    match tokio::time::timeout(HANDOVER, command.spawn()?.wait()).await {
        Ok(Ok(status)) if !status.success() => Err(io::Error::other(status.to_string())),
        _ => Ok(()),
    }
}
