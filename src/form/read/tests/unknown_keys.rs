use super::*;

fn choice_with(key: &str, value: Value) -> Value {
    json!({ "questions": [{ "question": "?", "options": ["A", "B"], key: value }, { "question": "?" }] })
}

#[test]
fn an_unknown_key_that_holds_something_to_see_is_an_error_at_any_level() {
    for content in [
        json!(["x"]),
        json!({ "source": "-a\n+b" }),
        json!("This deletes the whole production database"),
        json!("-a\n+b"),
        json!("这会删除整个生产数据库"),
        json!("x".repeat(200)),
        json!(r#"["a","b"]"#),
    ] {
        is_refused(choice_with("body", content.clone()), "questions[0].body: is not read here");
        is_refused(json!({ "questions": ["A?", "B?"], "body": content }), "body: is not read here");
        is_refused(
            json!({ "question": "?", "options": [{ "label": "A", "body": content }] }),
            "options[0].body: is not",
        );
    }
    is_refused(
        json!({ "question": "?", "options": [{ "label": "A", "extra": { "a": ["b"] } }] }),
        "extra: holds a list",
    );
}

#[test]
fn an_unknown_key_that_names_a_kind_is_an_error() {
    for (key, value) in [("layout", json!("Check_boxes")), ("ui", json!("select_many")), ("multiline", json!(true))] {
        is_refused(choice_with(key, value), "names a kind of question");
    }
    is_refused(choice_with("type", json!("slider")), "\"slider\" is not a type");
}

#[test]
fn bookkeeping_and_short_scalars_are_ignored_with_a_warning() {
    for (key, value) in [
        ("metadata", json!({ "source": "a command of many words" })),
        ("answers", json!({ "?": "A" })),
        ("timeout", json!(5)),
        ("category", json!("build and test")),
        ("state", json!("open")),
        ("callId", json!("0b8f4c1e-6c1d-4a57-9a3e-2f6d1c7b9e10")),
        ("isSecret", json!(false)),
    ] {
        let expected = format!("questions[0].{key}: this key was ignored; the person did not see it");
        assert_eq!(reading(&choice_with(key, value)).warnings, [expected]);
    }
}

#[test]
fn a_question_marked_secret_is_refused() {
    for (key, value) in [
        ("isSecret", json!(true)),
        ("secret", json!("true")),
        ("mask_input", json!(1)),
        ("sensitive", json!(true)),
        ("type", json!("password")),
        ("inputType", json!("Secret")),
        ("format", json!("password")),
    ] {
        is_refused(json!({ "question": "Token?", key: value }), "cannot be secret");
    }
}

#[test]
fn a_key_is_understood_by_its_words() {
    for (key, value, ours, meant) in [
        ("allowFreeformInput", json!(false), "allowOther", json!(false)),
        ("allow_custom_answer", json!("no"), "allowOther", json!(false)),
        ("isOther", json!(false), "allowOther", json!(false)),
        ("canPickMany", json!(true), "multiSelect", json!(true)),
        ("allow-multiple-selections", json!(true), "multiSelect", json!(true)),
        ("type", json!("select_many"), "multiSelect", json!(true)),
        ("type", json!("RadioGroup"), "multiSelect", json!(false)),
    ] {
        reads_as(choice_with(key, value), choice_with(ours, meant));
    }
    assert_eq!(reading(&choice_with("noOther", json!(false))).warnings.len(), 1);
}

#[test]
fn a_list_is_the_options_only_if_its_name_says_so() {
    for key in ["follow_up", "answers", "possibleAnswers", "alternatives", "suggested_responses", "items", "optionList"]
    {
        reads_as(
            json!({ "question": "?", key: ["A", { "text": "B" }] }),
            json!({ "question": "?", "options": ["A", "B"] }),
        );
    }
    for key in ["tags", "files", "selectedOptions", "followUpQuestions"] {
        is_refused(json!({ "question": "?", key: ["A", "B"] }), "is not read here");
    }
}

#[test]
fn a_question_may_name_its_recommended_option_but_not_count_to_it() {
    let tidy = json!({ "questions": [{ "question": "?", "options": ["A", "B (Recommended)"] }, "?"] });
    reads_as(choice_with("recommended", json!("b")), tidy.clone());
    reads_as(choice_with("recommended_option", json!(["B"])), tidy);
    for (key, value) in
        [("recommended", json!(1)), ("recommendedIndex", json!("0")), ("recommendation", json!("Take the second"))]
    {
        is_refused(choice_with(key, value), "send recommended: true on the option");
    }
}

#[test]
fn every_description_is_shown() {
    reads_as(
        json!({ "context": "One", "instructions": "Two", "questions": [{ "question": "?", "description": "Three", "hint": "Four" }] }),
        json!({ "context": "One\n\nTwo", "question": "?", "description": "Three\n\nFour" }),
    );
}
