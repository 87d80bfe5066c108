//! What the `in-place` command and the server that starts it on a host's terminal have agreed on.

use crate::form::clean;

/// The exit code when the person has collapsed the form, to have the host's terminal back.
pub const COLLAPSED: u8 = 3;

/// The variable that holds the agent's last message.
pub const LEAD_IN: &str = "ASK_USER_MORE_LEAD_IN";

/// Linux takes 128 KiB in one variable.
const LONGEST_LEAD_IN: usize = 100_000;

/// Of a longer message the end is kept, which is what leads to the question.
pub fn lead_in_value(message: &str) -> String {
    let message = clean(message);
    match message.len().checked_sub(LONGEST_LEAD_IN) {
        Some(excess) => {
            let start = (excess..).find(|&at| message.is_char_boundary(at)).unwrap_or_default();
            format!("(Collapse the form to read the start of this message.)\n\n…{}", &message[start..])
        }
        None => message.into_owned(),
    }
}
