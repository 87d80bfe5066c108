//! `setup`: registers the product with a host, or prints the entry for one that it cannot register with.

mod claude;
mod codex;
mod hosts;
mod package;
mod pi;
mod step;

use clap::builder::PossibleValuesParser;

use self::hosts::{HOSTS, Row, Way};
use self::package::Package;
use self::step::{Error, Step};
use super::Failure;
use crate::ask::Platform;
use crate::config::Config;
use crate::stdio::{complain, say};

/// The name under which every host knows us.
const NAME: &str = "ask-user-more";

#[derive(clap::Args)]
pub struct Arguments {
    /// Without one, lists the hosts on this machine
    #[arg(value_parser = PossibleValuesParser::new(HOSTS.iter().map(|row| row.name)), ignore_case = true)]
    host: Option<String>,
    /// Unregister instead
    #[arg(long, requires = "host")]
    remove: bool,
    /// Say what would be done, and change nothing
    #[arg(long, requires = "host")]
    dry_run: bool,
}

pub fn run(arguments: Arguments, platform: &Platform) -> Result<(), Failure> {
    let named = |row: &&Row| arguments.host.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(row.name));
    match HOSTS.iter().find(named) {
        None => list(),
        Some(row) if arguments.remove => remove(row, arguments.dry_run).map_err(Failure::new)?,
        Some(row) => add(row, arguments.dry_run, platform).map_err(Failure::new)?,
    }
    Ok(())
}

fn list() {
    let (found, others): (Vec<_>, Vec<_>) = HOSTS.iter().partition(|row| row.is_here());
    say(if found.is_empty() { "No host was found on this machine." } else { "Hosts on this machine:" });
    for row in found {
        let state = match row.way {
            Way::Steps { is_set_up, .. } => match is_set_up() {
                Ok(true) => "set up".into(),
                Ok(false) => format!("not set up: run `{NAME} setup {}`", row.name),
                Err(error) => error.to_string(),
            },
            Way::Entry { .. } => format!("`{NAME} setup {}` prints its entry", row.name),
        };
        say(format_args!("  {:<12} {state}", row.title));
    }
    if !others.is_empty() {
        say(format_args!("Not found: {}", others.iter().map(|row| row.name).collect::<Vec<_>>().join(", ")));
    }
}

fn add(row: &Row, dry_run: bool, platform: &Platform) -> Result<(), Error> {
    let package = Package::running(platform)?;
    let server = package.server();
    // Every step is worked out before the first is taken, so a file that does not parse leaves all as it was.
    let mut steps = Vec::from_iter((!package.is_copied()).then_some(Step::Copy(package)));
    if let Way::Steps { add, .. } = row.way {
        steps.extend(add(&server)?);
    }
    steps.extend(Step::consent()?);
    take(&steps, dry_run)?;

    match row.way {
        Way::Entry { file, entry } => say(format_args!("Merge this into {file}:\n{:#}", entry(&server))),
        Way::Steps { .. } if steps.is_empty() => say(format_args!("{} is set up already.", row.title)),
        Way::Steps { .. } if dry_run => {}
        Way::Steps { .. } => say(format_args!("{} is set up. Restart it if it is running.", row.title)),
    }
    let config = Config::load(&(row.settings)());
    let refusal = config.resolved.iter().find(|it| it.definition.key == "enabled" && it.value == false);
    if let Some(refusal) = refusal.filter(|_| !dry_run) {
        complain(format_args!("the tool stays hidden while {} turns `enabled` off.", refusal.place));
    }
    Ok(())
}

fn remove(row: &Row, dry_run: bool) -> Result<(), Error> {
    let steps = match row.way {
        Way::Steps { remove, .. } => remove()?,
        Way::Entry { file, .. } => {
            say(format_args!("Delete the \"{NAME}\" entry from {file}."));
            return Ok(());
        }
    };
    take(&steps, dry_run)?;
    if steps.is_empty() {
        say(format_args!("{} is not set up.", row.title));
    } else if !dry_run {
        let folder = package::folder();
        say(format_args!("Removed from {}. Once no host uses {}, you can delete it.", row.title, folder.display()));
    }
    Ok(())
}

fn take(steps: &[Step], dry_run: bool) -> Result<(), Error> {
    if dry_run && !steps.is_empty() {
        say("Nothing is changed. Without --dry-run, this would:");
    }
    for step in steps {
        say(format_args!("- {step}"));
        if !dry_run {
            step.take()?;
        }
    }
    Ok(())
}
