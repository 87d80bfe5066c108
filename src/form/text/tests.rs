use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn whole_sequences_go_and_the_text_stays() {
    for (dirty, expected) in [
        ("\x1b[1;31mTar\x1b[0m", "Tar"),
        ("a\x1b]8;;http://x\x07link\x1b]8;;\x1b\\b", "alinkb"),
        ("a\x1b_pi:c\x07b\x1b(Bc\x1b7d", "abcd"),
        ("\u{9b}2Jx\0\x7f\u{85}", "x"),
        ("one\r\n\ttwo C:\\new", "one\n\ttwo C:\\new"),
        ("\x1b]never closed\nnext 日本", "never closed\nnext 日本"),
        ("end\x1b", "end"),
    ] {
        assert_eq!(clean(dirty), expected);
    }
}

#[test]
fn a_carriage_return_in_a_paste_is_a_newline() {
    assert_eq!(clean_paste("a\rb\r\nc\x1b[0m"), "a\nb\nc");
}

#[test]
fn overrides_and_invisible_characters_go() {
    for (dirty, expected) in [
        ("Keep\u{200b}", "Keep"),
        ("\u{feff}K\u{ad}e\u{200d}e\u{200c}p\u{2060}\u{3164}\u{200f}\u{fe0f}", "Keep"),
        ("a\u{202e}txt.exe\u{202c} \u{2067}שלום\u{2069}", "atxt.exe שלום"),
        ("Yes\u{e0001}\u{e0072}\u{e006d}\u{e007f}", "Yes"),
        ("🏴\u{e0072}\u{e006d}\u{e007f}", "🏴"),
        ("😀\u{fe0f}\u{fe0f}\u{e0101}\u{e0155}\u{200d}", "😀\u{fe0f}"),
        ("1\u{fe0f}0\u{200c}0", "100"),
        ("one\u{2028}two", "one\ntwo"),
    ] {
        assert_eq!(clean(dirty), expected);
    }
}

#[test]
fn what_a_script_or_an_emoji_needs_stays() {
    for needed in [
        "👨‍👩‍👧 🏳️‍🌈 👩🏽‍💻 ❤️‍🔥 1️⃣ 🇯🇵 👩🏽‍❤️‍💋‍👨🏻",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        "می\u{200c}خواهم",
        "क्\u{200d}ष क्\u{200c}ष ශ්\u{200d}රී അവന്\u{200d}",
        "שלום C++\u{200e}!",
        "ភាសា\u{200b}ខ្មែរ",
        "葛\u{e0100}城 ᠨ\u{180b}ᠠ\u{180e}ᠠ",
        "Vie\u{323}\u{302}t",
    ] {
        assert_eq!(clean(needed), needed);
    }
}

#[test]
fn a_character_carries_at_most_thirty_marks() {
    let marked = |count| format!("e{}x", "\u{301}".repeat(count));
    assert_eq!(clean(&marked(5000)), marked(30));
    assert_eq!(clean(&format!("e{}x", "\u{301}\u{200b}".repeat(5000))), marked(30));
}

#[test]
fn the_person_keeps_a_joiner_whose_word_is_not_finished() {
    for typed in ["می\u{200c}", "👨\u{200d}", "\u{200d}", "🏴\u{e0067}"] {
        assert_eq!(clean_paste(typed), typed);
    }
}

#[test]
fn texts_that_look_the_same_have_one_appearance() {
    for (one, other) in
        [("café", "cafe\u{301}"), ("a b", "a\u{a0} b"), ("❤", "❤\u{fe0f}"), ("Keep", "Кеер"), ("a", "a\u{2800}")]
    {
        assert_eq!(appearance(one), appearance(other));
    }
    for (one, other) in [("Keep", "keep"), ("x2", "x²"), ("👩‍💻", "👩💻"), ("می\u{200c}روم", "میروم"), ("10", "lO")]
    {
        assert_ne!(appearance(one), appearance(other));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cleaning_twice_changes_nothing(
        pieces in prop::collection::vec(prop::sample::select(&[
            "a", "1", " ", "م", "क", "्", "ภ", "葛", "👩", "🏽", "🏴", FLAG, "\u{301}", "\u{20e3}", "\u{200b}", "\u{200c}", "\u{200d}",
            "\u{200f}", "\u{202e}", "\u{fe0f}", "\u{e0100}", "\u{e0067}", "\u{2028}", "\x1b", "[",
        ][..]), 0..8),
    ) {
        let once = clean(&pieces.concat()).into_owned();
        prop_assert_eq!(clean(&once), &*once);
    }
}

const FLAG: &str = "\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
