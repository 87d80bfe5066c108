//! What a call returns. It is text and images only: hosts drop the text that stands beside `structuredContent`.

use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, InputRequiredResult};

use super::WAIT_TOOL;
use crate::answer::{Outcome, format};
use crate::ask::Platform;
use crate::ask::launch::shell_line;
use crate::config::file::variable;
use crate::round::{Round, encoded_images, random_name, state_folder};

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
                round.iter().for_each(Round::mark_received);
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

/// The round that a ticket names.
pub fn round_id(ticket: &str) -> &str {
    let ticket = ticket.trim();
    ticket.split_once('_').map_or(ticket, |(id, _)| id)
}

/// It differs each time, because hosts take identical calls for a loop.
pub fn ticket(round: &Round) -> String {
    format!("{}_{}", round.id(), random_name())
}

fn call_again(round: &Round) -> String {
    format!(r#"call {WAIT_TOOL} with {{"ticket": "{}"}}"#, ticket(round))
}

pub fn still_answering(round: &Round) -> Reply {
    Reply::Text(format!("The user is still answering. Assume nothing, and {}.", call_again(round)))
}

/// `nowhere` is given if the form has not been opened at all.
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

/// By full paths, since the package may be anywhere and on nobody's PATH.
fn answer_command(round: &Round, platform: &Platform) -> String {
    let mut words = platform.program.clone();
    words.extend(["answer".into(), round.id().into()]);
    if variable("ASK_USER_MORE_STATE_DIR").is_some() {
        words.extend(["--state".into(), state_folder().display().to_string()]);
    }
    shell_line(&words)
}
