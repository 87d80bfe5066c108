//! The listening ports. Rounds of one process share a fixed port, so that one forwarded port reaches them all.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::served_round::ServedRound;
use super::{auth, routes};
use crate::round::lock;
use crate::runtime;

/// A browser makes only six requests at a time to one port, and an edit must not queue behind those that wait.
const MOST_WAITING: usize = 4;
/// Proxies give a request up after a minute, and a phone that has gone to sleep never takes its own back.
const LONGEST_WAIT: Duration = Duration::from_secs(50);

static PORTS: Mutex<BTreeMap<u16, Port>> = Mutex::new(BTreeMap::new());

/// The socket is held here and not by the server's task, so that the port is closed the moment its last round leaves.
struct Port {
    socket: TcpListener,
    rounds: Vec<Arc<ServedRound>>,
    waiting: WaitingRoom,
    _serving: DropGuard,
}

/// The round behind this port that has this token.
pub fn served(port: u16, token: &str) -> Option<Arc<ServedRound>> {
    lock(&PORTS).get(&port)?.rounds.iter().find(|served| auth::same_secret(&served.token, token)).cloned()
}

pub fn waiting_room(port: u16) -> WaitingRoom {
    lock(&PORTS).get(&port).map(|open_port| open_port.waiting.clone()).unwrap_or_default()
}

/// Where one browser's requests wait for news.
#[derive(Clone)]
pub struct WaitingRoom(Arc<Semaphore>);

impl Default for WaitingRoom {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MOST_WAITING)))
    }
}

impl WaitingRoom {
    /// With too many tabs open it returns at once, and the page asks again later.
    pub async fn wait_for(&self, news: impl Future<Output = ()>) {
        if let Ok(_place) = self.0.try_acquire() {
            let _ = tokio::time::timeout(LONGEST_WAIT, news).await;
        }
    }
}

/// A round's place behind a port, until dropped.
pub struct Lease {
    port: u16,
    served: Arc<ServedRound>,
}

impl Lease {
    /// Port 0 is a random one, which is also the way out when `wanted` cannot be had.
    pub fn take(wanted: u16, served: &Arc<ServedRound>) -> io::Result<Self> {
        let mut ports = lock(&PORTS);
        if let Some(open_port) = ports.get_mut(&wanted) {
            open_port.rounds.push(Arc::clone(served));
            return Ok(Self { port: wanted, served: Arc::clone(served) });
        }
        let bind = |port| std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let socket = bind(wanted).or_else(|_| bind(0))?;
        socket.set_nonblocking(true)?;
        let port = socket.local_addr()?.port();
        let _runtime = runtime::handle().enter();
        let socket = TcpListener::from_std(socket)?;
        let closed = CancellationToken::new();
        let server = axum::serve(Acceptor { port, closed: closed.clone() }, routes::router(port));
        tokio::spawn(server.with_graceful_shutdown(closed.clone().cancelled_owned()).into_future());
        let waiting = WaitingRoom::default();
        ports.insert(port, Port { socket, rounds: vec![Arc::clone(served)], waiting, _serving: closed.drop_guard() });
        Ok(Self { port, served: Arc::clone(served) })
    }

    pub fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut ports = lock(&PORTS);
        let Some(open_port) = ports.get_mut(&self.port) else { return };
        open_port.rounds.retain(|served| !Arc::ptr_eq(served, &self.served));
        if open_port.rounds.is_empty() {
            ports.remove(&self.port);
        }
    }
}

/// Accepts connections at a port for as long as it is open.
struct Acceptor {
    port: u16,
    closed: CancellationToken,
}

impl axum::serve::Listener for Acceptor {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            let accepted = std::future::poll_fn(|context| match lock(&PORTS).get(&self.port) {
                // Once closed, the port may already be the next round's.
                Some(open_port) if !self.closed.is_cancelled() => open_port.socket.poll_accept(context),
                _ => Poll::Pending,
            });
            match accepted.await {
                Ok(connection) => return connection,
                // Out of descriptors, most likely.
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok((Ipv4Addr::LOCALHOST, self.port).into())
    }
}
