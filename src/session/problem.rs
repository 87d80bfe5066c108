//! Why a question cannot be left, or a form not be sent, with the words for the person.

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
    #[error("That is not one of the options. Pick one, or clear the text.")]
    NamesNoOption,
    #[error("That is not one of the options.")]
    NoSuchOption,
    #[error("Answer one row first. The rest then get the same.")]
    NothingToRepeat,
    #[error("That is more answers than there are rows left.")]
    TooFewRows,
    #[error("Not sent yet: what you typed at the list is not an answer. Pick, use it as your own answer, or clear it.")]
    Undecided,
    #[error("Not sent yet: this question has only just appeared.")]
    Unseen,
    #[error("Nothing taken yet: the options have not been loaded.")]
    NotLoaded,
    #[error("Nothing taken yet: the options are still loading.")]
    Searching,
    #[error("Nothing taken: the search failed. Try it again, or clear it to give your own answer.")]
    SearchFailed,
    #[error("Nothing taken yet: there are more options to look through.")]
    MorePages,
}

/// Why the form was not sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Blocked {
    Broken(QuestionIndex),
    Unseen(QuestionIndex),
    /// A filter has led to nothing, or a default is still loading.
    Undecided(QuestionIndex),
    TooLong(Slot),
    /// The person may not have noticed that a file was not attached. This stops the form once.
    RefusedImage,
}

impl Blocked {
    pub fn question(&self) -> Option<QuestionIndex> {
        match self {
            Self::Broken(question) | Self::Unseen(question) | Self::Undecided(question) => Some(*question),
            Self::TooLong(slot) => slot.question(),
            Self::RefusedImage => None,
        }
    }
}

impl Session {
    /// What to show at the question now.
    pub fn problem(&self, question: QuestionIndex) -> Option<Problem> {
        let refusal = self.refusal.as_ref().filter(|(at, _)| *at == question).map(|(_, problem)| problem.clone());
        let too_long =
            || self.too_long.keys().any(|slot| slot.question() == Some(question)).then_some(Problem::TooLong);
        let unmatched = || {
            self.undecided(question)
                .filter(|problem| *problem == Problem::NamesNoOption && self.typed_rows(question).is_none())
        };
        let is_checked = self.progress[question].checked && self.highlighted(question).is_none();
        let broken = || self.draft.broken_rule(question).filter(|_| is_checked).map(Problem::Broken);
        too_long().or(refusal).or_else(unmatched).or_else(broken)
    }

    /// What would stop the form at this question if it were sent now.
    pub fn obstacle(&self, question: QuestionIndex) -> Option<Problem> {
        self.undecided(question).or_else(|| self.draft.broken_rule(question).map(Problem::Broken))
    }

    pub fn is_too_long(&self, slot: Slot) -> bool {
        self.too_long.contains_key(&slot)
    }

    pub(super) fn undecided(&self, question: QuestionIndex) -> Option<Problem> {
        let (list, entry) = (self.list(question)?, self.draft.entry(question));
        let has_default = self.form()[question].choice()?.source.as_ref().is_some_and(|it| !it.default.is_empty());
        match entry.is_undecided() {
            true if list.is_long() && (self.takes_text(question) || !list.rows().is_empty()) => {
                Some(Problem::Undecided)
            }
            true => list.highlight().is_none().then_some(Problem::NamesNoOption),
            false => {
                let awaits_default = has_default && !entry.touched && !entry.has_answer();
                (awaits_default && list.status() == Some(&Status::Loading)).then_some(Problem::Searching)
            }
        }
    }
}
