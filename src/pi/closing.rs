//! What pi is to record, announce and send when a form opens and when it closes.

use serde::Serialize;
use serde_json::Value;

use super::events::{Completed, Started};
use super::log::{self, Entry, Request, Source};
use crate::answer::{Outcome, format};
use crate::ask::message::{self, COMES_BY_ITSELF, Posting};
use crate::round::{Claim, Round, encoded_images};

const ABORTED: &str = "The question was aborted before the user answered. No choice was made and none may be assumed.";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    /// What pi reports while it is blocked on the form.
    pub status: String,
    pub plain: bool,
    pub entry: Option<Entry>,
    pub event: Option<Started>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Closing {
    /// Null after an abort, and while the answer is still to come.
    outcome: Option<Outcome>,
    result: ToolResult,
    pub entry: Option<Entry>,
    pub event: Option<Completed>,
    /// For the model, when no call waits for the outcome.
    pub message: Option<Message>,
    /// For the person, if the form did not simply end with their answer.
    pub notice: Option<String>,
    /// Belongs in pi's editor.
    pub stray: String,
    /// If a call of the agent waits for this, its turn ends.
    stops_agent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ToolResult {
    #[serde(flatten)]
    message: Message,
    is_error: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    content: Vec<Content>,
    #[cfg_attr(test, ts(type = "unknown"))]
    details: Value,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Content {
    Text { text: String },
    Image { data: String, mime_type: String },
}

impl Closing {
    /// An abort is a result too: of a throw, pi drops the details that recovery needs.
    pub fn of(outcome: Option<&Outcome>) -> Self {
        let message = Message::new(outcome.map_or_else(|| ABORTED.into(), format), outcome);
        let result = ToolResult { message, is_error: outcome.is_none() };
        Self {
            outcome: outcome.cloned(),
            result,
            entry: None,
            event: None,
            message: None,
            notice: None,
            stray: String::new(),
            stops_agent: outcome.is_some_and(Outcome::stops_agent),
        }
    }

    /// The result of a call that goes on without its answer.
    pub fn posted(round: &Round, why: Posting) -> Self {
        let withdraw = format!(r#"To take the questions back, call this tool with {{"withdraw": "{}"}}."#, round.id());
        let others = message::still_open(round);
        Self::without_answer(format!("{} {COMES_BY_ITSELF} {withdraw}{others}", why.sentence()), "posted")
    }

    pub fn withdrawn() -> Self {
        Self::without_answer(message::WITHDRAWN.into(), "withdrawn")
    }

    fn without_answer(text: String, state: &str) -> Self {
        let message = Message { content: vec![Content::Text { text }], details: log::marked(state) };
        Self { result: ToolResult { message, is_error: false }, ..Self::of(None) }
    }
}

impl Message {
    fn new(text: String, outcome: Option<&Outcome>) -> Self {
        let images = outcome.into_iter().flat_map(encoded_images);
        let images = images.map(|(kind, data)| Content::Image { data, mime_type: kind.into() });
        Self {
            content: std::iter::once(Content::Text { text }).chain(images).collect(),
            details: log::details(outcome),
        }
    }

    /// `preface` says what the reply is to, or what it corrects.
    pub fn late(round: &Round, outcome: &Outcome, preface: Option<String>) -> Self {
        let mut message = Self::new(message::with_preface(round, outcome, preface), Some(outcome));
        message.details["round"] = round.id().into();
        message.details["firstRound"] = round.first().id().into();
        message
    }

    /// How an outcome reaches the model when no call waits for it. A form that was simply dismissed sends nothing.
    pub fn of(request: &Request, claim: &Claim) -> Option<Self> {
        let outcome = claim.outcome();
        // A fork, and a session whose rounds have expired, know the earlier answers only from the session.
        let earlier = claim.earlier().or(request.sent.as_ref()).filter(|_| outcome.was_sent());
        let preface = match (request.source, earlier) {
            (Source::Tool | Source::Extension, _) => return None,
            (_, Some(earlier)) => message::correction_line(earlier, outcome),
            (Source::Answer, _) => "It is to the questions in your last message.".into(),
            (Source::Again | Source::Replay, _) => "The user opened an earlier form again.".into(),
            (Source::Resume, _) => "It is to the form that was interrupted.".into(),
        };
        (outcome.was_sent() || outcome.note.is_some() || request.after_reply)
            .then(|| Self::late(claim.round(), outcome, Some(preface)))
    }
}
