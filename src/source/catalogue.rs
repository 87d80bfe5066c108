//! Numbers remote options. A draft knows an option by its number, so that must hold through searches and pages.

use std::collections::{HashMap, HashSet};

use super::Failure;
use super::reply::Item;
use crate::form::{
    Opt, OptionIndex, Options, PATH_SEPARATOR, Pick, appearance, limits, one_line, repeated_label_bytes,
};

#[derive(Default)]
pub struct Catalogue {
    /// By value and each of [`names`]. The value alone will not do: an API may use one id in several branches of a tree.
    known: HashMap<(String, String), OptionIndex>,
    /// Numbers that a restored draft already uses.
    reserved: HashSet<OptionIndex>,
    last: usize,
}

impl Catalogue {
    pub fn reserve(&mut self, pick: &Pick) {
        self.remember(&pick.value, &pick.label, pick.index);
        self.reserved.insert(pick.index);
    }

    /// An option that another round picked, under the number that it has here.
    pub fn adopt(&mut self, pick: &Pick) -> Pick {
        let same_path = self.known.get(&(pick.value.clone(), pick.label.clone())).copied();
        let index =
            same_path.unwrap_or_else(|| self.index(&pick.value, &pick.label, &self.known.values().copied().collect()));
        Pick { index, ..pick.clone() }
    }

    /// `earlier`, followed by the items that it does not have yet.
    pub fn append(&mut self, earlier: &[Opt], items: Vec<Item>) -> Result<Options, Failure> {
        let indexes = earlier.iter().map(|option| option.index).collect();
        let mut list = Growing { options: earlier.to_vec(), indexes, repeated: repeated_label_bytes(earlier) };
        let siblings = earlier.iter().filter(|option| option.depth == 0).map(|option| option.value.clone()).collect();
        self.add(&mut list, items, siblings, None, "")?;
        tell_twins_apart(&mut list.options);
        Ok(Options::new(list.options))
    }

    fn add(
        &mut self,
        list: &mut Growing,
        items: Vec<Item>,
        mut siblings: HashSet<String>,
        parent: Option<usize>,
        prefix: &str,
    ) -> Result<(), Failure> {
        let depth = parent.map_or(0, |parent| list.options[parent].depth + 1);
        for Item { value, label, description, children } in items {
            if !siblings.insert(value.clone()) {
                continue;
            }
            let position = list.options.len();
            if position == limits::OPTIONS {
                return Err(Failure::TooMany);
            }
            list.repeated += prefix.len();
            if list.repeated > limits::PATH_BYTES {
                return Err(Failure::LongPaths);
            }
            let path = format!("{prefix}{label}");
            let index = self.index(&value, &path, &list.indexes);
            list.indexes.insert(index);
            list.options.push(Opt { index, label, value, description, depth, parent, ..Opt::default() });
            self.add(list, children, HashSet::new(), Some(position), &(path + PATH_SEPARATOR))?;
        }
        Ok(())
    }

    fn index(&mut self, value: &str, path: &str, taken: &HashSet<OptionIndex>) -> OptionIndex {
        let known = names(path).map(|name| self.known.get(&(value.to_owned(), name.to_owned())));
        if let Some(index) = known.into_iter().flatten().find(|index| !taken.contains(index)) {
            return *index;
        }
        self.last += 1;
        while self.reserved.contains(&OptionIndex(self.last)) {
            self.last += 1;
        }
        self.remember(value, path, OptionIndex(self.last));
        OptionIndex(self.last)
    }

    fn remember(&mut self, value: &str, path: &str, index: OptionIndex) {
        for name in names(path) {
            self.known.entry((value.to_owned(), name.to_owned())).or_insert(index);
        }
    }
}

/// What an option is known by again: its path, its parents if it has been renamed, or its label if a search lists it
/// without them.
fn names(path: &str) -> [&str; 3] {
    let (parents, label) = path.split_at(path.rfind(PATH_SEPARATOR).map_or(0, |at| at + PATH_SEPARATOR.len()));
    [path, parents, label]
}

struct Growing {
    options: Vec<Opt>,
    indexes: HashSet<OptionIndex>,
    /// The bytes of parents' labels that the options' paths repeat.
    repeated: usize,
}

/// Siblings that look the same are different things to the server, so each shows its id.
fn tell_twins_apart(options: &mut [Opt]) {
    let id = |option: &Opt| format!("id: {}", one_line(&option.value));
    let mut by_appearance: HashMap<_, Vec<usize>> = HashMap::new();
    for (position, option) in options.iter().enumerate() {
        // A twin from an earlier page shows its id already.
        let description = option.description.strip_suffix(&id(option)).unwrap_or(&option.description);
        let key = (option.parent, appearance(&option.label), appearance(description.trim_end_matches([',', ' '])));
        by_appearance.entry(key).or_default().push(position);
    }
    let twins: Vec<_> = by_appearance.into_values().filter(|positions| positions.len() > 1).flatten().collect();
    for position in twins {
        let id = id(&options[position]);
        let description = &mut options[position].description;
        if !description.ends_with(&id) {
            description.extend([if description.is_empty() { "" } else { ", " }, &id]);
        }
    }
}
