//! How a round ended, and what the person said.

use serde::{Deserialize, Serialize};

use super::{LineNote, Pick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Outcome {
    pub status: Status,
    /// One for each question. Empty unless the status is `answered`, `elaborate` or `chat`.
    #[serde(default)]
    pub answers: Vec<Answer>,
    /// On the whole round, or the reason why there is no answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub images: Vec<Image>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Answered,
    /// The person wants an explanation before they decide.
    #[serde(rename = "elaborate")]
    Explain,
    /// The person has sent their answers so far, and will go on in the chat.
    Chat,
    Cancelled,
    Timeout,
    /// Nobody saw the form.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    #[serde(default)]
    pub id: String,
    pub question: String,
    pub state: AnswerState,
    /// In option order, or in a ranking in the person's. What they did not rank is left out.
    #[serde(default)]
    pub selected: Vec<Pick>,
    /// The question is a ranking.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub ranked: bool,
    /// One for each of the question's rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub rows: Vec<RowAnswer>,
    /// The typed answer, or the person's own answer to a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The answer to a `confirm`: true for Yes, false for No, and absent if there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confirmed: Option<bool>,
    /// The answer to a `number`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    /// A unified diff from a default of many lines to `text`, if that is shorter. The model gets it in place of `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Notes on options, chosen or not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub option_notes: Vec<OptionNote>,
    /// Notes on lines of the files that the question, its options and its rows show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub line_notes: Vec<LineNote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct RowAnswer {
    pub label: String,
    pub state: AnswerState,
    /// One option, or none.
    #[serde(default)]
    pub selected: Vec<Pick>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// `default`: left as it was filled in. `skipped`: not asked, because of its `when`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum AnswerState {
    Answered,
    Default,
    Blank,
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OptionNote {
    #[serde(flatten)]
    pub option: Pick,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub path: String,
    pub mime_type: String,
}

impl Outcome {
    /// An outcome without answers. A blank reason is none.
    pub fn unanswered(status: Status, reason: &str) -> Self {
        Self { status, answers: Vec::new(), note: written(reason), images: Vec::new(), warnings: Vec::new() }
    }

    pub fn cancelled(reason: &str) -> Self {
        Self::unanswered(Status::Cancelled, reason)
    }

    /// Every note: on each question, on its options, rows and lines, and on the round.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        let answers = self.answers.iter();
        let on_answers = answers.flat_map(|it| {
            let on_rows = it.rows.iter().flat_map(|row| &row.note);
            it.note
                .iter()
                .chain(it.option_notes.iter().map(|it| &it.note))
                .chain(on_rows)
                .chain(it.line_notes.iter().map(|it| &it.note))
        });
        on_answers.chain(&self.note).map(String::as_str)
    }

    /// Whether an agent that waits for this is to stop: the person wants to chat, or has cancelled with no reason.
    pub fn stops_agent(&self) -> bool {
        self.status == Status::Chat
            || (self.status == Status::Cancelled && self.note.is_none() && self.images.is_empty())
    }

    /// Whether the person sent their answers.
    pub fn was_sent(&self) -> bool {
        matches!(self.status, Status::Answered | Status::Explain | Status::Chat)
    }
}

/// The text exactly as typed, unless it is blank.
pub(super) fn written(text: &str) -> Option<String> {
    (!is_blank(text)).then(|| text.to_owned())
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}
