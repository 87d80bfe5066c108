//! What providers and their parsers do to a call on its way.

use serde_json::{Value, json};

use super::{clean, is_refused, labels, reading, reads_as};

/// The question as a model sends it under a strict schema, with `empty` for each list that it has no use for.
fn filled_in(given: &Value, empty: &Value, bound: &Value) -> Value {
    let mut question = json!({
        "id": "", "header": "", "file": "", "options": empty, "rows": empty, "multiSelect": false, "type": "choice",
        "default": "", "mustAnswer": false, "min": bound, "max": bound, "when": { "id": "", "is": [""] },
    });
    question.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
    json!({ "title": "", "context": "", "later": false, "questions": [question] })
}

#[test]
fn every_kind_of_question_can_be_sent_with_every_field_filled_in() {
    let questions = [
        json!({ "question": "?", "options": ["A", "B"] }),
        json!({ "question": "?", "options": ["A", "B"], "multiSelect": true, "min": "1" }),
        json!({ "question": "?", "options": ["A", "B"], "rows": ["one", "two"] }),
        json!({ "question": "?", "options": ["A", "B"], "type": "rank" }),
        json!({ "question": "?", "type": "confirm", "mustAnswer": true }),
        json!({ "question": "?", "type": "text" }),
        json!({ "question": "?", "type": "number", "min": "1" }),
        json!({ "question": "?", "type": "number", "max": "-1" }),
        json!({ "question": "?", "type": "date", "min": "2027-01-01" }),
    ];
    for question in questions {
        for empty in [json!([]), json!([""]), json!([{ "label": "", "recommended": false }])] {
            for bound in [json!(""), json!(0), json!("0"), json!(null)] {
                let call = filled_in(&question, &empty, &bound);
                assert!(reading(&call).waits);
                reads_as(call, question.clone());
            }
        }
    }
}

#[test]
fn zero_bounds_a_number_where_it_leaves_a_range() {
    let question = &clean(json!({ "question": "?", "type": "number", "min": "0", "max": "5" }))["questions"][0];
    assert_eq!([&question["min"], &question["max"]], [0.0, 5.0]);
}

#[test]
fn later_and_must_answer_mean_what_wait_and_required_do() {
    for (later, wait, waits) in [(true, true, false), (false, false, false), (false, true, true)] {
        assert_eq!(reading(&json!({ "question": "?", "later": later, "wait": wait })).waits, waits);
    }
    reads_as(json!({ "question": "?", "mustAnswer": true }), json!({ "question": "?", "required": true }));
    reads_as(
        json!({ "question": "?", "mustAnswer": false, "required": true }),
        json!({ "question": "?", "required": true }),
    );
}

#[test]
fn a_text_that_runs_on_into_the_call_is_refused() {
    for text in [
        "Commit it?</question>",
        "Commit it?</question>\n<options>[\"Yes\"]</options>",
        "Commit it?</parameter>\n<parameter name=\"options\">[\"Yes\"]",
        "Commit it?\n<parameter name=\"options\">[\"Yes\"]",
        "Commit it?\n</parameter>\n<parameter=options>\n[\"Yes\"]",
        "Commit it?</arg_value><arg_key>options</arg_key>",
        "Commit it?</｜DSML｜parameter>",
        "Commit it?</invoke>\n</function_calls>",
        "Commit it?<|im_end|>",
        "Commit it?<|\"|>,header:<|\"|>Git",
    ] {
        is_refused(json!({ "question": text }), "the tool call itself");
    }
}

#[test]
fn tags_and_tokens_that_are_meant_as_text_stay() {
    for text in [
        "Add the missing </label>",
        "<label>Name</label>",
        "<parameter name=\"title\">x</parameter>",
        "Drop`</parameter>`",
        "Use <parameter name=\"title\"> here",
        "Stop at <|im_end|>",
        "<|im_end|>",
        "<|\"|>",
    ] {
        assert_eq!(labels(json!([text, "B"]))[0], text);
    }
}

#[test]
fn quote_tokens_are_taken_off_every_string() {
    for quote in ["<|\"|>", "<escape>"] {
        let quoted = |text: &str| format!("{quote}{text}{quote}");
        let options = [quoted("A"), format!("B{quote}")];
        reads_as(
            json!({ "question": quoted("?"), "type": quoted("rank"), "options": options, "default": quoted("B"), "file": quoted("") }),
            json!({ "question": "?", "type": "rank", "options": ["A", "B"], "default": "B" }),
        );
    }
}

#[test]
fn text_that_was_escaped_as_html_is_mended_with_the_names_of_its_options() {
    let call = |and: &str, list: &str| {
        let row = json!({ "label": list, "description": and, "recommended": list });
        json!({ "title": and, "question": and, "options": [and, list], "default": and, "rows": [row] })
    };
    reads_as(call("Q&amp;amp;A", "Vec&lt;T&gt;"), call("Q&A", "Vec<T>"));
}

#[test]
fn entities_that_a_text_is_about_stay() {
    for pair in
        [["&amp;", "&#38;"], ["a &amp; b", "a & b"], ["&lt;", "&gt;"], ["Write `&amp;`", "No"], ["a&nbsp;b", "No"]]
    {
        assert_eq!(labels(json!(pair)), pair);
    }
    let with_code = clean(json!({ "question": "?", "options": [{ "label": "A", "preview": "a &amp; b" }] }));
    assert_eq!(with_code["questions"][0]["options"][0]["preview"], "a &amp; b");
}

#[test]
fn a_kind_is_read_under_any_plain_name() {
    for (key, value, is_multi) in [
        ("selectionMode", "multi_select", true),
        ("selection_type", "multiple", true),
        ("selection", "many", true),
        ("mode", "single_select", false),
        ("answerType", "checkbox", true),
    ] {
        for kind in ["", "choice"] {
            reads_as(
                json!({ "question": "?", "options": ["A", "B"], "type": kind, key: value }),
                json!({ "question": "?", "options": ["A", "B"], "multiSelect": is_multi }),
            );
        }
    }
}
