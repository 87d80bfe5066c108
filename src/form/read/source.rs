//! Reads a question's `source`. No message here may cite the value of a header or a cookie.

use std::collections::BTreeMap;

use serde_json::json;
use url::Url;

use super::aliases::{self as key, Aliases};
use super::json::{Entries, Value};
use super::lenient::{self, Object};
use super::report::Report;
use crate::form::text::quoted;
use crate::form::{Method, Source, limits};

pub fn read(question: &mut Object, base_url: &str, report: &mut Report) -> Option<Source> {
    let value = question.nested(key::SOURCE, report)?;
    let path = question.path.key("source");
    let mut object = match value {
        Value::Object(entries) => Object::new(entries, path),
        address => Object::of(key::URL, address, path),
    };
    object.take(&["type"]);
    let address = object.text(key::URL, report);
    let url = resolve(&address, base_url).map_err(|why| object.error(key::URL, why, report)).unwrap_or_default();
    let method =
        object.convert(&["method"], "GET or POST", report, |value| match &*lenient::text(value)?.to_uppercase() {
            "GET" => Some(Method::Get),
            "POST" => Some(Method::Post),
            _ => None,
        });
    let page_size =
        object.convert(&["pageSize"], &format!("a whole number from 1 to {}", limits::OPTIONS), report, |value| {
            lenient::text(value)?.parse().ok().filter(|size| (1..=limits::OPTIONS).contains(size))
        });
    let extra_fields =
        object.nested(&["extraFields"], report).map(|list| lenient::items(list, &[])).unwrap_or_default();
    if extra_fields.len() > limits::EXTRA_FIELDS {
        object.error(&["extraFields"], format!("more than the limit of {}; name fewer", limits::EXTRA_FIELDS), report);
    }
    let params = entries(&mut object, &["params"], report)
        .into_iter()
        .map(|(name, value)| (name.into(), json!(value)))
        .collect();
    let headers = secrets(&mut object, &["headers"], report);
    let cookies = secrets(&mut object, &["cookies"], report);
    let mut name = |key: Aliases| Some(object.text(key, report)).filter(|name| !name.is_empty());
    let source = Source {
        url,
        method: method.unwrap_or_default(),
        params,
        headers,
        cookies,
        search_param: name(&["searchParam"]),
        page_param: name(&["pageParam"]),
        page_size_param: name(&["pageSizeParam"]),
        page_size: page_size.unwrap_or(20),
        result_path: name(&["resultPath"]),
        total_path: name(&["totalPath"]),
        id_field: name(&["idField"]).unwrap_or_else(|| "id".into()),
        label_field: name(&["labelField"]).unwrap_or_else(|| "label".into()),
        children_field: name(&["childrenField"]).unwrap_or_else(|| "children".into()),
        extra_fields: extra_fields.into_iter().filter_map(lenient::text).filter(|name| !name.is_empty()).collect(),
        default: Vec::new(),
    };
    object.finish(report);
    Some(source)
}

fn resolve(address: &str, base_url: &str) -> Result<String, &'static str> {
    if address.is_empty() {
        return Err("missing; send the endpoint's address");
    }
    let base = Url::parse(base_url).ok();
    let url = Url::options().base_url(base.as_ref()).parse(address).map_err(
        |_| "not a full address; send one that starts with https://, or a full dataSourceBaseUrl beside questions",
    )?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err("only http and https addresses are allowed");
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err("holds a user name or password; send them in an Authorization header");
    }
    Ok(url.into())
}

/// An object's entries, empty values included: they are sent as they are.
fn entries(object: &mut Object, key: Aliases, report: &mut Report) -> Entries {
    let read = |value| match lenient::unwrap_json(value) {
        Ok(Value::Object(entries)) => Some(entries),
        _ => None,
    };
    object.convert(key, "an object of names and values", report, read).unwrap_or_default()
}

fn secrets(object: &mut Object, key: Aliases, report: &mut Report) -> BTreeMap<String, String> {
    let is_token = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
    };
    let mut secrets = BTreeMap::new();
    for (name, value) in entries(object, key, report).into_iter().filter(|(_, value)| *value != Value::Null) {
        match lenient::text(value).filter(|value| value.chars().all(|c| (' '..='~').contains(&c))) {
            Some(value) if is_token(&name) => drop(secrets.insert(name.into(), value)),
            Some(_) => {
                object.error(key, "holds a name that HTTP does not allow; send names without spaces or colons", report)
            }
            None => object.error(key, format!("send the value of {} as one line of ASCII text", quoted(&name)), report),
        }
    }
    secrets
}
