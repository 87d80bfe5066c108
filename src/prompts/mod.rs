//! The form as one prompt after another, where nothing can be drawn.
//!
//! `lines` asks in typed lines, for plain mode, and `dialogs` in a host's menus and inputs, for pi and for MCP
//! clients that show one field at a time. They share the words
//! of `describe` and the intents of `intents`.

mod describe;
mod dialogs;
mod intents;
mod lines;

pub use self::dialogs::{Dialog, Dialogs, Prompt};
pub use self::lines::Lines;
