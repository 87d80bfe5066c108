//! Picking, unpicking and ranking a list's options.

use super::question::KindState;
use super::{Effect, Place, Problem, Session, Stop, Target};
use crate::answer::{Entry, Pick};
use crate::form::{OptionIndex, QuestionIndex};

impl Session {
    /// A remote option that a search has taken off the list is still known to the draft.
    pub(super) fn find_pick(&self, question: QuestionIndex, option: OptionIndex) -> Result<Pick, Problem> {
        let entry = self.draft.entry(question);
        let known = || entry.picks.get(&option).or(entry.option_notes.get(&option).map(|noted| &noted.option)).cloned();
        self.list(question).and_then(|list| list.pick(option)).or_else(known).ok_or(Problem::NoSuchOption)
    }

    /// Space.
    pub(super) fn toggle(&mut self) -> Result<Effect, Problem> {
        let Some(question) = self.question().filter(|_| self.dialog.is_none()) else { return Ok(Effect::Unused) };
        let reads_file = matches!(self.questions[question].kind, KindState::Single(_)) && self.clock.file_scrolls();
        match (self.highlighted(), self.highlighted_cell()) {
            _ if reads_file || self.clock.hides_cursor() => return Ok(Effect::TurnPage),
            (Some(Stop::Option(option)), _) => self.toggle_option(question, option)?,
            (Some(Stop::Row(row)), Some(option)) => {
                let is_picked = self.draft.entry(question).row(row).pick == Some(option);
                self.pick_in_row(question, row, (!is_picked).then_some(option))?;
                self.highlight_cell(question, option)?;
            }
            _ => return Ok(Effect::Unused),
        }
        Ok(Effect::Done)
    }

    pub(super) fn click(&mut self, target: Target) -> Result<(), Problem> {
        self.focus(target)?;
        let Place::Question(question) = target.place else { return Ok(()) };
        match (target.stop, target.cell, &self.questions[question].kind) {
            (Stop::Option(option), _, KindState::Single(_)) => self.pick(question, option),
            (Stop::Option(option), ..) => self.toggle_option(question, option),
            (Stop::Row(row), Some(option), _) => self.pick_in_row(question, row, Some(option)),
            _ => Ok(()),
        }
    }

    fn toggle_option(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        self.stop_at(Stop::Option(option));
        let entry = self.draft.entry(question);
        if !entry.is_picked(option) {
            return self.pick(question, option);
        }
        // Options are ranked by picking them in order, so the first pick in a default order starts the person's own.
        if matches!(self.questions[question].kind, KindState::Rank(_)) && !entry.touched {
            return self.set_picks(question, &[option]);
        }
        self.settle_line_for_pick(question, option)?;
        self.draft.unpick(question, option);
        self.draft.mark_filter_used(question);
        self.visit.just_unticked = Some(option);
        Ok(())
    }

    fn pick(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        let pick = self.find_pick(question, option)?;
        self.settle_line_for_pick(question, option)?;
        self.draft.pick(question, pick);
        self.draft.mark_filter_used(question);
        Ok(())
    }

    pub(super) fn pick_and_clear_filter(
        &mut self,
        question: QuestionIndex,
        option: OptionIndex,
    ) -> Result<(), Problem> {
        self.pick(question, option)?;
        self.set_filter(question, String::new())?;
        self.questions[question].cursor.move_to(Stop::Option(option));
        Ok(())
    }

    pub(super) fn set_picks(&mut self, question: QuestionIndex, options: &[OptionIndex]) -> Result<(), Problem> {
        let picks: Vec<_> = options.iter().map(|it| self.find_pick(question, *it)).collect::<Result<_, _>>()?;
        if let Some(first) = options.first() {
            self.settle_line_for_pick(question, *first)?;
        }
        // A line that is no answer yet is read again, against the new picks.
        self.questions[question].line = None;
        self.draft.unpick_all(question);
        picks.into_iter().for_each(|pick| self.draft.pick(question, pick));
        Ok(())
    }

    pub(super) fn clear(&mut self, question: QuestionIndex) {
        self.too_long.retain(|slot, _| slot.question() != Some(question));
        self.draft.replace_entry(question, Entry { touched: true, ..Entry::default() });
        self.restart(question);
    }

    /// The next Enter is to rank another option, not to go on with only this one.
    pub(super) fn rank_and_move_on(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        self.pick_and_clear_filter(question, option)?;
        let (entry, most) = (self.draft.entry(question), self.form()[question].pick_count().max);
        let has_room = most.is_none_or(|most| entry.picks.len() < most);
        let unranked = self.list(question).and_then(|list| list.options().iter().find(|it| !entry.is_picked(it.index)));
        self.stop_at(unranked.filter(|_| has_room).map_or(Stop::Continue, |next| Stop::Option(next.index)));
        Ok(())
    }

    /// Where the option stands in a ranking's list, from 0, whether it is ranked or not.
    pub fn listed_place(&self, question: QuestionIndex, option: OptionIndex) -> Option<usize> {
        let (list, entry) = (self.list(question)?, self.draft.entry(question));
        let mut unranked = list.options().iter().map(|it| it.index).filter(|it| !entry.is_picked(*it));
        entry.place_of(option).or_else(|| Some(entry.picks.len() + unranked.position(|it| it == option)?))
    }

    pub(super) fn shift(&mut self, down: bool) -> Result<(), Problem> {
        let (Some(question), Stop::Option(option)) = (self.question(), self.cursor().stop) else {
            return Err(Problem::NotHere);
        };
        self.stop_at(Stop::Option(option));
        let place = self.listed_place(question, option).ok_or(Problem::NoSuchOption)?;
        self.rank(question, option, if down { place + 1 } else { place.saturating_sub(1) })
    }

    /// The option lands at that place of the list as it is drawn, so those above it that have no place get one. A person
    /// who moves a row before picking any is putting the whole list in order, so that ranks all of it.
    pub(super) fn rank(&mut self, question: QuestionIndex, option: OptionIndex, place: usize) -> Result<(), Problem> {
        let KindState::Rank(list) = &self.questions[question].kind else { return Err(Problem::NotHere) };
        let (pick, entry) = (list.pick(option).ok_or(Problem::NoSuchOption)?, self.draft.entry(question));
        let ranked_others = entry.picks.len() - usize::from(entry.is_picked(option));
        let most_others = self.form()[question].pick_count().max.unwrap_or(usize::MAX).saturating_sub(1);
        let wanted = match entry.picks.is_empty() {
            _ if list.is_filtered() => 0,
            true => most_others,
            false => place.min(most_others).saturating_sub(ranked_others),
        };
        let others = (0..list.options().len()).map(|position| list.options().pick(position));
        let others: Vec<_> =
            others.filter(|it| it.index != option && !entry.is_picked(it.index)).take(wanted).collect();
        self.questions[question].line = None;
        others.into_iter().for_each(|other| self.draft.pick(question, other));
        self.draft.rank(question, pick, place);
        self.draft.mark_filter_used(question);
        Ok(())
    }
}
