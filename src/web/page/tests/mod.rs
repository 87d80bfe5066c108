//! The page's server side, driven with the edits that the script would send.

mod differential;

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Options, PageState};
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::form::{self, WarnAt};
use crate::round::Round;
use crate::source::{Reply, Request, Transport, Unreachable};

struct Silent;

impl Transport for Silent {
    fn send(&self, _: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        Box::pin(std::future::pending())
    }
}

fn page(questions: Value) -> PageState {
    let form = form::read_value(json!({ "questions": questions }), WarnAt::default()).unwrap().form;
    let options = Options { settings: Settings::default(), transport: Arc::new(Silent), next_page: None, inbox: None };
    PageState::new(Round::transient(form), options, Arc::new(|| ()))
}

/// What the script measures when all is in view.
fn sight(page: &PageState) -> Value {
    let (question, draft) = (page.session.question(), page.session.version());
    json!({ "hidden": [], "question": question, "hidesCursor": false, "fileScrolls": false, "view": page.version, "draft": draft })
}

fn edit(page: &mut PageState, edit: Value) {
    page.apply([(page.version, serde_json::from_value(edit).unwrap())]);
}

fn part(page: &PageState, id: &str) -> Vec<String> {
    let view = serde_json::to_value(page.view(0, None)).unwrap();
    serde_json::from_value(view["parts"][id].clone()).unwrap()
}

#[test]
fn each_end_from_outside_is_named_and_a_late_send_keeps_its_text() {
    for (status, title) in [
        (Status::Timeout, "The time limit has passed"),
        (Status::Cancelled, "Cancelled elsewhere"),
        (Status::Answered, "Answered elsewhere"),
    ] {
        let mut page = page(json!([{ "question": "Name?" }]));
        edit(&mut page, json!({ "do": "write", "id": "q0-text", "text": "potato", "was": "" }));
        page.session.round().finish(Outcome::unanswered(status, ""));
        edit(&mut page, json!({ "do": "send" }));
        let notice = part(&page, "notice").concat();
        assert!(notice.contains(title) && notice.contains("potato"), "{notice}");
    }
}

#[test]
fn a_note_typed_while_a_pick_moved_the_own_answer_there_keeps_both() {
    let mut page = page(json!([{ "question": "Which?", "options": ["a", "b"] }]));
    edit(&mut page, json!({ "do": "write", "id": "q0-text", "text": "own", "was": "" }));
    edit(&mut page, json!({ "do": "click", "id": "q0-o2" }));
    edit(&mut page, json!({ "do": "write", "id": "q0-note", "text": "x", "was": "" }));
    edit(&mut page, json!({ "do": "write", "id": "q0-note", "text": "xy", "was": "x" }));
    assert_eq!(page.session.draft().entry(crate::form::QuestionIndex::FIRST).note, "xy");
    assert!(part(&page, "q0-other-texts").concat().contains(">own<"));
}

#[test]
fn an_enter_that_has_waited_for_the_connection_never_sends() {
    let mut page = page(json!([{ "question": "Name?" }]));
    edit(&mut page, json!({ "do": "type", "text": "potato", "late": true }));
    edit(&mut page, json!({ "do": "key", "key": "enter", "late": true }));
    assert!(!page.session.is_over() && part(&page, "refused").concat().contains("Not sent"));
}

#[test]
fn a_send_from_the_view_of_a_session_that_has_gone_is_set_aside() {
    let mut page = page(json!([{ "question": "Name?", "default": "potato" }]));
    let mut old = sight(&page);
    old["view"] = json!(1);
    edit(&mut page, json!({ "do": "send", "sight": old }));
    assert!(!page.session.is_over());
}

#[test]
fn a_large_tree_starts_folded_except_above_what_is_recommended() {
    let child =
        |n: usize| json!({ "label": format!("c{n}"), "parent": if n < 2 { "A" } else { "B" }, "recommended": n == 1 });
    let options: Vec<_> = [json!("A"), json!("B")].into_iter().chain((0..40).map(child)).collect();
    let mut page = page(json!([{ "question": "Which?", "options": options }]));
    assert_eq!(part(&page, "q0-rows").len(), 4);
    edit(&mut page, json!({ "do": "fold", "question": 0, "option": 4 }));
    assert_eq!(part(&page, "q0-rows").len(), 42);
}

#[test]
fn enter_takes_nothing_while_a_search_is_under_way_and_says_so() {
    let source = json!({ "url": "https://api.test/", "searchParam": "q" });
    let mut page = page(json!([{ "question": "Which?", "source": source }]));
    edit(&mut page, json!({ "do": "press", "id": "q0-agree" }));
    edit(&mut page, json!({ "do": "write", "id": "q0-line", "text": "rep", "was": "" }));
    edit(&mut page, json!({ "do": "key", "key": "enter" }));
    assert_eq!(page.session.draft().preview().answers[0].text, None);
    assert!(part(&page, "q0-problem")[0].contains("Nothing taken yet"));
}

#[test]
fn a_view_holds_only_the_questions_that_have_changed() {
    let mut page = page(json!([{ "question": "One?" }, { "question": "Two?", "options": ["a", "b"] }]));
    let before = page.version;
    edit(&mut page, json!({ "do": "write", "id": "q0-text", "text": "x", "was": "" }));
    let view = json!(page.view(before, None));
    assert_eq!(view["questions"].as_object().unwrap().keys().collect::<Vec<_>>(), ["0"]);
    assert!(view["parts"].get("q1-rows").is_none());
}

#[test]
fn a_recommendation_far_down_a_long_list_is_on_the_page() {
    let options: Vec<_> = (1..=300).map(|n| json!({ "label": format!("Host {n}"), "recommended": n == 250 })).collect();
    let rows = part(&page(json!([{ "question": "Which?", "options": options }])), "q0-rows");
    assert!(rows.len() == 101 && rows[0].contains("Host 250"));
}

#[test]
fn a_list_that_grows_is_sent_only_its_new_rows() {
    let options: Vec<_> = (1..=300).map(|n| format!("Host {n}")).collect();
    let mut page = page(json!([{ "question": "Which?", "options": options }]));
    let before = page.version;
    edit(&mut page, json!({ "do": "more", "question": 0 }));
    let view = json!(page.view(before, None));
    let rows = view["parts"]["q0-rows"].as_array().unwrap();
    assert_eq!((&rows[99], rows.iter().filter(|row| row.is_string()).count()), (&json!({ "id": "q0-o100-row" }), 100));
}

#[test]
fn costly_texts_are_left_out_of_the_page_wherever_they_are() {
    let code = format!("```js\n{}```", "const a = 1;\n".repeat(1000));
    let option = |n| json!({ "label": format!("Option {n}"), "description": code, "preview": code });
    let question = |n| json!({ "question": format!("Q{n}?"), "description": code, "options": [option(1), option(2)] });
    let page = page((0..100).map(question).collect());
    let html = super::html::page(&page, 1).into_string();
    assert!((1..15).contains(&html.matches("pre class").count()) && html.contains("Q99?"));
}
