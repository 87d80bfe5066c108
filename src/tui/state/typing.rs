//! Where typing and pastes go, and the editors behind the fields. The draft holds the text; an editor adds the caret.

use super::{App, Overlay, Page, Request, Row, calendar};
use crate::answer::{Draft, TooLong};
use crate::form::{clean_paste, limits};
use crate::tui::editor::Editor;
use crate::tui::keymap::Edit;
use crate::tui::paths;

/// A text longer than this is an answer, not a search.
const LONGEST_FILTER: usize = 200;

/// A text that can be typed in. Questions are named by position, and options by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Text(usize),
    Note(usize),
    OptionNote(usize, usize),
    Filter(usize),
    RoundNote,
    /// Why the person cancels. It is no part of the draft, so it cannot go out with the answers.
    Reason,
}

/// The paths on offer for the `@` word at the caret.
pub struct Completion {
    /// None while the project's files are being listed.
    pub paths: Option<Vec<String>>,
    /// None until the person moves into the paths. Until then Enter is not theirs, so "ask @john" stays as typed.
    pub chosen: Option<usize>,
}

impl Completion {
    pub fn is_waiting(&self) -> bool {
        self.paths.is_none()
    }
}

impl Slot {
    fn stored(self, draft: &Draft) -> Option<&str> {
        match self {
            Self::Text(question) => Some(&draft.entry(question).text),
            Self::Note(question) => Some(&draft.entry(question).note),
            Self::OptionNote(question, index) => Some(draft.entry(question).option_note(index)),
            Self::RoundNote => Some(draft.note()),
            Self::Filter(_) | Self::Reason => None,
        }
    }
}

impl App {
    /// The text that a row of the list on show holds.
    pub fn slot_of(&self, row: Row) -> Option<Slot> {
        match row {
            Row::Text => self.at.map(Slot::Text),
            Row::Note => self.at.map(Slot::Note),
            Row::Option(position) => Some(Slot::OptionNote(self.at?, self.page()?.options()[position].index)),
            Row::RoundNote => Some(Slot::RoundNote),
            Row::Reason => Some(Slot::Reason),
            _ => None,
        }
    }

    /// The text that has the caret.
    pub fn slot(&self) -> Option<Slot> {
        match self.overlay {
            None | Some(Overlay::Cancel(_)) if self.list().editing => self.slot_of(self.list().current()),
            None if self.page().is_some_and(Page::filters) && !self.list().current().is_field() => {
                self.at.map(Slot::Filter)
            }
            _ => None,
        }
    }

    /// Whether every character is text now: in a field, or in a filter that has been begun.
    pub fn is_typing(&self) -> bool {
        self.slot().is_some_and(|slot| !matches!(slot, Slot::Filter(_)) || !self.text(slot).is_empty())
    }

    pub fn is_in_field(&self) -> bool {
        self.slot().is_some_and(|slot| !matches!(slot, Slot::Filter(_)))
    }

    pub fn text(&self, slot: Slot) -> &str {
        match slot {
            Slot::Filter(question) => self.pages[question].filter.text(),
            _ => slot.stored(self.draft()).or_else(|| self.editors.get(&slot).map(Editor::text)).unwrap_or(""),
        }
    }

    /// The slot's editor, brought up to date with the draft.
    pub fn editor(&mut self, slot: Slot) -> &mut Editor {
        if let Slot::Filter(question) = slot {
            return &mut self.pages[question].filter;
        }
        let stored = slot.stored(&self.sitting.draft);
        let editor = self.editors.entry(slot).or_insert_with(|| Editor::new(stored.unwrap_or("")));
        stored.into_iter().for_each(|text| editor.set_text(text));
        editor
    }

    /// Where text goes that is typed outside any field.
    pub fn typing_row(&self) -> Row {
        let Some(at) = self.at else { return Row::RoundNote };
        if self.draft().typing_starts_note(at) { Row::Note } else { Row::Text }
    }

