//! Asking the agent for an explanation, from a question or from Review.

use super::{Problem, Session, Slot};
use crate::answer::on_next_line;
use crate::form::{QuestionIndex, is_consent};

impl Session {
    /// Whether an agent reads this form, and so could explain it or be shown an image.
    pub fn has_agent(&self) -> bool {
        self.round.takes_notes() && !self.form().questions.iter().any(is_consent)
    }

    /// What tells the agent which question a request is about: "About question 2". A form of one needs nothing.
    pub fn explanation_subject(&self, about: Option<QuestionIndex>) -> Option<String> {
        about
            .filter(|_| self.form().questions.len() > 1)
            .map(|question| t!("about-question-number", number = question.number()))
    }

    /// A request that was not sent stays at the place that it is about, beside its note, to take or drop.
    pub(super) fn leave_request_behind(&mut self) {
        let request = self.draft.work().to_explain.clone();
        if !request.is_empty() && self.draft.set_to_explain("").is_ok() {
            self.draft.keep_other_text(self.question().map_or(Slot::RoundNote, Slot::Note), &request);
        }
    }

    /// Asks for an explanation of a question, or of the whole form. [`Slot::ToExplain`] becomes the last line of the
    /// round's note. No rule stands in the way, and a line that is no answer yet goes along as a note: it may be the question.
    pub(super) fn ask_to_explain(&mut self, about: Option<QuestionIndex>) -> Result<(), Problem> {
        if self.is_too_long(Slot::ToExplain) {
            return Err(Problem::TooLong);
        }
        self.check_version()?;
        self.keep_lines_as_notes()?;
        self.check_texts()?;
        let request = match (
            crate::language::in_english(|| self.explanation_subject(about)),
            self.text(Slot::ToExplain).trim(),
        ) {
            (Some(subject), "") => format!("{subject}."),
            (Some(subject), text) => format!("{subject}: {text}"),
            (None, text) => text.to_owned(),
        };
        let mut outcome = self.draft.to_explain();
        outcome.note = Some(on_next_line(&outcome.note.unwrap_or_default(), &request)).filter(|note| !note.is_empty());
        self.finish(outcome);
        Ok(())
    }
}
