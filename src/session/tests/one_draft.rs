//! Two surfaces on one round, each in a process of its own: what is on the screen is what is sent.

use std::time::Instant;

use serde_json::{Value, json};

use super::{Q1, act, open, said, stored};
use crate::form::{OptionIndex, QuestionIndex};
use crate::round::Round;
use crate::session::{Effect, Intent, Leave, Problem, Session, Sight, Slot};

const Q2: QuestionIndex = QuestionIndex(1);

struct Desk {
    round: Round,
    folder: std::path::PathBuf,
    _kept: Box<dyn std::any::Any>,
}

impl Desk {
    fn new(call: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (round, agent) = stored(folder.path(), &call);
        Self { folder: folder.path().join("rounds").join(round.id()), round, _kept: Box::new((agent, folder)) }
    }

    fn open(&self) -> Session {
        open(&self.round.in_another_process())
    }
}

fn keep_or_drop() -> Value {
    json!({ "header": "Table", "question": "The old table?", "options": ["Keep it", "Drop it"] })
}

/// Does it, and saves at once.
fn does(session: &mut Session, intent: Intent) {
    act(session, intent);
    session.link.settle();
}

fn writes(session: &mut Session, slot: Slot, text: &str) {
    does(session, Intent::Write(slot, text.into()));
}

fn picks(session: &mut Session, number: usize) {
    does(session, Intent::SetPicks(Q1, vec![OptionIndex(number)]));
}

/// Takes in what has been saved, and draws it.
fn follows(session: &mut Session) {
    session.link.settle();
    session.refresh();
    session.input(Intent::Shown(Sight::default()), Instant::now());
}

#[test]
fn a_note_that_was_deleted_elsewhere_stays_deleted() {
    let desk = Desk::new(keep_or_drop());
    let (mut terminal, mut page) = (desk.open(), desk.open());
    writes(&mut terminal, Slot::Note(Q1), "careful");
    follows(&mut page);
    assert_eq!(page.text(Slot::Note(Q1)), "careful");
    writes(&mut page, Slot::Note(Q1), "");
    follows(&mut terminal);
    assert!(!terminal.has_work() && !desk.open().has_work());
}

#[test]
fn an_unticked_default_stays_unticked_on_the_next_surface() {
    let desk = Desk::new(
        json!({ "question": "Also?", "options": ["Drop old table", "B"], "multiSelect": true, "default": ["Drop old table"] }),
    );
    does(&mut desk.open(), Intent::SetPicks(Q1, Vec::new()));
    act(&mut desk.open(), Intent::Send);
    assert_eq!(said(&desk.round.in_another_process()), "(none)");
}

#[test]
fn send_refuses_answers_that_have_changed_since_they_were_on_show_and_names_them() {
    let desk = Desk::new(keep_or_drop());
    let (mut slow, mut other) = (desk.open(), desk.open());
    picks(&mut slow, 1);
    picks(&mut other, 2);
    assert_eq!(
        slow.input(Intent::Send, Instant::now()),
        Effect::Refused(Problem::ChangedElsewhere("Table: Drop it".into()))
    );
    act(&mut slow, Intent::Shown(Sight { version: Some(0), ..Sight::default() }));
    assert!(slow.input(Intent::Send, Instant::now()).problem().is_some(), "an old view shows nothing of it");
    follows(&mut slow);
    act(&mut slow, Intent::Send);
    assert_eq!(said(slow.round()), "[2] Drop it");
}

#[test]
fn a_change_to_another_question_leads_to_review_before_it_is_sent() {
    let desk = Desk::new(json!([keep_or_drop(), { "question": "Why?" }]));
    let (mut terminal, mut other) = (desk.open(), desk.open());
    act(&mut terminal, Intent::Next);
    picks(&mut other, 2);
    follows(&mut terminal);
    assert!(terminal.input(Intent::Send, Instant::now()).problem().is_some() && terminal.question().is_none());
}

#[test]
fn of_two_edits_of_one_text_the_later_stands_and_the_other_can_be_taken_or_dropped() {
    let desk = Desk::new(json!({ "question": "Name?" }));
    let (mut first, mut second) = (desk.open(), desk.open());
    writes(&mut first, Slot::Text(Q1), "potato");
    writes(&mut second, Slot::Text(Q1), "leek");
    let texts = |session: &Session| {
        (session.text(Slot::Text(Q1)).to_owned(), session.other_texts().map(|it| it.text.clone()).collect::<String>())
    };
    follows(&mut first);
    assert_eq!(texts(&first), ("leek".into(), "potato".into()));
    does(&mut first, Intent::Restore);
    assert_eq!(texts(&first), ("potato".into(), "leek".into()));
    does(&mut first, Intent::DeclineRestore);
    follows(&mut second);
    assert_eq!(texts(&second), ("potato".into(), String::new()));
    does(&mut first, Intent::Undo);
    assert_eq!(texts(&first), ("potato".into(), "leek".into()));
}

