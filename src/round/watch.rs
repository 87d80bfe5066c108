//! Calls back when a folder changes. One system watcher serves the whole process, since a user may have only a few.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::task::JoinHandle;

use super::lock;
use crate::runtime;

/// Used only while a folder is missing, or the system has no watch left to give, as beside an editor with a large
/// project open.
const POLL: Duration = Duration::from_millis(100);

static LISTENERS: LazyLock<Mutex<HashMap<PathBuf, Vec<Arc<Listener>>>>> = LazyLock::new(Mutex::default);
static WATCHER: Mutex<Option<RecommendedWatcher>> = Mutex::new(None);

#[derive(Default)]
struct Listener {
    changed: Notify,
    /// The folder itself has been deleted or moved, which ends the system's watch on it.
    is_lost: AtomicBool,
}

fn dispatch(event: notify::Result<Event>) {
    // Looking at a folder must not count as changing it.
    if event.as_ref().is_ok_and(|event| event.kind.is_access()) {
        return;
    }
    // An error or an overflow names no path, and may concern anyone.
    let paths = event.map(|event| event.paths).unwrap_or_default();
    let all = lock(&LISTENERS);
    if paths.is_empty() {
        all.values().flatten().for_each(|listener| listener.changed.notify_one());
    }
    for path in &paths {
        for listener in all.get(path).into_iter().flatten() {
            listener.is_lost.store(true, Ordering::Relaxed);
            listener.changed.notify_one();
        }
        for listener in path.parent().and_then(|folder| all.get(folder)).into_iter().flatten() {
            listener.changed.notify_one();
        }
    }
}

/// Whether the system reports the folder's changes from now on.
fn start_watching(folder: &Path) -> bool {
    let mut watcher = lock(&WATCHER);
    if watcher.is_none() {
        *watcher = notify::recommended_watcher(dispatch).ok();
    }
    watcher.as_mut().is_some_and(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok())
}

pub struct Watch {
    folder: PathBuf,
    listener: Arc<Listener>,
    task: JoinHandle<()>,
}

impl Watch {
    /// The callback runs on the runtime, and one run may stand for several changes. A folder that is deleted is watched
    /// again once it is back.
    pub fn new(folder: &Path, callback: impl Fn() + Send + 'static) -> Self {
        let listener = Arc::new(Listener::default());
        lock(&LISTENERS).entry(folder.to_owned()).or_default().push(listener.clone());
        let mut watched = start_watching(folder);
        let (woken, path) = (listener.clone(), folder.to_owned());
        let task = runtime::handle().spawn(async move {
            loop {
                tokio::select! {
                    () = woken.changed.notified() => {}
                    () = tokio::time::sleep(POLL), if !watched => {}
                }
                if woken.is_lost.swap(false, Ordering::Relaxed) || !watched {
                    watched = start_watching(&path);
                }
                callback();
            }
        });
        Self { folder: folder.to_owned(), listener, task }
    }

    /// Causes the callback once a passing error has had time to pass.
    pub fn trigger_soon(&self) {
        let trigger = self.trigger();
        runtime::handle().spawn(async {
            tokio::time::sleep(crate::system::RETRY_AFTER).await;
            trigger();
        });
    }

    /// Causes the callback, for a change that the folder does not show.
    pub fn trigger(&self) -> impl FnOnce() + Send + use<> {
        let listener = self.listener.clone();
        move || listener.changed.notify_one()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.task.abort();
        let mut watcher = lock(&WATCHER);
        let mut listeners = lock(&LISTENERS);
        let Some(all) = listeners.get_mut(&self.folder) else { return };
        all.retain(|one| !Arc::ptr_eq(one, &self.listener));
        if all.is_empty() {
            listeners.remove(&self.folder);
            // The watcher's thread needs the listeners before it can get to this request.
            drop(listeners);
            watcher.as_mut().map(|watcher| watcher.unwatch(&self.folder));
        }
    }
}
