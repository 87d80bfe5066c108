//! What the multiplexers have in common: how each is asked for a pane, and the form's handle on the one that it got.

use std::process::{Command, Stdio};
use std::sync::Arc;

use super::window::Window;
use super::{kitty, tmux, wezterm, zellij};
use crate::config::file::variable;
use crate::tui::Pane;

/// Claude Code keeps about ten rows for its prompt, and its message needs a few more.
const AGENT_ROWS: u16 = 15;
/// A simple form fits in this many, once it has given up its blank lines.
const SIMPLE_ROWS: u16 = 8;
const BLANK_ROWS: u16 = 3;

pub struct Multiplexer {
    pub program: &'static str,
    /// The variables that show that a process runs there, and that name its server and its pane.
    sign: &'static str,
    server: &'static str,
    pane: &'static str,
    /// The arguments that open the form. `None`, if it has to wait. It blocks.
    pub arguments: fn(&Request) -> Result<Option<Vec<String>>, String>,
    /// Called in the form's process.
    attach: fn(Beside) -> Arc<dyn Pane>,
}

pub const MULTIPLEXERS: &[Multiplexer] = &[
    Multiplexer {
        program: "tmux",
        sign: "TMUX",
        server: "TMUX",
        pane: "TMUX_PANE",
        arguments: tmux::arguments,
        attach: tmux::attach,
    },
    Multiplexer {
        program: "zellij",
        sign: "ZELLIJ",
        server: "ZELLIJ_SESSION_NAME",
        pane: "ZELLIJ_PANE_ID",
        arguments: zellij::arguments,
        attach: zellij::attach,
    },
    Multiplexer {
        program: "wezterm",
        sign: "WEZTERM_PANE",
        server: "WEZTERM_UNIX_SOCKET",
        pane: "WEZTERM_PANE",
        arguments: wezterm::arguments,
        attach: |_| Window::fixed(),
    },
    // Without a socket, kitty's remote control would talk through the terminal that the agent is drawing on.
    Multiplexer {
        program: "kitty",
        sign: "KITTY_LISTEN_ON",
        server: "KITTY_LISTEN_ON",
        pane: "KITTY_WINDOW_ID",
        arguments: kitty::arguments,
        attach: kitty::attach,
    },
];

/// A request for a pane beside the agent's.
pub struct Request {
    pub multiplexer: &'static Multiplexer,
    pub form_command: Vec<String>,
    /// Whether the keys of the agent's pane go to the agent, and not to another program there.
    pub agent_has_keys: bool,
    /// Whether there is still time to wait for the pane of the agent's last form to close and give the focus back.
    pub awaits_last_form: bool,
}

/// The agent's pane, as the form's process is told of it.
#[derive(Clone, Default, clap::Args)]
pub struct Beside {
    /// The multiplexer and the agent's pane in it, as in tmux:%3.
    #[arg(long, hide = true)]
    beside: Option<String>,
    /// Another program than the agent has the keys of that pane.
    #[arg(long, hide = true)]
    pub(super) keep_focus: bool,
}

impl Multiplexer {
    pub fn is_here(&self) -> bool {
        variable(self.sign).is_some()
    }

    /// The pane that this process runs in.
    pub fn own_pane(&self) -> Option<String> {
        variable(self.pane)
    }
}

/// The variables by which each is found and reached. Some come twice.
pub fn multiplexer_variables() -> impl Iterator<Item = &'static str> {
    MULTIPLEXERS.iter().flat_map(|it| [it.sign, it.server, it.pane])
}

pub fn in_multiplexer() -> bool {
    MULTIPLEXERS.iter().any(Multiplexer::is_here)
}

/// A name for the pane that this process runs in, which no pane of another multiplexer has.
pub fn own_pane() -> Option<String> {
    MULTIPLEXERS.iter().find_map(|it| Some(format!("{} {}", variable(it.server)?, it.own_pane()?)))
}

impl Request {
    /// The argument by which a form's process, and whoever lists the panes, knows whose form it is.
    pub fn mark(&self, agent: &str) -> String {
        format!("--beside={}:{agent}", self.multiplexer.program)
    }

    /// These arguments, and then the form's command.
    pub fn run(&self, arguments: &[&str], agent: &str) -> Vec<String> {
        let mut words: Vec<String> = arguments.iter().map(|word| (*word).into()).collect();
        words.extend_from_slice(&self.form_command);
        words.extend((!self.agent_has_keys).then(|| "--keep-focus".into()));
        words.push(self.mark(agent));
        words
    }
}

impl Beside {
    /// The pane or window that this process was launched in. Dropping it may end the process.
    pub fn attach(&self) -> Arc<dyn Pane> {
        let program = self.beside.as_deref().and_then(|beside| beside.split(':').next());
        let multiplexer = MULTIPLEXERS.iter().find(|it| Some(it.program) == program);
        multiplexer.map_or_else(Window::fixed, |multiplexer| (multiplexer.attach)(self.clone()))
    }

    pub(super) fn agent(&self) -> &str {
        self.beside.as_deref().and_then(|beside| beside.split_once(':')).map_or("", |(_, pane)| pane)
    }
}

/// How many of the rows that it shares with its agent a form gets. Only one that needs them takes the agent's message.
pub fn share(wanted: u16, rows: u16) -> u16 {
    let most = (rows - rows / 3).max(rows.saturating_sub(AGENT_ROWS));
    let spare = rows.saturating_sub(AGENT_ROWS).max(SIMPLE_ROWS).min(most);
    wanted.min(if wanted <= spare + BLANK_ROWS { spare } else { most })
}

/// Runs a multiplexer's command, and gives what it printed or what it complained of.
pub fn output(program: &str, arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().map_err(|it| it.to_string())?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

#[test]
fn a_form_gets_what_it_needs_and_never_more_than_there_is() {
    assert_eq!([7, 10, 70].map(|wanted| share(wanted, 23)), [7, 8, 16]);
    assert_eq!([7, 10, 70].map(|wanted| share(wanted, 59)), [7, 10, 44]);
    assert!((0..30).all(|rows| share(70, rows) <= rows));
}
