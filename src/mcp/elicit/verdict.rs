//! Tells a person's reply from one that the host gave in their place.

use std::time::Duration;

use super::channel::{Response, Timed};
use super::sheet::{Content, Sheet};

/// Nobody reads a form and replies sooner. Hosts with no user, or with a policy against forms, do.
pub const HUMAN_TIME: Duration = Duration::from_millis(500);

pub const NOTHING_FROM_THE_USER: &str = "the host accepted the form with nothing from the user";

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Accepted(Content),
    /// A key that was left over from the screen before has sent the sheet as it came.
    TooSoon,
    /// The person closed the form.
    Closed,
    /// Why nobody is known to have seen the form.
    Unseen(String),
}

/// `is_at_keys`: the person has just answered a screen, so a reply that comes at once is their next key.
pub fn judge((response, took): Timed, sheet: &Sheet, is_at_keys: bool) -> Verdict {
    let is_instant = took < HUMAN_TIME;
    let is_from_host = is_instant && !is_at_keys;
    let content = match response {
        Response::Failed(why) => return Verdict::Unseen(why),
        Response::Refused if is_from_host => {
            return Verdict::Unseen("the host refused the form without showing it".into());
        }
        Response::Refused => return Verdict::Closed,
        Response::Accepted(content) => content,
    };
    match (sheet.is_untouched(&content), sheet.lacks_required(&content)) {
        (false, _) => Verdict::Accepted(content),
        (true, true) if sheet.dialect.accepts_when_left && !is_from_host => Verdict::Closed,
        (true, is_unfinished) if is_unfinished || is_from_host => Verdict::Unseen(NOTHING_FROM_THE_USER.into()),
        (true, _) if is_instant => Verdict::TooSoon,
        (true, _) => Verdict::Accepted(content),
    }
}
