//! The last field of a sheet, in which the person says what is to happen with it.

use super::keys;
use super::step::Step;
use crate::mcp::elicit::sheet::{Entry, List, Sheet};
use crate::session::Session;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Sends the answers, or goes on to the next part.
    Send,
    /// Shows the sheet again, with a field for a note on each option and row.
    NoteOptions,
    Explain,
    Cancel,
    Chat,
    Later,
}

/// The field is required and has no default, so a form that a host accepts by itself lacks it. Only a client that is
/// known to wait for its own Accept button gets a default.
pub fn add(sheet: &mut Sheet, session: &Session, step: &Step) -> List<Action> {
    let draft = session.draft();
    let (dialect, key, questions) = (sheet.dialect, keys::action(step.has_option_notes), &step.part.questions);
    let send = match step.part.is_last() {
        Some(true) => t!("send"),
        Some(false) => t!("go-on-to-next-part"),
        None => t!("send-or-follow-up"),
    };
    let has_options = questions.iter().any(|&it| draft.form()[it].options().is_some_and(|it| !it.is_empty()));
    let has_rows = questions.iter().any(|&it| draft.form()[it].table().is_some());

    let entries = [
        Some(("send", send, Action::Send)),
        Some(("explain", t!("ask-for-explanation-first"), Action::Explain)),
        Some(("cancel", t!("cancel-with-my-note-as-reason"), Action::Cancel)),
        (has_options && !step.has_option_notes).then_some((
            "option_notes",
            if has_rows { t!("add-notes-on-single-rows") } else { t!("add-notes-on-single-options-first") },
            Action::NoteOptions,
        )),
        session.can_chat().then_some(("chat", t!("reply-in-chat"), Action::Chat)),
        session.can_leave_for_later().then_some(("later", t!("answer-later"), Action::Later)),
    ];
    let entries =
        entries.into_iter().flatten().map(|(value, title, action)| Entry::new(value, title, action)).collect();
    let has_default = dialect.cuts_text();
    let list =
        sheet.add_list(key, (t!("next-action"), ""), entries, false, |action| has_default && action == Action::Send);
    if !has_default {
        sheet.require(key);
        sheet.distrust_first_entry(key);
    }
    list
}
