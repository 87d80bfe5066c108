//! Typed answers: text, numbers and dates, pastes, the external editor and paths.

use super::*;
use crate::form::limits;
use crate::tui::Request;

fn field(kind: &str, more: Value) -> Value {
    with(json!({ "question": "Well?", "type": kind }), more)
}

fn text() -> Value {
    field("text", json!({}))
}

#[test]
fn a_default_is_shown_and_stays_a_default_until_it_is_changed() {
    let call = field("text", json!({ "default": "potato" }));
    ask(call.clone()).sees("potato").keys("left home ctrl+s").has_said("[Text] potato (default)");
    ask(call).keys("ctrl+u 2 enter").has_said("[Text] 2");
}

#[test]
fn enter_in_an_empty_field_says_how_to_leave_it_blank() {
    ask(text()).keys("enter").has_not_sent().sees("(no answer)").keys("enter").has_said("(none)");
    ask(field("text", json!({ "required": true }))).keys("enter").sees("needs an answer");
}

#[test]
fn enter_starts_a_line_in_a_textarea_and_a_chord_does_elsewhere() {
    ask(field("textarea", json!({}))).keys("a enter b down down enter").has_said("[Text]\n| a\n| b");
    ask(text()).keys("a shift+enter b alt+enter c ctrl+j d enter").has_said("[Text]\n| a\n| b\n| c\n| d");
}

#[test]
fn down_leaves_a_field_only_from_its_last_line() {
    ask(text()).keys("a ctrl+j b up x down y down n enter").has_said("[Text]\n| ax\n| by\n[Note] n");
}

#[test]
fn a_broken_rule_is_shown_at_the_field_and_the_text_is_kept() {
    let mut person = ask(field("number", json!({ "min": 1, "max": 9 })));
    person.types("12").misses("out of range").keys("enter").sees("out of range").sees("12");
    person.keys("backspace").misses("out of range").keys("enter").has_said("[Text] 1");
    for date in ["2027-02-31", "2027-01-02banana"] {
        ask(field("date", json!({}))).types(date).keys("enter").has_not_sent().sees("not a real date").sees(date);
    }
}

#[test]
fn the_calendar_moves_by_days_weeks_and_months_within_the_range() {
    let call = field("date", json!({ "default": "2027-01-13", "max": "2027-03-02" }));
    ask(call.clone()).keys("down right down ctrl+d").sees("February 2027").keys("enter").has_said("[Text] 2027-02-21");
    ask(call.clone()).keys("down pagedown pagedown right enter").has_said("[Text] 2027-03-02");
    ask(call).keys("down up up").sees("❯ 2027-01-13");
}

#[test]
fn picking_a_day_keeps_the_time_and_returns_to_the_field() {
    let call = field("date", json!({ "dateFormat": "yyyy-MM-dd HH:mm" }));
    ask(call)
        .types("2027-05-04 09:30")
        .keys("down left enter")
        .has_not_sent()
        .keys("enter")
        .has_said("[Text] 2027-05-03 09:30");
}

#[test]
fn a_long_paste_arrives_whole_on_every_way_out() {
    let pasted = (1..=2500).map(|line| format!("{line}\tline")).collect::<Vec<_>>().join("\n");
    for keys in ["enter", "esc ctrl+s", "tab enter"] {
        let mut person = ask(database());
        person.keys("space").pastes(&pasted.replace('\n', "\r")).sees("2500    line").keys(keys);
        assert_eq!(person.round.outcome().unwrap().answers[0].note.as_ref(), Some(&pasted));
    }
}

#[test]
fn a_paste_of_several_lines_on_a_filtering_list_is_an_answer() {
    ask(regions(30)).pastes("1\n\x1b[31m2").keys("enter").has_said("[Text]\n| 1\n| 2");
}

#[test]
fn text_past_the_limit_is_refused_and_what_was_there_stays() {
    let mut person = ask(text());
    person.types("kept ").pastes(&"x".repeat(limits::TEXT_BYTES)).sees("at most 1 MiB");
    person.keys("enter").has_said("[Text] kept ");
}

#[test]
fn the_caret_is_where_the_next_character_goes() {
    let mut person = ask(text());
    let (x, y) = person.caret.unwrap();
    assert_eq!(person.types("日本a").keys("left").caret, Some((x + 4, y)));
    assert_eq!(person.keys("esc").caret, None);
}

#[test]
fn the_external_editor_gets_the_text_and_its_result_can_be_undone() {
    let mut person = ask(database());
    assert_eq!(person.types("rough").keys("ctrl+g").app.take_request(), Some(Request::Edit("rough".into())));
    person.app.edited(Ok("fine\r\nwork\r\n".into()));
    person.keys("ctrl+z").sees("rough").keys("ctrl+y ctrl+g").app.edited(Err("It would not start.".into()));
    person.wait(0).sees("would not start").keys("enter").has_said("[Text]\n| fine\n| work");
}

#[test]
fn tab_completes_a_path_and_enter_leaves_a_mention_as_typed() {
    ask(text())
        .types("see @tui/keymap")
        .awaits("@src/tui/keymap.rs")
        .keys("tab enter")
        .has_said("[Text] see @src/tui/keymap.rs ");
    ask(text()).types("ask @src/lib.r").awaits("@src/lib.rs").keys("enter").has_said("[Text] ask @src/lib.r");
}

#[test]
fn a_number_or_a_date_in_another_countrys_spelling_shows_how_it_was_read() {
    ask(field("date", json!({})))
        .types("15.01.2027")
        .sees("Read as 2027-01-15.")
        .keys("enter")
        .has_said("[Text] 2027-01-15");
    ask(field("number", json!({}))).types("1.234,5").sees("Read as 1234.5.").keys("enter").has_said("[Text] 1234.5");
    ask(field("number", json!({}))).types("1.25").misses("Read as").types("5").sees("For thousands, type 1255.");
}

#[test]
fn a_number_or_a_date_with_two_meanings_says_what_to_type() {
    ask(field("number", json!({}))).types("1.000").keys("enter").has_not_sent().sees("Type 1000 or 1.");
    ask(field("date", json!({}))).types("5.1.2027").keys("enter").has_not_sent().sees("Type 2027-01-05 or 2027-05-01.");
}

#[test]
fn a_point_in_a_default_is_a_decimal_point() {
    ask(field("number", json!({ "default": "2.500" }))).keys("enter").has_said("[Text] 2.5");
}
