//! Whole dialogues in each dialect, with no client: the sheets that go out, and what their replies come to.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::channel::Response;
use super::compose::Composer;
use super::dialogue::{Dialogue, Turn};
use super::verdict::HUMAN_TIME;
use super::wording::as_literal_markdown;
use super::{Dialect, correction, fit};
use crate::answer::format;
use crate::config::Settings;
use crate::form::{CONSENT_FORM, Form, QuestionIndex, WarnAt, read_value};
use crate::round::Round;
use crate::session::{Intent, Session, Slot};

const ALL: [Dialect; 5] =
    [Dialect::COMMON, Dialect::CLAUDE_CODE, Dialect::CODEX, Dialect::COPILOT_CLI, Dialect::VS_CODE];
const CANCELLED: &str = "The form was cancelled";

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
    turn: Option<Turn>,
}

impl Client {
    fn new(dialect: Dialect, call: Value) -> Self {
        Self::with_intents(dialect, form(call), [])
    }

    fn with_intents(dialect: Dialect, form: Form, intents: impl IntoIterator<Item = Intent>) -> Self {
        let command = fit::hides_some(&form, dialect).then(|| "answer 1".to_owned());
        let mut session = Session::new(Round::transient(form), &Settings::default(), None, Arc::new(|| ()));
        session.input_all(intents).unwrap();
        let mut dialogue = Dialogue::new(session, Composer { dialect, command });
        Self { turn: dialogue.next_turn(), dialogue }
    }

    fn params(&self) -> Value {
        self.turn.as_ref().expect("a sheet is open").sheet().params()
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

    /// What a host sends that accepts the form as it came.
    fn defaults(&self) -> Value {
        let default = |key: String| Some((key.clone(), self.field(&key).get("default")?.clone()));
        Value::Object(self.keys().into_iter().filter_map(default).collect())
    }

    fn reply_after(&mut self, took: Duration, content: Value) -> Result<(), String> {
        self.dialogue.take(self.turn.take().expect("a sheet is open"), (accept(content), took))?;
        self.turn = self.dialogue.next_turn();
        Ok(())
    }

    fn reply(&mut self, content: Value) {
        self.reply_after(HUMAN_TIME, content).unwrap();
    }

    fn result(&self) -> String {
        format(&self.dialogue.session.round().outcome().expect("the round has ended"))
    }
}

#[test]
fn n_simple_questions_take_n_plus_one_screens_and_the_last_is_required_with_no_default() {
    for (dialect, count) in [Dialect::CODEX, Dialect::VS_CODE].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 7)]) {
        let client = Client::new(dialect, several(count));
        assert_eq!((client.keys().len(), fit::screens(&form(several(count)), dialect)), (count + 1, count + 1));
        assert_eq!(client.keys().last().unwrap(), "then_do");
        assert_eq!(client.params()["requestedSchema"]["required"][count], "then_do");
        assert_eq!(client.field("then_do").get("default"), None);
    }
}

#[test]
fn checkboxes_that_take_a_screen_each_and_follow_ups_count_as_screens() {
    let multi = form(json!({ "question": "Which?", "options": ["A", "B", "C", "D"], "multiSelect": true }));
    assert_eq!([Dialect::CODEX, Dialect::VS_CODE].map(|dialect| fit::screens(&multi, dialect)), [5, 2]);
    let follow_up = form(json!({ "questions": [choice(), { "question": "Why?", "when": { "id": "q1" } }] }));
    assert_eq!(fit::screens(&follow_up, Dialect::CODEX), 4);
}

#[test]
fn a_form_that_comes_back_with_its_defaults_is_no_answer() {
    let calls = [
        json!({ "question": "Drop the production table?", "options": ["Drop it", "Keep it"], "default": "Drop it" }),
        json!({ "question": "Which?", "options": ["A", "B"], "multiSelect": true, "default": ["A"] }),
        json!({ "question": "How many?", "type": "number", "default": 3 }),
        json!({ "question": "Name?", "default": "potato" }),
        json!({ "question": "Why?" }),
    ];
    for call in calls {
        let mut left = Client::new(Dialect::VS_CODE, call.clone());
        left.reply(left.defaults());
        assert!(left.result().starts_with(CANCELLED), "{call}");
        for (dialect, took) in
            [(Dialect::VS_CODE, Duration::ZERO), (Dialect::COMMON, HUMAN_TIME), (Dialect::CODEX, HUMAN_TIME)]
        {
            let mut client = Client::new(dialect, call.clone());
            assert!(client.reply_after(took, client.defaults()).is_err(), "{call}");
        }
    }
}

