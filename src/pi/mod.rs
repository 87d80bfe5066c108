//! All that the pi extension decides and says. `pi/` only connects it to pi.

pub mod closing;
pub mod events;
pub mod extract;
mod flow;
pub mod log;
mod mail;
mod recovery;
pub mod settings;
pub mod settings_screen;
pub mod transcript;

use std::path::PathBuf;

pub use self::flow::Flow;
pub use self::mail::Mail;
pub use self::recovery::to_recover;
use crate::config::{Config, Host};
use crate::round::Origin;

/// Where pi runs.
#[derive(Clone)]
pub struct Conversation {
    pub cwd: PathBuf,
    /// Whether pi trusts the project, so that its settings count.
    pub trusted: bool,
    pub id: String,
}

impl Conversation {
    fn origin(&self) -> Origin {
        Origin { project: self.cwd.clone(), host: "pi".into(), conversation: self.id.clone() }
    }

    /// From the files, not from pi: its own view merges the project over the user, and goes stale.
    pub fn config(&self) -> Config {
        let config = Config::load(&Host::Pi { project: self.trusted.then(|| self.cwd.clone()) });
        crate::language::choose(&config.settings.language);
        config
    }
}
