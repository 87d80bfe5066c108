//! Completes `@` and a few letters to the path of a file in the project, leaving out what Git ignores.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::fs::{self, ReadDir};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::WalkBuilder;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::Wake;
use crate::form::composed;

/// Bounds the walk when the project is huge, a home folder or a whole disk.
const MOST_ENTRIES: usize = 50_000;
/// After this many of its entries a folder goes to the back of the queue, so that a huge one does not hide the others.
const ENTRIES_AT_A_TIME: usize = 1000;
/// Each folder that is half read holds a file descriptor.
const MOST_HALF_READ: usize = 32;
const MOST_MATCHES: usize = 5;
const LONGEST_MENTION: usize = 256;

/// What follows the `@` of the word that `text` ends in.
pub fn mention(text: &str) -> Option<&str> {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_MENTION))..];
    tail.rsplit(|character: char| character.is_whitespace() || character == '(').next()?.strip_prefix('@')
}

/// Paths from the project's root, the nearest first.
#[derive(Debug, Default)]
pub struct Found {
    pub paths: Vec<String>,
    /// The walk stopped before it had seen every file.
    pub is_incomplete: bool,
}

pub struct Paths {
    root: PathBuf,
    /// By the folder that was walked, with a final slash. The root's is "", and its walk starts at the first `@`.
    walks: HashMap<String, Arc<OnceLock<Found>>>,
    limit: usize,
    wake: Wake,
}

impl Paths {
    pub fn new(root: PathBuf, wake: Wake) -> Self {
        Self { root, walks: HashMap::new(), limit: MOST_ENTRIES, wake }
    }

    /// The best paths for `query`. Until the files are listed there is no answer, and `wake` is called when there is.
    pub fn matches(&mut self, query: &str) -> Option<Found> {
        let mut walk = self.walk("");
        // Where a walk has stopped, each folder that the query names gets one of its own.
        for (slash, _) in query.match_indices('/') {
            let folder = &query[..=slash];
            let is_inside = folder.split_terminator('/').all(|name| !matches!(name, "" | "." | ".." | ".git"));
            if walk.get()?.is_incomplete && is_inside && self.root.join(folder).is_dir() {
                walk = self.walk(folder);
            }
        }
        let Found { paths, is_incomplete } = walk.get()?;
        let pattern = Pattern::new(&composed(query), CaseMatching::Smart, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut scratch) = (Matcher::new(Config::DEFAULT.match_paths()), Vec::new());
        let mut score = |path: &str| pattern.score(Utf32Str::new(&composed(path), &mut scratch), &mut matcher);
        let mut found: Vec<_> = paths.iter().filter_map(|path| Some((path, score(path)?))).collect();
        found.sort_by_key(|(_, score)| Reverse(*score));
        let paths = found.into_iter().take(MOST_MATCHES).map(|(path, _)| path.clone()).collect();
        Some(Found { paths, is_incomplete: *is_incomplete })
    }

    fn walk(&mut self, folder: &str) -> Arc<OnceLock<Found>> {
        let start = || {
            let (root, folder, limit, wake) = (self.root.clone(), folder.to_owned(), self.limit, self.wake.clone());
            let found = Arc::new(OnceLock::new());
            let result = found.clone();
            std::thread::spawn(move || {
                result.get_or_init(|| list(&root, folder, limit));
                wake();
            });
            found
        };
        self.walks.entry(folder.to_owned()).or_insert_with(start).clone()
    }
}

