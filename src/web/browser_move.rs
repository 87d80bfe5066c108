//! Moves a form from the terminal to the browser. The terminal's own process serves the page, on the same round, so the
//! answer goes wherever the terminal's would have gone.

use std::sync::{Arc, Mutex};

use tokio_util::task::AbortOnDropHandle;

use super::{Options, Page, can_open_browser, open_browser, serve};
use crate::config::Settings;
use crate::round::{Round, lock};
use crate::runtime;
use crate::session::{Session, Wake};
use crate::source::Transport;

pub struct BrowserMove {
    options: Options,
    wake: Wake,
    /// Without this the link is only shown.
    pub opens_browser: bool,
    away: Option<(Arc<Mutex<Progress>>, AbortOnDropHandle<()>)>,
}

#[derive(Default)]
struct Progress {
    page: Option<Arc<Page>>,
    problem: Option<String>,
    /// The page is over, and its tabs have been told.
    is_closed: bool,
}

impl BrowserMove {
    pub fn new(settings: &Settings, transport: Arc<dyn Transport>, wake: Wake) -> Self {
        let options = Options { settings: settings.clone(), transport, next_page: None, inbox: None };
        Self { options, wake, opens_browser: true, away: None }
    }

    pub fn start(&mut self, session: &mut Session) {
        session.move_to_browser();
        let progress = Arc::<Mutex<Progress>>::default();
        let (shared, wake) = (progress.clone(), self.wake.clone());
        let report = move |change: &dyn Fn(&mut Progress)| {
            change(&mut lock(&shared));
            wake();
        };
        let task = show(session.round().clone(), self.options.clone(), self.opens_browser, report);
        self.away = Some((progress, AbortOnDropHandle::new(runtime::handle().spawn(task))));
    }

    pub fn is_away(&self) -> bool {
        self.away.is_some()
    }

    /// Whether the page is over. Call [`Self::take_back`] then, and the session learns how the round ended.
    pub fn is_closed(&self) -> bool {
        self.away.as_ref().is_some_and(|(progress, _)| lock(progress).is_closed)
    }

    pub fn take_back(&mut self, session: &mut Session) {
        let Some((progress, _)) = self.away.take() else { return };
        let page = lock(&progress).page.take();
        if let Some(page) = page {
            page.give_back();
            runtime::handle().spawn(async move { page.closed().await });
        }
        session.take_back();
    }

    /// What to tell the person, a line at a time. The link is for them alone.
    pub fn status(&self) -> Vec<String> {
        let Some(progress) = self.away.as_ref().map(|(progress, _)| lock(progress)) else { return Vec::new() };
        match (progress.page.as_ref().map(|page| page.url()), &progress.problem) {
            (Some(link), None) => vec![t!("form-is-in-your-browser").into(), link],
            (Some(link), Some(why)) => vec![t!("no-browser-opened-why", why), link],
            (None, Some(why)) => vec![t!("form-could-not-be-moved-why", why)],
            (None, None) => Vec::new(),
        }
    }
}

async fn show(round: Round, options: Options, opens_browser: bool, report: impl Fn(&dyn Fn(&mut Progress))) {
    let page = match serve(round.clone(), options).await {
        Ok(page) => Arc::new(page),
        Err(error) => {
            report(&|progress| progress.problem = Some(error.to_string()));
            round.ended().await;
            return report(&|progress| progress.is_closed = true);
        }
    };
    report(&|progress| progress.page = Some(page.clone()));
    let open = async {
        let problem = match opens_browser && can_open_browser() {
            true => open_browser(&page.url()).await.err().map(|error| error.to_string()),
            false => Some(t!("there-is-none-here").into()),
        };
        report(&|progress| progress.problem.clone_from(&problem));
        std::future::pending().await
    };
    tokio::select! {
        () = page.closed() => report(&|progress| progress.is_closed = true),
        () = open => {}
    }
}