#[test]
fn a_pick_in_a_form_that_was_left_is_kept_and_not_sent() {
    let mut client = Client::new(Dialect::VS_CODE, choice());
    client.reply(json!({ "q01_answer": "A" }));
    assert!(client.result().starts_with(CANCELLED));
    assert!(client.dialogue.session.round().started_draft().is_some());
}

#[test]
fn the_entry_that_vs_code_picks_by_itself_is_no_answer_and_no_consent() {
    let mut client = Client::new(Dialect::VS_CODE, choice());
    client.reply(json!({ "q01_answer": client.field("q01_answer")["enum"][0], "then_do": "Send" }));
    assert_eq!(client.result(), "[Q1] Which?\n (none)");

    let mut consent = Client::with_intents(Dialect::VS_CODE, Form::clone(&CONSENT_FORM), []);
    consent.reply(json!({ "q00_answer": consent.field("q00_answer")["enum"][0] }));
    assert!(consent.message().starts_with("Please correct"));
}

#[test]
fn vs_code_gets_each_label_once_and_entries_that_look_alike_stay_apart() {
    let options = json!(["No answer", "5 - 3", { "label": "B", "description": "the other" }]);
    let mut client = Client::new(Dialect::VS_CODE, json!({ "question": "Which?", "options": options }));
    let entries = ["No answer", "No answer'", "5\u{a0}- 3", "B - the other", "My own answer (typed at the end)"];
    assert_eq!(client.field("q01_answer"), json!({ "type": "string", "enum": entries, "title": "Which?" }));
    client.reply(json!({ "q01_answer": entries[1], "then_do": "Send" }));
    assert_eq!(client.result(), "[Q1] Which?\n [1] No answer");
}

#[test]
fn text_for_vs_code_keeps_every_character_and_loads_nothing() {
    for (text, expected) in [
        (r"Is C:\work\_old in **/*.ts?", r"Is C:\\work\\\_old in \*\*/\*.ts?"),
        ("Use `<div>` **now**?", r"Use \<div> now?"),
        ("One\ntwo", "One  \ntwo"),
        ("`![x](http://example.com/x.png)`", r"!\[x](http://example.com/x.png)"),
        ("`# 1`", r"\# 1"),
    ] {
        assert_eq!(as_literal_markdown(text), expected);
    }
}

#[test]
fn notes_and_own_answers_are_on_a_second_sheet_that_keeps_the_answers() {
    let multi = json!({ "question": "And?", "options": ["C", "D"], "multiSelect": true });
    let mut client = Client::new(Dialect::CODEX, json!({ "questions": [choice(), multi, { "question": "Why?" }] }));
    client.reply(json!({ "q01_answer": "B", "q02_answer_1": true, "q03_answer": "so", "then_do": "notes" }));
    assert_eq!(client.keys(), ["q01_note", "q02_custom", "q02_note", "q03_note", "round_note", "then_do_notes"]);
    assert_eq!(client.field("q01_note")["description"], "Your answer: B");
    assert_eq!(client.field("q01_note")["title"], "Note: Which?");
    client.reply(
        json!({ "q01_note": "for now", "q02_custom": "E", "round_note": "all", "then_do_notes": "option_notes" }),
    );
    client.reply(json!({ "q01_note_on_1": "never", "then_do_option_notes": "send" }));
    assert_eq!(
        client.result(),
        "[Q1] Which?\n [2] B | [Note] for now\n [Note on 1: A] never\n[Q2] And?\n [1] C | [Text] E\n[Q3] Why?\n [Text] so\n[Note] all"
    );
}

#[test]
fn an_own_answer_is_typed_on_a_sheet_of_its_own_and_a_blank_one_leads_back() {
    let mut client =
        Client::new(Dialect::CODEX, json!({ "question": "Which?", "options": ["A", "B"], "required": true }));
    client.reply(json!({ "q01_answer": "(own answer)", "then_do": "send" }));
    assert_eq!(
        (client.keys(), client.message()),
        (vec!["q01_custom".into(), "then_do_own".into()], "Type your own answer.".into())
    );
    client.reply(json!({ "then_do_own": "send" }));
    assert!(client.message().contains("Type your own answer in its field"));
    assert_eq!(client.field("q01_answer")["default"], "(own answer)");
    client.reply(json!({ "q01_answer": "(own answer)", "q01_custom": "Z", "then_do": "send" }));
    assert_eq!(client.result(), "[Q1] Which?\n [Text] Z");
}

