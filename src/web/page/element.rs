//! Which of the page's elements stands for which part of the session's cursor, in both directions.

use super::html::id;
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Dialog, Place, Session, Slot, Stop, Target};

/// What an element is to the session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    /// Something at this place that the cursor does not stop at.
    Within(Place),
    Stop(Target),
    Field(Slot),
}

/// The stops that a question has one of, and those of Review. A field's stop is named by its slot.
const QUESTION_STOPS: [Stop; 8] = [
    Stop::Refuse,
    Stop::Agree,
    Stop::Status,
    Stop::UseFilter,
    Stop::Calendar,
    Stop::Continue,
    Stop::Explain,
    Stop::Chat,
];
const REVIEW_STOPS: [Stop; 5] = [Stop::Send, Stop::Explain, Stop::Chat, Stop::Later, Stop::Cancel];

impl Element {
    /// `None` if the id is of nothing that the session knows.
    pub fn named(session: &Session, wanted: &str) -> Option<Self> {
        if let Some(slot) = id::read_line_note(session.form(), wanted) {
            return Some(Self::Field(slot));
        }
        let mut numbers = wanted.split('-').filter_map(|piece| piece.get(1..)?.parse::<usize>().ok());
        let [first, second, third] = std::array::from_fn(|_| numbers.next().unwrap_or_default());
        let stop = |place, stop| Self::Stop(Target::new(place, stop));
        let here = |it| stop(session.place(), it);
        let mut candidates = vec![
            (id::CLOSING.to_owned(), Self::Within(Place::Review)),
            (id::CONFIRM_CANCEL.to_owned(), here(Stop::Cancel)),
            (id::CHAT_INSTEAD.to_owned(), here(Stop::Chat)),
            (id::LATER_INSTEAD.to_owned(), here(Stop::Later)),
            (id::CONFIRM_EXPLAIN.to_owned(), here(Stop::ToExplain)),
            (id::stop(Place::Review, Stop::Keep), here(Stop::Keep)),
        ];
        let mut slots = vec![Slot::RoundNote, Slot::Reason, Slot::ToExplain];
        let mut stops = Vec::from(REVIEW_STOPS.map(|it| (Place::Review, it)));
        stops.push((Place::Review, Stop::Image(first)));
        if first < session.form().questions.len() {
            let (question, option, row) = (QuestionIndex(first), OptionIndex(second), second);
            let place = Place::Question(question);
            let cell = Target { place, stop: Stop::Row(row), cell: Some(OptionIndex(third)) };
            candidates.extend([
                (id::question(question), Self::Within(place)),
                (id::cell(question, row, OptionIndex(third)), Self::Stop(cell)),
                (id::add_note(question), stop(place, Stop::Note)),
            ]);
            slots.extend([Slot::Text, Slot::Note, Slot::Line].map(|slot| slot(question)));
            slots.extend([Slot::OptionNote(question, option), Slot::RowNote(question, row)]);
            stops
                .extend(QUESTION_STOPS.into_iter().chain([Stop::Option(option), Stop::Row(row)]).map(|it| (place, it)));
            stops.push((Place::Review, Stop::Answer(question)));
            let line_notes = 0..session.draft().entry(question).line_notes.len();
            stops.extend(line_notes.map(|position| (Place::Review, Stop::LineNote(question, position))));
        }
        candidates.extend(slots.into_iter().map(|slot| (id::field(slot), Self::Field(slot))));
        candidates.extend(stops.into_iter().map(|(place, it)| (id::stop(place, it), stop(place, it))));
        candidates.into_iter().find(|(id, _)| id == wanted).map(|(_, element)| element)
    }
}

/// The id of what is highlighted: an option, a table's cell, a field or a button.
pub fn highlighted(session: &Session) -> Option<String> {
    let is_cancelling = session.dialog() == Some(Dialog::Cancel);
    match (session.highlighted()?, session.question()) {
        (Stop::Row(row), Some(question)) => Some(id::cell(question, row, session.highlighted_cell()?)),
        (Stop::Cancel, _) if is_cancelling => Some(id::CONFIRM_CANCEL.to_owned()),
        (Stop::Chat, _) if is_cancelling => Some(id::CHAT_INSTEAD.to_owned()),
        (Stop::Later, _) if is_cancelling => Some(id::LATER_INSTEAD.to_owned()),
        (stop, _) => Some(id::stop(session.place(), stop)),
    }
}

/// The id of the element that is to have the focus. An empty filter leaves it to the highlighted option.
pub fn focused(session: &Session) -> String {
    let field = session.caret().filter(|_| session.is_typing()).map(id::field);
    field.or_else(|| highlighted(session)).unwrap_or_else(|| id::stop(session.place(), session.cursor().stop))
}

/// The id of the option that Tab comes to in the question's list or table, if the cursor decides that.
pub fn tab_stop(session: &Session, question: QuestionIndex) -> Option<String> {
    match (session.table(question), session.cursor_at(Place::Question(question)).stop) {
        (Some((_, table)), _) => Some(id::cell(question, table.row(), session.start_in_row(question, table.row())?)),
        (None, Stop::Option(option)) => Some(id::option(question, option)),
        (None, _) => None,
    }
}
