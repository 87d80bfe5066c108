//! What was wrong with a call, and what of it was passed over.

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

/// Keeps the text for the model short when one mistake is made in thousands of places.
const MOST_LISTED: usize = 50;

/// Reading stops here, so that a call that is wrong in a million places is refused as quickly as any other.
const MOST_ERRORS: usize = 1000;

/// One problem of a call.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallError {
    /// Such as `questions[0].options[1].label`.
    pub path: String,
    /// What is wrong and what to send.
    pub message: String,
}

/// Every problem of a call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Invalid(pub Vec<CallError>);

impl Invalid {
    pub fn at(path: &str, message: impl Into<String>) -> Self {
        Self(vec![CallError { path: path.into(), message: message.into() }])
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The call is invalid, so nothing was asked.")?;
        for error in self.0.iter().take(MOST_LISTED) {
            write!(f, "\n{}: {}", error.path, error.message)?;
        }
        match self.0.len().saturating_sub(MOST_LISTED) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

#[derive(Default)]
pub struct Report {
    errors: Vec<CallError>,
    /// The values of the "Other" options that were merged with the own-answer row. A call may still name them.
    pub merged_values: HashSet<String>,
    /// A text of this call had its Unicode escapes doubled, so a single one in a later text is no accident.
    pub has_doubled_escapes: bool,
    warnings: Vec<String>,
    /// Each unknown key, where it first stood, and how often.
    unknown: Vec<(String, String, usize)>,
    unlisted: usize,
}

impl Report {
    pub fn error(&mut self, path: impl ToString, message: impl Into<String>) {
        if !self.is_full() {
            self.errors.push(CallError { path: path.to_string(), message: message.into() });
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() >= MOST_ERRORS
    }

    pub fn warn(&mut self, path: impl fmt::Display, message: impl fmt::Display) {
        self.warnings.push(format!("{path}: {message}"));
    }

    pub fn ignored_key(&mut self, key: &str, path: impl ToString) {
        if let Some((_, _, count)) = self.unknown.iter_mut().find(|(known, ..)| known == key) {
            *count += 1;
        } else if self.unknown.len() < MOST_LISTED {
            self.unknown.push((key.to_owned(), path.to_string(), 1));
        } else {
            self.unlisted += 1;
        }
    }

    /// The warnings of a valid call.
    pub fn finish(mut self) -> Result<Vec<String>, Invalid> {
        if self.is_full() {
            self.errors.extend(Invalid::at("call", "reading stopped here; mend these problems first").0);
        }
        if !self.errors.is_empty() {
            return Err(Invalid(self.errors));
        }
        for (_, path, count) in std::mem::take(&mut self.unknown) {
            let places = if count > 1 { format!(" in {count} places") } else { String::new() };
            self.warn(path, format_args!("this key was ignored{places}; the person did not see it"));
        }
        if self.unlisted > 0 {
            self.warnings.push(format!("{} more keys were ignored", self.unlisted));
        }
        Ok(self.warnings)
    }
}
