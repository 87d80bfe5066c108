//! The one path that every caller takes: start or join a round, open a surface, notify, wait.

pub mod active;
pub mod consent;
pub mod inbox;
pub mod launch;
pub mod lead_in;
mod local;
pub mod message;
pub mod notify;
mod page;
mod plan;
mod present;
mod queue;
pub mod ticket;
pub mod waking;

use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use self::local::{Local, PostError, Received, Way, collect, link_to_stderr, withdraw};
pub use self::page::ServedPage;
pub use self::plan::{Caller, Surface, plan};
use self::present::Presenter;
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::form::{Form, Reading};
use crate::round::{Asker, LateRoute, Life, Origin, Participant, Record, Round, RoundStore, lock};
use crate::runtime;
use crate::source::Transport;

/// The exit code of the `in-place` command when the person has collapsed the form, to have the host's terminal back.
pub const COLLAPSED: u8 = 3;

/// What the process around the addon provides.
#[derive(Clone)]
pub struct Platform {
    /// The words that run our command line: Node and `cli.js`.
    pub program: Vec<String>,
    pub transport: Arc<dyn Transport>,
    /// Asks a program that uses its terminal itself to let go of it (true), and tells it to go on (false).
    pub lend_terminal: Option<Arc<dyn Fn(bool) -> BoxFuture<'static, ()> + Send + Sync>>,
}

impl Platform {
    async fn with_terminal<T>(&self, form: impl Future<Output = T>) -> T {
        let Some(lend) = &self.lend_terminal else { return form.await };
        lend(true).await;
        let result = form.await;
        lend(false).await;
        result
    }
}

/// Who asks, and by which means.
#[derive(Clone)]
pub struct Context {
    pub settings: Arc<Settings>,
    pub origin: Origin,
    pub asker: Asker,
    pub platform: Platform,
    /// The surfaces to try, in order.
    pub surfaces: Vec<Surface>,
    /// Takes the page's link to the person. It must never reach the model.
    pub on_link: Option<OnLink>,
    /// Whether the round stays open for the inbox when no surface opens. If not, it ends as `unavailable`.
    pub can_wait_unseen: bool,
    /// Whether the consent form has to come first.
    pub asks_consent: bool,
    /// `None`, if the caller can only wait.
    pub late_route: Option<LateRoute>,
}

pub type OnLink = Arc<dyn Fn(&str) + Send + Sync>;

/// A form that a host draws itself: MCP elicitation, or pi's.
pub trait HostSurface: Send + Sync {
    /// Returns when the form is over: it has ended the round, the round has ended elsewhere, or `stop` has fired.
    /// An error says why nobody saw it.
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>>;

    /// If the form cannot be closed from here, no time limit runs while it is open: the person may be typing in it.
    fn can_take_down(&self) -> bool {
        true
    }

    /// Whether the person still has the form before them when the round has ended elsewhere.
    fn stays_on_show(&self) -> bool {
        !self.can_take_down()
    }

    /// Whether the host would cut some of this form's text off.
    fn would_cut(&self, _: &Form) -> bool {
        false
    }

    /// How many screens the person may have to go through, where each field has its own.
    fn screens(&self, _: &Form) -> usize {
        1
    }
}

