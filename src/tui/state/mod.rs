//! The terminal form's state machine. Input and the time go in; the view draws what is here. The rules are the draft's.

mod act;
pub mod calendar;
mod digits;
mod flow;
mod list;
mod loose;
mod page;
mod typing;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::{Position, Rect};

use self::digits::Digits;
pub use self::list::{List, Row};
pub use self::page::Page;
pub use self::typing::{Completion, Slot};
use super::Wake;
use super::editor::Editor;
use super::input::Input;
use super::key::Key;
use super::keymap::{Action, Bindings, KeyMap};
use super::paths::Paths;
use super::sitting::Sitting;
use super::typeahead::{Arrival, STRAY, TypeaheadGuard};
use crate::answer::Draft;
use crate::config::Settings;
use crate::form::{Filter, Form};
use crate::round::Round;
use crate::source::{Loader, Transport};

/// What a driver tells the form about its surroundings.
pub struct Setup<'a> {
    pub settings: &'a Settings,
    pub transport: Arc<dyn Transport>,
    /// Called, from any thread, when the form should be ticked and drawn again.
    pub wake: Wake,
    pub arrival: Arrival,
    pub host_keys: &'a Bindings,
    /// Keys that a multiplexer keeps for itself. They work if they arrive, but no hint names them.
    pub taken_keys: &'static [&'static str],
    pub has_settings: bool,
    /// The terminal closes with the form, so it shows who asks, and a parting text has to be read in the form.
    pub alone: bool,
}

/// Something that only the driver can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open this text in the person's editor, and report back.
    Edit(String),
    Settings,
    Copy(String),
}

/// What stands in for the question or Review.
pub enum Overlay {
    /// Asks before cancelling.
    Cancel(List),
    Help(List),
    Reader,
    Collapsed,
    ClosingNotice,
}

/// What the last frame had room for, on which scrolling, paging and clicks depend.
#[derive(Default)]
pub struct FrameMetrics {
    /// How far the preview, or the text of an overlay, can scroll, and by how much at a time.
    pub scroll_limit: usize,
    pub scroll_step: usize,
    /// Some text is cut short, and has to be read in the reader.
    pub text_is_cut: bool,
    /// How many rows are in view, if not all.
    pub rows_in_view: Option<usize>,
    pub targets: Vec<(Rect, Target)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The question at this position, or Review.
    Tab(Option<usize>),
    /// This place in the list.
    Row(usize),
}

pub struct App {
    pub form: Arc<Form>,
    pub sitting: Sitting,
    pub typeahead: TypeaheadGuard,
    pub keys: KeyMap,
    pub hints: bool,
    pub alone: bool,
    pub pages: Vec<Page>,
    /// The position of the question on show; none on Review.
    pub at: Option<usize>,
    pub overlay: Option<Overlay>,
    /// Grows whenever what is on show is replaced, so that the view can drop what it has cached.
    pub visit: u64,
    pub scroll: usize,
    /// Shown until the next input.
    pub notice: Option<String>,
    pub completion: Option<Completion>,
    pub metrics: FrameMetrics,
    review: List,
    taken_keys: &'static [&'static str],
    has_settings: bool,
    editors: HashMap<Slot, Editor>,
    /// The field that is out in the person's editor.
    in_external_editor: Option<Slot>,
    digits: Option<Digits>,
    filter: Filter,
    paths: Paths,
    request: Option<Request>,
}

