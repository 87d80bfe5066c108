//! Numbers remote options. A draft knows an option by its number, so that must hold through searches and pages.

use std::collections::{HashMap, HashSet};

use super::Failure;
use super::reply::Item;
use crate::form::{Opt, Options, PATH_SEPARATOR, Pick, limits};

#[derive(Default)]
pub struct Catalogue {
    by_value: HashMap<String, usize>,
    /// An API may use one id in several branches of a tree.
    by_value_and_path: HashMap<(String, String), usize>,
    /// Numbers that a restored draft already uses.
    reserved: HashSet<usize>,
    last: usize,
}

impl Catalogue {
    pub fn reserve(&mut self, pick: &Pick) {
        self.by_value.entry(pick.value.clone()).or_insert(pick.index);
        self.by_value_and_path.insert((pick.value.clone(), pick.label.clone()), pick.index);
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
        let key = (value.to_owned(), path.to_owned());
        let known = [self.by_value_and_path.get(&key), self.by_value.get(value)];
        if let Some(index) = known.into_iter().flatten().find(|index| !taken.contains(index)) {
            return *index;
        }
        self.last += 1;
        while self.reserved.contains(&self.last) {
            self.last += 1;
        }
        self.by_value.entry(key.0.clone()).or_insert(self.last);
        self.by_value_and_path.insert(key, self.last);
        self.last
    }
}

struct Growing {
    options: Vec<Opt>,
    indexes: HashSet<usize>,
}
