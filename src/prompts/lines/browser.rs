//! What is said in typed lines while the form is in the browser.

use super::Lines;
use crate::session::Problem;
use crate::web::BrowserMove;

pub(super) struct Browser {
    moved: BrowserMove,
    /// The status that was said last.
    said: Vec<String>,
}

impl Lines {
    pub fn with_browser(self, moved: BrowserMove) -> Self {
        Self { browser: Some(Browser { moved, said: Vec::new() }), ..self }
    }

    pub(super) fn move_to_browser(&mut self) {
        match self.browser.as_mut().filter(|_| self.session.has_agent()) {
            Some(browser) => browser.moved.start(&mut self.session),
            None => self.refuse(Problem::NotHere),
        }
    }

    pub(super) fn follow_browser(&mut self) {
        let Some(browser) = self.browser.as_mut().filter(|browser| browser.moved.is_away()) else { return };
        let status = browser.moved.status();
        if browser.moved.is_closed() {
            self.take_back_from_browser();
        } else if status != browser.said {
            browser.said.clone_from(&status);
            self.say_all(status);
            self.say(t!("press-enter-to-bring-it-back-here"));
        }
    }

    /// Whether the form was in the browser.
    pub(super) fn take_back_from_browser(&mut self) -> bool {
        let Some(browser) = self.browser.as_mut().filter(|browser| browser.moved.is_away()) else { return false };
        browser.moved.take_back(&mut self.session);
        browser.said.clear();
        self.last_read = None;
        true
    }
}
