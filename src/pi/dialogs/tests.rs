use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::*;
use crate::answer::{Status, format};
use crate::form::{WarnAt, read_value};
use crate::source::{Reply, Request, Unreachable};

struct Offline;

impl Transport for Offline {
    fn send(&self, _: Request) -> BoxFuture<'_, Result<Reply, Unreachable>> {
        unreachable!("no form here has a source")
    }
}

const DISMISS: &str = "<dismiss>";

/// Gives each reply in turn. The result is the outcome, if there is one by then, and the dialog that would come next.
fn converse(call: Value, arrival: Arrival, replies: &[&str]) -> (Option<Outcome>, Dialog) {
    let round = Round::transient(read_value(call, WarnAt::default()).unwrap().form);
    let transport: Arc<dyn Transport> = Arc::new(Offline);
    let mut dialogs = Dialogs::new(round.clone(), &Settings::default(), &transport, arrival, Arc::new(|| ()));
    // The person takes their time.
    dialogs.wary_until = Instant::now();
    for reply in replies {
        assert_eq!(round.outcome(), None, "before {reply}");
        dialogs.dialog();
        dialogs.reply(Some(*reply).filter(|reply| *reply != DISMISS));
    }
    (round.outcome(), dialogs.dialog())
}

fn one() -> Value {
    json!({ "question": "Which?", "options": ["A", "B"] })
}

#[test]
fn a_reply_that_is_not_in_the_list_is_never_an_answer() {
    let (outcome, next) = converse(one(), Arrival::Asked, &["C"]);
    assert_eq!(outcome, None);
    assert!(matches!(next, Dialog::Select { title, .. } if title.ends_with("\"C\" is not in the list.")));
    assert_eq!(converse(one(), Arrival::Asked, &["C"; 10]).0.unwrap().status, Status::Cancelled);
}

#[test]
fn dismissing_asks_first_if_there_is_work() {
    assert_eq!(converse(one(), Arrival::Asked, &[DISMISS]).0.unwrap().status, Status::Cancelled);
    let (outcome, _) = converse(one(), Arrival::Asked, &["Note…", "kept", DISMISS, "Keep answering", "2. B"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B | [Note] kept");
}

#[test]
fn a_blank_or_a_default_goes_to_review_before_it_is_sent() {
    for (call, reply) in [(json!({ "question": "Name?" }), ""), (json!({ "question": "Name?", "default": "x" }), "x")] {
        let (outcome, next) = converse(call, Arrival::Asked, &[reply]);
        assert_eq!(outcome, None);
        assert!(matches!(next, Dialog::Select { options, .. } if options[0] == "Send"));
    }
}

#[test]
fn a_change_from_review_asks_the_follow_up_that_it_reveals() {
    let call = json!([one(), { "question": "Name?" }, { "question": "Why B?", "when": { "id": "q1", "is": ["B"] } }]);
    let (outcome, _) = converse(call, Arrival::Asked, &["1. A", "n", "Change Q1", "2. B", "faster", "Send"]);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B\n[Q2] Name?\n [Text] n\n[Q3] Why B?\n [Text] faster");
}

#[test]
fn lines_that_were_meant_for_the_prompt_answer_nothing() {
    for arrival in [Arrival::Unasked, Arrival::Interrupting] {
        let (outcome, _) = converse(json!({ "question": "Name?" }), arrival, &["and also", "this", "", "potato"]);
        assert_eq!(format(&outcome.unwrap()), "[Q1] Name?\n [Text] potato");
    }
}

#[test]
fn an_enter_or_an_esc_that_comes_as_the_first_dialog_appears_does_nothing() {
    let round = Round::transient(read_value(one(), WarnAt::default()).unwrap().form);
    let transport: Arc<dyn Transport> = Arc::new(Offline);
    let mut dialogs = Dialogs::new(round.clone(), &Settings::default(), &transport, Arrival::Unasked, Arc::new(|| ()));
    // However slowly this test runs, the replies are early.
    dialogs.wary_until += 1000 * GRACE;
    for reply in [Some(""), None] {
        dialogs.dialog();
        dialogs.reply(reply);
        assert_eq!((round.outcome(), &dialogs.step), (None, &Step::Gate));
    }
}

#[test]
fn an_option_takes_a_note_without_being_picked() {
    let replies = ["Note on an option…", "1. A…", "slow", "Note on an option: 1", "1. A: slow", DISMISS, "2. B"];
    let (outcome, _) = converse(one(), Arrival::Asked, &replies);
    assert_eq!(format(&outcome.unwrap()), "[Q1] Which?\n [2] B\n [Note on 1: A] slow");
}
