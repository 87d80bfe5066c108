//! Turns what the page reports into the session's intents.

use std::time::Instant;

use serde::Serialize;

use super::PageState;
use super::changes::TableRows;
use super::edit::{Action, Key, PageEdit, PageSight, QuestionAction};
use super::element::{self, Element};
use super::html::other_text::name_of;
use crate::form::{Input, QuestionIndex};
use crate::session::{
    Arrival, Effect, EnterAction, Intent, Load, Motion, OptionList, Place, Problem, Session, Side, Sight, Slot, Stop,
    Target,
};

/// What the page has to bring into view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scroll {
    Cursor,
    /// The question that the person has come to, from its top.
    Question,
    /// The next screenful.
    Page,
}

impl PageState {
    /// A refusal stays with the session, and shows in the next view.
    pub(super) fn carry_out(&mut self, edit: PageEdit, at: Instant) -> Option<Scroll> {
        // The key or the click was meant for a session that has gone, with its cursor and what it had shown.
        if edit.sight.as_ref().is_some_and(|sight| sight.view < self.first_version) {
            self.session.input(Intent::Arrive(Arrival::Interrupting), at);
        }
        // A key that is set aside must not move the cursor either.
        if let Some(id) = edit.from.filter(|_| !self.session.guards_keys(at)) {
            self.focus(&id, at);
        }
        if matches!(edit.action, Action::Arrive) {
            self.session.input(Intent::Arrive(Arrival::Unasked), at);
        }
        if let Some(measured) = edit.sight {
            self.has_dropped_send &= edit.late;
            self.session.input(Intent::Shown(sight(&self.session, measured)), at);
        }
        let place = self.session.place();
        let intent = self.intent(edit.action, at)?;
        if edit.late && ends_form(&self.session, &intent) {
            self.has_dropped_send = true;
            return None;
        }
        match self.session.input(intent, at) {
            Effect::TurnPage => Some(Scroll::Page),
            Effect::Done if self.session.place() != place => Some(Scroll::Question),
            Effect::Done | Effect::Refused(_) => Some(Scroll::Cursor),
            Effect::Ignored => (self.session.refusal() == Some(&Problem::OutOfView)).then_some(Scroll::Cursor),
            Effect::Unused => None,
        }
    }

    /// Brings the cursor to the element, unless it is there: `Intent::Focus` would end the line and lift a guard.
    fn focus(&mut self, id: &str, at: Instant) {
        let element = Element::named(&self.session, id).filter(|_| id != element::focused(&self.session));
        for intent in element.map(|element| way_to(&self.session, element)).unwrap_or_default() {
            if self.session.input(intent, at) != Effect::Done {
                return;
            }
        }
    }

    /// `None` if nothing is left to do, or the action names something that the form does not have.
    fn intent(&mut self, action: Action, at: Instant) -> Option<Intent> {
        let session = &mut self.session;
        Some(match action {
            Action::Arrive => return None,
            Action::Leave => {
                self.tab.has_left = true;
                return None;
            }
            Action::Review { open } => {
                self.shows_review = open;
                return None;
            }
            Action::Point => Intent::Point,
            Action::Focus { id } => match list_of_ended_line(session, &id) {
                Some(target) => Intent::Focus(target),
                None => {
                    self.focus(&id, at);
                    return None;
                }
            },
            // The page may hear late that a guard has ended.
            Action::Key { key: Key::Next } if !session.guards_keys(at) => Intent::OtherKey,
            Action::Key { key } => key_intent(key, session.question()),
            Action::Type { text } => Intent::Type(text),
            Action::Paste { text } => Intent::Paste(text),
            Action::Jump { row } => Intent::Jump(row),
            Action::Write { id, text, was } => {
                let Element::Field(slot) = Element::named(session, &id)? else { return None };
                Intent::Replace { slot, was, text }
            }
            Action::Click { id } => Intent::Click(target(session, &id)?),
            Action::Press { id } => match session.input(Intent::Focus(target(session, &id)?), at) {
                Effect::Done => Intent::Enter,
                Effect::Refused(_) | Effect::Ignored | Effect::Unused | Effect::TurnPage => return None,
            },
            Action::Recommend => {
                session.input(Intent::Go(Place::Review), at);
                Intent::Recommend
            }
            Action::Undo => Intent::Undo,
            Action::Restore => Intent::Restore,
            Action::Dismiss => Intent::DeclineRestore,
            Action::TakeText { text } => {
                Intent::TakeOtherText(session.other_texts().find(|it| name_of(it) == text)?.clone())
            }
            Action::DropText { text } => {
                Intent::DropOtherText(session.other_texts().find(|it| name_of(it) == text)?.clone())
            }
            Action::Attach { name, bytes } => Intent::Attach { name, bytes },
            Action::Detach { text } => Intent::Detach(self.image(&text)?.path.clone()),
            Action::Send => Intent::Send,
            Action::Later => Intent::Later,
            Action::Explain => Intent::Explain(session.question()),
            // A second click must find the same dialog, and not cancel.
            Action::AskToCancel => Intent::Focus(Target::new(session.place(), Stop::Reason)),
            Action::Cancel => Intent::Cancel,
            Action::Question { question, .. } if question.0 >= self.shown.len() => return None,
            Action::Question { question, action } => self.question_intent(question, action)?,
        })
    }