#[test]
fn an_own_answer_and_a_note_from_the_draft_are_on_show_and_stay_apart() {
    let question = QuestionIndex::FIRST;
    for dialect in ALL.into_iter().chain([Dialect::COMMON.for_older_protocol()]) {
        let edits = [(Slot::Text(question), "DuckDB"), (Slot::Note(question), "if it is free")];
        let mut client =
            Client::with_intents(dialect, form(choice()), edits.map(|(slot, text)| Intent::Write(slot, text.into())));
        assert!(client.field("q01_custom").to_string().contains("DuckDB"));
        assert!(client.field("q01_note").to_string().contains("if it is free"));
        let mut content = client.defaults();
        content["then_do"] = if dialect == Dialect::VS_CODE { "Send" } else { "send" }.into();
        client.reply(content);
        assert_eq!(client.result(), "[Q1] Which?\n [Text] DuckDB | [Note] if it is free", "{dialect:?}");
    }
}

#[test]
fn what_is_typed_in_an_entry_that_the_client_adds_is_an_own_answer_or_else_a_note() {
    let mut client = Client::new(
        Dialect::COPILOT_CLI,
        json!({ "questions": [choice(), { "question": "Sure?", "type": "confirm" }] }),
    );
    client.reply(json!({ "q01_answer": "Z", "q02_answer": "maybe", "then_do": "hm" }));
    assert!(client.message().contains("not one of the options"));
    let mut content = client.defaults();
    (content["q02_answer"], content["then_do"]) = ("No".into(), "send".into());
    client.reply(content);
    assert_eq!(client.result(), "[Q1] Which?\n [Text] Z\n[Q2] Sure?\n [2] No | [Note] maybe\n[Note] hm");
}

#[test]
fn skip_turns_an_own_answer_into_a_note() {
    let edit = Intent::Write(Slot::Text(QuestionIndex::FIRST), "DuckDB".into());
    let mut client = Client::with_intents(Dialect::CODEX, form(choice()), [edit]);
    client.reply(json!({ "q01_answer": "(skip)", "then_do": "send" }));
    assert_eq!(client.result(), "[Q1] Which?\n (none) | [Note] DuckDB");
}

#[test]
fn each_part_says_which_it_is_and_whether_it_sends() {
    let follow_up = |question, id| json!({ "question": question, "when": { "id": id } });
    let mut client = Client::new(
        Dialect::CODEX,
        json!({ "questions": [choice(), follow_up("Why?", "q1"), follow_up("So?", "q2")] }),
    );
    for (name, send, key, answer) in [
        ("Part 1 of up to 3: ", "Send, or go on if a follow-up is due", "q01_answer", "A"),
        ("Part 2 of up to 3: ", "Send, or go on if a follow-up is due", "q02_answer", "so"),
        ("Part 3 of 3: ", "Send", "q03_answer", "yes"),
    ] {
        assert!(client.message().starts_with(name), "{}", client.message());
        assert_eq!(client.field("then_do")["oneOf"][0]["title"], send);
        client.reply(json!({ key: answer, "then_do": "send" }));
    }
    assert!(client.result().ends_with("[Text] yes"));
    assert_eq!(Client::new(Dialect::CODEX, choice()).message(), "The agent has a question.");
}

#[test]
fn a_form_that_hides_something_starts_with_the_command_that_shows_it() {
    let preview = json!({ "question": "Which?", "options": [{ "label": "A", "preview": "code" }] });
    let context = json!({ "context": "a\nb\nc\nd", "questions": [choice()] });
    for (dialect, call) in ALL.into_iter().flat_map(|it| [(it, preview.clone()), (it, context.clone())]) {
        let message = Client::new(dialect, call).message();
        let first = message.lines().next().unwrap();
        assert!(first.starts_with("This form may hide some text") && first.contains("answer 1"), "{message}");
        assert!(!Client::new(dialect, choice()).message().contains("hide"));
    }
}

