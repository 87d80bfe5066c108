//! The cursor in a ranking, whose rows change places.

use super::{App, Row};
use crate::form::Question;
use crate::session::{Cursor, Edit};
use crate::tui::keymap::Action;

impl App {
    pub(super) fn is_on_ranked_list(&self) -> bool {
        self.focused_question().is_some_and(Question::is_rank)
            && self.option_under_cursor().is_some()
            && !self.is_in_field()
    }

    /// Does what the action means on a ranking's row. False if it means nothing special there.
    pub(super) fn act_on_ranking(&mut self, action: Action) -> bool {
        let Some((question, option)) = self.option_under_cursor().filter(|_| self.is_on_ranked_list()) else {
            return false;
        };
        let place = self.session.listed_place(question, option).unwrap_or(0);
        match action {
            Action::MoveUp => self.apply(Edit::Rank { question, option, place: place.saturating_sub(1) }),
            Action::MoveDown => self.apply(Edit::Rank { question, option, place: place + 1 }),
            // The next Enter is to rank another option, not to go on with only this one.
            Action::Enter if self.named_option().is_none() && self.session.enter_picks(question, option) => {
                self.take(question, Cursor::Option(option));
                let ranked = self.draft().entry(question).picks.len();
                let is_full = self.form[question].pick_count().max.is_some_and(|most| ranked >= most);
                let next = self.list().body.get(ranked).copied().filter(|_| !is_full);
                self.move_cursor_to(next.unwrap_or(Row::Continue));
            }
            _ => return false,
        }
        true
    }
}
