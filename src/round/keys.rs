//! The keys that programs post under, so that a step that runs twice asks once.
//!
//! Each key of a project is a file that holds its round's id. They all change under one lock.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::folder::{LoadError, create_private, files_in, read, replace};
use super::{Round, RoundStore};

const LOCK: &str = "lock";

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("The key cannot be stored: {0}.")]
    Storage(#[from] io::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// Until it is dropped, no other process can post under a key.
pub struct LockedKey {
    store: RoundStore,
    path: PathBuf,
    _lock: File,
}

impl LockedKey {
    /// `None` if it has none, or that one was withdrawn or removed.
    pub fn round(&self) -> Result<Option<Round>, KeyError> {
        match read::<String>(&self.path).and_then(|id| self.store.open(&id)) {
            Ok(round) => {
                round.refresh();
                Ok(Some(round).filter(|round| !round.was_withdrawn()))
            }
            Err(LoadError::Missing) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn give_to(&self, round: &Round) -> Result<(), KeyError> {
        Ok(replace(&self.path, &round.id())?)
    }
}

impl RoundStore {
    fn keys(&self) -> PathBuf {
        self.path().join("keys")
    }

    fn open_key_lock(&self) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create(true).truncate(false).open(self.keys().join(LOCK))
    }

    /// Blocks while another process posts under a key.
    pub fn lock_key(&self, project: &Path, key: &str) -> Result<LockedKey, KeyError> {
        create_private(&self.keys())?;
        let lock = self.open_key_lock()?;
        lock.lock()?;
        let hash = Sha256::digest([project.as_os_str().as_encoded_bytes(), key.as_bytes()].join(&0));
        let name: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(LockedKey { store: self.clone(), path: self.keys().join(name), _lock: lock })
    }

    /// Removes the keys whose rounds have gone. While one is locked, they are left for the next time.
    pub(super) fn remove_stale_keys(&self) {
        let Some(_lock) = self.open_key_lock().ok().filter(|lock| lock.try_lock().is_ok()) else { return };
        for (_, path) in files_in(&self.keys()).filter(|(name, _)| name != LOCK) {
            if read::<String>(&path).is_ok_and(|id| !self.folder(&id).has_round()) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
