//! One round on the server: its secrets, its session once a browser is in, and the signals that others wait for.

use std::collections::HashSet;
use std::io;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use super::{Options, auth};
use crate::round::{Round, State, lock};
use crate::web::page::session::Session;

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
    session: Mutex<Option<Session>>,
    version: watch::Sender<u64>,
    loaded: Arc<Notify>,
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
            session: Mutex::default(),
            version: watch::Sender::new(0),
            loaded: Arc::default(),
        })
    }

    /// Lets the first browser in, and no other.
    pub fn admit(&self) -> bool {
        let mut session = lock(&self.session);
        let first = session.is_none() && !self.over.is_cancelled();
        if first {
            *session = Some(Session::new(self.round.clone(), self.options.clone(), Arc::clone(&self.loaded)));
        }
        first
    }

    /// Works on the session, if a browser has been let in, and then wakes whoever waits for a change.
    pub fn with<T>(&self, work: impl FnOnce(&mut Session) -> T) -> Option<T> {
        let mut session = lock(&self.session);
        let session = session.as_mut()?;
        let result = work(session);
        self.version.send_if_modified(|version| std::mem::replace(version, session.version) != session.version);
        if session.ending.is_some() {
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

    pub fn has_no_tabs(&self) -> bool {
        self.open_tabs.borrow().is_empty()
    }

    pub async fn all_tabs_told(&self) {
        let _ = self.open_tabs.subscribe().wait_for(HashSet::is_empty).await;
    }

    /// Passes changes of the round and of remote lists on to the page, until the round is over here.
    pub async fn follow(self: Arc<Self>) {
        let mut changes = self.round.changes();
        let mut was_attended = false;
        loop {
            // A link that nobody has opened goes the way of an untouched form.
            match self.with(Session::refresh).is_none().then(|| self.round.state()) {
                Some(State::Open) => was_attended = true,
                Some(State::Unattended) if was_attended => self.over.cancel(),
                Some(State::Ended(_)) => self.over.cancel(),
                _ => {}
            }
            tokio::select! {
                () = self.over.cancelled() => return,
                () = self.loaded.notified() => {}
                Ok(()) = changes.changed() => {}
            }
        }
    }

    pub fn withdraw(&self) {
        self.with(Session::withdraw);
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
