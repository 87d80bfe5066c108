//! pi: installs the copy as a package, with pi's own commands.

use std::path::Path;

use serde_json::Value;

use super::NAME;
use super::package::{self, Server};
use super::probe::{Folder, ask_host};
use super::registration::{Registration, Status};
use super::step::{Error, Step};
use crate::config::file::{self, FileError};
use crate::config::{Store, pi_folder};

pub const PROGRAM: &str = "pi";

fn settings() -> Result<Value, FileError> {
    file::read_json(&Store::Pi.path()).map(Value::Object)
}

/// Each source from which pi has this package, as its commands take it.
fn sources(settings: &Value) -> Vec<String> {
    let packages = settings["packages"].as_array().into_iter().flatten();
    packages.filter_map(|entry| entry.as_str().or(entry["source"].as_str())).filter_map(if_ours).collect()
}

fn if_ours(source: &str) -> Option<String> {
    // pi records a folder by its path from its own.
    if let Ok(folder) = pi_folder().join(source).canonicalize() {
        let is_ours = file::read_json(&folder.join("package.json")).ok()?.get("name")? == NAME;
        return is_ours.then(|| pi_folder().join(source).display().to_string());
    }
    let is_lost_copy = Path::new(source).ends_with(Path::new(NAME).join("package"));
    let name = source.rsplit(['/', ':']).next()?.split(['@', '#']).next()?.trim_end_matches(".git");
    if is_lost_copy { Some(package::folder().display().to_string()) } else { (name == NAME).then(|| source.into()) }
}

pub struct Pi;

impl Registration for Pi {
    fn add(&self, _: &Server) -> Result<Vec<Step>, Error> {
        let settings = settings()?;
        let mut steps = Vec::new();
        // pi updates a package that it got by itself, and a second one would register the same tool.
        if sources(&settings).is_empty() {
            file::check_replaceable(&Store::Pi.path())?;
            steps.push(Step::run(PROGRAM, &["install", &package::folder().to_string_lossy()])?);
        }
        if settings["askUserMore"]["enabled"] == false {
            steps.push(Step::Consent(Store::Pi));
        }
        Ok(steps)
    }

    fn remove(&self) -> Result<Vec<Step>, Error> {
        let sources = sources(&settings()?);
        if !sources.is_empty() {
            file::check_replaceable(&Store::Pi.path())?;
        }
        sources.iter().map(|source| Step::run(PROGRAM, &["remove", source])).collect()
    }

    fn status(&self) -> Result<Status, Error> {
        let sources = sources(&settings()?);
        let gone = sources.iter().find(|source| Path::new(source).is_absolute() && !Path::new(source).exists());
        Ok(if sources.is_empty() {
            Status::NotSetUp
        } else {
            Status::registered(gone.map(|it| format!("{it} is gone")))
        })
    }

    /// With its input closed, pi loads its extensions and exits.
    fn load_problem(&self) -> Option<String> {
        ask_host(PROGRAM, Folder::Empty, &["--mode", "rpc", "--no-session", "--offline"], |reply| {
            let is_ours = |line: &&str| line.contains("Failed to load extension") && line.contains(NAME);
            reply.stderr.lines().find(is_ours).map(String::from)
        })
    }
}
