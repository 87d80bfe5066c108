//! Attaches images from the clipboard and from dropped files.

use super::App;
use crate::form::Input;
use crate::session::{Intent, Slot};
use crate::tui::dropped;
use crate::tui::keymap::Action;

impl App {
    pub(super) fn take_clipboard(&mut self) {
        match self.clipboard.take() {
            Some(Ok(bytes)) => _ = self.send(Intent::Attach { name: t!("clipboards-image").into(), bytes }),
            Some(Err(why)) => self.notice = Some(why.to_string()),
            None => {}
        }
    }

    /// Attaches the images whose paths a paste consists of. False if the paste is also to be typed.
    pub(super) fn take_dropped(&mut self, pasted: &str) -> bool {
        if !self.can(Action::PasteImage) {
            return false;
        }
        // Some terminals paste nothing when the clipboard holds an image.
        if pasted.is_empty() {
            self.clipboard.start_reading();
            return true;
        }
        let Some(images) = dropped::images(pasted) else { return false };
        for (name, bytes) in images {
            self.send(Intent::Attach { name, bytes });
        }
        // Where the question asks for a text, the path may be the answer.
        let field = self.focused_question().and_then(|question| question.field());
        let is_text = field.is_none_or(|field| matches!(field.input, Input::Text { .. }));
        !(matches!(self.slot(), Some(Slot::Text(_))) && is_text)
    }
}
