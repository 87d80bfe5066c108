//! Decides what a preview is. Fenced code says so itself; the text around it is Markdown only if it reads as prose.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::block::{self, Block};
use super::code::{self, Budget};
use super::{config, cost};

/// How a line starts in bare code of each language.
const LANGUAGES: &[(&str, &[&str])] = &[
    ("rs", &["fn ", "pub fn ", "pub struct ", "impl ", "let mut ", "#[derive"]),
    ("py", &["def ", "async def ", "elif ", "self.", "print("]),
    ("go", &["func ", "package "]),
    ("ts", &["const ", "let ", "function ", "export ", "import ", "interface ", "await "]),
    ("sql", &["SELECT ", "CREATE ", "ALTER ", "INSERT ", "UPDATE "]),
    ("json", &["{\"", "[{"]),
    ("sh", &["#!/", "$ "]),
];

/// In lines. A longer one has no colours.
const LONGEST_DIFF: usize = 200_000;

/// Reads clean text.
pub fn read(text: &str) -> Vec<Block> {
    let mut budget = Budget::default();
    if is_diff(text) && text.lines().nth(LONGEST_DIFF).is_none() {
        return vec![Block::Code(code::highlight(text, "diff", &mut budget))];
    }
    if !cost::is_affordable(text) {
        return vec![Block::Verbatim(text.to_owned())];
    }
    let mut blocks = Vec::new();
    let mut from = 0;
    for (event, range) in block::parser(text) {
        let starts_line = || range.start == 0 || text[..range.start].ends_with('\n');
        if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))) && starts_line() {
            blocks.extend(unfenced(&text[from..range.start], &mut budget));
            blocks.extend(block::read(&text[range.clone()], &mut budget));
            from = range.end;
        }
    }
    blocks.extend(unfenced(&text[from..], &mut budget));
    blocks
}

fn unfenced(text: &str, budget: &mut Budget) -> Vec<Block> {
    let text = text.trim_start_matches('\n').trim_end();
    if !cost::is_affordable(text) {
        return vec![Block::Verbatim(text.to_owned())];
    }
    if let Some(language) = config::language(text) {
        return vec![Block::Code(code::highlight(text, language, budget))];
    }
    // A title above a mock-up is still Markdown. One `#` would be a comment as likely as a heading.
    let is_bold =
        |line: &str| line.strip_prefix("**").is_some_and(|rest| rest.contains("**") && !rest.starts_with('/'));
    let (title, body) = match text.split_once('\n') {
        Some((title, body)) if title.starts_with("## ") || title.starts_with("### ") || is_bold(title) => {
            (title, body.trim_start_matches('\n'))
        }
        _ => ("", text),
    };
    let language = language(body).or_else(|| config::language(body));
    if language.is_none() && cost::is_affordable(body) && !is_laid_out(body) {
        return block::read(text, budget);
    }
    let mut blocks = block::read(title, budget);
    blocks.push(Block::Code(code::highlight(body, language.unwrap_or_default(), budget)));
    blocks
}

fn is_diff(text: &str) -> bool {
    let has = |start: &str| text.lines().any(|line| line.starts_with(start));
    let only_changes = || text.lines().all(|line| line.is_empty() || line.starts_with(['+', '-', ' ']));
    // `+--` and `---` draw boxes and rules.
    let has_change =
        |sign| text.lines().any(|line| line.strip_prefix(sign).is_some_and(|s| !s.starts_with(['-', '='])));
    let fenced = has("```") || has("~~~");
    !fenced && (has("@@ ") || has("diff --git ") || (only_changes() && has_change('+') && has_change('-')))
}

fn language(text: &str) -> Option<&'static str> {
    let lines = || text.lines().map(str::trim_start);
    let is_json = || text.starts_with(['{', '[']) && text.contains("\":");
    let by_line = LANGUAGES.iter().find(|(_, starts)| lines().any(|line| starts.iter().any(|s| line.starts_with(s))));
    by_line.map(|(language, _)| *language).or_else(|| is_json().then_some("json"))
}

/// Whether spacing or punctuation outside tables and lists carries meaning that Markdown would take away.
fn is_laid_out(text: &str) -> bool {
    let laid_out = |line: &str| {
        let line = line.trim_end();
        line.contains("  ")
            || line.starts_with([' ', '|', '<'])
            || line.ends_with(['{', '}', ';'])
            || line.contains("+--")
            || line.contains(|c| matches!(c, '\t' | '\u{2500}'..='\u{259f}'))
    };
    let mut from = 0;
    for (event, range) in block::parser(text) {
        if matches!(event, Event::Start(Tag::Table(_) | Tag::List(_))) && range.start >= from {
            let list = matches!(event, Event::Start(Tag::List(_)));
            let has_columns = || text[range.clone()].lines().any(|line| line.trim().contains("   "));
            if text[from..range.start].lines().any(laid_out) || (list && has_columns()) {
                return true;
            }
            from = range.end;
        }
    }
    text[from..].lines().any(laid_out)
}
