//! What differs between systems and sessions: the desktop, the processes above this one, shells, and Git's checkouts.
//!
//! Decisions are pure functions of an `Os` and an `Environment`, so that each system's are tested on every system.

mod ancestors;
mod checkout;
mod desktop;
mod replace;
mod retry;
pub mod shell;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use self::ancestors::{Process, ancestors};
pub use self::checkout::Checkout;
#[cfg(test)]
pub use self::checkout::add_worktree;
pub use self::desktop::{DESKTOP_VARIABLES, Desktop};
pub use self::replace::replace_file;
pub use self::retry::{RETRY_AFTER, is_temporary, with_retries};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Os {
    /// And any other Unix but macOS.
    Linux,
    Mac,
    Windows,
}

impl Os {
    pub const CURRENT: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::Mac,
        _ => Self::Linux,
    };
}

/// A process's variables. An empty one is not set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn current() -> Self {
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())).collect()
    }

    /// From `NAME=value` entries.
    pub fn parse<'a>(entries: impl IntoIterator<Item = &'a str>) -> Self {
        entries.into_iter().filter_map(|entry| entry.split_once('=')).collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.0.contains_key(*name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }
}

impl<S: Into<String>> FromIterator<(S, S)> for Environment {
    fn from_iter<I: IntoIterator<Item = (S, S)>>(pairs: I) -> Self {
        let owned = pairs.into_iter().map(|(name, value)| (name.into(), value.into()));
        Self(owned.filter(|(_, value): &(String, String)| !value.trim().is_empty()).collect())
    }
}

/// A program by its name on PATH, or by its path. On Windows it may be a `.cmd` file, which `Command` would not find.
pub fn find_program(name: &str) -> Option<PathBuf> {
    which::which(name).ok()
}

/// Whether this process runs in a terminal that the person can see.
#[cfg(unix)]
pub fn has_terminal() -> bool {
    std::fs::OpenOptions::new().write(true).open("/dev/tty").is_ok()
}

/// A host that starts us hidden gives us a console with no window, which only Windows Terminal's variable sees through.
#[cfg(windows)]
pub fn has_terminal() -> bool {
    // SAFETY: it takes no argument, and the handle is only compared.
    let window = unsafe { windows_sys::Win32::System::Console::GetConsoleWindow() };
    !window.is_null() || crate::config::file::variable("WT_SESSION").is_some()
}
