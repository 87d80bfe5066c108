mod dialects;
mod errors;
mod kinds;
mod labels;
mod mending;
mod properties;
mod providers;
mod unknown_keys;

use serde_json::{Value, json};

use crate::form::{Form, Reading, WarnAt, read};

fn reading(call: &Value) -> Reading {
    read(&call.to_string(), WarnAt { options: 7, questions: 9 }).unwrap_or_else(|invalid| panic!("{invalid}"))
}

fn form(call: Value) -> Form {
    reading(&call).form
}

fn clean(call: Value) -> Value {
    json!(form(call).to_call())
}

/// Each error as `path: message`.
fn errors(call: Value) -> Vec<String> {
    let invalid = read(&call.to_string(), WarnAt::default()).expect_err("the call is invalid");
    invalid.0.iter().map(|error| format!("{}: {}", error.path, error.message)).collect()
}

/// The untidy call gives this form, and nothing of it is passed over.
#[track_caller]
fn reads_as(untidy: Value, tidy: Value) {
    let reading = reading(&untidy);
    assert_eq!(json!(reading.form.to_call()), clean(tidy), "{untidy}");
    assert_eq!(reading.warnings, [""; 0]);
}

/// The call has one problem, whose text holds `expected`.
#[track_caller]
fn is_refused(call: Value, expected: &str) {
    let found = read(&call.to_string(), WarnAt::default()).err().map(|invalid| invalid.0).unwrap_or_default();
    let found: Vec<_> = found.iter().map(|error| format!("{}: {}", error.path, error.message)).collect();
    assert!(found.len() == 1 && found[0].contains(expected), "{call} gives {found:?}");
}

fn labels(options: Value) -> Vec<String> {
    let form = form(json!({ "question": "?", "options": options }));
    form.choices().flat_map(|choice| choice.options.iter().map(|option| option.label.clone())).collect()
}
