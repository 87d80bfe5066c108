//! Options loaded from an HTTP API, once the person agrees: the requests, the replies, and one question's list.

mod catalogue;
mod failure;
mod loader;
mod reply;
mod request;
mod secrets;
#[cfg(test)]
mod tests;

use futures_util::future::BoxFuture;

pub use failure::Failure;
pub use loader::{List, Loader, Status};
pub use request::{Consent, Request};

/// Carries bytes and decides nothing.
pub trait Transport: Send + Sync {
    /// Sends one request and follows no redirect. It may stop reading a body that has passed the limit for a page.
    /// Dropping the future aborts the request.
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Reply, Unreachable>>;
}

pub struct Reply {
    pub status: u16,
    pub location: Option<String>,
    pub body: Vec<u8>,
}

/// No reply came.
pub struct Unreachable {
    /// Such as `ECONNREFUSED`, or empty.
    pub code: String,
}
