//! What the server keeps for each tab.

use std::time::{Duration, Instant};

pub struct Tab {
    /// The number of its last edit that was applied.
    pub last_seq: u64,
    /// When its first edit came, and the time that the tab gave for that.
    first: (Instant, u64),
}

impl Tab {
    pub fn new(at: u64) -> Self {
        Self { last_seq: 0, first: (Instant::now(), at) }
    }

    /// A time of the tab's on the server's clock. The gaps between keys are kept, whatever the network did to them.
    pub fn instant(&self, at: u64) -> Instant {
        let (arrival, first_at) = self.first;
        arrival.checked_add(Duration::from_millis(at.saturating_sub(first_at))).unwrap_or(arrival)
    }
}
