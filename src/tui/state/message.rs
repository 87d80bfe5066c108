//! The round's lead-in, which stands above a form where the host's transcript does not.

use super::App;
use crate::form::Question;

#[derive(Default)]
pub struct Message {
    /// How many of its last lines have been scrolled out of view.
    pub lines_back: usize,
    /// From the last frame: how far back it can go, and how many lines a page has.
    pub most_back: usize,
    pub page: usize,
}

impl App {
    pub fn show_lead_in(&mut self) {
        self.message = (!self.session.round().lead_in().is_empty()).then(Message::default);
    }

    /// The lead-in for the reader. On a borrowed terminal, collapsing the form shows it.
    pub fn lead_in_to_read(&self) -> &str {
        if self.message.is_some() && !self.is_borrowed { self.session.round().lead_in() } else { "" }
    }

    /// The page keys are the message's, unless the form has something to page through.
    pub fn pages_message(&self) -> bool {
        let form_pages =
            !self.is_uncovered() || self.shows_filter() || self.question().is_some_and(Question::is_textarea);
        !form_pages && self.message.as_ref().is_some_and(|message| message.most_back > 0)
    }

    pub(super) fn page_message(&mut self, down: bool) {
        if let Some(Message { lines_back, most_back, page, .. }) = &mut self.message {
            *lines_back = if down { lines_back.saturating_sub(*page) } else { (*lines_back + *page).min(*most_back) };
        }
    }
}
