//! What is the same for typed text in every script: its normal form, and what Backspace takes.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{BinaryProperty, Emoji, VariationSelector};
use unicode_segmentation::UnicodeSegmentation;

/// The text as keyboards type it. macOS stores names with their accents and syllables taken apart.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { ComposingNormalizerBorrowed::new_nfc().normalize(text) }
}

/// What Backspace leaves. A Thai or Hindi syllable is typed mark by mark, and goes that way. An emoji goes whole, and so
/// does a letter that is only stored in parts.
pub fn after_backspace(text: &str) -> &str {
    let last = text.graphemes(true).next_back().unwrap_or_default();
    let is_picture = last.chars().any(|it| Emoji::for_char(it) || VariationSelector::for_char(it));
    let is_one_letter = composed(last).chars().nth(1).is_none();
    let taken =
        if is_picture || is_one_letter { last.len() } else { last.chars().next_back().map_or(0, char::len_utf8) };
    &text[..text.len() - taken]
}

#[test]
fn backspace_takes_one_mark_of_a_syllable_and_the_whole_of_an_emoji() {
    for (text, left) in [("ที่", "ที"), ("น้ำ", "น้"), ("हिंदी", "हिंद"), ("क्ष", "क्"), ("كَ", "ك"), ("ab", "a"), ("", "")]
    {
        assert_eq!(after_backspace(text), left);
    }
    for whole in ["👨‍👩‍👧", "👍🏽", "🇯🇵", "1️⃣", "❤️", "e\u{301}", "テ\u{3099}", "\u{1112}\u{1161}\u{11ab}", "葛\u{e0100}"]
    {
        assert_eq!(after_backspace(&format!("a{whole}")), "a", "{whole}");
    }
}
