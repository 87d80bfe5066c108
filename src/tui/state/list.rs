//! The rows that the cursor moves over, on a question, on Review and in the dialogs.

use crate::form::QuestionIndex;
use crate::tui::keymap::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// The option at this position in the question's list.
    Option(usize),
    /// The row at this position in a table.
    InTable(usize),
    /// No and Yes to loading remote options.
    Refuse,
    Agree,
    /// The remote list is loading, has more, or has failed.
    Status,
    /// Shows the text that was typed at the list. Enter takes it as the own answer, where there can be one.
    UseFilter,
    /// A field's text, or the own answer to a choice.
    Text,
    Calendar,
    Note,
    Continue,
    /// A question on Review.
    Answer(QuestionIndex),
    /// An attached image on Review, by its place among them.
    Image(usize),
    Send,
    /// Opens the dialog that asks what to explain.
    Explain,
    /// The field of that dialog.
    ToExplain,
    Later,
    Cancel,
    RoundNote,
    /// In the dialog that asks before cancelling.
    Keep,
    Reason,
    /// In the help, with whether it can be done from where the help was opened.
    Action(Action, bool),
}

/// `body` may be long, and scrolls. `tail` stays in view below it where there is room.
#[derive(Default)]
pub struct List {
    pub body: Vec<Row>,
    pub tail: Vec<Row>,
    pub cursor: usize,
    /// Whether keys go to the text of the cursor's row; on an option, to its note.
    pub editing: bool,
    /// Where the cursor was before it entered a field.
    pub home: Option<usize>,
}

impl Row {
    pub fn is_field(self) -> bool {
        matches!(self, Self::Text | Self::Note | Self::RoundNote | Self::Reason | Self::ToExplain)
    }
}

impl List {
    pub fn new(body: Vec<Row>, tail: Vec<Row>) -> Self {
        Self { body, tail, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.body.len() + self.tail.len()
    }

    /// A list always has a row: every question has its note.
    pub fn row(&self, place: usize) -> Row {
        self.body.get(place).copied().unwrap_or_else(|| self.tail[place - self.body.len()])
    }

    pub fn current(&self) -> Row {
        self.row(self.cursor)
    }

    pub fn place(&self, row: Row) -> Option<usize> {
        let in_tail = self.tail.iter().position(|other| *other == row).map(|place| place + self.body.len());
        in_tail.or_else(|| self.body.iter().position(|other| *other == row))
    }

    /// Arriving at a field starts editing it.
    pub fn move_to(&mut self, place: usize) {
        if self.cursor < self.len() && !self.current().is_field() {
            self.home = Some(self.cursor);
        }
        self.cursor = place.min(self.len() - 1);
        self.editing = self.current().is_field();
    }

    pub fn move_to_row(&mut self, row: Row) {
        if let Some(place) = self.place(row) {
            self.move_to(place);
        }
    }

    /// Stops editing, and goes back to the row that the field was entered from.
    pub fn leave_field(&mut self) {
        let home = self.home.unwrap_or(0);
        if self.current().is_field() && self.cursor > 0 {
            self.move_to(if home < self.len() && self.row(home) != Row::Calendar { home } else { 0 });
        } else {
            self.editing = false;
        }
    }
}
