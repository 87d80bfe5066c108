//! What Enter does. The hints and the key both ask [`Session::enter_action`], so they cannot differ.

use super::cursor::Placed;
use super::question::KindState;
use super::{Cursor, Dialog, Load, Place, Problem, Session, Slot, Stop};
use crate::answer::{FileOwner, Lines};
use crate::form::{Input, OptionIndex, Picking, QuestionIndex};
use crate::source::Status;

#[derive(Clone, Debug, PartialEq)]
pub enum EnterAction {
    /// Nothing, for this reason.
    Wait(Problem),
    /// Picks the option of a single choice or of a table's row, and goes on.
    Pick(OptionIndex, Then),
    /// Ticks the option of a multi-select, and stays.
    Tick(OptionIndex),
    /// Gives the option the next place of a ranking, and stays.
    Rank(OptionIndex),
    /// Makes the filter's text the own answer, and in a single choice goes on.
    UseFilter(Option<Then>),
    /// Goes on with the answer that is on show.
    GoOn(Then),
    NewLine,
    LeaveField,
    Load(Load),
    /// Opens a question from Review.
    Change(QuestionIndex),
    /// Opens a question from Review, for the surface to show these lines of its file.
    ShowLines(QuestionIndex, FileOwner, Lines),
    RemoveImage(usize),
    Open(Dialog),
    CloseDialog,
    Send,
    Explain,
    Chat,
    Later,
    Cancel,
}

/// Where going on leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    NextRow,
    /// The next question, or Review.
    Next,
    Send,
}

impl EnterAction {
    pub fn sends(&self) -> bool {
        use EnterAction::*;
        matches!(self, Send | Explain | Chat | Pick(_, Then::Send) | GoOn(Then::Send) | UseFilter(Some(Then::Send)))
    }
}

impl Session {
    /// What Enter would do now.
    pub fn enter_action(&self) -> EnterAction {
        match (self.cursor().stop, self.question().filter(|_| self.dialog.is_none())) {
            (Stop::Explain, _) => EnterAction::Open(Dialog::Explain),
            (Stop::Chat, _) => EnterAction::Chat,
            (_, Some(question)) => self.enter_action_at(question),
            (Stop::Answer(question), None) => EnterAction::Change(question),
            (Stop::LineNote(question, position), None) => {
                let note = &self.draft.entry(question).line_notes[position];
                EnterAction::ShowLines(question, note.owner(), note.lines())
            }
            (Stop::Image(position), None) => EnterAction::RemoveImage(position),
            (Stop::Send, None) => EnterAction::Send,
            (Stop::Later, None) => EnterAction::Later,
            (Stop::Keep, None) => EnterAction::CloseDialog,
            (Stop::ToExplain, None) => EnterAction::Explain,
            (Stop::Cancel, None) if self.dialog.is_none() => EnterAction::Open(Dialog::Cancel),
            (Stop::Cancel | Stop::Reason, None) => EnterAction::Cancel,
            (_, None) => EnterAction::LeaveField,
        }
    }

