//! oh-my-pi: links the copy as a plugin, with its own commands.

use std::path::PathBuf;

use serde_json::Value;

use super::NAME;
use super::package::{self, Server};
use super::probe::{Folder, ask_host};
use super::registration::{Registration, Status, TURNED_OFF};
use super::step::{Error, Step};
use crate::config::file::{self, FileError, home, variable};

pub const PROGRAM: &str = "omp";

pub struct OhMyPi;

pub fn folder() -> PathBuf {
    home().join(variable("PI_CONFIG_DIR").unwrap_or_else(|| ".omp".into()))
}

/// It moves to the data folder when the person has run `omp config migrate`.
fn plugins_folder() -> PathBuf {
    let migrated = variable("XDG_DATA_HOME").map(|data| PathBuf::from(data).join("omp")).filter(|it| it.is_dir());
    migrated.unwrap_or_else(folder).join("plugins")
}

/// Null, if it does not have the plugin.
fn record() -> Result<Value, FileError> {
    Ok(Value::Object(file::read_json(&plugins_folder().join("omp-plugins.lock.json"))?)["plugins"][NAME].clone())
}

fn is_installed() -> bool {
    plugins_folder().join("node_modules").join(NAME).exists()
}

impl Registration for OhMyPi {
    fn add(&self, _: &Server) -> Result<Vec<Step>, Error> {
        Ok(match record()? {
            record if record.is_null() || !is_installed() => {
                vec![Step::run(PROGRAM, &["plugin", "link", &package::folder().to_string_lossy()])?]
            }
            record if record["enabled"] == false => vec![Step::run(PROGRAM, &["plugin", "enable", NAME])?],
            _ => Vec::new(),
        })
    }

    fn remove(&self) -> Result<Vec<Step>, Error> {
        Ok(if record()?.is_null() { Vec::new() } else { vec![Step::run(PROGRAM, &["plugin", "uninstall", NAME])?] })
    }

    fn status(&self) -> Result<Status, Error> {
        Ok(match record()? {
            Value::Null => Status::NotSetUp,
            record if record["enabled"] == false => Status::Broken(TURNED_OFF.into()),
            _ => Status::registered((!is_installed()).then(|| "the package that it links to is gone".into())),
        })
    }

    fn load_problem(&self) -> Option<String> {
        ask_host(PROGRAM, Folder::Empty, &["plugin", "doctor", "--load-extensions", "--json"], |reply| {
            let Ok(checks) = serde_json::from_str::<Vec<Value>>(&reply.stdout) else {
                return Some(format!("oh-my-pi could not check it, and may be too old. {}", reply.stderr));
            };
            let is_ours = |check: &&Value| check["name"].as_str().and_then(|name| name.split(':').nth(1)) == Some(NAME);
            let failed = checks.iter().filter(is_ours).find(|check| check["status"] == "error")?;
            Some(failed["message"].as_str().unwrap_or_default().into())
        })
    }
}
