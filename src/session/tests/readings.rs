//! What a line comes to, and which readings it offers.

use serde_json::{Value, json};

use super::{Q1, act, form, open};
use crate::round::Round;
use crate::session::{Intent, Session, Side, Slot, review};

fn typed(question: Value, text: &str) -> Session {
    let mut session = open(&Round::transient(form(question)));
    act(&mut session, Intent::Write(Slot::Line(Q1), text.into()));
    session
}

fn choice(options: &[&str]) -> Value {
    json!({ "question": "Which?", "options": options })
}

fn answer(session: &Session) -> String {
    review::AnswerRow::of(session.draft(), Q1).in_words().replace("Which? ", "").replace("\n ", "")
}

#[test]
fn a_label_names_its_option_in_any_case_and_normal_form() {
    let options = ["Café", "한국", "C++", "C"];
    for (text, label) in [
        ("CAFE\u{301}", "Café"),
        ("\u{1112}\u{1161}\u{11ab}\u{1100}\u{116e}\u{11a8}", "한국"),
        ("c++", "C++"),
        ("c ", "C"),
    ] {
        assert_eq!(answer(&typed(choice(&options), text)), label);
    }
}

#[test]
fn digits_commas_and_spaces_of_every_script_are_their_ascii_twins() {
    let multi = json!({ "question": "Which?", "options": ["A", "B", "C"], "multiSelect": true });
    for text in ["1、3", "１，３", "١،٣", "۱\u{a0}۳", "१\u{3000}३", "𝟙𝟛"] {
        assert_eq!(answer(&typed(multi.clone(), text)), "A, C", "{text}");
    }
}

#[test]
fn each_doubt_offers_its_two_readings_and_changes_nothing_until_one_is_taken() {
    let ticked =
        json!({ "question": "Which?", "options": ["A", "B", "C"], "multiSelect": true, "default": ["A", "B"] });
    for (question, text, offered, taken) in [
        (choice(&["A", "B", "C"]), "12", ["B", "Your own answer: “12”"], ["B", "12"]),
        (choice(&["30 days", "90 days", "1 year"]), "1", ["30 days", "1 year"], ["30 days", "1 year"]),
        (choice(&["A", "B"]), "2FA", ["B, with the note “FA”", "Your own answer: “2FA”"], ["B Note: FA", "2FA"]),
        (ticked, "1,3", ["Untick A · Tick C", "Only A, C"], ["B, C", "A, C"]),
    ] {
        let mut session = typed(question, text);
        assert_eq!(session.line_in_words(Q1), offered);
        assert!(!session.draft().entry(Q1).touched && session.obstacle(Q1).is_some(), "{text}");
        for (side, expected) in [Side::First, Side::Second].into_iter().zip(taken) {
            act(&mut session, Intent::Read(Q1, side));
            assert_eq!((answer(&session).as_str(), session.obstacle(Q1)), (expected, None));
        }
    }
}

#[test]
fn a_line_in_doubt_is_still_in_doubt_on_another_surface() {
    let table = json!({ "question": "Each?", "options": ["Fix", "Skip"], "rows": ["a", "b"] });
    for question in [choice(&["A", "B"]), table] {
        let first = typed(question, "12");
        let second = open(first.round());
        assert_eq!((second.text(Slot::Line(Q1)), second.line_in_words(Q1)), ("12", first.line_in_words(Q1)));
        assert!(second.obstacle(Q1).is_some());
    }
}

#[test]
fn a_paste_is_only_text_also_after_a_typed_number() {
    let multi = json!({ "question": "Which?", "options": ["A", "B", "C"], "multiSelect": true });
    for (before, pasted, expected) in [("", "2", "2"), ("", "B", "B"), ("1", "3", "13"), ("1 ", "3", "1 3")] {
        let mut session = typed(multi.clone(), before);
        act(&mut session, Intent::Paste(pasted.into()));
        assert_eq!(answer(&session), expected);
    }
}

#[test]
fn a_pasted_label_where_no_own_answer_is_allowed_is_only_offered() {
    let mut session = typed(json!({ "question": "Which?", "type": "confirm" }), "");
    act(&mut session, Intent::Paste("yes".into()));
    assert_eq!(
        (answer(&session).as_str(), session.line_in_words(Q1)),
        ("(no answer)", vec!["Yes".into(), "Only a note: “yes”".into()])
    );
}

#[test]
fn in_a_field_a_number_or_a_label_is_only_text() {
    for text in ["2", "B"] {
        let mut session = typed(choice(&["A", "B"]), "");
        act(&mut session, Intent::Write(Slot::Text(Q1), text.into()));
        assert!(session.draft().entry(Q1).is_own_answer());
    }
}
