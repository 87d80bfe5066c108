//! A text file as code: highlighted by its name, and with the numbers of its lines.

use super::block::Block;
use super::code::{self, Budget};
use super::{Role, Span};
use crate::form::Excerpt;

/// A longer text is shown without colours or numbers.
const MOST_STYLED_LINES: usize = 20_000;

/// For the copy of a file that has been removed from the round's folder.
const MISSING: &str = "The copy of this file can no longer be read.";

pub fn read(excerpt: Option<&Excerpt>) -> Block {
    let Some(Excerpt { path, first_line, text }) = excerpt else { return Block::Verbatim(MISSING.into()) };
    let count = text.lines().count();
    if count > MOST_STYLED_LINES {
        return Block::Verbatim(text.clone());
    }
    let name = path.rsplit(['/', '\\', '.']).next().unwrap_or_default().to_lowercase();
    // The lines of a diff have numbers of their own.
    if matches!(name.as_str(), "diff" | "patch") || text.starts_with("diff --git ") {
        return Block::Code(code::highlight(text, "diff", &mut Budget::default()));
    }
    let digits = (first_line + count.saturating_sub(1)).to_string().len();
    let mut lines = code::highlight(text, &name, &mut Budget::default());
    for (line, number) in lines.iter_mut().zip(*first_line..) {
        line.insert(0, Span::new(format!("{number:>digits$}  "), Role::Muted));
    }
    Block::Code(lines)
}
