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
            h2 #cancel-title { (t!("cancel-without-answering")) }
            p.muted { (wording::if_cancelled(session.round())) }
            textarea #reason data-do="write" data-stop autocomplete="off" rows="2" aria-label=(t!("reason"))
                placeholder=(t!("reason-optional")) maxlength=(limits::TEXT_BYTES) {}
            #reason-problem.problem.part role="alert" {}
            .buttons {
                button #keep data-stop data-do="key" value="back" { (t!("keep-answering")) }
                button.primary id=(id::CONFIRM_CANCEL) data-stop data-do="cancel" { (t!("cancel-questions")) }
                @if session.can_chat() {
                    button id=(id::CHAT_INSTEAD) data-stop data-do="press" { (t!("reply-in-chat")) }
                }
                @if session.can_leave_for_later() {
                    button id=(id::LATER_INSTEAD) data-stop data-do="later" { (t!("answer-later")) }
                }
            }
        }
    }
}

fn explain() -> Markup {
    html! {
        dialog #explain aria-labelledby="explain-title" {
            h2 #explain-title { (t!("ask-what-to-explain")) }
            p #explain-subject.part {}
            p.muted { (t!("it-gets-your-answers-so-far")) }
            textarea #to-explain data-do="write" data-stop autocomplete="off" rows="2" aria-labelledby="explain-title"
                placeholder=(t!("word-option-or-how-options-differ")) {}
            #to-explain-problem.problem.part role="alert" {}
            .buttons {
                button data-do="key" value="back" { (t!("keep-answering")) }
                button.primary id=(id::CONFIRM_EXPLAIN) data-do="explain"
                    aria-keyshortcuts="Control+Enter Meta+Enter" { (t!("ask-agent")) }
            }
        }
    }
}

/// The script gives it the question's title, and a column for each preview.
fn compare() -> Markup {
    html! {
        dialog #compare aria-labelledby="compare-title" {
            .buttons { h2 #compare-title {} button data-closes { (t!("close")) } }
            .columns {}
            template { section.column {
                .buttons { h3 {} button.quiet.hide { (t!("hide")) } button.choose { (t!("pick")) } }
                .preview-text role="group" tabindex="0" {}
            } }
        }
    }
}
