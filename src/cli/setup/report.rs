//! What `setup` and `doctor` say of the hosts and of the files that the product keeps.

use std::path::PathBuf;

use super::NAME;
use super::command;
use super::hosts::{HOSTS, KnownHost};
use super::package;
use super::registration::Status;
use crate::cli::availability::destination;
use crate::config::{Config, Store, claude_folder};
use crate::round::state_folder;
use crate::stdio::{complain, say};
use crate::system::Os;

/// Lists the hosts on this machine with the state of each, and returns what needs mending. With `loads`, a host that
/// can tell is asked to load the product, which takes seconds.
pub fn list_hosts(command: &str, loads: bool) -> Vec<String> {
    let (found, others): (Vec<_>, Vec<_>) = HOSTS.iter().partition(|row| row.is_here());
    say(if found.is_empty() { "No host was found on this machine." } else { "Hosts on this machine:" });
    let mut problems = Vec::new();
    for row in found {
        let run_setup = format!("run `{command} setup {}`", row.name);
        let status = row.registration.status().map(|status| match status {
            Status::Working if loads => Status::registered(row.registration.load_problem()),
            status => status,
        });
        let state = match status {
            Ok(Status::Working) => "set up".into(),
            Ok(Status::NotSetUp) => format!("not set up: {run_setup}"),
            Ok(Status::Broken(why)) => {
                problems.push(format!("{}: {why}. To mend it, {run_setup}", row.title));
                format!("set up, but {why}")
            }
            Err(error) => {
                problems.push(format!("{}: {error}", row.title));
                "its settings cannot be read".into()
            }
        };
        say(format_args!("  {:<12} {state}", row.title));
    }
    if !others.is_empty() {
        say(format_args!("Not found: {}", others.iter().map(|row| row.name).collect::<Vec<_>>().join(", ")));
    }
    problems
}

pub fn say_where_questions_open(row: &KnownHost, command: &str) {
    let config = Config::load(&(row.settings)());
    match config.resolved.iter().find(|it| it.definition.key == "enabled" && it.value == false) {
        Some(refusal) => complain(format_args!("the tool stays hidden while {} turns `enabled` off.", refusal.place)),
        None => {
            let destination = destination(row.interface, &config.settings, command);
            say(format_args!("In {}, questions will {destination}.", row.title));
        }
    }
}

/// After a removal. Nothing of the person's is deleted for them.
pub fn say_what_is_left() {
    let places: [(PathBuf, bool, &str); 5] = [
        (package::folder(), true, "the copy of the package"),
        (claude_folder().join("plugins").join("cache").join(NAME), true, "Claude Code's own copy"),
        (command::file(), command::is_ours(), "the command"),
        (Store::Own.path(), true, "your settings and consent"),
        (state_folder(), true, "your questions, answers and drafts"),
    ];
    let left: Vec<_> = places.iter().filter(|(place, is_ours, _)| *is_ours && place.exists()).collect();
    if left.is_empty() {
        return;
    }
    say("These are left:");
    for (place, _, what) in &left {
        say(format_args!("  {}: {what}", place.display()));
    }
    let is_set_up = |row: &&KnownHost| matches!(row.registration.status(), Ok(Status::Working | Status::Broken(_)));
    let users: Vec<_> = HOSTS.iter().filter(is_set_up).map(|row| row.title).collect();
    match users.is_empty() {
        true => say("No host uses them now. To delete them:"),
        false => say(format_args!("Still set up: {}. To delete them once no host is:", users.join(", "))),
    }
    let places: Vec<_> = left.iter().map(|(place, ..)| place.as_path()).collect();
    say(format_args!("  {}", command::deletion(Os::CURRENT, &places)));
}
