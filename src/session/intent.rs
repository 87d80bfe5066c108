//! All that a person can do to a form, and the one way in for it.

use std::time::Instant;

use super::{Arrival, Dialog, Leave, Place, Problem, Session, Side, Sight, Slot, Stop, Target};
use crate::answer::OtherText;
use crate::form::{OptionIndex, QuestionIndex};

/// One that names no question or target acts where the cursor is.
#[derive(Clone, Debug)]
pub enum Intent {
    /// The form is about to take the keyboard in this way.
    Arrive(Arrival),
    /// What the person has in front of them.
    Shown(Sight),
    /// A button of the pointer went down. If that is [`Effect::Ignored`], the click must do nothing else.
    Point,

    /// Adds a character at the end of the text that has the caret, or starts a text with it.
    Type(String),
    Paste(String),
    /// Removes the last character of the text that has the caret.
    Erase,
    Enter,
    Toggle,
    Move(Motion),
    /// Leaves the dialog, the field or the line. [`Effect::Unused`] if there is none.
    Back,
    Next,
    Previous,
    /// A key that the surface handles itself.
    OtherKey,

    Go(Place),
    /// Moves the cursor there, and changes no answer.
    Focus(Target),
    /// Moves the cursor there, and picks or toggles an option. It never goes on.
    Click(Target),
    /// Takes one of the two readings of the question's line.
    Read(QuestionIndex, Side),
    /// Opens the note on the highlighted option or row, or closes it.
    NoteOnOption,
    /// Puts a letter beside each row of a table. This is the position of the first row in view.
    Jump(usize),

    /// A field's whole new text.
    Write(Slot, String),
    /// As `Write`, from a field that may not have followed the draft. `was` is the text that it replaced there.
    Replace {
        slot: Slot,
        was: String,
        text: String,
    },
    /// Adds a line to what the field holds.
    AddLine(Slot, String),
    /// A calendar's date. Words that were in its place become the note.
    SetDate(QuestionIndex, String),
    /// A whole line and its Enter, from a surface that goes line by line.
    Line(String),
    /// What has been typed of such a line so far.
    UnfinishedLine(String),

    /// Replaces the picks. In a ranking this is their order.
    SetPicks(QuestionIndex, Vec<OptionIndex>),
    /// With no option, the row is left blank.
    SetRow(QuestionIndex, usize, Option<OptionIndex>),
    /// Moves an option of a ranking to this place, from 0.
    Rank(QuestionIndex, OptionIndex, usize),
    /// Moves the highlighted option of a ranking one place.
    Shift {
        down: bool,
    },
    /// Every match of the filter or else every option, folded or not. If they all are picked, none. In a table, the
    /// last pick for the rest of the rows.
    SelectAll(QuestionIndex),
    /// Picks the option in the rest of a table's rows.
    FillRows(QuestionIndex, OptionIndex),
    /// Fills in the recommendations: at a table its own, and elsewhere those of the whole form.
    Recommend,
    /// Takes back the last key that filled or cleared much at once.
    Undo,
    /// Removes all that was said to the question, and its default.
    Clear(QuestionIndex),
    Fold(QuestionIndex, OptionIndex),
    Load(QuestionIndex, Load),
    Restore,
    DeclineRestore,
    TakeOtherText(OtherText),
    DropOtherText(OtherText),
    Attach {
        name: String,
        bytes: Vec<u8>,
    },
    /// Removes the image that has this path.
    Detach(String),

    /// A host's own form has come back with this question, so its rules apply from now on.
    Returned(QuestionIndex),
    /// A host's own form has no line, so what was typed at a list and is no answer yet becomes the note.
    KeepLinesAsNotes,

    Send,
    /// Sends the answers so far, and ends the agent's turn.
    Chat,
    Later,
    /// Opens the dialog that asks what to explain.
    AskWhatToExplain,
    /// Asks the agent to explain this question, or the whole form.
    Explain(Option<QuestionIndex>),
    /// Leaves the round waiting if it outlasts the form. Otherwise it cancels, and asks first if there is work.
    Close(Leave),
    /// Cancels, and asks first if there is work.
    AskToCancel,
    /// Cancels with the text of [`Slot::Reason`].
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
    /// Down by this many rows, or up, but not past the ends of the list.
    By(isize),
}

/// What can be done about a remote list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    Agree,
    Refuse,
    Retry,
    More,
}

/// What became of an intent.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Done,
    /// [`Session::refusal`] keeps the reason until the next input.
    Refused(Problem),
    /// A guard has ignored the key or set it aside.
    Ignored,
    /// It means nothing here, so the surface may do something of its own with the key.
    Unused,
    /// The surface is to scroll down by a page.
    TurnPage,
}

impl Effect {
    pub fn problem(self) -> Option<Problem> {
        if let Self::Refused(problem) = self { Some(problem) } else { None }
    }
}

impl Intent {
    /// Whether the line goes on after this. A line that is in doubt stays in any case.
    fn belongs_to_line(&self) -> bool {
        use Intent::*;
        matches!(
            self,
            Type(_)
                | Paste(_)
                | Erase
                | Enter
                | Move(_)
                | Back
                | Read(..)
                | Write(Slot::Line(_), _)
                | Replace { slot: Slot::Line(_), .. }
        )
    }
}

