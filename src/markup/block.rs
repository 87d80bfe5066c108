//! Reads Markdown into blocks, keeping the text that a strict reader would drop.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};

use super::code::{self, Budget};
use super::inline::{Collector, Run, Text};
use super::{Line, Role, Span};

/// Quotes and lists that nest deeper are flattened, which bounds recursion.
const DEEPEST: usize = 12;

#[derive(Debug)]
pub enum Block {
    Paragraph(Text),
    Heading(Text),
    Code(Vec<Line>),
    Quote(Vec<Block>),
    List { start: Option<u64>, items: Vec<Vec<Block>> },
    Table(Table),
    Rule,
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Alignment>,
    pub head: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

pub fn parser(markdown: &str) -> OffsetIter<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    Parser::new_ext(markdown, options).into_offset_iter()
}

pub fn read(markdown: &str, budget: &mut Budget) -> Vec<Block> {
    let events = parser(markdown);
    let mut reader = Reader { source: markdown, events, budget, text: Collector::default(), used: HashSet::new() };
    let mut blocks = reader.blocks(0);
    blocks.extend(reader.unused_definitions());
    blocks
}

struct Reader<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
    budget: &'a mut Budget,
    text: Collector,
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
            !self.text.add(event, range, self.source)
        })
    }

    /// Reads to the end of the enclosing quote or list item.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut flattened = 0;
        while let Some((event, _)) = self.next() {
            let text = self.text.take();
            if !text.is_empty() {
                let heading = matches!(event, Event::End(TagEnd::Heading(_)));
                blocks.push(if heading { Block::Heading(text) } else { Block::Paragraph(text) });
            }
            match event {
                Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item) if depth >= DEEPEST => flattened += 1,
                Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item) if flattened > 0 => flattened -= 1,
                Event::End(TagEnd::BlockQuote(_) | TagEnd::Item) => break,
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Quote(self.blocks(depth + 1))),
                Event::Start(Tag::List(start)) => blocks.push(Block::List { start, items: self.items(depth + 1) }),
                Event::Start(Tag::CodeBlock(kind)) => blocks.push(self.code(&kind)),
                Event::Start(Tag::Table(columns)) => blocks.push(self.table(columns)),
                Event::Rule => blocks.push(Block::Rule),
                _ => {}
            }
        }
        blocks
    }

    fn items(&mut self, depth: usize) -> Vec<Vec<Block>> {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), _)) = self.next() {
            items.push(self.blocks(depth));
        }
        items
    }

    fn code(&mut self, kind: &CodeBlockKind) -> Block {
        let mut code = String::new();
        while let Some((Event::Text(text), _)) = self.events.next() {
            code.push_str(&text);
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
                        last.push(plain(format!(" {rest}")));
                    }
                    table.rows.push(std::mem::take(&mut row));
                }
                Event::End(TagEnd::Table) => break,
                _ => {}
            }
        }
        Block::Table(table)
    }

    /// A line such as `[warning]: irreversible` is a link definition to Markdown, and would not be shown.
    fn unused_definitions(&self) -> Vec<Block> {
        let definitions = self.events.reference_definitions().iter();
        let mut unused: Vec<_> = definitions
            .filter(|(id, _)| !self.used.contains(&id.to_lowercase()))
            .map(|(_, d)| d.span.clone())
            .collect();
        unused.sort_by_key(|span| span.start);
        unused.into_iter().map(|span| Block::Paragraph(vec![plain(self.source[span].to_owned())])).collect()
    }
}

fn plain(text: String) -> Run {
    Run { spans: vec![Span::new(text, Role::Text)], address: None }
}
