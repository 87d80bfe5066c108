//! Every change that a person can make to a form, and where their typing goes.

use super::list::{Highlight, Typing};
use super::naming;
use super::{Problem, Session};
use crate::answer::{Draft, Entry, Pick, TooLong, on_next_line};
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

#[derive(Clone, Debug)]
pub enum Edit {
    Pick(QuestionIndex, OptionIndex),
    Unpick(QuestionIndex, OptionIndex),
    Toggle(QuestionIndex, OptionIndex),
    /// Every match of the filter or else every option, folded or not. If they all are picked, none. In a table, the
    /// last pick for every row that the person has not answered.
    SelectAll(QuestionIndex),
    UnpickAll(QuestionIndex),
    /// Puts an option at this place of a ranking, from 0.
    Rank {
        question: QuestionIndex,
        option: OptionIndex,
        place: usize,
    },
    /// Makes the row at this position the current one of a table.
    GoToRow(QuestionIndex, usize),
    /// With no option, the row is left blank.
    PickInRow {
        question: QuestionIndex,
        row: usize,
        option: Option<OptionIndex>,
    },
    /// Picks the option in every row that the person has not answered.
    FillRows(QuestionIndex, OptionIndex),
    /// Removes all that was said to the question, and its default.
    Clear(QuestionIndex),
    SetText(Slot, String),
    /// Adds a line to what is there.
    AddLine(Slot, String),
    /// The person starts to type at the list, outside any field. What they type next may name an option.
    StartTyping(QuestionIndex),
    /// The person has moved the cursor, so Enter no longer takes what their text points at.
    MoveCursor(QuestionIndex),
    Fold {
        question: QuestionIndex,
        option: OptionIndex,
        open: bool,
    },
    Load(QuestionIndex, Load),
    Recommend,
    Restore,
    DeclineRestore,
    Attach {
        name: String,
        bytes: Vec<u8>,
    },
    /// Removes the image that has this path.
    Detach(String),
}