impl Session {
    /// Does what the person has done at this time, and saves the draft. Once the form is over, nothing changes it.
    pub fn input(&mut self, intent: Intent, at: Instant) -> Effect {
        if let Some(effect) = self.guard_input(&intent, at) {
            return effect;
        }
        if self.ending.is_some() {
            return Effect::Unused;
        }
        let (visit, before) = (self.visit.number, self.undo.is_some().then(|| self.draft.work().clone()));
        let undo = self.undo.take();
        let leaves_round_note = matches!(intent, Intent::Enter) && self.caret() == Some(Slot::RoundNote);
        self.refusal = None;
        if !intent.belongs_to_line() {
            self.end_line();
        }
        let effect = match (intent, undo) {
            (Intent::Undo, Some(undo)) => self.take_undo(undo),
            (intent, undo) => {
                let effect = self.carry_out(intent);
                // It can be taken back for as long as nothing else has changed.
                self.undo =
                    self.undo.take().or(undo.filter(|_| before.is_some_and(|work| work.is_copy_of(self.draft.work()))));
                effect
            }
        };
        // Two Enters between the paragraphs of the round's note must not send it half written.
        if (self.visit.number != visit && self.visit.is_guarded) || leaves_round_note {
            self.clock.start_place(at);
        }
        self.follow_draft();
        self.save();
        effect.unwrap_or_else(|problem| {
            self.refusal = Some(problem.clone());
            Effect::Refused(problem)
        })
    }

    /// Takes the intents now and in turn, and stops at the first that is refused.
    pub fn input_all(&mut self, intents: impl IntoIterator<Item = Intent>) -> Result<(), Problem> {
        intents.into_iter().find_map(|intent| self.input(intent, Instant::now()).problem()).map_or(Ok(()), Err)
    }

    fn carry_out(&mut self, intent: Intent) -> Result<Effect, Problem> {
        if self.finish_jump(&intent) {
            return Ok(Effect::Done);
        }
        match intent {
            Intent::Arrive(_) | Intent::Shown(_) | Intent::Point | Intent::OtherKey => {}
            Intent::Type(text) if self.is_space_at_list(&text) => return self.toggle(),
            Intent::Type(text) => self.type_text(&text)?,
            Intent::Paste(text) => self.paste(&text)?,
            Intent::Erase => self.erase()?,
            Intent::Enter => self.enter()?,
            Intent::Toggle => return self.toggle(),
            Intent::Move(motion) => self.move_cursor(motion)?,
            Intent::Back => return self.back(),
            Intent::Next => self.go(self.next_place().ok_or(Problem::NotHere)?),
            Intent::Previous => self.go(self.previous_place().ok_or(Problem::NotHere)?),
            Intent::Go(place) => self.go(self.check_place(place)?),
            Intent::Focus(target) => self.focus(target)?,
            Intent::Click(target) => self.click(target)?,
            Intent::Read(question, side) => self.take_reading(question, side)?,
            Intent::NoteOnOption => self.note_on_option()?,
            Intent::Jump(first_in_view) => self.start_jump(first_in_view)?,
            Intent::Write(slot, text) => self.write(slot, text)?,
            Intent::Replace { slot, was, text } => self.replace(slot, &was, text)?,
            Intent::AddLine(slot, line) => self.add_line(slot, &line)?,
            Intent::SetDate(question, date) => self.set_date(question, date)?,
            Intent::Line(line) => self.take_whole_line(&line)?,
            Intent::UnfinishedLine(line) => self.keep_unfinished_line(line),
            Intent::SetPicks(question, options) => self.set_picks(question, &options)?,
            Intent::SetRow(question, row, option) => self.pick_in_row(question, row, option)?,
            Intent::Rank(question, option, place) => self.rank(question, option, place)?,
            Intent::Shift { down } => self.shift(down)?,
            Intent::SelectAll(question) => self.select_all(question)?,
            Intent::FillRows(question, option) => self.fill_rows(question, option)?,
            Intent::Recommend => self.recommend()?,
            Intent::Undo => return Ok(Effect::Unused),
            Intent::Clear(question) => self.clear(question),
            Intent::Fold(question, option) => self.fold(question, option)?,
            Intent::Load(question, load) => self.load(question, load),
            Intent::Restore => self.restore()?,
            Intent::TakeOtherText(other) => self.take_other_text(&other)?,
            Intent::DropOtherText(other) => self.drop_other_text(other),
            Intent::DeclineRestore => self.decline_restore(),
            Intent::Attach { name, bytes } => self.attach(&name, &bytes),
            Intent::Detach(path) => self.detach(&path),
            Intent::Returned(question) => self.questions[question].mark_finished(),
            Intent::KeepLinesAsNotes => self.keep_lines_as_notes()?,
            Intent::Send => self.send()?,
            Intent::Chat => self.reply_in_chat()?,
            Intent::Later => self.later()?,
            Intent::AskWhatToExplain if self.has_agent() => self.open_dialog(Dialog::Explain, Stop::ToExplain),
            Intent::AskWhatToExplain => return Err(Problem::NotHere),
            Intent::Explain(about) => self.ask_to_explain(about)?,
            Intent::Close(to) if self.outlasts_form() => self.leave_waiting(to)?,
            Intent::Close(_) | Intent::AskToCancel => self.ask_to_cancel(),
            Intent::Cancel => self.cancel(),
        }
        Ok(Effect::Done)
    }
}
