//! Where a choice's remote options come from, as the call describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    #[default]
    Get,
    Post,
}

/// An HTTP endpoint that lists options. The values in `headers` and `cookies` are secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Source {
    /// Absolute, http or https, with no user name or password.
    pub url: String,
    pub method: Method,
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    pub params: Map<String, Value>,
    pub headers: BTreeMap<String, String>,
    pub cookies: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search_param: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_param: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_size_param: Option<String>,
    pub page_size: usize,
    /// A dotted path. Without it the body is the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result_path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_path: Option<String>,
    pub id_field: String,
    pub label_field: String,
    pub children_field: String,
    pub extra_fields: Vec<String>,
    /// The question's `default`: values or labels, which cannot be checked until they are loaded.
    #[serde(skip)]
    pub default: Vec<String>,
}

impl Source {
    pub(super) fn forget_secrets(&mut self) {
        self.headers.clear();
        self.cookies.clear();
    }
}
