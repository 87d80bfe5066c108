//! A round's id, and listing the ids of a state folder, of which there may be thousands.
//!
//! An id holds the time and a hash of its form and project, so most searches need only the folders' names.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use super::folder::{Folder, names_in, random_name};
use super::{Origin, RoundStore, lock};
use crate::form::Form;

/// A round that another process has added since a listing this young can neither hold work nor have expired.
const RECENT: Duration = Duration::from_millis(250);

/// The last listing, with the ids that this process has added since. Starting a round needs three, and reads one.
static LAST: Mutex<Option<Listing>> = Mutex::new(None);

struct Listing {
    store: PathBuf,
    read_at: Instant,
    /// One to a line.
    names: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    Now,
    Recent,
}

/// Ids come from models and command lines, and become paths.
pub(super) fn is_id(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && name.split('-').count() == 3
        && created(name).is_some()
}

/// When the round with this id was asked.
pub fn created(id: &str) -> Option<SystemTime> {
    let millis = u64::from_str_radix(id.split_once('-')?.0, 16).ok()?;
    UNIX_EPOCH.checked_add(Duration::from_millis(millis))
}

/// The part that the ids of one form in one project share, with its dashes. FNV-1a, which unlike the standard hasher stays
/// the same from one release to the next.
pub(super) fn fingerprint(form: &Form, origin: &Origin) -> String {
    let questions = form.questions.iter().flat_map(|question| question.text.bytes());
    let bytes = questions.chain(origin.project.as_os_str().as_encoded_bytes().iter().copied());
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("-{:04x}-", hash >> 16)
}

impl RoundStore {
    pub(super) fn new_id(&self, form: &Form, origin: &Origin) -> String {
        let millis = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        format!("{millis:x}{}{}", fingerprint(form, origin), random_name())
    }

    /// To be called once the round's folder exists.
    pub(super) fn note_added(&self, id: &str) {
        if let Some(last) =
            lock(&LAST).as_mut().filter(|last| last.store == self.path() && last.read_at.elapsed() < RECENT)
        {
            last.names.extend([id, "\n"]);
        }
    }

    /// Newest first.
    pub fn ids(&self) -> Vec<String> {
        self.ids_where(Freshness::Now, |_| true)
    }

    /// Newest first. `is_wanted` sees each name before anything else is done with it.
    pub(super) fn ids_where(&self, freshness: Freshness, mut is_wanted: impl FnMut(&str) -> bool) -> Vec<String> {
        let mut last = lock(&LAST);
        last.take_if(|it| freshness == Freshness::Now || it.store != self.path() || it.read_at.elapsed() >= RECENT);
        let listing = last.get_or_insert_with(|| {
            let (read_at, mut names) = (Instant::now(), String::new());
            for name in names_in(&Folder::rounds(self.path())) {
                names.extend([&name, "\n"]);
            }
            Listing { store: self.path().to_owned(), read_at, names }
        });
        let names = listing.names.clone();
        drop(last);
        let mut ids: Vec<_> = names.lines().filter(|name| is_wanted(name) && is_id(name)).map(String::from).collect();
        ids.sort_unstable_by(|a, b| b.cmp(a));
        ids.dedup();
        ids
    }
}
