//! The one definition of each setting. It drives reading, `config`, pi's settings screen and the reference.

use serde_json::Value;

use super::Shape;
use crate::form::{Renderer, same_name};

pub struct Definition {
    pub key: &'static str,
    pub about: &'static str,
    pub shape: Shape,
    /// As JSON.
    default: &'static str,
    /// What follows `ASK_USER_MORE_`. A trusted project can set a server's environment, so commands and origins have none.
    variable: Option<&'static str>,
    /// Whether a project's file may set it.
    pub project: bool,
}

impl Definition {
    const fn new(key: &'static str, shape: Shape, default: &'static str, about: &'static str) -> Self {
        Self { key, about, shape, default, variable: None, project: false }
    }

    const fn or_variable(self, name: &'static str) -> Self {
        Self { variable: Some(name), ..self }
    }

    const fn or_project(self) -> Self {
        Self { project: true, ..self }
    }

    pub fn default(&self) -> Value {
        serde_json::from_str(self.default).unwrap_or_default()
    }

    pub fn variable(&self) -> Option<String> {
        self.variable.map(|name| format!("ASK_USER_MORE_{name}"))
    }
}

pub const DEFINITIONS: &[Definition] = &[
    Definition::new("enabled", Shape::Flag, "null", "Whether agents may ask through the form. Asked once if not set")
        .or_variable("ENABLED"),
    Definition::new("force", Shape::Flag, "true", "Show Claude Code's built-in questions in this form (plugin only)"),
    Definition::new(
        "guidance",
        Shape::Text,
        "null",
        "Your own words on when and how to ask, added to the tool's description",
    ),
    Definition::new("renderer", Shape::OneOf(Renderer::NAMES), r#""auto""#, "Where the form opens")
        .or_variable("RENDERER")
        .or_project(),
    Definition::new("warnOptionsAt", Shape::Count, "7", "Warn the model at this many options in a question; 0 is off")
        .or_variable("WARN_OPTIONS")
        .or_project(),
    Definition::new("warnQuestionsAt", Shape::Count, "9", "Warn the model at this many questions in a call; 0 is off")
        .or_variable("WARN_QUESTIONS")
        .or_project(),
    Definition::new(
        "multiStyle",
        Shape::OneOf(&["array", "booleans"]),
        r#""array""#,
        "A multi-select in a host's own form: checkboxes where the host can draw them, or one option at a time",
    )
    .or_variable("MULTI_STYLE")
    .or_project(),
    Definition::new(
        "timeoutSeconds",
        Shape::Amount,
        "null",
        "Close a form after this long without activity; 0 is never",
    )
    .or_variable("TIMEOUT_SECONDS"),
    Definition::new(
        "laterAfterSeconds",
        Shape::Amount,
        "null",
        "Let the agent go on, as Later does, after this long without activity; 0 is never",
    ),
    Definition::new("waitSeconds", Shape::Amount, "null", "How long one MCP call may wait. By client if not set")
        .or_variable("WAIT_SECONDS"),
    Definition::new(
        "review",
        Shape::OneOf(&["auto", "always", "never"]),
        r#""auto""#,
        "Show the review before sending; auto skips it in a form of one question",
    ),
    Definition::new(
        "notify",
        Shape::Channels,
        r#"["bell"]"#,
        "How to say that a question waits: bell, osc9, osc777, a command",
    ),
    Definition::new(
        "notifyAfterSeconds",
        Shape::Amount,
        "0",
        "Run the notify commands only once a form has been left alone this long",
    ),
    Definition::new(
        "language",
        Shape::OneOf(crate::language::SETTINGS),
        r#""auto""#,
        "The language of the forms and inboxes",
    )
    .or_variable("LANGUAGE"),
    Definition::new("plain", Shape::Flag, "false", "Numbered lines in place of the drawn form, for screen readers")
        .or_variable("PLAIN"),
    Definition::new("keys", Shape::Keys, "{}", "The keys of each action in the terminal form"),
    Definition::new("hints", Shape::Flag, "true", "Show the line of key hints"),
    Definition::new(
        "terminal",
        Shape::Command,
        "null",
        "The command that opens a terminal; the form's own is appended",
    ),
    Definition::new("webPort", Shape::Port, "null", "The page's port, for forwarding. Random if not set")
        .or_variable("WEB_PORT"),
    Definition::new(
        "publicOrigin",
        Shape::Origin,
        "null",
        "The address at which your tunnel or proxy offers the web inbox to other devices",
    ),
    Definition::new("remoteOrigins", Shape::Origins, "[]", "Origins from which options load without asking"),
    Definition::new("keepDays", Shape::Amount, "30", "Days until a round is removed from the disk"),
    Definition::new(
        "extraction",
        Shape::Extraction,
        r#"{"models":[],"timeoutSeconds":30,"retries":1}"#,
        "For pi's /answer: the models to try before the chat model, the time limit and the retries",
    ),
];

pub fn definition(key: &str) -> Option<&'static Definition> {
    DEFINITIONS.iter().find(|definition| same_name(key, definition.key))
}

#[test]
fn the_reference_lists_every_setting_as_it_is_defined() {
    let row = |it: &Definition| {
        let default = if it.default == "null" { "not set".into() } else { format!("`{}`", it.default) };
        let choices =
            if let Shape::OneOf(names) = it.shape { format!(" (`{}`)", names.join("`, `")) } else { String::new() };
        let variable = it.variable.map(|name| format!("`{name}` ")).unwrap_or_default();
        let project = if it.project { "yes" } else { "no" };
        format!("| `{}` | {default} | {}{choices} | {variable}| {project} |\n", it.key, it.about)
    };
    let table: String = DEFINITIONS.iter().map(row).collect();
    let reference = include_str!("../../docs/settings.md").replace('\r', "");
    assert!(reference.contains(&table), "docs/settings.md should have:\n{table}");
}
