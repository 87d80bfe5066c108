//! The inbox at one moment.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::form::{clean, one_line, shortened};
use crate::round::{Delivery, Life, Round, created};
use crate::session::review::without_markdown;

const SUMMARY_CHARACTERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The rounds without an outcome, in the order of [`State`] and then oldest first.
    pub open: Vec<Entry>,
    /// The last few that were answered while the inbox ran, newest first.
    pub answered: Vec<Entry>,
    /// A sentence for each round that cannot be read.
    pub problems: Vec<String>,
}

/// A round. Its texts are safe to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: String,
    pub state: State,
    /// The project's folder, with as many of those above it as tell it from the other projects.
    pub project: String,
    pub path: PathBuf,
    /// A subagent's task, and a worktree's branch.
    pub agent_labels: Vec<String>,
    pub host: String,
    pub summary: String,
    pub questions: usize,
    pub asked: SystemTime,
    pub has_draft: bool,
    /// The person has opened it, to change answers that they had sent.
    pub is_correction: bool,
    /// Its agent waits, and could go on without the answer.
    pub can_leave_for_later: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum State {
    /// An agent waits for the answer.
    Waited,
    /// The agent has gone on, and still wants the answer.
    Posted,
    /// No agent wants the answer now.
    Abandoned,
    /// It is answered, and no agent has the answers yet.
    Undelivered,
    /// It was corrected before an agent got it.
    Replaced,
    Delivered,
}

impl Listing {
    pub(super) fn new(open: Vec<&Round>, answered: Vec<&Round>, problems: Vec<String>) -> Self {
        let labels = project_labels(open.iter().chain(&answered).map(|round| round.project()));
        let entry = |round: &Round| Entry::new(round, labels[round.project()].clone());
        // One may have ended this very moment.
        let mut open: Vec<_> = open.into_iter().map(entry).filter(|entry| entry.state <= State::Abandoned).collect();
        open.sort_by_key(|entry| entry.state);
        Self { open, answered: answered.into_iter().map(entry).collect(), problems }
    }

    /// Those that an agent wants an answer to.
    pub fn waiting(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.open.iter().filter(|entry| entry.is_waiting())
    }

    pub fn waiting_ids(&self) -> HashSet<&str> {
        self.waiting().map(|entry| entry.id.as_str()).collect()
    }

    pub fn abandoned(&self) -> impl Iterator<Item = &Entry> {
        self.open.iter().filter(|entry| !entry.is_waiting())
    }

    /// Those that no agent wants and the person has not started, which can be dismissed together.
    pub fn unwanted(&self) -> impl Iterator<Item = &Entry> {
        self.abandoned().filter(|entry| !entry.has_draft)
    }

    /// The waiting round that follows this one, going round at the end. Never this one itself.
    pub fn next_after(&self, id: &str) -> Option<&Entry> {
        let later = self.waiting().skip_while(|entry| entry.id != id);
        later.chain(self.waiting()).find(|entry| entry.id != id)
    }
}

impl Entry {
    fn new(round: &Round, project: String) -> Self {
        let (origin, form) = (round.origin(), round.form());
        let state = match round.life() {
            Life::Waited => State::Waited,
            Life::Posted => State::Posted,
            Life::Abandoned => State::Abandoned,
            Life::Ended(_) if round.delivery() == Delivery::Replaced => State::Replaced,
            Life::Ended(_) => State::Undelivered,
            Life::Delivered(_) => State::Delivered,
        };
        let first = form.questions.first().map_or("", |question| &question.text);
        let summary = match form.title.as_str() {
            "" => without_markdown(&shortened(first, 2 * SUMMARY_CHARACTERS)),
            title => one_line(title),
        };
        Self {
            id: round.id().to_owned(),
            state,
            project,
            path: origin.project.clone(),
            agent_labels: round.agent_labels(),
            host: origin.shown_host(),
            summary: shortened(&summary, SUMMARY_CHARACTERS),
            questions: form.questions.len(),
            asked: created(round.id()).unwrap_or(SystemTime::UNIX_EPOCH),
            has_draft: state <= State::Abandoned && round.has_work(),
            is_correction: round.corrects().is_some(),
            can_leave_for_later: state == State::Waited && round.can_be_posted(),
        }
    }

    /// Whether an agent would be told if it were dismissed.
    pub fn is_expected(&self) -> bool {
        self.is_waiting() && !self.is_correction
    }

    /// What to ask before it is dismissed, if that would cost anything.
    pub fn confirmation(&self) -> Option<&'static str> {
        let started = self.has_draft.then_some(t!("cancel-it-started"));
        self.is_expected().then_some(t!("cancel-it")).or(started)
    }

    pub fn is_waiting(&self) -> bool {
        self.state < State::Abandoned
    }
}

/// For each project, the shortest end of its path that no other project's path ends with.
pub fn project_labels<'a>(projects: impl IntoIterator<Item = &'a Path>) -> HashMap<PathBuf, String> {
    let projects: HashSet<_> = projects.into_iter().collect();
    let mut uses: HashMap<PathBuf, usize> = HashMap::new();
    for end in projects.iter().flat_map(|project| ends(project)) {
        *uses.entry(end).or_default() += 1;
    }
    let label = |project: &Path| {
        let end = ends(project).find(|end| uses[end] == 1);
        (project.to_owned(), one_line(&clean(&end.as_deref().unwrap_or(project).to_string_lossy())))
    };
    projects.into_iter().map(label).collect()
}

/// Shortest first.
fn ends(path: &Path) -> impl Iterator<Item = PathBuf> {
    let parts: Vec<_> = path.components().collect();
    (0..parts.len()).rev().map(move |from| parts[from..].iter().collect())
}
