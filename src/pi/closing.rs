//! What pi is to record, announce and send when a form opens and when it closes.

use serde::Serialize;
use serde_json::Value;

use super::events::{Completed, Started};
use super::session::{self, Entry, Request, Source};
use crate::answer::{Outcome, format};
use crate::round::encoded_images;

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
pub struct Closing {
    /// Null after an abort.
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
        }
    }
}

impl Message {
    fn new(text: String, outcome: Option<&Outcome>) -> Self {
        let images = outcome.into_iter().flat_map(encoded_images);
        let images = images.map(|(kind, data)| Content::Image { data, mime_type: kind.into() });
        Self {
            content: std::iter::once(Content::Text { text }).chain(images).collect(),
            details: session::details(outcome),
        }
    }

    /// How an outcome reaches the model when no call waits for it. A form that was simply dismissed sends nothing.
    pub fn of(request: &Request, outcome: &Outcome) -> Option<Self> {
        let introduction = match request.source {
            Source::Tool | Source::Extension => return None,
            Source::Answer => "The user's reply to the questions in your last message:",
            Source::Again | Source::Replay => {
                "The user opened an earlier form again. This is their latest reply to it:"
            }
            Source::Resume => "The user's reply to the form that was interrupted:",
        };
        (outcome.was_sent() || outcome.note.is_some() || request.after_reply)
            .then(|| Self::new(format!("{introduction}\n{}", format(outcome)), Some(outcome)))
    }
}
