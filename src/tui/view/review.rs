//! A question's row on Review: its title in one column, and what was said beside it.

use std::rc::Rc;

use super::Drawing;
use super::rows::{Drawn, Look, TALLEST_ROW};
use super::text::{self, Line, Text, blank, muted, span};
use crate::form::{QuestionIndex, one_line, shortened};
use crate::session::review::{AnswerRow, place_of};
use crate::tui::theme::Role;

const GAP: usize = 2;

fn image_title(place: usize) -> String {
    t!("image-number", number = place + 1)
}

impl Drawing<'_> {
    /// The title of every question, and the column at which the answers start.
    fn titles(&mut self) -> (Rc<[Line]>, usize) {
        let (session, width) = (&self.app.session, self.view.columns.list.saturating_sub(2));
        let titles = self.view.cache.get(Text::Titles, width, || {
            let title = |question| vec![muted(shortened(&AnswerRow::title_of(&session.form()[question]), width))];
            session.form().indexes().map(|question| text::shortened(title(question), width * 2 / 5)).collect()
        });
        let last_image = session.draft().images().len().checked_sub(1).map(|place| image_title(place).len());
        let widest = session.draft().asked().map(|it| text::width(&titles[it.0])).chain(last_image).max();
        (titles, widest.unwrap_or(0) + GAP)
    }

    pub(super) fn answer(&mut self, question: QuestionIndex, look: Look, limit: usize) -> Drawn {
        let (titles, column) = self.titles();
        let (session, width) = (&self.app.session, self.view.columns.list.saturating_sub(2));
        let room = width.saturating_sub(column).max(1);
        let lines = self.view.cache.get(Text::Answer(question), width, || {
            let row = AnswerRow::of(session.draft(), question);
            let mut lines = text::wrapped(&row.answer, room, Role::Text);
            match (row.mark(), lines.last_mut()) {
                (Some(mark), Some(last)) if text::width(last) + mark.len() < room => {
                    last.extend([blank(1), muted(mark)])
                }
                (mark, _) => lines.extend(mark.map(|mark| vec![muted(mark)])),
            }
            let unread = session.draft().entry(question).unread_lines();
            lines.extend(
                unread.flat_map(|(_, text)| text::wrapped(&format!("› {}", shortened(text, room)), room, Role::Text)),
            );
            let problem = session.obstacle(question).map(|problem| format!("✗ {problem}")).unwrap_or_default();
            lines.extend(text::wrapped(&problem, room, Role::Error));
            for (about, note) in &row.notes {
                lines.extend(text::wrapped(&format!("{}: {note}", one_line(about)), room, Role::Muted));
            }
            lines
        });
        let style = if look.has_cursor { look.name } else { Role::Muted.into() };
        let title = titles[question.0].iter().map(|piece| span(piece.content.clone(), style));
        let padding = blank(column.saturating_sub(text::width(&titles[question.0])));
        let lead: Line = std::iter::once(look.cursor).chain(title).chain([padding]).collect();
        let most = limit.min(TALLEST_ROW);
        let (hidden, shown) = (lines.len().saturating_sub(most), text::hanging(lead, lines.iter().take(most).cloned()));
        Drawn {
            lines: text::cut_of(&shown, hidden, most, width + 2, &self.read_key),
            is_cut: hidden > 0,
            ..Drawn::default()
        }
    }

    pub(super) fn line_note(&mut self, question: QuestionIndex, position: usize, look: Look, limit: usize) -> Drawn {
        let (column, note) = (self.titles().1, &self.app.draft().entry(question).line_notes[position]);
        let width = self.view.columns.list.saturating_sub(2 + column).max(1);
        let words =
            format!("{}: {}", t!("note-on-label", label = place_of(note)), shortened(&note.note, TALLEST_ROW * width));
        let lines = text::wrapped(&words, width, if look.has_cursor { look.name } else { Role::Muted.into() });
        let (lines, most) = (text::hanging(vec![look.cursor, blank(column)], lines), limit.min(TALLEST_ROW));
        Drawn {
            lines: text::cut(&lines, most, width + column + 2, &self.read_key),
            is_cut: lines.len() > most,
            ..Drawn::default()
        }
    }

    pub(super) fn image(&mut self, place: usize, look: Look) -> Drawn {
        let (column, images) = (self.titles().1, self.app.draft().images());
        let kind = images.get(place).map_or("", |image| image.mime_type.trim_start_matches("image/"));
        let style = if look.has_cursor { look.name } else { Role::Muted.into() };
        let title = span(format!("{:1$}", image_title(place), column), style);
        Drawn { lines: vec![vec![look.cursor, title, span(kind.to_uppercase(), Role::Text)]], ..Drawn::default() }
    }
}
