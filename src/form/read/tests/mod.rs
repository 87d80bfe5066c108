mod dialects;
mod errors;
mod properties;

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
