//! The project, host and conversation that a round comes from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::form::{clean, one_line};

/// Who asks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The project's folder.
    pub project: PathBuf,
    /// The host's name, which is the same in every language.
    pub host: String,
    /// Tells one agent from another in the same project.
    #[serde(rename = "session")]
    pub conversation: String,
}

/// An asker that is no agent's host.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    Library,
    CommandLine,
}

impl Program {
    /// What its rounds store as their host.
    pub fn host(self) -> &'static str {
        match self {
            Self::Library => "a Node program",
            Self::CommandLine => "the command line",
        }
    }
}

impl Origin {
    pub fn program(&self) -> Option<Program> {
        [Program::Library, Program::CommandLine].into_iter().find(|program| program.host() == self.host)
    }

    /// The host's name as the person reads it. It may be empty.
    pub fn shown_host(&self) -> String {
        match self.program() {
            Some(Program::Library) => t!("host-library").into(),
            Some(Program::CommandLine) => t!("host-command-line").into(),
            None => one_line(&clean(&self.host)),
        }
    }
}

#[test]
fn a_programs_name_is_shown_in_the_persons_language() {
    let origin = Origin { host: Program::CommandLine.host().into(), ..Origin::default() };
    let german = crate::language::Language::of_browser(Some("de"));
    assert_eq!([origin.shown_host(), german.speak(|| origin.shown_host())], ["the command line", "Kommandozeile"]);
}
