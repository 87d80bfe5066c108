//! A whole line as the answer, for the surfaces that go line by line. They number every row, and highlight none.

use super::{Next, Problem, Session, Slot};
use crate::form::{OptionIndex, QuestionIndex, ascii_twin};

/// An option that a line names, and whether it can mean no other.
struct Named {
    position: usize,
    is_sure: bool,
}

impl Session {
    /// Answers with the line, and goes on if that settles the question. Text that only narrows a long list filters it.
    pub fn take_line(&mut self, question: QuestionIndex, line: &str) -> Next {
        self.stepping(question, |session| {
            if session.table(question).is_some() {
                return session.take_line_in_table(question, line);
            }
            if let Some(named) = session.all_named(question, line) {
                session.clear_filter(question);
                session.draft.unpick_all(question);
                for Named { position, .. } in &named {
                    session.pick_and_clear_filter(question, *position)?;
                }
                return Ok(session.next_after(question).or_review_unless(named.iter().all(|it| it.is_sure)));
            }
            let is_row_numbers = line.chars().map(ascii_twin).all(|it| matches!(it, '0'..='9' | ',' | ' '));
            match session.list(question) {
                Some(list) if is_row_numbers && !list.options().is_empty() && list.remote().is_none() => {
                    Err(Problem::NoSuchOption)
                }
                Some(list) if list.takes_filter() => session.filter_or_answer(question, line),
                _ => session.answer_with(question, line),
            }
        })
    }

    /// Gives the text as the own answer, whatever it looks like.
    pub fn take_own_answer(&mut self, question: QuestionIndex, text: &str) -> Next {
        self.stepping(question, |session| session.answer_with(question, text))
    }

    fn answer_with(&mut self, question: QuestionIndex, text: &str) -> Result<Next, Problem> {
        self.set_text(Slot::Text(question), text.to_owned())?;
        self.clear_filter(question);
        Ok(self.next_after(question))
    }

    fn filter_or_answer(&mut self, question: QuestionIndex, line: &str) -> Result<Next, Problem> {
        self.set_text(Slot::Filter(question), line.to_owned())?;
        if self.highlighted(question).is_some() {
            return Ok(Next::Stay);
        }
        self.take_filter(question)?;
        Ok(self.next_after(question))
    }

    /// The option that has this label or row number.
    pub fn option_named(&mut self, question: QuestionIndex, name: &str) -> Option<OptionIndex> {
        let position = self.named(question, name)?.position;
        Some(self.list(question)?.options()[position].index)
    }

    fn all_named(&mut self, question: QuestionIndex, line: &str) -> Option<Vec<Named>> {
        let line: String = line.chars().map(ascii_twin).collect();
        let ways: &[&[char]] =
            if self.form()[question].is_multi() { &[&[], &[','], &['>'], &[',', ' ']] } else { &[&[]] };
        ways.iter().find_map(|separators| {
            let names = line.split(*separators).filter(|name| !name.trim().is_empty());
            names.map(|name| self.named(question, name)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        })
    }

    /// In a long list a label beats a row number.
    fn named(&mut self, question: QuestionIndex, name: &str) -> Option<Named> {
        let list = self.lists[question].as_mut()?;
        let number = name.trim().parse().ok().filter(|_| list.is_long());
        let by_number = number.and_then(|number| list.options().position_of(OptionIndex(number)));
        let by_label = list.find_named(name);
        let is_sure = match (by_label, by_number) {
            (Some(label), Some(number)) => label == number,
            (Some(_), None) => !list.has_more(),
            (None, _) => true,
        };
        Some(Named { position: by_label.or(by_number)?, is_sure })
    }

    /// Keeps the line that is being typed at a question, or on Review, from being lost. An empty one is none.
    pub fn set_unfinished_line(&mut self, question: Option<QuestionIndex>, line: &str) {
        let slot = question.map_or(Slot::RoundNote, |question| self.typing_slot(question));
        let unfinished = (!line.is_empty()).then(|| (slot, line.to_owned()));
        if self.unfinished_line != unfinished {
            self.unfinished_line = unfinished;
            self.save();
        }
    }
}