/// What can be done about a remote list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    Agree,
    Refuse,
    Retry,
    More,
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

    fn text(self, draft: &Draft) -> &str {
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
    /// Makes the change and saves the draft. Once the form is over, it does nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        if self.ending.is_some() {
            return Ok(());
        }
        self.refusal = None;
        let result = self.change(edit);
        self.follow_draft();
        self.save();
        result
    }

    fn change(&mut self, edit: Edit) -> Result<(), Problem> {
        match edit {
            Edit::Toggle(question, option) if self.draft.entry(question).is_picked(option) => {
                self.unpick(question, option)
            }
            Edit::Pick(question, option) | Edit::Toggle(question, option) => self.pick(question, option)?,
            Edit::Unpick(question, option) => self.unpick(question, option),
            Edit::Rank { question, option, place } => self.move_to_place(question, option, place)?,
            Edit::GoToRow(question, row) => self.go_to_row(question, row)?,
            Edit::PickInRow { question, row, option } => self.pick_in_row(question, row, option)?,
            Edit::FillRows(question, option) => self.fill_rows(question, Some(option))?,
            Edit::SelectAll(question) if self.table(question).is_some() => self.fill_rows(question, None)?,
            Edit::SelectAll(question) => self.select_all(question),
            Edit::UnpickAll(question) => self.draft.unpick_all(question),
            Edit::Clear(question) => {
                self.too_long.retain(|slot, _| slot.question() != Some(question));
                self.replace_entry(question, Entry { touched: true, ..Entry::default() });
            }
            Edit::SetText(slot, text) => self.set_text(slot, text)?,
            Edit::AddLine(slot, line) => self.set_text(slot, on_next_line(self.text(slot), &line))?,
            Edit::StartTyping(question) => {
                self.start_typing_in_row(question);
                let slot = self.typing_slot(question);
                let start = if slot == Slot::Filter(question) { 0 } else { self.text(slot).len() };
                if let Some(list) = &mut self.lists[question] {
                    list.typing = Some(Typing { slot, start, at_list: true });
                }
            }
            Edit::MoveCursor(question) => {
                if let Some(table) = &mut self.tables[question] {
                    table.move_to(table.row());
                }
                if let Some(list) = &mut self.lists[question] {
                    (list.highlight, list.typing, list.just_unticked, list.cursor_moved) = (None, None, None, true);
                }
            }
            Edit::Fold { question, option, open } => {
                let list = self.lists[question].as_mut().ok_or(Problem::NoSuchOption)?;
                list.fold(list.options().position_of(option).ok_or(Problem::NoSuchOption)?, open);
            }
            Edit::Load(question, load) => self.load(question, load),
            Edit::Recommend => {
                self.settle_named();
                self.draft.use_recommendations();
                self.show_answers();
            }
            Edit::Restore => self.restore(),
            Edit::DeclineRestore => self.decline_restore(),
            Edit::Attach { name, bytes } => self.attach(&name, &bytes),
            Edit::Detach(path) => {
                self.draft.remove_image(&path);
                self.round.delete_image(&path);
            }
        }
        Ok(())
    }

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

    /// A remote option that a search has taken off the list is still known to the draft.
    fn find_pick(&self, question: QuestionIndex, option: OptionIndex) -> Result<Pick, Problem> {
        let entry = self.draft.entry(question);
        let known = || entry.picks.get(&option).or(entry.option_notes.get(&option).map(|noted| &noted.option)).cloned();
        self.list(question).and_then(|list| list.pick(option)).or_else(known).ok_or(Problem::NoSuchOption)
    }

    pub(super) fn pick(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        let pick = self.find_pick(question, option)?;
        let Some(list) = &mut self.lists[question] else { return Ok(()) };
        list.just_unticked = None;
        if !list.is_long() {
            let is_named = list.highlight.take().is_some_and(|it| list.options()[it.position].index == option);
            // A text that named the option has done its job. Any other typed at a list with no own answer is set aside.
            if let Some(Typing { slot, start, .. }) = list.typing.take().filter(|_| is_named) {
                let before = slot.text(&self.draft).get(..start).unwrap_or_default().to_owned();
                write(&mut self.draft, slot, None, &before).map_err(|TooLong| Problem::TooLong)?;
            }
            let unmatched = self.draft.entry(question).filter.clone();
            self.draft.pass_over(unmatched.trim());
            self.clear_filter(question);
        }
        self.draft.pick(question, pick);
        self.draft.mark_filter_used(question);
        Ok(())
    }

    fn unpick(&mut self, question: QuestionIndex, option: OptionIndex) {
        self.draft.unpick(question, option);
        if let Some(list) = &mut self.lists[question] {
            list.just_unticked = Some(option);
            if list.rows().iter().any(|&row| list.options()[row].index == option) && list.is_long() {
                self.draft.mark_filter_used(question);
            }
        }
    }

    fn select_all(&mut self, question: QuestionIndex) {
        let Some(list) = self.list(question).filter(|_| self.form()[question].is_multi()) else { return };
        let positions = if list.is_filtered() { list.rows().to_vec() } else { (0..list.options().len()).collect() };
        let picks: Vec<_> = positions.into_iter().map(|position| list.options().pick(position)).collect();
        if list.is_filtered() && !picks.is_empty() {
            self.draft.mark_filter_used(question);
        }
        self.draft.toggle_all(question, picks);
    }

    pub(super) fn clear_filter(&mut self, question: QuestionIndex) {
        self.replace_entry(
            question,
            Entry { filter: String::new(), filter_used: false, ..self.draft.entry(question).clone() },
        );
    }

    pub(super) fn replace_entry(&mut self, question: QuestionIndex, entry: Entry) {
        if let Some(list) = &mut self.lists[question] {
            (list.highlight, list.typing) = (None, None);
            list.set_filter(&entry.filter);
        }
        if let Some(table) = &mut self.tables[question] {
            table.move_to(table.row());
        }
        self.draft.replace_entry(question, entry);
    }

    /// After the draft has changed all over, unfolds the way to each answer.
    pub(super) fn show_answers(&mut self) {
        for question in self.form().indexes() {
            if let Some(list) = &mut self.lists[question] {
                list.show_answer(self.draft.entry(question));
            }
        }
    }

    pub(super) fn load(&self, question: QuestionIndex, load: Load) {
        match (self.list(question).and_then(|list| list.loader()), load) {
            (Some(loader), Load::Agree) => loader.agree(),
            (Some(loader), Load::Refuse) => loader.refuse(),
            (Some(loader), Load::Retry) => loader.retry(),
            (Some(loader), Load::More) => loader.more(),
            (None, _) => {}
        }
    }

    fn attach(&mut self, name: &str, bytes: &[u8]) {
        if self.refused_images.1 {
            self.refused_images = Default::default();
        }
        match self.round.attach_image(&self.draft, bytes) {
            Ok(image) => self.draft.add_image(image),
            Err(why) => self.refused_images.0.push(super::wording::not_attached(name, &why)),
        }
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
fn write(draft: &mut Draft, slot: Slot, noted: Option<Pick>, text: &str) -> Result<(), TooLong> {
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
