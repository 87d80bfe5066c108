use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::{Value, json};

use super::Lines;
use super::commands::COMMANDS;
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::round::Round;
use crate::session::{Leave, Session};
use crate::source::Transport;
use crate::tui::tests::{Api, database, form, regions, said, scope, with};

struct Talk {
    conversation: Lines,
    round: Round,
    wakes: mpsc::Receiver<()>,
    api: Arc<Api>,
}

fn talk(call: Value) -> Talk {
    let (round, api, (wake, wakes)) = (Round::transient(form(call)), Arc::<Api>::default(), mpsc::channel());
    let transport: Arc<dyn Transport> = api.clone();
    let mut conversation = Lines::new(Session::new(
        round.clone(),
        &Settings::default(),
        Some(&transport),
        Arc::new(move || _ = wake.send(())),
    ));
    conversation.mark_shown();
    Talk { conversation, round, wakes, api }
}

impl Talk {
    fn says(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            self.conversation.enter(line);
            self.conversation.mark_shown();
        }
        self
    }

    #[track_caller]
    fn hears(&mut self, text: &str) -> &mut Self {
        let mut words = self.conversation.take_output();
        while !words.contains(text) && self.wakes.recv_timeout(Duration::from_secs(20)).is_ok() {
            self.conversation.refresh("");
            words += &self.conversation.take_output();
        }
        assert!(words.contains(text), "no {text:?} in\n{words}");
        self
    }

    #[track_caller]
    fn has_said(&mut self, lines: &str) {
        assert_eq!(said(&self.round), lines);
    }
}

#[test]
fn a_choice_is_answered_by_number_name_or_own_text() {
    talk(database()).hears("1. SQLite (recommended): One file\n2. Postgres").says(&["2"]).has_said("[2] Postgres");
    talk(database()).says(&["mysql"]).has_said("[3] MySQL");
    talk(database()).says(&["2 replicas is enough"]).has_said("[Text] 2 replicas is enough");
    talk(database()).says(&["/var/db"]).has_said("[Text] /var/db");
    talk(database()).says(&["/own 2"]).has_said("[Text] 2");
    talk(regions(30)).says(&["77"]).hears("not one of the options").says(&["/own 77"]).has_said("[Text] 77");
    talk(json!({ "question": "How many?", "options": [1, 2, 4, 8] })).says(&["4"]).has_said("[3] 4");
}

#[test]
fn a_fraction_that_may_mean_thousands_is_shown_before_it_is_sent() {
    let number = || talk(json!({ "question": "How many?", "type": "number" }));
    number().says(&["1.234"]).hears("For thousands, type 1234.").says(&["1"]).has_said("[Text] 1.234");
    number().says(&["1.25"]).has_said("[Text] 1.25");
}

#[test]
fn a_multi_select_takes_several_and_notes() {
    talk(scope())
        .says(&["/note x", "/on 2: never", "1 4"])
        .has_said("[1] Auth | [4] Public API | [Note] x\n[Note on 2: Billing] never");
    talk(scope()).says(&["auth, public api"]).has_said("[1] Auth | [4] Public API");
    talk(scope()).says(&["", ""]).hears("Type 1 to send.").says(&["1"]).has_said("(none)");
}

#[test]
fn every_kind_of_field_is_checked_and_follow_ups_are_asked() {
    let mut talk = talk(json!([
        { "question": "Sure?", "type": "confirm" },
        { "question": "Why not?", "type": "textarea", "when": { "id": "q1", "is": ["No"] } },
        { "question": "How many?", "type": "number", "max": 9 },
        { "question": "When?", "type": "date" },
        { "question": "Name?", "default": "potato" },
    ]));
    talk.says(&["no", "one", "", "two", ".", "12"])
        .hears("out of range")
        .says(&["3", "2027-02-31"])
        .hears("not a real date");
    talk.says(&["2027-02-28"]).hears("Enter keeps: potato").says(&["", "thanks", "1"]);
    talk.has_said("[2] No\n[Text]\n| one\n| \n| two\n[Text] 3\n[Text] 2027-02-28\n[Text] potato\n[Note] thanks");
}

#[test]
fn a_long_list_comes_in_parts_and_can_be_searched() {
    let mut talk = talk(regions(30));
    talk.hears("That is 20 of 30").says(&["/more"]).hears("30. Region 30").says(&["/find n 27"]).hears("27. Region 27");
    talk.says(&["27"]).has_said("[27] Region 27");
}

#[test]
fn a_tree_is_listed_as_paths_and_a_preview_is_read_on_request() {
    let options = json!([{ "label": "Web", "children": [{ "label": "Shop", "preview": "a  ->  b" }] }]);
    let mut talk = talk(with(database(), json!({ "options": options })));
    talk.hears("2. Web > Shop (has a preview)")
        .says(&["/show 2"])
        .hears("a  ->  b")
        .says(&["shop"])
        .has_said("[2] Web > Shop");
}

#[test]
fn remote_options_load_only_when_told_to() {
    let mut talk = talk(Api::question());
    talk.hears("GET https://api.example/projects").says(&["/find x", "/more", "/again", "/find"]);
    assert!(talk.api.requests.lock().unwrap().is_empty());
    talk.says(&["/load"]).hears("That is 2 of 5").says(&["/more"]).hears("4. Delta").says(&["4"]).has_said("[4] Delta");
}

