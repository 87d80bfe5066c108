//! How the line and its two readings look, and the keys that edit it.

use super::kinds::findings;
use super::*;

#[test]
fn the_line_says_what_it_comes_to_or_shows_both_readings() {
    let screens = [
        (database(), "2"),
        (database(), "12"),
        (database(), "2 replicas"),
        (scope(), "14needs SSO"),
        (findings(3), "3 false positive"),
    ];
    let screens = screens.map(|(call, text)| ask(call).types(text).screen.clone());
    insta::assert_snapshot!("lines", screens.join("\n\n"));
}

#[test]
fn down_takes_the_first_reading_up_the_second_and_a_click_either() {
    ask(database()).types("12").keys("enter").has_not_sent().keys("down down enter").has_said("[2] Postgres");
    ask(database()).types("12").keys("down up enter").has_said("[Text] 12");
    ask(database()).types("2 or so").clicks("with the note").keys("enter").has_said("[2] Postgres | [Note] or so");
}

#[test]
fn a_reading_that_was_taken_holds_while_the_person_types_on() {
    ask(database())
        .types("2 but")
        .keys("down")
        .types(" small")
        .keys("enter")
        .has_said("[2] Postgres | [Note] but small");
}

#[test]
fn editing_keys_edit_the_line_and_it_is_read_afresh() {
    ask(scope()).types("13").keys("left").types("2").keys("home delete enter").has_said("[2] Billing | [3] Admin");
    let mut person = ask(database());
    assert!(!person.types("3").keys("backspace").sees("❯ 1").app.session.has_work());
}

#[test]
fn a_line_that_was_cleared_comes_back_by_undo() {
    let mut person = ask(json!({ "question": "Sure?", "type": "confirm" }));
    person.types("only staging").keys("esc").misses("staging").keys("ctrl+z").sees("› only staging");
}

#[test]
fn words_that_are_no_option_keep_enter_waiting_through_other_keys() {
    for keys in ["ctrl+s", "ctrl+f esc", "tab shift+tab", "ctrl+p esc", "down ctrl+s"] {
        let mut person = ask(json!({ "question": "Sure?", "type": "confirm" }));
        person.types("nope").keys(keys).misses("❯").keys("enter").has_not_sent().sees("› nope");
    }
}

#[test]
fn no_with_a_reason_is_offered_as_no_with_that_note() {
    let confirm = json!({ "question": "Drop it?", "type": "confirm", "default": "Yes" });
    ask(confirm)
        .types("no, back it up first")
        .keys("enter")
        .has_not_sent()
        .keys("down enter")
        .has_said("[2] No | [Note] back it up first");
}

#[test]
fn a_number_after_words_that_were_left_waiting_picks_its_row() {
    for keys in ["enter", "down", "tab shift+tab"] {
        let mut person = ask(json!({ "question": "Drop it?", "type": "confirm" }));
        person.types("not yet").keys(keys).keys("2 enter").has_said("[2] No | [Note] not yet");
    }
}

#[test]
fn a_number_on_coming_back_to_an_own_answer_picks_its_row_and_backspace_edits_the_text() {
    for keys in ["esc", "tab shift+tab"] {
        ask(database()).types("mongo").keys(keys).keys("2 enter").has_said("[2] Postgres | [Note] mongo");
        ask(database()).types("mongo").keys(keys).keys("backspace 2 enter").has_said("[Text] mong2");
    }
}

#[test]
fn a_range_of_rows_is_offered_and_two_readings_are_never_the_same() {
    ask(scope())
        .types("1-3")
        .keys("enter")
        .has_not_sent()
        .keys("down enter")
        .has_said("[1] Auth | [2] Billing | [3] Admin");
    let durations = json!({ "question": "For?", "options": ["1 hour", "12 hours", "7 days"] });
    ask(durations).types("12").sees("↓ ○ 12 hours").sees("↑ ○ Your own answer");
}

#[test]
fn a_small_window_keeps_the_rows_label_and_reviews_answers_in_view() {
    let mut person = ask(findings(4));
    person
        .resize(45, 11)
        .types("2 false positive")
        .sees("Finding 1")
        .keys("ctrl+a enter")
        .sees("4 × Skip")
        .sees("❯ Send");
}

#[test]
fn send_leads_to_a_row_whose_line_is_in_doubt() {
    let mut person = ask(findings(3));
    person.types("2-3 days").clicks("Finding 3").sees("› 2-3 days").keys("ctrl+s").has_not_sent().sees("Row 1 of 3");
    assert!(
        said(&person.keys("up ctrl+s").round).starts_with("[Row 1] Finding 1 | [1] Fix (default) | [Note] 2-3 days")
    );
}

#[test]
fn after_a_tables_guess_down_goes_to_the_next_row() {
    ask(findings(2))
        .types("3 later on")
        .keys("down 2 ctrl+s")
        .has_said("[Row 1] Finding 1 | [3] Later | [Note] later on\n[Row 2] Finding 2 | [2] Skip");
}

#[test]
fn both_readings_fit_a_small_window() {
    ask(scope())
        .resize(40, 6)
        .types("24 hours")
        .sees("› 24 hours")
        .sees("↓ ○ Tick Billing")
        .sees("↑ ○ Your own answer");
}

#[test]
fn a_full_width_space_toggles() {
    ask(scope()).wait(400).types("\u{3000}").sees("[x] Auth").types("\u{3000}").misses("[x] Auth");
}
