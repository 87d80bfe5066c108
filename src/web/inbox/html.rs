//! The web inbox's HTML: the list, the history, the bar above a round, and what a browser sees before it is let in.

use maud::{DOCTYPE, Markup, html};

use super::address::{BASE, round_link};
use crate::inbox::{Entry, Listing, State, history, wording};
use crate::language::Language;
use crate::markup::plain_html;
use crate::round::{Round, Sent};
use crate::session::review;
use crate::web::page::InInbox;
use crate::web::page::html::{INBOX_ASSETS, answer_rows, head, script_words, with_code};

const SCRIPT: &str = "text/javascript; charset=utf-8";
pub const ASSETS: &[(&str, &str, &str)] = &[
    ("inbox.css", "text/css; charset=utf-8", include_str!("assets/inbox.css")),
    ("inbox-actions.js", SCRIPT, include_str!("assets/inbox-actions.js")),
    ("inbox-bar.js", SCRIPT, include_str!("assets/inbox-bar.js")),
    ("inbox-enter.js", SCRIPT, include_str!("assets/inbox-enter.js")),
    ("inbox-history.js", SCRIPT, include_str!("assets/inbox-history.js")),
    ("inbox-list.js", SCRIPT, include_str!("assets/inbox-list.js")),
    ("inbox-news.js", SCRIPT, include_str!("assets/inbox-news.js")),
];

/// How many rounds of the history are shown at a time.
const HISTORY_STEP: usize = 30;

fn resources(scripts: &[&str]) -> Markup {
    html! {
        link rel="stylesheet" href={ (INBOX_ASSETS) "inbox.css" };
        @for name in scripts { script type="module" src={ (INBOX_ASSETS) "inbox-" (name) ".js" } {} }
    }
}

fn document(title: &str, scripts: &[&str], body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang=(Language::current().tag()) {
            head {
                (head(title, INBOX_ASSETS))
                (resources(scripts))
                (script_words())
            }
            body { main.inbox { noscript { p.notice { (t!("inbox-needs-javascript")) } } (body) } }
        }
    }
}

pub fn locked() -> Markup {
    let body = html! { #locked.card {
        h1 { (t!("this-browser-needs-new-link")) }
        p #trouble.problem role="alert" hidden {}
        p { (t!("if-inbox-has-been-started-again")) }
        p { (with_code(|command| t!("how-to-pair", command), "ask-user-more pair")) }
        p { (t!("leave-this-tab-open")) }
    } };
    document(t!("new-link-needed"), &["enter"], &body)
}

pub fn missing(why: &str) -> Markup {
    document(
        t!("not-found"),
        &[],
        &html! { .card { h1 { (t!("not-found")) } p { (why) } p { a href=(BASE) { (t!("go-to-inbox")) } } } },
    )
}

fn tabs(is_history: bool) -> Markup {
    html! {
        nav.tabs aria-label=(t!("inbox-and-history")) {
            a href=(BASE) aria-current=[(!is_history).then_some("page")] { (t!("inbox")) span #count.count hidden {} }
            a href={ (BASE) "history" } aria-current=[is_history.then_some("page")] { (t!("history")) }
            button #allow-notices.quiet hidden { (t!("notify-me")) }
        }
        p #offline.notice role="status" hidden { (t!("inbox-cannot-be-reached")) }
        p #trouble.notice role="alert" hidden {}
    }
}

pub fn title(listing: &Listing) -> String {
    match listing.waiting().count() {
        0 => t!("inbox").into(),
        count => format!("({count}) {}", t!("inbox")),
    }
}

pub fn list_page(listing: &Listing) -> Markup {
    let body = html! {
        h1.unseen { (t!("inbox")) }
        (tabs(false))
        #list { (list(listing)) }
        dialog #confirm aria-labelledby="confirm-title" {
            h2 #confirm-title {}
            p #confirm-question.muted {}
            .buttons { button autofocus { (t!("keep-it")) } button.primary
                data-do="cancel" { (t!("cancel-questions")) } }
        }
    };
    document(&title(listing), &["enter", "list"], &body)
}

