//! The options of a choice: one flat list, in which a tree is laid out depth-first.

use serde::{Deserialize, Serialize};

use super::OptionIndex;

/// Stands between the labels in the path of a tree's node.
pub const PATH_SEPARATOR: &str = " > ";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opt {
    pub index: OptionIndex,
    pub label: String,
    pub value: String,
    pub description: String,
    pub preview: String,
    /// The name of a file to show: a path, with or without a range of lines.
    pub file: String,
    pub recommended: bool,
    /// 0 at the top level.
    pub depth: usize,
    /// The parent's position in the same list.
    pub parent: Option<usize>,
    /// It is one of a list that has only Yes and No. [`Options::new`] sets this.
    pub is_yes_or_no: bool,
}

/// An option as an answer names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pick {
    /// Counts from 1, depth-first in a tree.
    #[cfg_attr(test, ts(type = "number"))]
    pub index: OptionIndex,
    /// In a tree, the path: `Parent > Child`.
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    list: Vec<Opt>,
    tree: bool,
}

/// The label in the person's language, if it is that of the first or the second of [`Options::yes_and_no`].
fn yes_or_no(index: OptionIndex, label: &str) -> &str {
    match (index.0, label) {
        (1, "Yes") => t!("yes"),
        (2, "No") => t!("no"),
        _ => label,
    }
}

impl Opt {
    /// The label as the person reads it.
    pub fn shown_label(&self) -> &str {
        if self.is_yes_or_no { yes_or_no(self.index, &self.label) } else { &self.label }
    }

    /// Whether there is something to show beside the list while this option is highlighted.
    pub fn has_preview(&self) -> bool {
        !self.preview.is_empty() || !self.file.is_empty()
    }
}

impl Options {
    /// `list` is in depth-first order.
    pub fn new(mut list: Vec<Opt>) -> Self {
        if let [yes, no] = &mut list[..]
            && (&*yes.label, &*no.label, no.depth) == ("Yes", "No", 0)
        {
            (yes.is_yes_or_no, no.is_yes_or_no) = (true, true);
        }
        Self { tree: list.iter().any(|option| option.depth > 0), list }
    }

    pub fn yes_and_no() -> Self {
        let option = |index, label: &str| Opt {
            index: OptionIndex(index),
            label: label.into(),
            value: label.into(),
            ..Opt::default()
        };
        Self::new(vec![option(1, "Yes"), option(2, "No")])
    }

    /// Whether these two are all, in either order and any letter case.
    pub fn are_yes_and_no(&self) -> bool {
        self.len() == 2 && ["yes", "no"].iter().all(|word| self.iter().any(|it| it.label.eq_ignore_ascii_case(word)))
    }

    pub fn is_tree(&self) -> bool {
        self.tree
    }

    pub fn position_of(&self, index: OptionIndex) -> Option<usize> {
        let usual = index.0.checked_sub(1).filter(|&at| self.list.get(at).is_some_and(|option| option.index == index));
        usual.or_else(|| self.list.iter().position(|option| option.index == index))
    }

    pub fn has_children(&self, position: usize) -> bool {
        self.list.get(position + 1).is_some_and(|next| next.parent == Some(position))
    }

    /// The positions of the option and its ancestors, nearest first.
    pub fn lineage(&self, position: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(position), |&at| self.list[at].parent)
    }

    pub fn pick(&self, position: usize) -> Pick {
        let mut path: Vec<_> = self.lineage(position).map(|at| self.list[at].label.as_str()).collect();
        path.reverse();
        let option = &self.list[position];
        Pick { index: option.index, label: path.join(PATH_SEPARATOR), value: option.value.clone() }
    }

    /// The label with those of its parents, as the person reads it.
    pub fn shown_path(&self, position: usize) -> String {
        let option = &self.list[position];
        if option.is_yes_or_no { option.shown_label().to_owned() } else { self.pick(position).label }
    }

    /// The positions of the recommended options.
    pub fn recommended(&self) -> impl Iterator<Item = usize> {
        self.list.iter().enumerate().filter(|(_, option)| option.recommended).map(|(position, _)| position)
    }
}

impl std::ops::Deref for Options {
    type Target = [Opt];

    fn deref(&self) -> &[Opt] {
        &self.list
    }
}

impl Pick {
    /// The label as the person reads it.
    pub fn shown_label(&self) -> &str {
        yes_or_no(self.index, &self.label)
    }

    /// Whether `text` is this option's own label or its path, in any letter case.
    pub fn is_labelled(&self, text: &str) -> bool {
        let (path, text) = (self.label.to_lowercase(), text.to_lowercase());
        path.strip_suffix(&text).is_some_and(|before| before.is_empty() || before.ends_with(PATH_SEPARATOR))
    }
}