    /// Gives the caret to the field under the cursor, or else to the one that typing starts.
    pub(super) fn enter_field(&mut self) {
        if matches!(self.overlay, Some(Overlay::Help(_) | Overlay::Reader | Overlay::Collapsed)) {
            self.set_overlay(None);
        }
        match self.list().current() {
            _ if self.slot().is_some() || self.sitting.is_over() => {}
            row if row.is_field() => self.list_mut().editing = true,
            _ if self.overlay.is_some() => self.list_mut().move_to_row(Row::Reason),
            Row::Cancel => self.ask_to_cancel(Row::Reason),
            _ => {
                let row = self.typing_row();
                self.list_mut().move_to_row(row);
            }
        }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        if text.is_empty() || (text == " " && !self.is_typing()) {
            return;
        }
        self.enter_field();
        self.edit(|editor| editor.insert(text));
        match self.slot() {
            Some(slot @ Slot::Filter(_)) if text.contains('\n') || self.text(slot).len() > LONGEST_FILTER => {
                self.use_filter();
            }
            _ => self.complete(),
        }
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        match clean_paste(pasted) {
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
        let before = self.text(slot).len();
        let editor = self.editor(slot);
        change(editor);
        if editor.text().len() > limits::TEXT_BYTES {
            editor.apply(Edit::Undo);
            self.notice = Some(TooLong.to_string());
            return;
        }
        let text = editor.text().to_owned();
        let draft = &mut self.sitting.draft;
        let stored = match slot {
            Slot::Filter(question) if text.len() != before => {
                self.pages[question].refilter(&mut self.filter);
                self.scroll = 0;
                Ok(())
            }
            // Moving the caret through a default leaves it a default.
            _ if slot.stored(draft).is_none_or(|stored| stored == text) => Ok(()),
            Slot::Text(question) => {
                let page = &mut self.pages[question];
                let typed = calendar::rules(page.question()).and_then(|(format, _)| format.parse(&text));
                page.day = typed.map(|typed| typed.date()).or(page.day);
                draft.set_text(question, &text)
            }
            Slot::Note(question) => draft.set_note(question, &text),
            Slot::OptionNote(question, index) => {
                let page = &self.pages[question];
                let position = page.highlighted().filter(|position| page.options()[*position].index == index);
                let position = position.or_else(|| page.options().iter().position(|option| option.index == index));
                position.map_or(Ok(()), |at| draft.set_option_note(question, page.options().pick(at), &text))
            }
            Slot::RoundNote | Slot::Filter(_) | Slot::Reason => draft.set_round_note(&text),
        };
        self.notice = stored.err().map(|error| error.to_string());
    }

    /// Offers paths for the `@` word at the caret.
    pub(super) fn complete(&mut self) {
        let slot = self.slot().filter(|slot| !matches!(slot, Slot::Filter(_)));
        let query = slot.and_then(|slot| paths::mention(self.editor(slot).before_caret()).map(str::to_owned));
        let found = query.map(|query| self.paths.matches(&query));
        let found = found.filter(|paths| paths.as_ref().is_none_or(|paths| !paths.is_empty()));
        self.completion = found.map(|paths| Completion { paths, chosen: None });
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
        if !self.is_in_field() {
            self.use_filter();
        }
        if matches!(self.slot(), Some(Slot::Filter(_))) {
            let row = self.typing_row();
            self.list_mut().move_to_row(row);
        }
        self.enter_field();
        self.in_external_editor = self.slot();
        self.request = self.in_external_editor.map(|slot| Request::Edit(self.text(slot).to_owned()));
    }

    /// What came of a [`Request::Edit`]: the text as it was saved, or why there is none.
    pub fn edited(&mut self, result: Result<String, String>) {
        let Some(slot) = self.in_external_editor.take() else { return };
        match result.map(|text| clean_paste(&text)) {
            // Editors end a file with a line break.
            Ok(text) => self.edit_slot(slot, |editor| editor.set_text(text.strip_suffix('\n').unwrap_or(&text))),
            Err(why) => self.notice = Some(clean_paste(&why)),
        }
        self.save();
    }
}
