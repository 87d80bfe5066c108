//! A conversation's rounds whose outcome has yet to reach it.
//!
//! The folder `mail` holds an empty file `MAILBOX.ROUND` for each, so that a host finds its own among thousands.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use super::folder::{LoadError, create_private, files_in};
use super::lockfile::{self, LockFile, Role};
use super::watch::Watch;
use super::{Claim, Life, Round, RoundStore};
use crate::system::patiently;

type OnChange = Arc<dyn Fn() + Send + Sync>;

pub struct Mailbox {
    store: RoundStore,
    name: String,
    rounds: BTreeMap<String, (Round, Option<AbortOnDropHandle<()>>)>,
    listener: Option<Listener>,
}

/// A host that hands outcomes over as they come.
struct Listener {
    on_change: OnChange,
    lock_file: Option<LockFile>,
    _watch: Watch,
}

/// The name of the mailbox that these words, such as a host and a session, stand for. It is safe in a file's name.
pub fn mailbox_name(words: &[&str]) -> String {
    let bytes = words.iter().flat_map(|word| word.bytes().chain([0]));
    // FNV-1a, which stays the same from one release to the next.
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

impl RoundStore {
    fn mail(&self) -> PathBuf {
        self.path().join("mail")
    }

    pub fn mailbox(&self, name: String) -> Mailbox {
        Mailbox { store: self.clone(), name, rounds: BTreeMap::new(), listener: None }
    }

    /// Forgets the mail of rounds that have been removed, and hosts that have gone.
    pub(super) fn remove_stale_mail(&self) {
        lockfile::remove_stale_locks(&self.mail());
        for (name, path) in files_in(&self.mail()).filter(|(name, _)| !name.starts_with('.')) {
            if name.split_once('.').is_some_and(|(_, id)| id.contains('-') && !self.folder(id).path().exists()) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Round {
    /// A round that its agent fetches with a ticket has no place there. A correction has no ticket.
    fn mail_file(&self) -> Option<PathBuf> {
        let route = self.late_route().filter(|route| route.by_message || self.corrects().is_some())?;
        Some(self.store()?.mail().join(format!("{}.{}", route.mailbox, self.id())))
    }

    pub(super) fn enter_mailbox(&self) -> std::io::Result<()> {
        let Some(path) = self.mail_file() else { return Ok(()) };
        path.parent().map_or(Ok(()), create_private)?;
        patiently(|| File::create(&path)).map(drop)
    }

    pub(super) fn leave_mailbox(&self) {
        let _ = self.mail_file().map(fs::remove_file);
    }

    pub(super) fn is_in_mailbox(&self) -> bool {
        self.mail_file().is_some_and(|path| path.exists())
    }

    /// Whether a running host would hand the outcome to the agent at once.
    pub fn has_listener(&self) -> bool {
        let (Some(store), Some(route)) = (self.store(), self.late_route()) else { return false };
        lockfile::list(&store.mail()).any(|found| found.alive && found.is_for(&route.mailbox))
    }

    /// Whether the agent has to hear of the outcome although no call waits for it. Of a form that was simply closed, it
    /// does only if it was told that an answer would come.
    fn is_news(&self) -> bool {
        let is_expected = || self.was_posted() && self.corrects().is_none();
        self.outcome().is_some_and(|outcome| outcome.was_sent() || is_expected())
    }
}

impl Mailbox {
    /// Calls back, from any thread, whenever [`Self::open_rounds`] or [`Self::claim_next`] may give something else.
    pub fn listen(mut self, on_change: impl Fn() + Send + Sync + 'static) -> Self {
        let (folder, on_change) = (self.store.mail(), Arc::new(on_change) as OnChange);
        let _ = create_private(&folder);
        let callback = on_change.clone();
        self.listener = Some(Listener { on_change, lock_file: None, _watch: Watch::new(&folder, move || callback()) });
        self.refresh();
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn refresh(&mut self) {
        let (folder, prefix) = (self.store.mail(), format!("{}.", self.name));
        if let Some(listener) = self.listener.as_mut().filter(|it| !it.lock_file.as_ref().is_some_and(LockFile::exists))
        {
            listener.lock_file = LockFile::take_for(&folder, Role::Listener, &self.name).ok();
        }
        self.rounds.retain(|_, (round, _)| !round.is_delivered());
        for (name, path) in files_in(&folder) {
            let Some(id) = name.strip_prefix(&prefix).filter(|id| !self.rounds.contains_key(*id)) else { continue };
            match self.store.open(id) {
                Ok(round) => {
                    let on_change = self.listener.as_ref().map(|listener| listener.on_change.clone());
                    let follower = on_change.map(|on_change| round.on_change(move || on_change()));
                    self.rounds.insert(id.to_owned(), (round, follower));
                }
                Err(LoadError::Missing) => drop(fs::remove_file(path)),
                Err(_) => {}
            }
        }
    }

    /// The rounds without an outcome, oldest first.
    pub fn open_rounds(&mut self) -> Vec<Round> {
        self.refresh();
        self.rounds.values().map(|(round, _)| round.clone()).filter(|round| round.outcome().is_none()).collect()
    }

    pub fn posted(&mut self) -> Vec<Round> {
        self.open_rounds().into_iter().filter(|round| round.life() == Life::Posted).collect()
    }

    pub fn has_unclaimed(&mut self) -> bool {
        self.refresh();
        self.rounds.values().any(|(round, _)| round.outcome().is_some() && !round.has_call())
    }

    /// The oldest outcome that no call is there to take.
    pub fn claim_next(&mut self) -> Option<Claim> {
        self.claim_next_of(|_| true)
    }

    pub fn claim_next_of(&mut self, is_wanted: impl Fn(&Round) -> bool) -> Option<Claim> {
        self.refresh();
        let rounds = self.rounds.values().map(|(round, _)| round);
        let ended = rounds.filter(|round| round.outcome().is_some() && !round.has_call() && is_wanted(round));
        ended.filter_map(Round::claim).find_map(|claim| {
            if claim.round().is_delivered() || !claim.round().is_news() {
                claim.confirm();
                return None;
            }
            Some(claim)
        })
    }
}
