//! Colours by role, and a drawn buffer as lines of ANSI text. Body text keeps the terminal's own colour, and nothing is
//! told by colour alone.

use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};

use crate::markup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Muted,
    Accent,
    Border,
    Success,
    Warning,
    Error,
    Heading,
    Code,
    Link,
    Keyword,
    String,
    Number,
    Comment,
    Name,
    Added,
    Removed,
}

const FAINT: &str = "\x1b[2m";

/// Each role's name for a host, and its look in the terminal's palette. Yellow, cyan and blue are left out: each is
/// hard to read on either a light or a dark background.
const ROLES: [(Role, &str, &str); 17] = [
    (Role::Text, "text", ""),
    (Role::Muted, "muted", FAINT),
    (Role::Accent, "accent", "\x1b[94m"),
    (Role::Border, "border", FAINT),
    (Role::Success, "success", "\x1b[32m"),
    (Role::Warning, "warning", "\x1b[35m"),
    (Role::Error, "error", "\x1b[31m"),
    (Role::Heading, "heading", ""),
    (Role::Code, "code", "\x1b[35m"),
    (Role::Link, "link", "\x1b[94m"),
    (Role::Keyword, "keyword", "\x1b[35m"),
    (Role::String, "string", "\x1b[32m"),
    (Role::Number, "number", "\x1b[31m"),
    (Role::Comment, "comment", FAINT),
    (Role::Name, "name", "\x1b[94m"),
    (Role::Added, "added", "\x1b[32m"),
    (Role::Removed, "removed", "\x1b[31m"),
];

const MODIFIERS: [(Modifier, &str); 5] = [
    (Modifier::BOLD, "\x1b[1m"),
    (Modifier::ITALIC, "\x1b[3m"),
    (Modifier::UNDERLINED, "\x1b[4m"),
    (Modifier::REVERSED, "\x1b[7m"),
    (Modifier::CROSSED_OUT, "\x1b[9m"),
];
const RESET: &str = "\x1b[0m";

/// A cell's colour is its role's place in the theme, which is looked up only when the buffer becomes text.
impl From<Role> for Style {
    fn from(role: Role) -> Self {
        Self::new().fg(Color::Indexed(role as u8))
    }
}

impl Role {
    pub fn bold(self) -> Style {
        Style::from(self).add_modifier(Modifier::BOLD)
    }
}

/// The style of a piece of Markdown, in which ordinary text has the style `base`.
pub fn marked_up(style: markup::Style, base: Style) -> Style {
    let role = match style.role {
        markup::Role::Text => None,
        markup::Role::Heading => Some(Role::Heading),
        markup::Role::Code => Some(Role::Code),
        markup::Role::Link => Some(Role::Link),
        markup::Role::Muted => Some(Role::Muted),
        markup::Role::Keyword => Some(Role::Keyword),
        markup::Role::String => Some(Role::String),
        markup::Role::Number => Some(Role::Number),
        markup::Role::Comment => Some(Role::Comment),
        markup::Role::Name => Some(Role::Name),
        markup::Role::Added => Some(Role::Added),
        markup::Role::Removed => Some(Role::Removed),
    };
    let mut modifiers = Modifier::empty();
    modifiers.set(Modifier::BOLD, style.bold);
    modifiers.set(Modifier::ITALIC, style.italic);
    modifiers.set(Modifier::CROSSED_OUT, style.strike);
    modifiers.set(Modifier::UNDERLINED, style.underline);
    role.map_or(base, |role| base.patch(role)).add_modifier(modifiers)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// The SGR sequence that starts each role.
    styles: [String; ROLES.len()],
    /// What goes before and after the character under the caret.
    caret: (String, String),
}

impl Default for Theme {
    fn default() -> Self {
        Self { styles: ROLES.map(|(_, _, style)| style.to_owned()), caret: Default::default() }
    }
}

impl Theme {
    /// The terminal's own palette, or with `NO_COLOR` only bold, faint and the like.
    pub fn of_terminal() -> Self {
        let mut theme = Self::default();
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            theme.styles.iter_mut().filter(|style| *style != FAINT).for_each(String::clear);
        }
        theme
    }

    /// A host's SGR sequences by the name of the role, and its marks around the caret. A role that it leaves out keeps
    /// the terminal's palette.
    pub fn of_host(styles: &BTreeMap<String, String>, before_caret: &str, after_caret: &str) -> Self {
        let mut theme = Self { caret: (before_caret.to_owned(), after_caret.to_owned()), ..Self::of_terminal() };
        for (role, name, _) in ROLES {
            if let Some(style) = styles.get(name) {
                theme.styles[role as usize].clone_from(style);
            }
        }
        theme
    }

    /// One string for each row, without the blanks at its end.
    pub fn lines(&self, buffer: &Buffer, caret: Option<Position>) -> Vec<String> {
        let rows = buffer.content.chunks(usize::from(buffer.area.width.max(1))).zip(0..);
        rows.map(|(cells, y)| self.line(cells, caret.filter(|caret| caret.y == y).map(|caret| caret.x.into())))
            .collect()
    }

    fn line(&self, cells: &[Cell], caret: Option<usize>) -> String {
        let caret = caret.filter(|_| !self.caret.0.is_empty());
        let last = cells.iter().rposition(|cell| cell.symbol() != " " || cell.modifier.contains(Modifier::REVERSED));
        let end = last.max(caret).map_or(0, |last| last + 1);
        let plain = ("", Modifier::empty());
        let mut current = plain;
        let mut line = String::with_capacity(end + 32);
        let mut x = 0;
        while let Some(cell) = cells.get(x).filter(|_| x < end) {
            let look = (self.style(cell.fg), cell.modifier);
            if look != current {
                line.push_str(if current == plain { "" } else { RESET });
                line.push_str(look.0);
                line.extend(MODIFIERS.iter().filter(|(modifier, _)| look.1.contains(*modifier)).map(|(_, code)| *code));
                current = look;
            }
            let symbol = cell.symbol();
            if caret == Some(x) {
                line.extend([&self.caret.0, symbol, &self.caret.1]);
            } else {
                line.push_str(symbol);
            }
            // The cells behind a wide character are not there to be written.
            x += if symbol.len() == 1 { 1 } else { markup::width(symbol).max(1) };
        }
        line.push_str(if current == plain { "" } else { RESET });
        line
    }

    fn style(&self, color: Color) -> &str {
        match color {
            Color::Indexed(role) => self.styles.get(usize::from(role)).map_or("", String::as_str),
            _ => "",
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_roles() {
        assert!(ROLES.iter().enumerate().all(|(place, (role, ..))| *role as usize == place));
    }

    #[test]
    fn a_line_has_the_hosts_colours_and_its_marks_around_the_caret() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 12, 2));
        buffer.set_string(0, 0, "日", Role::Accent.bold());
        buffer.set_string(2, 0, "ab", Role::Text);
        let theme = Theme::of_host(&BTreeMap::from([("accent".into(), "<accent>".into())]), "[", "]");
        assert_eq!(theme.lines(&buffer, Some(Position::new(4, 0))), ["<accent>\x1b[1m日\x1b[0mab[ ]", ""]);
    }
}
