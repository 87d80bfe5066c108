//! What happens to the form: a frame is shown, time passes, a key or a paste arrives, a row is clicked.

use std::time::Instant;

use ratatui::layout::Position;

use super::{App, Completion, Hit, Overlay, Row};
use crate::session::{Arrival, ClosingNotice, Effect, Intent, Sight, Stop, Target};
use crate::tui::input::Input;
use crate::tui::key::Key;
use crate::tui::keymap::{Action, TextEdit};

impl App {
    /// A frame has reached the person.
    pub fn shown(&mut self, now: Instant) {
        (self.field_scroll, self.now) = (0, now);
        self.report_sight();
    }

    pub(super) fn report_sight(&mut self) {
        let sight =
            Sight { hides_cursor: self.overlay.is_some(), file_scrolls: self.metrics.file_scrolls, ..Sight::default() };
        self.session.input(Intent::Shown(sight), self.now);
    }

    /// Takes in what has changed outside: the round, remote options, the project's files.
    pub fn tick(&mut self) {
        if self.session.is_over() {
            return;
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
        if self.is_done() {
            return;
        }
        (self.notice, self.now) = (None, now);
        let was_over = self.session.is_over();
        match input {
            _ if !was_over && self.session.guards_keys(now) => _ = self.session.input(input.as_plain_intent(), now),
            Input::Key(key) => self.press(key),
            Input::Paste(text) if self.take_dropped(&text) => {}
            Input::Paste(text) => self.paste(&text),
        }
        self.session.note_activity();
        if !was_over {
            self.keep_notice_open();
        }
    }

    /// Keeps what was typed after the form had ended, and so was meant for something else.
    pub fn set_aside(&mut self, inputs: &[Input], now: Instant) {
        self.session.input(Intent::Arrive(Arrival::Interrupting), now);
        for input in inputs {
            self.session.input(input.as_plain_intent(), now);
        }
    }

    /// A click selects and never sends.
    pub fn click(&mut self, position: Position, now: Instant) {
        self.now = now;
        let has_woken = self.session.input(Intent::Point, now) == Effect::Ignored;
        let hit = self.metrics.hits.iter().find(|(area, _)| area.contains(position)).map(|(_, hit)| *hit);
        let Some(hit) = hit.filter(|_| !has_woken && !self.session.is_over()) else { return };
        (self.notice, self.completion) = (None, None);
        let place = self.session.place();
        match (hit, &mut self.overlay) {
            (Hit::Tab(place), _) => _ = self.send(Intent::Go(place)),
            (Hit::Reading(question, side), _) => _ = self.send(Intent::Read(question, side)),
            (Hit::Cell(row, option), _) => {
                _ = self.send(Intent::Click(Target { place, stop: Stop::Row(row), cell: Some(option) }))
            }
            (Hit::Row(Row::Stop(stop), _), _) => _ = self.send(Intent::Click(Target::new(place, stop))),
            (Hit::Row(_, position), Some(Overlay::Actions(list))) => list.cursor = position,
            (Hit::Row(..), _) => {}
        }
        // Until the next frame, the rows on show are not known.
        self.metrics.hits.clear();
    }

    fn press(&mut self, key: Key) {
        // A chord that the list of actions names works from there, and from the reader.
        let is_chord = key.text().is_none() && self.keys.actions(key).any(|action| !matches!(action, Action::Edit(_)));
        if is_chord
            && matches!(self.overlay, Some(Overlay::Actions(_) | Overlay::Reader))
            && self.meaning(key).is_none()
        {
            self.set_overlay(None);
        }
        // A key that edits gives the caret back to the field that the cursor rests on.
        let (stop, edits) =
            (self.session.cursor().stop, self.keys.actions(key).any(|it| matches!(it, Action::Edit(_))));
        if edits && stop.is_field() && self.overlay.is_none() && self.meaning(key).is_none() {
            self.send(Intent::Focus(Target::new(self.session.place(), stop)));
        }
        let meaning = self.meaning(key);
        // After `j` has moved onto a field, another `j` has to move on.
        self.has_moved_by_letter = key.text().is_some() && matches!(meaning, Some(Action::Up | Action::Down));
        match (meaning, key.text()) {
            (Some(action), _) => self.act(action),
            (None, Some(' ')) if !self.is_typing() && self.overlay.is_some() => {}
            (None, Some(character)) => self.type_text(&character.to_string()),
            (None, None) if self.keys.keys(Action::Edit(TextEdit::Undo)).any(|undo| undo == key) => {
                self.notice = Some(t!("nothing-to-undo-here").into());
            }
            (None, None) if edits => _ = self.send(Intent::OtherKey),
            (None, None) => {}
        }
    }

    /// Keeps a closing notice, or typing that was meant for the prompt, on show where the terminal would close over it.
    fn keep_notice_open(&mut self) {
        let Some(ending) = self.session.ending().filter(|_| self.alone) else { return };
        let mut notice = if ending.is_as_meant() { ClosingNotice::default() } else { ending.notice() };
        // A host that has lent its terminal puts such typing back in its prompt.
        if notice.text.is_empty() && !self.is_borrowed && !self.session.stray().trim().is_empty() {
            notice.message =
                format!("{} {}", notice.message, t!("typed-before-form-was-ready")).trim_start().to_owned();
            notice.text = self.session.stray().to_owned();
        }
        if !notice.text.is_empty() {
            self.set_overlay(Some(Overlay::Closing(notice)));
        }
    }
}
