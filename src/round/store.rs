//! All the rounds in the state folder: adding one, finding one, listing those that wait, and removing the old.
//!
//! A round's id holds the time and a hash of its form and project, so most of this needs only the folders' names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use super::folder::{Folder, LoadError, Record, create_private, files_in, random_name, state_folder};
use super::lockfile::{self, LockFile, Role};
use super::watch::Watch;
use super::{Origin, Participant, Round, lock};
use crate::form::Form;

/// How many earlier rounds of one form are searched for one to join or for work to restore.
const LOOK_BACK: usize = 8;

/// A state folder.
#[derive(Clone)]
pub struct RoundStore(PathBuf);

/// A round without an outcome, as the inbox lists it.
pub struct Waiting {
    pub id: String,
    pub age: Duration,
    pub attended: bool,
    /// Who asks and what, unless the round cannot be read.
    pub about: Result<(Origin, String), LoadError>,
}

pub struct InboxWatch {
    _watch: Watch,
    _lockfile: LockFile,
}

struct Id<'a> {
    created: SystemTime,
    fingerprint: &'a str,
}

impl<'a> Id<'a> {
    /// Ids come from models and command lines, and become paths.
    fn parse(id: &'a str) -> Option<Self> {
        let [millis, fingerprint, _] = *id.split('-').collect::<Vec<_>>() else { return None };
        let created = UNIX_EPOCH.checked_add(Duration::from_millis(u64::from_str_radix(millis, 16).ok()?))?;
        id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-').then_some(Self { created, fingerprint })
    }

    fn age(&self) -> Duration {
        self.created.elapsed().unwrap_or_default()
    }
}

/// FNV-1a, which unlike the standard hasher stays the same from one release to the next.
fn fingerprint(form: &Form, origin: &Origin) -> String {
    let questions = form.questions.iter().flat_map(|question| question.text.bytes());
    let bytes = questions.chain(origin.project.as_os_str().as_encoded_bytes().iter().copied());
    format!(
        "{:04x}",
        bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) >> 16
    )
}

impl Default for RoundStore {
    fn default() -> Self {
        Self::at(&state_folder())
    }
}

