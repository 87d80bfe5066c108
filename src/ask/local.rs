//! Asking from the library or the command line, where the caller simply waits for the outcome.

use std::sync::{Arc, LazyLock};

use std::time::SystemTime;
use tokio_util::sync::CancellationToken;

use super::{Asking, Caller, Context, OnLink, Place, Platform, Surface, launch, notify, plan, turned_off};
use crate::answer::Outcome;
use crate::config::Settings;
use crate::form::{Reading, Renderer};
use crate::round::{Asker, Claim, LateRoute, LoadError, Origin, Record, RoundStore, random_name};

/// Whatever asks from one pane of a multiplexer is one agent. Elsewhere each process is.
static AGENT: LazyLock<String> = LazyLock::new(|| launch::own_pane().unwrap_or_else(random_name));

/// Which surfaces the caller wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// The best one, by the settings.
    Best,
    OwnTerminal,
    Page {
        open_browser: bool,
    },
}

pub struct Local {
    /// The caller's name, for the person.
    pub host: &'static str,
    pub way: Way,
    /// Comes before the call's own, and the setting.
    pub renderer: Option<Renderer>,
    pub settings: Settings,
    pub platform: Platform,
    pub on_link: OnLink,
}

pub fn link_to_stderr(link: &str) {
    crate::stdio::complain(format_args!("answer at {link}"));
}

/// An outcome for the caller. It counts as delivered once the caller has [`confirmed`](Self::confirm) that.
pub struct Received {
    pub outcome: Outcome,
    claim: Option<Claim>,
}

impl Received {
    pub fn confirm(self) -> Outcome {
        if let Some(claim) = self.claim {
            claim.confirm();
        }
        self.outcome
    }
}

impl Local {
    /// Nothing, if `abort` fires first.
    pub async fn ask(self, mut reading: Reading, abort: &CancellationToken) -> Option<Received> {
        if self.is_turned_off() {
            return Some(Received { outcome: turned_off(), claim: None });
        }
        if !std::mem::replace(&mut reading.waits, true) {
            reading.warnings.push("wait: this caller always waits for the answers".into());
        }
        let context = self.context(&mut reading, None);
        let (asking, _call) = Asking::start(reading, context);
        let (round, mut place) = (asking.round().clone(), asking.place());
        crate::runtime::handle().spawn(async move {
            if place.wait_for(|place| *place == Place::INBOX).await.is_ok() {
                crate::stdio::complain("the question waits in the inbox");
            }
        });
        Some(Received { outcome: asking.finish(abort).await?, claim: round.claim() })
    }

    /// Leaves the questions in the inbox, and gives the id to [`collect`] them by.
    pub async fn post(self, mut reading: Reading) -> Result<String, String> {
        RoundStore::default().check_room().map_err(|error| error.to_string())?;
        let is_turned_off = self.is_turned_off();
        let context = self.context(&mut reading, Some(LateRoute { mailbox: String::new(), by_message: false }));
        let record = Record {
            origin: context.origin,
            warnings: reading.warnings,
            files: reading.files,
            late_route: context.late_route,
            asker: Some(context.asker),
            ..Record::default()
        };
        let (round, ..) = RoundStore::default().add(reading.form, record);
        if !round.post() {
            return Err(round.storage_problem().unwrap_or_else(|| "The questions could not be stored.".into()));
        }
        if is_turned_off {
            round.finish(turned_off());
        } else if let Some(commands) = notify::Commands::new(&context.settings, &RoundStore::default(), &round) {
            commands.announce_before_leaving().await;
        }
        Ok(round.id().to_owned())
    }

    fn is_turned_off(&self) -> bool {
        self.way == Way::Best && self.settings.enabled == Some(false)
    }

    fn context(self, reading: &mut Reading, late_route: Option<LateRoute>) -> Context {
        let Self { host, way, renderer, mut settings, platform, on_link } = self;
        if let Some(renderer) = renderer {
            (settings.renderer, reading.form.renderer) = (renderer, None);
        }
        let surfaces = match way {
            Way::Best => plan(&reading.form, settings.renderer, Caller::Local, None),
            Way::OwnTerminal => vec![Surface::Own { named: true }],
            Way::Page { open_browser } => vec![Surface::Web { named: true, open_browser }],
        };
        let project = std::env::current_dir().unwrap_or_default();
        let asker = Asker { worktree: crate::round::Worktree::around(&project), ..Asker::default() };
        Context {
            settings: Arc::new(settings),
            origin: Origin { project, host: host.into(), session: AGENT.clone() },
            asker,
            platform,
            surfaces,
            on_link: Some(on_link),
            can_wait_unseen: false,
            asks_consent: false,
            late_route,
        }
    }
}

/// Waits for the outcome of a posted round. Nothing, if `abort` fires first, which leaves the round as it is.
pub async fn collect(id: &str, settings: &Settings, abort: &CancellationToken) -> Result<Option<Received>, LoadError> {
    let round = RoundStore::default().open(id.trim())?;
    // Looking at the answer to an agent's question must not keep it from that agent.
    let is_ours = round.was_posted() && round.late_route().is_some_and(|route| route.mailbox.is_empty());
    let _call = is_ours.then(|| round.wait_on());
    let outcome = abort.run_until_cancelled(round.ended()).await.and_then(|_| round.latest().outcome());
    if let Some(commands) =
        notify::Commands::new(settings, &RoundStore::default(), &round).filter(|_| outcome.is_some())
    {
        commands.follow(SystemTime::now()).await;
    }
    Ok(outcome.map(|outcome| Received { outcome, claim: is_ours.then(|| round.claim()).flatten() }))
}
