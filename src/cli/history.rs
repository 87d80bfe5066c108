//! `history`: the answers that were sent.

use std::path::PathBuf;

use super::Failure;
use crate::ask::Platform;
use crate::inbox::{history, wording};
use crate::round::RoundStore;
use crate::stdio;

#[derive(clap::Args)]
pub struct Arguments {
    /// Show only the rounds that hold all of these words
    words: Vec<String>,
    /// Those of every project, not only of this one
    #[arg(long)]
    all: bool,
    /// Print JSON in place of Markdown
    #[arg(long)]
    json: bool,
    /// Open that round again, to send its agent a correction
    #[arg(long, value_name = "ID", conflicts_with_all = ["words", "all", "json"])]
    reopen: Option<String>,
    /// The state folder, if the agent uses another than the usual one
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
}

pub async fn run(Arguments { words, all, json, reopen, state }: Arguments, platform: Platform) -> Result<(), Failure> {
    if let Some(id) = reopen {
        return super::inbox::reopen(id, state, platform).await;
    }
    let store = state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    let here = (!all).then(std::env::current_dir).transpose();
    let here = here.map_err(|error| Failure::new(format!("this folder cannot be read ({error}). Try --all.")))?;
    let found = history::search(&store, here.as_deref(), &words.join(" "));
    if json {
        stdio::say(format_args!("{:#}", history::json(&found)));
    } else if found.is_empty() {
        let what = if words.is_empty() { "No answers have been sent" } else { "No sent answer holds those words" };
        let place = here.map(|here| format!(" in {}. With --all, every project is searched", wording::folder(&here)));
        stdio::say(format_args!("{what}{}.", place.unwrap_or_default()));
    } else {
        stdio::say(history::markdown(&found));
    }
    Ok(())
}
