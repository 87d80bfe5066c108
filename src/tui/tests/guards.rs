//! Only the person answers, and nothing that they typed is lost.

use super::*;
use crate::session::Intent;
use crate::tui::burst::Bursts;
use crate::tui::input::Decoder;

fn arriving(arrival: Arrival) -> Person {
    Start { arrival, ..Start::default() }.ask(database())
}

#[test]
fn typing_meant_for_the_prompt_answers_nothing_and_stays_on_show() {
    let mut person = arriving(Arrival::Unasked);
    person.types("2 more thingz").keys("backspace s enter esc ctrl+c ctrl+s").wait(5000).keys("enter").has_not_sent();
    person.sees("Press Tab").sees("You typed: 2 more things");
    person.wait(400).keys("tab 2 enter").has_said("[2] Postgres");
    assert_eq!(person.app.session.stray(), "2 more things");
}

#[test]
fn a_log_that_was_set_aside_shows_its_end_and_leaves_room_for_the_question() {
    let log = "a line of the log\n".repeat(5000) + "the end";
    let mut person = arriving(Arrival::Unasked);
    person.pastes(&log).sees("Press Tab").sees("You typed: …").sees("end").sees("Postgres");
    assert_eq!(person.app.session.stray(), log);
}

#[test]
fn in_a_pane_that_typing_stays_on_show_after_tab() {
    let start = Start { arrival: Arrival::Unasked, alone: true, ..Start::default() };
    start.ask(database()).types("and also").wait(400).keys("tab").misses("Press Tab").sees("Set aside: and also");
}

#[test]
fn a_tab_in_the_middle_of_typing_wakes_nothing() {
    let mut person = arriving(Arrival::Unasked);
    person
        .types("if err != nil {")
        .keys("enter tab tab")
        .types("return err")
        .keys("enter")
        .has_not_sent()
        .sees("Press Tab");
    assert_eq!(person.app.session.stray(), "if err != nil {\n\t\treturn err");
    arriving(Arrival::Unasked).keys("tab enter").has_not_sent().sees("Press Tab");
}

#[test]
fn a_click_wakes_an_inert_form_and_picks_nothing() {
    let mut person = arriving(Arrival::Unasked);
    person.types("oh").clicks("MySQL").misses("●").misses("Press Tab").keys("2 enter").has_said("[2] Postgres");
}

#[test]
fn a_form_that_gains_the_keyboard_again_is_guarded_again_and_keeps_its_work() {
    let mut person = ask(database());
    person.types("mine").wait(5000);
    person.app.session.input(Intent::Arrive(Arrival::Unasked), person.now);
    person.wait(0).keys("enter").has_not_sent().wait(400).keys("tab enter").has_said("[Text] mine");
}

#[test]
fn a_line_that_arrives_with_its_enter_waits_for_the_next_and_means_the_same() {
    for (call, line, said) in [
        (json!({ "question": "Sure?", "type": "confirm" }), "yes\r", "[1] Yes"),
        (database(), "postgres\r", "[2] Postgres"),
        (database(), "2\r\n", "[2] Postgres"),
        (database(), "2 replicas\r", "[Text] 2 replicas"),
        (regions(30), "Region 27\r", "[27] Region 27"),
        (json!({ "question": "Name?", "default": "potato" }), "leek\r", "[Text] leek"),
        (json!({ "question": "Name?", "default": "potato" }), "\r\r\r", "[Text] potato"),
        (json!({ "question": "How many?", "type": "number" }), "42\r", "[Text] 42"),
        (json!({ "question": "When?", "type": "date" }), "2027-03-01\r", "[Text] 2027-03-01"),
    ] {
        let inputs = Bursts::default().read(Decoder::default().feed(line.as_bytes()), Duration::MAX);
        inputs.into_iter().fold(&mut ask(call), Person::input).wait(1000).has_not_sent().keys("enter").has_said(said);
    }
}

