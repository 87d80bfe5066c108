use super::*;

#[test]
fn claude_codes_and_codexs_built_in_shapes_are_ours() {
    let options = json!([{ "label": "Tar (Recommended)", "description": "Keeps modes" }, { "label": "Zip" }]);
    let tidy = json!([{ "label": "Tar", "description": "Keeps modes", "recommended": true }, "Zip"]);
    reads_as(
        json!({ "questions": [{ "id": "f", "header": "Format", "question": "Which?", "options": options, "multiSelect": false }] }),
        json!({ "id": "f", "header": "Format", "question": "Which?", "options": tidy }),
    );
    reads_as(
        json!({ "questions": [{ "title": "Which?", "options": ["A"] }] }),
        json!({ "question": "Which?", "options": ["A"] }),
    );
}

#[test]
fn open_and_multiple_choice_questions_keep_their_rules() {
    reads_as(
        json!({ "questions": [
            { "type": "open", "id": "name", "prompt": "Name?", "placeholder": "Jo", "minLength": 2, "maxLength": 50 },
            { "type": "multiple_choice", "id": "tech", "prompt": "Which?", "allowMultiple": true, "allowOwnVariant": false,
              "minSelections": 1, "maxSelections": 2, "defaultOptionID": "v",
              "options": [{ "id": "r", "label": "React" }, { "id": "v", "label": "Vue" }] },
        ] }),
        json!({ "questions": [
            { "id": "name", "question": "Name?", "placeholder": "Jo", "min": 2, "max": 50 },
            { "id": "tech", "question": "Which?", "multiSelect": true, "allowOther": false, "min": 1, "max": 2,
              "default": ["Vue"], "options": [{ "value": "r", "label": "React" }, { "value": "v", "label": "Vue" }] },
        ] }),
    );
}

#[test]
fn a_label_beside_a_prompt_is_the_header_and_a_value_serves_as_a_label() {
    reads_as(
        json!({ "title": "T", "questions": [{ "label": "Db", "prompt": "Which?", "type": "multi", "options": [{ "value": "pg" }] }] }),
        json!({ "title": "T", "header": "Db", "question": "Which?", "multiSelect": true, "options": ["pg"] }),
    );
}

#[test]
fn nested_children_are_a_tree_and_extras_a_description() {
    reads_as(
        json!({ "label": "Where?", "input_type": "Tree-Select", "prefill": "number:2", "choices": [
            { "id": 1, "label": "Top", "extra": { "owner": "ops", "size": 3 }, "children": [{ "id": 2, "label": "Leaf" }] },
        ] }),
        json!({ "question": "Where?", "default": "Leaf", "options": [
            { "value": "2", "label": "Leaf", "parent": "Top" }, { "value": "1", "label": "Top", "description": "ops · 3" },
        ] }),
    );
}

#[test]
fn a_default_may_be_a_label_a_value_a_typed_key_an_option_or_json() {
    let options = json!([{ "id": 0, "label": "Zero" }, { "id": "b", "label": "Bee" }]);
    let default = |default| form(json!({ "question": "?", "multi": 1, "options": options, "default": default }));
    for name in
        [json!(0), json!("0"), json!("zero"), json!("string:0"), json!({ "id": 0 }), json!("[0]"), json!(["Zero"])]
    {
        assert_eq!(default(name.clone()).questions[0].choice().unwrap().default, [0], "{name}");
    }
    assert_eq!(clean(json!({ "question": "?", "confirm": true, "default": false }))["questions"][0]["default"], "No");
}

