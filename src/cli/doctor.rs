//! `doctor`: which surface would open here, and why.

use std::collections::BTreeSet;

use super::find_program;
use crate::ask::{Caller, Platform, Surface, launch, plan};
use crate::config::{Config, Host, Settings};
use crate::form::Form;
use crate::round::{RoundStore, state_folder};
use crate::stdio::say;
use crate::{mcp, tui, web};

/// The exit code is 1 if something needs mending.
pub fn run(platform: &Platform) -> u8 {
    let Config { settings, problems, .. } = Config::load(&Host::Other);
    let mut problems = BTreeSet::from_iter(problems);
    let hosts = super::config::hosts().map(|(name, host)| (name, Config::load(&host)));
    problems.extend(hosts.iter().flat_map(|(_, config)| config.problems.clone()));
    problems.extend(tui::binding_problems(&settings));

    say(format_args!("ask-user-more {} ({})", env!("PACKAGE_VERSION"), launch::shell_line(&platform.program)));
    say(match settings.enabled {
        Some(true) => "Consent: given",
        Some(false) => "Consent: refused, so the tool is hidden. `config enabled true` turns it on",
        None => "Consent: asked with the first form",
    });
    let folder = state_folder();
    match RoundStore::default().check_writable() {
        Ok(()) => {
            say(format_args!("Rounds: {} waiting in {}", RoundStore::default().waiting().len(), folder.display()))
        }
        Err(error) => drop(
            problems.insert(format!("{}: {error}. Drafts, panes and the inbox need this folder", folder.display())),
        ),
    }

    let agent = if mcp::terminal_host(&settings) { Caller::TerminalHost } else { Caller::GuiHost };
    for (who, caller) in [("An MCP host started here", agent), ("The command line and the library", Caller::Local)] {
        say(format_args!("\n{who} would try, in order:"));
        let surfaces = plan(&Form::default(), settings.renderer, caller, None);
        for surface in &surfaces {
            let (opens, why) = prospect(surface, &settings).map_or_else(|why| ("no ", why), |how| ("yes", how));
            say(format_args!("  {opens} {:<14} {why}", surface.name()));
        }
        if caller != Caller::Local {
            say(
                "  A host with elicitation shows its own form before the web. If nothing opens, the question waits in `answer`.",
            );
        }
    }
    for (name, Config { settings: own, .. }) in &hosts {
        if own.enabled == Some(false) && settings.enabled != Some(false) {
            say(format_args!("\nIn {name}: the tool is turned off. `config enabled` says where."));
        } else if own.renderer != settings.renderer {
            say(format_args!("\nIn {name}: another renderer goes first. `config renderer` says which."));
        }
    }
    if !problems.is_empty() {
        say("\nProblems:");
    }
    problems.iter().for_each(|problem| say(format_args!("  {problem}")));
    u8::from(!problems.is_empty())
}

/// How the surface would open, or why it would not.
fn prospect(surface: &Surface, settings: &Settings) -> Result<String, String> {
    let (opens, yes, no) = match surface {
        Surface::Inbox => {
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
                format!("a {} through {}", if it.pane { "pane" } else { "window" }, it.command[0])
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
