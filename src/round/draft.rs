//! A round's one draft. The surfaces of a process share a copy in memory, which is kept in step with the file.
//!
//! At both levels a change is whatever differs from the copy that was last taken, and it is merged field by field.

use std::collections::HashSet;
use std::io;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, SystemTime};

use tokio::sync::watch::Sender;
use tokio_util::task::AbortOnDropHandle;

use super::draft_file::StoredDraft;
use super::folder::{Folder, LoadError};
use super::{Round, Watch, lock};
use crate::answer::{Draft, Work};
use crate::form::QuestionIndex;
use crate::runtime;

/// The most typing that a crash can cost.
const SAVE_EVERY: Duration = Duration::from_millis(150);
/// A save that cannot be put off tries the lock this often, with this long between.
const LAST_TRIES: (u32, Duration) = (40, Duration::from_millis(5));

#[derive(Default)]
pub(super) struct SharedDraft {
    /// Read from the folder when it is first needed.
    copy: OnceLock<Mutex<ProcessCopy>>,
    /// Held while the file is read or written.
    file: Mutex<()>,
    /// Grows with every change of the copy.
    version: Sender<u64>,
}

struct ProcessCopy {
    work: Work,
    /// The file, as it was last read or written.
    stored: StoredDraft,
    is_unsaved: bool,
    has_saver: bool,
    /// The questions whose remote options the person has agreed to load. Consent is never stored.
    agreed: HashSet<QuestionIndex>,
}

/// One surface's hold on the draft.
pub struct DraftLink {
    round: Round,
    /// The surface's draft when it last passed on or took in changes.
    base: Work,
    /// The version of the copy that the surface has all of.
    seen: u64,
    _listener: AbortOnDropHandle<()>,
    _watch: Option<Watch>,
}

impl Round {
    fn draft_copy(&self) -> MutexGuard<'_, ProcessCopy> {
        lock(self.0.draft.copy.get_or_init(|| {
            let blank = || StoredDraft { counter: 0, work: Draft::new(self.form().clone()).work().clone() };
            let stored = self.folder().and_then(|folder| folder.draft(self.form())).unwrap_or_else(blank);
            Mutex::new(ProcessCopy {
                work: stored.work.clone(),
                stored,
                is_unsaved: false,
                has_saver: false,
                agreed: HashSet::new(),
            })
        }))
    }

    /// The draft as it stands in every process. It starts as the form's defaults.
    pub fn draft(&self) -> Draft {
        self.reload_draft();
        self.draft_copy().draft(self)
    }

    /// The draft, if it holds anything of the person's.
    pub fn started_draft(&self) -> Option<Draft> {
        Some(self.draft()).filter(|draft| draft.has_work() || !draft.reason().is_empty())
    }

    /// What was typed at each surface and set aside by a guard.
    pub fn stray_texts(&self) -> Vec<String> {
        self.draft().work().strays.values().cloned().collect()
    }

    /// Makes this the draft, as when the person answers a form again.
    pub fn start_from(&self, earlier: &Draft) {
        let mut draft = earlier.clone();
        for image in earlier.images() {
            draft.remove_image(&image.path);
        }
        self.copy_images(earlier, &mut draft);
        let base = self.draft();
        self.change_draft(base.work(), draft.work());
        self.save_draft_now();
    }

    /// The draft, and a link that calls back whenever something else has changed it.
    pub fn link_to_draft(&self, changed: impl Fn() + Send + 'static) -> (Draft, DraftLink) {
        let (round, mut versions) = (self.clone(), self.0.draft.version.subscribe());
        let watch = self.folder().map(|folder| Watch::new(folder.path(), move || round.reload_draft()));
        let listener = runtime::handle().spawn(async move {
            while versions.changed().await.is_ok() {
                changed();
            }
        });
        self.reload_draft();
        let copy = self.draft_copy();
        let (base, seen) = (copy.work.clone(), *self.0.draft.version.borrow());
        (
            copy.draft(self),
            DraftLink { round: self.clone(), base, seen, _listener: AbortOnDropHandle::new(listener), _watch: watch },
        )
    }

    /// Returns the version before this change.
    fn change_draft(&self, base: &Work, changed: &Work) -> u64 {
        let mut copy = self.draft_copy();
        copy.work = if copy.work.is_copy_of(base) { changed.clone() } else { Work::merged(base, &copy.work, changed) };
        let before = self.announce_draft();
        drop(copy);
        self.save_draft_soon();
        before
    }

    /// Call it while the copy is locked. Returns the version before.
    fn announce_draft(&self) -> u64 {
        let before = *self.0.draft.version.borrow();
        self.0.draft.version.send_replace(before + 1)
    }

    /// It returns at once, and counts as activity.
    fn save_draft_soon(&self) {
        lock(&self.0.memory).last_activity = Some(SystemTime::now());
        let mut copy = self.draft_copy();
        copy.is_unsaved = true;
        if !std::mem::replace(&mut copy.has_saver, true) {
            let round = std::sync::Arc::downgrade(&self.0);
            runtime::handle().spawn(async move {
                while round.upgrade().is_some_and(|round| Self(round).save_if_due()) {
                    tokio::time::sleep(SAVE_EVERY).await;
                }
            });
        }
    }

    /// Whether there was something to save. If not, the saver stops until the next change.
    fn save_if_due(&self) -> bool {
        let mut copy = self.draft_copy();
        copy.has_saver = copy.is_unsaved;
        let is_due = copy.has_saver;
        drop(copy);
        if is_due {
            self.try_to_save_draft();
        }
        is_due
    }

    /// Afterwards [`Round::storage_problem`] says if the draft is not in its file.
    fn save_draft_now(&self) {
        for _ in 0..LAST_TRIES.0 {
            if self.try_to_save_draft() {
                return;
            }
            std::thread::sleep(LAST_TRIES.1);
        }
        lock(&self.0.memory).storage_problem = Some(t!("draft-locked-elsewhere").into());
    }

    /// False if another process holds the lock.
    fn try_to_save_draft(&self) -> bool {
        let _file = lock(&self.0.draft.file);
        if !std::mem::take(&mut self.draft_copy().is_unsaved) {
            return true;
        }
        let problem = match self.folder().map(|folder| self.write_draft(folder)) {
            Some(Ok(false)) => {
                self.draft_copy().is_unsaved = true;
                return false;
            }
            Some(Ok(true)) => None,
            Some(Err(error)) => Some(t!("draft-cannot-be-saved-error", error)),
            None if self.is_on_disk() => Some(t!("draft-folder-deleted").into()),
            None => self.storage_problem(),
        };
        self.update(|memory| memory.storage_problem = problem);
        true
    }

    fn write_draft(&self, folder: &Folder) -> io::Result<bool> {
        let Some(_lock) = folder.try_lock_draft()? else { return Ok(false) };
        match folder.stored_draft(self.form()) {
            Ok(file) => self.take_in_file(file),
            Err(LoadError::Missing) => {}
            Err(LoadError::Damaged { .. }) => folder.keep_damaged_draft()?,
            Err(error @ (LoadError::Newer(_) | LoadError::Busy(_))) => return Err(io::Error::other(error)),
        }
        let copy = self.draft_copy();
        let next = StoredDraft { counter: copy.stored.counter + 1, work: copy.work.clone() };
        drop(copy);
        folder.write_draft(&next)?;
        self.draft_copy().stored = next;
        Ok(true)
    }

    fn reload_draft(&self) {
        if let Some(folder) = self.folder().filter(|_| self.0.draft.copy.get().is_some()) {
            let _file = lock(&self.0.draft.file);
            folder.stored_draft(self.form()).into_iter().for_each(|file| self.take_in_file(file));
        }
    }

    /// What this process has not saved yet is the later.
    fn take_in_file(&self, mut file: StoredDraft) {
        let mut copy = self.draft_copy();
        if file.counter != copy.stored.counter {
            file.work.share_entries_with(&copy.stored.work);
            copy.work = Work::merged(&copy.stored.work, &file.work, &copy.work);
            copy.stored = file;
            self.announce_draft();
        }
    }
}

