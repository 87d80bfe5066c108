//! Runs `__test__/scenarios/table.json` against the session alone. The terminal's tests run it with their own driver.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Q1, open, said, stored};
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::form::{OptionIndex, QuestionIndex};
use crate::round::Round;
use crate::session::{Cursor, Edit, Keystroke, LeftOver, Next, RunEnd, Session, Slot};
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

pub fn run_all<D: Driver>(surface: &str) {
    let table = include_str!("../../../__test__/scenarios/table.json").replace("$API", "https://api.example");
    let table: Value = serde_json::from_str(&table).unwrap();
    let settings = Settings { remote_origins: vec!["https://api.example".into()], ..Settings::default() };
    for scenario in table["scenarios"].as_array().unwrap() {
        let field = |key: &str| scenario["on"][surface].get(key).unwrap_or(&scenario[key]);
        let (name, folder) = (&scenario["name"], tempfile::tempdir().unwrap());
        if let Some(text) = scenario["earlier"].as_str() {
            open(&stored(folder.path(), &scenario["call"]).0)
                .apply(Edit::SetText(Slot::Text(Q1), text.into()))
                .unwrap();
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
        if let Some(expected) = open.as_str().or(open[surface].as_str()) {
            assert!(round.outcome().is_none_or(|it| it.answers.is_empty()), "{name} was sent");
            assert!(shown.contains(expected), "{name}: no {expected:?} in\n{shown}");
            continue;
        }
        let outcome = round.outcome().unwrap_or_else(|| panic!("{name} was not sent:\n{shown}"));
        match field("picks").as_u64() {
            Some(count) => assert_eq!(outcome.answers[0].selected.len() as u64, count, "{name}"),
            None => assert_eq!(json!(said(&round).lines().collect::<Vec<_>>()), *field("sent"), "{name}"),
        }
    }
}

/// The least that a surface keeps: the question, the cursor and the field that has the keys.
struct Bare {
    session: Session,
    at: Option<QuestionIndex>,
    cursor: Option<usize>,
    field: Option<Slot>,
    now: Instant,
}

impl Bare {
    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Question(at) => {
                self.session.mark_seen(at);
                let entry = self.session.draft().entry(at);
                self.cursor = self.session.list(at).and_then(|list| list.start(entry));
                (self.at, self.field) = (Some(at), None);
            }
            Next::Review => {
                self.session.mark_reviewed();
                self.at = None;
            }
            Next::Send => self.step("Send", ""),
        }
    }

    fn write(&mut self, at: QuestionIndex, text: &str) {
        if self.field.is_none() {
            self.session.apply(Edit::StartTyping(at)).unwrap();
        }
        let slot = *self.field.get_or_insert(self.session.typing_slot(at));
        let before = if self.session.typing_replaces(at) { "" } else { self.session.text(slot) };
        self.session.apply(Edit::SetText(slot, format!("{before}{text}"))).unwrap();
    }
}

impl Driver for Bare {
    fn start(round: Round, settings: &Settings, transport: Arc<dyn Transport>) -> Self {
        let session = Session::new(round, settings, Some(&transport), Arc::new(|| ()));
        let mut bare = Self { session, at: None, cursor: None, field: None, now: Instant::now() };
        bare.go(Next::Question(Q1));
        bare
    }

    fn session(&self) -> &Session {
        &self.session
    }

    fn character(&mut self, character: char) {
        match self.session.type_text(self.at.filter(|_| self.field.is_none()), &character.to_string(), false, self.now)
        {
            Keystroke::Picked { position, next } => {
                self.cursor = Some(position);
                self.go(if next == Next::Send { Next::Stay } else { next });
            }
            Keystroke::StartsText { question, text, .. } => {
                self.go(Next::Question(question));
                self.write(question, &text);
            }
            Keystroke::Other => self.write(self.at.unwrap(), &character.to_string()),
        }
    }

    fn step(&mut self, name: &str, argument: &str) {
        let (at, session) = (self.at.unwrap_or(Q1), &mut self.session);
        match (name, session.end_digits(self.now)) {
            ("Enter", RunEnd::WentOn) => {}
            ("Enter", _) if session.is_left_over(LeftOver::Enter, self.now) => {}
            ("Twice", _) => {
                self.step("Enter", "");
                self.session.enter_went_on(self.at, self.now);
                self.step("Enter", "");
            }
            ("Enter", RunEnd::Other) if self.at.is_some() => {
                let in_row = session.table(at).map(|(_, it)| it.named().unwrap_or(session.start_in_row(at, it.row())));
                self.field.take_if(|_| in_row.is_some());
                let cursor = match (self.field, in_row.or(self.cursor)) {
                    (Some(Slot::Filter(_)), _) => Cursor::Filter,
                    (None, Some(position)) => Cursor::Option(OptionIndex::at(position)),
                    _ => Cursor::Field,
                };
                let next = session.take(at, cursor);
                self.go(next);
            }
            ("Enter" | "Send", _) => match session.send() {
                Err(crate::session::Blocked::Unseen(_)) => self.go(Next::Review),
                Err(blocked) => self.go(Next::Question(blocked.question().unwrap())),
                Ok(()) => {}
            },
            ("Pick", _) => {
                let option = session.option_named(at, argument).unwrap();
                session.apply(Edit::Pick(at, option)).unwrap();
            }
            ("SelectAll", _) => session.apply(Edit::SelectAll(at)).unwrap(),
            ("Recommend", _) => session.apply(Edit::Recommend).unwrap(),
            ("Restore", _) => session.apply(Edit::Restore).unwrap(),
            ("Explain", _) => session.elaborate().unwrap(),
            _ => panic!("no step {name}"),
        }
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        if self.session.sends_at().is_some_and(|at| at <= self.now) {
            self.step("Send", "");
        }
        self.session.refresh();
    }

    fn on_show(&self) -> String {
        let problem = self.at.and_then(|at| self.session.problem(at)).map(|problem| problem.to_string());
        let ending = self.session.ending().map(|ending| ending.notice().message);
        format!("{problem:?} {ending:?} {}", crate::session::review::unsent_in_words(self.session.draft()))
    }
}

#[test]
fn every_scenario_holds_for_the_session() {
    run_all::<Bare>("session");
}