pub fn list(listing: &Listing) -> Markup {
    let abandoned: Vec<_> = listing.abandoned().collect();
    html! {
        @if listing.waiting().next().is_some() {
            ul.rounds aria-label=(t!("waiting")) { @for entry in listing.waiting() { (open_round(entry)) } }
        } @else {
            .empty { h2 { (t!("no-question-is-waiting")) } p.muted { (t!("leave-tab-open-for-questions")) } }
        }
        @if !listing.answered.is_empty() {
            .section { h2 { (t!("just-answered")) } }
            ul.rounds.past { @for entry in &listing.answered {
                li.delivered[entry.state == State::Delivered] {
                    a href={ (BASE) "history?words=" (entry.id) } id={ "answered-" (entry.id) } { (described(entry)) }
                }
            } }
        }
        @if !abandoned.is_empty() {
            .section {
                h2 { (t!("no-agent-waits-for-these")) }
                @if listing.unwanted().count() > 1 {
                    button #dismiss-all.quiet data-do="dismiss-all" { (wording::dismiss_all(listing)) }
                }
            }
            ul.rounds.past { @for entry in abandoned { (open_round(entry)) } }
        }
        @for problem in &listing.problems { p.notice.hint { (problem) } }
    }
}

fn open_round(entry: &Entry) -> Markup {
    html! { li data-id=(entry.id) {
        a.open href=(round_link("", &entry.id)) id={ "open-" (entry.id) } { (described(entry)) }
        .actions {
            @if entry.can_leave_for_later {
                button.quiet id={ "later-" (entry.id) } data-do="later" aria-describedby={ "open-" (entry.id) }
                    title=(t!("lets-agent-go-on")) { (t!("later")) }
            }
            button.quiet id={ "dismiss-" (entry.id) } data-do="dismiss" data-confirm=[entry.confirmation()]
                aria-describedby={ "open-" (entry.id) } { (t!("dismiss")) }
        }
    } }
}

fn described(entry: &Entry) -> Markup {
    html! {
        span.summary { (plain_html(&entry.summary)) }
        span.origin {
            strong title=(wording::folder(&entry.path)) { bdi { (entry.project) } }
            @for detail in entry.agent_labels.iter().chain([&entry.host]).cloned().chain(wording::details(entry)).filter(|it| !it.is_empty()) {
                " · " span { (detail) }
            }
        }
    }
}

/// What a round's page gets in the inbox.
pub fn around_round(round: &Round) -> InInbox {
    let id = round.id().to_owned();
    InInbox {
        head: resources(&["bar"]),
        bar: std::sync::Arc::new(move || bar(&id)),
        project: wording::folder(&round.origin().project),
        address: BASE,
    }
}

fn bar(id: &str) -> Markup {
    html! {
        nav #inbox-bar.inbox-bar aria-label=(t!("inbox")) data-id=(id) {
            a href=(BASE) { span aria-hidden="true" { "← " } (t!("inbox")) }
            a #next-round hidden {}
        }
    }
}

pub fn history_page(words: &str, found: &Markup) -> Markup {
    let body = html! {
        h1.unseen { (t!("history")) }
        (tabs(true))
        input #words type="text" enterkeyhint="search" autocomplete="off" value=(words) aria-label=(t!("search"))
            placeholder=(t!("search-questions-answers-and-projects"));
        #found { (found) }
    };
    document(t!("history"), &["history"], &body)
}

pub fn history(all: &[Sent], words: &str, most: Option<usize>) -> Markup {
    let shown = &all[..all.len().min(most.unwrap_or(HISTORY_STEP))];
    html! {
        p.hint role="status" {
            @match (all.len(), words.trim().is_empty()) {
                (0, true) => (t!("no-answers-have-been-sent-yet")),
                (0, false) => (t!("no-sent-answer-holds-those-words")),
                (count, _) => (t!("count-rounds-newest-first", count)),
            }
        }
        @for sent in shown { article.card.replaced[sent.corrected_by.is_some()] data-id=(sent.id) {
            .about {
                p.origin {
                    strong { bdi { (wording::folder(&sent.origin.project)) } }
                    @for detail in history::details(sent) { " · " span { (detail) } }
                    @if let Some(id) = &sent.corrected_by {
                        " · " a href={ (BASE) "history?words=" (id) }
                            title=(t!("shows-answers-that-count-now")) { (t!("detail-corrected-since")) }
                    }
                }
                @if sent.takes_corrections && sent.corrected_by.is_none() {
                    button.quiet data-do="reopen" title=(t!("opens-form-to-correct")) { (t!("correct")) }
                }
            }
            @if !sent.title.is_empty() { h2 { (plain_html(&sent.title)) } }
            (answer_rows(history::rows(sent), &review::closing_lines(&sent.outcome)))
        } }
        @if all.len() > shown.len() { button #older value=(shown.len() + HISTORY_STEP) { (t!("show-older-ones")) } }
    }
}