impl App {
    pub fn new(round: Round, setup: Setup) -> Self {
        let form = round.form().clone();
        let paths = Paths::new(round.origin().project.clone(), setup.wake.clone());
        let sitting = Sitting::new(round, setup.settings.review, setup.wake.clone());
        let page = |position| {
            let (wake, origins) = (setup.wake.clone(), &setup.settings.remote_origins);
            let loader = Loader::new(&sitting.draft, position, setup.transport.clone(), origins, move || wake());
            Page::new(form.clone(), position, sitting.draft.entry(position), loader)
        };
        let (keys, _) = KeyMap::new(setup.host_keys, &setup.settings.keys);
        let mut app = Self {
            pages: (0..form.questions.len()).map(page).collect(),
            form,
            sitting,
            typeahead: TypeaheadGuard::new(setup.arrival),
            keys,
            hints: setup.settings.hints,
            alone: setup.alone,
            at: None,
            overlay: None,
            visit: 0,
            scroll: 0,
            notice: super::binding_problems(setup.settings).into_iter().reduce(|all, error| all + "\n" + &error),
            completion: None,
            metrics: FrameMetrics::default(),
            review: List::default(),
            taken_keys: setup.taken_keys,
            has_settings: setup.has_settings,
            editors: HashMap::new(),
            in_external_editor: None,
            digits: None,
            filter: Filter::default(),
            paths,
            request: None,
        };
        app.go_to(Some(0));
        app
    }

    pub fn draft(&self) -> &Draft {
        &self.sitting.draft
    }

    pub fn page(&self) -> Option<&Page> {
        self.at.map(|at| &self.pages[at])
    }

    /// The question that has the keys: none on Review or under an overlay.
    pub fn focus(&self) -> Option<&Page> {
        self.page().filter(|_| self.overlay.is_none())
    }

    /// The option whose preview is on show: the highlighted one, or while a note is typed, the one that it is about.
    pub fn previewed(&self) -> Option<usize> {
        let (page, picks) = (self.page()?, &self.draft().entry(self.at?).picks);
        // Only a form's own options have previews, and there an index is the position plus one.
        let picked = picks.keys().next().filter(|_| page.remote.is_none()).map(|index| index - 1);
        page.highlighted().or(picked.filter(|position| *position < page.options().len()))
    }

    /// The rows that have the cursor.
    pub fn list(&self) -> &List {
        match (&self.overlay, self.at) {
            (Some(Overlay::Cancel(list) | Overlay::Help(list)), _) => list,
            (_, Some(at)) => &self.pages[at].list,
            (_, None) => &self.review,
        }
    }

    fn list_mut(&mut self) -> &mut List {
        match (&mut self.overlay, self.at) {
            (Some(Overlay::Cancel(list) | Overlay::Help(list)), _) => list,
            (_, Some(at)) => &mut self.pages[at].list,
            (_, None) => &mut self.review,
        }
    }

