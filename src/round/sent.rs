//! Reads the rounds whose answers the person has sent. It never opens a draft.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::SystemTime;

use super::{Origin, RoundStore, lock};
use crate::answer::{Outcome, Status};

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
    /// The id of the round whose answers these replace, and of the last round that has replaced these.
    pub corrects: Option<String>,
    pub corrected_by: Option<String>,
    /// Its conversation can be sent a correction.
    pub takes_corrections: bool,
}

/// Reading this many rounds takes longer than starting a thread for them.
const LEAST_PER_THREAD: usize = 200;

impl RoundStore {
    /// Newest first. A round that cannot be read is left out.
    pub fn sent(
        &self,
        is_from: impl Fn(&Origin) -> bool + Sync,
        is_wanted: impl Fn(&Sent) -> bool + Sync,
    ) -> Vec<Sent> {
        let corrections = Mutex::new(Vec::new());
        let read = |id: &String| {
            let folder = self.folder(id);
            let (record, form) = folder.round().ok().filter(|(record, _)| is_from(&record.origin))?;
            let mut sent = Sent {
                id: id.clone(),
                origin: record.origin,
                headers: form.questions.iter().map(|question| question.header.clone()).collect(),
                title: form.title,
                outcome: folder.outcome().filter(Outcome::was_sent)?,
                time: SystemTime::UNIX_EPOCH,
                delivered: false,
                corrects: record.corrects,
                corrected_by: None,
                takes_corrections: record.late_route.is_some_and(|route| route.takes_corrections()),
            };
            if let Some(corrected) = sent.corrects.clone().filter(|_| sent.outcome.status == Status::Answered) {
                lock(&corrections).push((folder.ended_at(), corrected, id.clone()));
            }
            is_wanted(&sent).then_some(())?;
            (sent.time, sent.delivered) = (folder.ended_at()?, folder.was_delivered());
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
            sent.corrected_by = last.get(&sent.id).cloned();
        }
        all.sort_by_key(|sent| std::cmp::Reverse(sent.time));
        all
    }
}
