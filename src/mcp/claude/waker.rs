//! Wakes Claude Code through the mod, and has it show how many questions wait.

use std::sync::Arc;

use tokio::sync::watch;

use super::link::Order;
use super::{Claude, mailbox_of};
use crate::ask::waking::{self, Waker};
use crate::mcp::replies;
use crate::round::{Claim, Handover, Mailbox};
use crate::session::wording;

/// Claude Code passes a longer prompt whole, but a reply of that size is better read as a tool's result.
const LONGEST_MESSAGE: usize = 100_000;

struct ModWaker {
    claude: Arc<Claude>,
    conversation: String,
    waiting: watch::Sender<Waiting>,
}

#[derive(Clone, Copy, Default)]
struct Waiting {
    questions: usize,
    /// Claude Code takes no message between the person's Esc and their next prompt. It then goes with that prompt.
    has_refused_answer: bool,
}

/// Serves whichever conversation is open.
pub async fn run(claude: Arc<Claude>) {
    let (mut conversation, mut collapsed) = (claude.conversation.subscribe(), claude.terminal.collapsed());
    let mut shown = None;
    loop {
        let id = conversation.borrow_and_update().clone().unwrap_or_default();
        let (sender, mut waiting) = watch::channel(Waiting::default());
        let waker = ModWaker { claude: claude.clone(), conversation: id.clone(), waiting: sender };
        let show_status = async {
            while tokio::select! { it = waiting.changed() => it, it = collapsed.changed() => it }.is_ok() {
                let Waiting { questions, has_refused_answer } = *waiting.borrow_and_update();
                let status = wording::waiting_rounds(questions + usize::from(*collapsed.borrow_and_update()))
                    .or_else(|| has_refused_answer.then(|| t!("your-answers-go-to-agent").to_owned()));
                if status != shown {
                    shown.clone_from(&status);
                    claude.link.tell(Order::Status { text: status });
                }
            }
        };
        tokio::select! {
            never = waking::deliver(mailbox_of(&id), Arc::new(waker)) => match never {},
            () = show_status => return,
            Ok(()) = conversation.changed() => {}
        }
    }
}

impl Waker for ModWaker {
    async fn wake(&self, claim: &Claim) -> bool {
        let transcript = self.claude.transcript_of(&self.conversation);
        let text = replies::late_answer(claim, LONGEST_MESSAGE);
        let order =
            Order::Submit { text, conversation: self.conversation.clone(), round: claim.round().id().to_owned() };
        match (self.claude.link.order(order).await == true, transcript) {
            (true, Some(transcript)) => transcript.gets(claim.handover()).await,
            (is_accepted, _) => is_accepted,
        }
    }

    fn has(&self, handover: &Handover) -> bool {
        self.claude.transcript_of(&self.conversation).is_some_and(|transcript| transcript.has(handover))
    }

    fn follow(&self, mailbox: &mut Mailbox) {
        self.waiting
            .send_replace(Waiting { questions: mailbox.posted().len(), has_refused_answer: mailbox.has_unclaimed() });
    }
}
