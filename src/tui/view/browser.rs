//! What the terminal shows while the form is in the browser.

use super::Drawing;
use super::text;
use crate::tui::theme::Role;

impl Drawing<'_> {
    pub(super) fn in_browser(&mut self) {
        self.lines.extend((self.height > 4).then(|| self.rule()));
        for line in self.app.browser.status() {
            self.lines.extend(text::wrapped(&line, self.width, Role::Text));
        }
        self.hints();
    }
}
