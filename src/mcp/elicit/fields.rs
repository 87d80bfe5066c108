//! Lays questions out as the flat fields of an elicitation, filled in from the draft.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::wording::{CLEAR, how_to_keep, in_full, is_plain, labels, option_title, paragraphs, title, wrapped};
use crate::answer::{BrokenRule, Draft, Entry};
use crate::form::{
    Choice, DateFormat, Field, Form, Input, Kind, OptionIndex, Question, QuestionIndex, is_consent, number, one_line,
    shortened,
};

pub const OPTION_NOTE: &str = "note_on";
pub const ROUND_NOTE: &str = "round_note";
pub const THEN: &str = "then_do";
const SEND: &str = "send";
pub const ANNOTATE: &str = "option_notes";
pub const EXPLAIN: &str = "explain";
pub const CANCEL: &str = "cancel";
pub const EARLIER: &str = "earlier_work";
pub const RESTORE: &str = "restore";

/// How much of a question is repeated beside each of its other fields.
const REMINDER_CHARACTERS: usize = 80;

/// What the client can draw.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// `oneOf` with titles, where older clients take `enum` and `enumNames`.
    pub titled: bool,
    pub arrays: bool,
    pub fills_in_text: bool,
    /// The form is one list, in which every text is cut to a line.
    pub cuts_text: bool,
}

/// What an entry of a list stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Option(usize),
    Own,
    Skip,
}

/// Where a question's picks are.
pub enum Picks {
    None,
    /// In its `answer` field, as one or several of these values.
    Listed(Vec<(String, Meaning)>),
    /// In one boolean field for each option.
    Booleans(Vec<String>),
}

/// The fields of one question. Codex sorts fields by key, so the keys sort in the order in which they are read.
pub struct Fields {
    pub question: QuestionIndex,
    pub picks: Picks,
    pub answer: String,
    /// The key of the typed answer. A single choice mostly has none: its own answer goes in the note's field.
    pub text: Option<String>,
    pub note: String,
    /// The keys of the notes on single options, with each option's position.
    pub option_notes: Vec<(String, usize)>,
}

/// One elicitation. The client is not told to insist on a `required` answer: a person who wants an explanation first
/// would have to invent one. The draft's rules ask again instead.
#[derive(Default)]
pub struct Sheet {
    pub questions: Vec<Fields>,
    message: String,
    properties: Map<String, Value>,
    required: Vec<String>,
    /// By key, the texts that the client cannot fill in. Its field starts empty, so an empty one changes nothing.
    kept: HashMap<String, String>,
    dialect: Dialect,
}

impl Sheet {
    fn empty(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// Asks whether to start from earlier work. It goes by itself, since a host accepts no form that is half done.
    pub fn offer(dialect: Dialect) -> Self {
        let mut sheet = Self::empty(dialect);
        let ways = [("afresh", "Start afresh"), (RESTORE, "Fill them in, for me to check")];
        let mut field = sheet.one_of(ways.map(|(value, title)| (value.into(), title.into())).into());
        field["title"] = "Earlier answers".into();
        sheet.insert(EARLIER, field);
        sheet.required.push(EARLIER.into());
        sheet.message = "The agent asks questions that you have worked on before.".into();
        sheet
    }

    /// A field for a note on each option would bury the questions, so they are there only once the person asks to
    /// `annotate`. A note that has been written is always on show.
    pub fn new(
        draft: &Draft,
        batch: &[QuestionIndex],
        mistakes: &[BrokenRule],
        annotate: bool,
        dialect: Dialect,
    ) -> Self {
        let form = draft.form();
        let mut sheet = Self::empty(dialect);
        for &position in batch {
            let mistake = mistakes.iter().find(|mistake| mistake.question == position).map(|it| it.message.as_str());
            let mut fields = sheet.add_question(position, draft, labels(&form[position], batch.len() == 1, mistake));
            fields.option_notes = sheet.add_option_notes(position, draft, annotate);
            sheet.questions.push(fields);
        }
        let first = &form[batch[0]];
        if is_consent(first) {
            sheet.properties.shift_remove(&sheet.questions[0].note);
            sheet.set_message(in_full(first));
            return sheet;
        }
        if form.questions.len() > 1 || !draft.note().is_empty() {
            sheet.add_text(ROUND_NOTE, "Note on all questions", "", draft.note());
        }
        let ways = [
            (SEND, "Send"),
            (EXPLAIN, "Ask for an explanation first"),
            (CANCEL, "Cancel, with my note as the reason"),
            (ANNOTATE, "Add notes on single options first"),
        ];
        let can_annotate = !annotate && sheet.questions.iter().any(|fields| !matches!(fields.picks, Picks::None));
        let ways = ways.into_iter().filter(|(way, _)| *way != ANNOTATE || can_annotate);
        let mut then = sheet.one_of(ways.map(|(value, title)| (value.into(), title.into())).collect());
        (then["title"], then["default"]) = ("Then".into(), SEND.into());
        sheet.properties.insert(THEN.into(), then);

        let again = mistakes.iter().map(|it| format!("Please correct “{}”: {}", title(&form[it.question]), it.message));
        let lone = if batch.len() == 1 { in_full(first) } else { String::new() };
        sheet.set_message(paragraphs([&again.collect::<Vec<_>>().join("\n"), &form.title, &lone, &form.context]));
        if sheet.message.is_empty() {
            sheet.message = format!("The agent has {} questions.", batch.len());
        }
        sheet
    }

    fn set_message(&mut self, message: String) {
        self.message = if self.dialect.cuts_text { wrapped(&message) } else { message };
    }

    /// A `title` on the schema itself would make Codex cancel at once.
    pub fn params(&self) -> Value {
        let schema = json!({ "type": "object", "properties": self.properties, "required": self.required });
        json!({ "mode": "form", "message": self.message, "requestedSchema": schema })
    }

    pub fn has(&self, key: &str) -> bool {
        self.properties.contains_key(key)
    }

    /// What a text field holds after this reply. One that the person left empty is missing from it.
    pub fn text(&self, content: &Map<String, Value>, key: &str) -> String {
        let typed = match content.get(key) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        match (self.kept.get(key), typed.trim()) {
            (Some(kept), "") => kept.clone(),
            (Some(_), CLEAR) => String::new(),
            _ => typed,
        }
    }

    /// No form lets a person leave out a required field.
    pub fn lacks_required(&self, content: &Map<String, Value>) -> bool {
        self.required.iter().any(|key| !content.contains_key(key))
    }

    /// Whether a field of a reply says nothing.
    pub fn is_blank(&self, key: &str, value: &Value) -> bool {
        let empty = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty()) || *value == json!([]);
        empty || !self.has(key)
    }

