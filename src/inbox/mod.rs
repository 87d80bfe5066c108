//! Every agent's rounds in one place: those that wait, kept up to date, and the answers that were sent.
//!
//! The terminal and the browser both draw what is here, and decide nothing.

pub mod history;
mod listing;
mod reopen;
#[cfg(test)]
pub mod tests;
pub mod wording;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio_util::task::AbortOnDropHandle;

pub use self::listing::{Entry, Listing, State};
pub use self::reopen::reopen;
use crate::answer::Outcome;
use crate::round::{Life, LoadError, OpenRound, Round, RoundStore, SurfaceStatus, Watch, create_private};
use crate::runtime;

/// A round that no agent wants and that holds no work is listed for this long. Its agent may only be restarting.
const ABANDONED_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_ABANDONED: usize = 100;
/// How many of the rounds that were answered while the inbox ran are still followed, to show their delivery.
const MOST_ANSWERED: usize = 5;

/// Follows the state folder for as long as a clone is kept. It sleeps while nothing changes.
#[derive(Clone)]
pub struct Inbox {
    store: RoundStore,
    shared: Arc<Shared>,
    _watch: Arc<(Watch, AbortOnDropHandle<()>)>,
}

struct Shared {
    follower: std::sync::Mutex<Follower>,
    listing: watch::Sender<Arc<Listing>>,
}

struct Follower {
    store: RoundStore,
    /// By id, and so oldest first.
    rounds: BTreeMap<String, Followed>,
    /// The ids of those that were answered, oldest first.
    answered: Vec<String>,
    problems: Vec<String>,
    changed: Arc<Notify>,
}

struct Followed {
    round: Round,
    _listener: AbortOnDropHandle<()>,
}

impl Inbox {
    pub fn follow(store: &RoundStore) -> io::Result<Self> {
        create_private(&store.inbox_folder())?;
        let (changed, has_news) = (Arc::new(Notify::new()), Arc::new(AtomicBool::new(false)));
        let (wake, news) = (changed.clone(), has_news.clone());
        let watch = Watch::new(&store.inbox_folder(), move || {
            news.store(true, Ordering::SeqCst);
            wake.notify_one();
        });
        let follower = Follower {
            store: store.clone(),
            rounds: BTreeMap::new(),
            answered: Vec::new(),
            problems: Vec::new(),
            changed: changed.clone(),
        };
        let shared = Arc::new(Shared { follower: follower.into(), listing: watch::Sender::default() });
        shared.update(true);
        let updated = shared.clone();
        let task = runtime::handle().spawn(async move {
            loop {
                changed.notified().await;
                updated.update(has_news.swap(false, Ordering::SeqCst));
            }
        });
        Ok(Self { store: store.clone(), shared, _watch: Arc::new((watch, AbortOnDropHandle::new(task))) })
    }

    pub fn store(&self) -> &RoundStore {
        &self.store
    }

    /// It includes what this process has just done to a round.
    pub fn listing(&self) -> Arc<Listing> {
        self.shared.update(false);
        self.shared.listing.borrow().clone()
    }

    pub fn changes(&self) -> watch::Receiver<Arc<Listing>> {
        self.shared.listing.subscribe()
    }

    /// Calls back at each change of the listing, until the result is dropped.
    pub fn on_change(&self, callback: impl Fn() + Send + 'static) -> AbortOnDropHandle<()> {
        let mut changes = self.changes();
        AbortOnDropHandle::new(runtime::handle().spawn(async move {
            while changes.changed().await.is_ok() {
                callback();
            }
        }))
    }

    /// A round whose form can be left without ending it.
    pub fn open(&self, id: &str) -> Result<Round, LoadError> {
        self.store.open(id).map(Round::in_inbox)
    }

    /// Takes a round off the list unanswered. An agent that wants it is told that it was cancelled. Its draft is kept.
    pub fn dismiss(&self, id: &str) {
        if let Ok(round) = self.open(id) {
            round.finish(Outcome::cancelled(""));
        }
    }

    /// Lets the round's agent go on without the answer, if it can.
    pub fn leave_for_later(&self, id: &str) {
        if let Some(round) = self.open(id).ok().filter(|round| round.life() == Life::Waited) {
            round.leave_for_later();
        }
    }

    pub fn dismiss_abandoned(&self) {
        for entry in self.listing().unwanted() {
            self.dismiss(&entry.id);
        }
    }
}

impl Shared {
    fn update(&self, look_for_new: bool) {
        let mut follower = crate::round::lock(&self.follower);
        if look_for_new {
            follower.look_for_new();
        }
        let listing = follower.listing();
        self.listing.send_if_modified(|current| {
            let is_new = **current != listing;
            *current = Arc::new(listing);
            is_new
        });
    }
}

impl Follower {
    fn look_for_new(&mut self) {
        self.problems.clear();
        let open = self.store.open_rounds();
        self.rounds.retain(|_, followed| followed.round.is_stored());
        let mut abandoned = 0;
        for OpenRound { id, is_wanted, has_draft, last_activity } in open.iter().rev() {
            let is_recent = last_activity.elapsed().unwrap_or_default() < ABANDONED_TIME;
            if !is_wanted && (abandoned >= MOST_ABANDONED || !(is_recent || *has_draft)) {
                continue;
            }
            match self.store.open(id) {
                Ok(round) if *is_wanted || is_recent || round.started_draft().is_some() => {
                    abandoned += usize::from(!is_wanted);
                    self.rounds.entry(id.clone()).or_insert_with(|| Followed::new(round, self.changed.clone()));
                }
                // One that is missing is only just being made.
                Ok(_) | Err(LoadError::Missing) => {}
                Err(error) => self.problems.insert(0, error.to_string()),
            }
        }
    }

    fn listing(&mut self) -> Listing {
        self.rounds.retain(|id, followed| {
            let Some(outcome) = followed.round.outcome() else { return true };
            if outcome.was_sent() && !self.answered.contains(id) {
                self.answered.push(id.clone());
            }
            outcome.was_sent()
        });
        for id in self.answered.drain(..self.answered.len().saturating_sub(MOST_ANSWERED)) {
            self.rounds.remove(&id);
        }
        let open = self.rounds.iter().filter(|(id, _)| !self.answered.contains(id)).map(|(_, it)| &it.round);
        let open = open.filter(|round| !round.is_only_looked_at());
        let answered = self.answered.iter().rev().filter_map(|id| Some(&self.rounds.get(id)?.round));
        Listing::new(open.collect(), answered.collect(), self.problems.clone())
    }
}

impl Followed {
    fn new(round: Round, changed: Arc<Notify>) -> Self {
        let (mut life, mut surfaces) = (round.changes(), round.surface_status());
        let open_in = |status: &SurfaceStatus| (status.shown, status.in_inbox);
        let mut open = open_in(&surfaces.borrow());
        let listener = runtime::handle().spawn(async move {
            loop {
                // A surface that closes may have left a draft. Each key that is typed in one is no news here.
                tokio::select! {
                    Ok(()) = life.changed() => {}
                    Ok(now) = surfaces.wait_for(move |status| open_in(status) != open) => open = open_in(&now),
                    else => return,
                }
                changed.notify_one();
            }
        });
        Self { round, _listener: AbortOnDropHandle::new(listener) }
    }
}
