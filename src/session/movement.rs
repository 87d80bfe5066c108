//! Moving the cursor. That changes no answer.

use super::{Cursor, Dialog, Effect, Load, Motion, Place, Problem, Session, Side, Slot, Stop, Target};
use crate::form::{OptionIndex, QuestionIndex};

impl Session {
    pub(super) fn move_cursor(&mut self, motion: Motion) -> Result<(), Problem> {
        let side = match motion {
            Motion::Down => Some(Side::First),
            Motion::Up => Some(Side::Second),
            Motion::Left | Motion::Right | Motion::First | Motion::Last | Motion::By(_) => None,
        };
        if let Some(((question, line), side)) = self.line_with_caret().zip(side)
            && line.is_in_doubt()
            // A table's rows are gone through with the same arrows.
            && (line.taken() != Some(side) || self.table(question).is_none())
        {
            return self.take_reading(question, side);
        }
        let stops = self.stops();
        let (from, last) =
            (self.highlighted().and_then(|stop| stops.position(stop)), stops.body.len().saturating_sub(1));
        self.end_line();
        let to = match (motion, from) {
            (Motion::Left | Motion::Right, _) => return self.move_sideways(motion == Motion::Right),
            (Motion::First, _) | (Motion::Down | Motion::By(_), None) => 0,
            (Motion::Last, _) | (Motion::Up, None) => last,
            (Motion::Down, Some(from)) => (from + 1) % stops.len(),
            (Motion::Up, Some(from)) => (from + stops.len() - 1) % stops.len(),
            (Motion::By(rows), Some(from)) => from.saturating_add_signed(rows).min(last.max(from)),
        };
        self.stop_at(stops.at(to));
        Ok(())
    }

    /// Puts the cursor on a stop of the place that has the keys.
    pub(super) fn stop_at(&mut self, stop: Stop) {
        self.cursor_mut().move_to(stop);
        self.visit.just_unticked = None;
        let Some(question) = self.question().filter(|_| self.dialog.is_none()) else { return };
        let state = &mut self.questions[question];
        if let (Stop::Row(row), Some(table)) = (stop, state.table_mut()) {
            table.move_to(row);
            state.line.take_if(|line| line.row() != Some(row));
        }
        match (&mut state.line, stop) {
            (Some(line), Stop::Row(_)) => line.take_caret(),
            (Some(line), _) => line.lose_caret(),
            (None, _) => {}
        }
        if stop == Stop::Status || state.body().last() == Some(&stop) {
            self.load(question, Load::More);
        }
    }

    fn move_sideways(&mut self, right: bool) -> Result<(), Problem> {
        let is_in_text = self.caret().is_some_and(|slot| !self.text(slot).is_empty());
        match (self.question(), self.cursor()) {
            _ if is_in_text || self.dialog.is_some() => {}
            (Some(question), Cursor { stop: Stop::Row(_), is_editing: false, .. }) => self.move_cell(question, right),
            (Some(question), Cursor { stop: Stop::Option(option), is_editing: false, .. })
                if self.list(question).is_some_and(|list| list.shows_tree()) =>
            {
                return self.move_in_tree(question, option, right);
            }
            _ => {
                if let Some(place) = if right { self.next_place() } else { self.previous_place() } {
                    self.go(place);
                }
            }
        }
        Ok(())
    }

    /// Right unfolds a node, then enters it. Left folds it, then goes to its parent.
    fn move_in_tree(&mut self, question: QuestionIndex, option: OptionIndex, right: bool) -> Result<(), Problem> {
        let list = self.list(question).ok_or(Problem::NoSuchOption)?;
        let (options, position) = (list.options(), list.options().position_of(option).ok_or(Problem::NoSuchOption)?);
        match (options.has_children(position), options[position].parent) {
            (true, _) if list.is_open(position) != right => {
                self.stop_at(Stop::Option(option));
                self.fold(question, option)?;
            }
            (true, _) if right => self.move_cursor(Motion::Down)?,
            (_, Some(parent)) if !right => self.stop_at(Stop::Option(options[parent].index)),
            _ => {}
        }
        Ok(())
    }

