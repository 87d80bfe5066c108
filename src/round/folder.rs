//! A round's files and their format. `docs/security.md` lists them.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::NamedTempFile;

use super::ids::is_id;
use super::{Asker, LateRoute, Origin};
use crate::answer::Outcome;
use crate::config::file::{home, variable};
use crate::form::{Files, Form, StoredForm};
use crate::system::{is_temporary, with_retries};

/// What users have stored must open in every later release: a change of format needs a new number and a migration.
///
/// Each format so far only adds to the files of the one before. `migration` reads the marker files that format 3 has dropped.
const VERSION: u32 = 3;

const ROUND: &str = "round.json";
const OUTCOME: &str = "outcome.json";

/// What is known of a round besides its form.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub origin: Origin,
    pub warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asks_consent: bool,
    /// A script reads the answer's value alone, so the form offers nothing else.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_value_only: bool,
    /// Only in the process that asked. They are stored apart, and `Round::files` has them everywhere.
    #[serde(skip)]
    pub files: Files,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_route: Option<LateRoute>,
    /// The id of the round whose answers this one replaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub corrects: Option<String>,
    /// Of a correction: the id of the round that began its decision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asker: Option<Asker>,
}

#[derive(Serialize, Deserialize)]
struct RoundFile<Call> {
    #[serde(flatten)]
    record: Record,
    form: Call,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("There is no such round. Its id may be mistyped, or it was removed after keepDays.")]
    Missing,
    #[error("{} is damaged and cannot be read: {why}", path.display())]
    Damaged { path: PathBuf, why: String },
    #[error("{} was written by a newer ask-user-more; update this one to open it.", .0.display())]
    Newer(PathBuf),
    #[error("The round cannot be read just now: {0}.")]
    Busy(io::Error),
}

/// It depends on the home folder alone, because Codex strips `XDG_*` from a server's environment.
pub fn state_folder() -> PathBuf {
    let usual = || home().join(".local").join("state").join("ask-user-more");
    let folder = variable("ASK_USER_MORE_STATE_DIR").map_or_else(usual, PathBuf::from);
    std::path::absolute(&folder).unwrap_or(folder)
}

pub fn random_name() -> String {
    format!("{:08x}", getrandom::u32().expect("the system has no source of randomness"))
}

/// The name and path of each entry. A folder that cannot be read has none.
pub fn files_in(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
}

/// As [`files_in`], without the cost of making the paths.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// Kept apart from the round, so that those left by a crash are found without opening every round.
    secrets: PathBuf,
}

impl Folder {
    pub fn rounds(state: &Path) -> PathBuf {
        state.join("rounds")
    }

    pub fn all_secrets(state: &Path) -> PathBuf {
        state.join("secrets")
    }

