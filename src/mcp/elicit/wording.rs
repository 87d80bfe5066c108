//! The words that both layouts put around a sheet's fields.

use crate::form::{Options, one_line, shortened};

/// What a person types to empty a field whose text the client could not fill in.
pub const CLEAR: &str = "-";
const KEPT_CHARACTERS: usize = 300;

pub fn how_to_keep(text: &str) -> String {
    t!("left-empty-it-keeps-text", text = shortened(text, KEPT_CHARACTERS), sign = CLEAR)
}

pub fn paragraphs<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn hidden_text_warning(command: &str) -> String {
    t!("this-form-may-hide-some-text", command)
}

/// No client shows an entry's description, so it goes into the title.
pub fn option_title(options: &Options, position: usize, is_recommended: bool) -> String {
    let description = &options[position].description;
    let badge = if is_recommended { format!(" {}", t!("mark-recommended")) } else { String::new() };
    let colon = if description.is_empty() { "" } else { ": " };
    format!("{}{badge}{colon}{}", options.shown_path(position), one_line(description))
}

/// For a client that draws Markdown by rules of its own, which would take characters out of a path and fetch images:
/// plain text, written so that the client shows just that.
pub fn as_literal_markdown(text: &str) -> String {
    let escape = |text: &str| {
        let mut escaped = String::new();
        // Until its first letter a line can still become a list, a heading, a rule or a block of code.
        let mut can_start_block = true;
        for character in text.trim_end().chars() {
            can_start_block &= !character.is_alphabetic();
            match character {
                ' ' if escaped.chars().next_back().is_none_or(|before| before == '\u{a0}') => escaped.push('\u{a0}'),
                '\\' | '`' | '*' | '_' | '[' | '<' | '&' | '~' | '|' => escaped.extend(['\\', character]),
                '#' | '>' | '-' | '+' | '=' | '.' | ')' if can_start_block => escaped.extend(['\\', character]),
                _ => escaped.push(character),
            }
        }
        escaped
    };
    text.lines().map(escape).collect::<Vec<_>>().join("  \n")
}
