//! A table as menus: one for each row in turn, and one that lists the rows.

use super::menus::{Rows, run};
use super::{Choice, Detour, Dialogs, choose};
use crate::form::{OptionIndex, QuestionIndex};
use crate::prompts::describe;
use crate::prompts::flow::Command;
use crate::session::{Edit, Slot};

impl Dialogs {
    /// What there is to read of the current row, and its menu.
    pub(super) fn row_dialog(&self, question: QuestionIndex) -> (Vec<String>, Rows) {
        let (session, entry) = (self.session(), self.session().draft().entry(question));
        let Some((table, state)) = session.table(question) else { return Default::default() };
        let mut parts = describe::table_legend(session, question);
        parts.extend(describe::current_row(session, question));
        parts.push(describe::row_preview(session, question));

        let (row, edit) = (state.row(), |label: &str, edit| run(label, Command::Edit(edit)));
        let option_row = |position: usize| {
            let option = OptionIndex::at(position);
            let mark = if entry.row(row).pick == Some(option) { "[x] " } else { "" };
            (format!("{mark}{}", describe::table_option(session, question, position)), choose(question, option))
        };
        let mut rows: Rows = (0..table.options.len()).map(option_row).collect();
        rows.push(self.writing_row("Note on this row", Slot::RowNote(question, row)));
        if entry.row(row).pick.is_none() {
            rows.push(run("Leave this row blank", Command::Answer(question, String::new())));
        }
        rows.push(("Go to another row…".into(), Choice::Open(Detour::RowToAnswer(question))));
        if let Some(last) = state.last_pick().and_then(|option| table.options.position_of(option)) {
            rows.push(edit(&format!("Fill the rest with {}", table.options[last].label), Edit::SelectAll(question)));
        }
        rows.extend(table.has_recommendation().then(|| edit("Use the recommendations", Edit::Recommend)));
        rows.push(self.writing_row("Note", Slot::Note(question)));
        rows.push(run(if entry.has_answer() { "Continue" } else { "Skip the table" }, Command::Done(question)));
        (parts, rows)
    }

    pub(super) fn rows_to_answer(&self, question: QuestionIndex) -> Rows {
        let labels = describe::all_rows(self.session(), question).into_iter().enumerate();
        labels.map(|(row, label)| run(&label, Command::Edit(Edit::GoToRow(question, row)))).collect()
    }
}
