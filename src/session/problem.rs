//! Why a key did nothing, a question cannot be left or a form not be sent, with the words for the person.

use super::{Session, Slot};
use crate::answer::TooLong;
use crate::form::QuestionIndex;
use crate::source::Status;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    /// A rule of the question.
    #[error("{0}")]
    Broken(String),
    #[error("{TooLong} {}", t!("shorten-this-one-to-send-it"))]
    TooLong,
    #[error("{TooLong} {}", t!("nothing-was-added"))]
    NoRoom,
    #[error("{}", t!("two-readings"))]
    TwoReadings,
    #[error("{}", t!("names-no-option"))]
    NamesNoOption,
    #[error("{}", t!("matches-no-option"))]
    MatchesNoOption,
    #[error("{}", t!("no-such-option"))]
    NoSuchOption,
    #[error("{}", t!("no-such-line"))]
    NoSuchLine,
    #[error("{}", t!("question-takes-no-note"))]
    NoNotes,
    #[error("{}", t!("that-does-not-apply-here"))]
    NotHere,
    #[error("{}", t!("answer-one-row-first"))]
    NothingToRepeat,
    #[error("{}", t!("no-row-is-left-to-fill"))]
    NothingToFill,
    #[error("{}", t!("this-row-was-left"))]
    RowLeftAlone,
    #[error("{}", t!("more-answers-than-rows"))]
    TooFewRows,
    #[error("{}", t!("words-undecided"))]
    Undecided,
    #[error("{}", t!("question-unseen"))]
    Unseen,
    /// With what it is now.
    #[error("{}\n{_0}", t!("changed-in-another-window"))]
    ChangedElsewhere(String),
    #[error("{}", t!("image-refused-send-again"))]
    RefusedImage,
    #[error("{}", t!("options-not-loaded-yet"))]
    NotLoaded,
    #[error("{}", t!("options-still-loading"))]
    Searching,
    #[error("{}", t!("nothing-taken-search-failed"))]
    SearchFailed,
    #[error("{}", t!("more-options-to-look-through"))]
    MorePages,
    #[error("{}", t!("that-key-came-too-soon"))]
    TooSoon,
    #[error("{}", t!("enter-ignored-out-of-view"))]
    OutOfView,
    /// The sentence that says what it takes.
    #[error("{0}")]
    EnterAgain(String),
}

impl Problem {
    /// Whether a guard has ignored a key, so that nothing is wrong with the answer.
    pub fn is_ignored_key(&self) -> bool {
        matches!(self, Self::TooSoon | Self::OutOfView | Self::EnterAgain(_))
    }

    pub(super) fn is_about_loading(&self) -> bool {
        matches!(self, Self::NotLoaded | Self::Searching | Self::SearchFailed | Self::MorePages)
    }
}

impl Session {
    /// Why the last input did nothing. It belongs to the place that the person is at.
    pub fn refusal(&self) -> Option<&Problem> {
        self.refusal.as_ref()
    }

    /// What to show at the question now. That includes the refusal, if the person is there.
    pub fn problem(&self, question: QuestionIndex) -> Option<Problem> {
        let too_long = self.too_long.keys().any(|slot| slot.question() == Some(question)).then_some(Problem::TooLong);
        let refusal = self.refusal.clone().filter(|_| self.question() == Some(question) && self.dialog.is_none());
        let is_checked = self.questions[question].is_checked && self.text(Slot::Line(question)).is_empty();
        too_long.or(refusal).or_else(|| self.draft.broken_rule(question).filter(|_| is_checked).map(Problem::Broken))
    }

    /// What would stop the form at this question if it were sent now.
    pub fn obstacle(&self, question: QuestionIndex) -> Option<Problem> {
        self.undecided(question).or_else(|| self.draft.broken_rule(question).map(Problem::Broken))
    }

    /// How the number or the date that the person has typed was read, where that is worth saying.
    pub fn how_read(&self, question: QuestionIndex) -> Option<String> {
        let entry = Some(self.draft.entry(question)).filter(|entry| entry.touched)?;
        self.form()[question].field()?.input.how_read(&entry.text)
    }

    pub fn is_too_long(&self, slot: Slot) -> bool {
        self.too_long.contains_key(&slot)
    }

    pub(super) fn undecided(&self, question: QuestionIndex) -> Option<Problem> {
        let (list, entry) = (self.list(question), self.draft.entry(question));
        let source = self.form()[question].choice().and_then(|choice| choice.source.as_ref());
        let awaits_default = source.is_some_and(|it| !it.default.is_empty()) && !entry.touched && !entry.has_answer();
        match list.filter(|list| list.is_long()) {
            None if !entry.has_unread_line() => None,
            None => {
                Some(self.line(question).filter(|it| it.is_pending()).map_or(Problem::TwoReadings, |it| it.problem()))
            }
            Some(list) if !entry.has_unread_line() => {
                (awaits_default && list.status() == Some(&Status::Loading)).then_some(Problem::Searching)
            }
            Some(list) if self.takes_text(question) || !list.rows().is_empty() => Some(Problem::Undecided),
            Some(_) => Some(Problem::MatchesNoOption),
        }
    }
}
