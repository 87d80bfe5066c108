//! Characters that take no room of their own: which of them a script or an emoji needs, and how text looks without them.

use std::borrow::Cow;
use std::cell::LazyCell;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{
    BidiClass, BinaryProperty, DefaultIgnorableCodePoint, Emoji, EmojiModifier, EnumeratedProperty,
    ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Ideographic, IndicSyllabicCategory, JoiningType,
    LineBreak, NoncharacterCodePoint, Script,
};

const ZERO_WIDTH_SPACE: char = '\u{200b}';
const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
const BLACK_FLAG: char = '🏴';

/// The only emoji that are spelt with tag characters: England, Scotland and Wales. Any other tags are hidden text.
const FLAG_TAGS: [&str; 3] = [
    "\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// On one character. Unicode's stream-safe format has this limit, and a browser's time is quadratic in a longer run.
const MOST_MARKS: usize = 30;

/// Cyrillic and Greek letters, and below each the Latin letter that fonts draw the same.
const LOOKALIKES: [&str; 2] = ["АВЕКМНОРСТХЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXSIJaeopcyxsijABEZHIKMNOPTYXo"];

/// The text without the invisible characters that do nothing for it, and without marks past [`MOST_MARKS`].
pub fn without_needless(text: &str) -> Cow<'_, str> {
    let has_right_to_left = LazyCell::new(|| text.chars().any(is_right_to_left));
    let mut kept = String::new();
    let mut copied_to = 0;
    // The last character kept, the last that takes room, and the count of those that lie on it.
    let (mut previous, mut base, mut marks) = (' ', ' ', 0);
    let mut flag_end = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let replacement = match c {
            _ if at < flag_end => continue,
            '\u{2028}' | '\u{2029}' => {
                (previous, base, marks) = ('\n', '\n', 0);
                "\n"
            }
            _ if c.is_ascii() || !(is_invisible(c) || is_mark(c)) => {
                if c == BLACK_FLAG
                    && let Some(tags) = FLAG_TAGS.iter().find(|tags| text[end..].starts_with(**tags))
                {
                    flag_end = end + tags.len();
                }
                // A chain of joined emoji is one character to draw.
                marks = if previous == JOINER && ExtendedPictographic::for_char(c) { marks + 1 } else { 0 };
                (previous, base) = (c, c);
                continue;
            }
            _ => {
                let next = text[end..].chars().next().unwrap_or(' ');
                let is_wanted = match c {
                    '\u{200e}' | '\u{200f}' | '\u{61c}' => !is_invisible(previous) && *has_right_to_left,
                    _ => !is_invisible(c) || is_needed(c, base, previous, next),
                };
                if is_wanted && marks < MOST_MARKS {
                    (previous, marks) = (c, marks + 1);
                    continue;
                }
                ""
            }
        };
        kept.push_str(&text[copied_to..at]);
        kept.push_str(replacement);
        copied_to = end;
    }
    if copied_to == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[copied_to..]) }
}

fn is_needed(invisible: char, base: char, previous: char, next: char) -> bool {
    let is_selector = |c| matches!(c, '\u{fe0e}' | '\u{fe0f}');
    let joins_emoji = || {
        (ExtendedPictographic::for_char(base) || EmojiModifier::for_char(base))
            && (previous == base || is_selector(previous))
            && ExtendedPictographic::for_char(next)
    };
    let has_no_spaces = |c| LineBreak::for_char(c) == LineBreak::ComplexContext;
    match invisible {
        JOINER if joins_emoji() => true,
        JOINER | NON_JOINER => previous != invisible && (uses_joiners(base) || uses_joiners(next)),
        ZERO_WIDTH_SPACE => has_no_spaces(previous) && has_no_spaces(next) && !is_mark(next),
        // What is left selects a shape for the character just before it.
        _ if previous != base => false,
        _ if is_selector(invisible) => Emoji::for_char(base) && (!base.is_ascii() || next == KEYCAP),
        '\u{fe00}'..='\u{fe02}' => {
            let is_symbol = !base.is_ascii() && GeneralCategory::for_char(base) == GeneralCategory::MathSymbol;
            is_symbol || Ideographic::for_char(base) || Script::for_char(base) == Script::Myanmar
        }
        // The registered variants of an ideograph stay within the first 32 selectors.
        '\u{e0100}'..='\u{e011f}' => Ideographic::for_char(base),
        '\u{180b}'..='\u{180f}' => Script::for_char(base) == Script::Mongolian,
        _ => false,
    }
}

fn is_invisible(c: char) -> bool {
    DefaultIgnorableCodePoint::for_char(c) || NoncharacterCodePoint::for_char(c) || matches!(c, '\u{fff9}'..='\u{fffb}')
}

/// Whether the character is drawn on the one before it.
pub fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(c))
}

fn is_letter(c: char) -> bool {
    !c.is_ascii() && GeneralCategoryGroup::Letter.contains(GeneralCategory::for_char(c)) && !is_invisible(c)
}

fn is_right_to_left(c: char) -> bool {
    is_letter(c) && matches!(BidiClass::for_char(c), BidiClass::RightToLeft | BidiClass::ArabicLetter)
}

/// Whether this is a letter of a cursive or an Indic script, where a joiner changes shapes.
fn uses_joiners(c: char) -> bool {
    is_letter(c)
        && (JoiningType::for_char(c) != JoiningType::NonJoining
            || IndicSyllabicCategory::for_char(c) != IndicSyllabicCategory::Other)
}

/// A key that is the same for two clean texts that a person cannot tell apart.
pub fn appearance(text: &str) -> Cow<'_, str> {
    if text.is_ascii()
        && memchr::memchr_iter(b' ', text.as_bytes()).all(|at| text.as_bytes().get(at + 1) != Some(&b' '))
    {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            // The second is the blank of Braille.
            _ if c.is_whitespace() || c == '\u{2800}' => shown.push(' '),
            NON_JOINER if characters.peek().is_some_and(|next| uses_joiners(*next)) => shown.push(c),
            JOINER | '\u{e0020}'..='\u{e007f}' => shown.push(c),
            _ if is_invisible(c) => {}
            _ => shown.push(c),
        }
    }
    let latin = |c: char| match c {
        'Α'..='ј' => {
            LOOKALIKES[0].chars().zip(LOOKALIKES[1].chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
        }
        _ => c,
    };
    Cow::Owned(ComposingNormalizerBorrowed::new_nfc().normalize(&super::one_line(&shown)).chars().map(latin).collect())
}
