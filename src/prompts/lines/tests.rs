use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::{Value, json};

use super::Lines;
use super::commands::COMMANDS;
use crate::answer::{Outcome, Status};
use crate::config::Settings;
use crate::round::Round;
use crate::session::Session;
use crate::source::Transport;
use crate::tui::tests::{Api, Q1, database, form, regions, said, scope, with};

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
    conversation.session_mut().show();
    Talk { conversation, round, wakes, api }
}

impl Talk {
    fn says(&mut self, lines: &[&str]) -> &mut Self {
        lines.iter().for_each(|line| _ = self.conversation.enter(line));
        self
    }

    #[track_caller]
    fn hears(&mut self, text: &str) -> &mut Self {
        let mut words = self.conversation.take_output();
        while !words.contains(text) && self.wakes.recv_timeout(Duration::from_secs(60)).is_ok() {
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
    talk(database()).says(&["7"]).hears("not one of the options").says(&["/own 7"]).has_said("[Text] 7");
    talk(json!({ "question": "How many?", "options": [1, 2, 4, 8] })).says(&["4"]).has_said("[3] 4");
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
    talk.has_said(
        "[2] No\n[Text]\n| one\n| \n| two\n[Text] 3\n[Text] 2027-02-28\n[Text] potato (default)\n[Note] thanks",
    );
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
    for (line, status) in [("/explain why", Status::Elaborate), ("/cancel why", Status::Cancelled)] {
        let outcome = talk(database()).says(&[line]).round.outcome().unwrap();
        assert_eq!((outcome.status, outcome.note.as_deref()), (status, Some("why")));
    }
}

#[test]
fn a_bare_request_to_explain_asks_what_and_names_the_question() {
    let mut talk = talk(json!([database(), database()]));
    talk.says(&["/explain"]).hears("What should the agent explain?").says(&["/again", "2", "/explain", "2"]);
    let outcome = talk.round.outcome().unwrap();
    assert_eq!((outcome.status, outcome.note.as_deref()), (Status::Elaborate, Some("About question 2: 2")));
    assert_eq!((outcome.answers[0].selected.len(), outcome.answers[1].selected.len()), (1, 0));
}

#[test]
fn an_interrupt_asks_before_it_leaves_a_line_behind() {
    let mut talk = talk(database());
    talk.conversation.interrupt("half a line");
    assert_eq!(talk.hears("Ctrl+C again").round.outcome(), None);
    talk.conversation.interrupt("");
    assert_eq!(talk.round.outcome().unwrap().status, Status::Cancelled);
    assert_eq!(talk.round.draft().entry(Q1).text, "half a line");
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
    let manual = include_str!("../../../docs/keys.md");
    assert!(COMMANDS.iter().all(|(_, usage, help)| manual.contains(&format!("| `{usage}` | {help} |"))));
}

#[test]
fn a_mistyped_command_is_not_sent_as_the_answer() {
    for line in ["/sned", "/notes too slow", "/?", "/"] {
        assert_eq!(talk(database()).says(&[line]).hears("not a command").round.outcome(), None);
    }
    assert_eq!(said(&talk(database()).says(&["/var/db"]).round), "[Text] /var/db");
    assert_eq!(said(&talk(database()).says(&["/own /tmp"]).round), "[Text] /tmp");
}
