//! The launchers to try, and how each multiplexer is told to run a command.

use super::windows;
use crate::config::file::variable;
use crate::system::Desktop;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The form's command follows as words.
    Words,
    /// It follows as one quoted line, for a terminal that can only be scripted.
    Line,
    /// As words, after arguments that depend on the size of the agent's pane.
    Tmux,
    /// cmd's `start` gives it a console of its own. `conhost.exe` would take our closed input for the console's, and exit.
    Console,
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

impl Launcher {
    pub(super) fn window(command: &[&str], style: Style) -> Self {
        Self { command: command.iter().map(|word| (*word).into()).collect(), style, pane: false }
    }
}

pub fn in_multiplexer() -> bool {
    PANES.iter().any(|(sign, ..)| variable(sign).is_some())
}

/// A name for the pane that this process runs in, which no pane of another multiplexer has.
pub fn own_pane() -> Option<String> {
    let names = [
        ("TMUX", "TMUX_PANE"),
        ("ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID"),
        ("WEZTERM_UNIX_SOCKET", "WEZTERM_PANE"),
        ("KITTY_LISTEN_ON", "KITTY_WINDOW_ID"),
    ];
    names.iter().find_map(|(server, pane)| Some(format!("{} {}", variable(server)?, variable(pane)?)))
}

/// What to try here, in order. The person's own command stands alone.
pub fn launchers(own: Option<&[String]>) -> Vec<Launcher> {
    if let Some(command) = own {
        return vec![Launcher { command: command.to_vec(), style: Style::Words, pane: false }];
    }
    let panes = PANES.iter().filter(|(sign, ..)| variable(sign).is_some());
    panes
        .map(|(_, style, command)| Launcher { pane: true, ..Launcher::window(command, *style) })
        .chain(windows::launchers(Desktop::current()))
        .collect()
}
