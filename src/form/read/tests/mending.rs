use super::*;

#[test]
fn options_that_are_unmistakably_run_together_are_parted() {
    for options in [
        json!([r#"["A b"] ["C"]"#]),
        json!([r#""A b", "C""#]),
        json!([{ "label": "a) A b\nb) C", "description": "" }]),
        json!(["- A b\n- C"]),
        json!("1. A b\r\n2. C\r\n"),
    ] {
        assert_eq!(labels(options), ["A b", "C"]);
    }
}

#[test]
fn options_that_may_be_run_together_are_refused() {
    for options in [
        json!(["Memory, Disk, Both"]),
        json!(["1. Memory 2. Disk"]),
        json!(["Memory\nDisk"]),
        json!(["[Memory] [Disk]"]),
        json!(["<option>Memory</option><option>Disk</option>"]),
        json!([r#"Memory", "Disk"#, "Both"]),
        json!([r#"["Memory"] ["Disk"]"#, "Both"]),
    ] {
        is_refused(json!({ "question": "?", "options": options }), "several options run together");
    }
}

#[test]
fn a_label_may_list_things() {
    for options in [
        vec!["Yes, go ahead"],
        vec!["ls | wc"],
        vec!["Lint, test, build", "Build"],
        vec![r#""a", "b""#, r#"x["a"]["b"]"#, r#"["a"]["b"]"#, r#"f("a", "b")"#, r#"13", "large""#],
    ] {
        assert_eq!(labels(json!(options)), options);
    }
    assert_eq!(labels(json!([{ "label": "a, b, c", "value": "abc" }])), ["a, b, c"]);
}

fn question(text: &str) -> String {
    form(json!({ "question": text })).questions.remove(0).text
}

#[test]
fn text_that_was_escaped_twice_is_mended() {
    for (doubled, meant) in [
        (r"Right?\n\n## Steps\n- Add\n- Fill", "Right?\n\n## Steps\n- Add\n- Fill"),
        (r"It's done.\nGo on?", "It's done.\nGo on?"),
        (r#"Steps:\n1. Say \"hi\"\n2. Open C:\\new"#, "Steps:\n1. Say \"hi\"\n2. Open C:\\new"),
        (r"Split?\n\nOn `\n` only", "Split?\n\nOn `\\n` only"),
        (r"Run?\n```sh\nls -l\n```", "Run?\n```sh\nls -l\n```"),
        (r"\u4f7f\u7528 Redis\uff1f \ud83d\ude00", "使用 Redis？ 😀"),
        (r"Caf\u00e9 or th\u00e9?", "Café or thé?"),
        (r"\u4f7f\u7528\u001b[2K\u202e", "使用"),
    ] {
        assert_eq!(question(doubled), meant);
    }
    let form = form(json!({ "question": r"\u7ee7\u7eed", "options": [r"\u662f", r"\u5426"] }));
    assert_eq!(form.choices().next().unwrap().options[0].label, "是");
}

#[test]
fn paths_patterns_and_code_keep_their_backslashes() {
    for text in [
        r"C:\new\notes or D:\temp?",
        r"C:\n\nested, .\nOut or src\new\table?",
        r"\\nas\new\u4e2d",
        r"End lines with \n or \r\n?",
        r"Split on \n\n?",
        r#"Keep printf("a\n\nb") and 'x:\n- y'?"#,
        r"Keep `a\n\nb` and `\u4f7f\u7528`?",
        r"Match [\u4e00-\u9fa5] or \u00e9?",
        "A real\nbreak, and a\\n\\nB",
    ] {
        assert_eq!(question(text), text);
    }
}

#[test]
fn doubled_escapes_beside_a_path_are_refused() {
    for text in [r"Plan:\n\n- Write C:\new\notes", r"Plan:\n\n- Write src\test", r"Plan:\n\n- Match \d+"] {
        is_refused(json!({ "question": text }), "escaped twice");
    }
}

#[test]
fn a_list_may_be_wrapped_in_an_object_inside_a_list() {
    let tidy = json!({ "questions": [{ "question": "Q?", "options": ["A", "B", "C"] }, "R?"] });
    let with = |options| json!({ "questions": [{ "question": "Q?", "options": options }, "R?"] });
    for untidy in [
        json!({ "questions": [{ "questions": tidy["questions"] }] }),
        json!({ "questions": [{ "item": [tidy["questions"][0]] }, "R?"] }),
        json!({ "questions": [tidy.to_string()] }),
        json!([tidy]),
        with(json!([{ "options": ["A", "B", "C"] }])),
        with(json!([{ "items": ["A", "B"] }, { "item": "C" }])),
        with(json!([{ "choices": r#"["A","B","C"]"# }])),
    ] {
        reads_as(untidy, tidy.clone());
    }
    is_refused(json!({ "questions": [{ "options": ["A", "B"] }] }), "question: missing");
}

#[test]
fn a_whole_call_may_stand_in_place_of_its_questions() {
    let call = json!({ "title": "T", "context": "C", "questions": ["A?", "B?"] });
    for inner in [call.clone(), json!(call.to_string()), json!([call]), json!([call.to_string()])] {
        reads_as(json!({ "questions": inner }), call.clone());
    }
}

#[test]
fn json_may_be_turned_into_a_string_many_times() {
    let often = |value: Value| (0..4).fold(value, |value, _| json!(value.to_string()));
    let tidy = json!({ "questions": [{ "question": "?", "options": ["A", "B"] }] });
    reads_as(often(tidy.clone()), tidy.clone());
    reads_as(json!({ "questions": often(tidy["questions"].clone()) }), tidy.clone());
    reads_as(json!({ "question": "?", "options": often(json!([often(json!({ "label": "A" })), "B"])) }), tidy);
}

#[test]
fn an_option_with_only_a_description_has_it_for_its_label() {
    assert_eq!(labels(json!([{ "description": "Two columns" }, { "details": "One" }])), ["Two columns", "One"]);
}
