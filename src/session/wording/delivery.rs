//! The words for how a form has ended, and for where its answers stand on their way to the agent.

use crate::answer::{Outcome, Status};
use crate::form::{clean, one_line, shortened};
use crate::round::{Delivery, Round};
use crate::session::{Cause, Ending, review};

pub const WITH_NEXT_PROMPT: &str = "Your answers go to the agent with your next message";
const EARLIER_STAND: &str = "The answers that you sent before stand, and the agent is told nothing.";
/// It stays true after the delivery, for a page whose server has gone by then.
const SAVED: &str = "Saved for the agent";
const CORRECTED_CHARACTERS: usize = 80;

/// A title, and sentences that also do without it.
pub fn ending(Ending { cause, found, .. }: &Ending) -> (&'static str, String) {
    let (title, message) = match (cause, found) {
        (Cause::Here(outcome, delivery), _) if outcome.was_sent() => return of_sent(outcome.status, delivery),
        (Cause::Here(_, Delivery::Unchanged), _) => ("Nothing was changed", EARLIER_STAND),
        (Cause::Here(_, Delivery::Saved | Delivery::Failed(_)), _) => ("Cancelled", "No agent was waiting to be told."),
        (Cause::Here(..), _) => ("Cancelled", "The agent is told that you made no choice."),
        (Cause::Elsewhere(Outcome { status: Status::Timeout, .. }), _) => {
            ("The time limit has passed", "The time for this form ran out.")
        }
        (Cause::Elsewhere(outcome), Some(delivery)) if outcome.was_sent() => {
            return ("Already answered", format!("This has been answered. {}", of_sent(outcome.status, delivery).1));
        }
        (Cause::Elsewhere(outcome), None) if outcome.was_sent() => {
            ("Answered elsewhere", "This was answered elsewhere.")
        }
        (Cause::Elsewhere(Outcome { note, .. }), found) => {
            let (title, sentence) = match found {
                Some(_) => ("Already cancelled", "This has been cancelled."),
                None => ("Cancelled elsewhere", "This was cancelled elsewhere."),
            };
            let reason = note.as_ref().map(|reason| format!(" The reason: {}", clean(reason)));
            return (title, format!("{sentence}{}", reason.unwrap_or_default()));
        }
        (Cause::Left(_), _) => ("Still waiting", "The questions keep waiting, with what you have typed."),
        (Cause::GivenBack, _) => ("Back in the terminal", "The form is back in the terminal, with your answers."),
        (Cause::Later, _) => {
            ("Left for later", "The agent goes on. The questions keep waiting, with what you have typed.")
        }
        (Cause::Withdrawn, _) => ("The agent has stopped waiting", "The agent has stopped waiting."),
    };
    (title, message.to_owned())
}

fn of_sent(status: Status, delivery: &Delivery) -> (&'static str, String) {
    let (title, message) = match delivery {
        Delivery::Received if status == Status::Elaborate => {
            ("Sent, with a request to explain", "The agent has your request.")
        }
        Delivery::Received if status == Status::Chat => {
            ("Go on in the chat", "The agent has your answers so far, and waits for your message.")
        }
        Delivery::Received => ("Sent", "The agent has your answers."),
        Delivery::Forwarded => ("Sent", "Your answers are on their way to the agent, as a message."),
        Delivery::WithNextPrompt => (SAVED, "The agent gets your answers when you next write to it."),
        Delivery::Held => (SAVED, "The agent gets your answers when you resume its conversation."),
        Delivery::OffBranch => (SAVED, "The agent gets your answers when you go back to the branch that asked."),
        Delivery::Fetchable => (SAVED, "Tell the agent that you have answered, and it will get your answers."),
        Delivery::Saved => (
            "Saved, but not received",
            "Your answers are saved, but the agent has not received them. Copy them into the chat.",
        ),
        Delivery::Replaced => ("Corrected since", "You have corrected these answers, and only the later ones count."),
        Delivery::Unchanged => ("Nothing was changed", "Nothing was changed, so the agent is told nothing."),
        Delivery::Late => ("Answered elsewhere", "This was answered elsewhere."),
        Delivery::Failed(why) => {
            return (
                "Not sent",
                format!("Your answers could not be saved or passed on: {why}. Copy them into the chat."),
            );
        }
    };
    (title, message.to_owned())
}

/// What has become of answers that a host was to hand to its agent.
pub fn forwarded(round: &Round) -> String {
    let host = one_line(&clean(&round.origin().host));
    match round.prospect() {
        Delivery::Received => format!("Delivered to {host}."),
        Delivery::Forwarded => format!("Your answers are on their way to {host}."),
        other => of_sent(Status::Answered, &other).1,
    }
}

pub fn abandoned(round: &Round) -> &'static str {
    match round.prospect() {
        Delivery::Forwarded => "The agent has stopped waiting. What you send goes to it as a message.",
        _ => "The agent has stopped waiting. What you send will be saved.",
    }
}

/// For a round whose agent has stopped waiting.
pub fn if_sent(round: &Round) -> &'static str {
    match round.prospect() {
        Delivery::Forwarded => "You can still send. Your answers then go to it as a message.",
        Delivery::Saved => "You can still send. Your answers are then saved, and you can copy them into the chat.",
        _ => "You can still send. Your answers are then saved until it can get them.",
    }
}

pub fn if_cancelled(round: &Round) -> &'static str {
    match round.corrects() {
        Some(_) => EARLIER_STAND,
        None => "The agent is told that you made no choice. It gets your reason, and nothing else from this page.",
    }
}

/// Says that the form is a correction, and of what.
pub fn correction(round: &Round) -> Option<String> {
    let sent = round.corrected_outcome().filter(Outcome::was_sent)?;
    let answers = sent.answers.iter().map(|answer| review::Row::new("", answer).answer).filter(|it| !it.is_empty());
    Some(match shortened(&one_line(&answers.collect::<Vec<_>>().join("; ")), CORRECTED_CHARACTERS) {
        said if said.is_empty() => "This is a correction of a form that you sent blank.".into(),
        said => format!("This is a correction. You had sent: {said}"),
    })
}

/// In place of the ending's `message`, while the host has a form for the same round on show.
pub fn still_open(cause: &Cause, message: &str, host: &str) -> String {
    let host = Some(one_line(&clean(host))).filter(|host| !host.is_empty()).unwrap_or_else(|| "The host".to_owned());
    // The agent may be blocked on that form, and so has nothing yet.
    let start = if matches!(cause, Cause::Here(_, Delivery::Received)) { "Your reply is saved." } else { message };
    format!("{start} {host} still shows its own form. Dismiss that, since the agent may be waiting for it.")
}

/// For a host's status line. Nothing, if no round waits.
pub fn waiting_rounds(count: usize) -> Option<String> {
    let (forms, verb) = if count == 1 { ("question", "waits") } else { ("questions", "wait") };
    (count > 0).then(|| format!("{count} {forms} {verb} for you · /questions"))
}
