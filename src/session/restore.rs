//! Takes over, or declines, the unsent work of earlier rounds.

use super::{Place, Session, wording};
use crate::answer::{Entry, OptionNote};
use crate::form::QuestionIndex;
use crate::source::Loader;

impl Session {
    pub(super) fn restore(&mut self) {
        let Some(mut earlier) = self.earlier.take() else { return };
        for question in self.form().indexes() {
            if let Some(loader) = self.list(question).and_then(|list| list.loader()) {
                earlier.replace_entry(question, renumbered(earlier.entry(question), loader));
            }
        }
        self.draft.merge_earlier(&earlier);
        self.draft.mark_offer_answered();
        let refused = self.round.copy_images(&earlier, &mut self.draft);
        self.refused_images.reasons.extend(refused.iter().map(|why| wording::not_attached("An earlier image", why)));
        self.restart_questions();
        self.go(Place::Question(QuestionIndex::FIRST));
    }

    pub(super) fn decline_restore(&mut self) {
        if self.earlier.take().is_some() {
            self.draft.mark_offer_answered();
        }
    }
}

/// Remote options are numbered as they load, so an earlier round may have known them by other numbers.
pub(super) fn renumbered(entry: &Entry, loader: &Loader) -> Entry {
    let notes =
        entry.option_notes.values().map(|noted| OptionNote { option: loader.adopt(&noted.option), ..noted.clone() });
    Entry {
        picks: entry.picks.values().map(|pick| loader.adopt(pick)).map(|pick| (pick.index, pick)).collect(),
        option_notes: notes.map(|noted| (noted.option.index, noted)).collect(),
        ..entry.clone()
    }
}
