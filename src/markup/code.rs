//! Highlights code and diffs.

use std::cell::RefCell;
use std::collections::HashMap;

use synoptic::{Highlighter, TokOpt};

use super::wrap::{TAB, width};
use super::{Line, Role, Span};

/// Names that follow a code fence, where they differ from the file extension that the highlighter knows.
const EXTENSIONS: &[(&str, &[&str])] = &[
    ("rs", &["rust"]),
    ("py", &["python", "python3"]),
    ("js", &["javascript", "jsx", "mjs", "cjs", "node"]),
    ("ts", &["typescript", "mts"]),
    ("go", &["golang"]),
    ("sh", &["shell", "zsh", "console", "dockerfile"]),
    ("json", &["jsonc", "json5", "jsonl"]),
    ("cs", &["csharp", "c#"]),
    ("kt", &["kotlin"]),
    ("hs", &["haskell"]),
    ("css", &["scss", "less"]),
    ("html", &["vue", "svelte"]),
    ("sql", &["postgres", "postgresql", "mysql", "sqlite"]),
    ("toml", &["ini"]),
    ("diff", &["patch", "udiff"]),
];

/// How many more bytes of one text may be highlighted. The rest is shown plain, so that a huge text opens at once.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(48 * 1024)
    }
}

impl Budget {
    /// Starting a highlighter takes about as long as this many bytes.
    const START: usize = 1024;
    /// The highlighter is quadratic in a run of backslashes.
    const LONGEST_LINE: usize = 1000;

    fn spend(&mut self, bytes: usize) -> bool {
        self.0 = self.0.saturating_sub(bytes);
        self.0 > 0
    }
}

/// One line for each line of `code`, with tabs turned into spaces.
pub fn highlight(code: &str, language: &str, budget: &mut Budget) -> Vec<Line> {
    let language = language.to_lowercase();
    let known = EXTENSIONS.iter().find(|(_, names)| names.contains(&language.as_str()));
    let extension = known.map_or(language.as_str(), |(extension, _)| extension);
    let lines: Vec<String> = code.lines().map(expand_tabs).collect();
    if extension == "diff" {
        return (0..lines.len())
            .map(|position| vec![Span::new(&lines[position], diff_role(&lines, position))])
            .collect();
    }
    let mut coloured = Vec::new();
    if !extension.is_empty() && budget.spend(Budget::START) {
        let count = lines.iter().take_while(|l| l.len() <= Budget::LONGEST_LINE && budget.spend(l.len() + 1)).count();
        coloured = colour(&lines[..count], extension).unwrap_or_default();
    }
    let plain = lines.into_iter().skip(coloured.len());
    coloured.extend(plain.map(|line| vec![Span::new(line, Role::Text)]));
    coloured
}

fn colour(lines: &[String], extension: &str) -> Option<Vec<Line>> {
    /// The names come from the call, so there may be any number of them.
    const MOST_KEPT: usize = 64;
    thread_local! {
        /// A new highlighter warms its patterns up again, which takes far longer than a short preview does.
        static KEPT: RefCell<HashMap<String, Highlighter>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        let mut highlighter = kept.remove(extension).or_else(|| synoptic::from_extension(extension, TAB))?;
        highlighter.run(lines);
        let spans = |(y, line): (usize, &String)| highlighter.line(y, line).into_iter().map(span).collect();
        let coloured = lines.iter().enumerate().map(spans).collect();
        if kept.len() < MOST_KEPT {
            highlighter.run(&[]);
            kept.insert(extension.to_owned(), highlighter);
        }
        Some(coloured)
    })
}

pub fn expand_tabs(line: &str) -> String {
    let mut expanded = String::with_capacity(line.len());
    let mut pieces = line.split('\t').peekable();
    while let Some(piece) = pieces.next() {
        expanded.push_str(piece);
        if pieces.peek().is_some() {
            expanded.extend(std::iter::repeat_n(' ', TAB - width(piece) % TAB));
        }
    }
    expanded
}

fn diff_role(lines: &[String], position: usize) -> Role {
    const STARTS: &[(&str, Role)] = &[
        ("diff ", Role::Muted),
        ("index ", Role::Muted),
        ("@@", Role::Name),
        ("+", Role::Added),
        ("-", Role::Removed),
    ];
    // A removed SQL comment starts as a file's header does, but only a header's two lines come before a hunk.
    let is_header = |first: usize| {
        ["--- ", "+++ ", "@@"]
            .iter()
            .zip(first..)
            .all(|(start, at)| lines.get(at).is_some_and(|line| line.starts_with(start)))
    };
    if is_header(position) || position.checked_sub(1).is_some_and(is_header) {
        return Role::Muted;
    }
    let line = &lines[position];
    STARTS.iter().find(|(start, _)| line.starts_with(start)).map_or(Role::Text, |(_, role)| *role)
}

fn span(token: TokOpt) -> Span {
    match token {
        TokOpt::None(text) => Span::new(text, Role::Text),
        TokOpt::Some(text, kind) => {
            let role = match kind.as_str() {
                "keyword" | "kw" | "tag" | "header" | "heading" => Role::Keyword,
                "string" | "character" => Role::String,
                "digit" | "boolean" => Role::Number,
                "comment" => Role::Comment,
                "function" | "macro" | "struct" | "namespace" | "attribute" | "key" => Role::Name,
                _ => Role::Text,
            };
            Span::new(text, role)
        }
    }
}
