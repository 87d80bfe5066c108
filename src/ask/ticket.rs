//! How a model names a round that outlives its call, and how a person opens one.

use super::Platform;
use super::launch::shell_line;
use crate::config::file::variable;
use crate::round::{LoadError, Round, RoundStore, random_name, state_folder};

const INSISTS: &str = "_again";

/// It differs each time, because hosts take identical calls for a loop.
pub fn ticket(round: &Round) -> String {
    format!("{}_{}", round.id(), random_name())
}

/// A ticket that fetches the answer although it has gone out as a message.
pub fn insisting_ticket(round: &Round) -> String {
    ticket(round) + INSISTS
}

pub fn insists(ticket: &str) -> bool {
    ticket.trim().ends_with(INSISTS)
}

/// The round that a ticket names.
pub fn redeem(ticket: &str) -> Result<Round, LoadError> {
    let ticket = ticket.trim();
    RoundStore::default().open(ticket.split_once('_').map_or(ticket, |(id, _)| id))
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
