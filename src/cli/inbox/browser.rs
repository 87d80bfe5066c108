//! The inbox in a browser: starts its server, and tells the terminal what happens there.

use super::{Failure, Inbox, unwritable};
use crate::ask::consent::Consent;
use crate::ask::inbox::settings_for;
use crate::inbox::{self, wording};
use crate::round::Round;
use crate::web::inbox::{ConsentForm, Options, Server, serve};
use crate::{stdio, web};

impl Inbox {
    /// Runs until the process is ended.
    pub(super) async fn in_browser(&self, inbox: &inbox::Inbox) -> Result<(), Failure> {
        let server = self.start_server(inbox).await?;
        let _running = self.store.run_inbox(Some(server.port())).map_err(unwritable)?;
        let link = server.new_link().map_err(Failure::new)?;
        stdio::say(t!("inbox-is-at-link", link));
        if let Some(origin) = &self.settings.public_origin {
            stdio::say(t!("paired-devices-reach-it-at-origin", origin, port = server.port()));
            if self.settings.web_port.is_none() {
                stdio::say(t!("set-webport-to-keep-that-port-same"));
            }
        }
        stdio::say(t!("ctrl-c-stops"));
        open(&link).await;
        let (mut changes, mut before) = (inbox.changes(), inbox.listing());
        while changes.changed().await.is_ok() {
            let listing = changes.borrow_and_update().clone();
            let known = before.waiting_ids();
            let new: Vec<_> = listing.waiting().filter(|it| it.is_expected() && !known.contains(&*it.id)).collect();
            for entry in &new {
                stdio::say(format_args!("{}: {}", wording::asker(entry), entry.summary));
            }
            if !new.is_empty() && server.has_lost_its_tab() && web::can_open_browser() {
                open(&server.new_link().map_err(Failure::new)?).await;
            }
            before = listing;
        }
        Ok(())
    }

    async fn start_server(&self, inbox: &inbox::Inbox) -> Result<Server, Failure> {
        let options = Options {
            inbox: inbox.clone(),
            transport: self.platform.transport.clone(),
            settings_for,
            consent_before,
            on_paired: |name| stdio::say(t!("paired-device-as-name", name)),
        };
        // On another port no tunnel would find it.
        serve(self.settings.web_port.unwrap_or(0), options).await.map_err(|error| {
            Failure::new(match (self.settings.web_port, error.kind()) {
                (Some(port), std::io::ErrorKind::AddrInUse) if self.store.web_inbox_port() == Some(port) => {
                    format!("a web inbox is running on port {port} already. `pair` lets another browser into it.")
                }
                (Some(port), std::io::ErrorKind::AddrInUse) => format!(
                    "port {port}, which webPort names, is in use. If a question's page has it, answer that first."
                ),
                (Some(port), _) => format!("cannot serve the inbox on port {port}, which webPort names: {error}"),
                (None, _) => format!("cannot serve the inbox on 127.0.0.1: {error}"),
            })
        })
    }
}

async fn open(link: &str) {
    if web::can_open_browser() {
        web::open_browser(link).await.unwrap_or_else(stdio::complain);
    }
}

fn consent_before(round: &Round) -> Option<ConsentForm> {
    let consent = Consent::before(round)?;
    Some(ConsentForm { round: consent.round().clone(), settle: Box::new(move || consent.settle()) })
}
