//! The way through a form: from question to question, to Review, and out by sending or cancelling.

use super::{App, List, Overlay, Row, Slot};
use crate::answer::Outcome;

impl App {
    /// Shows the question at this position, or Review.
    pub(super) fn go_to(&mut self, tab: Option<usize>) {
        if let Some(at) = self.at.filter(|at| Some(*at) != tab) {
            // A filter that matches nothing is an answer being typed.
            if self.pages[at].list.body.is_empty() {
                self.use_filter();
            }
            self.pages[at].checked |= self.draft().entry(at).has_answer();
        }
        self.at = tab;
        self.set_overlay(None);
        match tab {
            Some(at) => {
                let page = &mut self.pages[at];
                page.list.editing = page.list.current().is_field();
                page.remote.iter().for_each(|(loader, _)| loader.show());
                self.follow_loader();
            }
            None => {
                let answers = self.draft().asked().map(Row::Answer).collect();
                self.review = List::new(answers, vec![Row::Send, Row::Elaborate, Row::Cancel, Row::RoundNote]);
                self.review.move_to_row(Row::Send);
            }
        }
    }

    pub(super) fn next_tab(&self) -> Option<usize> {
        self.draft().asked_after(self.at?)
    }

    pub(super) fn previous_tab(&self) -> Option<usize> {
        self.draft().asked().rfind(|question| self.at.is_none_or(|at| *question < at))
    }

    /// The question is done: on to the next, to Review, or out.
    pub(super) fn go_on(&mut self) {
        if self.advance() {
            self.send();
        }
    }

    /// Goes on as far as it can without sending, and says whether the form is now to be sent.
    pub(super) fn advance(&mut self) -> bool {
        let Some(at) = self.at else { return false };
        self.pages[at].checked = true;
        if self.draft().problem(at).is_some() {
            return false;
        }
        let sends = self.sitting.ends_at(at);
        if !sends {
            self.go_to(self.next_tab());
        }
        sends
    }

    /// Sends, unless there is something that the person has to see first.
    pub(super) fn send(&mut self) {
        if !self.settle_filters() {
            return;
        }
        let unseen = |question: usize| !self.pages[question].displayed && !self.draft().entry(question).touched;
        match self.draft().send() {
            Err(problem) => {
                self.go_to(Some(problem.question));
                self.pages[problem.question].checked = true;
            }
            Ok(_) if self.at.is_some() && self.draft().asked().any(unseen) => self.go_to(None),
            Ok(outcome) => self.sitting.finish(outcome),
        }
    }

    pub(super) fn elaborate(&mut self) {
        if self.settle_filters() {
            self.sitting.finish(self.draft().elaborate());
        }
    }

    /// Fills in the recommendations, and goes to Review.
    pub(super) fn recommend(&mut self) {
        // Leaving comes first, since it may turn the filter into an answer.
        self.go_to(None);
        self.sitting.draft.use_recommendations();
        self.restart_pages();
        self.go_to(None);
    }

    pub(super) fn restore(&mut self) {
        self.sitting.restore();
        self.restart_pages();
        self.go_to(Some(0));
    }

    /// After the draft has changed all over, puts each cursor on its question's answer.
    fn restart_pages(&mut self) {
        for (position, page) in self.pages.iter_mut().enumerate().filter(|(_, page)| !page.is_filtered()) {
            page.start_at(self.sitting.draft.entry(position));
        }
    }

    /// Cancels at once only if that leaves nothing behind.
    pub(super) fn cancel(&mut self) {
        if self.draft().has_work() || self.pages.iter().any(|page| page.is_filtered()) {
            self.ask_to_cancel(Row::Keep);
        } else {
            self.confirm_cancel();
        }
    }

    pub(super) fn ask_to_cancel(&mut self, start: Row) {
        let mut list = List::new(Vec::new(), vec![Row::Keep, Row::Cancel, Row::Reason]);
        list.move_to_row(start);
        self.set_overlay(Some(Overlay::Cancel(list)));
    }

    pub(super) fn confirm_cancel(&mut self) {
        self.set_overlay(None);
        self.use_filter();
        self.sitting.finish(Outcome::cancelled(self.text(Slot::Reason)));
    }
}