impl RoundStore {
    pub fn at(folder: &Path) -> Self {
        Self(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()))
    }

    pub(super) fn folder(&self, id: &str) -> Folder {
        Folder::of(&self.0, id)
    }

    /// Newest first.
    pub fn ids(&self) -> Vec<String> {
        let mut ids: Vec<_> = files_in(&Folder::rounds(&self.0)).map(|(name, _)| name).collect();
        ids.retain(|id| Id::parse(id).is_some());
        ids.sort_unstable_by(|a, b| b.cmp(a));
        ids
    }

    /// The latest rounds of this form in this project.
    pub(super) fn rounds_of(&self, form: &Form, origin: &Origin) -> impl Iterator<Item = (String, Record)> {
        let (wanted, public) = (fingerprint(form, origin), std::cell::LazyCell::new(|| form.without_secrets()));
        let similar = self.ids().into_iter().filter(move |id| Id::parse(id).is_some_and(|id| id.fingerprint == wanted));
        similar.take(LOOK_BACK).filter_map(move |id| {
            let (record, stored) = self.folder(&id).round().ok()?;
            (record.origin.project == origin.project && stored == *public).then_some((id, record))
        })
    }

    /// Starts a round, attended and waited on by the caller. If the folder cannot be written it lives in memory alone.
    pub fn add(&self, form: Form, record: Record) -> (Round, Participant, Participant) {
        let millis = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let id = format!("{millis:x}-{}-{}", fingerprint(&form, &record.origin), random_name());
        let form = Arc::new(form);
        let start = |folder| {
            let round = Round::hold(id.clone(), form.clone(), record.clone(), folder);
            (round.clone(), round.attend(), round.wait_on())
        };
        let folder = self.folder(&id);
        let on_disk = create_private(folder.path()).and_then(|()| {
            let started = start(Some(folder.clone()));
            folder.write_round(&record, &form).map(|()| started)
        });
        match on_disk {
            Ok(started) => {
                self.notify_inbox();
                started
            }
            Err(error) => {
                let _ = fs::remove_dir_all(folder.path());
                let started = start(None);
                let problem = format!("Drafts cannot be saved in {}: {error}", self.0.display());
                lock(&started.0.0.memory).storage_problem = Some(problem);
                started
            }
        }
    }

    /// The open round that the same call again joins: same form, project and session, and no call waiting on it.
    pub fn joinable(&self, form: &Form, origin: &Origin) -> Option<Round> {
        let is_free = |folder: Folder| !folder.has_outcome() && !lockfile::any_alive(folder.path(), &[Role::Call]);
        let (id, record) =
            self.rounds_of(form, origin).find(|(id, record)| record.origin == *origin && is_free(self.folder(id)))?;
        let folder = self.folder(&id);
        Round::held(&id).or_else(|| Some(Round::hold(id, Arc::new(form.clone()), record, Some(folder))))
    }

    pub fn open(&self, id: &str) -> Result<Round, LoadError> {
        Id::parse(id).ok_or(LoadError::Missing)?;
        if let Some(round) = Round::held(id) {
            return Ok(round);
        }
        let folder = self.folder(id);
        let (record, form) = folder.round()?;
        let form = folder.form_with_secrets().unwrap_or(form);
        Ok(Round::hold(id.to_owned(), Arc::new(form), record, Some(folder)))
    }

    /// Oldest first.
    pub fn waiting(&self) -> Vec<Waiting> {
        let describe = |id: String| {
            let folder = Some(self.folder(&id)).filter(|folder| !folder.has_outcome())?;
            let about = folder.round().map(|(record, form)| (record.origin, form.summary()));
            let attended = lockfile::any_alive(folder.path(), &[Role::Agent]);
            let age = Id::parse(&id)?.age();
            (!matches!(about, Err(LoadError::Missing))).then_some(Waiting { id, age, attended, about })
        };
        self.ids().into_iter().rev().filter_map(describe).collect()
    }

    /// Removes the secrets of abandoned rounds, and the rounds in which nothing has happened for longer than `keep`.
    pub fn remove_expired(&self, keep: Duration) {
        for (id, _) in files_in(&Folder::all_secrets(&self.0)).filter(|(id, _)| Id::parse(id).is_some()) {
            if !lockfile::any_alive(self.folder(&id).path(), &[Role::Agent]) {
                self.folder(&id).remove_secrets();
            }
        }
        // A round that is only just being made has no lock file yet.
        let keep = keep.max(Duration::from_secs(1));
        for id in self.ids().iter().filter(|id| Id::parse(id).is_some_and(|id| id.age() > keep)) {
            let folder = self.folder(id);
            let idle =
                fs::metadata(folder.path()).and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            if idle > Some(keep) && !lockfile::any_alive(folder.path(), &[Role::Agent, Role::Surface]) {
                let _ = fs::remove_dir_all(folder.path());
            }
        }
    }

    /// Exists once `answer --watch` has run.
    fn inbox(&self) -> PathBuf {
        self.0.join("inbox")
    }

    /// Says that this process takes every round as it comes, for as long as the result is kept.
    pub fn watch_inbox(&self, on_round: impl Fn() + Send + 'static) -> io::Result<InboxWatch> {
        create_private(&self.inbox())?;
        lockfile::remove_stale_locks(&self.inbox());
        Ok(InboxWatch {
            _watch: Watch::new(&self.inbox(), on_round),
            _lockfile: LockFile::take(&self.inbox(), Role::Inbox)?,
        })
    }

    /// Makes every `answer --watch` look for waiting rounds.
    pub fn notify_inbox(&self) {
        let _ = tempfile::NamedTempFile::new_in(self.inbox()).map(|file| file.persist(self.inbox().join("changed")));
    }

    /// Fails with the reason why rounds cannot be kept here.
    pub fn check_writable(&self) -> io::Result<()> {
        create_private(&self.0)?;
        io::Write::write_all(&mut tempfile::tempfile_in(&self.0)?, b"test")
    }

    pub fn inbox_is_watched(&self) -> bool {
        lockfile::any_alive(&self.inbox(), &[Role::Inbox])
    }
}
