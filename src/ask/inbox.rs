//! Finds the rounds that wait for the person, and says what was said in one.

use crate::answer::{Outcome, format};
use crate::round::{Life, Round, RoundStore};
use crate::session::review;

/// The oldest round that an agent waits on.
pub fn next_waiting(store: &RoundStore) -> Option<Round> {
    let attended = store.waiting().into_iter().filter(|round| round.attended);
    attended.filter_map(|round| store.open(&round.id).ok()).find(|round| round.life() == Life::Waited)
}

pub fn heading(round: &Round) -> String {
    format!("From {} in {}", round.origin().host, round.origin().project_name())
}

/// What was sent, every draft that holds something else, and what was typed but kept apart from the answers.
pub fn what_was_said(round: &Round) -> Option<String> {
    let sent = round.outcome().filter(Outcome::was_sent).map(|outcome| Outcome { warnings: Vec::new(), ..outcome });
    let is_sent = |draft: &Outcome| {
        sent.as_ref().is_some_and(|sent| (&sent.answers, &sent.note) == (&draft.answers, &draft.note))
    };
    let drafts = round.drafts().into_iter().filter(|draft| !is_sent(&draft.preview()));
    let drafts = drafts.map(|draft| format!("Not sent:\n{}", review::unsent_in_words(&draft)));
    let aside = round.texts_set_aside().map(|text| format!("Typed, but no part of any answer:\n{}", text.trim_end()));
    let parts: Vec<_> = sent.iter().map(|sent| format!("Sent:\n{}", format(sent))).chain(drafts).chain(aside).collect();
    (!parts.is_empty()).then(|| format!("{}\n{}", heading(round), parts.join("\n\n")))
}
