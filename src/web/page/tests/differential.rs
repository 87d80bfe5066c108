//! The same random keys give the same draft in the terminal and on the page's server side.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{edit, page, sight};
use crate::tui::tests::{ask, database, regions, scope, seeded, with};
use crate::web::page::element;

/// Each key's name in the terminal, and on the page. Left and Right are left out, since a field has them for its caret.
const NAMED_KEYS: [(&str, &str); 5] =
    [("enter", "enter"), ("enter", "enter"), ("backspace", "erase"), ("up", "up"), ("down", "down")];
const TEXTS: [&str; 12] = ["1", "2", "3", "4", " ", ",", "y", "no", "fix", "postgres", "region 1", "é"];

#[derive(Clone, Debug)]
enum Press {
    Named(&'static str, &'static str),
    Text(&'static str),
    Paste(&'static str),
}

fn question() -> impl Strategy<Value = Value> {
    select(vec![
        database(),
        with(database(), json!({ "allowOther": false })),
        scope(),
        with(scope(), json!({ "default": ["Auth"] })),
        regions(12),
        json!({ "question": "Go on?", "type": "confirm" }),
        json!({ "question": "In which order?", "type": "rank", "options": ["Auth", "Billing", "Search"] }),
        json!({ "question": "What now?", "options": ["Fix", "Later", "Skip"], "rows": ["One", "Two", "Three"] }),
        json!({ "question": "Name?", "default": "potato" }),
    ])
}

fn press() -> impl Strategy<Value = Press> {
    prop_oneof![
        5 => select(&NAMED_KEYS[..]).prop_map(|(terminal, page)| Press::Named(terminal, page)),
        6 => select(&TEXTS[..]).prop_map(Press::Text),
        1 => select(&TEXTS[..]).prop_map(Press::Paste),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_same_keys_give_the_same_draft(
        questions in prop::collection::vec(question(), 1..4),
        presses in prop::collection::vec((press(), select(vec![0, 80, 650])), 1..25),
    ) {
        let (mut person, mut page) = (ask(json!({ "questions": questions })), page(json!(questions)));
        let arrival = json!({ "do": "arrive", "sight": sight(&page) });
        edit(&mut page, arrival);
        let start = person.now;
        person.resize(100, 60).wait(1000);
        for (press, pause) in presses {
            person.now += Duration::from_millis(pause);
            let has_rows = page.session.caret().is_some_and(|slot| page.session.text(slot).contains('\n'));
            let keys: Vec<_> = match press {
                // In a text of several lines these move the caret too.
                Press::Named("up" | "down", _) if has_rows => Vec::new(),
                Press::Text(text) => text.chars().map(|it| (Some(it), json!({ "do": "type", "text": it }))).collect(),
                Press::Named(_, key) => vec![(None, json!({ "do": "key", "key": key }))],
                Press::Paste(text) => vec![(None, json!({ "do": "paste", "text": text }))],
            };
            for (character, mut key) in keys {
                match press {
                    Press::Text(_) => person.types(&String::from_iter(character)),
                    Press::Named(name, _) => person.at_once(name),
                    Press::Paste(text) => person.pastes(text),
                };
                key["at"] = json!((person.now - start).as_millis() as u64);
                (key["from"], key["sight"]) = (json!(element::focused(&page.session)), sight(&page));
                edit(&mut page, key);
                let (there, here) = (&person.app.session, &page.session);
                prop_assert_eq!(there.draft().preview(), here.draft().preview());
                prop_assert_eq!(there.text(there.typing_slot()), here.text(here.typing_slot()));
                prop_assert_eq!((there.stray(), there.is_over()), (here.stray(), here.is_over()));
            }
        }
    }
}
