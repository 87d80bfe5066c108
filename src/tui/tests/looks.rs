//! What sets rows apart, and where the cursor rests.

use ratatui::style::{Color, Style};

use super::*;
use crate::tui::theme::Role;

impl Person {
    fn cell_of(&self, text: &str) -> (u16, u16) {
        let found =
            self.screen.lines().zip(0..).find_map(|(line, y)| Some((line[..line.find(text)?].chars().count(), y)));
        found.map(|(x, y)| (x as u16, y)).unwrap_or_else(|| panic!("no {text:?} in\n{}", self.screen))
    }

    fn has_role(&self, text: &str, role: Role) -> bool {
        Some(self.frame.as_ref().unwrap().buffer[self.cell_of(text)].fg) == Style::from(role).fg
    }

    /// The lines that have a background from side to side.
    fn highlighted(&self) -> Vec<&str> {
        let buffer = &self.frame.as_ref().unwrap().buffer;
        let is_filled = |y: u16| [1, buffer.area.width - 2].iter().all(|x| buffer[(*x, y)].bg != Color::Reset);
        self.screen.lines().zip(0..).filter(|(_, y)| is_filled(*y)).map(|(line, _)| line.trim()).collect()
    }

    fn cursor(&self) -> (u16, u16) {
        self.frame.as_ref().unwrap().caret.unwrap().position.into()
    }
}

#[test]
fn only_the_current_row_has_a_background() {
    let mut person = ask(json!([database(), regions(30)]));
    assert!(person.has_role("(recommended)", Role::Recommended) && person.has_role("SQLite", Role::Accent));
    assert_eq!(person.keys("down").highlighted(), ["❯ 2 ○ Postgres"]);
    assert_eq!(person.keys("tab tab").highlighted(), ["❯ Send"]);
    let last = person.keys("shift+tab").resize(60, 6).keys("end").highlighted();
    assert!(matches!(last[..], [row] if row.starts_with("❯ ○ Region 30 ") && row.ends_with("more")), "{last:?}");
}

#[test]
fn an_untouched_default_is_named_and_is_not_green() {
    let mut person = ask(json!([with(scope(), json!({ "default": ["Admin"] })), database()]));
    assert!(person.sees("[x] Admin (default)").misses("✓").has_role("[x]", Role::Muted));
    assert!(person.keys("1").misses("(default)").sees("✓ Scope").has_role("[x] Admin", Role::Success));
}

#[test]
fn tabs_that_do_not_fit_are_counted_in_words() {
    let mut person = ask(json!(vec![database(); 25]));
    person.keys("tab tab tab tab tab").sees("6 of 25").resize(40, 9).sees("6 of 25");
    person.resize(80, 18).keys("ctrl+r").sees("25 of 25 answered");
}

#[test]
fn the_hidden_cursor_rests_where_the_next_character_will_appear() {
    let closed = with(database(), json!({ "allowOther": false }));
    let mut person = ask(json!([database(), closed]));
    let (resting, (_, last_row)) = (person.cursor(), person.cell_of("Ask for an"));
    assert_eq!((person.caret, resting), (None, (3, last_row + 1)));
    assert_eq!(person.keys("space 1").cell_of("1   →"), resting);
    assert_eq!(person.keys("backspace").types("日本").cursor(), (resting.0 + 4, resting.1));
    assert_eq!(person.keys("esc").cursor(), resting);
    person.types("語").sees("日本").sees("語");
    assert_eq!(person.keys("tab").cursor().0, resting.0);
    assert_eq!(person.keys("tab").cursor(), person.cell_of("Add a note on the whole"));
}
