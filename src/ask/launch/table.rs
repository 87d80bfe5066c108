//! How each multiplexer and terminal is told to run a command.

use std::path::Path;

use crate::config::file::variable;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The form's command follows as words.
    Words,
    /// It follows as one quoted line, for a terminal that can only be scripted.
    Line,
    /// As words, after arguments that depend on the size of the agent's pane.
    Tmux,
}

#[derive(Clone)]
pub struct Launcher {
    pub command: Vec<String>,
    pub style: Style,
    /// A pane beside the agent, not a window.
    pub pane: bool,
}

/// The variable that shows that the agent runs there, and the command that opens a pane beside it.
const PANES: &[(&str, Style, &[&str])] = &[
    ("TMUX", Style::Tmux, &["tmux"]),
    ("ZELLIJ", Style::Words, &["zellij", "run", "--close-on-exit", "--direction", "down", "--name", "question", "--"]),
    ("WEZTERM_PANE", Style::Words, &["wezterm", "cli", "split-pane", "--bottom", "--percent", "40", "--"]),
    // Without a socket, kitty's remote control would talk through the terminal that the agent is drawing on.
    ("KITTY_LISTEN_ON", Style::Words, &["kitty", "@", "launch", "--type=window", "--location=hsplit"]),
];

const UNIX_WINDOWS: &[&[&str]] = &[
    &["xdg-terminal-exec"],
    &["x-terminal-emulator", "-e"],
    &["ptyxis", "--new-window", "--"],
    &["gnome-terminal", "--"],
    &["konsole", "-e"],
    &["xfce4-terminal", "-x"],
    &["ghostty", "-e"],
    &["kitty"],
    &["wezterm", "start", "--"],
    &["alacritty", "-e"],
    &["foot"],
    &["xterm", "-e"],
];

const WINDOWS_WINDOWS: &[&[&str]] = &[&["wt.exe", "--window", "new", "--"], &["conhost.exe"]];

const ITERM: &str = r#"on run argv
tell application "iTerm"
activate
create window with default profile command (item 1 of argv)
end tell
end run"#;

const TERMINAL_APP: &str = r#"on run argv
tell application "Terminal"
activate
do script "exec " & (item 1 of argv)
end tell
end run"#;

impl Launcher {
    fn window(command: &[&str], style: Style) -> Self {
        Self { command: command.iter().map(|word| (*word).into()).collect(), style, pane: false }
    }
}

pub fn in_multiplexer() -> bool {
    PANES.iter().any(|(sign, ..)| variable(sign).is_some())
}

/// What to try here, in order. The person's own command stands alone.
pub fn launchers(own: Option<&[String]>) -> Vec<Launcher> {
    if let Some(command) = own {
        return vec![Launcher { command: command.to_vec(), style: Style::Words, pane: false }];
    }
    let panes = PANES.iter().filter(|(sign, ..)| variable(sign).is_some());
    panes
        .map(|(_, style, command)| Launcher { pane: true, ..Launcher::window(command, *style) })
        .chain(windows())
        .collect()
}

fn windows() -> Vec<Launcher> {
    let words = |command: &&[&str]| Launcher::window(command, Style::Words);
    let native_desktop = variable("SSH_CONNECTION").is_none();
    if cfg!(windows) && native_desktop {
        WINDOWS_WINDOWS.iter().map(words).collect()
    } else if cfg!(target_os = "macos") && native_desktop {
        let script = if variable("TERM_PROGRAM").as_deref() == Some("iTerm.app") { ITERM } else { TERMINAL_APP };
        vec![Launcher::window(&["osascript", "-e", script], Style::Line)]
    } else if variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some() {
        preferred().into_iter().chain(UNIX_WINDOWS.iter().map(words)).collect()
    } else {
        Vec::new()
    }
}

/// `$TERMINAL`, with the arguments of its row, or else the customary `-e`.
fn preferred() -> Option<Launcher> {
    let mut command = shlex::split(&variable("TERMINAL")?)?;
    let name = Path::new(command.first()?).file_name()?.to_str()?;
    let arguments = UNIX_WINDOWS.iter().find(|row| row[0] == name).map_or(&["-e"][..], |row| &row[1..]);
    command.extend(arguments.iter().map(|word| (*word).into()));
    Some(Launcher { command, style: Style::Words, pane: false })
}
