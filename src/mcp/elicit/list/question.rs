//! Lays one question out as fields, filled in from the draft.

use serde_json::{Value, json};

use super::step::Step;
use super::wording::{labels, reminder};
use super::{keys, series};
use crate::answer::{self, Draft};
use crate::form::{
    Choice, DateFormat, Field, Input, Kind, OptionIndex, Picking, Question, QuestionIndex, is_consent, number,
};
use crate::mcp::elicit::Dialect;
use crate::mcp::elicit::sheet::{Entry, List, Sheet};
use crate::mcp::elicit::wording::{option_title, paragraphs};
use crate::session::Slot;

/// What an entry of a question's list stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Option(usize),
    Own,
    Skip,
}

/// Where a question's picks are.
pub enum Picks {
    Listed(List<Meaning>),
    /// In one boolean field for each option, with these keys.
    Booleans(Vec<String>),
}

/// The fields that a sheet has for one question, by their keys. What has no field stays as it is.
pub struct Fields {
    pub question: QuestionIndex,
    pub picks: Option<Picks>,
    /// The list of each row of a table, or of each place of a ranking.
    pub series: Vec<List<Meaning>>,
    /// The typed answer, or the own answer to a choice.
    pub text: Option<String>,
    pub note: Option<String>,
    /// The note's field holds the own answer instead, if the person chooses to give one.
    pub note_serves_both: bool,
    /// The notes on single options or rows.
    pub option_notes: Vec<(String, Slot)>,
}

struct Builder<'a> {
    sheet: &'a mut Sheet,
    draft: &'a Draft,
    step: &'a Step,
    dialect: Dialect,
    prefix: String,
    fields: Fields,
}

/// `alone`: the message holds the question already.
pub fn add(sheet: &mut Sheet, draft: &Draft, step: &Step, question: QuestionIndex, alone: bool) -> Fields {
    let fields = Fields {
        question,
        picks: None,
        series: Vec::new(),
        text: None,
        note: None,
        note_serves_both: false,
        option_notes: Vec::new(),
    };
    let (dialect, prefix) = (sheet.dialect, keys::prefix(draft.form(), question));
    let mut builder = Builder { sheet, draft, step, dialect, prefix, fields };
    builder.add_answer(alone);
    if !is_consent(&draft.form()[question]) {
        builder.add_own_answer();
        builder.add_note();
        builder.add_option_notes();
    }
    builder.fields
}

