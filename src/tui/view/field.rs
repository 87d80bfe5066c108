//! A text field: its wrapped lines, scrolled to the caret, and the paths on offer below it.

use ratatui::style::{Modifier, Style};

use super::Drawing;
use super::rows::Drawn;
use super::text::{self, Line, blank, span};
use crate::form::one_line;
use crate::session::Slot;
use crate::tui::editor;
use crate::tui::theme::Role;

/// A field without the caret shows this many lines.
const RESTING_LINES: usize = 3;

impl Drawing<'_> {
    pub(super) fn field(&mut self, slot: Slot, lead: Line, placeholder: &str, limit: usize) -> Drawn {
        let indent = text::width(&lead);
        // The last column is kept for the caret.
        let width = self.view.columns.list.saturating_sub(indent + 1).max(1);
        let has_caret = self.app.slot() == Some(slot);
        let mut paths = if has_caret { self.paths(indent) } else { Vec::new() };
        paths.truncate(limit.saturating_sub(1));
        let limit = if has_caret { limit - paths.len() } else { limit.min(RESTING_LINES) }.max(1);

        let selection = if has_caret && self.app.is_selected(slot) { Modifier::REVERSED } else { Modifier::empty() };
        let top = if has_caret { self.view.top_line.saturating_add_signed(self.app.field_scroll) } else { 0 };
        let editor = self.app.editor(slot);
        editor.fit(width);
        let (row, column) = if has_caret { editor.caret_cell() } else { (0, 0) };
        let has_mark = editor.height() > limit && limit > 1;
        let height = editor.height().min(limit - usize::from(has_mark));
        let top = top.min(editor.height() - height).clamp((row + 1).saturating_sub(height), row);
        let mut lines: Vec<Line> = if editor.is_empty() {
            vec![vec![span(one_line(placeholder), Style::from(Role::Muted).add_modifier(Modifier::ITALIC))]]
        } else {
            (top..top + height)
                .map(|row| vec![span(editor::shown(editor.row(row)), Style::from(Role::Text).add_modifier(selection))])
                .collect()
        };
        lines.extend(has_mark.then(|| vec![span(text::more(top, editor.height() - top - height), Role::More)]));
        Drawn {
            indent,
            page: (has_caret && editor.height() > height).then_some(height),
            appended: paths.len() + usize::from(has_mark),
            lines: [text::hanging(lead, lines), paths].concat(),
            caret: has_caret.then_some((indent + column, row - top, top)),
            ..Drawn::default()
        }
    }

    fn paths(&self, indent: usize) -> Vec<Line> {
        let chosen = self.app.completion.as_ref().and_then(|completion| completion.chosen);
        let line = |(place, path): (usize, &String)| {
            let (mark, style) =
                if chosen == Some(place) { ("❯ ", Role::Accent.bold()) } else { ("  ", Role::Muted.into()) };
            vec![blank(indent), span(format!("{mark}@{path}"), style)]
        };
        let is_incomplete = self.app.completion.as_ref().is_some_and(|completion| completion.is_incomplete);
        let width = self.view.columns.list.saturating_sub(indent + 2);
        let note =
            text::wrapped(if is_incomplete { t!("only-nearest-files-were-searched") } else { "" }, width, Role::Muted);
        let note = note.into_iter().map(|line| [vec![blank(indent + 2)], line].concat());
        self.app.offered_paths().iter().enumerate().map(line).chain(note).collect()
    }
}
