use serde_json::{Value, json};

use super::*;
use crate::answer::{Outcome, Status, format};
use crate::form::{WarnAt, read_value};
use crate::round::Round;
use crate::session::tests::open;

const DISMISS: &str = "<dismiss>";

/// Gives each reply in turn. The result is the outcome, if there is one by then, and the dialog that would come next.
fn converse(call: Value, is_unasked: bool, replies: &[&str]) -> (Option<Outcome>, Dialog) {
    let round = Round::transient(read_value(call, WarnAt::default()).unwrap().form);
    let mut dialogs = Dialogs::new(open(&round), is_unasked);
    // The person takes their time.
    dialogs.first_keys_end = Instant::now();
    for reply in replies {
        assert_eq!(round.outcome(), None, "before {reply}");
        dialogs.prompt();
        dialogs.reply(Some(*reply).filter(|reply| *reply != DISMISS));
    }
    (round.outcome(), dialogs.prompt().dialog)
}

fn one() -> Value {
    json!({ "question": "Which?", "options": ["A", "B"] })
}

#[test]
fn a_reply_that_is_not_in_the_list_is_never_an_answer() {
    let (outcome, next) = converse(one(), false, &["C"]);
    assert_eq!(outcome, None);
    assert!(matches!(next, Dialog::Select { title, .. } if title.ends_with("\"C\" is not in the list.")));
    assert_eq!(converse(one(), false, &["C"; 10]).0.unwrap().status, Status::Cancelled);
}

#[test]
fn dismissing_asks_first_if_there_is_work() {
    assert_eq!(converse(one(), false, &[DISMISS]).0.unwrap().status, Status::Cancelled);
    let (outcome, _) = converse(one(), false, &["Note…", "kept", DISMISS, "Keep answering", "2. B"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B | [Note] kept");
}

#[test]
fn a_blank_goes_to_review_before_it_is_sent() {
    let (outcome, next) = converse(json!({ "question": "Name?" }), false, &[""]);
    assert_eq!(outcome, None);
    assert!(matches!(next, Dialog::Select { options, .. } if options[0] == "Send"));
}

#[test]
fn a_change_from_review_asks_the_follow_up_that_it_reveals() {
    let call = json!([one(), { "question": "Name?" }, { "question": "Why B?", "when": { "id": "q1", "is": ["B"] } }]);
    let (outcome, _) = converse(call, false, &["1. A", "n", "Change Q1", "2. B", "faster", "Send"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B\n[Q2] Name?\n [Text] n\n[Q3] Why B?\n [Text] faster");
}

#[test]
fn lines_that_were_meant_for_the_prompt_answer_nothing() {
    let (outcome, _) = converse(json!({ "question": "Name?" }), true, &["and also", "this", "", "potato"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Name?\n [Text] potato");
}

#[test]
fn an_enter_or_an_esc_that_comes_as_the_first_dialog_appears_does_nothing() {
    let round = Round::transient(read_value(one(), WarnAt::default()).unwrap().form);
    let mut dialogs = Dialogs::new(open(&round), true);
    // However slowly this test runs, the replies are early.
    dialogs.first_keys_end += 1000 * PAUSE;
    for reply in [Some(""), None] {
        dialogs.prompt();
        dialogs.reply(reply);
        assert_eq!((round.outcome(), dialogs.side_dialog), (None, Some(SideDialog::Typeahead)));
    }
}

#[test]
fn an_option_takes_a_note_without_being_picked() {
    let replies = ["Note on an option…", "1. A…", "slow", "Note on an option: A", "1. A: slow", DISMISS, "2. B"];
    let (outcome, _) = converse(one(), false, &replies);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B\n [Note on 1: A] slow");
}

#[test]
fn an_explanation_can_be_asked_for_at_a_choice_and_at_a_field() {
    let call = json!([one(), { "question": "How many?", "type": "number" }]);
    for (replies, note) in [
        (&["Ask for an explanation…", "why B?"][..], "About question 1: why B?"),
        (&["1. A", "/explain", ""], "About question 2."),
        (&["1. A", "/explain of what?"], "About question 2: of what?"),
        (&["1. A", "3", "Ask for an explanation…", "all"], "all"),
    ] {
        let outcome = converse(call.clone(), false, replies).0.unwrap();
        assert_eq!((outcome.status, outcome.note.as_deref()), (Status::Explain, Some(note)));
    }
    assert_eq!(converse(call, false, &["Ask for an explanation…", DISMISS]).0, None);
}

const TYPE: &str = "Type an answer…";

#[test]
fn a_line_with_two_readings_waits_for_one_of_them() {
    let call = json!({ "question": "Keep for?", "options": ["30 days", "90 days", "1 year"] });
    let (outcome, next) = converse(call.clone(), false, &[TYPE, "1"]);
    assert_eq!(outcome, None);
    assert!(matches!(next, Dialog::Select { options, .. } if options[..2] == ["I meant: 30 days", "I meant: 1 year"]));
    let (outcome, _) = converse(call, false, &[TYPE, "1", "I meant: 1 year"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Keep for?\n [3] 1 year");
}

#[test]
fn the_next_dialog_says_which_reading_a_line_has_started_on() {
    let (_, next) = converse(json!([one(), one()]), false, &[TYPE, "2 replicas"]);
    assert!(
        matches!(next, Dialog::Select { title, .. } if title.starts_with("Taken as: Your own answer: “2 replicas”"))
    );
}

#[test]
fn an_own_answer_is_only_text() {
    let (outcome, _) = converse(one(), false, &["Your own answer…", "2"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [Text] 2");
}

#[test]
fn a_node_that_a_tree_would_fold_is_picked_from_the_menu() {
    let children: Vec<_> = (1..=30).map(|number| format!("n{number}")).collect();
    let call = json!({ "question": "Where?", "options": [{ "label": "All", "children": children }] });
    let (outcome, _) = converse(call, false, &["3. All > n2"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Where?\n [3] All > n2");
}

#[test]
fn cancelling_on_review_asks_why_and_can_be_dismissed() {
    let replies = ["1. A", "2. B", "Cancel…", DISMISS, "Cancel…", "not now"];
    let outcome = converse(json!([one(), one()]), false, &replies).0.unwrap();
    assert_eq!((outcome.status, outcome.note.as_deref()), (Status::Cancelled, Some("not now")));
}
