//! What is stored of a round besides its form, draft and outcome, and the one lock under which that changes.
//!
//! A round and its corrections are one *decision*. The state of its first round says what has been delivered of all of them.

use std::fs::{File, TryLockError};
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::folder::{Folder, LoadError, read, replace};
use super::{Round, lock, migration};
use crate::system::with_retries;

const STATE: &str = "state.json";
/// Apart from the state, which is replaced at each change.
const LOCK: &str = "state.lock";

/// A change takes a fraction of a millisecond. A process that holds the lock for this long has been suspended.
const LONGEST_CHANGE: Duration = Duration::from_secs(2);

/// The deliveries that could not be written, each with its decision's id. This process at least must not repeat them.
static UNRECORDED: Mutex<Vec<(String, Handover)>> = Mutex::new(Vec::new());

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct State {
    pub stage: Stage,
    /// The conversation is on a branch that never asked, and gets no message until it is back.
    pub is_off_branch: bool,
    /// The ids of the corrections, oldest first. Only the last may be open.
    pub corrections: Vec<String>,
    /// Oldest first.
    pub delivered: Vec<Handover>,
    pub unconfirmed: Option<Unconfirmed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Stage {
    /// The answer is wanted for as long as an agent attends.
    #[default]
    Asked,
    /// The agent has gone on, and still wants the answer.
    Posted,
    /// The same, because the person chose Later.
    #[serde(rename = "postponed")]
    LeftForLater,
    /// The person has opened a correction, which nobody expects.
    Reopened,
    /// The conversation no longer wants any answer.
    Withdrawn,
}

/// One round's outcome on its way to the agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    pub round: String,
    pub carrier: Carrier,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Carrier {
    /// The result of a call that waits for it, with the host's id for that call.
    Result { call: Option<String> },
    /// Something that the agent has not asked for.
    Message,
}

/// A handover that has begun. If its holder has gone, only the host knows whether it arrived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Unconfirmed {
    pub handover: Handover,
    /// The name of the lock file of whoever carries it.
    pub holder: Option<String>,
}

impl Stage {
    /// Whether the round stays open with no process there.
    pub fn is_posted(self) -> bool {
        matches!(self, Self::Posted | Self::LeftForLater | Self::Reopened)
    }
}

impl State {
    pub fn has_delivered(&self, round: &str) -> bool {
        self.delivered.iter().any(|handover| handover.round == round)
    }

    pub fn add_delivered(&mut self, handover: Handover) {
        if !self.has_delivered(&handover.round) {
            self.delivered.push(handover);
        }
    }
}

impl Folder {
    /// For a look at a round without opening it.
    pub(super) fn state(&self) -> State {
        read(&self.path().join(STATE)).unwrap_or_else(|_| migration::from_markers(self))
    }

    pub fn is_posted(&self) -> bool {
        self.state().stage.is_posted()
    }

    pub fn was_delivered(&self) -> bool {
        let has_it = |folder: &Self| folder.state().has_delivered(self.id());
        has_it(self) || self.first().as_ref().is_some_and(has_it)
    }

    fn lock_state(&self) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = with_retries(|| options.write(true).create(true).truncate(false).open(self.path().join(LOCK)))?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_CHANGE => {
                    std::thread::sleep(Duration::from_micros(200));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

impl Round {
    /// As it was at the last look at the folder.
    pub(super) fn state(&self) -> State {
        self.0.state.borrow().clone()
    }

    pub(super) fn stage(&self) -> Stage {
        self.0.state.borrow().stage
    }

    pub(super) fn read_state(&self, folder: &Folder) -> Result<State, LoadError> {
        let state = match read(&folder.path().join(STATE)) {
            Err(LoadError::Missing) => self.0.initial_state.clone(),
            stored => stored?,
        };
        Ok(self.with_unrecorded(state))
    }

    pub(super) fn with_unrecorded(&self, mut state: State) -> State {
        for (_, handover) in lock(&UNRECORDED).iter().filter(|(id, _)| id == self.id()) {
            state.add_delivered(handover.clone());
        }
        state
    }

    /// Gives what `change` returns, and whether the new state has been stored. If it has not, only its deliveries count,
    /// and only in this process.
    pub(super) fn change_state<T>(&self, change: impl FnOnce(&mut State) -> T) -> (T, io::Result<()>) {
        let _in_process = lock(&self.0.changing);
        let Some(folder) = self.folder() else {
            let mut state = self.state();
            let result = change(&mut state);
            self.update(|memory| memory.state = state);
            return (result, Ok(()));
        };
        let (guard, stored) = (folder.lock_state(), self.read_state(folder));
        let before = stored.as_ref().map_or_else(|_| self.state(), State::clone);
        let mut state = before.clone();
        let result = change(&mut state);
        let written = guard.and_then(|_guard| match stored {
            Err(error) => Err(io::Error::other(error)),
            Ok(_) if state == before => Ok(()),
            Ok(_) => replace(&folder.path().join(STATE), &state),
        });
        if written.is_err() {
            let new = state.delivered.into_iter().filter(|handover| !before.has_delivered(&handover.round));
            lock(&UNRECORDED).extend(new.map(|handover| (self.id().to_owned(), handover)));
        }
        self.refresh();
        (result, written)
    }
}
