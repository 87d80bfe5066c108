//! The page's HTML. An element with the class `part` is empty here, and gets its children from each view.
//!
//! Each control has `autocomplete="off"`, or on Back the browser would put its own older value over the draft's.

pub mod id;
mod list;
mod notice;
mod question;

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

pub use list::List;
pub use notice::notices;
pub use question::{iso, problem};

use super::{ASSETS, PageState, image_name};
use crate::answer::AnswerState;
use crate::config::Review;
use crate::form::limits;
use crate::markup;
use crate::session::{DIGIT_PAUSE, FIRST_KEYS, Problem, Session, Slot, wording};

fn head(title: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        link rel="icon" href="/assets/icon.svg";
        link rel="stylesheet" href="/assets/page.css";
    }
}

pub fn refusal() -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head { (head("This link does not work")) }
            body { main { .card {
                h1 { "This link does not work" }
                p { "A link works in the first browser that opens it, and only until its questions are answered." }
                p.muted { "If the agent is still waiting, " code { "ask-user-more answer --web" } " makes a new one." }
            } } }
        }
    }
}

pub fn page(state: &PageState) -> Markup {
    let (form, origin) = (state.session.form(), state.session.round().origin());
    let start = json!({
        "view": state.view(0, None),
        "textBytes": limits::TEXT_BYTES,
        "imageBytes": limits::IMAGE_BYTES,
        "digitPauseMs": DIGIT_PAUSE.as_millis(),
        "firstKeysMs": FIRST_KEYS.as_millis(),
    });
    let has_previews = form.choices().any(|choice| question::has_previews(&choice.options));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (head(&format!("{} · {}", form.summary(), origin.project_name())))
                @for (name, ..) in ASSETS.iter().filter(|(name, ..)| name.ends_with(".js")) {
                    script type="module" src={ "/assets/" (name) } {}
                }
            }
            body data-start=(start) { main.wide[has_previews] {
                header {
                    p.origin {
                        "Asked " @if !origin.host.is_empty() { "by " strong { (origin.host) } " " }
                        "in " strong title=(origin.project.display()) { (origin.project_name()) }
                    }
                    h1 {
                        @match form.questions.len() {
                            _ if !form.title.is_empty() => (form.title),
                            1 => "A question for you",
                            _ => "Questions for you",
                        }
                    }
                }
                noscript { p.notice { "This form needs JavaScript." } }
                #notice.part tabindex="-1" role="status" {}
                (notice::lost()) (notice::inert()) (notice::late())
                .part.prose.context { (markup::html(&form.context)) }
                #form {
                    @for position in form.indexes() { (question::question(&state.session, position)) }
                    (closing(state))
                }
                (cancel())
            } }
        }
    }
}

/// What belongs to the whole round, and the ways to end it.
fn closing(state: &PageState) -> Markup {
    let settings = &state.options.settings;
    let recommends = state.session.form().choices().any(|choice| choice.options.recommended().next().is_some());
    html! {
        .card {
            label.eyebrow for="remark" { "Anything else?" }
            textarea #remark data-do="remark" rows="2" placeholder="A note on all of this"
                autocomplete="off" aria-describedby="remark-problem" {}
            #images.part.images {}
            .buttons.attach {
                label.button {
                    "Attach images"
                    input #attach.unseen type="file" multiple accept="image/png,image/jpeg,image/gif,image/webp";
                }
                span.hint { "or paste or drop a screenshot" }
            }
            #remark-problem.problem.part role="alert" {}
            details open[settings.review == Review::Always] {
                summary { "What the agent will get" }
                pre #review.answers {}
            }
        }
        @if settings.hints {
            p.keys.hint {
                kbd { "1" } "–" kbd { "9" } " pick · " kbd { "↑" } " " kbd { "↓" } " move · " kbd { "Enter" } " pick and go on · "
                "type an option's name or your own words · " kbd { "Ctrl/⌘ Enter" } " send"
            }
        }
        .bar.buttons {
            #progress.hint role="status" {}
            @if recommends { button data-do="recommend" { "Use recommendations" } }
            button data-do="elaborate" title="Sends your notes and answers so far, and asks the agent to explain first" {
                "Ask for an explanation"
            }
            button #ask-cancel { "Cancel" }
            button #send.primary data-do="send" aria-keyshortcuts="Control+Enter Meta+Enter" { "Send" }
        }
    }
}

fn cancel() -> Markup {
    html! {
        dialog #cancel aria-labelledby="cancel-title" {
            h2 #cancel-title { (wording::CONFIRM_CANCEL) }
            p.muted { "The agent is told that you made no choice. It gets your reason, and nothing else from this page." }
            textarea #reason data-do="reason" autocomplete="off" rows="2" aria-label="Reason" placeholder="Reason (optional)" maxlength=(limits::TEXT_BYTES) {}
            .buttons {
                button { "Keep answering" }
                button.primary data-do="cancel" { "Cancel the questions" }
            }
        }
    }
}

/// Always in view on a wide screen, unlike the notices.
pub fn progress(session: &Session) -> Markup {
    let draft = session.draft();
    if session.is_abandoned() {
        return html! { strong { "No agent is waiting" } };
    }
    let count = |state| draft.asked().filter(|&question| draft.state(question) == state).count();
    let (answered, defaults) = (count(AnswerState::Answered), count(AnswerState::Default));
    html! { span {
        (answered) " of " (draft.asked().count()) " answered"
        @if defaults > 0 { ", " (defaults) " by default" }
        @match draft.images().len() { 0 => {}, 1 => ", 1 image", images => { ", " (images) " images" } }
    } }
}

pub fn images(session: &Session) -> impl Iterator<Item = Markup> {
    session.draft().images().iter().map(image_name).zip(1..).map(|(name, number)| {
        html! {
            div {
                img src={ "image/" (name) } alt={ "Image " (number) };
                button.quiet data-do="detach" value=(name) aria-label={ "Remove image " (number) } { "Remove" }
            }
        }
    })
}

pub fn remark_problems(session: &Session) -> impl Iterator<Item = Markup> {
    let too_long = session.is_too_long(Slot::RoundNote).then(|| Problem::TooLong.to_string());
    too_long.into_iter().chain(session.refused_images().iter().cloned()).map(|why| html! { p { (why) } })
}
