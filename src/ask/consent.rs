//! Asks once whether agents may use the form at all.
//!
//! The question goes in front of the first form, whose own questions follow from a Yes. So it shows on whichever
//! surface that form gets, and outlives a call as any question does.

use std::sync::LazyLock;

use serde_json::json;

use super::turned_off;
use crate::answer::Outcome;
use crate::config::{Config, Host, Store, StoreError};
use crate::form::{CONSENT_ID, Expected, Form, Question, WarnAt, When, read_value};
use crate::round::Round;

/// The position of Yes among a `confirm`'s options.
const YES: usize = 0;

/// The question by itself, for a host that can ask it before any call.
pub static FORM: LazyLock<Form> = LazyLock::new(|| {
    let call = json!({
        "id": CONSENT_ID,
        "header": "Allow",
        "question": "Let your agents ask you questions through ask-user-more?",
        "description": "You are asked once. Drafts stay on this machine, and only what you send goes to the agent.",
        "type": "confirm",
        "required": true,
    });
    read_value(call, WarnAt::default()).expect("the consent question is valid").form
});

pub fn is_consent(question: &Question) -> bool {
    FORM.questions.first() == Some(question)
}

pub fn put_first(form: &mut Form) {
    for question in &mut form.questions {
        match &mut question.when {
            Some(when) => when.question += 1,
            none => *none = Some(When { question: 0, is: vec![Expected::Option(YES)] }),
        }
    }
    form.questions.splice(..0, FORM.questions.iter().cloned());
}

fn is_asked_in(round: &Round) -> bool {
    round.form().questions.first().is_some_and(is_consent)
}

/// A Yes counts even if the agent's questions are then cancelled. A No counts only once it is sent.
fn reply(round: &Round) -> Option<bool> {
    match round.outcome().filter(Outcome::was_sent) {
        Some(outcome) => outcome.answers.first()?.selected.first().map(|pick| pick.index == YES + 1),
        None => round.draft().entry(0).is_picked(YES + 1).then_some(true),
    }
}

/// Stores the person's reply, if the round asked for one. An old round never overrules what has been set since.
pub fn remember(round: &Round) -> Result<(), StoreError> {
    match Some(round).filter(|round| is_asked_in(round)).and_then(reply) {
        Some(allowed) if Config::load(&Host::Other).settings.enabled.is_none() => {
            Store::Own.set(&[("enabled", allowed.into())])
        }
        _ => Ok(()),
    }
}

/// The outcome of the agent's own questions.
pub fn settle(round: &Round, mut outcome: Outcome) -> Outcome {
    if is_asked_in(round) && outcome.was_sent() && !outcome.answers.is_empty() {
        let note = outcome.answers.remove(0).note;
        if reply(round) == Some(false) {
            outcome = turned_off();
        }
        outcome.note = [outcome.note, note].into_iter().flatten().reduce(|first, second| format!("{first}\n{second}"));
    }
    if let Err(error) = remember(round) {
        outcome.warnings.push(format!("The user's consent could not be stored, so it will be asked again: {error}"));
    }
    outcome
}
