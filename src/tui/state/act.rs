//! When each action can be done, and what it does. Keys, hints and the help all ask `can`.

use super::{App, List, Overlay, Page, Request, Row, calendar};
use crate::form::{OptionIndex, Question, QuestionIndex};
use crate::session::{Cursor, Edit, Leave, Load, Session, Slot};
use crate::source::Status;
use crate::tui::key::Key;
use crate::tui::keymap::{ACTIONS, Action, TextEdit};

impl App {
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        let moves = matches!(action, Up | Down | PageUp | PageDown | ScrollUp | ScrollDown | First | Last);
        match (&self.overlay, action) {
            (_, Edit(_) | Left | Right) if self.is_searching() => true,
            (Some(Overlay::Reader), Find) => true,
            (Some(Overlay::Reader), FindNext | FindPrevious) => self.search.is_some(),
            (_, Find | FindNext | FindPrevious) => false,
            // In an empty field the key is free to ask for an explanation.
            (_, Edit(TextEdit::LineEnd)) if self.is_at_empty_answer() => false,
            (_, Edit(TextEdit::LineStart | TextEdit::LineEnd) | NewLine) => self.is_in_field(),
            (_, Edit(TextEdit::Undo | TextEdit::Redo)) => self.slot().is_some(),
            (_, Edit(_)) => self.is_typing(),
            (Some(Overlay::Closing(_)), _) => moves || matches!(action, Enter | Back | Cancel),
            (Some(Overlay::Collapsed), _) => matches!(action, Collapse | Enter | Back | Next | Cancel),
            (Some(Overlay::Browser), _) => matches!(action, Browser | Enter | Back | Cancel),
            (Some(Overlay::Reader), _) => moves || matches!(action, Read | Enter | Back | Cancel | Collapse),
            (Some(Overlay::Help(_)), _) => moves || matches!(action, Help | Enter | Back | Cancel),
            (Some(Overlay::Cancel(_)), Left | Right) => self.is_typing(),
            (Some(Overlay::Cancel(_)), _) => matches!(action, Up | Down | Enter | Back | Cancel | Editor),
            (Some(Overlay::Explain(_)), _) => {
                moves
                    || matches!(action, Left | Right | Enter | Back | Cancel | Editor | PasteImage)
                    || (action == Next && !self.offered_paths().is_empty())
            }
            (None, Explain | PasteImage | Browser) => self.session.has_agent(),
            (None, Jump) => self.table_row().is_some() && !self.is_in_field(),
            (None, MoveUp | MoveDown) => self.is_on_ranked_list(),
            (None, Toggle | OptionNote) if self.table_row().is_some() => true,
            (None, SelectAll) if self.table_row().is_some() => !self.is_in_field(),
            (None, Toggle) => matches!(self.list().current(), Row::Option(_) | Row::Calendar),
            (None, OptionNote) => self.focus().and_then(Page::highlighted).is_some(),
            (None, SelectAll) => self.question().is_some_and(Question::is_multi) && !self.is_in_field(),
            (None, Next) => self.at.is_some() || !self.offered_paths().is_empty(),
            (None, Previous) => self.previous_tab().is_some(),
            (None, Restore | Afresh) => self.session.offer().is_some(),
            (None, NextRound) => self.session.is_in_inbox(),
            (None, Dismiss) => false,
            (None, Later) => self.session.can_postpone(),
            (None, Settings) => self.has_settings,
            (None, _) => true,
        }
    }

    /// What the key does now. In a text, a character is only ever text.
    pub fn meaning(&self, key: Key) -> Option<Action> {
        match (key.text(), &self.overlay) {
            (Some(_), _) if self.is_typing() => return None,
            (Some('q'), Some(Overlay::Reader)) => return Some(Action::Back),
            (Some(' '), Some(Overlay::Reader)) => return Some(Action::PageDown),
            _ => {}
        }
        self.keys.actions(key).find(|action| self.can(*action))
    }

    /// The key to name for an action, if one does it now.
    pub fn key_for(&self, action: Action) -> Option<Key> {
        let arrives = |key: &Key| !self.taken_keys.iter().any(|name| key.is(name));
        self.keys.keys(action).filter(arrives).find(|key| self.meaning(*key) == Some(action))
    }

    pub(super) fn act(&mut self, action: Action) {
        if self.act_on_paths(action)
            || self.act_on_search(action)
            || self.act_on_table(action)
            || self.act_on_ranking(action)
        {
            return;
        }
        match action {
            Action::Edit(edit) => {
                self.edit(|editor| editor.apply(edit));
                if edit == TextEdit::DeleteBack {
                    self.complete();
                }
            }
            Action::NewLine => self.type_text("\n"),
            Action::Editor => self.open_editor(),
            Action::Up | Action::Down => self.step(action == Action::Down),
            Action::Left | Action::Right => self.sideways(action == Action::Right),
            Action::PageUp | Action::PageDown if self.pages_message() => self.page_message(action == Action::PageDown),
            Action::PageUp | Action::PageDown => self.turn_page(action == Action::PageDown),
            Action::ScrollUp | Action::ScrollDown => self.scroll_text(action == Action::ScrollDown),
            Action::First | Action::Last => self.jump(action == Action::Last),
            Action::Enter => self.enter(),
            Action::Toggle => self.toggle(),
            Action::SelectAll => {
                if let Some(at) = self.at {
                    self.apply(Edit::SelectAll(at));
                }
            }
            Action::Note => self.move_cursor_to(if self.at.is_some() { Row::Note } else { Row::RoundNote }),
            Action::OptionNote => {
                let was_editing = self.list().editing;
                self.move_cursor(self.list().cursor);
                self.list_mut().editing = !was_editing;
            }
            Action::Next if self.overlay.is_some() => self.set_overlay(None),
            Action::Next => self.go_to(self.next_tab()),
            Action::Previous => self.go_to(self.previous_tab()),
            Action::Explain => self.ask_what_to_explain(),
            Action::PasteImage => self.paste_image(),
            Action::Find | Action::FindNext | Action::FindPrevious => {}
            Action::Jump | Action::MoveUp | Action::MoveDown => {}
            Action::Browser if self.overlay.is_some() => self.set_overlay(None),
            Action::Browser => {
                self.set_overlay(Some(Overlay::Browser));
                self.browser.start(&mut self.session);
            }
            Action::Send => self.end(Session::send),
            Action::Recommend => self.change_all(Edit::Recommend, None),
            Action::Restore => self.change_all(Edit::Restore, Some(QuestionIndex::FIRST)),
            Action::Afresh => self.apply(Edit::DeclineRestore),
            Action::Back => self.back(),
            Action::Cancel => match self.overlay {
                Some(Overlay::Closing(_) | Overlay::Browser) => self.set_overlay(None),
                _ if self.session.outlasts_form() => self.end(|session| session.leave_waiting(Leave::Quit)),
                Some(Overlay::Cancel(_)) => self.confirm_cancel(),
                _ => self.cancel(),
            },
            Action::NextRound => self.end(|session| session.leave_waiting(Leave::Next)),
            Action::Dismiss => {}
            Action::Later => self.end(Session::later),
            Action::Collapse => self.set_overlay((!self.is_collapsed()).then_some(Overlay::Collapsed)),
            Action::Read => self.set_overlay(self.overlay.is_none().then_some(Overlay::Reader)),
            Action::Help => self.set_overlay(self.overlay.is_none().then(|| Overlay::Help(self.help()))),
            Action::Settings => self.request = Some(Request::Settings),
        }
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

    fn help(&self) -> List {
        let actions = ACTIONS.iter().map(|row| row.action);
        let offered = actions.filter(|action| {
            use Action::*;
            !(matches!(action, Settings | Restore | Afresh | NextRound | Dismiss | Jump | MoveUp | MoveDown)
                || action.is_search())
                || self.can(*action)
        });
        List::new(offered.map(|action| Row::Action(action, self.can(action))).collect(), Vec::new())
    }

    pub fn option_under_cursor(&self) -> Option<(QuestionIndex, OptionIndex)> {
        Some((self.at?, self.options()?.options()[self.focus()?.highlighted()?].index))
    }

    fn toggle(&mut self) {
        match self.option_under_cursor() {
            Some((at, option)) => self.apply(Edit::Toggle(at, option)),
            None => self.fill_day(),
        }
    }

    /// Whether the caret is in a field that is the whole question, and empty.
    pub fn is_at_empty_answer(&self) -> bool {
        self.list().cursor == 0
            && matches!(self.slot(), Some(slot @ Slot::Text(_)) if self.session.text(slot).is_empty())
    }

    fn back(&mut self) {
        let is_empty = |slot| self.session.text(slot).is_empty();
        match self.at {
            _ if self.overlay.is_some() => self.set_overlay(None),
            // An empty answer has nothing to keep and nowhere to return to.
            _ if self.is_in_field() && !self.is_at_empty_answer() => self.leave_field(),
            Some(at) if !is_empty(Slot::Filter(at)) => self.edit_slot(Slot::Filter(at), |editor| editor.set_text("")),
            _ if self.session.outlasts_form() => self.end(|session| session.leave_waiting(Leave::Back)),
            _ => self.cancel(),
        }
    }

    pub(super) fn leave_field(&mut self) {
        // The cursor stays on an own answer, so that Enter takes that and not the option that it was typed from.
        match self.slot() {
            Some(slot @ Slot::Text(_)) if !self.session.text(slot).is_empty() => self.list_mut().editing = false,
            _ => self.list_mut().leave_field(),
        }
        if let Some(at) = self.at {
            self.apply(Edit::MoveCursor(at));
        }
    }

    fn enter(&mut self) {
        let row = self.list().current();
        match (&self.overlay, self.at) {
            (Some(Overlay::Closing(notice)), _) => {
                self.request = Some(Request::Copy(notice.text.clone()));
                self.notice = Some("Copied, if this terminal lets programs set the clipboard.".into());
            }
            (Some(Overlay::Help(_)), _) => self.run_from_help(row),
            (Some(Overlay::Cancel(_)), _) if row == Row::Later => self.end(Session::later),
            (Some(Overlay::Cancel(_)), _) if row != Row::Keep => self.confirm_cancel(),
            (Some(Overlay::Explain(_)), about) => self.end(|session| session.ask_to_explain(about)),
            (Some(_), _) => self.set_overlay(None),
            (None, _) if row == Row::Explain => self.ask_what_to_explain(),
            (None, None) => self.enter_on_review(row),
            (None, Some(at)) if self.options().is_some() => self.enter_on_choice(at, row),
            (None, Some(at)) => self.enter_on_field(at, row),
        }
    }

    fn run_from_help(&mut self, row: Row) {
        let Row::Action(action, true) = row else { return self.notice = Some("That does not apply here.".into()) };
        self.set_overlay(None);
        if action != Action::Help && self.can(action) {
            self.act(action);
        }
    }

    fn enter_on_review(&mut self, row: Row) {
        match row {
            Row::Answer(question) => {
                self.session.change_from_review();
                self.show(Some(question));
            }
            Row::Send => self.end(Session::send),
            Row::Later => self.end(Session::later),
            Row::Image(place) => self.detach(place),
            Row::Cancel => self.ask_to_cancel(Row::Reason),
            _ => self.leave_field(),
        }
    }

    fn enter_on_choice(&mut self, at: QuestionIndex, row: Row) {
        let has_failed = self.options().is_some_and(|list| matches!(list.status(), Some(Status::Failed(_))));
        let has_something = self.draft().entry(at).has_answer() || self.named_option().is_some();
        match (row, self.option_under_cursor()) {
            (Row::Option(_), _) if self.list().editing => self.leave_field(),
            (_, Some((_, option))) => self.take(at, Cursor::Option(option)),
            (Row::UseFilter, _) => self.take(at, Cursor::Filter),
            (Row::Refuse, _) => {
                self.apply(Edit::Load(at, Load::Refuse));
                let has_filter = self.list().place(Row::UseFilter).is_some();
                self.move_cursor_to(if has_filter { Row::UseFilter } else { Row::Text });
            }
            (Row::Agree, _) => self.apply(Edit::Load(at, Load::Agree)),
            (Row::Status, _) => self.apply(Edit::Load(at, if has_failed { Load::Retry } else { Load::More })),
            (Row::Text | Row::Note, _) if !has_something => self.leave_field(),
            _ => self.take(at, Cursor::Field),
        }
    }

    fn enter_on_field(&mut self, at: QuestionIndex, row: Row) {
        let question = &self.form[at];
        match row {
            Row::Calendar => {
                let has_time = calendar::rules(question).is_some_and(|(format, _)| format.has_time());
                self.fill_day();
                if has_time { self.move_cursor_to(Row::Text) } else { self.take(at, Cursor::Field) }
            }
            Row::Text if question.is_textarea() => self.type_text("\n"),
            _ if row == Row::Continue || self.draft().entry(at).has_answer() => self.take(at, Cursor::Field),
            Row::Note => self.leave_field(),
            _ if question.required => self.take(at, Cursor::Field),
            _ => {
                let skip = self.key_for(Action::Next).map(|key| format!(", or press {key} to leave it blank"));
                self.notice = Some(format!("Type an answer{}.", skip.unwrap_or_default()));
            }
        }
    }
}
