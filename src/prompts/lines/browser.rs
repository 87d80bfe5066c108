//! What is said in typed lines while the form is in the browser.

use super::Lines;
use crate::session::Problem;
use crate::web::Handover;

pub(super) struct Browser {
    handover: Handover,
    /// The status that was said last.
    said: Vec<String>,
}

impl Lines {
    pub fn with_browser(self, handover: Handover) -> Self {
        Self { browser: Some(Browser { handover, said: Vec::new() }), ..self }
    }

    pub(super) fn move_to_browser(&mut self) {
        match self.browser.as_mut().filter(|_| self.session.has_agent()) {
            Some(browser) => browser.handover.start(&mut self.session),
            None => self.refuse(Problem::NotHere),
        }
    }

    pub(super) fn follow_browser(&mut self) {
        let Some(browser) = self.browser.as_mut().filter(|browser| browser.handover.is_away()) else { return };
        let status = browser.handover.status();
        if browser.handover.is_closed() {
            self.take_back_from_browser();
        } else if status != browser.said {
            browser.said.clone_from(&status);
            self.say_all(status);
            self.say(t!("press-enter-to-bring-it-back-here"));
        }
    }

    /// Whether the form was in the browser.
    pub(super) fn take_back_from_browser(&mut self) -> bool {
        let Some(browser) = self.browser.as_mut().filter(|browser| browser.handover.is_away()) else { return false };
        browser.handover.take_back(&mut self.session);
        browser.said.clear();
        self.last_read = None;
        true
    }
}
