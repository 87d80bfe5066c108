//! The person's work on a form, and every way to change it. Surfaces call these edits and keep no copy of the rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::outcome::is_blank;
use super::{AnswerState, Image, OptionNote, Outcome, Pick};
use crate::form::{Form, Kind, Question, clean_paste, limits};

/// Questions are named by their position in the form, and options by their `index`.
#[derive(Clone, Debug)]
pub struct Draft {
    form: Arc<Form>,
    work: Work,
}

/// A draft without its form, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Shared, so that the copy made for saving costs the same however much has been said.
    entries: Vec<Arc<Entry>>,
    note: String,
    images: Vec<Image>,
    /// What was typed while the form was inert. It is kept for the person, and is in no outcome.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stray: String,
}

/// What has been said to one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub picks: BTreeMap<usize, Pick>,
    /// The typed answer, or the own answer to a choice.
    pub text: String,
    pub note: String,
    pub option_notes: BTreeMap<usize, OptionNote>,
    /// The person has picked or typed here, so the answer is theirs and not the default.
    pub touched: bool,
}

/// An edit was refused, and the field keeps what it had.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("A field holds at most {} MiB of text.", limits::TEXT_BYTES / limits::MIB)]
pub struct TooLong;

impl Entry {
    fn filled_in(question: &Question) -> Self {
        match &question.kind {
            Kind::Field(field) => Self { text: field.default.clone(), ..Self::default() },
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) => {
                let picks = choice.default.iter().map(|&position| choice.options.pick(position));
                Self { picks: picks.map(|pick| (pick.index, pick)).collect(), ..Self::default() }
            }
        }
    }

    /// Whether there is a pick or a text. A note is not an answer.
    pub fn has_answer(&self) -> bool {
        !self.picks.is_empty() || !is_blank(&self.text)
    }

    pub fn is_picked(&self, index: usize) -> bool {
        self.picks.contains_key(&index)
    }

    pub fn option_note(&self, index: usize) -> &str {
        self.option_notes.get(&index).map_or("", |noted| &noted.note)
    }

    fn has_work(&self) -> bool {
        (self.touched && self.has_answer()) || !is_blank(&self.note) || !self.option_notes.is_empty()
    }
}

impl Draft {
    /// A draft with the form's defaults filled in.
    pub fn new(form: Arc<Form>) -> Self {
        let work =
            Work { entries: form.questions.iter().map(Entry::filled_in).map(Arc::new).collect(), ..Work::default() };
        Self { form, work }
    }

    /// Stored work on this form. Nothing, if it cannot be of this form.
    pub fn restore(form: Arc<Form>, work: Work) -> Option<Self> {
        (work.entries.len() == form.questions.len()).then_some(Self { form, work })
    }

