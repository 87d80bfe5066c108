//! The form's handle on a window, or on a pane whose multiplexer is too slow to be asked while a key waits.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use crate::round::state_folder;
use crate::tui::{Pane, Space};

/// From a form's closing until its window has gone and the focus has moved on.
const LAUNCH_TIME: Duration = Duration::from_secs(1);

pub struct Window {
    resizer: Option<(mpsc::Sender<Space>, JoinHandle<()>)>,
}

impl Window {
    /// One whose size is not ours to change.
    pub fn fixed() -> Arc<dyn Pane> {
        Arc::new(Self { resizer: None })
    }

    /// `resize` runs on a thread of its own, and is dropped before the form's process ends.
    pub fn resized_by(mut resize: impl FnMut(Space) + Send + 'static) -> Arc<dyn Pane> {
        let (requests, requested) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while let Ok(space) = requested.recv() {
                resize(requested.try_iter().last().unwrap_or(space));
            }
        });
        Arc::new(Self { resizer: Some((requests, thread)) })
    }
}

/// Its time is that at which a form's window last closed.
fn stamp() -> PathBuf {
    state_folder().join("last-closed")
}

impl Pane for Window {
    fn fit(&self, space: Space) {
        if let Some((requests, _)) = &self.resizer {
            let _ = requests.send(space);
        }
    }

    /// That was decided when it was opened.
    fn take_focus(&self) {}

    fn has_inherited_focus(&self, is_reported: bool) -> bool {
        let since_closing = || fs::metadata(stamp()).ok()?.modified().ok()?.elapsed().ok();
        is_reported && since_closing().is_some_and(|time| time < LAUNCH_TIME)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.resizer.take() {
            drop(requests);
            let _ = thread.join();
        }
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create(true).truncate(false).write(true).open(stamp());
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}
