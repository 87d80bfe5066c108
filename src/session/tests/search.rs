//! Which option a text points at.

use serde_json::{Value, json};

use super::{Q1, act, form, open};
use crate::round::Round;
use crate::session::{Intent, Slot};

/// The highlighted label, with a question mark unless the text names it, and how many rows are listed.
fn typed(options: &Value, text: &str) -> (String, usize) {
    let mut session = open(&Round::transient(form(json!({ "question": "Which?", "options": options }))));
    act(&mut session, Intent::Write(Slot::Line(Q1), text.into()));
    let list = session.list(Q1).unwrap();
    let label = list.best_match().map(|it| list.options().pick(it.position).label + if it.is_named { "" } else { "?" });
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