    /// The draft that an outcome of this form was sent from, to answer it again.
    pub fn from_outcome(form: Arc<Form>, outcome: &Outcome) -> Self {
        let mut draft = Self::new(form);
        let answers = draft.work.entries.iter_mut().zip(&outcome.answers);
        for (entry, answer) in answers.filter(|(_, answer)| answer.state != AnswerState::Skipped) {
            *Arc::make_mut(entry) = Entry {
                picks: answer.selected.iter().map(|pick| (pick.index, pick.clone())).collect(),
                text: answer.text.clone().unwrap_or_default(),
                note: answer.note.clone().unwrap_or_default(),
                option_notes: answer.option_notes.iter().map(|noted| (noted.option.index, noted.clone())).collect(),
                touched: answer.state == AnswerState::Answered,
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

    pub fn entry(&self, question: usize) -> &Entry {
        &self.work.entries[question]
    }

    fn entry_mut(&mut self, question: usize) -> &mut Entry {
        Arc::make_mut(&mut self.work.entries[question])
    }

    /// The note on the whole round.
    pub fn note(&self) -> &str {
        &self.work.note
    }

    pub fn images(&self) -> &[Image] {
        &self.work.images
    }

    /// Whether closing the form would leave something of the person's unsent.
    pub fn has_work(&self) -> bool {
        self.work.entries.iter().any(|entry| entry.has_work())
            || !is_blank(&self.work.note)
            || !self.work.images.is_empty()
    }

    fn is_single(&self, question: usize) -> bool {
        self.form.questions[question].is_single()
    }

    /// Picks an option. In a single choice it replaces the earlier pick, and an own answer becomes part of the note.
    pub fn pick(&mut self, question: usize, pick: Pick) {
        let single = self.is_single(question);
        let entry = self.entry_mut(question);
        if single {
            entry.picks.clear();
            let own = std::mem::take(&mut entry.text);
            if !is_blank(&own) {
                entry.note = if is_blank(&entry.note) { own } else { format!("{own}\n{}", entry.note) };
            }
        }
        entry.picks.insert(pick.index, pick);
        entry.touched = true;
    }

    pub fn unpick(&mut self, question: usize, index: usize) {
        let entry = self.entry_mut(question);
        entry.touched |= entry.picks.remove(&index).is_some();
    }

    pub fn unpick_all(&mut self, question: usize) {
        let entry = self.entry_mut(question);
        entry.touched |= !std::mem::take(&mut entry.picks).is_empty();
    }

    pub fn toggle(&mut self, question: usize, pick: Pick) {
        if self.entry(question).is_picked(pick.index) {
            self.unpick(question, pick.index)
        } else {
            self.pick(question, pick)
        }
    }

    /// Picks all of these in a multi, or unpicks them if they all were picked.
    pub fn toggle_all(&mut self, question: usize, picks: Vec<Pick>) {
        if self.is_single(question) {
            return;
        }
        let all_picked = picks.iter().all(|pick| self.entry(question).is_picked(pick.index));
        for pick in picks {
            if all_picked { self.unpick(question, pick.index) } else { self.pick(question, pick) }
        }
    }

    /// Fills in a remote question's default once that option has loaded, unless the person has been there.
    pub fn fill_default(&mut self, question: usize, pick: Pick) {
        let single = self.is_single(question);
        let entry = self.entry_mut(question);
        if !entry.touched && (!single || entry.picks.is_empty()) {
            entry.picks.insert(pick.index, pick);
        }
    }

    /// Whether the question takes a typed answer: it is a field, or a choice that allows an own answer.
    pub fn takes_text(&self, question: usize) -> bool {
        self.form.questions[question].choice().is_none_or(|choice| choice.allow_other)
    }

    /// Whether typing outside any field starts the note, and not the answer.
    pub fn typing_starts_note(&self, question: usize) -> bool {
        let entry = self.entry(question);
        (entry.touched && !entry.picks.is_empty()) || !self.takes_text(question)
    }

    /// Sets a field's text or a choice's own answer, which in a single choice replaces the pick.
    /// Where there can be no own answer, it sets the note.
    pub fn set_text(&mut self, question: usize, text: &str) -> Result<(), TooLong> {
        if self.takes_text(question) { self.set_answer_text(question, text) } else { self.set_note(question, text) }
    }

    /// As [`Self::set_text`], also where there can be no own answer: for remote options that a surface cannot load.
    pub fn set_answer_text(&mut self, question: usize, text: &str) -> Result<(), TooLong> {
        let text = typed(text)?;
        let single = self.is_single(question);
        let entry = self.entry_mut(question);
        if single && !is_blank(&text) {
            entry.picks.clear();
        }
        entry.touched |= entry.text != text;
        entry.text = text;
        Ok(())
    }

    /// What [`Self::set_text`] would replace, with `more` on a line after it.
    pub fn text_with(&self, question: usize, more: &str) -> String {
        let entry = self.entry(question);
        added(if self.takes_text(question) { &entry.text } else { &entry.note }, more)
    }

    /// As [`Self::set_text`], after what is there already.
    pub fn add_text(&mut self, question: usize, more: &str) -> Result<(), TooLong> {
        self.set_text(question, &self.text_with(question, more))
    }

    /// Adds a line to a question's note, or to the round's.
    pub fn add_note(&mut self, question: Option<usize>, more: &str) -> Result<(), TooLong> {
        match question {
            Some(question) => self.set_note(question, &added(&self.entry(question).note, more)),
            None => self.set_round_note(&added(self.note(), more)),
        }
    }

    pub fn set_note(&mut self, question: usize, note: &str) -> Result<(), TooLong> {
        self.entry_mut(question).note = typed(note)?;
        Ok(())
    }

    pub fn set_option_note(&mut self, question: usize, option: Pick, note: &str) -> Result<(), TooLong> {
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

    pub fn set_stray(&mut self, text: &str) {
        text.clone_into(&mut self.work.stray);
    }

    /// Puts a question back as it was, to take back a digit that turned out to be the start of a text.
    pub fn revert(&mut self, question: usize, earlier: Entry) {
        *self.entry_mut(question) = earlier;
    }

    pub fn add_image(&mut self, image: Image) {
        self.work.images.push(image);
    }

    pub fn remove_image(&mut self, path: &str) {
        self.work.images.retain(|image| image.path != path);
    }

    /// Picks the recommendations of every asked question that the person has not answered, follow-ups that this
    /// reveals included. A recommendation replaces a default that was left alone.
    pub fn use_recommendations(&mut self) {
        let form = Arc::clone(&self.form);
        for (position, question) in form.questions.iter().enumerate() {
            let entry = self.entry(position);
            let Some(choice) = question.choice() else { continue };
            if (entry.touched && entry.has_answer()) || !self.is_asked(position) {
                continue;
            }
            let most = if question.is_multi() { question.pick_count().max.unwrap_or(usize::MAX) } else { 1 };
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

fn added(text: &str, more: &str) -> String {
    if text.is_empty() || more.is_empty() { format!("{text}{more}") } else { format!("{text}\n{more}") }
}

fn typed(text: &str) -> Result<String, TooLong> {
    Some(clean_paste(text)).filter(|text| text.len() <= limits::TEXT_BYTES).ok_or(TooLong)
}
