//! What a call returns. It is text and images only: hosts drop the text that stands beside `structuredContent`.

use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, InputRequiredResult};

use super::WAIT_TOOL;
use super::request::{Request, RouteKind};
use crate::answer::{Outcome, format};
use crate::ask::Platform;
use crate::ask::message::{self, COMES_BY_ITSELF, GOES_TO_PARENT, Posting};
use crate::ask::ticket::{answer_command, refetch_ticket, ticket};
use crate::round::{Claim, Participant, Round, encoded_images};

pub enum Reply {
    /// Of a call that has started no round.
    Outcome(Outcome),
    Ended(Ended),
    Text(String),
    /// A text that holds the outcomes of these claims.
    Carrying(String, Vec<Claim>),
    /// The agent may go on without the answer.
    Posted(String),
    Error(String),
    /// A form for a modern client, which then repeats the call.
    Input(InputRequiredResult),
}

/// A round whose outcome this call is to give. Which outcome that is, is decided only when the response is made.
pub struct Ended {
    pub round: Round,
    /// Whether the model wants the outcome although it has gone out as a message.
    pub is_refetch: bool,
    /// Keeps a message from taking the outcome meanwhile.
    pub call: Option<Participant>,
    /// The outcome came while this call waited, and is one that stops the agent.
    pub stops_agent: bool,
}

impl Ended {
    pub fn reply(round: &Round, is_refetch: bool) -> Reply {
        Reply::Ended(Self { round: round.clone(), is_refetch, call: Some(round.wait_on()), stops_agent: false })
    }

    /// Of a call that was waiting when the round ended.
    pub fn awaited(round: &Round) -> Self {
        let stops_agent = round.outcome().is_some_and(|outcome| outcome.stops_agent());
        Self { round: round.clone(), is_refetch: false, call: Some(round.wait_on()), stops_agent }
    }

    /// The decision's latest outcome, unless a message has taken it to this model or is doing so.
    fn into_response(self, request: &Request) -> (CallToolResponse, Vec<Claim>) {
        let stop = self.stops_agent.then_some(message::STOP);
        if let Some(claim) = request.claim(&self.round) {
            return (outcome_result(message::correction_of(&claim), claim.outcome(), stop), vec![claim]);
        }
        let latest = self.round.latest();
        // No message reaches a subagent.
        let has_message = latest.went_as_message() && !self.is_refetch && request.subagent.is_none();
        match latest.outcome().filter(|outcome| !has_message || !outcome.was_sent()) {
            Some(outcome) => (outcome_result(None, &outcome, stop), Vec::new()),
            None => sent_as_message(&latest).into_response(request),
        }
    }
}

fn outcome_result(correction: Option<String>, outcome: &Outcome, stop: Option<&str>) -> CallToolResponse {
    let text =
        correction.into_iter().chain([format(outcome)]).chain(stop.map(String::from)).collect::<Vec<_>>().join("\n");
    let images = encoded_images(outcome).map(|(kind, data)| ContentBlock::image(data, kind));
    CallToolResult::success(std::iter::once(ContentBlock::text(text)).chain(images).collect()).into()
}

impl Reply {
    /// The claims are to be confirmed once the host has the response.
    pub fn into_response(self, request: &Request) -> (CallToolResponse, Vec<Claim>) {
        let text = |text| CallToolResult::success(vec![ContentBlock::text(text)]).into();
        match self {
            Self::Outcome(outcome) => (outcome_result(None, &outcome, None), Vec::new()),
            Self::Ended(ended) => ended.into_response(request),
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
pub fn posted(round: &Round, why: Posting, request: &Request, platform: &Platform) -> Reply {
    let next = match request.route_kind {
        _ if request.subagent.is_some() => format!("{GOES_TO_PARENT} If you cannot go on without it,"),
        RouteKind::Message { .. } => {
            format!("{COMES_BY_ITSELF} Only if they say that they have answered and you have no reply,")
        }
        RouteKind::NextPrompt | RouteKind::Ticket => {
            "Their reply will not come by itself. Assume nothing and do not poll: go on \
            with what does not depend on it. When they say that they have answered, or you cannot go on without it,"
                .into()
        }
    };
    let is_in_reach = (request.route_kind.lists_rounds() && why != Posting::NotOpened)
        || (why == Posting::OutOfTime && round.surface_status().borrow().shown);
    let command = match is_in_reach {
        true => String::new(),
        false => format!(
            "\nTell them that this opens the form (do not run it yourself):\n{}",
            answer_command(round, platform)
        ),
    };
    let withdraw = r#"Add "withdraw": true to take the questions back."#;
    let others = message::still_open(round);
    Reply::Posted(format!("{} {next} {}. {withdraw}{command}{others}", why.sentence(), call_again(round)))
}

/// For a ticket whose answer has gone out as a message, or is going.
fn sent_as_message(round: &Round) -> Reply {
    Reply::Text(format!(
        "The user has answered. Their reply goes to you as a message with the line \"{}\", at the latest when this turn \
         ends. If you do not have it and need it now, {}.",
        message::marker(round.id()),
        call_with(&refetch_ticket(round))
    ))
}

/// The claimed outcome as a message from the user, or where that would be longer than the host takes, how to fetch it.
pub fn late_answer(claim: &Claim, most_bytes: usize) -> String {
    let round = claim.round();
    Some(message::late_answer(claim)).filter(|text| text.len() <= most_bytes).unwrap_or_else(|| {
        let call = call_with(&refetch_ticket(round));
        format!(
            "The user has replied to your ask_user_more form.\n{}\nTo read the reply, {call}.",
            message::marker(round.id())
        )
    })
}
