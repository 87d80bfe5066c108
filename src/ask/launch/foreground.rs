//! Whether the keys typed in the agent's pane go to the agent.

use crate::config::file::variable;

/// Set in an editor's own terminal, where the person may as well be in another of its buffers.
const INSIDE_EDITOR: [&str; 3] = ["NVIM", "VIM_TERMINAL", "INSIDE_EMACS"];

pub fn agent_has_keys() -> bool {
    INSIDE_EDITOR.iter().all(|name| variable(name).is_none()) && is_in_foreground().unwrap_or(true)
}

/// Some hosts start their servers in process groups of their own, so the processes above this one count as well.
/// A shell does not: if it alone is in the foreground, it is at its prompt. `None`, without a terminal.
#[cfg(unix)]
fn is_in_foreground() -> Option<bool> {
    const SHELLS: [&str; 10] = ["sh", "ash", "bash", "dash", "zsh", "ksh", "csh", "tcsh", "fish", "nu"];

    let foreground = rustix::termios::tcgetpgrp(std::fs::File::open("/dev/tty").ok()?).ok()?;
    let programs = crate::system::ancestors().iter().filter(|it| !SHELLS.contains(&it.name().trim_start_matches('-')));
    let mut ids = programs.map(|it| it.id).chain([std::process::id()]).filter_map(|id| id.try_into().ok());
    // SAFETY: it only reads. rustix would panic at the group 0 that a container's first process may have.
    Some(ids.any(|id| unsafe { libc::getpgid(id) } == foreground.as_raw_nonzero().get()))
}

#[cfg(not(unix))]
fn is_in_foreground() -> Option<bool> {
    None
}
