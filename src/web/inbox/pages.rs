//! The rounds that browsers have open. Each has one page, with its tabs on every device.

use std::sync::{Arc, Mutex, OnceLock};

use super::address::round_link;
use super::{ConsentForm, Options, html};
use crate::round::{Round, lock};
use crate::web::page::{self, NextPage};
use crate::web::server::served_round::ServedRound;

/// The consent form has an address of its own, so that a tab which still shows it can never answer the agent's form.
const CONSENT: &str = "consent-";
/// A device whose connection was cut as it sent comes back to hear that its answers arrived.
const MOST_ENDED: usize = 16;

/// Oldest first.
#[derive(Default)]
pub struct Pages(Mutex<Vec<InboxPage>>);

struct InboxPage {
    /// What names it in an address.
    name: String,
    served: Arc<ServedRound>,
    /// Of a consent form: whether the agent's form is to follow.
    consent_given: Arc<OnceLock<bool>>,
}

pub enum Found {
    Page(Arc<ServedRound>),
    /// At this address.
    Elsewhere(String),
    /// For this reason.
    Missing(String),
}

impl Pages {
    /// The page that a tab talks to. After a restart, it is made again from the saved draft.
    pub fn find(&self, name: &str, options: &Options) -> Found {
        let mut pages = lock(&self.0);
        if let Some(page) = pages.iter().find(|page| page.name == name) {
            return Found::Page(page.served.clone());
        }
        let id = name.strip_prefix(CONSENT).unwrap_or(name);
        let round = match options.inbox.open(id) {
            Ok(round) => round,
            Err(error) => return Found::Missing(error.to_string()),
        };
        let consent_name = format!("{CONSENT}{id}");
        let is_given = pages.iter().any(|page| page.name == consent_name && page.consent_given.get() == Some(&true));
        let consent = (!is_given && round.outcome().is_none()).then(|| (options.consent_before)(&round)).flatten();
        match (&consent, name == id) {
            (Some(_), true) => return Found::Elsewhere(round_link("", &consent_name)),
            (None, false) => return Found::Elsewhere(round_link("", id)),
            _ => {}
        }
        let page = match InboxPage::new(name, round, consent, options) {
            Ok(page) => page,
            Err(error) => return Found::Missing(error.to_string()),
        };
        let mut surplus = pages.iter().filter(|page| page.is_over()).count().saturating_sub(MOST_ENDED);
        pages.retain(|page| !page.is_over() || surplus.checked_sub(1).inspect(|rest| surplus = *rest).is_none());
        let served = page.served.clone();
        pages.push(page);
        Found::Page(served)
    }

    /// As [`Self::find`], for a tab that is loading the page. A form that was left for later opens again.
    pub fn open(&self, name: &str, options: &Options) -> Found {
        lock(&self.0).retain(|page| page.name != name || !page.is_over() || page.served.round().outcome().is_some());
        self.find(name, options)
    }
}

impl InboxPage {
    fn new(name: &str, round: Round, consent: Option<ConsentForm>, options: &Options) -> std::io::Result<Self> {
        let consent_given = Arc::new(OnceLock::new());
        let mut page_options = page::Options {
            settings: (options.settings_for)(&round),
            transport: options.transport.clone(),
            next_page: None,
            inbox: Some(html::around_round(&round)),
        };
        let shown = match consent {
            Some(ConsentForm { round: consent_round, settle }) => {
                let (given, address) = (consent_given.clone(), round_link("", round.id()));
                let next_page: NextPage = Arc::new(move |_| given.get_or_init(&settle).then(|| address.clone()));
                page_options.next_page = Some(next_page);
                consent_round
            }
            None => round,
        };
        let served = Arc::new(ServedRound::new(shown, page_options)?);
        served.admit();
        tokio::spawn(served.clone().follow());
        Ok(Self { name: name.to_owned(), served, consent_given })
    }

    fn is_over(&self) -> bool {
        self.served.over.is_cancelled()
    }
}

impl Drop for InboxPage {
    fn drop(&mut self) {
        self.served.take_down();
    }
}
