//! The rounds that a server has going, which its calls start, join and take up again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::{Asking, Context};
use crate::form::{Form, Reading};
use crate::round::{Asker, Life, Origin, Participant, Round, RoundStore, lock};

/// After this many waits in a row without activity, waiting further is no use.
const QUIET_WAITS: u32 = 4;

/// `T` is what the server keeps for each round.
pub struct ActiveRounds<T>(Mutex<HashMap<String, Arc<ActiveRound<T>>>>);

pub struct ActiveRound<T> {
    pub asking: Asking,
    pub extra: T,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// How many calls are waiting now.
    waits: usize,
    /// The last activity that a wait has seen, and how many waits have seen no other.
    last_activity: Option<SystemTime>,
    quiet_waits: u32,
    /// The model has been given the command that opens the form.
    command_given: bool,
    /// The model has been told that the answer can come later, so an interrupted wait does not end the round.
    was_posted: bool,
}

/// One call's wait for a round.
pub struct Wait<T> {
    pub active: Arc<ActiveRound<T>>,
    _call: Participant,
}

impl<T> Default for ActiveRounds<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> ActiveRounds<T> {
    /// Joins the open round of the same call, or else starts one.
    pub fn ask(
        &self,
        reading: Reading,
        origin: &Origin,
        asker: &Asker,
        context: impl FnOnce(&Form) -> (Context, T),
    ) -> Wait<T> {
        // If a file has changed since, the person must not approve the old copy.
        let has_same_files = |round: &Round| *round.files() == reading.files;
        let has_same_asker = |round: &Round| round.asker().is_none_or(|own| own.asks_as(asker));
        if let Some(round) =
            RoundStore::default().joinable(&reading.form, origin).filter(has_same_files).filter(has_same_asker)
        {
            if !reading.waits {
                round.post();
            }
            let wait = self.take_up(round, reading.waits, context);
            // A model that asks again has lost what it was told.
            lock(&wait.active.history).command_given = false;
            return wait;
        }
        let (context, extra) = context(&reading.form);
        let (asking, call) = Asking::start(reading, context);
        Wait::new(self.add(asking, extra), call)
    }

    /// Waits on a round that exists already. If it `reopens`, it is shown again unless the person has it before them.
    pub fn take_up(&self, round: Round, reopens: bool, context: impl FnOnce(&Form) -> (Context, T)) -> Wait<T> {
        let call = round.wait_on();
        let was_posted = round.life() == Life::Posted;
        if reopens && round.life() != Life::Waited {
            self.remove(&round);
            super::page::close_if_unwatched(&round);
            round.unpost();
        }
        let known = lock(&self.0).get(round.id()).cloned();
        let active = known.unwrap_or_else(|| {
            let (context, extra) = context(round.form());
            self.add(Asking::resume(round, context), extra)
        });
        if was_posted {
            // Posting has told the model how the person gets to the form.
            let mut history = lock(&active.history);
            (history.was_posted, history.command_given) = (true, true);
        }
        Wait::new(active, call)
    }

    fn add(&self, asking: Asking, extra: T) -> Arc<ActiveRound<T>> {
        let active = Arc::new(ActiveRound { asking, extra, history: Mutex::default() });
        let mut all = lock(&self.0);
        // A ticket finds these on the disk, if it ever comes.
        all.retain(|_, it| it.round().outcome().is_none() || !it.round().is_on_disk());
        all.insert(active.round().id().to_owned(), active.clone());
        active
    }

    /// The call was cancelled. With no other waiting, the agent no longer waits for the round.
    pub fn cancel(&self, wait: Wait<T>) {
        if lock(&wait.active.history).waits == 1 {
            self.remove(wait.active.round());
            if lock(&wait.active.history).was_posted {
                wait.active.round().post();
            }
            wait.active.asking.cancel_wait();
        }
    }

    pub fn remove(&self, round: &Round) {
        let _removed = lock(&self.0).remove(round.id());
    }

    /// The server is going. Its rounds stay open, for their tickets to take up after a restart.
    pub fn leave_all(&self) {
        for active in lock(&self.0).values() {
            active.asking.leave();
        }
    }
}

impl<T> ActiveRound<T> {
    pub fn round(&self) -> &Round {
        self.asking.round()
    }

    /// Counts a wait whose time has run out, and says whether the person has left the form alone for too many.
    pub fn has_gone_quiet(&self) -> bool {
        let last_activity = self.round().surface_status().borrow().last_activity;
        let mut history = lock(&self.history);
        history.quiet_waits = if history.last_activity == last_activity { history.quiet_waits + 1 } else { 0 };
        history.last_activity = last_activity;
        history.quiet_waits >= QUIET_WAITS
    }

    pub fn is_command_given(&self) -> bool {
        lock(&self.history).command_given
    }

    pub fn mark_command_given(&self) {
        lock(&self.history).command_given = true;
    }
}

impl<T> Wait<T> {
    fn new(active: Arc<ActiveRound<T>>, call: Participant) -> Self {
        lock(&active.history).waits += 1;
        Self { active, _call: call }
    }
}

impl<T> Drop for Wait<T> {
    fn drop(&mut self) {
        lock(&self.active.history).waits -= 1;
    }
}
