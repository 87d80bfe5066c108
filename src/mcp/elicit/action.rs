//! The last field of a sheet, in which the person says what is to happen with it.

use super::sheet::{Entry, List, Sheet};
use super::step::{Step, View};
use super::{Dialect, keys};
use crate::answer::{AnswerState, Draft};
use crate::session::wording;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Sends the answers, or goes on to the next part.
    Send,
    /// Shows the same sheet once more. It stands first where stray keys could send an answer.
    Again,
    Show(View),
    Explain,
    Cancel,
    Later,
}

/// The field is required and has no default, so a form that a host accepts by itself lacks it. Only a client that is
/// known to wait for its own Accept button gets a default.
pub fn add(sheet: &mut Sheet, draft: &Draft, step: &Step, can_postpone: bool) -> List<Action> {
    let (dialect, key, questions) = (sheet.dialect, keys::action(step.view), &step.part.questions);
    let send = match step.part.is_last() {
        Some(true) => "Send",
        Some(false) => "Go on to the next part",
        None => "Send, or go on if a follow-up is due",
    };
    let notes = questions.iter().map(|&question| draft.entry(question).note.as_str()).chain([draft.note()]);
    let has_reason = step.has_note(dialect, "") || notes.into_iter().any(|note| !note.is_empty());
    let cancel = if has_reason { "Cancel, with my note as the reason" } else { "Cancel" };
    let has_options = questions.iter().any(|&it| draft.form()[it].options().is_some_and(|it| !it.is_empty()));
    let has_rows = questions.iter().any(|&it| draft.form()[it].table().is_some());
    let offers_notes = dialect.has_screens() && step.view != View::Notes;
    let offers_option_notes = has_options && step.view != View::OptionNotes && !offers_notes;

    let entries = [
        could_send_by_typing(dialect, draft, step).then_some(("wait", "Not yet: show it again", Action::Again)),
        Some(("send", send, Action::Send)),
        offers_notes.then_some(("notes", "Add notes or own answers first", Action::Show(View::Notes))),
        Some(("explain", "Ask for an explanation first", Action::Explain)),
        Some(("cancel", cancel, Action::Cancel)),
        offers_option_notes.then_some((
            "option_notes",
            if has_rows { "Add notes on single rows or options first" } else { "Add notes on single options first" },
            Action::Show(View::OptionNotes),
        )),
        (!step.has_answers(dialect)).then_some(("answers", "Change my answers", Action::Show(View::Answers))),
        can_postpone.then_some(("later", wording::LATER, Action::Later)),
    ];
    let entries =
        entries.into_iter().flatten().map(|(value, title, action)| Entry::new(value, title, action)).collect();
    let has_default = dialect.cuts_text();
    let list = sheet.add_list(key, ("What next?", ""), entries, false, |action| has_default && action == Action::Send);
    if !has_default {
        sheet.require(key);
        sheet.distrust_first_entry(key);
    }
    list
}

/// Whether someone who types words at a list, and perhaps Enter twice, would reach the last field with an option that
/// they have not chosen.
fn could_send_by_typing(dialect: Dialect, draft: &Draft, step: &Step) -> bool {
    let lists = || step.part.questions.iter().filter(|&&it| draft.form()[it].options().is_some());
    let has_default = |&question| {
        let entry = draft.entry(question);
        (!entry.touched && !entry.picks.is_empty())
            || entry.rows.values().any(|row| row.state() == AnswerState::Default)
    };
    step.has_answers(dialect)
        && ((dialect.goes_on_at_space && lists().next().is_some())
            || (dialect.drops_letters && lists().any(has_default)))
}
