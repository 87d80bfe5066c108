//! The bar at the foot of the window: the keys, the progress, and the ways to end the round.

use maud::{Markup, html};

use super::hints::hint;
use super::{id, notice, question};
use crate::answer::AnswerState;
use crate::config::Settings;
use crate::form::QuestionIndex;
use crate::session::{Guard, Place, Session, Stop};

pub fn bar(session: &Session, settings: &Settings) -> Markup {
    let recommends = session.form().choices().any(|choice| choice.options.recommended().next().is_some())
        || session.form().questions.iter().any(|it| it.table().is_some_and(|table| table.has_recommendation()));
    let id = |stop| id::stop(Place::Review, stop);
    html! {
        #bar.bar {
            #refused.problem.part role="alert" {}
            @if settings.hints {
                .keys.hint {
                    p #keys {}
                    p.file-keys.at-lines {
                        (hint(&["Enter"], t!("hint-note"))) (hint(&["↑", "↓"], t!("hint-move")))
                        (hint(&["Shift ↑", "↓"], t!("hint-range"))) (hint(&["Esc"], t!("hint-back-to-answer")))
                        (hint(&["{", "}"], t!("hint-file"))) (hint(&["←", "→"], t!("hint-fold")))
                    }
                    p.file-keys.in-note {
                        (hint(&["Enter"], t!("hint-done"))) (hint(&["Shift Enter"], t!("hint-new-line")))
                    }
                    (hint(&["Ctrl/⌘ Enter"], t!("hint-send")))
                }
            }
            .buttons {
                #progress.hint role="status" {}
                span #undo.part {}
                @if recommends { button data-do="recommend" { (t!("use-recommendations")) } }
                @if session.has_agent() {
                    button id=(id(Stop::Explain)) data-stop data-do="press" { (t!("ask-for-explanation")) }
                }
                @if session.can_chat() {
                    button id=(id(Stop::Chat)) data-stop data-do="press" { (t!("reply-in-chat")) }
                }
                @if session.can_leave_for_later() {
                    button id=(id(Stop::Later)) data-stop data-do="later"
                        title=(t!("lets-agent-go-on")) { (t!("later")) }
                }
                button id=(id(Stop::Cancel)) data-stop data-do="ask-to-cancel" { (t!("cancel")) }
                button #send.primary data-stop data-do="send"
                    aria-keyshortcuts="Control+Enter Meta+Enter" { (t!("send")) }
            }
        }
    }
}

/// It stands where the person is: under their question, or in the bar.
pub fn undo(session: &Session, at: Option<QuestionIndex>) -> Option<Markup> {
    (session.can_undo() && session.question() == at)
        .then(|| html! { button.quiet.undo data-do="undo" { (t!("undo")) } })
}

pub fn progress(session: &Session) -> Markup {
    let draft = session.draft();
    if session.is_abandoned() {
        return html! { strong { (t!("no-agent-is-waiting")) } };
    }
    let blank_rows: usize = draft.asked().map(|question| draft.blank_rows(question).count()).sum();
    let is_whole = |&question: &QuestionIndex| draft.blank_rows(question).next().is_none();
    let sound = || draft.asked().filter(is_whole).filter(|&question| session.obstacle(question).is_none());
    let count = |state| sound().filter(|&question| draft.state(question) == state).count();
    let (answered, defaults) = (count(AnswerState::Answered), count(AnswerState::Default));
    html! { span {
        (t!("answered-of-total-answered", answered, total = draft.asked().count()))
        @if defaults > 0 { ", " (t!("count-by-default", count = defaults)) }
        @if blank_rows > 0 { ", " (t!("count-rows-blank", count = blank_rows)) }
        @if !draft.images().is_empty() { ", " (t!("count-images", count = draft.images().len())) }
    } }
}

pub fn dropped_send() -> Markup {
    html! { p { (t!("not-sent-connection-lost")) } }
}

/// The files and the typing that will not go out, and a refusal that belongs to no question. They are named beside Send,
/// since they can come from anywhere on the page.
pub fn left_out(session: &Session) -> impl Iterator<Item = Markup> {
    let refusal = session.refusal().filter(|_| session.question().is_none() && session.dialog().is_none());
    let stray = notice::stray(session).filter(|_| session.guard() != Guard::Inert && !session.is_over());
    let images = session.refused_images().iter().map(|why| html! { p { (why) } });
    images.chain(refusal.map(question::problem)).chain(stray)
}