#[test]
fn the_order_of_two_saves_does_not_come_from_their_times() {
    let desk = Desk::new(json!({ "question": "Name?" }));
    let mut session = desk.open();
    writes(&mut session, Slot::Text(Q1), "first");
    writes(&mut desk.open(), Slot::Text(Q1), "second");
    let file = std::fs::File::options().write(true).open(desk.folder.join("draft.json")).unwrap();
    file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(600)).unwrap();
    follows(&mut session);
    assert_eq!(session.text(Slot::Text(Q1)), "second");
}

#[test]
fn a_hosts_own_form_sends_what_it_showed() {
    let desk = Desk::new(keep_or_drop());
    let mut host = Session::new(desk.round.in_another_process(), &Default::default(), None, std::sync::Arc::new(|| ()));
    let mut other = desk.open();
    writes(&mut other, Slot::Note(Q1), "wait");
    host.show();
    picks(&mut host, 1);
    act(&mut host, Intent::Send);
    assert_eq!(said(host.round()), "[1] Keep it");
    other.round().finish(host.round().outcome().unwrap());
    follows(&mut other);
    assert!(other.ending().unwrap().unsent.contains("wait"));
}

#[test]
fn the_texts_of_a_follow_up_that_is_no_longer_asked_are_given_back_with_their_names() {
    let when = json!({ "id": "q1", "is": ["Drop it"] });
    let table = json!({ "header": "Rows", "question": "Each?", "type": "confirm", "rows": ["users"], "when": when });
    let desk = Desk::new(
        json!([keep_or_drop(), { "header": "How", "question": "How?", "options": ["Now", "Tonight"], "when": when }, table]),
    );
    let mut session = desk.open();
    picks(&mut session, 2);
    writes(&mut session, Slot::OptionNote(Q2, OptionIndex(2)), "after ten");
    writes(&mut session, Slot::RowNote(QuestionIndex(2), 0), "ask Ada");
    picks(&mut session, 1);
    act(&mut session, Intent::Send);
    assert_eq!(session.ending().unwrap().unsent, "How · note on Tonight: after ten\nRows · note on users: ask Ada");
}

#[test]
fn a_form_that_is_left_gives_back_what_could_not_be_saved() {
    let desk = Desk::new(json!({ "question": "Why?" }));
    let mut session = open(&desk.round.in_another_process().in_inbox());
    std::fs::create_dir(desk.folder.join("draft.lock")).unwrap();
    act(&mut session, Intent::Type("a paragraph".into()));
    act(&mut session, Intent::Close(Leave::Quit));
    let notice = session.ending().unwrap().notice();
    assert!(notice.message.contains("could not be saved") && notice.text.contains("a paragraph"), "{notice:?}");
}

#[test]
fn a_damaged_draft_is_moved_aside_and_one_of_a_newer_format_is_left_alone() {
    for (bytes, is_saved) in [("{ half a te", true), (r#"{"version":99,"data":{}}"#, false)] {
        let desk = Desk::new(json!({ "question": "Why?" }));
        std::fs::write(desk.folder.join("draft.json"), bytes).unwrap();
        let mut session = desk.open();
        writes(&mut session, Slot::Text(Q1), "new");
        assert_eq!(session.round().storage_problem().is_none(), is_saved);
        assert!(crate::round::files_in(&desk.folder).any(|(_, path)| std::fs::read(path).unwrap() == bytes.as_bytes()));
    }
}

#[test]
fn a_lock_that_a_suspended_process_holds_stops_neither_typing_nor_sending() {
    let desk = Desk::new(json!({ "question": "Why?" }));
    let lock = std::fs::File::create(desk.folder.join("draft.lock")).unwrap();
    lock.lock().unwrap();
    let mut session = desk.open();
    act(&mut session, Intent::Type("so".into()));
    act(&mut session, Intent::Send);
    assert_eq!(said(session.round()), "[Text] so");
}

#[test]
fn the_drafts_of_format_2_become_one_that_has_all_their_texts() {
    let desk = Desk::new(json!({ "question": "Why?" }));
    let write = |name: &str, text: &str, extras: &str, age: u64| {
        let entry = json!({ "picks": {}, "text": text, "note": "", "optionNotes": {}, "touched": !text.is_empty() });
        let path = desk.folder.join(format!("draft-{name}.json"));
        std::fs::write(
            &path,
            format!(r#"{{"version":2,"data":{{"entries":[{entry}],"note":"","images":[]{extras}}}}}"#),
        )
        .unwrap();
        let time = std::time::SystemTime::now() - std::time::Duration::from_secs(age);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    };
    write("a", "older", r#","passedOver":"maybe""#, 30);
    write("b", "newer", "", 20);
    write("c", "", r#","stray":"for the prompt""#, 10);
    let session = desk.open();
    assert_eq!(session.text(Slot::Text(Q1)), "newer");
    assert_eq!(session.other_texts().map(|other| &*other.text).collect::<Vec<_>>(), ["older"]);
    assert_eq!(session.round().stray_texts(), ["maybe", "for the prompt"]);
}
