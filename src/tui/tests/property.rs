//! No sequence of keys, clicks and sizes panics, overflows or loses typed text.

use proptest::prelude::*;

use super::choices::tree;
use super::kinds::{findings, order};
use super::layouts::{previews, wordy};
use super::*;
use crate::markup;
use crate::session::{Slot, Stop};
use crate::tui::keymap::{ACTIONS, Action};

/// No label holds it, so it can be counted.
const MARKED: char = '§';

#[derive(Clone, Debug)]
enum Step {
    Action(usize),
    Type(char),
    Paste(String),
    Click(u16, u16),
    Resize(u16, u16),
    Pause,
}

fn step() -> impl Strategy<Value = Step> {
    let key = |name| Just(Step::Action(ACTIONS.iter().position(|row| row.name == name).unwrap()));
    prop_oneof![
        8 => (0..ACTIONS.len()).prop_map(Step::Action),
        4 => prop_oneof![key("down"), key("up"), key("next"), key("enter"), key("optionNote")],
        4 => prop::sample::select(vec![MARKED, MARKED, '1', '2', '9', 'e', ' ', '日']).prop_map(Step::Type),
        1 => "[a§ \n\t日👨\u{200d}🇯\u{301}ｶﾞ]{0,90}".prop_map(Step::Paste),
        1 => (0..60u16, 0..20u16).prop_map(|(x, y)| Step::Click(x, y)),
        1 => prop_oneof![(0..45u16, 0..12u16), (40..130u16, 5..40u16)].prop_map(|(x, y)| Step::Resize(x, y)),
        1 => Just(Step::Pause),
    ]
}

fn calls() -> Vec<Value> {
    let textarea = json!({ "question": "Why?", "type": "textarea", "when": { "id": "q1" } });
    let closed = with(regions(12), json!({ "multiSelect": true, "allowOther": false }));
    let crowded = with(findings(60), json!({ "options": regions(20)["options"], "default": null, "required": true }));
    let crowded = with(crowded, json!({ "rows": vec!["A row with a label that is wider than many a window"; 60] }));
    let long_order = with(regions(12), json!({ "type": "rank", "max": 3 }));
    vec![
        json!([findings(30), order()]),
        json!([crowded, long_order]),
        previews(),
        wordy(),
        json!([database(), textarea, tree()]),
        json!([closed, Api::question(), regions(30)]),
    ]
}

fn marks_kept(app: &App) -> usize {
    serde_json::to_string(app.draft().work()).unwrap().matches(MARKED).count()
}

/// A search in the reader or among the actions, and a letter to jump by, are no part of the draft.
fn is_searching(app: &App) -> bool {
    app.is_typing() && (app.overlay.is_some() || !app.session.is_typing())
}

/// Whether the person means to take text away with this key.
fn deletes(app: &App, key: Key) -> bool {
    let rows = app.rows();
    let action = match (app.meaning(key), rows.at(rows.cursor)) {
        (Some(Action::Enter), crate::tui::state::Row::Action(action, _)) => Some(action),
        (action, _) => action,
    };
    let clears_filter = app.at().is_some_and(|at| !app.session.text(Slot::Line(at)).is_empty()) && !app.is_in_field();
    let picks_a_day = app.session.cursor().stop == Stop::Calendar;
    match action {
        _ if key.is("backspace") => true,
        Some(Action::Edit(_)) => true,
        Some(Action::Back) => clears_filter,
        Some(Action::Enter | Action::Toggle) => picks_a_day,
        _ => false,
    }
}

proptest! {
    #![proptest_config(seeded(180))]

    #[test]
    fn no_steps_panic_overflow_or_lose_text(call in prop::sample::select(calls()), steps in prop::collection::vec(step(), 1..80)) {
        let mut person = ask(call);
        for step in steps {
            let mut expected = marks_kept(&person.app);
            match step {
                Step::Action(place) => {
                    let key = ACTIONS[place].keys[0].parse().unwrap();
                    expected *= usize::from(!deletes(&person.app, key));
                    person.input(Input::Key(key));
                    person.app.edited(Err("No editor.".into()));
                }
                Step::Type(character) => {
                    expected *= usize::from(!deletes(&person.app, Key::typing(character)));
                    expected += usize::from(character == MARKED && !is_searching(&person.app));
                    person.types(&character.to_string());
                }
                Step::Paste(text) => {
                                        expected += if is_searching(&person.app) { 0 } else { text.matches(MARKED).count() };
                    person.pastes(&text);
                }
                Step::Click(x, y) => person.app.click((x, y).into(), person.now),
                Step::Resize(width, height) => person.size = (width, height),
                Step::Pause => _ = person.wait(400),
            }
            let (width, height) = person.wait(0).size;
            prop_assert!(marks_kept(&person.app) >= expected, "{}", person.screen);
            prop_assert!(person.screen.lines().count() <= height.max(1).into());
            prop_assert!(person.screen.lines().all(|line| markup::width(line) <= width.into()), "{}", person.screen);
            if person.app.is_done() {
                break;
            }
            if width >= 40 && height >= 9 && person.app.overlay.is_none() && !is_searching(&person.app) {
                prop_assert_eq!(person.screen.contains('❯'), person.app.session.highlighted().is_some(), "{}", person.screen);
                prop_assert_eq!(person.caret.is_some(), person.app.slot().is_some(), "{}", person.screen);
            }
        }
    }
}
