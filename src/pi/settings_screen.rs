//! `/ask-settings`: each setting as a row in plain words, and what a choice or a typed text stores.

use serde::Serialize;
use serde_json::{Value, json};

use super::Conversation;
use crate::config::{Config, Resolved, Shape, Store, StoreError};
use crate::form::clean;
use crate::tui::{ACTIONS, Key, UnknownKey};

/// Which part of a setting a row shows, and how.
#[derive(Clone, Copy)]
enum Part {
    /// The whole value. A number has a unit, and may have a word for 0.
    Whole { unit: &'static str, zero: Option<&'static str> },
    /// Each stored name with its words.
    Named(&'static [(&'static str, &'static str)]),
    /// Whether the list has this way to notify.
    Channel(&'static str),
    /// One of the list's commands.
    Command(usize),
    /// A member of the object, its shape and its unit.
    Member(&'static str, Shape, &'static str),
    /// The keys of the action at this place in `ACTIONS`.
    Action(usize),
}

const PLAIN: Part = Part::Whole { unit: "", zero: None };
const fn number(unit: &'static str, zero: &'static str) -> Part {
    Part::Whole { unit, zero: Some(zero) }
}

/// The setting's key, the part, the label and the description. Those that concern only MCP hosts are left out.
#[rustfmt::skip]
const ROWS: &[(&str, Part, &str, &str)] = &[
    ("enabled", PLAIN, "Let the agent ask in forms", "While this is off, the model does not see the tool."),
    ("review", Part::Named(&[("auto", "with several questions"), ("always", "always"), ("never", "never")]),
        "Review before sending", "Whether you see all your answers once more before they are sent."),
    ("hints", PLAIN, "Show key hints", "The last line of the form names the keys that matter there."),
    ("plain", PLAIN, "Screen reader mode", "Asks in pi's own dialogs, in place of the drawn form."),
    ("timeoutSeconds", number("second", "never"), "Close an idle form after", "The agent is then told that you made no choice."),
    ("laterAfterSeconds", number("second", "never"), "Let the agent go on after", "An idle form then waits in /questions, and your answer follows."),
    ("guidance", PLAIN, "Tell the agent how to ask", "Your own words, which it gets with the tool from the next session on."),
    ("keepDays", Part::Whole { unit: "day", zero: None }, "Keep answers and drafts for", "After that they are removed from this machine."),
    ("notify", Part::Channel("bell"), "Ring the terminal's bell", "It rings when a question waits."),
    ("notify", Part::Channel("osc9"), "Notify through iTerm2 or Ghostty", "A desktop notification by OSC 9, which WezTerm and kitty know too."),
    ("notify", Part::Channel("osc777"), "Notify through foot or urxvt", "A desktop notification by OSC 777."),
    ("notify", Part::Command(0), "Notify with a command", "Your shell runs it, with the question in $ASK_NOTIFY_MESSAGE."),
    ("notifyAfterSeconds", number("second", "no delay"), "Delay that command by", "It then runs only if you have not answered by that time."),
    ("remoteOrigins", PLAIN, "Load options unasked from", "Servers, such as https://api.example.com, for which you are not asked first."),
    ("warnOptionsAt", number("option", "never"), "Warn about a long list at", "The model is told when one question has this many options."),
    ("warnQuestionsAt", number("question", "never"), "Warn about a long form at", "The model is told when one form has this many questions."),
    ("extraction", Part::Member("models", Shape::Extraction, ""), "Models for /answer", "Each as provider/id. They are tried before the chat model."),
    ("extraction", Part::Member("timeoutSeconds", Shape::Amount, "second"), "Time limit for /answer", "It counts for each model."),
    ("extraction", Part::Member("retries", Shape::Count, ""), "Retries for /answer", "How often a model may try again."),
];

const ON: &str = "on";
const OFF: &str = "off";
const NONE: &str = "none";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    title: &'static str,
    /// Whether pi's dialogs are to stand in for it.
    plain: bool,
    items: Vec<Item>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Item {
    id: String,
    label: String,
    description: String,
    value: String,
    control: Control,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    Choice { choices: Vec<&'static str> },
    Text { text: String, help: String },
    List { items: Vec<Item> },
}

#[derive(Debug, thiserror::Error)]
pub enum NotSaved {
    #[error("Not saved. {0}")]
    BadValue(String),
    #[error("Not saved. {0}.")]
    BadKey(#[from] UnknownKey),
    #[error("Not saved. {0}.")]
    Store(StoreError),
}

struct SettingRow<'a> {
    setting: &'a Resolved,
    part: Part,
    label: String,
    description: &'static str,
}

pub fn screen(conversation: &Conversation) -> Screen {
    let config = conversation.config();
    let (keys, others): (Vec<_>, Vec<_>) =
        rows(&config).into_iter().partition(|row| matches!(row.part, Part::Action(_)));
    let mut items: Vec<_> = others.iter().map(SettingRow::item).collect();
    items.push(Item {
        id: "keys".into(),
        label: "Keys".into(),
        description: "The keys of each action in the form.".into(),
        value: match config.settings.keys.len() {
            0 => "the usual ones".into(),
            count => format!("{count} changed"),
        },
        control: Control::List { items: keys.iter().map(SettingRow::item).collect() },
    });
    Screen { title: "Settings of ask-user-more", plain: config.settings.plain, items }
}

/// Stores one of the row's choices, or what was typed for it. An empty text brings back the default.
pub fn change(conversation: &Conversation, id: &str, given: &str) -> Result<(), NotSaved> {
    let config = conversation.config();
    let row = rows(&config).into_iter().find(|row| row.id() == id);
    let row = row.ok_or_else(|| NotSaved::BadValue("That setting is gone.".into()))?;
    Store::Pi.set(&[(row.setting.definition.key, row.changed(given.trim())?)]).map_err(|error| match error {
        StoreError::BadValue { .. } => row.refusal(),
        other => NotSaved::Store(other),
    })
}

fn rows(config: &Config) -> Vec<SettingRow<'_>> {
    let setting = |key| config.resolved.iter().find(|it| it.definition.key == key);
    let mut rows = Vec::new();
    for &(key, part, label, description) in ROWS {
        let Some(setting) = setting(key) else { continue };
        let parts = match part {
            Part::Command(_) => (0..commands(&setting.value).len().max(1)).map(Part::Command).collect(),
            part => vec![part],
        };
        rows.extend(parts.into_iter().map(|part| SettingRow { setting, part, label: label.into(), description }));
    }
    let actions = ACTIONS.iter().enumerate().filter_map(|(conversation, action)| {
        Some(SettingRow {
            setting: setting("keys")?,
            part: Part::Action(conversation),
            label: in_words(action.name),
            description: (action.help)(),
        })
    });
    rows.into_iter().chain(actions).collect()
}

/// "optionNote" as "Option note".
fn in_words(name: &str) -> String {
    let letter = |(at, letter): (usize, char)| match at {
        0 => letter.to_uppercase().to_string(),
        _ if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    };
    name.char_indices().map(letter).collect()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn commands(channels: &Value) -> Vec<&str> {
    let is_built_in = |name: &str| ROWS.iter().any(|row| matches!(row.1, Part::Channel(channel) if channel == name));
    strings(channels).into_iter().filter(|name| !is_built_in(name)).collect()
}

/// The items of a list that is typed with commas or spaces. A comma alone is an item: it may be a key.
fn typed_list(text: &str) -> Vec<&str> {
    let items = text.split_whitespace().flat_map(|word| match word.strip_suffix(',') {
        Some(key) if key.is_empty() || key.ends_with('+') => vec![word],
        _ => word.split(',').filter(|item| !item.is_empty()).collect(),
    });
    items.collect()
}

impl SettingRow<'_> {
    fn id(&self) -> String {
        let part = match self.part {
            Part::Whole { .. } | Part::Named(_) => String::new(),
            Part::Channel(name) | Part::Member(name, ..) => name.into(),
            Part::Command(conversation) => conversation.to_string(),
            Part::Action(conversation) => ACTIONS[conversation].name.into(),
        };
        format!("{}.{part}", self.setting.definition.key)
    }

    /// The value of the part alone.
    fn value(&self) -> Value {
        let whole = &self.setting.value;
        match self.part {
            Part::Whole { .. } | Part::Named(_) => whole.clone(),
            Part::Channel(name) => strings(whole).contains(&name).into(),
            Part::Command(conversation) => commands(whole).get(conversation).copied().into(),
            Part::Member(name, ..) => whole.get(name).unwrap_or(&self.setting.definition.default()[name]).clone(),
            Part::Action(conversation) => {
                whole.get(ACTIONS[conversation].name).cloned().unwrap_or(json!(ACTIONS[conversation].keys))
            }
        }
    }

    fn shape(&self) -> Shape {
        match self.part {
            Part::Channel(_) => Shape::Flag,
            Part::Member(_, shape, _) => shape,
            _ => self.setting.definition.shape,
        }
    }

    fn help(&self) -> String {
        match (self.part, self.shape()) {
            (Part::Action(_), _) => "Type keys with commas between them, such as ctrl+n, j.".into(),
            (Part::Command(_), _) => "Type a command.".into(),
            (_, Shape::Extraction) => "Type each model as provider/id, with commas between them.".into(),
            (_, Shape::Origins) => "Type addresses with no path, with commas between them.".into(),
            (Part::Whole { unit, zero: Some(zero) }, _) => format!("Type a number of {unit}s, or 0 for {zero}."),
            (Part::Whole { unit, .. } | Part::Member(_, _, unit), _) if !unit.is_empty() => {
                format!("Type a number of {unit}s.")
            }
            (_, shape) => format!("Type {}.", shape.expected()),
        }
    }

    fn refusal(&self) -> NotSaved {
        NotSaved::BadValue(self.help())
    }

    fn item(&self) -> Item {
        let value = self.value();
        let text = match &value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(_) => strings(&value).join(", "),
            other => other.to_string(),
        };
        let text = clean(&text).replace(['\n', '\t'], " ");
        let (shown, choices) = match (self.part, self.shape()) {
            (Part::Named(names), _) => {
                let words = names.iter().find(|(name, _)| *name == text).map_or("", |(_, words)| words);
                (words.into(), Some(names.iter().map(|(_, words)| *words).collect()))
            }
            (_, Shape::Flag) => {
                (value.as_bool().map_or("not decided", |on| if on { ON } else { OFF }).into(), Some(vec![ON, OFF]))
            }
            (Part::Whole { zero: Some(zero), .. }, _) if ["", "0"].contains(&&*text) => (zero.into(), None),
            _ if text.is_empty() => (NONE.into(), None),
            (Part::Whole { unit, .. } | Part::Member(_, _, unit), _) if !unit.is_empty() => {
                (format!("{text} {unit}{}", if text == "1" { "" } else { "s" }), None)
            }
            _ => (text.clone(), None),
        };
        let help = format!("{} Leave it empty for the default.", self.help());
        let control = choices.map_or(Control::Text { text, help }, |choices| Control::Choice { choices });
        let place = &self.setting.place;
        let is_from_elsewhere = place != "default" && !place.contains(&*Store::Pi.path().to_string_lossy());
        let source =
            if is_from_elsewhere { format!(" This value comes from {}.", clean(place)) } else { String::new() };
        Item {
            id: self.id(),
            label: self.label.clone(),
            description: format!("{}{source}", self.description),
            value: shown,
            control,
        }
    }

    /// The setting's whole value once the part is what was given.
    fn changed(&self, given: &str) -> Result<Value, NotSaved> {
        let whole = &self.setting.value;
        let with_member = |name: &str, member: Value| {
            let mut object = whole.as_object().cloned().unwrap_or_default();
            object.insert(name.into(), member);
            object.retain(|_, member| !member.is_null());
            if object.is_empty() { Value::Null } else { object.into() }
        };
        let typed = || match self.shape() {
            _ if given.is_empty() => Ok(Value::Null),
            Shape::Origins | Shape::Keys | Shape::Extraction => Ok(typed_list(given).into()),
            shape => shape.check(&given.into()).map_err(|_| self.refusal()),
        };
        Ok(match self.part {
            Part::Whole { .. } => typed()?,
            Part::Named(names) => {
                names.iter().find(|(_, words)| *words == given).ok_or_else(|| self.refusal())?.0.into()
            }
            Part::Channel(name) => {
                let others = strings(whole).into_iter().filter(|other| *other != name);
                others.chain((given == ON).then_some(name)).collect()
            }
            Part::Command(conversation) => {
                let old = commands(whole).get(conversation).copied();
                let others = strings(whole).into_iter().filter(|other| Some(*other) != old);
                others.chain(Some(given).filter(|given| !given.is_empty())).collect()
            }
            Part::Member(name, ..) => with_member(name, typed()?),
            Part::Action(conversation) => {
                for key in typed_list(given) {
                    key.parse::<Key>()?;
                }
                with_member(ACTIONS[conversation].name, typed()?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::definition;

    /// What the row shows for this stored value, and what is stored after this is given.
    fn change(id: &str, stored: Value, given: &str) -> (String, Result<Value, String>) {
        let definition = definition(id.split('.').next().unwrap()).unwrap();
        let resolved = vec![Resolved { definition, value: stored, place: "default".into() }];
        let config = Config { resolved, settings: Default::default(), problems: Vec::new() };
        let row = rows(&config).into_iter().find(|row| row.id() == id).unwrap();
        (row.item().value, row.changed(given).map_err(|error| error.to_string()))
    }

    #[test]
    fn every_row_is_of_a_setting() {
        assert!(ROWS.iter().all(|(key, ..)| definition(key).is_some()));
    }

    #[test]
    fn a_row_shows_words_and_changes_only_its_part() {
        for (id, stored, shown, given, changed) in [
            ("enabled.", json!(null), "not decided", "on", json!(true)),
            ("review.", json!("never"), "never", "with several questions", json!("auto")),
            ("timeoutSeconds.", json!(null), "never", "0.5", json!(0.5)),
            ("keepDays.", json!(1), "1 day", "", json!(null)),
            ("notify.bell", json!(["bell", "say hi"]), "on", "off", json!(["say hi"])),
            ("notify.0", json!(["bell"]), "none", "say a, b", json!(["bell", "say a, b"])),
            ("notify.1", json!(["one", "osc9", "two"]), "two", "", json!(["one", "osc9"])),
            (
                "remoteOrigins.",
                json!([]),
                "none",
                "http://a,http://b, http://c",
                json!(["http://a", "http://b", "http://c"]),
            ),
            (
                "extraction.timeoutSeconds",
                json!({ "retries": 2 }),
                "30 seconds",
                "9",
                json!({ "retries": 2, "timeoutSeconds": 9 }),
            ),
            ("keys.down", json!({ "up": ["k"] }), "down", "j, ctrl+,", json!({ "up": ["k"], "down": ["j", "ctrl+,"] })),
            ("keys.up", json!({ "up": ["k", "up"] }), "k, up", "", json!(null)),
        ] {
            assert_eq!(change(id, stored, given), (shown.to_owned(), Ok(changed)), "{id}");
        }
    }

    #[test]
    fn a_refusal_says_what_to_type() {
        assert_eq!(change("keepDays.", json!(7), "soon").1.unwrap_err(), "Not saved. Type a number of days.");
        assert!(change("keys.up", json!({}), "ctlr+k").1.unwrap_err().contains("\"ctlr+k\" is not a key"));
    }
}
