//! Tables, rankings, files, and moving to the browser.

use super::*;
use crate::form::{Excerpt, Files};
use crate::round::{Record, RoundStore};
use crate::session::tests::act;
use crate::session::{Intent, Slot};

pub fn findings(count: usize) -> Value {
    let row = |number: usize| match number % 4 {
        2 => {
            json!({ "label": format!("Finding {number}"), "description": format!("Why {number} matters"), "recommended": "Later" })
        }
        _ => json!(format!("Finding {number}")),
    };
    json!({ "question": "What about each?", "options": ["Fix", "Skip", "Later"], "default": "Fix", "rows": Vec::from_iter((1..=count).map(row)) })
}

pub fn order() -> Value {
    json!({ "question": "In which order?", "type": "rank", "options": ["Auth", "Billing", "Search"] })
}

#[test]
fn thirty_rows_are_on_one_screen_where_they_fit_with_the_details_beside_them() {
    let mut person = ask(findings(30));
    person.resize(120, 37).sees("Finding 1 ").sees("Finding 30").keys("down");
    assert!(
        person.screen.lines().any(|line| line.contains("Finding 1 ") && line.contains("│ Why 2 matters")),
        "{}",
        person.screen
    );
    insta::assert_snapshot!("table", person.resize(80, 20).screen);
    insta::assert_snapshot!("narrow_table", person.resize(34, 14).screen);
}

#[test]
fn two_keys_accept_every_recommendation() {
    ask(findings(2))
        .keys("ctrl+r enter")
        .has_said("[Row 1] Finding 1 | [1] Fix (default)\n[Row 2] Finding 2 | [3] Later");
}

#[test]
fn review_shows_the_notes_and_the_changed_rows_of_a_long_table_first() {
    let mut person = ask(findings(30));
    person.keys("end up").types("not now").keys("enter up up").types("2").keys("tab");
    person.sees("1 × Skip, 29 × Fix (default)").sees("Finding 29 · Note: not now").sees("Skip: Finding 28");
}

#[test]
fn three_keys_change_any_of_thirty_rows() {
    for (row, letter) in ('a'..='z').chain('A'..='D').enumerate() {
        let mut person = ask(findings(30));
        person
            .resize(80, 40)
            .keys("ctrl+k")
            .sees(&format!("{letter} Finding {} ", row + 1))
            .types(&format!("{letter}2"));
        let rows = person.app.draft().answer(Q1).rows;
        assert!(rows.iter().enumerate().all(|(at, it)| (it.selected[0].label == "Skip") == (at == row)), "{letter}");
    }
}

#[test]
fn a_row_number_typed_in_place_of_its_letter_answers_nothing() {
    let mut person = ask(findings(30));
    person.keys("ctrl+k").types("12").sees("Press the letter").keys("esc").has_not_sent();
    assert!(!person.app.session.has_work());
}

#[test]
fn an_arrow_only_highlights_and_enter_space_or_a_click_picks() {
    let mut person = ask(findings(4));
    assert!(!person.keys("right right left").app.session.has_work());
    person.keys("enter down space").clicks("Later").keys("ctrl+s").has_said(
        "[Row 1] Finding 1 | [3] Later\n[Row 2] Finding 2 | [1] Fix (default)\n[Row 3] Finding 3 | (none)\n[Row 4] Finding 4 | [1] Fix (default)",
    );
}

#[test]
fn filling_the_rest_skips_a_noted_row_and_a_cleared_one_and_can_be_undone() {
    let mut person = ask(findings(4));
    person.types("ask Ada").keys("enter right right space space down 2 ctrl+a").sees("ctrl+z undo");
    let filled = "1 × Fix (default), 1 × no answer";
    assert_eq!(crate::session::review::tally(&person.app.draft().answer(Q1).rows), format!("2 × Skip, {filled}"));
    person.keys("ctrl+z").sees("Row 3 of 4 · 1 × Skip, 2 × Fix (default), 1 × no answer");
}

#[test]
fn recommending_at_a_table_leaves_other_questions_alone_and_can_be_undone_from_the_next() {
    let mut person = ask(json!([findings(2), database()]));
    person.keys("ctrl+r").sees("○ SQLite").keys("ctrl+z").sees("2 × Fix (default)");
    assert!(!person.app.session.has_work());
}

#[test]
fn the_first_pick_in_a_default_order_starts_the_persons_own() {
    let mut person = ask(with(order(), json!({ "default": ["Auth", "Billing", "Search"] })));
    person.clicks("Search").clicks("Auth").keys("ctrl+s").has_said("[Rank] [3] Search > [1] Auth");
}

