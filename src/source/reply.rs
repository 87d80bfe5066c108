//! Maps the body of a reply to items, with their text cleaned and the request's secrets taken out.

use serde_json::Value;

use super::Failure;
use super::secrets::Secrets;
use crate::form::{Source, clean, limits, one_line};

/// From here on, a number that fits no integer type has been rounded.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub struct OptionBatch {
    pub items: Vec<Item>,
    /// How many top-level items all pages hold.
    pub total: Option<usize>,
}

pub struct Item {
    pub value: String,
    pub label: String,
    pub description: String,
    pub children: Vec<Item>,
}

pub fn read(source: &Source, body: &[u8]) -> Result<OptionBatch, Failure> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let json: Value = serde_json::from_slice(body).map_err(|_| Failure::NotJson)?;
    let list = match &source.result_path {
        Some(path) => at(&json, path).and_then(Value::as_array).ok_or_else(|| Failure::NoListAt(shown(path))),
        None => json.as_array().ok_or(Failure::NoList),
    };
    let total = source.total_path.as_ref().and_then(|path| scalar(at(&json, path)?)?.parse().ok());
    let mut mapper = Mapper { source, secrets: Secrets::of(source), items: 0, text_bytes: 0 };
    Ok(OptionBatch { items: mapper.items(list?, 0)?, total })
}

/// The value under a plain key, or else at a dotted path.
fn at<'a>(json: &'a Value, path: &str) -> Option<&'a Value> {
    let step = |json: &'a Value, key: &str| json.get(key).or_else(|| json.get(key.parse::<usize>().ok()?));
    json.get(path).or_else(|| path.split('.').try_fold(json, step))
}

fn scalar(json: &Value) -> Option<String> {
    match json {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn shown(text: &str) -> String {
    one_line(&clean(text))
}

struct Mapper<'a> {
    source: &'a Source,
    secrets: Secrets<'a>,
    /// What has been made so far. Extra fields can repeat a reply's text many times over.
    items: usize,
    text_bytes: usize,
}

impl Mapper<'_> {
    fn items(&mut self, list: &[Value], depth: usize) -> Result<Vec<Item>, Failure> {
        if depth >= limits::TREE_DEPTH && !list.is_empty() {
            return Err(Failure::TooDeep);
        }
        self.items += list.len();
        if self.items > limits::OPTIONS {
            return Err(Failure::TooMany);
        }
        list.iter().map(|json| self.item(json, depth)).collect()
    }

    fn item(&mut self, json: &Value, depth: usize) -> Result<Item, Failure> {
        let field = |key: &str, setting| {
            // A list of plain strings or numbers needs no mapping.
            let text = scalar(at(json, key).unwrap_or(json)).map(|text| clean(&text).into_owned());
            text.filter(|text| !text.trim().is_empty()).ok_or_else(|| Failure::NoField { key: shown(key), setting })
        };
        let mut extras = Vec::new();
        for key in &self.source.extra_fields {
            let Some(extra) = at(json, key).filter(|extra| !extra.is_null()) else { continue };
            let extra = format!("{key}: {}", scalar(extra).unwrap_or_else(|| extra.to_string()));
            self.text_bytes += extra.len();
            if self.text_bytes > 2 * limits::PAGE_BYTES {
                return Err(Failure::TooLarge);
            }
            extras.push(extra);
        }
        let children = at(json, &self.source.children_field).and_then(Value::as_array);
        // The agent acts on the value, so it is exact or it is refused.
        let value = field(&self.source.id_field, "idField")?;
        let id = at(json, &self.source.id_field).unwrap_or(json);
        if id.is_f64() && id.as_f64().is_some_and(|id| id.abs() >= FIRST_INEXACT) {
            return Err(Failure::InexactId);
        }
        if self.secrets.are_in(&value) {
            return Err(Failure::SecretInId);
        }
        Ok(Item {
            value,
            label: one_line(&self.secrets.mask(&field(&self.source.label_field, "labelField")?)),
            description: self.secrets.mask(&clean(&extras.join(", "))),
            children: self.items(children.map_or(&[], Vec::as_slice), depth + 1)?,
        })
    }
}
