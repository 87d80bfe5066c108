//! Reviewing a shown file: the reader's cursor, ranges, and notes on lines.

use super::*;
use crate::form::{Excerpt, Files};

/// Two files with two hunks each. Every hunk changes one line, and has `context` unchanged lines on each side.
pub fn diff(context: usize) -> String {
    let hunk = |name: &str, first: usize| {
        let same =
            |from: usize| (from..from + context).map(|line| format!(" let {name}{line} = 0;\n")).collect::<String>();
        let (count, changed) = (2 * context + 1, first + context);
        let change = format!("-let {name}{changed} = old();\n+let {name}{changed} = new();\n");
        format!("@@ -{first},{count} +{first},{count} @@\n{}{change}{}", same(first), same(changed + 1))
    };
    let file = |name: &str| {
        let header = format!("diff --git a/src/{name}.ts b/src/{name}.ts\n--- a/src/{name}.ts\n+++ b/src/{name}.ts\n");
        format!("{header}{}{}", hunk(name, 10), hunk(name, 200))
    };
    file("db") + &file("api")
}

/// Each name in the call shows this text.
pub fn show(call: Value, names: &[&str], text: &str) -> Person {
    let excerpt =
        |name: &str| Excerpt { path: name.split(':').next().unwrap().into(), first_line: 1, text: text.into() };
    let files = Files {
        texts: names.iter().map(|name| (name.to_string(), excerpt(name).into())).collect(),
        ..Files::default()
    };
    let round = Round::transient_with(form(call), files);
    let mut person = Start::default().join(round);
    person.resize(80, 24);
    person
}

fn commit(context: usize) -> Person {
    show(json!({ "question": "Commit this?", "type": "confirm", "file": "c.diff" }), &["c.diff"], &diff(context))
}

#[test]
fn eight_keys_besides_the_text_note_two_files_of_a_long_diff_and_send_no() {
    let mut person = commit(36);
    assert!(diff(36).lines().count() > 300);
    person.keys("ctrl+f ] down").types("this leaks").keys("enter }").types("why did this go?").keys("enter 2 enter");
    person.has_said("[2] No\n[Note on src/api.ts:46 (removed)] why did this go?\n[Note on src/db.ts:46] this leaks");
}

#[test]
fn a_note_is_written_under_its_range_and_stays_drawn_in_the_reader_the_form_and_review() {
    let mut person = commit(2);
    let writing = person.keys("ctrl+f ] down shift+down shift+down").types("these leak").screen.clone();
    let answering = person.keys("enter 2").screen.clone();
    let screens = [writing, answering, person.keys("esc esc").screen.clone(), person.keys("tab").screen.clone()];
    insta::assert_snapshot!("review_lines", screens.join("\n\n"));
}

#[test]
fn a_note_can_be_changed_removed_and_brought_back() {
    let mut person = commit(2);
    person.keys("ctrl+f ]").types("why").keys("enter enter").types(" not").keys("down > ctrl+x").misses("why not");
    person.keys("ctrl+z").sees("why not").keys("ctrl+s").has_said("(none)\n[Note on src/db.ts:12 (removed)] why not");
}

#[test]
fn scrolling_never_edits_the_note_that_is_being_written() {
    let mut person = commit(36);
    person
        .keys("ctrl+f ] down")
        .types("first")
        .keys("ctrl+u ctrl+u ctrl+u")
        .misses("first")
        .types(" half")
        .sees("first half");
    person.keys("enter esc ctrl+n").types("and this").keys("ctrl+d ctrl+u ctrl+u").sees("and this");
}

#[test]
fn the_reader_keeps_its_place_and_review_leads_to_a_notes_line() {
    let mut person = commit(36);
    person.keys("ctrl+f } } ] down").types("here").keys("enter esc ctrl+f").sees("src/api.ts:236 · file 2 of 2");
    person
        .keys("home esc tab up")
        .sees("Note on src/api.ts:236: here")
        .keys("enter")
        .sees("src/api.ts:236 · file 2 of 2");
}

#[test]
fn a_search_moves_the_cursor_and_enter_notes_the_match() {
    let mut person = commit(36);
    person.keys("ctrl+f").types("/api250").keys("enter enter").types("needed?").keys("ctrl+s");
    person.has_said("(none)\n[Note on src/api.ts:250] needed?");
}

#[test]
fn turning_pages_goes_on_in_the_reader_where_the_form_stops() {
    let text: String = (1..=700).map(|line| format!("let line{line};\n")).collect();
    let mut person = show(json!({ "question": "Apply?", "type": "confirm", "file": "a.ts" }), &["a.ts"], &text);
    let mut read = person.screen.clone();
    read.extend((0..70).map(|_| person.keys("space").screen.clone()));
    let unread: Vec<_> = (1..=700).filter(|line| !read.contains(&format!("line{line};"))).collect();
    assert_eq!((unread, person.app.session.has_work()), (vec![], false));
}

#[test]
fn a_line_that_is_taller_than_the_window_can_be_read_to_its_end() {
    let text: String = (1..=900).map(|word| format!("w{word}.")).collect();
    let mut person = show(json!({ "question": "Why?", "file": "a.min" }), &["a.min"], &format!("{text}\nend"));
    let read: String =
        (0..8).map(|turn| person.keys(if turn == 0 { "ctrl+f" } else { "ctrl+d" }).screen.clone()).collect();
    assert!(
        ["w1.", "w450.", "w900.", "end"].iter().all(|word| read.replace([' ', '\n', '↳', '▏'], "").contains(word)),
        "{read}"
    );
}

#[test]
fn a_table_shows_each_rows_code_first_and_its_lines_take_notes() {
    let row = |number| json!({ "label": format!("Finding {number}: the handler keeps its client open after an error"), "description": "Why it matters. ".repeat(20), "file": "db.ts:1-9" });
    let call = json!({ "question": "Each?", "options": ["Fix", "Skip"], "rows": Vec::from_iter((1..=25).map(row)) });
    let mut person = show(call, &["db.ts:1-9"], "let first;\nlet second;\nlet third;\n");
    for (width, height) in [(100, 39), (80, 23)] {
        person.resize(width, height).sees("let first;").sees("let third;");
    }
    person.keys("down ctrl+f down").types("here").keys("enter 1 enter").sees("Finding 3").misses("here").keys("ctrl+s");
    assert!(
        said(&person.round).contains("error | [1] Fix\n[Note on db.ts:2] here\n[Row 3]"),
        "{}",
        said(&person.round)
    );
    assert_eq!(person.round.outcome().unwrap().answers[0].line_notes[0].row, Some(2));
}

#[test]
fn a_plan_opens_at_its_start_and_the_reader_searches_it() {
    let plan: Vec<_> = (1..=80).map(|step| format!("step {step}.")).collect();
    let mut person = ask(json!({ "question": "The plan?", "default": plan.join("\n") }));
    person.sees("step 1.").misses("step 80.").keys("ctrl+f").types("/step 77").sees("1 of 1").sees("step 77.");
}
