//! Serves a round's page, behind the consent form where that has to come first.

use std::sync::{Arc, Mutex, Weak};

use super::consent::{self, Consent};
use crate::config::Settings;
use crate::round::{Round, lock};
use crate::source::Transport;
use crate::web;

pub struct ServedPage {
    page: web::Page,
    consent: Option<(Consent, web::Page)>,
    round: Round,
}

/// The pages that this process serves for its own calls.
static PAGES: Mutex<Vec<Weak<ServedPage>>> = Mutex::new(Vec::new());

/// Takes down a round's page if its tabs have been closed, so that the round does not count as on show.
pub fn close_if_unwatched(round: &Round) {
    let pages: Vec<_> = lock(&PAGES).iter().filter_map(Weak::upgrade).collect();
    for served in pages.iter().filter(|served| served.round.id() == round.id() && !served.page.has_tab()) {
        served.page.take_down();
    }
}

impl ServedPage {
    pub fn register(self) -> Arc<Self> {
        let (page, mut all) = (Arc::new(self), lock(&PAGES));
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(&page));
        page
    }

    pub async fn new(round: &Round, settings: &Settings, transport: &Arc<dyn Transport>) -> Result<Self, web::Error> {
        let options =
            web::Options { settings: settings.clone(), transport: transport.clone(), next_page: None, inbox: None };
        let page = web::serve(round.clone(), options.clone()).await?;
        let mut served = Self { page, consent: None, round: round.clone() };
        if let Some(consent) = Consent::before(round) {
            let url = served.page.url();
            let next_page: web::NextPage = Arc::new(move |outcome| consent::is_given(outcome)?.then(|| url.clone()));
            let page =
                web::serve(consent.round().clone(), web::Options { next_page: Some(next_page), ..options }).await?;
            served.consent = Some((consent, page));
        }
        Ok(served)
    }

    /// The link, for the person alone.
    pub fn url(&self) -> String {
        self.consent.as_ref().map_or(&self.page, |(_, page)| page).url()
    }

    /// Resolves once the round is over for this surface and each open tab has been told.
    pub async fn closed(&self) {
        let mut _shown = None;
        if let Some((consent, page)) = &self.consent {
            let mut status = consent.round().surface_status();
            tokio::select! {
                _ = status.wait_for(|status| status.shown) => _shown = Some(self.round.put_on_show()),
                () = page.closed() => {}
            }
            consent.round().ended().await;
            consent.settle();
            page.closed().await;
        }
        self.page.closed().await;
    }
}
