//! Takes over, or declines, the unsent work of earlier rounds.

use super::question::QuestionState;
use super::{Place, Problem, Session, wording};
use crate::answer::{Draft, Entry, OptionNote};
use crate::form::{PerQuestion, QuestionIndex};

impl Session {
    /// Earlier work that the person has neither restored nor declined.
    pub fn offer(&self) -> Option<&Draft> {
        self.earlier.as_ref().map(|earlier| &earlier.draft)
    }

    /// Whether there is earlier work to restore, or a text here that has given way.
    pub fn can_restore(&self) -> bool {
        self.earlier.is_some() || self.other_texts_here().next().is_some()
    }

    /// What introduces that offer.
    pub fn offer_in_words(&self) -> &'static str {
        if self.offer_has_other_files() {
            t!("offer-with-other-files")
        } else {
            t!("you-started-on-these-questions-before")
        }
    }

    /// Whether a shown file has changed since the work that is on offer.
    pub fn offer_has_other_files(&self) -> bool {
        self.earlier.as_ref().is_some_and(|it| it.has_other_files)
    }

    /// With no offer, it takes the first text here that has given way.
    pub(super) fn restore(&mut self) -> Result<(), Problem> {
        let Some(mut earlier) = self.earlier.take().map(|earlier| earlier.draft) else {
            let other = self.other_texts_here().next().cloned().ok_or(Problem::NotHere)?;
            self.take_other_text(&other)?;
            self.go(self.visit.place);
            return Ok(());
        };
        renumber(&mut earlier, &self.questions);
        self.draft.merge_earlier(&earlier);
        self.draft.mark_offer_answered();
        let refused = self.round.copy_images(&earlier, &mut self.draft);
        self.refused_images.reasons.extend(refused.iter().map(|why| wording::not_attached(t!("earlier-image"), why)));
        self.restart_questions();
        self.go(Place::Question(QuestionIndex::FIRST));
        Ok(())
    }

    /// With no offer, it drops the first text here that has given way.
    pub(super) fn decline_restore(&mut self) {
        if self.earlier.take().is_some() {
            return self.draft.mark_offer_answered();
        }
        let other = self.other_texts_here().next().cloned();
        other.into_iter().for_each(|other| self.drop_other_text(other));
    }
}

/// Remote options are numbered as they load, so another surface or round may have known them by other numbers.
pub(super) fn renumber(draft: &mut Draft, questions: &PerQuestion<QuestionState>) {
    for question in draft.form().indexes() {
        let Some(loader) = questions[question].list().and_then(|list| list.loader()) else { continue };
        let entry = draft.entry(question);
        let notes = entry
            .option_notes
            .values()
            .map(|noted| OptionNote { option: loader.adopt(&noted.option), ..noted.clone() });
        let renumbered = Entry {
            picks: entry.picks.values().map(|pick| loader.adopt(pick)).map(|pick| (pick.index, pick)).collect(),
            option_notes: notes.map(|noted| (noted.option.index, noted)).collect(),
            ..entry.clone()
        };
        if renumbered != *entry {
            draft.replace_entry(question, renumbered);
        }
    }
}