    pub fn of(state: &Path, id: &str) -> Self {
        Self { path: Self::rounds(state).join(id), secrets: Self::all_secrets(state).join(id) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn id(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// Of a correction: the folder of the earliest round of its decision that is still stored.
    pub fn first(&self) -> Option<Self> {
        /// More than any real chain of format 2, and an end to one that damage has made a circle.
        const MOST: usize = 100;
        #[derive(Deserialize)]
        struct Links {
            first: Option<String>,
            corrects: Option<String>,
        }
        let before = |folder: &Self| {
            let Links { first, corrects } = read(&folder.path.join(ROUND)).ok()?;
            let id = first.or(corrects).filter(|id| is_id(id))?;
            Some(Self::of(self.path.ancestors().nth(2)?, &id)).filter(Self::has_round)
        };
        let (count, first) = std::iter::successors(before(self), before).take(MOST + 1).enumerate().last()?;
        (count < MOST).then_some(first)
    }

    /// Until this is called, nobody else can open the round.
    pub fn write_round(&self, record: &Record, form: &Form) -> io::Result<()> {
        self.write_files(&record.files)?;
        let public = has_secrets(form).then(|| form.without_secrets());
        let file = RoundFile { record: record.clone(), form: public.as_ref().unwrap_or(form).to_call() };
        replace(&self.path.join(ROUND), &file)
    }

    /// The form is without its secrets.
    pub fn round(&self) -> Result<(Record, Form), LoadError> {
        let path = self.path.join(ROUND);
        let RoundFile::<StoredForm> { record, form } = read(&path)?;
        Ok((record, stored_form(form, &path)?))
    }

    pub fn write_secrets(&self, form: &Form) -> io::Result<()> {
        if !has_secrets(form) {
            return Ok(());
        }
        self.secrets.parent().map_or(Ok(()), create_private)?;
        replace(&self.secrets, &form.to_call())
    }

    pub fn form_with_secrets(&self) -> Option<Form> {
        stored_form(read(&self.secrets).ok()?, &self.secrets).ok()
    }

    pub fn remove_secrets(&self) {
        let _ = fs::remove_file(&self.secrets);
    }

    /// Fails with `AlreadyExists` if another was first.
    pub fn write_outcome(&self, outcome: &Outcome) -> io::Result<()> {
        staged(&self.path, &encode(outcome)?)?.persist_noclobber(self.path.join(OUTCOME))?;
        self.remove_secrets();
        Ok(())
    }

    pub fn has_round(&self) -> bool {
        self.path.join(ROUND).try_exists().unwrap_or(true)
    }

    pub fn has_outcome(&self) -> bool {
        self.path.join(OUTCOME).exists()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.try_outcome().ok().flatten()
    }

    pub fn sent_outcome(&self) -> Option<Outcome> {
        self.outcome().filter(Outcome::was_sent)
    }

    /// Fails only with an error that passes. A damaged outcome ends the round.
    pub fn try_outcome(&self) -> io::Result<Option<Outcome>> {
        match read(&self.path.join(OUTCOME)) {
            Ok(outcome) => Ok(Some(outcome)),
            Err(LoadError::Missing) => Ok(None),
            Err(LoadError::Busy(error)) => Err(error),
            Err(error) => Ok(Some(Outcome::cancelled(&error.to_string()))),
        }
    }

    pub fn ended_at(&self) -> Option<SystemTime> {
        fs::metadata(self.path.join(OUTCOME)).ok()?.modified().ok()
    }

    pub fn write_image(&self, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.path.join(format!("image-{}.{extension}", random_name()));
        staged(&self.path, bytes)?.persist(&path)?;
        Ok(path)
    }
}

fn has_secrets(form: &Form) -> bool {
    let mut sources = form.choices().filter_map(|choice| choice.source.as_ref());
    sources.any(|source| !source.headers.is_empty() || !source.cookies.is_empty())
}

fn stored_form(stored: StoredForm, path: &Path) -> Result<Form, LoadError> {
    stored.into_form().ok_or_else(|| LoadError::Damaged { path: path.into(), why: "its form is invalid".into() })
}

fn encode(data: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Versioned { version: VERSION, data })?)
}

/// A complete file that only its owner can read, ready to be given its name.
pub(super) fn staged(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = with_retries(|| NamedTempFile::new_in(folder))?;
    file.write_all(bytes)?;
    Ok(file)
}

pub fn replace(path: &Path, data: &impl Serialize) -> io::Result<()> {
    crate::system::replace_file(staged(path.parent().unwrap_or(path), &encode(data)?)?, path)?;
    Ok(())
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, LoadError> {
    let damaged = |why: String| LoadError::Damaged { path: path.into(), why };
    let bytes = with_retries(|| fs::read(path)).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => LoadError::Missing,
        _ if is_temporary(&error) => LoadError::Busy(error),
        _ => damaged(error.to_string()),
    })?;
    if let Ok(Versioned { version: ..=VERSION, data }) = serde_json::from_slice(&bytes) {
        return Ok(data);
    }
    let file: Versioned<Value> = serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
    if file.version > VERSION {
        return Err(LoadError::Newer(path.into()));
    }
    serde_json::from_value(file.data).map_err(|error| damaged(error.to_string()))
}
