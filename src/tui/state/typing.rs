//! Typing and pasting, and the editors behind the fields. The session holds the text; an editor adds the caret.

use super::{App, Follow, Overlay, Reader, Request, calendar};
use crate::answer::TooLong;
use crate::form::{clean_paste, limits};
use crate::session::{Intent, Slot, Target};
use crate::tui::editor::Editor;
use crate::tui::keymap::TextEdit;
use crate::tui::paths;

/// The paths on offer for the `@` word at the caret.
pub struct Completion {
    /// None while the project's files are being listed.
    pub paths: Option<Vec<String>>,
    /// None until the person moves into the paths. Until then Enter is not theirs, so "ask @john" stays as typed.
    pub chosen: Option<usize>,
    /// Not every file was searched.
    pub is_incomplete: bool,
}

impl Completion {
    pub fn is_waiting(&self) -> bool {
        self.paths.is_none()
    }
}

impl App {
    /// The text that has the caret.
    pub fn slot(&self) -> Option<Slot> {
        let has_line = |slot: &Slot| matches!(slot, Slot::Line(at) if self.session.line(*at).is_some());
        match self.reader() {
            Some(reader) => reader.writing.or(self.session.caret().filter(has_line)).filter(|_| !self.is_searching()),
            None => self.session.caret().filter(|_| self.overlay.is_none()),
        }
    }

    /// Whether the question has a line above its options for the filter.
    pub fn shows_filter(&self) -> bool {
        let has_text = self.at().is_some_and(|at| !self.session.text(Slot::Line(at)).is_empty());
        self.focused_options().is_some_and(|list| list.takes_filter() || (list.is_long() && has_text))
    }

    /// Whether the slot shows a default that the next character replaces.
    pub fn is_selected(&self, slot: Slot) -> bool {
        self.session.typing_replaces(slot) && !self.is_caret_placed
    }

    /// Whether every character is text now.
    pub fn is_typing(&self) -> bool {
        let is_jumping = || self.focus().and_then(|at| self.session.table(at)).is_some_and(|(_, it)| it.is_jumping());
        match self.overlay {
            None => self.session.is_typing() || is_jumping(),
            Some(Overlay::Actions(_)) => true,
            Some(_) => self.is_searching() || self.slot().is_some(),
        }
    }

    pub fn is_in_field(&self) -> bool {
        self.slot().is_some_and(|slot| !matches!(slot, Slot::Line(_)))
    }

    /// The slot's editor, brought up to date with the session.
    pub fn editor(&mut self, slot: Slot) -> &mut Editor {
        let text = self.session.text(slot);
        // A plan is read from its start.
        let is_plan = matches!(slot, Slot::Text(at) if !self.session.draft().entry(at).touched && text.contains('\n'));
        let editor = self
            .editors
            .entry(slot)
            .or_insert_with(|| if is_plan { Editor::at_start(text) } else { Editor::new(text) });
        match text.strip_prefix(editor.text()) {
            Some("") => {}
            Some(added) => {
                editor.move_to_end();
                editor.insert(added);
            }
            None => editor.set_text(text),
        }
        editor
    }

    /// Whether typing goes where the session puts it. Elsewhere in a text, only the editor knows the place.
    pub(super) fn types_at_end(&mut self) -> bool {
        let Some(slot) = self.slot() else { return true };
        let keeps_default = self.session.typing_replaces(slot) && self.is_caret_placed;
        let editor = self.editor(slot);
        editor.before_caret().len() == editor.text().len() && !keeps_default
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.insert(text, Intent::Type(text.to_owned()));
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        self.insert(&clean_paste(pasted), Intent::Paste(pasted.to_owned()));
    }

