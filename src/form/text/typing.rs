//! What is the same for typed text in every script: its normal form, and what Backspace takes.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{BinaryProperty, EastAsianWidth, Emoji, EnumeratedProperty, VariationSelector};
use unicode_segmentation::UnicodeSegmentation;

/// The text as keyboards type it. macOS stores names with their accents and syllables taken apart.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { ComposingNormalizerBorrowed::new_nfc().normalize(text) }
}

/// The text composed, with half-width kana and Hangul in their usual width. Other compatibility forms stay, since
/// "10²" is not "102".
pub fn composed_in_full_width(text: &str) -> Cow<'_, str> {
    let is_half_width = |character| EastAsianWidth::for_char(character) == EastAsianWidth::Halfwidth;
    if text.is_ascii() || !text.contains(is_half_width) {
        return composed(text);
    }
    let widened = text.split_inclusive(|_| true).map(|character| match character.starts_with(is_half_width) {
        true => ComposingNormalizerBorrowed::new_nfkc().normalize(character),
        false => character.into(),
    });
    composed(&widened.collect::<String>()).into_owned().into()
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

#[test]
fn half_width_kana_become_the_usual_ones_and_nothing_else_changes() {
    assert_eq!(composed_in_full_width("ﾃﾞｰﾀ 10² ① cafe\u{301}"), "データ 10² ① café");
}
