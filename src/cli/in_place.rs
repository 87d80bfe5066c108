//! `in-place`: one round on a terminal that its host has handed over, and takes back when this ends.

use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::ask::Platform;
use crate::ask::in_place::{COLLAPSED, LEAD_IN};
use crate::config::file::variable;
use crate::config::{Config, Host};
use crate::round::RoundStore;
use crate::tui;

#[derive(clap::Args)]
pub struct Arguments {
    id: String,
    /// The person has not asked for the form.
    #[arg(long)]
    unasked: bool,
    /// They were typing at the host's prompt.
    #[arg(long)]
    interrupting: bool,
}

pub async fn run(Arguments { id, unasked, interrupting }: Arguments, platform: Platform) -> Result<u8, Failure> {
    // Some versions of Claude Code start this without the terminal, and go on drawing there.
    if !tui::available() {
        return Err(Failure::bad_input("This command needs a terminal."));
    }
    let round = RoundStore::default().open(&id).map_err(Failure::bad_input)?;
    let options = tui::Options {
        settings: Config::load(&Host::named(&round.origin().host, &round.origin().project)).settings,
        transport: platform.transport,
        arrival: match (interrupting, unasked) {
            (true, _) => tui::Arrival::Interrupting,
            (_, true) => tui::Arrival::Unasked,
            _ => tui::Arrival::Asked,
        },
        fill: true,
        stop: CancellationToken::new(),
        caption: None,
        pane: None,
        borrowed: Some(tui::Borrowed { message: variable(LEAD_IN).unwrap_or_default() }),
    };
    let ending = tui::run(round.clone(), options).await.map_err(Failure::new)?;
    Ok(if ending.is_none() && round.outcome().is_none() { COLLAPSED } else { 0 })
}
