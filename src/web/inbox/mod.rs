//! The inbox in a browser: a server on loopback that lists every agent's rounds and opens each as the usual page.
//!
//! Every browser has to be let in, by the link that the inbox shows or by pairing, wherever it seems to come from.

mod address;
mod auth;
pub mod devices;
mod html;
mod pages;
mod routes;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

pub use self::address::{entry_link, origin, round_link};
use self::auth::Browsers;
use self::pages::Pages;
use crate::config::Settings;
use crate::inbox::Inbox;
use crate::round::Round;
use crate::source::Transport;

pub struct Options {
    pub inbox: Inbox,
    pub transport: Arc<dyn Transport>,
    pub settings_for: fn(&Round) -> Settings,
    pub consent_before: fn(&Round) -> Option<ConsentForm>,
    /// Takes the name of a device that has been paired.
    pub on_paired: fn(&str),
}

/// The form that has to come before an agent's round.
pub struct ConsentForm {
    pub round: Round,
    /// To be called once that form has ended. Says whether the agent's form is to follow.
    pub settle: Box<dyn Fn() -> bool + Send + Sync>,
}

/// It serves until it is dropped.
pub struct Server {
    shared: Arc<Shared>,
    port: u16,
    _serving: AbortOnDropHandle<io::Result<()>>,
}

struct Shared {
    options: Options,
    browsers: Browsers,
    pages: Pages,
}

/// Port 0 is a random one.
pub async fn serve(port: u16, options: Options) -> io::Result<Server> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let port = socket.local_addr()?.port();
    let browsers = Browsers::new(options.inbox.store(), port)?;
    let shared = Arc::new(Shared { options, browsers, pages: Pages::default() });
    let serving = tokio::spawn(axum::serve(socket, routes::router(shared.clone())).into_future());
    Ok(Server { shared, port, _serving: AbortOnDropHandle::new(serving) })
}

impl Server {
    pub fn port(&self) -> u16 {
        self.port
    }

    /// A link for the person alone, in place of any earlier one. It lets one browser in, for as long as this server runs.
    pub fn new_link(&self) -> io::Result<String> {
        Ok(entry_link(&address::loopback(self.port), &self.shared.browsers.new_local_code()?))
    }

    /// Whether the last link was used, and no browser has the inbox open any more.
    pub fn has_lost_its_tab(&self) -> bool {
        self.shared.browsers.have_all_left()
    }
}
