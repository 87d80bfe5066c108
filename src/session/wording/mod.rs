//! Chooses the words that every surface shares. Those for problems are with [`super::Problem`].

mod delivery;
mod keys;

use std::fmt::Display;

pub use self::delivery::{abandoned, forwarded, if_cancelled, if_sent, waiting_rounds};
pub(super) use self::delivery::{correction, ending, still_open};
pub use self::keys::{enter, enter_beside_pick};
pub(super) use self::keys::{line, what_enter_takes};
use super::{OptionList, Slot, review};
use crate::answer::Draft;
use crate::form::{Form, Kind, Question, QuestionIndex, clean, one_line, shortened};
use crate::round::Round;

/// Introduces a text that has given way to another.
pub fn other_text(draft: &Draft, slot: Slot) -> String {
    t!("also-typed-for-label", label = review::as_label(&review::name_of(draft, slot)))
}

pub(super) fn not_attached(name: &str, why: &impl Display) -> String {
    let name = shortened(&one_line(&clean(name)), 80);
    t!("was-not-attached", why, name = if name.is_empty() { t!("a-file") } else { &name })
}

/// What the question takes: "Enter a number, 1 to 9."
pub fn rule(question: &Question) -> Option<String> {
    match &question.kind {
        Kind::Confirm(_) | Kind::Single(_) | Kind::Rows(_) => None,
        Kind::Rank(_, count) => Some(match count.describe() {
            Some(bounds) => t!("rank-bounds-pick-them-in-order", bounds),
            None => t!("rank-these-pick-them-in-order").into(),
        }),
        Kind::Multi(_, count) => count.describe().map(|bounds| t!("pick-bounds", bounds)),
        Kind::Field(field) => field.input.hint(),
    }
}

/// The rule, and whether an answer is required. It may be empty.
pub fn guide(question: &Question) -> String {
    let is_required = question.required && !crate::form::is_consent(question);
    is_required.then(|| t!("required").to_owned()).into_iter().chain(rule(question)).collect::<Vec<_>>().join(" ")
}

/// "3 of 7", with the number that the question has in the result. `None` in a form of one question.
pub fn place(form: &Form, question: QuestionIndex) -> Option<String> {
    (form.questions.len() > 1).then(|| t!("number-of-total", number = question.number(), total = form.questions.len()))
}

/// How many options there are, or match. `None` before a remote list has loaded.
pub fn option_count(list: &OptionList) -> Option<String> {
    match (list.remote(), list.rows().len()) {
        (Some(remote), _) => (remote.revision > 0).then(|| remote.count()),
        (None, 0) => Some(t!("no-match").to_owned()),
        (None, matches) if list.is_filtered() => {
            Some(t!("number-of-total", number = matches, total = list.options().len()))
        }
        (None, _) => Some(t!("count-options", count = list.options().len())),
    }
}

/// A place of a ranking, from 0, as "1st".
pub fn ordinal(place: usize) -> String {
    t!("ordinal", count = place + 1)
}

/// "potato · Claude Code", with a task and a branch between them. A narrow line loses its end.
pub fn asker(round: &Round) -> String {
    let parts = [round.project_name()].into_iter().chain(round.agent_labels()).chain([round.origin().shown_host()]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
