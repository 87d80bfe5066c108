//! Opens a pane below the agent's in Zellij, whose commands act on whichever pane has the focus.

use std::sync::Arc;

use super::multiplexer::{Beside, Request, output, share};
use super::window::Window;
use crate::config::file::variable;
use crate::tui::{Pane, Space};

/// Opens the pane beside the caller's, and leaves the focus alone. Zellij 0.43 does not have it.
const NEAR: &str = "--near-current-pane";
/// A pane is resized by a twentieth of its tab at a time.
const STEPS: usize = 20;

/// `None`, if Zellij does not say.
fn has_focus(pane: &str) -> Option<bool> {
    let listing = output("zellij", &["action", "list-clients"]).ok().filter(|it| it.starts_with("CLIENT_ID"))?;
    let mut focused = listing.lines().filter_map(|line| line.split_whitespace().nth(1)?.strip_prefix("terminal_"));
    Some(focused.any(|id| id == pane))
}

pub fn arguments(request: &Request) -> Result<Option<Vec<String>>, String> {
    let agent = request.multiplexer.own_pane().unwrap_or_default();
    let mut run = vec!["run", "--close-on-exit", "--direction", "down", "--name", "question"];
    if !request.agent_has_keys || (!agent.is_empty() && has_focus(&agent) == Some(false)) {
        if request.awaits_last_form || !output("zellij", &["run", "--help"]).is_ok_and(|help| help.contains(NEAR)) {
            return Ok(None);
        }
        run.push(NEAR);
    }
    run.push("--");
    Ok(Some(request.run(&run, &agent)))
}

pub fn attach(_: Beside) -> Arc<dyn Pane> {
    let own = variable("ZELLIJ_PANE_ID").unwrap_or_default();
    let rows = || crossterm::terminal::size().map_or(0, |(_, rows)| rows);
    let act = move |action: &[&str]| {
        has_focus(&own) == Some(true) && output("zellij", &[&["action"], action].concat()).is_ok()
    };
    // The split has given each of the two panes half.
    let (shared, mut is_fullscreen) = (2 * rows(), false);
    Window::resized_by(move |space| {
        if is_fullscreen != (space == Space::All) {
            is_fullscreen ^= act(&["toggle-fullscreen"]);
        }
        let Space::Rows(wanted) = space else { return };
        // Too high is better than too low, so it grows last.
        let wanted = share(wanted, shared);
        for (direction, is_off) in [("decrease", u16::gt as fn(&u16, &u16) -> bool), ("increase", u16::lt)] {
            for _ in 0..STEPS {
                let before = rows();
                if is_fullscreen
                    || !is_off(&before, &wanted)
                    || !act(&["resize", direction, "up"])
                    || !changes(rows, before)
                {
                    break;
                }
            }
        }
    })
}

/// The new size comes a moment after the command has ended, unless the pane is at its limit.
fn changes(rows: impl Fn() -> u16, before: u16) -> bool {
    (0..20).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        rows() != before
    })
}
