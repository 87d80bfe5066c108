//! What a call returns. It is text and images only: hosts drop the text that stands beside `structuredContent`.

use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, InputRequiredResult};

use super::WAIT_TOOL;
use crate::answer::{Outcome, format};
use crate::ask::Platform;
use crate::ask::ticket::{answer_command, ticket};
use crate::round::{Round, encoded_images};

pub enum Reply {
    /// With its round, if it had one.
    Outcome(Outcome, Option<Round>),
    Text(String),
    Error(String),
    /// A form for a modern client, which then repeats the call.
    Input(InputRequiredResult),
}

impl Reply {
    pub fn into_response(self) -> CallToolResponse {
        match self {
            Self::Outcome(outcome, round) => {
                if let Some(round) = round {
                    round.mark_delivered();
                }
                let images = encoded_images(&outcome).map(|(kind, data)| ContentBlock::image(data, kind));
                CallToolResult::success(std::iter::once(ContentBlock::text(format(&outcome))).chain(images).collect())
                    .into()
            }
            Self::Text(text) => CallToolResult::success(vec![ContentBlock::text(text)]).into(),
            Self::Error(text) => CallToolResult::error(vec![ContentBlock::text(text)]).into(),
            Self::Input(form) => form.into(),
        }
    }
}

fn call_again(round: &Round) -> String {
    format!(r#"call {WAIT_TOOL} with {{"ticket": "{}"}}"#, ticket(round))
}

pub fn still_answering(round: &Round) -> Reply {
    Reply::Text(format!("The user is still answering. Assume nothing, and {}.", call_again(round)))
}

/// For a host's form from which nothing has come back.
pub fn maybe_not_drawn(round: &Round, platform: &Platform) -> Reply {
    Reply::Text(format!(
        "The user is still answering, unless this app has not drawn the form. Tell them that if they see none, they can \
         run this in another terminal on this machine (do not run it yourself):\n{}\nAssume nothing, and {}.",
        answer_command(round, platform),
        call_again(round)
    ))
}

/// `nowhere` is given if the form may not have been opened at all.
pub fn gone_quiet(round: &Round, nowhere: Option<&Platform>) -> Reply {
    let state = match nowhere {
        Some(platform) => format!("They can open it by running: {}\n", answer_command(round, platform)),
        None => "It stays open. ".into(),
    };
    Reply::Text(format!(
        "The user has not touched the form for a while. {state}Assume nothing. End your turn, and ask them to tell you \
         when they have answered. Then {}.",
        call_again(round)
    ))
}

pub fn not_opened(round: &Round, platform: &Platform) -> Reply {
    Reply::Text(format!(
        "No form could be opened here, so the user has not seen the questions. Tell them to run this in another terminal \
         on this machine (do not run it yourself):\n{}\nThen {}.",
        answer_command(round, platform),
        call_again(round)
    ))
}
