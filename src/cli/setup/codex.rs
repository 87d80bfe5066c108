//! Codex: edits its config.toml, since `codex mcp add` has no flag for most of what the server needs, and gives it
//! the skill.

use std::path::PathBuf;

use indexmap::IndexSet;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::NAME;
use super::package::{CALL_LIMIT_SECONDS, Server};
use super::registration::{Registration, Status, TURNED_OFF, start_problem};
use super::step::{Error, Step};
use crate::ask::launch::multiplexer_variables;
use crate::config::DEFINITIONS;
use crate::config::file::{self, FileError, variable};
use crate::mcp::{RAISED_WAIT, UNLIMITED};
use crate::system::DESKTOP_VARIABLES;

const SKILL: &str = include_str!("../../../skills/ask-user-more/SKILL.md");
const SERVERS: &str = "mcp_servers";
/// Version 0.1.0 wrote this into the entry, where it hid the person's own `waitSeconds`.
const OLD_WAIT: (&str, &str) = ("ASK_USER_MORE_WAIT_SECONDS", "86000");
/// In code mode a script yields after 30 s and the answer can be lost. A deferred tool is unknown to the model.
const OMIT_FROM: [&str; 2] = ["code_mode", "deferred"];

/// Codex strips the environment. These, with those of the desktop and the multiplexers, are what it takes to open a form and load options.
const PASSED_ON: &[&str] = &[
    "CODEX_HOME",
    "SSH_CONNECTION",
    "TERM_PROGRAM",
    "__CFBundleIdentifier",
    "WT_SESSION",
    "VSCODE_PROXY_URI",
    "ZELLIJ_SOCKET_DIR",
    "NODE_EXTRA_CA_CERTS",
    "NODE_USE_ENV_PROXY",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "no_proxy",
    "ASK_USER_MORE_STATE_DIR",
];

pub fn folder() -> PathBuf {
    variable("CODEX_HOME").map_or_else(|| file::home().join(".codex"), PathBuf::from)
}

fn config_file() -> PathBuf {
    folder().join("config.toml")
}

fn skill_file() -> PathBuf {
    folder().join("skills").join(NAME).join("SKILL.md")
}

fn config() -> Result<DocumentMut, FileError> {
    let why = |error: toml_edit::TomlError| FileError::invalid(&config_file(), error.to_string().trim_end());
    file::read_text(&config_file())?.parse().map_err(why)
}

pub struct Codex;

impl Registration for Codex {
    fn add(&self, server: &Server) -> Result<Vec<Step>, Error> {
        let mut config = config()?;
        let old = config.to_string();
        let not_a_table = || FileError::invalid(&config_file(), format!("{SERVERS}.{NAME} or its env is not a table"));
        register(&mut config, server).ok_or_else(not_a_table)?;

        let mut alone = DocumentMut::new();
        register(&mut alone, server);
        // Shown from an empty file, because the person's own entries may hold keys.
        let change = format!("hold\n{}", alone.to_string().trim());
        let new = config.to_string();
        let entry = (new != old).then(|| Step::edit(config_file(), &new, change));
        let has_skill = file::read_text(&skill_file())?.lines().eq(SKILL.lines());
        let skill = (!has_skill).then(|| Step::edit(skill_file(), SKILL, "hold the skill".into()));
        Ok(entry.into_iter().chain(skill).collect())
    }

    fn remove(&self) -> Result<Vec<Step>, Error> {
        let mut config = config()?;
        let edit = |text: String| Step::edit(config_file(), &text, format!("drop [{SERVERS}.{NAME}]"));
        let skill = skill_file().exists().then(|| Step::Delete(skill_file()));
        Ok(without_entry(&mut config).map(edit).into_iter().chain(skill).collect())
    }

