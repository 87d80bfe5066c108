//! Reads a question's options, flat or nested, and lays a tree out depth-first.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::aliases::{self as key, Aliases};
use super::json::Value;
use super::labels::{self, without_badge};
use super::lenient::{self, Object, Path};
use super::names::Names;
use super::report::Report;
use super::{entities, question, run_together};
use crate::form::text::{appearance, quoted};
use crate::form::{Opt, OptionIndex, limits};

/// The options in the order of the call. `Opt::parent` points into this order.
#[derive(Default)]
struct Given {
    options: Vec<Opt>,
    places: Vec<Position>,
    /// The options that name a `parent`, with that name.
    parent_names: Vec<(usize, String)>,
    /// A limit was passed, and reading stopped.
    refused: bool,
}

/// Where an option stood: in which option's `children`, if any, and at which position.
struct Position(Option<usize>, usize);

pub fn read(question: &mut Object, allow_other: bool, report: &mut Report) -> Vec<Opt> {
    let mut given = Given::default();
    given.collect(question, key::OPTIONS, None, report);
    if given.refused {
        return Vec::new();
    }
    let list = question.path.key("options");
    given.mend_entities();
    given.link_parents(list, report);
    given.check_duplicates(list, report);
    given.depth_first(allow_other, list, report)
}

fn are_an_options_keys(keys: &[&str]) -> bool {
    let named = keys.iter().any(|it| key::is_among(it, &[key::LABEL, key::VALUE]));
    keys.contains(&"label") || (named && keys.iter().all(|it| key::is_among(it, key::OPTION_KEYS)))
}

fn too_deep() -> String {
    format!("the tree is deeper than the limit of {} levels; flatten it", limits::TREE_DEPTH)
}

impl Given {
    fn collect(&mut self, owner: &mut Object, list_key: Aliases, parent: Option<usize>, report: &mut Report) {
        let Some(list) = owner.nested(list_key, report) else { return };
        let items = match run_together::items(list) {
            Ok(items) => items,
            Err(why) => return owner.error(list_key, why, report),
        };
        let depth = parent.map_or(0, |parent| self.options[parent].depth + 1);
        let list = owner.path.key(list_key[0]);
        let count = items.len();
        self.options.reserve(count.min(limits::OPTIONS));
        self.places.reserve(count.min(limits::OPTIONS));
        for (position, item) in items.into_iter().enumerate() {
            self.refused |= report.is_full();
            if self.refused {
                return;
            }
            if depth >= limits::TREE_DEPTH || self.options.len() + count - position > limits::OPTIONS {
                let too_many = format!("more than the limit of {} options in a question; offer fewer", limits::OPTIONS);
                report.error(list, if depth >= limits::TREE_DEPTH { too_deep() } else { too_many });
                self.refused = true;
                return;
            }
            let mut object = Object::item(item, key::LABEL, are_an_options_keys, list.item(position), report);
            let at = self.options.len();
            self.options.push(Opt { depth, parent, ..option(&mut object, report) });
            self.places.push(Position(parent, position));
            let parent_name = object.text(key::PARENT, report);
            if parent.is_none() && !parent_name.is_empty() {
                self.parent_names.push((at, parent_name));
            }
            self.collect(&mut object, key::CHILDREN, Some(at), report);
            object.finish(report);
        }
    }

    fn path(&self, list: Path, at: usize) -> String {
        match self.places[at] {
            Position(Some(parent), position) => format!("{}.children[{position}]", self.path(list, parent)),
            Position(None, position) => list.item(position).to_string(),
        }
    }

    /// Labels are mended together or not at all, since an entity may be what tells one from another.
    fn mend_entities(&mut self) {
        let labels = || self.options.iter().map(|option| option.label.as_str());
        if !labels().any(entities::has_some) || !labels().all(entities::may_be_escaped) {
            return;
        }
        for option in &mut self.options {
            let label = entities::mend(option.label.clone());
            if option.value == option.label {
                option.value.clone_from(&label);
            }
            option.label = label;
        }
    }

    fn link_parents(&mut self, list: Path, report: &mut Report) {
        let names = Names::new(&self.options);
        let found: Vec<_> = self.parent_names.iter().map(|(at, name)| (*at, names.find(name))).collect();
        for (at, parent) in found {
            match parent {
                Ok(parent) => self.options[at].parent = Some(parent),
                Err(why) => report.error(format!("{}.parent", self.path(list, at)), why),
            }
        }
    }

