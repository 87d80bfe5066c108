//! Asks once whether agents may use the form at all.
//!
//! The question goes in front of the first form, whose own questions follow from a Yes. So it shows on whichever
//! surface that form gets, and outlives a call as any question does.

use std::sync::LazyLock;

use serde_json::json;

use super::turned_off;
use crate::answer::Outcome;
use crate::config::Store;
use crate::form::{Expected, Form, Question, WarnAt, When, read_value};
use crate::round::Round;

/// The position of Yes among a `confirm`'s options.
const YES: usize = 0;

/// The question by itself, for a host that can ask it before any call.
pub static FORM: LazyLock<Form> = LazyLock::new(|| {
    let call = json!({
        "id": "ask-user-more:consent",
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

/// Stores the person's reply, if the round asked for one, and gives the outcome of the agent's own questions.
pub fn settle(round: &Round, mut outcome: Outcome) -> Outcome {
    if !round.form().questions.first().is_some_and(is_consent) {
        return outcome;
    }
    let reply = outcome.was_sent().then(|| outcome.answers.remove(0));
    let allowed = match &reply {
        Some(reply) => reply.selected.first().map(|pick| pick.index == YES + 1),
        // They said Yes and then cancelled the agent's questions.
        None => round.draft().entry(0).is_picked(YES + 1).then_some(true),
    };
    if allowed == Some(false) {
        outcome = turned_off();
    }
    if let Some(note) = reply.and_then(|reply| reply.note) {
        outcome.note = Some(outcome.note.map_or_else(|| note.clone(), |rest| format!("{rest}\n{note}")));
    }
    if let Some(Err(error)) = allowed.map(|allowed| Store::Own.set(&[("enabled", allowed.into())])) {
        outcome.warnings.push(format!("The user's consent could not be stored, so it will be asked again: {error}"));
    }
    outcome
}
