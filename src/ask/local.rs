//! Asking from the library or the command line, where the caller simply waits for the outcome.

use std::sync::{Arc, LazyLock};

use std::time::SystemTime;
use tokio_util::sync::CancellationToken;

use super::{Asking, Caller, Context, OnLink, Platform, Surface, Whereabouts, launch, notify, plan, turned_off};
use crate::answer::{AnswerState, Outcome, Status};
use crate::config::Settings;
use crate::form::{Form, Options, Picking, Reading, Renderer, quoted};
use crate::round::{
    Asker, Claim, KeyError, LateRoute, LoadError, Origin, Program, Record, Round, RoundStore, random_name,
};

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

#[derive(Debug, thiserror::Error)]
pub enum PostError {
    #[error("The key is empty. Give one that names the step, or none.")]
    EmptyKey,
    #[error("The key {} belongs to other questions, with the id {id}. Withdraw those, or use another key.", quoted(.key))]
    KeyTaken { key: String, id: String },
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("{0}")]
    NotStored(String),
}

#[derive(Debug, thiserror::Error)]
pub enum WithdrawError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("Those questions were not posted by a program, so only whoever asked can withdraw them.")]
    NotPosted,
    #[error("{0}")]
    NotStored(String),
}

pub struct Local {
    pub program: Program,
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
    form: Arc<Form>,
    claim: Option<Claim>,
}

impl Received {
    /// Whether a script's `if` may go on: something was answered, and that is not a No to the only question asked.
    pub fn is_go_ahead(&self) -> bool {
        let answers = self.outcome.answers.iter().zip(&self.form.questions);
        let asked: Vec<_> = answers.filter(|(answer, _)| answer.state != AnswerState::Skipped).collect();
        self.outcome.status == Status::Answered
            && match asked[..] {
                [(answer, question)]
                    if question.options().is_some_and(Options::are_yes_and_no)
                        && question.picking() == Picking::One =>
                {
                    answer.state == AnswerState::Answered
                        && answer.selected.iter().any(|pick| pick.label.eq_ignore_ascii_case("yes"))
                }
                _ => asked.iter().any(|(answer, _)| answer.state != AnswerState::Blank),
            }
    }

    pub fn confirm(self) -> Outcome {
        if let Some(claim) = self.claim {
            claim.confirm();
        }
        self.outcome
    }
}

impl Local {
    /// `None`, if `abort` fires first.
    pub async fn ask(self, mut reading: Reading, abort: &CancellationToken) -> Option<Received> {
        if self.is_turned_off() {
            return Some(Received { outcome: turned_off(), form: reading.form.into(), claim: None });
        }
        if !std::mem::replace(&mut reading.waits, true) {
            reading.warnings.push("wait: this caller always waits for the answers".into());
        }
        let context = self.context(&mut reading, None);
        let (asking, _call) = Asking::start(reading, context);
        let (round, mut place) = (asking.round().clone(), asking.whereabouts());
        crate::runtime::handle().spawn(async move {
            if place.wait_for(|place| *place == Whereabouts::INBOX).await.is_ok() {
                crate::stdio::complain("the question waits in the inbox");
            }
        });
        Some(Received { outcome: asking.finish(abort).await?, form: round.form().clone(), claim: round.claim() })
    }

    /// Leaves the questions in the inbox, and gives the id to [`collect`] them by. A key that has a round gives that one's.
    pub async fn post(self, mut reading: Reading, key: Option<String>) -> Result<String, PostError> {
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
        let storing = tokio::task::spawn_blocking(move || store_posted(reading.form, record, key));
        let round = match storing.await.map_err(|panic| PostError::NotStored(panic.to_string()))?? {
            Posted::Before(round) => return Ok(round.id().to_owned()),
            Posted::Now(round) => round,
        };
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
        let Self { program, way, renderer, mut settings, platform, on_link } = self;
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
            origin: Origin { project, host: program.host().into(), conversation: AGENT.clone() },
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

enum Posted {
    Now(Round),
    Before(Round),
}

fn store_posted(form: Form, record: Record, key: Option<String>) -> Result<Posted, PostError> {
    if key.as_ref().is_some_and(|key| key.trim().is_empty()) {
        return Err(PostError::EmptyKey);
    }
    let store = RoundStore::default();
    let worktree = record.asker.as_ref().and_then(|asker| asker.worktree.as_ref());
    let project = worktree.map_or(&record.origin.project, |worktree| &worktree.repository);
    let locked = key.as_ref().map(|key| store.lock_key(project, key)).transpose()?;
    if let Some(round) = locked.as_ref().map(|key| key.round()).transpose()?.flatten() {
        if round.form().without_secrets() != form.without_secrets() {
            return Err(PostError::KeyTaken { key: key.unwrap_or_default(), id: round.id().to_owned() });
        }
        // The process that gave it the key may have died before it had posted it.
        round.post();
        return Ok(Posted::Before(round));
    }
    store.check_room().map_err(|error| PostError::NotStored(error.to_string()))?;
    let (round, ..) = store.add(form, record);
    if let Some(key) = &locked {
        key.give_to(&round)?;
    }
    if round.post() { Ok(Posted::Now(round)) } else { Err(PostError::NotStored(storage_problem(&round))) }
}

fn storage_problem(round: &Round) -> String {
    round.storage_problem().unwrap_or_else(|| "The questions could not be stored.".into())
}

/// Takes back a round that a program has posted, which frees its key. False if it had ended already.
pub async fn withdraw(id: &str) -> Result<bool, WithdrawError> {
    let why = t!("withdrawn-by-program");
    let store = RoundStore::default();
    let round = store.open(id.trim())?;
    let is_a_programs = round.origin().program().is_some();
    if !is_a_programs || round.late_route().is_none() {
        return Err(WithdrawError::NotPosted);
    }
    let was_open = round.withdraw(why);
    if was_open {
        let commands = notify::Commands::new(&super::inbox::settings_for(&round), &store, &round);
        if let Some(commands) = commands {
            commands.follow(SystemTime::now()).await;
        }
    } else {
        round.disown(why);
    }
    if round.was_withdrawn() { Ok(was_open) } else { Err(WithdrawError::NotStored(storage_problem(&round))) }
}

/// Waits for the outcome of a posted round. `None`, if `abort` fires first, which leaves the round as it is.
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
    Ok(outcome.map(|outcome| Received {
        outcome,
        form: round.form().clone(),
        claim: is_ours.then(|| round.claim()).flatten(),
    }))
}
