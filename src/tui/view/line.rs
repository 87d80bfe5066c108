//! The line that is being typed at a short list or a table, with what it comes to or its two readings.

use super::Drawing;
use super::rows::Drawn;
use super::text::{self, blank, muted, span};
use crate::form::QuestionIndex;
use crate::session::{Side, Slot};
use crate::tui::state::Hit;
use crate::tui::theme::Role;

/// A longer text scrolls in this many lines.
const MOST_TEXT_LINES: usize = 4;

impl Drawing<'_> {
    /// The line, in at most `limit` lines that start at this column. Empty if there is none.
    pub(super) fn line(&mut self, at: QuestionIndex, indent: usize, limit: usize) -> Drawn {
        let Some(line) = self.app.session.line(at).filter(|_| limit > 0) else { return Drawn::default() };
        let (taken, is_in_doubt, is_pending) = (line.taken(), line.is_in_doubt(), line.is_pending());
        let (words, width) = (self.app.session.line_in_words(at), self.view.columns.list);
        let reading_lines = if is_in_doubt { (limit - 1).min(2) } else { 0 };
        let lead = vec![blank(indent), span("› ", if is_pending { Role::Warning.bold() } else { Role::Accent.bold() })];
        let most = if self.app.completion.is_some() { limit } else { MOST_TEXT_LINES };
        let mut drawn = self.field(Slot::Line(at), lead, "", (limit - reading_lines).min(most));

        let remark = match (is_in_doubt, is_pending) {
            (true, true) => span(t!("which-do-you-mean"), Role::Warning),
            (true, false) => muted(""),
            (false, true) => span(words.concat(), Role::Warning),
            (false, false) => muted(format!("→ {}", words.concat())),
        };
        if let [only] = &mut drawn.lines[..] {
            let room = width.saturating_sub(text::width(only) + 3);
            only.extend(text::shortened(vec![blank(3), remark], room + 3).into_iter().filter(|_| room > 5));
        }
        for ((side, arrow), words) in
            [(Side::First, "↓ "), (Side::Second, "↑ ")].into_iter().zip(words).take(reading_lines)
        {
            let is_taken = taken == Some(side);
            let (mark, style) = if is_taken { ("● ", Role::Accent.bold()) } else { ("○ ", Role::Text.into()) };
            let mark = span(mark, if is_taken { Role::Success } else { Role::Muted });
            let row = vec![blank(indent + 2), span(arrow, Role::Accent.bold()), mark, span(words, style)];
            drawn.hits.push((0, drawn.lines.len(), width, Hit::Reading(at, side)));
            drawn.lines.push(text::shortened(row, width));
        }
        drawn.appended = drawn.lines.len();
        drawn
    }

    /// The line of a list stands below it, so that typing moves no option.
    pub(super) fn line_below_list(&mut self, limit: usize) -> Drawn {
        let at = self.app.focus().filter(|at| self.app.session.list(*at).is_some());
        at.map(|at| self.line(at, 0, limit)).unwrap_or_default()
    }
}