    fn enter_action_at(&self, question: QuestionIndex) -> EnterAction {
        let (state, entry) = (&self.questions[question], self.draft.entry(question));
        let Cursor { stop, is_editing, .. } = state.cursor;
        let go_on = || EnterAction::GoOn(self.then(question, entry.has_answer()));
        match (self.line_with_caret(), &state.kind) {
            (Some((_, line)), _) if line.is_pending() => EnterAction::Wait(line.problem()),
            (_, KindState::Table(table)) if matches!(stop, Stop::Row(_)) => {
                let then = if table.is_at_last_row() { Then::Next } else { Then::NextRow };
                let is_new = |option: &OptionIndex| entry.row(table.row()).own_pick() != Some(*option);
                self.highlighted_cell()
                    .filter(is_new)
                    .map_or(EnterAction::GoOn(then), |option| EnterAction::Pick(option, then))
            }
            (Some(_), _) | (None, KindState::Table(_)) => go_on(),
            (None, KindState::Field) => match (stop, self.form()[question].field().map(|field| &field.input)) {
                (Stop::Text, Some(Input::Text { multiline: true, .. })) => EnterAction::NewLine,
                (Stop::Calendar, Some(Input::Date { format, .. })) if format.has_time() => EnterAction::LeaveField,
                (Stop::Note, _) if !entry.has_answer() => EnterAction::LeaveField,
                _ => go_on(),
            },
            (None, KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list)) => match stop {
                Stop::Option(_) if is_editing => EnterAction::LeaveField,
                Stop::Option(option) => self.enter_action_on(question, option).unwrap_or_else(go_on),
                Stop::UseFilter if !entry.has_unread_line() => go_on(),
                Stop::UseFilter => match (list.incomplete(), &state.kind) {
                    (Some(problem), _) => EnterAction::Wait(problem),
                    _ if !self.takes_text(question) => EnterAction::Wait(Problem::MatchesNoOption),
                    (None, KindState::Single(_)) => EnterAction::UseFilter(Some(self.then(question, true))),
                    (None, _) => EnterAction::UseFilter(None),
                },
                Stop::Refuse => EnterAction::Load(Load::Refuse),
                Stop::Agree => EnterAction::Load(Load::Agree),
                Stop::Status => match list.status() {
                    Some(Status::Failed(_)) => EnterAction::Load(Load::Retry),
                    Some(Status::Loading) => EnterAction::Wait(Problem::Searching),
                    _ => EnterAction::Load(Load::More),
                },
                // A note that has just been typed at the list is gone on from, as any line is.
                Stop::Text | Stop::Note if !entry.has_answer() && is_editing => EnterAction::LeaveField,
                _ => go_on(),
            },
        }
    }

    /// `None` if it only goes on. Enter never unticks.
    fn enter_action_on(&self, question: QuestionIndex, option: OptionIndex) -> Option<EnterAction> {
        let (state, entry) = (&self.questions[question], self.draft.entry(question));
        let is_decided = entry.is_picked(option) || self.visit.just_unticked == Some(option);
        let ticks = entry.has_unread_line() || !is_decided;
        match &state.kind {
            KindState::Single(list) => {
                // A pick that rests on part of a name or on a cursor that fell there, or that takes waiting words as its
                // note, is shown before it is sent.
                let is_sure = match state.cursor.placed {
                    Placed::AtStart | Placed::ByPerson => state.line.is_none(),
                    Placed::ByFilter => list.best_match().is_some_and(|best| best.is_named),
                    Placed::ByClearing => false,
                };
                Some(EnterAction::Pick(option, self.then(question, is_sure)))
            }
            KindState::Multi(_) => ticks.then_some(EnterAction::Tick(option)),
            KindState::Rank(_) => ticks.then_some(EnterAction::Rank(option)),
            KindState::Table(_) | KindState::Field => None,
        }
    }

    /// `is_sure`: the question will have an answer, and one that needs no second look.
    pub(super) fn then(&self, question: QuestionIndex, is_sure: bool) -> Then {
        let has_table = || self.draft.asked().any(|it| self.form()[it].picking() == Picking::OnePerRow);
        let is_last = self.draft.asked_after(question).is_none() && !self.visit.is_from_review;
        if is_sure && is_last && self.review.is_skipped_in(self.form()) && !has_table() {
            Then::Send
        } else {
            Then::Next
        }
    }

    pub(super) fn enter(&mut self) -> Result<(), Problem> {
        let (action, stop) = (self.enter_action(), self.cursor().stop);
        let question = self.question().ok_or(Problem::NotHere);
        match action {
            EnterAction::Wait(problem) => {
                self.load(question?, Load::More);
                self.end_line();
                return Err(problem);
            }
            EnterAction::Pick(option, then) => {
                let question = question?;
                match stop {
                    Stop::Row(row) => self.pick_in_row(question, row, Some(option))?,
                    _ => self.pick_and_clear_filter(question, option)?,
                }
                self.go_on(question, then)?;
            }
            EnterAction::Tick(option) => self.pick_and_clear_filter(question?, option)?,
            EnterAction::Rank(option) => self.rank_and_move_on(question?, option)?,
            EnterAction::UseFilter(then) => {
                let question = question?;
                self.use_filter(question)?;
                then.map_or(Ok(()), |then| self.go_on(question, then))?;
            }
            EnterAction::GoOn(then) => {
                let question = question?;
                // A note leaves a default in place.
                if stop != Stop::Note && self.obstacle(question).is_none() {
                    self.draft.confirm_default(question);
                }
                self.go_on(question, then)?;
            }
            EnterAction::NewLine => self.type_text("\n")?,
            EnterAction::LeaveField if stop == Stop::Calendar => self.stop_at(Stop::Text),
            EnterAction::LeaveField => self.leave_field(),
            EnterAction::Load(load) => self.enter_load(question?, load),
            EnterAction::Change(question) => {
                self.go(Place::Question(question));
                self.visit.is_from_review = true;
            }
            EnterAction::ShowLines(question, owner, _) => self.go_to_file(question, owner),
            EnterAction::RemoveImage(position) => {
                self.detach(&self.draft.images()[position].path.clone());
                // Not onto Send or the next image, where a second Enter would do harm.
                self.stop_at(Stop::Answer(QuestionIndex::FIRST));
            }
            EnterAction::Open(Dialog::Explain) => self.open_dialog(Dialog::Explain, Stop::ToExplain),
            EnterAction::Open(Dialog::Cancel) => self.open_dialog(Dialog::Cancel, Stop::Reason),
            EnterAction::CloseDialog => self.dialog = None,
            EnterAction::Send => self.send()?,
            EnterAction::Explain => self.ask_to_explain(self.question())?,
            EnterAction::Chat => self.reply_in_chat()?,
            EnterAction::Later => self.later()?,
            EnterAction::Cancel => self.cancel(),
        }
        Ok(())
    }

    fn enter_load(&mut self, question: QuestionIndex, load: Load) {
        self.load(question, load);
        match load {
            Load::Agree => self.cursor_mut().placed = Placed::AtStart,
            Load::Refuse => {
                let after_consent = self.stops().tail[2];
                self.stop_at(after_consent);
            }
            Load::Retry | Load::More => {}
        }
    }

    /// Makes the filter's text the own answer.
    pub(super) fn use_filter(&mut self, question: QuestionIndex) -> Result<(), Problem> {
        let text = self.text(Slot::Line(question)).to_owned();
        self.add_line(Slot::Text(question), &text)?;
        self.set_filter(question, String::new())?;
        // From Continue, what is typed next is another search.
        self.stop_at(if self.stops().tail.contains(&Stop::Continue) { Stop::Continue } else { Stop::Text });
        Ok(())
    }
}