#[test]
fn a_question_that_fits_a_terminal_can_be_too_long_for_a_side_bar() {
    let long = form(json!({ "question": "Which of the two? ".repeat(25) }));
    assert_eq!([Dialect::CODEX, Dialect::VS_CODE].map(|dialect| fit::hides_some(&long, dialect)), [false, true]);
}

#[test]
fn a_restarted_server_takes_notes_without_losing_the_answers() {
    for (content, expected) in [
        (json!({ "q01_note": "kept", "then_do_notes": "send" }), "[Q1] Why?\n [Text] so | [Note] kept"),
        (json!({ "then_do_notes": "send" }), "[Q1] Why?\n [Text] so"),
    ] {
        let edit = Intent::Write(Slot::Text(QuestionIndex::FIRST), "so".into());
        let mut client = Client::with_intents(Dialect::CODEX, form(json!({ "question": "Why?" })), [edit]);
        client.dialogue.take_carried(accept(content)).unwrap();
        assert!(client.dialogue.next_turn().is_none());
        assert_eq!(client.result(), expected);
    }
}

#[test]
fn a_later_reply_is_a_correction_only_if_it_says_something_new() {
    let sent = |content: Value| {
        let mut client = Client::new(Dialect::COMMON, choice());
        client.reply(content);
        client.dialogue.session.round().outcome().unwrap()
    };
    let earlier = sent(json!({ "q01_answer": "B", "q01_note": "for now" }));
    for (later, expected) in [
        (json!({ "q01_answer": "A" }), true),
        (json!({ "q01_answer": "B", "q01_note": "for good" }), true),
        (json!({ "q01_answer": "(skip)", "then_do": "explain" }), true),
        (json!({ "q01_answer": "B" }), false),
        (json!({ "q01_answer": "(skip)" }), false),
    ] {
        assert_eq!(correction::says_more(&earlier, &sent(later.clone())), expected, "{later}");
    }
}

#[test]
fn another_pick_in_a_row_and_another_order_are_corrections() {
    for call in [
        json!({ "question": "Each?", "options": ["A", "B"], "rows": ["one", "two"] }),
        json!({ "question": "Order?", "type": "rank", "options": ["A", "B"] }),
    ] {
        let sent = |picks: [&str; 2]| {
            let mut client = Client::new(Dialect::CODEX, call.clone());
            let keys = client.keys();
            client.reply(json!({ &keys[0]: picks[0], &keys[1]: picks[1], "then_do": "send" }));
            client.dialogue.session.round().outcome().unwrap()
        };
        let earlier = sent(["A", "B"]);
        assert_eq!([["B", "A"], ["A", "B"]].map(|it| correction::says_more(&earlier, &sent(it))), [true, false]);
    }
}

#[test]
fn an_action_that_was_not_offered_sends_nothing_and_is_not_asked_for_ever() {
    let mut client = Client::new(Dialect::COMMON, choice());
    for _ in 0..10 {
        client.reply(json!({ "q01_answer": "A", "then_do": "whatever" }));
    }
    assert!(client.result().starts_with(CANCELLED));
}

#[test]
fn keys_sort_in_the_order_in_which_they_are_read() {
    let mut client = Client::new(Dialect::CODEX, several(11));
    for reply in [
        json!({ "then_do": "notes" }),
        json!({ "then_do_notes": "option_notes" }),
        json!({ "then_do_option_notes": "answers" }),
    ] {
        assert!(client.keys().is_sorted(), "{:?}", client.keys());
        let mut content = reply;
        for key in client.keys().into_iter().filter(|key| key.ends_with("_answer")) {
            content[key] = "A".into();
        }
        client.reply(content);
    }
}

/// The value of the entry whose title starts so.
fn entry(client: &Client, key: &str, title: &str) -> Value {
    let field = client.field(key);
    let titled = field["oneOf"].as_array().into_iter().flatten().map(|it| (&it["title"], &it["const"]));
    let mut entries = titled.chain(field["enum"].as_array().into_iter().flatten().map(|it| (it, it)));
    entries.find(|(shown, _)| shown.as_str().unwrap().starts_with(title)).unwrap().1.clone()
}

