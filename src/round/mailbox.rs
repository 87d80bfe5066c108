//! A conversation's rounds that are open, or whose outcome has yet to reach it as a message.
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
use super::{Carrier, Claim, Life, Round, RoundStore, Witness};
use crate::system::with_retries;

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
    presence: Option<Presence>,
    _watch: Watch,
}

/// How a conversation that is open takes a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listening {
    Wakes,
    NextPrompt,
}

/// Tells the person's forms that a conversation is open, until it is dropped or the process ends.
pub struct Presence(LockFile);

impl Listening {
    fn subject(self, mailbox: &str) -> String {
        format!("-{self:?}-{mailbox}").to_lowercase()
    }
}

/// The name of the mailbox that these words, such as a host and a conversation, stand for. It is safe in a file's name.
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

    /// `None` where the folder cannot be written. The person is then told that the conversation has to be resumed.
    pub fn announce(&self, mailbox: &str, listening: Listening) -> Option<Presence> {
        create_private(&self.mail()).ok()?;
        LockFile::take_for(&self.mail(), Role::Listener, &listening.subject(mailbox)).ok().map(Presence)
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
    fn mail_file(&self) -> Option<PathBuf> {
        let route = self.late_route().filter(|route| !route.mailbox.is_empty())?;
        Some(self.store()?.mail().join(format!("{}.{}", route.mailbox, self.id())))
    }

    pub(super) fn enter_mailbox(&self) -> std::io::Result<()> {
        let Some(path) = self.mail_file() else { return Ok(()) };
        path.parent().map_or(Ok(()), create_private)?;
        with_retries(|| File::create(&path)).map(drop)
    }

    pub(super) fn leave_mailbox(&self) {
        // A file that stays is only looked at again.
        let _ = self.mail_file().map(fs::remove_file);
    }

    /// `None` if the conversation is not open.
    pub(super) fn listening(&self) -> Option<Listening> {
        let mailbox = &self.late_route()?.mailbox;
        let alive: Vec<_> = lockfile::list(&self.store()?.mail()).filter(|found| found.alive).collect();
        let is_there = |listening: &Listening| alive.iter().any(|found| found.is_for(&listening.subject(mailbox)));
        [Listening::Wakes, Listening::NextPrompt].into_iter().find(is_there)
    }
}

impl Mailbox {
    /// Calls back, from any thread, whenever [`Self::open_rounds`] or [`Self::claims`] may give something else.
    pub fn listen(mut self, on_change: impl Fn() + Send + Sync + 'static) -> Self {
        let (folder, on_change) = (self.store.mail(), Arc::new(on_change) as OnChange);
        let _ = create_private(&folder);
        let callback = on_change.clone();
        self.listener = Some(Listener { on_change, presence: None, _watch: Watch::new(&folder, move || callback()) });
        self.refresh();
        self
    }

    fn refresh(&mut self) {
        let (folder, prefix) = (self.store.mail(), format!("{}.", self.name));
        if let Some(listener) = &mut self.listener
            && !listener.presence.as_ref().is_some_and(|presence| presence.0.exists())
        {
            listener.presence = self.store.announce(&self.name, Listening::Wakes);
        }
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
        self.rounds.retain(|_, (round, _)| {
            // The state is read afresh, since another process may have sent a correction a moment ago.
            let is_settled = round.outcome().is_some() && {
                round.first().refresh();
                !round.is_owed_as_message()
            };
            if is_settled {
                round.leave_mailbox();
            }
            !is_settled
        });
    }

    /// The rounds that wait for the person, oldest first.
    pub fn open_rounds(&mut self) -> Vec<Round> {
        self.refresh();
        let is_waiting = |round: &&Round| round.outcome().is_none() && !round.is_only_looked_at();
        self.on_branch().filter(is_waiting).cloned().collect()
    }

    fn on_branch(&self) -> impl Iterator<Item = &Round> {
        self.rounds.values().map(|(round, _)| round).filter(|round| !round.first().0.state.borrow().is_off_branch)
    }

    pub fn posted(&mut self) -> Vec<Round> {
        self.open_rounds().into_iter().filter(|round| round.life() == Life::Posted).collect()
    }

    /// A call that waits comes before a message.
    fn unclaimed(&mut self) -> impl Iterator<Item = &Round> {
        self.refresh();
        self.on_branch().filter(|round| round.outcome().is_some() && !round.has_call())
    }

    pub fn has_unclaimed(&mut self) -> bool {
        self.unclaimed().next().is_some()
    }

    /// The outcomes that are to go as messages, oldest first. Each is claimed only when it is taken from the iterator.
    pub fn claims<'a>(
        &'a mut self,
        is_wanted: impl Fn(&Round) -> bool + 'a,
        host_has: Witness<'a>,
    ) -> impl Iterator<Item = Claim> + 'a {
        self.unclaimed().filter(move |round| is_wanted(round)).filter_map(|it| it.claim_for(Carrier::Message, host_has))
    }
}
