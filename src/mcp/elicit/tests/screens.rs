//! One field to a screen.

use serde_json::{Value, json};

use super::{AT_ONCE, Client, SCREENS, calls_with_defaults, choice, several};
use crate::form::{Form, consent_form};
use crate::mcp::elicit::Dialect;
use crate::mcp::elicit::channel::Response;
use crate::mcp::elicit::wording::as_literal_markdown;

const CANCELLED: &str = "The form was cancelled";

impl Client {
    fn key(&self) -> String {
        let [key] = self.keys().try_into().expect("a screen has one field");
        key
    }

    fn row(&self, title: &str) -> Value {
        json!({ self.key(): self.entry(&self.key(), title) })
    }

    fn choose(&mut self, title: &str) -> &mut Self {
        self.reply(self.row(title));
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.reply(json!({ self.key(): text }));
        self
    }

    fn enter(&mut self) -> &mut Self {
        self.reply(self.starting_entries());
        self
    }
}

#[test]
fn each_question_is_a_screen_and_the_last_shows_what_will_be_sent() {
    for dialect in SCREENS {
        let mut client = Client::new(dialect, several(2));
        client.choose("B").choose("Skip this");
        assert!(client.message().contains("Which 0? B") && client.message().contains("Which 1? (no answer)"));
        assert_eq!(client.choose("Send").result(), "[Q1] Which 0?\n [2] B\n[Q2] Which 1?\n (none)");
    }
}

#[test]
fn enter_alone_never_answers_a_list_sends_a_blank_or_cancels() {
    let calls = [
        json!({ "question": "Why?" }),
        json!({ "question": "Why?", "mustAnswer": true }),
        json!({ "question": "Drop it?", "type": "confirm" }),
        json!({ "question": "Drop it?", "type": "confirm", "default": true }),
        json!({ "question": "Drop them?", "options": ["Yes", "No"], "rows": ["users", "orders"], "default": "Yes" }),
        json!({ "question": "Which?", "options": ["A", "B"], "multiSelect": true }),
        json!({ "question": "Which?", "options": ["A", "B"], "multiSelect": true, "default": "A" }),
        json!({ "question": "Which first?", "type": "rank", "options": ["Yes", "No"], "default": "Yes" }),
        json!({ "question": "Which?", "options": Vec::from_iter(100..130), "default": 100 }),
    ];
    for dialect in SCREENS {
        for form in calls.clone().map(super::form).into_iter().chain([Form::clone(&consent_form())]) {
            let mut client = Client::of(dialect, form.clone());
            for _ in 0..30 {
                assert!(client.enter().is_open(), "{dialect:?} {form:?}");
            }
            assert!(!client.dialogue.session().has_work(), "{dialect:?} {form:?}");
        }
    }
}

#[test]
fn enter_after_dropped_words_opens_a_field_for_them_also_in_the_consent_form() {
    for dialect in SCREENS {
        let mut client = Client::of(dialect, Form::clone(&consent_form()));
        assert!(client.enter().write("no").result().ends_with("[2] No"));
    }
}

#[test]
fn the_enter_after_a_digit_that_has_picked_does_not_send() {
    for dialect in SCREENS {
        assert!(Client::new(dialect, choice()).choose("A").enter().is_open());
        assert!(Client::new(dialect, several(2)).choose("A").choose("B").enter().enter().is_open());
    }
}

#[test]
fn review_folds_its_rows_for_each_question_so_that_no_number_has_two_digits() {
    let mut client = Client::new(Dialect::CODEX, several(4));
    client.choose("A").choose("A").choose("A").choose("A");
    client.choose("Change an answer").choose("Change Q4").choose("B");
    client.choose("Note on a question").choose("Note on Q4").write("why");
    assert!(client.choose("Send").result().ends_with("[2] B | [Note] why"));
}

#[test]
fn a_key_that_is_left_over_from_the_question_does_not_send() {
    for (call, row) in [(choice(), "A"), (choice(), "Skip this")] {
        let mut client = Client::new(Dialect::CODEX, call);
        let send = client.choose(row).row("Send");
        client.reply_after(AT_ONCE, send).unwrap();
        assert!(client.message().ends_with("That key came too soon, and was ignored."));
        assert!(!client.choose("Send").is_open());
    }
}

#[test]
fn a_host_that_takes_over_after_the_first_screen_is_given_up_and_the_round_stays_open() {
    let mut client = Client::new(Dialect::CODEX, choice());
    client.choose("A");
    assert!((0..20).any(|_| client.reply_after(AT_ONCE, client.starting_entries()).is_err()) && client.is_open());
}

