//! Asks once, in a form of its own before the first, whether agents may use the form at all.

use tokio_util::task::AbortOnDropHandle;

use super::turned_off;
use crate::answer::{Outcome, Status, on_next_line};
use crate::config::{Config, Host, Store};
use crate::form::{OptionIndex, consent_form};
use crate::round::Round;
use crate::{runtime, stdio};

/// The consent form that has to come before an agent's round, on whichever surface that round gets.
pub struct Consent {
    own: Round,
    agents: Round,
    _closer: AbortOnDropHandle<()>,
}

/// What the person replied to the consent form, if they sent a reply.
pub fn is_given(outcome: &Outcome) -> Option<bool> {
    let pick = outcome.answers.first()?.selected.first()?;
    (outcome.status == Status::Answered).then_some(pick.index == OptionIndex::at(0))
}

impl Consent {
    /// `None`, if the round needs no consent or the person has replied since it was asked.
    pub fn before(round: &Round) -> Option<Self> {
        if !round.asks_consent() || Config::load(&Host::Other).settings.enabled.is_some() {
            return None;
        }
        let (own, agents) = (Round::transient_from(round.origin().clone(), consent_form()), round.clone());
        let own = if round.is_in_inbox() { own.in_inbox() } else { own };
        let (closed, followed) = (own.clone(), agents.clone());
        let closer = runtime::handle().spawn(async move { drop(closed.finish(followed.ended().await)) });
        Some(Self { own, agents, _closer: AbortOnDropHandle::new(closer) })
    }

    pub fn round(&self) -> &Round {
        &self.own
    }

    /// Stores the reply, and says whether the agent's form is to follow. If the person ended the consent form in any other
    /// way than with a Yes, that ends the agent's round. A note goes on to it.
    pub fn settle(&self) -> bool {
        let Some(outcome) = self.own.outcome().filter(|_| self.agents.outcome().is_none()) else { return false };
        let allowed = is_given(&outcome);
        if let Some(Err(error)) = allowed.map(|allowed| Store::Own.set(&[("enabled", allowed.into())])) {
            stdio::complain(format_args!("your reply could not be stored, so it will be asked again: {error}"));
        }
        let notes = outcome.notes().fold(String::new(), |all, note| on_next_line(&all, note));
        match allowed {
            Some(true) if notes.is_empty() => {}
            Some(true) => {
                let mut draft = self.agents.draft();
                // It was within the limit when it was typed.
                let _ = draft.set_round_note(&on_next_line(draft.note(), &notes));
                self.agents.start_from(&draft);
            }
            Some(false) => {
                let reason = on_next_line(&turned_off().note.unwrap_or_default(), &notes);
                self.agents.finish(Outcome::unanswered(Status::Unavailable, &reason));
            }
            None => _ = self.agents.finish(Outcome::cancelled(&notes)),
        }
        allowed == Some(true)
    }
}
