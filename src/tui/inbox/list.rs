//! The list's state: its rows, its cursor, what awaits confirmation, and when a round opens by itself.

use std::collections::HashSet;
use std::sync::Arc;

use crate::inbox::{Entry, Inbox, Listing};

/// How the person comes to the list.
#[derive(Clone, Default)]
pub struct Visit {
    /// It stays when nothing waits.
    pub watches: bool,
    /// A form has closed, so the next keys may still be meant for that.
    pub unasked: bool,
    /// The round that the cursor starts on.
    pub cursor: Option<String>,
    /// The rounds that the person has seen and left waiting. These do not open by themselves.
    pub left: HashSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// The person picked this round.
    Open(String),
    /// The same, with this key.
    OpenByDigit(String),
    /// This is the only round that waits.
    OpenOnly(String),
    NothingOpen,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InboxRow {
    Round(String),
    /// Dismisses every round that no agent wants and the person has not started.
    DismissAll,
}

pub struct List {
    inbox: Inbox,
    pub visit: Visit,
    pub listing: Arc<Listing>,
    pub rows: Vec<InboxRow>,
    pub cursor: usize,
    /// The round that the next dismissal cancels.
    pub confirming: Option<String>,
}

impl List {
    pub fn new(inbox: Inbox, visit: Visit) -> Self {
        let rows = visit.cursor.iter().cloned().map(InboxRow::Round).collect();
        Self { inbox, visit, listing: Arc::default(), rows, cursor: 0, confirming: None }
    }

    /// Takes in what has changed. The cursor stays with its round.
    pub fn refresh(&mut self) -> Option<Choice> {
        let current = self.rows.get(self.cursor).cloned();
        let before = std::mem::replace(&mut self.listing, self.inbox.listing());
        let rounds = self.listing.open.iter().map(|entry| InboxRow::Round(entry.id.clone()));
        self.rows = rounds.chain((self.listing.unwanted().count() > 1).then_some(InboxRow::DismissAll)).collect();
        let place = self.rows.iter().position(|row| Some(row) == current.as_ref());
        self.cursor = place.unwrap_or(self.cursor).min(self.rows.len().saturating_sub(1));
        self.confirming = self.confirming.take().filter(|_| place.is_some());

        let is_new = |id: &String| !self.visit.left.contains(id) && before.waiting().all(|entry| entry.id != *id);
        match self.listing.waiting().collect::<Vec<_>>()[..] {
            [only] if is_new(&only.id) => Some(Choice::OpenOnly(only.id.clone())),
            _ if self.rows.is_empty() && !self.visit.watches => Some(Choice::NothingOpen),
            _ => None,
        }
    }

    pub fn entry(&self, place: usize) -> Option<&Entry> {
        self.listing.open.get(place)
    }

    /// What the person is being asked before a round is dismissed.
    pub fn confirmation(&self) -> Option<&'static str> {
        self.confirming.as_ref().and(self.entry(self.cursor)?.confirmation())
    }

    pub fn move_to(&mut self, place: usize) {
        (self.cursor, self.confirming) = (place.min(self.rows.len().saturating_sub(1)), None);
    }

    /// Goes round at the ends.
    pub fn step(&mut self, is_down: bool) {
        let count = self.rows.len().max(1);
        self.move_to((self.cursor + if is_down { 1 } else { count - 1 }) % count);
    }

    pub fn open(&mut self) -> Option<Choice> {
        match self.rows.get(self.cursor)? {
            InboxRow::Round(id) => Some(Choice::Open(id.clone())),
            InboxRow::DismissAll => {
                self.dismiss();
                None
            }
        }
    }

    /// Says whether the round's agent could go on. The cursor goes on to the next that waits.
    pub fn leave_for_later(&mut self) -> bool {
        let Some(id) = self.entry(self.cursor).filter(|entry| entry.can_leave_for_later).map(|entry| entry.id.clone())
        else {
            return false;
        };
        self.inbox.leave_for_later(&id);
        self.move_to(self.cursor + usize::from(self.entry(self.cursor + 1).is_some_and(Entry::is_waiting)));
        true
    }

    pub fn dismiss_abandoned(&self) {
        self.inbox.dismiss_abandoned();
    }

    /// A round that an agent wants or the person has started is cancelled only at the second call in a row.
    pub fn dismiss(&mut self) {
        let confirmed = self.confirming.take();
        match (self.rows.get(self.cursor), self.entry(self.cursor)) {
            (Some(InboxRow::DismissAll), _) => self.inbox.dismiss_abandoned(),
            (_, Some(entry)) if entry.confirmation().is_some() && confirmed.as_ref() != Some(&entry.id) => {
                self.confirming = Some(entry.id.clone());
            }
            (_, Some(entry)) => self.inbox.dismiss(&entry.id),
            (_, None) => {}
        }
    }
}
