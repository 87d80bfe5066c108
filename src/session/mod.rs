//! One person filling in one form: every rule of answering, with no terminal or HTML in it.
//!
//! `Draft` says what a valid answer is, and `Session` how one comes about. A surface reports what the person does, and
//! keeps only its cursor, scrolling, focus, keys and drawing.

mod digits;
mod edit;
mod ending;
mod explain;
mod flow;
mod handover;
mod left_over;
mod line;
mod list;
mod naming;
mod pick;
mod problem;
mod rank;
mod restore;
pub mod review;
mod search;
mod table;
#[cfg(test)]
pub mod tests;
mod text;
pub mod wording;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use self::digits::DigitRun;
pub use self::digits::{DIGIT_PAUSE, Keystroke, RunEnd};
pub use self::edit::{Edit, Load};
pub use self::ending::{Cause, ClosingNotice, Ending, Leave};
pub use self::flow::{Cursor, Next};
pub use self::left_over::{LeftOver, SECOND_ENTER, SPACE_AFTER_DIGIT};
pub use self::list::OptionList;
pub use self::naming::DigitMeaning;
pub use self::problem::{Blocked, Problem};
pub use self::table::TableState;
pub use self::text::Slot;
use crate::answer::Draft;
use crate::config::{Review, Settings};
use crate::form::{Form, PerQuestion, QuestionIndex};
use crate::round::{DraftWriter, Life, Round};
use crate::source::{Loader, Transport};

/// Says, from any thread, that something has changed: call [`Session::refresh`] and draw again.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// A key that comes this soon after a form has taken the keyboard unasked was meant for something else.
pub const FIRST_KEYS: std::time::Duration = std::time::Duration::from_millis(400);

pub struct Session {
    round: Round,
    draft: Draft,
    review: Review,
    /// Nothing for a field or a table.
    lists: PerQuestion<Option<OptionList>>,
    tables: PerQuestion<Option<TableState>>,
    progress: PerQuestion<Progress>,
    /// The question was opened from Review, so finishing it leads back there.
    returns_to_review: bool,
    /// Why the last thing that the person tried at this question did nothing.
    refusal: Option<(QuestionIndex, Problem)>,
    /// What these fields show, which is too long for the draft.
    too_long: BTreeMap<Slot, String>,
    /// Files that could not be attached, each with the reason, and whether sending has stopped for them once.
    refused_images: (Vec<String>, bool),
    /// A line that is being typed on a line-by-line surface. It is saved, and not yet part of the draft.
    unfinished_line: Option<(Slot, String)>,
    digits: Option<DigitRun>,
    /// The key that would still belong to the last question, and until when.
    left_over: Option<(LeftOver, std::time::Instant)>,
    /// Unsent work of earlier rounds, until the person restores or declines it.
    earlier: Option<Draft>,
    /// The draft as this session found it, to tell whether anything was said here.
    opening: Draft,
    /// Present while the form is on show.
    writer: Option<DraftWriter>,
    /// Another surface has the form for now, and will say how it ends.
    is_away: bool,
    ending: Option<Ending>,
    _listener: AbortOnDropHandle<()>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    seen: bool,
    /// The person has tried to go on from here or to send. Before that, a broken rule is no mistake yet.
    checked: bool,
}

impl Session {
    /// Without a transport no options are loaded, and a remote question takes a typed answer.
    pub fn new(round: Round, settings: &Settings, transport: Option<&Arc<dyn Transport>>, wake: Wake) -> Self {
        let (form, draft) = (round.form().clone(), round.draft());
        let list = |question| {
            let wake = wake.clone();
            let origins = &settings.remote_origins;
            let loader = transport.and_then(|it| Loader::new(&draft, question, it.clone(), origins, move || wake()));
            OptionList::new(form.clone(), question, draft.entry(question), loader)
        };
        let mut session = Self {
            lists: form.indexes().map(list).collect(),
            tables: form.indexes().map(|it| Some(TableState::new(form[it].table()?, draft.entry(it)))).collect(),
            progress: form.indexes().map(|_| Progress::default()).collect(),
            review: settings.review,
            returns_to_review: false,
            refusal: None,
            too_long: BTreeMap::new(),
            refused_images: Default::default(),
            unfinished_line: None,
            digits: None,
            left_over: None,
            earlier: round.earlier_work(),
            opening: draft.clone(),
            draft,
            writer: None,
            is_away: false,
            ending: None,
            _listener: round.on_change(move || wake()),
            round,
        };
        session.follow_draft();
        session
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn form(&self) -> &Arc<Form> {
        self.round.form()
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn list(&self, question: QuestionIndex) -> Option<&OptionList> {
        self.lists[question].as_ref()
    }

    /// Earlier work that the person has neither restored nor declined.
    pub fn offer(&self) -> Option<&Draft> {
        self.earlier.as_ref()
    }

    pub fn refused_images(&self) -> &[String] {
        &self.refused_images.0
    }

    /// Says that text which a pick took the place of will not go out, since it may have been a condition.
    pub fn passed_over(&self) -> Option<String> {
        Some(self.draft.work().passed_over.as_str()).filter(|text| !text.is_empty()).map(wording::passed_over)
    }

    /// Tells the round that the form is on show.
    pub fn show(&mut self) {
        if self.writer.is_none() && self.ending.is_none() {
            self.writer = Some(self.round.open_writer());
        }
    }

    pub fn mark_seen(&mut self, question: QuestionIndex) {
        self.progress[question].seen = true;
    }

    /// Saves the draft. This also counts as activity, which restarts the time limit.
    pub fn save(&self) {
        if let Some(writer) = self.writer.as_ref().filter(|_| !self.is_away) {
            writer.save(&self.draft_as_typed());
        }
    }

    /// Saves what was typed while the form was inert, since the window that shows it may close.
    pub fn keep_stray(&mut self, text: &str) {
        if self.draft.work().stray != text {
            self.draft.set_stray(text);
            match self.ending {
                Some(_) => self.round.open_writer().save(&self.draft),
                None => self.save(),
            }
        }
    }

    /// Takes in what has changed outside: remote options, and the round.
    pub fn refresh(&mut self) {
        if self.ending.is_none() && !self.is_away {
            self.follow_loaders();
            self.follow_round();
        }
    }

    /// Brings the lists in line with the draft, after any change to it.
    fn follow_draft(&mut self) {
        self.follow_rankings();
        self.follow_loaders();
    }

    /// Every question that is asked loads what it may, so that its default does not depend on a visit.
    fn follow_loaders(&mut self) {
        for question in self.form().indexes() {
            let Some(list) = self.lists[question].as_mut().filter(|list| list.remote().is_some()) else { continue };
            if let Some(loader) = list.loader().filter(|_| self.draft.is_asked(question)) {
                loader.show();
            }
            if list.follow_loader()
                && let Some(loader) = list.loader()
            {
                loader.fill_default(&mut self.draft);
                self.refusal.take_if(|(at, _)| *at == question);
            }
        }
    }

    /// What is wrong around the form, for as long as it is.
    pub fn trouble(&self) -> Option<String> {
        self.round.storage_problem().or_else(|| self.is_abandoned().then(|| wording::abandoned(&self.round).into()))
    }

    pub fn is_abandoned(&self) -> bool {
        self.ending.is_none() && self.round.life() == Life::Abandoned
    }
}
