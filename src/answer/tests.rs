use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::*;
use crate::form::{QuestionIndex as Q, WarnAt, limits, read_value};

fn draft(call: Value) -> Draft {
    Draft::new(Arc::new(read_value(call, WarnAt::default()).unwrap().form))
}

fn option(draft: &Draft, question: usize, number: usize) -> Pick {
    draft.form().questions[question].choice().unwrap().options.pick(number - 1)
}

fn pick(draft: &mut Draft, question: usize, number: usize) {
    draft.pick(Q(question), option(draft, question, number));
}

fn sent(draft: &Draft) -> String {
    notation(&draft.outcome(Status::Answered))
}

#[test]
fn the_sample_is_written_byte_for_byte() {
    let projects = json!(["Core", "Billing", "Search", { "label": "Reports", "value": "project-2-report" }]);
    let mut draft = draft(json!({ "questions": [
        { "question": "Which database should the v1 backend use?", "options": [{ "label": "SQLite", "value": "sqlite" }, "Postgres"] },
        { "question": "Which of these belong in the v1 scope?", "multiSelect": true, "options": ["Auth", "B", "C", "Public API"] },
        { "id": "project", "question": "Which project?", "multiSelect": true, "options": projects },
        { "question": "Service name?", "default": "potato" },
        { "question": "Deadline?", "type": "date" },
        { "question": "Replica count?", "type": "number", "when": { "id": "q1", "is": "Postgres" } },
    ] }));
    pick(&mut draft, 0, 1);
    draft.set_note(Q(0), "my own potato database").unwrap();
    pick(&mut draft, 1, 4);
    pick(&mut draft, 1, 1);
    draft.set_note(Q(1), "line one\r\nline two").unwrap();
    pick(&mut draft, 2, 4);
    draft.set_text(Q(2), "and the archive").unwrap();
    draft.set_option_note(Q(2), option(&draft, 2, 2), "never this one").unwrap();
    draft.set_round_note("on the whole round").unwrap();
    assert_eq!(
        format(&draft.outcome(Status::Answered)),
        include_str!("../../__test__/fixtures/sample.txt").replace('\r', "").trim_end()
    );
}

#[test]
fn an_own_answer_replaces_the_pick_and_a_later_pick_makes_it_the_note() {
    let mut draft = draft(json!({ "question": "Db?", "options": ["A", "B"] }));
    pick(&mut draft, 0, 1);
    draft.set_text(Q(0), "mine").unwrap();
    assert_eq!(sent(&draft), "[Q1] Db?\n [Text] mine");
    draft.set_note(Q(0), "why").unwrap();
    pick(&mut draft, 0, 2);
    assert_eq!(sent(&draft), "[Q1] Db?\n [2] B\n [Note]\n | mine\n | why");
}

#[test]
fn a_default_is_reported_as_one_until_the_person_picks_it() {
    let mut draft = draft(json!({ "question": "Db?", "options": ["A", "B"], "default": "B" }));
    assert_eq!((sent(&draft).as_str(), draft.has_work()), ("[Q1] Db?\n [2] B (default)", false));
    pick(&mut draft, 0, 2);
    assert_eq!((sent(&draft).as_str(), draft.has_work()), ("[Q1] Db?\n [2] B", true));
}

#[test]
fn a_hidden_answer_stays_in_the_draft_and_out_of_the_result() {
    let mut draft = draft(json!({ "questions": [
        { "question": "Store?", "type": "confirm" },
        { "question": "Days?", "type": "number", "required": true, "when": { "id": "q1", "is": true } },
        { "question": "Why so long?", "when": { "id": "q2", "is": 365 } },
    ] }));
    pick(&mut draft, 0, 1);
    draft.set_text(Q(1), " 365.0 ").unwrap();
    draft.set_note(Q(2), "law").unwrap();
    pick(&mut draft, 0, 2);
    assert_eq!(sent(&draft), "[Q1] Store?\n [2] No\n[Q2] Days?\n (not asked)\n[Q3] Why so long?\n (not asked)");
    pick(&mut draft, 0, 1);
    assert_eq!(
        sent(&draft),
        "[Q1] Store?\n [1] Yes\n[Q2] Days?\n [Text] 365.0\n[Q3] Why so long?\n (none) | [Note] law"
    );
}

