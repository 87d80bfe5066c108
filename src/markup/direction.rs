//! Keeps a path or a command in its order within text that runs from right to left.
//!
//! A browser gives the symbols at its ends the direction of the sentence, so `rm -rf ./dist/` reads `/rm -rf ./dist`.

use std::sync::LazyLock;

use icu_properties::props::{BidiClass, EnumeratedProperty};
use maud::{Markup, html};
use regex::Regex;

/// In one stretch of text. Each costs an element.
const MOST_ISOLATED: usize = 1000;

/// Words of ASCII in a row, up to the last that has a letter or a digit, without the quotes or the punctuation around them.
static ASCII_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let (symbols, name) = (r"[./\\~$#@*+=_-]*", "[A-Za-z0-9]");
    Regex::new(&format!(r#"(?:^|[\s("'`])({symbols}{name}(?:[ -~]*{name})?[/\\*+#=_]*)"#)).expect("it is a constant")
});

/// The text as HTML.
pub fn isolated(text: &str) -> Markup {
    if text.is_ascii() || !runs_right_to_left(text) {
        return html! { (text) };
    }
    let is_name = |it: char| it.is_ascii_alphanumeric();
    // A bracket inside the element would lose its partner outside.
    let is_whole = |run: &str| run.matches(['(', '[', '{']).count() == run.matches([')', ']', '}']).count();
    let is_at_risk = |run: &str| !(run.starts_with(is_name) && run.ends_with(is_name)) && is_whole(run);
    let runs = ASCII_WORDS.captures_iter(text).filter_map(|found| found.get(1)).filter(|run| is_at_risk(run.as_str()));
    let mut written = 0;
    html! {
        @for run in runs.take(MOST_ISOLATED) {
            (text[std::mem::replace(&mut written, run.end())..run.start()])
            bdi dir="ltr" { (run.as_str()) }
        }
        (text[written..])
    }
}

/// The first letter decides, as it does for a browser.
fn runs_right_to_left(text: &str) -> bool {
    let is_right_to_left = |it| match BidiClass::for_char(it) {
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
        BidiClass::LeftToRight => Some(false),
        _ => None,
    };
    text.chars().find_map(is_right_to_left).unwrap_or(false)
}

#[test]
fn only_a_run_whose_ends_would_move_is_isolated() {
    assert_eq!(isolated("הרץ rm -rf ./dist/, בסדר?").0, r#"הרץ <bdi dir="ltr">rm -rf ./dist/</bdi>, בסדר?"#);
    assert_eq!(isolated("احذف (.env) أو C++").0, r#"احذف (<bdi dir="ltr">.env</bdi>) أو <bdi dir="ltr">C++</bdi>"#);
    for plain in ["הרץ npm test.", "Run ./dist/ שלום", "שמור ב-Postgres"] {
        assert_eq!(isolated(plain).0, plain);
    }
}
