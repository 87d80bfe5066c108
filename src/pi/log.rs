//! What is kept in pi's session, and which forms a branch of it gives back for recovery or to answer again.
//!
//! A tool's call is never copied: pi has it already, and it may hold a source's secrets.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::answer::Outcome;
use crate::ask::lead_in::ChatMessage;
use crate::form::{self, Form, WarnAt, from_json, tool};

/// Sessions are kept for good: a change of format needs a new number, and the old ones must still be read.
pub const VERSION: u64 = 1;

const OPENED: &str = "ask-user-more:opened";
const CLOSED: &str = "ask-user-more:closed";
const REPLY: &str = "ask-user-more:reply";

/// Why a form is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FlowSource"))]
pub enum Source {
    #[serde(rename = "tool")]
    Tool,
    #[serde(rename = "askQuestion")]
    Extension,
    #[serde(rename = "answer")]
    Answer,
    #[serde(rename = "answer:again")]
    Again,
    #[serde(rename = "ask:replay")]
    Replay,
    #[serde(rename = "ask:resume")]
    Resume,
}

/// A form to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub source: Source,
    /// As JSON.
    pub call: String,
    pub tool_call_id: Option<String>,
    /// The first round of a form that `/answer` found, by which later entries name that form.
    pub first_round: Option<String>,
    /// The round in which it was last shown.
    pub round: Option<String>,
    /// What was last sent.
    pub sent: Option<Outcome>,
    /// The round in which that was sent.
    pub sent_in: Option<String>,
    /// The reply to the form before this one waits in the session for this one's to start the agent's turn.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub after_reply: bool,
    /// The last messages before a tool's call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub messages: Vec<ChatMessage>,
}

/// An entry to append to pi's session.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    custom_type: &'static str,
    #[cfg_attr(test, ts(type = "unknown"))]
    data: Value,
}

impl Request {
    fn new(call: &Value, tool_call_id: Option<String>, first_round: Option<String>) -> Self {
        let (source, call) = (Source::Resume, call.to_string());
        Self {
            source,
            call,
            tool_call_id,
            first_round,
            round: None,
            sent: None,
            sent_in: None,
            after_reply: false,
            messages: Vec::new(),
        }
    }

    pub fn key(&self) -> Option<&str> {
        self.tool_call_id.as_deref().or(self.first_round.as_deref())
    }

    fn is_valid(&self) -> bool {
        form::read(&self.call, WarnAt::default()).is_ok()
    }

    /// The entry that says in which round the form is on show. Another extension's form has nobody to return to.
    pub fn opened_entry(&self, round: &str, form: &Form) -> Option<Entry> {
        let mut data = json!({ "version": VERSION, "key": self.key().unwrap_or(round), "round": round });
        if self.source == Source::Answer {
            data["call"] = json!(form.without_secrets().to_call());
        }
        (self.source != Source::Extension).then_some(Entry { custom_type: OPENED, data })
    }

    /// The entry that says how the form ended, where no tool result does. Without an outcome it was left for later.
    pub fn closed_entry(&self, round: &str, outcome: Option<&Outcome>) -> Option<Entry> {
        let data = json!({ "version": VERSION, "key": self.key().unwrap_or(round), "outcome": outcome });
        (!matches!(self.source, Source::Tool | Source::Extension)).then_some(Entry { custom_type: CLOSED, data })
    }
}

/// The `details` of a tool result or of a message.
pub fn details(outcome: Option<&Outcome>) -> Value {
    let mut details = outcome.map_or_else(|| marked("aborted"), |outcome| json!(outcome));
    details["version"] = VERSION.into();
    details
}

/// The `details` of a result without an outcome: `aborted`, `posted` or `withdrawn`.
pub fn marked(state: &str) -> Value {
    json!({ "version": VERSION, state: true })
}

/// The outcome in what [`details`] wrote.
pub fn outcome_in(details: &Value) -> Option<Outcome> {
    Outcome::deserialize(details).ok().filter(|_| details["version"] == VERSION)
}

struct Asked {
    request: Request,
    unanswered: bool,
    /// Every round in which it was shown.
    rounds: Vec<String>,
}

/// The forms of one branch, in the order in which they were last asked.
#[derive(Default)]
pub struct History {
    asked: Vec<Asked>,
    /// The rounds whose outcome is in the session.
    received: HashSet<String>,
}

