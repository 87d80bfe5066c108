//! Calls back when a folder changes. One system watcher serves the whole process, since a user may have only a few.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::task::JoinHandle;

use super::lock;
use crate::runtime;

/// Used only when the system has no watch left to give, as beside an editor with a large project open.
const POLL: Duration = Duration::from_millis(100);

static LISTENERS: LazyLock<Mutex<HashMap<PathBuf, Vec<Arc<Notify>>>>> = LazyLock::new(Mutex::default);
static WATCHER: LazyLock<Mutex<Option<RecommendedWatcher>>> =
    LazyLock::new(|| Mutex::new(notify::recommended_watcher(dispatch).ok()));

fn dispatch(event: notify::Result<Event>) {
    // Looking at a folder must not count as changing it.
    if event.as_ref().is_ok_and(|event| event.kind.is_access()) {
        return;
    }
    // An error or an overflow names no path, and may concern anyone.
    let paths = event.map(|event| event.paths).unwrap_or_default();
    let concerns =
        |folder: &Path| paths.is_empty() || paths.iter().any(|path| path == folder || path.parent() == Some(folder));
    let listeners = lock(&LISTENERS);
    listeners.iter().filter(|(folder, _)| concerns(folder)).flat_map(|(_, all)| all).for_each(|one| one.notify_one());
}

pub struct Watch {
    folder: PathBuf,
    changed: Arc<Notify>,
    task: JoinHandle<()>,
}

impl Watch {
    /// The callback runs on the runtime, and one run may stand for several changes.
    pub fn new(folder: &Path, callback: impl Fn() + Send + 'static) -> Self {
        let changed = Arc::new(Notify::new());
        let mut watcher = lock(&WATCHER);
        lock(&LISTENERS).entry(folder.to_owned()).or_default().push(changed.clone());
        let watched =
            watcher.as_mut().is_some_and(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok());
        let woken = changed.clone();
        let task = runtime::handle().spawn(async move {
            loop {
                tokio::select! {
                    () = woken.notified() => {}
                    () = tokio::time::sleep(POLL), if !watched => {}
                }
                callback();
            }
        });
        Self { folder: folder.to_owned(), changed, task }
    }

    /// Causes the callback, for a change that the folder does not show.
    pub fn trigger(&self) -> impl FnOnce() + Send + use<> {
        let changed = self.changed.clone();
        move || changed.notify_one()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.task.abort();
        let mut watcher = lock(&WATCHER);
        let mut listeners = lock(&LISTENERS);
        let Some(all) = listeners.get_mut(&self.folder) else { return };
        all.retain(|one| !Arc::ptr_eq(one, &self.changed));
        if all.is_empty() {
            listeners.remove(&self.folder);
            // The watcher's thread needs the listeners before it can get to this request.
            drop(listeners);
            watcher.as_mut().map(|watcher| watcher.unwatch(&self.folder));
        }
    }
}
