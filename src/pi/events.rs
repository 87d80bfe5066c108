//! The payloads on `pi.events`. An answer that another extension submits passes the same rules as the person's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::log::{Request, Source};
use crate::answer::{BrokenRule, Outcome};
use crate::config::Settings;
use crate::form::{Form, OptionIndex, Picking, Question, QuestionIndex, from_json, quoted};
use crate::round::{Delivery, Round};
use crate::session::{Intent, Problem, Session, Slot};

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
    #[serde(rename = "elaborate")]
    Explain,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
struct Given {
    values: Vec<String>,
    #[serde(alias = "customText")]
    text: String,
    note: String,
    option_notes: BTreeMap<String, String>,
    /// In the order of the table's rows. One that is null or left off keeps its default.
    rows: Vec<Option<GivenRow>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GivenRow {
    values: Option<Vec<String>>,
    note: String,
}

#[derive(Debug, thiserror::Error)]
enum SubmitError {
    #[error("No form with this flowId is open.")]
    NotFound,
    #[error("{0}")]
    Request(String),
    #[error("{0}")]
    Answer(String),
}

impl From<Problem> for SubmitError {
    fn from(problem: Problem) -> Self {
        Self::Answer(problem.to_string())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
struct AboutFlow {
    #[cfg_attr(test, ts(type = "1"))]
    version: u32,
    flow_id: String,
    source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_call_id: Option<String>,
}

/// `ask-user-more:started`. A source's headers and cookies are left out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Started {
    #[serde(flatten)]
    about: AboutFlow,
    #[cfg_attr(test, ts(type = "Form"))]
    form: Value,
    #[cfg_attr(test, ts(type = "number"))]
    created_at: u64,
}

/// `ask-user-more:completed`. The outcome is null after an abort.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completed {
    #[serde(flatten)]
    about: AboutFlow,
    outcome: Option<Outcome>,
    #[cfg_attr(test, ts(type = "number"))]
    completed_at: u64,
}

/// `ask-user-more:submit-result`. The ids are those of the request, whatever they were.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SubmitResult {
    #[cfg_attr(test, ts(type = "1"))]
    version: u32,
    #[cfg_attr(test, ts(type = "string"))]
    request_id: Value,
    #[cfg_attr(test, ts(type = "string"))]
    flow_id: Value,
    #[serde(flatten)]
    verdict: Verdict,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Verdict {
    Taken {
        #[cfg_attr(test, ts(type = "true"))]
        ok: bool,
    },
    Refused {
        #[cfg_attr(test, ts(type = "false"))]
        ok: bool,
        #[cfg_attr(test, ts(type = r#""flow_not_found" | "invalid_request" | "invalid_answer""#))]
        error: &'static str,
        message: String,
    },
}

fn about(request: &Request, round: &Round) -> AboutFlow {
    AboutFlow {
        version: VERSION,
        flow_id: round.id().into(),
        source: request.source,
        tool_call_id: request.tool_call_id.clone(),
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

pub fn started(request: &Request, round: &Round) -> Started {
    Started { about: about(request, round), form: json!(round.form().without_secrets().to_call()), created_at: now() }
}

pub fn completed(request: &Request, round: &Round, outcome: Option<&Outcome>) -> Completed {
    Completed { about: about(request, round), outcome: outcome.cloned(), completed_at: now() }
}

/// Ends the round as the payload says.
pub fn submit(round: Option<&Round>, payload: &str) -> SubmitResult {
    let payload: Value = from_json(payload).unwrap_or_default();
    let verdict = finish(round, &payload).err().map_or(Verdict::Taken { ok: true }, |refusal| {
        let error = match refusal {
            SubmitError::NotFound => "flow_not_found",
            SubmitError::Request(_) => "invalid_request",
            SubmitError::Answer(_) => "invalid_answer",
        };
        Verdict::Refused { ok: false, error, message: refusal.to_string() }
    });
    SubmitResult {
        version: VERSION,
        request_id: payload["requestId"].clone(),
        flow_id: payload["flowId"].clone(),
        verdict,
    }
}

fn finish(round: Option<&Round>, payload: &Value) -> Result<(), SubmitError> {
    if !payload["requestId"].is_string() || !payload["flowId"].is_string() {
        return Err(SubmitError::Request("Send { requestId, flowId, response }; both ids are strings.".into()));
    }
    let response = Response::deserialize(&payload["response"])
        .map_err(|error| SubmitError::Request(format!("response: {error}")))?;
    let round = round.filter(|round| payload["flowId"] == round.id()).ok_or(SubmitError::NotFound)?;
    match round.finish(crate::language::in_english(|| outcome(round.form(), response))?) {
        Delivery::Late => Err(SubmitError::NotFound),
        _ => Ok(()),
    }
}

/// The response is tried on a round of its own, so that one which is refused leaves the person's draft as it was.
fn outcome(form: &Form, response: Response) -> Result<Outcome, SubmitError> {
    let trial = Round::transient(form.clone());
    let mut session = Session::new(trial.clone(), &Settings::default(), None, Arc::new(|| ()));
    match response {
        Response::Cancel { reason } => session.input_all([Intent::Write(Slot::Reason, reason), Intent::Cancel])?,
        Response::Answer { mode, answers, note } => {
            if let Some(id) = answers.keys().find(|id| form.questions.iter().all(|question| question.id != **id)) {
                return Err(SubmitError::Answer(format!("There is no question {}.", quoted(id))));
            }
            session.input_all([Intent::Write(Slot::RoundNote, note)])?;
            for position in form.indexes() {
                let given = answers.get(&form[position].id).map(|given| intents(&session, position, given));
                session.input_all(given.transpose()?.into_iter().flatten().chain([Intent::Returned(position)]))?;
            }
            let last = match mode {
                Mode::Submit => Intent::Send,
                Mode::Explain => Intent::Explain(None),
            };
            session.input_all([last]).map_err(|problem| match session.question() {
                Some(question) => {
                    SubmitError::Answer(BrokenRule { question, message: problem.to_string() }.to_string())
                }
                None => problem.into(),
            })?;
        }
    }
    trial.outcome().ok_or_else(|| SubmitError::Answer("The answers could not be sent.".into()))
}

/// The session would quietly mend what is refused here, as it does for a person who changes their mind.
fn intents(session: &Session, position: QuestionIndex, given: &Given) -> Result<Vec<Intent>, SubmitError> {
    let (draft, question) = (session.draft(), &session.form()[position]);
    let refuse = |why: &str| SubmitError::Answer(format!("Question {} {why}.", quoted(&question.id)));
    let option =
        |value: &String| option_of(question, value).ok_or_else(|| refuse(&format!("has no value {}", quoted(value))));
    let has_text = !given.text.trim().is_empty();
    if !draft.is_asked(position) {
        return Err(refuse("is not asked, given the other answers"));
    }
    if has_text && !draft.takes_text(position) {
        return Err(refuse("takes no own answer"));
    }
    match question.picking() {
        Picking::One if given.values.len() + usize::from(has_text) > 1 => {
            return Err(refuse("takes one value or one text"));
        }
        Picking::OnePerRow if !(given.values.is_empty() && given.option_notes.is_empty()) => {
            return Err(refuse("takes its values and notes under rows"));
        }
        Picking::One | Picking::Several | Picking::InOrder | Picking::OnePerRow | Picking::Nothing => {}
    }
    let row_count = question.table().map_or(0, |table| table.rows.len());
    if given.rows.len() > row_count {
        return Err(refuse(&format!("has {row_count} rows")));
    }
    let mut intents = Vec::new();
    for (row, given) in given.rows.iter().enumerate().filter_map(|(row, given)| Some((row, given.as_ref()?))) {
        match given.values.as_deref() {
            None => {}
            Some([]) => intents.push(Intent::SetRow(position, row, None)),
            Some([value]) => intents.push(Intent::SetRow(position, row, Some(option(value)?))),
            Some(_) => return Err(refuse("takes one value in each row")),
        }
        intents.push(Intent::Write(Slot::RowNote(position, row), given.note.clone()));
    }
    intents.push(Intent::SetPicks(position, given.values.iter().map(option).collect::<Result<_, _>>()?));
    intents.extend(draft.takes_text(position).then(|| Intent::Write(Slot::Text(position), given.text.clone())));
    intents.push(Intent::Write(Slot::Note(position), given.note.clone()));
    for (value, note) in &given.option_notes {
        intents.push(Intent::Write(Slot::OptionNote(position, option(value)?), note.clone()));
    }
    Ok(intents)
}

/// By value, or in a tree whose values repeat, by path.
fn option_of(question: &Question, value: &str) -> Option<OptionIndex> {
    let options = question.options()?;
    let mut by_value = options.iter().filter(|option| option.value == value);
    match (by_value.next(), by_value.next()) {
        (Some(option), None) => Some(option.index),
        _ => (0..options.len()).map(|at| options.pick(at)).find(|pick| pick.label == value).map(|pick| pick.index),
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
        json!(submit(Some(round), &json!({ "requestId": "r", "flowId": round.id(), "response": response }).to_string()))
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
    fn rows_are_answered_by_position_and_a_ranking_keeps_its_order() {
        let call = json!([
            { "question": "Each?", "options": ["Fix", "Skip"], "default": "Fix", "rows": ["a", "b", "c"] },
            { "question": "Order?", "type": "rank", "options": ["A", "B", "C"] },
        ]);
        let round = Round::transient(read_value(call, WarnAt::default()).unwrap().form);
        for (given, message) in [
            (json!({ "values": ["Fix"] }), "under rows"),
            (json!({ "rows": [null, null, null, null] }), "has 3 rows"),
            (json!({ "rows": [{ "values": ["Fix", "Skip"] }] }), "one value in each row"),
            (json!({ "text": "all" }), "takes no own answer"),
        ] {
            let result = answer(&round, json!({ "q1": given }));
            assert!(result["message"].as_str().unwrap().contains(message), "{result}");
        }
        let rows = json!([null, { "values": ["Skip"], "note": "old" }, { "values": [] }]);
        assert_eq!(answer(&round, json!({ "q1": { "rows": rows }, "q2": { "values": ["C", "A"] } }))["ok"], true);
        let text = "[Q1] Each?\n [Row 1] a | [1] Fix (default)\n [Row 2] b | [2] Skip | [Note] old\n [Row 3] c | (none)\n\
                    [Q2] Order?\n [Rank] [3] C > [1] A";
        assert_eq!(crate::answer::notation(&round.outcome().unwrap()), text);
    }

    #[test]
    fn a_malformed_payload_is_an_invalid_request() {
        let round = round();
        assert_eq!(answer(&round, json!({ "db": { "value": "A" } }))["error"], "invalid_request");
        for payload in ["", "null", "[]", r#"{"requestId":"r","flowId":"f"}"#] {
            assert_eq!(json!(submit(Some(&round), payload))["error"], "invalid_request");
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
