//! The bar at the foot of the window: the keys, the progress, and the ways to end the round.

use maud::{Markup, html};

use crate::answer::AnswerState;
use crate::config::Settings;
use crate::form::QuestionIndex;
use crate::session::{Session, wording};

pub fn bar(session: &Session, settings: &Settings) -> Markup {
    let recommends = session.form().choices().any(|choice| choice.options.recommended().next().is_some())
        || session.form().questions.iter().any(|it| it.table().is_some_and(|table| table.has_recommendation()));
    html! {
        #bar.bar {
            #refused.problem.part role="alert" {}
            @if settings.hints {
                .keys.hint {
                    p #keys {}
                    (hint(&["Ctrl/⌘ Enter"], "send"))
                    template #field-keys { (hint(&["Enter"], "go on")) (hint(&["Shift Enter"], "new line")) }
                    template #long-field-keys { (hint(&["Enter"], "new line")) (hint(&["Tab"], "leave the field")) }
                }
            }
            .buttons {
                #progress.hint role="status" {}
                @if recommends { button data-do="recommend" { "Use recommendations" } }
                @if session.has_agent() { button data-opens="explain" { (wording::ASK_TO_EXPLAIN) } }
                @if session.can_postpone() {
                    button data-do="later" title="Lets the agent go on. The questions keep waiting" { "Later" }
                }
                button data-opens="cancel" { "Cancel" }
                button #send.primary data-do="send" aria-keyshortcuts="Control+Enter Meta+Enter" { "Send" }
            }
        }
    }
}

fn hint(keys: &[&str], does: &str) -> Markup {
    html! { span { @for key in keys { kbd { (key) } " " } (does) } }
}

/// What the bar says while the focus is in this question. Those that do not fit are dropped from the end.
pub fn keys(session: &Session, position: QuestionIndex) -> Markup {
    let question = &session.form()[position];
    let is_multi = question.is_multi();
    html! { template.question-keys {
        @if let Some((table, state)) = session.table(position) {
            @if state.is_numbered() { (hint(&[&format!("1–{}", table.options.len())], "answer the row")) }
            @if table.has_recommendation() { (hint(&["Alt R"], "all recommended")) }
            (hint(&["Alt A"], "same for the rest")) (hint(&["Alt J"], "jump"))
            (hint(&["←", "→", "Enter"], "pick")) (hint(&[], "Type for a note"))
        } @else if let Some(list) = session.list(position).filter(|_| question.is_rank()) {
            @if list.is_numbered() { (hint(&[&format!("1–{}", list.options().len())], "rank")) }
            (hint(&["Enter"], "rank")) (hint(&["Shift ↑", "↓"], "move it")) (hint(&["→"], "go on"))
        } @else if let Some(list) = session.list(position) {
            @let digits = list.is_numbered().then(|| format!("1–{}", list.options().len()));
            @let picking: Vec<_> = digits.as_deref().into_iter().chain(is_multi.then_some("Space")).collect();
            @if list.is_long() { (hint(&[], "Type to filter")) }
            @if !picking.is_empty() { (hint(&picking, if is_multi { "tick" } else { "pick" })) }
            (hint(&["↑", "↓"], "move"))
            @if is_multi { (hint(&["→"], "go on")) } @else { (hint(&["Enter"], "pick and go on")) }
            @if !list.is_long() && session.takes_text(position) { (hint(&[], "Type your own answer")) }
            (hint(&["Shift Enter"], "note"))
            @if super::question::has_previews(list.options()) { (hint(&["PgDn"], "scroll the preview")) }
        }
    } }
}

pub fn progress(session: &Session) -> Markup {
    let draft = session.draft();
    if session.is_abandoned() {
        return html! { strong { "No agent is waiting" } };
    }
    let sound = || draft.asked().filter(|&question| session.problem(question).is_none());
    let count = |state| sound().filter(|&question| draft.state(question) == state).count();
    let (answered, defaults) = (count(AnswerState::Answered), count(AnswerState::Default));
    html! { span {
        (answered) " of " (draft.asked().count()) " answered"
        @if defaults > 0 { ", " (defaults) " by default" }
        @match draft.images().len() { 0 => {}, 1 => ", 1 image", images => { ", " (images) " images" } }
    } }
}

/// The files and the text that will not go out. They are named beside Send, since they can come from anywhere on the page.
pub fn left_out(session: &Session) -> impl Iterator<Item = Markup> {
    session.refused_images().iter().cloned().chain(session.passed_over()).map(|why| html! { p { (why) } })
}
