//! A table in typed lines: one row after another.

use super::Lines;
use super::commands::Name;
use crate::form::QuestionIndex;
use crate::prompts::{describe, intents};
use crate::session::{Intent, Problem, Slot, Stop, review};

impl Lines {
    pub(super) fn introduce_table(&mut self, question: QuestionIndex) {
        self.say_all(describe::table_legend(&self.session, question, describe::FileAs::Content));
        self.say("Answer one row at a time, or several on a line. /row lists them, and /all repeats your last answer for the rest.");
        if self.session.table(question).is_some_and(|(table, _)| table.has_recommendation()) {
            self.say("/recommend fills in the recommendations.");
        }
        self.read_row(question);
    }

    pub(super) fn read_row(&mut self, question: QuestionIndex) {
        let session = &self.session;
        let Some((table, state)) = session.table(question) else { return };
        let (row, said) = (&table.rows[state.row()], &session.draft().answer(question).rows[state.row()]);
        let mut lines = describe::current_row(session, question);
        if !row.preview.is_empty() || !row.file.is_empty() {
            lines.push(format!("Type /show to read {}.", if row.file.is_empty() { "its preview" } else { &row.file }));
        }
        lines.extend(said.note.iter().map(|note| format!("Note: {note}")));
        let options = (0..table.options.len()).map(|position| describe::table_option(session, question, position));
        lines.push(options.collect::<Vec<_>>().join(", "));
        let what = if state.is_numbered() { "a number" } else { "an option's name" };
        lines.push(format!("Type {what}, and a note if you like. Enter leaves it at: {}", review::row_answer(said)));
        self.say_all(lines);
    }

    pub(super) fn run_on_table(&mut self, name: Name, rest: &str, question: QuestionIndex, row: usize) {
        match name {
            Name::Row if rest.is_empty() => self.say_all(describe::all_rows(&self.session, question)),
            Name::Row => {
                let count = self.session.table(question).map_or(0, |(table, _)| table.rows.len());
                match crate::form::in_ascii(rest).parse::<usize>().ok().filter(|number| (1..=count).contains(number)) {
                    Some(number) if number - 1 == row => self.read_row(question),
                    Some(number) => _ = self.run([intents::focus(question, Stop::Row(number - 1))]),
                    None => self.say(&format!("Name a row by its number, 1 to {count}.")),
                }
            }
            Name::Show => {
                let preview = describe::row_preview(&self.session, question, describe::FileAs::Content);
                self.say(if preview.is_empty() { "This row has no preview." } else { &preview });
            }
            Name::All => {
                // The cursor is on Continue unless a row is still open.
                if self.run([Intent::SelectAll(question)]) && self.session.cursor().stop == Stop::Continue {
                    self.run([Intent::Enter]);
                }
            }
            Name::Clear => {
                let texts = [Slot::Line(question), Slot::RowNote(question, row)];
                let clear = texts.map(|slot| Intent::Write(slot, String::new()));
                self.run_and_say(clear.into_iter().chain([Intent::SetRow(question, row, None)]), "Cleared this row.");
            }
            _ => self.refuse(Problem::NotHere),
        }
    }
}
