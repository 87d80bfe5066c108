//! Completes `@` and a few letters to the path of a file in the project, leaving out what Git ignores.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::WalkBuilder;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher};

use super::Wake;

/// Bounds the walk when the project is a home folder or a whole disk.
const MOST_FILES: usize = 50_000;
const MOST_MATCHES: usize = 5;
const LONGEST_MENTION: usize = 256;

/// What follows the `@` of the word that `text` ends in.
pub fn mention(text: &str) -> Option<&str> {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_MENTION))..];
    tail.rsplit(|character: char| character.is_whitespace() || character == '(').next()?.strip_prefix('@')
}

pub struct Paths {
    /// Taken when the walk starts, which is at the first `@`.
    root: Option<PathBuf>,
    files: Arc<OnceLock<Vec<String>>>,
    wake: Wake,
}

impl Paths {
    pub fn new(root: PathBuf, wake: Wake) -> Self {
        Self { root: Some(root), files: Arc::default(), wake }
    }

    /// The best paths for `query`. Until the files are listed there is no answer, and `wake` is called when there is.
    pub fn matches(&mut self, query: &str) -> Option<Vec<String>> {
        if let Some(root) = self.root.take() {
            let (files, wake) = (self.files.clone(), self.wake.clone());
            std::thread::spawn(move || {
                files.get_or_init(|| list(&root));
                wake();
            });
        }
        let pattern = Pattern::new(query, CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
        let found = pattern.match_list(self.files.get()?, &mut Matcher::new(Config::DEFAULT.match_paths()));
        Some(found.into_iter().take(MOST_MATCHES).map(|(path, _)| path.clone()).collect())
    }
}

fn list(root: &Path) -> Vec<String> {
    let walk =
        WalkBuilder::new(root).hidden(false).require_git(false).filter_entry(|e| e.file_name() != ".git").build();
    let mut files: Vec<String> = walk
        .flatten()
        .take(MOST_FILES)
        .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()))
        .filter_map(|entry| {
            Some(entry.path().strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
        })
        .filter(|path| !path.contains(char::is_control))
        .collect();
    // Among equal matches, the shortest path comes first.
    files.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    files
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_word_that_starts_with_the_sign_is_a_mention() {
        assert_eq!(mention("see @src/ma"), Some("src/ma"));
        assert_eq!(mention("(@"), Some(""));
        assert_eq!(mention("me@example.org"), None);
        assert_eq!(mention("@done "), None);
    }

    #[test]
    fn ignored_files_are_not_offered() {
        let project = tempfile::tempdir().unwrap();
        for path in ["src/main.rs", "target/main.o", ".git/main"] {
            let path = project.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        fs::write(project.path().join(".gitignore"), "target/").unwrap();
        assert_eq!(list(project.path()), [".gitignore", "src/main.rs"]);
    }
}
