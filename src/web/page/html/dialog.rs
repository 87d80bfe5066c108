//! The page's dialogs. The session opens the first two. The one that compares previews is the script's own.

use maud::{Markup, html};

use super::id;
use crate::form::{limits, shortened};
use crate::session::{Dialog, Session, review, wording};

pub fn dialogs(session: &Session) -> Markup {
    html! { (cancel(session)) (explain()) (compare()) }
}

/// The question that an explanation is being asked for.
pub fn explanation_subject(session: &Session) -> Option<Markup> {
    let question = session.question().filter(|_| session.dialog() == Some(Dialog::Explain))?;
    Some(
        html! { span { (crate::markup::plain_html(&review::without_markdown(&shortened(&session.form()[question].text, 1000)))) } },
    )
}

fn cancel(session: &Session) -> Markup {
    html! {
        dialog #cancel aria-labelledby="cancel-title" {
            h2 #cancel-title { (wording::CONFIRM_CANCEL) }
            p.muted { (wording::if_cancelled(session.round())) }
            textarea #reason data-do="write" data-stop autocomplete="off" rows="2" aria-label="Reason" placeholder="Reason (optional)" maxlength=(limits::TEXT_BYTES) {}
            #reason-problem.problem.part role="alert" {}
            .buttons {
                button #keep data-stop data-do="key" value="back" { "Keep answering" }
                button.primary id=(id::CONFIRM_CANCEL) data-stop data-do="cancel" { "Cancel the questions" }
                @if session.can_chat() { button id=(id::CHAT_INSTEAD) data-stop data-do="press" { (wording::CHAT) } }
                @if session.can_postpone() { button id=(id::LATER_INSTEAD) data-stop data-do="later" { (wording::LATER) } }
            }
        }
    }
}

fn explain() -> Markup {
    html! {
        dialog #explain aria-labelledby="explain-title" {
            h2 #explain-title { (wording::WHAT_TO_EXPLAIN) }
            p #explain-subject.part {}
            p.muted { (wording::AFTER_EXPLAINING) }
            textarea #to-explain data-do="write" data-stop autocomplete="off" rows="2" aria-labelledby="explain-title"
                placeholder="A word, an option, or how the options differ" {}
            #to-explain-problem.problem.part role="alert" {}
            .buttons {
                button data-do="key" value="back" { "Keep answering" }
                button.primary id=(id::CONFIRM_EXPLAIN) data-do="explain" aria-keyshortcuts="Control+Enter Meta+Enter" { "Ask the agent" }
            }
        }
    }
}

/// The script gives it the question's title, and a column for each preview.
fn compare() -> Markup {
    html! {
        dialog #compare aria-labelledby="compare-title" {
            .buttons { h2 #compare-title {} button data-closes { "Close" } }
            .columns {}
            template { section.column {
                .buttons { h3 {} button.quiet.hide { "Hide" } button.choose { "Pick" } }
                .preview-text role="group" tabindex="0" {}
            } }
        }
    }
}
