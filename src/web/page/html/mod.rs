//! The page's HTML. An element with the class `part` is empty here, and gets its children from each view.
//!
//! One with `data-stop` stands for a stop of the session's cursor, and its keys are the session's.
//!
//! Each control has `autocomplete="off"`, or on Back the browser would put its own older value over the draft's.

mod bar;
mod dialog;
pub mod file;
mod hints;
pub mod id;
mod line;
mod list;
mod notice;
pub mod other_text;
mod prose;
mod question;
mod table;
mod width;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::json;

pub use bar::{dropped_send, left_out, progress, undo};
pub use dialog::explanation_subject;
pub use hints::hints;
pub use line::meaning;
pub use list::List;
pub use notice::{answer_rows, notices, unsent};
pub use prose::{Prose, ProseId};
pub use question::{iso, problem};
pub use table::{table_rows, tally};

use super::{ASSETS, PageState, image_name};
use crate::form::{Form, Question, limits};
use crate::language::{self, Language};
use crate::markup;
use crate::session::{PAUSE, Place, Problem, Session, Slot, Stop, review};

/// Whether the form is so large that the browser should lay out only the questions that are in view.
fn is_large(form: &Form) -> bool {
    const QUESTIONS: usize = 20;
    const BYTES: usize = 100_000;
    // Markdown is left out, since what is costly of it is fetched on sight.
    let bytes = |question: &Question| {
        let labels = question.options().into_iter().flat_map(|options| options.iter()).map(|option| option.label.len());
        let rows = question.table().into_iter().flat_map(|table| &table.rows).map(|row| row.label.len());
        question.header.len()
            + question.field().map_or(0, |field| field.default.len())
            + labels.chain(rows).sum::<usize>()
    };
    form.questions.len() > QUESTIONS || form.questions.iter().map(bytes).sum::<usize>() > BYTES
}

/// The tab's title. The project comes first, since a tab shows little more, and then what has become of the round.
pub fn title(session: &Session, state: Option<&str>) -> String {
    let (project, summary) = (session.round().project_name(), session.form().summary());
    let summary = review::without_markdown(&summary);
    let parts = [project.as_str(), state.unwrap_or_default(), &summary];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// Relative, since an editor in a browser offers a round's own port below a path.
const ROUND_ASSETS: &str = "../assets/";
pub const INBOX_ASSETS: &str = "/assets/";

pub fn head(title: &str, assets: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        link rel="icon" href={ (assets) "icon.svg" };
        link rel="stylesheet" href={ (assets) "page.css" };
    }
}

/// For `words.js`.
pub fn script_words() -> Markup {
    data_block("script-words", &language::for_scripts())
}

/// Stands in a sentence where markup goes. No text of the catalogue holds it.
const GAP: &str = "\u{fffc}";

/// A sentence with a command in it.
pub fn with_code(sentence: impl FnOnce(&str) -> String, command: &str) -> Markup {
    with_markup(&sentence(GAP), &[html! { code { (command) } }])
}

/// The first part takes the place of [`GAP`], and the second that of `GAP` twice.
fn with_markup(sentence: &str, parts: &[Markup]) -> Markup {
    let fill = |html: String, (position, part): (usize, &Markup)| html.replace(&GAP.repeat(position + 1), &part.0);
    PreEscaped(parts.iter().enumerate().rev().fold(html! { (sentence) }.0, fill))
}

fn asked_by(state: &PageState) -> Markup {
    let round = state.session.round();
    let name = state.options.inbox.as_ref().map_or_else(|| round.project_name(), |it| it.project.clone());
    let parts = [
        html! { strong title=(round.origin().project.display()) { (name) } },
        html! { strong { (round.origin().shown_host()) } },
    ];
    let sentence = match round.origin().host.is_empty() {
        true => t!("asked-in-project", project = GAP),
        false => t!("asked-by-host-in-project", project = GAP, host = GAP.repeat(2)),
    };
    with_markup(&sentence, &parts)
}

pub fn refusal() -> Markup {
    html! {
        (DOCTYPE)
        html lang=(Language::current().tag()) {
            head { (head(t!("this-link-does-not-work"), ROUND_ASSETS)) }
            body { main { .card {
                h1 { (t!("this-link-does-not-work")) }
                p { (t!("link-works-in-first-browser")) }
                p.muted { (with_code(|command| t!("how-to-get-new-link", command), "ask-user-more answer --web")) }
            } } }
        }
    }
}

/// JSON for the script. A browser reads it much faster here than in an attribute, where each quote is an entity. With no
/// `<` in it, nothing can end the element.
fn data_block(id: &str, data: &serde_json::Value) -> Markup {
    html! { script type="application/json" id=(id) { (PreEscaped(data.to_string().replace('<', "\\u003c"))) } }
}