    fn status(&self) -> Result<Status, Error> {
        let config = config()?;
        let Some(entry) = config.get(SERVERS).and_then(|servers| servers.get(NAME)) else {
            return Ok(Status::NotSetUp);
        };
        let arguments = entry.get("args").and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str);
        let words: Vec<_> = entry.get("command").and_then(Item::as_str).into_iter().chain(arguments).collect();
        let env = entry.get("env").and_then(Item::as_table_like);
        Ok(match entry.get("enabled").and_then(Item::as_bool) {
            Some(false) => Status::Broken(TURNED_OFF.into()),
            _ if env.is_some_and(has_old_wait) => {
                Status::Broken("its entry is from an older version, and hides `waitSeconds`".into())
            }
            _ => Status::registered(start_problem(&words)),
        })
    }
}

/// The file's text without our entry, if it has one. The comments above the heading are the person's, and stay.
fn without_entry(config: &mut DocumentMut) -> Option<String> {
    /// No TOML text holds it, so it marks the heading's line.
    const MARK: &str = "\0";
    let servers = config.get_mut(SERVERS)?.as_table_like_mut()?;
    match servers.get_mut(NAME)? {
        Item::Table(entry) => {
            entry.clear();
            entry.decor_mut().set_suffix(MARK);
        }
        _ => drop(servers.remove(NAME)),
    }
    let text = config.to_string();
    let mut lines: Vec<_> = text.lines().collect();
    if let Some(heading) = lines.iter().position(|line| line.ends_with(MARK)) {
        let gap = lines[..heading].last().is_some_and(|line| line.is_empty());
        lines.drain(heading - usize::from(gap)..=heading);
    }
    Some(lines.iter().flat_map(|line| [line, "\n"]).collect())
}

/// An empty entry below everything else. Higher up, it would take in the commented-out lines of the table before it.
fn entry_at_end(config: &mut DocumentMut) -> Table {
    let gap = if config.to_string().is_empty() { "" } else { "\n" };
    let mut entry = Table::new();
    entry.set_position(Some(isize::MAX));
    entry.decor_mut().set_prefix(format!("{}{gap}", config.trailing().as_str().unwrap_or_default()));
    config.set_trailing("");
    entry
}

/// Keys and variables that the person has added to our entry stay. `None`, if a table is something else.
fn register(config: &mut DocumentMut, Server { command, args }: &Server) -> Option<()> {
    let mut without_heading = Table::new();
    without_heading.set_implicit(true);
    let servers = config.entry(SERVERS).or_insert(Item::Table(without_heading));
    let needs_heading = servers.is_table() && servers.get(NAME).is_none();
    let empty = if needs_heading { Item::Table(entry_at_end(config)) } else { InlineTable::new().into() };
    let entry = config[SERVERS].as_table_like_mut()?.entry(NAME).or_insert(empty).as_table_like_mut()?;

    set(entry, "command", command.into());
    set(entry, "args", Array::from_iter(args).into());
    if entry.contains_key("enabled") {
        set(entry, "enabled", true.into());
    }
    set(entry, "tool_timeout_sec", CALL_LIMIT_SECONDS.into());
    extend(entry, "omit_tools_from", OMIT_FROM.map(String::from));
    let settings = DEFINITIONS.iter().filter_map(|definition| definition.variable());
    let names = DESKTOP_VARIABLES.iter().chain(PASSED_ON).copied().chain(multiplexer_variables());
    extend(entry, "env_vars", names.map(String::from).chain(settings).collect::<IndexSet<_>>());
    let env = entry.entry("env").or_insert(InlineTable::new().into()).as_table_like_mut()?;
    if has_old_wait(env) {
        env.remove(OLD_WAIT.0);
    }
    set(env, RAISED_WAIT, UNLIMITED.as_secs().to_string().into());
    Some(())
}

fn has_old_wait(env: &dyn TableLike) -> bool {
    env.get(OLD_WAIT.0).and_then(Item::as_str) == Some(OLD_WAIT.1)
}

/// A comment beside the old value stays.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

fn extend(table: &mut dyn TableLike, key: &str, names: impl IntoIterator<Item = String>) {
    let mut list = table.get(key).and_then(Item::as_array).cloned().unwrap_or_default();
    for name in names {
        if list.iter().all(|listed| listed.as_str() != Some(&name)) {
            list.push(name);
        }
    }
    set(table, key, list.into());
}