impl History {
    /// Takes pi's entries as JSON, oldest first.
    pub fn read(entries: &[String]) -> Self {
        let mut history = Self::default();
        for entry in entries.iter().filter_map(|entry| from_json::<Value>(entry).ok()) {
            let (message, data) = (&entry["message"], &entry["data"]);
            match message["role"].as_str().or(entry["customType"].as_str()) {
                Some("user") => {
                    for asked in &mut history.asked {
                        asked.unanswered = false;
                    }
                }
                Some(REPLY) => history.add_reply(&entry["details"]),
                Some("assistant") => history.add_calls(message),
                Some("toolResult") if message["toolName"] == tool::NAME => history.add_result(message),
                Some(OPENED) if data["version"] == VERSION => history.open(data),
                Some(CLOSED) if data["version"] == VERSION => {
                    history.close(&data["key"], Outcome::deserialize(&data["outcome"]).ok());
                }
                _ => {}
            }
        }
        history
    }

    pub fn has_outcome_of(&self, round: &str) -> bool {
        self.received.contains(round)
    }

    /// The forms whose call holds these words, or for `all` every one, newest first and each with a line that names it.
    pub fn matching(self, words: &str) -> Vec<(String, Request)> {
        let words = if words.trim() == "all" { String::new() } else { words.to_lowercase() };
        let requests = self.asked.into_iter().rev().map(|asked| Request { source: Source::Replay, ..asked.request });
        let found = requests.filter(|request| {
            let call = request.call.to_lowercase();
            words.split_whitespace().all(|word| call.contains(word))
        });
        let named = found.filter_map(|it| Some((form::read(&it.call, WarnAt::default()).ok()?.form.summary(), it)));
        named.zip(1..).map(|((summary, request), number)| (format!("{number}. {summary}"), request)).collect()
    }

    /// What the person has sent on this branch, for after a compaction.
    pub fn recap(self) -> Option<String> {
        crate::ask::message::recap(self.asked.into_iter().rev().filter_map(|asked| asked.request.sent))
    }

    /// The forms that were neither answered nor dismissed, unless the person has written to the agent since.
    pub fn unanswered(self) -> Vec<Request> {
        self.asked
            .into_iter()
            .filter(|asked| asked.unanswered)
            .map(|asked| asked.request)
            .filter(Request::is_valid)
            .collect()
    }

    /// The latest form of the kind that this command is for, or else of the other kind.
    pub fn latest(self, source: Source) -> Option<Request> {
        let newest_first = self.asked.into_iter().rev().map(|asked| asked.request);
        let (own, other): (Vec<_>, Vec<_>) =
            newest_first.partition(|request| request.tool_call_id.is_some() == (source == Source::Replay));
        own.into_iter().chain(other).find(Request::is_valid).map(|request| Request { source, ..request })
    }

    /// Some providers use an id more than once, so the search starts from the end.
    fn position(&self, key: &Value) -> Option<usize> {
        self.asked.iter().rposition(|asked| asked.request.key() == key.as_str())
    }

    fn add_calls(&mut self, message: &Value) {
        // pi runs no call of a message that broke off.
        if matches!(message["stopReason"].as_str(), Some("aborted" | "error")) {
            return;
        }
        let parts = message["content"].as_array().into_iter().flatten();
        for part in parts.filter(|part| part["type"] == "toolCall" && part["name"] == tool::NAME) {
            let request = Request::new(&part["arguments"], part["id"].as_str().map(str::to_owned), None);
            self.asked.push(Asked { request, unanswered: true, rounds: Vec::new() });
        }
    }

    /// A closed terminal aborts the open form, and pi then fails the calls that were queued behind it.
    fn add_result(&mut self, message: &Value) {
        let key = &message["toolCallId"];
        let behind_abort = self.position(key).is_some_and(|at| self.asked[..at].iter().any(|asked| asked.unanswered));
        if message["details"]["aborted"] != true && !(message["isError"] == true && behind_abort) {
            self.close(key, outcome_in(&message["details"]));
        }
    }

    fn add_reply(&mut self, details: &Value) {
        let Some(round) = details["round"].as_str() else { return };
        self.received.insert(round.to_owned());
        // The session has no other entry of a correction that was made in an inbox.
        let first = details["firstRound"].as_str().unwrap_or(round);
        let asked = self.asked.iter().rfind(|asked| asked.rounds.iter().any(|id| id == round || id == first));
        if let Some(key) = asked.and_then(|asked| asked.request.key()) {
            self.close(&key.into(), outcome_in(details));
        }
    }

