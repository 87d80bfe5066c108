//! Tells a person's reply from one that the host gave in their place.

use std::time::Duration;

use super::channel::{Response, Timed};
use super::sheet::{Content, Sheet};

/// Nobody reads a form and replies sooner. Hosts with no user, or with a policy against forms, do.
pub const HUMAN_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Accepted(Content),
    /// The person closed the form. With what they had put into it, if the host tells.
    Closed(Option<Content>),
    /// Why nobody is known to have seen the form.
    Unseen(String),
}

pub fn judge((response, took): Timed, sheet: &Sheet) -> Verdict {
    let is_instant = took < HUMAN_TIME;
    let content = match response {
        Response::Failed(why) => return Verdict::Unseen(why),
        Response::Refused if is_instant => {
            return Verdict::Unseen("the host refused the form without showing it".into());
        }
        Response::Refused => return Verdict::Closed(None),
        Response::Accepted(content) => content,
    };
    let (is_unfinished, is_untouched) = (sheet.lacks_required(&content), sheet.is_untouched(&content));
    if sheet.dialect.accepts_when_left && is_unfinished && !(is_instant && is_untouched) {
        Verdict::Closed(Some(content).filter(|_| !is_untouched))
    } else if sheet.says_nothing(&content) || (is_untouched && (is_instant || is_unfinished)) {
        Verdict::Unseen("the host accepted the form with nothing from the user".into())
    } else {
        Verdict::Accepted(content)
    }
}
