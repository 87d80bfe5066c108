//! One person filling in one form: every rule of answering, with no terminal or HTML in it.
//!
//! `Draft` says what a valid answer is, and `Session` how one comes about. A surface turns keys and clicks into
//! intents, passes them to [`Session::input`], and draws what the session then holds.

mod chat;
mod clock;
mod cursor;
mod ending;
mod enter;
mod explain;
mod fill;
mod flow;
mod images;
mod intent;
mod line;
mod line_notes;
mod list;
mod movement;
mod naming;
mod pick;
mod problem;
mod question;
mod reading;
mod restore;
pub mod review;
mod search;
mod sharing;
mod table;
#[cfg(test)]
pub mod tests;
mod text;
mod whole_line;
pub mod wording;
mod words;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use self::clock::Clock;
pub use self::clock::{Arrival, Guard, PAUSE, SECOND_ENTER, Sight};
pub use self::cursor::{Cursor, Dialog, Place, Stop, Stops, Target};
pub use self::ending::{Cause, ClosingNotice, Ending, Leave};
pub use self::enter::{EnterAction, Then};
use self::fill::Undo;
use self::flow::Visit;
use self::images::RefusedImages;
pub use self::intent::{Effect, Intent, Load, Motion};
pub use self::line::Line;
pub use self::list::OptionList;
pub use self::problem::Problem;
use self::question::QuestionState;
pub use self::reading::Side;
pub use self::table::TableState;
pub use crate::answer::Slot;
use crate::answer::{Draft, OtherText};
use crate::config::{Review, Settings};
use crate::form::{Form, PerQuestion, QuestionIndex};
use crate::markup::Listing;
use crate::round::{DraftLink, EarlierWork, Life, OnShow, Round};
use crate::source::{Loader, Transport};

/// Says, from any thread, that something has changed: call [`Session::refresh`] and draw again.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Session {
    round: Round,
    /// The round's draft as this surface has it.
    draft: Draft,
    link: DraftLink,
    /// Counts the changes that were taken in from elsewhere.
    version: u64,
    /// The places that were changed elsewhere and have not been on show since, each with the version that did it.
    changed_elsewhere: Vec<(Place, u64)>,
    review: Review,
    questions: PerQuestion<QuestionState>,
    visit: Visit,
    review_cursor: Cursor,
    /// What stands in for the question or for Review, with its cursor.
    dialog: Option<(Dialog, Cursor)>,
    clock: Clock,
    /// Why the last input did nothing.
    refusal: Option<Problem>,
    undo: Option<Undo>,
    /// What these fields show, which is too long for the draft.
    too_long: BTreeMap<Slot, String>,
    refused_images: RefusedImages,
    /// The files that have been read into lines, by name.
    listings: RefCell<HashMap<String, Arc<Listing>>>,
    /// A line that is being typed on a line-by-line surface. The draft keeps it beside its field.
    unfinished_line: Option<OtherText>,
    /// Unsent work of earlier rounds, until the person restores or declines it.
    earlier: Option<EarlierWork>,
    /// Something was said here.
    has_edited: bool,
    /// Present while the form is on show.
    on_show: Option<OnShow>,
    /// Another surface has the form for now, and will say how it ends.
    is_away: bool,
    ending: Option<Ending>,
    was_over_at_first: bool,
    correction: Option<String>,
    _listener: AbortOnDropHandle<()>,
}

impl Session {
    /// Without a transport no options are loaded, and a remote question takes a typed answer.
    pub fn new(round: Round, settings: &Settings, transport: Option<&Arc<dyn Transport>>, wake: Wake) -> Self {
        let (form, wake_for_draft) = (round.form().clone(), wake.clone());
        let (draft, link) = round.link_to_draft(move || wake_for_draft());
        let state = |question| {
            let wake = wake.clone();
            let origins = &settings.remote_origins;
            let loader = transport.and_then(|it| Loader::new(&draft, question, it.clone(), origins, move || wake()));
            QuestionState::new(&draft, question, loader)
        };
        let mut session = Self {
            questions: form.indexes().map(state).collect(),
            review: settings.review,
            visit: Visit::first(&draft),
            review_cursor: Cursor::at_start(Stop::Send),
            dialog: None,
            clock: Clock::default(),
            refusal: None,
            undo: None,
            too_long: BTreeMap::new(),
            refused_images: RefusedImages::default(),
            listings: RefCell::default(),
            unfinished_line: None,
            earlier: round.earlier_work(),
            has_edited: false,
            link,
            version: 0,
            changed_elsewhere: Vec::new(),
            draft,
            on_show: None,
            is_away: false,
            ending: None,
            was_over_at_first: round.outcome().is_some(),
            correction: wording::correction(&round),
            _listener: round.on_change(move || wake()),
            round,
        };
        session.restart_questions();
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

    /// Tells the round that the form is on show.
    pub fn show(&mut self) {
        if self.on_show.is_none() && self.ending.is_none() {
            self.on_show = Some(self.round.put_on_show());
        }
    }

    /// The person is there, although they have changed nothing. That restarts the time limit.
    pub fn note_activity(&self) {
        if self.on_show.is_some() {
            self.link.note_activity();
        }
    }

    /// A host's own form changes the draft only once the person is known to have seen it.
    fn save(&mut self) {
        if self.on_show.is_some() {
            self.push_changes();
            self.note_activity();
        }
    }

    /// Takes in what has changed outside: the draft, remote options, and the round.
    pub fn refresh(&mut self) {
        if self.ending.is_none() && !self.is_away {
            self.exchange_changes();
            self.follow_draft();
            self.follow_round();
        }
    }

    /// What is wrong around the form, for as long as it is.
    pub fn trouble(&self) -> Option<String> {
        self.round.storage_problem().or_else(|| self.is_abandoned().then(|| wording::abandoned(&self.round).into()))
    }

    pub fn is_abandoned(&self) -> bool {
        self.ending.is_none() && self.round.life() == Life::Abandoned
    }

    /// The question that the person is at, also under a dialog.
    pub fn question(&self) -> Option<QuestionIndex> {
        self.visit.place.question()
    }
}
