//! A question that is asked once for each of several rows, with the same options for all.

use super::Options;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// A flat list. Each row takes one, and there is no own answer.
    pub options: Options,
    /// The position of the option that is filled in, in every row that has no default of its own.
    pub default: Option<usize>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow {
    pub label: String,
    pub description: String,
    pub preview: String,
    /// The name of a file to show: a path, with or without a range of lines.
    pub file: String,
    /// Positions in the table's options.
    pub recommended: Option<usize>,
    pub default: Option<usize>,
}

impl Table {
    pub fn default_in(&self, row: usize) -> Option<usize> {
        self.rows[row].default.or(self.default)
    }

    /// The row's own recommendation. Without one, a row that has its own default gets none, and any other the table's.
    pub fn recommended_in(&self, row: usize) -> Option<usize> {
        let row = &self.rows[row];
        row.recommended.or_else(|| self.options.recommended().next().filter(|_| row.default.is_none()))
    }

    pub fn has_recommendation(&self) -> bool {
        (0..self.rows.len()).any(|row| self.recommended_in(row).is_some())
    }
}

impl TableRow {
    /// Whether there is more to read than the label.
    pub fn has_details(&self) -> bool {
        !(self.description.is_empty() && self.preview.is_empty() && self.file.is_empty())
    }
}
