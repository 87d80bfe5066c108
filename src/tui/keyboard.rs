//! Which keys reach the form in this terminal and from this keyboard, so that the hints can name those.

use super::key::Key;
use crate::system::{Environment, Os};

const ZELLIJ: &[&str] =
    &["ctrl+b", "ctrl+g", "ctrl+n", "ctrl+o", "ctrl+p", "ctrl+q", "ctrl+s", "ctrl+t", "alt+l", "alt+n"];
const TMUX: &[&str] = &["ctrl+b"];
/// Unless it speaks Kitty's protocol, which no variable tells, Shift+Enter arrives as Enter and would send.
const VS_CODE: &[&str] = &["ctrl+q", "f1", "f3", "f6", "shift+enter"];
/// On a Mac, VS Code has these commands on the Command key.
const VS_CODE_ON_A_PC: &[&str] = &["ctrl+e", "ctrl+f", "ctrl+g", "ctrl+j", "ctrl+k", "ctrl+p"];
/// Windows' terminals paste with it.
const WINDOWS: &[&str] = &["ctrl+v"];

#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// Those of our keys that a program on the way keeps for itself, unless it is told otherwise.
    taken: Vec<Key>,
    /// On a Mac a function key needs fn, and Option types a character.
    may_be_a_mac: bool,
}

impl Keyboard {
    pub fn here() -> Self {
        Self::of(Os::CURRENT, &Environment::current())
    }

    pub fn of(os: Os, variables: &Environment) -> Self {
        // A multiplexer replaces TERM_PROGRAM, and passes the others on.
        let is_vs_code = variables.get("TERM_PROGRAM") == Some("vscode")
            || (variables.has_any(&["TMUX"]) && variables.has_any(&["VSCODE_GIT_IPC_HANDLE", "VSCODE_IPC_HOOK_CLI"]));
        let programs = [
            (variables.has_any(&["ZELLIJ"]), ZELLIJ),
            (variables.has_any(&["TMUX"]), TMUX),
            (is_vs_code, VS_CODE),
            (is_vs_code && os != Os::Mac, VS_CODE_ON_A_PC),
            (os == Os::Windows || variables.has_any(&["WT_SESSION"]), WINDOWS),
        ];
        let names = programs.into_iter().filter(|(is_there, _)| *is_there).flat_map(|(_, names)| names);
        // Over SSH, and in a window of VS Code, the keyboard may belong to another machine.
        let may_be_a_mac = os == Os::Mac || is_vs_code || variables.has_any(&["SSH_CONNECTION"]);
        Self { taken: names.filter_map(|name| name.parse().ok()).collect(), may_be_a_mac }
    }

    /// Those of an action's keys that arrive, the best one to name first.
    pub fn arriving(&self, keys: impl Iterator<Item = Key>) -> impl Iterator<Item = Key> {
        let mut keys: Vec<_> = keys.filter(|key| !self.taken.contains(key)).collect();
        keys.sort_by_key(|key| self.may_be_a_mac && key.needs_fn_or_option());
        keys.into_iter()
    }
}
