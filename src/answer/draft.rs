//! The person's work on a form, and every way to change it. Surfaces call these edits and keep no copy of the rules.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::outcome::is_blank;
use super::{AnswerState, Entry, Image, OptionNote, OtherText, Outcome, Pick, RowEntry};
use crate::form::{Form, Kind, OptionIndex, PerQuestion, Picking, QuestionIndex, clean_paste, limits};

#[derive(Clone, Debug)]
pub struct Draft {
    form: Arc<Form>,
    pub(super) work: Work,
}

/// A draft without its form, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    /// Shared, so that the copy made for saving costs the same however much has been said.
    pub(super) entries: PerQuestion<Arc<Entry>>,
    pub(super) note: String,
    pub(super) images: Vec<Image>,
    /// Why the person cancels. It never goes out with the answers.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) reason: String,
    /// What the person wants explained. It goes out only with that request.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub to_explain: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) other_texts: Vec<OtherText>,
    /// By surface, the typing that a guard has set aside. It is kept for the person, and is in no outcome.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub strays: BTreeMap<String, String>,
    /// The person has restored or declined the work of earlier rounds, so that is not offered again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub offer_answered: bool,
}

impl Work {
    /// Whether this can be work on that form.
    pub fn fits(&self, form: &Form) -> bool {
        let has_question = |other: &OtherText| other.slot.question().is_none_or(|it| it.0 < form.questions.len());
        self.entries.len() == form.questions.len() && self.other_texts.iter().all(has_question)
    }

    /// Shares the entries that are the same as the other's, so that their addresses tell which have changed.
    pub fn share_entries_with(&mut self, other: &Self) {
        let shared = |(own, other): (&Arc<Entry>, &Arc<Entry>)| {
            if own == other && own.has_same_answer(other) { other.clone() } else { own.clone() }
        };
        self.entries = self.entries.iter().zip(other.entries.iter()).map(shared).collect();
    }
}

/// An edit was refused, and the field keeps what it had.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", t!("field-holds-at-most-size-mib", size = limits::TEXT_BYTES / limits::MIB))]
pub struct TooLong;

impl Draft {
    /// A draft with the form's defaults filled in.
    pub fn new(form: Arc<Form>) -> Self {
        let work =
            Work { entries: form.questions.iter().map(Entry::filled_in).map(Arc::new).collect(), ..Work::default() };
        Self { form, work }
    }

    /// Stored work on this form. `None`, if it cannot be of this form.
    pub fn restore(form: Arc<Form>, work: Work) -> Option<Self> {
        work.fits(&form).then_some(Self { form, work })
    }

