//! Records that a notice of a round is out, so that of all the processes that follow it one sends it and one closes it.

use std::fs;
use std::io::ErrorKind;

use super::Round;

const NOTIFIED: &str = "notified";

impl Round {
    /// Whether it falls to the caller to send the notice. Where that cannot be recorded, it does.
    pub fn claim_notice(&self) -> bool {
        let Some(folder) = self.folder() else { return true };
        let claim = tempfile::NamedTempFile::new_in(folder.path())
            .and_then(|file| Ok(file.persist_noclobber(folder.path().join(NOTIFIED))?));
        !claim.is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
    }

    /// Whether a notice is out, and it falls to the caller to close it. `None`, for a round that has no folder.
    pub fn claim_closing(&self) -> Option<bool> {
        Some(fs::remove_file(self.folder()?.path().join(NOTIFIED)).is_ok())
    }
}
