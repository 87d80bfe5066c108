//! The terminal form's state machine. Input and the time go in; the view draws what is here. The rules are the session's.

mod act;
pub mod calendar;
mod flow;
mod list;
mod movement;
mod page;
mod typing;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::{Position, Rect};

pub use self::list::{List, Row};
pub use self::page::Page;
pub use self::typing::Completion;
use super::Wake;
use super::editor::Editor;
use super::input::Input;
use super::key::Key;
use super::keymap::{Action, Bindings, KeyMap};
use super::paths::Paths;
use super::typeahead::{Arrival, STRAY, TypeaheadGuard};
use crate::answer::Draft;
use crate::config::Settings;
use crate::form::{Form, PerQuestion, Question, QuestionIndex};
use crate::round::Round;
use crate::session::{ClosingNotice, Edit, Keystroke, Next, OptionList, RunEnd, Session, Slot};
use crate::source::Transport;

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
    /// The terminal closes with the form, so it shows who asks, and a closing notice has to be read in the form.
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
    Closing(ClosingNotice),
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
    /// A question, or Review.
    Tab(Option<QuestionIndex>),
    /// This place in the list.
    Row(usize),
}

pub struct App {
    pub form: Arc<Form>,
    pub session: Session,
    pub typeahead: TypeaheadGuard,
    pub keys: KeyMap,
    pub hints: bool,
    pub alone: bool,
    pub pages: PerQuestion<Page>,
    /// The question on show; none on Review.
    pub at: Option<QuestionIndex>,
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
    paths: Paths,
    request: Option<Request>,
}

impl App {
    pub fn new(round: Round, setup: Setup) -> Self {
        let form = round.form().clone();
        let paths = Paths::new(round.origin().project.clone(), setup.wake.clone());
        let session = Session::new(round, setup.settings, Some(&setup.transport), setup.wake.clone());
        let (keys, _) = KeyMap::new(setup.host_keys, &setup.settings.keys);
        let mut app = Self {
            pages: form.indexes().map(|question| Page::new(&session, question)).collect(),
            form,
            session,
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
            paths,
            request: None,
        };
        app.show(Some(QuestionIndex::FIRST));
        app
    }

    pub fn draft(&self) -> &Draft {
        self.session.draft()
    }

    pub fn page(&self) -> Option<&Page> {
        self.at.map(|at| &self.pages[at])
    }

    /// The question that has the keys: none on Review or under an overlay.
    pub fn focus(&self) -> Option<&Page> {
        self.page().filter(|_| self.overlay.is_none())
    }

    /// The question on show, also under an overlay.
    pub fn question(&self) -> Option<&Question> {
        self.at.map(|at| &self.form[at])
    }

    /// The options of the question on show, also under an overlay.
    pub fn options(&self) -> Option<&OptionList> {
        self.session.list(self.at?)
    }

    pub fn focused_question(&self) -> Option<&Question> {
        self.question().filter(|_| self.overlay.is_none())
    }

    pub fn focused_options(&self) -> Option<&OptionList> {
        self.options().filter(|_| self.overlay.is_none())
    }

    /// The option of a short list that the text being typed names. It is drawn with the cursor, and Enter picks it.
    pub fn named_option(&self) -> Option<usize> {
        Some(self.focused_options().filter(|list| !list.is_long())?.highlight()?.position)
    }

    /// The option whose preview is on show: the highlighted one, or while a note is typed, the one that it is about.
    pub fn previewed(&self) -> Option<usize> {
        let picked = || self.options()?.options().position_of(*self.draft().entry(self.at?).picks.keys().next()?);
        self.named_option().or(self.page()?.highlighted()).or_else(picked)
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
        self.session.is_over() && !matches!(self.overlay, Some(Overlay::Closing(_)))
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// When [`tick`](Self::tick) is due even if nothing happens.
    pub fn deadline(&self) -> Option<Instant> {
        self.session.sends_at()
    }

    /// A frame has reached the person.
    pub fn shown(&mut self, now: Instant) {
        self.session.show();
        self.session.keep_stray(self.typeahead.stray());
        self.typeahead.show(now);
        match self.at {
            _ if self.overlay.is_some() => {}
            Some(at) => self.session.mark_seen(at),
            None => self.session.mark_reviewed(),
        }
    }

    /// Takes in the time, and what has changed outside: the round, remote options, the project's files.
    pub fn tick(&mut self, now: Instant) {
        if self.session.is_over() {
            return;
        }
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.session.end_digits(now);
            self.end(Session::send);
        }
        if self.completion.as_ref().is_some_and(Completion::is_waiting) {
            self.complete();
        }
        // What comes back from the person's editor has to be kept first.
        if self.in_external_editor.is_none() {
            self.session.refresh();
        }
        self.follow_session();
        self.keep_notice_open();
    }

    pub fn input(&mut self, input: Input, now: Instant) {
        if self.is_done() || !self.typeahead.admits(&input, now) {
            return;
        }
        self.session.show();
        self.notice = None;
        let was_over = self.session.is_over();
        match input {
            Input::Key(key) => self.press(key, now),
            Input::Paste(text) if self.type_digits(&text, true, now) => {}
            Input::Paste(text) => self.paste(&text),
        }
        self.follow_session();
        self.session.save();
        if !was_over {
            self.keep_notice_open();
        }
    }

