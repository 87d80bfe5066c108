//! Picking: short lists, filtering lists, trees, follow-ups and Review.

use super::*;
use crate::tui::Request;

fn four() -> Value {
    json!([database(), database(), database(), database()])
}

pub fn tree() -> Value {
    let team =
        |name: &str| json!({ "label": name, "children": (1..=7).map(|n| format!("{name} {n}")).collect::<Vec<_>>() });
    json!({ "question": "Which team?", "options": [team("Web"), team("Data"), team("Ops")] })
}

#[test]
fn two_keys_answer_one_question() {
    ask(database()).keys("2").wait(5000).has_not_sent().keys("enter").has_said("[2] Postgres");
}

#[test]
fn two_keys_accept_four_recommendations() {
    ask(four()).keys("ctrl+r enter").has_said(&["[1] SQLite"; 4].join("\n"));
}

#[test]
fn eight_keys_answer_four_questions() {
    ask(four()).keys("2 enter 1 enter 3 enter 2 ctrl+s").has_said("[2] Postgres\n[1] SQLite\n[3] MySQL\n[2] Postgres");
}

#[test]
fn five_keys_send_two_picks_and_a_note() {
    ask(scope()).keys("1 4 x down enter").has_said("[1] Auth | [4] Public API | [Note] x");
}

#[test]
fn three_keys_pick_the_27th_of_30() {
    ask(regions(30)).keys("2 7 enter").has_said("[27] Region 27");
}

#[test]
fn typing_a_label_picks_that_label() {
    ask(regions(30)).types("Region 27").keys("enter").has_said("[27] Region 27");
    ask(regions(30)).types("region 27").keys("enter").has_said("[27] Region 27");
}

#[test]
fn sending_does_not_guess_what_a_filter_meant() {
    ask(regions(30)).types("Reg").keys("ctrl+s").has_not_sent().sees("Not sent yet");
}

#[test]
fn a_digit_among_labels_that_are_numbers_means_the_label() {
    ask(json!({ "question": "Replicas?", "options": [1, 2, 4, 8] })).keys("4 enter").has_said("[3] 4");
}

#[test]
fn only_enter_on_its_row_makes_a_filter_the_own_answer() {
    ask(regions(30)).types("the moon").sees("❯ + Your own answer: the moon").keys("enter").has_said("[Text] the moon");
    for keys in ["ctrl+s", "tab enter"] {
        ask(regions(30)).types("the moon").keys(keys).has_not_sent().sees("/ the moon");
    }
    let closed = with(regions(30), json!({ "allowOther": false }));
    ask(closed).types("the moon").keys("enter ctrl+s").has_not_sent().sees("not one of the options");
}

#[test]
fn words_where_no_own_answer_is_allowed_wait_and_become_the_note_of_a_pick() {
    let mut person = ask(json!({ "question": "Sure?", "type": "confirm" }));
    person.types("after lunch").misses("❯").keys("enter enter ctrl+s").has_not_sent().sees("after lunch");
    person.keys("up enter").sees("❯ Send").keys("enter").has_said("[2] No | [Note] after lunch");
}

#[test]
fn a_number_that_is_typed_twice_unticks_and_enter_then_goes_on() {
    ask(scope()).types("133").keys("enter").has_said("[1] Auth");
    ask(scope()).types("133").keys("esc enter").has_said("[1] Auth");
}

#[test]
fn send_takes_the_option_that_a_typed_label_has_picked() {
    ask(database()).types("postgres").sees("● Postgres").keys("ctrl+s").has_said("[2] Postgres");
}

#[test]
fn q_closes_the_reader() {
    ask(database()).keys("ctrl+f space q 2 enter").has_said("[2] Postgres");
}

#[test]
fn a_question_keeps_its_number_when_another_is_skipped() {
    let why = json!({ "question": "Why?", "when": { "id": "q1", "is": ["Postgres"] } });
    ask(json!([database(), why, { "question": "Name?" }])).keys("1 enter").sees("Q3").misses("Q2");
}

#[test]
fn a_label_after_a_tick_is_one_more_tick() {
    ask(scope()).keys("space").types("billing").keys("enter").has_said("[1] Auth | [2] Billing");
}