    fn question_intent(&mut self, question: QuestionIndex, action: QuestionAction) -> Option<Intent> {
        let session = &self.session;
        let place_of = |option| session.listed_place(question, option);
        Some(match action {
            QuestionAction::FirstReading => Intent::Read(question, Side::First),
            QuestionAction::SecondReading => Intent::Read(question, Side::Second),
            QuestionAction::All => Intent::SelectAll(question),
            QuestionAction::Clear => Intent::SetPicks(question, Vec::new()),
            QuestionAction::Unpick { option } => {
                let picks = session.draft().entry(question).picks.keys().copied();
                Intent::SetPicks(question, picks.filter(|other| *other != option).collect())
            }
            QuestionAction::Fill { option } => Intent::FillRows(question, option),
            QuestionAction::Blank { row } => Intent::SetRow(question, row, None),
            QuestionAction::Up { option } => Intent::Rank(question, option, place_of(option)?.saturating_sub(1)),
            QuestionAction::Down { option } => Intent::Rank(question, option, place_of(option)? + 1),
            QuestionAction::Drop { option, onto } => Intent::Rank(question, option, place_of(onto)?),
            QuestionAction::Date { text } => {
                let Input::Date { format, .. } = &session.form()[question].field()?.input else { return None };
                Intent::SetDate(question, if text.is_empty() { text } else { format.adopt(&text)? })
            }
            QuestionAction::Fold { option } => Intent::Fold(question, option),
            QuestionAction::More if self.shown[question].table == TableRows::LeftOut => {
                self.shown[question].table = TableRows::Wanted;
                return None;
            }
            QuestionAction::More if session.list(question)?.rows().len() > self.shown[question].length => {
                self.shown[question].lengthen();
                return None;
            }
            QuestionAction::More => Intent::Load(question, Load::More),
            QuestionAction::Retry => Intent::Load(question, Load::Retry),
        })
    }
}

fn key_intent(key: Key, question: Option<QuestionIndex>) -> Intent {
    match key {
        Key::Enter => Intent::Enter,
        Key::Erase => Intent::Erase,
        Key::Back => Intent::Back,
        Key::Up => Intent::Move(Motion::Up),
        Key::Down => Intent::Move(Motion::Down),
        Key::Left => Intent::Move(Motion::Left),
        Key::Right => Intent::Move(Motion::Right),
        Key::First => Intent::Move(Motion::First),
        Key::Last => Intent::Move(Motion::Last),
        Key::Next => Intent::Next,
        Key::Note => Intent::NoteOnOption,
        Key::ShiftUp => Intent::Shift { down: false },
        Key::ShiftDown => Intent::Shift { down: true },
        Key::All => question.map_or(Intent::OtherKey, Intent::SelectAll),
        Key::Recommend => Intent::Recommend,
        Key::Other => Intent::OtherKey,
    }
}

