//! The words that the terminal inbox and the web inbox share.

use std::path::Path;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Entry, State};
use crate::config::file::home;
use crate::form::{clean, one_line};

pub const NOTHING_WAITS: &str = "No question is waiting.";
pub const ABANDONED: &str = "No agent waits for these";
pub const CORRECTION: &str = "a correction";
pub const CHOOSE_TO_CORRECT: &str = "Which answer do you want to change?";
pub const CORRECTED: &str = "corrected since";
pub const CONFIRM_CANCEL: &str = "Cancel it? The agent is told that you made no choice.";
pub const CONFIRM_STARTED: &str = "Cancel it? You have started on it, and what you entered will not be sent.";

/// "3 waiting".
pub fn count(waiting: usize) -> String {
    if waiting == 0 { "nothing waiting".into() } else { format!("{waiting} waiting") }
}

/// "potato · Claude Code".
pub fn asker(entry: &Entry) -> String {
    let parts = [&entry.project].into_iter().chain(&entry.agent_labels).chain([&entry.host]);
    parts.map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// What there is to know of a round besides who asks and what: "3 min ago", "4 questions", "started".
pub fn details(entry: &Entry) -> Vec<String> {
    let questions = (entry.questions > 1).then(|| format!("{} questions", entry.questions));
    let state = match entry.state {
        State::Waited | State::Abandoned => None,
        State::Posted if entry.is_correction => Some(CORRECTION.into()),
        State::Posted => Some("not blocking".into()),
        State::Replaced => return vec![CORRECTED.into()],
        State::Undelivered | State::Delivered => {
            let kind = entry.is_correction.then_some("correction");
            return kind.into_iter().chain([delivery(entry.state == State::Delivered)]).map(String::from).collect();
        }
    };
    [Some(ago(entry.asked)), questions, entry.has_draft.then(|| "started".into()), state]
        .into_iter()
        .flatten()
        .collect()
}

pub fn delivery(delivered: bool) -> &'static str {
    if delivered { "delivered" } else { "not delivered yet" }
}

pub fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() {
        ..60 => "just now".into(),
        seconds @ ..3600 => format!("{} min ago", seconds / 60),
        seconds @ ..172_800 => format!("{} h ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

/// How long what [`ago`] says now stays true, at least.
pub fn ago_lasts(time: SystemTime) -> Duration {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let step = if seconds < 3600 { 60 } else { 3600 };
    Duration::from_secs(step - seconds % step)
}

/// "2027-01-02 15:04", where this machine is.
pub fn local_time(time: SystemTime) -> String {
    let time = TimeZone::system().to_datetime(Timestamp::try_from(time).unwrap_or_default());
    format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute())
}

/// A folder as people write it, safe to show.
pub fn folder(path: &Path) -> String {
    let short = path.strip_prefix(home()).map(|rest| Path::new("~").join(rest).components().collect());
    one_line(&clean(&short.unwrap_or_else(|_| path.to_owned()).to_string_lossy()))
}

pub fn dismiss_all(listing: &super::Listing) -> String {
    match listing.unwanted().count() {
        count if count == listing.abandoned().count() => format!("Dismiss these {count}"),
        count => format!("Dismiss the {count} that you have not started"),
    }
}
