//! What the page can report that the person did, and what each thing is to the session.

use serde::Deserialize;

use super::PageState;
use super::html::id;
use super::table::RowEdit;
use crate::form::{Input, OptionIndex, QuestionIndex, clean_paste};
use crate::session::{Blocked, Cursor, Edit, Load, Next, Session, Slot};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum PageEdit {
    /// The note on the round.
    Remark(Change),
    Reason(Change),
    ToExplain(Change),
    /// What was typed while the page was inert.
    Stray {
        text: String,
    },
    Recommend,
    Restore,
    Dismiss,
    #[serde(skip)]
    Attach {
        name: String,
        bytes: Vec<u8>,
    },
    Detach {
        text: String,
    },
    Send {
        /// The follow-ups that were not on the page when the person chose to send.
        #[serde(default)]
        hidden: Vec<QuestionIndex>,
    },
    Later,
    Elaborate {
        about: Option<QuestionIndex>,
    },
    Cancel,
    #[serde(untagged)]
    Row {
        question: QuestionIndex,
        row: usize,
        #[serde(flatten)]
        edit: RowEdit,
    },
    #[serde(untagged)]
    Question {
        question: QuestionIndex,
        #[serde(flatten)]
        edit: QuestionEdit,
    },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum QuestionEdit {
    Pick {
        option: OptionIndex,
        #[serde(default)]
        on: bool,
    },
    All,
    /// In every row of a table that the person has not answered.
    Fill {
        option: OptionIndex,
    },
    /// These three move an option of a ranking.
    Up {
        option: OptionIndex,
    },
    Down {
        option: OptionIndex,
    },
    Drop {
        option: OptionIndex,
        onto: OptionIndex,
    },
    Clear,
    /// Typing at the list is about to start a text.
    Type,
    /// The focus has left that text, or has moved among the options.
    Move,
    Text(Change),
    Filter(Change),
    Note {
        option: Option<OptionIndex>,
        #[serde(flatten)]
        change: Change,
    },
    /// From the browser's calendar, in ISO 8601. It is empty when that was cleared.
    Date {
        text: String,
    },
    Fold {
        option: OptionIndex,
    },
    More,
    Agree,
    Refuse,
    Retry,
    /// Enter, on an option or else in a field.
    Enter {
        option: Option<OptionIndex>,
    },
    /// Enter in the filter.
    Take,
    /// The row that makes the filter's text the own answer.
    Use,
}

/// A field's new text, and the text that the page replaced with it.
#[derive(Deserialize)]
pub struct Change {
    text: String,
    was: String,
}

impl PageEdit {
    /// Returns the id of the element that the focus should go to. A refusal shows in the next view.
    pub(super) fn apply(self, state: &mut PageState) -> Option<String> {
        let first = || Some(id::question(QuestionIndex::FIRST));
        let (edit, focus) = match self {
            Self::Remark(change) => (change.edit(&state.session, Slot::RoundNote), None),
            Self::Reason(change) => (change.edit(&state.session, Slot::Reason), None),
            Self::ToExplain(change) => (change.edit(&state.session, Slot::ToExplain), None),
            Self::Recommend => (Edit::Recommend, None),
            Self::Restore => (Edit::Restore, first()),
            Self::Dismiss => (Edit::DeclineRestore, first()),
            Self::Attach { name, bytes } => (Edit::Attach { name, bytes }, None),
            Self::Detach { text } => (Edit::Detach(state.image(&text)?.path.clone()), Some("attach".into())),
            Self::Stray { text } => {
                state.session.keep_stray(&clean_paste(&text));
                return None;
            }
            Self::Send { hidden } => {
                for question in state.session.form().indexes().filter(|question| !hidden.contains(question)) {
                    state.session.mark_seen(question);
                }
                return state.session.send().err().map(obstacle);
            }
            Self::Later => return state.session.later().err().map(obstacle),
            Self::Elaborate { about } => {
                let about = about.filter(|question| question.0 < state.shown.len());
                return state.session.ask_to_explain(about).err().map(obstacle);
            }
            Self::Cancel => {
                state.session.cancel();
                return None;
            }
            Self::Question { question, edit } if question.0 < state.shown.len() => return edit.apply(state, question),
            Self::Row { question, row, edit } if question.0 < state.shown.len() => {
                return edit.apply(&mut state.session, question, row);
            }
            Self::Question { .. } | Self::Row { .. } => return None,
        };
        let _ = state.session.apply(edit);
        focus
    }
}

impl QuestionEdit {
    fn apply(self, state: &mut PageState, question: QuestionIndex) -> Option<String> {
        let session = &mut state.session;
        let load = |load| (Edit::Load(question, load), Some(id::question(question)));
        let rank = |option, place| (Edit::Rank { question, option, place }, None);
        let (edit, focus) = match self {
            Self::Pick { option, on: true } => (Edit::Pick(question, option), None),
            Self::Pick { option, on: false } => (Edit::Unpick(question, option), None),
            Self::All => (Edit::SelectAll(question), None),
            Self::Fill { option } => (Edit::FillRows(question, option), None),
            Self::Up { option } => rank(option, session.listed_place(question, option)?.saturating_sub(1)),
            Self::Down { option } => rank(option, session.listed_place(question, option)? + 1),
            Self::Drop { option, onto } => rank(option, session.listed_place(question, onto)?),
            Self::Clear => (Edit::UnpickAll(question), None),
            Self::Type => (Edit::StartTyping(question), None),
            Self::Move => (Edit::MoveCursor(question), None),
            Self::Text(change) => (change.edit(session, Slot::Text(question)), None),
            Self::Filter(change) => {
                state.shown[question].shorten();
                (change.edit(session, Slot::Filter(question)), None)
            }
            Self::Note { option, change } => {
                (change.edit(session, option.map_or(Slot::Note(question), |it| Slot::OptionNote(question, it))), None)
            }
            Self::Date { text } => {
                let Input::Date { format, .. } = &session.form()[question].field()?.input else { return None };
                (Edit::SetDate(question, if text.is_empty() { text } else { format.adopt(&text)? }), None)
            }
            Self::Fold { option } => {
                let list = session.list(question)?;
                (Edit::Fold { question, option, open: !list.is_open(list.options().position_of(option)?) }, None)
            }
            Self::More if session.list(question)?.rows().len() > state.shown[question].length => {
                state.shown[question].lengthen();
                return None;
            }
            Self::More => (Edit::Load(question, Load::More), None),
            Self::Agree => load(Load::Agree),
            Self::Refuse => load(Load::Refuse),
            Self::Retry => load(Load::Retry),
            Self::Enter { option } => return take(session, question, option.map_or(Cursor::Field, Cursor::Option)),
            Self::Take => return take(session, question, Cursor::Filter),
            Self::Use => {
                let _ = session.apply(Edit::MoveCursor(question));
                return take(session, question, Cursor::Filter);
            }
        };
        let _ = session.apply(edit);
        focus
    }
}

/// The page has no Review, and only its Send button sends.
fn take(session: &mut Session, question: QuestionIndex, cursor: Cursor) -> Option<String> {
    Some(focus_after(session.take(question, cursor)))
}

pub(super) fn focus_after(next: Next) -> String {
    match next {
        Next::Stay => id::STAY.into(),
        Next::Question(next) => id::question(next),
        Next::Review | Next::Send => "send".into(),
    }
}

fn obstacle(blocked: Blocked) -> String {
    match blocked {
        Blocked::Broken(question) | Blocked::Unseen(question) | Blocked::Undecided(question) => id::question(question),
        Blocked::TooLong(slot) => id::field(slot),
        Blocked::RefusedImage => "attach".into(),
    }
}

impl Change {
    /// If the page had not yet seen what another tab typed here, or what a pick moved here, both texts are kept.
    pub(super) fn edit(self, session: &Session, slot: Slot) -> Edit {
        let (Self { text, was }, current) = (self, session.text(slot));
        if current == clean_paste(&was) || session.is_too_long(slot) || text.contains(current) {
            return Edit::SetText(slot, text);
        }
        // Further keys of the same burst still lack the merge, and must not repeat what it has of them.
        let theirs = current.strip_suffix(&format!("\n{was}")).unwrap_or(current);
        Edit::SetText(slot, format!("{theirs}\n{text}"))
    }
}
