//! Writes blocks as HTML. All text is escaped, and the only attributes that come from it are a checked link
//! and the name of an image that the round holds.

use maud::{Markup, html};
use pulldown_cmark::Alignment;
use url::Url;

use super::block::{Block, Item, Table};
use super::direction::isolated;
use super::inline::Run;
use super::{Line, Role, Span, sections};

/// In one stretch of text. Each costs ten times its size.
const MOST_BARE_LINKS: usize = 10_000;

/// So few sections are laid out at once, which keeps the scrollbar true.
const MOST_UNDIVIDED: usize = 3;

pub fn document(all: &[Block]) -> Markup {
    in_sections(sections::of_blocks(all), blocks)
}

/// Text with no style.
pub fn plain(text: &str) -> Markup {
    in_sections(sections::of_text(text), isolated)
}

/// The page lays a section out only while it is in view.
fn in_sections<T>(sections: Vec<T>, write: impl Fn(T) -> Markup) -> Markup {
    let is_divided = sections.len() > MOST_UNDIVIDED;
    html! { @for section in sections { @if is_divided { div.section { (write(section)) } } @else { (write(section)) } } }
}

fn blocks(all: &[Block]) -> Markup {
    html! {
        @for block in all {
            @match block {
                Block::Paragraph(runs) => p { (text(runs)) },
                // The page has its own outline, which headings from a call would break.
                Block::Heading(runs) => p.heading { (text(runs)) },
                Block::Code(lines) => (code(lines)),
                // What scrolls must be within reach of the keyboard.
                Block::Verbatim(text) => pre tabindex="0" { code { (plain(text)) } },
                Block::Quote(inner) => blockquote dir="auto" { (blocks(inner)) },
                Block::List(items) => (list(items)),
                Block::Table(cells) => div.table dir="auto" tabindex="0" { (table(cells)) },
                Block::Rule => hr;,
            }
        }
    }
}

pub fn headline(all: &[Block]) -> (Markup, Markup) {
    match all {
        [Block::Paragraph(runs) | Block::Heading(runs), rest @ ..] if sections::is_light(runs) => {
            (text(runs), document(rest))
        }
        _ => (html! {}, document(all)),
    }
}

/// Code in a known language and diffs wrap. Anything else may be a drawing, and scrolls.
fn code(lines: &[Line]) -> Markup {
    let wraps = lines.iter().flatten().any(|span| span.style.role != Role::Text);
    let write = |lines: &[Line]| html! { @for line in lines { (spans(line)) "\n" } };
    html! { pre.wraps[wraps] tabindex=[(!wraps).then_some(0)] { code { (in_sections(sections::of_lines(lines), write)) } } }
}

fn list(items: &[Item]) -> Markup {
    let start = items.first().and_then(|item| item.number);
    let out_of_turn =
        |item: &Item, offset: u64| item.number.filter(|number| Some(*number) != start.map(|start| start + offset));
    let items = html! { @for (item, offset) in items.iter().zip(0..) { li value=[out_of_turn(item, offset)] { (blocks(&item.blocks)) } } };
    html! { @if start.is_some() { ol dir="auto" start=[start] { (items) } } @else { ul dir="auto" { (items) } } }
}

fn table(table: &Table) -> Markup {
    let classes = table.columns.iter().map(|alignment| match alignment {
        Alignment::Right => Some("right"),
        Alignment::Center => Some("center"),
        Alignment::Left | Alignment::None => None,
    });
    html! {
        table {
            thead { tr {
                @for (cell, class) in table.head.iter().zip(classes.clone()) {
                    @if cell.is_empty() { td {} } @else { th class=[class] { (text(cell)) } }
                }
            } }
            tbody { @for row in &table.rows { tr {
                @for (cell, class) in row.iter().zip(classes.clone()) { td class=[class] { (text(cell)) } }
            } } }
        }
    }
}

fn text(runs: &[Run]) -> Markup {
    html! {
        @for run in runs {
            @if let Some(address) = run.address.as_deref().filter(|_| run.is_local_image) {
                (image(address, &run.spans))
            } @else if let Some(url) = run.address.as_deref().and_then(live) {
                (link(&url, if run.spans.is_empty() { html! { (url) } } else { spans(&run.spans) }))
            } @else {
                @for span in &run.spans { (styled(span, with_bare_links(span))) }
                @if let Some(address) = run.hidden_address() { span.muted { " (" (address) ")" } }
            }
        }
    }
}

/// The page's server looks the name up among the round's copies, and never on the disk.
fn image(address: &str, description: &[Span]) -> Markup {
    let source = format!("shown?name={}", url::form_urlencoded::byte_serialize(address.as_bytes()).collect::<String>());
    let words: String = description.iter().map(|span| span.text.as_str()).collect();
    html! {
        span.figure {
            a href=(source) target="_blank" rel="noopener" {
                img src=(source) alt=(if words.is_empty() { address } else { &words });
            }
            span.muted { @if !words.is_empty() { (words) " · " } (address) }
        }
    }
}

fn live(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
}

fn link(url: &Url, content: Markup) -> Markup {
    html! { a href=(url) title=(url) target="_blank" rel="noopener noreferrer" { (content) } }
}

fn with_bare_links(span: &Span) -> Markup {
    if !(1..=MOST_BARE_LINKS).contains(&span.text.matches("://").count()) {
        return if span.style.role == Role::Code {
            html! { (span.text) }
        } else {
            isolated(&span.text)
        };
    }
    html! {
        @for word in span.text.split_inclusive([' ', '\n']) {
            @let (before, rest) = word.split_at(word.find("(http").filter(|_| !word.starts_with("http")).map_or(0, |at| at + 1));
            @let address = bare_address(rest);
            @let bare = span.style.role == Role::Text && (rest.starts_with("https://") || rest.starts_with("http://"));
            @match bare.then(|| live(address)).flatten() {
                Some(url) => { (before) (link(&url, html! { (address) })) (rest[address.len()..]) },
                None => (word),
            }
        }
    }
}

/// The word up to a bracket that it did not open, without the punctuation of its sentence.
fn bare_address(word: &str) -> &str {
    let mut open = 0;
    let end = word.find(|c| {
        open += i32::from(c == '(') - i32::from(c == ')');
        open < 0
    });
    word[..end.unwrap_or(word.len())].trim_end_matches([' ', '\n', '.', ',', ';', ':', '!', '?', '"', '\''])
}

pub fn spans(spans: &[Span]) -> Markup {
    html! { @for span in spans { (styled(span, html! { (span.text) })) } }
}

fn styled(Span { style, .. }: &Span, content: Markup) -> Markup {
    let mut markup = match style.role {
        Role::Text | Role::Heading | Role::Link | Role::Found => content,
        Role::Code => html! { code dir="ltr" { (content) } },
        Role::Muted => html! { span.muted { (content) } },
        Role::Keyword => html! { span.keyword { (content) } },
        Role::String => html! { span.string { (content) } },
        Role::Number => html! { span.number { (content) } },
        Role::Comment => html! { span.comment { (content) } },
        Role::Name => html! { span.name { (content) } },
        Role::Added => html! { span.added { (content) } },
        Role::Removed => html! { span.removed { (content) } },
    };
    if style.bold {
        markup = html! { strong { (markup) } };
    }
    if style.italic {
        markup = html! { em { (markup) } };
    }
    if style.strike {
        markup = html! { s { (markup) } };
    }
    markup
}
