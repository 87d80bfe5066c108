use super::*;

#[test]
fn every_problem_is_listed_by_its_path() {
    let call = json!({ "renderer": "tv", "questions": [
        { "id": "a", "question": "A?", "options": ["x", " ", "x", { "label": "y", "value": "x" }], "default": "z" },
        { "id": "a", "type": "number", "min": 5, "max": 1 },
        { "question": "C?", "type": "date", "dateFormat": "hh:mm", "when": { "id": "later", "is": ["x"] } },
        { "id": "later", "question": "D?", "type": "slider", "required": "perhaps" },
    ] });
    let paths: Vec<_> = errors(call).iter().map(|error| error.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(
        paths.join(" "),
        "renderer questions[0].options[1].label questions[0].options[2].label questions[0].options[3].value \
         questions[0].default questions[1].question questions[1].min questions[2].dateFormat questions[3].required \
         questions[3].type questions[1].id questions[2].when.id"
    );
}

#[test]
fn each_kind_of_mistake_says_what_to_send() {
    let twins = json!(["a", "b", { "label": "x", "parent": "a" }, { "label": "x", "parent": "b" }]);
    for (mut question, expected) in [
        (json!({ "options": [{ "label": "a", "parent": "b" }] }), "options[0].parent: \"b\" is no option's"),
        (
            json!({ "options": [{ "label": "a", "parent": "a" }] }),
            "options[0].parent: the parents go round in a circle",
        ),
        (json!({ "options": twins, "default": "x" }), "default: \"x\" fits more than one option"),
        (json!({ "options": ["a", "b"], "default": ["a", "b"] }), "default: names several options"),
        (json!({ "options": ["a"], "multiSelect": true, "min": 3 }), "min: only 2 picks are possible"),
        (json!({ "options": ["a", "b"], "min": 2 }), "min: a single choice takes one pick"),
        (json!({ "options": "a, b" }), "options: send a list"),
        (json!({ "options": [{ "label": "a", "children": [{}] }] }), "options[0].children[0].label: missing"),
        (json!({ "type": "select" }), "options: a question of type \"select\" needs options"),
        (json!({ "type": "number", "max": 3, "default": 4 }), "default: \"4\" is not a possible answer"),
        (json!({ "type": "date", "default": "2027-02-31" }), "default: \"2027-02-31\" is not a possible answer"),
        (json!({ "source": "/list" }), "source.url: not a full address"),
        (json!({ "source": "file:///list.json" }), "source.url: only http and https"),
        (json!({ "when": { "id": "q1" } }), "when.id: \"q1\" is not the id of an earlier question"),
    ] {
        question["question"] = "?".into();
        let found = errors(question);
        assert!(found.len() == 1 && found[0].starts_with(&format!("questions[0].{expected}")), "{found:?}");
    }
}

#[test]
fn no_message_cites_a_secret() {
    let source =
        json!({ "url": "https://me:hush@example.com", "headers": { "X-Key": "hush\nhush", "Bearer hush": "x" } });
    let found = errors(json!({ "question": "?", "source": source }));
    assert_eq!(found.len(), 3);
    assert!(!found.join("").contains("hush"), "{found:?}");
}

#[test]
fn the_limits_are_exact() {
    let questions = |count| json!({ "questions": vec!["Why?"; count] });
    let options = |count| json!({ "question": "?", "options": (0..count).collect::<Vec<_>>() });
    let chain = |depth: u32| {
        let link = |level| json!({ "label": level, "parent": (level > 1).then(|| level - 1) });
        json!({ "question": "?", "options": (1..=depth).map(link).collect::<Vec<_>>() })
    };
    let nest = |depth| {
        let tree = (0..depth).fold(json!([]), |children, _| json!([{ "label": "x", "children": children }]));
        json!({ "question": "?", "options": tree })
    };
    assert_eq!(form(questions(200)).questions.len(), 200);
    assert_eq!(form(options(20_000)).questions[0].choice().unwrap().options.len(), 20_000);
    for tree in [chain(32), nest(32)] {
        assert_eq!(form(tree).questions[0].choice().unwrap().options[31].depth, 31);
    }
    for (call, limit) in [
        (questions(201), "limit of 200"),
        (options(20_001), "limit of 20000"),
        (chain(33), "limit of 32"),
        (nest(33), "limit of 32"),
        (nest(100), "32 levels"),
        (json!({ "question": "x".repeat(8 << 20) }), "limit of 8 MiB"),
    ] {
        let found = errors(call);
        assert!(found.len() == 1 && found[0].contains(limit), "{found:?}");
    }
}

#[test]
fn broken_json_is_refused_with_its_cause() {
    for (text, cause) in
        [("```json\n{}", "fence"), ("{\n // why\n}", "comment"), ("{'a': 1}", "single quotes"), ("", "empty")]
    {
        assert!(read(text, WarnAt::default()).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn reading_stops_after_a_thousand_problems() {
    let found = errors(json!({ "questions": vec![json!({ "question": "?", "options": vec![""; 5000] }); 20] }));
    assert_eq!((found.len(), found[1000].as_str()), (1001, "call: reading stopped here; mend these problems first"));
}

#[test]
fn an_item_of_broken_json_is_never_shown_as_text() {
    for (call, path) in [
        (json!({ "questions": "```json\n[{\"question\": \"Why?\"}]\n```" }), "questions[0]"),
        (json!({ "questions": ["Why?", r#"{"question":"Which?","options":["A"#] }), "questions[1]"),
        (json!({ "question": "?", "options": ["A", "{'label': 'B'}"] }), "questions[0].options[1]"),
    ] {
        let found = errors(call);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("{path}: this string is not valid JSON")),
            "{found:?}"
        );
    }
}
