//! What the server keeps for the browser that was let in: the draft, the lists, and how the round ended.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use tokio::sync::Notify;

use super::Options;
use super::edit::{Edit, Slot};
use super::listing::Listing;
use crate::answer::{Draft, Image, Outcome};
use crate::form::{Choice, Filter};
use crate::round::{Delivery, DraftWriter, Round, State};
use crate::source::Loader;

pub enum Ending {
    /// The person ended the round on this page.
    Here(Outcome, Delivery),
    /// Another surface ended it, or the time limit.
    Elsewhere(Outcome),
    /// The agent took the question back.
    Withdrawn,
}

pub struct Session {
    pub round: Round,
    pub options: Options,
    pub draft: Draft,
    /// One for each question; none for a field.
    pub listings: Vec<Option<Listing>>,
    /// Earlier work on this form that the person has neither restored nor dismissed.
    pub earlier: Option<Draft>,
    /// What these fields show, which is too long for the draft.
    pub refused: BTreeMap<Slot, String>,
    /// The question that the last edit stopped at although it breaks no rule, and why.
    pub held_up: Option<(usize, &'static str)>,
    pub image_problem: Option<String>,
    /// Questions that the person has tried to leave or to send. Before that, a missing answer is no mistake.
    pub judged: Vec<bool>,
    pub ending: Option<Ending>,
    /// Grows with every change.
    pub version: u64,
    /// The number of each tab's last edit.
    tabs: HashMap<u32, u64>,
    seat: Option<DraftWriter>,
    filter: Filter,
    loaded: Arc<Notify>,
}

impl Session {
    /// `loaded` is notified when a remote list has changed.
    pub fn new(round: Round, options: Options, loaded: Arc<Notify>) -> Self {
        let questions = round.form().questions.len();
        let mut session = Self {
            draft: round.draft(),
            earlier: round.earlier_work(),
            seat: Some(round.sit()),
            round,
            options,
            listings: Vec::new(),
            refused: BTreeMap::new(),
            held_up: None,
            image_problem: None,
            judged: vec![false; questions],
            ending: None,
            version: 0,
            tabs: HashMap::new(),
            filter: Filter::default(),
            loaded,
        };
        session.listings = (0..questions).map(|question| session.listing(question)).collect();
        session.refresh();
        session
    }

    fn listing(&self, question: usize) -> Option<Listing> {
        let choice = self.round.form().questions[question].choice()?;
        let Options { settings, transport, .. } = &self.options;
        let loaded = Arc::clone(&self.loaded);
        let wake = move || loaded.notify_one();
        let loader = Loader::new(&self.draft, question, Arc::clone(transport), &settings.remote_origins, wake);
        Some(Listing::new(choice, self.draft.entry(question), loader, self.version + 1))
    }

    /// Applies an edit, unless this tab has sent it before. Returns the id of the element that the focus should go to.
    pub fn apply(&mut self, tab: u32, seq: u64, edit: Edit) -> Option<String> {
        let last = self.tabs.entry(tab).or_default();
        if seq <= *last {
            return None;
        }
        *last = seq;
        self.held_up = None;
        let focus = edit.apply(self);
        self.seat.iter().for_each(|seat| seat.save(&self.as_typed()));
        self.refresh();
        focus
    }

    /// The draft, with each answer that is being typed into a filter.
    pub fn as_typed(&self) -> Draft {
        let mut draft = self.draft.clone();
        for (question, _, listing) in self.lists() {
            if listing.is_own_answer(draft.entry(question)) {
                // If it is too long to add, it stays in the filter.
                let _ = draft.add_text(question, listing.query.trim());
            }
        }
        draft
    }

    /// Each question that is a choice.
    pub fn lists(&self) -> impl Iterator<Item = (usize, &Choice, &Listing)> {
        let questions = self.round.form().questions.iter().zip(&self.listings).enumerate();
        questions.filter_map(|(at, (question, listing))| Some((at, question.choice()?, listing.as_ref()?)))
    }

    /// Catches up with the round and the remote lists, and starts a new version.
    pub fn refresh(&mut self) {
        for question in 0..self.listings.len() {
            let Some(Listing { remote: Some(remote), .. }) = &self.listings[question] else { continue };
            if self.draft.is_asked(question) {
                remote.loader.show();
            }
            if remote.is_stale() {
                self.arrange(question);
            }
        }
        self.version += 1;
        match (&self.seat, self.round.state()) {
            (Some(_), State::Ended(outcome)) => self.end(Ending::Elsewhere(outcome)),
            (Some(seat), _) if seat.is_unwanted(&self.as_typed()) => self.end(Ending::Withdrawn),
            _ => {}
        }
    }

    /// Works a question's rows out again, for the next version.
    pub fn arrange(&mut self, question: usize) {
        let choice = self.round.form().questions[question].choice();
        let Some((listing, choice)) = self.listings[question].as_mut().zip(choice) else { return };
        listing.arrange(choice, &mut self.filter, self.version + 1);
        listing.remote.iter().for_each(|remote| remote.loader.fill_default(&mut self.draft));
    }

    /// Takes the earlier work over wherever the person has said nothing yet.
    pub fn restore(&mut self) {
        let Some(earlier) = self.earlier.take() else { return };
        for question in 0..self.listings.len() {
            let entry = self.draft.entry(question);
            if !entry.touched && entry.note.is_empty() && entry.option_notes.is_empty() {
                self.draft.revert(question, earlier.entry(question).clone());
                self.listings[question] = self.listing(question);
            }
        }
        if self.draft.note().is_empty() {
            // It was within the limit when it was typed.
            let _ = self.draft.set_round_note(earlier.note());
        }
        earlier.images().iter().for_each(|image| self.draft.add_image(image.clone()));
    }

    pub fn finish(&mut self, outcome: Outcome) {
        let Some(seat) = &self.seat else { return };
        seat.save(&self.as_typed());
        match seat.finish(outcome.clone()) {
            // The refresh after the edit finds who came first.
            Delivery::Late if self.round.outcome().is_some() => {}
            delivery => self.end(Ending::Here(outcome, delivery)),
        }
    }

    pub fn withdraw(&mut self) {
        self.refresh();
        if self.ending.is_none() {
            self.end(Ending::Withdrawn);
        }
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.seat = None;
    }

    pub fn image(&self, name: &str) -> Option<&Image> {
        self.draft.images().iter().find(|image| image_name(image) == name)
    }
}

/// What the page calls an image.
pub fn image_name(image: &Image) -> &str {
    Path::new(&image.path).file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