#[test]
fn a_quick_escape_after_an_answer_is_the_persons() {
    let mut client = Client::new(Dialect::CODEX, choice());
    client.choose("A").respond(AT_ONCE, Response::Refused).unwrap();
    assert!(client.result().starts_with(CANCELLED));
}

#[test]
fn escape_leads_back_from_a_field_that_was_opened_by_mistake() {
    for row in ["Type an answer", "Ask for an explanation", "Note on an option"] {
        let mut client = Client::new(Dialect::CODEX, choice());
        client.choose(row).respond(AT_ONCE, Response::Refused).unwrap();
        assert_eq!(client.key(), "q1");
    }
}

#[test]
fn a_form_that_is_left_in_vs_code_is_cancelled() {
    for call in calls_with_defaults() {
        let mut client = Client::new(Dialect::VS_CODE, call.clone());
        client.reply(client.defaults());
        if client.is_open() {
            client.reply_after(AT_ONCE, client.defaults()).unwrap();
        }
        assert!(client.result().starts_with(CANCELLED), "{call}");
    }
}

#[test]
fn a_multi_select_has_checkboxes_where_the_client_draws_them_and_its_menu_on_request() {
    let call = json!({ "question": "Which?", "options": ["A", "B", "C"], "multiSelect": true });
    let mut client = Client::new(Dialect::CODEX, call.clone());
    assert_eq!(client.choose("[ ] A").choose("[ ] C").enter().choose("Send").result(), "[Q1] Which?\n [1] A | [3] C");

    let mut client = Client::new(Dialect::VS_CODE, call.clone());
    client.reply(json!({ "q1": ["B", client.entry("q1", "Something else")] }));
    client.choose("Your own answer").write("D").choose("Continue").choose("Send");
    assert_eq!(client.result(), "[Q1] Which?\n [2] B | [Text] D");

    let mut client = Client::new(Dialect::COPILOT_CLI, call);
    client.reply(json!({ "q1": ["A", "typed in Other"] }));
    assert_eq!(client.choose("Send").result(), "[Q1] Which?\n [1] A | [Text] typed in Other");
}

#[test]
fn what_is_typed_in_a_row_that_the_client_adds_is_a_line_or_at_review_a_note() {
    let call = json!({ "questions": [choice(), { "question": "Sure?", "type": "confirm" }] });
    let mut client = Client::new(Dialect::COPILOT_CLI, call);
    assert!(client.write("Z").write("maybe").message().contains("not one of the options"));
    client.choose("No").write("hm").choose("Send");
    assert_eq!(client.result(), "[Q1] Which?\n [Text] Z\n[Q2] Sure?\n [2] No | [Note] maybe\n[Note] hm");
}

#[test]
fn an_option_that_reads_like_another_row_stays_apart_from_it() {
    for dialect in SCREENS {
        let mut client = Client::new(dialect, json!({ "question": "Which?", "options": ["Skip this question", "B"] }));
        assert_eq!(client.choose("Skip this").choose("Send").result(), "[Q1] Which?\n [1] Skip this question");
    }
}

#[test]
fn a_restarted_server_takes_a_reply_where_it_was_asked() {
    let table = json!({ "question": "Each?", "options": ["A", "B"], "rows": ["one", "two"] });
    for (content, expected) in [
        (json!({ "q1": "A" }), "Q1 Which? A"),
        (json!({ "q2_row2": "B" }), "B: two"),
        (json!({ "q1_text": "kept" }), "Note: kept"),
        (json!({ "review_text": "kept" }), "Note: kept"),
    ] {
        let mut client = Client::new(Dialect::CODEX, json!({ "questions": [choice(), table] }));
        client.carry(content);
        while client.key() != "review" {
            client.choose(if client.key() == "q1" { "Skip this" } else { "Skip the table" });
        }
        assert!(client.message().contains(expected), "{}", client.message());
    }
}

#[test]
fn a_file_is_only_named() {
    let call = json!({ "question": "?", "file": "a.diff", "options": [{ "label": "A", "file": "b.diff" }] });
    let message = Client::new(Dialect::CODEX, call).message();
    assert!(message.contains("See the file a.diff.") && message.ends_with("See the file b.diff."), "{message}");
}

#[test]
fn text_for_vs_code_keeps_every_character_and_loads_nothing() {
    for (text, expected) in [
        (r"Is C:\work\_old in **/*.ts?", r"Is C:\\work\\\_old in \*\*/\*.ts?"),
        ("Use <div>?", r"Use \<div>?"),
        ("One\ntwo", "One  \ntwo"),
        ("![x](http://example.com/x.png)", r"!\[x](http://example.com/x.png)"),
        ("# 1", r"\# 1"),
    ] {
        assert_eq!(as_literal_markdown(text), expected);
    }
}
