//! Lays a table out as terminal lines: in columns where they fit, otherwise as one record after another.

use pulldown_cmark::Alignment;

use super::block::Table;
use super::inline::{self, Text};
use super::layout::heading;
use super::wrap::{line_width, wrap};
use super::{Line, Role, Span};

const GAP: usize = 2;
/// Text wrapped in a narrower column is harder to read than records.
const NARROWEST: usize = 10;
/// A longer heading is not repeated in every record.
const LONGEST_NAME: usize = 40;

pub fn lines(table: &Table, width: usize) -> Vec<Line> {
    let cells = |row: &Vec<Text>| row.iter().map(|cell| inline::spans(cell)).collect::<Vec<_>>();
    let head: Vec<Line> = cells(&table.head).into_iter().map(heading).collect();
    let rows: Vec<Vec<Line>> = table.rows.iter().map(cells).collect();
    let mut wanted = vec![1; head.len()];
    for row in rows.iter().chain([&head]) {
        wanted.iter_mut().zip(row).for_each(|(wanted, cell)| *wanted = line_width(cell).max(*wanted));
    }
    // Padding, and names repeated in each record, take room that the text did not pay for.
    let size: usize = rows.iter().chain([&head]).flatten().map(|cell| line_width(cell) + 1).sum();
    let budget = 16 * size + 2048;
    let in_columns = share(&wanted, width).and_then(|widths| columns(&head, &rows, &widths, &table.columns, budget));
    in_columns.unwrap_or_else(|| records(&head, &rows, width, budget))
}

/// Narrows the widest columns until all fit.
fn share(wanted: &[usize], width: usize) -> Option<Vec<usize>> {
    let room = width.checked_sub(GAP * wanted.len().saturating_sub(1))?;
    let capped = |cap: usize| wanted.iter().map(move |wanted| cap.min(*wanted));
    let fits = |cap: usize| capped(cap).sum::<usize>() <= room;
    let (mut cap, mut too_wide) = (NARROWEST, room.max(NARROWEST) + 1);
    while cap + 1 < too_wide {
        let middle = cap.midpoint(too_wide);
        if fits(middle) { cap = middle } else { too_wide = middle }
    }
    fits(cap).then(|| capped(cap).collect())
}

/// `None`, if that would cover more than `budget` cells of the screen.
fn columns(
    head: &[Line],
    rows: &[Vec<Line>],
    widths: &[usize],
    alignments: &[Alignment],
    mut budget: usize,
) -> Option<Vec<Line>> {
    let rule: Vec<Line> = widths.iter().map(|width| vec![Span::new("─".repeat(*width), Role::Muted)]).collect();
    let full_width = widths.iter().sum::<usize>() + GAP * widths.len();
    let mut lines = Vec::new();
    for cells in [head, &rule].into_iter().chain(rows.iter().map(Vec::as_slice)) {
        let cells: Vec<_> = cells.iter().zip(widths).map(|(cell, width)| wrap(cell, *width)).collect();
        budget = budget.checked_sub(full_width * cells.iter().map(Vec::len).max().unwrap_or(0))?;
        lines.extend(row(cells, widths, alignments));
    }
    Some(lines)
}

fn row(cells: Vec<Vec<Line>>, widths: &[usize], columns: &[Alignment]) -> Vec<Line> {
    let mut cells: Vec<_> = cells.into_iter().map(Vec::into_iter).collect();
    let height = cells.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
    let next_line = |_| {
        let mut line = Line::new();
        let mut pending = 0;
        for ((cell, width), alignment) in cells.iter_mut().zip(widths).zip(columns) {
            let text = cell.next().unwrap_or_default();
            let spare = width.saturating_sub(line_width(&text));
            let before = match alignment {
                Alignment::Right => spare,
                Alignment::Center => spare / 2,
                Alignment::Left | Alignment::None => 0,
            };
            pending += before;
            if !text.is_empty() {
                line.push(Span::new(" ".repeat(std::mem::take(&mut pending)), Role::Text));
                line.extend(text);
            }
            pending += spare - before + GAP;
        }
        line
    };
    (0..height).map(next_line).collect()
}

fn records(head: &[Line], rows: &[Vec<Line>], width: usize, budget: usize) -> Vec<Line> {
    let field = |name: &[Span], cell: &[Span]| wrap(&[name, &[Span::new(": ", Role::Muted)], cell].concat(), width);
    let mut lines = Vec::new();
    let mut names = head.to_vec();
    // A span takes as much memory as this many cells.
    let repeated = rows.len() * head.iter().flatten().map(|span| span.text.len() + 16).sum::<usize>();
    if rows.is_empty() || repeated > budget || head.iter().any(|name| line_width(name) > LONGEST_NAME) {
        names = (1..=head.len()).map(|column| vec![Span::new(column.to_string(), Role::Muted)]).collect();
        lines.extend(names.iter().zip(head).flat_map(|(number, name)| field(number, name)));
    }
    for row in rows {
        if !lines.is_empty() {
            lines.push(Line::new());
        }
        lines.extend(names.iter().zip(row).flat_map(|(name, cell)| field(name, cell)));
    }
    lines
}
