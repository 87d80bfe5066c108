//! `config`: each setting and the layer that it came from, and changing one.

use serde_json::Value;

use super::Failure;
use crate::config::{Config, Host, Resolved, Store, StoreError, definition};
use crate::{stdio, tui};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setting to show or change
    key: Option<String>,
    /// Its new value, as JSON if it is a list or an object. `default` removes it
    #[arg(allow_negative_numbers = true)]
    value: Option<String>,
}

/// The hosts that have settings files of their own, as they would read them in this folder.
pub fn hosts() -> [(&'static str, Host); 2] {
    let project = std::env::current_dir().unwrap_or_default();
    [
        ("Claude Code", Host::ClaudeCode { project: project.clone() }),
        ("pi, if it trusts this project", Host::Pi { project: Some(project) }),
    ]
}

pub fn run(Arguments { key, value }: Arguments) -> Result<(), Failure> {
    let only =
        key.map(|key| definition(&key).ok_or(StoreError::UnknownKey(key))).transpose().map_err(Failure::bad_input)?;
    if let (Some(definition), Some(value)) = (only, value) {
        let value = if matches!(value.trim(), "default" | "null") { Value::Null } else { value.into() };
        Store::Own.set(&[(definition.key, value)]).map_err(|error| match error {
            StoreError::File(_) => Failure::new(error),
            _ => Failure::bad_input(error),
        })?;
    }
    let wanted = |it: &&Resolved| only.is_none_or(|only| only.key == it.definition.key);
    let general = Config::load(&Host::Other);
    general.problems.iter().chain(&tui::binding_problems(&general.settings)).for_each(stdio::complain);
    stdio::say(table(general.resolved.iter().filter(wanted)));
    for (name, host) in hosts() {
        let config = Config::load(&host);
        config.problems.iter().filter(|problem| !general.problems.contains(problem)).for_each(stdio::complain);
        let differing =
            config.resolved.iter().zip(&general.resolved).filter(|(own, general)| own.place != general.place);
        let rows = table(differing.map(|(own, _)| own).filter(wanted));
        if !rows.is_empty() {
            stdio::say(format_args!("\nIn {name}:\n{rows}"));
        }
    }
    only.inspect(|definition| {
        stdio::say(format_args!("\n{}.\nIt takes {}.", definition.about, definition.shape.expected()))
    });
    Ok(())
}

fn table<'a>(rows: impl Iterator<Item = &'a Resolved>) -> String {
    let row = |Resolved { definition, value, place }: &Resolved| {
        let value = match value {
            Value::Null => "(not set)".into(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        format!("{:<16} {value:<12} {place}", definition.key)
    };
    rows.map(row).collect::<Vec<_>>().join("\n")
}
