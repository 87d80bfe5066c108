//! The texts of a form, and which of them the person's typing goes to.

use unicode_segmentation::UnicodeSegmentation;

use super::cursor::Placed;
use super::fill::Undo;
use super::line::Source;
use super::question::KindState;
use super::{Dialog, Line, OptionList, Place, Problem, Session, Slot, Stop};
use crate::answer::{TooLong, on_next_line};
use crate::form::{QuestionIndex, after_backspace, ascii_twin, clean_paste, limits};

impl Slot {
    /// The stop that holds this text.
    pub fn stop(self) -> Option<Stop> {
        match self {
            Self::Text(_) => Some(Stop::Text),
            Self::Note(_) => Some(Stop::Note),
            Self::OptionNote(_, option) => Some(Stop::Option(option)),
            Self::RowNote(_, row) => Some(Stop::Row(row)),
            Self::Line(_) | Self::LineNote(..) => None,
            Self::RoundNote => Some(Stop::RoundNote),
            Self::Reason => Some(Stop::Reason),
            Self::ToExplain => Some(Stop::ToExplain),
        }
    }
}

impl Session {
    /// What the field shows.
    pub fn text(&self, slot: Slot) -> &str {
        let line = || if let Slot::Line(question) = slot { self.line(question).map(Line::text) } else { None };
        self.too_long.get(&slot).map(String::as_str).or_else(line).unwrap_or_else(|| slot.text(&self.draft))
    }

    /// Whether the question takes a typed answer. One whose options cannot be loaded here has no other way.
    pub fn takes_text(&self, question: QuestionIndex) -> bool {
        let has_loader = self.list(question).is_some_and(|list| list.remote().is_some());
        let has_source = self.form()[question].choice().is_some_and(|choice| choice.source.is_some());
        self.draft.takes_text(question) || (has_source && !has_loader)
    }

    /// The text that has the caret.
    pub fn caret(&self) -> Option<Slot> {
        let cursor = self.cursor();
        if cursor.is_editing {
            return cursor.stop.slot(self.visit.place);
        }
        let question = self.question().filter(|_| self.dialog.is_none())?;
        let is_at_filter = self.list(question).is_some_and(OptionList::takes_filter)
            && !cursor.stop.is_field()
            && !matches!(cursor.stop, Stop::Explain | Stop::Chat);
        (is_at_filter || self.line_with_caret().is_some()).then_some(Slot::Line(question))
    }

    /// Whether every character is text now: in a field, or in a line that has been begun.
    pub fn is_typing(&self) -> bool {
        self.caret().is_some_and(|slot| !matches!(slot, Slot::Line(_)) || !self.text(slot).is_empty())
    }

