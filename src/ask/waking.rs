//! The loop that wakes a conversation with each outcome that it is owed. A host supplies only a way to do that.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;

use tokio::sync::Notify;

use crate::round::{Claim, Handover, Mailbox};

pub trait Waker: Send + Sync + 'static {
    /// Gives the agent the outcome as a message, and says whether the host has it now.
    fn wake(&self, claim: &Claim) -> impl Future<Output = bool> + Send;

    /// Whether the host's own record shows that this arrived.
    fn has(&self, _: &Handover) -> bool {
        false
    }

    /// Something in the mailbox may have changed.
    fn follow(&self, _: &mut Mailbox) {}
}

/// Tries each outcome once. What the host refuses stays owed, for a ticket, a prompt or the next process.
pub async fn deliver(mailbox: Mailbox, waker: Arc<impl Waker>) -> Infallible {
    let changed = Arc::new(Notify::new());
    let notifier = changed.clone();
    let mut mailbox = mailbox.listen(move || notifier.notify_one());
    let mut tried = HashSet::new();
    loop {
        let claims: Vec<_> = mailbox.claims(|round| !tried.contains(round.id()), &|it| waker.has(it)).collect();
        for claim in claims {
            tried.insert(claim.round().id().to_owned());
            let waker = waker.clone();
            crate::runtime::handle().spawn(async move {
                if waker.wake(&claim).await {
                    claim.confirm();
                }
            });
        }
        waker.follow(&mut mailbox);
        changed.notified().await;
    }
}
