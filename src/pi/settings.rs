//! Settings inside pi: consent, `/ask-user-more-config` and the screens of `/ask-settings`, which are forms themselves.

use serde::Serialize;
use serde_json::{Value, json};

use super::Place;
use crate::answer::Outcome;
use crate::ask::consent;
use crate::config::{DEFINITIONS, Resolved, Shape, Store, StoreError, definition};
use crate::form::{CONSENT_FORM, clean};

/// These concern MCP clients and the surfaces that open beside them, so the screen leaves them out.
const NOT_FOR_PI: &[&str] = &["force", "renderer", "multiStyle", "waitSeconds", "terminal", "webPort"];
/// Shorter names for the command line.
const SHORT_NAMES: &[(&str, &str)] = &[("warn-options", "warnOptionsAt"), ("warn-questions", "warnQuestionsAt")];
/// The value that removes a setting, so that the next layer applies.
const DEFAULT: &str = "default";

const USAGE: &str = "/ask-user-more-config [enable | disable | reset | KEY [VALUE | default]]";

#[derive(Debug, thiserror::Error)]
#[error("{0}\nUsage: {USAGE}")]
pub struct BadCommand(#[from] StoreError);

/// One screen of `/ask-settings`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    /// The setting that it changes. Nothing for the list of them all.
    key: Option<&'static str>,
    #[cfg_attr(test, ts(type = "unknown"))]
    call: Value,
}

/// What the extension has to know before it asks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConsentState {
    enabled: Option<bool>,
    problems: Vec<String>,
    /// The consent form.
    #[cfg_attr(test, ts(type = "unknown"))]
    consent: Value,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConsentReply {
    allowed: Option<bool>,
    /// Why it could not be stored.
    problem: Option<String>,
}

pub fn consent_state(place: &Place) -> ConsentState {
    let config = place.config();
    let problems: Vec<_> = config.problems.iter().map(|problem| format!("ask-user-more: {}", clean(problem))).collect();
    ConsentState { enabled: config.settings.enabled, problems, consent: json!(CONSENT_FORM.to_call()) }
}

/// Stores the reply to the consent form. A form that was dismissed stores nothing, and is asked again.
pub fn store_consent(outcome: &Outcome) -> ConsentReply {
    let allowed = consent::is_given(outcome);
    let error = allowed.and_then(|allowed| Store::Pi.set(&[("enabled", allowed.into())]).err());
    let problem = error.map(|error| format!("Your reply counts for this session only. {error}"));
    ConsentReply { allowed, problem }
}

/// Runs `/ask-user-more-config`, and gives what it has to say.
pub fn command(place: &Place, arguments: &str) -> Result<String, BadCommand> {
    let (word, value) = arguments.trim().split_once(char::is_whitespace).unwrap_or((arguments.trim(), ""));
    match (word, value.trim()) {
        ("", _) => Ok(overview(place)),
        ("enable" | "disable", "") => Ok(change(place, "enabled", &(word == "enable").to_string())?),
        ("reset", "") => {
            Store::Pi.set(&DEFINITIONS.iter().map(|it| (it.key, Value::Null)).collect::<Vec<_>>())?;
            Ok(format!("Everything under askUserMore is removed from pi's settings.\n{}", overview(place)))
        }
        (word, value) => {
            let name = SHORT_NAMES.iter().find(|(short, _)| *short == word).map_or(word, |(_, key)| key);
            let key = definition(name).ok_or_else(|| StoreError::UnknownKey(word.into()))?.key;
            Ok(if value.is_empty() { state(place, key) } else { change(place, key, value)? })
        }
    }
}

/// The first words of the command that start with this.
pub fn completions(start: &str) -> Vec<&'static str> {
    let names = SHORT_NAMES.iter().map(|(short, _)| *short).chain(DEFINITIONS.iter().map(|it| it.key));
    // A list that stayed open on a whole word would take the Enter that is meant to run the command.
    let words: Vec<_> = ["enable", "disable", "reset"].into_iter().chain(names).collect();
    words.iter().copied().filter(|word| word.starts_with(start) && !words.contains(&start)).collect()
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        Value::String(text) => clean(text).into(),
        other => other.to_string(),
    }
}

fn line(Resolved { definition, value, place }: &Resolved) -> String {
    format!("{}: {} ({})", definition.key, shown(value), clean(place))
}

fn overview(place: &Place) -> String {
    let config = place.config();
    let problems = config.problems.iter().map(|problem| clean(problem).into_owned());
    config.resolved.iter().map(line).chain(problems).chain([USAGE.into()]).collect::<Vec<_>>().join("\n")
}

/// The value in force, which is not the one just stored if a higher layer sets it too.
fn state(place: &Place, key: &str) -> String {
    place.config().resolved.iter().filter(|it| it.definition.key == key).map(line).collect()
}

fn change(place: &Place, key: &str, value: &str) -> Result<String, StoreError> {
    Store::Pi.set(&[(key, if value.trim() == DEFAULT { Value::Null } else { value.into() })])?;
    Ok(state(place, key))
}

/// The screen that follows the one for `key`, given how that ended. With no outcome, the first.
pub fn screen(place: &Place, key: Option<&str>, outcome: Option<&Outcome>) -> Option<Screen> {
    let Some(outcome) = outcome else { return Some(list(place, "")) };
    let answer = outcome.answers.first().filter(|_| outcome.was_sent());
    let given = answer.and_then(|answer| answer.selected.first().map(|pick| &pick.value).or(answer.text.as_ref()));
    match (key, given) {
        (None, chosen) => editor(place, chosen?, None),
        (Some(_), None) => Some(list(place, "")),
        (Some(key), Some(value)) => match change(place, key, value) {
            Ok(state) => Some(list(place, &format!("Saved. `{state}`"))),
            Err(error) => editor(place, key, Some((value, error))),
        },
    }
}

fn list(place: &Place, news: &str) -> Screen {
    let option = |it: &Resolved| {
        let key = it.definition.key;
        json!({ "label": format!("{key}: {}", shown(&it.value)), "value": key, "description": it.definition.about })
    };
    let config = place.config();
    let options: Vec<_> =
        config.resolved.iter().filter(|it| !NOT_FOR_PI.contains(&it.definition.key)).map(option).collect();
    let call = json!({
        "title": "Settings of ask-user-more",
        "context": news,
        "question": "Which setting? A change counts from the next form.",
        "options": options,
        "allowOther": false,
    });
    Screen { key: None, call }
}

/// `refused` is the value that was just typed, and what is wrong with it.
fn editor(place: &Place, key: &str, refused: Option<(&String, StoreError)>) -> Option<Screen> {
    let config = place.config();
    let current = config.resolved.iter().find(|it| it.definition.key == key)?;
    let definition = current.definition;
    let mut call = json!({
        "title": definition.key,
        "context": refused.as_ref().map(|(_, error)| format!("**Not saved.** `{error}`")),
        "question": definition.about,
        "description": format!("Now `{}`", line(current)),
    });
    let names: &[&str] = match definition.shape {
        Shape::Flag => &["true", "false"],
        Shape::OneOf(names) => names,
        _ => &[],
    };
    if names.is_empty() {
        let now = Some(&current.value).filter(|value| !value.is_null()).map(shown);
        call["default"] = refused.map(|(typed, _)| typed.clone()).or(now).into();
        call["description"] = format!("Type {}, or `{DEFAULT}`.", definition.shape.expected()).into();
    } else {
        call["options"] = names.iter().copied().chain([DEFAULT]).collect();
        call["allowOther"] = false.into();
    }
    Some(Screen { key: Some(definition.key), call })
}
