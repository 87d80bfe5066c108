//! Changes one entry in a JSON file that may have comments, and leaves every other character as it is.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::{Value, json};

/// What the hosts themselves take. A file that is broken in any other way is for the person to mend.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Errors are the reason alone, without the file's name.
pub struct Document(CstRootNode);

impl Document {
    pub fn parse(text: &str) -> Result<Self, String> {
        let root = CstRootNode::parse(text, &SYNTAX).map_err(|why| format!("not a JSON object ({why})"))?;
        match root.value() {
            Some(value) if value.as_object().is_none() => Err("not a JSON object".into()),
            _ => Ok(Self(root)),
        }
    }

    pub fn value(&self) -> Value {
        self.0.to_serde_value().unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// Sets each value that `wanted` has, at any depth of objects. Other keys stay.
    pub fn merge(&self, wanted: &Value) -> Result<(), String> {
        merge(&self.0.object_value_or_set(), wanted)
    }

    /// Removes `section.key`. With `prune`, a section that is then empty goes too.
    pub fn remove(&self, section: &str, key: &str, prune: bool) {
        let Some(property) = self.0.object_value().and_then(|root| last_property(&root, section)) else { return };
        let Some(entries) = property.object_value() else { return };
        while let Some(entry) = entries.get(key) {
            entry.remove();
        }
        if prune && entries.properties().is_empty() && !entries.children().iter().any(|child| child.is_comment()) {
            property.remove();
        }
    }

    /// Appends to the list `section.key`, unless the item is in it.
    pub fn add_item(&self, section: &str, key: &str, item: &str) -> Result<(), String> {
        if self.value()[section][key].is_null() {
            self.merge(&json!({ section: { key: [] } }))?;
        }
        let list = self.list(section, key).ok_or_else(|| format!("{section}.{key} is not a list"))?;
        if !list.elements().iter().any(|element| is_text(element, item)) {
            list.append(item.into());
        }
        Ok(())
    }

    /// A list that is then empty goes too, and so does its section.
    pub fn remove_item(&self, section: &str, key: &str, item: &str) {
        let Some(list) = self.list(section, key) else { return };
        list.elements().into_iter().filter(|element| is_text(element, item)).for_each(CstNode::remove);
        if list.elements().is_empty() && !list.children().iter().any(CstNode::is_comment) {
            self.remove(section, key, true);
        }
    }

    fn list(&self, section: &str, key: &str) -> Option<CstArray> {
        last_property(&last_property(&self.0.object_value()?, section)?.object_value()?, key)?.array_value()
    }
}

fn is_text(node: &CstNode, text: &str) -> bool {
    node.to_serde_value().is_some_and(|value| value == text)
}

/// Of two properties with one name, the last counts.
fn last_property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(key))
}

fn merge(object: &CstObject, wanted: &Value) -> Result<(), String> {
    for (key, value) in wanted.as_object().into_iter().flatten() {
        let Some(property) = last_property(object, key) else {
            object.append(key, input(value));
            continue;
        };
        let old = property.value().and_then(|old| old.to_serde_value()).unwrap_or_default();
        match property.object_value() {
            Some(inner) if value.is_object() => merge(&inner, value)?,
            _ if value.is_object() && !old.is_null() => return Err(format!("{key} is not an object")),
            _ if old != *value => property.set_value(input(value)),
            _ => {}
        }
    }
    Ok(())
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => CstInputValue::Object(map.iter().map(|(key, it)| (key.clone(), input(it))).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(text: &str) -> Result<String, String> {
        let document = Document::parse(text)?;
        document.merge(&json!({ "servers": { "ours": { "command": "C:\\a \"b\"" } } }))?;
        Ok(document.text())
    }

    #[test]
    fn adding_and_removing_gives_the_text_back() {
        for text in [
            "// mine\n{\n\t\"a\": 1.50 /* why */\n}\n",
            "{\n  \"servers\": {\n    \"other\": {}, // theirs\n    // \"old\": {},\n  },\n}\n",
            "{\n  \"servers\": {\n    \"other\": {} // theirs\n  }\n}\n",
            "{\n  \"servers\": {\n    // none yet\n  }\n}\n",
        ] {
            let document = Document::parse(&merged(text).unwrap()).unwrap();
            assert_eq!(document.value()["servers"]["ours"]["command"], "C:\\a \"b\"");
            document.remove("servers", "ours", true);
            assert_eq!(document.text(), text);
        }
    }

    #[test]
    fn the_entry_goes_where_a_host_reads_it() {
        for text in ["", "// nothing yet\n", r#"{"servers": null}"#, r#"{"servers": {}, "servers": {"b": 1}}"#] {
            assert!(Document::parse(&merged(text).unwrap()).unwrap().value()["servers"]["ours"].is_object(), "{text}");
        }
    }

    #[test]
    fn a_file_of_another_shape_is_refused() {
        for text in ["[]", r#"{"a": 1 "b": 2}"#, r#"{"servers": []}"#, r#"{"servers": {"ours": 3}}"#, "{"] {
            assert!(merged(text).is_err(), "{text}");
        }
    }
}
