//! Where typing and pastes go, and the editors behind the fields. The session holds the text; an editor adds the caret.

use super::{App, Overlay, Request, Row, calendar};
use crate::answer::TooLong;
use crate::form::{clean_paste, limits};
use crate::session::{Edit, Slot};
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
    /// The text that a row of the list on show holds.
    pub fn slot_of(&self, row: Row) -> Option<Slot> {
        match row {
            Row::Text => self.at.map(Slot::Text),
            Row::Note => self.at.map(Slot::Note),
            Row::Option(position) => Some(Slot::OptionNote(self.at?, self.options()?.options()[position].index)),
            Row::InTable(row) => Some(Slot::RowNote(self.at?, row)),
            Row::RoundNote => Some(Slot::RoundNote),
            Row::Reason => Some(Slot::Reason),
            Row::ToExplain => Some(Slot::ToExplain),
            _ => None,
        }
    }

    /// The text that has the caret.
    pub fn slot(&self) -> Option<Slot> {
        match self.overlay {
            None | Some(Overlay::Cancel(_) | Overlay::Explain(_)) if self.list().editing => {
                self.slot_of(self.list().current())
            }
            None if !self.list().current().is_field() && self.list().current() != Row::Explain => {
                self.at.map(Slot::Filter).filter(|_| self.shows_filter())
            }
            _ => None,
        }
    }

    /// Whether the question has a line above its options for what is typed at them.
    pub fn shows_filter(&self) -> bool {
        let has_text = self.at.is_some_and(|at| !self.session.text(Slot::Filter(at)).is_empty());
        self.focused_options().is_some_and(|list| list.takes_filter() || has_text)
    }

    /// Whether the slot shows a default that the next character replaces.
    pub fn is_selected(&self, slot: Slot) -> bool {
        matches!(slot, Slot::Text(at) if self.session.typing_replaces(at) && !self.pages[at].caret_placed)
    }

    /// Whether every character is text now: in a field, or in a filter that has been begun.
    pub fn is_typing(&self) -> bool {
        self.is_searching()
            || self.slot().is_some_and(|slot| !matches!(slot, Slot::Filter(_)) || !self.session.text(slot).is_empty())
    }

    pub fn is_in_field(&self) -> bool {
        self.slot().is_some_and(|slot| !matches!(slot, Slot::Filter(_)))
    }

    /// The slot's editor, brought up to date with the session.
    pub fn editor(&mut self, slot: Slot) -> &mut Editor {
        let text = self.session.text(slot);
        let editor = self.editors.entry(slot).or_insert_with(|| Editor::new(text));
        editor.set_text(text);
        editor
    }

    /// Gives the caret to the field under the cursor, or else to the one that typing starts, and names that field.
    fn enter_field(&mut self) -> Option<Slot> {
        if matches!(self.overlay, Some(Overlay::Help(_) | Overlay::Reader | Overlay::Collapsed | Overlay::Browser)) {
            self.set_overlay(None);
        }
        match self.list().current() {
            Row::Explain if self.overlay.is_none() => self.ask_what_to_explain(),
            _ if self.slot().is_some() || self.session.is_over() => {}
            row if row.is_field() => self.list_mut().editing = true,
            _ if self.overlay.is_some() => self.list_mut().move_to_row(Row::Reason),
            Row::Cancel => self.ask_to_cancel(Row::Reason),
            _ => return self.start_typing(),
        }
        self.slot()
    }

    /// Whether typing would give the caret to this row's field.
    pub fn starts_typing_in(&self, row: Row) -> bool {
        let slot = match self.list().current() {
            Row::Cancel if self.overlay.is_none() => None,
            current if current.is_field() || current == Row::Explain => self.slot_of(current),
            _ if self.overlay.is_some() => Some(Slot::Reason),
            _ => Some(self.at.map_or(Slot::RoundNote, |at| self.session.typing_slot(at))),
        };
        row.is_field() && self.slot_of(row) == slot
    }

    /// Gives the caret to the end of the text that typing at a list goes to.
    pub(super) fn start_typing(&mut self) -> Option<Slot> {
        let slot = match self.at.map_or(Slot::RoundNote, |at| self.session.typing_slot(at)) {
            Slot::RowNote(at, _) if self.table_row().is_none() => Slot::Note(at),
            slot => slot,
        };
        if let Some(at) = self.at {
            self.apply(Edit::StartTyping(at));
        }
        self.editor(slot).move_to_end();
        match slot {
            Slot::Text(_) => self.list_mut().move_to_row(Row::Text),
            Slot::Note(_) => self.list_mut().move_to_row(Row::Note),
            Slot::RowNote(..) => self.list_mut().editing = true,
            Slot::RoundNote => self.list_mut().move_to_row(Row::RoundNote),
            _ => {}
        }
        Some(slot)
    }

    pub(super) fn type_text(&mut self, text: &str) {
        if text.is_empty() || (text.trim_matches([' ', '\u{3000}']).is_empty() && !self.is_typing()) {
            return;
        }
        if self.is_searching() {
            return self.type_query(text);
        }
        let Some(slot) = self.enter_field() else { return };
        let replaces = self.is_selected(slot) && text != "\n";
        self.completion = None;
        self.edit_slot(slot, |editor| if replaces { editor.set_text(text) } else { editor.insert(text) });
        self.complete();
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        let has_text = self.slot().is_some_and(|slot| !self.session.text(slot).is_empty() && !self.is_selected(slot));
        match clean_paste(pasted) {
            // Blank lines alone neither start a text nor replace a default.
            text if !has_text && text.contains('\n') && text.trim().is_empty() => {}
            text if text.len() > limits::TEXT_BYTES => self.notice = Some(format!("{TooLong} Nothing was pasted.")),
            text => self.type_text(&text),
        }
    }

    /// Changes the text that has the caret.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        self.completion = None;
        if let Some(slot) = self.slot() {
            self.edit_slot(slot, change);
        }
    }

    pub(super) fn edit_slot(&mut self, slot: Slot, change: impl FnOnce(&mut Editor)) {
        let editor = self.editor(slot);
        change(editor);
        if editor.text().len() > limits::TEXT_BYTES {
            editor.apply(TextEdit::Undo);
            self.notice = Some(TooLong.to_string());
            return;
        }
        let text = editor.text().to_owned();
        if let Slot::Text(question) = slot {
            let typed = calendar::rules(&self.form[question]).and_then(|(format, _)| format.parse(&text));
            let page = &mut self.pages[question];
            (page.day, page.caret_placed) = (typed.map(|typed| typed.date()).or(page.day), true);
        }
        // Moving the caret through a default leaves it a default.
        if self.session.text(slot) != text {
            if let Slot::Filter(_) = slot {
                self.scroll = 0;
            }
            self.apply(Edit::SetText(slot, text));
        }
    }

    /// Offers paths for the `@` word at the caret.
    pub(super) fn complete(&mut self) {
        let slot = self.slot().filter(|slot| !matches!(slot, Slot::Filter(_)));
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
        self.in_external_editor = self.enter_field();
        self.request = self.in_external_editor.map(|slot| Request::Edit(self.session.text(slot).to_owned()));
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
