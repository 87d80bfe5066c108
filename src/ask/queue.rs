//! Each agent has one form on show. Its other rounds wait here for their turn, also those of its other processes.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use tokio::sync::{Mutex as Queue, OwnedMutexGuard, oneshot};

use crate::round::{Origin, lock, random_name, state_folder};

static QUEUES: LazyLock<Mutex<HashMap<u64, Weak<Queue<()>>>>> = LazyLock::new(Mutex::default);

/// The right to show a form. Dropping it lets the agent's next round open.
pub struct Turn {
    _among_processes: Option<TurnFile>,
    _in_process: OwnedMutexGuard<()>,
}

impl Turn {
    /// Rounds of one process get their turns in the order in which they asked. `on_wait` is called if this one waits.
    pub async fn take(origin: &Origin, on_wait: impl Fn()) -> Self {
        Self::take_in(&state_folder(), origin, on_wait).await
    }

    async fn take_in(folder: &Path, origin: &Origin, on_wait: impl Fn()) -> Self {
        let agent = BuildHasherDefault::<DefaultHasher>::default().hash_one(&origin.conversation);
        let queue = queue_of(agent);
        let in_process = match queue.clone().try_lock_owned() {
            Ok(guard) => guard,
            Err(_) => {
                on_wait();
                queue.lock_owned().await
            }
        };
        // Where the state folder cannot be written, the queue is this process's alone.
        let among_processes = TurnFile::take(folder.join(format!("turn-{agent:016x}.lock")), on_wait).await.ok();
        Self { _among_processes: among_processes, _in_process: in_process }
    }
}

fn queue_of(agent: u64) -> Arc<Queue<()>> {
    let mut queues = lock(&QUEUES);
    queues.retain(|_, queue| queue.strong_count() > 0);
    let queue = queues.get(&agent).and_then(Weak::upgrade).unwrap_or_default();
    queues.insert(agent, Arc::downgrade(&queue));
    queue
}

/// A locked file, which the system releases however its process ends.
struct TurnFile {
    file: File,
    path: PathBuf,
}

impl TurnFile {
    async fn take(path: PathBuf, on_wait: impl Fn()) -> io::Result<Self> {
        loop {
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.create(true).truncate(false).write(true).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    let (locked, result) = oneshot::channel();
                    std::thread::Builder::new().spawn(move || locked.send(file.lock().map(|()| file)))?;
                    file = result.await.map_err(io::Error::other)??;
                }
            }
            if file.metadata()?.len() == 0 {
                return Ok(Self { file, path });
            }
        }
    }
}

impl Drop for TurnFile {
    fn drop(&mut self) {
        // Those who wait have the removed file open. A byte in it tells them to start again with a new one.
        // It is renamed first, because on some file systems Windows keeps a removed file's name while it is open.
        let removed = self.path.with_extension(random_name());
        if fs::rename(&self.path, &removed).is_ok() {
            let _ = fs::remove_file(removed);
            let _ = self.file.write_all(b"x");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;
    use crate::runtime;

    fn agent(conversation: &str) -> Origin {
        Origin { conversation: conversation.into(), ..Origin::default() }
    }

    #[test]
    fn an_agents_rounds_go_in_order_and_another_agent_does_not_wait() {
        let (folder, one, other) = (tempfile::tempdir().unwrap(), agent("one"), agent("other"));
        let take = |origin| Box::pin(Turn::take_in(folder.path(), origin, || ()));
        let first = take(&one).now_or_never().unwrap();
        let [mut second, mut given_up, mut third] = [take(&one), take(&one), take(&one)];
        for waiting in [&mut second, &mut given_up, &mut third] {
            assert!(waiting.now_or_never().is_none());
        }
        assert!(take(&other).now_or_never().is_some());
        drop((first, given_up));
        assert!((&mut third).now_or_never().is_none());
        assert!(second.now_or_never().is_some());
        assert!(third.now_or_never().is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_file_has_one_holder_at_a_time() {
        let (folder, holders) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
        let hold = async |_| {
            let _file = TurnFile::take(folder.path().join("turn"), || ()).await.unwrap();
            assert_eq!(holders.fetch_add(1, SeqCst), 0);
            tokio::time::sleep(std::time::Duration::from_millis(2)).await;
            holders.fetch_sub(1, SeqCst);
        };
        runtime::handle().block_on(join_all((0..10).map(hold)));
    }
}
