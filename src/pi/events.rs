//! The payloads on `pi.events`. An answer that another extension submits passes the same rules as the person's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Deserialize;
use serde_json::{Value, json};

use super::session::Request;
use crate::answer::{Draft, Outcome, TooLong};
use crate::form::{Form, Pick, Question, clean_paste, from_json, quoted};
use crate::round::{Delivery, Round};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum Response {
    Answer {
        #[serde(default)]
        mode: Mode,
        answers: BTreeMap<String, Given>,
        #[serde(default)]
        note: String,
    },
    Cancel {
        #[serde(default)]
        reason: String,
    },
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Submit,
    Elaborate,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
struct Given {
    values: Vec<String>,
    #[serde(alias = "customText")]
    text: String,
    note: String,
    option_notes: BTreeMap<String, String>,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("No form with this flowId is open.")]
    NotFound,
    #[error("{0}")]
    Request(String),
    #[error("{0}")]
    Answer(String),
}

impl From<TooLong> for Refusal {
    fn from(error: TooLong) -> Self {
        Self::Answer(error.to_string())
    }
}

fn about(request: &Request, round: &Round, time: &str) -> Value {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    let mut event = json!({ "version": VERSION, "flowId": round.id(), "source": request.source, time: now });
    if let Some(id) = &request.tool_call_id {
        event["toolCallId"] = json!(id);
    }
    event
}

pub fn started(request: &Request, round: &Round) -> Value {
    let mut event = about(request, round, "createdAt");
    event["form"] = json!(round.form().without_secrets().to_call());
    event
}

/// The outcome is null after an abort.
pub fn completed(request: &Request, round: &Round, outcome: Option<&Outcome>) -> Value {
    let mut event = about(request, round, "completedAt");
    event["outcome"] = json!(outcome);
    event
}

/// Ends the round as the payload says, and gives the `submit-result`.
pub fn submit(round: Option<&Round>, payload: &str) -> Value {
    let payload: Value = from_json(payload).unwrap_or_default();
    let refusal = finish(round, &payload).err();
    let mut result = json!({
        "version": VERSION, "requestId": payload["requestId"], "flowId": payload["flowId"], "ok": refusal.is_none(),
    });
    if let Some(refusal) = refusal {
        result["error"] = json!(match refusal {
            Refusal::NotFound => "flow_not_found",
            Refusal::Request(_) => "invalid_request",
            Refusal::Answer(_) => "invalid_answer",
        });
        result["message"] = refusal.to_string().into();
    }
    result
}

fn finish(round: Option<&Round>, payload: &Value) -> Result<(), Refusal> {
    if !payload["requestId"].is_string() || !payload["flowId"].is_string() {
        return Err(Refusal::Request("Send { requestId, flowId, response }; both ids are strings.".into()));
    }
    let response =
        Response::deserialize(&payload["response"]).map_err(|error| Refusal::Request(format!("response: {error}")))?;
    let round = round.filter(|round| payload["flowId"] == round.id()).ok_or(Refusal::NotFound)?;
    match round.finish(outcome(round.form(), response)?) {
        Delivery::Late => Err(Refusal::NotFound),
        _ => Ok(()),
    }
}

fn outcome(form: &Arc<Form>, response: Response) -> Result<Outcome, Refusal> {
    let (mode, answers, note) = match response {
        Response::Cancel { reason } => return Ok(Outcome::cancelled(&clean_paste(&reason))),
        Response::Answer { mode, answers, note } => (mode, answers, note),
    };
    if let Some(id) = answers.keys().find(|id| form.questions.iter().all(|question| question.id != **id)) {
        return Err(Refusal::Answer(format!("There is no question {}.", quoted(id))));
    }
    let mut draft = Draft::new(form.clone());
    draft.set_round_note(&note)?;
    for (position, question) in form.questions.iter().enumerate() {
        if let Some(given) = answers.get(&question.id) {
            apply(&mut draft, position, question, given)?;
        }
    }
    match mode {
        Mode::Submit => draft.send().map_err(|problem| Refusal::Answer(problem.to_string())),
        Mode::Elaborate => Ok(draft.elaborate()),
    }
}