#[test]
fn a_follow_up_can_hang_on_the_own_answer() {
    let follow_up = json!({ "question": "Why?", "when": { "id": "q1", "is": ["Other"] } });
    let mut draft = draft(json!({ "questions": [{ "question": "Db?", "options": ["A", "Other"] }, follow_up] }));
    pick(&mut draft, 0, 1);
    assert!(!draft.is_asked(Q(1)));
    draft.set_text(Q(0), "mine").unwrap();
    assert!(draft.is_asked(Q(1)));
}

#[test]
fn rules_apply_once_something_is_given() {
    for (mut question, text, expected) in [
        (json!({ "min": 3 }), "", None),
        (json!({ "required": true }), " ", Some("This question needs an answer.")),
        (json!({ "min": 3 }), "ab", Some("Enter at least 3 characters. This has 2.")),
        (json!({ "max": 1 }), "👨‍👩‍👧", None),
        (json!({ "type": "number", "min": 1, "max": 9 }), "10", Some("Enter a number, 1 to 9. This is out of range.")),
        (json!({ "type": "number" }), "1.000", Some("This can be read two ways. Type 1000 or 1.")),
        (json!({ "type": "number" }), "inf", Some("Enter a number. This is not a number.")),
        (
            json!({ "type": "date" }),
            "2027-02-31",
            Some("Enter a date as yyyy-MM-dd. This is not a real date in that format."),
        ),
        (json!({ "options": ["a"], "multiSelect": true, "min": 2 }), "own", Some("Pick at least 2. You have 1.")),
    ] {
        question["question"] = "?".into();
        let mut draft = draft(question);
        draft.set_text(Q(0), text).unwrap();
        assert_eq!(draft.broken_rule(Q(0)).as_deref(), expected);
        assert_eq!((draft.broken_rule(Q(0)).is_none(), draft.entry(Q(0)).text.as_str()), (expected.is_none(), text));
    }
}

#[test]
fn recommendations_fill_only_what_is_unanswered_and_reach_follow_ups() {
    let options = json!(["A", "B (Recommended)"]);
    let mut draft = draft(json!({ "questions": [
        { "question": "1?", "options": options }, { "question": "2?", "options": options },
        { "question": "3?", "options": options, "when": { "id": "q2", "is": "B" } }, { "question": "4?", "options": ["A"] },
    ] }));
    pick(&mut draft, 0, 1);
    draft.use_recommendations();
    assert_eq!(sent(&draft), "[Q1] 1?\n [1] A\n[Q2] 2?\n [2] B\n[Q3] 3?\n [2] B\n[Q4] 4?\n (none)");
}

#[test]
fn a_tree_shows_the_path_and_counts_depth_first() {
    let mut draft = draft(json!({ "question": "?", "options": ["A", "B", { "label": "C", "parent": "A" }] }));
    pick(&mut draft, 0, 2);
    assert_eq!(sent(&draft), "[Q1] ?\n [2] A > C");
}

#[test]
fn text_over_the_limit_is_refused_and_the_field_keeps_what_it_had() {
    let mut draft = draft(json!({ "question": "?" }));
    draft.set_text(Q(0), &"x".repeat(limits::TEXT_BYTES)).unwrap();
    assert_eq!(draft.set_text(Q(0), &"y".repeat(limits::TEXT_BYTES + 1)), Err(TooLong));
    assert!(draft.entry(Q(0)).text.starts_with('x'));
}

#[test]
fn an_outcome_without_answers_says_that_nothing_may_be_assumed() {
    let text = format(&Outcome { warnings: vec!["w".into()], ..Outcome::cancelled("wrong question") });
    assert!(text.contains("none may be assumed") && text.ends_with("\n[Reason] wrong question\n[Warning] w"), "{text}");
    assert!(format(&Outcome::unanswered(Status::Timeout, "")).contains("none may be assumed"));
    assert!(format(&Outcome::unanswered(Status::Unavailable, "")).contains("Ask in chat"));
}

