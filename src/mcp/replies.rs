//! What a call returns. It is text and images only: hosts drop the text that stands beside `structuredContent`.

use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, InputRequiredResult};

use super::WAIT_TOOL;
use super::request::Reach;
use crate::answer::{Outcome, format};
use crate::ask::Platform;
use crate::ask::message::{self, COMES_BY_ITSELF, Posting};
use crate::ask::ticket::{answer_command, insisting_ticket, ticket};
use crate::round::{Claim, Round, encoded_images};

pub enum Reply {
    /// With the claim on its round, if it had one.
    Outcome(Outcome, Option<Claim>),
    Text(String),
    /// A text that holds the outcomes of these claims.
    Carrying(String, Vec<Claim>),
    /// The agent may go on without the answer.
    Posted(String),
    Error(String),
    /// A form for a modern client, which then repeats the call.
    Input(InputRequiredResult),
}

impl Reply {
    /// The claims are to be confirmed once the response has been written.
    pub fn into_response(self) -> (CallToolResponse, Vec<Claim>) {
        let text = |text| CallToolResult::success(vec![ContentBlock::text(text)]).into();
        match self {
            Self::Outcome(outcome, claim) => {
                let images = encoded_images(&outcome).map(|(kind, data)| ContentBlock::image(data, kind));
                let content = std::iter::once(ContentBlock::text(format(&outcome))).chain(images).collect();
                (CallToolResult::success(content).into(), claim.into_iter().collect())
            }
            Self::Text(words) | Self::Posted(words) => (text(words), Vec::new()),
            Self::Carrying(words, claims) => (text(words), claims),
            Self::Error(words) => (CallToolResult::error(vec![ContentBlock::text(words)]).into(), Vec::new()),
            Self::Input(form) => (form.into(), Vec::new()),
        }
    }
}

fn call_with(ticket: &str) -> String {
    format!(r#"call {WAIT_TOOL} with {{"ticket": "{ticket}"}}"#)
}

fn call_again(round: &Round) -> String {
    call_with(&ticket(round))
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

/// Says that the agent may go on, how the answer will come, and how the person gets to the form.
pub fn posted(round: &Round, why: Posting, reach: Reach, platform: &Platform) -> Reply {
    let next = match reach {
        Reach::Message { .. } => {
            format!("{COMES_BY_ITSELF} Only if they say that they have answered and you have no reply,")
        }
        Reach::NextPrompt | Reach::Ticket => {
            "Their reply will not come by itself. Assume nothing and do not poll: go on \
            with what does not depend on it. When they say that they have answered, or you cannot go on without it,"
                .into()
        }
    };
    let is_in_reach = reach.lists_rounds() || (why == Posting::OutOfTime && round.surface_status().borrow().shown);
    let command = match is_in_reach {
        true => String::new(),
        false => format!(
            "\nTell them that this opens the form (do not run it yourself):\n{}",
            answer_command(round, platform)
        ),
    };
    let withdraw = r#"Add "withdraw": true to take the questions back."#;
    Reply::Posted(format!("{} {next} {}. {withdraw}{command}", why.sentence(), call_again(round)))
}

/// For a ticket whose answer has gone out as a message, or is going.
pub fn sent_as_message(round: &Round) -> Reply {
    Reply::Text(format!(
        "The user has answered. Their reply goes to you as a message with the line \"{}\", at the latest when this turn \
         ends. If you do not have it and need it now, {}.",
        message::marker(round),
        call_with(&insisting_ticket(round))
    ))
}

/// Adds the correction, so that the model does not act on the earlier answer before a message brings the later one.
pub fn with_correction(reply: Reply, correction: Option<Claim>) -> Reply {
    match (reply, correction) {
        (Reply::Outcome(outcome, claim), Some(correction)) => {
            let text = format!("{}\n\n{}", format(&outcome), late_answer(&correction, usize::MAX));
            Reply::Carrying(text, claim.into_iter().chain([correction]).collect())
        }
        (reply, _) => reply,
    }
}

/// The claimed outcome as a message from the user, or where that would be longer than the host takes, how to fetch it.
pub fn late_answer(claim: &Claim, most_bytes: usize) -> String {
    let round = claim.round();
    let whole = round.outcome().map(|outcome| message::late_answer(round, &outcome));
    whole.filter(|text| text.len() <= most_bytes).unwrap_or_else(|| {
        let call = call_with(&insisting_ticket(round));
        format!(
            "The user has replied to your ask_user_more form.\n{}\nTo read the reply, {call}.",
            message::marker(round)
        )
    })
}
