//! Asking for an explanation.

use super::*;
use crate::form::consent_form;

#[test]
fn every_kind_of_question_leads_to_the_request_and_is_named_in_it() {
    let field = |kind: &str| json!({ "question": "Well?", "type": kind });
    let fields = ["text", "textarea", "number", "date", "confirm"].map(field);
    for question in [scope(), regions(30)].into_iter().chain(fields) {
        for keys in ["ctrl+e", "f3", "up enter"] {
            let mut person = ask(json!([database(), question]));
            person.keys("2 enter").keys(keys).sees("What should the agent explain?").types("2 what?").keys("enter");
            person.has_ended(Status::Explain, Some("About question 2: 2 what?"));
            assert_eq!(person.round.outcome().unwrap().answers[0].selected[0].label, "Postgres");
        }
    }
}

#[test]
fn the_request_follows_the_rounds_note_and_may_be_empty() {
    ask(database()).keys("ctrl+e enter").has_ended(Status::Explain, None);
    let mut person = ask(json!([database(), scope()]));
    person.keys("tab tab").types("soon").keys("shift+tab ctrl+e enter");
    person.has_ended(Status::Explain, Some("soon\nAbout question 2."));
}

#[test]
fn a_request_that_is_left_is_kept_and_does_not_go_with_the_answers() {
    let mut person = ask(database());
    person.keys("ctrl+e").types("what is it?").keys("esc esc").sees("Cancel without answering?");
    person.keys("esc ctrl+e").sees("what is it?").keys("esc down enter").has_ended(Status::Answered, None);
}

#[test]
fn a_request_that_is_left_stays_with_its_question() {
    let mut person = ask(json!([database(), scope()]));
    person.keys("ctrl+e").types("what is WAL").keys("esc tab shift+tab").sees("what is WAL");
    person.keys("tab ctrl+e enter").has_ended(Status::Explain, Some("About question 2."));
}

#[test]
fn in_a_text_the_key_for_the_end_of_the_line_stays_that() {
    let mut person = ask(json!({ "question": "Name?" }));
    person.types("ab").keys("ctrl+a ctrl+e").types("c").resize(200, 20).sees("❯ abc").sees("f3 explain");
}

#[test]
fn the_row_gives_way_to_the_options_and_the_hints_then_name_the_key() {
    let mut person = ask(database());
    person.sees("? Ask for an explanation").resize(80, 7).misses("? Ask for").sees("MySQL").sees("ctrl+e explain");
    person.keys("up").sees("❯   ? Ask for an explanation");
}

#[test]
fn consent_has_no_agent_to_explain_it() {
    let mut person = Start::default().join(Round::transient((*consent_form()).clone()));
    person.misses("expla").keys("ctrl+e").misses("expla").keys("tab").sees("Send").misses("expla");
}
