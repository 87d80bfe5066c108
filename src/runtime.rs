//! The one async runtime. It lives on a thread of its own, so Node's event loop never waits for it.

use std::sync::OnceLock;

use tokio::runtime::{Builder, Handle};

use crate::system::with_retries;

/// The runtime, started at first use. If that fails, the next use tries again.
pub fn handle() -> &'static Handle {
    static HANDLE: OnceLock<Handle> = OnceLock::new();
    HANDLE.get_or_init(|| {
        let runtime = with_retries(|| Builder::new_current_thread().enable_all().build());
        let runtime = runtime.expect("the system has no room for a runtime");
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        handle
    })
}
