//! Reads Markdown into blocks, keeping the text that a strict reader would drop.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::code::{self, Budget};
use super::inline::{Collector, Run, Text};
use super::{Line, Role, Span, cost, literal};

/// A text whose quotes and lists nest deeper is shown plain.
const DEEPEST: usize = 12;

#[derive(Debug)]
pub enum Block {
    Paragraph(Text),
    Heading(Text),
    Code(Vec<Line>),
    /// Preformatted text that has too many lines to style.
    Verbatim(String),
    Quote(Vec<Block>),
    List(Vec<Item>),
    Table(Table),
    Rule,
}

#[derive(Debug)]
pub struct Item {
    /// `None` for a bullet.
    pub number: Option<u64>,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Alignment>,
    pub head: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

/// Adds the address of each local image in these blocks.
pub fn collect_images(blocks: &[Block], found: &mut Vec<String>) {
    let addresses = |text: &Text| -> Vec<String> {
        text.iter().filter(|run| run.is_local_image).filter_map(|run| run.address.clone()).collect()
    };
    for block in blocks {
        match block {
            Block::Paragraph(text) | Block::Heading(text) => found.extend(addresses(text)),
            Block::Quote(inner) => collect_images(inner, found),
            Block::List(items) => {
                for item in items {
                    collect_images(&item.blocks, found);
                }
            }
            Block::Table(table) => {
                found.extend(table.head.iter().chain(table.rows.iter().flatten()).flat_map(addresses))
            }
            Block::Code(_) | Block::Verbatim(_) | Block::Rule => {}
        }
    }
}

/// Only for text that [`cost::is_affordable`].
pub fn parser(markdown: &str) -> OffsetIter<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    Parser::new_ext(markdown, options).into_offset_iter()
}

/// Reads clean text. Past a budget it is one paragraph, just as it was written.
pub fn read(markdown: &str, budget: &mut Budget) -> Vec<Block> {
    styled(markdown, budget).unwrap_or_else(|| vec![Block::Paragraph(vec![plain(markdown.trim_end())])])
}

/// Markdown takes an image's path with spaces in it only between angle brackets, which people and models leave out.
fn with_image_paths_bracketed(markdown: &str) -> Cow<'_, str> {
    static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
        let path = r#"(?:[^()<>"\n]|\([^()<>\n]*\))*"#;
        let code = r"(?s:```.*?```)|`[^`\n]*`";
        Regex::new(&format!(r"{code}|(!\[[^\]\n]*\]\()({path}\.(?i-u:png|jpe?g|gif|webp|svg))\)"))
            .expect("it is a constant")
    });
    if !markdown.contains("![") {
        return markdown.into();
    }
    IMAGE.replace_all(markdown, |found: &Captures| match found.get(2).map(|path| path.as_str().trim()) {
        Some(path) if path.contains(char::is_whitespace) => format!("{}<{path}>)", &found[1]),
        _ => found[0].to_owned(),
    })
}

fn styled(markdown: &str, budget: &mut Budget) -> Option<Vec<Block>> {
    if !cost::is_affordable(markdown) {
        return None;
    }
    let source = &literal::masked(&with_image_paths_bracketed(markdown));
    let (events, text) = (parser(source), Collector::new(source));
    let mut reader = Reader { source, events, budget, text, used: HashSet::new() };
    let mut blocks = reader.blocks(0)?;
    blocks.extend(reader.unused_definitions());
    reader.text.is_within_budget().then_some(blocks)
}

struct Reader<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
    budget: &'a mut Budget,
    text: Collector<'a>,
    /// The link definitions that some link refers to.
    used: HashSet<String>,
}

impl<'a> Reader<'a> {
    /// The next event that shapes a block. Text on the way there is collected.
    fn next(&mut self) -> Option<(Event<'a>, Range<usize>)> {
        self.events.by_ref().find(|(event, range)| {
            if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = event {
                self.used.insert(id.to_lowercase());
            }
            !self.text.add(event, range)
        })
    }