#[test]
fn a_form_that_was_left_alone_for_a_moment_is_live() {
    arriving(Arrival::Unasked).wait(400).keys("enter").has_said("[1] SQLite");
}

#[test]
fn a_form_that_interrupts_typing_is_inert_from_the_start() {
    arriving(Arrival::Interrupting).sees("Press Tab").wait(5000).keys("enter").has_not_sent();
}

#[test]
fn a_click_selects_and_never_sends() {
    let mut person = ask(json!([database(), scope()]));
    person.clicks("MySQL").clicks("MySQL").sees("● MySQL").clicks("Scope").clicks("Admin").clicks("Continue");
    person.clicks("Review").clicks("Send").clicks("Cancel").wait(1000).has_not_sent();
    person.keys("ctrl+s").has_said("[3] MySQL\n[3] Admin");
    ask(database()).keys("1").clicks("MySQL").wait(1000).has_not_sent();
}

#[test]
fn space_and_a_stray_enter_never_send_a_multi_select() {
    ask(scope()).keys("enter space space").wait(1000).has_not_sent();
    ask(scope()).keys("up up enter").has_not_sent().sees("(no answer)").wait(300).keys("enter").has_said("(none)");
    ask(database()).keys("space").wait(1000).has_not_sent();
}

#[test]
fn esc_never_discards_however_often_it_is_pressed() {
    for presses in 1..6 {
        let mut person = ask(database());
        person.types("a long answer").keys(&vec!["esc"; presses].join(" ")).has_not_sent();
        assert_eq!(person.app.draft().entry(Q1).text, "a long answer");
    }
}

#[test]
fn cancelling_asks_first_only_if_there_is_work() {
    ask(database()).keys("ctrl+c").has_ended(Status::Cancelled, None);
    ask(json!({ "question": "Name?" })).keys("esc").has_ended(Status::Cancelled, None);
    ask(regions(30)).types("Reg").keys("ctrl+c").has_not_sent();
    let mut person = ask(database());
    person.types("draft").keys("ctrl+c").sees("❯ Keep answering").keys("enter").sees("draft");
    person.keys("ctrl+c ctrl+c").has_ended(Status::Cancelled, None);
    assert_eq!(person.round.draft().entry(Q1).text, "draft");
}

#[test]
fn a_reason_that_was_thought_better_of_is_not_sent() {
    ask(database()).keys("space esc").types("wrong question").keys("esc enter").has_ended(Status::Answered, None);
}

#[test]
fn text_stays_with_its_own_question() {
    let mut person = ask(json!([{ "question": "One?" }, { "question": "Two?" }]));
    person.types("first").keys("tab").misses("first").types("second").keys("shift+tab").sees("first");
    person.keys("ctrl+s").has_said("[Text] first\n[Text] second");
}

#[test]
fn a_collapsed_form_is_one_line_and_takes_no_answer() {
    let mut person = ask(database());
    assert_eq!(person.types("kept").keys("ctrl+t").screen.lines().count(), 1);
    person.keys("ctrl+s ctrl+r enter").has_not_sent().sees("kept");
}

#[test]
fn a_filter_that_was_left_on_another_question_stops_the_sending() {
    for way_out in ["ctrl+s", "tab enter"] {
        let mut person = ask(json!([regions(30), database()]));
        person.types("Region 27").keys("tab space").keys(way_out).has_not_sent().sees("Not sent").sees("/ Region 27");
        person.wait(300).keys("enter ctrl+s").has_said("[27] Region 27\n[1] SQLite");
    }
}

#[test]
fn a_filter_that_was_cleared_comes_back_by_undo() {
    for clear in ["esc", "ctrl+u"] {
        let mut person = ask(regions(30));
        person.types("on the moon").keys(clear).misses("moon").keys("ctrl+z enter").has_said("[Text] on the moon");
    }
}

