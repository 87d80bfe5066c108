//! Reads `__test__/scenarios/typing.json`: what people type at a list, and what they mean by it. Its cases are
//! model-labelled.

use serde_json::Value;

use crate::answer::Outcome;
use crate::form::Pick;

pub const PACES: [u64; 2] = [130, 700];
const BOUNCE: u64 = 40;
const PAUSE: u64 = 1000;
const WAITS: &str = "(waits)";

pub struct Case {
    pub call: Value,
    keys: String,
    meant: Vec<String>,
    /// The surface that it is for, or the way in which the form opens.
    pub on: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Character(char),
    /// By its name in the key map.
    Key(&'static str),
    /// On the option at this position.
    Click(usize),
}

impl Case {
    pub fn at(position: usize) -> Self {
        let file: Value = serde_json::from_str(include_str!("../../../__test__/scenarios/typing.json")).unwrap();
        let (case, text) = (&file["cases"][position], |value: &Value| value.as_str().unwrap_or_default().to_owned());
        let meant = [&case["meant"]].into_iter().chain(case["or"].as_array().into_iter().flatten()).map(text).collect();
        Self {
            call: file["forms"][text(&case["form"])].clone(),
            keys: text(&case["keys"]),
            meant,
            on: text(&case["on"]),
        }
    }

    pub fn is_table(&self) -> bool {
        self.call[0]["rows"].is_array()
    }

    /// Each with the milliseconds before it. The person first reads the question.
    pub fn presses(&self, pace: u64) -> Vec<(u64, Press)> {
        let mut gap = PAUSE;
        let press = |character| {
            let press = match character {
                '|' => {
                    gap = PAUSE;
                    return None;
                }
                '↵' => return Some((BOUNCE, Press::Key("enter"))),
                '⏎' => Press::Key("enter"),
                '⇥' => Press::Key("tab"),
                '⇤' => Press::Key("shift+tab"),
                '⌫' => Press::Key("backspace"),
                '↓' => Press::Key("down"),
                '↑' => Press::Key("up"),
                '①'..='④' => Press::Click(character as usize - '①' as usize),
                _ => Press::Character(character),
            };
            Some((std::mem::replace(&mut gap, pace), press))
        };
        self.keys.chars().filter_map(press).collect()
    }

    /// `shown` is all that the form has on show.
    #[track_caller]
    pub fn check(&self, outcome: Option<Outcome>, shown: &str) {
        let result = outcome.as_ref().map_or(WAITS.into(), notation);
        assert!(self.meant.contains(&result), "{} gave {result}, not one of {:?}:\n{shown}", self.keys, self.meant);
        let words = self.keys.split(|it: char| !it.is_ascii_alphabetic()).filter(|_| outcome.is_none());
        words.for_each(|word| assert!(shown.contains(word), "{} lost {word:?}:\n{shown}", self.keys));
    }
}

fn notation(outcome: &Outcome) -> String {
    let said = |picks: &[Pick], text: &Option<String>, note: &Option<String>| {
        let picks: Vec<_> = picks.iter().map(|pick| pick.index.to_string()).collect();
        let text = text.as_ref().map(|text| format!("'{text}'")).unwrap_or_default();
        format!("{}{text}{}", picks.join(","), note.as_ref().map(|note| format!("[{note}]")).unwrap_or_default())
    };
    let answers = outcome.answers.iter().flat_map(|it| match it.rows.is_empty() {
        true => vec![said(&it.selected, &it.text, &it.note)],
        false => it.rows.iter().map(|row| said(&row.selected, &None, &row.note)).collect(),
    });
    answers.collect::<Vec<_>>().join("/").trim_end_matches('/').to_owned()
}
