//! Taking part in a round, as its agent, as a call that waits on it or as a surface.

use super::Round;
use super::lockfile::{self, LockFile, Role};

/// This process's part in a round. It ends when this is dropped, or when the process dies.
pub struct Participant {
    round: Round,
    role: Role,
    lock_file: Option<LockFile>,
}

impl Round {
    /// Says that an agent wants the answer, for as long as the result is kept.
    pub fn attend(&self) -> Participant {
        self.remove_stale_locks();
        let participant = Participant::new(self, Role::Agent);
        if let Some(folder) = self.folder().filter(|_| self.outcome().is_none()) {
            // Without them a surface in another process gets an HTTP error at the field, which is all that it could say.
            let _ = folder.write_secrets(self.form());
        }
        participant
    }

    /// Forgets the surfaces that have left, so that they do not count as vanished.
    pub fn remove_stale_locks(&self) {
        if let Some(folder) = self.folder() {
            lockfile::remove_stale_locks(folder.path());
        }
        self.update(|memory| memory.surface_left = false);
    }

    fn has_agent(&self) -> bool {
        self.folder().is_some_and(|folder| lockfile::any_alive(folder.path(), &[Role::Agent]))
    }

    /// Says that the host shows a form of its own which cannot be closed from here.
    pub fn open_host_form(&self) -> Participant {
        Participant::new(self, Role::HostForm)
    }

    pub fn has_host_form(&self) -> bool {
        self.folder().is_some_and(|folder| lockfile::any_alive(folder.path(), &[Role::HostForm]))
    }

    /// Says that a call is blocked on this round, so that the same call again does not join it.
    pub fn wait_on(&self) -> Participant {
        Participant::new(self, Role::Call)
    }
}

impl Participant {
    pub(super) fn new(round: &Round, role: Role) -> Self {
        let lock_file = round.folder().and_then(|folder| LockFile::take(folder.path(), role).ok());
        round.update(|memory| memory.roles.push(role));
        Self { round: round.clone(), role, lock_file }
    }

    pub(super) fn lock_name(&self) -> Option<String> {
        self.lock_file.as_ref()?.name()
    }

    pub(super) fn share_lock(&self) -> std::io::Result<std::fs::File> {
        self.lock_file.as_ref().ok_or(std::io::ErrorKind::NotFound)?.share()
    }
}

impl Drop for Participant {
    fn drop(&mut self) {
        if self.role == Role::Inbox {
            // A pane that the person closed while they had the round open here must not cancel it now.
            self.round.remove_stale_locks();
        }
        self.lock_file = None;
        self.round.update(|memory| {
            if let Some(at) = memory.roles.iter().position(|role| *role == self.role) {
                memory.roles.remove(at);
            }
            memory.surface_left |= self.role == Role::Surface;
        });
        if self.role == Role::Agent
            && !self.round.has_agent()
            && let Some(folder) = self.round.folder()
        {
            folder.remove_secrets();
        }
    }
}