#[test]
fn a_filter_that_matches_can_still_be_the_own_answer() {
    ask(regions(30)).types("Region 27").keys("down enter").has_said("[Text] Region 27");
}

#[test]
fn in_a_multi_enter_takes_the_match_and_clears_the_filter() {
    let mut person = ask(with(regions(30), json!({ "multiSelect": true })));
    person.keys("2 7 enter").sees("Type to filter").keys("3 enter ctrl+s").has_said("[3] Region 03 | [27] Region 27");
}

#[test]
fn select_all_takes_the_matches_and_a_second_time_none() {
    ask(scope()).keys("ctrl+a ctrl+a").misses("[x]").keys("ctrl+a").misses("[ ] A");
    let mut person = ask(with(regions(20), json!({ "multiSelect": true })));
    person.types("n 2").keys("ctrl+a ctrl+s").has_said("[2] Region 02 | [12] Region 12 | [20] Region 20");
}

#[test]
fn the_cursor_starts_on_the_recommendation_and_wraps() {
    let call = json!({ "question": "Which?", "options": ["A", "B (Recommended)"] });
    ask(call).sees("❯ 2 ○ B (recommended)").keys("up up").sees("❯   ? Ask for an").keys("down").sees("❯ 1");
}

#[test]
fn a_sentence_on_a_list_is_an_own_answer_and_after_a_pick_a_note() {
    ask(database()).types("use something else").keys("enter").has_said("[Text] use something else");
    ask(database()).keys("space").types("for now").keys("enter").has_said("[1] SQLite | [Note] for now");
    ask(database()).pastes("2\r\n3").keys("enter").has_said("[Text]\n| 2\n| 3");
}

#[test]
fn a_later_pick_turns_the_own_answer_into_the_note() {
    ask(database()).types("maybe").keys("esc up enter").has_said("[3] MySQL | [Note] maybe");
}

#[test]
fn a_note_on_an_option_that_is_not_chosen_is_sent() {
    let mut person = ask(database());
    person.keys("down ctrl+o").types("never this one").keys("enter").has_not_sent().keys("up enter");
    person.has_said("[1] SQLite\n[Note on 2: Postgres] never this one");
}

#[test]
fn a_default_is_reported_as_one_until_the_person_picks_it() {
    let call = with(database(), json!({ "default": "MySQL" }));
    ask(call.clone()).sees("● MySQL").keys("ctrl+s").has_said("[3] MySQL (default)");
    ask(call).keys("3 enter").has_said("[3] MySQL");
    ask(with(scope(), json!({ "default": ["Admin"] }))).keys("enter").has_said("[3] Admin");
}

#[test]
fn a_confirm_reaches_no_and_esc_is_not_an_answer() {
    let confirm = json!({ "question": "Sure?", "type": "confirm" });
    ask(json!([confirm, confirm])).keys("down enter").wait(300).keys("enter enter").has_said("[2] No\n[1] Yes");
    ask(confirm).keys("esc").has_ended(Status::Cancelled, None);
}

#[test]
fn too_few_or_too_many_picks_are_said_at_the_question() {
    let mut person = ask(with(scope(), json!({ "min": 2, "max": 2 })));
    person.keys("1 enter").has_not_sent().sees("You have 1").keys("2 3 enter").sees("You have 3");
    person.keys("3").misses("You have").keys("ctrl+s").has_said("[1] Auth | [2] Billing");
}

#[test]
fn a_tree_folds_and_any_node_can_be_picked() {
    let mut person = ask(tree());
    person.misses("Data 2").keys("down right").sees("Data 2").keys("right down left").sees("❯ ▾ ○ Data");
    person.keys("left").misses("Data 2").keys("enter").has_said("[9] Data");
    ask(tree()).types("Ops 3").sees("Ops 3 in Ops").keys("enter").has_said("[20] Ops > Ops 3");
    ask(tree()).types("Ops 3").keys("esc").sees("▸ ○ Ops").types("Ops 3").keys("enter").has_said("[20] Ops > Ops 3");
}