    /// The text that a character would go to.
    pub fn typing_slot(&self) -> Slot {
        let stop = self.cursor().stop;
        let field = stop.slot(self.visit.place).filter(|_| stop.is_field() && !self.is_at_short_list());
        self.caret().or(field).unwrap_or_else(|| match (stop, self.question().filter(|_| self.dialog.is_none())) {
            // Words at either row are for the agent, and must not become an answer.
            (Stop::Explain | Stop::Chat, _) => Slot::ToExplain,
            (Stop::Cancel | Stop::Keep, _) => Slot::Reason,
            (_, None) if self.dialog.is_some() => Slot::Reason,
            (_, None) => Slot::RoundNote,
            (_, Some(question)) => match &self.questions[question].kind {
                KindState::Field => Slot::Text(question),
                KindState::Table(_) if !matches!(stop, Stop::Row(_)) => Slot::Note(question),
                KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list)
                    if list.awaits_consent() && self.takes_text(question) && !list.is_filtered() =>
                {
                    Slot::Text(question)
                }
                KindState::Single(_) | KindState::Multi(_) | KindState::Rank(_) | KindState::Table(_) => {
                    Slot::Line(question)
                }
            },
        })
    }

    /// Where a text goes that is only text, as one from the person's editor is.
    pub fn field_for_text(&self) -> Slot {
        match self.typing_slot() {
            line @ Slot::Line(question) if self.text(line).is_empty() && !self.has_long_list(question) => {
                self.paste_slot(question).unwrap_or(line)
            }
            slot => slot,
        }
    }

    /// There a row's number picks wherever the cursor rests, unless the caret is in a field.
    pub(super) fn is_at_short_list(&self) -> bool {
        self.dialog.is_none()
            && self.question().and_then(|question| self.list(question)).is_some_and(|list| !list.is_long())
    }

    fn has_long_list(&self, question: QuestionIndex) -> bool {
        self.list(question).is_some_and(OptionList::is_long)
    }

    /// Whether the field holds a default of one line, which the first thing typed replaces.
    pub fn typing_replaces(&self, slot: Slot) -> bool {
        let Slot::Text(question) = slot else { return false };
        let entry = self.draft.entry(question);
        let is_one_line = !entry.text.is_empty() && !entry.text.contains('\n') && !self.form()[question].is_textarea();
        is_one_line && !entry.touched
    }

    /// Whether this is a space that starts no text, and so toggles.
    pub(super) fn is_space_at_list(&self, text: &str) -> bool {
        text.parse().is_ok_and(|character| ascii_twin(character) == ' ') && !self.is_typing()
    }

    /// Gives the caret to the field.
    fn enter_field(&mut self, slot: Slot) {
        let Some(stop) = slot.stop().filter(|_| self.caret() != Some(slot)) else { return };
        match stop {
            Stop::ToExplain => self.open_dialog(Dialog::Explain, stop),
            Stop::Reason => self.open_dialog(Dialog::Cancel, stop),
            _ => self.stop_at(stop),
        }
        self.cursor_mut().is_editing = true;
    }

    fn append(&self, slot: Slot, text: &str) -> Result<String, Problem> {
        let kept = if self.typing_replaces(slot) && text != "\n" { "" } else { self.text(slot) };
        Some([kept, text].concat()).filter(|text| text.len() <= limits::TEXT_BYTES).ok_or(Problem::NoRoom)
    }

    pub(super) fn type_text(&mut self, text: &str) -> Result<(), Problem> {
        let slot = self.typing_slot();
        if let Slot::Line(question) = slot {
            self.make_way_for_number(question, text)?;
        }
        self.enter_field(slot);
        self.write(slot, self.append(slot, text)?)
    }

    /// A paste is only text. It never picks, goes on or sends.
    pub(super) fn paste(&mut self, pasted: &str) -> Result<(), Problem> {
        let (text, slot) = (clean_paste(pasted), self.typing_slot());
        // Blank lines alone neither start a text nor replace a default.
        let starts_text = self.text(slot).is_empty() || self.typing_replaces(slot);
        if text.is_empty() || (starts_text && text.trim().is_empty() && (text.contains('\n') || !self.is_typing())) {
            return Ok(());
        }
        let whole = self.append(slot, &text)?;
        let field = self.field_for_text();
        self.enter_field(field);
        match field {
            Slot::Line(question) if !self.has_long_list(question) => self.set_line(question, whole, Source::Paste),
            _ if field == slot => self.write(slot, whole),
            _ => self.add_line(field, &text),
        }
    }

    pub(super) fn erase(&mut self) -> Result<(), Problem> {
        let Some(slot) =
            self.caret().or(self.cursor().stop.slot(self.visit.place).filter(|_| self.cursor().stop.is_field()))
        else {
            return Ok(());
        };
        self.enter_field(slot);
        self.write(slot, after_backspace(self.text(slot)).to_owned())
    }

    pub(super) fn add_line(&mut self, slot: Slot, line: &str) -> Result<(), Problem> {
        self.write(slot, on_next_line(self.text(slot), line))
    }

    pub(super) fn set_date(&mut self, question: QuestionIndex, date: String) -> Result<(), Problem> {
        let typed = self.text(Slot::Text(question)).to_owned();
        if self.draft.broken_rule(question).is_some() && typed.contains(char::is_alphabetic) {
            self.add_line(Slot::Note(question), &typed)?;
        }
        self.write(Slot::Text(question), date)
    }

    pub(super) fn write(&mut self, slot: Slot, text: String) -> Result<(), Problem> {
        let noted = match slot {
            Slot::Note(_) | Slot::OptionNote(..) | Slot::LineNote(..) | Slot::RoundNote
                if !self.round.takes_notes() =>
            {
                return Err(Problem::NoNotes);
            }
            Slot::Text(question) if !self.takes_text(question) => return Err(Problem::NoSuchOption),
            Slot::RowNote(question, row) if self.table(question).is_none_or(|(table, _)| row >= table.rows.len()) => {
                return Err(Problem::NoSuchOption);
            }
            Slot::OptionNote(question, option) => Some(self.find_pick(question, option)?),
            _ => None,
        };
        // The page cuts such a text, and without its escapes the part that came might pass for the whole.
        if text.len() > limits::TEXT_BYTES {
            self.too_long.insert(slot, text);
            return Err(Problem::TooLong);
        }
        let was = self.text(slot);
        if text.is_empty() && matches!(slot, Slot::Line(_) | Slot::LineNote(..)) && was.graphemes(true).nth(1).is_some()
        {
            self.undo = Some(Undo::Cleared(slot, was.to_owned()));
        }
        self.too_long.remove(&slot);
        match slot {
            Slot::Line(question) => return self.write_line(question, text),
            Slot::LineNote(question, owner, lines) => self.write_line_note(question, owner, lines, &text)?,
            _ => slot.write(&mut self.draft, noted, &text).map_err(|TooLong| Problem::TooLong)?,
        }
        match slot.question() {
            // A line that is no answer yet is read again, against the new answer.
            Some(question) if self.line(question).is_some() => self.questions[question].line = None,
            Some(question) if matches!(slot, Slot::OptionNote(..)) => self.draft.mark_filter_used(question),
            _ => {}
        }
        Ok(())
    }

    fn write_line(&mut self, question: QuestionIndex, text: String) -> Result<(), Problem> {
        if self.question() != Some(question) {
            self.go(self.check_place(Place::Question(question))?);
            self.visit.is_guarded = false;
        }
        if self.has_long_list(question) {
            return self.set_filter(question, text);
        }
        let clears_objection = text.is_empty() && self.line(question).is_some_and(Line::is_pending);
        self.set_line(question, clean_paste(&text), Source::Keys)?;
        if clears_objection {
            self.cursor_mut().placed = Placed::ByClearing;
        }
        Ok(())
    }

    /// Filters a long list. The cursor follows the best match.
    pub(super) fn set_filter(&mut self, question: QuestionIndex, text: String) -> Result<(), Problem> {
        let (entry, state) = (self.draft.entry(question), &mut self.questions[question]);
        if entry.filter == text || !state.list().is_some_and(OptionList::is_long) {
            return Ok(());
        }
        state.cursor.is_editing = false;
        state.cursor.placed = match text.is_empty() {
            false => Placed::ByFilter,
            true if entry.has_unread_line() => Placed::ByClearing,
            true => Placed::ByPerson,
        };
        self.draft.set_unread_line(question, None, &text).map_err(|TooLong| Problem::TooLong)?;
        if let Some(list) = state.list_mut() {
            list.retype(self.draft.entry(question));
        }
        Ok(())
    }
}
