//! The form in a browser: the `page` that shows a session, and the `server` that lets one browser reach it.

mod browser_move;
pub mod inbox;
mod page;
mod server;

pub use self::browser_move::BrowserMove;
pub use self::page::{NextPage, Options};
pub use self::server::{Error, Page, can_open_browser, open_browser, serve};