    fn open(&mut self, data: &Value) {
        let round = data["round"].as_str().map(str::to_owned);
        let at = self.position(&data["key"]).unwrap_or_else(|| {
            let request = Request::new(&data["call"], None, round.clone());
            self.asked.push(Asked { request, unanswered: true, rounds: Vec::new() });
            self.asked.len() - 1
        });
        let asked = &mut self.asked[at];
        asked.rounds.extend(round.clone());
        asked.request.round = round;
        if !std::mem::replace(&mut asked.unanswered, true) {
            self.asked[at..].rotate_left(1);
        }
    }

    fn close(&mut self, key: &Value, outcome: Option<Outcome>) {
        let Some(at) = self.position(key) else { return };
        let asked = &mut self.asked[at];
        asked.unanswered = false;
        self.received.extend(asked.request.round.clone().filter(|_| outcome.is_some()));
        if let Some(sent) = outcome.filter(Outcome::was_sent) {
            let Request { round, sent_in, .. } = &mut asked.request;
            *sent_in = round.take().or(sent_in.take());
            asked.request.sent = Some(sent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls(ids: &[&str]) -> Value {
        let call =
            |id: &&str| json!({ "type": "toolCall", "id": id, "name": tool::NAME, "arguments": { "question": id } });
        json!({ "message": { "role": "assistant", "content": ids.iter().map(call).collect::<Vec<_>>() } })
    }

    fn result(id: &str, details: Value) -> Value {
        let failed = details["status"].is_null();
        json!({ "message": {
            "role": "toolResult", "toolName": tool::NAME, "toolCallId": id, "details": details, "isError": failed,
        } })
    }

    fn entry(kind: &str, data: Value) -> Value {
        json!({ "customType": kind, "data": data })
    }

    fn history(entries: &[Value]) -> History {
        History::read(&entries.iter().map(Value::to_string).collect::<Vec<_>>())
    }

    fn unanswered(entries: &[Value]) -> Vec<String> {
        history(entries).unanswered().iter().filter_map(Request::key).map(str::to_owned).collect()
    }

    #[test]
    fn calls_without_a_result_come_back_in_order() {
        let opened = entry(OPENED, json!({ "version": 1, "key": "a", "round": "r" }));
        assert_eq!(unanswered(&[calls(&["a", "b"]), opened]), ["a", "b"]);
    }

    #[test]
    fn an_aborted_call_comes_back_with_those_behind_it_and_a_failed_one_does_not() {
        assert_eq!(unanswered(&[calls(&["a", "b"]), result("a", details(None)), result("b", json!({}))]), ["a", "b"]);
        assert_eq!(unanswered(&[calls(&["a", "b"]), result("a", json!({}))]), ["b"]);
    }

    #[test]
    fn a_form_stays_away_once_dismissed_or_talked_past() {
        let closed = entry(CLOSED, json!({ "version": 1, "key": "a", "outcome": { "status": "cancelled" } }));
        assert_eq!(unanswered(&[calls(&["a", "b"]), closed]), ["b"]);
        assert!(unanswered(&[calls(&["a"]), json!({ "message": { "role": "user" } })]).is_empty());
    }

    #[test]
    fn an_invalid_call_and_an_entry_of_a_newer_format_are_passed_over() {
        let newer = entry(OPENED, json!({ "version": 2, "key": "r", "round": "r", "call": { "question": "Why?" } }));
        assert!(unanswered(&[calls(&[" "]), newer]).is_empty());
    }

    #[test]
    fn each_command_prefers_its_own_kind_of_form_and_gets_what_was_sent() {
        let found = entry(OPENED, json!({ "version": 1, "key": "r", "round": "r", "call": { "question": "Why?" } }));
        let entries = [calls(&["a"]), result("a", json!({ "version": 1, "status": "answered" })), found];
        let replayed = history(&entries).latest(Source::Replay).unwrap();
        assert_eq!((replayed.key(), replayed.sent.is_some()), (Some("a"), true));
        assert_eq!(history(&entries).latest(Source::Again).unwrap().key(), Some("r"));
        assert_eq!(history(&entries[..2]).latest(Source::Again).unwrap().key(), Some("a"));
    }
}