    /// A click selects and never sends.
    pub fn click(&mut self, position: Position, now: Instant) {
        let Some((_, target)) = self.metrics.targets.iter().find(|(area, _)| area.contains(position)) else { return };
        // A click that wakes the form may have been meant to focus the window.
        if self.session.is_over() || self.typeahead.is_inert() {
            return;
        }
        let target = *target;
        (self.notice, self.completion) = (None, None);
        self.session.end_digits(now);
        match target {
            Target::Tab(tab) if tab.is_none_or(|at| self.draft().is_asked(at)) => self.go_to(tab),
            Target::Row(place) if place < self.list().len() => {
                self.list_mut().move_to(place);
                match self.option_under_cursor() {
                    Some((at, option)) if self.form[at].is_multi() => self.apply(Edit::Toggle(at, option)),
                    Some((at, option)) => self.apply(Edit::Pick(at, option)),
                    None => {}
                }
                self.move_cursor(self.list().cursor);
            }
            _ => {}
        }
        // Until the next frame, the rows on show are not known.
        self.metrics.targets.clear();
        self.session.save();
    }

    fn press(&mut self, key: Key, now: Instant) {
        // A chord that the help names works from there, and from the reader.
        let is_chord = key.text().is_none() && self.keys.actions(key).any(|action| !matches!(action, Action::Edit(_)));
        if is_chord && matches!(self.overlay, Some(Overlay::Help(_) | Overlay::Reader)) && self.meaning(key).is_none() {
            self.set_overlay(None);
        }
        let (meaning, text) = (self.meaning(key), key.text().map(String::from));
        let is_bound_digit = meaning.is_some() && key.text().is_some_and(|it| it.is_ascii_digit());
        if text.as_ref().is_some_and(|text| !is_bound_digit && self.type_digits(text, false, now)) {
            return;
        }
        match (meaning, text, self.session.end_digits(now)) {
            (Some(Action::Enter), _, RunEnd::AwaitsSending) => self.end(Session::send),
            (Some(Action::Enter), _, RunEnd::WentOn) => {}
            (Some(action), text, _) => {
                self.act(action);
                // After `j` has moved onto a field, another `j` has to move on.
                if text.is_some() && matches!(action, Action::Up | Action::Down) {
                    self.list_mut().editing = false;
                }
            }
            (None, Some(text), _) => self.type_text(&text),
            (None, None, _) => {}
        }
    }

    /// Lets the session take the text as a digit that picks, or as the rest of what digits began. False if it is neither.
    fn type_digits(&mut self, text: &str, is_paste: bool, now: Instant) -> bool {
        let list = self.at.filter(|_| self.overlay.is_none() && !self.list().editing);
        match self.session.type_text(list, text, is_paste, now) {
            Keystroke::Picked { position, next } => {
                self.list_mut().move_to_row(Row::Option(position));
                self.scroll = 0;
                if let Some(at) = list {
                    self.pages[at].note_cursor(&self.session);
                }
                // The form is sent when the time is up, or at Enter.
                self.follow(if next == Next::Send { Next::Stay } else { next });
            }
            Keystroke::StartsText { question, text, restarts } => {
                for question in restarts {
                    self.pages[question].restart(&self.session);
                }
                self.show(Some(question));
                self.list_mut().editing = false;
                self.start_typing();
                self.paste(&text);
            }
            Keystroke::Other => return false,
        }
        true
    }

    /// Makes an edit, and shows why if it is refused.
    fn apply(&mut self, edit: Edit) {
        if let Some(at) = self.at {
            self.pages[at].note_cursor(&self.session);
        }
        self.notice = self.session.apply(edit).err().map(|problem| problem.to_string());
        self.follow_session();
    }

    /// What the key does now. In a text, a character is only ever text.
    pub fn meaning(&self, key: Key) -> Option<Action> {
        match (key.text(), &self.overlay) {
            (Some('q'), Some(Overlay::Reader)) => return Some(Action::Back),
            (Some(' '), Some(Overlay::Reader)) => return Some(Action::PageDown),
            (Some(_), _) if self.is_typing() => return None,
            _ => {}
        }
        self.keys.actions(key).find(|action| self.can(*action))
    }

    /// The key to name for an action, if one does it now.
    pub fn key_for(&self, action: Action) -> Option<Key> {
        let arrives = |key: &Key| !self.taken_keys.iter().any(|name| key.is(name));
        self.keys.keys(action).filter(arrives).find(|key| self.meaning(*key) == Some(action))
    }

    /// Brings the rows on show in line with the session's list.
    fn follow_session(&mut self) {
        let Some(at) = self.at else { return };
        // Positions change only when a server replies, and with them the texts that the view has wrapped.
        if self.pages[at].follow(&self.session) && self.options().is_some_and(|list| list.remote().is_some()) {
            self.visit += 1;
        }
    }

    /// Keeps a closing notice, or typing that was meant for the prompt, on show where the terminal would close over it.
    fn keep_notice_open(&mut self) {
        let Some(ending) = self.session.ending().filter(|_| self.alone) else { return };
        let mut notice = if ending.is_as_meant() { ClosingNotice::default() } else { ending.notice() };
        if notice.text.is_empty() && !self.typeahead.stray().trim().is_empty() {
            notice.message = format!("{} {STRAY}", notice.message).trim_start().to_owned();
            notice.text = self.typeahead.take_stray().trim_end().to_owned();
        }
        if !notice.text.is_empty() {
            self.typeahead.open();
            self.set_overlay(Some(Overlay::Closing(notice)));
        }
    }

    fn set_overlay(&mut self, overlay: Option<Overlay>) {
        (self.overlay, self.scroll, self.completion) = (overlay, 0, None);
        self.visit += 1;
    }
}
