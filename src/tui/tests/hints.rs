//! The hints say what the keys do.

use proptest::prelude::*;

use super::choices::tree;
use super::*;

fn calls() -> Vec<Value> {
    let field = |kind: &str| json!({ "question": "Well?", "type": kind });
    let dated = with(field("date"), json!({ "default": "2027-03-15" }));
    let mut calls = vec![database(), scope(), regions(12), tree(), dated, json!([database(), scope(), field("text")])];
    calls.extend(["text", "textarea", "confirm"].map(field));
    calls
}

/// What the last line says of this key.
fn hint(person: &Person, key: &str) -> String {
    let hints = person.screen.lines().last().unwrap().trim().split("   ");
    let mut hints = hints.filter_map(|hint| hint.split_once(' '));
    hints.find(|(keys, _)| keys.split('/').any(|it| it == key)).map_or("", |(_, what)| what).to_owned()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn enter_and_esc_end_the_form_exactly_when_their_hints_say_so(
        call in prop::sample::select(calls()),
        keys in prop::collection::vec(
            prop::sample::select("enter enter esc down down up tab space R 1 y x ctrl+n ctrl+o ctrl+f f3".split(' ').collect::<Vec<_>>()),
            1..14,
        ),
    ) {
        let mut person = ask(call);
        person.resize(200, 30);
        for key in keys {
            let (said, before) = (hint(&person, key), person.screen.clone());
            let has_ended = person.keys(key).wait(400).app.is_done();
            let promises_end = said.contains("send") || ["cancel", "ask"].contains(&said.as_str());
            let was_stopped = person.screen.contains('✗') || person.screen.contains("Cancel without answering?");
            if ["enter", "esc"].contains(&key) {
                prop_assert!(has_ended == promises_end || (was_stopped && !has_ended), "{key} {said:?} in\n{before}\n{}", person.screen);
                prop_assert!(said.is_empty() || has_ended || (&before, key) != (&person.screen, "enter") || was_stopped, "{key} {said:?} did nothing in\n{before}");
            }
            if has_ended {
                break;
            }
        }
    }
}
