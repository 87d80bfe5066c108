//! Restoring loses neither side.

use serde_json::{Value, json};

use super::{Q1, act, open, said, stored};
use crate::form::{Excerpt, Files, OptionIndex};
use crate::round::{Record, RoundStore};
use crate::session::{Effect, Intent, Problem, Session, Slot};

const PNG: &[u8] = b"\x89PNG";

fn text(text: &str) -> Intent {
    Intent::Write(Slot::Text(Q1), text.into())
}

fn pick(number: usize) -> Intent {
    Intent::SetPicks(Q1, vec![OptionIndex(number)])
}

fn attach(bytes: &[u8]) -> Intent {
    Intent::Attach { name: "shot.png".into(), bytes: bytes.into() }
}

/// Makes one edit in each of several rounds, and gives the session of the last.
fn after(folder: &std::path::Path, call: &Value, edits: Vec<Intent>) -> (Session, impl Sized + use<>) {
    let mut last = None;
    for edit in edits {
        drop(last.take());
        let (round, agent) = stored(folder, call);
        let mut session = open(&round);
        act(&mut session, edit);
        last = Some((session, agent));
    }
    last.unwrap()
}

#[test]
fn what_was_said_since_stands_and_an_earlier_text_is_kept_beside_it() {
    let single = json!({ "question": "Which?", "options": ["A", "B"] });
    let (field, note) = (json!({ "question": "Why?" }), Intent::Write(Slot::Note(Q1), "note".into()));
    for (call, edits, expected, beside) in [
        (&single, vec![text("old"), pick(2)], "[2] B", &["old"][..]),
        (&single, vec![pick(1), text("new")], "[Text] new", &[]),
        (&single, vec![pick(1), note], "[1] A | [Note] note", &[]),
        (&field, vec![text("old"), text("")], "[Text] old", &[]),
        (&field, vec![text("old"), text("old and new")], "[Text] old and new", &[]),
        (&field, vec![text("a long draft"), text("x"), text("y")], "[Text] y", &["a long draft", "x"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, _agent) = after(folder.path(), call, edits);
        act(&mut session, Intent::Restore);
        assert_eq!(session.other_texts().map(|other| &*other.text).collect::<Vec<_>>(), beside);
        act(&mut session, Intent::Send);
        assert_eq!(said(session.round()), expected);
        assert!(beside.iter().all(|text| session.ending().unwrap().unsent.contains(text)));
    }
}

#[test]
fn a_default_that_was_removed_stays_removed_through_a_restore() {
    let ticked = json!({ "question": "Which?", "options": ["Drop old table", "B"], "multiSelect": true, "default": ["Drop old table"] });
    for (call, removal) in
        [(ticked, Intent::SetPicks(Q1, Vec::new())), (json!({ "question": "Name?", "default": "potato" }), text(""))]
    {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, _agent) = after(folder.path(), &call, vec![removal, Intent::Restore]);
        act(&mut session, Intent::Send);
        assert_eq!(said(session.round()), "(none)");
    }
}

#[test]
fn work_is_offered_however_many_calls_have_died_unopened_since() {
    let (folder, call) = (tempfile::tempdir().unwrap(), json!({ "question": "Why?" }));
    drop(after(folder.path(), &call, vec![text("old")]));
    (0..20).for_each(|_| drop(stored(folder.path(), &call)));
    assert!(open(&stored(folder.path(), &call).0).offer().is_some());
}

#[test]
fn the_offer_says_if_a_file_that_the_form_shows_has_changed() {
    let (folder, call) = (tempfile::tempdir().unwrap(), json!({ "question": "Apply?", "file": "a.txt" }));
    let ask = |content: &str| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        let excerpt = Excerpt { path: "a.txt".into(), first_line: 1, text: content.into() };
        let files = Files { texts: [("a.txt".into(), excerpt.into())].into(), ..Files::default() };
        open(&RoundStore::at(folder.path()).add(super::form(call.clone()), Record { files, ..Record::default() }).0)
    };
    act(&mut ask("one"), text("fine"));
    assert_eq!(["one", "two"].map(|content| ask(content).offer_in_words().contains("different")), [false, true]);
}

#[test]
fn an_offer_stays_until_it_is_taken_or_declined() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![text("old"), text("new")]);
    assert!(session.offer().is_some() && open(session.round()).offer().is_some());
    act(&mut session, Intent::DeclineRestore);
    assert!(session.offer().is_none() && open(session.round()).offer().is_none());
}

#[test]
fn a_restored_image_is_a_copy_and_a_removed_one_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) =
        after(folder.path(), &json!({ "question": "Why?" }), vec![attach(PNG), Intent::Restore]);
    let path = session.draft().images()[0].path.clone();
    assert!(path.contains(session.round().id()) && std::fs::read(&path).unwrap() == PNG);
    act(&mut session, Intent::Detach(path.clone()));
    assert!(!std::path::Path::new(&path).exists());
}

#[test]
fn a_refused_file_is_named_and_stops_the_form_once() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![attach(b"<svg/>")]);
    act(&mut session, Intent::Attach { name: "other.png".into(), bytes: PNG.into() });
    assert!(session.refused_images()[0].starts_with("shot.png was not attached. Only PNG"));
    let mut send = || session.input(Intent::Send, std::time::Instant::now());
    assert_eq!([send(), send()], [Effect::Refused(Problem::RefusedImage), Effect::Done]);
}

#[test]
fn a_refused_file_is_no_longer_named_once_it_has_been_attached() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, _agent) = after(folder.path(), &json!({ "question": "Why?" }), vec![attach(b"<svg/>")]);
    act(&mut session, attach(PNG));
    assert!(session.refused_images().is_empty());
}
