//! The words for the person that every surface shares. Those for problems are with [`super::Problem`].

mod keys;

use std::fmt::Display;

pub use self::keys::{enter, enter_beside_pick};
pub(super) use self::keys::{line, what_enter_takes};
use super::{Cause, OptionList, Slot, review};
use crate::answer::{Draft, Outcome, Status};
use crate::form::{Form, Kind, Question, QuestionIndex, clean, one_line, shortened};
use crate::round::{Delivery, Origin, Round};

pub const WITH_NEXT_PROMPT: &str = "Your answers go to the agent with your next message";
pub const LATER: &str = "Answer later";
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

/// A title, and sentences that also do without it.
pub(super) fn ending(cause: &Cause) -> (&'static str, String) {
    let (title, message) = match cause {
        Cause::Here(outcome, _) if !outcome.was_sent() => ("Cancelled", "The agent is told that you made no choice."),
        Cause::Here(_, Delivery::Saved) => (
            "Saved, but not received",
            "Your answers are saved, but the agent has not received them. Copy them into the chat.",
        ),
        Cause::Here(_, Delivery::Held) => (
            "Saved, not yet delivered",
            "The agent gets your answers when you next write to it, or resume its conversation.",
        ),
        Cause::Here(_, Delivery::Fetchable) => {
            ("Saved, not yet delivered", "Tell the agent that you have answered, and it will fetch your answers.")
        }
        Cause::Here(_, Delivery::Forwarded) => ("Sent", "Your answers are on their way to the agent, as a message."),
        Cause::Here(_, Delivery::Failed(why)) => {
            return (
                "Not sent",
                format!("Your answers could not be saved or passed on: {why}. Copy them into the chat."),
            );
        }
        Cause::Here(Outcome { status: Status::Elaborate, .. }, _) => {
            ("Sent, with a request to explain", "The agent has your request.")
        }
        Cause::Here(..) => ("Sent", "The agent has your answers."),
        Cause::Elsewhere(Outcome { status: Status::Timeout, .. }) => {
            ("The time limit has passed", "The time for this form ran out.")
        }
        Cause::Elsewhere(outcome) if outcome.was_sent() => ("Answered elsewhere", "This was answered elsewhere."),
        Cause::Elsewhere(Outcome { note: Some(reason), .. }) => {
            return ("Cancelled elsewhere", format!("This was cancelled elsewhere. The reason: {}", clean(reason)));
        }
        Cause::Elsewhere(_) => ("Cancelled elsewhere", "This was cancelled elsewhere."),
        Cause::Left(_) => ("Still waiting", "The questions keep waiting, with what you have typed."),
        Cause::GivenBack => ("Back in the terminal", "The form is back in the terminal, with your answers."),
        Cause::Later => ("Left for later", "The agent goes on. The questions keep waiting, with what you have typed."),
        Cause::Withdrawn => ("The agent has stopped waiting", "The agent has stopped waiting."),
    };
    (title, message.to_owned())
}

pub fn abandoned(round: &Round) -> &'static str {
    match round.prospect() {
        Delivery::Forwarded => "The agent has stopped waiting. What you send goes to it as a message.",
        _ => "The agent has stopped waiting. What you send will be saved.",
    }
}

/// In place of the ending's `message`, while the host has a form for the same round on show.
pub(super) fn still_open(cause: &Cause, message: &str, host: &str) -> String {
    let host = Some(one_line(&clean(host))).filter(|host| !host.is_empty()).unwrap_or_else(|| "The host".to_owned());
    // The agent may be blocked on that form, and so has nothing yet.
    let start = if matches!(cause, Cause::Here(_, Delivery::Received)) { "Your reply is saved." } else { message };
    format!("{start} {host} still shows its own form. Dismiss that, since the agent may be waiting for it.")
}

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

/// "potato · Claude Code".
pub fn asker(origin: &Origin) -> String {
    let parts = [origin.project_name(), one_line(&clean(&origin.host))];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// For a host's status line. Nothing, if no round waits.
pub fn waiting_rounds(count: usize) -> Option<String> {
    let (forms, verb) = if count == 1 { ("question", "waits") } else { ("questions", "wait") };
    (count > 0).then(|| format!("{count} {forms} {verb} for you · /questions"))
}

/// What has become of answers that a host was to hand to its agent.
pub fn forwarded(round: &Round) -> String {
    let state = if round.is_delivered() { "Delivered to" } else { "Your answers are on their way to" };
    format!("{state} {}.", one_line(&clean(&round.origin().host)))
}
