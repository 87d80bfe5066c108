//! One elicitation: its flat fields as the client needs them written, and how to read them in a reply.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::Dialect;
use super::dialect::Entries;
use super::fit::is_plain;
use super::wording::{CLEAR, as_literal_markdown, how_to_keep, paragraphs};
use crate::answer::on_next_line;
use crate::form::one_line;

/// The fields of a reply. One that the person left empty is missing.
pub type Content = Map<String, Value>;

pub struct Sheet {
    pub dialect: Dialect,
    pub message: String,
    properties: Map<String, Value>,
    required: Vec<String>,
    /// By key, the texts that the client cannot fill in. Its field starts empty, so an empty one changes nothing.
    kept: HashMap<String, String>,
    /// By key, the value that a host would put in by itself, if it is not the field's default.
    effortless: HashMap<String, Value>,
}

/// An entry of a list, and what it stands for.
pub struct Entry<T> {
    pub value: String,
    pub title: String,
    pub meaning: T,
}

/// A field in which entries are picked.
pub struct List<T> {
    key: String,
    meanings: HashMap<String, T>,
}

/// What a reply holds for a list.
pub struct Picked<T> {
    pub listed: Vec<T>,
    /// The values that are no entry of it, a line for each.
    pub unlisted: String,
}

impl<T> Entry<T> {
    pub fn new(value: impl Into<String>, title: impl Into<String>, meaning: T) -> Self {
        Self { value: value.into(), title: title.into(), meaning }
    }
}

impl<T: Copy> List<T> {
    pub fn picked(&self, content: &Content) -> Picked<T> {
        let values = match content.get(&self.key) {
            None | Some(Value::Null) => &[],
            Some(Value::Array(values)) => values.as_slice(),
            Some(value) => std::slice::from_ref(value),
        };
        let mut picked = Picked { listed: Vec::new(), unlisted: String::new() };
        for value in values {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            match self.meanings.get(&text) {
                Some(meaning) => picked.listed.push(*meaning),
                None => picked.unlisted = on_next_line(&picked.unlisted, &text),
            }
        }
        picked
    }
}

impl Sheet {
    pub fn new(dialect: Dialect) -> Self {
        let (properties, required, kept, effortless) = Default::default();
        Self { dialect, message: String::new(), properties, required, kept, effortless }
    }

    /// A `title` on the schema itself would make Codex cancel at once.
    pub fn params(&self) -> Value {
        let schema = json!({ "type": "object", "properties": self.properties, "required": self.required });
        json!({ "mode": "form", "message": self.message, "requestedSchema": schema })
    }

    /// Adds a field with this schema, and returns the schema as it will be sent.
    pub fn add(&mut self, key: &str, title: &str, description: &str, mut schema: Value) -> &mut Value {
        schema["title"] = if self.dialect.draws_markdown { as_literal_markdown(title) } else { title.into() }.into();
        if !description.is_empty() {
            // A client that cuts text draws a line break as a broken character.
            schema["description"] =
                if self.dialect.cuts_text() { one_line(description) } else { description.into() }.into();
        }
        self.properties.entry(key).or_insert(schema)
    }

    /// Returns the field's schema, unless the text had to be cited instead of filled in.
    pub fn add_text(&mut self, key: &str, title: &str, description: &str, text: &str) -> Option<&mut Value> {
        let comes_back_whole = self.dialect.fills_in_text && (!self.dialect.cuts_text() || is_plain(text));
        let mut schema = json!({ "type": "string" });
        if !text.is_empty() && !comes_back_whole {
            self.kept.insert(key.into(), text.into());
            self.add(key, title, &paragraphs([&how_to_keep(text), description]), schema);
            return None;
        }
        if !text.is_empty() {
            schema["default"] = text.into();
        }
        Some(self.add(key, title, description, schema))
    }

    /// `several`: any number of entries can be picked.
    pub fn add_list<T: Copy>(
        &mut self,
        key: &str,
        (title, description): (&str, &str),
        mut entries: Vec<Entry<T>>,
        several: bool,
        is_picked: impl Fn(T) -> bool,
    ) -> List<T> {
        let mut taken = HashSet::new();
        for entry in &mut entries {
            if self.dialect.entries == Entries::Bare {
                // VS Code drops the first dash between spaces, and draws what follows as a description.
                entry.value = entry.title.replace(" - ", "\u{a0}- ");
            }
            while !taken.insert(entry.value.clone()) {
                entry.value.push('\'');
            }
        }
        let values = || entries.iter().map(|entry| entry.value.as_str()).collect::<Value>();
        let titles = || entries.iter().map(|entry| entry.title.as_str()).collect::<Value>();
        let titled = || entries.iter().map(|it| json!({ "const": it.value, "title": it.title })).collect::<Value>();
        let mut schema = match (self.dialect.entries, several) {
            (Entries::Bare, false) => json!({ "type": "string", "enum": values() }),
            (Entries::Bare, true) => json!({ "type": "array", "items": { "type": "string", "enum": values() } }),
            (Entries::Named, false) => json!({ "type": "string", "enum": values(), "enumNames": titles() }),
            (Entries::Titled, false) => json!({ "type": "string", "oneOf": titled() }),
            (Entries::Named | Entries::Titled, true) => json!({ "type": "array", "items": { "anyOf": titled() } }),
        };
        let picked: Vec<_> = entries.iter().filter(|entry| is_picked(entry.meaning)).map(|it| &it.value).collect();
        if let Some(first) = picked.first() {
            schema["default"] = if several { json!(picked) } else { json!(first) };
        }
        self.add(key, title, description, schema);
        List { key: key.into(), meanings: entries.into_iter().map(|entry| (entry.value, entry.meaning)).collect() }
    }

    pub fn require(&mut self, key: &str) {
        self.required.push(key.into());
    }

    /// Says that the first entry of this list is no proof of a person, since a host may pick it by itself.
    pub fn distrust_first_entry(&mut self, key: &str) {
        let field = &self.properties[key];
        let first = if field["enum"].is_array() { &field["enum"][0] } else { &field["oneOf"][0]["const"] };
        self.effortless.insert(key.into(), first.clone());
    }

    pub fn has(&self, key: &str) -> bool {
        self.properties.contains_key(key)
    }

    /// What a text field holds after this reply.
    pub fn text(&self, content: &Content, key: &str) -> String {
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
    pub fn lacks_required(&self, content: &Content) -> bool {
        self.required.iter().any(|key| content.get(key).is_none_or(|value| self.is_blank(key, value)))
    }

    /// Whether a host could have made up this reply from the form alone.
    pub fn is_untouched(&self, content: &Content) -> bool {
        content.iter().all(|(key, value)| {
            let filled_in = self.properties.get(key).map_or(&Value::Null, |field| &field["default"]);
            self.is_blank(key, value)
                || value == filled_in
                || value.as_f64().is_some_and(|it| filled_in.as_f64() == Some(it))
                || self.effortless.get(key) == Some(value)
        })
    }

    fn is_blank(&self, key: &str, value: &Value) -> bool {
        let empty = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty()) || *value == json!([]);
        empty || !self.has(key)
    }
}