#[test]
fn what_was_typed_before_the_form_was_drawn_answers_nothing() {
    let early = |arrival, early_keys| Start { arrival, early_keys, ..Start::default() }.ask(database());
    early(Arrival::Asked, "ctrl+j").keys("2 enter").has_said("[2] Postgres");
    early(Arrival::Asked, "1").wait(400).keys("2 enter").has_said("[2] Postgres");
    early(Arrival::Asked, "l s enter").keys("2 enter").has_not_sent().sees("Set aside: ls 2");
    early(Arrival::Unasked, "enter").wait(400).keys("enter").has_not_sent().sees("Press Tab");
}

#[test]
fn a_second_enter_does_not_send_what_review_was_to_show_first() {
    let branches =
        with(regions(12), json!({ "options": ["node-upgrade", "b", "c", "d", "e", "f", "g", "h", "i", "j"] }));
    let mut person = ask(branches);
    person.types("no").at_once("enter enter").has_not_sent().wait(400).keys("enter").has_said("[1] node-upgrade");
}

#[test]
fn enter_after_esc_takes_the_own_answer_and_not_the_first_option() {
    ask(database()).types("no").keys("esc enter").has_said("[Text] no");
    ask(scope()).types("none of these").keys("esc enter").has_said("[Text] none of these");
}

#[test]
fn enter_after_clearing_a_text_shows_the_pick_before_sending_it() {
    for question in [json!({ "question": "Delete?", "type": "confirm" }), regions(12)] {
        ask(question.clone()).types("not yet").keys("esc enter").has_not_sent().sees("❯ Send");
        ask(question).types("not yet").keys("esc down enter").has_ended(Status::Answered, None);
    }
}

#[test]
fn the_enter_that_opened_a_form_does_not_answer_it() {
    ask(database()).at_once("enter").sees("too soon").wait(400).has_not_sent().keys("enter").has_said("[1] SQLite");
}

#[test]
fn a_first_enter_in_a_form_that_follows_another_only_says_what_it_would_take() {
    for arrival in [Arrival::Following, Arrival::ByDigit] {
        let mut person = arriving(arrival);
        person
            .wait(1000)
            .keys("enter")
            .sees("Enter again to take “SQLite”.")
            .has_not_sent()
            .keys("enter")
            .has_said("[1] SQLite");
        arriving(arrival).wait(1000).keys("enter").at_once("enter").has_not_sent();
    }
}

#[test]
fn keys_after_an_ignored_one_are_set_aside_until_a_pause() {
    let mut person = ask(json!([database(), database(), database()]));
    person.at_once("2 enter enter 3 enter").sees("too soon").sees("Set aside: 3").wait(400);
    person.keys("1 enter 3 enter enter").has_said("[2] Postgres\n[1] SQLite\n[3] MySQL");
}

#[test]
fn a_reopened_form_starts_on_its_own_answer() {
    let mut first = ask(database());
    first.types("mongo");
    Start::default().join(first.round.clone()).keys("enter").has_said("[Text] mongo");
}

#[test]
fn words_that_a_calendar_replaces_become_the_note() {
    let mut person = ask(json!({ "question": "When?", "type": "date", "min": "2090-01-01" }));
    person.types("after the release").keys("down enter").has_said("[Text] 2090-01-01 | [Note] after the release");
}

#[test]
fn a_request_to_explain_and_a_skipped_follow_ups_text_are_given_back() {
    let why = json!({ "question": "Why?", "when": { "id": "q1", "is": ["Postgres"] } });
    let mut person = Start { alone: true, ..Start::default() }.ask(json!([database(), why]));
    person.keys("ctrl+e").types("what is WAL").keys("esc").keys("2 enter").types("replicas").keys("shift+tab");
    person.keys("1 ctrl+s").sees("note: what is WAL").sees("Why? replicas");
}

#[test]
fn two_quick_enters_in_the_rounds_note_do_not_send() {
    let mut person = ask(json!([database(), scope()]));
    person.keys("tab tab").types("First.").keys("enter").at_once("enter");
    assert!(!person.app.session.is_over());
    person.wait(1000).keys("enter").has_ended(Status::Answered, Some("First."));
}
