//! The launchers to try.

use super::multiplexer::{MULTIPLEXERS, Multiplexer};
use super::terminals;
use crate::system::Desktop;

#[derive(Clone, Copy)]
pub enum Style {
    /// The form's command follows as words.
    Words,
    /// It follows as one quoted line, for a terminal that can only be scripted.
    Line,
    /// As words, after arguments that depend on the agent's pane.
    Pane(&'static Multiplexer),
    /// cmd's `start` gives it a console of its own. `conhost.exe` would take our closed input for the console's, and exit.
    Console,
}

#[derive(Clone)]
pub struct Launcher {
    pub command: Vec<String>,
    pub style: Style,
}

impl Launcher {
    pub(super) fn new(command: &[&str], style: Style) -> Self {
        Self { command: command.iter().map(|word| (*word).into()).collect(), style }
    }

    /// A pane beside the agent, not a window.
    pub fn is_pane(&self) -> bool {
        matches!(self.style, Style::Pane(_))
    }
}

/// What to try here, in order. The person's own command stands alone.
pub fn launchers(own: Option<&[String]>) -> Vec<Launcher> {
    if let Some(command) = own {
        return vec![Launcher { command: command.to_vec(), style: Style::Words }];
    }
    let panes = MULTIPLEXERS.iter().filter(|it| it.is_here()).map(|it| Launcher::new(&[it.program], Style::Pane(it)));
    panes.chain(terminals::launchers(Desktop::current())).collect()
}
