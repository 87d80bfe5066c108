//! The words for how a form has ended, and for where its answers stand on their way to the agent.

use crate::answer::{Outcome, Status};
use crate::form::{clean, one_line, shortened};
use crate::round::{Delivery, Round};
use crate::session::{Cause, Ending, review};

const CORRECTED_CHARACTERS: usize = 80;

/// A title, and sentences that also do without it.
pub fn ending(Ending { cause, found, .. }: &Ending) -> (&'static str, String) {
    let (title, message) = match (cause, found) {
        (Cause::Here(outcome, delivery), _) if outcome.was_sent() => return of_sent(outcome.status, delivery),
        (Cause::Here(_, Delivery::Unchanged), _) => {
            (t!("nothing-was-changed"), t!("answers-that-you-sent-before-stand"))
        }
        (Cause::Here(_, Delivery::Saved | Delivery::Failed(_)), _) => {
            (t!("cancelled"), t!("no-agent-was-waiting-to-be-told"))
        }
        (Cause::Here(..), _) => (t!("cancelled"), t!("agent-is-told-of-no-choice")),
        (Cause::Elsewhere(Outcome { status: Status::Timeout, .. }), _) => {
            (t!("time-limit-has-passed"), t!("time-for-this-form-ran-out"))
        }
        (Cause::Elsewhere(outcome), Some(delivery)) if outcome.was_sent() => {
            return (
                t!("already-answered"),
                format!("{} {}", t!("this-has-been-answered"), of_sent(outcome.status, delivery).1),
            );
        }
        (Cause::Elsewhere(outcome), None) if outcome.was_sent() => {
            (t!("answered-elsewhere"), t!("this-was-answered-elsewhere"))
        }
        (Cause::Elsewhere(Outcome { note, .. }), found) => {
            let (title, sentence) = match found {
                Some(_) => (t!("already-cancelled"), t!("this-has-been-cancelled")),
                None => (t!("cancelled-elsewhere"), t!("this-was-cancelled-elsewhere")),
            };
            let reason = note.as_ref().map(|reason| format!(" {}", t!("the-reason", reason = clean(reason))));
            return (title, format!("{sentence}{}", reason.unwrap_or_default()));
        }
        (Cause::Left(_), _) => (t!("still-waiting"), t!("questions-keep-waiting")),
        (Cause::GivenBack, _) => (t!("back-in-terminal"), t!("form-is-back-in-terminal")),
        (Cause::Later, _) => (t!("left-for-later"), t!("agent-goes-on-questions-wait")),
        (Cause::TakenDown, _) => (t!("agent-has-stopped-waiting"), t!("agent-has-stopped-waiting-sentence")),
    };
    (title, message.to_owned())
}

fn of_sent(status: Status, delivery: &Delivery) -> (&'static str, String) {
    let (title, message) = match delivery {
        Delivery::Received if status == Status::Explain => {
            (t!("sent-with-request-to-explain"), t!("request-has-been-sent"))
        }
        Delivery::Received if status == Status::Chat => (t!("go-on-in-chat"), t!("answers-so-far-have-been-sent")),
        Delivery::Received => (t!("sent"), t!("answers-have-been-sent")),
        Delivery::Forwarded => (t!("sent"), t!("your-answers-are-on-their-way")),
        Delivery::WithNextPrompt => (t!("saved-for-agent"), t!("delivered-with-next-prompt")),
        Delivery::Held => (t!("saved-for-agent"), t!("delivered-on-resume")),
        Delivery::OffBranch => (t!("saved-for-agent"), t!("delivered-on-branch")),
        Delivery::Fetchable => (t!("saved-for-agent"), t!("tell-agent-that-you-have-answered")),
        Delivery::Saved => (t!("saved-but-not-received"), t!("saved-copy-into-chat")),
        Delivery::Replaced => (t!("corrected-since"), t!("you-have-corrected-these-answers")),
        Delivery::Unchanged => (t!("nothing-was-changed"), t!("nothing-changed-nothing-told")),
        Delivery::Late => (t!("answered-elsewhere"), t!("this-was-answered-elsewhere")),
        Delivery::Failed(why) => {
            return (t!("not-sent"), t!("your-answers-could-not-be-saved", why));
        }
    };
    (title, message.to_owned())
}

/// What has become of answers that a host was to hand to its agent.
pub fn forwarded(round: &Round) -> String {
    let host = round.origin().shown_host();
    match round.delivery() {
        Delivery::Received => t!("delivered-to-host", host),
        Delivery::Forwarded => t!("on-their-way-to-host", host),
        other => of_sent(Status::Answered, &other).1,
    }
}

pub fn abandoned(round: &Round) -> &'static str {
    match round.delivery() {
        Delivery::Forwarded => t!("abandoned-goes-as-message"),
        _ => t!("abandoned-is-saved"),
    }
}

/// For a round whose agent has stopped waiting.
pub fn if_sent(round: &Round) -> &'static str {
    match round.delivery() {
        Delivery::Forwarded => t!("if-sent-goes-as-message"),
        Delivery::Saved => t!("if-sent-can-be-copied"),
        _ => t!("if-sent-is-saved"),
    }
}

pub fn if_cancelled(round: &Round) -> &'static str {
    match round.corrects() {
        Some(_) => t!("answers-that-you-sent-before-stand"),
        None => t!("if-cancelled"),
    }
}

/// Says that the form is a correction, and of what.
pub fn correction(round: &Round) -> Option<String> {
    let sent = round.corrected_outcome().filter(Outcome::was_sent)?;
    let answers =
        sent.answers.iter().map(|answer| review::AnswerRow::new("", answer).answer).filter(|it| !it.is_empty());
    Some(match shortened(&one_line(&answers.collect::<Vec<_>>().join("; ")), CORRECTED_CHARACTERS) {
        said if said.is_empty() => t!("correction-of-blank-form").into(),
        said => t!("this-is-correction", said),
    })
}

/// In place of the ending's `message`, while the host has a form for the same round on show.
pub fn still_open(cause: &Cause, message: &str, host: &str) -> String {
    let host =
        Some(one_line(&clean(host))).filter(|host| !host.is_empty()).unwrap_or_else(|| t!("the-host").to_owned());
    // The agent may be blocked on that form, and so has nothing yet.
    let start = if matches!(cause, Cause::Here(_, Delivery::Received)) { t!("your-reply-is-saved") } else { message };
    format!("{start} {}", t!("host-still-shows-its-own-form", host))
}

/// For a host's status line. `None`, if no round waits.
pub fn waiting_rounds(count: usize) -> Option<String> {
    (count > 0).then(|| t!("questions-wait-for-you", count))
}