    /// The draft that an outcome of this form was sent from, to answer it again.
    pub fn from_outcome(form: Arc<Form>, outcome: &Outcome) -> Self {
        let mut draft = Self::new(form);
        let answers = draft.form.indexes().zip(&outcome.answers);
        for (question, answer) in answers.filter(|(_, answer)| answer.state != AnswerState::Skipped) {
            *draft.entry_mut(question) = Entry {
                picks: answer.selected.iter().map(|pick| (pick.index, pick.clone())).collect(),
                text: answer.text.clone().unwrap_or_default(),
                note: answer.note.clone().unwrap_or_default(),
                option_notes: answer.option_notes.iter().map(|noted| (noted.option.index, noted.clone())).collect(),
                rows: answer.rows.iter().map(RowEntry::from).enumerate().collect(),
                line_notes: answer.line_notes.clone(),
                touched: answer.state == AnswerState::Answered,
                ..Entry::default()
            };
        }
        if outcome.was_sent() {
            draft.work.note = outcome.note.clone().unwrap_or_default();
        }
        draft
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.form
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn entry(&self, question: QuestionIndex) -> &Entry {
        &self.work.entries[question]
    }

    /// Shared, so that a surface can tell by its address whether the entry has changed.
    pub fn shared_entry(&self, question: QuestionIndex) -> &Arc<Entry> {
        &self.work.entries[question]
    }

    pub(super) fn entry_mut(&mut self, question: QuestionIndex) -> &mut Entry {
        Arc::make_mut(&mut self.work.entries[question])
    }

    /// The note on the whole round.
    pub fn note(&self) -> &str {
        &self.work.note
    }

    pub fn reason(&self) -> &str {
        &self.work.reason
    }

    pub fn images(&self) -> &[Image] {
        &self.work.images
    }

    /// Whether closing the form would leave something of the person's unsent.
    pub fn has_work(&self) -> bool {
        self.form.indexes().any(|question| self.has_work_at(question))
            || !self.work.other_texts.is_empty()
            || !is_blank(&self.work.note)
            || !is_blank(&self.work.to_explain)
            || !self.work.images.is_empty()
    }

    /// Removing a default is work too.
    pub(super) fn has_work_at(&self, question: QuestionIndex) -> bool {
        self.entry(question).has_work() || (self.entry(question).touched && self.form[question].has_default())
    }

    /// Picks an option. In a single choice it replaces the earlier pick, and an own answer becomes part of the note.
    pub fn pick(&mut self, question: QuestionIndex, pick: Pick) {
        let single = self.form[question].picking() == Picking::One;
        let entry = self.entry_mut(question);
        if single {
            entry.picks.clear();
            entry.move_text_to_note();
        }
        entry.picks.insert(pick.index, pick);
        entry.touched = true;
    }

    pub fn unpick(&mut self, question: QuestionIndex, index: OptionIndex) {
        let entry = self.entry_mut(question);
        entry.touched |= entry.picks.shift_remove(&index).is_some();
    }

    pub fn unpick_all(&mut self, question: QuestionIndex) {
        let entry = self.entry_mut(question);
        entry.touched |= !std::mem::take(&mut entry.picks).is_empty();
    }

    /// Puts an option at this place of a ranking, from 0, or last if fewer are ranked.
    pub fn rank(&mut self, question: QuestionIndex, pick: Pick, place: usize) {
        let entry = self.entry_mut(question);
        let (from, _) = entry.picks.insert_full(pick.index, pick);
        entry.picks.move_index(from, place.min(entry.picks.len() - 1));
        entry.touched = true;
    }

    /// Picks all of these in a multi, or unpicks them if they all were picked.
    pub fn toggle_all(&mut self, question: QuestionIndex, picks: Vec<Pick>) {
        let entry = self.entry_mut(question);
        entry.touched |= !picks.is_empty();
        if picks.iter().all(|pick| entry.is_picked(pick.index)) {
            let unpicked: HashSet<_> = picks.iter().map(|pick| pick.index).collect();
            entry.picks.retain(|index, _| !unpicked.contains(index));
        } else {
            entry.picks.extend(picks.into_iter().map(|pick| (pick.index, pick)));
        }
    }

    /// Fills in a remote question's default once that option has loaded, unless the person has been there.
    pub fn fill_default(&mut self, question: QuestionIndex, pick: Pick) {
        let single = self.form[question].picking() == Picking::One;
        let entry = self.entry_mut(question);
        if !entry.touched && (!single || entry.picks.is_empty()) {
            entry.picks.insert(pick.index, pick);
        }
    }

    /// Whether the question takes a typed answer: it is a field, or a choice that allows an own answer.
    pub fn takes_text(&self, question: QuestionIndex) -> bool {
        let question = &self.form[question];
        question.field().is_some() || question.choice().is_some_and(|choice| choice.allow_other)
    }

    /// Sets a field's text or a choice's own answer, which in a single choice replaces the pick.
    pub fn set_text(&mut self, question: QuestionIndex, text: &str) -> Result<(), TooLong> {
        let text = typed(text)?;
        let single = self.form[question].picking() == Picking::One;
        let entry = self.entry_mut(question);
        if single && !is_blank(&text) {
            entry.picks.clear();
        }
        entry.touched |= entry.text != text;
        entry.text = text;
        Ok(())
    }

    /// Keeps what was typed at the list, or at this row of a table, and is no answer.
    pub fn set_unread_line(&mut self, question: QuestionIndex, row: Option<usize>, text: &str) -> Result<(), TooLong> {
        let text = typed(text)?;
        self.entry_mut(question).set_unread_line(row, text);
        Ok(())
    }

    /// Makes a default the person's own answer. A table's rows are answered one by one.
    pub fn confirm_default(&mut self, question: QuestionIndex) {
        if self.entry(question).rows.is_empty() && self.state(question) == AnswerState::Default {
            self.entry_mut(question).touched = true;
        }
    }

    pub fn mark_filter_used(&mut self, question: QuestionIndex) {
        let entry = self.entry_mut(question);
        entry.filter_used = !entry.filter.is_empty();
    }

    pub fn set_note(&mut self, question: QuestionIndex, note: &str) -> Result<(), TooLong> {
        self.entry_mut(question).note = typed(note)?;
        Ok(())
    }

    pub fn set_option_note(&mut self, question: QuestionIndex, option: Pick, note: &str) -> Result<(), TooLong> {
        let notes = &mut self.entry_mut(question).option_notes;
        match typed(note)? {
            note if note.is_empty() => notes.remove(&option.index),
            note => notes.insert(option.index, OptionNote { option, note }),
        };
        Ok(())
    }

    pub fn set_round_note(&mut self, note: &str) -> Result<(), TooLong> {
        self.work.note = typed(note)?;
        Ok(())
    }

    pub fn set_reason(&mut self, reason: &str) -> Result<(), TooLong> {
        self.work.reason = typed(reason)?;
        Ok(())
    }

    pub fn set_to_explain(&mut self, text: &str) -> Result<(), TooLong> {
        self.work.to_explain = typed(text)?;
        Ok(())
    }

    pub fn mark_offer_answered(&mut self) {
        self.work.offer_answered = true;
    }

    pub fn set_stray(&mut self, surface: &str, text: &str) {
        match is_blank(text) {
            true => self.work.strays.remove(surface),
            false => self.work.strays.insert(surface.to_owned(), text.to_owned()),
        };
    }

    pub fn replace_entry(&mut self, question: QuestionIndex, entry: Entry) {
        self.share_entry(question, Arc::new(entry));
    }

    pub fn share_entry(&mut self, question: QuestionIndex, entry: Arc<Entry>) {
        self.work.entries[question] = entry;
    }

    pub fn add_image(&mut self, image: Image) {
        self.work.images.push(image);
    }

    pub fn remove_image(&mut self, path: &str) {
        self.work.images.retain(|image| image.path != path);
    }

    /// Picks the recommendations of every asked question that the person has said nothing about, follow-ups that this
    /// reveals included. A recommendation replaces a default that was left alone.
    pub fn use_recommendations(&mut self) {
        let form = Arc::clone(&self.form);
        for (position, question) in form.indexes().zip(&form.questions) {
            let entry = self.entry(position);
            let (choice, most) = match &question.kind {
                _ if !self.is_asked(position) => continue,
                Kind::Rows(_) => {
                    self.recommend_rows(position);
                    continue;
                }
                _ if entry.touched || !is_blank(&entry.note) => continue,
                // A ranking's default is a whole order, which says more than a badge on one option.
                Kind::Rank(..) if entry.has_answer() => continue,
                Kind::Confirm(choice) | Kind::Single(choice) => (choice, 1),
                Kind::Multi(choice, count) | Kind::Rank(choice, count) => (choice, count.max.unwrap_or(usize::MAX)),
                Kind::Field(_) => continue,
            };
            let recommended: Vec<_> = choice.options.recommended().take(most).collect();
            if !recommended.is_empty() {
                self.entry_mut(position).picks.clear();
            }
            for option in recommended {
                self.pick(position, choice.options.pick(option));
            }
        }
    }
}

pub fn on_next_line(text: &str, more: &str) -> String {
    if text.is_empty() || more.is_empty() { format!("{text}{more}") } else { format!("{text}\n{more}") }
}

pub(super) fn typed(text: &str) -> Result<String, TooLong> {
    Some(clean_paste(text)).filter(|text| text.len() <= limits::TEXT_BYTES).ok_or(TooLong)
}
