//! Tries the surfaces in turn until one proves that it opened, and then watches over the round.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::consent::Consent;
use super::queue::Turn;
use super::{Context, HostSurface, ServedPage, Surface, Whereabouts, launch, notify};
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::round::{Life, Round, RoundStore};
use crate::{tui, web};

/// How long a browser gets to load the page before the next surface is tried. The page stays, in case it is only slow.
const BROWSER_TIME: Duration = Duration::from_secs(20);

const AWAITS_TURN: Whereabouts = Whereabouts::Queued("after the one before it");
const AWAITS_PERSON: Whereabouts = Whereabouts::Queued("when you are back in the agent's pane");

pub struct Presenter {
    pub round: Round,
    pub context: Context,
    pub place: watch::Sender<Whereabouts>,
    /// The caller has stopped waiting.
    pub stop: CancellationToken,
    /// What must be over before the caller may exit.
    pub tasks: TaskTracker,
}

/// Why a surface did not open.
type Unseen = String;

impl Presenter {
    pub async fn run(self) {
        let watch_over = async {
            let mut turn = None;
            self.present(&mut turn).await;
            self.until_over(self.cancel_when_vanished()).await;
        };
        tokio::join!(
            watch_over,
            self.notify(),
            self.until_over(self.time_out()),
            self.until_over(self.leave_for_later_when_idle())
        );
    }

