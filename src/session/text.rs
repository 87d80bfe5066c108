//! The texts of a form, and which of them the person's typing goes to.

use super::list::{Highlight, Typing};
use super::{Problem, Session, naming};
use crate::answer::{Draft, Pick, TooLong, on_next_line};
use crate::form::{OptionIndex, QuestionIndex, limits};

/// A text that can be typed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// A field's text, or the own answer to a choice.
    Text(QuestionIndex),
    Note(QuestionIndex),
    OptionNote(QuestionIndex, OptionIndex),
    /// The note on the row at this position of a table.
    RowNote(QuestionIndex, usize),
    /// A long list's filter. In a short list with no own answer, the text that has yet to name an option.
    Filter(QuestionIndex),
    RoundNote,
    /// Why the person cancels.
    Reason,
    /// What the person wants explained.
    ToExplain,
}

impl Slot {
    pub fn question(self) -> Option<QuestionIndex> {
        match self {
            Self::Text(question)
            | Self::Note(question)
            | Self::OptionNote(question, _)
            | Self::RowNote(question, _)
            | Self::Filter(question) => Some(question),
            Self::RoundNote | Self::Reason | Self::ToExplain => None,
        }
    }

    pub(super) fn text(self, draft: &Draft) -> &str {
        match self {
            Self::Text(question) => &draft.entry(question).text,
            Self::Note(question) => &draft.entry(question).note,
            Self::OptionNote(question, option) => draft.entry(question).option_note(option),
            Self::RowNote(question, row) => &draft.entry(question).row(row).note,
            Self::Filter(question) => &draft.entry(question).filter,
            Self::RoundNote => draft.note(),
            Self::Reason => draft.reason(),
            Self::ToExplain => &draft.work().to_explain,
        }
    }
}

impl Session {
    /// What the field shows.
    pub fn text(&self, slot: Slot) -> &str {
        self.too_long.get(&slot).map_or_else(|| slot.text(&self.draft), String::as_str)
    }

    /// Whether the question takes a typed answer. One whose options cannot be loaded here has no other way.
    pub fn takes_text(&self, question: QuestionIndex) -> bool {
        let has_loader = self.list(question).is_some_and(|list| list.remote().is_some());
        let has_source = self.form()[question].choice().is_some_and(|choice| choice.source.is_some());
        self.draft.takes_text(question) || (has_source && !has_loader)
    }

    /// Where text goes that is typed at the question, outside any field.
    pub fn typing_slot(&self, question: QuestionIndex) -> Slot {
        let entry = self.draft.entry(question);
        match self.list(question) {
            Some(list) if list.takes_filter() || !entry.filter.is_empty() => Slot::Filter(question),
            Some(_) if entry.touched && !entry.picks.is_empty() => Slot::Note(question),
            Some(_) if !self.takes_text(question) => Slot::Filter(question),
            _ => self.row_slot(question).unwrap_or(Slot::Text(question)),
        }
    }

    /// Whether the field holds a default of one line, which the first thing typed replaces.
    pub fn typing_replaces(&self, question: QuestionIndex) -> bool {
        let entry = self.draft.entry(question);
        let is_one_line = !entry.text.is_empty() && !entry.text.contains('\n') && !self.form()[question].is_textarea();
        is_one_line && !entry.touched
    }

    pub(super) fn highlighted(&self, question: QuestionIndex) -> Option<Highlight> {
        self.list(question)?.highlight()
    }

    pub(super) fn set_text(&mut self, slot: Slot, text: String) -> Result<(), Problem> {
        let exists = match slot {
            Slot::Text(question) => self.takes_text(question),
            Slot::RowNote(question, row) => self.table(question).is_some_and(|(table, _)| row < table.rows.len()),
            _ => true,
        };
        if !exists {
            return Err(Problem::NoSuchOption);
        }
        let noted = match slot {
            Slot::OptionNote(question, option) => Some(self.find_pick(question, option)?),
            _ => None,
        };
        if let Slot::Filter(question) = slot
            && let Some(list) = &mut self.lists[question]
        {
            list.cursor_fell_back = text.is_empty() && self.draft.entry(question).is_undecided();
        }
        // The page cuts such a text, and without its escapes the part that came might pass for the whole.
        if text.len() > limits::TEXT_BYTES || write(&mut self.draft, slot, noted, &text).is_err() {
            self.too_long.insert(slot, text);
            return Err(Problem::TooLong);
        }
        self.too_long.remove(&slot);
        if let Slot::OptionNote(question, _) = slot {
            self.draft.mark_filter_used(question);
        }
        self.follow_text(slot);
        Ok(())
    }

    /// Filters a long list, or in a short one highlights the option that the text names.
    pub(super) fn follow_text(&mut self, slot: Slot) {
        if let Slot::RowNote(question, row) = slot {
            return self.follow_row_note(question, row);
        }
        let Some(list) = slot.question().and_then(|question| self.lists[question].as_mut()) else { return };
        let text = slot.text(&self.draft);
        list.just_unticked = None;
        if list.is_long() {
            if let Slot::Filter(question) = slot {
                list.set_filter(text);
                if !list.is_filtered() {
                    list.show_answer(self.draft.entry(question));
                }
            }
            return;
        }
        list.typing = match (list.typing, slot) {
            (Some(typing), _) if typing.slot == slot && text.is_char_boundary(typing.start) => Some(typing),
            (_, Slot::Text(_) | Slot::Filter(_)) => {
                Some(Typing { slot, start: 0, at_list: matches!(slot, Slot::Filter(_)) })
            }
            _ => None,
        };
        let named = list
            .typing
            .and_then(|it| naming::named(list.options(), it.at_list && list.is_numbered(), &text[it.start..]));
        list.highlight = named.map(|position| Highlight { position, is_named: true });
    }

    /// The draft as it is saved.
    pub(super) fn draft_as_typed(&self) -> Draft {
        let mut draft = self.draft.clone();
        if let Some((slot, line)) = &self.unfinished_line {
            let is_default = matches!(*slot, Slot::Text(question) if !draft.entry(question).touched);
            let text = on_next_line(if is_default { "" } else { slot.text(&draft) }, line);
            // A text too long for a field stays on the screen.
            let _ = write(&mut draft, *slot, None, &text);
        }
        draft
    }
}

/// `noted` is the option of a [`Slot::OptionNote`].
pub(super) fn write(draft: &mut Draft, slot: Slot, noted: Option<Pick>, text: &str) -> Result<(), TooLong> {
    match slot {
        Slot::Text(question) => draft.set_text(question, text),
        Slot::Note(question) => draft.set_note(question, text),
        Slot::OptionNote(question, _) => noted.map_or(Ok(()), |option| draft.set_option_note(question, option, text)),
        Slot::RowNote(question, row) => draft.set_row_note(question, row, text),
        Slot::Filter(question) => draft.set_filter(question, text),
        Slot::RoundNote => draft.set_round_note(text),
        Slot::Reason => draft.set_reason(text),
        Slot::ToExplain => draft.set_to_explain(text),
    }
}