pub fn page(state: &PageState, tab: u32) -> Markup {
    let form = state.session.form();
    let assets = if state.options.inbox.is_some() { INBOX_ASSETS } else { ROUND_ASSETS };
    let start = json!({
        "tab": tab,
        "view": state.view(0, None),
        "textBytes": limits::TEXT_BYTES,
        "imageBytes": limits::IMAGE_BYTES,
        "pauseMs": PAUSE.as_millis(),
    });
    html! {
        (DOCTYPE)
        html lang=(Language::current().tag()) {
            head {
                (head(&title(&state.session, None), assets))
                @if let Some(inbox) = &state.options.inbox { (inbox.head) }
                @for (name, ..) in ASSETS.iter().filter(|(name, ..)| name.ends_with(".js")) {
                    script type="module" src={ (assets) (name) } {}
                }
                (data_block("start", &start))
                (script_words())
            }
            body data-lost-title=(title(&state.session, Some(t!("not-connected")))) { main class=[width::class(form)] {
                @if let Some(inbox) = &state.options.inbox { ((inbox.bar)()) }
                header {
                    p.origin {
                        (asked_by(state))
                        @for label in state.session.round().agent_labels() { " · " bdi { (label) } }
                    }
                    h1 {
                        @match form.questions.len() {
                            _ if !form.title.is_empty() => (markup::plain_html(&form.title)),
                            1 => (t!("question-for-you")),
                            _ => (t!("questions-for-you")),
                        }
                    }
                }
                noscript { p.notice { (t!("this-form-needs-javascript")) } }
                #notice.part tabindex="-1" role="status" {}
                (notice::lost()) (notice::late())
                (lead_in(state))
                .part.prose.context { (state.prose.html(ProseId::CONTEXT)) }
                #unsent.part {}
                // The script shows it. Until then, what was typed in it would be lost.
                #form.large[is_large(form)].no-notes[!state.session.round().takes_notes()] hidden {
                    @for position in form.indexes() { (question::question(state, position)) }
                    (closing(state))
                    (bar::bar(&state.session, &state.options.settings))
                }
                (dialog::dialogs(&state.session))
                (file::note_template())
                span #beside-pick aria-hidden="true" hidden {}
            } }
        }
    }
}

/// It starts folded if it would push the first question out of view.
fn lead_in(state: &PageState) -> Markup {
    const MOST_LINES: usize = 12;
    const LINE_BYTES: usize = 90;
    let text = state.session.round().lead_in();
    let lines: usize = text.lines().map(|line| line.len().div_ceil(LINE_BYTES)).sum();
    html! { @if !text.is_empty() {
        details.lead-in.context open[lines <= MOST_LINES] {
            summary.muted { (t!("lead-in")) }
            .part.prose { (state.prose.html(ProseId::LEAD_IN)) }
        }
    } }
}

/// What belongs to the whole round.
fn closing(state: &PageState) -> Markup {
    html! {
        .card {
            label.eyebrow for="round-note" { (t!("anything-else")) }
            textarea #round-note data-do="write" data-stop rows="2" placeholder=(t!("note-on-all-of-this"))
                autocomplete="off" aria-describedby="round-note-problem" {}
            #other-texts.part {}
            #images.part.images {}
            .buttons.attach hidden[!state.session.has_agent()] {
                label.button {
                    (t!("attach-images"))
                    input #attach.unseen type="file" multiple accept="image/png,image/jpeg,image/gif,image/webp";
                }
                span.hint { (t!("or-paste-or-drop-screenshot")) }
            }
            #round-note-problem.problem.part role="alert" {}
            details #review-details open[state.shows_review] {
                summary { (t!("agent-will-get")) }
                pre #review.answers {}
            }
        }
    }
}

pub fn images(session: &Session) -> impl Iterator<Item = Markup> {
    session.draft().images().iter().map(image_name).zip(1..).map(|(name, number)| {
        html! {
            div {
                img src={ "image/" (name) } alt=(t!("image-number", number));
                button.quiet id=(id::stop(Place::Review, Stop::Image(number - 1))) data-stop data-do="detach" value=(name)
                    aria-label=(t!("remove-image-number", number)) { (t!("remove")) }
            }
        }
    })
}

/// What is wrong with a text that belongs to no question. In a dialog that includes a refusal.
pub fn text_problem(session: &Session, slot: Slot) -> Option<Markup> {
    let refusal = session.refusal().filter(|_| session.dialog().is_some() && session.typing_slot() == slot);
    session.is_too_long(slot).then_some(&Problem::TooLong).or(refusal).map(problem)
}
