//! Runs `__test__/scenarios/table.json` against the session alone. The terminal's tests run it with their own driver.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Q1, act, open, said, stored};
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::form::QuestionIndex;
use crate::round::Round;
use crate::session::{Arrival, Intent, Session, Side, Sight, Slot, Stop, Target};
use crate::source::{self, Reply, Request, Transport, Unreachable};

pub trait Driver {
    fn start(round: Round, settings: &Settings, transport: Arc<dyn Transport>) -> Self;
    fn session(&self) -> &Session;
    fn character(&mut self, character: char);
    fn step(&mut self, name: &str, argument: &str);
    /// Lets this much time pass, and takes in what has changed.
    fn wait(&mut self, milliseconds: u64);
    fn on_show(&self) -> String;
}

/// Lists two animals. A search fails at `/fails`, and at `/endless` has page after page of others.
struct Animals;

impl Transport for Animals {
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        let param = |name| request.url.query_pairs().find(|(key, _)| key == name).unwrap_or_default().1.into_owned();
        let page: usize = param("page").parse().unwrap();
        let (status, body) = match (param("q").as_str(), request.url.path()) {
            ("", _) => (200, if page == 1 { json!(["Ant", "Bee"]) } else { json!([]) }),
            (_, "/fails") => (500, json!([])),
            _ => (200, json!([format!("Found {}", 2 * page - 1), format!("Found {}", 2 * page)])),
        };
        Box::pin(async move { Ok(Reply { status, location: None, body: body.to_string().into_bytes() }) })
    }
}

fn until_loaded(driver: &mut impl Driver) {
    let is_loading = |session: &Session| {
        session.form().indexes().filter_map(|it| session.list(it)?.status()).any(|it| *it == source::Status::Loading)
    };
    while is_loading(driver.session()) {
        std::thread::sleep(Duration::from_millis(2));
        driver.wait(0);
    }
}

pub fn run_scenario<D: Driver>(surface: &str, position: usize) {
    let table = include_str!("../../../__test__/scenarios/table.json").replace("$API", "https://api.example");
    let table: Value = serde_json::from_str(&table).unwrap();
    let settings = Settings { remote_origins: vec!["https://api.example".into()], ..Settings::default() };
    let scenario = &table["scenarios"][position];
    let field = |key: &str| scenario["on"][surface].get(key).unwrap_or(&scenario[key]);
    let (name, folder) = (&scenario["name"], tempfile::tempdir().unwrap());
    if let Some(text) = scenario["earlier"].as_str() {
        act(&mut open(&stored(folder.path(), &scenario["call"]).0), Intent::Write(Slot::Text(Q1), text.into()));
    }
    let (round, _agent) = stored(folder.path(), &scenario["call"]);
    let mut driver = D::start(round.clone(), &settings, Arc::new(Animals));
    until_loaded(&mut driver);
    for (number, piece) in field("does").as_str().unwrap().replace(" > ", "\0").split(['<', '>']).enumerate() {
        match (number % 2, piece.split_once(' ').unwrap_or((piece, ""))) {
            (0, _) => piece.replace('\0', " > ").chars().for_each(|character| driver.character(character)),
            (_, ("See", _)) => until_loaded(&mut driver),
            (_, ("Pause", _)) => driver.wait(450),
            (_, ("Elsewhere", _)) => _ = round.finish(Outcome::unanswered(Status::Answered, "")),
            (_, (step, argument)) => driver.step(step, argument),
        }
    }
    driver.wait(450);
    let (shown, open) = (driver.on_show(), field("open"));
    if let Some(expected) = open.as_str() {
        assert!(round.outcome().is_none_or(|it| it.answers.is_empty()), "{name} was sent");
        assert!(shown.contains(expected), "{name}: no {expected:?} in\n{shown}");
        return;
    }
    let outcome = round.outcome().unwrap_or_else(|| panic!("{name} was not sent:\n{shown}"));
    match field("picks").as_u64() {
        Some(count) => assert_eq!(outcome.answers[0].selected.len() as u64, count, "{name}"),
        None => assert_eq!(json!(said(&round).lines().collect::<Vec<_>>()), *field("sent"), "{name}"),
    }
}

/// Intents, with no surface.
struct Bare {
    session: Session,
    now: Instant,
}

impl Bare {
    fn input(&mut self, intent: Intent) {
        self.session.input(intent, self.now);
        self.session.input(Intent::Shown(Sight::default()), self.now);
    }
}

impl Driver for Bare {
    fn start(round: Round, settings: &Settings, transport: Arc<dyn Transport>) -> Self {
        let mut bare =
            Self { session: Session::new(round, settings, Some(&transport), Arc::new(|| ())), now: Instant::now() };
        bare.input(Intent::Arrive(Arrival::Asked));
        bare
    }

    fn session(&self) -> &Session {
        &self.session
    }

    fn character(&mut self, character: char) {
        self.wait(300);
        self.input(Intent::Type(character.into()));
    }

    fn step(&mut self, name: &str, argument: &str) {
        self.wait(300);
        let (place, at) = (self.session.place(), self.session.question().unwrap_or(QuestionIndex::FIRST));
        let intents = match name {
            "Enter" => vec![Intent::Enter],
            "Twice" => vec![Intent::Enter, Intent::Enter],
            "Pick" => vec![
                Intent::Click(Target::new(place, Stop::Option(self.session.option_named(at, argument).unwrap()))),
                Intent::Enter,
            ],
            "First" => vec![Intent::Read(at, Side::First), Intent::Enter],
            "Second" => vec![Intent::Read(at, Side::Second), Intent::Enter],
            "Undo" => vec![Intent::Undo],
            "Send" => vec![Intent::Send],
            "SelectAll" => vec![Intent::SelectAll(at)],
            "Recommend" => vec![Intent::Recommend],
            "Restore" => vec![Intent::Restore],
            "Explain" => vec![Intent::Explain(None)],
            _ => panic!("no step {name}"),
        };
        intents.into_iter().for_each(|intent| self.input(intent));
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.session.refresh();
    }

    fn on_show(&self) -> String {
        let problem = self.session.question().and_then(|at| self.session.problem(at)).map(|it| it.to_string());
        let ending = self.session.ending().map(|ending| ending.notice().message);
        format!("{problem:?} {ending:?} {}", crate::session::review::unsent_in_words(self.session.draft()))
    }
}

fn run(position: usize) {
    run_scenario::<Bare>("session", position);
}

include!(concat!(env!("OUT_DIR"), "/table_tests.rs"));
