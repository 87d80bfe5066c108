//! Where the web inbox and its pages are. No address holds a character that a shell would read.

use crate::round::RoundStore;

/// The cookies are sent below this path alone, which keeps them from other servers on the same host.
pub const BASE: &str = "/inbox/";

pub fn loopback(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}

/// Where another device would find the inbox, or else where a running one is on this machine.
pub fn origin(public_origin: Option<&str>, store: &RoundStore) -> Option<String> {
    public_origin.map(str::to_owned).or_else(|| store.web_inbox_port().map(loopback))
}

pub fn round_link(origin: &str, id: &str) -> String {
    format!("{origin}{BASE}round/{id}/")
}

/// The one link with a secret. That is in the fragment, which no proxy sees or logs.
pub fn entry_link(origin: &str, code: &str) -> String {
    format!("{origin}{BASE}#{code}")
}
