//! `setup`: registers the product with a host, or with all that are installed.

mod claude;
mod codex;
pub mod command;
mod entries;
mod hosts;
mod json_entry;
mod jsonc;
mod omp;
mod package;
mod pi;
mod probe;
mod registration;
mod report;
mod step;

use clap::builder::PossibleValuesParser;

use self::hosts::{HOSTS, KnownHost};
use self::package::Package;
pub use self::package::copied_version;
pub use self::report::list_hosts;
use self::step::{Error, Step};
use super::Failure;
use crate::ask::Platform;
use crate::stdio::{complain, say};

/// The name under which every host knows us.
const NAME: &str = "ask-user-more";

#[derive(clap::Args)]
pub struct Arguments {
    /// Without one, lists the hosts on this machine
    #[arg(value_parser = PossibleValuesParser::new(HOSTS.iter().map(|row| row.name)), ignore_case = true, group = "hosts")]
    host: Option<String>,
    /// Every host that is found on this machine
    #[arg(long, group = "hosts")]
    all: bool,
    /// Unregister instead
    #[arg(long, requires = "hosts")]
    remove: bool,
    /// Say what would be done, and change nothing
    #[arg(long, requires = "hosts")]
    dry_run: bool,
}

pub fn run(Arguments { host, all, remove, dry_run }: Arguments, platform: &Platform) -> Result<(), Failure> {
    let is_chosen =
        |row: &&KnownHost| host.as_ref().map_or_else(|| row.is_here(), |name| name.eq_ignore_ascii_case(row.name));
    let rows: Vec<_> = HOSTS.iter().filter(is_chosen).collect();
    if host.is_none() && !all {
        list_hosts(&command::line(&platform.program), false).iter().for_each(complain);
        return Ok(());
    }
    if rows.is_empty() && !remove {
        return Err(Failure::new("No host was found on this machine. To set one up all the same, name it."));
    }
    let mut run = Run { dry_run, all, taken: Vec::new(), failed: Vec::new() };
    match remove {
        true => run.remove(&rows),
        false => {
            package::build_release(platform, dry_run).map_err(Failure::new)?;
            run.add(&rows, &Package::running(platform).map_err(Failure::new)?);
        }
    }
    match run.failed.is_empty() {
        true => Ok(()),
        false => Err(Failure::new(format!(
            "{} could not be {}.",
            run.failed.join(", "),
            if remove { "removed" } else { "set up" }
        ))),
    }
}

/// One run of the command. A host that fails does not stop the others.
struct Run {
    dry_run: bool,
    all: bool,
    /// In words. A dry run would otherwise list the steps that hosts share once for each.
    taken: Vec<String>,
    failed: Vec<&'static str>,
}

impl Run {
    fn add(&mut self, rows: &[&'static KnownHost], package: &Package) {
        let mut done = Vec::new();
        for row in rows {
            match self.attempt(row, steps_to_add(row, package)) {
                Some(0) => say(format_args!("{} is set up already.", row.title)),
                Some(_) if self.dry_run => {}
                Some(_) => say(format_args!("{} is set up. Restart it if it is running.", row.title)),
                None => continue,
            }
            done.push(row);
        }
        if self.dry_run || done.is_empty() {
            return;
        }
        let command = command::line(&package.server().words()[..2]);
        let is_off_path = command != NAME && command::is_ours();
        let folder = command::file().with_file_name("");
        let shorter = is_off_path.then(|| format!(" (with {} on PATH, the command is `{NAME}`)", folder.display()));
        say(format_args!("To see the form, run: {command} demo"));
        let hosts = if self.all { "--all" } else { done[0].name };
        say(format_args!("To take it out again: {command} setup {hosts} --remove{}", shorter.unwrap_or_default()));
        for row in done {
            report::say_where_questions_open(row, &command);
        }
    }

    fn remove(&mut self, rows: &[&'static KnownHost]) {
        for row in rows {
            match self.attempt(row, row.registration.remove()) {
                Some(0) => say(format_args!("{} is not set up.", row.title)),
                Some(_) if !self.dry_run => say(format_args!("Removed from {}.", row.title)),
                _ => {}
            }
        }
        if !self.dry_run && self.failed.is_empty() {
            report::say_what_is_left();
        }
    }

    /// How many steps there were. `None`, if the host failed or was passed over.
    fn attempt(&mut self, row: &'static KnownHost, steps: Result<Vec<Step>, Error>) -> Option<usize> {
        match steps.and_then(|steps| self.take(&steps).map(|()| steps.len())) {
            Ok(count) => return Some(count),
            // A folder may outlast its host.
            Err(error @ Error::NoProgram(_)) if self.all => say(format_args!("{} is passed over: {error}", row.title)),
            Err(error) => {
                complain(error);
                self.failed.push(row.title);
            }
        }
        None
    }

    /// Every step is checked before the first is taken, so a file that cannot be changed leaves all as it was.
    fn take(&mut self, steps: &[Step]) -> Result<(), Error> {
        steps.iter().try_for_each(Step::check)?;
        for step in steps {
            let words = step.to_string();
            if self.dry_run && self.taken.is_empty() {
                say("Nothing is changed. Without --dry-run, this would:");
            }
            // An upgrade reaches the other hosts too, so it is told in any case.
            if (self.dry_run || step.is_upgrade()) && !self.taken.contains(&words) {
                say(format_args!("- {words}"));
                self.taken.push(words);
            }
            if !self.dry_run {
                step.take()?;
            }
        }
        Ok(())
    }
}

fn steps_to_add(row: &KnownHost, package: &Package) -> Result<Vec<Step>, Error> {
    let server = package.server();
    let mut steps = Vec::from_iter((!package.is_copied()).then(|| Step::Copy(package.clone())));
    steps.extend(row.registration.add(&server)?);
    steps.extend(Step::consent()?);
    steps.extend(command::missing_script(&server).map(Step::Command));
    Ok(steps)
}
