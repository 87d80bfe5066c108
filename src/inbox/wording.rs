//! The words that the terminal inbox and the web inbox share.

use std::path::Path;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Entry, State};
use crate::config::file::home;
use crate::form::{clean, one_line};

/// "3 waiting".
pub fn count(waiting: usize) -> String {
    if waiting == 0 { t!("nothing-waiting").into() } else { t!("count-waiting", count = waiting) }
}

/// "potato · Claude Code".
pub fn asker(entry: &Entry) -> String {
    let parts = [&entry.project].into_iter().chain(&entry.agent_labels).chain([&entry.host]);
    parts.map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// What there is to know of a round besides who asks and what: "3 min ago", "4 questions", "started".
pub fn details(entry: &Entry) -> Vec<String> {
    let questions = (entry.questions > 1).then(|| t!("question-count", count = entry.questions));
    let state = match entry.state {
        State::Waited | State::Abandoned => None,
        State::Posted if entry.is_correction => Some(t!("a-correction").into()),
        State::Posted => Some(t!("not-blocking").into()),
        State::Replaced => return vec![t!("detail-corrected-since").into()],
        State::Undelivered | State::Delivered => {
            let kind = entry.is_correction.then_some(t!("correction"));
            return kind.into_iter().chain([delivery(entry.state == State::Delivered)]).map(String::from).collect();
        }
    };
    [Some(ago(entry.asked)), questions, entry.has_draft.then(|| t!("started").into()), state]
        .into_iter()
        .flatten()
        .collect()
}

pub fn delivery(delivered: bool) -> &'static str {
    if delivered { t!("delivered") } else { t!("not-delivered-yet") }
}

pub fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() {
        ..60 => t!("just-now").into(),
        seconds @ ..3600 => t!("count-min-ago", count = seconds / 60),
        seconds @ ..172_800 => t!("count-h-ago", count = seconds / 3600),
        seconds => t!("count-days-ago", count = seconds / 86_400),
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
        count if count == listing.abandoned().count() => t!("dismiss-these-count", count),
        count => t!("dismiss-count-that-you-have-not-started", count),
    }
}
