//! A form being asked: its drafts, its outcome and who is there, shared between processes through the disk.
//!
//! There is no daemon. Each process that takes part holds a [`Round`], which follows the round's folder.

mod draft_writer;
mod earlier;
mod files;
mod folder;
mod image;
mod inboxes;
mod life;
mod lockfile;
mod notice;
mod open;
mod participant;
mod sent;
mod store;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tokio::sync::watch::{Receiver, Sender};
use tokio_util::task::AbortOnDropHandle;

pub use self::draft_writer::DraftWriter;
use self::folder::Folder;
pub use self::folder::{LoadError, Record, create_private, files_in, random_name, read, replace, state_folder};
pub use self::image::encoded_images;
use self::life::Facts;
pub use self::life::Life;
use self::lockfile::Role;
pub use self::open::OpenRound;
pub use self::participant::Participant;
pub use self::sent::Sent;
pub use self::store::{RoundStore, created};
pub use self::watch::Watch;
use crate::answer::{Draft, Outcome, Work};
use crate::form::{Files, Form};

/// Who asks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The project's folder.
    pub project: PathBuf,
    /// The host's name, for the person.
    pub host: String,
    /// Tells one agent from another in the same project.
    pub session: String,
}

/// What became of an outcome that a surface sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    Received,
    /// It is stored, but no agent is waiting. Offer the text to copy.
    Saved,
    /// It could not be stored, for this reason, and no agent has it. Offer the text to copy.
    Failed(String),
    /// The round had ended elsewhere. This surface's draft is kept.
    Late,
}

/// What the agent's side can see of the surfaces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SurfaceStatus {
    /// A surface is open.
    pub shown: bool,
    /// An inbox has the form open. That is no surface of the agent's: the person may only be looking.
    pub in_inbox: bool,
    /// One was open while this agent attended, and now none is.
    pub vanished: bool,
    pub last_activity: Option<SystemTime>,
}

#[derive(Clone)]
pub struct Round(Arc<Shared>);

struct Shared {
    id: String,
    form: Arc<Form>,
    record: Record,
    /// Nothing for a round that lives in this process alone.
    disk: Option<(Folder, Watch)>,
    stored_files: OnceLock<Files>,
    memory: Mutex<Memory>,
    life: Sender<Life>,
    surfaces: Sender<SurfaceStatus>,
}

/// What this process knows first-hand, so that its own surfaces work without the disk.
#[derive(Default)]
struct Memory {
    outcome: Option<Outcome>,
    delivered: bool,
    work: Option<(SystemTime, Work)>,
    roles: Vec<Role>,
    surface_left: bool,
    /// This process's surfaces belong to an inbox.
    in_inbox: bool,
    /// The lock files of other processes whose release is being awaited.
    followed: HashSet<PathBuf>,
    storage_problem: Option<String>,
}

/// The rounds that this process holds, so that each has one memory.
static HELD: LazyLock<Mutex<HashMap<String, Weak<Shared>>>> = LazyLock::new(Mutex::default);

/// A panic elsewhere must not take the person's draft with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Origin {
    /// The last part of the project's path, safe to show.
    pub fn project_name(&self) -> String {
        let name = self.project.file_name().unwrap_or(self.project.as_os_str());
        crate::form::one_line(&crate::form::clean(&name.to_string_lossy()))
    }
}

impl Round {
    fn hold(id: String, form: Arc<Form>, record: Record, folder: Option<Folder>) -> Self {
        let round = Self(Arc::new_cyclic(|weak: &Weak<Shared>| {
            let weak = weak.clone();
            let refresh = move || {
                if let Some(shared) = weak.upgrade() {
                    Self(shared).refresh();
                }
            };
            let disk = folder.map(|folder| (Watch::new(folder.path(), refresh), folder)).map(|(w, folder)| (folder, w));
            let (life, surfaces) = (Sender::new(Life::Waited), Sender::default());
            Shared { id, form, record, disk, stored_files: OnceLock::new(), memory: Mutex::default(), life, surfaces }
        }));
        lock(&HELD).insert(round.0.id.clone(), Arc::downgrade(&round.0));
        round.refresh();
        round
    }

