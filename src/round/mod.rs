//! A form being asked: its draft, its outcome and who is there, shared between processes through the disk.
//!
//! There is no daemon. Each process that takes part holds a [`Round`], which follows the round's folder.

mod asker;
mod changes;
mod claim;
mod correction;
mod delivery;
#[cfg(test)]
mod delivery_tests;
mod draft;
mod draft_file;
mod earlier;
mod files;
mod folder;
mod ids;
mod image;
mod inboxes;
mod keys;
mod life;
mod lockfile;
mod mailbox;
mod migration;
#[cfg(test)]
mod model_test;
mod notice;
mod on_show;
mod open;
mod origin;
mod participant;
mod posting;
mod refresh;
mod sent;
mod state;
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

use tokio::sync::watch::{Receiver, Sender};
use tokio_util::task::AbortOnDropHandle;

pub use self::asker::{Asker, Subagent, Worktree};
pub use self::changes::{Change, changes};
pub use self::claim::{Claim, Witness};
pub use self::delivery::Delivery;
pub use self::draft::DraftLink;
use self::draft::SharedDraft;
pub use self::earlier::EarlierWork;
use self::folder::Folder;
pub use self::folder::{LoadError, Record, create_private, files_in, random_name, read, replace, state_folder};
pub use self::ids::created;
pub use self::image::encoded_images;
pub use self::keys::KeyError;
pub use self::life::Life;
use self::lockfile::Role;
pub use self::mailbox::{Listening, Mailbox, Presence, mailbox_name};
pub use self::on_show::OnShow;
pub use self::open::OpenRound;
pub use self::origin::{Origin, Program};
pub use self::participant::Participant;
pub use self::posting::LateRoute;
use self::refresh::OnDisk;
pub use self::sent::Sent;
use self::state::State;
pub use self::state::{Carrier, Handover};
pub use self::store::RoundStore;
pub use self::watch::Watch;
use crate::answer::Outcome;
use crate::form::{Files, Form};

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
    /// `None` for a round that lives in this process alone.
    disk: Option<(Folder, Watch)>,
    /// Of a correction: the round that began its decision, and the task that follows it.
    first: Option<(Round, AbortOnDropHandle<()>)>,
    /// The state for as long as none has been stored.
    initial_state: State,
    state: Sender<State>,
    /// Held while the state is being changed.
    changing: Mutex<()>,
    /// This process holds a [`Claim`] on the decision.
    is_claimed: AtomicBool,
    /// This process has posted the round because the person was away.
    was_left_alone: AtomicBool,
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
    state: State,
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
        let stored = folder.as_ref().and_then(|folder| Some((RoundStore::holding(folder)?, folder)));
        let first = stored.as_ref().filter(|_| record.corrects.is_some()).and_then(|(store, folder)| {
            // A round that is only just being made has no file yet.
            let id = if folder.has_round() { folder.first()?.id().to_owned() } else { record.first.clone()? };
            store.open(&id).ok()
        });
        let older = stored.filter(|_| record.asker.is_none());
        let initial_state = older.map(|(store, folder)| migration::of_decision(&store, folder, &record));
        let round = Self(Arc::new_cyclic(|weak: &Weak<Shared>| {
            let weak = weak.clone();
            let refresh = move || {
                if let Some(shared) = weak.upgrade() {
                    Self(shared).refresh();
                }
            };
            let first = first.map(|first| (first.on_change(refresh.clone()), first)).map(|(task, first)| (first, task));
            let disk = folder.map(|folder| (Watch::new(folder.path(), refresh), folder)).map(|(w, folder)| (folder, w));
            let (life, surfaces) = (Sender::new(Life::Waited), Sender::default());
            Shared {
                id,
                form,
                record,
                disk,
                first,
                initial_state: initial_state.unwrap_or_default(),
                state: Sender::default(),
                changing: Mutex::default(),
                is_claimed: AtomicBool::new(false),
                was_left_alone: AtomicBool::new(false),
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
        Self::in_memory(form.into(), Record { files, ..Record::default() })
    }

    fn held(id: &str) -> Option<Self> {
        lock(&HELD).get(id).and_then(Weak::upgrade).map(Self)
    }

    /// A round in memory alone, for the product's own questions. It counts as waited on for good.
    pub fn transient(form: impl Into<Arc<Form>>) -> Self {
        Self::transient_from(Origin { project: std::env::current_dir().unwrap_or_default(), ..Origin::default() }, form)
    }

    pub fn transient_from(origin: Origin, form: impl Into<Arc<Form>>) -> Self {
        Self::in_memory(form.into(), Record { origin, ..Record::default() })
    }

    /// As [`Self::transient`], for a question of which only the value is read. It takes no note.
    pub fn transient_for_value(form: Form) -> Self {
        Self::in_memory(form.into(), Record { is_value_only: true, ..Record::default() })
    }

    fn in_memory(form: Arc<Form>, record: Record) -> Self {
        let round = Self::hold(random_name(), form, record, None);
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

    /// False if the caller reads the answer's value alone.
    pub fn takes_notes(&self) -> bool {
        !self.0.record.is_value_only
    }

    /// Whether other processes can take part.
    pub fn is_on_disk(&self) -> bool {
        self.0.disk.is_some()
    }

    /// Why the round or its draft could not be written, in words for the person.
    pub fn storage_problem(&self) -> Option<String> {
        lock(&self.0.memory).storage_problem.clone()
    }

    fn note_problem(&self, problem: String) {
        lock(&self.0.memory).storage_problem = Some(problem);
    }

    fn folder(&self) -> Option<&Folder> {
        self.0.disk.as_ref().map(|(folder, _)| folder).filter(|_| !self.0.is_deleted.load(Ordering::Relaxed))
    }

    fn store(&self) -> Option<RoundStore> {
        RoundStore::holding(self.folder()?)
    }

    /// Whether a call waits for this decision, or is handing some of it over.
    fn has_call(&self) -> bool {
        *self.0.has_call.borrow() || *self.first().0.has_call.borrow()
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
        let (mut state, mut first_has_call) = (self.first().0.state.subscribe(), self.first().0.has_call.subscribe());
        AbortOnDropHandle::new(crate::runtime::handle().spawn(async move {
            loop {
                tokio::select! {
                    Ok(()) = life.changed() => {}
                    Ok(()) = has_call.changed() => {}
                    Ok(()) = state.changed() => {}
                    Ok(()) = first_has_call.changed() => {}
                    else => return,
                }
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
        let outcome = if self.repeats(&outcome) { Outcome::cancelled("Nothing was changed.") } else { outcome };
        let if_stored = match self.delivery() {
            _ if !outcome.was_sent() && self.corrects().is_some() => Delivery::Unchanged,
            // An agent that has gone without posting the round is not sent word that it was cancelled.
            _ if !outcome.was_sent() && self.life() == Life::Abandoned && !self.has_call() => Delivery::Saved,
            delivery => delivery,
        };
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
