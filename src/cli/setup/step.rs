//! One change that `setup` makes. It can be described without being made.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::command;
use super::package::{self, Package};
use crate::config::file::{self, FileError};
use crate::config::{Store, StoreError};
use crate::stdio::complain;
use crate::system::find_program;
use crate::system::shell::shell_line;

const BOM: &str = "\u{feff}";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}; the file is left as it was")]
    File(#[from] FileError),
    #[error("{cause}; the file is left as it was. Put that right and try again, or edit it yourself to {change}")]
    NotReplaceable { cause: FileError, change: String },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("`{0}` is not on PATH. Install it, or run this from a terminal where it works.")]
    NoProgram(&'static str),
    #[error("`{line}` failed:\n{output}")]
    Command { line: String, output: String },
    #[error("the package could not be copied: {0}. Close the agents that use it, and try again.")]
    Copy(FileError),
}

pub enum Step {
    Copy(Package),
    /// `change` completes "Edit FILE to".
    Edit {
        path: PathBuf,
        text: String,
        change: String,
    },
    /// A file of ours, and its folder if that holds nothing else.
    Delete(PathBuf),
    /// A program and its arguments.
    Run(Vec<String>),
    Consent(Store),
    /// The script of the `ask-user-more` command.
    Command(String),
}

impl Step {
    /// The new text gets the byte order mark and the line ends of the old.
    pub fn edit(path: PathBuf, text: &str, change: String) -> Self {
        let old = std::fs::read(&path).unwrap_or_default();
        let mark = if old.starts_with(BOM.as_bytes()) { BOM } else { "" };
        let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let lines: String = text.lines().flat_map(|line| [line, line_end]).collect();
        Self::Edit { path, text: format!("{mark}{lines}"), change }
    }

    pub fn run(program: &'static str, arguments: &[&str]) -> Result<Self, Error> {
        let found = find_program(program).ok_or(Error::NoProgram(program))?.display().to_string();
        Ok(Self::Run([found].into_iter().chain(arguments.iter().map(|word| (*word).into())).collect()))
    }

    /// `None`, if consent is stored already.
    pub fn consent() -> Result<Option<Self>, Error> {
        let given = file::read_json(&Store::Own.path())?.get("enabled").is_some_and(|enabled| enabled == true);
        Ok((!given).then_some(Self::Consent(Store::Own)))
    }

    pub fn is_upgrade(&self) -> bool {
        matches!(self, Self::Copy(new) if package::copied_version().is_some_and(|old| old != new.version))
    }

    /// Fails if the step would replace a file that must stay.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            Self::Edit { path, change, .. } => {
                file::check_replaceable(path).map_err(|cause| Error::NotReplaceable { cause, change: change.clone() })
            }
            Self::Consent(store) => Ok(file::check_replaceable(&store.path())?),
            Self::Copy(_) | Self::Delete(_) | Self::Run(_) | Self::Command(_) => Ok(()),
        }
    }

    pub fn take(&self) -> Result<(), Error> {
        match self {
            Self::Copy(package) => package.copy().map_err(Error::Copy),
            Self::Edit { path, text, .. } => Ok(file::write_text(path, text)?),
            Self::Delete(path) => {
                std::fs::remove_file(path).map_err(FileError::at(path))?;
                // This fails if the person keeps something of their own there.
                let _ = std::fs::remove_dir(path.with_file_name(""));
                Ok(())
            }
            Self::Run(words) => output_of(words).map(drop),
            Self::Consent(store) => Ok(store.set(&[("enabled", true.into())])?),
            Self::Command(script) => {
                // Hosts work without it, and the output then shows the long form of the command.
                command::write(script).unwrap_or_else(complain);
                Ok(())
            }
        }
    }
}

impl Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Copy(Package { version, .. }) => match (package::copied_version(), package::folder().display()) {
                (Some(old), folder) if old != *version => {
                    write!(out, "Replace version {old} with {version} in {folder}, for every host that is set up")
                }
                (_, folder) => write!(out, "Copy the package, version {version}, to {folder}"),
            },
            Self::Command(_) => write!(out, "Write the command {}", command::file().display()),
            Self::Edit { path, change, .. } => write!(out, "Edit {} to {change}", path.display()),
            Self::Delete(path) => write!(out, "Delete {}", path.display()),
            Self::Run(words) => write!(out, "Run {}", shell_line(words)),
            Self::Consent(store) => write!(out, "Store your consent in {}", store.path().display()),
        }
    }
}

/// Runs a program to its end, and gives its stdout.
pub fn output_of(words: &[String]) -> Result<String, Error> {
    let failed = |output: String| Error::Command { line: shell_line(words), output: output.trim().into() };
    let run = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    let output = run.map_err(|error| failed(error.to_string()))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    match output.status.success() {
        true => Ok(stdout.trim().into()),
        false => Err(failed(format!("{stdout}{}", String::from_utf8_lossy(&output.stderr)))),
    }
}
