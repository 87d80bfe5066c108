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
    let Some(widths) = share(&wanted, width) else { return records(&head, &rows, width) };
    let rule: Vec<Line> = widths.iter().map(|width| vec![Span::new("─".repeat(*width), Role::Muted)]).collect();
    [&head, &rule].into_iter().chain(&rows).flat_map(|cells| row(cells, &widths, &table.columns)).collect()
}

/// Narrows the widest columns until all fit.
fn share(wanted: &[usize], width: usize) -> Option<Vec<usize>> {
    let room = width.checked_sub(GAP * wanted.len().saturating_sub(1))?;
    let capped = |cap: usize| wanted.iter().map(move |wanted| cap.min(*wanted));
    let cap = (NARROWEST..=room.max(NARROWEST)).take_while(|cap| capped(*cap).sum::<usize>() <= room).last()?;
    Some(capped(cap).collect())
}

fn row(cells: &[Line], widths: &[usize], columns: &[Alignment]) -> Vec<Line> {
    let mut cells: Vec<_> = cells.iter().zip(widths).map(|(cell, width)| wrap(cell, *width).into_iter()).collect();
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

fn records(head: &[Line], rows: &[Vec<Line>], width: usize) -> Vec<Line> {
    let field = |name: &[Span], cell: &[Span]| wrap(&[name, &[Span::new(": ", Role::Muted)], cell].concat(), width);
    let mut lines = Vec::new();
    let mut names = head.to_vec();
    if rows.is_empty() || head.iter().any(|name| line_width(name) > LONGEST_NAME) {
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
