//! `doctor`: whether each host that is set up can start the product, and which surface would open here.

use std::collections::BTreeSet;

use super::availability::availability;
use super::setup;
use crate::ask::{Caller, Platform, plan};
use crate::config::{Config, Host};
use crate::form::Form;
use crate::round::{RoundStore, state_folder};
use crate::stdio::say;
use crate::system::shell::shell_line;
use crate::{mcp, tui};

/// The exit code is 1 if something needs mending.
pub fn run(platform: &Platform) -> u8 {
    let Config { settings, problems, .. } = Config::load(&Host::Other);
    let mut problems = BTreeSet::from_iter(problems);
    let hosts = super::config::hosts().map(|(name, host)| (name, Config::load(&host)));
    problems.extend(hosts.iter().flat_map(|(_, config)| config.problems.clone()));
    problems.extend(tui::binding_problems(&settings));

    say(format_args!("ask-user-more {} ({})", env!("PACKAGE_VERSION"), shell_line(&platform.program)));
    say(match settings.enabled {
        Some(true) => "Consent: given",
        Some(false) => "Consent: refused, so the tool is hidden. `config enabled true` turns it on",
        None => "Consent: asked with the first form",
    });
    let folder = state_folder();
    match RoundStore::default().check_writable() {
        Ok(()) => {
            say(format_args!("Rounds: {} waiting in {}", RoundStore::default().count_waiting(), folder.display()))
        }
        Err(error) => drop(
            problems.insert(format!("{}: {error}. Drafts, panes and the inbox need this folder", folder.display())),
        ),
    }

    say("");
    let command = setup::command::line(&platform.program);
    problems.extend(setup::list_hosts(&command, true));
    if let Some(copied) = setup::copied_version().filter(|copied| copied != env!("PACKAGE_VERSION")) {
        let this = shell_line(&platform.program);
        say(format_args!("The hosts run version {copied}. To give them this one, run `{this} setup --all`."));
    }

    let agent = if mcp::terminal_host(&settings) { Caller::TerminalHost } else { Caller::GuiHost };
    for (who, caller) in [("An MCP host started here", agent), ("The command line and the library", Caller::Local)] {
        say(format_args!("\n{who} would try, in order:"));
        let surfaces = plan(&Form::default(), settings.renderer, caller, None);
        for surface in &surfaces {
            let (opens, why) = availability(surface, &settings).map_or_else(|why| ("no ", why), |how| ("yes", how));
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
