//! Where a form would open from here, found out without opening one.

use crate::ask::{Caller, Surface, launch, plan};
use crate::config::Settings;
use crate::form::{Form, Renderer};
use crate::round::RoundStore;
use crate::system::find_program;
use crate::{mcp, tui, web};

/// What a host has with which to show a form.
#[derive(Clone, Copy)]
pub enum Interface {
    /// It draws our form itself.
    Embedded,
    Terminal {
        has_form: bool,
    },
    /// It has a form of its own, and no terminal beside which ours could open.
    Gui,
    /// As `Gui`, but its form is used only where no browser opens.
    GuiWithUntriedForm,
}

/// How the surface would open, or why it would not.
pub fn availability(surface: &Surface, settings: &Settings) -> Result<String, String> {
    let (opens, yes, no) = match surface {
        Surface::Inbox { in_browser: true } => {
            (RoundStore::default().web_inbox_port().is_some(), "it is running", "no `answer --web --watch` is running")
        }
        Surface::Inbox { .. } => {
            (RoundStore::default().inbox_is_watched(), "`answer --watch` is running", "no `answer --watch` is running")
        }
        Surface::Own { .. } => (tui::available(), "there is one", "neither stdin nor stderr is a terminal"),
        Surface::Web { named: true, .. } => (true, "named by the renderer setting", ""),
        Surface::Web { .. } => (web::can_open_browser(), "a browser can be started", "no display and no $BROWSER"),
        Surface::Host(_) => (true, "the host's own form", ""),
        Surface::Terminal => {
            let launchers = launch::launchers(settings.terminal.as_deref());
            let found = launchers.iter().find(|launcher| find_program(&launcher.command[0]).is_some());
            let how = |it: &launch::Launcher| {
                format!("a {} through {}", if it.is_pane() { "pane" } else { "window" }, it.command[0])
            };
            return found.map(how).ok_or_else(|| match (&settings.terminal, launchers.is_empty()) {
                (Some(command), _) => format!("{} of the terminal setting was not found", command[0]),
                (None, true) => "no multiplexer and no display".into(),
                (None, false) => "no known terminal program is installed; set `terminal`".into(),
            });
        }
    };
    if opens { Ok(yes.into()) } else { Err(no.into()) }
}

/// Words that follow "questions will", for a host that is started from here. `command` runs our command line.
pub fn destination(interface: Interface, settings: &Settings, command: &str) -> String {
    let (caller, has_form) = match interface {
        Interface::Embedded => return "open in its own interface".into(),
        Interface::Terminal { has_form } if mcp::terminal_host(settings) => (Caller::TerminalHost, has_form),
        Interface::Terminal { has_form } => (Caller::GuiHost, has_form),
        Interface::Gui => (Caller::GuiHost, true),
        Interface::GuiWithUntriedForm => (Caller::GuiHostWithUntriedForm, true),
    };
    let surfaces = plan(&Form::default(), settings.renderer, caller, None);
    let first = surfaces.iter().find_map(|surface| Some((surface, availability(surface, settings).ok()?)));
    let prefers_form = has_form && settings.renderer == Renderer::Elicitation;
    match first.filter(|_| !prefers_form) {
        Some((Surface::Inbox { .. }, _)) => "open in the running `answer --watch`".into(),
        Some((Surface::Terminal, how)) => format!("open in {how}"),
        Some((Surface::Web { named, .. }, _)) if *named || !has_form || caller == Caller::GuiHostWithUntriedForm => {
            "open in your browser".into()
        }
        Some(_) => "open in its own form, and larger ones in your browser".into(),
        None if has_form => "open in its own form".into(),
        None => format!(
            "wait until you run `{command} answer`, since no window or browser opens from here (in tmux, a pane would)"
        ),
    }
}
