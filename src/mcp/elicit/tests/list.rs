//! All fields in one list.

use serde_json::{Value, json};

use super::{AT_ONCE, Client, LISTS, calls_with_defaults, choice, several};
use crate::form::{Form, consent_form};
use crate::mcp::elicit::verdict::HUMAN_TIME;
use crate::mcp::elicit::{Dialect, correction};

#[test]
fn defaults_are_no_answer_without_the_last_field_however_long_they_took() {
    for call in calls_with_defaults() {
        let mut client = Client::new(Dialect::COMMON, call.clone());
        assert!(client.reply_after(HUMAN_TIME, client.defaults()).is_err(), "{call}");
    }
}

#[test]
fn the_consent_form_does_not_start_on_yes() {
    for dialect in LISTS {
        let mut client = Client::of(dialect, Form::clone(&consent_form()));
        client.reply(client.starting_entries());
        assert!(client.message().starts_with("Please correct"), "{dialect:?}");
    }
}

#[test]
fn each_part_says_which_it_is_and_whether_it_sends() {
    let follow_up = |question, id| json!({ "question": question, "when": { "id": id } });
    let call = json!({ "questions": [choice(), follow_up("Why?", "q1"), follow_up("So?", "q2")] });
    let mut client = Client::new(Dialect::COMMON, call);
    for (name, send, key, answer) in [
        ("Part 1 of up to 3: ", "Send, or go on if a follow-up is due", "q01_answer", "A"),
        ("Part 2 of up to 3: ", "Send, or go on if a follow-up is due", "q02_answer", "so"),
        ("Part 3 of 3: ", "Send", "q03_answer", "yes"),
    ] {
        assert!(client.message().starts_with(name), "{}", client.message());
        assert_eq!(client.field("then_do")["oneOf"][0]["title"], send);
        client.reply(json!({ key: answer, "then_do": "send" }));
    }
    assert!(client.result().ends_with("[Text] yes"));
}

#[test]
fn a_restarted_server_takes_the_notes_on_options() {
    let mut client = Client::new(Dialect::COMMON, choice());
    client.carry(json!({ "q01_answer": "A", "q01_note_on_2": "never", "then_do_option_notes": "send" }));
    assert_eq!(client.result(), "[Q1] Which?\n [1] A\n [Note on 2: B] never");
}

#[test]
fn a_later_reply_is_a_correction_only_if_it_says_something_new() {
    let sent = |content: Value| {
        let mut client = Client::new(Dialect::COMMON, choice());
        client.reply(content);
        client.dialogue.session().round().outcome().unwrap()
    };
    let earlier = sent(json!({ "q01_answer": "B", "q01_note": "for now" }));
    for (later, expected) in [
        (json!({ "q01_answer": "A" }), true),
        (json!({ "q01_answer": "B", "q01_note": "for good" }), true),
        (json!({ "q01_answer": "(skip)", "then_do": "explain" }), true),
        (json!({ "q01_answer": "B" }), false),
        (json!({ "q01_answer": "(skip)" }), false),
    ] {
        assert_eq!(correction::says_more(&earlier, &sent(later.clone())), expected, "{later}");
    }
}

#[test]
fn another_pick_in_a_row_and_another_order_are_corrections() {
    for call in [
        json!({ "question": "Each?", "options": ["A", "B"], "rows": ["one", "two"] }),
        json!({ "question": "Order?", "type": "rank", "options": ["A", "B"] }),
    ] {
        let sent = |picks: [&str; 2]| {
            let mut client = Client::new(Dialect::COMMON, call.clone());
            client.reply(json!({ "q01_answer_1": picks[0], "q01_answer_2": picks[1], "then_do": "send" }));
            client.dialogue.session().round().outcome().unwrap()
        };
        let earlier = sent(["A", "B"]);
        assert_eq!([["B", "A"], ["A", "B"]].map(|it| correction::says_more(&earlier, &sent(it))), [true, false]);
    }
}

#[test]
fn a_client_that_keeps_sending_what_was_not_offered_is_given_up_and_the_round_stays_open() {
    let mut client = Client::new(Dialect::COMMON, choice());
    let reply = json!({ "q01_answer": "A", "then_do": "whatever" });
    assert!((0..20).any(|_| client.reply_after(AT_ONCE, reply.clone()).is_err()) && client.is_open());
}

#[test]
fn keys_sort_in_the_order_in_which_they_are_read() {
    let mut client = Client::new(Dialect::COMMON, several(11));
    assert!(client.keys().is_sorted(), "{:?}", client.keys());
    client.reply(json!({ "q01_answer": "A", "then_do": "option_notes" }));
    assert!(client.keys().is_sorted() && client.keys().contains(&"q11_note_on_2".into()), "{:?}", client.keys());
}

#[test]
fn a_table_has_a_list_for_each_row_and_a_row_that_is_left_keeps_its_default() {
    let rows = json!(["a", { "label": "b", "recommended": "Skip" }, "c"]);
    let call = json!({ "question": "Each?", "options": ["Fix", "Skip"], "default": "Fix", "rows": rows });
    for dialect in LISTS {
        let mut client = Client::new(dialect, call.clone());
        let mut reply = client.defaults();
        reply["q01_answer_2"] = client.entry("q01_answer_2", "Skip (recommended)");
        reply["q01_answer_3"] = client.entry("q01_answer_3", "No answer");
        client.reply(reply);
        assert_eq!(
            client.result(),
            "[Q1] Each?\n [Row 1] a | [1] Fix (default)\n [Row 2] b | [2] Skip\n [Row 3] c | (none)"
        );
    }
    let mut client = Client::new(Dialect::COMMON, call);
    client.reply(json!({ "then_do": "option_notes" }));
    client.reply(json!({ "q01_note_on_3": "soon", "then_do_option_notes": "send" }));
    assert!(client.result().ends_with("[Row 3] c | [1] Fix (default) | [Note] soon"));
}

#[test]
fn a_ranking_has_a_list_for_each_place_and_an_option_cannot_take_two() {
    let mut client =
        Client::new(Dialect::COMMON, json!({ "question": "Order?", "type": "rank", "options": ["A", "B", "C"] }));
    client.reply(json!({ "q01_answer_1": "C", "q01_answer_2": "C", "q01_answer_3": "A" }));
    assert!(client.message().contains("only one place"));
    client.reply(json!({ "q01_answer_1": "C", "q01_answer_2": "A", "q01_answer_3": "(skip)" }));
    assert_eq!(client.result(), "[Q1] Order?\n [Rank] [3] C > [1] A");
}

#[test]
fn a_long_ranking_gets_few_places_and_says_so() {
    let client =
        Client::new(Dialect::COMMON, json!({ "question": "?", "type": "rank", "options": Vec::from_iter(100..300) }));
    assert!(client.message().starts_with("This form may hide some text") && client.keys().len() <= 5);
}
