//! Forms that come back: which do after a restart, and in which round.

use super::log::{History, Request, Source};
use super::{Conversation, mail};
use crate::answer::Draft;
use crate::ask::{Asking, Context};
use crate::form::Reading;
use crate::round::{Life, Participant, Round, RoundStore};

fn earlier_round(request: &Request) -> Option<Round> {
    RoundStore::default().open(request.round.as_ref()?).ok()
}

/// The unanswered forms, without those that were answered or dismissed elsewhere: the session's mail sees to them.
pub fn to_recover(history: History, conversation: &Conversation) -> Vec<Request> {
    let is_settled = |round: Round| {
        round.late_route() == Some(&mail::route(conversation)) && round.outcome().is_some() && !round.was_withdrawn()
    };
    history.unanswered().into_iter().filter(|request| !earlier_round(request).is_some_and(is_settled)).collect()
}

/// Takes up the round that was interrupted, or corrects the one that was sent, or else starts one from what the person had said before.
pub fn attend(request: &Request, reading: Reading, context: Context) -> (Asking, Participant) {
    let earlier = earlier_round(request);
    // A fork of the session leaves its parent's round to the parent. A round of format 1 has no mailbox to go by.
    let is_ours = |round: &Round| round.late_route().is_none_or(|route| Some(route) == context.late_route.as_ref());
    let can_go_on = |round: &Round| match round.life() {
        Life::Abandoned | Life::Posted => is_ours(round) && **round.form() == reading.form,
        Life::Ended(_) => request.source == Source::Resume && round.late_route().is_none() && !round.was_withdrawn(),
        Life::Waited | Life::Delivered(_) => false,
    };
    let unsent = || earlier.iter().find_map(Round::started_draft);
    let correct = || {
        let sent_in = RoundStore::default().open(request.sent_in.as_ref()?).ok()?;
        let is_correctable = sent_in.late_route().is_some() && is_ours(&sent_in) && !sent_in.first().was_withdrawn();
        let correction = is_correctable.then(|| sent_in.correction_with(&reading.form))?;
        if let Some(draft) = unsent().filter(|_| !correction.has_work()) {
            correction.start_from(&draft);
        }
        Some(correction).filter(Round::was_posted)
    };
    if let Some(round) = earlier.clone().filter(can_go_on).or_else(correct) {
        let call = round.wait_on();
        let asking = Asking::resume_waiting(round, context);
        return (asking, call);
    }
    // Its form has lost its secrets, so it cannot go on. It must not stay in the inbox beside the new one.
    let is_left = |round: &Round| round.life() == Life::Abandoned || (round.life() == Life::Posted && is_ours(round));
    let replaced = earlier.clone().filter(is_left);
    let started = Asking::start_with(reading, context, |round| {
        let form = || round.form().clone();
        let unsent = unsent().and_then(|draft| Draft::restore(form(), draft.work().clone()));
        let sent = || request.sent.as_ref().map(|sent| round.draft_of(sent));
        if let Some(mut draft) = unsent.or_else(sent) {
            draft.mark_offer_answered();
            round.start_from(&draft);
        }
    });
    if let Some(round) = replaced {
        round.withdraw(t!("withdrawn-and-asked-again"));
    }
    started
}