/// Breadth first, which the walker of the `ignore` crate cannot go.
fn list(root: &Path, start: String, limit: usize) -> Found {
    let Some(mut ignored) = WalkBuilder::new(root).hidden(false).require_git(false).build_matchers().pop() else {
        return Found::default();
    };
    let (mut found, mut seen, mut half_read) = (Found::default(), 0, 0);
    let mut queue: VecDeque<(String, Option<ReadDir>)> = VecDeque::from([(start, None)]);
    while seen < limit
        && let Some((folder, rest)) = queue.pop_front()
    {
        half_read -= usize::from(rest.is_some());
        let Some(mut entries) = rest.or_else(|| fs::read_dir(root.join(&folder)).ok()) else { continue };
        let until = if half_read < MOST_HALF_READ { seen + ENTRIES_AT_A_TIME } else { limit };
        while seen < until
            && let Some(entry) = entries.next()
        {
            seen += 1;
            let Ok(entry) = entry else { continue };
            let name = entry.file_name().into_string().ok();
            let Some(name) = name.filter(|name| name != ".git" && !name.contains(char::is_control)) else { continue };
            let (path, is_folder) = (format!("{folder}{name}"), entry.file_type().is_ok_and(|kind| kind.is_dir()));
            match is_folder {
                _ if ignored.matched(&path, is_folder).is_ignore() => {}
                true => queue.push_back((path + "/", None)),
                false => found.paths.push(path),
            }
        }
        if seen == until {
            half_read += 1;
            queue.push_back((folder, Some(entries)));
        }
    }
    found.is_incomplete = !queue.is_empty();
    // Among equal matches, this order decides.
    let nearness = |path: &str| (path.matches('/').count(), path.len());
    found.paths.sort_by(|a, b| nearness(a).cmp(&nearness(b)).then_with(|| a.cmp(b)));
    found
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn project(paths: impl IntoIterator<Item = String>) -> tempfile::TempDir {
        let project = tempfile::tempdir().unwrap();
        for path in paths {
            let path = project.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        project
    }

    #[test]
    fn only_a_word_that_starts_with_the_sign_is_a_mention() {
        assert_eq!(mention("see @src/ma"), Some("src/ma"));
        assert_eq!(mention("(@"), Some(""));
        assert_eq!(mention("me@example.org"), None);
        assert_eq!(mention("@done "), None);
    }

    #[test]
    fn a_name_that_is_stored_decomposed_is_found_and_given_as_it_is_stored() {
        let names = [
            ("한국", "\u{1112}\u{1161}\u{11ab}\u{1100}\u{116e}\u{11a8}.md"),
            ("デー", "テ\u{3099}ータ.csv"),
            ("café", "cafe\u{301}.txt"),
        ];
        let (project, (wake, woken)) = (project(names.map(|(_, name)| name.to_owned())), mpsc::channel());
        let mut paths = Paths::new(project.path().into(), Arc::new(move || _ = wake.send(())));
        paths.matches("");
        woken.recv().unwrap();
        for (typed, name) in names {
            assert_eq!(paths.matches(typed).unwrap().paths, [name]);
        }
    }

    #[test]
    fn ignored_files_are_not_offered() {
        let project = project(["src/main.rs", "src/main.log", "target/main.o", ".git/main"].map(String::from));
        fs::write(project.path().join(".gitignore"), "target/").unwrap();
        fs::write(project.path().join("src/.gitignore"), "*.log").unwrap();
        let found = list(project.path(), String::new(), MOST_ENTRIES);
        assert_eq!(found.paths, [".gitignore", "src/main.rs", "src/.gitignore"]);
        assert!(!found.is_incomplete);
        assert_eq!(list(project.path(), "target/".into(), MOST_ENTRIES).paths, [""; 0]);
    }

    #[test]
    fn a_walk_that_stops_has_the_nearest_files_says_so_and_goes_on_in_a_named_folder() {
        let bulk = (0..3 * ENTRIES_AT_A_TIME).map(|number| format!("data/{number}.json"));
        let own = ["README.md", "src/main.rs", "src/ui/README.md", "a/b/c/d/e/f/deep.rs"].map(String::from);
        let (project, (wake, woken)) = (project(bulk.chain(own)), mpsc::channel());
        let paths = Paths::new(project.path().into(), Arc::new(move || _ = wake.send(())));
        let mut paths = Paths { limit: 2 * ENTRIES_AT_A_TIME + 500, ..paths };
        let mut matches = |query| loop {
            match paths.matches(query) {
                Some(found) => return (found.paths.join(" "), found.is_incomplete),
                None => woken.recv().unwrap(),
            }
        };
        assert_eq!(matches("README"), ("README.md src/ui/README.md".into(), true));
        assert_eq!(matches("main"), ("src/main.rs".into(), true));
        assert_eq!(matches("deep"), (String::new(), true));
        assert_eq!(matches("a/deep"), ("a/b/c/d/e/f/deep.rs".into(), false));
        assert_eq!(matches("../"), (String::new(), true));
    }
}