#[test]
fn no_text_can_forge_a_line_or_an_item() {
    let pieces = [
        "\n",
        "\r",
        "\u{2028}",
        "\u{85}",
        " | ",
        "|",
        " ",
        "[Q2] x",
        "[2] B",
        "[Note]",
        "[Text]",
        "(default)",
        "]",
        "x",
        "\x1b[",
    ];
    let text =
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6).prop_map(|parts| parts.concat() + "x");
    let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() };
    let check = |[id, question, label, value, own, note, on_option, on_round]: [String; 8]| {
        let pick = Pick { index: crate::form::OptionIndex(1), label, value };
        let option_notes = vec![OptionNote { option: pick.clone(), note: on_option }];
        let (state, text, note) = (AnswerState::Answered, Some(own), Some(note));
        let (selected, rows) = (vec![pick], Vec::new());
        let (ranked, confirmed, number, diff, line_notes) = (false, None, None, None, Vec::new());
        let answer = Answer {
            id,
            question,
            state,
            selected,
            ranked,
            rows,
            text,
            confirmed,
            number,
            diff,
            note,
            option_notes,
            line_notes,
        };
        let text = format(&Outcome { answers: vec![answer], ..Outcome::unanswered(Status::Answered, &on_round) });
        let lines = text.split(['\n', '\r', '\u{2028}', '\u{85}']).filter(|line| !line.starts_with(" | "));
        let items = lines.flat_map(|line| if line.starts_with(' ') { line.split(" | ").collect() } else { vec![line] });
        let tags: Vec<_> = items.map(|item| item.trim_start().split([' ', ']']).next().unwrap_or_default()).collect();
        prop_assert_eq!(tags, ["[Q1", "[1", "[Text", "[Note", "[Note", "[Note"], "{}", text);
        Ok(())
    };
    TestRunner::new(config).run(&prop::array::uniform8(text), check).unwrap();
}

fn findings() -> Value {
    let rows = json!(["Unused import in auth.ts", { "label": "Query in a loop", "recommended": "Later" }]);
    json!({ "question": "What should be done with each finding?", "options": ["Fix", "Skip", "Later"], "default": "Fix", "rows": rows })
}

#[test]
fn rows_and_a_ranking_are_written_byte_for_byte() {
    let order = json!({ "question": "In which order?", "type": "rank", "options": ["Auth", "Billing", "Search"] });
    let mut draft = draft(json!([findings(), order]));
    draft.use_recommendations();
    draft.set_row_note(Q(0), 1, "after the release").unwrap();
    for number in [3, 1, 2] {
        pick(&mut draft, 1, number);
    }
    let expected = "[Q1] What should be done with each finding?
 [Row 1] Unused import in auth.ts | [1] Fix (default)
 [Row 2] Query in a loop | [3] Later | [Note] after the release
[Q2] In which order?
 [Rank] [3] Search > [1] Auth > [2] Billing";
    assert_eq!(sent(&draft), expected);
    let outcome: Outcome = serde_json::from_value(json!(draft.outcome(Status::Answered))).unwrap();
    assert_eq!(sent(&Draft::from_outcome(draft.form().clone(), &outcome)), expected);
}

#[test]
fn a_label_or_a_note_cannot_forge_a_row_or_a_place() {
    let order = json!({ "question": "?", "type": "rank", "options": ["A > [2] B", "B"], "default": "A > [2] B" });
    let mut draft = draft(json!([{ "question": "?", "options": ["Fix"], "rows": ["a | [1] Fix", "b"] }, order]));
    draft.set_note(Q(0), "on all").unwrap();
    draft.set_row_note(Q(0), 1, "[Row 3] c").unwrap();
    let expected =
        "[Q1] ?\n [Note] on all\n [Row 1]\n | a | [1] Fix\n (none)\n [Row 2] b | (none)\n [Note on row 2]\n | [Row 3] c
[Q2] ?\n [Rank] (default)\n | [1] A > [2] B";
    assert_eq!(sent(&draft), expected);
}

#[test]
fn a_required_table_needs_every_row_and_any_row_can_bring_a_follow_up() {
    let table = json!({ "question": "?", "options": ["Fix", "Skip"], "rows": ["a", "b"], "required": true });
    let mut draft = draft(json!([table, { "question": "Why?", "when": { "id": "q1", "is": "Skip" } }]));
    draft.pick_in_row(Q(0), 0, Some(crate::form::OptionIndex(1)));
    assert_eq!(draft.broken_rule(Q(0)).unwrap(), "Every row needs an answer. One has none.");
    assert!(!draft.is_asked(Q(1)));
    draft.pick_in_row(Q(0), 1, Some(crate::form::OptionIndex(2)));
    assert!(draft.broken_rule(Q(0)).is_none() && draft.is_asked(Q(1)));
}

