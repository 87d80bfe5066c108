//! Which option a text points at.

use serde_json::{Value, json};

use super::{Q1, form, open};
use crate::round::Round;
use crate::session::{Edit, Slot};

/// The highlighted label, with a question mark unless the text names it, and how many rows are listed.
fn typed(options: &Value, text: &str) -> (String, usize) {
    let mut session = open(&Round::transient(form(json!({ "question": "Which?", "options": options }))));
    session.apply(Edit::StartTyping(Q1)).unwrap();
    session.apply(Edit::SetText(session.typing_slot(Q1), text.into())).unwrap();
    let list = session.list(Q1).unwrap();
    let label = list.highlight().map(|it| list.options().pick(it.position).label + if it.is_named { "" } else { "?" });
    (label.unwrap_or_default(), list.rows().len())
}

#[test]
fn only_a_strong_match_is_highlighted() {
    let options = json!([
        "C", "C#", "Node 18", "Node 180", "Node 18 LTS", "v1.5", "São Paulo", "数据报表", "Region 02", "-5 dB", "128GB",
        { "label": "Redis", "description": "An in-memory store" },
    ]);
    for (text, expected) in [
        ("c", "C"),
        ("c#", "C#"),
        ("c++", ""),
        ("node 18", "Node 18"),
        ("18", "Node 18?"),
        ("180", "Node 180"),
        ("8", ""),
        ("8 gb", ""),
        ("128 gb", "128GB"),
        ("5", ""),
        ("1.5", "v1.5"),
        ("-5", "-5 dB"),
        ("sao", "São Paulo"),
        ("ＳＡＯ　ｐ", "São Paulo?"),
        ("报表", "数据报表?"),
        ("2", "Region 02"),
        ("rds", ""),
        ("...", ""),
    ] {
        assert_eq!(typed(&options, text).0, expected, "{text}");
    }
    assert_eq!(typed(&options, "memory"), (String::new(), 1), "a description is searched, loosely");
}

#[test]
fn a_label_that_stands_in_two_branches_names_neither() {
    let options = json!([{ "label": "India", "children": ["staging"] }, { "label": "Japan", "children": ["staging"] }]);
    for (text, expected) in [
        ("staging", "India > staging?"),
        ("india", "India"),
        ("staging japan", "Japan > staging"),
        ("Japan › stag", "Japan > staging?"),
    ] {
        assert_eq!(typed(&options, text).0, expected, "{text}");
    }
}

#[test]
fn a_short_list_never_filters_and_takes_only_whole_names() {
    let options = json!(["16 GB", "16 TB", "32 GB", "No"]);
    for (text, expected) in
        [("16", ""), ("32", "32 GB"), ("16gb", "16 GB"), ("n", "No"), ("no.", "No"), ("no?", ""), ("GB", "")]
    {
        assert_eq!(typed(&options, text), (expected.into(), 4), "{text}");
    }
}

#[test]
fn a_digit_in_the_own_answers_field_is_not_a_row() {
    let mut session = open(&Round::transient(form(json!({ "question": "How many?", "options": ["One", "Three"] }))));
    session.apply(Edit::SetText(Slot::Text(Q1), "2".into())).unwrap();
    assert_eq!(session.list(Q1).unwrap().highlight(), None);
}

#[test]
fn a_note_that_was_opened_as_one_names_no_option() {
    let mut session = open(&Round::transient(form(json!({ "question": "Sure?", "type": "confirm" }))));
    session.apply(Edit::Pick(Q1, crate::form::OptionIndex(1))).unwrap();
    session.apply(Edit::SetText(Slot::Note(Q1), "no".into())).unwrap();
    session.send().unwrap();
    assert_eq!(super::said(session.round()), "[1] Yes | [Note] no");
}
