//! A whole line and its Enter, from a surface that goes line by line. There numbers replace the whole answer, a long
//! list has numbers too, and nothing is highlighted.

use super::line::Source;
use super::question::KindState;
use super::{Load, Problem, Session, Slot, Stop, Then, naming};
use crate::form::{OptionIndex, Picking, QuestionIndex, ascii_twin};

/// An option that a line names, and whether it can mean no other.
struct Named {
    option: OptionIndex,
    is_sure: bool,
}

impl Session {
    /// Answers with the line, and goes on if that settles the question or the row. An empty one keeps what is there.
    /// A line with two readings stays, so that the surface can ask which is meant, or say which it has started on.
    pub(super) fn take_whole_line(&mut self, line: &str) -> Result<(), Problem> {
        let question = self.question().ok_or(Problem::NotHere)?;
        self.keep_unfinished_line(String::new());
        let mut is_sure = true;
        match (&self.questions[question].kind, line.trim()) {
            (KindState::Table(table), "") => self.confirm_row(question, table.row())?,
            (_, "") if self.obstacle(question).is_none() => self.draft.confirm_default(question),
            (_, "") => {}
            (KindState::Field, _) => {
                self.write(Slot::Text(question), line.to_owned())?;
                // Here the person learns only after Enter how a number was read.
                is_sure = self.form()[question].field().is_none_or(|field| field.input.as_thousands(line).is_none());
            }
            (KindState::Table(_), _) => self.take_line_in_table(question, line)?,
            (KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list), _) => {
                let is_long = list.is_long();
                match self.all_named(question, line).filter(|named| is_long || named.len() > 1) {
                    Some(named) => {
                        self.set_picks(question, &named.iter().map(|it| it.option).collect::<Vec<_>>())?;
                        self.set_filter(question, String::new())?;
                        is_sure = named.iter().all(|it| it.is_sure);
                    }
                    None if is_long && self.filter_with_line(question, line)? => return Ok(()),
                    None if is_long => {}
                    None => self.replace_line(question, line)?,
                }
            }
        }
        let then = match self.table(question) {
            _ if self.line(question).is_some_and(|line| line.is_pending() || line.is_in_doubt()) => {
                return self.undecided(question).map_or(Ok(()), Err);
            }
            Some((_, table)) if !table.is_at_last_row() => Then::NextRow,
            _ => self.then(question, is_sure && self.draft.entry(question).has_answer()),
        };
        self.go_on(question, then).inspect_err(|_| self.end_line())
    }

    /// A text that was no answer yet is kept as the note, unless the new line says which of its readings was meant.
    fn replace_line(&mut self, question: QuestionIndex, line: &str) -> Result<(), Problem> {
        self.end_line();
        match self.named(question, line) {
            Some(named) if self.line(question).is_some() => self.settle_line_for_pick(question, named.option)?,
            _ => self.keep_line_as_note(question)?,
        }
        self.set_line(question, line.trim().to_owned(), Source::Whole)
    }

    fn keep_line_as_note(&mut self, question: QuestionIndex) -> Result<(), Problem> {
        // No option has this number.
        self.settle_line_for_pick(question, OptionIndex::default())
    }

    fn confirm_row(&mut self, question: QuestionIndex, row: usize) -> Result<(), Problem> {
        let said = self.draft.entry(question).row(row);
        match said.pick.filter(|_| said.note.is_empty() && self.line(question).is_none()) {
            Some(option) => self.pick_in_row(question, row, Some(option)),
            None => Ok(()),
        }
    }

    /// Several names answer the rows from the current one on.
    fn take_line_in_table(&mut self, question: QuestionIndex, line: &str) -> Result<(), Problem> {
        let Some(named) = self.split_into_names(question, line, &[',', ' ']).filter(|named| named.len() > 1) else {
            return self.replace_line(question, line);
        };
        let (table, state) = self.table(question).ok_or(Problem::NotHere)?;
        if state.row() + named.len() > table.rows.len() {
            return Err(Problem::TooFewRows);
        }
        for (row, Named { option, .. }) in (state.row()..).zip(named) {
            self.stop_at(Stop::Row(row));
            self.pick_in_row(question, row, Some(option))?;
        }
        Ok(())
    }

    /// Narrows a long list, and says so. A text that matches nothing becomes the own answer instead.
    fn filter_with_line(&mut self, question: QuestionIndex, line: &str) -> Result<bool, Problem> {
        let list = self.list(question).ok_or(Problem::NotHere)?;
        let is_row_numbers = line.chars().map(ascii_twin).all(|it| matches!(it, '0'..='9' | ',' | ' '));
        if is_row_numbers && !list.options().is_empty() && list.remote().is_none() {
            return Err(Problem::NoSuchOption);
        }
        if !list.takes_filter() {
            return self.write(Slot::Text(question), line.to_owned()).map(|()| false);
        }
        self.set_filter(question, line.to_owned())?;
        self.follow_draft();
        let list = self.list(question).ok_or(Problem::NotHere)?;
        match list.incomplete() {
            _ if list.best_match().is_some() => Ok(true),
            Some(problem) => {
                self.load(question, Load::More);
                Err(problem)
            }
            None if self.takes_text(question) => self.use_filter(question).map(|()| false),
            None => Err(Problem::MatchesNoOption),
        }
    }

    /// The option that has this label or row number.
    pub fn option_named(&self, question: QuestionIndex, name: &str) -> Option<OptionIndex> {
        Some(self.named(question, name)?.option)
    }

    fn all_named(&self, question: QuestionIndex, line: &str) -> Option<Vec<Named>> {
        let ways: &[&[char]] = match self.form()[question].picking() {
            Picking::Several | Picking::InOrder => &[&[], &[','], &['>'], &[',', ' ']],
            Picking::One | Picking::OnePerRow | Picking::Nothing => &[&[]],
        };
        ways.iter().find_map(|separators| self.split_into_names(question, line, separators))
    }

    fn split_into_names(&self, question: QuestionIndex, line: &str, separators: &[char]) -> Option<Vec<Named>> {
        if let Some(whole) = self.named(question, line) {
            return Some(vec![whole]);
        }
        let names = line.split(|it| separators.contains(&ascii_twin(it))).filter(|name| !name.trim().is_empty());
        names.map(|name| self.named(question, name)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    }

    /// In a long list digits that touch are one number, and a label beats a row number.
    fn named(&self, question: QuestionIndex, name: &str) -> Option<Named> {
        let name: String = name.trim().chars().map(ascii_twin).collect();
        let number = name.parse().ok().map(OptionIndex);
        let (options, is_numbered) = match &self.questions[question].kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) if list.is_long() => {
                let by_number = number.filter(|number| list.options().position_of(*number).is_some());
                let by_label = list.find_named(&name);
                let is_sure = by_label.is_none_or(|label| by_number.map_or(!list.has_more(), |number| number == label));
                return Some(Named { option: by_label.or(by_number)?, is_sure });
            }
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => {
                (list.options(), list.is_numbered())
            }
            KindState::Table(table) => (self.form()[question].options()?, table.is_numbered()),
            KindState::Field => return None,
        };
        let by_number = number.filter(|number| is_numbered && options.position_of(*number).is_some());
        Some(Named { option: by_number.or_else(|| naming::labelled(options, &name))?, is_sure: true })
    }
}
