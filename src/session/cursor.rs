//! Where the person can be in a form: its places, and the stops of the cursor in each.

use std::sync::Arc;

use super::{OptionList, Session, Slot};
use crate::form::{Input, OptionIndex, Picking, QuestionIndex};
use crate::source::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Question(QuestionIndex),
    /// On a page, its Send button.
    Review,
}

/// What stands in for the question or for Review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// Asks before cancelling.
    Cancel,
    /// Asks what the agent should explain.
    Explain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Option(OptionIndex),
    /// The row at this position in a table.
    Row(usize),
    /// No and Yes to loading remote options.
    Refuse,
    Agree,
    /// The remote list is loading, has more, or has failed.
    Status,
    /// Shows a long list's filter. Enter takes it as the own answer, where there can be one.
    UseFilter,
    /// A field's text, or the own answer to a choice.
    Text,
    Calendar,
    Note,
    Continue,
    /// Opens the dialog that asks what to explain.
    Explain,
    /// Reply in chat.
    Chat,
    /// A question on Review.
    Answer(QuestionIndex),
    /// A note on lines on Review, by its position among those of its question.
    LineNote(QuestionIndex, usize),
    /// An attached image on Review, by its position among them.
    Image(usize),
    Send,
    Later,
    Cancel,
    RoundNote,
    /// In the dialog that asks before cancelling.
    Keep,
    Reason,
    /// In the dialog that asks what to explain.
    ToExplain,
}

/// Something that a pointer or the focus can be on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub place: Place,
    pub stop: Stop,
    /// An option in a table's row.
    pub cell: Option<OptionIndex>,
}

/// The stops of one place, in order. `body` may be long, and scrolls. `tail` stays in view where there is room.
#[derive(Clone, Default)]
pub struct Stops {
    pub body: Arc<[Stop]>,
    pub tail: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub stop: Stop,
    /// Whether keys go to the stop's text. That of an option or a row is its note.
    pub is_editing: bool,
    /// Where the cursor was before it entered a field.
    pub(super) home: Option<Stop>,
    pub(super) placed: Placed,
}

/// What put the cursor where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placed {
    AtStart,
    ByPerson,
    ByFilter,
    /// A line or a filter that had led to nothing was cleared.
    ByClearing,
}

impl Place {
    pub fn question(self) -> Option<QuestionIndex> {
        match self {
            Self::Question(question) => Some(question),
            Self::Review => None,
        }
    }
}

impl From<Option<QuestionIndex>> for Place {
    fn from(question: Option<QuestionIndex>) -> Self {
        question.map_or(Self::Review, Self::Question)
    }
}

impl Stop {
    pub fn is_field(self) -> bool {
        matches!(self, Self::Text | Self::Note | Self::RoundNote | Self::Reason | Self::ToExplain)
    }

    /// The text that this stop holds at this place.
    pub fn slot(self, place: Place) -> Option<Slot> {
        match (self, place.question()) {
            (Self::Text, question) => question.map(Slot::Text),
            (Self::Note, question) => question.map(Slot::Note),
            (Self::Option(option), question) => Some(Slot::OptionNote(question?, option)),
            (Self::Row(row), question) => Some(Slot::RowNote(question?, row)),
            (Self::RoundNote, _) => Some(Slot::RoundNote),
            (Self::Reason, _) => Some(Slot::Reason),
            (Self::ToExplain, _) => Some(Slot::ToExplain),
            _ => None,
        }
    }
}

impl Target {
    pub fn new(place: Place, stop: Stop) -> Self {
        Self { place, stop, cell: None }
    }
}

impl Stops {
    pub fn len(&self) -> usize {
        self.body.len() + self.tail.len()
    }

    /// Every place has a stop, since it has an option, a field or a button.
    pub fn at(&self, position: usize) -> Stop {
        self.body.get(position).copied().unwrap_or_else(|| self.tail[position - self.body.len()])
    }

    pub fn position(&self, stop: Stop) -> Option<usize> {
        let in_tail = self.tail.iter().position(|other| *other == stop).map(|position| position + self.body.len());
        in_tail.or_else(|| self.body.iter().position(|other| *other == stop))
    }
}

impl Cursor {
    pub(super) fn at_start(stop: Stop) -> Self {
        Self { stop, is_editing: stop.is_field(), home: None, placed: Placed::AtStart }
    }

