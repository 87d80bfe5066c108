//! `history`: the answers that were sent.

use std::path::PathBuf;

use super::Failure;
use crate::ask::Platform;
use crate::inbox::{history, wording};
use crate::round::RoundStore;
use crate::stdio;

#[derive(clap::Args)]
pub struct Arguments {
    /// Show only the rounds that hold all of these words, or whose id starts so
    words: Vec<String>,
    /// Those of every project, not only of this one
    #[arg(long)]
    all: bool,
    /// Print JSON in place of Markdown
    #[arg(long)]
    json: bool,
    /// Show only this many of the newest
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
    /// Open the round again, to send its agent a correction. If several fit, or with no words, choose from a list
    #[arg(long, conflicts_with_all = ["json", "limit"])]
    reopen: bool,
    /// The state folder, if the agent uses another than the usual one
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
}

pub async fn run(arguments: Arguments, platform: Platform) -> Result<(), Failure> {
    let Arguments { words, all, json, limit, reopen, state } = arguments;
    let store = state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    // The history prints an id between backticks.
    let words = words.iter().map(|word| word.trim().trim_matches('`')).collect::<Vec<_>>().join(" ");
    let here = (!all && !history::is_id_prefix(&words)).then(std::env::current_dir).transpose();
    let here = here.map_err(|error| Failure::new(format!("this folder cannot be read ({error}). Try --all.")))?;
    let mut found = history::search(&store, here.as_deref(), &words);
    if reopen {
        return super::inbox::reopen(found, !words.is_empty(), state, platform).await;
    }
    let older = found.split_off(limit.unwrap_or(usize::MAX).min(found.len())).len();
    if json {
        stdio::say(format_args!("{:#}", history::json(&found)));
    } else if found.is_empty() && older == 0 {
        let what = if words.is_empty() { "No answers have been sent" } else { "No sent answer holds those words" };
        let place = here.map(|here| format!(" in {}. With --all, every project is searched", wording::folder(&here)));
        stdio::say(format_args!("{what}{}.", place.unwrap_or_default()));
    } else {
        let rest = (older > 0).then(|| format!("\n\nOlder rounds that are not shown: {older}."));
        stdio::say(
            (crate::language::in_english(|| history::markdown(&found)) + &rest.unwrap_or_default()).trim_start(),
        );
    }
    Ok(())
}
