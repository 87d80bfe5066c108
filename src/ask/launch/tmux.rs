//! Splits the agent's tmux pane so that its message stays in view.

use std::process::Stdio;

use tokio::process::Command;

use crate::config::file::variable;

/// From this width on there is room for both side by side.
const WIDE: u16 = 140;
/// Claude Code keeps about ten rows for its prompt, and the message needs a few more.
const AGENT_ROWS: u16 = 16;
const FEWEST_ROWS: u16 = 8;
const MOST_ROWS: u16 = 26;
const COLLAPSED_ROWS: u16 = 1;

/// `-t` and this process's pane, so that nothing depends on which pane has the focus.
fn target() -> Vec<String> {
    variable("TMUX_PANE").map(|pane| vec!["-t".into(), pane]).unwrap_or_default()
}

/// The arguments that run the form in a new pane.
pub async fn split(form_command: &[String]) -> Result<Vec<String>, String> {
    let mut ask = Command::new("tmux");
    ask.args(["display-message", "-p"]).args(target()).arg("#{pane_width} #{pane_height}");
    let reply = ask.stdin(Stdio::null()).kill_on_drop(true).output().await.map_err(|error| error.to_string())?;
    let size: Vec<u16> =
        String::from_utf8_lossy(&reply.stdout).split_whitespace().flat_map(str::parse::<u16>).collect();
    let [columns, rows] = size[..] else { return Err(String::from_utf8_lossy(&reply.stderr).trim().into()) };

    let mut arguments = vec!["split-window".to_owned()];
    arguments.extend(target());
    let (direction, size) = match columns {
        WIDE.. => ("-h", columns / 2),
        _ => ("-v", rows.saturating_sub(AGENT_ROWS).clamp(FEWEST_ROWS, MOST_ROWS)),
    };
    arguments.extend([direction, "-l", &size.to_string(), "--"].map(String::from));
    arguments.extend_from_slice(form_command);
    if direction == "-v" {
        arguments.push(format!("--pane-rows={size}"));
    }
    // The new pane is now the current one. With `remain-on-exit on` it would stay behind, dead.
    arguments.extend([";", "set-option", "-p"].map(String::from));
    arguments.extend(["remain-on-exit", "off"].map(String::from));
    Ok(arguments)
}

/// Shrinks this process's pane while the form is collapsed.
pub fn resize(collapsed: bool, rows: u16) {
    let rows = if collapsed { COLLAPSED_ROWS } else { rows };
    let mut resize = std::process::Command::new("tmux");
    let _ = resize.arg("resize-pane").args(target()).args(["-y", &rows.to_string()]).stdin(Stdio::null()).output();
}
