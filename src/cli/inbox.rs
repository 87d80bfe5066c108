//! `answer`: every agent's waiting rounds, in one place.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::ask::consent::Consent;
use crate::ask::inbox::{heading, next_waiting, what_was_said};
use crate::ask::launch::tmux;
use crate::ask::{Platform, ServedPage, notify};
use crate::config::{Config, Host, Review, Settings};
use crate::form::{WarnAt, read_value};
use crate::round::{Life, Round, RoundStore, Waiting};
use crate::{stdio, tui, web};

#[derive(clap::Args)]
pub struct Arguments {
    /// The round to open. Without it, the waiting rounds are listed
    id: Option<String>,
    /// Stay open, and take each question as it comes
    #[arg(long, conflicts_with_all = ["id", "last"])]
    watch: bool,
    /// Answer in the browser
    #[arg(long, conflicts_with = "last")]
    web: bool,
    /// Show the last answers, or the last draft that was not sent
    #[arg(long)]
    last: bool,
    /// Numbered lines in place of the drawn form
    #[arg(long)]
    plain: bool,
    /// The state folder, if the agent uses another than the usual one
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    /// This is a pane or window that was opened for the form.
    #[arg(long, hide = true)]
    launched: bool,
    /// The height of that pane in tmux, to return to after a collapse.
    #[arg(long, hide = true)]
    pane_rows: Option<u16>,
}

struct Inbox {
    arguments: Arguments,
    store: RoundStore,
    settings: Settings,
    platform: Platform,
}

pub async fn run(arguments: Arguments, platform: Platform) -> Result<(), Failure> {
    // An agent's shell has no terminal. It must get neither a link with which to answer nor an unsent draft.
    if !tui::available() {
        return Err(Failure::bad_input("`answer` is for the person, and needs a terminal."));
    }
    let store = arguments.state.as_deref().map_or_else(RoundStore::default, RoundStore::at);
    let settings = super::settings();
    if !arguments.launched {
        store.remove_expired(settings.keep());
    }
    let inbox = Inbox { arguments, store, settings, platform };
    match &inbox.arguments {
        Arguments { last: true, id, .. } => inbox.show_last(id.as_deref()),
        Arguments { watch: true, .. } => inbox.watch().await,
        Arguments { id: Some(id), .. } => inbox.answer(inbox.open(id)?).await,
        _ => inbox.choose().await,
    }
}

impl Inbox {
    fn open(&self, id: &str) -> Result<Round, Failure> {
        self.store.open(id.trim()).map_err(Failure::bad_input)
    }

    async fn choose(&self) -> Result<(), Failure> {
        let mut waiting = self.store.waiting();
        waiting.sort_by_key(|round| !round.attended);
        let mut labels = HashSet::new();
        let mut options = Vec::new();
        for Waiting { id, age, attended, about } in waiting {
            let Ok((origin, summary)) = about.map_err(stdio::complain) else { continue };
            let numbered = (2..).map(|number| format!("{}: {summary} ({number})", origin.project_name()));
            let mut candidates = std::iter::once(format!("{}: {summary}", origin.project_name())).chain(numbered);
            let gone = if attended { "" } else { " · its agent has gone" };
            let description = format!("{} · {}{gone}", origin.host, ago(age));
            options.push(json!({ "label": candidates.find(|label| labels.insert(label.clone())), "value": id, "description": description }));
        }
        if options.is_empty() {
            stdio::say("No question is waiting.");
            return Ok(());
        }
        let list = json!({ "question": "Which one do you want to answer?", "options": options, "allowOther": false });
        let list = Round::transient(read_value(list, WarnAt::default()).map_err(Failure::new)?.form);
        self.in_terminal(&list, Settings { review: Review::Never, ..self.settings.clone() }, false).await?;
        match list.outcome().and_then(|outcome| outcome.answers.into_iter().next()?.selected.pop()) {
            Some(pick) => self.answer(self.open(&pick.value)?).await,
            None => Ok(()),
        }
    }

    async fn watch(&self) -> Result<(), Failure> {
        let changed = Arc::new(Notify::new());
        let notifier = changed.clone();
        let watching = self.store.watch_inbox(move || notifier.notify_one());
        let _watching =
            watching.map_err(|error| Failure::new(format!("the state folder cannot be written: {error}")))?;
        loop {
            let next = || next_waiting(&self.store);
            let mut round = next();
            if round.is_none() {
                stdio::say("Waiting for questions. Ctrl+C stops.");
            }
            let round = loop {
                match round {
                    Some(round) => break round,
                    None => changed.notified().await,
                }
                round = next();
            };
            notify::to_terminal(&self.settings.notify, &round);
            self.answer(round.clone()).await?;
            if round.life() == Life::Waited {
                return Err(Failure::new("the form was closed."));
            }
        }
    }

    async fn answer(&self, round: Round) -> Result<(), Failure> {
        if round.outcome().is_some() {
            return Err(Failure::new(format!(
                "that round is over. `answer --last {}` shows what was said.",
                round.id()
            )));
        }
        if !self.arguments.launched {
            stdio::say(heading(&round));
        }
        let settings = Config::load(&Host::named(&round.origin().host, &round.origin().project)).settings;
        if !self.arguments.web {
            // A form that follows another, or a wait, must not take the keys that were left over from that.
            let unasked = self.arguments.launched || self.arguments.id.is_none();
            let Some(consent) = Consent::before(&round) else {
                return self.in_terminal(&round, settings, unasked).await;
            };
            let _shown = round.open_writer();
            self.in_terminal(consent.round(), settings.clone(), unasked).await?;
            return if consent.settle() { self.in_terminal(&round, settings, true).await } else { Ok(()) };
        }
        let page = ServedPage::new(&round, &settings, &self.platform.transport).await.map_err(Failure::new)?;
        stdio::say(format_args!("Answer at {}", page.url()));
        if web::can_open_browser() {
            web::open_browser(&page.url()).await.unwrap_or_else(stdio::complain);
        }
        page.closed().await;
        Ok(())
    }

    async fn in_terminal(&self, round: &Round, settings: Settings, unasked: bool) -> Result<(), Failure> {
        let Arguments { launched, pane_rows, plain, .. } = self.arguments;
        let options = tui::Options {
            settings: Settings { plain: settings.plain || plain, ..settings },
            transport: self.platform.transport.clone(),
            unasked,
            fill: launched,
            stop: CancellationToken::new(),
            on_collapse: pane_rows.map(|rows| Box::new(move |collapsed| tmux::resize(collapsed, rows)) as Box<_>),
        };
        tui::run(round.clone(), options).await.map_err(Failure::new)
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
        stdio::say(text.as_deref().unwrap_or("Nothing has been answered or drafted."));
        Ok(())
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() {
        seconds @ ..60 => format!("{seconds} s ago"),
        seconds @ ..3600 => format!("{} min ago", seconds / 60),
        seconds @ ..172_800 => format!("{} h ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}
