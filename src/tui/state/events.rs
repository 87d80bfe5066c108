//! What happens to the form: a frame is shown, time passes, a key or a paste arrives, a row is clicked.

use std::time::Instant;

use ratatui::layout::Position;

use super::{App, Completion, Overlay, Row, Target};
use crate::form::QuestionIndex;
use crate::session::{ClosingNotice, Edit, Keystroke, LeftOver, Next, RunEnd, Session};
use crate::tui::input::Input;
use crate::tui::key::Key;
use crate::tui::keymap::Action;
use crate::tui::typeahead::STRAY;

impl App {
    /// When [`tick`](Self::tick) is due even if nothing happens.
    pub fn deadline(&self) -> Option<Instant> {
        self.session.sends_at()
    }

    /// A frame has reached the person.
    pub fn shown(&mut self, now: Instant) {
        self.field_scroll = 0;
        self.session.show();
        self.session.keep_stray(self.typeahead.stray());
        self.typeahead.show(now);
        match self.at {
            _ if self.overlay.is_some() => {}
            Some(at) => self.session.mark_seen(at),
            None => self.session.mark_reviewed(),
        }
    }

    /// Takes in the time, and what has changed outside: the round, remote options, the project's files.
    pub fn tick(&mut self, now: Instant) {
        if self.session.is_over() {
            return;
        }
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.session.end_digits(now);
            self.end(Session::send);
        }
        if self.completion.as_ref().is_some_and(Completion::is_waiting) {
            self.complete();
        }
        self.take_clipboard();
        if self.browser.is_closed() {
            self.set_overlay(None);
        }
        // What comes back from the person's editor has to be kept first.
        if self.in_external_editor.is_none() {
            self.session.refresh();
        }
        self.follow_session();
        self.keep_notice_open();
    }

    pub fn input(&mut self, input: Input, now: Instant) {
        if self.is_done() || !self.typeahead.admits(&input, now) {
            return;
        }
        self.session.show();
        self.notice = None;
        let was_over = self.session.is_over();
        self.jump_from.take_if(|_| !matches!(input, Input::Key(_)));
        match input {
            Input::Key(key) if self.finish_jump(key) => {}
            Input::Key(key) => self.press(key, now),
            Input::Paste(text) if self.take_dropped(&text, now) => {}
            Input::Paste(text) if self.type_digits(&text, true, now) => {}
            Input::Paste(text) => self.paste(&text),
        }
        self.follow_session();
        self.session.save();
        if !was_over {
            self.keep_notice_open();
        }
    }

    /// A click selects and never sends.
    pub fn click(&mut self, position: Position, now: Instant) {
        // The click that wakes the form may have been meant to focus the window, so it does nothing else.
        let was_inert = self.typeahead.is_inert();
        self.typeahead.open();
        let Some((_, target)) = self.metrics.targets.iter().find(|(area, _)| area.contains(position)) else { return };
        if self.session.is_over() || was_inert {
            return;
        }
        let target = *target;
        (self.notice, self.completion, self.jump_from) = (None, None, None);
        self.session.end_digits(now);
        match target {
            Target::Tab(tab) if tab.is_none_or(|at| self.draft().is_asked(at)) => self.go_to(tab),
            Target::Cell { row, position } => self.click_cell(row, position),
            Target::Row(place) if place < self.list().len() => {
                self.list_mut().move_to(place);
                match self.option_under_cursor() {
                    Some((at, option)) if self.form[at].is_multi() => self.apply(Edit::Toggle(at, option)),
                    Some((at, option)) => self.apply(Edit::Pick(at, option)),
                    None => {}
                }
                self.move_cursor(self.list().cursor);
            }
            _ => {}
        }
        // Until the next frame, the rows on show are not known.
        self.metrics.targets.clear();
        self.session.save();
    }

    fn press(&mut self, key: Key, now: Instant) {
        // A chord that the help names works from there, and from the reader.
        let is_chord = key.text().is_none() && self.keys.actions(key).any(|action| !matches!(action, Action::Edit(_)));
        if is_chord && matches!(self.overlay, Some(Overlay::Help(_) | Overlay::Reader)) && self.meaning(key).is_none() {
            self.set_overlay(None);
        }
        let (meaning, text) = (self.meaning(key), key.text().map(String::from));
        let is_bound_digit = meaning.is_some() && key.text().is_some_and(|it| it.is_ascii_digit());
        if text.as_ref().is_some_and(|text| !is_bound_digit && self.type_digits(text, false, now)) {
            return;
        }
        match (meaning, text, self.session.end_digits(now)) {
            (Some(Action::Enter), _, RunEnd::AwaitsSending) => self.end(Session::send),
            (Some(Action::Enter), _, RunEnd::WentOn) => {}
            (Some(Action::Enter), ..) if self.overlay.is_none() => self.press_enter(now),
            (Some(Action::Toggle), ..) if self.session.is_left_over(LeftOver::Space, now) => {}
            (Some(action), text, _) => {
                self.act(action);
                // After `j` has moved onto a field, another `j` has to move on.
                if text.is_some() && matches!(action, Action::Up | Action::Down) {
                    self.list_mut().editing = false;
                }
            }
            (None, Some(text), _) => self.type_text(&text),
            (None, None, _) => {}
        }
    }

    fn press_enter(&mut self, now: Instant) {
        if self.session.is_left_over(LeftOver::Enter, now) {
            return;
        }
        let before = (self.at, self.table_row());
        self.act(Action::Enter);
        if before != (self.at, self.table_row()) {
            self.session.enter_went_on(self.at, now);
        }
    }

    /// Lets the session take the text as a digit that picks, or as the rest of what digits began. False if it is neither.
    fn type_digits(&mut self, text: &str, is_paste: bool, now: Instant) -> bool {
        // Below a table no row is highlighted, so a digit has none to answer.
        let is_at_list = |at: &QuestionIndex| self.form[*at].table().is_none() || self.table_row().is_some();
        let list = self.at.filter(|_| self.overlay.is_none() && !self.list().editing).filter(is_at_list);
        match self.session.type_text(list, text, is_paste, now) {
            Keystroke::Picked { position, next } => {
                self.list_mut().move_to_row(Row::Option(position));
                self.scroll = 0;
                if let Some(at) = list {
                    self.pages[at].cell = None;
                    self.pages[at].note_cursor(&self.session);
                }
                // The form is sent when the time is up, or at Enter.
                self.follow(if next == Next::Send { Next::Stay } else { next });
            }
            Keystroke::StartsText { question, text, restarts } => {
                for question in restarts {
                    self.pages[question].restart(&self.session);
                }
                self.show(Some(question));
                self.list_mut().editing = false;
                self.start_typing();
                self.paste(&text);
            }
            Keystroke::Other => return false,
        }
        true
    }

    /// Keeps a closing notice, or typing that was meant for the prompt, on show where the terminal would close over it.
    fn keep_notice_open(&mut self) {
        let Some(ending) = self.session.ending().filter(|_| self.alone) else { return };
        let mut notice = if ending.is_as_meant() { ClosingNotice::default() } else { ending.notice() };
        // A host that has lent its terminal puts such typing back in its prompt.
        if notice.text.is_empty() && self.message.is_none() && !self.typeahead.stray().trim().is_empty() {
            notice.message = format!("{} {STRAY}", notice.message).trim_start().to_owned();
            notice.text = self.typeahead.take_stray().trim_end().to_owned();
        }
        if !notice.text.is_empty() {
            self.typeahead.open();
            self.set_overlay(Some(Overlay::Closing(notice)));
        }
    }
}