#[test]
fn a_table_has_a_list_for_each_row_and_a_row_that_is_left_keeps_its_default() {
    let rows = json!(["a", { "label": "b", "recommended": "Skip" }, "c"]);
    let call = json!({ "question": "Each?", "options": ["Fix", "Skip"], "default": "Fix", "rows": rows });
    for dialect in ALL {
        let mut client = Client::new(dialect, call.clone());
        assert_eq!(
            (fit::screens(&form(call.clone()), dialect), &client.field("q01_answer_2")["title"]),
            (4, &json!("b"))
        );
        let mut reply = client.defaults();
        reply["q01_answer_2"] = entry(&client, "q01_answer_2", "Skip (recommended)");
        reply["q01_answer_3"] = entry(&client, "q01_answer_3", "No answer");
        reply["then_do"] = entry(&client, "then_do", "Send");
        client.reply(reply);
        assert_eq!(
            client.result(),
            "[Q1] Each?\n [Row 1] a | [1] Fix (default)\n [Row 2] b | [2] Skip\n [Row 3] c | (none)"
        );
    }
    let mut client = Client::new(Dialect::COMMON, call);
    client.reply(json!({ "then_do": "option_notes" }));
    client.reply(json!({ "q01_note_on_3": "soon", "then_do_option_notes": "send" }));
    assert!(client.result().ends_with("[Row 3] c | [1] Fix (default) | [Note] soon"));
}

#[test]
fn a_ranking_has_a_list_for_each_place_and_an_option_cannot_take_two() {
    for dialect in ALL {
        let mut client =
            Client::new(dialect, json!({ "question": "Order?", "type": "rank", "options": ["A", "B", "C"] }));
        for labels in [["C", "C", "A"], ["C", "A", "No answer"]] {
            let mut reply = json!({ "then_do": entry(&client, "then_do", "Send") });
            for (key, label) in ["q01_answer_1", "q01_answer_2", "q01_answer_3"].into_iter().zip(labels) {
                reply[key] = entry(&client, key, label);
            }
            assert_eq!(client.message().contains("only one place"), labels[1] == "A");
            client.reply(reply);
        }
        assert_eq!(client.result(), "[Q1] Order?\n [Rank] [3] C > [1] A");
    }
}

#[test]
fn a_file_an_image_or_a_long_ranking_is_said_to_be_hidden() {
    let long = json!({ "question": "?", "type": "rank", "options": Vec::from_iter(100..300) });
    for call in [json!({ "question": "?", "file": "a.diff" }), json!({ "question": "![now](a.png)" }), long] {
        let client = Client::new(Dialect::COMMON, call);
        assert!(client.message().starts_with("This form may hide some text") && client.keys().len() <= 5);
    }
}

/// What comes back when the person only ever takes the entry that the cursor starts on.
fn first_entries(client: &Client) -> Value {
    let start = |key: String| {
        let field = client.field(&key);
        let first = [&field["default"], &field["enum"][0], &field["oneOf"][0]["const"]];
        Some((key, first.into_iter().find(|it| !it.is_null())?.clone()))
    };
    Value::Object(client.keys().into_iter().filter_map(start).collect())
}

#[test]
fn words_and_enter_twice_send_no_option_in_a_form_that_drops_letters() {
    let calls = [
        json!({ "question": "Drop it?", "type": "confirm" }),
        json!({ "question": "Drop it?", "type": "confirm", "default": true }),
        json!({ "question": "Drop them?", "options": ["Yes", "No"], "rows": ["users", "orders"] }),
        json!({ "question": "Drop them?", "options": ["Yes", "No"], "rows": ["users", "orders"], "default": "Yes" }),
        json!({ "question": "Which first?", "type": "rank", "options": ["Yes", "No"] }),
    ];
    for dialect in [Dialect::CODEX, Dialect::COPILOT_CLI, Dialect::VS_CODE] {
        for call in &calls {
            let mut client = Client::new(dialect, call.clone());
            client.reply(first_entries(&client));
            assert!(client.turn.is_some() || !client.result().contains("Yes"), "{dialect:?} {call}");
        }
    }
}

#[test]
fn a_sheet_that_is_shown_again_keeps_its_picks_and_can_then_be_sent() {
    let mut client = Client::new(Dialect::VS_CODE, choice());
    client.reply(json!({ "q01_answer": "A", "then_do": client.field("then_do")["enum"][0] }));
    assert_eq!(client.field("q01_answer")["default"], "A");
    client.reply(json!({ "q01_answer": "A", "then_do": "Send" }));
    assert_eq!(client.result(), "[Q1] Which?\n [1] A");
}
