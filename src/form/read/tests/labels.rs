use super::*;
use crate::form::label_as_read;

#[test]
fn a_badge_is_known_in_many_languages() {
    for label in [
        "A (RECOMMENDED)",
        "A（推荐）",
        "A【推奨】",
        "A (추천)",
        "A (Recomendado)",
        "A (recommandée)",
        "A [Empfohlen]",
        "A (Рекомендуется)",
        "A (consigliato)",
        "(Recommended) A",
        "A\u{200b} (Recommended) ",
    ] {
        let form = form(json!({ "question": "?", "options": [label, "B"], "default": label }));
        let choice = form.choices().next().unwrap();
        assert_eq!((&*choice.options[0].label, choice.options[0].recommended, &*choice.default), ("A", true, &[0][..]));
        assert_eq!(label_as_read(label), "A");
    }
    let others = ["A (not recommended)", "A（不推荐）", "(Recommended)", "Recommended settings"];
    assert_eq!(labels(json!(others)), others);
}

#[test]
fn other_is_known_in_many_languages() {
    for label in [
        "其他（请说明）",
        "その他（自由記述）",
        "기타 (직접 입력)",
        "Otro (especificar)",
        "Outro",
        "Autre (précisez)",
        "Sonstiges…",
        "Andere (bitte angeben)",
        "Altro",
        "Другое (укажите)",
        "Свой вариант",
        "Type your own answer",
        "Custom response",
    ] {
        assert_eq!(labels(json!(["A", label])), ["A"], "{label}");
    }
    for label in [
        "其他团队决定",
        "Autre serveur",
        "Otro (Linux)",
        "기타 연주",
        "Write my own",
        "Custom",
        "Write a response",
        "Anderson",
    ] {
        assert_eq!(labels(json!(["A", label])), ["A", label]);
    }
    assert_eq!(labels(json!(["Intro", "Outro"])), ["Intro", "Outro"]);
}

#[test]
fn labels_that_look_the_same_are_duplicates() {
    for twin in ["Keep é\u{200b}", "\u{202e}Keep é", "Keep\u{a0}é", "Keep  é", "Keep e\u{301}", "Keep é\u{e0041}"]
    {
        is_refused(json!({ "question": "?", "options": ["Keep é", twin] }), "options[1].label: duplicate label");
    }
    is_refused(json!({ "question": "?", "options": ["A", "\u{200b}\u{3164}"] }), "options[1].label: missing or blank");
}

#[test]
fn hidden_text_is_in_no_pick() {
    let form = form(json!({ "question": "?", "options": [{ "label": "A\u{e0072}\u{e006d}", "value": "a\u{e0072}" }] }));
    let pick = form.choices().next().unwrap().options.pick(0);
    assert_eq!((&*pick.label, &*pick.value), ("A", "a"));
}

#[test]
fn paths_may_not_repeat_their_parents_without_bound() {
    let tree = |length, count| {
        let parent = json!({ "label": "x".repeat(length), "children": (0..count).collect::<Vec<_>>() });
        json!({ "question": "?", "options": [parent] })
    };
    assert_eq!(form(tree(250, 19_999)).choices().next().unwrap().options.len(), 20_000);
    is_refused(tree(10_000, 3000), "questions[0].options: each option's path repeats");
    is_refused(
        json!({ "questions": [tree(1000, 3000), tree(1000, 3000)] }),
        "questions[1].options: each option's path",
    );
}

#[test]
fn the_clean_form_does_not_repeat_a_long_value_for_each_follow_up() {
    let first = json!({ "question": "?", "options": [{ "label": "A", "value": "x".repeat(10_000) }] });
    let mut questions = vec![json!({ "question": "?", "when": { "id": "q1", "is": vec!["a"; 50] } }); 50];
    questions.insert(0, first);
    assert!(clean(json!({ "questions": questions })).to_string().len() < 20_000);
}
