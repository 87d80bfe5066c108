//! Colours by role, and a drawn buffer as lines of ANSI text. Body text keeps the terminal's own colour, and nothing is
//! told by colour alone.

use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};

use super::palette::{self, Background, FAINT, ROLES};
use crate::markup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Muted,
    /// Where the person is.
    Accent,
    Recommended,
    /// A mark that there is more to see.
    More,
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

/// Patched over a style, it puts the cell on the current row's background.
pub const CURRENT_ROW: Style = Style::new().bg(Color::Indexed(0));

/// Where the next character will appear. An input method composes there, so the terminal's cursor rests there even
/// while it is hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caret {
    pub position: Position,
    pub is_shown: bool,
}

const MODIFIERS: [(Modifier, &str); 5] = [
    (Modifier::BOLD, "\x1b[1m"),
    (Modifier::ITALIC, "\x1b[3m"),
    (Modifier::UNDERLINED, "\x1b[4m"),
    (Modifier::REVERSED, "\x1b[7m"),
    (Modifier::CROSSED_OUT, "\x1b[9m"),
];
const RESET: &str = "\x1b[0m";
const NO_BACKGROUND: &str = "\x1b[49m";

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
        markup::Role::Found => Some(Role::Warning),
    };
    let mut modifiers = Modifier::empty();
    modifiers.set(Modifier::BOLD, style.bold);
    modifiers.set(Modifier::ITALIC, style.italic);
    modifiers.set(Modifier::CROSSED_OUT, style.strike);
    modifiers.set(Modifier::UNDERLINED, style.underline);
    // The match that the search is at is the one that is not underlined.
    modifiers.set(Modifier::REVERSED, style.role == markup::Role::Found && !style.underline);
    role.map_or(base, |role| base.patch(role)).add_modifier(modifiers)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// The SGR sequence that starts each role.
    styles: [String; ROLES.len()],
    /// The same on the current row, with its background.
    on_current_row: [String; ROLES.len()],
    /// That background was chosen without knowing the terminal's, whose cursor may not show on it.
    may_hide_cursor: bool,
    /// Tells a host where the cursor is to rest.
    caret_marker: String,
    /// The host hides the terminal's cursor, so the caret has to be drawn.
    draws_caret: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self::on(None)
    }
}

impl Theme {
    fn on(background: Option<Background>) -> Self {
        let (styles, on_current_row) = (palette::styles(background), palette::current_row_styles(background));
        Self {
            styles,
            on_current_row,
            may_hide_cursor: background.is_none(),
            caret_marker: String::new(),
            draws_caret: false,
        }
    }

    /// For a terminal whose background is not known.
    pub fn of_terminal() -> Self {
        Self::of_terminal_with(None)
    }