    /// Folds the node, or unfolds it.
    pub(super) fn fold(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        let list = self.questions[question].list_mut().ok_or(Problem::NoSuchOption)?;
        list.flip(list.options().position_of(option).ok_or(Problem::NoSuchOption)?);
        Ok(())
    }

    pub(super) fn focus(&mut self, Target { place, stop, cell }: Target) -> Result<(), Problem> {
        let dialog = match stop {
            Stop::ToExplain => Some(Dialog::Explain),
            Stop::Keep | Stop::Reason => Some(Dialog::Cancel),
            // These are in the dialog that asks before cancelling, and on Review too.
            Stop::Cancel | Stop::Chat | Stop::Later => self.dialog().filter(|dialog| *dialog == Dialog::Cancel),
            _ => None,
        };
        let is_in_body = |stop| matches!(stop, Stop::Option(_) | Stop::Row(_));
        // On a page, Tab leaves a list without leaving its question.
        if self.check_place(place)? != self.visit.place || is_in_body(stop) && !is_in_body(self.cursor().stop) {
            let is_from_review = self.visit.is_from_review && place == self.visit.place;
            self.go(place);
            (self.visit.is_guarded, self.visit.is_from_review) = (false, is_from_review);
        }
        if let (Some(question), Stop::Option(option)) = (place.question(), stop)
            && let Some(list) = self.questions[question].list_mut()
        {
            list.unfold_to(option);
        }
        self.dialog = dialog.map(|dialog| (dialog, Cursor::at_start(stop)));
        self.stops().position(stop).ok_or(Problem::NoSuchOption)?;
        self.stop_at(stop);
        if let (Place::Question(question), Some(option)) = (place, cell) {
            self.highlight_cell(question, option)?;
        }
        Ok(())
    }

    pub(super) fn note_on_option(&mut self) -> Result<(), Problem> {
        let Cursor { stop: stop @ (Stop::Option(_) | Stop::Row(_)), is_editing, .. } = self.cursor() else {
            return Err(Problem::NotHere);
        };
        if !self.round.takes_notes() {
            return Err(Problem::NoNotes);
        }
        self.stop_at(stop);
        self.cursor_mut().is_editing = !is_editing;
        Ok(())
    }

    pub(super) fn back(&mut self) -> Result<Effect, Problem> {
        let line = self.question().map(Slot::Line).filter(|line| !self.text(*line).is_empty());
        let is_answer = self.line_with_caret().is_some_and(|(_, line)| !line.is_pending());
        match line {
            _ if self.dialog.is_some() => self.dialog = None,
            // An empty answer has nothing to keep and nowhere to return to.
            _ if self.cursor().is_editing && !self.is_at_empty_answer() => self.leave_field(),
            Some(_) if is_answer => self.end_line(),
            Some(line) => self.write(line, String::new())?,
            None => return Ok(Effect::Unused),
        }
        Ok(Effect::Done)
    }

    /// Whether the caret is in a field that is the whole question, and empty.
    pub fn is_at_empty_answer(&self) -> bool {
        matches!(self.caret(), Some(slot @ Slot::Text(_)) if self.text(slot).is_empty() && self.stops().at(0) == Stop::Text)
    }

    /// Stops editing, and goes back to the stop that the field was entered from.
    pub(super) fn leave_field(&mut self) {
        let (stops, Cursor { stop, home, .. }) = (self.stops(), self.cursor());
        // The cursor stays on an own answer, so that Enter takes that and not the option that it was typed from.
        let stays = matches!(self.caret(), Some(slot @ Slot::Text(_)) if !self.text(slot).is_empty());
        if stop.is_field() && !stays && stop != stops.at(0) {
            self.stop_at(home.filter(|home| stops.position(*home).is_some()).unwrap_or(stops.at(0)));
        } else {
            self.cursor_mut().is_editing = false;
        }
    }
}
