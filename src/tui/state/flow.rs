//! Moves between the questions and Review, as the session says.

use super::{App, List, Overlay, Row};
use crate::form::QuestionIndex;
use crate::session::{Blocked, Cursor, Edit, Next, Session, Slot};

impl App {
    /// Shows this question, or Review.
    pub(super) fn show(&mut self, tab: Option<QuestionIndex>) {
        self.at = tab;
        self.set_overlay(None);
        match tab {
            Some(at) => {
                let page = &mut self.pages[at];
                page.follow(&self.session);
                page.list.editing = page.list.current().is_field();
            }
            None => {
                self.review = self.review_rows();
                self.review.move_to_row(Row::Send);
            }
        }
    }

    pub(super) fn review_rows(&self) -> List {
        let said = self.draft().asked().map(Row::Answer).chain((0..self.draft().images().len()).map(Row::Image));
        let mut tail = self.on_offer(&[Row::Send, Row::Explain, Row::Later, Row::Cancel, Row::RoundNote]);
        tail.retain(|row| *row != Row::Explain || self.session.has_agent());
        List::new(said.collect(), tail)
    }

    /// As [`Self::show`], when the person leaves a question without finishing it.
    pub(super) fn go_to(&mut self, tab: Option<QuestionIndex>) {
        if let Some(at) = self.at {
            self.settle_cursor(at);
            self.session.leave(at);
        }
        self.show(tab);
    }

    pub(super) fn next_tab(&self) -> Option<QuestionIndex> {
        self.draft().asked_after(self.at?)
    }

    pub(super) fn previous_tab(&self) -> Option<QuestionIndex> {
        self.draft().asked().rfind(|question| self.at.is_none_or(|at| *question < at))
    }

    /// Enter on a question.
    pub(super) fn take(&mut self, at: QuestionIndex, cursor: Cursor) {
        self.settle_cursor(at);
        let next = self.session.take(at, cursor);
        self.pages[at].follow(&self.session);
        self.follow(next);
    }

    /// Text that names an option is about to become that pick, so the cursor goes there.
    fn settle_cursor(&mut self, at: QuestionIndex) {
        if let Some(position) = self.named_option() {
            self.pages[at].list.move_to_row(Row::Option(position));
            self.pages[at].note_cursor(&self.session);
        }
    }

    pub(super) fn follow(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Question(question) => self.show(Some(question)),
            Next::Review => self.show(None),
            Next::Send => self.end(Session::send),
        }
    }

    /// Ends the form in this way, or shows what is in the way.
    pub(super) fn end(&mut self, how: impl Fn(&mut Session) -> Result<(), Blocked>) {
        if self.clipboard.is_reading() {
            return self.notice = Some("Nothing was sent yet: the image is still being pasted.".into());
        }
        match how(&mut self.session) {
            Ok(()) => self.set_overlay(None),
            Err(Blocked::Unseen(_)) if self.at.is_none() => {
                self.session.mark_reviewed();
                self.end(how);
            }
            Err(Blocked::Unseen(_)) => self.show(None),
            Err(blocked) => self.show(blocked.question()),
        }
    }

    /// Makes an edit that may change every answer, and shows this question or Review.
    pub(super) fn change_all(&mut self, edit: Edit, then: Option<QuestionIndex>) {
        self.apply(edit);
        for question in self.form.indexes() {
            self.pages[question].restart(&self.session);
        }
        self.show(then);
    }

    pub(super) fn on_offer(&self, rows: &[Row]) -> Vec<Row> {
        rows.iter().copied().filter(|row| *row != Row::Later || self.session.can_postpone()).collect()
    }

    pub(super) fn ask_what_to_explain(&mut self) {
        let mut list = List::new(Vec::new(), vec![Row::ToExplain]);
        list.move_to(0);
        self.set_overlay(Some(Overlay::Explain(list)));
    }

    /// Cancels at once only if that leaves nothing behind.
    pub(super) fn cancel(&mut self) {
        if self.session.has_work() || !self.session.text(Slot::Reason).is_empty() {
            self.ask_to_cancel(Row::Keep);
        } else {
            self.session.cancel();
        }
    }

    pub(super) fn ask_to_cancel(&mut self, start: Row) {
        let mut list = List::new(Vec::new(), self.on_offer(&[Row::Keep, Row::Cancel, Row::Later, Row::Reason]));
        list.move_to_row(start);
        self.set_overlay(Some(Overlay::Cancel(list)));
    }

    pub(super) fn confirm_cancel(&mut self) {
        self.set_overlay(None);
        self.session.cancel();
    }
}
