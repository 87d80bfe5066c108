//! Keys that belong to the question before: a second Enter, and the space of a "2 days" that was typed slowly.

use std::time::{Duration, Instant};

use super::Session;
use crate::form::QuestionIndex;

/// How long after one Enter another counts as the same.
pub const SECOND_ENTER: Duration = Duration::from_millis(250);
/// How long after a digit a space may still be the rest of a sentence.
pub const SPACE_AFTER_DIGIT: Duration = Duration::from_millis(1000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeftOver {
    Enter,
    Space,
}

impl Session {
    /// An Enter has led to this question, to another of its rows, or to Review.
    pub fn enter_went_on(&mut self, to: Option<QuestionIndex>, now: Instant) {
        // Where Review is usually skipped it has come because of a doubt, and has to be seen.
        let is_check = self.review.is_skipped_in(self.form()) && !self.returns_to_review;
        let would_act = to.map_or(is_check, |question| self.form()[question].options().is_some());
        self.left_over = would_act.then(|| (LeftOver::Enter, now + SECOND_ENTER));
    }

    /// In a multi-select a space is the usual first key, and shows as a tick.
    pub(super) fn digit_went_on(&mut self, to: QuestionIndex, now: Instant) {
        self.left_over = (!self.form()[to].is_multi()).then(|| (LeftOver::Space, now + SPACE_AFTER_DIGIT));
    }

    /// Whether the key must do nothing.
    pub fn is_left_over(&self, key: LeftOver, now: Instant) -> bool {
        self.left_over.is_some_and(|(expected, until)| expected == key && now < until)
    }
}
