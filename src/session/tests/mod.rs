//! The session, driven with no surface.

mod one_draft;
mod readings;
mod restore;
pub mod scenarios;
mod search;
mod sharing_model;
pub mod typing;

use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::{Effect, Intent, Session, Sight};
use crate::config::Settings;
use crate::form::{self, Form, QuestionIndex, WarnAt};
use crate::round::{Origin, Participant, Record, Round, RoundStore};

pub const Q1: QuestionIndex = QuestionIndex(0);

pub fn form(call: Value) -> Form {
    form::read_value(call, WarnAt::default()).unwrap().form
}

pub fn open(round: &Round) -> Session {
    let mut session = Session::new(round.clone(), &Settings::default(), None, Arc::new(|| ()));
    act(&mut session, Intent::Shown(Sight::default()));
    session
}

/// Does it, and expects no refusal.
#[track_caller]
pub fn act(session: &mut Session, intent: Intent) {
    assert_eq!(session.input(intent, Instant::now()), Effect::Done);
}

/// A round on disk, for as long as its agent waits. Ids of one millisecond have no order, so it takes a new one.
pub fn stored(folder: &std::path::Path, call: &Value) -> (Round, (Participant, Participant)) {
    std::thread::sleep(std::time::Duration::from_millis(2));
    let origin = Origin { project: "/code/potato".into(), host: "Codex".into(), conversation: "1".into() };
    let (round, agent, call) = RoundStore::at(folder).add(form(call.clone()), Record { origin, ..Record::default() });
    (round, (agent, call))
}

/// The lines of what was said, without those of the questions or the instruction.
pub fn said(round: &Round) -> String {
    let text = crate::answer::notation(&round.outcome().expect("the round has not ended"));
    let lines = text.lines().filter(|line| !line.starts_with("[Q") && !line.starts_with("The user wants"));
    lines.map(str::trim_start).collect::<Vec<_>>().join("\n")
}