#[test]
fn space_turns_the_page_of_a_confirms_long_file_and_never_picks() {
    let text: String = (1..60).map(|line| format!("let line{line};\n")).collect();
    let excerpt = Excerpt { path: "db.ts".into(), first_line: 1, text };
    let files = Files { texts: [("db.ts".into(), excerpt.into())].into(), ..Files::default() };
    let (state, call) =
        (tempfile::tempdir().unwrap(), json!({ "question": "Apply?", "type": "confirm", "file": "db.ts" }));
    let (round, ..) = RoundStore::at(state.path()).add(form(call), Record { files, ..Record::default() });
    let mut person = Start::default().join(round);
    person.misses("line59;").keys(&["space"; 21].join(" ")).sees("line59;").misses("●");
}

#[test]
fn below_a_table_a_digit_is_the_questions_note() {
    ask(findings(1))
        .keys("up up")
        .types("2")
        .keys("ctrl+s")
        .has_said("[Note] 2\n[Row 1] Finding 1 | [1] Fix (default)");
}

#[test]
fn a_ranking_lists_its_places_first_and_enter_ranks_one_after_another() {
    let mut person = ask(order());
    insta::assert_snapshot!("ranking", person.keys("down down enter").screen);
    person.keys("enter enter").has_not_sent().keys("enter").has_said("[Rank] [3] Search > [1] Auth > [2] Billing");
}

#[test]
fn the_first_move_ranks_the_whole_list_or_as_much_as_may_be() {
    ask(order()).keys("shift+down shift+down shift+down ctrl+s").has_said("[Rank] [2] Billing > [3] Search > [1] Auth");
    ask(with(order(), json!({ "max": 2 })))
        .keys("end shift+up shift+up ctrl+s")
        .has_said("[Rank] [3] Search > [1] Auth");
    ask(order()).types("2").keys("esc end shift+up ctrl+s").has_said("[Rank] [2] Billing > [3] Search");
}

#[test]
fn a_file_is_shown_under_its_path_wherever_it_is_named_and_can_be_read_to_its_end() {
    let text: String = (40..240).map(|line| format!("let line{line};\n")).collect();
    let excerpt = Excerpt { path: "db.ts".into(), first_line: 40, text };
    let files = Files { texts: [("db.ts:40-239".into(), excerpt.into())].into(), ..Files::default() };
    let item = json!([{ "label": "A", "file": "db.ts:40-239" }]);
    for place in [
        json!({ "type": "confirm", "file": "db.ts:40-239" }),
        json!({ "file": "db.ts:40-239" }),
        json!({ "options": [{ "label": "A", "preview": "other" }], "file": "db.ts:40-239" }),
        json!({ "options": item }),
        json!({ "options": item, "rows": ["a"] }),
        json!({ "type": "confirm", "rows": item }),
    ] {
        let state = tempfile::tempdir().unwrap();
        let form = form(with(json!({ "question": "Apply?" }), place));
        let (round, ..) = RoundStore::at(state.path()).add(form, Record { files: files.clone(), ..Record::default() });
        let mut person = Start::default().join(round);
        person.sees("db.ts:40-239").sees(" 40  let line40;").keys("ctrl+f end").sees("239  let line239;");
    }
}

#[test]
fn the_form_goes_to_the_browser_and_comes_back_with_what_was_done_there() {
    let mut person = ask(json!([findings(1), { "question": "Name?" }]));
    person.keys("2 enter").types("pot").keys("f4").awaits("http://127.0.0.1:");
    let mut page = crate::session::tests::open(&person.round);
    assert_eq!(page.text(Slot::Text(crate::form::QuestionIndex(1))), "pot");
    act(&mut page, Intent::Write(Slot::Text(crate::form::QuestionIndex(1)), "potato".into()));
    person
        .keys("up")
        .keys("enter")
        .sees("potato")
        .keys("ctrl+s")
        .has_said("[Row 1] Finding 1 | [2] Skip\n[Text] potato");
}

#[test]
fn a_form_that_is_sent_from_the_browser_closes_without_a_word_of_unsent_work() {
    let mut person = Start { alone: true, ..Start::default() }.ask(json!({ "question": "Name?" }));
    person.types("pot").keys("f4").awaits("http://127.0.0.1:");
    act(&mut crate::session::tests::open(&person.round), Intent::Send);
    while !person.wait(0).app.is_done() {
        person.wakes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
    person.has_said("[Text] pot");
}