#[test]
fn a_follow_up_comes_and_goes_and_keeps_its_answer() {
    let why = json!({ "header": "Why", "question": "Why that?", "when": { "id": "q1", "is": ["MySQL"] } });
    let mut person = ask(json!([database(), why]));
    person.misses("Why").keys("3 enter").types("habit").keys("shift+tab 1 enter").misses("habit");
    person.keys("shift+tab 3 enter").sees("habit").keys("shift+tab 1 enter enter").has_said("[1] SQLite\n(not asked)");
}

#[test]
fn send_goes_to_review_if_a_question_was_never_displayed() {
    ask(four()).keys("2 ctrl+s").has_not_sent().sees("❯ Send").keys("ctrl+s").has_ended(Status::Answered, None);
}

#[test]
fn send_goes_to_a_broken_rule() {
    let call = json!([with(database(), json!({ "required": true })), scope()]);
    ask(call).keys("tab tab enter").has_not_sent().sees("Which database?").sees("needs an answer");
}

#[test]
fn review_offers_an_explanation_a_note_a_change_and_a_reason() {
    ask(four())
        .keys("ctrl+r down")
        .types("what is WAL?")
        .keys("enter")
        .has_ended(Status::Explain, Some("what is WAL?"));
    ask(four()).keys("ctrl+r").types("thanks").keys("ctrl+s").has_ended(Status::Answered, Some("thanks"));
    ask(four()).keys("ctrl+r down down").types("not now").keys("enter").has_ended(Status::Cancelled, Some("not now"));
    ask(four()).keys("ctrl+r up enter 3 enter").sees("Database  MySQL").sees("❯ Send");
    ask(four()).keys("ctrl+r up up up up enter 3 enter").sees("❯ Send");
}

#[test]
fn the_review_setting_adds_review_or_takes_it_away() {
    let start = |review| Start { settings: json!({ "review": review }), ..Start::default() };
    start("always").ask(database()).keys("2 enter").has_not_sent().keys("enter").has_said("[2] Postgres");
    start("never").ask(json!([database(), database()])).keys("2 enter 3 enter").has_said("[2] Postgres\n[3] MySQL");
}

#[test]
fn j_and_k_can_move_and_are_still_text_in_a_field() {
    let settings = json!({ "keys": { "down": ["down", "j"], "up": ["up", "k"] } });
    let mut person = Start { settings, ..Start::default() }.ask(database());
    person.keys("j j j j k k").sees("❯ 3").types("a jk").keys("enter").has_said("[Text] a jk");
}

#[test]
fn hints_name_the_keys_in_force_and_a_bad_binding_is_reported() {
    let settings = json!({ "keys": { "send": ["f5"], "note": ["nope"] } });
    Start { settings, ..Start::default() }.ask(scope()).sees("f5 send").sees("keys.note: \"nope\" is not a key");
    Start { settings: json!({ "hints": false }), ..Start::default() }.ask(scope()).misses("ctrl+");
}

#[test]
fn typing_in_the_list_of_actions_finds_one_and_answers_nothing() {
    ask(database())
        .keys("ctrl+p")
        .types("expl")
        .misses("Send the")
        .keys("enter")
        .sees("What should the agent explain?");
    let mut person = ask(database());
    person.keys("ctrl+p").types("potato 2").sees("No action matches").keys("enter").sees("does not apply");
    assert!(!person.keys("ctrl+u").types("later").sees("❯ f7").keys("esc").app.session.has_work());
}

#[test]
fn an_action_can_be_run_from_the_list_of_actions() {
    ask(scope()).keys("2 ctrl+p").sees("Send the answers").keys("enter").has_said("[2] Billing");
    ask(scope()).keys("2 ctrl+p ctrl+s").has_said("[2] Billing");
}

#[test]
fn settings_are_offered_only_where_the_host_has_them() {
    assert_eq!(ask(database()).resize(80, 50).keys("f2 f1").misses("settings").app.take_request(), None);
    let mut person = Start { has_settings: true, ..Start::default() }.ask(database());
    assert_eq!(person.resize(80, 50).keys("f2 f1").sees("settings").app.take_request(), Some(Request::Settings));
}