fn target(session: &Session, id: &str) -> Option<Target> {
    match Element::named(session, id)? {
        Element::Stop(target) => Some(target),
        Element::Within(_) | Element::Field(_) => None,
    }
}

/// The intents that bring the cursor to the element.
fn way_to(session: &Session, element: Element) -> Vec<Intent> {
    let focus = |place, stop| Intent::Focus(Target::new(place, stop));
    match element {
        Element::Stop(target) => vec![Intent::Focus(target)],
        Element::Within(place) if place == session.place() => Vec::new(),
        Element::Within(Place::Review) => vec![focus(Place::Review, Stop::Send)],
        Element::Within(place) => vec![focus(place, session.cursor_at(place).stop)],
        Element::Field(slot) if session.caret() == Some(slot) => Vec::new(),
        Element::Field(slot @ Slot::Line(question)) => match session.list(question).filter(|it| it.is_long()) {
            Some(list) => vec![focus(Place::Question(question), stop_for_filter(session, question, list))],
            // Writing the line as it is gives it the caret.
            None => vec![Intent::Write(slot, session.text(slot).to_owned())],
        },
        Element::Field(Slot::OptionNote(question, option)) => {
            vec![focus(Place::Question(question), Stop::Option(option)), Intent::NoteOnOption]
        }
        Element::Field(Slot::RowNote(question, row)) => {
            vec![focus(Place::Question(question), Stop::Row(row)), Intent::NoteOnOption]
        }
        Element::Field(Slot::Text(question)) => vec![focus(Place::Question(question), Stop::Text)],
        Element::Field(Slot::Note(question)) => vec![focus(Place::Question(question), Stop::Note)],
        Element::Field(Slot::LineNote(question, ..)) => way_to(session, Element::Within(Place::Question(question))),
        Element::Field(Slot::RoundNote) => vec![focus(Place::Review, Stop::RoundNote)],
        Element::Field(Slot::Reason) => vec![focus(session.place(), Stop::Reason)],
        Element::Field(Slot::ToExplain) => vec![focus(session.place(), Stop::ToExplain)],
    }
}

/// A page that lags still shows a line that has ended, and the way back to that leads into its list or table.
fn list_of_ended_line(session: &Session, id: &str) -> Option<Target> {
    let Element::Field(slot @ Slot::Line(question)) = Element::named(session, id)? else { return None };
    let stop = match session.table(question) {
        Some((_, table)) => Stop::Row(table.row()),
        None => stop_for_filter(session, question, session.list(question).filter(|list| !list.is_long())?),
    };
    session.text(slot).is_empty().then(|| Target::new(Place::Question(question), stop))
}

/// A filter is no stop of its own. It has the caret while the cursor is in its list.
fn stop_for_filter(session: &Session, question: QuestionIndex, list: &OptionList) -> Stop {
    let first = || list.rows().first().map(|&position| Stop::Option(list.options()[position].index));
    match session.cursor_at(Place::Question(question)).stop {
        stop @ (Stop::Option(_) | Stop::UseFilter | Stop::Status) => stop,
        _ if list.is_filtered() => Stop::UseFilter,
        other => first().unwrap_or(other),
    }
}

/// A key may have outrun the page, to a question that has not been measured. Its file is then taken not to fit.
fn sight(session: &Session, measured: PageSight) -> Sight {
    let has_file = session.question().is_some_and(|question| !session.form()[question].file.is_empty());
    let (hides_cursor, file_scrolls) = match measured.question == session.question() {
        true => (measured.hides_cursor, measured.file_scrolls),
        false => (has_file, has_file),
    };
    let page = session.form().indexes().filter(|question| !measured.hidden.contains(question)).collect();
    Sight { hides_cursor, file_scrolls, page: Some(page), version: Some(measured.draft) }
}

fn ends_form(session: &Session, intent: &Intent) -> bool {
    let enter = session.enter_action();
    let enter_ends = enter.sends() || matches!(enter, EnterAction::Later | EnterAction::Cancel);
    matches!(intent, Intent::Send | Intent::Explain(_) | Intent::Later | Intent::Cancel)
        || (matches!(intent, Intent::Enter) && enter_ends)
}
