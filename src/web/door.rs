//! The listening ports. Rounds of one process share a fixed port, so that one forwarded port reaches them all.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::site::Site;
use super::{gate, routes};
use crate::round::lock;
use crate::runtime;

/// A browser makes only six requests at a time to one port, and an edit must not queue behind those that wait.
const MOST_WAITING: usize = 4;

static DOORS: Mutex<BTreeMap<u16, Door>> = Mutex::new(BTreeMap::new());

/// The socket is held here and not by the server's task, so that the port is closed the moment its last round leaves.
struct Door {
    socket: TcpListener,
    sites: Vec<Arc<Site>>,
    waiting: Arc<Semaphore>,
    _serving: DropGuard,
}

/// The site behind this port that has this token.
pub fn site(port: u16, token: &str) -> Option<Arc<Site>> {
    lock(&DOORS).get(&port)?.sites.iter().find(|site| gate::same_secret(&site.token, token)).cloned()
}

/// Leave for one more request to wait at this port, until dropped.
pub fn room_to_wait(port: u16) -> Option<OwnedSemaphorePermit> {
    Arc::clone(&lock(&DOORS).get(&port)?.waiting).try_acquire_owned().ok()
}

/// A site's place behind a port, until dropped.
pub struct Lease {
    port: u16,
    site: Arc<Site>,
}

impl Lease {
    /// Port 0 is a random one, which is also the way out when `wanted` cannot be had.
    pub fn take(wanted: u16, site: &Arc<Site>) -> io::Result<Self> {
        let mut doors = lock(&DOORS);
        if let Some(door) = doors.get_mut(&wanted) {
            door.sites.push(Arc::clone(site));
            return Ok(Self { port: wanted, site: Arc::clone(site) });
        }
        let bind = |port| std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let socket = bind(wanted).or_else(|_| bind(0))?;
        socket.set_nonblocking(true)?;
        let port = socket.local_addr()?.port();
        let _runtime = runtime::handle().enter();
        let socket = TcpListener::from_std(socket)?;
        let closed = CancellationToken::new();
        let server = axum::serve(Porter { port, closed: closed.clone() }, routes::router(port));
        tokio::spawn(server.with_graceful_shutdown(closed.clone().cancelled_owned()).into_future());
        let waiting = Arc::new(Semaphore::new(MOST_WAITING));
        doors.insert(port, Door { socket, sites: vec![Arc::clone(site)], waiting, _serving: closed.drop_guard() });
        Ok(Self { port, site: Arc::clone(site) })
    }

    pub fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut doors = lock(&DOORS);
        let Some(door) = doors.get_mut(&self.port) else { return };
        door.sites.retain(|site| !Arc::ptr_eq(site, &self.site));
        if door.sites.is_empty() {
            doors.remove(&self.port);
        }
    }
}

/// Accepts connections at a door for as long as it stands.
struct Porter {
    port: u16,
    closed: CancellationToken,
}

impl axum::serve::Listener for Porter {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            let accepted = std::future::poll_fn(|context| match lock(&DOORS).get(&self.port) {
                // Once closed, the port may already be the next round's.
                Some(door) if !self.closed.is_cancelled() => door.socket.poll_accept(context),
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
