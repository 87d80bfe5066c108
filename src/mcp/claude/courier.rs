//! Has the mod send each late answer as a message from the user, and show how many questions wait.

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::{Notify, watch};

use super::in_place::Terminal;
use super::link::{Link, Order};
use super::mailbox_of;
use crate::ask::message;
use crate::mcp::replies;
use crate::round::Claim;
use crate::session::wording;

/// Claude Code passes a longer prompt whole, but a reply of that size is better read as a tool's result.
const LONGEST_MESSAGE: usize = 100_000;

pub async fn run(link: Arc<Link>, terminal: Arc<Terminal>, mut session: watch::Receiver<Option<String>>) {
    let mut collapsed = terminal.collapsed();
    let mut shown = None;
    loop {
        let id = session.borrow_and_update().clone().unwrap_or_default();
        let changed = Arc::new(Notify::new());
        let notifier = changed.clone();
        let mut mailbox = mailbox_of(&id).listen(move || notifier.notify_one());
        // Claude Code takes no message between the person's Esc and their next prompt. It then goes with that prompt.
        let mut tried = HashSet::new();
        loop {
            while let Some(claim) = mailbox.claim_next_of(|round| !tried.contains(round.id())) {
                tried.insert(claim.round().id().to_owned());
                tokio::spawn(deliver(link.clone(), claim));
            }
            let waiting = wording::waiting_rounds(mailbox.posted().len() + usize::from(*collapsed.borrow_and_update()));
            let status = waiting.or_else(|| mailbox.has_unclaimed().then(|| wording::WITH_NEXT_PROMPT.to_owned()));
            if status != shown {
                shown.clone_from(&status);
                link.tell(Order::Status { text: status });
            }
            tokio::select! {
                () = changed.notified() => {}
                Ok(()) = collapsed.changed() => {}
                Ok(()) = session.changed() => break,
            }
        }
    }
}

async fn deliver(link: Arc<Link>, claim: Claim) {
    let order = Order::Submit {
        text: replies::late_answer(&claim, LONGEST_MESSAGE),
        session: claim.round().origin().session.clone(),
        unless_seen: claim.was_tried().then(|| message::marker(claim.round())),
    };
    if link.order(order).await == true {
        claim.confirm();
    }
}
