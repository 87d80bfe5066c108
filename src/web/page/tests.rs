use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::session::Session;
use super::{Options, view};
use crate::answer::{self, Outcome, Status};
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

fn session(questions: Value) -> Session {
    let form = form::read_value(json!({ "questions": questions }), WarnAt::default()).unwrap().form;
    let options = Options { settings: Settings::default(), transport: Arc::new(Silent) };
    Session::new(Round::transient(form), options, Arc::default())
}

fn edit(session: &mut Session, edit: Value) -> Option<String> {
    session.apply(0, session.version, serde_json::from_value(edit).unwrap())
}

fn part(session: &Session, id: &str) -> Vec<String> {
    let view = serde_json::to_value(view::of(session, 0, None)).unwrap();
    serde_json::from_value(view["parts"][id].clone()).unwrap()
}

#[test]
fn each_end_from_outside_is_named_and_a_late_send_keeps_its_text() {
    for (status, title) in [
        (Status::Timeout, "The time limit has passed"),
        (Status::Cancelled, "Cancelled elsewhere"),
        (Status::Answered, "Answered elsewhere"),
    ] {
        let mut session = session(json!([{ "question": "Name?" }]));
        edit(&mut session, json!({ "do": "text", "question": 0, "text": "potato", "was": "" }));
        session.round.finish(Outcome::unanswered(status, ""));
        edit(&mut session, json!({ "do": "send" }));
        let notice = part(&session, "notice").concat();
        assert!(notice.contains(title) && notice.contains("potato"), "{notice}");
    }
}

#[test]
fn a_note_typed_while_a_pick_moved_the_own_answer_there_keeps_both() {
    let mut session = session(json!([{ "question": "Which?", "options": ["a", "b"] }]));
    edit(&mut session, json!({ "do": "text", "question": 0, "text": "own", "was": "" }));
    edit(&mut session, json!({ "do": "pick", "question": 0, "option": 2, "on": true }));
    edit(&mut session, json!({ "do": "note", "question": 0, "text": "x", "was": "" }));
    edit(&mut session, json!({ "do": "note", "question": 0, "text": "xy", "was": "x" }));
    assert_eq!(session.draft.entry(0).note, "own\nxy");
}

#[test]
fn a_large_tree_starts_folded_except_above_what_is_recommended() {
    let child =
        |n: usize| json!({ "label": format!("c{n}"), "parent": if n < 2 { "A" } else { "B" }, "recommended": n == 1 });
    let options: Vec<_> = [json!("A"), json!("B")].into_iter().chain((0..40).map(child)).collect();
    let mut session = session(json!([{ "question": "Which?", "options": options }]));
    assert_eq!(part(&session, "q0-rows").len(), 4);
    edit(&mut session, json!({ "do": "fold", "question": 0, "option": 4 }));
    assert_eq!(part(&session, "q0-rows").len(), 42);
}

#[test]
fn enter_takes_nothing_while_a_search_is_under_way_and_says_so() {
    let source = json!({ "url": "https://api.test/", "searchParam": "q" });
    let mut session = session(json!([{ "question": "Which?", "source": source }]));
    for step in ["agree", "filter", "take"] {
        edit(&mut session, json!({ "do": step, "question": 0, "text": "rep" }));
    }
    assert!(!session.draft.has_work());
    assert!(part(&session, "q0-problem")[0].contains("Nothing picked yet"));
}

#[test]
fn a_filter_that_matches_nothing_is_saved_and_sent_as_the_own_answer() {
    let options: Vec<_> = (1..=12).collect();
    let mut session = session(json!([{ "question": "Which?", "options": options, "required": true }]));
    edit(&mut session, json!({ "do": "filter", "question": 0, "text": "the moon" }));
    assert_eq!(session.as_typed().entry(0).text, "the moon");
    edit(&mut session, json!({ "do": "send" }));
    assert_eq!(session.round.outcome().unwrap().answers[0].text.as_deref(), Some("the moon"));
}

#[test]
fn a_filter_that_could_mean_another_answer_stops_the_send() {
    for (picked, typed) in [(false, "12"), (true, "12"), (true, "the moon")] {
        let mut session = session(json!([{ "question": "Which?", "options": (1..=12).collect::<Vec<_>>() }]));
        edit(&mut session, json!({ "do": "pick", "question": 0, "option": 3, "on": picked }));
        edit(&mut session, json!({ "do": "filter", "question": 0, "text": typed }));
        assert_eq!(edit(&mut session, json!({ "do": "send" })).as_deref(), Some("q0"));
        assert!(session.round.outcome().is_none() && part(&session, "q0-problem")[0].contains("Not sent yet"));
        edit(&mut session, json!({ "do": "take", "question": 0 }));
        edit(&mut session, json!({ "do": "send" }));
        assert!(answer::format(&session.round.outcome().unwrap()).ends_with(typed));
    }
}