    pub fn is_collapsed(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Collapsed))
    }

    pub fn is_done(&self) -> bool {
        self.sitting.is_over() && !matches!(self.overlay, Some(Overlay::ClosingNotice))
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// When [`tick`](Self::tick) is due even if nothing happens.
    pub fn deadline(&self) -> Option<Instant> {
        self.digits.as_ref().and_then(Digits::sends_at)
    }

    /// A frame has reached the person.
    pub fn shown(&mut self, now: Instant) {
        self.sitting.sit();
        self.sitting.keep_stray(self.typeahead.stray());
        self.typeahead.show(now);
        match self.at {
            _ if self.overlay.is_some() => {}
            Some(at) => self.pages[at].displayed = true,
            None => self.review.body.iter().for_each(|row| {
                if let Row::Answer(question) = row {
                    self.pages[*question].displayed = true;
                }
            }),
        }
    }

    /// Takes in the time, and what has changed outside: the round, remote options, the project's files.
    pub fn tick(&mut self, now: Instant) {
        if self.sitting.is_over() {
            return;
        }
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.digits = None;
            self.send();
        }
        self.follow_loader();
        if self.completion.as_ref().is_some_and(Completion::is_waiting) {
            self.complete();
        }
        // What comes back from the person's editor has to be kept first.
        if self.in_external_editor.is_none() {
            if self.sitting.has_ended_elsewhere() {
                self.use_filter();
                self.sitting.draft = self.with_loose_text();
            }
            self.sitting.follow(self.pages.iter().any(Page::is_filtered) || !self.text(Slot::Reason).is_empty());
        }
        self.keep_notice_open();
    }

    pub fn input(&mut self, input: Input, now: Instant) {
        if self.is_done() || !self.typeahead.admits(&input, now) {
            return;
        }
        self.sitting.sit();
        self.notice = None;
        let was_over = self.sitting.is_over();
        if !self.take_back(&input, now) {
            match input {
                Input::Key(key) => self.press(key, now),
                Input::Paste(text) => self.paste(&text),
            }
        }
        self.follow_loader();
        self.save();
        if !was_over {
            self.keep_notice_open();
        }
    }

    /// A click selects and never sends.
    pub fn click(&mut self, position: Position) {
        let Some((_, target)) = self.metrics.targets.iter().find(|(area, _)| area.contains(position)) else { return };
        if self.sitting.is_over() {
            return;
        }
        let target = *target;
        (self.digits, self.notice, self.completion) = (None, None, None);
        // A click that wakes the form may have been meant to focus the window.
        if self.typeahead.is_inert() {
            return;
        }
        match target {
            Target::Tab(tab) if tab.is_none_or(|at| self.draft().is_asked(at)) => self.go_to(tab),
            Target::Row(place) if place < self.list().len() => {
                self.move_cursor(place);
                self.focus().and_then(Page::highlighted).into_iter().for_each(|position| self.select(position));
            }
            _ => {}
        }
        // Until the next frame, the rows on show are not known.
        self.metrics.targets.clear();
        self.save();
    }

    fn press(&mut self, key: Key, now: Instant) {
        let awaited_sending = self.deadline().is_some();
        let earlier_digits = self.digits.take();
        // A chord that the help names works from there, and from the reader.
        let is_chord = key.text().is_none() && self.keys.actions(key).any(|action| !matches!(action, Action::Edit(_)));
        if is_chord && matches!(self.overlay, Some(Overlay::Help(_) | Overlay::Reader)) && self.meaning(key).is_none() {
            self.set_overlay(None);
        }
        match (self.meaning(key), key.text()) {
            (Some(Action::Enter), _) if awaited_sending => self.send(),
            (Some(action), text) => {
                self.act(action);
                // After `j` has moved onto a field, another `j` has to move on.
                if text.is_some() && matches!(action, Action::Up | Action::Down) {
                    self.list_mut().editing = false;
                }
            }
            (None, Some(digit)) if self.option_for(digit).is_some() => self.pick_by_digit(digit, earlier_digits, now),
            (None, Some(character)) => self.type_text(character.encode_utf8(&mut [0; 4])),
            (None, None) => {}
        }
    }

    /// What the key does now. In a text, a character is only ever text.
    pub fn meaning(&self, key: Key) -> Option<Action> {
        if key.text().is_some() && self.is_typing() {
            return None;
        }
        self.keys.actions(key).find(|action| self.can(*action))
    }

    /// The key to name for an action, if one does it now.
    pub fn key_for(&self, action: Action) -> Option<Key> {
        let arrives = |key: &Key| !self.taken_keys.iter().any(|name| key.is(name));
        self.keys.keys(action).filter(arrives).find(|key| self.meaning(*key) == Some(action))
    }

    fn follow_loader(&mut self) {
        let Some(at) = self.at else { return };
        let page = &mut self.pages[at];
        if page.follow_loader(&mut self.filter) {
            page.remote.iter().for_each(|(loader, _)| loader.fill_default(&mut self.sitting.draft));
            self.visit += 1;
        }
    }

    /// Keeps a parting text, or typing that was meant for the prompt, on show where the terminal would close over it.
    fn keep_notice_open(&mut self) {
        if !self.alone || !self.sitting.is_over() {
            return;
        }
        if !self.sitting.has_parting_text() && !self.typeahead.stray().trim().is_empty() {
            self.sitting.part_with(STRAY, self.typeahead.take_stray().trim_end().to_owned());
        }
        if self.sitting.has_parting_text() {
            self.typeahead.open();
            self.set_overlay(Some(Overlay::ClosingNotice));
        }
    }

    fn set_overlay(&mut self, overlay: Option<Overlay>) {
        (self.overlay, self.scroll, self.completion) = (overlay, 0, None);
        self.visit += 1;
    }
}
