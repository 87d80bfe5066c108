//! Who is there. Each party locks a file of its own, and the system releases the lock however its process ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::folder::random_name;
use crate::system::{is_temporary, with_retries};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Wants the answer, also between two calls.
    Agent,
    /// Is blocked on the round now.
    Call,
    Surface,
    /// A host's own form that will stay on show if the round is answered elsewhere.
    HostForm,
    /// Runs `answer --watch`. In a round's folder: has the round open, and may leave it waiting.
    Inbox,
    /// Hands the outcomes in a mailbox to its agent.
    Listener,
}

const NAMES: [(Role, &str); 6] = [
    (Role::Agent, "agent"),
    (Role::Call, "call"),
    (Role::Surface, "surface"),
    (Role::HostForm, "hostform"),
    (Role::Inbox, "inbox"),
    (Role::Listener, "listener"),
];

pub struct LockFile {
    file: File,
    path: PathBuf,
    role: Role,
}

impl LockFile {
    pub fn take(folder: &Path, role: Role) -> io::Result<Self> {
        Self::take_for(folder, role, "")
    }

    /// `subject` says what the lock is about, where one folder serves several.
    pub fn take_for(folder: &Path, role: Role, subject: &str) -> io::Result<Self> {
        let name = NAMES.iter().find(|row| row.0 == role).map_or("", |row| row.1);
        let path = folder.join(format!("{name}-{}-{}{subject}.lock", std::process::id(), random_name()));
        // Locked before it has its name, so that nobody finds it unlocked and takes its holder for gone.
        let file = with_retries(|| tempfile::NamedTempFile::new_in(folder))?;
        file.as_file().lock()?;
        Ok(Self { file: file.persist(&path)?, path, role })
    }

    pub fn name(&self) -> Option<String> {
        Some(self.path.file_name()?.to_str()?.to_owned())
    }

    /// A program that inherits this keeps the lock if this process dies.
    pub fn share(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// False once its folder has been deleted.
    pub fn exists(&self) -> bool {
        self.path.exists()
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // A surface leaves its file, as one that crashes does: that is how the agent learns that it was there.
        if self.role != Role::Surface {
            let _ = fs::remove_file(&self.path);
        }
        let _ = self.file.unlock();
    }
}

pub struct Found {
    pub role: Role,
    pub path: PathBuf,
    pub alive: bool,
    file: File,
}

impl Found {
    pub fn is_foreign(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.split('-').nth(1) != Some(&std::process::id().to_string())
    }

    pub fn is_for(&self, subject: &str) -> bool {
        self.path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(subject))
    }

    /// Calls back when the holder lets go or dies. Until then it costs a sleeping thread.
    pub fn on_release(self, callback: impl FnOnce() + Send + 'static) {
        let _ = std::thread::Builder::new().stack_size(64 * 1024).spawn(move || {
            let _ = self.file.lock_shared();
            callback();
        });
    }
}

/// Fails if the folder cannot be read, or with an error that passes.
pub fn try_list(folder: &Path) -> io::Result<Vec<Found>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let prefix = name.strip_suffix(".lock").and_then(|stem| stem.split('-').next());
        let Some(&(role, _)) = NAMES.iter().find(|row| Some(row.1) == prefix) else { continue };
        match File::open(entry.path()) {
            Ok(file) => all.push(Found { role, path: entry.path(), alive: is_held(&file), file }),
            Err(error) if is_temporary(&error) => return Err(error),
            Err(_) => {}
        }
    }
    Ok(all)
}

pub fn list(folder: &Path) -> impl Iterator<Item = Found> + use<> {
    with_retries(|| try_list(folder)).into_iter().flatten()
}

pub fn is_alive(path: &Path) -> bool {
    with_retries(|| File::open(path)).is_ok_and(|file| is_held(&file))
}

fn is_held(file: &File) -> bool {
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}

pub fn any_alive(folder: &Path, roles: &[Role]) -> bool {
    list(folder).any(|found| found.alive && roles.contains(&found.role))
}

pub fn remove_stale_locks(folder: &Path) {
    for found in list(folder).filter(|found| !found.alive) {
        let _ = fs::remove_file(found.path);
    }
}