    /// Colours that suit the background, or with `NO_COLOR` only bold, faint and the like.
    pub fn of_terminal_with(background: Option<Background>) -> Self {
        if std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) {
            return Self::on(background);
        }
        let styles = palette::styles(None).map(|style| if style == FAINT { style } else { String::new() });
        Self { on_current_row: styles.clone(), styles, ..Self::default() }
    }

    /// A host's SGR sequences by the name of the role, and as `currentRow` that row's background. What it leaves out is
    /// as in a terminal.
    pub fn of_host(styles: &BTreeMap<String, String>, caret_marker: &str, draws_caret: bool) -> Self {
        let mut theme = Self { caret_marker: caret_marker.to_owned(), draws_caret, ..Self::of_terminal() };
        for (role, name, _) in ROLES {
            if let Some(style) = styles.get(name) {
                theme.styles[role as usize].clone_from(style);
            }
        }
        if let Some(background) = styles.get("currentRow").filter(|it| !["", NO_BACKGROUND].contains(&it.as_str())) {
            theme.on_current_row = theme.styles.clone().map(|style| style + background);
            theme.may_hide_cursor = false;
        }
        // A host's accent was not chosen for that background, and its text was.
        theme.on_current_row[Role::Accent as usize] = theme.on_current_row[Role::Text as usize].clone();
        theme
    }

    /// One string for each row, without the blanks at its end.
    pub fn lines(&self, buffer: &Buffer, caret: Option<Caret>) -> Vec<String> {
        let rows = buffer.content.chunks(usize::from(buffer.area.width.max(1))).zip(0..);
        let cursor_cell =
            caret.filter(|caret| caret.is_shown && !self.draws_caret).and_then(|it| buffer.cell(it.position));
        let hides_cursor = self.may_hide_cursor && cursor_cell.is_some_and(|cell| cell.bg != Color::Reset);
        let on_current_row = if hides_cursor { &self.styles } else { &self.on_current_row };
        let caret = caret.filter(|_| !self.caret_marker.is_empty());
        rows.map(|(cells, y)| self.line(cells, on_current_row, caret.filter(|caret| caret.position.y == y))).collect()
    }

    fn line(&self, cells: &[Cell], on_current_row: &[String], caret: Option<Caret>) -> String {
        let caret_x = caret.map(|caret| usize::from(caret.position.x));
        let draws_caret = self.draws_caret && caret.is_some_and(|caret| caret.is_shown);
        let shows =
            |cell: &Cell| cell.symbol() != " " || cell.bg != Color::Reset || cell.modifier.contains(Modifier::REVERSED);
        let end = cells.iter().rposition(shows).max(caret_x).map_or(0, |last| last + 1);
        let plain = ("", Modifier::empty());
        let mut current = plain;
        let mut line = String::with_capacity(end + 32);
        let mut x = 0;
        while let Some(cell) = cells.get(x).filter(|_| x < end) {
            let mut look =
                (style(cell, if cell.bg == Color::Reset { &self.styles } else { on_current_row }), cell.modifier);
            if draws_caret && caret_x == Some(x) {
                look.1 |= Modifier::REVERSED;
            }
            if look != current {
                line.push_str(if current == plain { "" } else { RESET });
                line.push_str(look.0);
                line.extend(MODIFIERS.iter().filter(|(modifier, _)| look.1.contains(*modifier)).map(|(_, code)| *code));
                current = look;
            }
            if caret_x == Some(x) {
                line.push_str(&self.caret_marker);
            }
            let symbol = cell.symbol();
            line.push_str(symbol);
            // The cells behind a wide character are not there to be written.
            x += if symbol.len() == 1 { 1 } else { markup::width(symbol).max(1) };
        }
        line.push_str(if current == plain { "" } else { RESET });
        line
    }
}

fn style<'a>(cell: &Cell, styles: &'a [String]) -> &'a str {
    let role = if let Color::Indexed(role) = cell.fg { role.into() } else { Role::Text as usize };
    styles.get(role).map_or("", String::as_str)
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;

    fn host(styles: &[(&str, &str)]) -> Theme {
        Theme::of_host(&styles.iter().map(|(name, style)| (name.to_string(), style.to_string())).collect(), "^", true)
    }

    #[test]
    fn a_line_has_the_hosts_colours_and_its_marker_at_the_caret() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 12, 2));
        buffer.set_string(0, 0, "日", Role::Accent.bold());
        buffer.set_string(2, 0, "ab", Role::Text);
        let caret = |is_shown| Some(Caret { position: Position::new(4, 0), is_shown });
        let theme = host(&[("accent", "<accent>")]);
        assert_eq!(theme.lines(&buffer, caret(true)), ["<accent>\x1b[1m日\x1b[0mab\x1b[7m^ \x1b[0m", ""]);
        assert_eq!(theme.lines(&buffer, caret(false)), ["<accent>\x1b[1m日\x1b[0mab^ ", ""]);
    }

    #[test]
    fn the_cursor_never_stands_on_a_background_that_might_hide_it() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
        buffer.set_string(0, 0, "ab", CURRENT_ROW);
        let caret = Some(Caret { position: Position::new(1, 0), is_shown: true });
        assert_eq!(Theme::on(None).lines(&buffer, caret), ["ab"]);
        assert!(Theme::on(Background::from_reply(b"\x1b]11;rgb:f/f/f\x07")).lines(&buffer, caret)[0].contains("[48;"));
    }

    #[test]
    fn the_current_row_has_the_hosts_background_or_else_ours() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
        buffer.set_string(0, 0, "a ", CURRENT_ROW);
        assert_eq!(host(&[("text", "<t>"), ("currentRow", "<bg>")]).lines(&buffer, None), ["<t><bg>a \x1b[0m"]);
        let ours = Theme::of_terminal().lines(&buffer, None);
        assert_eq!(host(&[("text", "<t>"), ("currentRow", NO_BACKGROUND)]).lines(&buffer, None), ours);
    }
}
