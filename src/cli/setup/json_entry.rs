//! The hosts that keep their MCP servers in a JSON file, which `setup` edits.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::NAME;
use super::jsonc::Document;
use super::package::Server;
use super::registration::{Registration, Status, TURNED_OFF, start_problem};
use super::step::{Error, Step};
use crate::config::file::{self, FileError};

pub struct JsonEntry {
    /// For each installation of the host, the files that it reads. The first is made if none exists.
    pub files: fn() -> Vec<Vec<PathBuf>>,
    /// The key under which the servers are listed.
    pub section: &'static str,
    /// Whether the file holds the host's other settings too. A file for servers alone keeps its empty section.
    pub is_shared: bool,
    /// What the entry must hold.
    pub required: fn(&Server) -> Value,
    /// What a new entry starts with. The person may change it.
    pub initial: fn() -> Value,
    /// The rule for `permissions.allow`. It is not added for an entry whose `trust` is off already, so the person may remove it.
    pub permission: Option<&'static str>,
}

/// The keys with which hosts turn an entry off, each with the value that does so.
const SWITCHES: [(&str, bool); 2] = [("enabled", false), ("disabled", true)];

fn read(path: &Path) -> Result<Document, FileError> {
    Document::parse(&file::read_text(path)?).map_err(|why| FileError::invalid(path, why))
}

impl JsonEntry {
    /// The files that have our entry.
    fn holders(&self, files: Vec<PathBuf>) -> Result<Vec<(PathBuf, Document)>, FileError> {
        let documents = files.into_iter().map(|path| read(&path).map(|document| (path, document)));
        let mut documents = documents.collect::<Result<Vec<_>, _>>()?;
        documents.retain(|(_, document)| !self.entry_in(document).is_null());
        Ok(documents)
    }

    fn entry_in(&self, document: &Document) -> Value {
        document.value()[self.section][NAME].clone()
    }

    fn wrapped(&self, entry: Value) -> Value {
        json!({ self.section: { NAME: entry } })
    }

    /// What to merge into the entry as it is.
    fn changes(&self, entry: &Value, server: &Server) -> Value {
        let mut changes = (self.required)(server);
        for (key, value) in (self.initial)().as_object().into_iter().flatten().filter(|(key, _)| entry[key].is_null()) {
            changes[key] = value.clone();
        }
        for (key, off) in SWITCHES.into_iter().filter(|(key, off)| entry[key] == *off) {
            changes[key] = (!off).into();
        }
        changes
    }

    fn add_to(&self, path: PathBuf, server: &Server) -> Result<Option<Step>, FileError> {
        let document = read(&path)?;
        let old = document.text();
        let entry = self.entry_in(&document);
        let mut changes = self.wrapped(self.changes(&entry, server));
        document.merge(&changes).map_err(|why| FileError::invalid(&path, why))?;
        if let Some(rule) = self.permission.filter(|_| entry["trust"] != false) {
            document.add_item("permissions", "allow", rule).map_err(|why| FileError::invalid(&path, why))?;
            changes["permissions"]["allow"] = json!([rule]);
        }
        // Shown without the rest of the file, which may hold keys.
        Ok((document.text() != old).then(|| Step::edit(path, &document.text(), format!("hold\n{changes:#}"))))
    }
}

impl Registration for JsonEntry {
    fn add(&self, server: &Server) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        for files in (self.files)() {
            let usual = files.iter().find(|path| path.symlink_metadata().is_ok()).or(files.first()).cloned();
            let mut targets: Vec<_> = self.holders(files)?.into_iter().map(|(path, _)| path).collect();
            targets.extend(usual.filter(|_| targets.is_empty()));
            for path in targets {
                steps.extend(self.add_to(path, server)?);
            }
        }
        Ok(steps)
    }

    fn remove(&self) -> Result<Vec<Step>, Error> {
        let without_entry = |(path, document): (PathBuf, Document)| {
            if let Some(rule) = self.permission {
                document.remove_item("permissions", "allow", rule);
            }
            document.remove(self.section, NAME, self.is_shared);
            Step::edit(path, &document.text(), format!("drop {}.{NAME}", self.section))
        };
        Ok(self.holders((self.files)().concat())?.into_iter().map(without_entry).collect())
    }

    fn status(&self) -> Result<Status, Error> {
        let problem = |(_, document): &(PathBuf, Document)| {
            let entry = self.entry_in(document);
            let listed = |key| entry[key].as_array().map_or(std::slice::from_ref(&entry[key]), Vec::as_slice);
            let words: Vec<_> = listed("command").iter().chain(listed("args")).filter_map(Value::as_str).collect();
            let is_off = SWITCHES.iter().any(|(key, off)| entry[key] == *off);
            if is_off { Some(TURNED_OFF.into()) } else { start_problem(&words) }
        };
        let holders = self.holders((self.files)().concat())?;
        Ok(if holders.is_empty() { Status::NotSetUp } else { Status::registered(holders.iter().find_map(problem)) })
    }
}
