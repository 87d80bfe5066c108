//! Puts a whole sheet together: the message, each question's fields and the last field.

use super::action::{self, Action};
use super::question::{self, Fields};
use super::sheet::{Entry, List, Sheet};
use super::step::{Step, View};
use super::wording::{as_literal_markdown, in_full, paragraphs, reminder, with_part_name};
use super::{Dialect, fit, keys};
use crate::answer::Draft;
use crate::form::is_consent;

/// A sheet of questions, and where its reply has what.
pub struct QuestionSheet {
    pub sheet: Sheet,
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
            Entry::new("restore", "Fill them in, for me to check", true),
            Entry::new("afresh", "Start afresh", false),
        ];
        let restores = sheet.add_list(keys::EARLIER_WORK, ("Earlier answers", ""), entries, false, |_| false);
        sheet.require(keys::EARLIER_WORK);
        sheet.message = format!("{words}.");
        (sheet, restores)
    }

    pub fn questions(&self, draft: &Draft, step: &Step, can_postpone: bool) -> QuestionSheet {
        let (form, asked) = (draft.form(), &step.part.questions);
        let is_consent = is_consent(&form[asked[0]]);
        // A message has more room than a field of a list. On screens the question is the title of its own.
        let alone = asked.len() == 1 && (is_consent || !self.dialect.has_screens());
        let mut sheet = Sheet::new(self.dialect);
        let questions = asked.iter().map(|&it| question::add(&mut sheet, draft, step, it, alone)).collect();
        let takes_round_note = form.questions.len() > 1 || !draft.note().is_empty();
        if takes_round_note && step.has_note(self.dialect, draft.note()) {
            sheet.add_text(keys::ROUND_NOTE, "Note on all questions", "", draft.note());
        }
        let action = (!is_consent).then(|| action::add(&mut sheet, draft, step, can_postpone));
        sheet.message = self.message(draft, step, alone);
        QuestionSheet { sheet, questions, action }
    }

    fn message(&self, draft: &Draft, step: &Step, alone: bool) -> String {
        let (form, asked) = (draft.form(), &step.part.questions);
        let lone = if alone { in_full(&form[asked[0]]) } else { String::new() };
        let about = match (paragraphs([&form.title, &lone, &form.context]), step.view, asked.len()) {
            (_, View::OwnAnswers, _) if self.dialect.has_screens() => "Type your own answer.".into(),
            (_, View::Notes | View::OptionNotes, _) if self.dialect.has_screens() => {
                "Your answers are kept. Leave empty what you do not need.".into()
            }
            (about, ..) if !about.is_empty() => about,
            (.., 1) => "The agent has a question.".into(),
            (.., count) => format!("The agent has {count} questions."),
        };
        let corrections: Vec<_> = step
            .mistakes
            .iter()
            .map(|it| format!("Please correct “{}”: {}", reminder(&form[it.question]), it.message))
            .collect();
        let (corrections, name) = (corrections.join("\n"), step.part.name());
        let warning = |command: String| format!("This form may hide some text. To see it all, run: {command}");
        if self.dialect.draws_markdown {
            let warning = self.command.as_ref().map(|command| warning(format!("`` {command} ``"))).unwrap_or_default();
            let about = with_part_name(name.as_deref(), &as_literal_markdown(&about));
            let blocks = [warning, as_literal_markdown(&corrections), about];
            return blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n");
        }
        let warning = self.command.clone().map(warning).unwrap_or_default();
        let message = paragraphs([&warning, &corrections, &with_part_name(name.as_deref(), &about)]);
        if self.dialect.cuts_text() { fit::wrapped(&message) } else { message }
    }
}
