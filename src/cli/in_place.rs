//! `in-place`: one round on a terminal that its host has handed over, and takes back when this ends.

use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::ask::{COLLAPSED, Platform};
use crate::config::{Config, Host};
use crate::round::RoundStore;
use crate::{inbox, tui};

#[derive(clap::Args)]
pub struct Arguments {
    /// A round's, or with `--sent` a conversation's.
    id: String,
    /// Lets the person choose among the answers that hold these words, and correct one.
    #[arg(long, value_name = "WORDS")]
    sent: Option<String>,
    /// The person has not asked for the form.
    #[arg(long)]
    unasked: bool,
    /// They were typing at the host's prompt.
    #[arg(long)]
    interrupting: bool,
}

pub async fn run(Arguments { id, sent, unasked, interrupting }: Arguments, platform: Platform) -> Result<u8, Failure> {
    // Some versions of Claude Code start this without the terminal, and go on drawing there.
    if !tui::available() {
        return Err(Failure::bad_input("This command needs a terminal."));
    }
    let store = RoundStore::default();
    let round = match sent {
        None => store.open(&id).map_err(Failure::bad_input)?,
        Some(words) => {
            let all = inbox::history::correctable_in(&store, &id, &words);
            let Some(id) = super::reopen::choose(&all, &super::settings(), &platform, true).await? else {
                return Ok(0);
            };
            inbox::reopen(&store, &id).map_err(Failure::new)?
        }
    };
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
        is_borrowed: true,
    };
    let ending = tui::run(round.clone(), options).await.map_err(Failure::new)?;
    Ok(if ending.is_none() && round.outcome().is_none() { COLLAPSED } else { 0 })
}
