use std::fs;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use super::folder::LoadError;
use super::*;
use crate::answer::{Draft, format};
use crate::form::{QuestionIndex, WarnAt, read_value};

fn store() -> (TempDir, RoundStore) {
    let folder = TempDir::new().unwrap();
    let store = RoundStore::at(folder.path());
    (folder, store)
}

fn form() -> Form {
    read_value(json!({ "question": "Name?" }), WarnAt::default()).unwrap().form
}

fn origin(conversation: &str) -> Origin {
    Origin { project: "project".into(), host: "host".into(), conversation: conversation.into() }
}

fn record(conversation: &str) -> Record {
    Record { origin: origin(conversation), ..Record::default() }
}

fn typed(round: &Round, text: &str) -> Draft {
    let mut draft = Draft::new(round.form().clone());
    draft.set_text(QuestionIndex::FIRST, text).unwrap();
    draft
}

/// Ids of one millisecond have no order.
fn add_later(store: &RoundStore) -> Round {
    std::thread::sleep(Duration::from_millis(2));
    store.add(form(), record("later")).0
}

#[test]
fn the_first_outcome_wins() {
    let (_folder, store) = store();
    let (round, _agent, _call) = store.add(form(), record("a"));
    assert_eq!(round.finish(typed(&round, "one").preview()), Delivery::Received);
    assert_eq!(round.finish(typed(&round, "two").preview()), Delivery::Late);
    assert_eq!(format(&round.outcome().unwrap()), "[Q1] Name?\n [Text] one");
}

#[test]
fn a_form_closes_when_its_agent_leaves_only_if_it_is_untouched() {
    let (_folder, store) = store();
    let (round, agent, _) = store.add(form(), record("a"));
    let seat = round.put_on_show();
    drop(agent);
    assert!(seat.is_unwanted(&round.draft()));
    assert!(!seat.is_unwanted(&typed(&round, "work")));
    assert!(!round.put_on_show().is_unwanted(&round.draft()), "opened from the inbox afterwards");
    assert_eq!(round.finish(typed(&round, "work").preview()), Delivery::Saved);
}

#[test]
fn the_same_call_joins_only_its_own_sessions_round_when_no_call_waits() {
    let (_folder, store) = store();
    let (round, _agent, call) = store.add(form(), record("a"));
    let joins = |conversation| store.joinable(&form(), &origin(conversation)).is_some_and(|it| it.id() == round.id());
    assert!(!joins("a"));
    drop(call);
    assert!(joins("a") && !joins("b"));
    round.finish(typed(&round, "yes").preview());
    assert!(!joins("a"));
}

#[test]
fn earlier_work_is_offered_until_an_agent_has_received_it() {
    let (_folder, store) = store();
    let (first, agent, call) = store.add(form(), record("a"));
    first.start_from(&typed(&first, "half"));
    assert!(add_later(&store).earlier_work().is_none(), "another agent is still waiting for it");
    drop(agent);
    let later = add_later(&store);
    assert_eq!(later.earlier_work().unwrap().draft.entry(QuestionIndex::FIRST).text, "half");
    assert!(!later.draft().has_work());
    first.finish(typed(&first, "half").preview());
    assert!(later.earlier_work().is_none(), "its call is handing it over");
    drop(call);
    assert!(later.earlier_work().is_some());
    first.mark_delivered();
    assert!(later.earlier_work().is_none());
}

#[test]
fn a_round_works_in_memory_when_the_folder_cannot_be_written() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (round, _agent, _call) = RoundStore::at(file.path()).add(form(), record("a"));
    assert!(round.storage_problem().unwrap().starts_with("Drafts cannot be saved in"));
    assert_eq!(round.finish(typed(&round, "x").preview()), Delivery::Received);
    assert!(round.outcome().unwrap().was_sent());
}

#[test]
fn secrets_do_not_tell_forms_apart_and_leave_the_disk_with_the_agent() {
    let (folder, store) = store();
    let source = json!({ "url": "https://example.com", "headers": { "X-Key": "hush" } });
    let reading = read_value(json!({ "question": "?", "source": source }), WarnAt::default()).unwrap();
    let (round, agent, _) = store.add(reading.form, record("a"));
    assert!(store.joinable(round.form(), &origin("a")).is_some());
    let (public, secret) =
        (folder.path().join("rounds").join(round.id()), folder.path().join("secrets").join(round.id()));
    assert!(!fs::read_to_string(public.join("round.json")).unwrap().contains("hush"));
    store.remove_expired(Duration::MAX);
    assert!(fs::read_to_string(&secret).unwrap().contains("hush"));
    drop(agent);
    assert!(!secret.exists());
}

fn next_message(store: &RoundStore, mailbox: &str) -> Option<Claim> {
    store.mailbox(mailbox.into()).claims(|_| true, &|_| false).next()
}

fn posted(store: &RoundStore, mailbox: &str) -> Round {
    let late_route = Some(LateRoute { mailbox: mailbox.into(), by_message: true });
    let (round, ..) = store.add(form(), Record { late_route, ..record("a") });
    assert!(round.post());
    round
}

