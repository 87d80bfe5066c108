//! The inbox in a browser.

mod address;

pub use self::address::{origin, round_link};
