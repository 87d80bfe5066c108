//! Every change that a person can make to a form.

use super::list::Typing;
use super::{Problem, Session, Slot};
use crate::answer::{Entry, on_next_line};
use crate::form::{OptionIndex, QuestionIndex};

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
    /// A calendar's date. Words that were in its place become the note.
    SetDate(QuestionIndex, String),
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

impl Session {
    /// Makes the change and saves the draft. Once the form is over, it does nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        if self.ending.is_some() {
            return Ok(());
        }
        (self.refusal, self.left_over) = (None, None);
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
            Edit::SetDate(question, date) => {
                let typed = self.text(Slot::Text(question)).to_owned();
                if self.draft.broken_rule(question).is_some() && typed.contains(char::is_alphabetic) {
                    self.change(Edit::AddLine(Slot::Note(question), typed))?;
                }
                self.set_text(Slot::Text(question), date)?;
            }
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
                    list.cursor_fell_back = false;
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
}
