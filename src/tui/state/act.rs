//! When each action can be done, and what it does. Keys, hints and the help all ask `can`.

use jiff::{Span, ToSpan};

use super::{App, List, Overlay, Page, Request, Row, Slot, calendar};
use crate::source::Status;
use crate::tui::keymap::{ACTIONS, Action, Edit};

impl App {
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        let moves = matches!(action, Up | Down | PageUp | PageDown | ScrollUp | ScrollDown | First | Last);
        match (&self.overlay, action) {
            (_, Edit(self::Edit::LineStart | self::Edit::LineEnd) | NewLine) => self.is_in_field(),
            (_, Edit(self::Edit::Undo | self::Edit::Redo)) => self.slot().is_some(),
            (_, Edit(_)) => self.is_typing(),
            (Some(Overlay::ClosingNotice), _) => moves || matches!(action, Enter | Back | Cancel),
            (Some(Overlay::Collapsed), _) => matches!(action, Collapse | Enter | Back | Next | Cancel),
            (Some(Overlay::Reader), _) => moves || matches!(action, Read | Enter | Back | Cancel | Collapse),
            (Some(Overlay::Help(_)), _) => moves || matches!(action, Help | Enter | Back | Cancel),
            (Some(Overlay::Cancel(_)), Left | Right) => self.is_typing(),
            (Some(Overlay::Cancel(_)), _) => matches!(action, Up | Down | Enter | Back | Cancel | Editor),
            (None, Toggle) => matches!(self.list().current(), Row::Option(_) | Row::Calendar),
            (None, OptionNote) => self.focus().and_then(Page::highlighted).is_some(),
            (None, SelectAll) => self.focus().is_some_and(Page::is_multi) && !self.is_in_field(),
            (None, Next) => self.at.is_some() || !self.offered_paths().is_empty(),
            (None, Previous) => self.previous_tab().is_some(),
            (None, Restore) => self.sitting.can_restore(),
            (None, Settings) => self.has_settings,
            (None, _) => true,
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        if self.act_on_paths(action) {
            return;
        }
        match action {
            Action::Edit(edit) => {
                self.edit(|editor| editor.apply(edit));
                if edit == Edit::DeleteBack {
                    self.complete();
                }
            }
            Action::NewLine => self.type_text("\n"),
            Action::Editor => self.open_editor(),
            Action::Up | Action::Down => self.step(action == Action::Down),
            Action::Left | Action::Right => self.sideways(action == Action::Right),
            Action::PageUp | Action::PageDown => self.turn_page(action == Action::PageDown),
            Action::ScrollUp | Action::ScrollDown => self.scroll_text(action == Action::ScrollDown),
            Action::First | Action::Last => self.jump(action == Action::Last),
            Action::Enter => self.enter(),
            Action::Toggle => self.toggle(),
            Action::SelectAll => self.select_all(),
            Action::Note => {
                let row = if self.at.is_some() { Row::Note } else { Row::RoundNote };
                self.list_mut().move_to_row(row);
            }
            Action::OptionNote => self.list_mut().editing ^= true,
            Action::Next if self.overlay.is_some() => self.set_overlay(None),
            Action::Next => self.go_to(self.next_tab()),
            Action::Previous => self.go_to(self.previous_tab()),
            Action::Send => self.send(),
            Action::Recommend => self.recommend(),
            Action::Restore => self.restore(),
            Action::Back => self.back(),
            Action::Cancel => match self.overlay {
                Some(Overlay::ClosingNotice) => self.set_overlay(None),
                Some(Overlay::Cancel(_)) => self.confirm_cancel(),
                _ => self.cancel(),
            },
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
        let offered =
            actions.filter(|action| !matches!(action, Action::Settings | Action::Restore) || self.can(*action));
        List::new(offered.map(|action| Row::Action(action, self.can(action))).collect(), Vec::new())
    }

    /// Whether the overlay is a text that scrolls, with no rows.
    fn is_reading(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Reader | Overlay::ClosingNotice))
    }

    pub(super) fn move_cursor(&mut self, place: usize) {
        self.list_mut().move_to(place);
        self.scroll = 0;
        self.focus().into_iter().for_each(Page::load_more_at_end);
    }

    fn step(&mut self, down: bool) {
        if self.is_reading() {
            return self.scroll_by(1, down);
        }
        let field = self.slot().filter(|_| self.is_in_field());
        if field.is_some_and(|slot| self.editor(slot).step_row(down)) || self.move_week(down) {
            return;
        }
        let list = self.list();
        self.move_cursor((list.cursor + if down { 1 } else { list.len() - 1 }) % list.len());
    }

    fn sideways(&mut self, right: bool) {
        let in_text = self.slot().is_some_and(|slot| !self.text(slot).is_empty());
        let node = self.focus().filter(|page| page.folds() && !page.list.editing).and_then(Page::highlighted);
        match (self.at, node) {
            _ if in_text => self.edit(|editor| editor.step(right)),
            _ if self.overlay.is_some() || self.move_day(1.day(), right) => {}
            (Some(at), Some(position)) => self.pages[at].fold(position, right),
            _ if right && self.can(Action::Next) => self.act(Action::Next),
            _ if !right && self.can(Action::Previous) => self.act(Action::Previous),
            _ => {}
        }
    }

    fn jump(&mut self, to_end: bool) {
        if self.is_reading() {
            self.scroll_by(usize::MAX, to_end);
        } else {
            self.move_cursor(if to_end { self.list().body.len().saturating_sub(1) } else { 0 });
        }
    }

    fn turn_page(&mut self, down: bool) {
        match self.metrics.rows_in_view {
            Some(rows) if !self.is_reading() && self.list().current() != Row::Calendar => self.move_rows(rows, down),
            _ => self.scroll_text(down),
        }
    }

    /// Scrolls what most needs it: the calendar under the cursor, a preview, text that is cut short, or the list.
    fn scroll_text(&mut self, down: bool) {
        if self.move_day(1.month(), down) {
        } else if self.metrics.scroll_limit > 0 {
            self.scroll_by(self.metrics.scroll_step, down);
        } else if self.metrics.text_is_cut && self.overlay.is_none() {
            self.set_overlay(Some(Overlay::Reader));
        } else if let Some(rows) = self.metrics.rows_in_view {
            self.move_rows(rows, down);
        }
    }

    fn scroll_by(&mut self, lines: usize, down: bool) {
        let moved = if down { self.scroll.saturating_add(lines) } else { self.scroll.saturating_sub(lines) };
        self.scroll = moved.min(self.metrics.scroll_limit);
    }

    fn move_rows(&mut self, rows: usize, down: bool) {
        let List { cursor, body, .. } = self.list();
        let last = body.len().saturating_sub(1).max(*cursor);
        self.move_cursor(if down { (cursor + rows).min(last) } else { cursor.saturating_sub(rows) });
    }

    /// Moves the calendar's cursor, if the cursor is there.
    fn move_day(&mut self, span: Span, forward: bool) -> bool {
        let Some(at) = self.at.filter(|_| self.overlay.is_none() && self.list().current() == Row::Calendar) else {
            return false;
        };
        let page = &mut self.pages[at];
        page.day = page.day.map(|day| calendar::moved(page.question(), day, if forward { span } else { -span }));
        true
    }

    /// Up and Down leave the calendar at the edge of the month, as they leave a field.
    fn move_week(&mut self, down: bool) -> bool {
        let stays = self.focus().and_then(|page| page.day.map(|day| (page, day))).is_some_and(|(page, day)| {
            let moved = calendar::moved(page.question(), day, if down { 1.week() } else { -1.week() });
            moved != day && moved.month() == day.month()
        });
        stays && self.move_day(1.week(), down)
    }

    fn fill_day(&mut self) {
        let Some((at, page)) = self.at.zip(self.page()) else { return };
        if let Some(text) = page.day.and_then(|day| calendar::text_for(page.question(), day, self.text(Slot::Text(at))))
        {
            self.edit_slot(Slot::Text(at), |editor| editor.set_text(&text));
        }
    }

    /// Picks the option in a single choice, and toggles it in a multi.
    pub(super) fn select(&mut self, position: usize) {
        let Some(at) = self.at else { return };
        let pick = self.pages[at].options().pick(position);
        if self.pages[at].is_multi() {
            self.sitting.draft.toggle(at, pick);
        } else {
            self.sitting.draft.pick(at, pick);
        }
    }

    fn toggle(&mut self) {
        match self.at.zip(self.focus().and_then(Page::highlighted)) {
            Some((at, position)) => self.sitting.draft.toggle(at, self.pages[at].options().pick(position)),
            None => self.fill_day(),
        }
    }

    /// All the matches of a filter; without one, all the options, folded away or not.
    fn select_all(&mut self) {
        let Some((at, page)) = self.at.zip(self.page()) else { return };
        let matches = page.list.body.iter().filter_map(|row| if let Row::Option(at) = row { Some(*at) } else { None });
        let positions: Vec<_> =
            if page.is_filtered() { matches.collect() } else { (0..page.options().len()).collect() };
        let picks = positions.into_iter().map(|position| page.options().pick(position)).collect();
        self.sitting.draft.toggle_all(at, picks);
    }

    fn back(&mut self) {
        // An empty field that is the whole question has nothing to keep and nowhere to return to.
        let is_bare =
            self.list().cursor == 0 && matches!(self.slot(), Some(slot @ Slot::Text(_)) if self.text(slot).is_empty());
        match self.at {
            _ if self.overlay.is_some() => self.set_overlay(None),
            _ if self.is_in_field() && !is_bare => self.list_mut().leave_field(),
            Some(at) if !self.pages[at].filter.is_empty() => self.pages[at].clear_filter(&mut self.filter),
            _ => self.cancel(),
        }
    }

    fn enter(&mut self) {
        let row = self.list().current();
        match (&self.overlay, row) {
            (Some(Overlay::ClosingNotice), _) => {
                self.request = self.sitting.parting().map(|parting| Request::Copy(parting.text.clone()));
                self.notice = Some("Copied, if this terminal lets programs set the clipboard.".into());
            }
            (Some(Overlay::Help(_)), Row::Action(_, false)) => self.notice = Some("That does not apply here.".into()),
            (Some(Overlay::Help(_)), Row::Action(action, true)) => {
                self.set_overlay(None);
                if action != Action::Help && self.can(action) {
                    self.act(action);
                }
            }
            (Some(Overlay::Cancel(_)), Row::Cancel | Row::Reason) => self.confirm_cancel(),
            (Some(_), _) => self.set_overlay(None),
            (None, Row::Answer(question)) => self.go_to(Some(question)),
            (None, Row::Send) => self.send(),
            (None, Row::Elaborate) => self.elaborate(),
            (None, Row::Cancel) => self.ask_to_cancel(Row::Reason),
            (None, Row::RoundNote) => self.review.leave_field(),
            (None, _) => self.at.into_iter().for_each(|at| self.enter_on_question(at, row)),
        }
    }

    fn enter_on_question(&mut self, at: usize, row: Row) {
        let page = &mut self.pages[at];
        let loader = page.remote.as_ref().map(|(loader, _)| loader);
        match (row, loader) {
            (Row::Option(_), _) if page.list.editing => page.list.leave_field(),
            (Row::Option(position), _) if page.is_multi() => {
                page.clear_filter(&mut self.filter);
                self.select(position);
            }
            (Row::Option(position), _) => {
                self.select(position);
                self.go_on();
            }
            (Row::Refuse, Some(loader)) => {
                loader.refuse();
                self.follow_loader();
                let row = self.typing_row();
                self.list_mut().move_to_row(row);
            }
            (Row::Agree, Some(loader)) => loader.agree(),
            (Row::Status, Some(loader)) if matches!(page.status(), Some(Status::Failed(_))) => loader.retry(),
            (Row::Status, Some(loader)) => loader.more(),
            (Row::UseFilter, _) => {
                self.use_filter();
                if self.draft().takes_text(at) && !self.pages[at].is_multi() {
                    self.go_on();
                }
            }
            (Row::Calendar, _) => {
                let has_time = calendar::rules(page.question()).is_some_and(|(format, _)| format.has_time());
                self.fill_day();
                if has_time { self.list_mut().move_to_row(Row::Text) } else { self.go_on() }
            }
            (Row::Text, _) if page.is_textarea() => {
                self.enter_field();
                self.type_text("\n");
            }
            (Row::Continue, _) => self.go_on(),
            _ if self.sitting.draft.entry(at).has_answer() => self.go_on(),
            _ if page.list.cursor > 0 => page.list.leave_field(),
            _ if page.question().required => page.checked = true,
            _ => {
                let skip = self.key_for(Action::Next).map(|key| format!(", or press {key} to leave it blank"));
                self.notice = Some(format!("Type an answer{}.", skip.unwrap_or_default()));
            }
        }
    }
}
