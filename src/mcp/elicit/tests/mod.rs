//! Whole dialogues in each dialect, with no client: the sheets that go out, and what their replies come to.

mod list;
mod screens;

use std::time::Duration;

use serde_json::{Value, json};

use super::channel::Response;
use super::dialogue::Dialogue;
use super::sheet::Sheet;
use super::verdict::HUMAN_TIME;
use super::{Dialect, fit};
use crate::answer::notation;
use crate::config::Settings;
use crate::form::{Form, WarnAt, read_value};
use crate::round::Round;

const LISTS: [Dialect; 2] = [Dialect::COMMON, Dialect::CLAUDE_CODE];
const SCREENS: [Dialect; 3] = [Dialect::CODEX, Dialect::COPILOT_CLI, Dialect::VS_CODE];
const AT_ONCE: Duration = Duration::ZERO;

fn form(call: Value) -> Form {
    read_value(call, WarnAt::default()).unwrap().form
}

fn choice() -> Value {
    json!({ "question": "Which?", "options": ["A", { "label": "B", "description": "the other" }] })
}

fn several(count: usize) -> Value {
    let question = |n| json!({ "question": format!("Which {n}?"), "options": ["A", "B"] });
    json!({ "questions": (0..count).map(question).collect::<Vec<_>>() })
}

fn accept(content: Value) -> Response {
    json!({ "action": "accept", "content": content }).into()
}

/// A client with a sheet open.
struct Client {
    dialogue: Dialogue,
    sheet: Option<Sheet>,
}

impl Client {
    fn new(dialect: Dialect, call: Value) -> Self {
        Self::of(dialect, form(call))
    }

    fn of(dialect: Dialect, form: Form) -> Self {
        let command = fit::hides_some(&form, dialect).then(|| "answer 1".to_owned());
        let mut dialogue = Dialogue::new(Round::transient(form), &Settings::default(), dialect, command);
        Self { sheet: dialogue.next_sheet(), dialogue }
    }

    fn params(&self) -> Value {
        self.sheet.as_ref().expect("a sheet is open").params()
    }

    fn message(&self) -> String {
        self.params()["message"].as_str().unwrap().to_owned()
    }

    fn field(&self, key: &str) -> Value {
        self.params()["requestedSchema"]["properties"][key].clone()
    }

    fn keys(&self) -> Vec<String> {
        self.params()["requestedSchema"]["properties"].as_object().unwrap().keys().cloned().collect()
    }

    /// The value of the entry whose title starts so.
    fn entry(&self, key: &str, title: &str) -> Value {
        let field = self.field(key);
        let lists = |name: &str, other: &str| [&field[name], &field["items"][other]].map(|it| it.as_array().cloned());
        let titled = lists("oneOf", "anyOf")
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| (it["title"].clone(), it["const"].clone()));
        let bare = lists("enum", "enum").into_iter().flatten().flatten().map(|it| (it.clone(), it));
        let found = titled.chain(bare).find(|(shown, _)| shown.as_str().unwrap().starts_with(title));
        found.unwrap_or_else(|| panic!("no {title} in {field}")).1
    }

    /// What a host sends that accepts the form as it came.
    fn defaults(&self) -> Value {
        let default = |key: String| Some((key.clone(), self.field(&key).get("default")?.clone()));
        Value::Object(self.keys().into_iter().filter_map(default).collect())
    }

    /// What comes back when the person only takes the entry that the cursor starts on.
    fn starting_entries(&self) -> Value {
        let start = |key: String| {
            let field = self.field(&key);
            let first = [&field["default"], &field["enum"][0], &field["oneOf"][0]["const"]];
            Some((key, first.into_iter().find(|it| !it.is_null())?.clone()))
        };
        Value::Object(self.keys().into_iter().filter_map(start).collect())
    }

    fn respond(&mut self, took: Duration, response: Response) -> Result<(), String> {
        self.dialogue.take(&self.sheet.take().expect("a sheet is open"), (response, took))?;
        self.sheet = self.dialogue.next_sheet();
        Ok(())
    }

    fn reply_after(&mut self, took: Duration, content: Value) -> Result<(), String> {
        self.respond(took, accept(content))
    }

    fn reply(&mut self, content: Value) {
        self.reply_after(HUMAN_TIME, content).unwrap();
    }

    /// Gives this reply to a server that has just started.
    fn carry(&mut self, content: Value) {
        self.dialogue.take_carried(accept(content)).unwrap();
        self.sheet = self.dialogue.next_sheet();
    }

    fn is_open(&self) -> bool {
        self.dialogue.session().round().outcome().is_none()
    }

    fn result(&self) -> String {
        notation(&self.dialogue.session().round().outcome().expect("the round has ended"))
    }
}

fn calls_with_defaults() -> [Value; 6] {
    [
        json!({ "question": "Drop the production table?", "options": ["Drop it", "Keep it"], "default": "Drop it" }),
        json!({ "question": "Which?", "options": ["A", "B"], "multiSelect": true, "default": ["A"] }),
        json!({ "question": "Each?", "options": ["A", "B"], "rows": ["one", "two"], "default": "A" }),
        json!({ "question": "How many?", "type": "number", "default": 3 }),
        json!({ "question": "Name?", "default": "potato" }),
        json!({ "question": "Why?" }),
    ]
}

#[test]
fn a_host_that_accepts_every_form_with_its_defaults_gives_no_answer() {
    for dialect in LISTS.into_iter().chain(SCREENS) {
        for call in calls_with_defaults() {
            let mut client = Client::new(dialect, call.clone());
            assert!(client.reply_after(AT_ONCE, client.defaults()).is_err() && client.is_open(), "{call}");
        }
    }
}

#[test]
fn a_form_that_hides_something_starts_with_the_command_that_shows_it() {
    let calls = [
        json!({ "question": "Which?", "options": [{ "label": "A", "preview": "code" }] }),
        json!({ "context": "a\nb\nc\nd", "questions": [choice()] }),
        json!({ "question": "?", "file": "a.diff" }),
        json!({ "question": "![now](a.png)" }),
    ];
    for dialect in LISTS.into_iter().chain(SCREENS) {
        for call in &calls {
            let message = Client::new(dialect, call.clone()).message();
            let first = message.lines().next().unwrap();
            assert!(first.starts_with("This form may hide some text") && first.contains("answer 1"), "{message}");
        }
        assert!(!Client::new(dialect, choice()).message().contains("hide"));
    }
}

#[test]
fn each_row_each_place_and_each_tick_of_a_menu_counts_as_a_screen() {
    let options = ["A", "B", "C", "D"];
    for (call, expected) in [
        (several(5), [1, 6, 6]),
        (json!({ "question": "?", "options": options, "multiSelect": true }), [1, 4, 2]),
        (json!({ "question": "?", "options": options, "type": "rank" }), [5, 6, 6]),
        (json!({ "question": "?", "options": options, "rows": vec!["row"; 9] }), [10, 10, 10]),
    ] {
        let dialects = [Dialect::COMMON, Dialect::CODEX, Dialect::VS_CODE];
        assert_eq!(dialects.map(|dialect| fit::screens(&form(call.clone()), dialect)), expected, "{call}");
    }
}

#[test]
fn a_question_that_fits_a_terminal_can_be_too_long_for_a_side_bar() {
    let long = form(json!({ "question": "Which of the two? ".repeat(25) }));
    assert_eq!([Dialect::CODEX, Dialect::VS_CODE].map(|dialect| fit::hides_some(&long, dialect)), [false, true]);
}
