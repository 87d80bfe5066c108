//! The words for the person that every surface shares. Those for problems are with [`super::Problem`].

mod delivery;
mod keys;

use std::fmt::Display;

pub use self::delivery::{WITH_NEXT_PROMPT, abandoned, forwarded, if_cancelled, if_sent, waiting_rounds};
pub(super) use self::delivery::{correction, ending, still_open};
pub use self::keys::{enter, enter_beside_pick};
pub(super) use self::keys::{line, what_enter_takes};
use super::{OptionList, Slot, review};
use crate::answer::Draft;
use crate::form::{Form, Kind, Question, QuestionIndex, clean, one_line, shortened};
use crate::round::Round;

pub const LATER: &str = "Answer later";
pub const CHAT: &str = "Reply in chat";
pub const LEAD_IN: &str = "What the agent wrote before it asked";
pub const OFFER: &str = "You started on these questions before";
pub(super) const OFFER_WITH_OTHER_FILES: &str =
    "You started on these questions before, when a file that they show was different";
pub(super) const NOT_SAVED: &str = "The questions keep waiting, but your draft could not be saved.";
pub const HOW_TO_ANSWER: &str =
    "Type a row's number or your own words, or use the arrows. Enter goes on, with what you see.";
pub const PRESS_TAB: &str = "Press Tab to start answering.";
/// Introduces what a guard has set aside.
pub const STRAY: &str = "Typed before the form was ready:";
pub const NOT_SENT: &str = "This was typed here and not sent:";
pub const CONFIRM_CANCEL: &str = "Cancel without answering?";
pub const ASK_TO_EXPLAIN: &str = "Ask for an explanation";
pub const WHAT_TO_EXPLAIN: &str = "What should the agent explain?";
pub const AFTER_EXPLAINING: &str = "It gets your answers so far, explains, and asks again what is still open.";
pub const WORK_NOT_SENT: &str = "None of your answers will be sent.";

/// Introduces a text that has given way to another.
pub fn other_text(draft: &Draft, slot: Slot) -> String {
    format!("Also typed, for {}", review::as_label(&review::name_of(draft, slot)))
}

pub(super) fn not_attached(name: &str, why: &impl Display) -> String {
    let name = shortened(&one_line(&clean(name)), 80);
    format!("{} was not attached. {why}", if name.is_empty() { "A file" } else { &name })
}

/// What the question takes: "Enter a number, 1 to 9."
pub fn rule(question: &Question) -> Option<String> {
    match &question.kind {
        Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_) => None,
        Kind::Rank(_, count) => Some(match count.describe() {
            Some(count) => format!("Rank {count}: pick them in order, starting with the first."),
            None => "Rank these: pick them in order, starting with the first.".into(),
        }),
        Kind::Multi(_, count) => count.describe().map(|count| format!("Pick {count}.")),
        Kind::Field(field) => field.input.hint().map(|hint| format!("Enter {hint}.")),
    }
}

/// The rule, and whether an answer is required. It may be empty.
pub fn guide(question: &Question) -> String {
    let is_required = question.required && !crate::form::is_consent(question);
    is_required.then(|| "Required.".to_owned()).into_iter().chain(rule(question)).collect::<Vec<_>>().join(" ")
}

/// "3 of 7", with the number that the question has in the result. Nothing in a form of one question.
pub fn place(form: &Form, question: QuestionIndex) -> Option<String> {
    (form.questions.len() > 1).then(|| format!("{} of {}", question.number(), form.questions.len()))
}

/// How many options there are, or match. Nothing before a remote list has loaded.
pub fn option_count(list: &OptionList) -> Option<String> {
    match (list.remote(), list.rows().len()) {
        (Some(remote), _) => (remote.revision > 0).then(|| remote.count()),
        (None, 0) => Some("no match".to_owned()),
        (None, matches) if list.is_filtered() => Some(format!("{matches} of {}", list.options().len())),
        (None, _) => Some(format!("{} options", list.options().len())),
    }
}

/// A place of a ranking, from 0, as "1st".
pub fn ordinal(place: usize) -> String {
    let suffix = match ((place + 1) % 10, (place + 1) % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", place + 1)
}

/// "potato · Claude Code", with a task and a branch between them. A narrow line loses its end.
pub fn asker(round: &Round) -> String {
    let parts =
        [round.project_name()].into_iter().chain(round.agent_labels()).chain([one_line(&clean(&round.origin().host))]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
