//! A form being asked: its draft, its outcome and who is there, shared between processes through the disk.
//!
//! There is no daemon. Each process that takes part holds a [`Round`], which follows the round's folder.

mod claim;
mod draft;
mod draft_file;
mod draft_writer;
mod earlier;
mod files;
mod folder;
mod ids;
mod image;
mod inboxes;
mod life;
mod lockfile;
mod mailbox;
mod notice;
mod open;
mod participant;
mod posting;
mod refresh;
mod sent;
mod store;
mod succession;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tokio::sync::watch::{Receiver, Sender};
use tokio_util::task::AbortOnDropHandle;

pub use self::claim::Claim;
pub use self::draft::DraftLink;
use self::draft::SharedDraft;
pub use self::draft_writer::DraftWriter;
pub use self::earlier::EarlierWork;
use self::folder::Folder;
pub use self::folder::{LoadError, Record, create_private, files_in, random_name, read, replace, state_folder};
pub use self::ids::created;
pub use self::image::encoded_images;
pub use self::life::Life;
use self::lockfile::Role;
pub use self::mailbox::{Mailbox, mailbox_name};
pub use self::open::OpenRound;
pub use self::participant::Participant;
pub use self::posting::LateRoute;
use self::refresh::OnDisk;
pub use self::sent::Sent;
pub use self::store::RoundStore;
pub use self::watch::Watch;
use crate::answer::Outcome;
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
    /// The agent's host is running, and hands it over as a message.
    Forwarded,
    /// It goes to the agent with the person's next prompt, or when the conversation is resumed.
    Held,
    /// The agent has a ticket, and gets it when it comes with that.
    Fetchable,
    /// It is stored, but no agent is waiting. Offer the text to copy.
    Saved,
    /// It could not be stored, for this reason, and no agent has it. Offer the text to copy.
    Failed(String),
    /// The round had ended elsewhere. This surface's draft is kept.
    Late,
}

impl Delivery {
    /// Whether the agent gets the outcome with nothing more for the person to do.
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Received | Self::Forwarded)
    }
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
    draft: SharedDraft,
    /// Nothing more is written to a folder that is being deleted.
    is_deleted: AtomicBool,
    memory: Mutex<Memory>,
    life: Sender<Life>,
    surfaces: Sender<SurfaceStatus>,
    /// Whether a call is blocked on the round, or is handing its outcome over.
    has_call: Sender<bool>,
}

/// What this process knows first-hand, so that its own surfaces work without the disk.
#[derive(Default)]
struct Memory {
    outcome: Option<Outcome>,
    delivered: bool,
    last_activity: Option<SystemTime>,
    roles: Vec<Role>,
    surface_left: bool,
    /// This process's surfaces belong to an inbox.
    in_inbox: bool,
    /// The lock files of other processes whose release is being awaited.
    followed: HashSet<PathBuf>,
    storage_problem: Option<String>,
    on_disk: OnDisk,
    /// The round has been seen in its folder.
    was_stored: bool,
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
            Shared {
                id,
                form,
                record,
                disk,
                stored_files: OnceLock::new(),
                draft: SharedDraft::default(),
                is_deleted: AtomicBool::new(false),
                memory: Mutex::default(),
                life,
                surfaces,
                has_call: Sender::default(),
            }
        }));
        lock(&HELD).insert(round.0.id.clone(), Arc::downgrade(&round.0));
        round.refresh();
        round
    }

    /// The round as another process would hold it, with a memory of its own.
    #[cfg(test)]
    pub fn in_another_process(&self) -> Self {
        Self::hold(self.0.id.clone(), self.0.form.clone(), self.0.record.clone(), self.folder().cloned())
    }

    #[cfg(test)]
    pub fn transient_with(form: Form, files: Files) -> Self {
        let round = Self::hold(random_name(), form.into(), Record { files, ..Record::default() }, None);
        round.update(|memory| memory.roles.push(Role::Agent));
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
        self.0.disk.as_ref().map(|(folder, _)| folder).filter(|_| !self.0.is_deleted.load(Ordering::Relaxed))
    }

    fn store(&self) -> Option<RoundStore> {
        Some(RoundStore::at(self.folder()?.path().ancestors().nth(2)?))
    }

    fn has_call(&self) -> bool {
        *self.0.has_call.borrow()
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
        let (mut life, mut has_call) = (self.changes(), self.0.has_call.subscribe());
        AbortOnDropHandle::new(crate::runtime::handle().spawn(async move {
            while tokio::select! { it = life.changed() => it, it = has_call.changed() => it }.is_ok() {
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

    /// Ends the round, unless it has ended. Of several that try at once, in any process, exactly one succeeds.
    pub fn finish(&self, outcome: Outcome) -> Delivery {
        self.refresh();
        let if_stored = self.prospect();
        let delivery = self.update(|memory| {
            if memory.outcome.is_some() {
                return Delivery::Late;
            }
            let delivery = match self.folder().map_or(Ok(()), |folder| folder.write_outcome(&outcome)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Delivery::Late,
                Err(error) if !memory.roles.contains(&Role::Agent) => return Delivery::Failed(error.to_string()),
                _ => if_stored,
            };
            memory.outcome = Some(outcome);
            delivery
        });
        if let Some(store) = self.store() {
            store.notify_inbox();
        }
        delivery
    }

    /// What would become of an outcome now.
    pub fn prospect(&self) -> Delivery {
        match self.life() {
            Life::Waited => Delivery::Received,
            _ if self.has_call() => Delivery::Received,
            Life::Posted if !self.is_in_mailbox() => Delivery::Fetchable,
            _ if !self.is_in_mailbox() => Delivery::Saved,
            _ if self.has_listener() => Delivery::Forwarded,
            _ => Delivery::Held,
        }
    }

    /// Ends the round because its form cannot be shown any longer.
    pub fn fail(&self, why: impl std::fmt::Display) {
        self.finish(Outcome::cancelled(&format!("The form failed ({why}). Its draft is kept.")));
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let mut held = lock(&HELD);
        if held.get(&self.id).is_some_and(|round| round.strong_count() == 0) {
            held.remove(&self.id);
        }
    }
}
