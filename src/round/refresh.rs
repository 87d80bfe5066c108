//! Works out a round's state from its folder and this process's memory, and tells whoever listens.

use std::io;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use tokio::sync::watch::Sender;

use super::folder::{Folder, LoadError};
use super::lockfile::{self, Role};
use super::watch::Watch;
use super::{Life, Memory, Round, SurfaceStatus, lock};
use crate::answer::Outcome;

/// What the folder showed when it could last be read.
#[derive(Default)]
pub(super) struct OnDisk {
    roles: Vec<Role>,
    surface_left: bool,
    last_activity: Option<SystemTime>,
}

impl Round {
    pub(super) fn refresh(&self) {
        self.update(|_| ());
    }

    /// Changes the memory, looks at the folder again and tells whoever listens.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Memory) -> T) -> T {
        let memory = &mut *lock(&self.0.memory);
        let result = change(memory);
        if let Some((folder, watch)) = &self.0.disk {
            match look(folder, watch, memory).and_then(|on_disk| self.look_at_state(folder, memory).map(|()| on_disk)) {
                Ok(on_disk) => memory.on_disk = on_disk,
                Err(error) if crate::system::is_temporary(&error) => watch.trigger_soon(),
                Err(error) => {
                    self.0.is_deleted.store(error.kind() == io::ErrorKind::NotFound, Ordering::Relaxed);
                    lose_folder(memory, &error);
                }
            }
        }
        let Memory { on_disk, roles, .. } = &*memory;
        let has = |role| roles.contains(&role) || on_disk.roles.contains(&role);
        let (shown, in_inbox) = (has(Role::Surface), has(Role::Inbox));
        let vanished = (memory.surface_left || on_disk.surface_left) && !shown && !in_inbox;
        let last_activity = memory.last_activity.max(on_disk.last_activity);
        publish(&self.0.state, memory.state.clone());
        let is_delivered = self.first().0.state.borrow().has_delivered(self.id());
        publish(&self.0.life, Life::of(memory.outcome.as_ref(), is_delivered, memory.state.stage, has(Role::Agent)));
        publish(&self.0.has_call, has(Role::Call));
        publish(&self.0.surfaces, SurfaceStatus { shown, in_inbox, vanished, last_activity });
        result
    }

    /// Fails only with an error that passes. A damaged file leaves the state as it was last seen.
    fn look_at_state(&self, folder: &Folder, memory: &mut Memory) -> io::Result<()> {
        memory.state = match self.read_state(folder) {
            Ok(state) => state,
            Err(LoadError::Busy(error)) => return Err(error),
            Err(_) => self.with_unrecorded(std::mem::take(&mut memory.state)),
        };
        Ok(())
    }
}

impl Memory {
    pub(super) fn has_agent(&self) -> bool {
        self.roles.contains(&Role::Agent) || self.on_disk.roles.contains(&Role::Agent)
    }
}

fn look(folder: &Folder, watch: &Watch, memory: &mut Memory) -> io::Result<OnDisk> {
    // The system reports a folder's own removal only once no file in it is open, and the lock files are.
    match folder.has_round() {
        true => memory.was_stored = true,
        false if memory.was_stored => return Err(io::ErrorKind::NotFound.into()),
        false => {}
    }
    let mut on_disk = OnDisk::default();
    for found in lockfile::try_list(folder.path())? {
        on_disk.surface_left |= found.role == Role::Surface && !found.alive;
        on_disk.roles.extend(found.alive.then_some(found.role));
        if found.alive && found.is_foreign() && memory.followed.insert(found.path.clone()) {
            found.on_release(watch.trigger());
        }
    }
    // After the lock files: a surface that has just sent and left must not look as if it had vanished.
    if memory.outcome.is_none() {
        memory.outcome = folder.try_outcome()?;
    }
    on_disk.last_activity = folder.last_activity();
    Ok(on_disk)
}

/// Without the folder no other process can take part, so the round lasts only if its agent and its form are both here.
fn lose_folder(memory: &mut Memory, error: &io::Error) {
    memory.on_disk = OnDisk::default();
    if ![Role::Agent, Role::Surface].iter().all(|role| memory.roles.contains(role)) {
        let why = match error.kind() {
            io::ErrorKind::NotFound => "was deleted".to_owned(),
            _ => format!("cannot be read ({error})"),
        };
        memory.outcome.get_or_insert_with(|| Outcome::cancelled(&format!("The folder that held the form {why}.")));
    }
}

fn publish<T: PartialEq>(channel: &Sender<T>, value: T) {
    channel.send_if_modified(|current| {
        let changed = *current != value;
        *current = value;
        changed
    });
}
