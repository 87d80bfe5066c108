//! Lays blocks out as terminal lines.

use super::block::Block;
use super::wrap::{fold, width, wrap};
use super::{Line, Role, Span, inline, table};

/// Text is not indented any further once that would leave it fewer cells than this.
const NARROWEST: usize = 8;

pub fn blocks(blocks: &[Block], width: usize) -> Vec<Line> {
    stack(blocks, width, true)
}

/// Blocks one below the other, with blank lines between them if `spaced`.
fn stack(blocks: &[Block], width: usize, spaced: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut previous = None;
    for block in blocks {
        let attached = matches!(
            (previous, block),
            (Some(&Block::Heading(_)), _) | (Some(&Block::Paragraph(_)), Block::List { .. })
        );
        if spaced && !attached && !lines.is_empty() {
            lines.push(Line::new());
        }
        lines.extend(one(block, width));
        previous = Some(block);
    }
    lines
}

fn one(block: &Block, width: usize) -> Vec<Line> {
    match block {
        Block::Paragraph(text) => wrap(&inline::spans(text), width),
        Block::Heading(text) => wrap(&heading(inline::spans(text)), width),
        Block::Code(lines) => lines.iter().flat_map(|line| fold(line, width)).collect(),
        Block::Quote(inner) => indent("│ ", "│ ", width, |width| blocks(inner, width)),
        Block::List { start, items } => list(*start, items, width),
        Block::Table(table) => table::lines(table, width),
        Block::Rule => vec![vec![Span::new("─".repeat(width.min(40)), Role::Muted)]],
    }
}

pub fn heading(mut spans: Line) -> Line {
    for Span { style, .. } in &mut spans {
        style.bold = true;
        if style.role == Role::Text {
            style.role = Role::Heading;
        }
    }
    spans
}

fn list(start: Option<u64>, items: &[Vec<Block>], room: usize) -> Vec<Line> {
    let digits = (start.unwrap_or(0) + items.len().saturating_sub(1) as u64).to_string().len();
    let item = |(item, offset): (&Vec<Block>, u64)| {
        let marker = start.map_or("• ".to_owned(), |start| format!("{:>digits$}. ", start + offset));
        indent(&marker, &" ".repeat(width(&marker)), room, |room| stack(item, room, false))
    };
    items.iter().zip(0..).flat_map(item).collect()
}

/// Puts `first` before the first line of `content` and `rest`, of the same width, before the others.
fn indent(first: &str, rest: &str, room: usize, content: impl FnOnce(usize) -> Vec<Line>) -> Vec<Line> {
    let margin = width(first);
    let cramped = room < margin + NARROWEST;
    let mut lines = content(if cramped { room } else { room - margin });
    if lines.is_empty() {
        lines.push(Line::new());
    }
    lines[0].insert(0, Span::new(first, Role::Muted));
    if cramped {
        let folded = fold(&lines[0], room);
        lines.splice(..1, folded);
    } else {
        lines[1..].iter_mut().for_each(|line| line.insert(0, Span::new(rest, Role::Muted)));
    }
    lines
}
