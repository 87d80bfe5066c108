//! Everything can be read: awkward forms at awkward sizes.

use super::choices::tree;
use super::*;
use crate::tui::tty::height_cap;

const MOCK_UP: &str = "+--------+    +--------+\n|  app   | -> |   db   |\n+--------+    +--------+";

fn numbered(word: &str, count: usize, between: &str) -> String {
    (1..=count).map(|n| format!("{word}{n}")).collect::<Vec<_>>().join(between)
}

pub fn previews() -> Value {
    json!({ "title": "v1 backend", "context": "We have **two** weeks.\n\n- one `t3.small`\n- no DBA", "questions": [
        { "header": "Storage", "question": "How should `Store` keep **orders**?", "options": [
            { "label": "SQLite", "description": "One file beside the service", "recommended": true, "preview": MOCK_UP },
            { "label": "Postgres", "description": "A server to look after, with room to grow for years",
              "preview": format!("```diff\n-let db = sqlite();\n{}\n```", numbered("+step ", 70, "\n")) },
        ] },
        scope(),
        { "header": "Deadline", "question": "By when?", "type": "date", "default": "2027-03-15" },
    ] })
}

pub fn wordy() -> Value {
    json!({ "context": numbered("context", 300, " "), "questions": [{
        "question": numbered("question", 120, " "), "description": numbered("about", 60, " "),
        "options": [
            { "label": numbered("label", 40, " "), "description": numbered("detail", 200, " "), "preview": numbered("preview", 90, "\n") },
            { "label": "日本語のラベル 👨‍👩‍👧 mixed with Latin text that wraps", "description": "説明がとても長い場合でも折り返されます" },
        ],
    }] })
}

/// The form after these keys, in terminals of three sizes.
fn at_each_size(call: Value, keys: &str) -> String {
    let screen = |(columns, rows)| {
        let mut person = ask(call.clone());
        person.resize(columns, height_cap(rows)).keys(keys);
        format!("{columns}x{rows}\n{}\n", person.screen)
    };
    [(40, 10), (80, 24), (200, 60)].map(screen).join("\n")
}

#[test]
fn awkward_forms_look_as_they_did() {
    let many = json!((1..=30).map(|n| with(database(), json!({ "header": format!("Topic {n}") }))).collect::<Vec<_>>());
    for (name, call, keys) in [
        ("mock_up", previews(), "home"),
        ("long_diff", previews(), "down"),
        ("wordy", wordy(), "home"),
        ("notes", previews(), "tab 1 4 ctrl+o n o enter ctrl+n x shift+enter y"),
        ("calendar", previews(), "tab tab down right"),
        ("review", previews(), "2 enter 1 4 x down enter tab"),
        ("long_list", regions(30), "end up up up"),
        ("tree", tree(), "down right down"),
        ("many_tabs", many, "tab tab tab tab tab tab tab tab 1"),
        ("consent", Api::question(), "home"),
        ("cancel", database(), "space esc"),
    ] {
        insta::assert_snapshot!(name, at_each_size(call, keys));
    }
}

#[test]
fn every_word_can_be_read_in_the_smallest_window() {
    let mut person = ask(wordy());
    person.resize(40, 5).sees("more · ctrl+f");
    let read: String = (0..200).map(|_| format!("{}\n", person.keys("ctrl+d").screen)).collect();
    let read: Vec<_> = read.split_whitespace().collect();
    for (word, count) in
        [("context", 300), ("question", 120), ("about", 60), ("label", 40), ("detail", 200), ("preview", 90)]
    {
        assert!((1..=count).all(|n| read.contains(&format!("{word}{n}").as_str())), "{word}");
    }
}

#[test]
fn a_long_preview_scrolls_to_its_end_and_keeps_the_cursor_and_hints_in_view() {
    for (width, height) in [(60, 12), (100, 23)] {
        let mut person = ask(previews());
        person.resize(width, height).keys("down").misses("```").misses("+step 70").sees("more · ctrl+");
        person.keys(&["ctrl+d"; 70].join(" ")).sees("+step 70");
    }
    ask(previews())
        .keys("down ctrl+d ctrl+d")
        .sees("❯ 2")
        .sees("ctrl+p keys")
        .keys("up")
        .sees("|  app   | -> |   db   |");
}

#[test]
fn the_cursor_the_question_and_the_hints_stay_in_view_through_a_long_list_and_a_resize() {
    let mut person = ask(regions(30));
    for number in 1..=30 {
        let (width, height) = [(40, 9), (100, 23), (60, 5)][number % 3];
        person.resize(width, height).sees(&format!("❯ ○ Region {number:02}")).sees("Where?").sees("ctrl+p keys");
        person.sees(" more").keys("down");
    }
}

#[test]
fn descriptions_give_way_before_options_do() {
    let option = |n| json!({ "label": format!("Plan {n}"), "description": numbered("detail", 12, " ") });
    let mut person = ask(json!({ "question": "Which?", "options": (1..=4).map(option).collect::<Vec<_>>() }));
    person.resize(60, 11).sees("detail12").sees("4 ○ Plan 4  detail1 detail2").sees("…");
    assert!(!person.resize(60, 17).sees("Plan 4  detail1").screen.contains("\n\n\n"), "{}", person.screen);
}

#[test]
fn the_picks_preview_stays_while_its_note_is_typed() {
    ask(previews()).keys("space").types("why not").sees("|  app   | -> |   db   |");
}

#[test]
fn a_pane_of_eight_rows_looks_as_it_did() {
    let mut person = ask(json!([database(), scope()]));
    let screens =
        ["home", "2", "enter 1 x", "down tab"].map(|keys| person.resize(80, 8).wait(400).keys(keys).screen.clone());
    insta::assert_snapshot!("eight_rows", screens.join("\n\n"));
}

#[test]
fn markdown_in_a_question_is_drawn() {
    ask(previews()).sees("How should Store keep orders?").sees("• no DBA").misses("**");
}

#[test]
fn the_form_keeps_its_height_while_a_filter_narrows_the_list() {
    let mut person = ask(regions(30));
    let before = person.screen.lines().count();
    assert_eq!(person.keys("2 7").screen.lines().count(), before);
}

#[test]
fn an_inline_form_never_takes_the_whole_screen() {
    assert!((2..200).all(|rows| height_cap(rows) < rows));
}

#[test]
fn text_that_gets_no_line_is_named_in_the_hints() {
    let call = json!({ "context": "It cannot be undone.", "questions": [database(), scope()] });
    ask(call).misses("ctrl+f").resize(40, 6).misses("undone").sees("ctrl+f more").keys("ctrl+f").sees("undone");
    let options: Vec<_> = (0..10).map(|at| json!({ "label": format!("Plan {at}"), "preview": "the plan" })).collect();
    ask(json!({ "question": "Which?", "options": options })).resize(40, 6).misses("the plan").sees("ctrl+f more");
}

#[test]
fn a_long_header_and_placeholder_can_be_read_in_full() {
    let long = |end| format!("{} {end}", "word ".repeat(20));
    let call = json!([{ "question": "Name?", "header": long("header"), "placeholder": long("example") }, scope()]);
    ask(call).misses("header").misses("example").keys("ctrl+f").sees("header").sees("example");
}
