//! A call's JSON, parsed.

use std::fmt;

use compact_str::CompactString;
use serde::de::{DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;

use crate::form::limits;

/// As `serde_json::Value`, whose hash table for each of thousands of small objects is most of what reading would cost.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
// A shorter tag leaves the rest to be copied from an odd address, which is slow.
#[repr(u64)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Value>),
    Object(#[serde(serialize_with = "as_map")] Entries),
}

/// In the order of the text. A key may stand twice. Keys are short, so they are kept without an allocation.
pub type Entries = Vec<(CompactString, Value)>;

impl Value {
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }
}

fn as_map<S: Serializer>(entries: &Entries, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = Self::Null;
        Destination(&mut value).deserialize(deserializer)?;
        Ok(value)
    }
}

/// Holds `Null` until a value is read into it. Handing each value up through the parser takes longer than parsing it.
struct Destination<'a>(&'a mut Value);

impl Destination<'_> {
    fn put<E>(self, value: Value) -> Result<(), E> {
        *self.0 = value;
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Destination<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Destination<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.put(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.put(Value::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.put(Value::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.put(Number::from_f64(number).map_or(Value::Null, Value::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.put(Value::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (mut items, mut item) = (Vec::new(), Value::Null);
        while list.next_element_seed(Destination(&mut item))?.is_some() {
            items.push(std::mem::replace(&mut item, Value::Null));
        }
        self.put(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        // Most objects are options, with a label and a description.
        let mut entries = Entries::with_capacity(2);
        while let Some(key) = object.next_key()? {
            let at = entries.len();
            entries.push((key, Value::Null));
            object.next_value_seed(Destination(&mut entries[at].1))?;
        }
        self.put(Value::Object(entries))
    }
}

/// Reads JSON that JavaScript may have written, with half an emoji in it.
pub fn from_json<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|error| match without_lone_surrogates(json) {
        mended if mended == json => Err(error),
        mended => serde_json::from_str(&mended),
    })
}

/// An error says what is wrong and where. It never cites the text, which may hold a header's value.
pub fn parse(json: &str) -> Result<Value, String> {
    from_json(json).map_err(|error| {
        let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let cause = match line.as_bytes().get(error.column().saturating_sub(1)) {
            _ if error.to_string().starts_with("recursion limit") => {
                return format!("nested too deeply; a tree may be {} levels deep", limits::TREE_DEPTH);
            }
            _ if error.is_eof() => "it is empty or cut short: ",
            Some(b'`') => "it has a Markdown fence: ",
            Some(b'/' | b'#') => "it has a comment: ",
            Some(b'\'') => "it has single quotes: ",
            _ => "",
        };
        format!("not valid JSON ({cause}{error})")
    })
}

/// JSON in which half of a surrogate pair, as JavaScript makes by cutting an emoji, has become U+FFFD.
pub fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, lone) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        mended.push_str(if lone { "\\ufffd" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}
