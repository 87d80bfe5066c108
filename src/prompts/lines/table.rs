//! A table in typed lines: one row after another.

use super::Lines;
use super::commands::Name;
use crate::form::QuestionIndex;
use crate::prompts::{describe, intents};
use crate::session::{Intent, Problem, Slot, Stop, review};

impl Lines {
    pub(super) fn introduce_table(&mut self, question: QuestionIndex) {
        self.say_all(describe::table_legend(&self.session, question, describe::FileAs::Content));
        self.say(t!("answer-one-row-at-time"));
        if self.session.table(question).is_some_and(|(table, _)| table.has_recommendation()) {
            self.say(t!("recommend-fills-in-recommendations"));
        }
        self.read_row(question);
    }

    pub(super) fn read_row(&mut self, question: QuestionIndex) {
        let session = &self.session;
        let Some((table, state)) = session.table(question) else { return };
        let (row, said) = (&table.rows[state.row()], &session.draft().answer(question).rows[state.row()]);
        let mut lines = describe::current_row(session, question);
        if !row.preview.is_empty() || !row.file.is_empty() {
            lines.push(match &row.file {
                file if file.is_empty() => t!("type-show-to-read-its-preview").into(),
                file => t!("type-show-to-read-file", file),
            });
        }
        lines.extend(said.note.iter().map(|note| t!("note-with-text", note)));
        let options = (0..table.options.len()).map(|position| describe::table_option(session, question, position));
        lines.push(options.collect::<Vec<_>>().join(", "));
        let what = if state.is_numbered() { t!("what-number") } else { t!("what-name") };
        lines.push(t!("type-what-and-note-if-you-like", what, answer = review::row_answer(said)));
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
                    None => self.say(&t!("name-row-by-its-number", count)),
                }
            }
            Name::Show => {
                let preview = describe::row_preview(&self.session, question, describe::FileAs::Content);
                self.say(if preview.is_empty() { t!("this-row-has-no-preview") } else { &preview });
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
                self.run_and_say(
                    clear.into_iter().chain([Intent::SetRow(question, row, None)]),
                    t!("cleared-this-row"),
                );
            }
            _ => self.refuse(Problem::NotHere),
        }
    }
}
