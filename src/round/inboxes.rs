//! How running inboxes and asking agents find each other, and what it means that an inbox has a round open.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::folder::{create_private, files_in};
use super::lockfile::{self, LockFile, Role};
use super::{Round, RoundStore, Watch, lock};

/// A web inbox has a folder of this name, followed by its port.
const WEB: &str = "web-";

/// An inbox whose folder is deleted makes it again after this long, so as not to get in the way of the deletion.
const DELETION_TIME: Duration = Duration::from_millis(200);

/// Tells agents that an inbox takes their rounds, until it is dropped or the process ends.
pub struct RunningInbox {
    _keeper: AbortOnDropHandle<()>,
    lock_files: Arc<Mutex<Vec<LockFile>>>,
}

impl Drop for RunningInbox {
    fn drop(&mut self) {
        lock(&self.lock_files).clear();
    }
}

impl RoundStore {
    /// Changes whenever an inbox should look for new rounds. It exists once one has run.
    pub fn inbox_folder(&self) -> PathBuf {
        self.path().join("inbox")
    }

    /// `web_port` is where this inbox can be reached with a browser.
    pub fn run_inbox(&self, web_port: Option<u16>) -> io::Result<RunningInbox> {
        let lock_files = Arc::new(Mutex::new(self.take_inbox_locks(web_port)?));
        let (store, held, changed) = (self.clone(), lock_files.clone(), Arc::new(Notify::new()));
        let notifier = changed.clone();
        let watch = Watch::new(&self.inbox_folder(), move || notifier.notify_one());
        let keep = async move {
            let _watch = watch;
            loop {
                changed.notified().await;
                if !lock(&held).iter().all(LockFile::exists) {
                    tokio::time::sleep(DELETION_TIME).await;
                    let _ = store.take_inbox_locks(web_port).map(|taken| *lock(&held) = taken);
                }
            }
        };
        Ok(RunningInbox { _keeper: AbortOnDropHandle::new(crate::runtime::handle().spawn(keep)), lock_files })
    }

    fn take_inbox_locks(&self, web_port: Option<u16>) -> io::Result<Vec<LockFile>> {
        for (_, folder) in self.web_inboxes() {
            lockfile::remove_stale_locks(&folder);
            let _ = fs::remove_dir(folder);
        }
        let web = web_port.map(|port| self.inbox_folder().join(format!("{WEB}{port}")));
        let take = |folder: PathBuf| {
            create_private(&folder)?;
            lockfile::remove_stale_locks(&folder);
            LockFile::take(&folder, Role::Inbox)
        };
        web.into_iter().chain([self.inbox_folder()]).map(take).collect()
    }

    /// Makes every inbox look for waiting rounds.
    pub fn notify_inbox(&self) {
        let folder = self.inbox_folder();
        let _ = tempfile::NamedTempFile::new_in(&folder).map(|file| file.persist(folder.join("changed")));
    }

    pub fn inbox_is_watched(&self) -> bool {
        lockfile::any_alive(&self.inbox_folder(), &[Role::Inbox])
    }

    /// Resolves once no inbox is running.
    pub async fn inboxes_closed(&self) {
        /// For each inbox's lock file, so that one sleeping thread serves all the rounds of this process.
        static CLOSED: Mutex<BTreeMap<PathBuf, CancellationToken>> = Mutex::new(BTreeMap::new());
        while let Some(found) = lockfile::list(&self.inbox_folder()).find(|found| found.alive) {
            let path = found.path.clone();
            let follow = || {
                let (closed, path) = (CancellationToken::new(), found.path.clone());
                let guard = closed.clone().drop_guard();
                found.on_release(move || drop((lock(&CLOSED).remove(&path), guard)));
                closed
            };
            let closed = lock(&CLOSED).entry(path).or_insert_with(follow).clone();
            closed.cancelled().await;
        }
    }

    /// The port of a web inbox that is running.
    pub fn web_inbox_port(&self) -> Option<u16> {
        self.web_inboxes().find(|(_, folder)| lockfile::any_alive(folder, &[Role::Inbox])).map(|(port, _)| port)
    }

    fn web_inboxes(&self) -> impl Iterator<Item = (u16, PathBuf)> {
        files_in(&self.inbox_folder()).filter_map(|(name, path)| Some((name.strip_prefix(WEB)?.parse().ok()?, path)))
    }
}

impl Round {
    /// Makes this process's surfaces those of an inbox: however one closes, the round goes on waiting.
    pub fn in_inbox(self) -> Self {
        lock(&self.0.memory).in_inbox = true;
        self
    }

    /// Whether its folder is still there.
    pub fn is_stored(&self) -> bool {
        self.folder().is_some_and(|folder| folder.path().exists())
    }

    pub fn is_in_inbox(&self) -> bool {
        lock(&self.0.memory).in_inbox
    }
}
