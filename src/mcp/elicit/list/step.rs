//! What the next sheet is to show.

use super::keys;
use super::parts::Part;
use crate::answer::{BrokenRule, Draft};
use crate::form::QuestionIndex;
use crate::mcp::elicit::sheet::Content;

pub struct Step {
    pub part: Part,
    /// The person has asked for a note's field on each option and row.
    pub has_option_notes: bool,
    /// The questions at which the person has chosen to give an own answer, and has yet to type it.
    pub own_answers_due: Vec<QuestionIndex>,
    pub mistakes: Vec<BrokenRule>,
}

impl Step {
    pub fn first(part: Part) -> Self {
        Self { part, has_option_notes: false, own_answers_due: Vec::new(), mistakes: Vec::new() }
    }

    /// The step that an earlier server took to get this reply, as far as the reply's keys tell.
    pub fn answered_by(content: &Content, draft: &Draft) -> Option<Self> {
        let has_field = |&question: &QuestionIndex| {
            let prefix = keys::prefix(draft.form(), question);
            content.keys().any(|key| key.starts_with(&prefix))
        };
        let questions: Vec<_> = draft.asked().filter(has_field).collect();
        let has_option_notes = content.contains_key(keys::action(true));
        (!questions.is_empty()).then(|| Self { has_option_notes, ..Self::first(Part::of(questions)) })
    }

    pub fn mistake(&self, question: QuestionIndex) -> Option<&str> {
        self.mistakes.iter().find(|mistake| mistake.question == question).map(|mistake| mistake.message.as_str())
    }
}
