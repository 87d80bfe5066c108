//! How a model names a round that outlives its call, and how a person opens one.

use super::Platform;
use super::launch::shell_line;
use crate::config::file::variable;
use crate::round::{LoadError, Origin, Round, RoundStore, random_name, state_folder};

const REFETCH: &str = "_again";

/// It differs each time, because hosts take identical calls for a loop.
pub fn ticket(round: &Round) -> String {
    let secret = round.asker().and_then(|asker| asker.secret.as_deref()).unwrap_or_default();
    format!("{}_{secret}{}", round.id(), random_name())
}

/// A ticket that fetches the answer although it has gone out as a message.
pub fn refetch_ticket(round: &Round) -> String {
    ticket(round) + REFETCH
}

pub fn is_refetch(ticket: &str) -> bool {
    ticket.trim().ends_with(REFETCH)
}

#[derive(Debug, thiserror::Error)]
pub enum BadTicket {
    #[error("{0} Send the ticket exactly as it was given, or ask again.")]
    Unreadable(#[from] LoadError),
    #[error(
        "It was not given to this conversation, so it can neither fetch nor withdraw those questions. Send a ticket of \
         your own exactly as it was given, or ask again."
    )]
    Foreign,
}

/// The first round of the decision that a ticket names, if that is this conversation's.
pub fn redeem(ticket: &str, conversation: &Origin) -> Result<Round, BadTicket> {
    let ticket = ticket.trim();
    let (id, proof) = ticket.split_once('_').unwrap_or((ticket, ""));
    let round = RoundStore::default().open(id)?.first().clone();
    round.belongs_to(conversation, proof).then_some(round).ok_or(BadTicket::Foreign)
}

/// By full paths, since the package may be anywhere and on nobody's PATH.
pub fn answer_command(round: &Round, platform: &Platform) -> String {
    let mut words = platform.program.clone();
    words.extend(["answer".into(), round.id().into()]);
    if variable("ASK_USER_MORE_STATE_DIR").is_some() {
        words.extend(["--state".into(), state_folder().display().to_string()]);
    }
    shell_line(&words)
}
