//! Moving an option in a ranking. Picking one is as in a multi-select, and gives it the next place.

use super::{Problem, Session};
use crate::form::{OptionIndex, QuestionIndex};

impl Session {
    /// Where the option stands in a ranking's list, from 0, whether it is ranked or not.
    pub fn listed_place(&self, question: QuestionIndex, option: OptionIndex) -> Option<usize> {
        let (list, entry) = (self.list(question)?, self.draft.entry(question));
        let unranked = list.options().iter().filter(|it| !entry.is_picked(it.index));
        entry
            .place_of(option)
            .or_else(|| Some(entry.picks.len() + unranked.map(|it| it.index).position(|it| it == option)?))
    }

    /// A person who moves a row before picking any is putting the whole list in order, so that ranks all of it, or as
    /// much as may be ranked.
    pub(super) fn move_to_place(
        &mut self,
        question: QuestionIndex,
        option: OptionIndex,
        place: usize,
    ) -> Result<(), Problem> {
        let list = self.list(question).filter(|_| self.form()[question].is_rank()).ok_or(Problem::NoSuchOption)?;
        let pick = list.pick(option).ok_or(Problem::NoSuchOption)?;
        if self.draft.entry(question).picks.is_empty() && !list.is_filtered() {
            let most = self.form()[question].pick_count().max.unwrap_or(usize::MAX);
            let others = (0..list.options().len()).map(|at| list.options().pick(at)).filter(|it| it.index != option);
            let others = others.take(most - 1).collect();
            self.draft.toggle_all(question, others);
        }
        self.draft.rank(question, pick, place);
        self.draft.mark_filter_used(question);
        Ok(())
    }

    /// Lists each ranking's options in the order that the draft has.
    pub(super) fn follow_rankings(&mut self) {
        for question in self.form().indexes() {
            if let Some(list) = self.lists[question].as_mut().filter(|_| self.round.form()[question].is_rank()) {
                list.set_order(self.draft.entry(question));
            }
        }
    }
}
