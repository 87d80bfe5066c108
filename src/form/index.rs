//! The numbers by which questions and options are named.

use std::fmt;
use std::ops::{Deref, Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A question's position in its form, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct QuestionIndex(pub usize);

/// An option's number, from 1. In a form's own list it is the position plus one. In a remote list it holds through
/// searches and pages, while positions change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OptionIndex(pub usize);

/// One value for each question of a form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerQuestion<T>(Vec<T>);

impl QuestionIndex {
    pub const FIRST: Self = Self(0);

    /// The number that the person and the model see. It stays the same when other questions are skipped.
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

impl OptionIndex {
    /// Of a confirm.
    pub const YES: Self = Self(1);

    /// Of the option at this position in a form's own list.
    pub fn at(position: usize) -> Self {
        Self(position + 1)
    }
}

impl fmt::Display for OptionIndex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> FromIterator<T> for PerQuestion<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Deref for PerQuestion<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<QuestionIndex> for PerQuestion<T> {
    type Output = T;

    fn index(&self, question: QuestionIndex) -> &T {
        &self.0[question.0]
    }
}

impl<T> IndexMut<QuestionIndex> for PerQuestion<T> {
    fn index_mut(&mut self, question: QuestionIndex) -> &mut T {
        &mut self.0[question.0]
    }
}
