//! When each action can be done, and the intent that it stands for. Keys, hints and the list of actions all ask `can`.

use super::{App, Overlay, Request};
use crate::form::Picking;
use crate::session::{Dialog, Effect, EnterAction, Intent, Leave, Slot, Stop, Target};
use crate::tui::key::Key;
use crate::tui::keymap::{Action, TextEdit};

impl App {
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        let moves = matches!(action, Up | Down | PageUp | PageDown | ScrollUp | ScrollDown | First | Last);
        let erases = matches!(action, Edit(TextEdit::DeleteBack | TextEdit::DeleteWord | TextEdit::DeleteToStart));
        match (&self.overlay, action) {
            (_, Edit(_) | Left | Right) if self.is_searching() => true,
            (Some(Overlay::Reader), _) if self.reader().is_some() => self.can_in_file(action),
            (Some(Overlay::Reader), Find) => true,
            (Some(Overlay::Reader), FindNext | FindPrevious) => self.search.is_some(),
            _ if action.is_for_reader() || action == Dismiss => false,
            (Some(Overlay::Closing(_)), _) => moves || matches!(action, Enter | Back | Cancel),
            (Some(Overlay::Collapsed), _) => matches!(action, Collapse | Enter | Back | Next | Cancel),
            (Some(Overlay::Browser), _) => matches!(action, Browser | Enter | Back | Cancel),
            (Some(Overlay::Reader), _) => moves || matches!(action, Read | Enter | Back | Cancel | Collapse),
            (Some(Overlay::Actions(_)), _) => moves || erases || matches!(action, Help | Enter | Back | Cancel),
            // In an empty field the key is free to ask for an explanation.
            (None, Edit(TextEdit::LineEnd)) if self.session.is_at_empty_answer() => false,
            (None, Edit(TextEdit::LineStart | TextEdit::LineEnd) | NewLine) => self.is_in_field() || self.is_in_line(),
            (None, Edit(TextEdit::Undo)) => self.slot().is_some() || self.session.can_undo(),
            (None, Edit(TextEdit::Redo)) => self.slot().is_some(),
            (None, Edit(_)) => self.is_typing(),
            (None, _) => match self.session.dialog() {
                Some(Dialog::Cancel) => matches!(action, Up | Down | Left | Right | Enter | Back | Cancel | Editor),
                Some(Dialog::Explain) if action == Next => !self.offered_paths().is_empty(),
                Some(Dialog::Explain) => {
                    moves || matches!(action, Left | Right | Enter | Back | Cancel | Editor | PasteImage)
                }
                None => self.can_in_form(action),
            },
        }
    }

    fn can_in_form(&self, action: Action) -> bool {
        use Action::*;
        let (stop, picking) = (self.session.cursor().stop, self.question().map(|question| question.picking()));
        match action {
            Explain | PasteImage | Browser => self.session.has_agent(),
            Jump => matches!(stop, Stop::Row(_)) && !self.is_in_field(),
            MoveUp | MoveDown => {
                picking == Some(Picking::InOrder) && matches!(stop, Stop::Option(_)) && !self.is_in_field()
            }
            Toggle => matches!(stop, Stop::Option(_) | Stop::Row(_) | Stop::Calendar),
            Note | OptionNote if !self.session.round().takes_notes() => false,
            OptionNote => matches!(stop, Stop::Option(_) | Stop::Row(_)),
            SelectAll => {
                matches!(picking, Some(Picking::Several | Picking::InOrder | Picking::OnePerRow)) && !self.is_in_field()
            }
            Next => self.session.next_place().is_some() || !self.offered_paths().is_empty(),
            Previous => self.session.previous_place().is_some(),
            Restore | Afresh => self.session.can_restore(),
            NextRound => self.session.is_in_inbox(),
            Chat => self.session.can_chat(),
            Later => self.session.can_leave_for_later(),
            Settings => self.has_settings,
            _ => true,
        }
    }

    /// What the key does now. In a text, a character is only ever text.
    pub fn meaning(&self, key: Key) -> Option<Action> {
        match (key.text(), &self.overlay) {
            (Some(_), Some(Overlay::Actions(_))) => return None,
            (Some(_), _) if self.is_typing() && !self.has_moved_by_letter => return None,
            (Some('q'), Some(Overlay::Reader)) if self.file_under_cursor().is_none() => return Some(Action::Back),
            (Some(' '), Some(Overlay::Reader)) => return Some(Action::PageDown),
            _ => {}
        }
        let possible = || self.keys.actions(key).filter(|action| self.can(*action));
        // After a row's number, these keys act on the list and not on so short a text.
        let is_for_list = |action: &Action| matches!(action, Action::SelectAll | Action::Explain | Action::Jump);
        // Beside a text that scrolls, the key that scrolls it must not erase what is being written.
        let scrolls =
            |action: &Action| *action == Action::ScrollUp && self.metrics.scroll_limit > 0 && !self.is_searching();
        possible()
            .find(|action| (self.is_in_line() && is_for_list(action)) || (self.is_typing() && scrolls(action)))
            .or_else(|| possible().next())
    }

    /// The key to name for an action, if one does it now.
    pub fn key_for(&self, action: Action) -> Option<Key> {
        self.keyboard.arriving(self.keys.keys(action)).find(|key| self.meaning(*key) == Some(action))
    }

    pub(super) fn act(&mut self, action: Action) {
        if self.act_on_paths(action)
            || self.act_on_search(action)
            || self.act_on_list_of_actions(action)
            || self.act_in_file(action)
        {
            return;
        }
        if matches!(self.overlay, Some(Overlay::Reader | Overlay::Closing(_))) && self.scroll_reader(action) {
            return;
        }
        match (&self.overlay, action) {
            (Some(Overlay::Closing(notice)), Action::Enter) => {
                self.request = Some(Request::Copy(notice.text.clone()));
                self.notice = Some(t!("copied-if-allowed").into());
            }
            (Some(Overlay::Reader), Action::Collapse) => self.set_overlay(Some(Overlay::Collapsed)),
            (Some(Overlay::Reader | Overlay::Actions(_) | Overlay::Collapsed), Action::Cancel) => {
                self.set_overlay(None);
                self.send(Intent::Close(Leave::Quit));
            }
            (Some(_), _) => self.set_overlay(None),
            (None, _) => match self.intent_for(action) {
                Some(intent) => _ = self.send(intent),
                None => self.act_in_terminal(action),
            },
        }
    }

    /// `None` for an action that is more than an intent, or is the terminal's own.
    fn intent_for(&self, action: Action) -> Option<Intent> {
        let (place, on_calendar) = (self.session.place(), self.session.cursor().stop == Stop::Calendar);
        Some(match action {
            Action::Toggle if !on_calendar => Intent::Toggle,
            Action::SelectAll => Intent::SelectAll(place.question()?),
            Action::Note => Intent::Focus(Target::new(place, place.question().map_or(Stop::RoundNote, |_| Stop::Note))),
            Action::OptionNote => Intent::NoteOnOption,
            Action::Next => Intent::Next,
            Action::Previous => Intent::Previous,
            Action::Explain => Intent::AskWhatToExplain,
            Action::Jump => Intent::Jump(self.metrics.top_row),
            Action::MoveUp | Action::MoveDown => Intent::Shift { down: action == Action::MoveDown },
            Action::Send => Intent::Send,
            Action::Recommend => Intent::Recommend,
            Action::Restore => Intent::Restore,
            Action::Afresh => Intent::DeclineRestore,
            Action::Cancel => Intent::Close(Leave::Quit),
            Action::NextRound => Intent::Close(Leave::Next),
            Action::Chat => Intent::Chat,
            Action::Later => Intent::Later,
            Action::Edit(TextEdit::Undo) if self.session.can_undo() => Intent::Undo,
            _ => return None,
        })
    }

    fn act_in_terminal(&mut self, action: Action) {
        match action {
            Action::Enter => self.enter(),
            Action::Toggle => self.fill_day(),
            Action::Back if self.send(Intent::Back) == Effect::Unused => _ = self.send(Intent::Close(Leave::Back)),
            Action::Edit(edit) => {
                self.edit(|editor| editor.apply(edit));
                if edit == TextEdit::DeleteBack {
                    self.complete();
                }
            }
            Action::NewLine => self.type_text("\n"),
            Action::Up | Action::Down => self.step(action == Action::Down),
            Action::Left | Action::Right => self.sideways(action == Action::Right),
            Action::PageUp | Action::PageDown if self.pages_message() => self.page_message(action == Action::PageDown),
            Action::PageUp | Action::PageDown => self.turn_page(action == Action::PageDown),
            Action::ScrollUp | Action::ScrollDown => self.scroll_text(action == Action::ScrollDown),
            Action::First | Action::Last => self.go_to_end(action == Action::Last),
            Action::PasteImage => self.clipboard.start_reading(),
            Action::Editor => self.open_editor(),
            Action::Browser => {
                self.set_overlay(Some(Overlay::Browser));
                self.browser.start(&mut self.session);
            }
            Action::Collapse => self.open_overlay(Overlay::Collapsed),
            Action::Read => self.open_reader(),
            Action::Help => {
                self.send(Intent::OtherKey);
                self.set_overlay(Some(Overlay::Actions(self.list_actions())));
            }
            Action::Settings => self.request = Some(Request::Settings),
            _ => {}
        }
    }

    pub(super) fn open_overlay(&mut self, overlay: Overlay) {
        self.send(Intent::OtherKey);
        self.set_overlay(Some(overlay));
    }

    /// While paths are on offer, some actions are theirs. Any other puts them away.
    fn act_on_paths(&mut self, action: Action) -> bool {
        let count = self.offered_paths().len();
        match (action, self.completion.as_mut().filter(|_| count > 0)) {
            (Action::Next, Some(_)) => self.accept_path(),
            (Action::Enter, Some(completion)) if completion.chosen.is_some() => self.accept_path(),
            (Action::Down, Some(offer)) => offer.chosen = Some(offer.chosen.map_or(0, |at| (at + 1) % count)),
            (Action::Up, Some(offer)) => offer.chosen = Some((offer.chosen.unwrap_or(0) + count - 1) % count),
            (Action::Back, Some(_)) => self.completion = None,
            _ => {
                self.completion = None;
                return false;
            }
        }
        true
    }

    fn enter(&mut self) {
        if self.session.cursor().stop == Stop::Calendar {
            self.fill_day();
        }
        match self.session.enter_action() {
            EnterAction::NewLine if !self.types_at_end() => self.type_text("\n"),
            EnterAction::ShowLines(question, owner, lines) => {
                if self.send(Intent::Enter) == Effect::Done {
                    self.show_lines(question, owner, lines);
                }
            }
            _ => _ = self.send(Intent::Enter),
        }
    }

    /// Whether the caret is in the line of a short list or a table.
    pub fn is_in_line(&self) -> bool {
        matches!(self.slot(), Some(Slot::Line(question)) if self.session.line(question).is_some())
    }
}
