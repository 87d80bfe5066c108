//! Drives the form as a person would, with a clock that the test moves.

mod choices;
mod explain;
mod fields;
mod guards;
mod hints;
mod images;
mod kinds;
mod layouts;
mod line;
mod looks;
#[cfg(unix)]
mod panic;
mod property;
mod reader;
mod remote;
mod review_lines;
mod rounds;
mod scenarios;
mod typing;
mod typist;

use std::sync::{Arc, LazyLock, mpsc};
use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub use self::remote::Api;
use super::input::Input;
use super::key::Key;
use super::state::{App, Setup};
use super::view::{Frame, View};
use super::{Arrival, Bindings, Theme};
use crate::answer::Status;
use crate::config::Settings;
use crate::form;
use crate::round::Round;
use crate::session::SECOND_ENTER;
pub use crate::session::tests::{Q1, form, said};
use crate::source::Transport;
use crate::system::{Desktop, Environment, Os};

/// Quicker than the guards' 400 ms, as typing is.
const BETWEEN_KEYS: Duration = Duration::from_millis(50);

/// The tests leave the clipboard of whoever runs them alone.
static NO_DESKTOP: LazyLock<Desktop> = LazyLock::new(|| Desktop::named_by(Os::Linux, Environment::default()));

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn database() -> Value {
    json!({ "header": "Database", "question": "Which database?", "options": [
        { "label": "SQLite", "description": "One file", "recommended": true }, "Postgres", "MySQL",
    ] })
}

pub fn scope() -> Value {
    json!({ "header": "Scope", "question": "What is in scope?", "multiSelect": true,
        "options": ["Auth", "Billing", "Admin", "Public API"] })
}

pub fn regions(count: usize) -> Value {
    json!({ "question": "Where?", "options": (1..=count).map(|n| format!("Region {n:02}")).collect::<Vec<_>>() })
}

/// The question with these fields added or replaced.
pub fn with(mut question: Value, fields: Value) -> Value {
    question.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    question
}

#[derive(Default)]
pub struct Start {
    pub settings: Value,
    pub arrival: Arrival,
    pub alone: bool,
    /// Keys that are pressed before the first frame.
    pub early_keys: &'static str,
    pub has_settings: bool,
    pub api: Arc<Api>,
}

impl Start {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        let read = |key: &str| self.settings.get(key).cloned();
        settings.review = read("review").map_or(settings.review, |value| serde_json::from_value(value).unwrap());
        settings.keys = read("keys").map_or(settings.keys, |value| serde_json::from_value(value).unwrap());
        settings.hints = read("hints").is_none_or(|value| value == true);
        settings
    }

    pub fn ask(self, call: Value) -> Person {
        self.join(Round::transient(form(call)))
    }

    pub fn join(self, round: Round) -> Person {
        self.join_with(round, &self.settings(), self.api.clone())
    }

    pub fn join_with(&self, round: Round, settings: &Settings, transport: Arc<dyn Transport>) -> Person {
        let (wake, wakes) = mpsc::channel();
        let setup = Setup {
            keyboard: Default::default(),
            settings,
            transport,
            wake: Arc::new(move || _ = wake.send(())),
            arrival: self.arrival,
            host_keys: &Bindings::new(),
            has_settings: self.has_settings,
            alone: self.alone,
        };
        let (app, view, now) = (App::new(round.clone(), setup), View::default(), Instant::now());
        let mut person =
            Person { app, view, round, wakes, now, size: (80, 18), screen: String::new(), caret: None, frame: None };
        person.app.clipboard.desktop = || &NO_DESKTOP;
        person.app.browser.opens_browser = false;
        for name in self.early_keys.split_whitespace() {
            person.app.input(Input::Key(name.parse().unwrap()), now);
        }
        person.wait(0);
        person
    }
}

pub fn ask(call: Value) -> Person {
    Start::default().ask(call)
}

pub struct Person {
    pub app: App,
    pub round: Round,
    pub screen: String,
    pub caret: Option<(u16, u16)>,
    pub frame: Option<Frame>,
    view: View,
    wakes: mpsc::Receiver<()>,
    pub now: Instant,
    size: (u16, u16),
}

impl Person {
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.app.tick();
        let frame = self.view.draw(&mut self.app, self.size.0, self.size.1);
        self.app.shown(self.now);
        let lines = Theme::default().lines(&frame.buffer, None);
        self.screen = lines.iter().map(|line| form::clean(line).trim_end().to_owned()).collect::<Vec<_>>().join("\n");
        self.caret = frame.caret.filter(|caret| caret.is_shown).map(|caret| caret.position.into());
        self.frame = Some(frame);
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.now += BETWEEN_KEYS;
        self.app.input(input, self.now);
        self.wait(0)
    }

    /// A person looks at a question before they press Enter or Space at it.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        names.split(' ').fold(self, |person, name| {
            person.now += if ["enter", "space"].contains(&name) { SECOND_ENTER } else { Duration::ZERO };
            person.at_once(name)
        })
    }

    pub fn at_once(&mut self, names: &str) -> &mut Self {
        names.split(' ').fold(self, |person, name| person.input(Input::Key(name.parse().unwrap())))
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |person, character| person.input(Input::Key(Key::typing(character))))
    }

    pub fn pastes(&mut self, text: &str) -> &mut Self {
        self.input(Input::Paste(text.into()))
    }

    pub fn clicks(&mut self, text: &str) -> &mut Self {
        let found =
            self.screen.lines().zip(0..).find_map(|(line, y)| Some((line[..line.find(text)?].chars().count(), y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {text:?} in\n{}", self.screen));
        self.app.click((x as u16, y).into(), self.now);
        self.wait(0)
    }

    /// The width, and the most lines that the form may take.
    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self.wait(0)
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen.contains(text), "no {text:?} in\n{}", self.screen);
        self
    }

    #[track_caller]
    pub fn misses(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen.contains(text), "{text:?} in\n{}", self.screen);
        self
    }

    /// Draws again at each wake until the text is there.
    #[track_caller]
    pub fn awaits(&mut self, text: &str) -> &mut Self {
        while !self.screen.contains(text) && self.wakes.recv_timeout(Duration::from_secs(60)).is_ok() {
            self.wait(0);
        }
        self.sees(text)
    }

    #[track_caller]
    pub fn has_not_sent(&mut self) -> &mut Self {
        assert_eq!(self.round.outcome(), None);
        self
    }

    #[track_caller]
    pub fn has_said(&mut self, lines: &str) {
        assert!(self.app.is_done(), "the form is still open:\n{}", self.screen);
        assert_eq!(said(&self.round), lines);
    }

    #[track_caller]
    pub fn has_ended(&mut self, status: Status, note: Option<&str>) {
        let outcome = self.round.outcome().unwrap_or_else(|| panic!("the form is still open:\n{}", self.screen));
        assert_eq!((outcome.status, outcome.note.as_deref()), (status, note));
    }
}
