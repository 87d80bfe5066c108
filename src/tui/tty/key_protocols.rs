//! Asks the terminal to tell keys apart, such as Enter and Shift+Enter. A terminal ignores what it does not know.

use crate::system::{Environment, Os};

/// What starts each protocol, and what ends it.
const KITTY: (&str, &str) = ("\x1b[>5u", "\x1b[<u");
const XTERM: (&str, &str) = ("\x1b[>4;2m", "\x1b[>4m");

/// The escapes that start the protocols which are safe in this terminal, and those that end them.
pub fn key_protocols() -> (String, String) {
    let protocols = safe_protocols(Os::CURRENT, &Environment::current());
    (protocols.iter().map(|(start, _)| *start).collect(), protocols.iter().rev().map(|(_, end)| *end).collect())
}

fn safe_protocols(os: Os, variables: &Environment) -> &'static [(&'static str, &'static str)] {
    let is_iterm = variables.get("TERM_PROGRAM") == Some("iTerm.app") || variables.get("LC_TERMINAL") == Some("iTerm2");
    // Over SSH, Windows Terminal leaves only a TERM that many terminals share.
    let is_unknown = variables.has_any(&["SSH_CONNECTION"]) && variables.get("TERM") == Some("xterm-256color");
    if variables.has_any(&["TMUX", "ZELLIJ"]) {
        // The multiplexer answers for the terminal, whose variables it has only inherited.
        &[KITTY, XTERM]
    } else if is_iterm {
        // With both, iTerm2 sends a Ctrl chord in the letters of the keyboard's layout.
        &[KITTY]
    } else if os == Os::Windows || variables.has_any(&["WT_SESSION"]) || is_unknown {
        // With Kitty's protocol Windows Terminal loses the characters that are typed with AltGr.
        &[XTERM]
    } else {
        &[KITTY, XTERM]
    }
}

#[test]
fn no_terminal_is_asked_for_a_protocol_that_loses_keys_there() {
    let asked = |os, variables: &str| safe_protocols(os, &Environment::parse(variables.split(' ')));
    assert_eq!(asked(Os::Windows, ""), [XTERM]);
    assert_eq!(asked(Os::Linux, "SSH_CONNECTION=1 TERM=xterm-256color"), [XTERM]);
    assert_eq!(asked(Os::Linux, "SSH_CONNECTION=1 TERM=xterm-kitty"), [KITTY, XTERM]);
    assert_eq!(asked(Os::Linux, "WT_SESSION=1"), [XTERM]);
    assert_eq!(asked(Os::Mac, "TERM_PROGRAM=iTerm.app"), [KITTY]);
    assert_eq!(asked(Os::Linux, "LC_TERMINAL=iTerm2"), [KITTY]);
    assert_eq!(asked(Os::Mac, "LC_TERMINAL=iTerm2 TMUX=1"), [KITTY, XTERM]);
}
