//! Stores a setting in one of the person's files, and keeps everything else there.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::file::{self, FileError, JsonObject};
use super::layers::{PI_SECTION, own_file, pi_folder};
use super::{DEFINITIONS, definition};
use crate::form::{quoted, same_name};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Store {
    /// The product's own file, which counts for every host.
    Own,
    /// pi's user settings.
    Pi,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is not a setting; there are {}", quoted(.0), DEFINITIONS.iter().map(|it| it.key).collect::<Vec<_>>().join(", "))]
    UnknownKey(String),
    #[error("{key}: {why}")]
    BadValue { key: &'static str, why: String },
    #[error("{0}; the file is left as it was")]
    File(#[from] FileError),
}

impl Store {
    pub fn path(self) -> PathBuf {
        match self {
            Self::Own => own_file(),
            Self::Pi => pi_folder().join("settings.json"),
        }
    }

    /// Sets each key. A null removes it, so that the next layer applies.
    pub fn set(self, changes: &[(&str, Value)]) -> Result<(), StoreError> {
        let check = |(key, value): &(&str, Value)| {
            let definition = definition(key).ok_or_else(|| StoreError::UnknownKey((*key).into()))?;
            let key = definition.key;
            let value = if value.is_null() { Ok(Value::Null) } else { definition.shape.check(value) };
            value.map(|value| (key, value)).map_err(|why| StoreError::BadValue { key, why })
        };
        let changes = changes.iter().map(check).collect::<Result<Vec<_>, _>>()?;

        let path = self.path();
        let _lock = Lock::take(&path)?;
        let mut root = file::read_json(&path)?;
        let section = match self {
            Self::Own => Some(&mut root),
            Self::Pi => root.entry(PI_SECTION).or_insert(JsonObject::new().into()).as_object_mut(),
        };
        let section = section.ok_or_else(|| FileError::invalid(&path, format!("{PI_SECTION} is not an object")))?;
        for (key, value) in changes {
            section.retain(|given, _| !same_name(given, key) || (given == key && !value.is_null()));
            if !value.is_null() {
                section.insert(key.into(), value);
            }
        }
        Ok(file::write_json(&path, root)?)
    }
}

/// The lock that pi takes on its settings: a folder beside the file, stale after ten seconds.
struct Lock(PathBuf);

impl Lock {
    const TRIES: u32 = 50;
    const PAUSE: Duration = Duration::from_millis(20);
    const STALE: Duration = Duration::from_secs(10);

    fn take(file: &Path) -> Result<Self, FileError> {
        let path = file.with_extension("json.lock");
        file.parent().map_or(Ok(()), fs::create_dir_all).map_err(FileError::at(file))?;
        for _ in 0..Self::TRIES {
            match fs::create_dir(&path) {
                Ok(()) => return Ok(Self(path)),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(FileError::at(file)(error)),
                Err(_) => {}
            }
            let age = fs::metadata(&path).and_then(|lock| lock.modified()).ok().and_then(|time| time.elapsed().ok());
            if age <= Some(Self::STALE) || fs::remove_dir(&path).is_err() {
                std::thread::sleep(Self::PAUSE);
            }
        }
        Err(FileError::invalid(file, "another program is writing it; try again"))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}
