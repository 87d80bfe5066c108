//! The form in a browser. The server holds the draft and draws it; the page's script only reports edits.

mod browser;
mod door;
mod edit;
mod gate;
mod html;
mod listing;
mod routes;
mod session;
mod site;
#[cfg(test)]
mod tests;
mod view;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub use browser::{can_open_browser, open_browser};

use crate::config::Settings;
use crate::round::Round;
use crate::runtime;
use crate::source::Transport;
use door::Lease;
use site::Site;

/// How long to wait for the open tabs to hear that the round is over. One behind a dead tunnel never does.
const FAREWELL: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Options {
    pub settings: Settings,
    pub transport: Arc<dyn Transport>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot serve the form on 127.0.0.1: {0}")]
pub struct Error(#[from] io::Error);

/// A round's page. Dropping it withdraws the form, and closes the port unless another round shares it.
pub struct Page {
    site: Arc<Site>,
    lease: Lease,
}

pub async fn serve(round: Round, options: Options) -> Result<Page, Error> {
    let port = options.settings.web_port.unwrap_or(0);
    let site = Arc::new(Site::new(round, options)?);
    let lease = Lease::take(port, &site)?;
    runtime::handle().spawn(Arc::clone(&site).follow());
    Ok(Page { site, lease })
}

impl Page {
    /// The link, for the person alone. It lets one browser in, and the page takes its seat then.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.lease.port(), self.site.token)
    }

    /// Resolves once the round is over for this surface and each open tab has been told.
    pub async fn closed(&self) {
        self.site.over.cancelled().await;
        let _ = tokio::time::timeout(FAREWELL, self.site.deserted()).await;
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.site.withdraw();
    }
}
