//! The page's dialogs. A button with `data-opens` opens the one of that id, and one with `data-closes` closes it.

use maud::{Markup, html};

use crate::form::limits;
use crate::session::wording;

pub fn dialogs() -> Markup {
    html! { (cancel()) (explain()) (compare()) }
}

fn cancel() -> Markup {
    html! {
        dialog #cancel aria-labelledby="cancel-title" {
            h2 #cancel-title { (wording::CONFIRM_CANCEL) }
            p.muted { "The agent is told that you made no choice. It gets your reason, and nothing else from this page." }
            textarea #reason data-do="reason" autocomplete="off" rows="2" aria-label="Reason" placeholder="Reason (optional)" maxlength=(limits::TEXT_BYTES) {}
            .buttons {
                button data-closes { "Keep answering" }
                button.primary data-closes data-do="cancel" { "Cancel the questions" }
            }
        }
    }
}

fn explain() -> Markup {
    html! {
        dialog #explain aria-labelledby="explain-title" {
            h2 #explain-title { (wording::WHAT_TO_EXPLAIN) }
            p #explain-subject.part {}
            p.muted { "It gets your answers so far, explains, and then asks again what is still open." }
            textarea #to-explain data-do="toexplain" autocomplete="off" rows="2" aria-labelledby="explain-title"
                placeholder="A word, an option, or how the options differ" {}
            #to-explain-problem.problem.part role="alert" {}
            .buttons {
                button data-closes { "Keep answering" }
                button.primary data-closes data-do="elaborate" aria-keyshortcuts="Control+Enter Meta+Enter" { "Ask the agent" }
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