    fn held(id: &str) -> Option<Self> {
        lock(&HELD).get(id).and_then(Weak::upgrade).map(Self)
    }

    /// A round in memory alone, for the product's own questions. It counts as waited on for good.
    pub fn transient(form: impl Into<Arc<Form>>) -> Self {
        Self::transient_from(Origin { project: std::env::current_dir().unwrap_or_default(), ..Origin::default() }, form)
    }

    pub fn transient_from(origin: Origin, form: impl Into<Arc<Form>>) -> Self {
        let round = Self::hold(random_name(), form.into(), Record { origin, ..Record::default() }, None);
        round.update(|memory| memory.roles.push(Role::Agent));
        round
    }

    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.0.form
    }

    pub fn origin(&self) -> &Origin {
        &self.0.record.origin
    }

    /// Whether the person has to be asked for their consent before they see this form.
    pub fn asks_consent(&self) -> bool {
        self.0.record.asks_consent
    }

    /// Whether other processes can take part.
    pub fn is_on_disk(&self) -> bool {
        self.0.disk.is_some()
    }

    /// Why the round or its draft could not be written, in words for the person.
    pub fn storage_problem(&self) -> Option<String> {
        lock(&self.0.memory).storage_problem.clone()
    }

    fn folder(&self) -> Option<&Folder> {
        self.0.disk.as_ref().map(|(folder, _)| folder)
    }

    /// Cheap: it reads nothing from the disk.
    pub fn life(&self) -> Life {
        self.0.life.borrow().clone()
    }

    pub fn changes(&self) -> Receiver<Life> {
        self.0.life.subscribe()
    }

    /// Calls back at each change of state, until the result is dropped.
    pub fn on_change(&self, callback: impl Fn() + Send + 'static) -> AbortOnDropHandle<()> {
        let mut changes = self.changes();
        AbortOnDropHandle::new(crate::runtime::handle().spawn(async move {
            while changes.changed().await.is_ok() {
                callback();
            }
        }))
    }

    pub fn surface_status(&self) -> Receiver<SurfaceStatus> {
        self.0.surfaces.subscribe()
    }

    /// The outcome, with the call's warnings.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.0.life.borrow().outcome()?.clone();
        Some(Outcome { warnings: self.0.record.warnings.clone(), ..outcome })
    }

    pub async fn ended(&self) -> Outcome {
        let mut changes = self.changes();
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            let _ = changes.changed().await;
        }
    }

    /// What each surface has saved, newest first.
    fn saved(&self) -> impl Iterator<Item = Work> {
        let mut all = self.folder().map(Folder::drafts).unwrap_or_default();
        all.extend(lock(&self.0.memory).work.clone());
        all.sort_by_key(|(saved, _)| std::cmp::Reverse(*saved));
        all.into_iter().map(|(_, work)| work)
    }

    /// What each surface has kept apart from its draft: typing while it was inert, and text that was passed over.
    pub fn texts_set_aside(&self) -> impl Iterator<Item = String> {
        self.saved().flat_map(|work| [work.stray, work.passed_over]).filter(|text| !text.trim().is_empty())
    }

    /// The draft of each surface that holds work, newest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for mut draft in self.saved().filter_map(|work| Draft::restore(self.form().clone(), work)) {
            draft.set_stray("");
            if (draft.has_work() || !draft.reason().is_empty())
                && drafts.iter().all(|newer| newer.work() != draft.work())
            {
                drafts.push(draft);
            }
        }
        drafts
    }

    /// What a surface starts from: the newest work on this round, or else the defaults.
    pub fn draft(&self) -> Draft {
        self.drafts().into_iter().next().unwrap_or_else(|| Draft::new(self.form().clone()))
    }

    /// Makes this the draft that surfaces start from, as when the person answers a form again.
    pub fn start_from(&self, earlier: &Draft) {
        let draft = &mut earlier.clone();
        for image in earlier.images() {
            draft.remove_image(&image.path);
        }
        self.copy_images(earlier, draft);
        lock(&self.0.memory).work = Some((SystemTime::now(), draft.work().clone()));
        self.store_draft("start", draft.work());
    }

    fn store_draft(&self, surface: &str, work: &Work) {
        if let Some(folder) = self.folder() {
            let problem =
                folder.write_draft(surface, work).err().map(|error| format!("The draft cannot be saved: {error}"));
            lock(&self.0.memory).storage_problem = problem;
        }
    }

    /// Ends the round, unless it has ended. Of several that try at once, in any process, exactly one succeeds.
    pub fn finish(&self, outcome: Outcome) -> Delivery {
        self.refresh();
        self.update(|memory| {
            if memory.outcome.is_some() {
                return Delivery::Late;
            }
            let delivery = match self.folder().map_or(Ok(()), |folder| folder.write_outcome(&outcome)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Delivery::Late,
                Err(error) if !memory.roles.contains(&Role::Agent) => return Delivery::Failed(error.to_string()),
                _ if *self.0.life.borrow() == Life::Abandoned => Delivery::Saved,
                _ => Delivery::Received,
            };
            memory.outcome = Some(outcome);
            delivery
        })
    }

    /// Ends the round because its form cannot be shown any longer.
    pub fn fail(&self, why: impl std::fmt::Display) {
        self.finish(Outcome::cancelled(&format!("The form failed ({why}). Its draft is kept.")));
    }

    /// Records that the outcome was handed to an agent.
    pub fn mark_delivered(&self) {
        if let Some(folder) = self.folder() {
            folder.mark_delivered();
        }
        self.update(|memory| memory.delivered = true);
    }

    fn refresh(&self) {
        self.update(|_| ());
    }

    /// Changes the memory, looks at the folder again and tells whoever listens.
    fn update<T>(&self, change: impl FnOnce(&mut Memory) -> T) -> T {
        let memory = &mut *lock(&self.0.memory);
        let result = change(memory);
        let mut roles = memory.roles.clone();
        let mut surface_left = memory.surface_left;
        let mut last_activity = memory.work.as_ref().map(|(saved, _)| *saved);
        if let Some((folder, watch)) = &self.0.disk {
            for found in lockfile::list(folder.path()) {
                surface_left |= found.role == Role::Surface && !found.alive;
                roles.extend(found.alive.then_some(found.role));
                if found.alive && found.is_foreign() && memory.followed.insert(found.path.clone()) {
                    found.on_release(watch.trigger());
                }
            }
            // After the lock files: a surface that has just sent and left must not look as if it had vanished.
            memory.outcome = memory.outcome.take().or_else(|| folder.outcome());
            memory.delivered = memory.delivered || (memory.outcome.is_some() && folder.was_delivered());
            last_activity = last_activity.max(folder.last_activity());
        }
        let has_agent = roles.contains(&Role::Agent);
        let life = Life::of(Facts { outcome: memory.outcome.as_ref(), delivered: memory.delivered, has_agent });
        let (shown, in_inbox) = (roles.contains(&Role::Surface), roles.contains(&Role::Inbox));
        let vanished = surface_left && !shown && !in_inbox;
        publish(&self.0.life, life);
        publish(&self.0.surfaces, SurfaceStatus { shown, in_inbox, vanished, last_activity });
        result
    }
}

fn publish<T: PartialEq>(channel: &Sender<T>, value: T) {
    channel.send_if_modified(|current| {
        let changed = *current != value;
        *current = value;
        changed
    });
}

impl Drop for Shared {
    fn drop(&mut self) {
        let mut held = lock(&HELD);
        if held.get(&self.id).is_some_and(|round| round.strong_count() == 0) {
            held.remove(&self.id);
        }
    }
}
