//! What the next sheet is to show.

use super::parts::Part;
use super::sheet::Content;
use super::{Dialect, keys};
use crate::answer::{BrokenRule, Draft};
use crate::form::QuestionIndex;

/// Which fields of its questions a sheet has. In a list, each view has the answers and the notes as well.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Answers,
    /// The own answers that the person has chosen to give.
    OwnAnswers,
    /// The notes, and an own answer wherever one can still be given.
    Notes,
    OptionNotes,
}

pub struct Step {
    pub part: Part,
    pub view: View,
    /// The questions at which the person has chosen to give an own answer, and has yet to type it.
    pub own_answers_due: Vec<QuestionIndex>,
    pub mistakes: Vec<BrokenRule>,
}

impl Step {
    pub fn first(part: Part) -> Self {
        Self { part, view: View::Answers, own_answers_due: Vec::new(), mistakes: Vec::new() }
    }

    /// The step that an earlier server took to get this reply, as far as the reply's keys tell.
    pub fn answered_by(content: &Content, draft: &Draft, dialect: Dialect) -> Option<Self> {
        let later_views = [View::OwnAnswers, View::Notes, View::OptionNotes];
        let view = later_views.into_iter().find(|view| content.contains_key(keys::action(*view))).unwrap_or_default();
        let has_field = |&question: &QuestionIndex| {
            let prefix = keys::prefix(draft.form(), question);
            content.keys().any(|key| key.starts_with(&prefix))
        };
        let mut questions: Vec<_> = draft.asked().filter(has_field).collect();
        let own_answers_due = if view == View::OwnAnswers { questions.clone() } else { Vec::new() };
        // A blank field is missing from a reply. On a sheet with no answers, taking one for blank unsays no answer.
        if questions.is_empty() && view != View::Answers && dialect.has_screens() {
            questions.extend(draft.asked().next());
        }
        (!questions.is_empty()).then(|| Self { view, own_answers_due, ..Self::first(Part::of(questions)) })
    }

    /// Whether the sheet has the fields in which questions are answered.
    pub fn has_answers(&self, dialect: Dialect) -> bool {
        self.view == View::Answers || !dialect.has_screens()
    }

    /// Whether the sheet has a field for a note that holds this text.
    pub fn has_note(&self, dialect: Dialect, note: &str) -> bool {
        !dialect.has_screens() || self.view == View::Notes || (self.view == View::Answers && !note.is_empty())
    }

    pub fn mistake(&self, question: QuestionIndex) -> Option<&str> {
        self.mistakes.iter().find(|mistake| mistake.question == question).map(|mistake| mistake.message.as_str())
    }
}
