//! Numbers remote options. A draft knows an option by its number, so that must hold through searches and pages.

use std::collections::{HashMap, HashSet};

use super::Failure;
use super::reply::Item;
use crate::form::{Opt, Options, PATH_SEPARATOR, Pick, limits};

#[derive(Default)]
pub struct Catalogue {
    /// By value and each of [`names`]. The value alone will not do: an API may use one id in several branches of a tree.
    known: HashMap<(String, String), usize>,
    /// Numbers that a restored draft already uses.
    reserved: HashSet<usize>,
    last: usize,
}

impl Catalogue {
    pub fn reserve(&mut self, pick: &Pick) {
        self.remember(&pick.value, &pick.label, pick.index);
        self.reserved.insert(pick.index);
    }

    /// `earlier`, followed by the items that it does not have yet.
    pub fn append(&mut self, earlier: &[Opt], items: Vec<Item>) -> Result<Options, Failure> {
        let mut list =
            Growing { options: earlier.to_vec(), indexes: earlier.iter().map(|option| option.index).collect() };
        let siblings = earlier.iter().filter(|option| option.depth == 0).map(|option| option.value.clone()).collect();
        self.add(&mut list, items, siblings, None, "")?;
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
            let path = format!("{prefix}{label}");
            let index = self.index(&value, &path, &list.indexes);
            list.indexes.insert(index);
            list.options.push(Opt { index, label, value, description, depth, parent, ..Opt::default() });
            self.add(list, children, HashSet::new(), Some(position), &(path + PATH_SEPARATOR))?;
        }
        Ok(())
    }

    fn index(&mut self, value: &str, path: &str, taken: &HashSet<usize>) -> usize {
        let known = names(path).map(|name| self.known.get(&(value.to_owned(), name.to_owned())));
        if let Some(index) = known.into_iter().flatten().find(|index| !taken.contains(index)) {
            return *index;
        }
        self.last += 1;
        while self.reserved.contains(&self.last) {
            self.last += 1;
        }
        self.remember(value, path, self.last);
        self.last
    }

    fn remember(&mut self, value: &str, path: &str, index: usize) {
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
    indexes: HashSet<usize>,
}
