//! Attaches images from the clipboard and from dropped files, and removes them.

use std::time::Instant;

use super::{App, Row};
use crate::form::{Input, QuestionIndex};
use crate::session::{Edit, Slot};
use crate::tui::dropped;
use crate::tui::keymap::Action;

impl App {
    pub(super) fn paste_image(&mut self) {
        self.clipboard.start_reading();
    }

    pub(super) fn take_clipboard(&mut self) {
        match self.clipboard.take() {
            Some(Ok(bytes)) => self.attach("The clipboard's image".into(), bytes),
            Some(Err(why)) => self.notice = Some(why.to_string()),
            None => {}
        }
    }

    /// Attaches the images whose paths a paste consists of. False if the paste is also to be typed.
    pub(super) fn take_dropped(&mut self, pasted: &str, now: Instant) -> bool {
        if !self.can(Action::PasteImage) {
            return false;
        }
        // Some terminals paste nothing when the clipboard holds an image.
        if pasted.is_empty() {
            self.paste_image();
            return true;
        }
        let Some(images) = dropped::images(pasted) else { return false };
        self.session.end_digits(now);
        for (name, bytes) in images {
            self.attach(name, bytes);
        }
        // Where the question asks for a text, the path may be the answer.
        let field = self.focused_question().and_then(|question| question.field());
        let is_text = field.is_none_or(|field| matches!(field.input, Input::Text { .. }));
        !(matches!(self.slot(), Some(Slot::Text(_))) && is_text)
    }

    fn attach(&mut self, name: String, bytes: Vec<u8>) {
        let row = self.at.is_none().then(|| self.review.current());
        self.apply(Edit::Attach { name, bytes });
        if let Some(row) = row {
            self.list_images(row);
        }
    }

    pub(super) fn detach(&mut self, place: usize) {
        let Some(image) = self.draft().images().get(place) else { return };
        self.apply(Edit::Detach(image.path.clone()));
        // Not onto Send or the next image, where a second Enter would do harm.
        self.list_images(Row::Answer(QuestionIndex::FIRST));
    }

    /// Makes Review's rows again, with the cursor on this one.
    fn list_images(&mut self, row: Row) {
        self.review = self.review_rows();
        self.review.move_to_row(row);
    }
}
