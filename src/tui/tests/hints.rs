//! The hints say what the keys do.

use proptest::prelude::*;

use super::choices::tree;
use super::*;
use crate::system::{Environment, Os};
use crate::tui::keyboard::Keyboard;
use crate::tui::keymap::{ACTIONS, Action};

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

fn keyboard(os: Os, variables: &str) -> Keyboard {
    Keyboard::of(os, &Environment::parse(variables.split(' ')))
}

#[test]
fn in_vs_code_the_hints_name_keys_that_it_passes_on() {
    let mut person = ask(json!({ "question": "Why? ".repeat(200), "type": "text" }));
    person.app.keyboard = keyboard(Os::Linux, "TERM_PROGRAM=vscode");
    person.types("ab").resize(160, 8).sees("more · ctrl+l").sees("ctrl+\\ explain").sees("ctrl+/ keys");
    person.keys("ctrl+l").sees("/ search").keys("esc ctrl+/").sees("Send the answers");
    person.keys("esc ctrl+\\ enter").has_ended(Status::Explain, None);
}

#[test]
fn on_a_mac_the_key_to_name_needs_neither_fn_nor_option() {
    let named = |variables, action| {
        let keys = ACTIONS.iter().filter(|row| row.action == action).flat_map(|row| row.keys);
        keyboard(Os::Mac, variables).arriving(keys.map(|key| key.parse().unwrap())).next().unwrap().to_string()
    };
    assert_eq!([named("", Action::Later), named("TMUX=1", Action::Later)], ["ctrl+q"; 2]);
    assert_eq!(named("TERM_PROGRAM=vscode", Action::Later), "ctrl+b");
    assert_eq!(named("", Action::NextRound), "ctrl+]");
    let mut person = ask(json!({ "question": "Why?", "type": "text" }));
    person.app.keyboard = keyboard(Os::Mac, "");
    person.types("ab").resize(160, 20).sees("ctrl+\\ explain").sees("ctrl+p keys");
}

#[test]
fn in_vs_code_and_tmux_every_action_has_a_key_that_arrives() {
    for os in [Os::Linux, Os::Mac, Os::Windows] {
        let keyboard = keyboard(os, "TMUX=1 VSCODE_IPC_HOOK_CLI=1");
        let has_key = |keys: &[&str]| keyboard.arriving(keys.iter().map(|key| key.parse().unwrap())).next().is_some();
        let without: Vec<_> = ACTIONS.iter().filter(|row| !has_key(row.keys)).map(|row| row.name).collect();
        // No hint names this one, and the list of actions has it.
        assert_eq!(without, if os == Os::Mac { &[][..] } else { &["deleteToEnd"] });
    }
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
