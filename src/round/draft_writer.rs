//! Saves a surface's draft while the surface is open. Each has a file of its own, so none overwrites what was typed in another.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::lockfile::Role;
use super::{Delivery, Life, Participant, Round, lock, random_name};
use crate::answer::{Draft, Outcome, Work};
use crate::runtime;

/// The most typing that a crash can cost.
const SAVE_EVERY: Duration = Duration::from_millis(150);

/// Dropping the last writer before there is an outcome tells the agent that the surface has vanished, unless it is an inbox's.
pub struct DraftWriter {
    saver: Arc<Saver>,
    was_waited_on: bool,
    _participant: Participant,
}

struct Saver {
    round: Round,
    name: String,
    queue: Mutex<Queue>,
    /// Held while writing, so that an older draft cannot land after a newer one.
    writing: Mutex<()>,
}

#[derive(Default)]
struct Queue {
    unsaved: Option<Work>,
    running: bool,
}

impl Round {
    /// Reports that a surface is on show.
    pub fn open_writer(&self) -> DraftWriter {
        let participant = Participant::new(self, if self.is_in_inbox() { Role::Inbox } else { Role::Surface });
        let saver =
            Saver { round: self.clone(), name: random_name(), queue: Mutex::default(), writing: Mutex::default() };
        DraftWriter { saver: Arc::new(saver), was_waited_on: self.life() == Life::Waited, _participant: participant }
    }
}

impl DraftWriter {
    pub fn round(&self) -> &Round {
        &self.saver.round
    }

    /// Call it at every key or edit. It returns at once, and counts as activity.
    pub fn save(&self, draft: &Draft) {
        lock(&self.round().0.memory).work = Some((SystemTime::now(), draft.work().clone()));
        let mut queue = lock(&self.saver.queue);
        queue.unsaved = Some(draft.work().clone());
        if !std::mem::replace(&mut queue.running, true) {
            let saver = Arc::downgrade(&self.saver);
            runtime::handle().spawn(async move {
                while saver.upgrade().is_some_and(|saver| saver.tick()) {
                    tokio::time::sleep(SAVE_EVERY).await;
                }
            });
        }
    }

    /// Whether the form should close by itself: its agent has stopped waiting, and it holds no work.
    /// One that the person opened after the agent had gone stays.
    pub fn is_unwanted(&self, draft: &Draft) -> bool {
        self.was_waited_on
            && *self.round().0.life.borrow() == Life::Abandoned
            && !draft.has_work()
            && draft.reason().is_empty()
    }

    /// Whether the person has chosen Later since this form opened, in whichever place.
    pub fn is_postponed(&self) -> bool {
        self.was_waited_on && self.round().is_postponed()
    }

    pub fn finish(&self, outcome: Outcome) -> Delivery {
        self.saver.flush();
        self.round().finish(outcome)
    }
}

impl Saver {
    /// Whether there was something to write. If not, the timer stops until the next change.
    fn tick(&self) -> bool {
        let mut queue = lock(&self.queue);
        queue.running = queue.unsaved.is_some();
        let running = queue.running;
        drop(queue);
        self.flush();
        running
    }

    fn flush(&self) {
        let _writing = lock(&self.writing);
        let Some(work) = lock(&self.queue).unsaved.take() else { return };
        self.round.store_draft(&self.name, &work);
        self.round.refresh();
    }
}

impl Drop for DraftWriter {
    fn drop(&mut self) {
        self.saver.flush();
    }
}
