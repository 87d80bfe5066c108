//! The one async runtime. It lives on a thread of its own, so Node's event loop never waits for it.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Handle};

static HANDLE: LazyLock<Handle> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build().expect("the system has no room for a runtime");
    let handle = runtime.handle().clone();
    std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
    handle
});

/// The runtime, started at first use.
pub fn handle() -> &'static Handle {
    &HANDLE
}