impl<'a> Builder<'a> {
    fn question(&self) -> &'a Question {
        &self.draft.form()[self.fields.question]
    }

    fn entry(&self) -> &'a answer::Entry {
        self.draft.entry(self.fields.question)
    }

    fn own_answer_is_due(&self) -> bool {
        self.step.own_answers_due.contains(&self.fields.question)
    }

    fn add_answer(&mut self, alone: bool) {
        let (question, key) = (self.question(), format!("{}answer", self.prefix));
        let (title, about) = labels(question, alone, self.step.mistake(self.fields.question));
        match &question.kind {
            Kind::Rows(_) | Kind::Rank(..) => {
                let heading = paragraphs([if alone { "" } else { &title }, &about]);
                self.fields.series = series::add(self.sheet, self.draft, self.fields.question, &key, &heading);
            }
            Kind::Multi(choice, _) if choice.source.is_none() && !self.dialect.arrays => {
                self.fields.picks = Some(self.add_booleans(&key, choice, &title, &about));
            }
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) if choice.source.is_none() => {
                self.fields.picks = Some(self.add_list(&key, choice, &title, &about));
            }
            Kind::Confirm(_) | Kind::Single(_) | Kind::Multi(..) | Kind::Field(_) => {
                let text = &self.entry().text;
                if let (Some(schema), Some(field)) = (self.sheet.add_text(&key, &title, &about, text), question.field())
                {
                    constrain(schema, field, text);
                }
                self.fields.text = Some(key);
            }
        }
    }

    /// The client is not told to insist on an answer to a `mustAnswer` question: a person who wants an explanation first
    /// would have to invent one. So the list has an entry for no answer, and the draft's rules ask again.
    fn add_list(&mut self, key: &str, choice: &Choice, title: &str, about: &str) -> Picks {
        let (question, entry) = (self.question(), self.entry());
        let option = |at| {
            Entry::new(
                choice.options.pick(at).label,
                option_title(&choice.options, at, choice.options[at].recommended),
                Meaning::Option(at),
            )
        };
        let mut entries: Vec<_> = (0..choice.options.len()).map(option).collect();
        let has_own_answer = !entry.text.is_empty() || self.own_answer_is_due();
        if choice.allow_other {
            entries.push(Entry::new("(own answer)", t!("my-own-answer-next-field"), Meaning::Own));
        }
        entries.push(Entry::new(
            "(skip)",
            if question.required { t!("no-answer-yet") } else { t!("skip") },
            Meaning::Skip,
        ));
        let is_picked = |meaning| match meaning {
            Meaning::Option(at) => entry.is_picked(OptionIndex::at(at)),
            Meaning::Own => has_own_answer,
            // The consent form has no last field, so a client that starts on the first entry would consent at Enter.
            Meaning::Skip => (entry.touched || is_consent(question)) && !entry.has_answer() && !has_own_answer,
        };
        let list = self.sheet.add_list(key, (title, about), entries, question.picking() == Picking::Several, is_picked);
        self.sheet.require(key);
        Picks::Listed(list)
    }

    fn add_booleans(&mut self, start: &str, choice: &Choice, title: &str, about: &str) -> Picks {
        let (question, entry) = (self.question(), self.entry());
        let add = |at: usize| {
            let key = keys::option(start, choice, at);
            let place = t!("option-number-of-total", number = at + 1, total = choice.options.len());
            let about = match at {
                0 => paragraphs([&format!("{title} {place}"), about]),
                _ => format!("{} {place}", reminder(question)),
            };
            let schema = json!({ "type": "boolean", "default": entry.is_picked(OptionIndex::at(at)) });
            self.sheet.add(&key, &option_title(&choice.options, at, choice.options[at].recommended), &about, schema);
            key
        };
        Picks::Booleans((0..choice.options.len()).map(add).collect())
    }

    fn add_own_answer(&mut self) {
        let (question, entry) = (self.question(), self.entry());
        if !question.choice().is_some_and(|choice| choice.allow_other && choice.source.is_none()) {
            return;
        }
        // One field serves for either, unless both have a text already.
        self.fields.note_serves_both =
            question.picking() == Picking::One && (entry.text.is_empty() || entry.note.is_empty());
        if !self.fields.note_serves_both {
            self.fields.text = Some(self.add_side_text("custom", t!("own-answer"), &entry.text));
        }
    }

    fn add_note(&mut self) {
        let entry = self.entry();
        if self.fields.note_serves_both {
            let text = paragraphs([&entry.text, &entry.note]);
            self.fields.note = Some(self.add_side_text("note", t!("note-or-own-answer"), &text));
        } else {
            self.fields.note = Some(self.add_side_text("note", t!("note"), &entry.note));
        }
    }

    /// A field for a note on each option would bury the questions, so they are there only once the person asks.
    fn add_option_notes(&mut self) {
        let (question, entry, at) = (self.question(), self.entry(), self.fields.question);
        let notes: Vec<_> = match (question.choice(), question.table()) {
            (Some(Choice { options, .. }), _) => {
                let picks = (0..options.len()).map(|position| options.pick(position));
                picks
                    .map(|it| {
                        (it.shown_label().to_owned(), entry.option_note(it.index), Slot::OptionNote(at, it.index))
                    })
                    .collect()
            }
            (_, Some(table)) => {
                let rows = table.rows.iter().enumerate();
                rows.map(|(row, it)| (it.label.clone(), &*entry.row(row).note, Slot::RowNote(at, row))).collect()
            }
            (None, None) => return,
        };
        for (position, (label, note, slot)) in notes.iter().enumerate() {
            if self.step.has_option_notes || !note.is_empty() {
                let name = keys::numbered("note_on", notes.len(), position);
                let key = self.add_side_text(&name, &t!("note-on-label", label), note);
                self.fields.option_notes.push((key, *slot));
            }
        }
    }

    /// Adds a text field that belongs to the answer, and returns its key.
    fn add_side_text(&mut self, name: &str, title: &str, text: &str) -> String {
        let key = format!("{}{name}", self.prefix);
        let about = if self.dialect.cuts_text() {
            String::new()
        } else {
            t!("on-question", question = reminder(self.question()))
        };
        self.sheet.add_text(&key, &format!("↳ {title}"), &about, text);
        key
    }
}

/// Lets the client check what it can. A field that holds a bad value stays plain text, so that the value can be shown.
fn constrain(schema: &mut Value, field: &Field, filled_in: &str) {
    if !filled_in.is_empty() && field.input.problem(filled_in).is_some() {
        return;
    }
    match &field.input {
        Input::Number { range } => {
            schema["type"] = "number".into();
            for (key, value) in [("minimum", range.min), ("maximum", range.max), ("default", number(filled_in))] {
                if let Some(value) = value {
                    schema[key] = value.into();
                }
            }
        }
        Input::Date { format, .. } if format.pattern() == DateFormat::DATE => schema["format"] = "date".into(),
        _ => {}
    }
}