    fn check_duplicates(&self, list: Path, report: &mut Report) {
        let mut labels = HashSet::with_capacity(self.options.len());
        let mut values = HashMap::new();
        let has_values = self.options.iter().any(|option| option.value != option.label);
        for (at, Opt { label, value, parent, .. }) in
            self.options.iter().enumerate().filter(|(_, o)| !o.label.is_empty())
        {
            let own_value = value != label;
            if !labels.insert((parent, appearance(label))) {
                let message = format!("duplicate label {}; give each option its own", quoted(label));
                report.error(format!("{}.label", self.path(list, at)), message);
            // One label may stand in several branches, and with it the value that it implies.
            } else if has_values && values.insert(value, own_value).is_some_and(|earlier_own| earlier_own || own_value)
            {
                let message = format!("duplicate value {}; give each option its own", quoted(value));
                report.error(format!("{}.value", self.path(list, at)), message);
            }
        }
    }

    fn depth_first(mut self, allow_other: bool, list: Path, report: &mut Report) -> Vec<Opt> {
        let is_catch_all = labels::catch_all_among(&self.options);
        let mut is_merged = |option: &Opt| {
            let is_merged = allow_other && is_catch_all(option);
            report.merged_values.extend(is_merged.then(|| option.value.clone()));
            is_merged
        };
        if self.options.iter().all(|option| option.parent.is_none()) {
            self.options.retain(|option| !is_merged(option));
            for (position, option) in self.options.iter_mut().enumerate() {
                option.index = OptionIndex::at(position);
            }
            return self.options;
        }
        let mut children = vec![Vec::new(); self.options.len()];
        // Each entry is an option still to place, with the position that its parent was given.
        let mut stack = Vec::new();
        for (at, option) in self.options.iter().enumerate().rev() {
            match option.parent {
                Some(parent) => children[parent].push(at),
                None => stack.push((at, None)),
            }
        }
        let mut reached = vec![false; self.options.len()];
        let mut placed: Vec<Opt> = Vec::with_capacity(self.options.len());
        while let Some((at, parent)) = stack.pop() {
            reached[at] = true;
            let option = std::mem::take(&mut self.options[at]);
            if parent.is_none() && children[at].is_empty() && is_merged(&option) {
                continue;
            }
            let depth = parent.map_or(0, |parent: usize| placed[parent].depth + 1);
            if depth == limits::TREE_DEPTH {
                report.error(format!("{}.parent", self.path(list, at)), too_deep());
                return Vec::new();
            }
            stack.extend(children[at].iter().map(|&child| (child, Some(placed.len()))));
            placed.push(Opt { index: OptionIndex::at(placed.len()), depth, parent, ..option });
        }
        for (at, _) in self.parent_names.iter().filter(|(at, _)| !reached[*at]) {
            let message = "the parents go round in a circle; leave parent out of a top-level option";
            report.error(format!("{}.parent", self.path(list, *at)), message);
        }
        placed
    }
}

fn option(object: &mut Object, report: &mut Report) -> Opt {
    let errors_before = report.error_count();
    let label = lenient::trimmed(object.spaced_prose(key::LABEL, report));
    let mut description = lenient::trimmed(object.paragraphs(key::DESCRIPTION, report));
    let mut value = object.text(key::VALUE, report);
    let label = match label.is_empty() {
        true if value.is_empty() => std::mem::take(&mut description),
        true => value.clone(),
        false => label,
    };
    if label.is_empty() && report.error_count() == errors_before {
        object.error(key::LABEL, "missing or blank; send the text of the option", report);
    }
    let mut label = labels::on_one_line(label);
    let bare = without_badge(&label);
    let badge = bare.len() < label.len();
    if badge {
        label = bare.to_owned();
    }
    if value.is_empty() {
        value.clone_from(&label);
    }
    if let Some(extra) = object.nested(key::EXTRA, report) {
        let details = match extra {
            Value::Object(entries) => entries.into_iter().map(|(_, value)| value).collect(),
            other => lenient::items(other, &[]),
        };
        if details
            .iter()
            .any(|detail| matches!(detail, Value::Array(_) | Value::Object(_)) && !lenient::is_absent(detail))
        {
            object.error(key::EXTRA, "holds a list or an object, which cannot be shown; put it in description", report);
        }
        let parts = std::iter::once(description).chain(details.into_iter().filter_map(lenient::text));
        description = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    }
    let preview = object.spaced_prose(key::PREVIEW, report);
    let file = question::file(object, report);
    let recommended = object.flag(key::RECOMMENDED, report).unwrap_or(false) || badge;
    Opt { label, value, description, preview, file, recommended, ..Opt::default() }
}
