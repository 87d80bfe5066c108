//! One round on the server: its secrets, its session once a browser is in, and the signals that others wait for.

use std::collections::HashSet;
use std::io;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use super::auth;
use crate::round::{Life, Round, lock};
use crate::web::page::{Options, PageState};

/// Stands for a tab that has been sent the page, and has yet to say which it is.
pub const LOADING: u32 = 0;

pub struct ServedRound {
    /// In the link.
    pub token: String,
    /// In the cookie of the browser that was let in.
    pub key: String,
    pub over: CancellationToken,
    /// The tabs that are open, and have not been sent the end of the round.
    open_tabs: watch::Sender<HashSet<u32>>,
    round: Round,
    options: Options,
    state: Mutex<Option<PageState>>,
    version: watch::Sender<u64>,
    changed: Arc<Notify>,
}

impl ServedRound {
    pub fn new(round: Round, options: Options) -> io::Result<Self> {
        Ok(Self {
            token: auth::secret()?,
            key: auth::secret()?,
            over: CancellationToken::new(),
            open_tabs: watch::Sender::default(),
            round,
            options,
            state: Mutex::default(),
            version: watch::Sender::new(0),
            changed: Arc::default(),
        })
    }

    /// Lets the first browser in, and no other.
    pub fn admit(&self) -> bool {
        let mut state = lock(&self.state);
        let first = state.is_none() && !self.over.is_cancelled();
        if first {
            *state = Some(self.new_state());
        }
        first
    }

    fn new_state(&self) -> PageState {
        let changed = Arc::clone(&self.changed);
        PageState::new(self.round.clone(), self.options.clone(), Arc::new(move || changed.notify_one()))
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Starts the session again if the person has since worked on the round in another surface.
    pub fn catch_up(&self) {
        self.with(|state| {
            if !state.session.is_over() && self.round.draft().preview() != state.session.draft().preview() {
                *state = self.new_state();
            }
        });
    }

    /// Works on the session, if a browser has been let in, and then wakes whoever waits for a change.
    pub fn with<T>(&self, work: impl FnOnce(&mut PageState) -> T) -> Option<T> {
        let mut state = lock(&self.state);
        let state = state.as_mut()?;
        let result = work(state);
        self.version.send_if_modified(|version| std::mem::replace(version, state.version) != state.version);
        if state.session.is_over() {
            self.over.cancel();
        }
        Some(result)
    }

    pub async fn changed_since(&self, tab: u32, seen: u64) {
        self.note_tab(tab, true);
        let _listener = Listener { served: self, tab };
        let _ = self.over.run_until_cancelled(self.version.subscribe().wait_for(|version| *version > seen)).await;
    }

    /// Notes whether a tab has yet to hear of the end of the round.
    pub fn note_tab(&self, tab: u32, listens: bool) {
        self.open_tabs.send_modify(|tabs| {
            tabs.retain(|other| ![tab, LOADING].contains(other));
            tabs.extend(listens.then_some(tab));
        });
    }

    /// An open tab nearly always has a request waiting.
    pub fn has_listening_tab(&self) -> bool {
        self.version.receiver_count() > 0
    }

    pub fn has_no_tabs(&self) -> bool {
        self.open_tabs.borrow().is_empty()
    }

    pub async fn all_tabs_told(&self) {
        let _ = self.open_tabs.subscribe().wait_for(HashSet::is_empty).await;
    }

    /// Passes changes of the round and of remote lists on to the page, until the round is over here.
    pub async fn follow(self: Arc<Self>) {
        let mut changes = self.round.changes();
        let mut was_waited_on = false;
        loop {
            // A link that nobody has opened goes the way of an untouched form.
            match self.with(PageState::refresh).is_none().then(|| self.round.life()) {
                Some(Life::Waited) => was_waited_on = true,
                Some(Life::Abandoned) if was_waited_on => self.over.cancel(),
                Some(Life::Ended(_) | Life::Delivered(_)) => self.over.cancel(),
                _ => {}
            }
            tokio::select! {
                () = self.over.cancelled() => return,
                () = self.changed.notified() => {}
                Ok(()) = changes.changed() => {}
            }
        }
    }

    pub fn withdraw(&self) {
        self.with(PageState::withdraw);
        self.over.cancel();
    }
}

/// A closed tab drops its waiting request, and this with it. Any other is noted again with its reply.
struct Listener<'a> {
    served: &'a ServedRound,
    tab: u32,
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        self.served.open_tabs.send_if_modified(|tabs| tabs.remove(&self.tab));
    }
}
