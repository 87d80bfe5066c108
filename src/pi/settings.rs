//! Settings inside pi: consent and `/ask-user-more-config`.

use serde::Serialize;
use serde_json::{Value, json};

use super::Conversation;
use crate::answer::Outcome;
use crate::ask::consent;
use crate::config::{DEFINITIONS, Resolved, Store, StoreError, definition};
use crate::form::{clean, consent_form};

/// Shorter names for the command line.
const SHORT_NAMES: &[(&str, &str)] = &[("warn-options", "warnOptionsAt"), ("warn-questions", "warnQuestionsAt")];
/// The value that removes a setting, so that the next layer applies.
const DEFAULT: &str = "default";

const USAGE: &str = "/ask-user-more-config [enable | disable | reset | KEY [VALUE | default]]";

#[derive(Debug, thiserror::Error)]
#[error("{0}\nUsage: {USAGE}")]
pub struct BadCommand(#[from] StoreError);

/// What the extension has to know before it asks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConsentState {
    enabled: Option<bool>,
    problems: Vec<String>,
    guidance: String,
    /// The consent form, while `enabled` is not set.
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

pub fn consent_state(conversation: &Conversation) -> ConsentState {
    let config = conversation.config();
    let problems: Vec<_> = config.problems.iter().map(|problem| format!("ask-user-more: {}", clean(problem))).collect();
    ConsentState {
        enabled: config.settings.enabled,
        problems,
        guidance: config.settings.guidance_for_model(),
        consent: if config.settings.enabled.is_none() { json!(consent_form().to_call()) } else { Value::Null },
    }
}

/// Stores the reply to the consent form. A form that was dismissed stores nothing, and is asked again.
pub fn store_consent(outcome: &Outcome) -> ConsentReply {
    let allowed = consent::is_given(outcome);
    let error = allowed.and_then(|allowed| Store::Pi.set(&[("enabled", allowed.into())]).err());
    let problem = error.map(|error| format!("Your reply counts for this session only. {error}"));
    ConsentReply { allowed, problem }
}

/// Runs `/ask-user-more-config`, and gives what it has to say.
pub fn command(conversation: &Conversation, arguments: &str) -> Result<String, BadCommand> {
    let (word, value) = arguments.trim().split_once(char::is_whitespace).unwrap_or((arguments.trim(), ""));
    match (word, value.trim()) {
        ("", _) => Ok(overview(conversation)),
        ("enable" | "disable", "") => Ok(change(conversation, "enabled", &(word == "enable").to_string())?),
        ("reset", "") => {
            Store::Pi.set(&DEFINITIONS.iter().map(|it| (it.key, Value::Null)).collect::<Vec<_>>())?;
            Ok(format!("Everything under askUserMore is removed from pi's settings.\n{}", overview(conversation)))
        }
        (word, value) => {
            let name = SHORT_NAMES.iter().find(|(short, _)| *short == word).map_or(word, |(_, key)| key);
            let key = definition(name).ok_or_else(|| StoreError::UnknownKey(word.into()))?.key;
            Ok(if value.is_empty() { state(conversation, key) } else { change(conversation, key, value)? })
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

fn overview(conversation: &Conversation) -> String {
    let config = conversation.config();
    let problems = config.problems.iter().map(|problem| clean(problem).into_owned());
    config.resolved.iter().map(line).chain(problems).chain([USAGE.into()]).collect::<Vec<_>>().join("\n")
}

/// The value in force, which is not the one just stored if a higher layer sets it too.
fn state(conversation: &Conversation, key: &str) -> String {
    conversation.config().resolved.iter().filter(|it| it.definition.key == key).map(line).collect()
}

fn change(conversation: &Conversation, key: &str, value: &str) -> Result<String, StoreError> {
    Store::Pi.set(&[(key, if value.trim() == DEFAULT { Value::Null } else { value.into() })])?;
    Ok(state(conversation, key))
}
