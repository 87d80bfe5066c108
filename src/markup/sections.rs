//! Divides a large text into sections, so that a browser lays out only those in view.

use std::ops::Range;

use super::Line;
use super::block::Block;
use super::inline::Run;

/// The weight at which a section is full. One unit is about what an element or a line takes to lay out.
const SECTION: usize = 1000;
/// The most that a block may weigh if it cannot be divided.
const HEAVIEST_BLOCK: usize = 10 * SECTION;
/// A browser builds every element of a text, in view or not.
const MOST_ELEMENTS: usize = 60_000;
const BYTES_IN_UNIT: usize = 16;

#[derive(Clone, Copy, Default)]
struct Size {
    elements: usize,
    /// Of what is laid out at once.
    weight: usize,
}

impl Size {
    const ELEMENT: Self = Self { elements: 1, weight: 1 };

    fn of_text(text: &str) -> Self {
        Self { elements: 0, weight: text.len() / BYTES_IN_UNIT + text.matches('\n').count() }
    }

    fn of_line(line: &Line) -> Self {
        line.iter().flat_map(|span| [Self::ELEMENT, Self::of_text(&span.text)]).sum()
    }

    fn of_runs(runs: &[Run]) -> Self {
        let run = |run: &Run| {
            let links = run.spans.iter().map(|span| span.text.matches("://").count()).sum();
            [Self::of_line(&run.spans), Self { elements: links, weight: links }]
        };
        runs.iter().flat_map(run).chain(runs.is_empty().then_some(Self::ELEMENT)).sum()
    }

    fn of(block: &Block) -> Self {
        match block {
            Block::Paragraph(runs) | Block::Heading(runs) => Self::of_runs(runs),
            Block::Code(lines) => {
                let sizes = of_lines(lines).into_iter().map(|section| section.iter().map(Self::of_line).sum::<Self>());
                sizes.fold(Self::ELEMENT, |all, it| Self {
                    elements: all.elements + it.elements,
                    weight: all.weight.max(it.weight).max(lines.len().min(SECTION)),
                })
            }
            Block::Verbatim(text) => Self { elements: 1, weight: Self::of_text(text).weight.min(SECTION) },
            Block::Quote(inner) => inner.iter().map(Self::of).chain([Self::ELEMENT]).sum(),
            Block::List(items) => {
                items.iter().flat_map(|item| item.blocks.iter().map(Self::of).chain([Self::ELEMENT])).sum()
            }
            Block::Table(table) => table.rows.iter().flatten().chain(&table.head).map(|it| Self::of_runs(it)).sum(),
            Block::Rule => Self::ELEMENT,
        }
    }
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |a, b| Self { elements: a.elements + b.elements, weight: a.weight + b.weight })
    }
}

/// Whether a browser can show these blocks without a long pause.
pub fn is_affordable(blocks: &[Block]) -> bool {
    let mut elements = 0;
    blocks.iter().map(Size::of).all(|size| {
        elements += size.elements;
        size.weight <= HEAVIEST_BLOCK && elements <= MOST_ELEMENTS
    })
}

/// Whether this is little enough to be laid out whether it is in view or not.
pub fn is_light(runs: &[Run]) -> bool {
    Size::of_runs(runs).weight <= SECTION
}

pub fn of_blocks(blocks: &[Block]) -> Vec<&[Block]> {
    ranges(blocks.iter().map(|block| Size::of(block).weight)).into_iter().map(|range| &blocks[range]).collect()
}

pub fn of_lines(lines: &[Line]) -> Vec<&[Line]> {
    ranges(lines.iter().map(|line| 1 + Size::of_line(line).weight)).into_iter().map(|it| &lines[it]).collect()
}

/// Only a line that is longer than a whole section is cut, after a space if it has one.
pub fn of_text(text: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let most = &rest[..rest.floor_char_boundary(SECTION * BYTES_IN_UNIT)];
        let full = most.match_indices('\n').nth(SECTION / 2).map(|(at, _)| at);
        let cut = || most.rfind('\n').or_else(|| most.rfind(' ')).filter(|_| most.len() < rest.len());
        let (piece, after) = rest.split_at(full.or_else(cut).map_or(most.len(), |at| at + 1));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

fn ranges(weights: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let (mut ranges, mut held) = (Vec::<Range<usize>>::new(), 0);
    for (at, weight) in weights.enumerate() {
        match ranges.last_mut().filter(|_| held < SECTION) {
            Some(last) => (last.end, held) = (at + 1, held + weight),
            None => {
                ranges.push(at..at + 1);
                held = weight;
            }
        }
    }
    ranges
}
