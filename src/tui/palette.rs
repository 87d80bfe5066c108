//! The colours of each role on a dark background, on a light one, and on one that the terminal does not tell.
//!
//! They are from the fixed part of the 256 colours. The first 16 differ between terminals, and their blue is often too
//! dark to read.

use self::Ink::{Fixed, Own};
use super::theme::Role;

pub const FAINT: &str = "\x1b[2m";
/// Asks the terminal for its background. One that does not know the question ignores it.
#[cfg(unix)]
pub const BACKGROUND_QUERY: &str = "\x1b]11;?\x1b\\";

#[derive(Clone, Copy)]
pub enum Ink {
    /// The terminal's own text colour.
    Own,
    /// A grey on dark and on light, and otherwise the terminal's text made faint.
    Grey(u8, u8),
    /// On dark, on light, and on either.
    Fixed(u8, u8, u8),
}

const BLUE: Ink = Fixed(111, 25, 32);
const GREEN: Ink = Fixed(114, 22, 29);
const RED: Ink = Fixed(210, 124, 167);
const PURPLE: Ink = Fixed(183, 91, 133);
const ORANGE: Ink = Fixed(215, 130, 166);
const TEAL: Ink = Fixed(73, 23, 30);
const GREY: Ink = Ink::Grey(248, 241);

/// Each role with its name for a host.
pub const ROLES: [(Role, &str, Ink); 19] = [
    (Role::Text, "text", Own),
    (Role::Muted, "muted", GREY),
    (Role::Accent, "accent", BLUE),
    (Role::Recommended, "recommended", Fixed(221, 94, 136)),
    (Role::More, "more", TEAL),
    (Role::Border, "border", Ink::Grey(241, 249)),
    (Role::Success, "success", GREEN),
    (Role::Warning, "warning", ORANGE),
    (Role::Error, "error", RED),
    (Role::Heading, "heading", Own),
    (Role::Code, "code", PURPLE),
    (Role::Link, "link", BLUE),
    (Role::Keyword, "keyword", PURPLE),
    (Role::String, "string", GREEN),
    (Role::Number, "number", ORANGE),
    (Role::Comment, "comment", GREY),
    (Role::Name, "name", BLUE),
    (Role::Added, "added", Fixed(114, 28, 29)),
    (Role::Removed, "removed", RED),
];

/// On an unknown background the current row brings all its own colours: those of this dark one.
const ASSUMED: Background = Background { brightness: 28 };
const WHITE: u8 = 255;

/// The terminal's background.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Background {
    brightness: u8,
}

impl Background {
    /// Reads the reply to `BACKGROUND_QUERY`, which has one to four hex digits each for red, green and blue.
    pub fn from_reply(reply: &[u8]) -> Option<Self> {
        let (_, channels) = str::from_utf8(reply.strip_prefix(b"\x1b]11;rgb")?).ok()?.split_once(':')?;
        let mut channels = channels.trim_end_matches(['\x07', '\x1b', '\\']).split('/');
        let mut brightness = 0.0;
        for weight in [0.299, 0.587, 0.114] {
            let digits = channels.next().filter(|digits| digits.len() <= 4)?;
            let most = (1_u32 << (4 * digits.len())) - 1;
            brightness += weight * f64::from(u16::from_str_radix(digits, 16).ok()?) / f64::from(most);
        }
        Some(Self { brightness: (brightness * 255.0).round() as u8 })
    }

    fn is_dark(self) -> bool {
        self.brightness < 128
    }

    /// A grey that stands a little off this background. The 24 greys from 232 on go from 8 up in steps of 10.
    fn current_row(self) -> u8 {
        let brightness = if self.is_dark() { self.brightness.max(18) + 24 } else { self.brightness - 17 };
        232 + ((brightness - 3) / 10).min(23)
    }
}

impl Ink {
    fn color(self, background: Option<Background>) -> Option<u8> {
        match (self, background.map(Background::is_dark)) {
            (Own, _) | (Self::Grey(..), None) => None,
            (Self::Grey(dark, _) | Fixed(dark, ..), Some(true)) => Some(dark),
            (Self::Grey(_, light) | Fixed(_, light, _), Some(false)) => Some(light),
            (Fixed(.., either), None) => Some(either),
        }
    }

    fn style(self, background: Option<Background>) -> String {
        match (self.color(background), self) {
            (Some(color), _) => foreground(color),
            (None, Own) => String::new(),
            (None, _) => FAINT.into(),
        }
    }
}

fn foreground(color: u8) -> String {
    format!("\x1b[38;5;{color}m")
}

/// The SGR sequence that starts each role.
pub fn styles(background: Option<Background>) -> [String; ROLES.len()] {
    ROLES.map(|(.., ink)| ink.style(background))
}

pub fn current_row_styles(background: Option<Background>) -> [String; ROLES.len()] {
    let style = |ink: Ink| match background {
        Some(_) => ink.style(background),
        None => foreground(ink.color(Some(ASSUMED)).unwrap_or(WHITE)),
    };
    ROLES.map(|(.., ink)| format!("{}\x1b[48;5;{}m", style(ink), background.unwrap_or(ASSUMED).current_row()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rgb(color: u8) -> [u8; 3] {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match color.checked_sub(232) {
            Some(step) => [8 + 10 * step; 3],
            None => [(color - 16) / 36, (color - 16) / 6 % 6, (color - 16) % 6].map(level),
        }
    }

    /// As WCAG defines it.
    fn contrast(one: [u8; 3], other: [u8; 3]) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            share if share <= 0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        };
        let [one, other] = [one, other].map(|it| it.map(linear)).map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b);
        (one.max(other) + 0.05) / (one.min(other) + 0.05)
    }

    fn told([red, green, blue]: [u8; 3]) -> Background {
        Background::from_reply(format!("\x1b]11;rgb:{red:02x}/{green:02x}/{blue:02x}\x07").as_bytes()).unwrap()
    }

    #[test]
    fn the_table_is_in_the_order_of_the_roles() {
        assert!(ROLES.iter().enumerate().all(|(place, (role, ..))| *role as usize == place));
    }

    #[test]
    fn every_colour_of_text_can_be_read_on_common_backgrounds() {
        // Black, VS Code, Dracula, Solarized, Ubuntu, white, and Solarized's light one.
        let common = [[0; 3], [30; 3], [40, 42, 54], [0, 43, 54], [48, 10, 36], [255; 3], [253, 246, 227]];
        for (behind, (_, name, ink)) in common.into_iter().flat_map(|it| ROLES.map(|role| (it, role))) {
            let (known, row) = (Some(told(behind)), rgb(told(behind).current_row()));
            for (background, behind, least) in [(known, behind, 4.3), (known, row, 3.6), (None, behind, 3.0)] {
                let contrast = ink.color(background).map_or(21.0, |color| contrast(rgb(color), behind));
                assert!(name == "border" || contrast >= least, "{name} on {behind:?}: {contrast}");
            }
            assert!(contrast(row, behind) > 1.12, "the current row on {behind:?}");
        }
    }

    #[test]
    fn a_reply_is_read_with_any_number_of_digits_and_either_ending() {
        let read = |reply: &str| Background::from_reply(format!("\x1b]11;{reply}").as_bytes()).map(|it| it.brightness);
        assert_eq!(read("rgb:1c1c/1c1c/1c1c\x1b\\"), Some(28));
        assert_eq!(read("rgba:f/f/f/f\x07"), Some(255));
        assert_eq!([read("?\x07"), read("rgb://\x07"), read("rgb:fffff/0/0\x07")], [None; 3]);
    }
}