/// Where the form is.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Whereabouts {
    #[default]
    Opening,
    /// It opens when the person is ready for it. In words that follow "The form opens".
    Queued(&'static str),
    /// In words that follow "The form is open".
    Shown(&'static str),
    Host {
        can_take_down: bool,
    },
    /// Nothing opened. The person can still get to it through the inbox.
    Nowhere,
    /// It opens when the person chooses.
    Posted,
}

impl Whereabouts {
    pub const INBOX: Self = Self::Shown("in the inbox");
}

/// A round that this process attends. Dropping it is to [`leave`](Self::leave) it.
pub struct Asking {
    round: Round,
    agent: Mutex<Option<Participant>>,
    place: watch::Receiver<Whereabouts>,
    stop: CancellationToken,
    tasks: TaskTracker,
}

impl Asking {
    /// Starts a new round. The participant says that a call is blocked on it.
    pub fn start(reading: Reading, context: Context) -> (Self, Participant) {
        Self::start_with(reading, context, |_| ())
    }

    /// As [`Self::start`], with a look at the round before any surface opens.
    pub fn start_with(reading: Reading, context: Context, prepare: impl FnOnce(&Round)) -> (Self, Participant) {
        let store = RoundStore::default();
        let record = Record {
            origin: context.origin.clone(),
            warnings: reading.warnings,
            asks_consent: context.asks_consent,
            is_value_only: reading.is_value_only,
            files: reading.files,
            late_route: context.late_route.clone(),
            asker: Some(context.asker.clone()),
            ..Record::default()
        };
        let (round, agent, call) = store.add(reading.form, record);
        let keep = context.settings.keep();
        runtime::handle().spawn_blocking(move || store.remove_expired(keep));
        prepare(&round);
        if !reading.waits {
            round.post();
        }
        (Self::present(round, agent, context), call)
    }

    /// Takes up a round again, and shows it if no surface has it.
    pub fn resume(round: Round, context: Context) -> Self {
        let agent = round.attend();
        RoundStore::default().notify_inbox();
        Self::present(round, agent, context)
    }

    /// As [`Self::resume`], also for a posted round.
    pub fn resume_waiting(round: Round, context: Context) -> Self {
        let agent = round.attend();
        round.unpost();
        Self::present(round, agent, context)
    }

    fn present(round: Round, agent: Participant, context: Context) -> Self {
        let (announce, place) = watch::channel(Whereabouts::Opening);
        let (stop, tasks) = (CancellationToken::new(), TaskTracker::new());
        let presenter =
            Presenter { round: round.clone(), context, place: announce, stop: stop.clone(), tasks: tasks.clone() };
        let (presenting, watched) = (runtime::handle().spawn(presenter.run()), round.clone());
        let guard = async move {
            if let Err(panic) = presenting.await {
                watched.fail(panic);
            }
        };
        tasks.spawn_on(guard, runtime::handle());
        tasks.close();
        Self { round, agent: Mutex::new(Some(agent)), place, stop, tasks }
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn whereabouts(&self) -> watch::Receiver<Whereabouts> {
        self.place.clone()
    }

    /// Waits for the outcome, and for this process's own surfaces to close. `None`, if `abort` fires first.
    pub async fn finish(self, abort: &CancellationToken) -> Option<Outcome> {
        let outcome = abort.run_until_cancelled(self.round.ended()).await;
        if outcome.is_some() {
            abort.run_until_cancelled(self.tasks.wait()).await;
        }
        self.cancel_wait();
        self.tasks.wait().await;
        outcome
    }

    /// Stops waiting, and ends the round unless the person has work in it. Such a round is posted, if its answer can
    /// come by itself.
    pub fn cancel_wait(&self) {
        let round = &self.round;
        if round.life() == Life::Waited {
            if round.started_draft().is_none() {
                round.withdraw(t!("withdrawn-by-abort"));
            } else if round.late_route().is_some_and(|route| route.by_message) {
                round.post();
            }
        }
        self.leave();
    }

    /// Stops waiting but leaves the round open, for a ticket or a recovery to take up.
    pub fn leave(&self) {
        *lock(&self.agent) = None;
        self.stop.cancel();
    }
}

impl Drop for Asking {
    fn drop(&mut self) {
        if self.round.outcome().is_some() {
            // Its surfaces close by themselves, once they have shown how it ended.
            return;
        }
        self.leave();
    }
}

/// What a caller gets when the person has turned the product off.
pub fn turned_off() -> Outcome {
    Outcome::unanswered(Status::Unavailable, "The user has turned ask-user-more off.")
}