    /// Whether a field of a reply is blank or as it was filled in.
    pub fn is_as_sent(&self, key: &str, value: &Value) -> bool {
        let filled_in = self.properties.get(key).map_or(&Value::Null, |field| &field["default"]);
        self.is_blank(key, value)
            || value == filled_in
            || value.as_f64().is_some_and(|it| filled_in.as_f64() == Some(it))
    }

    fn add_question(&mut self, position: QuestionIndex, draft: &Draft, (heading, about): (String, String)) -> Fields {
        let (question, entry) = (&draft.form()[position], draft.entry(position));
        let prefix = prefix(draft.form(), position);
        let (answer, note) = (format!("{prefix}answer"), format!("{prefix}note"));
        let mut fields =
            Fields { question: position, picks: Picks::None, answer, text: None, note, option_notes: Vec::new() };
        let belongs = self.reminder(question);
        let (mut note_title, mut note) = ("↳ Note", entry.note.clone());
        match &question.kind {
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) if choice.source.is_none() => {
                fields.picks = match question.is_multi() && !self.dialect.arrays {
                    true => self.add_booleans(&fields.answer, choice, entry, &heading, &about),
                    false => self.add_list(
                        &fields.answer,
                        question,
                        choice,
                        entry,
                        json!({ "title": heading, "description": about }),
                    ),
                };
                // One field serves for either, unless both have a text already.
                if choice.allow_other && question.is_single() && (entry.text.is_empty() || entry.note.is_empty()) {
                    (note_title, note) = ("↳ Note or own answer", paragraphs([&entry.text, &entry.note]));
                } else if choice.allow_other {
                    let key = fields.text.insert(format!("{prefix}custom"));
                    self.add_text(key, "↳ Own answer", &belongs, &entry.text);
                }
            }
            kind => {
                self.add_text(&fields.answer, &heading, &about, &entry.text);
                if let (Kind::Field(field), Some(schema)) = (kind, self.properties.get_mut(&fields.answer))
                    && !self.kept.contains_key(&fields.answer)
                {
                    constrain(schema, field, &entry.text);
                }
                fields.text = Some(fields.answer.clone());
            }
        }
        self.add_text(&fields.note, note_title, &belongs, &note);
        fields
    }

    fn add_option_notes(&mut self, position: QuestionIndex, draft: &Draft, annotate: bool) -> Vec<(String, usize)> {
        let (question, entry) = (&draft.form()[position], draft.entry(position));
        let Some(choice) = question.choice() else { return Vec::new() };
        let (prefix, belongs) = (format!("{}{OPTION_NOTE}", prefix(draft.form(), position)), self.reminder(question));
        let add = |at: usize| {
            let (key, title) =
                (option_key(&prefix, choice, at), format!("↳ Note on {}", choice.options.pick(at).label));
            self.add_text(&key, &title, &belongs, entry.option_note(OptionIndex::at(at)));
            (key, at)
        };
        (0..choice.options.len())
            .filter(|at| annotate || !entry.option_note(OptionIndex::at(*at)).is_empty())
            .map(add)
            .collect()
    }

    /// Where each field has a screen of its own, it must say which question it belongs to.
    fn reminder(&self, question: &Question) -> String {
        match self.dialect.cuts_text {
            true => String::new(),
            false => format!("On: {}", shortened(&title(question), REMINDER_CHARACTERS)),
        }
    }

    fn add_text(&mut self, key: &str, title: &str, description: &str, filled_in: &str) {
        let mut field = json!({ "type": "string", "title": title, "description": description });
        let comes_back_whole = self.dialect.fills_in_text && (!self.dialect.cuts_text || is_plain(filled_in));
        if !filled_in.is_empty() && comes_back_whole {
            field["default"] = filled_in.into();
        } else if !filled_in.is_empty() {
            field["description"] = paragraphs([&how_to_keep(filled_in), description]).into();
            self.kept.insert(key.into(), filled_in.into());
        }
        self.insert(key, field);
    }

    fn insert(&mut self, key: &str, mut field: Value) {
        // Such a client draws a line break as a broken character.
        if let Some(description) = field["description"].as_str().filter(|_| self.dialect.cuts_text) {
            field["description"] = one_line(description).into();
        }
        if let Some(field) = field.as_object_mut() {
            field.retain(|_, value| value != "");
        }
        self.properties.insert(key.into(), field);
    }

    fn one_of(&self, entries: Vec<(String, String)>) -> Value {
        if self.dialect.titled {
            return json!({ "type": "string", "oneOf": titled(entries) });
        }
        let (values, titles): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        json!({ "type": "string", "enum": values, "enumNames": titles })
    }

    /// The list is required and has an entry for no answer, so that an empty accept can never be one.
    fn add_list(&mut self, key: &str, question: &Question, choice: &Choice, entry: &Entry, labels: Value) -> Picks {
        let options = (0..choice.options.len())
            .map(|at| (choice.options.pick(at).label, option_title(choice, at), Meaning::Option(at)));
        let own = ("(own answer)".into(), "My own answer (next field)".into(), Meaning::Own);
        let skip = ("(skip)".into(), if question.required { "No answer yet" } else { "Skip" }.into(), Meaning::Skip);
        let mut entries: Vec<_> =
            options.chain(choice.allow_other.then_some(own)).chain((!is_consent(question)).then_some(skip)).collect();
        let mut taken = HashSet::new();
        for (value, ..) in &mut entries {
            while !taken.insert(value.clone()) {
                value.push('\'');
            }
        }
        let is_chosen = |meaning: Meaning| match meaning {
            Meaning::Option(at) => entry.is_picked(OptionIndex::at(at)),
            Meaning::Own => !entry.text.is_empty(),
            Meaning::Skip => entry.touched && !entry.has_answer(),
        };
        let chosen: Vec<_> =
            entries.iter().filter(|(.., meaning)| is_chosen(*meaning)).map(|(value, ..)| value.clone()).collect();
        let shown = entries.iter().map(|(value, title, _)| (value.clone(), title.clone())).collect();
        let mut field = if question.is_multi() {
            json!({ "type": "array", "items": { "anyOf": titled(shown) } })
        } else {
            self.one_of(shown)
        };
        if let Some(first) = chosen.first() {
            field["default"] = if question.is_multi() { json!(chosen) } else { json!(first) };
        }
        (field["title"], field["description"]) = (labels["title"].clone(), labels["description"].clone());
        self.insert(key, field);
        self.required.push(key.into());
        Picks::Listed(entries.into_iter().map(|(value, _, meaning)| (value, meaning)).collect())
    }

    fn add_booleans(&mut self, prefix: &str, choice: &Choice, entry: &Entry, heading: &str, about: &str) -> Picks {
        let add = |at: usize| {
            let key = option_key(prefix, choice, at);
            let (title, default) = (option_title(choice, at), entry.is_picked(OptionIndex::at(at)));
            let place = format!("(option {} of {})", at + 1, choice.options.len());
            let about = match at {
                0 => paragraphs([&format!("{heading} {place}"), about]),
                _ => format!("{} {place}", shortened(heading, REMINDER_CHARACTERS)),
            };
            self.insert(&key, json!({ "type": "boolean", "title": title, "description": about, "default": default }));
            key
        };
        Picks::Booleans((0..choice.options.len()).map(add).collect())
    }
}

/// How the keys of a question's fields start.
pub fn prefix(form: &Form, position: QuestionIndex) -> String {
    let width = form.questions.len().to_string().len().max(2);
    // A reply to the consent form may come to a restarted server, and must not pass for one to the first question.
    format!("q{:0width$}_", if is_consent(&form[position]) { 0 } else { position.number() })
}

fn option_key(prefix: &str, choice: &Choice, position: usize) -> String {
    let width = choice.options.len().to_string().len();
    format!("{prefix}_{:0width$}", position + 1)
}

fn titled(entries: Vec<(String, String)>) -> Value {
    entries.into_iter().map(|(value, title)| json!({ "const": value, "title": title })).collect()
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