impl ProcessCopy {
    fn draft(&self, round: &Round) -> Draft {
        Draft::restore(round.form().clone(), self.work.clone()).expect("the copy is of this form")
    }
}

impl DraftLink {
    /// Passes on what has changed in the surface's draft, and says whether anything had. It returns at once.
    pub fn push(&mut self, draft: &Draft) -> bool {
        let has_changed = !draft.work().is_copy_of(&self.base);
        if has_changed {
            let before = self.round.change_draft(&self.base, draft.work());
            self.seen += u64::from(before == self.seen);
            self.base = draft.work().clone();
        }
        has_changed
    }

    /// The draft, if something else has changed it. `adapt` makes it the surface's own. Call [`Self::push`] first.
    pub fn pull(&mut self, adapt: impl FnOnce(&mut Draft)) -> Option<Draft> {
        let copy = self.round.draft_copy();
        let version = *self.round.0.draft.version.borrow();
        let mut draft = (std::mem::replace(&mut self.seen, version) != version).then(|| copy.draft(&self.round))?;
        drop(copy);
        adapt(&mut draft);
        self.base = draft.work().clone();
        Some(draft)
    }

    /// The person is there, which restarts the time limit.
    pub fn note_activity(&self) {
        self.round.save_draft_soon();
    }

    /// Saves what has been pushed, and reads what other processes have saved.
    pub fn settle(&self) {
        // A save that failed is tried again only with the next change, or here.
        self.round.draft_copy().is_unsaved |= self.round.storage_problem().is_some();
        self.round.save_draft_now();
        self.round.reload_draft();
    }

    pub fn agree_to_load(&self, question: QuestionIndex) {
        let mut copy = self.round.draft_copy();
        if copy.agreed.insert(question) {
            self.round.announce_draft();
        }
    }

    pub fn may_load(&self, question: QuestionIndex) -> bool {
        self.round.draft_copy().agreed.contains(&question)
    }
}

impl Drop for DraftLink {
    fn drop(&mut self) {
        self.round.save_draft_now();
    }
}
