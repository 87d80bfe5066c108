//! All the rounds in the state folder: adding one, finding one, and removing the old.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::folder::{Folder, LoadError, Record, create_private, files_in, state_folder};
use super::ids::{Freshness, created, fingerprint, is_id};
use super::lockfile::{self, Role};
use super::{Origin, Participant, Round};
use crate::form::Form;

/// How many earlier rounds of one form are searched for one to join or for work to restore.
const LOOK_BACK: usize = 8;

/// A state folder.
#[derive(Clone)]
pub struct RoundStore(PathBuf);

impl Default for RoundStore {
    fn default() -> Self {
        Self::at(&state_folder())
    }
}

impl RoundStore {
    pub fn at(folder: &Path) -> Self {
        Self(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()))
    }

    pub(super) fn holding(folder: &Folder) -> Option<Self> {
        folder.path().ancestors().nth(2).map(Self::at)
    }

    pub(super) fn folder(&self, id: &str) -> Folder {
        Folder::of(&self.0, id)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The latest rounds of this form in this project. A form may be large, so only those of wanted ids are read.
    pub(super) fn rounds_of(
        &self,
        form: &Form,
        origin: &Origin,
        (freshness, most): (Freshness, usize),
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (String, Record)> {
        let (wanted, public) = (fingerprint(form, origin), std::cell::LazyCell::new(|| form.without_secrets()));
        let similar = self.ids_where(freshness, |id| id.contains(&wanted));
        similar.into_iter().take(most).filter(move |id| is_wanted(id)).filter_map(move |id| {
            let (record, stored) = self.folder(&id).round().ok()?;
            (record.origin.project == origin.project && stored == *public).then_some((id, record))
        })
    }

    /// Starts a round, attended and waited on by the caller. If the folder cannot be written it lives in memory alone.
    pub fn add(&self, form: Form, record: Record) -> (Round, Participant, Participant) {
        let id = self.new_id(&form, &record.origin);
        let form = Arc::new(form);
        let start = |folder| {
            let round = Round::hold(id.clone(), form.clone(), record.clone(), folder);
            (round.clone(), round.attend(), round.wait_on())
        };
        let folder = self.folder(&id);
        let on_disk = create_private(folder.path()).and_then(|()| {
            let started = start(Some(folder.clone()));
            folder.write_round(&record, &form)?;
            started.0.refresh();
            started.0.enter_mailbox().map(|()| started)
        });
        match on_disk {
            Ok(started) => {
                self.note_added(&id);
                self.notify_inbox();
                started
            }
            Err(error) => {
                let _ = fs::remove_dir_all(folder.path());
                let started = start(None);
                started.0.note_problem(format!("Drafts cannot be saved in {}: {error}", self.0.display()));
                started
            }
        }
    }

    /// The open round that the same call again joins: same form, project and conversation, and no call waiting on it.
    pub fn joinable(&self, form: &Form, origin: &Origin) -> Option<Round> {
        let is_free = |folder: Folder| !folder.has_outcome() && !lockfile::any_alive(folder.path(), &[Role::Call]);
        let (id, record) = self
            .rounds_of(form, origin, (Freshness::Now, LOOK_BACK), |id| is_free(self.folder(id)))
            .find(|(_, record)| record.origin == *origin && record.corrects.is_none())?;
        let folder = self.folder(&id);
        Round::held(&id).or_else(|| Some(Round::hold(id, Arc::new(form.clone()), record, Some(folder))))
    }

    pub fn open(&self, id: &str) -> Result<Round, LoadError> {
        if !is_id(id) {
            return Err(LoadError::Missing);
        }
        if let Some(round) = Round::held(id) {
            return Ok(round);
        }
        let folder = self.folder(id);
        let (record, form) = folder.round()?;
        let form = folder.form_with_secrets().unwrap_or(form);
        Ok(Round::hold(id.to_owned(), Arc::new(form), record, Some(folder)))
    }

    /// Removes the secrets of abandoned rounds, and the rounds in which nothing has happened for longer than `keep`.
    pub fn remove_expired(&self, keep: Duration) {
        for (id, _) in files_in(&Folder::all_secrets(&self.0)).filter(|(id, _)| is_id(id)) {
            if !lockfile::any_alive(self.folder(&id).path(), &[Role::Agent]) {
                self.folder(&id).remove_secrets();
            }
        }
        // A round that is only just being made has no lock file yet.
        let keep = keep.max(Duration::from_secs(1));
        let Some(limit) = SystemTime::now().checked_sub(keep) else { return };
        let old = self.ids_where(Freshness::Recent, |id| created(id).is_some_and(|created| created < limit));
        for folder in old.iter().rev().map(|id| self.folder(id)) {
            let idle =
                fs::metadata(folder.path()).and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            let is_in_use = || lockfile::any_alive(folder.path(), &[Role::Agent, Role::Surface, Role::Inbox]);
            // Without its correction, a round that stays would pass for the latest answer.
            if idle > Some(keep) && !is_in_use() && folder.first().is_none() {
                let _ = fs::remove_dir_all(folder.path());
            }
        }
        self.remove_stale_mail();
        if !old.is_empty() {
            self.remove_stale_keys();
        }
    }

    /// Fails with the reason why rounds cannot be kept here.
    pub fn check_writable(&self) -> io::Result<()> {
        create_private(&self.0)?;
        io::Write::write_all(&mut tempfile::tempfile_in(&self.0)?, b"test")
    }
}