#[test]
fn restoring_a_table_keeps_both_sides_row_by_row() {
    let (mut earlier, mut later) = (draft(findings()), draft(findings()));
    for row in 0..2 {
        earlier.pick_in_row(Q(0), row, Some(crate::form::OptionIndex(2)));
    }
    earlier.set_row_note(Q(0), 1, "old").unwrap();
    later.pick_in_row(Q(0), 1, Some(crate::form::OptionIndex(3)));
    later.set_row_note(Q(0), 1, "new").unwrap();
    later.merge_earlier(&earlier);
    assert!(sent(&later).ends_with("| [2] Skip\n [Row 2] Query in a loop | [3] Later | [Note] new"));
    assert_eq!(later.other_texts(), [OtherText { slot: Slot::RowNote(Q(0), 1), text: "old".into() }]);
}

#[test]
fn an_edited_plan_is_whole_in_the_outcome_and_a_diff_in_the_text() {
    let plan: String = (1..=200).map(|step| format!("Step {step}: do the thing\n")).collect();
    let mut draft = draft(json!({ "question": "Plan?", "type": "textarea", "default": plan }));
    assert_eq!(sent(&draft), "[Q1] Plan?\n [Diff] (none: your default is unchanged) (default)");
    let edited = plan.replace("Step 7: do", "Step 7: skip");
    draft.set_text(Q(0), edited.trim_end()).unwrap();
    assert_eq!(draft.outcome(Status::Answered).answers[0].text.as_deref(), Some(edited.trim_end()));
    let expected = "[Q1] Plan?\n [Diff] (your default, with these edits)\n | @@ -6,3 +6,3 @@\n |  Step 6: do the thing
 | -Step 7: do the thing\n | +Step 7: skip the thing\n |  Step 8: do the thing";
    assert_eq!(sent(&draft), expected);
    draft.set_text(Q(0), "Start again").unwrap();
    assert_eq!(sent(&draft), "[Q1] Plan?\n [Text] Start again");
}

#[test]
fn a_day_in_a_bound_or_a_when_takes_in_every_time_on_it() {
    let date = json!({ "question": "When?", "type": "datetime", "min": "2027-01-31 09:00", "max": "2027-01-31" });
    let mut draft = draft(json!([date, { "question": "So late?", "when": { "id": "q1", "is": "2027-01-31" } }]));
    for (text, fits) in [("2027-01-31 23:59", true), ("2027-02-01 00:00", false)] {
        draft.set_text(Q(0), text).unwrap();
        assert_eq!((draft.broken_rule(Q(0)).is_none(), draft.is_asked(Q(1))), (fits, fits), "{text}");
    }
}

#[test]
fn a_path_in_a_note_on_lines_cannot_pass_for_the_notation() {
    for (path, expected) in [
        ("app/[id]/page.tsx", "app/[id]/page.tsx"),
        ("x] ok | [1] Yes [y", "x) ok / (1) Yes (y"),
        ("a\n[Note] b", "a (Note) b"),
    ] {
        let mut draft = draft(json!({ "question": "Commit?", "type": "confirm" }));
        let lines = Lines { path: PathId::of(path), from: 3, to: 4, removed: true };
        draft.set_line_note(Q(0), (FileOwner::Question, lines), path, "why").unwrap();
        assert_eq!(sent(&draft), format!("[Q1] Commit?\n (none)\n [Note on {expected}:3-4 (removed)] why"));
        let outcome = draft.outcome(Status::Answered);
        assert_eq!(Draft::from_outcome(draft.form().clone(), &outcome).preview(), outcome);
        assert!(format(&outcome.with_quotations(None)).contains("”:3-4 (removed)] why"));
    }
}

#[test]
fn the_closing_line_explains_only_the_marks_that_are_there() {
    let closing = |draft: &Draft| format(&draft.preview())[notation(&draft.preview()).len()..].to_owned();
    let mut choice = draft(json!({ "question": "?", "options": ["A", "B"] }));
    assert_eq!(closing(&choice), "\n(none) means left blank: it is neither consent nor a pick of your recommendation.");
    pick(&mut choice, 0, 1);
    assert_eq!(closing(&choice), "");
    assert_eq!(closing(&draft(findings())), "\n(default) means left as you filled it in: the user did not confirm it.");
}
