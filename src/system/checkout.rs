//! Git's checkouts and worktrees, read from its files. Git is never run, since a repository's settings can name commands.
//!
//! An agent can write these files, so a worktree counts only where it and its repository name each other.

use std::fs;
use std::path::{Path, PathBuf};

/// Each file that is read holds one path or one reference.
const LONGEST_FILE: u64 = 8192;

/// A folder that has a `.git`. All paths have their links resolved.
pub struct Checkout {
    pub root: PathBuf,
    git: Git,
}

enum Git {
    /// `.git` is the repository's folder.
    Main,
    /// A linked worktree, with its folder in the repository's `worktrees`.
    Linked(PathBuf),
    /// A submodule, or a `.git` that leads somewhere that does not lead back.
    Other,
}

impl Checkout {
    /// The nearest one at or above the folder.
    pub fn around(folder: &Path) -> Option<Self> {
        folder.canonicalize().unwrap_or_else(|_| folder.to_owned()).ancestors().find_map(Self::at)
    }

    fn at(root: &Path) -> Option<Self> {
        let dot_git = root.join(".git");
        let linked = || {
            let own = root.join(line_of(&dot_git)?.strip_prefix("gitdir: ")?).canonicalize().ok()?;
            (own.parent()?.ends_with("worktrees") && listed_root(&own)? == root).then_some(own)
        };
        let is_main = fs::symlink_metadata(&dot_git).ok()?.is_dir();
        Some(Self {
            root: root.to_owned(),
            git: if is_main { Git::Main } else { linked().map_or(Git::Other, Git::Linked) },
        })
    }

    /// The folder that all worktrees of the repository share.
    fn shared(&self) -> Option<PathBuf> {
        match &self.git {
            Git::Main => Some(self.root.join(".git")),
            Git::Linked(own) => Some(own.parent()?.parent()?.to_owned()),
            Git::Other => None,
        }
    }

    /// The same for all worktrees of a repository: its main checkout, or a bare repository's folder.
    pub fn repository(&self) -> PathBuf {
        let folder = match self.shared() {
            Some(shared) if shared.ends_with(".git") => shared.parent().unwrap_or(&shared).to_owned(),
            shared => shared.unwrap_or_else(|| self.root.clone()),
        };
        dunce::simplified(&folder).to_owned()
    }

    /// What tells a linked worktree from the others: its branch, or with none its folder's name. `None` for any other checkout.
    pub fn worktree_name(&self) -> Option<String> {
        let Git::Linked(own) = &self.git else { return None };
        let branch =
            line_of(&own.join("HEAD")).and_then(|head| Some(head.strip_prefix("ref: refs/heads/")?.to_owned()));
        // A repository that keeps its references in a table has this in every `HEAD`.
        branch
            .filter(|branch| branch != ".invalid")
            .or_else(|| Some(self.root.file_name()?.to_string_lossy().into_owned()))
    }

    /// The roots of the repository's other checkouts.
    pub fn others(&self) -> Vec<PathBuf> {
        let Some(shared) = self.shared() else { return Vec::new() };
        let listed = fs::read_dir(shared.join("worktrees")).into_iter().flatten().flatten();
        let roots = listed.filter_map(|entry| listed_root(&entry.path())).chain([self.repository()]);
        let is_ours = |root: &PathBuf| Self::at(root).is_some_and(|other| other.shared().as_ref() == Some(&shared));
        roots.filter(|root| *root != self.root && is_ours(root)).collect()
    }
}

/// The worktree that a folder in a repository's `worktrees` names.
fn listed_root(own: &Path) -> Option<PathBuf> {
    own.join(line_of(&own.join("gitdir"))?).parent()?.canonicalize().ok()
}

fn line_of(file: &Path) -> Option<String> {
    fs::symlink_metadata(file).ok().filter(|metadata| metadata.is_file() && metadata.len() <= LONGEST_FILE)?;
    let line = fs::read_to_string(file).ok()?.trim_end().to_owned();
    // On Windows, resolving `\\host\share` would connect to that host.
    let is_network_path = matches!(line.trim_start_matches("gitdir: ").as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]);
    (!is_network_path).then_some(line)
}

/// Writes what `git worktree add` does.
#[cfg(test)]
pub fn add_worktree(main: &Path, root: &Path, branch: &str) {
    let own = main.join(".git/worktrees").join(root.file_name().unwrap());
    fs::create_dir_all(&own).unwrap();
    fs::create_dir_all(root).unwrap();
    fs::write(own.join("gitdir"), format!("{}\n", root.join(".git").display())).unwrap();
    fs::write(own.join("HEAD"), format!("ref: refs/heads/{branch}\n")).unwrap();
    fs::write(root.join(".git"), format!("gitdir: {}\n", own.display())).unwrap();
}
