//! The form when its round changes around it.

use tempfile::TempDir;

use super::*;
use crate::answer::Outcome;
use crate::round::Participant;
use crate::tui::Request;

fn stored(folder: &TempDir) -> (Round, (Participant, Participant)) {
    crate::session::tests::stored(folder.path(), &database())
}

fn alone() -> Start {
    Start { alone: true, ..Start::default() }
}

#[test]
fn every_key_saves_the_draft_and_a_form_of_its_own_says_who_asks() {
    let folder = TempDir::new().unwrap();
    let (round, _agent) = stored(&folder);
    alone().join(round.clone()).sees("potato · Codex").types("half a thou");
    Start::default().join(round).sees("half a thou");
}

#[test]
fn a_filter_is_saved_as_a_filter() {
    let mut person = ask(regions(30));
    let round = person.types("Regulus").round.clone();
    assert!(!round.draft().entry(Q1).has_answer());
    Start::default().join(round).sees("/ Regulus");
    assert!(!person.keys("esc").round.draft().has_work());
}

#[test]
fn an_untouched_form_closes_when_the_agent_stops_waiting() {
    let folder = TempDir::new().unwrap();
    let (round, agent) = stored(&folder);
    let mut person = alone().join(round.clone());
    drop(agent);
    assert!(person.wait(0).app.is_done());
    assert!(!alone().join(round).sees("stopped waiting").app.is_done(), "one that is opened later stays");
}

#[test]
fn answers_that_no_agent_received_are_offered_to_copy() {
    let folder = TempDir::new().unwrap();
    let (round, agent) = stored(&folder);
    let mut person = alone().join(round);
    person.types("mine");
    drop(agent);
    person.awaits("stopped waiting").keys("enter").sees("saved, but the agent has not received").sees("[Text] mine");
    let copied = person.keys("x 2 ctrl+s enter").app.take_request();
    assert_eq!(copied, Some(Request::Copy("[Q1] Which database?\n [Text] mine".into())));
    person.keys("esc").has_said("[Text] mine");
}

#[test]
fn text_typed_here_stays_in_view_when_another_surface_wins() {
    let round = Round::transient(form(regions(30)));
    let (mut here, mut idle) = (alone().join(round.clone()), alone().join(round.clone()));
    let mut winner = Start::default().join(round);
    here.types("the moon");
    winner.keys("3 enter").has_said("[3] Region 03");
    assert!(!here.awaits("answered elsewhere").sees("the moon").app.is_done());
    assert!(idle.wait(0).app.is_done());
}

#[test]
fn an_inline_form_closes_at_once_and_leaves_its_text_behind() {
    let mut person = ask(database());
    person.types("slow").round.finish(Outcome::unanswered(Status::Timeout, ""));
    assert!(person.wait(0).app.is_done());
    let parting = person.app.session.ending().unwrap().notice();
    assert!(parting.message.contains("ran out") && parting.text.contains("slow"), "{parting:?}");
}

#[test]
fn earlier_work_is_offered_and_never_applied_unasked() {
    let folder = TempDir::new().unwrap();
    let (round, agent) = stored(&folder);
    alone().join(round).types("yesterday").keys("ctrl+c ctrl+c");
    drop(agent);
    let (round, _agent) = stored(&folder);
    let mut person = alone().join(round);
    person.sees("before · ctrl+l restores · ctrl+x declines").misses("yesterday");
    person.keys("space").sees("ctrl+l").keys("ctrl+l").misses("restores");
    person.sees("Also typed, for Database: “yesterday”").keys("ctrl+l ctrl+s").has_said("[Text] yesterday");
}

#[test]
fn a_reason_being_typed_is_saved_and_outlasts_the_round() {
    let mut person = ask(database());
    person.keys("space esc").types("wrong question");
    assert_eq!(person.round.draft().reason(), "wrong question");
    person.round.finish(Outcome::unanswered(Status::Timeout, ""));
    assert!(person.wait(0).app.session.ending().unwrap().notice().text.contains("wrong question"));
}

#[test]
fn a_pane_does_not_close_over_typing_that_was_meant_for_the_prompt() {
    let interrupted = || Start { arrival: Arrival::Unasked, ..alone() }.ask(database());
    let mut person = interrupted();
    person.types("and also").wait(400).keys("tab 2 enter").sees("Typed before the form was ready").misses("You typed");
    assert_eq!(person.keys("enter").app.take_request(), Some(Request::Copy("and also".into())));
    person.keys("esc").has_said("[2] Postgres");

    let mut person = interrupted();
    person.types("and also").round.finish(Outcome::unanswered(Status::Timeout, ""));
    assert!(person.wait(0).sees("ran out").sees("and also").keys("esc").app.is_done());
    interrupted().keys("enter").wait(400).keys("tab 2 enter").has_said("[2] Postgres");
}
