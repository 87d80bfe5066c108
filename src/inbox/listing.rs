//! The inbox at one moment.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::answer::{Draft, Outcome};
use crate::form::{clean, one_line, shortened};
use crate::round::{Life, Round, created};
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
    pub host: String,
    pub summary: String,
    pub questions: usize,
    pub asked: SystemTime,
    pub has_draft: bool,
    /// The person has opened it, to change answers that they had sent.
    pub is_correction: bool,
    /// Its agent waits, and could go on without the answer.
    pub can_postpone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// An agent waits for the answer.
    Waited,
    /// The agent has gone on, and still wants the answer.
    Posted,
    /// No agent wants the answer now.
    Abandoned,
    /// It is answered, and no agent has the answers yet.
    Undelivered,
    Delivered,
}

impl Listing {
    pub(super) fn new(open: Vec<&Round>, answered: Vec<&Round>, problems: Vec<String>) -> Self {
        let projects: Vec<_> = open.iter().chain(&answered).map(|round| round.origin().project.as_path()).collect();
        let entry = |round: &Round| Entry::new(round, &projects);
        // One may have ended this very moment.
        let mut open: Vec<_> = open.into_iter().map(entry).filter(|entry| entry.state <= State::Abandoned).collect();
        open.sort_by_key(|entry| entry.state);
        Self { open, answered: answered.into_iter().map(entry).collect(), problems }
    }

    /// Those that an agent wants an answer to.
    pub fn waiting(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.open.iter().filter(|entry| entry.is_waiting())
    }

    pub fn abandoned(&self) -> impl Iterator<Item = &Entry> {
        self.open.iter().filter(|entry| !entry.is_waiting())
    }

    /// The waiting round that follows this one, going round at the end. Never this one itself.
    pub fn next_after(&self, id: &str) -> Option<&Entry> {
        let later = self.waiting().skip_while(|entry| entry.id != id);
        later.chain(self.waiting()).find(|entry| entry.id != id)
    }
}

impl Entry {
    fn new(round: &Round, projects: &[&Path]) -> Self {
        let (origin, form) = (round.origin(), round.form());
        let state = match round.life() {
            Life::Waited => State::Waited,
            Life::Posted => State::Posted,
            Life::Abandoned => State::Abandoned,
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
            project: project_label(&origin.project, projects),
            path: origin.project.clone(),
            host: one_line(&clean(&origin.host)),
            summary: shortened(&summary, SUMMARY_CHARACTERS),
            questions: form.questions.len(),
            asked: created(round.id()).unwrap_or(SystemTime::UNIX_EPOCH),
            has_draft: state <= State::Abandoned && has_work(round),
            is_correction: round.corrects().is_some(),
            can_postpone: state == State::Waited && round.can_be_posted(),
        }
    }

    /// Whether an agent would be told if it were dismissed.
    pub fn is_expected(&self) -> bool {
        self.is_waiting() && !self.is_correction
    }

    pub fn is_waiting(&self) -> bool {
        self.state < State::Abandoned
    }
}

/// A correction starts from what was sent, which is no work yet.
pub fn has_work(round: &Round) -> bool {
    let draft = round.started_draft();
    let Some(sent) = round.corrected_outcome() else { return draft.is_some() };
    let start = Draft::from_outcome(round.form().clone(), &sent).preview();
    let is_changed =
        |now: Outcome| now.answers != start.answers || now.note != start.note || now.images.len() != start.images.len();
    draft.is_some_and(|draft| is_changed(draft.preview()))
}

/// The shortest end of a project's path that no other project's path ends with.
pub fn project_label(project: &Path, all: &[&Path]) -> String {
    let parts: Vec<_> = project.components().collect();
    let mut ends = (0..parts.len()).rev().map(|from| parts[from..].iter().collect::<PathBuf>());
    let end = ends.find(|end| all.iter().all(|other| *other == project || !other.ends_with(end)));
    one_line(&clean(&end.as_deref().unwrap_or(project).to_string_lossy()))
}
