//! Picking by digit, and the guard that "24 hours" is not options 2 and 4.

use std::time::{Duration, Instant};

use super::naming::row_of_digit;
use super::{DigitMeaning, Edit, Next, Session};
use crate::answer::Entry;
use crate::form::{QuestionIndex, ascii_twin};

/// Digits less than this far apart are one run, which a text that follows as quickly turns into its start.
pub const DIGIT_PAUSE: Duration = Duration::from_millis(400);

pub(super) struct DigitRun {
    typed: String,
    /// Each question that a digit went to, with its entry as it was before.
    before: Vec<(QuestionIndex, Entry)>,
    /// The row that the first digit went to in each table.
    rows: Vec<(QuestionIndex, usize)>,
    until: Instant,
    last: LastDigit,
}

#[derive(Clone, Copy, PartialEq)]
enum LastDigit {
    Toggled,
    Highlighted,
    /// It answered a row of a table, and moved down.
    MovedDown,
    Picked(Next),
}

/// What became of something that was typed.
#[derive(Debug, PartialEq)]
pub enum Keystroke {
    /// It picked or toggled the option at this position. For [`Next::Send`], wait until [`Session::sends_at`].
    Picked { position: usize, next: Next },
    /// Type this at the question's list, outside any field. The picks of its digits at the questions
    /// in `restarts` have been taken back.
    StartsText { question: QuestionIndex, text: String, restarts: Vec<QuestionIndex> },
    /// It has nothing to do with digits.
    Other,
}

/// What the digits had done when a key that types nothing ended their run.
#[derive(Debug, PartialEq)]
pub enum RunEnd {
    /// They finished the form, which waits to be sent.
    AwaitsSending,
    /// They have only just led to another question or row, so an Enter belongs to them and not to it.
    WentOn,
    Other,
}

impl Session {
    /// Takes a typed character or a paste. `list` is the question whose list has the keys, unless a field has.
    pub fn type_text(&mut self, list: Option<QuestionIndex>, text: &str, is_paste: bool, now: Instant) -> Keystroke {
        // Until a form has been sent there is time, even if the host was too busy to pass the key on promptly.
        let run = self.digits.take().filter(|run| now < run.until || run.last == LastDigit::Picked(Next::Send));
        let character = text.parse::<char>().ok().filter(|_| !is_paste);
        let is_open = |run: &DigitRun| {
            matches!(
                run.last,
                LastDigit::Toggled | LastDigit::MovedDown | LastDigit::Picked(Next::Question(_) | Next::Stay)
            )
        };
        if let Some((question, character)) = list.zip(character).filter(|_| run.as_ref().is_none_or(is_open))
            && let Some((position, meaning)) = self.digit_row(question, character)
        {
            let mut run = run.unwrap_or(DigitRun {
                typed: String::new(),
                before: Vec::new(),
                rows: Vec::new(),
                until: now,
                last: LastDigit::Toggled,
            });
            run.typed.push(character);
            if run.before.last().is_none_or(|(last, _)| *last != question) {
                run.before.push((question, self.draft.entry(question).clone()));
                run.rows.extend(self.table(question).map(|(_, table)| (question, table.row())));
            }
            let (last, keystroke) = self.press_digit(question, position, meaning, character);
            match last {
                LastDigit::Picked(Next::Question(next)) => self.digit_went_on(next, now),
                LastDigit::MovedDown => self.digit_went_on(question, now),
                _ => {}
            }
            self.digits = Some(DigitRun { until: now + DIGIT_PAUSE, last, ..run });
            return keystroke;
        }
        let continues_number = character.is_some_and(|it| matches!(ascii_twin(it), ' ' | '.' | ',' | '0'..='9'));
        let Some(run) = run.filter(|run| run.last != LastDigit::Toggled || continues_number) else {
            return Keystroke::Other;
        };
        let restarts: Vec<_> = run.before.iter().map(|(question, _)| *question).collect();
        for (question, entry) in run.before.into_iter().rev() {
            self.replace_entry(question, entry);
            self.progress[question].checked = false;
        }
        for (question, row) in run.rows {
            let _ = self.go_to_row(question, row);
        }
        self.follow_rankings();
        self.refusal = None;
        Keystroke::StartsText { question: restarts[0], text: run.typed + text, restarts }
    }

    fn digit_row(&self, question: QuestionIndex, character: char) -> Option<(usize, DigitMeaning)> {
        if let Some((table, _)) = self.table(question) {
            let position = row_of_digit(&table.options, character)?;
            return Some((position, self.table_digit(question, position)?));
        }
        let list = self.list(question).filter(|_| self.draft.entry(question).filter.is_empty())?;
        let position = row_of_digit(list.options(), character)?;
        Some((position, list.digit(position)?))
    }

    fn press_digit(
        &mut self,
        question: QuestionIndex,
        position: usize,
        meaning: DigitMeaning,
        digit: char,
    ) -> (LastDigit, Keystroke) {
        let option = crate::form::OptionIndex::at(position);
        // The option is in the list, so no edit here can be refused.
        match meaning {
            DigitMeaning::Highlights => {
                (LastDigit::Highlighted, Keystroke::StartsText { question, text: digit.into(), restarts: Vec::new() })
            }
            DigitMeaning::Picks if self.table(question).is_some() => {
                let next = self.stepping(question, |session| {
                    let row = session.table(question).map_or(0, |(_, table)| table.row());
                    session.pick_in_row(question, row, Some(option))?;
                    Ok(session.next_row(question))
                });
                let last = if next == Next::Stay { LastDigit::MovedDown } else { LastDigit::Picked(next) };
                (last, Keystroke::Picked { position, next })
            }
            DigitMeaning::Picks if self.form()[question].is_multi() => {
                let _ = self.apply(Edit::Toggle(question, option));
                (LastDigit::Toggled, Keystroke::Picked { position, next: Next::Stay })
            }
            DigitMeaning::Picks => {
                let _ = self.apply(Edit::Pick(question, option));
                let next = self.advance(question);
                (LastDigit::Picked(next), Keystroke::Picked { position, next })
            }
        }
    }

    /// When the form that a digit has finished is to be sent.
    pub fn sends_at(&self) -> Option<Instant> {
        self.digits.as_ref().filter(|run| run.last == LastDigit::Picked(Next::Send)).map(|run| run.until)
    }

    /// Lets the digits stand as picks.
    pub fn end_digits(&mut self, now: Instant) -> RunEnd {
        match self.digits.take() {
            Some(DigitRun { last: LastDigit::Picked(Next::Send), .. }) => RunEnd::AwaitsSending,
            Some(DigitRun { last: LastDigit::Picked(Next::Question(_)) | LastDigit::MovedDown, until, .. })
                if now < until =>
            {
                RunEnd::WentOn
            }
            _ => RunEnd::Other,
        }
    }
}
