//! What the view reports back about the frame that it has drawn.

use ratatui::layout::Rect;

use super::{PARTS, Row};
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Place, Side};

/// What the last frame had room for, on which scrolling, paging and clicks depend.
#[derive(Default)]
pub struct FrameMetrics {
    /// How far the preview, or the text of an overlay, can scroll, and by how much at a time.
    pub scroll_limit: usize,
    pub scroll_step: usize,
    /// Some text is cut short, and has to be read in the reader.
    pub text_is_cut: bool,
    /// The question's own file does not fit.
    pub file_scrolls: bool,
    /// How many rows are in view, if not all.
    pub rows_in_view: Option<usize>,
    /// The place of the first row in view.
    pub top_row: usize,
    /// How many lines of the field that has the caret are in view, if not all.
    pub field_lines_in_view: Option<usize>,
    /// How many lines each part of the reader has.
    pub part_lengths: [usize; PARTS],
    /// How many rows of the line under the reader's cursor are below the window.
    pub cursor_rows_below: usize,
    /// Where the reader has scrolled to.
    pub scrolled_to: Option<usize>,
    pub hits: Vec<(Rect, Hit)>,
}

/// What a click can hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Tab(Place),
    /// A row, and its position.
    Row(Row, usize),
    /// An option in this row of a table.
    Cell(usize, OptionIndex),
    Reading(QuestionIndex, Side),
}
