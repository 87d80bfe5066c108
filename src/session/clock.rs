//! The guards against keys that were meant for something else. A guard ignores a key or sets it aside, and says so.
//! It never changes what a key means.

use std::time::{Duration, Instant};

use super::{Effect, Intent, Place, Problem, Session, wording};
use crate::form::{QuestionIndex, clean_paste};
use crate::round::random_name;

/// Enter and Space take nothing this soon after a question or Review has come up.
pub const SECOND_ENTER: Duration = Duration::from_millis(250);
/// A silence of this length ends a run of keys.
pub const PAUSE: Duration = Duration::from_millis(400);

/// How the form came to have the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrival {
    /// The person opened it.
    #[default]
    Asked,
    /// It stands where another form has only just stood, so the first keys may still be meant for that.
    Following,
    /// The person opened it with a digit, and may press Enter out of habit.
    ByDigit,
    Unasked,
    /// Unasked, and the person is known to be typing.
    Interrupting,
}

/// What a surface has on show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// What Enter or Space would take is scrolled away or covered.
    pub hides_cursor: bool,
    /// The question's own file does not fit.
    pub file_scrolls: bool,
    /// The questions on a page, which shows them side by side and has no Review. `None` for a frame of one question.
    pub page: Option<Vec<QuestionIndex>>,
    /// The [`Session::version`] that it shows, if it may lag.
    pub version: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Guard {
    #[default]
    Open,
    /// The form has come unasked. A key before the first pause makes it inert.
    FirstKeys,
    /// Every key is set aside, until a click, or a Tab that follows a pause.
    Inert,
    /// A key was ignored. Those that follow are set aside until a pause, so that no answer lands on the wrong question.
    SettingAside,
}

#[derive(Default)]
pub(super) struct Clock {
    guard: Guard,
    /// The form has the keyboard, and has yet to be drawn.
    is_undrawn: bool,
    /// When the form was first drawn, or last set a key aside.
    quiet_since: Option<Instant>,
    /// When the question or Review came up, until the person does something there, and whether it has been drawn.
    place_since: Option<(Instant, bool)>,
    wants_second_enter: bool,
    /// A host's own form reports none.
    sight: Option<Sight>,
    /// What was typed and set aside.
    stray: String,
    /// Names that text in the draft, where other surfaces keep theirs.
    stray_name: Option<String>,
}

impl Clock {
    /// A surface that reports no frames has no keys of its own to guard.
    pub(super) fn start_place(&mut self, at: Instant) {
        self.place_since = self.quiet_since.map(|_| (at, false));
    }

    pub(super) fn has_sight(&self) -> bool {
        self.sight.is_some()
    }

    pub(super) fn is_page(&self) -> bool {
        self.sight.as_ref().is_some_and(|sight| sight.page.is_some())
    }

    pub(super) fn file_scrolls(&self) -> bool {
        self.sight.as_ref().is_some_and(|sight| sight.file_scrolls)
    }

    pub(super) fn hides_cursor(&self) -> bool {
        self.sight.as_ref().is_some_and(|sight| sight.hides_cursor)
    }

    fn has_paused(&self, at: Instant) -> bool {
        !self.is_undrawn && self.quiet_since.is_none_or(|since| at >= since + PAUSE)
    }

    fn see(&mut self, sight: Sight, at: Instant) {
        if std::mem::take(&mut self.is_undrawn) {
            (self.quiet_since, self.place_since) = (Some(at), Some((at, true)));
        }
        // A frame may take a while, and keys that came meanwhile are read only afterwards.
        if let Some((_, false)) = self.place_since.filter(|_| sight.page.is_none()) {
            self.place_since = Some((at, true));
        }
        self.sight = Some(sight);
    }

    /// Whether the key is for the form. Otherwise it has been set aside, or has woken the form.
    fn admits(&mut self, intent: &Intent, at: Instant) -> bool {
        let has_paused = self.has_paused(at);
        match self.guard {
            Guard::Inert if has_paused && matches!(intent, Intent::Next) => {
                self.guard = Guard::Open;
                return false;
            }
            Guard::Open | Guard::FirstKeys | Guard::SettingAside if has_paused => self.guard = Guard::Open,
            Guard::FirstKeys => self.guard = Guard::Inert,
            Guard::Open | Guard::Inert | Guard::SettingAside => {}
        }
        if self.guard == Guard::Open && !self.is_undrawn {
            return true;
        }
        self.set_aside(intent);
        self.quiet_since = Some(at);
        // Whoever typed before the form was drawn may be typing still.
        if self.guard == Guard::Open && !self.stray.is_empty() {
            self.guard = Guard::SettingAside;
        }
        false
    }

    fn set_aside(&mut self, intent: &Intent) {
        match intent {
            Intent::Type(text) | Intent::Paste(text) | Intent::Line(text) => self.stray.push_str(&clean_paste(text)),
            Intent::Next if !self.stray.is_empty() => self.stray.push('\t'),
            Intent::Erase => self.stray.truncate(crate::form::after_backspace(&self.stray).len()),
            Intent::Enter if !self.stray.is_empty() && !self.stray.ends_with('\n') => self.stray.push('\n'),
            _ => {}
        }
    }
}

