//! Serves a round's page on loopback: the listener, who is let in, the routes, and opening a browser.

pub(super) mod auth;
mod browser;
pub(super) mod listener;
pub(super) mod routes;
pub(super) mod served_round;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub use browser::{can_open_browser, open_browser};
use url::Url;

use super::Options;
use crate::config::file::variable;
use crate::round::Round;
use crate::runtime;
use listener::Lease;
use served_round::ServedRound;

/// How long to wait for the open tabs to hear that the round is over. One behind a dead tunnel never does.
const CLOSING_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
#[error("cannot serve the form on 127.0.0.1: {0}")]
pub struct Error(#[from] io::Error);

/// A round's page. Dropping it withdraws the form, and closes the port unless another round shares it.
pub struct Page {
    served: Arc<ServedRound>,
    lease: Lease,
}

pub async fn serve(round: Round, options: Options) -> Result<Page, Error> {
    let port = options.settings.page_port().unwrap_or(0);
    let served = Arc::new(ServedRound::new(round, options)?);
    let lease = Lease::take(port, &served)?;
    runtime::handle().spawn(Arc::clone(&served).follow());
    Ok(Page { served, lease })
}

/// Where an editor in a browser, such as code-server, offers this port.
fn forwarded_root(port: u16) -> Option<Url> {
    let address = variable("VSCODE_PROXY_URI")?.replace("{{port}}", &port.to_string());
    Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

impl Page {
    /// The link, for the person alone. It lets one browser in, and only then does the form count as on show.
    pub fn url(&self) -> String {
        let port = self.lease.port();
        // Given a loopback link, code-server forwards its port and drops its path.
        let root = forwarded_root(port).map_or_else(|| format!("http://127.0.0.1:{port}"), String::from);
        format!("{}/{}/", root.trim_end_matches('/'), self.served.token)
    }

    pub fn has_tab(&self) -> bool {
        self.served.has_listening_tab()
    }

    pub fn take_down(&self) {
        self.served.take_down();
    }

    /// Tells the open tabs that the form has gone back to the terminal.
    pub fn give_back(&self) {
        self.served.with_each_tab(|state| {
            state.session.give_back();
            state.refresh();
        });
    }

    /// Resolves once the round is over for this surface and each open tab has been told.
    pub async fn closed(&self) {
        self.served.over.cancelled().await;
        let _ = tokio::time::timeout(CLOSING_TIME, self.served.all_tabs_told()).await;
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.served.take_down();
    }
}
