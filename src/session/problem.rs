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
    #[error("{TooLong} Shorten this one to send it.")]
    TooLong,
    #[error("{TooLong} Nothing was added.")]
    NoRoom,
    #[error("What you typed can be read two ways. Take one of them.")]
    TwoReadings,
    #[error(
        "That is not one of the options. Pick one by its number or with the arrows, and your words become its note."
    )]
    NamesNoOption,
    #[error("That is not one of the options. Pick one, or clear the text.")]
    MatchesNoOption,
    #[error("That is not one of the options.")]
    NoSuchOption,
    #[error("The file that is shown has no such line.")]
    NoSuchLine,
    #[error("A script asks this, and takes no note.")]
    NoNotes,
    #[error("That does not apply here.")]
    NotHere,
    #[error("Answer one row first. The rest then get the same.")]
    NothingToRepeat,
    #[error("No row is left to fill. One that has a note, or that you have cleared, is left as it is.")]
    NothingToFill,
    #[error("This row was left as it is, because it has a note or you have cleared it.")]
    RowLeftAlone,
    #[error("That is more answers than there are rows left.")]
    TooFewRows,
    #[error("Not sent yet: what you typed at the list is not an answer. Pick, use it as your own answer, or clear it.")]
    Undecided,
    #[error("Not sent yet: this question has only just appeared.")]
    Unseen,
    /// With what it is now.
    #[error("Not sent: this has been changed in another window. Send again if it is right.\n{0}")]
    ChangedElsewhere(String),
    #[error("Nothing was sent yet. Send again to go on without it.")]
    RefusedImage,
    #[error("Nothing taken yet: the options have not been loaded.")]
    NotLoaded,
    #[error("Nothing taken yet: the options are still loading.")]
    Searching,
    #[error("Nothing taken: the search failed. Try it again, or clear it to give your own answer.")]
    SearchFailed,
    #[error("Nothing taken yet: there are more options to look through.")]
    MorePages,
    #[error("That key came too soon, and was ignored.")]
    TooSoon,
    #[error("Enter was ignored, because what it takes was out of view.")]
    OutOfView,
    /// With what it takes.
    #[error("Enter again to {0}.")]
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
