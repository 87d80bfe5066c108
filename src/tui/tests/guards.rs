//! Only the person answers, and nothing that they typed is lost.

use super::*;
use crate::tui::burst::Bursts;
use crate::tui::input::Decoder;

fn arriving(arrival: Arrival) -> Person {
    Start { arrival, ..Start::default() }.ask(database())
}

#[test]
fn a_sentence_that_starts_with_a_digit_is_not_that_option() {
    for sentence in ["2 replicas is enough", "2x", "2.5 GB", "21"] {
        ask(database()).types(sentence).wait(1000).has_not_sent().keys("enter").has_said(&format!("[Text] {sentence}"));
    }
}

#[test]
fn digits_are_taken_back_across_questions() {
    for sentence in ["2 replicas", "12 replicas", "27 replicas", "1231 rows"] {
        let mut person = ask(json!([database(), database(), database()]));
        person.types(sentence).keys("tab tab tab enter").has_said(&format!("[Text] {sentence}\n(none)\n(none)"));
    }
}

#[test]
fn sending_waits_for_as_long_as_a_digit_can_be_taken_back() {
    ask(database()).keys("2").wait(399).has_not_sent().wait(1).has_said("[2] Postgres");
    ask(database()).keys("2 up").wait(1000).has_not_sent().sees("● Postgres");
}

#[test]
fn after_the_pause_typing_belongs_to_the_next_question() {
    let mut person = ask(json!([database(), { "question": "Name?" }]));
    person.keys("2").wait(400).types("potato").keys("ctrl+s").has_said("[2] Postgres\n[Text] potato");
}

#[test]
fn a_digit_taken_back_restores_the_earlier_pick() {
    ask(database()).keys("space").types("3 of them").keys("enter").has_said("[1] SQLite | [Note] 3 of them");
}

#[test]
fn typing_meant_for_the_prompt_answers_nothing_and_stays_on_show() {
    let mut person = arriving(Arrival::Unasked);
    person.types("2 more thingz").keys("backspace s enter esc ctrl+c ctrl+s").wait(5000).keys("enter").has_not_sent();
    person.sees("Press Tab").sees("You typed: 2 more things");
    person.wait(400).keys("tab 2 enter").has_said("[2] Postgres");
    assert_eq!(person.app.typeahead.stray().trim_end(), "2 more things");
}

#[test]
fn in_a_pane_that_typing_stays_on_show_after_tab() {
    let start = Start { arrival: Arrival::Unasked, alone: true, ..Start::default() };
    start.ask(database()).types("and also").wait(400).keys("tab").misses("Press Tab").sees("You typed: and also");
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
    assert_eq!(person.app.typeahead.stray(), "if err != nil {\n\t\treturn err\n");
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
    person.app.typeahead.arrive_again(person.now);
    person.keys("enter").has_not_sent().wait(400).keys("tab enter").has_said("[Text] mine");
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
        (json!({ "question": "Name?", "default": "potato" }), "\r\r\r", "[Text] potato (default)"),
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
fn a_sentence_that_starts_with_a_number_toggles_nothing_in_a_multi_select() {
    for sentence in ["2 replicas is enough", "10 of them", "2.5 GB", "1,4 GB", "1, 7"] {
        ask(scope()).types(sentence).keys("enter").has_said(&format!("[Text] {sentence}"));
    }
    ask(json!([database(), scope()])).types("21 rows").keys("tab tab enter").has_said("[Text] 21 rows\n(none)");
    ask(scope()).types("14x").keys("enter").has_said("[1] Auth | [4] Public API | [Note] x");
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
    let early = |arrival, keys: &str| {
        let mut person = arriving(arrival);
        person
            .app
            .typeahead
            .set_aside(&keys.split(' ').map(|name| Input::Key(name.parse().unwrap())).collect::<Vec<_>>());
        person
    };
    early(Arrival::Asked, "ctrl+j").keys("2 enter").has_said("[2] Postgres");
    early(Arrival::Asked, "1").wait(400).keys("2 enter").has_said("[2] Postgres");
    early(Arrival::Asked, "l s ctrl+j").keys("2 enter").has_not_sent().sees("You typed: ls 2");
    early(Arrival::Unasked, "enter").wait(400).keys("enter").has_not_sent().sees("Press Tab");
}

#[test]
fn a_second_enter_does_not_send_what_review_was_to_show_first() {
    let branches =
        with(regions(12), json!({ "options": ["node-upgrade", "b", "c", "d", "e", "f", "g", "h", "i", "j"] }));
    let mut person = ask(branches);
    person.types("no").keys("enter enter").has_not_sent().wait(300).keys("enter").has_said("[1] node-upgrade");
}

#[test]
fn a_late_space_after_a_digit_picks_nothing_at_the_next_question() {
    let mut person = ask(json!([database(), { "question": "Drop it?", "type": "confirm" }]));
    person.types("2").wait(500).keys("space").types("days").keys("enter").has_not_sent().sees("Not an option: days");
    let mut person = ask(json!([database(), scope()]));
    person.types("2").wait(500).keys("space ctrl+s").has_said("[2] Postgres\n[1] Auth");
}

#[test]
fn enter_after_esc_takes_the_own_answer_and_not_the_first_option() {
    let yes_or_no = json!({ "question": "Go on?", "options": ["Yes", "No"] });
    ask(yes_or_no).types("no").keys("esc enter").has_said("[Text] no");
    ask(scope()).types("none of these").keys("esc enter").has_said("[Text] none of these");
}

#[test]
fn review_says_that_a_text_which_named_no_option_is_not_sent() {
    let mut person = ask(json!([{ "question": "Delete?", "type": "confirm" }, database()]));
    person.types("only staging").keys("up enter tab").sees("“only staging” named no option");
}

#[test]
fn enter_after_clearing_a_text_shows_the_pick_before_sending_it() {
    for question in [json!({ "question": "Delete?", "type": "confirm" }), regions(12)] {
        ask(question.clone()).types("not yet").keys("esc enter enter").has_not_sent().sees("❯ Send");
        ask(question).types("not yet").keys("esc down enter").has_ended(Status::Answered, None);
    }
}

#[test]
fn the_key_that_opened_a_form_does_not_answer_it() {
    for (key, said) in [("enter", "[1] SQLite"), ("2", "[2] Postgres")] {
        let mut person = Start { arrival: Arrival::ByKey(key.parse().unwrap()), ..Start::default() }.ask(database());
        person.keys(key).wait(1000).has_not_sent().keys(key).wait(1000).has_said(said);
    }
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
    person.keys("ctrl+e").types("what is WAL").keys("esc").types("2").wait(500).types("replicas").keys("shift+tab");
    person.types("1").wait(500).keys("ctrl+s").sees("To explain: what is WAL").sees("Not asked: replicas");
}
