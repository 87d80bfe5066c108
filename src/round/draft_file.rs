//! The file that holds a round's draft, its lock, and the drafts of formats 1 and 2.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, LoadError, files_in, random_name, read, replace};
use crate::answer::{Draft, Work};
use crate::form::Form;

const DRAFT: &str = "draft.json";
/// Apart from the draft, which is replaced at every save.
const LOCK: &str = "draft.lock";
/// Formats 1 and 2 have a file with this prefix for each surface.
const OLD_PREFIX: &str = "draft-";

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredDraft {
    /// Counts the saves. Order never comes from the clock.
    pub counter: u64,
    pub work: Work,
}

/// What a draft of formats 1 and 2 holds beside its work.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldExtras {
    #[serde(default)]
    stray: String,
    #[serde(default)]
    passed_over: String,
}

impl Folder {
    /// `None` if another process holds the lock. That may be suspended, so nobody waits for it.
    pub fn try_lock_draft(&self) -> io::Result<Option<File>> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create(true).truncate(false).write(true).open(self.path().join(LOCK))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn write_draft(&self, draft: &StoredDraft) -> io::Result<()> {
        replace(&self.path().join(DRAFT), draft)
    }

    pub fn stored_draft(&self, form: &Form) -> Result<StoredDraft, LoadError> {
        let path = self.path().join(DRAFT);
        let stored: StoredDraft = read(&path)?;
        stored.work.fits(form).then_some(stored).ok_or(LoadError::Damaged { path, why: "it is of another form".into() })
    }

    /// A damaged draft may still hold text, so it is not written over.
    pub fn keep_damaged_draft(&self) -> io::Result<()> {
        fs::rename(self.path().join(DRAFT), self.path().join(format!("damaged-draft-{}.json", random_name())))
    }

    /// The draft in whichever format it was stored.
    pub fn draft(&self, form: &Arc<Form>) -> Option<StoredDraft> {
        self.stored_draft(form)
            .ok()
            .or_else(|| Some(StoredDraft { counter: 0, work: self.migrated_draft(form)?.work().clone() }))
    }

    pub fn has_draft(&self) -> bool {
        self.last_activity().is_some() || self.old_drafts().next().is_some()
    }

    pub fn last_activity(&self) -> Option<SystemTime> {
        fs::metadata(self.path().join(DRAFT)).ok()?.modified().ok()
    }

    fn old_drafts(&self) -> impl Iterator<Item = (String, PathBuf)> {
        files_in(self.path()).filter(|(name, _)| name.starts_with(OLD_PREFIX))
    }

    /// The newest old draft that has work, with the texts in which the others differ kept beside it. The files stay.
    fn migrated_draft(&self, form: &Arc<Form>) -> Option<Draft> {
        let old = |(name, path): (String, PathBuf)| {
            let draft = Draft::restore(form.clone(), read(&path).ok()?)?;
            Some((draft, fs::metadata(&path).ok()?.modified().ok()?, name, read::<OldExtras>(&path).ok()?))
        };
        let mut all: Vec<_> = self.old_drafts().filter_map(old).collect();
        all.sort_by_key(|(draft, saved, ..)| (draft.has_work() || !draft.reason().is_empty(), *saved));
        let mut newest = all.last()?.0.clone();
        for (draft, _, name, OldExtras { stray, passed_over }) in &all {
            for (slot, text) in draft.texts() {
                if !newest.texts().any(|(kept_in, kept)| kept_in == slot && kept.contains(text)) {
                    newest.keep_other_text(slot, text);
                }
            }
            newest.set_stray(name, stray);
            newest.set_stray(&format!("{name} passed over"), passed_over);
            if draft.work().offer_answered {
                newest.mark_offer_answered();
            }
        }
        Some(newest)
    }
}
