//! Draws the form below the round's lead-in.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::text::{self, Line, span};
use super::{Frame, MARGIN, View, hints};
use crate::tui::keymap::Action;
use crate::tui::state::{App, Overlay};
use crate::tui::theme::{Caret, Role};

/// The form keeps this many rows, however long the message is.
const LEAST_FORM_ROWS: u16 = 14;

/// The message's lines, and the width that they are for.
pub type MessageLines = Option<(usize, Vec<Line>)>;

impl View {
    /// The message gets up to a third of the height, and whatever the form leaves.
    pub fn draw_below_message(&mut self, app: &mut App, width: u16, height: u16) -> Frame {
        let inner = usize::from(width).saturating_sub(2 * MARGIN).max(1);
        let is_reading = matches!(app.overlay, Some(Overlay::Reader));
        if app.message.is_none() || is_reading {
            return self.draw(app, width, height);
        }
        let cached = self.message.take().filter(|(for_width, _)| *for_width == inner);
        let (_, lines) =
            cached.unwrap_or_else(|| (inner, text::markdown(app.session.round().lead_in(), inner, Role::Text)));
        let wanted = u16::try_from(lines.len() + 1).unwrap_or(u16::MAX);
        let reserved = wanted
            .min(height / if app.shows_file() { 8 } else { 3 })
            .min(height.saturating_sub(LEAST_FORM_ROWS).max(2))
            .min(height.saturating_sub(8));
        let form = self.draw(app, width, height - reserved);
        let shown = in_view(app, &lines, (height - form.buffer.area.height).min(wanted).into());
        self.message = Some((inner, lines));

        let top = shown.len() as u16;
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, top));
        for (line, y) in shown.into_iter().zip(0..) {
            buffer.set_line(MARGIN as u16, y, &line.into(), inner as u16);
        }
        buffer.area.height += form.buffer.area.height;
        buffer.content.extend(form.buffer.content);
        for (area, _) in &mut app.metrics.hits {
            area.y += top;
        }
        Frame {
            buffer,
            caret: form
                .caret
                .map(|caret| Caret { position: Position::new(caret.position.x, caret.position.y + top), ..caret }),
        }
    }
}

/// The lines that fit, and one below them: blank, or saying how much more there is and how to get to it.
fn in_view(app: &mut App, lines: &[Line], height: usize) -> Vec<Line> {
    let (Some(message), Some(room)) = (&mut app.message, height.checked_sub(1)) else { return Vec::new() };
    (message.most_back, message.page) = (lines.len().saturating_sub(room), room.saturating_sub(1).max(1));
    message.lines_back = message.lines_back.min(message.most_back);
    let (above, below) = (message.most_back - message.lines_back, message.lines_back);
    let key = match app.pages_message() {
        true => hints::beside(app, if above > 0 { Action::PageUp } else { Action::PageDown }),
        false => hints::beside(app, if app.is_borrowed { Action::Collapse } else { Action::Read }),
    };
    let mark = (above + below > 0).then(|| span(text::more(above, below) + &key, Role::Accent));
    lines[above..lines.len() - below].iter().cloned().chain([mark.into_iter().collect()]).collect()
}
