use super::*;

fn table(rows: Value) -> Value {
    json!({ "question": "?", "options": ["Fix", "Skip"], "rows": rows })
}

fn with(mut call: Value, more: Value) -> Value {
    call.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    call
}

#[test]
fn rows_come_as_untidily_as_options_do() {
    let tidy = || table(json!([{ "label": "a" }, { "label": "b" }]));
    for rows in [json!(["a", "b"]), json!(r#"["a","b"]"#), json!({ "row": ["a", "b"] }), json!("- a\n- b")] {
        reads_as(table(rows), tidy());
    }
    reads_as(table(json!([{ "title": "a", "recommended": false }, { "question": "b", "file": "" }])), tidy());
    reads_as(with(tidy(), json!({ "type": "matrix", "multiSelect": false, "allowOther": true })), tidy());
    reads_as(
        json!({ "question": "?", "type": "confirm", "rows": [{ "label": "a", "recommendation": false }] }),
        json!({ "question": "?", "options": ["Yes", "No"], "rows": [{ "label": "a", "recommended": "No" }] }),
    );
}

#[test]
fn five_hundred_rows_are_one_question_and_draw_no_warning() {
    let reading = reading(&table(json!(vec!["finding"; 500])));
    assert_eq!((reading.form.questions[0].table().unwrap().rows.len(), reading.warnings.len()), (500, 0));
}

#[test]
fn a_table_that_cannot_be_shown_as_meant_is_refused() {
    let one = || table(json!(["a"]));
    is_refused(table(json!(vec!["a"; 501])), "rows: 501 rows are over the limit of 500");
    is_refused(json!({ "question": "?", "rows": ["a"] }), "options: rows need options");
    is_refused(table(json!("a and b")), "rows: send a list");
    is_refused(table(json!([{ "label": "a", "recommended": "Later" }])), "rows[0].recommended: \"Later\" is no option");
    is_refused(table(json!([{ "label": "a", "recommended": true }])), "rows[0].recommended");
    is_refused(table(json!([{ "label": "a", "options": ["x"] }])), "rows[0].options: is not read here");
    is_refused(table(json!([{ "recommended": "Fix" }])), "rows[0].label: missing");
    for more in [json!({ "multiSelect": true }), json!({ "type": "rank" }), json!({ "type": "slider" })] {
        is_refused(with(one(), more), "each row takes one option");
    }
    is_refused(with(one(), json!({ "options": [{ "label": "a", "children": ["b"] }] })), "cannot have a tree");
    is_refused(with(one(), json!({ "source": "https://example.com" })), "cannot load its options");
    is_refused(with(one(), json!({ "options": Vec::from_iter(0..21) })), "may have 20 options");
}

#[test]
fn a_small_call_cannot_make_a_huge_table() {
    let full = with(table(json!(vec!["a"; 500])), json!({ "options": Vec::from_iter(0..20) }));
    is_refused(json!([full, full, full]), "questions[2].rows: rows times options pass the limit");
    let long = with(table(json!(vec!["a"; 500])), json!({ "options": ["x".repeat(100_000), "y"] }));
    is_refused(long, "each row repeats the options");
}

#[test]
fn a_number_of_rows_or_a_rank_is_no_kind_of_question() {
    assert!(form(json!({ "question": "?", "type": "textarea", "rows": 5 })).questions[0].is_textarea());
    let with_rank_key = form(json!({ "question": "?", "options": [{ "label": "a", "rank": 1 }] }));
    assert_eq!(with_rank_key.questions[0].picking(), crate::form::Picking::One);
    is_refused(json!({ "question": "?", "options": ["a", "b"], "rank": true }), "names a kind of question");
}

#[test]
fn a_ranking_keeps_the_order_of_its_default_and_every_option() {
    let call = json!({ "question": "?", "type": "ranking", "options": ["A", "B", "Other"], "default": "Other, A" });
    assert_eq!(clean(call)["questions"][0]["default"], json!(["Other", "A"]));
    is_refused(json!({ "question": "?", "type": "rank" }), "needs options");
    is_refused(json!({ "question": "?", "type": "rank", "options": ["A"], "min": 2 }), "only 1 picks are possible");
}

#[test]
fn a_file_is_one_path() {
    is_refused(json!({ "question": "?", "file": ["a", "b"] }), "file: send one path");
    is_refused(json!({ "question": "?", "file": "line one\nline two" }), "file: send one path");
    assert_eq!(clean(json!({ "question": "?", "file_path": " gone.ts:4 " }))["questions"][0]["file"], "gone.ts:4");
}

#[test]
fn a_day_as_a_bound_takes_in_every_time_on_it() {
    for (format, day, first, last) in [
        ("yyyy-MM-dd HH:mm", "2027-01-31", "2027-01-31 00:00", "2027-01-31 23:59"),
        ("yyyy-MM-dd'T'HH:mm", "2027-1-31", "2027-01-31T00:00", "2027-01-31T23:59"),
        ("H:mm d/M/yyyy", "2027-01-31", "0:00 31/1/2027", "23:59 31/1/2027"),
        ("d MMM yyyy 'at' H:mm", "31 Jan 2027", "31 Jan 2027 at 0:00", "31 Jan 2027 at 23:59"),
        ("yyyy年M月d日 H:mm", "2027年1月31日", "2027年1月31日 0:00", "2027年1月31日 23:59"),
    ] {
        let read = &clean(json!({ "question": "?", "dateFormat": format, "min": day, "max": day }))["questions"][0];
        assert_eq!((&read["min"], &read["max"]), (&json!(first), &json!(last)));
    }
    let with_time = json!({ "question": "?", "type": "datetime", "max": "2027-01-31T00:00" });
    assert_eq!(clean(with_time)["questions"][0]["max"], "2027-01-31 00:00");
    form(json!({ "question": "?", "type": "datetime", "max": "2027-01-31", "default": "2027-01-31 09:30" }));
}
