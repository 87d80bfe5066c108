//! Searching in the reader, and paging through a long text.

use super::layouts::{previews, wordy};
use super::*;

#[test]
fn a_search_scrolls_to_each_match_in_turn_and_wraps_around() {
    let mut person = ask(previews());
    person.keys("down ctrl+f").sees("/ search").misses("+step 60").types("/STEP 6").sees("1 of 11");
    person.keys("down").sees("2 of 11").sees("+step 60").keys("enter N N").sees("11 of 11").sees("+step 69");
    person.keys("n").sees("1 of 11").sees("+step 6\n").keys("end").sees("+step 70");
    person.keys("esc").misses("of 11").sees("+step 70").keys("esc").sees("❯ 2");
    assert!(!person.app.session.has_work());
}

#[test]
fn a_match_may_run_over_the_end_of_a_line() {
    let code = json!({ "question": "Which?", "options": [{ "label": "A", "preview": format!("```\n{}needle\n```", "x".repeat(35)) }, "B"] });
    ask(code).resize(40, 12).keys("ctrl+f").misses("needle").types("/needle").sees("1 of 1");
    for number in 1..12 {
        ask(wordy())
            .resize(40, 12)
            .keys("ctrl+f")
            .types(&format!("/about{number} about{} ", number + 1))
            .sees("1 of 1");
    }
}

#[test]
fn every_character_of_a_query_is_text() {
    let mut person = ask(wordy());
    person.keys("ctrl+f").types("/q n(.*1").sees("/ q n(.*1").sees("no match").keys("ctrl+u").types("説明");
    person.sees("no match").keys("ctrl+u").pastes("detail200").sees("1 of 1").has_not_sent();
}

#[test]
fn the_page_keys_turn_the_pages_of_a_long_text() {
    let story: Vec<_> = (1..=60).map(|number| format!("line {number}.")).collect();
    let mut person = ask(json!({ "question": "Why?", "type": "textarea" }));
    assert!(!person.app.has_pages());
    assert!(person.pastes(&story.join("\n")).sees("Continue").app.has_pages());
    let mut read = String::new();
    (0..8).for_each(|_| read += &person.keys("pageup").screen);
    assert!(story[..50].iter().all(|line| read.contains(line)));
    person.types("!").sees("line 1.!").keys(&["pagedown"; 8].join(" ")).sees("line 60.").misses("line 1.");
}

#[test]
fn the_search_finds_a_word_that_is_stored_decomposed() {
    let call = json!({ "question": "Which?", "description": "cafe\u{301} テ\u{3099}ータ", "options": ["a", "b"] });
    ask(call).keys("ctrl+f").types("/café データ").sees("1 of 1");
}
