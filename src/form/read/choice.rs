//! Reads a choice: its options or their source, its default and how many may be picked.

use indexmap::IndexSet;

use super::aliases as key;
use super::json::Value;
use super::lenient::Object;
use super::meaning::{self, Meaning};
use super::names::{self, Names};
use super::question::count_bounds;
use super::report::Report;
use super::{options, source};
use crate::form::{Bounds, Choice, Kind, Opt, Options};

/// `None`, if the question offers nothing to choose from.
pub fn read(object: &mut Object, multi: bool, allow_other: bool, base_url: &str, report: &mut Report) -> Option<Kind> {
    let errors_before = report.error_count();
    let mut options = options::read(object, allow_other, report);
    recommend(object, &mut options, report);
    let options = Options::new(options);
    let source = source::read(object, base_url, report);
    let broken = report.error_count() > errors_before;
    if options.is_empty() && source.is_none() && !broken {
        return None;
    }
    if !options.is_empty() && source.is_some() {
        object.error(key::SOURCE, "send options or a source, not both", report);
    }
    let mut choice = Choice { options, source: source.map(Box::new), allow_other, default: Vec::new() };
    // With no list to look in, a default or a count would only repeat the list's own error.
    if choice.options.is_empty() && choice.source.is_none() {
        object.take(key::DEFAULT);
        return Some(Kind::Single(choice));
    }
    let count = count(object, &choice, multi, report);
    fill_default(object, &mut choice, multi.then_some(count), report);
    choice.default.sort_unstable();
    Some(if multi { Kind::Multi(choice, count) } else { Kind::Single(choice) })
}

/// `None`, if the question offers nothing to rank.
pub fn rank(object: &mut Object, report: &mut Report) -> Option<Kind> {
    let mut choice = flat(object, "a ranking", report);
    if choice.options.is_empty() {
        object.take(key::DEFAULT);
        return None;
    }
    let count = count(object, &choice, true, report);
    fill_default(object, &mut choice, Some(count), report);
    Some(Kind::Rank(choice, count))
}

/// The options of a kind that has no tree, no source and no own answer. An "Other" among them stays an option.
pub fn flat(object: &mut Object, kind: &str, report: &mut Report) -> Choice {
    let mut options = options::read(object, false, report);
    recommend(object, &mut options, report);
    let options = Options::new(options);
    if options.is_tree() {
        object.error(
            key::OPTIONS,
            format!("{kind} cannot have a tree of options; leave out parent and children"),
            report,
        );
    }
    if object.take(key::SOURCE).is_some() {
        object.error(key::SOURCE, format!("{kind} cannot load its options; send them as a list"), report);
    }
    Choice { options, ..Choice::default() }
}

pub fn confirm(object: &mut Object, report: &mut Report) -> Choice {
    let mut choice = Choice { options: Options::yes_and_no(), ..Choice::default() };
    fill_default(object, &mut choice, None, report);
    choice
}

/// Marks the options that the question, and not they themselves, says are recommended.
fn recommend(object: &mut Object, options: &mut [Opt], report: &mut Report) {
    if options.is_empty() {
        return;
    }
    object.adopt(key::RECOMMENDED, |name, _| meaning::of_key(name) == Some(Meaning::Recommended));
    let Some(value) = object.take(key::RECOMMENDED).filter(|value| *value != Value::Bool(false)) else { return };
    // A number may count from 0 or from 1, or be a label.
    let is_number = |name: &String| name.parse::<f64>().is_ok();
    let names = Names::new(options);
    let given = names.list(value).filter(|given| !given.iter().any(is_number));
    match given.and_then(|given| given.iter().map(|name| names.find(name).ok()).collect::<Option<Vec<_>>>()) {
        Some(positions) => {
            for position in positions {
                options[position].recommended = true;
            }
        }
        None => {
            object.error(key::RECOMMENDED, "is no option's label; send recommended: true on the option itself", report)
        }
    }
}

pub fn count(object: &mut Object, choice: &Choice, multi: bool, report: &mut Report) -> Bounds<usize> {
    let count = count_bounds(object, report);
    if !multi {
        if count.min > Some(1) {
            object.error(key::MIN, "a single choice takes one pick; send multiSelect: true, or leave min out", report);
        } else if count.max > Some(1) {
            report.warn(object.path.key("max"), "ignored, because multiSelect is not true");
        }
        return Bounds::default();
    }
    let possible = choice.options.len() + usize::from(choice.allow_other);
    if choice.source.is_none() && count.min > Some(possible) {
        object.error(key::MIN, format!("only {possible} picks are possible; lower it or add options"), report);
    }
    count
}

/// `multi` holds the bounds of a kind that takes several picks. They keep the order of the call.
pub fn fill_default(object: &mut Object, choice: &mut Choice, multi: Option<Bounds<usize>>, report: &mut Report) {
    let Some(value) = object.take(key::DEFAULT) else { return };
    let names = Names::new(&choice.options);
    let Some(mut given) = names.list(value) else {
        return object.error(key::DEFAULT, "send an option's value or label, or a list of them", report);
    };
    let count = if let Some(source) = &mut choice.source {
        source.default = given.iter().map(|name| names::untyped(name).unwrap_or(name).to_owned()).collect();
        given.len()
    } else {
        given.retain(|name| !(choice.allow_other && names.means_own_answer(name, report)));
        let found = given
            .iter()
            .filter_map(|name| names.find(name).map_err(|why| object.error(key::DEFAULT, why, report)).ok());
        choice.default = found.collect::<IndexSet<_>>().into_iter().collect();
        choice.default.len()
    };
    if multi.is_none() && count > 1 {
        object.error(key::DEFAULT, "names several options of a single choice; send one, or multiSelect: true", report);
    } else if multi.and_then(|bounds| bounds.max).is_some_and(|max| count > max) {
        object.error(key::DEFAULT, "names more options than max allows; send fewer", report);
    }
}
