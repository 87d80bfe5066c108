//! Reads a diff of one file or many. The library says what it holds, and each line of the text is then given its place.

use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet};

use super::{ChangedFile, LineKind, ListedLine};
use crate::answer::Lines;
use crate::markup::code::expand_tabs;

const GIT_HEADER: &str = "diff --git ";

pub struct Diff {
    pub lines: Vec<ListedLine>,
    pub files: Vec<ChangedFile>,
    /// A line's `path` counts these from 1.
    pub paths: Vec<String>,
}

pub fn looks_like_one(path: &str, text: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let starts_as_one =
        [GIT_HEADER, "diff -", "commit ", "From ", "--- ", "Index: "].iter().any(|it| text.starts_with(it));
    matches!(extension.as_str(), "diff" | "patch")
        || text.starts_with(GIT_HEADER)
        || (starts_as_one && text.contains("\n@@ -"))
}

/// `None` if it does not parse, as when a hunk's counts are wrong.
pub fn read(text: &str) -> Option<Diff> {
    let is_git = text.starts_with(GIT_HEADER) || text.contains("\ndiff --git ");
    let options = if is_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    // The library wants the last line ended.
    let text = if text.ends_with('\n') { text.into() } else { std::borrow::Cow::from(format!("{text}\n")) };
    let mut reader = Reader {
        source: text.lines().zip(1..).peekable(),
        section: 0,
        header_section: None,
        diff: Diff { lines: Vec::new(), files: Vec::new(), paths: Vec::new() },
    };
    for patch in PatchSet::parse(&text, options) {
        reader.file(&patch.ok()?, if is_git { GIT_HEADER } else { "--- " })?;
    }
    reader.about_until(|_| false);
    let mut diff = reader.diff;
    let ends: Vec<_> = diff.files.iter().skip(1).map(|file| file.lines.start).chain([diff.lines.len()]).collect();
    diff.files.iter_mut().zip(ends).for_each(|(file, end)| file.lines.end = end);
    // A change that lies outside every hunk would be drawn as a remark.
    let has_loose_change = diff.files.iter().any(|file| {
        let mut after_hunks = diff.lines[file.lines.clone()].iter().skip_while(|line| line.kind != LineKind::Hunk);
        after_hunks.any(|line| line.kind == LineKind::About && line.text.starts_with(['+', '@']))
    });
    (!has_loose_change).then_some(diff)
}

struct Reader<'a, Source: Iterator<Item = (&'a str, usize)>> {
    source: std::iter::Peekable<Source>,
    section: usize,
    /// That of the lines between the last file's name and its first hunk.
    header_section: Option<usize>,
    diff: Diff,
}

impl<'a, Source: Iterator<Item = (&'a str, usize)>> Reader<'a, Source> {
    /// Adds a line that is no changed file's.
    fn push_own(&mut self, kind: LineKind, (text, number): (&str, usize)) {
        self.diff.lines.push(ListedLine {
            kind,
            text: expand_tabs(text),
            old: None,
            new: Some(number),
            path: 0,
            section: self.section,
        });
    }

    fn about_until(&mut self, ends: impl Fn(&str) -> bool) {
        while let Some(line) = self.source.next_if(|(text, _)| !ends(text)) {
            // The line that names the file says what these would.
            let is_in_header = self.header_section == Some(self.section);
            if !(is_in_header && ["index ", "--- ", "+++ "].iter().any(|start| line.0.starts_with(start))) {
                self.push_own(LineKind::About, line);
            }
        }
    }

    fn file(&mut self, patch: &FilePatch<str>, header: &str) -> Option<()> {
        self.about_until(|text| text.starts_with(header));
        let (old, new, status) = names(patch);
        let (start, _header) = (self.diff.lines.len(), self.source.next()?);
        let mut file = ChangedFile { path: new.clone(), status, added: 0, removed: 0, lines: start..start };
        self.diff.paths.extend([old, new]);
        let (old_path, new_path) = (self.diff.paths.len() - 1, self.diff.paths.len());
        let hunks = patch.patch().as_text().map_or(&[][..], |text| text.hunks());
        let changes = || hunks.iter().flat_map(|hunk| hunk.lines());
        file.added = changes().filter(|line| matches!(line, diffy::Line::Insert(_))).count();
        file.removed = changes().filter(|line| matches!(line, diffy::Line::Delete(_))).count();
        self.section += 1;
        self.diff.lines.push(ListedLine {
            kind: LineKind::File(self.diff.files.len()),
            text: file.spans().into_iter().map(|span| span.text).collect(),
            old: None,
            new: Some(Lines::WHOLE_FILE),
            path: new_path,
            section: self.section,
        });
        self.section += 1;
        self.header_section = Some(self.section);
        self.diff.files.push(file);

        for hunk in hunks {
            self.about_until(|text| text.starts_with("@@ "));
            let header = self.source.next()?;
            self.section += 1;
            self.push_own(LineKind::Hunk, header);
            self.section += 1;
            let (mut old, mut new) = (hunk.old_range().start().., hunk.new_range().start()..);
            for line in hunk.lines() {
                // "\ No newline at end of file" stands between two lines of a hunk, and is a section by itself.
                while let Some(mark) = self.source.next_if(|(text, _)| text.starts_with('\\')) {
                    self.diff.lines.push(ListedLine {
                        kind: LineKind::About,
                        text: mark.0.into(),
                        old: None,
                        new: Some(mark.1),
                        path: 0,
                        section: usize::MAX - mark.1,
                    });
                }
                let (kind, old, new, path) = match line {
                    diffy::Line::Context(_) => (LineKind::Context, old.next(), new.next(), new_path),
                    diffy::Line::Delete(_) => (LineKind::Removed, old.next(), None, old_path),
                    diffy::Line::Insert(_) => (LineKind::Added, None, new.next(), new_path),
                };
                let text = expand_tabs(self.source.next()?.0.get(1..).unwrap_or_default());
                self.diff.lines.push(ListedLine { kind, text, old, new, path, section: self.section });
            }
            self.section += 1;
        }
        Some(())
    }
}

/// The file's path in the old version and in the new, and what else is to be said of it.
fn names(patch: &FilePatch<str>) -> (String, String, String) {
    // Git starts a path with a letter that names its side, unless it is told not to.
    let bare = |path: &str| match path.split_once('/') {
        Some(("a" | "b" | "c" | "i" | "o" | "w", rest)) => rest.to_owned(),
        _ => path.to_owned(),
    };
    let (old, new, status) = match patch.operation() {
        FileOperation::Create(path) => (bare(path), bare(path), t!("file-new").to_owned()),
        FileOperation::Delete(path) => (bare(path), bare(path), t!("file-deleted").to_owned()),
        FileOperation::Modify { original, modified } if original == modified => {
            (original.to_string(), modified.to_string(), String::new())
        }
        FileOperation::Modify { original, modified } => (bare(original), bare(modified), String::new()),
        FileOperation::Rename { from, to } => (from.to_string(), to.to_string(), t!("file-was", from)),
        FileOperation::Copy { from, to } => (from.to_string(), to.to_string(), t!("file-copied", from)),
    };
    let status =
        if patch.patch().is_binary() { format!("{status} {}", t!("file-binary")).trim().to_owned() } else { status };
    let safe = |text: &str| crate::form::clean(text).replace(['\n', '\t'], " ");
    (safe(&old), safe(&new), safe(&status))
}
