//! One round on the server: its secrets, its tabs once a browser is in, and the signals that others wait for.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use maud::Markup;
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use super::auth;
use crate::round::{Life, Round, lock};
use crate::web::page::{Options, PageState, Tabs, html};

/// Stands for a tab that has been sent the page, and has yet to say which it is.
pub const LOADING: u32 = 0;

pub struct ServedRound {
    /// In the link.
    pub token: String,
    /// In the cookie of the browser that was let in.
    pub key: String,
    pub over: CancellationToken,
    /// No tab has anything more to hear, not even of the delivery. This implies `over`.
    settled: CancellationToken,
    /// The tabs that are open, and have not been sent the end of the round.
    open_tabs: watch::Sender<HashSet<u32>>,
    round: Round,
    options: Options,
    /// Present once a browser has been let in.
    tabs: Mutex<Option<Tabs>>,
    /// It starts anywhere, so that no tab from before a restart has the number of a new one.
    last_tab: AtomicU32,
    /// Changes whenever a tab has something new to show.
    version: watch::Sender<u64>,
    changed: Arc<Notify>,
}

impl ServedRound {
    pub fn new(round: Round, options: Options) -> io::Result<Self> {
        let settled = CancellationToken::new();
        Ok(Self {
            token: auth::secret()?,
            key: auth::secret()?,
            over: settled.child_token(),
            settled,
            open_tabs: watch::Sender::default(),
            round,
            options,
            tabs: Mutex::default(),
            last_tab: AtomicU32::new(RandomState::new().hash_one(()) as u32),
            version: watch::Sender::new(0),
            changed: Arc::default(),
        })
    }

    /// Lets the first browser in, and no other.
    pub fn admit(&self) -> bool {
        let mut tabs = lock(&self.tabs);
        let first = tabs.is_none() && !self.over.is_cancelled();
        if first {
            *tabs = Some(Tabs::default());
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

    /// The page for a tab that is loading, if a browser has been let in.
    pub fn open_tab(&self) -> Option<Markup> {
        let tab = self.last_tab.fetch_add(1, Ordering::Relaxed);
        self.with_tab(tab, |state| html::page(state, tab))
    }

    /// Works on the tab's session, if a browser has been let in.
    pub fn with_tab<T>(&self, tab: u32, work: impl FnOnce(&mut PageState) -> T) -> Option<T> {
        let listening = self.open_tabs.borrow().clone();
        self.with_tabs(|tabs| work(tabs.get(tab, &listening, || self.new_state())))
    }

    /// Works on the session of each tab, and says whether there is one.
    pub fn with_each_tab(&self, work: impl FnMut(&mut PageState)) -> bool {
        self.with_tabs(|tabs| tabs.all().map(work).count() > 0).unwrap_or_default()
    }

    /// Afterwards it wakes whoever waits for a change. The page is over in every tab once it is in one.
    fn with_tabs<T>(&self, work: impl FnOnce(&mut Tabs) -> T) -> Option<T> {
        let mut tabs = lock(&self.tabs);
        let tabs = tabs.as_mut()?;
        let result = work(tabs);
        if tabs.ended().is_some() {
            tabs.all().filter(|state| !state.session.is_over()).for_each(PageState::take_down);
            self.over.cancel();
            if !tabs.all().any(|state| state.has_more_to_tell()) {
                self.settled.cancel();
            }
        }
        let sum = tabs.all().fold(0, |sum, state| state.version.wrapping_add(sum));
        self.version.send_if_modified(|version| std::mem::replace(version, sum) != sum);
        Some(result)
    }

    pub async fn changed_since(&self, tab: u32, seen: u64) {
        self.note_tab(tab, true);
        let _listener = Listener { served: self, tab };
        let mut changes = self.version.subscribe();
        let is_unchanged = || lock(&self.tabs).as_ref().and_then(|tabs| tabs.version(tab)).is_some_and(|it| it <= seen);
        self.settled.run_until_cancelled(async { while is_unchanged() && changes.changed().await.is_ok() {} }).await;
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

    /// Passes changes of the round and of remote lists on to the page, until it has no more to hear.
    pub async fn follow(self: Arc<Self>) {
        let mut changes = self.round.changes();
        let mut was_waited_on = false;
        loop {
            // A link that nobody has opened goes the way of an untouched form.
            match (!self.with_each_tab(PageState::refresh)).then(|| self.round.life()) {
                Some(Life::Waited) => was_waited_on = true,
                Some(Life::Abandoned) if was_waited_on => self.over.cancel(),
                Some(Life::Ended(_) | Life::Delivered(_)) => self.over.cancel(),
                _ => {}
            }
            tokio::select! {
                () = self.settled.cancelled() => return,
                () = self.changed.notified() => {}
                Ok(()) = changes.changed() => {}
            }
        }
    }

    pub fn take_down(&self) {
        self.with_each_tab(PageState::take_down);
        self.settled.cancel();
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