/// The draft would quietly mend what is refused here, as it does for a person who changes their mind.
fn apply(draft: &mut Draft, position: usize, question: &Question, given: &Given) -> Result<(), Refusal> {
    let refuse = |why: &str| Refusal::Answer(format!("Question {} {why}.", quoted(&question.id)));
    let option =
        |value: &String| pick(question, value).ok_or_else(|| refuse(&format!("has no value {}", quoted(value))));
    let has_text = !given.text.trim().is_empty();
    if !draft.is_asked(position) {
        return Err(refuse("is not asked, given the other answers"));
    }
    if has_text && !draft.takes_text(position) {
        return Err(refuse("takes no own answer"));
    }
    if question.is_single() && given.values.len() + usize::from(has_text) > 1 {
        return Err(refuse("takes one value or one text"));
    }
    draft.unpick_all(position);
    for value in &given.values {
        draft.pick(position, option(value)?);
    }
    draft.set_answer_text(position, &given.text)?;
    draft.set_note(position, &given.note)?;
    for (value, note) in &given.option_notes {
        draft.set_option_note(position, option(value)?, note)?;
    }
    Ok(())
}

/// By value, or in a tree whose values repeat, by path.
fn pick(question: &Question, value: &str) -> Option<Pick> {
    let options = &question.choice()?.options;
    let mut by_value = (0..options.len()).filter(|&position| options[position].value == value);
    match (by_value.next(), by_value.next()) {
        (Some(position), None) => Some(options.pick(position)),
        _ => (0..options.len()).map(|position| options.pick(position)).find(|pick| pick.label == value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::format;
    use crate::form::{WarnAt, read_value};

    fn round() -> Round {
        let call = json!([
            { "id": "db", "question": "Which?", "options": ["A", "B"], "allowOther": false, "default": "A" },
            { "id": "size", "question": "Size?", "type": "number", "max": 9, "when": { "id": "db", "is": ["B"] } },
        ]);
        Round::transient(read_value(call, WarnAt::default()).unwrap().form)
    }

    fn answer(round: &Round, answers: Value) -> Value {
        let response = json!({ "kind": "answer", "answers": answers });
        submit(Some(round), &json!({ "requestId": "r", "flowId": round.id(), "response": response }).to_string())
    }

    #[test]
    fn an_answer_that_breaks_a_rule_is_refused_and_leaves_the_round_open() {
        let round = round();
        for (answers, message) in [
            (json!({ "other": {} }), "There is no question \"other\"."),
            (json!({ "db": { "values": ["C"] } }), "has no value \"C\""),
            (json!({ "db": { "values": ["A", "B"] } }), "takes one value"),
            (json!({ "db": { "text": "C" } }), "takes no own answer"),
            (json!({ "size": { "text": "1" } }), "is not asked"),
            (json!({ "db": { "values": ["B"] }, "size": { "text": "10" } }), "out of range"),
        ] {
            let result = answer(&round, answers);
            assert_eq!(result["error"], "invalid_answer");
            assert!(result["message"].as_str().unwrap().contains(message), "{result}");
        }
        assert_eq!(round.outcome(), None);
    }

    #[test]
    fn a_malformed_payload_is_an_invalid_request() {
        let round = round();
        assert_eq!(answer(&round, json!({ "db": { "value": "A" } }))["error"], "invalid_request");
        for payload in ["", "null", "[]", r#"{"requestId":"r","flowId":"f"}"#] {
            assert_eq!(submit(Some(&round), payload)["error"], "invalid_request");
        }
    }

    #[test]
    fn the_first_sound_answer_ends_the_round() {
        let round = round();
        let answers = json!({ "db": { "values": ["B"], "optionNotes": { "A": "slow" } }, "size": { "text": "3" } });
        assert_eq!(answer(&round, answers.clone())["ok"], true);
        let text = "[Q1 db] Which?\n [2] B\n [Note on 1: A] slow\n[Q2 size] Size?\n [Text] 3";
        assert_eq!(format(&round.outcome().unwrap()), text);
        assert_eq!(answer(&round, answers)["error"], "flow_not_found");
    }
}
