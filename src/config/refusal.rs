//! Finds a stored `enabled: false` in a file that does not parse. One stray comma must not turn the product on.

use std::path::Path;

use super::Shape;

/// Whether the file may hold a no after `section`, which is empty for a file that is all ours.
pub fn may_be_in(file: &Path, section: &str) -> bool {
    match std::fs::read(file) {
        Ok(bytes) => may_be_in_text(&encoding_rs::UTF_8.decode(&bytes).0, section),
        Err(_) => file.is_file(),
    }
}

/// The structure cannot be trusted, so any later `enabled` that is not followed by a yes counts.
fn may_be_in_text(text: &str, section: &str) -> bool {
    let Some(start) = text.find(section) else { return false };
    let mut words = text[start..].split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next() {
        let is_yes = |value: &&str| Shape::Flag.check(&(*value).into()) == Ok(true.into());
        if word.eq_ignore_ascii_case("enabled") && !words.peek().is_some_and(is_yes) {
            return true;
        }
    }
    false
}

#[test]
fn a_no_is_found_however_the_file_is_broken() {
    for text in [r#"{"enabled": false,}"#, "{ Enabled = 'off' }", r#"{"enabled": fa"#, r#"{"enabled""#] {
        assert!(may_be_in_text(text, ""), "{text}");
    }
    assert!(may_be_in_text("{ // \"enabled\": true\n \"enabled\": false }", ""));
    assert!(may_be_in_text(r#"{"askUserMore": {"hints": true "enabled": false}}"#, "askUserMore"));
}

#[test]
fn a_yes_and_the_settings_of_others_are_no_refusal() {
    assert!(!may_be_in_text(r#"{"enabled": true,}"#, ""));
    assert!(!may_be_in_text(r#"{"renderer": web"#, ""));
    assert!(!may_be_in_text(r#"{"retry": {"enabled": false}, "askUserMore": {},}"#, "askUserMore"));
    assert!(!may_be_in_text(r#"{"retry": {"enabled": false},}"#, "askUserMore"));
}
