//! A table as menus: one for each row in turn, and one that lists the rows.

use super::menus::{Rows, line_row, run};
use super::{Choice, Dialogs, Host, SideDialog};
use crate::form::{OptionIndex, QuestionIndex};
use crate::prompts::{describe, intents};
use crate::session::{Intent, Place, Slot, Stop, Target};

impl Dialogs {
    /// What there is to read of the current row, and its menu.
    pub(super) fn row_dialog(&self, question: QuestionIndex) -> (Vec<String>, Rows) {
        let (session, entry) = (self.session(), self.session().draft().entry(question));
        let Some((table, state)) = session.table(question) else { return Default::default() };
        let mut parts = describe::table_legend(session, question, self.host.files());
        parts.extend(describe::current_row(session, question));
        parts.push(describe::row_preview(session, question, self.host.files()));

        let row = state.row();
        let option_row = |position: usize| {
            let cell = Some(OptionIndex::at(position));
            let mark = if entry.row(row).pick == cell { "[x] " } else { "" };
            let focus = Intent::Focus(Target { place: Place::Question(question), stop: Stop::Row(row), cell });
            let words = match self.host {
                Host::Pi => describe::table_option(session, question, position),
                Host::Form => describe::unnumbered_table_option(session, question, position),
            };
            run(&format!("{mark}{words}"), [focus, Intent::Enter])
        };
        let mut rows = self.reading_rows(question);
        rows.extend((0..table.options.len()).map(option_row));
        rows.push(line_row(question));
        rows.push(self.writing_row(t!("note-on-this-row"), Slot::RowNote(question, row)));
        rows.extend(entry.row(row).pick.is_none().then(|| run(t!("leave-this-row-blank"), [intents::go_on()])));
        rows.push((t!("go-to-another-row").into(), Choice::Open(SideDialog::RowToAnswer(question))));
        if let Some(last) = session.last_pick(question).and_then(|option| table.options.position_of(option)) {
            rows.push(run(
                &t!("fill-rest-with-label", label = table.options[last].shown_label()),
                [Intent::SelectAll(question)],
            ));
        }
        rows.extend(table.has_recommendation().then(|| run(t!("use-the-recommendations"), [Intent::Recommend])));
        rows.extend(self.undo_row());
        rows.push(self.writing_row(t!("note"), Slot::Note(question)));
        let leave = [intents::focus(question, Stop::Continue), Intent::Enter];
        rows.push(run(if entry.has_answer() { t!("continue") } else { t!("skip-table") }, leave));
        rows.extend(self.chat_row());
        (parts, rows)
    }

    pub(super) fn rows_to_answer(&self, question: QuestionIndex) -> Rows {
        let labels = describe::all_rows(self.session(), question).into_iter().enumerate();
        labels.map(|(row, label)| run(&label, [intents::focus(question, Stop::Row(row))])).collect()
    }
}