impl Session {
    pub fn guard(&self) -> Guard {
        self.clock.guard
    }

    /// Whether a key at this time would be set aside. A surface then passes on even those that it handles itself.
    pub fn guards_keys(&self, at: Instant) -> bool {
        match self.clock.guard {
            Guard::Open => self.clock.is_undrawn,
            Guard::Inert => true,
            Guard::FirstKeys | Guard::SettingAside => !self.clock.has_paused(at),
        }
    }

    /// What was typed and set aside. It is in no outcome, and belongs back in the prompt that it was meant for.
    pub fn stray(&self) -> &str {
        self.clock.stray.trim_end_matches('\n')
    }

    /// Deals with an intent that is the guards' own, or that they stop.
    pub(super) fn guard_input(&mut self, intent: &Intent, at: Instant) -> Option<Effect> {
        match intent {
            Intent::Arrive(arrival) => self.arrive(*arrival),
            Intent::Shown(sight) => self.see(sight, at),
            // The click that wakes a form may have been meant to focus the window.
            Intent::Point if std::mem::take(&mut self.clock.guard) == Guard::Inert => return Some(Effect::Ignored),
            Intent::Point => self.clock.wants_second_enter = false,
            // These are no keys, or have been carried out in a field already.
            Intent::Write(..)
            | Intent::Replace { .. }
            | Intent::Attach { .. }
            | Intent::UnfinishedLine(_)
            | Intent::Focus(_) => {
                if !matches!(intent, Intent::UnfinishedLine(line) if line.is_empty()) {
                    (self.clock.place_since, self.clock.wants_second_enter) = (None, false);
                }
                return None;
            }
            _ if !self.clock.admits(intent, at) => {
                self.keep_stray();
                return Some(Effect::Ignored);
            }
            _ => return self.ignore_early_key(intent, at),
        }
        Some(Effect::Done)
    }

    fn arrive(&mut self, arrival: Arrival) {
        let clock = &mut self.clock;
        clock.is_undrawn = true;
        clock.wants_second_enter |=
            matches!(arrival, Arrival::Following | Arrival::ByDigit) || self.round.follows_another();
        clock.guard = match (arrival, clock.guard) {
            (Arrival::Interrupting, _) | (_, Guard::Inert) => Guard::Inert,
            (Arrival::Unasked | Arrival::Following, _) => Guard::FirstKeys,
            (Arrival::Asked | Arrival::ByDigit, _) => Guard::Open,
        };
    }

    fn see(&mut self, sight: &Sight, at: Instant) {
        let seen: Vec<_> = match (&sight.page, self.visit.place) {
            (Some(on_page), _) => self.form().indexes().filter(|question| on_page.contains(question)).collect(),
            (None, _) if sight.hides_cursor || self.dialog.is_some() => Vec::new(),
            (None, Place::Question(question)) => vec![question],
            (None, Place::Review) => self.draft.asked().collect(),
        };
        for question in &seen {
            self.questions[*question].is_seen = true;
        }
        let shows_round = sight.page.is_some() || (self.visit.place == Place::Review && !seen.is_empty());
        let is_on_show = |place: Place| place.question().map_or(shows_round, |question| seen.contains(&question));
        self.changed_elsewhere
            .retain(|(place, since)| !is_on_show(*place) || sight.version.is_some_and(|it| it < *since));
        self.clock.see(sight.clone(), at);
        self.show();
    }

    fn ignore_early_key(&mut self, intent: &Intent, at: Instant) -> Option<Effect> {
        let is_enter = matches!(intent, Intent::Enter) || matches!(intent, Intent::Line(line) if line.is_empty());
        let is_space =
            matches!(intent, Intent::Toggle) || matches!(intent, Intent::Type(it) if self.is_space_at_list(it));
        let is_first = std::mem::take(&mut self.clock.wants_second_enter);
        let problem = match self.clock.place_since {
            _ if !(is_enter || is_space) || self.dialog.is_some() || self.is_over() => None,
            Some((since, _)) if at < since + SECOND_ENTER => Some(Problem::TooSoon),
            _ if is_enter && self.clock.hides_cursor() && !self.is_typing() => Some(Problem::OutOfView),
            _ if is_enter && is_first => Some(Problem::EnterAgain(wording::what_enter_takes(self, intent))),
            _ => None,
        };
        match &problem {
            None => self.clock.place_since = None,
            Some(Problem::EnterAgain(_)) => self.clock.start_place(at),
            Some(_) => (self.clock.guard, self.clock.quiet_since) = (Guard::SettingAside, Some(at)),
        }
        self.clock.wants_second_enter = is_first && matches!(problem, Some(Problem::TooSoon | Problem::OutOfView));
        self.refusal = Some(problem?);
        Some(Effect::Ignored)
    }

    /// Saves what was set aside, since the window that shows it may close.
    fn keep_stray(&mut self) {
        if !self.clock.stray.is_empty() || self.clock.stray_name.is_some() {
            self.draft.set_stray(self.clock.stray_name.get_or_insert_with(random_name), &self.clock.stray);
            self.push_changes();
        }
    }
}