#[test]
fn json_may_come_as_a_string_at_any_level() {
    let first = json!({ "id": "a", "question": "A?", "options": ["x", { "label": "y" }] });
    let tidy = json!({ "questions": [first, { "question": "B?", "when": { "id": "a", "is": ["x"] } }] });
    let options = json!(["x", json!({ "label": "y" }).to_string()]).to_string();
    let when = json!({ "id": "a", "is": r#"["x"]"# }).to_string();
    let first = json!({ "id": "a", "question": "A?", "options": options }).to_string();
    let untidy = json!({ "questions": json!([first, { "question": "B?", "when": when }]).to_string() });
    reads_as(untidy.clone(), tidy.clone());
    reads_as(json!(untidy.to_string()), tidy);
}

#[test]
fn empty_values_are_absent_and_names_match_in_any_spelling() {
    reads_as(
        json!({ "Questions": [{
            "QUESTION": "Which?", "multi_select": "TRUE", "options": [1, 2.5], "type": "", "default": "", "min": null,
            "when": { "id": "", "is": [] }, "source": {}, "date-format": " ",
        }] }),
        json!({ "question": "Which?", "multiSelect": true, "options": ["1", "2.5"] }),
    );
}

#[test]
fn settings_beside_one_question_are_its_own_and_prose_is_the_context() {
    reads_as(
        json!({ "question": "Fill this in", "required": true, "questions": [{ "question": "Name?" }] }),
        json!({ "context": "Fill this in", "questions": [{ "question": "Name?", "required": true }] }),
    );
}

#[test]
fn other_merges_with_the_own_answer_unless_there_is_none() {
    let labels =
        |call| form(call).questions[0].choice().unwrap().options.iter().map(|it| it.label.clone()).collect::<Vec<_>>();
    assert_eq!(labels(json!({ "question": "?", "options": ["A", "other…", "其他"], "default": "Other" })), ["A"]);
    assert_eq!(labels(json!({ "question": "?", "options": ["A", "Other"], "allowOther": false })), ["A", "Other"]);
}

#[test]
fn a_relative_source_resolves_against_the_base() {
    let source = json!({ "type": "api", "endpoint": "list?x=1", "method": "post", "cookies": { "sid": "s" } });
    let call = json!({ "question": "?", "inputType": "select", "data_source": source, "dataSourceBaseUrl": "https://example.com/api/" });
    let source = &clean(call)["questions"][0]["source"];
    assert_eq!((&source["url"], &source["method"]), (&json!("https://example.com/api/list?x=1"), &json!("POST")));
}

#[test]
fn half_an_emoji_does_not_cost_the_call() {
    let reading = read(r#"{"question": "a\ud83d \ud83d\ude00 \\ud83d"}"#, WarnAt::default()).unwrap();
    assert_eq!(reading.form.questions[0].text, "a\u{fffd} 😀 \\ud83d");
}

#[test]
fn warnings_start_at_the_thresholds_and_name_each_unknown_key_once() {
    let call = |options: u8, questions| json!({ "questions": vec![json!({ "question": "?", "options": (0..options).collect::<Vec<_>>() }); questions] });
    assert_eq!(reading(&call(6, 8)).warnings, [""; 0]);
    assert_eq!(
        reading(&call(7, 1)).warnings,
        [
            "questions[0]: 7 options; keep every real one, and if they are hard to weigh, group them or mark your recommendation"
        ]
    );
    assert_eq!(reading(&call(2, 9)).warnings, ["questions: 9 questions; fewer at a time get better answers"]);
    let odd = json!({ "question": "?", "options": [{ "label": "A", "icon": "x" }, { "label": "B", "icon": "y" }] });
    assert_eq!(
        reading(&odd).warnings,
        ["questions[0].options[0].icon: this key was ignored in 2 places; the person did not see it"]
    );
}

#[test]
fn an_id_is_found_in_another_case_and_a_whole_number_has_no_point() {
    let call = |id, default| json!({ "questions": [{ "id": "store", "question": "?" }, { "question": "?", "default": default, "when": { "id": id } }] });
    reads_as(call(" STORE ", json!(30.0)), call("store", json!(30)));
}

#[test]
fn a_list_may_be_wrapped_misnamed_or_padded() {
    let tidy = json!({ "question": "Q?", "options": ["A", { "value": "b", "label": "B" }] });
    let question = json!({ "title": "Q?", "choices": ["A", null, r#"{"id":"b","text":"B"}"#] });
    let list = json!([question]).to_string();
    for untidy in [
        json!({ "questions": [question.to_string(), null] }),
        json!({ "questions": [list] }),
        json!({ "question": list }),
        json!({ "questions": { "questions": [question] } }),
        json!({ "questions": { "Item": question } }),
        json!({ "questions": { "0": question }, "when": "null" }),
        json!({ "question": question }),
        json!({ "arguments": { "questions": [question] } }),
        json!({ "input": json!({ "questions": [question] }).to_string() }),
        json!({ "question": "Q?", "options": { "option": question["choices"] } }),
        json!({ "question": "Q?", "options": [question["choices"].to_string()], "min": 0, "max": 0 }),
    ] {
        reads_as(untidy, tidy.clone());
    }
    let package = r#"{"name":"a","version":"1"}"#;
    assert_eq!(clean(json!({ "question": "?", "options": [package] }))["questions"][0]["options"][0]["label"], package);
}

#[test]
fn a_default_may_name_several_options_in_one_string_or_be_a_timestamp() {
    let default = |call| clean(call)["questions"][0]["default"].clone();
    assert_eq!(
        default(json!({ "question": "?", "multi": true, "options": ["A", "B"], "default": "A, b" })),
        json!(["A", "B"])
    );
    assert_eq!(
        default(json!({ "question": "?", "multi": true, "options": ["A", "B", "A, B"], "default": "A, B" })),
        json!(["A, B"])
    );
    assert_eq!(default(json!({ "question": "?", "type": "date", "default": "2027-01-02T00:00:00Z" })), "2027-01-02");
}

#[test]
fn other_stays_when_it_means_something_and_keeps_its_value_when_merged() {
    let real = json!({ "label": "Other", "value": "misc", "description": "The misc tracker" });
    assert_eq!(
        form(json!({ "question": "?", "options": ["A", real] })).questions[0].choice().unwrap().options.len(),
        2
    );
    let first =
        json!({ "question": "?", "options": ["A", { "label": "Other", "value": "custom" }], "default": "custom" });
    let form = form(json!({ "questions": [first, { "question": "?", "when": { "id": "q1", "is": "custom" } }] }));
    assert_eq!(form.questions[1].when.as_ref().unwrap().is, [crate::form::Expected::Own]);
}

#[test]
fn the_clean_form_does_not_repeat_a_long_parent_for_each_child() {
    let call = json!({ "question": "?", "options": [{ "label": "x".repeat(10_000), "children": (0..500).collect::<Vec<_>>() }] });
    assert!(clean(call).to_string().len() < 50_000);
}

#[test]
fn other_merges_however_it_asks_the_person_to_type() {
    let count =
        |option| form(json!({ "question": "?", "options": ["A", option] })).choices().next().unwrap().options.len();
    let with_id = json!({ "id": "c", "label": "Other", "description": "Please specify" });
    for option in [json!("Other (please describe)"), json!("Something else — I'll type it"), with_id] {
        assert_eq!(count(option.clone()), 1, "{option}");
    }
    for label in ["Other type of file", "Other (Linux, BSD)", "Others", "Other-worldly"] {
        assert_eq!(count(json!(label)), 2, "{label}");
    }
}

#[test]
fn the_text_beside_a_label_is_shown() {
    reads_as(
        json!({ "question": "?", "type": "multi_choice", "options": [{ "label": "A", "text": "One tar file" }] }),
        json!({ "question": "?", "multiSelect": true, "options": [{ "label": "A", "description": "One tar file" }] }),
    );
}
