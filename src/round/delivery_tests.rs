//! What the person is told of a delivery, what a correction holds, and the states that earlier releases stored.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::form::{QuestionIndex, WarnAt, read_value};

const BOX: &str = "box";

fn posted(folder: &TempDir, by_message: bool) -> Round {
    let form = read_value(json!({ "question": "Name?" }), WarnAt::default()).unwrap().form;
    let late_route = Some(LateRoute { mailbox: BOX.into(), by_message });
    let (round, ..) =
        store(folder).add(form, Record { late_route, asker: Some(Asker::default()), ..Record::default() });
    assert!(round.post());
    round
}

fn store(folder: &TempDir) -> RoundStore {
    RoundStore::at(folder.path())
}

fn say(round: &Round, text: &str) -> Delivery {
    let mut draft = round.draft();
    draft.set_text(QuestionIndex::FIRST, text).unwrap();
    round.finish(draft.preview())
}

fn message(folder: &TempDir, host_has: bool) -> Option<Claim> {
    store(folder).mailbox(BOX.into()).claims(|_| true, &|_| host_has).next()
}

fn text(outcome: &Outcome) -> &str {
    outcome.answers[0].text.as_deref().unwrap()
}

#[test]
fn the_delivery_follows_the_conversation_and_the_handover() {
    let folder = TempDir::new().unwrap();
    let round = posted(&folder, true);
    assert_eq!(say(&round, "one"), Delivery::Held);
    let _open = store(&folder).announce(BOX, Listening::NextPrompt);
    assert_eq!(round.delivery(), Delivery::WithNextPrompt);
    let _wakes = store(&folder).announce(BOX, Listening::Wakes);
    for (is_off, expected) in [(true, Delivery::OffBranch), (false, Delivery::Forwarded)] {
        store(&folder).set_off_branch(round.id(), round.late_route().unwrap(), is_off);
        assert_eq!(round.delivery(), expected);
    }
    let refused = message(&folder, false).unwrap();
    assert_eq!(round.delivery(), Delivery::Forwarded);
    drop(refused);
    assert_eq!(round.delivery(), Delivery::Fetchable);
    let correction = round.correction();
    say(&correction, "two");
    message(&folder, false).unwrap().confirm();
    assert_eq!([round.delivery(), correction.delivery()], [Delivery::Replaced, Delivery::Received]);
}

#[test]
fn a_correction_is_promised_to_a_ticket_only_while_the_agent_still_has_to_use_that() {
    let folder = TempDir::new().unwrap();
    let round = posted(&folder, false);
    assert_eq!([say(&round, "one"), say(&round.correction(), "two")], [Delivery::Fetchable, Delivery::Fetchable]);
    round.mark_delivered();
    assert_eq!(say(&round.correction(), "three"), Delivery::Saved);
}

#[test]
fn a_correction_keeps_the_images_and_they_count_as_changed_only_if_their_bytes_are() {
    let folder = TempDir::new().unwrap();
    let round = posted(&folder, true);
    let attach = |round: &Round, draft: &mut crate::answer::Draft, end: &[u8]| {
        draft.add_image(round.attach_image(draft, &[b"\x89PNG\r\n\x1a\n", end].concat()).unwrap());
    };
    let mut draft = round.draft();
    attach(&round, &mut draft, b"first");
    round.finish(draft.preview());
    let correction = round.correction();
    let mut draft = correction.draft();
    draft.set_text(QuestionIndex::FIRST, "new").unwrap();
    let changed = |later: Outcome| -> Vec<_> {
        changes(&round.outcome().unwrap(), &later).into_iter().map(|change| change.part).collect()
    };
    assert_eq!((draft.images().len(), changed(draft.preview())), (1, vec!["Q1".to_owned()]));
    draft.remove_image(&draft.images()[0].path.clone());
    attach(&correction, &mut draft, b"other");
    assert_eq!(changed(draft.preview()), ["Q1", "the images"]);
}

#[test]
fn where_the_state_cannot_be_written_an_answer_is_delivered_once_and_not_if_the_host_has_it() {
    for host_has in [false, true] {
        let folder = TempDir::new().unwrap();
        let round = posted(&folder, true);
        say(&round, "one");
        let lock = round.folder().unwrap().path().join("state.lock");
        // Permissions would not stop the superuser.
        fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
        assert_eq!(message(&folder, host_has).map(Claim::confirm).is_some(), !host_has);
        round.enter_mailbox().unwrap();
        drop(round);
        assert!(message(&folder, false).is_none());
    }
}

#[test]
fn a_program_that_was_lent_the_claim_leaves_a_receipt_that_counts() {
    let folder = TempDir::new().unwrap();
    let round = posted(&folder, true);
    say(&round, "one");
    drop(message(&folder, false).unwrap().lend().unwrap());
    let (_, mut receipt) = message(&folder, false).expect("an empty receipt says nothing").lend().unwrap();
    std::io::Write::write_all(&mut receipt, b"Queued").unwrap();
    assert!(message(&folder, false).is_none() && round.is_delivered());
}

#[test]
fn no_round_is_posted_past_the_limit() {
    let folder = TempDir::new().unwrap();
    let round = posted(&folder, true);
    for number in 1..1000 {
        let copy = folder.path().join(format!("rounds/1a2c5e00000-0000-{number:08x}"));
        fs::create_dir(&copy).unwrap();
        fs::copy(round.folder().unwrap().path().join("state.json"), copy.join("state.json")).unwrap();
    }
    assert!(store(&folder).check_room().is_err());
    round.withdraw("");
    assert!(store(&folder).check_room().is_ok());
}

fn copy_of(fixture: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for (name, path) in files_in(from) {
            if path.is_dir() { copy(&path, &to.join(name)) } else { _ = fs::copy(path, to.join(name)).unwrap() }
        }
    }
    let folder = TempDir::new().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("__test__/fixtures").join(fixture), folder.path());
    folder
}

/// Both fixtures hold a round that was delivered as "one" and has since been corrected to "two" and "three", one that the
/// person has left for later, and one that was withdrawn.
fn assert_goes_on_from(fixture: &str, id_start: &str) {
    let folder = copy_of(fixture);
    let open = |number: u8| store(&folder).open(&format!("{id_start}{number}-0000-00000000")).unwrap();
    assert!(
        open(0).is_delivered() && open(0).went_as_message() && open(3).is_left_for_later() && open(4).was_withdrawn()
    );
    assert_eq!((open(1).delivery(), open(1).latest().id()), (Delivery::Replaced, open(2).id()));
    assert_eq!(store(&folder).count_waiting(), 1);
    let claim = message(&folder, false).unwrap();
    assert_eq!([claim.earlier().unwrap(), claim.outcome()].map(text), ["one", "three"]);
    claim.confirm();
    assert!(message(&folder, false).is_none());
    let sent = store(&folder).sent(|_| true, |_| true);
    let mut delivered: Vec<_> = sent.iter().filter(|it| it.delivered).map(|it| text(&it.outcome)).collect();
    delivered.sort_unstable();
    assert_eq!(delivered, ["one", "three"]);
    let is_anyones = open(3).belongs_to(&Origin::default(), "");
    assert_eq!(is_anyones, open(3).asker().is_none(), "the tickets of older rounds have no secret");
}

#[test]
fn the_marker_files_of_format_2_become_one_state() {
    assert_goes_on_from("state-2-markers", "1a2d800000");
}

#[test]
fn the_states_of_format_3_open_whole() {
    assert_goes_on_from("state-3-delivery", "1a2d900000");
}