    fn insert(&mut self, text: &str, at_end: Intent) {
        if let Some(reader) = self.reader().filter(|_| !self.is_searching()) {
            self.search = None;
            let answers = reader.writing.is_none() && self.answers_from_reader(text);
            if !answers && (reader.writing.is_some() || self.start_note()) {
                return self.edit(|editor| editor.insert(text));
            }
            if !answers {
                self.set_overlay(None);
            }
        }
        let has_file = self.reader().is_some();
        match &mut self.overlay {
            _ if self.search.as_ref().is_some_and(|search| search.is_typed_in) => return self.type_query(text),
            Some(Overlay::Actions(list)) => return list.type_text(text),
            Some(Overlay::Closing(_)) => return,
            Some(Overlay::Reader) if has_file => {}
            Some(Overlay::Reader | Overlay::Collapsed | Overlay::Browser) => self.set_overlay(None),
            None => {}
        }
        // Only the session knows which part of a line was pasted.
        if self.types_at_end() || (self.is_in_line() && matches!(at_end, Intent::Paste(_))) {
            self.send(at_end);
            if let Some(slot) = self.slot() {
                self.editor(slot).move_to_end();
                self.follow_date(slot);
            }
        } else {
            self.edit(|editor| editor.insert(text));
        }
        self.complete();
    }

    /// The calendar shows the date that has been typed.
    fn follow_date(&mut self, slot: Slot) {
        if let Slot::Text(at) = slot {
            let typed = calendar::rules(&self.form[at]).and_then(|(format, _)| format.parse(self.session.text(slot)));
            self.days[at] = typed.map(|typed| typed.date()).or(self.days[at]);
        }
    }

    /// Changes the text that has the caret.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        self.completion = None;
        if let Some(slot) = self.slot() {
            self.edit_slot(slot, change);
        }
    }

    fn edit_slot(&mut self, slot: Slot, change: impl FnOnce(&mut Editor)) {
        let editor = self.editor(slot);
        change(editor);
        if editor.text().len() > limits::TEXT_BYTES {
            editor.apply(TextEdit::Undo);
            self.notice = Some(TooLong.to_string());
            return;
        }
        let text = editor.text().to_owned();
        self.is_caret_placed = true;
        if let Some(reader) = self.reader() {
            self.set_reader(Reader { follow: Follow::Step, ..reader });
        }
        // Moving the caret through a default leaves it a default.
        if self.session.text(slot) != text {
            self.send(Intent::Write(slot, text));
            self.follow_date(slot);
        }
    }

    /// Offers paths for the `@` word at the caret.
    pub(super) fn complete(&mut self) {
        let slot = self.slot().filter(|_| self.is_in_field() || self.is_in_line());
        let query = slot.and_then(|slot| paths::mention(self.editor(slot).before_caret()).map(str::to_owned));
        let found = query.map(|query| self.paths.matches(&query));
        let found = found.filter(|found| found.as_ref().is_none_or(|it| !it.paths.is_empty() || it.is_incomplete));
        self.completion = found.map(|found| Completion {
            is_incomplete: found.as_ref().is_some_and(|found| found.is_incomplete),
            paths: found.map(|found| found.paths),
            chosen: None,
        });
    }

    pub fn offered_paths(&self) -> &[String] {
        self.completion.as_ref().and_then(|completion| completion.paths.as_deref()).unwrap_or_default()
    }

    pub(super) fn accept_path(&mut self) {
        let chosen = self.completion.as_ref().and_then(|completion| completion.chosen);
        let Some(path) = self.offered_paths().get(chosen.unwrap_or(0)) else { return };
        let path = if path.contains(' ') { format!("\"{path}\" ") } else { format!("{path} ") };
        self.edit(|editor| {
            let caret = editor.before_caret().len();
            editor.replace(caret - paths::mention(editor.before_caret()).map_or(0, str::len)..caret, &path);
        });
    }

    /// Asks the driver to open the text in the person's editor.
    pub(super) fn open_editor(&mut self) {
        self.send(Intent::OtherKey);
        let slot = self.session.field_for_text();
        if let Some(stop) = slot.stop().filter(|stop| stop.is_field()) {
            self.send(Intent::Focus(Target::new(self.session.place(), stop)));
        }
        self.in_external_editor = Some(slot);
        self.request = Some(Request::Edit(self.session.text(slot).to_owned()));
    }

    /// What came of a [`Request::Edit`]: the text as it was saved, or why there is none.
    pub fn edited(&mut self, result: Result<String, String>) {
        let Some(slot) = self.in_external_editor.take() else { return };
        match result.map(|text| clean_paste(&text)) {
            // Editors end a file with a line break.
            Ok(text) => self.edit_slot(slot, |editor| editor.set_text(text.strip_suffix('\n').unwrap_or(&text))),
            Err(why) => self.notice = Some(clean_paste(&why)),
        }
    }
}