#[test]
fn a_posted_round_stays_posted_with_no_process_holding_it() {
    let (_folder, store) = store();
    let id = posted(&store, "box").id().to_owned();
    assert_eq!((store.open(&id).unwrap().life(), store.count_waiting()), (Life::Posted, 1));
    assert!(!store.add(form(), record("a")).0.post(), "its caller can only wait");
}

#[test]
fn an_outcome_is_claimed_once_by_its_own_mailbox_and_again_if_that_claim_is_dropped() {
    let (_folder, store) = store();
    let round = posted(&store, "mine");
    let claim = |name: &str| next_message(&store, name);
    assert!(claim("mine").is_none());
    assert_eq!(round.finish(typed(&round, "yes").preview()), Delivery::Held);
    let call = round.wait_on();
    assert!(claim("mine").is_none(), "a blocked call comes first");
    drop(call);
    let first = claim("mine").unwrap();
    assert!(claim("mine").is_none() && round.claim().is_none() && claim("other").is_none());
    drop(first);
    let second = claim("mine").unwrap();
    assert!(!round.is_delivered());
    second.confirm();
    assert!(round.is_delivered() && claim("mine").is_none());
}

#[test]
fn of_many_that_claim_at_once_one_delivers() {
    let (_folder, store) = store();
    let round = posted(&store, "box");
    round.finish(typed(&round, "yes").preview());
    let deliver = || next_message(&store, "box").map(Claim::confirm).is_some();
    let delivered = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(deliver)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).filter(|it| *it).count()
    });
    assert_eq!(delivered, 1);
}

#[test]
fn the_agent_hears_of_a_cancelled_posted_round_but_not_of_one_it_withdrew_or_a_dropped_correction() {
    let (_folder, store) = store();
    let (cancelled, withdrawn) = (posted(&store, "box"), posted(&store, "box"));
    let mut mailbox = store.mailbox("box".into()).listen(|| ());
    assert_eq!(cancelled.finish(Outcome::cancelled("no")), Delivery::Forwarded);
    assert!(withdrawn.withdraw("gone"));
    cancelled.correction().finish(Outcome::cancelled(""));
    let claims: Vec<_> = mailbox.claims(|_| true, &|_| false).collect();
    assert_eq!(claims.iter().map(|claim| claim.round().id()).collect::<Vec<_>>(), [cancelled.id()]);
}

#[test]
fn an_id_is_never_a_path() {
    let (_folder, store) = store();
    for id in ["../..", "1-../x-2", "", "1-2-3"] {
        assert!(matches!(store.open(id), Err(LoadError::Missing)), "{id}");
    }
}

#[test]
fn a_round_stored_in_format_1_opens_whole() {
    let store = RoundStore::at(concat!(env!("CARGO_MANIFEST_DIR"), "/__test__/fixtures/state-1").as_ref());
    let round = store.open(&store.ids()[0]).unwrap();
    let expected = "[Q1] Which?\n [2] B | [Note] why\n [Note on 1: A] not this\n[Q2] Name?\n [Text] potato\n[Note] all";
    assert_eq!(format(&round.draft().preview()), expected);
    assert_eq!(format(&round.outcome().unwrap()), format!("{expected}\n[Warning] w"));
    assert_eq!(*round.origin(), origin("a"));
}

#[test]
fn another_process_finds_the_copies_of_a_rounds_files() {
    let state = tempfile::tempdir().unwrap();
    let excerpt = crate::form::Excerpt { path: "db.ts".into(), first_line: 4, text: "four\n".into() };
    let image = crate::form::ShownImage { mime_type: "image/png".into(), bytes: [1, 2, 3].into() };
    let files = Files { texts: [("db.ts:4".into(), excerpt.into())].into(), images: [("a.png".into(), image)].into() };
    let store = RoundStore::at(state.path());
    let id = store.add(form(), Record { files: files.clone(), ..record("a") }).0.id().to_owned();
    assert_eq!(store.folder(&id).files(), files);
    assert_eq!(*store.open(&id).unwrap().files(), files);
}

#[test]
fn a_round_stored_in_format_2_opens_whole() {
    let store = RoundStore::at(concat!(env!("CARGO_MANIFEST_DIR"), "/__test__/fixtures/state-2").as_ref());
    let round = store.open(&store.ids()[0]).unwrap();
    let expected =
        "[Q1] Each?\n [Row 1] A | [2] Skip\n [Row 2] B | [1] Fix (default)\n[Q2] Order?\n [Rank] [2] Y > [1] X";
    assert_eq!(crate::answer::notation(&round.draft().preview()), expected);
    assert_eq!((round.life(), round.can_be_posted()), (Life::Posted, true));
    assert!(round.files().text("a.txt").is_some());
}

#[test]
fn a_round_stored_in_format_3_opens_whole() {
    let store = RoundStore::at(concat!(env!("CARGO_MANIFEST_DIR"), "/__test__/fixtures/state-3").as_ref());
    let draft = store.open(&store.ids()[0]).unwrap().draft();
    let expected = "[Q1] Commit?\n [2] No\n [Note on db.ts:1 (removed)] keep\n[Q2] Why?\n [Text] because";
    assert_eq!((format(&draft.preview()), &*draft.other_texts()[0].text), (expected.into(), "unclear"));
}
