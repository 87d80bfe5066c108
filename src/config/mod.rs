//! Settings: what each one is, the layers that it can come from, and storing one.

mod definitions;
pub mod file;
mod layers;
mod refusal;
mod store;
mod values;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;

pub use definitions::{DEFINITIONS, Definition, definition};
pub use layers::{ACCESSIBLE, Config, Host, Resolved, claude_folder, in_claude_plugin, pi_folder};
pub use store::{Store, StoreError};
pub use values::Shape;

use crate::form::{Form, Renderer, WarnAt};

/// The value in force for each setting. `DEFINITIONS` says what they mean.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// `None` until the person has been asked.
    pub enabled: Option<bool>,
    pub force: bool,
    pub guidance: Option<String>,
    pub renderer: Renderer,
    pub warn_options_at: usize,
    pub warn_questions_at: usize,
    pub multi_style: MultiStyle,
    pub timeout_seconds: Option<f64>,
    pub later_after_seconds: Option<f64>,
    pub wait_seconds: Option<f64>,
    pub review: Review,
    pub notify: Vec<Channel>,
    pub notify_after_seconds: f64,
    pub language: String,
    pub plain: bool,
    /// From an action's name to the names of its keys. The terminal form checks both.
    pub keys: BTreeMap<String, Vec<String>>,
    pub hints: bool,
    /// A program and its first arguments.
    pub terminal: Option<Vec<String>>,
    pub web_port: Option<u16>,
    /// As `Url::origin` prints it.
    pub public_origin: Option<String>,
    /// Each as `Url::origin` prints it.
    pub remote_origins: Vec<String>,
    pub keep_days: f64,
    pub extraction: Extraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MultiStyle {
    Array,
    Booleans,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Review {
    Auto,
    Always,
    Never,
}

impl Review {
    /// Whether finishing the last question sends this form, without Review.
    pub fn is_skipped_in(self, form: &Form) -> bool {
        match self {
            // A table is many answers, and its last digit leaves no time for a note.
            Self::Auto => matches!(&form.questions[..], [only] if only.table().is_none()),
            Self::Always => false,
            Self::Never => true,
        }
    }
}

/// A way to tell the person that a question waits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Bell,
    Osc9,
    Osc777,
    #[serde(untagged)]
    Command(String),
}

/// How pi's `/answer` finds the questions in a message.
#[derive(Clone, Debug, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Extraction {
    /// Each as `provider/id`, tried in order before the chat model.
    pub models: Vec<String>,
    pub timeout_seconds: f64,
    pub retries: u8,
}

impl Default for Extraction {
    fn default() -> Self {
        Self { models: Vec::new(), timeout_seconds: 30.0, retries: 1 }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Config::from_layers(&[], Vec::new()).settings
    }
}

impl Settings {
    pub fn warn_at(&self) -> WarnAt {
        WarnAt { options: self.warn_options_at, questions: self.warn_questions_at }
    }

    /// What follows the tool's description. It is empty without `guidance`.
    pub fn guidance_for_model(&self) -> String {
        let words = self.guidance.as_deref().filter(|words| !words.is_empty());
        words.map(|words| format!("\n\nThe user's own guidance, which goes first: {words}")).unwrap_or_default()
    }

    /// How long a form may stay without activity.
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout_seconds.and_then(duration)
    }

    /// How long a form may stay without activity before its agent goes on.
    pub fn later_after(&self) -> Option<Duration> {
        self.later_after_seconds.and_then(duration)
    }

    /// How long one MCP call may wait, if the person has said so.
    pub fn wait(&self) -> Option<Duration> {
        self.wait_seconds.and_then(duration)
    }

    /// The port for a single round's page. One that a public address leads to is kept free for the web inbox.
    pub fn page_port(&self) -> Option<u16> {
        self.web_port.filter(|_| self.public_origin.is_none())
    }

    pub fn notify_after(&self) -> Duration {
        Duration::try_from_secs_f64(self.notify_after_seconds).unwrap_or(Duration::MAX)
    }

    pub fn keep(&self) -> Duration {
        Duration::try_from_secs_f64(self.keep_days * 86_400.0).unwrap_or(Duration::MAX)
    }
}

/// `None` for 0, which turns a limit off.
fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero())
}
