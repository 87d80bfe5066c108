//! Divides a round into the parts that a client is sent one after another, since its form has no conditions.

use std::collections::HashSet;

use crate::answer::Draft;
use crate::form::{Form, QuestionIndex};
use crate::mcp::elicit::{Dialect, fit};

/// The questions that go into one form.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub questions: Vec<QuestionIndex>,
    /// From 1.
    number: usize,
    /// How many parts come after it whatever the answers are, and how many can.
    surely_after: usize,
    at_most_after: usize,
}

/// How far the person has come.
#[derive(Default)]
pub struct Parts {
    settled: HashSet<QuestionIndex>,
    done: usize,
}

impl Part {
    /// A part of which only the questions are known.
    pub fn of(questions: Vec<QuestionIndex>) -> Self {
        Self { questions, number: 1, surely_after: 0, at_most_after: 0 }
    }

    /// "Part 2 of 3". `None` for a round of one part.
    pub fn name(&self) -> Option<String> {
        let most = self.number + self.at_most_after;
        let number = self.number;
        (most > 1).then(|| match self.surely_after < self.at_most_after {
            true => t!("part-number-of-up-to-most", number, most),
            false => t!("part-number-of-most", number, most),
        })
    }

    /// Whether the answers are sent after this part. `None`, if that depends on them.
    pub fn is_last(&self) -> Option<bool> {
        (self.surely_after > 0 || self.at_most_after == 0).then_some(self.at_most_after == 0)
    }
}

impl Parts {
    /// `None`, when every question that is asked has been settled.
    pub fn next(&self, draft: &Draft, dialect: Dialect) -> Option<Part> {
        let form = draft.form();
        let (mut sure, mut possible) = (Vec::new(), Vec::new());
        for question in form.indexes().filter(|question| !self.settled.contains(question)) {
            match &form[question].when {
                Some(when) if possible.contains(&when.question) => possible.push(question),
                _ if draft.is_asked(question) => {
                    sure.push(question);
                    possible.push(question);
                }
                _ => {}
            }
        }
        let mut sure_parts = divide(form, sure, dialect).into_iter();
        let questions = sure_parts.next()?;
        let surely_after = sure_parts.len();
        let at_most_after = surely_after.max(divide(form, possible, dialect).len() - 1);
        Some(Part { questions, number: self.done + 1, surely_after, at_most_after })
    }

    pub fn has_begun(&self) -> bool {
        self.done > 0
    }

    pub fn settle(&mut self, part: &Part) {
        self.settled.extend(&part.questions);
        self.done += 1;
    }
}

/// The parts of a form whose every follow-up is asked.
pub fn all(form: &Form, dialect: Dialect) -> Vec<Vec<QuestionIndex>> {
    divide(form, form.indexes().collect(), dialect)
}

/// A follow-up comes after the part of its question, and a question that a field would cut goes by itself.
fn divide(form: &Form, mut left: Vec<QuestionIndex>, dialect: Dialect) -> Vec<Vec<QuestionIndex>> {
    let goes_alone: HashSet<_> =
        left.iter().copied().filter(|&it| dialect.cuts_text() && fit::needs_the_message(&form[it])).collect();
    let mut parts = Vec::new();
    while !left.is_empty() {
        let is_ready = |&question: &QuestionIndex| {
            form[question].when.as_ref().is_none_or(|when| left.binary_search(&when.question).is_err())
        };
        let mut part: Vec<_> = left.iter().copied().filter(is_ready).collect();
        if let Some(first) = part.iter().position(|question| goes_alone.contains(question)) {
            part.truncate(first.max(1));
        }
        left.retain(|question| !part.contains(question));
        parts.push(part);
    }
    parts
}