#[test]
fn the_person_can_ask_for_an_explanation_or_cancel_with_a_reason() {
    for (line, status) in [("/explain why", Status::Explain), ("/cancel why", Status::Cancelled)] {
        let outcome = talk(database()).says(&[line]).round.outcome().unwrap();
        assert_eq!((outcome.status, outcome.note.as_deref()), (status, Some("why")));
    }
}

#[test]
fn a_bare_request_to_explain_asks_what_and_names_the_question() {
    let mut talk = talk(json!([database(), database()]));
    talk.says(&["/explain"]).hears("What should the agent explain?").says(&["/again", "2", "/explain", "2"]);
    let outcome = talk.round.outcome().unwrap();
    assert_eq!((outcome.status, outcome.note.as_deref()), (Status::Explain, Some("About question 2: 2")));
    assert_eq!((outcome.answers[0].selected.len(), outcome.answers[1].selected.len()), (1, 0));
}

#[test]
fn an_interrupt_asks_before_it_leaves_a_line_behind() {
    let mut talk = talk(database());
    talk.conversation.close("half a line", Leave::Quit);
    assert_eq!(talk.hears("Ctrl+C again").round.outcome(), None);
    talk.conversation.close("", Leave::Quit);
    assert_eq!(talk.round.outcome().unwrap().status, Status::Cancelled);
    assert_eq!(talk.round.draft().other_texts()[0].text, "half a line");
}

#[test]
fn a_round_that_ends_elsewhere_gives_back_the_line_being_typed() {
    let mut talk = talk(database());
    talk.round.finish(Outcome::cancelled(""));
    talk.conversation.refresh("half a line");
    assert!(talk.conversation.session().ending().unwrap().notice().text.contains("half a line"));
}

#[test]
fn the_manual_lists_every_command() {
    let manual = include_str!("../../../docs/plain.md");
    assert!(COMMANDS.iter().all(|(_, usage, help)| manual.contains(&format!("| `{usage}` | {} |", help()))));
}

#[test]
fn a_mistyped_command_is_not_sent_as_the_answer() {
    for line in ["/sned", "/notes too slow", "/?", "/"] {
        assert_eq!(talk(database()).says(&[line]).hears("not a command").round.outcome(), None);
    }
    assert_eq!(said(&talk(database()).says(&["/var/db"]).round), "[Text] /var/db");
    assert_eq!(said(&talk(database()).says(&["/own /tmp"]).round), "[Text] /tmp");
}

fn findings() -> Value {
    json!({ "question": "Each?", "options": ["Fix", "Later"], "rows": ["a", "b", "c"] })
}

#[test]
fn a_line_with_two_readings_asks_which_is_meant() {
    let call = json!({ "question": "Keep for?", "options": ["30 days", "90 days", "1 year"] });
    let asks = "You typed: 1\na. 30 days\nb. 1 year\nType a or b.";
    talk(call.clone()).says(&["1"]).hears(asks).says(&[""]).hears(asks).says(&["a"]).has_said("[1] 30 days");
    talk(call).says(&["1", "/again"]).hears(asks).says(&["b"]).has_said("[3] 1 year");
}

#[test]
fn a_line_that_starts_on_a_reading_says_so() {
    talk(database()).says(&["2 replicas"]).hears("Taken as: Your own answer: “2 replicas”");
    talk(findings()).says(&["2 after release"]).hears("Taken as: Later, with the note “after release”\nRow 2 of 3");
}

#[test]
fn notes_on_an_option_add_up_and_none_erases_them() {
    let mut talk = talk(database());
    talk.says(&["/on 2: slow", "/on 2: dear", "/on 2"]).hears("give the note").says(&["1"]);
    assert_eq!(talk.round.outcome().unwrap().answers[0].option_notes[0].note, "slow\ndear");
}

#[test]
fn cancel_on_review_asks_first() {
    let mut talk = talk(json!([database(), database()]));
    talk.says(&["1", "2", "3"]).hears("Cancel without answering?").says(&[""]).hears("Review:").says(&["3"]);
    assert_eq!(talk.round.outcome(), None);
    assert_eq!(talk.says(&["/cancel"]).round.outcome().unwrap().status, Status::Cancelled);
}

#[test]
fn filling_a_table_can_be_taken_back() {
    let mut talk = talk(findings());
    talk.says(&["/all"]).hears("Answer one row first.").says(&["2", "/all"]).hears("3 × Later");
    talk.says(&["/undo"]).hears("Row 2 of 3").says(&["/undo"]).hears("nothing to take back").says(&["/send"]);
    talk.has_said("[Row 1] a | [2] Later\n[Row 2] b | (none)\n[Row 3] c | (none)");
}

#[test]
fn a_refused_send_reads_the_question_that_stops_it() {
    let mut talk = talk(json!([database(), { "question": "Name?", "required": true }]));
    talk.hears("Question 1").says(&["/send"]).hears("Question 2 of 2: Name?");
    assert_eq!(talk.round.outcome(), None);
}
