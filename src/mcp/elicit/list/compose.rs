//! Puts a whole sheet together: the message, each question's fields and the last field.

use super::action::{self, Action};
use super::keys;
use super::question::{self, Fields};
use super::step::Step;
use super::wording::{in_full, reminder, with_part_name};
use crate::answer::Draft;
use crate::form::is_consent;
use crate::mcp::elicit::sheet::{Entry, List, Sheet};
use crate::mcp::elicit::wording::{hidden_text_warning, paragraphs};
use crate::mcp::elicit::{Dialect, fit};
use crate::session::Session;

/// Where the reply to a sheet of questions has what.
pub struct SheetFields {
    pub questions: Vec<Fields>,
    /// The consent form has none.
    pub action: Option<List<Action>>,
}

/// Makes the sheets of one round.
pub struct Composer {
    pub dialect: Dialect,
    /// The command that shows the round whole, if the client hides part of it.
    pub command: Option<String>,
}

impl Composer {
    /// Asks whether to start from earlier work. It goes by itself, since a host accepts no form that is half done.
    pub fn offer(&self, words: &str) -> (Sheet, List<bool>) {
        let mut sheet = Sheet::new(self.dialect);
        // A host may pick the first entry, so that is the one which loses nothing.
        let entries = vec![
            Entry::new("restore", t!("fill-them-in-for-me-to-check"), true),
            Entry::new("afresh", t!("start-afresh"), false),
        ];
        let restores = sheet.add_list(keys::EARLIER_WORK, (t!("earlier-answers"), ""), entries, false, |_| false);
        sheet.require(keys::EARLIER_WORK);
        sheet.message = format!("{words}.");
        (sheet, restores)
    }

    pub fn questions(&self, session: &Session, step: &Step) -> (Sheet, SheetFields) {
        let draft = session.draft();
        let (form, asked) = (draft.form(), &step.part.questions);
        let is_consent = is_consent(&form[asked[0]]);
        // A message has more room than a field.
        let alone = asked.len() == 1;
        let mut sheet = Sheet::new(self.dialect);
        let questions = asked.iter().map(|&it| question::add(&mut sheet, draft, step, it, alone)).collect();
        if form.questions.len() > 1 || !draft.note().is_empty() {
            sheet.add_text(keys::ROUND_NOTE, t!("note-on-all-questions"), "", draft.note());
        }
        let action = (!is_consent).then(|| action::add(&mut sheet, session, step));
        sheet.message = self.message(draft, step, alone);
        (sheet, SheetFields { questions, action })
    }

    fn message(&self, draft: &Draft, step: &Step, alone: bool) -> String {
        let (form, asked) = (draft.form(), &step.part.questions);
        let lone = if alone { in_full(&form[asked[0]]) } else { String::new() };
        let about = match (paragraphs([&form.title, &lone, &form.context]), asked.len()) {
            (about, _) if !about.is_empty() => about,
            (_, count) => t!("agent-has-count-questions", count),
        };
        let corrections: Vec<_> = step
            .mistakes
            .iter()
            .map(|it| {
                t!("please-correct-question-problem", question = reminder(&form[it.question]), problem = it.message)
            })
            .collect();
        let (corrections, name) = (corrections.join("\n"), step.part.name());
        let warning = self.command.as_deref().map(hidden_text_warning).unwrap_or_default();
        let message = paragraphs([&warning, &corrections, &with_part_name(name.as_deref(), &about)]);
        if self.dialect.cuts_text() { fit::wrapped(&message) } else { message }
    }
}
