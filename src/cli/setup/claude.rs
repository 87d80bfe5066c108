//! Claude Code: installs the plugin from the copy with Claude Code's own commands, and allows its tools.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::NAME;
use super::package::{self, Server};
use super::probe::{Folder, ask_host};
use super::registration::{Registration, Status, TURNED_OFF, start_problem};
use super::step::{Error, Step};
use crate::config::claude_folder;
use crate::config::file::{self, FileError};

pub const PROGRAM: &str = "claude";
const PLUGIN: &str = "ask-user-more@ask-user-more";

/// The plugin's hook allows these too, but a person or their company may have turned hooks off.
const TOOLS: [&str; 2] =
    ["mcp__plugin_ask-user-more_form__ask_user_more", "mcp__plugin_ask-user-more_form__ask_user_more_wait"];

fn settings_file() -> PathBuf {
    claude_folder().join("settings.json")
}

fn settings() -> Result<Value, FileError> {
    file::read_json(&settings_file()).map(Value::Object)
}

pub struct ClaudeCode;

impl Registration for ClaudeCode {
    fn add(&self, _: &Server) -> Result<Vec<Step>, Error> {
        let (settings, copy) = (settings()?, package::folder());
        // The edit comes first: it was worked out from the file as it is before the commands write to it.
        let mut steps =
            Vec::from_iter(edit_rules(settings.clone(), "allow the two tools without a prompt", |rules| {
                let missing: Vec<_> = TOOLS.map(Value::from).into_iter().filter(|tool| !rules.contains(tool)).collect();
                rules.extend(missing);
            })?);
        let source = settings["extraKnownMarketplaces"][NAME]["source"]["path"].as_str().map(Path::new);
        if source != Some(&copy) || settings["enabledPlugins"][PLUGIN] != true {
            file::check_replaceable(&settings_file())?;
            steps.push(Step::run(PROGRAM, &["plugin", "marketplace", "add", &copy.to_string_lossy()])?);
            steps.push(Step::run(PROGRAM, &["plugin", "install", PLUGIN])?);
        }
        Ok(steps)
    }

    fn remove(&self) -> Result<Vec<Step>, Error> {
        let settings = settings()?;
        let mut steps = Vec::from_iter(edit_rules(settings.clone(), "drop the rules for the two tools", |rules| {
            rules.retain(|rule| TOOLS.iter().all(|tool| rule != tool));
        })?);
        if settings["extraKnownMarketplaces"][NAME].is_object() {
            file::check_replaceable(&settings_file())?;
            // This uninstalls the plugin too.
            steps.push(Step::run(PROGRAM, &["plugin", "marketplace", "remove", NAME])?);
        }
        Ok(steps)
    }

    fn status(&self) -> Result<Status, Error> {
        let settings = settings()?;
        let folder = settings["extraKnownMarketplaces"][NAME]["source"]["path"].as_str();
        let cli = folder.map(|folder| Path::new(folder).join("cli.js").display().to_string());
        Ok(match settings["enabledPlugins"][PLUGIN].as_bool() {
            None => Status::NotSetUp,
            Some(false) => Status::Broken(TURNED_OFF.into()),
            Some(true) => Status::registered(start_problem(&["node", &cli.unwrap_or_default()])),
        })
    }

    fn load_problem(&self) -> Option<String> {
        ask_host(PROGRAM, Folder::Current, &["mcp", "get", "plugin:ask-user-more:form"], |reply| {
            let status = reply.stdout.lines().find(|line| line.trim_start().starts_with("Status:"));
            let has_no_fault = status.is_some_and(|it| it.ends_with(" Connected") || it.contains("Not checked"));
            (!has_no_fault).then(|| format!("{} {}", status.unwrap_or(&reply.stdout), reply.stderr))
        })
    }
}

/// `None`, if `edit` leaves `permissions.allow` as it is.
fn edit_rules(mut settings: Value, change: &str, edit: impl Fn(&mut Vec<Value>)) -> Result<Option<Step>, FileError> {
    let permissions = &mut settings["permissions"];
    let old = match (&*permissions, &permissions["allow"]) {
        (_, Value::Array(rules)) => rules.clone(),
        (Value::Null | Value::Object(_), Value::Null) => Vec::new(),
        _ => return Err(FileError::invalid(&settings_file(), "permissions.allow is not a list")),
    };
    let mut rules = old.clone();
    edit(&mut rules);
    permissions["allow"] = json!(rules);
    Ok((rules != old).then(|| Step::edit(settings_file(), &format!("{settings:#}"), change.into())))
}
