//! The form in a browser: the `page` that shows a session, and the `server` that lets one browser reach it.

mod page;
mod server;

pub use self::server::{Options, Page, can_open_browser, open_browser, serve};
