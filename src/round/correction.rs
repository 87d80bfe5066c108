//! Changing answers that were sent. A correction is a further round of the same form, and of the same decision.

use super::changes::changes;
use super::state::{Stage, State};
use super::{Record, Round};
use crate::answer::{Draft, Outcome};
use crate::form::Form;

impl Round {
    /// The round that began this decision, which may be this one.
    pub fn first(&self) -> &Self {
        self.0.first.as_ref().map_or(self, |(first, _)| first)
    }

    /// The last correction of this decision that was sent, or else its first round.
    pub fn latest(&self) -> Self {
        self.first().refresh();
        self.latest_in(&self.first().state())
    }

    pub(super) fn latest_in(&self, state: &State) -> Self {
        let sent = |id: &String| {
            let store = self.store()?;
            store.folder(id).sent_outcome().and_then(|_| store.open(id).ok())
        };
        let latest = state.corrections.iter().rev().find_map(sent).unwrap_or_else(|| self.first().clone());
        if latest.outcome().is_none() {
            latest.refresh();
        }
        latest
    }

    /// The decision's open correction, or else a new one that starts from its latest answers. It is posted, unless it
    /// could not be stored.
    pub fn correction(&self) -> Self {
        self.correction_with(self.form())
    }

    /// The same, with a copy of the form that still has its secrets.
    pub fn correction_with(&self, form: &Form) -> Self {
        let (first, store) = (self.first(), self.store().unwrap_or_default());
        let (round, stored) = first.change_state(|state| {
            let last = state.corrections.last().filter(|id| !store.folder(id).has_outcome());
            if let Some(open) = last.and_then(|id| store.open(id).ok()) {
                return open;
            }
            let latest = first.latest_in(state);
            let record = Record {
                corrects: Some(latest.id().to_owned()),
                first: Some(first.id().to_owned()),
                files: latest.files().clone(),
                warnings: Vec::new(),
                asks_consent: false,
                ..first.0.record.clone()
            };
            let (round, ..) = store.add(form.clone(), record);
            if let Some(mut draft) = round.corrected_draft() {
                draft.mark_offer_answered();
                round.start_from(&draft);
            }
            state.corrections.push(round.id().to_owned());
            round
        });
        match stored {
            Ok(()) if round.is_on_disk() => round.move_stage(|stage| stage == Stage::Asked, Stage::Reopened),
            Ok(()) => {}
            Err(error) => round.note_problem(t!("correction-cannot-be-recorded-error", error)),
        }
        round
    }

    /// The id of the round whose answers this one replaces.
    pub fn corrects(&self) -> Option<&str> {
        self.0.record.corrects.as_deref()
    }

    /// The outcome that this round replaces, if that is still stored.
    pub fn corrected_outcome(&self) -> Option<Outcome> {
        self.store()?.folder(self.corrects()?).outcome()
    }

    fn corrected_draft(&self) -> Option<Draft> {
        Some(self.draft_of(&self.corrected_outcome().filter(Outcome::was_sent)?))
    }

    /// All that was sent, with its images, as a draft of this form.
    pub fn draft_of(&self, sent: &Outcome) -> Draft {
        let mut draft = Draft::from_outcome(self.form().clone(), sent);
        for image in &sent.images {
            draft.add_image(image.clone());
        }
        draft
    }

    /// Whether this outcome would only repeat the answers that the round is to correct.
    pub(super) fn repeats(&self, outcome: &Outcome) -> bool {
        self.corrected_outcome().is_some_and(|earlier| outcome.was_sent() && changes(&earlier, outcome).is_empty())
    }

    /// Whether the person has put anything into it. A correction starts from what was sent, which is no work yet.
    pub fn has_work(&self) -> bool {
        match self.corrected_draft() {
            Some(start) => !changes(&start.preview(), &self.draft().preview()).is_empty(),
            None => self.started_draft().is_some(),
        }
    }

    /// A correction in which nothing has been changed does not count as waiting, and is in no list.
    pub fn is_only_looked_at(&self) -> bool {
        let is_for_later = matches!(self.stage(), Stage::Posted | Stage::LeftForLater);
        self.corrects().is_some() && !is_for_later && self.outcome().is_none() && !self.has_work()
    }
}
