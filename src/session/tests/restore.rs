//! Restoring loses neither side.

use serde_json::{Value, json};

use super::{Q1, open, said, stored};
use crate::form::OptionIndex;
use crate::session::{Blocked, Edit, Session, Slot};

const PNG: &[u8] = b"\x89PNG";

fn text(text: &str) -> Edit {
    Edit::SetText(Slot::Text(Q1), text.into())
}

fn pick(number: usize) -> Edit {
    Edit::Pick(Q1, OptionIndex(number))
}

fn attach(bytes: &[u8]) -> Edit {
    Edit::Attach { name: "shot.png".into(), bytes: bytes.into() }
}

/// Makes one edit in each of several rounds, and gives the session of the last.
fn after(folder: &std::path::Path, call: &Value, edits: Vec<Edit>) -> (Session, impl Sized + use<>) {
    let mut last = None;
    for edit in edits {
        drop(last.take());
        let (round, agent) = stored(folder, call);
        let mut session = open(&round);
        session.apply(edit).unwrap();
        last = Some((session, agent));
    }
    last.unwrap()
}

#[test]
fn earlier_and_new_work_are_both_kept() {
    let single = json!({ "question": "Which?", "options": ["A", "B"] });
    let multi = json!({ "question": "Which?", "options": ["A", "B"], "multiSelect": true });
    let number = json!({ "question": "How many?", "type": "number" });
    for (call, edits, expected) in [
        (&single, vec![text("old"), pick(2)], "[2] B | [Note] old"),
        (&single, vec![pick(1), text("new")], "[1] A | [Note] new"),
        (&single, vec![pick(1), pick(2)], "[2] B"),
        (&multi, vec![pick(2), pick(1)], "[1] A | [2] B"),
        (&number, vec![text("3"), text("4")], "[Text] 4 | [Note] 3"),
        (&single, vec![text("a long draft"), text("x"), text("y")], "[Text]\n| a long draft\n| x\n| y"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, _agent) = after(folder.path(), call, edits);
        session.apply(Edit::Restore).unwrap();
        session.send().unwrap();
        assert_eq!(said(session.round()), expected);
    }
}

#[test]
fn an_offer_stays_until_it_is_taken_or_declined() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![text("old"), text("new")]);
    assert!(session.offer().is_some() && open(session.round()).offer().is_some());
    session.apply(Edit::DeclineRestore).unwrap();
    assert!(session.offer().is_none() && open(session.round()).offer().is_none());
}

#[test]
fn a_restored_image_is_a_copy_and_a_removed_one_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![attach(PNG), Edit::Restore]);
    let path = session.draft().images()[0].path.clone();
    assert!(path.contains(session.round().id()) && std::fs::read(&path).unwrap() == PNG);
    session.apply(Edit::Detach(path.clone())).unwrap();
    assert!(!std::path::Path::new(&path).exists());
}

#[test]
fn a_refused_file_is_named_and_stops_the_form_once() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![attach(b"<svg/>")]);
    session.apply(attach(PNG)).unwrap();
    session.mark_seen(Q1);
    assert!(session.refused_images()[0].starts_with("shot.png was not attached. Only PNG"));
    assert_eq!((session.send(), session.send()), (Err(Blocked::RefusedImage), Ok(())));
}
