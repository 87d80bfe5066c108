//! Reads the rounds whose answers the person has sent. It never opens a draft.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::SystemTime;

use super::folder::Folder;
use super::state::Stage;
use super::{Origin, Record, RoundStore, lock};
use crate::answer::Outcome;

/// A round's sent answers, with as much of its form as names them.
#[derive(Clone, Debug, PartialEq)]
pub struct Sent {
    pub id: String,
    pub origin: Origin,
    /// The form's own, which may be empty.
    pub title: String,
    /// One for each question. Each may be empty.
    pub headers: Vec<String>,
    pub outcome: Outcome,
    pub time: SystemTime,
    /// An agent has got the answers.
    pub delivered: bool,
    /// The id of the round whose answers these replace, and of the round whose answers count in place of these.
    pub corrects: Option<String>,
    pub corrected_by: Option<String>,
    /// Its conversation has forgotten that it asked.
    pub is_withdrawn: bool,
    /// Its conversation can be sent a correction.
    pub takes_corrections: bool,
}

/// Reading this many rounds takes longer than starting a thread for them.
const LEAST_PER_THREAD: usize = 200;

impl RoundStore {
    /// Newest first. A round that cannot be read is left out.
    pub fn sent(
        &self,
        is_from: impl Fn(&Record) -> bool + Sync,
        is_wanted: impl Fn(&Sent) -> bool + Sync,
    ) -> Vec<Sent> {
        let corrections = Mutex::new(Vec::new());
        let read = |id: &String| {
            let (folder, mut sent) = (self.folder(id), self.read_answers(id, &is_from)?);
            if let Some(corrected) = sent.corrects.clone() {
                lock(&corrections).push((folder.ended_at(), corrected, id.clone()));
            }
            is_wanted(&sent).then_some(())?;
            add_state(&mut sent, &folder)?;
            Some(sent)
        };
        let ids = self.ids();
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let mut all: Vec<Sent> = std::thread::scope(|scope| {
            let shares = ids.chunks(ids.len().div_ceil(threads).max(LEAST_PER_THREAD));
            let readers: Vec<_> =
                shares.map(|ids| scope.spawn(|| ids.iter().filter_map(read).collect::<Vec<_>>())).collect();
            readers
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        lock(&corrections).sort();
        let last: HashMap<_, _> = lock(&corrections).drain(..).map(|(_, corrected, id)| (corrected, id)).collect();
        for sent in &mut all {
            let later = std::iter::successors(last.get(&sent.id), |id| last.get(*id));
            sent.corrected_by = later.take(last.len()).last().cloned();
        }
        // Whatever finds answers that were replaced finds those that count.
        let found: HashSet<_> = all.iter().map(|sent| &sent.id).collect();
        let missing: HashSet<_> =
            all.iter().flat_map(|sent| &sent.corrected_by).filter(|id| !found.contains(id)).collect();
        let read_current = |id: &String| {
            let mut sent = self.read_answers(id, &is_from)?;
            add_state(&mut sent, &self.folder(id)).map(|()| sent)
        };
        let current: Vec<_> = missing.into_iter().filter_map(read_current).collect();
        all.extend(current);
        all.sort_by_key(|sent| std::cmp::Reverse(sent.time));
        all
    }

    /// As much as a search needs.
    fn read_answers(&self, id: &str, is_from: impl Fn(&Record) -> bool) -> Option<Sent> {
        let folder = self.folder(id);
        let (record, form) = folder.round().ok().filter(|(record, _)| is_from(record))?;
        Some(Sent {
            id: id.to_owned(),
            origin: record.origin,
            headers: form.questions.iter().map(|question| question.header.clone()).collect(),
            title: form.title,
            outcome: folder.sent_outcome()?,
            time: SystemTime::UNIX_EPOCH,
            delivered: false,
            corrects: record.corrects,
            corrected_by: None,
            is_withdrawn: false,
            takes_corrections: record.late_route.is_some_and(|route| route.takes_corrections()),
        })
    }
}

fn add_state(sent: &mut Sent, folder: &Folder) -> Option<()> {
    let first = sent.corrects.as_ref().and_then(|_| folder.first());
    let state = first.as_ref().unwrap_or(folder).state();
    sent.time = folder.ended_at()?;
    sent.delivered = state.has_delivered(&sent.id) || (first.is_some() && folder.was_delivered());
    sent.is_withdrawn = state.stage == Stage::Withdrawn;
    sent.takes_corrections &= !sent.is_withdrawn;
    Some(())
}
