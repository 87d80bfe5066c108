//! Keeps the form's lines on the terminal, below whatever was there, rewriting only those that change.
//!
//! Every move is relative, so the terminal is never asked where its cursor is, and its scrollback stays usable.

use crossterm::Command;
use crossterm::cursor::{Hide, MoveTo, MoveToColumn, MoveUp, Show};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate,
};

use crate::form::clean;
use crate::markup;
use crate::tui::theme::Caret;

#[derive(Clone, Default)]
pub struct Painter {
    /// The form has a screen of its own, and starts in its corner.
    fills: bool,
    lines: Vec<String>,
    caret: Option<Caret>,
    size: (u16, u16),
    out: String,
}

impl Painter {
    pub fn new(fills: bool) -> Self {
        Self { fills, ..Self::default() }
    }

    /// What to write to show these lines on a terminal of this size. `None`, if they are on show.
    pub fn paint(&mut self, lines: Vec<String>, caret: Option<Caret>, size: (u16, u16)) -> String {
        if (&lines, caret, size) == (&self.lines, self.caret, self.size) {
            return String::new();
        }
        self.put(BeginSynchronizedUpdate);
        self.put(Hide);
        if size != self.size {
            self.wipe(size.0);
        }
        // A terminal that measures a character differently must not push the rest of the form down.
        self.put(DisableLineWrap);
        self.up(self.caret.map_or(0, |caret| caret.position.y.into()));
        let height = lines.len().max(self.lines.len());
        for row in 0..height {
            self.out.push_str(if row == 0 { "\r" } else { "\r\n" });
            if lines.get(row) != self.lines.get(row) {
                self.put(Clear(ClearType::UntilNewLine));
                self.out.extend(lines.get(row).map(String::as_str));
            }
        }
        // Without a caret the cursor rests on the form's first cell, where the terminal keeps it through a resize.
        let rest = caret.map(|caret| caret.position).unwrap_or_default();
        self.up(height.saturating_sub(usize::from(rest.y) + 1));
        self.put(MoveToColumn(rest.x));
        self.put(EnableLineWrap);
        if caret.is_some_and(|caret| caret.is_shown) {
            self.put(Show);
        }
        self.put(EndSynchronizedUpdate);
        (self.lines, self.caret, self.size) = (lines, caret, size);
        std::mem::take(&mut self.out)
    }

    /// What to write to take the form away and leave the cursor where it began.
    pub fn erase(&mut self) -> String {
        self.wipe(self.size.0);
        std::mem::take(&mut self.out)
    }

    /// What [`erase`](Self::erase) would give now.
    pub fn eraser(&self) -> String {
        self.clone().erase()
    }

    /// Erases the form from a terminal that is now `columns` wide and has wrapped its lines to that.
    fn wipe(&mut self, columns: u16) {
        let caret = self.caret.take().map(|caret| caret.position);
        if self.fills {
            self.put(MoveTo(0, 0));
        } else if self.lines.is_empty() {
            return;
        } else if let Some(caret) = caret {
            let columns = usize::from(if rewraps() { columns } else { u16::MAX });
            let above = self.lines.iter().take(caret.y.into());
            let rows: usize = above.map(|line| markup::width(&clean(line)).div_ceil(columns).max(1)).sum();
            self.up(rows + usize::from(caret.x) / columns);
        }
        // Erasing downwards from the very corner would make tmux copy the form into its history.
        self.put(MoveToColumn(1));
        self.put(Clear(ClearType::FromCursorDown));
        self.put(MoveToColumn(0));
        self.put(Clear(ClearType::UntilNewLine));
        self.lines.clear();
    }

    fn up(&mut self, rows: usize) {
        if rows > 0 {
            self.put(MoveUp(rows.try_into().unwrap_or(u16::MAX)));
        }
    }

    fn put(&mut self, command: impl Command) {
        // Writing to a string cannot fail.
        let _ = command.write_ansi(&mut self.out);
    }
}

/// xterm cuts its lines when it narrows, where the other terminals wrap them again.
fn rewraps() -> bool {
    std::env::var_os("XTERM_VERSION").is_none() || std::env::var_os("TMUX").is_some()
}
