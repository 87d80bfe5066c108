//! Lays blocks out as terminal lines.

use super::block::{Block, Item};
use super::wrap::{fold, fold_code, width, wrap};
use super::{Line, Role, Span, grid, inline};

/// Text is not indented any further once that would leave it fewer cells than this.
const NARROWEST: usize = 8;

pub fn blocks(blocks: &[Block], width: usize) -> Vec<Line> {
    stack(blocks, width, true)
}

/// Blocks one below the other, with blank lines between them if `spaced`. A heading always has one on each side.
fn stack(blocks: &[Block], width: usize, spaced: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut previous = None;
    for block in blocks {
        let apart = match (previous, block) {
            (Some(&Block::Heading(_)), _) | (_, Block::Heading(_)) => true,
            (Some(&Block::Paragraph(_)), Block::List(_)) => false,
            _ => spaced,
        };
        if lines.is_empty() {
            lines = one(block, width);
        } else {
            lines.extend(apart.then(Line::new).into_iter().chain(one(block, width)));
        }
        previous = Some(block);
    }
    lines
}

fn one(block: &Block, width: usize) -> Vec<Line> {
    match block {
        Block::Paragraph(text) => wrap(&inline::spans(text), width),
        Block::Heading(text) => wrap(&heading(inline::spans(text)), width),
        Block::Code(lines) => lines.iter().flat_map(|line| fold_code(line, width)).collect(),
        Block::Verbatim(text) => {
            text.lines().flat_map(|line| fold_code(&[Span::new(line, Role::Text)], width)).collect()
        }
        Block::Quote(inner) => indent("│ ", "│ ", width, |width| blocks(inner, width)),
        Block::List(items) => list(items, width),
        Block::Table(table) => grid::lines(table, width),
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

fn list(items: &[Item], room: usize) -> Vec<Line> {
    let digits = items.iter().filter_map(|item| item.number).max().unwrap_or(0).to_string().len();
    let item = |item: &Item| {
        let marker = item.number.map_or("• ".to_owned(), |number| format!("{number:>digits$}. "));
        indent(&marker, &" ".repeat(width(&marker)), room, |room| stack(&item.blocks, room, false))
    };
    items.iter().flat_map(item).collect()
}

/// Puts `first` before the first line of `content` and `rest`, of the same width, before the others.
fn indent(first: &str, rest: &str, room: usize, content: impl FnOnce(usize) -> Vec<Line>) -> Vec<Line> {
    let margin = width(first);
    let cramped = room < margin + NARROWEST;
    let mut lines = content(if cramped { room } else { room - margin });
    if lines.is_empty() {
        lines.push(Line::new());
    }
    prefix(&mut lines[0], first);
    if cramped {
        let folded = fold(&lines[0], room);
        lines.splice(..1, folded);
    } else {
        for line in &mut lines[1..] {
            prefix(line, rest);
        }
    }
    lines
}

/// The margins of all levels share one span, so that a line costs no more for being deep.
fn prefix(line: &mut Line, margin: &str) {
    match line.first_mut() {
        Some(span) if span.style == Role::Muted.into() => span.text.insert_str(0, margin),
        _ => {
            line.reserve_exact(1);
            line.insert(0, Span::new(margin, Role::Muted));
        }
    }
}
