//! The bar at the foot of the window: the keys, the progress, and the ways to end the round.

use maud::{Markup, html};

use super::hints::hint;
use super::{id, notice, question};
use crate::answer::AnswerState;
use crate::config::Settings;
use crate::form::QuestionIndex;
use crate::session::{Guard, Place, Session, Stop, wording};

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
                        (hint(&["Enter"], "note")) (hint(&["↑", "↓"], "move")) (hint(&["Shift ↑", "↓"], "range"))
                        (hint(&["Esc"], "back to the answer")) (hint(&["{", "}"], "file")) (hint(&["←", "→"], "fold"))
                    }
                    p.file-keys.in-note { (hint(&["Enter"], "done")) (hint(&["Shift Enter"], "new line")) }
                    (hint(&["Ctrl/⌘ Enter"], "send"))
                }
            }
            .buttons {
                #progress.hint role="status" {}
                span #undo.part {}
                @if recommends { button data-do="recommend" { "Use recommendations" } }
                @if session.has_agent() { button id=(id(Stop::Explain)) data-stop data-do="press" { (wording::ASK_TO_EXPLAIN) } }
                @if session.can_chat() { button id=(id(Stop::Chat)) data-stop data-do="press" { (wording::CHAT) } }
                @if session.can_postpone() {
                    button id=(id(Stop::Later)) data-stop data-do="later"
                        title="Lets the agent go on. The questions keep waiting" { "Later" }
                }
                button id=(id(Stop::Cancel)) data-stop data-do="ask-to-cancel" { "Cancel" }
                button #send.primary data-stop data-do="send" aria-keyshortcuts="Control+Enter Meta+Enter" { "Send" }
            }
        }
    }
}

/// It stands where the person is: under their question, or in the bar.
pub fn undo(session: &Session, at: Option<QuestionIndex>) -> Option<Markup> {
    (session.can_undo() && session.question() == at).then(|| html! { button.quiet.undo data-do="undo" { "Undo" } })
}

pub fn progress(session: &Session) -> Markup {
    let draft = session.draft();
    if session.is_abandoned() {
        return html! { strong { "No agent is waiting" } };
    }
    let blank_rows: usize = draft.asked().map(|question| draft.blank_rows(question).count()).sum();
    let is_whole = |&question: &QuestionIndex| draft.blank_rows(question).next().is_none();
    let sound = || draft.asked().filter(is_whole).filter(|&question| session.obstacle(question).is_none());
    let count = |state| sound().filter(|&question| draft.state(question) == state).count();
    let (answered, defaults) = (count(AnswerState::Answered), count(AnswerState::Default));
    html! { span {
        (answered) " of " (draft.asked().count()) " answered"
        @if defaults > 0 { ", " (defaults) " by default" }
        @match blank_rows { 0 => {}, 1 => ", 1 row blank", rows => { ", " (rows) " rows blank" } }
        @match draft.images().len() { 0 => {}, 1 => ", 1 image", images => { ", " (images) " images" } }
    } }
}

pub fn dropped_send() -> Markup {
    html! { p { "Not sent: the connection was lost at that moment. Look the answers over, and send again." } }
}

/// The files and the typing that will not go out, and a refusal that belongs to no question. They are named beside Send,
/// since they can come from anywhere on the page.
pub fn left_out(session: &Session) -> impl Iterator<Item = Markup> {
    let refusal = session.refusal().filter(|_| session.question().is_none() && session.dialog().is_none());
    let stray = notice::stray(session).filter(|_| session.guard() != Guard::Inert && !session.is_over());
    let images = session.refused_images().iter().map(|why| html! { p { (why) } });
    images.chain(refusal.map(question::problem)).chain(stray)
}
