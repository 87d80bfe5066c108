//! Finds the rounds that have no outcome, without looking into each of the thousands that have one.
//!
//! An outcome is final, so the ids of ended rounds are remembered in one file. That file only saves time: the folders'
//! names stay the truth, whichever release wrote them.

use std::fs;
use std::io::{self, Write};
use std::time::SystemTime;

use foldhash::HashSet;

use super::RoundStore;
use super::folder::Folder;
use super::ids::{Freshness, created};
use super::lockfile::{self, Role};
use super::state::Stage;

const ENDED: &str = "ended";
/// Looking into fewer folders than this is cheaper than writing the file again.
const REMEMBER_AT: usize = 64;

/// What the names in its folder say of a round without an outcome.
pub struct OpenRound {
    pub id: String,
    /// An agent wants the answer.
    pub is_wanted: bool,
    /// A surface has saved one, though it may hold no work.
    pub has_draft: bool,
    /// When its draft was last saved, or else when it was asked.
    pub last_activity: SystemTime,
}

/// An agent in a loop must not bury the inbox.
const MOST_WAITING: usize = 1000;

#[derive(Debug, thiserror::Error)]
#[error(
    "{MOST_WAITING} forms are waiting for the user already, which is the limit. No more can be posted until some are \
     answered or withdrawn."
)]
pub struct TooManyWaiting;

impl RoundStore {
    fn is_wanted(&self, folder: &Folder) -> bool {
        match folder.state().stage {
            Stage::Reopened => self.open(folder.id()).is_ok_and(|round| !round.is_only_looked_at()),
            stage => stage.is_posted() || lockfile::any_alive(folder.path(), &[Role::Agent]),
        }
    }

    /// To be called before a round is posted.
    pub fn check_room(&self) -> Result<(), TooManyWaiting> {
        let open = self.open_ids();
        let is_full = open.len() >= MOST_WAITING && self.count_wanted(&open) >= MOST_WAITING;
        if is_full { Err(TooManyWaiting) } else { Ok(()) }
    }

    fn count_wanted(&self, ids: &[String]) -> usize {
        ids.iter().filter(|id| self.is_wanted(&self.folder(id))).count()
    }

    /// Oldest first.
    pub fn open_rounds(&self) -> Vec<OpenRound> {
        let describe = |id: String| {
            let folder = self.folder(&id);
            let saved = folder.last_activity();
            let last_activity = saved.max(created(&id))?;
            Some(OpenRound { is_wanted: self.is_wanted(&folder), has_draft: saved.is_some(), last_activity, id })
        };
        self.open_ids().into_iter().rev().filter_map(describe).collect()
    }

    /// How many rounds an agent wants an answer to.
    pub fn count_waiting(&self) -> usize {
        self.count_wanted(&self.open_ids())
    }

    /// Newest first.
    fn open_ids(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path().join(ENDED)).unwrap_or_default();
        let known: HashSet<&str> = text.lines().collect();
        let mut still_stored = Vec::new();
        let unknown = self.ids_where(Freshness::Now, |id| known.get(id).map(|id| still_stored.push(*id)).is_none());
        let (ended, open): (Vec<_>, _) = unknown.into_iter().partition(|id| self.folder(id).has_outcome());
        if ended.len() >= REMEMBER_AT {
            still_stored.extend(ended.iter().map(String::as_str));
            let _ = self.remember_ended(&still_stored);
        }
        open
    }

    fn remember_ended(&self, ids: &[&str]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.path())?;
        file.write_all(ids.join("\n").as_bytes())?;
        crate::system::replace_file(file, &self.path().join(ENDED))
    }
}
