//! The form as one prompt after another, where nothing can be drawn.
//!
//! `flow` is the conversation and `describe` its words. `lines` holds it in typed lines, for plain mode, and `dialogs`
//! in a host's menus and inputs, for pi.

mod describe;
mod dialogs;
mod flow;
mod lines;

pub use self::dialogs::{Dialogs, Prompt};
pub use self::lines::Lines;
