//! What an inbox needs from the asking side: a round's settings, its notices, and what was said in it.

use std::collections::HashMap;
use std::time::{Duration, SystemTime};

use tokio_util::task::AbortOnDropHandle;

use super::notify;
use crate::answer::{Outcome, format};
use crate::config::{Config, Host, Settings};
use crate::inbox::Inbox;
use crate::round::{Round, RoundStore};
use crate::runtime;
use crate::session::review;

/// An agent that is still there sends its own notice, with its own settings, before an inbox would.
const AGENTS_HEAD_START: Duration = Duration::from_secs(1);

/// Those of the host that asked.
pub fn settings_for(round: &Round) -> Settings {
    Config::load(&Host::named(&round.origin().host, &round.origin().project)).settings
}

/// Sends the notices that a round's agent is no longer there to send, until the result is dropped. With `rings`, this
/// terminal is told of each round too.
pub fn notify_of_each(inbox: &Inbox, rings: bool) -> AbortOnDropHandle<()> {
    let (mut changes, store) = (inbox.changes(), inbox.store().clone());
    AbortOnDropHandle::new(runtime::handle().spawn(async move {
        let mut followed = HashMap::new();
        loop {
            let listing = changes.borrow_and_update().clone();
            // A dropped handle leaves its task running, to close the notice.
            let waiting = listing.waiting_ids();
            followed.retain(|id: &String, _| waiting.contains(id.as_str()));
            for entry in listing.waiting().filter(|entry| entry.is_expected()) {
                followed.entry(entry.id.clone()).or_insert_with(|| {
                    let round = store.open(&entry.id).ok()?;
                    let settings = settings_for(&round);
                    if rings {
                        notify::to_terminal(&settings.notify, &round);
                    }
                    let commands = notify::Commands::new(&settings, &store, &round)?;
                    Some(tokio::spawn(commands.follow(SystemTime::now() + AGENTS_HEAD_START)))
                });
            }
            if changes.changed().await.is_err() {
                return;
            }
        }
    }))
}

/// Closes the notice of a posted round that has just ended here, since no process of its agent may be left to do so.
pub async fn close_notice(store: &RoundStore, round: &Round) {
    let has_ended = round.outcome().is_some() && round.was_posted();
    if let Some(commands) = has_ended.then(|| notify::Commands::new(&settings_for(round), store, round)).flatten() {
        let _ = tokio::time::timeout(notify::CLOSING_TIME, tokio::spawn(commands.follow(SystemTime::now()))).await;
    }
}

fn heading(round: &Round) -> String {
    t!("from-host-in-project", host = round.origin().shown_host(), project = round.project_name())
}

/// What was sent, the draft if it holds something else, and what was typed but kept apart from the answers.
pub fn what_was_said(round: &Round) -> Option<String> {
    let sent = round.outcome().filter(Outcome::was_sent).map(|outcome| Outcome { warnings: Vec::new(), ..outcome });
    let draft = round.draft();
    let as_sent = sent.as_ref().filter(|sent| draft.was_sent_as(sent));
    let drafts = round
        .started_draft()
        .filter(|_| as_sent.is_none())
        .map(|draft| format!("{}\n{}", t!("not-sent-heading"), review::unsent_in_words(&draft)));
    let left_out = as_sent.map(|sent| review::left_out_in_words(&draft, sent.status)).filter(|text| !text.is_empty());
    let aside: Vec<_> = left_out.into_iter().chain(round.stray_texts()).collect();
    let aside = aside.iter().map(|text| format!("{}\n{}", t!("typed-but-no-part-of-any-answer"), text.trim_end()));
    let parts: Vec<_> = sent
        .iter()
        .map(|sent| format!("{}\n{}", t!("sent-heading"), format(sent)))
        .chain(drafts)
        .chain(aside)
        .collect();
    (!parts.is_empty()).then(|| format!("{}\n{}", heading(round), parts.join("\n\n")))
}