    /// Reads to the end of the enclosing quote or list item. `None`, if they nest too deeply.
    fn blocks(&mut self, depth: usize) -> Option<Vec<Block>> {
        if depth > DEEPEST {
            return None;
        }
        let mut blocks = Vec::with_capacity(1);
        while let Some((event, _)) = self.next() {
            let text = self.text.take();
            if !text.is_empty() {
                let heading = matches!(event, Event::End(TagEnd::Heading(_)));
                blocks.push(if heading { Block::Heading(text) } else { Block::Paragraph(text) });
            }
            match event {
                Event::End(TagEnd::BlockQuote(_) | TagEnd::Item) => break,
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Quote(self.blocks(depth + 1)?)),
                Event::Start(Tag::List(start)) => blocks.push(Block::List(self.items(start, depth + 1)?)),
                Event::Start(Tag::CodeBlock(kind)) => blocks.push(self.code(&kind)),
                Event::Start(Tag::Table(columns)) => blocks.push(self.table(columns)),
                Event::Rule => blocks.push(Block::Rule),
                _ => {}
            }
        }
        Some(blocks)
    }

    /// An item keeps the number that it was given, unless that only repeats the first.
    fn items(&mut self, start: Option<u64>, depth: usize) -> Option<Vec<Item>> {
        let mut items: Vec<Item> = Vec::new();
        while let Some((Event::Start(Tag::Item), range)) = self.next() {
            let digits = start.and_then(|_| self.source.get(range)?.trim_start().split(['.', ')']).next());
            let written = digits.and_then(|digits| digits.parse().ok()).filter(|number| Some(*number) != start);
            let counted = items.last().map_or(start, |last| last.number.map(|number| number + 1));
            items.push(Item { number: written.or(counted), blocks: self.blocks(depth)? });
        }
        Some(items)
    }

    fn code(&mut self, kind: &CodeBlockKind) -> Block {
        let mut code = String::new();
        while let Some((Event::Text(text), _)) = self.events.next() {
            code.push_str(&literal::unmasked(&text));
        }
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split([' ', ',', ':', '{']).next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        Block::Code(code::highlight(&code, language, self.budget))
    }

    fn table(&mut self, columns: Vec<Alignment>) -> Block {
        let mut table = Table { columns, head: Vec::new(), rows: Vec::new() };
        let mut row: Vec<Text> = Vec::new();
        let mut read_to = 0;
        self.text.in_table = true;
        while let Some((event, range)) = self.next() {
            match event {
                Event::End(TagEnd::TableCell) => {
                    row.push(self.text.take());
                    read_to = range.end;
                }
                Event::End(TagEnd::TableHead) => table.head = std::mem::take(&mut row),
                Event::End(TagEnd::TableRow) => {
                    // The parser drops cells beyond the header's count.
                    let rest = self.source.get(read_to..range.end).unwrap_or_default();
                    let rest = rest.trim_end_matches(['|', ' ', '\t', '\n']);
                    if let Some(last) = row.last_mut().filter(|_| !rest.is_empty()) {
                        last.push(plain(&format!(" {rest}")));
                    }
                    table.rows.push(std::mem::take(&mut row));
                }
                Event::End(TagEnd::Table) => break,
                _ => {}
            }
        }
        self.text.in_table = false;
        Block::Table(table)
    }

    /// The definition of a link that nothing refers to would not be shown.
    fn unused_definitions(&self) -> Vec<Block> {
        let definitions = self.events.reference_definitions().iter();
        let mut unused: Vec<_> = definitions
            .filter(|(id, _)| !self.used.contains(&id.to_lowercase()))
            .map(|(_, d)| d.span.clone())
            .collect();
        unused.sort_by_key(|span| span.start);
        unused.into_iter().map(|span| Block::Paragraph(vec![plain(&self.source[span])])).collect()
    }
}

fn plain(text: &str) -> Run {
    Run { spans: vec![Span::new(literal::unmasked(text), Role::Text)], ..Run::default() }
}
