//! The tabs that have a round's page open. Each has a session of its own, and they follow each other through the draft.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::PageState;
use crate::session::Cause;

/// A tab that neither listens nor has said goodbye is taken to have gone after this long.
const SILENCE: Duration = Duration::from_secs(60);

/// What the server knows of a tab, besides its session.
pub struct Tab {
    /// The number of its last edit that was applied.
    pub last_seq: u64,
    pub has_left: bool,
    heard: Instant,
    /// When its first edit came, and the time that the tab gave for that.
    first: Option<(Instant, u64)>,
}

impl Tab {
    pub fn new() -> Self {
        Self { last_seq: 0, has_left: false, heard: Instant::now(), first: None }
    }

    /// A time of the tab's on the server's clock. The gaps between keys are kept, whatever the network did to them.
    pub fn instant(&mut self, at: u64) -> Instant {
        let (arrival, first_at) = *self.first.get_or_insert_with(|| (Instant::now(), at));
        arrival.checked_add(Duration::from_millis(at.saturating_sub(first_at))).unwrap_or(arrival)
    }
}

#[derive(Default)]
pub struct Tabs(HashMap<u32, PageState>);

impl Tabs {
    /// The tab's state, which `new` makes if it has none. The tabs that have gone are dropped only now that there is
    /// this one, so the round is on show all through a reload.
    pub fn get(&mut self, id: u32, listening: &HashSet<u32>, new: impl FnOnce() -> PageState) -> &mut PageState {
        // Once the form is over, a new tab shows how it ended.
        let id = self.ended().filter(|_| !self.0.contains_key(&id)).unwrap_or(id);
        self.0.entry(id).or_insert_with(new).tab.heard = Instant::now();
        self.0.retain(|other, PageState { tab, session, .. }| {
            let has_gone = tab.has_left || (!listening.contains(other) && tab.heard.elapsed() > SILENCE);
            *other == id || session.is_over() || !has_gone
        });
        self.0.get_mut(&id).expect("it has just been kept")
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut PageState> {
        self.0.values_mut()
    }

    pub fn version(&self, id: u32) -> Option<u64> {
        self.0.get(&id).or_else(|| self.0.get(&self.ended()?)).map(|state| state.version)
    }

    /// The tab in which the person ended the form, or else any in which it is over.
    pub fn ended(&self) -> Option<u32> {
        let endings = self.0.iter().filter_map(|(id, state)| Some((*id, &state.session.ending()?.cause)));
        endings.max_by_key(|(_, cause)| matches!(cause, Cause::Here(..))).map(|(id, _)| id)
    }
}