    /// `None`, if the round ends or the caller leaves first.
    async fn until_over<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.stop.cancelled() => None,
            _ = self.round.ended() => None,
            result = work => Some(result),
        }
    }

    fn announce(&self, place: Whereabouts) {
        self.place.send_if_modified(|current| std::mem::replace(current, place.clone()) != place);
    }

    async fn surface_opened(&self) {
        let _ = self.round.surface_status().wait_for(|usage| usage.shown || usage.vanished).await;
    }

    /// `None`, if the round ends or the person opens it themselves first.
    async fn wait_for_turn(&self) -> Option<Turn> {
        let mut status = self.round.surface_status();
        let turn = Turn::take(self.round.origin(), || self.announce(AWAITS_TURN));
        let turn = async {
            tokio::select! {
                biased;
                turn = turn => Some(turn),
                _ = status.wait_for(|status| status.shown) => None,
            }
        };
        self.until_over(turn).await?
    }

    async fn present(&self, turn: &mut Option<Turn>) {
        if self.round.life() == Life::Posted {
            return self.announce(Whereabouts::Posted);
        }
        let mut reasons = Vec::new();
        let mut can_be_reached = false;
        for surface in &self.context.surfaces {
            if !surface.takes_turns() {
                *turn = None;
            } else if turn.is_none() {
                *turn = self.wait_for_turn().await;
            }
            if self.stop.is_cancelled() || self.round.outcome().is_some() {
                return;
            }
            if self.round.life() == Life::Posted {
                return self.announce(Whereabouts::Posted);
            }
            if self.round.surface_status().borrow().shown {
                return self.announce(Whereabouts::Shown("where it was left"));
            }
            let shown = match surface {
                Surface::Inbox { in_browser } => {
                    self.until_over(self.in_inbox(*in_browser, &mut can_be_reached)).await.unwrap_or(Ok(()))
                }
                Surface::Own { named: false } if !tui::available() => {
                    Err("neither stdin nor stderr is a terminal".into())
                }
                Surface::Own { .. } => self.in_own_terminal().await,
                Surface::Terminal => self.in_new_terminal().await,
                Surface::Host(host) => self.in_host(host).await,
                Surface::Web { named, open_browser } => {
                    self.in_browser(*named, *open_browser, &mut can_be_reached).await
                }
            };
            match shown {
                Ok(()) => return,
                Err(_) if matches!(surface, Surface::Inbox { .. }) => {}
                Err(why) => reasons.push(format!("{}: {why}", surface.name())),
            }
            self.announce(Whereabouts::Opening);
            self.round.remove_stale_locks();
        }
        if self.context.can_wait_unseen && self.round.is_on_disk() {
            *turn = None;
            self.announce(Whereabouts::Nowhere);
        } else if !can_be_reached {
            reasons.extend(self.round.storage_problem());
            self.round.finish(Outcome::unanswered(Status::Unavailable, &reasons.join("; ")));
        }
    }

    /// Lasts for as long as an inbox runs. The person may start it again, so from then on the round can still be reached.
    async fn in_inbox(&self, in_browser: bool, can_be_reached: &mut bool) -> Result<(), Unseen> {
        let store = RoundStore::default();
        let is_running = if in_browser { store.web_inbox_port().is_some() } else { store.inbox_is_watched() };
        if is_running && self.round.is_on_disk() {
            *can_be_reached = true;
            self.announce(Whereabouts::INBOX);
            store.inboxes_closed().await;
            let _ = self.round.surface_status().wait_for(|status| !status.in_inbox).await;
        }
        Err("none is running".into())
    }

    async fn in_own_terminal(&self) -> Result<(), Unseen> {
        self.announce(Whereabouts::Shown("in this terminal"));
        let options = tui::Options {
            settings: Settings::clone(&self.context.settings),
            transport: self.context.platform.transport.clone(),
            stop: self.stop.clone(),
            arrival: tui::Arrival::Asked,
            fill: false,
            caption: None,
            pane: None,
            is_borrowed: false,
        };
        match self.context.platform.with_terminal(tui::run(self.round.clone(), options)).await {
            // It was on show, so this is a surface that vanished.
            Err(_) if self.round.surface_status().borrow().vanished => Ok(()),
            result => result.map(drop).map_err(|error| error.to_string()),
        }
    }

    async fn in_new_terminal(&self) -> Result<(), Unseen> {
        if !self.round.is_on_disk() {
            return Err("another process cannot open the round".into());
        }
        // Not cut short when the caller leaves: whatever was launched must be seen to open, or be taken down.
        let opened = || async { self.until_over(self.surface_opened()).await.unwrap_or_default() };
        let place = launch::open(self.round.id(), &self.context, opened, || self.announce(AWAITS_PERSON)).await?;
        self.announce(Whereabouts::Shown(place));
        Ok(())
    }

    async fn in_host(&self, host: &Arc<dyn HostSurface>) -> Result<(), Unseen> {
        self.announce(Whereabouts::Host { can_take_down: host.can_take_down() });
        if let Some(consent) = Consent::before(&self.round) {
            host.show(consent.round().clone(), self.stop.clone()).await?;
            if !consent.settle() {
                return Ok(());
            }
        }
        host.show(self.round.clone(), self.stop.clone()).await
    }

    async fn in_browser(&self, named: bool, open_browser: bool, can_be_reached: &mut bool) -> Result<(), Unseen> {
        let Context { settings, platform, on_link, .. } = &self.context;
        // An inbox that has had the round may be started again, and would find its port taken.
        let settings =
            &Settings { web_port: settings.web_port.filter(|_| !*can_be_reached), ..Settings::clone(settings) };
        // With a fixed port the person has set up forwarding, and will follow the link from another machine.
        let link_will_do = on_link.is_some() && (named || settings.page_port().is_some());
        if !link_will_do && open_browser && !web::can_open_browser() {
            return Err("there is no browser here".into());
        }
        let page =
            ServedPage::new(&self.round, settings, &platform.transport).await.map_err(|error| error.to_string())?;
        let link = page.url();
        if let Some(tell) = on_link {
            tell(&link);
        }
        self.keep_serving(page);
        self.announce(Whereabouts::Shown("in the browser"));
        *can_be_reached |= link_will_do || !open_browser;

        let start_browser = async {
            match if open_browser { web::open_browser(&link).await } else { Ok(()) } {
                Err(error) if !link_will_do => error.to_string(),
                _ => std::future::pending().await,
            }
        };
        let loaded = async {
            tokio::select! {
                () = self.surface_opened() => Ok(()),
                why = start_browser => Err(why),
                () = sleep(BROWSER_TIME) => Err("no browser loaded the page".into()),
            }
        };
        self.until_over(loaded).await.unwrap_or(Ok(()))
    }

    /// A page with work in it outlives the wait, so that the person can finish and copy their answers.
    fn keep_serving(&self, page: ServedPage) {
        let (round, stop, token) = (self.round.clone(), self.stop.clone(), self.tasks.token());
        let page = page.register();
        tokio::spawn(async move {
            let mut token = Some(token);
            {
                let mut closed = std::pin::pin!(page.closed());
                if stop.run_until_cancelled(&mut closed).await.is_none() && round.surface_status().borrow().shown {
                    token = token.filter(|_| round.outcome().is_some());
                    closed.await;
                }
            }
            drop((page, token));
        });
    }

    async fn cancel_when_vanished(&self) {
        let _ = self.round.surface_status().wait_for(|usage| usage.vanished).await;
        // A posted round needs no form on show.
        if self.round.life() != Life::Posted {
            self.round.finish(Outcome::cancelled("The form was closed before it was sent. Its draft is kept."));
        }
    }

    async fn notify(&self) {
        let mut place = self.place.subscribe();
        let is_open = |place: &Whereabouts| !matches!(place, &Whereabouts::Opening | &AWAITS_TURN);
        self.until_over(async { drop(place.wait_for(is_open).await) }).await;
        let settings = &self.context.settings;
        if self.round.outcome().is_none() && !self.stop.is_cancelled() {
            notify::to_terminal(&settings.notify, &self.round);
        }
        let Some(commands) = notify::Commands::new(settings, &RoundStore::default(), &self.round) else { return };
        let following = tokio::spawn(commands.follow(SystemTime::now()));
        self.until_over(std::future::pending::<()>()).await;
        let _ = timeout(notify::CLOSING_TIME, following).await;
    }

    /// No limit runs where the form cannot be closed, or before the person could have seen it.
    async fn leave_for_later_when_idle(&self) {
        let limit = self.context.settings.later_after();
        let Some(limit) = limit.filter(|_| self.context.late_route.is_some() && self.round.can_be_posted()) else {
            return;
        };
        let (mut usage, mut place) = (self.round.surface_status(), self.place.subscribe());
        loop {
            usage.mark_unchanged();
            let is_offered =
                matches!(*place.borrow_and_update(), Whereabouts::Shown(_) | Whereabouts::Host { can_take_down: true });
            let runs = is_offered && self.round.life() == Life::Waited;
            tokio::select! {
                _ = usage.changed() => {}
                _ = place.changed() => {}
                () = sleep(limit), if runs => break,
            }
        }
        if self.round.life() == Life::Waited {
            self.round.leave_idle_for_later();
        }
    }

    async fn time_out(&self) {
        let Some(limit) = self.context.settings.timeout() else { return };
        let (mut usage, mut place) = (self.round.surface_status(), self.place.subscribe());
        loop {
            let is_for_later = !usage.borrow_and_update().shown && self.round.life() == Life::Posted;
            let runs = !is_for_later
                && !matches!(
                    *place.borrow_and_update(),
                    Whereabouts::Host { can_take_down: false } | Whereabouts::Queued(_)
                );
            tokio::select! {
                _ = usage.changed() => {}
                _ = place.changed() => {}
                () = sleep(limit), if runs => break,
            }
        }
        self.round.finish(Outcome::unanswered(Status::Timeout, ""));
    }
}
