//! What the page can report about a row of a table, and what it is told of the rows.

use serde::{Deserialize, Serialize};

use super::edit::{Change, focus_after};
use super::html::id;
use crate::answer::AnswerState;
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Cursor, Edit, Next, Session, Slot};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum RowEdit {
    Pick {
        option: Option<OptionIndex>,
        #[serde(default)]
        on: bool,
    },
    /// Typing at the row is about to start its note.
    Type,
    Move,
    Note(Change),
    /// Enter, on an option or else in the note.
    Enter {
        option: Option<OptionIndex>,
    },
}

/// `TableView` in `assets/connection.js`.
#[derive(Serialize)]
pub struct TableView {
    /// The picks that are still as they were filled in.
    defaults: Vec<String>,
    /// What Enter would take for the text that has been typed.
    named: Option<String>,
}

impl RowEdit {
    /// Returns the id of the element that the focus should go to.
    pub(super) fn apply(self, session: &mut Session, question: QuestionIndex, row: usize) -> Option<String> {
        if session.table(question)?.1.row() != row {
            session.apply(Edit::GoToRow(question, row)).ok()?;
        }
        let edit = match self {
            Self::Pick { option, on } => Edit::PickInRow { question, row, option: option.filter(|_| on) },
            Self::Type => Edit::StartTyping(question),
            Self::Move => Edit::MoveCursor(question),
            Self::Note(change) => change.edit(session, Slot::RowNote(question, row)),
            Self::Enter { option } => {
                let next = match option {
                    Some(option) => session.take(question, Cursor::Option(option)),
                    None => session.leave_row(question),
                };
                return if next == Next::Stay { start(session, question) } else { Some(focus_after(next)) };
            }
        };
        let _ = session.apply(edit);
        None
    }
}

/// Where the focus goes in the current row.
pub fn start(session: &Session, question: QuestionIndex) -> Option<String> {
    let row = session.table(question)?.1.row();
    Some(id::cell(question, row, OptionIndex::at(session.start_in_row(question, row))))
}

/// The id of each row's pick, with whose it is.
pub fn picks(session: &Session, question: QuestionIndex) -> impl Iterator<Item = (String, AnswerState)> {
    let rows = session.draft().entry(question).rows.iter();
    rows.filter_map(move |(row, said)| Some((id::cell(question, *row, said.pick?), said.state())))
}

pub fn view(session: &Session, question: QuestionIndex) -> Option<TableView> {
    let (_, state) = session.table(question)?;
    Some(TableView {
        defaults: picks(session, question)
            .filter(|(_, state)| *state == AnswerState::Default)
            .map(|(id, _)| id)
            .collect(),
        named: state.named().map(|position| id::cell(question, state.row(), OptionIndex::at(position))),
    })
}
