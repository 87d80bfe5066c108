//! Checks a setting's value, as a file holds it or as a person types it, and brings it into one shape.

use serde_json::{Map, Value};

use super::Extraction;
use crate::form::{number, whole};

/// Hosts cut a tool's description at about twice this.
const LONGEST_TEXT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Flag,
    OneOf(&'static [&'static str]),
    /// A whole number, 0 or more.
    Count,
    /// Any number, 0 or more.
    Amount,
    Port,
    /// Up to `LONGEST_TEXT` characters.
    Text,
    Channels,
    Keys,
    Command,
    Origin,
    Origins,
    Extraction,
}

impl Shape {
    pub fn expected(self) -> String {
        match self {
            Self::Flag => "true or false",
            Self::OneOf(names) => return format!("one of {}", names.join(", ")),
            Self::Count => "a whole number, 0 or more",
            Self::Amount => "a number, 0 or more",
            Self::Port => "a port from 1 to 65535",
            Self::Text => return format!("a text of up to {LONGEST_TEXT} characters"),
            Self::Channels => "a list of bell, osc9, osc777 and commands",
            Self::Keys => r#"an object such as {"down": ["down", "j"]}"#,
            Self::Command => "a command, as a string or a list of words",
            Self::Origin => "an address with no path or wildcard, such as https://desk.example.com",
            Self::Origins => r#"a list of origins with no path or wildcard, such as ["https://api.example.com"]"#,
            Self::Extraction => r#"an object such as {"models": ["provider/id"], "timeoutSeconds": 30, "retries": 1}"#,
        }
        .into()
    }

    pub fn check(self, value: &Value) -> Result<Value, String> {
        self.tidy(value).ok_or_else(|| format!("expected {}", self.expected()))
    }

    fn tidy(self, value: &Value) -> Option<Value> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
        // On a command line a list or an object can only be typed as JSON.
        let value = &if self != Self::Text && text.starts_with(['[', '{']) {
            serde_json::from_str(&text).ok()?
        } else {
            value.clone()
        };
        Some(match self {
            Self::Flag => flag(&text)?.into(),
            Self::OneOf(names) => (*names.iter().find(|name| name.eq_ignore_ascii_case(&text))?).into(),
            Self::Count => whole::<u32>(&text)?.into(),
            Self::Amount => match text.parse::<u32>() {
                Ok(whole) => whole.into(),
                Err(_) => number(&text).filter(|amount| *amount >= 0.0)?.into(),
            },
            Self::Port => whole::<u16>(&text).filter(|port| *port > 0)?.into(),
            Self::Text => (text.chars().count() <= LONGEST_TEXT && value.is_string()).then_some(text)?.into(),
            Self::Channels if text.eq_ignore_ascii_case("none") => Value::Array(Vec::new()),
            Self::Channels => {
                // "on" and "off" would otherwise be taken for commands.
                let switched = flag(&text).map(|on| Vec::from_iter(on.then_some("bell")));
                let built_in = switched.or_else(|| text.split(',').map(built_in_channel).collect());
                built_in.map(Value::from).or_else(|| list(value, channel))?
            }
            Self::Keys => {
                let binding = |(action, keys): (&String, _)| Some((action.trim().to_owned(), list(keys, word)?));
                value.as_object()?.iter().map(binding).collect::<Option<Map<_, _>>>()?.into()
            }
            Self::Command => {
                let words = if value.is_string() { shlex::split(&text)?.into() } else { list(value, word)? };
                words.get(0).is_some().then_some(words)?
            }
            Self::Origin => origin(value)?.into(),
            Self::Origins => list(value, origin)?,
            Self::Extraction => {
                let extraction: Extraction = serde_json::from_value(value.clone()).ok()?;
                let sound =
                    extraction.timeout_seconds > 0.0 && extraction.models.iter().all(|model| model.contains('/'));
                sound.then(|| value.clone())?
            }
        })
    }
}

fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// One item may stand for the list.
fn list(value: &Value, item: fn(&Value) -> Option<String>) -> Option<Value> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(item).collect::<Option<Vec<_>>>().map(Value::from)
}

fn word(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned)
}

fn channel(value: &Value) -> Option<String> {
    let name = word(value.get("command").unwrap_or(value))?;
    Some(built_in_channel(&name).map_or(name, str::to_owned))
}

fn built_in_channel(name: &str) -> Option<&'static str> {
    ["bell", "osc9", "osc777"].into_iter().find(|channel| channel.eq_ignore_ascii_case(name.trim()))
}

/// An address with a path is refused: it would allow more than it seems to. A wildcard would allow nothing.
fn origin(value: &Value) -> Option<String> {
    let url = url::Url::parse(&word(value)?).ok()?;
    let is_exact = url.path() == "/" && !url.host_str()?.contains('*');
    (matches!(url.scheme(), "http" | "https") && is_exact).then(|| url.origin().ascii_serialization())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_read_as_people_type_them() {
        for (shape, given, expected) in [
            (Shape::Flag, json!(" FALSE "), json!(false)),
            (Shape::OneOf(&["auto", "web"]), json!("Web\r"), json!("web")),
            (Shape::Count, json!("5"), json!(5)),
            (Shape::Port, json!(7654.0), json!(7654)),
            (Shape::Amount, json!("0.5"), json!(0.5)),
            (Shape::Channels, json!(["Bell", { "type": "command", "command": "say hi" }]), json!(["bell", "say hi"])),
            (Shape::Channels, json!("[]"), json!([])),
            (Shape::Channels, json!("Off"), json!([])),
            (Shape::Channels, json!("on"), json!(["bell"])),
            (Shape::Channels, json!("bell, osc9"), json!(["bell", "osc9"])),
            (Shape::Keys, json!(r#"{"down": "j"}"#), json!({ "down": ["j"] })),
            (Shape::Command, json!("'my term' -e"), json!(["my term", "-e"])),
            (Shape::Origin, json!(" HTTPS://Desk.example.com:8443/"), json!("https://desk.example.com:8443")),
            (Shape::Origins, json!("HTTPS://API.example.com:443/"), json!(["https://api.example.com"])),
        ] {
            assert_eq!(shape.check(&given), Ok(expected));
        }
    }

    #[test]
    fn bad_values_are_refused() {
        for (shape, given) in [
            (Shape::Flag, json!("maybe")),
            (Shape::Count, json!(-1)),
            (Shape::Amount, json!("inf")),
            (Shape::Port, json!(70000)),
            (Shape::Command, json!([])),
            (Shape::Origin, json!("desk.example.com")),
            (Shape::Origin, json!("https://example.com/inbox")),
            (Shape::Origins, json!(["https://example.com/only/this"])),
            (Shape::Origins, json!(["https://*.example.com"])),
            (Shape::Extraction, json!({ "model": "a/b" })),
        ] {
            assert!(shape.check(&given).is_err(), "{given}");
        }
    }
}