    /// Arriving at a field starts editing it.
    pub(super) fn move_to(&mut self, stop: Stop) {
        if !self.stop.is_field() && self.stop != Stop::Calendar {
            self.home = Some(self.stop);
        }
        (self.stop, self.is_editing, self.placed) = (stop, stop.is_field(), Placed::ByPerson);
    }
}

impl Session {
    pub fn place(&self) -> Place {
        self.visit.place
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog.map(|(dialog, _)| dialog)
    }

    /// The cursor that has the keys.
    pub fn cursor(&self) -> Cursor {
        self.dialog.map_or_else(|| self.cursor_at(self.visit.place), |(_, cursor)| cursor)
    }

    /// Where the cursor is at this place, or will be when the person comes there.
    pub fn cursor_at(&self, place: Place) -> Cursor {
        place.question().map_or(self.review_cursor, |question| self.questions[question].cursor)
    }

    pub(super) fn cursor_mut(&mut self) -> &mut Cursor {
        match (&mut self.dialog, self.visit.place) {
            (Some((_, cursor)), _) => cursor,
            (None, Place::Question(question)) => &mut self.questions[question].cursor,
            (None, Place::Review) => &mut self.review_cursor,
        }
    }

    /// The stop that is highlighted. There is none while the line that is being typed is no answer yet.
    pub fn highlighted(&self) -> Option<Stop> {
        let is_pending = self.line_with_caret().is_some_and(|(_, line)| line.is_pending());
        Some(self.cursor().stop).filter(|stop| !is_pending || matches!(stop, Stop::Row(_)))
    }

    /// The stops that the cursor moves over now.
    pub fn stops(&self) -> Stops {
        match self.dialog() {
            Some(Dialog::Cancel) => {
                self.on_offer(Arc::default(), &[Stop::Keep, Stop::Cancel, Stop::Chat, Stop::Later, Stop::Reason])
            }
            Some(Dialog::Explain) => self.on_offer(Arc::default(), &[Stop::ToExplain]),
            None => self.stops_at(self.visit.place),
        }
    }

    pub(super) fn stops_at(&self, place: Place) -> Stops {
        let Place::Question(question) = place else {
            let of_question = |question| {
                let notes =
                    (0..self.draft.entry(question).line_notes.len()).map(move |it| Stop::LineNote(question, it));
                [Stop::Answer(question)].into_iter().chain(notes)
            };
            let said = self.draft.asked().flat_map(of_question).chain((0..self.draft.images().len()).map(Stop::Image));
            let tail = [Stop::Send, Stop::Explain, Stop::Chat, Stop::Later, Stop::Cancel, Stop::RoundNote];
            return self.on_offer(said.collect(), &tail);
        };
        let (asked, list) = (&self.form()[question], self.list(question));
        let awaits_consent = list.is_some_and(OptionList::awaits_consent);
        let is_unfinished =
            |list: &OptionList| list.has_more() || matches!(list.status(), Some(Status::Loading | Status::Failed(_)));
        let has_filter = list.is_some_and(OptionList::is_long) && !self.text(Slot::Line(question)).is_empty();
        let needs_continue = match asked.picking() {
            Picking::Several | Picking::InOrder | Picking::OnePerRow => true,
            Picking::One | Picking::Nothing => asked.is_textarea(),
        };
        let tail = [
            (Stop::Refuse, awaits_consent),
            (Stop::Agree, awaits_consent),
            (Stop::Status, list.is_some_and(is_unfinished)),
            (Stop::UseFilter, has_filter),
            (Stop::Text, !has_filter && self.takes_text(question)),
            (Stop::Calendar, asked.field().is_some_and(|field| matches!(field.input, Input::Date { .. }))),
            (Stop::Note, true),
            (Stop::Continue, needs_continue),
            (Stop::Explain, true),
            (Stop::Chat, true),
        ];
        let tail: Vec<_> = tail.into_iter().filter_map(|(stop, is_wanted)| is_wanted.then_some(stop)).collect();
        self.on_offer(self.questions[question].body(), &tail)
    }

    fn on_offer(&self, body: Arc<[Stop]>, tail: &[Stop]) -> Stops {
        let is_offered = |stop: &Stop| match stop {
            Stop::Later => self.can_leave_for_later(),
            Stop::Explain => self.has_agent(),
            Stop::Chat => self.can_chat(),
            Stop::Note | Stop::RoundNote => self.round.takes_notes(),
            _ => true,
        };
        Stops { body, tail: tail.iter().copied().filter(is_offered).collect() }
    }
}
