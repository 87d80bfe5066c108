//! `answer`: every agent's waiting rounds, in one place.

mod browser;
mod terminal;

use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use crate::ask::inbox::{close_notice, notify_of_each, settings_for, what_was_said};
use crate::ask::launch::Beside;
use crate::ask::{Platform, ServedPage};
use crate::config::Settings;
use crate::round::{Round, RoundStore, Sent};
use crate::session::Cause;
use crate::tui::Arrival;
use crate::{inbox, stdio, tui, web};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// The round to open. Without it, the waiting rounds are listed
    id: Option<String>,
    /// Stay open, and take each question as it comes
    #[arg(long, conflicts_with_all = ["id", "last"])]
    watch: bool,
    /// Answer in the browser. With --watch, in one tab that stays
    #[arg(long, conflicts_with = "last")]
    web: bool,
    /// Show the last answers, or the last draft that was not sent
    #[arg(long)]
    last: bool,
    /// Print how many questions are waiting, for a status line
    #[arg(long, conflicts_with_all = ["id", "watch", "web", "last"])]
    count: bool,
    /// Numbered lines in place of the drawn form
    #[arg(long)]
    plain: bool,
    /// The state folder, if the agent uses another than the usual one
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    /// This is a pane or window that was opened for the form.
    #[arg(long, hide = true)]
    launched: bool,
    #[command(flatten)]
    beside: Beside,
}

struct Inbox {
    arguments: Arguments,
    store: RoundStore,
    settings: Settings,
    platform: Platform,
    pane: Option<Arc<dyn tui::Pane>>,
}

pub async fn run(arguments: Arguments, platform: Platform) -> Result<(), Failure> {
    let store = arguments.state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    if arguments.count {
        stdio::say(store.count_waiting());
        return Ok(());
    }
    let inbox = Inbox::new("answer", arguments, store, platform)?;
    match &inbox.arguments {
        Arguments { last: true, id, .. } => inbox.show_last(id.as_deref()),
        Arguments { id: Some(id), .. } => inbox.answer(inbox.open(id)?).await,
        _ => inbox.list().await,
    }
}

/// `history --reopen`: the form of one of the rounds that were found, to send again as a correction.
pub async fn reopen(
    mut found: Vec<Sent>,
    was_searched: bool,
    state: Option<PathBuf>,
    platform: Platform,
) -> Result<(), Failure> {
    let store = state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    let inbox = Inbox::new("history --reopen", Arguments::default(), store, platform)?;
    found.retain(|sent| sent.corrected_by.is_none());
    // The only one that fits is kept, so that the person hears why it cannot be corrected.
    if found.len() > 1 || !was_searched {
        found.retain(|sent| sent.takes_corrections);
    }
    let id = match &found[..] {
        [] => return Err(Failure::bad_input("no answer that can be corrected was found. `history --all` lists all.")),
        [only] if was_searched => Some(only.id.clone()),
        all => super::reopen::choose(all, &inbox.settings, &inbox.platform, false).await?,
    };
    match id {
        Some(id) => inbox.correct(&id).await,
        None => Ok(()),
    }
}

fn unwritable(error: std::io::Error) -> Failure {
    Failure::new(format!("the state folder cannot be written: {error}"))
}

impl Inbox {
    fn new(command: &str, arguments: Arguments, store: RoundStore, platform: Platform) -> Result<Self, Failure> {
        // An agent's shell has no terminal. It must get neither a link with which to answer nor an unsent draft.
        if !tui::available() {
            return Err(Failure::bad_input(format!("`{command}` is for the person, and needs a terminal.")));
        }
        let settings = super::settings();
        if !arguments.launched {
            store.remove_expired(settings.keep());
        }
        let pane = arguments.launched.then(|| arguments.beside.attach());
        Ok(Self { arguments, store, settings, platform, pane })
    }

    fn open(&self, id: &str) -> Result<Round, Failure> {
        self.store.open(id.trim()).map_err(Failure::bad_input)
    }

    async fn list(&self) -> Result<(), Failure> {
        let inbox = inbox::Inbox::follow(&self.store).map_err(unwritable)?;
        let _notices = notify_of_each(&inbox, self.arguments.watch);
        if self.arguments.watch && self.arguments.web {
            return self.in_browser(&inbox).await;
        }
        let _running = self.arguments.watch.then(|| self.store.run_inbox(None)).transpose().map_err(unwritable)?;
        self.in_turn(&inbox).await
    }

    async fn answer(&self, round: Round) -> Result<(), Failure> {
        if round.outcome().is_some() {
            return Err(Failure::new(format!(
                "that round is over. `answer --last {0}` shows what was said, and `history --reopen {0}` corrects it.",
                round.id()
            )));
        }
        if self.arguments.launched {
            return self.in_form(&round, Arrival::Unasked, None).await.map(drop);
        }
        let round = round.in_inbox();
        if self.arguments.web {
            return self.in_page(&round).await;
        }
        let inbox = inbox::Inbox::follow(&self.store).ok();
        let cause = self.in_form(&round, Arrival::Asked, inbox.as_ref()).await?;
        if let (Some(Cause::Left(_)), Some(inbox)) = (cause, inbox) {
            terminal::say_left(&inbox.listing());
        }
        Ok(())
    }

    async fn correct(&self, id: &str) -> Result<(), Failure> {
        let inbox = inbox::Inbox::follow(&self.store).map_err(unwritable)?;
        let round = inbox::reopen(&self.store, id).map_err(Failure::bad_input)?;
        let shown = self.in_form(&round, Arrival::Asked, Some(&inbox)).await;
        if round.is_only_looked_at() {
            stdio::say(t!("nothing-changed-nothing-sent"));
        } else if round.outcome().is_none() {
            stdio::say(t!("correction-is-not-sent-yet"));
        }
        shown.map(drop)
    }

    async fn in_page(&self, round: &Round) -> Result<(), Failure> {
        let page =
            ServedPage::new(round, &settings_for(round), &self.platform.transport).await.map_err(Failure::new)?;
        stdio::say(t!("answer-at-link", link = page.url()));
        if web::can_open_browser() {
            web::open_browser(&page.url()).await.unwrap_or_else(stdio::complain);
        }
        page.closed().await;
        close_notice(&self.store, round).await;
        Ok(())
    }

    fn show_last(&self, id: Option<&str>) -> Result<(), Failure> {
        let text = match id {
            Some(id) => what_was_said(&self.open(id)?),
            None => self
                .store
                .ids()
                .iter()
                .find_map(|id| what_was_said(&self.open(id).map_err(|it| stdio::complain(it.message)).ok()?)),
        };
        stdio::say(text.as_deref().unwrap_or(t!("nothing-has-been-answered-or-drafted")));
        Ok(())
    }
}
