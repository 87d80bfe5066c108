//! Finds the option that a `default`, a `when` or a `parent` means.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::aliases as key;
use super::entities;
use super::json::Value;
use super::labels::{OTHER, is_other, without_badge};
use super::lenient::{self, Object, Path};
use super::report::Report;
use crate::form::Opt;
use crate::form::text::quoted;

/// A longer name is not repeated where there is another way.
pub const LONGEST_NAME: usize = 100;

/// From a name to the one option that has it, or to nothing when several do.
type Index<K> = HashMap<K, Option<usize>>;

/// Each index is built at first use, since most questions name no option.
pub struct Names<'a> {
    options: &'a [Opt],
    exact: OnceCell<Index<&'a str>>,
    values: OnceCell<Index<&'a str>>,
    any_case: OnceCell<Index<String>>,
}

impl<'a> Names<'a> {
    pub fn new(options: &'a [Opt]) -> Self {
        Self { options, exact: OnceCell::new(), values: OnceCell::new(), any_case: OnceCell::new() }
    }

    fn index<K: Eq + std::hash::Hash, const N: usize>(&self, keys: impl Fn(&'a Opt) -> [K; N]) -> Index<K> {
        let mut index = Index::with_capacity(self.options.len());
        for (position, option) in self.options.iter().enumerate() {
            for key in keys(option) {
                let entry = index.entry(key).or_insert(Some(position));
                *entry = entry.filter(|&first| first == position);
            }
        }
        index
    }

    fn lookup(&self, name: &str) -> Option<Option<usize>> {
        let exact = self.exact.get_or_init(|| self.index(|option| [&*option.value, &*option.label]));
        let by_value = || {
            let values = self.values.get_or_init(|| self.index(|option| [&*option.value]));
            values.get(untyped(name)?)
        };
        let loosely = || {
            let any_case =
                self.any_case.get_or_init(|| self.index(|o| [o.value.to_lowercase(), o.label.to_lowercase()]));
            let name = entities::mend(without_badge(name).to_owned()).to_lowercase();
            any_case.get(&name).or_else(|| match name.as_str() {
                "true" => any_case.get("yes"),
                "false" => any_case.get("no"),
                _ => None,
            })
        };
        exact.get(name).or_else(by_value).or_else(loosely).copied()
    }

    /// The position of the option with this value or label.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        match self.lookup(name) {
            Some(Some(position)) => Ok(position),
            Some(None) => {
                Err(format!("{} fits more than one option; give them distinct values and send one", quoted(name)))
            }
            None => Err(format!("{} is no option's value or label; send one that is", quoted(name))),
        }
    }

    /// A name that finds the option at this position, if it has one. It may be written many times, so a long value gives
    /// way to a shorter label.
    pub fn of(&self, position: usize) -> Option<String> {
        let Opt { value, label, .. } = &self.options[position];
        let finds = |name: &String| self.lookup(name) == Some(Some(position));
        let names = if value.len() > label.len().max(LONGEST_NAME) { [label, value] } else { [value, label] };
        names.into_iter().find(|name| finds(name)).cloned().or_else(|| Some(typed(value)).filter(finds))
    }

    /// Whether the name is that of an "Other" option that was merged with the own-answer row.
    pub fn means_own_answer(&self, name: &str, report: &Report) -> bool {
        let bare = untyped(name).unwrap_or(name);
        (is_other(bare) || report.merged_values.contains(bare)) && self.lookup(name).is_none()
    }

    /// A name for the own answer that no option has.
    pub fn of_own_answer(&self) -> Option<String> {
        OTHER.iter().find(|name| self.lookup(name).is_none()).map(|name| (*name).to_owned())
    }

    /// The names in a value: one, a list, a string of JSON for a list, or whole options.
    pub fn list(&self, value: Value) -> Option<Vec<String>> {
        let names_an_option = value.as_str().is_some_and(|name| self.lookup(name.trim()).is_some());
        let value = if names_an_option {
            value
        } else {
            value.as_str().and_then(lenient::decode).and_then(Result::ok).unwrap_or(value)
        };
        // The advertised schema has a string for `default`, so a model may put several names in one.
        if let Some(text) = value.as_str().filter(|_| !names_an_option)
            && text.split(',').all(|name| self.lookup(name.trim()).is_some())
        {
            return Some(text.split(',').map(|name| name.trim().to_owned()).collect());
        }
        let name = |item| match item {
            Value::Object(entries) => {
                let mut option = Object::new(entries, Path::Root);
                match option.take(key::VALUE) {
                    Some(value) => lenient::text(value).map(|value| typed(&value)),
                    None => lenient::text(option.take(key::LABEL)?),
                }
            }
            item => lenient::text(item),
        };
        let mut names =
            lenient::items(value, key::OPTIONS_WRAPPER).into_iter().map(name).collect::<Option<Vec<_>>>()?;
        names.retain(|name| !name.is_empty());
        Some(names)
    }
}

/// A name that can mean only a value, never a label.
fn typed(value: &str) -> String {
    format!("string:{value}")
}

/// The value in a name such as `string:0` or `number:0`.
pub fn untyped(name: &str) -> Option<&str> {
    name.strip_prefix("string:").or_else(|| name.strip_prefix("number:"))
}
