//! Images that are dropped as paths, or pasted.

use tempfile::TempDir;

use super::*;

/// A form on disk, and the path of a file with these bytes.
fn with_file(call: Value, bytes: &[u8], test: impl FnOnce(&mut Person, &str)) {
    let folder = TempDir::new().unwrap();
    let (round, _agent) = crate::session::tests::stored(folder.path(), &call);
    let path = folder.path().join("2 shots.png");
    std::fs::write(&path, bytes).unwrap();
    test(&mut Start::default().join(round), path.to_str().unwrap());
}

const PNG: &[u8] = b"\x89PNG and so on";

#[test]
fn an_image_dropped_on_a_list_is_attached_and_answers_nothing() {
    with_file(database(), PNG, |person, path| {
        person.pastes(path).sees("1 image attached").misses("shots").has_not_sent().keys("enter");
        let outcome = person.round.outcome().unwrap();
        assert_eq!((outcome.answers[0].text.as_ref(), outcome.images.len()), (None, 1));
        assert_eq!(std::fs::read(&outcome.images[0].path).unwrap(), PNG);
    });
}

#[test]
fn a_path_dropped_in_a_text_stays_the_answer_too() {
    with_file(json!({ "question": "Which logo?" }), PNG, |person, path| {
        let outcome = person.pastes(path).keys("enter").round.outcome().unwrap();
        assert_eq!((outcome.answers[0].text.as_deref(), outcome.images.len()), (Some(path), 1));
    });
    with_file(json!({ "question": "How many?", "type": "number" }), PNG, |person, path| {
        person.pastes(path).sees("1 image attached").misses("shots");
    });
}

#[test]
fn review_lists_the_images_and_removes_one() {
    with_file(database(), PNG, |person, path| {
        person.pastes(path).keys("tab").pastes(path).sees("Image 2").sees("❯ Send").keys("up").sees("enter remove");
        person.keys("enter").sees("Image 1").misses("Image 2").keys("ctrl+s");
        assert_eq!(person.round.outcome().unwrap().images.len(), 1);
    });
}

#[test]
fn a_file_that_is_no_image_is_named_and_stops_the_form_once() {
    with_file(database(), b"plain text", |person, path| {
        person.pastes(path).sees("2 shots.png was not attached").keys("enter").has_not_sent().wait(300).keys("enter");
        person.has_ended(Status::Answered, None);
    });
}

#[test]
fn nothing_is_sent_while_the_clipboard_is_read_and_a_failure_is_explained() {
    let mut person = ask(database());
    for name in ["ctrl+v", "enter"] {
        person.app.input(Input::Key(name.parse().unwrap()), person.now);
    }
    person.has_not_sent().awaits("Your clipboard cannot be reached from here");
}
