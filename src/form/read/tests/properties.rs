use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

const KEYS: &[&str] = &[
    "questions",
    "question",
    "id",
    "header",
    "title",
    "options",
    "label",
    "value",
    "parent",
    "children",
    "multiSelect",
    "allowOther",
    "type",
    "default",
    "required",
    "min",
    "max",
    "dateFormat",
    "when",
    "is",
    "source",
    "url",
    "item",
    "extra",
    "rows",
    "file",
    "recommended",
];
const WORDS: &[&str] = &[
    "a",
    "b",
    "A",
    "q1",
    "1",
    "Other",
    "a (Recommended)",
    "string:a",
    "true",
    "date",
    "number",
    "confirm",
    "rank",
    "[",
    "[\"a\"]",
    "2027-01-02",
    "yyyy-MM-dd",
    "\x1b[1m",
    " é😀 ",
    "x\ny",
    "https://example.com",
    "",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })
}

fn word() -> impl Strategy<Value = Value> + Clone {
    select(WORDS).prop_map(Value::from)
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![4 => word(), 1 => any::<f64>().prop_map(Value::from), 1 => (-1..4).prop_map(Value::from), 1 => ".*".prop_map(Value::from)];
    leaf.prop_recursive(5, 60, 6, |inner| {
        prop_oneof![
            2 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            4 => prop::collection::vec((select(KEYS), inner.clone()), 0..7).prop_map(Value::from_iter),
            1 => inner.prop_map(|value| value.to_string().into()),
        ]
    })
}

/// Calls that are often valid, with names that collide in every way.
fn likely_call() -> impl Strategy<Value = Value> {
    let rare = || prop::option::weighted(0.2, word());
    let leaf = (word(), rare()).prop_map(|(label, value)| json!({ "label": label, "value": value }));
    let option = (word(), rare(), prop::option::weighted(0.3, prop::collection::vec(leaf, 1..3)))
        .prop_map(|(label, value, children)| json!({ "label": label, "value": value, "children": children }));
    let question = (prop::collection::vec(option, 0..3), rare(), any::<bool>(), prop::option::weighted(0.1, 0..3), rare())
        .prop_map(|(options, default, multi, max, is)| {
            let when = is.map(|is| json!({ "id": "q1", "is": [is] }));
            json!({ "question": "?", "options": options, "default": default, "multiSelect": multi, "max": max, "when": when })
        });
    let row = (word(), rare(), rare(), rare()).prop_map(|(label, recommended, default, file)| {
        json!({ "label": label, "recommended": recommended, "default": default, "file": file })
    });
    let question = (question, 0..4, prop::collection::vec(row, 1..3)).prop_map(|(mut question, kind, rows)| {
        match kind {
            0 => question["rows"] = rows.into(),
            1 => question["type"] = "rank".into(),
            _ => {}
        }
        question
    });
    prop::collection::vec(question, 1..3).prop_map(|questions| json!({ "questions": questions }))
}

fn stored_and_read(form: &Form) -> Option<Form> {
    serde_json::from_value::<crate::form::StoredForm>(json!(form.to_call())).unwrap().into_form()
}

#[test]
fn any_json_is_refused_or_gives_a_form_that_reads_back_as_itself() {
    let valid = std::cell::Cell::new(0);
    let check = |call: Value| {
        match read(&call.to_string(), WarnAt::default()) {
            Err(invalid) => prop_assert!(!invalid.0.is_empty()),
            Ok(first) => {
                valid.set(valid.get() + 1);
                prop_assert_eq!(stored_and_read(&first.form), Some(first.form.clone()));
                let again = read(&json!(first.form.to_call()).to_string(), WarnAt::default());
                prop_assert_eq!(again.map(|again| (again.form, again.warnings)), Ok((first.form, Vec::new())));
            }
        }
        Ok(())
    };
    runner(3000).run(&any_json(), check).unwrap();
    runner(3000).run(&likely_call(), check).unwrap();
    assert!(valid.get() > 1000, "only {} calls were valid", valid.get());
}

#[test]
fn every_example_reads_back_as_itself() {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let examples: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(examples.len() > 8);
    for example in examples {
        let first = reading(&serde_json::from_slice(&std::fs::read(example).unwrap()).unwrap());
        assert_eq!(first.warnings, [""; 0]);
        assert_eq!(stored_and_read(&first.form).as_ref(), Some(&first.form));
        assert_eq!(form(json!(first.form.to_call())), first.form);
    }
}
