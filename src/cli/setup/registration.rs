//! How a host is told of the product, and what is wrong with what it has been told.

use std::path::Path;

use super::package::{self, Server};
use super::probe::{does_not_load, probe};
use super::step::{Error, Step};
use crate::system::find_program;

/// `add` and `remove` give only the steps that are still missing.
pub trait Registration: Sync {
    fn add(&self, server: &Server) -> Result<Vec<Step>, Error>;
    fn remove(&self) -> Result<Vec<Step>, Error>;
    fn status(&self) -> Result<Status, Error>;

    /// Why the host cannot load the product, if it can be asked without starting the person's other servers.
    fn load_problem(&self) -> Option<String> {
        None
    }
}

pub enum Status {
    NotSetUp,
    Working,
    /// It is registered and cannot work as it is. The text says why.
    Broken(String),
}

impl Status {
    pub fn registered(problem: Option<String>) -> Self {
        problem.map_or(Self::Working, Self::Broken)
    }
}

pub const TURNED_OFF: &str = "it is turned off in the host's settings";

/// Why a host could not start this command. A version manager deletes an old Node, and a person may delete the copy.
pub fn start_problem(words: &[&str]) -> Option<String> {
    let Some(program) = words.first() else { return Some("its entry names no command".into()) };
    // Only the host knows what a variable or a relative path in its entry stands for.
    let is_checkable = |word: &str| Path::new(word).is_absolute() && !word.contains(['$', '{']);
    let is_bare_name = program.chars().all(|it| it.is_alphanumeric() || it == '-');
    if is_bare_name && find_program(program).is_none() {
        return Some(format!("`{program}` is not on PATH"));
    }
    let script = words.get(1).filter(|word| word.ends_with(".js"));
    let gone = std::iter::once(program).chain(script).find(|word| is_checkable(word) && !Path::new(word).exists());
    if let Some(file) = gone {
        return Some(format!("{file} is gone"));
    }
    // This loads the addon in the host's own Node. Any other command is the person's, and might do anything.
    let script = script.filter(|script| Path::new(script) == package::folder().join("cli.js"))?;
    match probe(find_program(program)?, Path::new("."), &[script, "--version"]) {
        Ok(run) => (!run.has_succeeded).then(|| does_not_load(&run.stderr)),
        Err(error) => Some(does_not_load(&error.to_string())),
    }
}
