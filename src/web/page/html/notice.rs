//! What the page says about the round as a whole: that it is over and how, or that something needs attention.

use maud::{Markup, html};

use crate::answer::{self, Draft, Outcome, Status};
use crate::round::{Delivery, State};
use crate::web::page::session::{Ending, Session};

/// `unsent` is the draft as the agent would get it, if it holds any work.
pub fn notices(session: &Session, unsent: Option<&str>) -> Vec<Markup> {
    if let Some(ending) = &session.ending {
        return vec![ended(ending, unsent)];
    }
    let unattended = (session.round.state() == State::Unattended).then(|| {
        html! { .notice {
            h2 { "The agent has stopped waiting" }
            p { "You can still send. Your answers are then saved, and you can copy them into the chat." }
        } }
    });
    let storage = session.round.storage_problem().map(|problem| html! { p.notice.hint { (problem) } });
    [unattended, session.earlier.as_ref().map(offer), storage].into_iter().flatten().collect()
}

fn offer(earlier: &Draft) -> Markup {
    html! { .notice {
        h2 { "You started on these questions before" }
        details { summary { "See that draft" } pre.answers { (answer::format(&earlier.preview())) } }
        .buttons { button data-do="restore" { "Restore it" } button data-do="dismiss" { "Start afresh" } }
    } }
}

fn ended(ending: &Ending, unsent: Option<&str>) -> Markup {
    const NOT_SENT: &str = "Nothing on this page was sent.";
    let (title, detail) = match ending {
        Ending::Here(outcome, _) if !outcome.was_sent() => ("Cancelled", "The agent is told that you made no choice."),
        Ending::Here(outcome, Delivery::Received) => return received(outcome),
        Ending::Here(outcome, Delivery::Saved) => {
            let detail = "The agent had stopped waiting. Copy your answers into the chat.";
            return notice("Saved, but not received", detail, Some(&answer::format(outcome)));
        }
        Ending::Here(outcome, Delivery::Failed(why)) => {
            let detail = format!("Your answers could not be saved: {why}. Copy them into the chat.");
            return notice("Not sent", &detail, Some(&answer::format(outcome)));
        }
        Ending::Elsewhere(Outcome { status: Status::Timeout, .. }) => ("The time limit has passed", NOT_SENT),
        Ending::Elsewhere(outcome) if !outcome.was_sent() => {
            let reason = outcome.note.as_ref().map(|reason| format!(" The reason: {reason}")).unwrap_or_default();
            return notice("Cancelled elsewhere", &format!("{NOT_SENT}{reason}"), unsent);
        }
        Ending::Elsewhere(_) | Ending::Here(_, Delivery::Late) => ("Answered elsewhere", NOT_SENT),
        Ending::Withdrawn => ("The agent has stopped waiting", NOT_SENT),
    };
    notice(title, detail, unsent)
}

fn received(outcome: &Outcome) -> Markup {
    html! { .notice.good {
        h2 { @if outcome.status == Status::Elaborate { "Sent, with a request to explain" } @else { "Sent" } }
        p { "The agent has this. You can close the tab." }
        pre.answers { (answer::format(outcome)) }
    } }
}

fn notice(title: &str, detail: &str, to_copy: Option<&str>) -> Markup {
    html! { .notice { h2 { (title) } p { (detail) } @if let Some(text) = to_copy { (copy(text)) } } }
}

/// The script shows this one and fills it in, since by then the server cannot.
pub fn lost() -> Markup {
    html! { #lost.notice role="alert" hidden {
        h2 { "The connection to the agent is lost" }
        p { "This page keeps trying. Do not reload it: if nothing changes, copy your answers into the chat." }
        (copy(""))
    } }
}

fn copy(text: &str) -> Markup {
    html! {
        textarea.long readonly aria-label="Your answers" { (text) }
        .buttons { button.copy { "Copy the answers" } }
    }
}
