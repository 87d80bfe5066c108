//! Markdown and highlighted code for both views: read once into blocks, then laid out as lines or written as HTML.

mod block;
mod code;
mod config;
mod cost;
mod direction;
mod grid;
mod html;
mod inline;
mod layout;
mod listing;
mod literal;
mod preview;
mod sections;
#[cfg(test)]
mod tests;
mod wrap;

pub use listing::{LineKind, Listing};
pub use wrap::{breaks_without_space, width, wrap};

use crate::form::{Files, clean};

/// What a piece of text is. Each view chooses the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Text,
    Heading,
    /// Code inside a sentence.
    Code,
    Link,
    /// Bullets, bars, rules and addresses.
    Muted,
    Keyword,
    String,
    Number,
    Comment,
    /// The name of a function, type or key.
    Name,
    Added,
    Removed,
    /// What a search has found.
    Found,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub role: Role,
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    pub underline: bool,
}

impl From<Role> for Style {
    fn from(role: Role) -> Self {
        Self { role, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

impl Span {
    pub fn new(text: impl Into<String>, style: impl Into<Style>) -> Self {
        Self { text: text.into(), style: style.into() }
    }
}

pub type Line = Vec<Span>;

fn read(markdown: &str) -> Vec<block::Block> {
    block::read(&clean(markdown), &mut code::Budget::default())
}

/// Markdown wrapped to `width` cells. A single newline stays a line break.
pub fn lines(markdown: &str, width: usize) -> Vec<Line> {
    layout::blocks(&read(markdown), width)
}

/// Markdown that shows every character of this text. It is the text itself, unless that would lose some.
pub fn escaped(text: &str) -> String {
    let shown = lines(text, 2 * text.len() + 1);
    let shown = shown.iter().map(|line| line.iter().map(|span| span.text.as_str()).collect::<String>());
    if !text.contains("&#") && shown.eq(text.lines()) {
        return text.to_owned();
    }
    let mut markdown = String::new();
    for character in text.chars() {
        let is_indent = matches!(character, ' ' | '\t') && (markdown.is_empty() || markdown.ends_with('\n'));
        let ends_number = matches!(character, '.' | ')') && markdown.ends_with(|it: char| it.is_ascii_digit());
        match is_indent || ends_number || "\\`*_~[]<>&#|+-=".contains(character) {
            true => markdown += &format!("&#{};", u32::from(character)),
            false => markdown.push(character),
        }
    }
    markdown
}

/// A preview wrapped to `width` cells. It may be Markdown, bare code, a diff or a mock-up, and keeps its spacing.
pub fn preview_lines(text: &str, width: usize) -> Vec<Line> {
    layout::blocks(&preview::read(&clean(text)), width)
}

/// The file of this name under its path, wrapped to `width` cells. With no name, nothing.
pub fn file_lines(name: &str, files: &Files, width: usize) -> Vec<Line> {
    if name.is_empty() {
        return Vec::new();
    }
    let listing = Listing::new(name, files.text(name));
    let rows = (0..listing.lines.len()).flat_map(|position| listing.rows(position, &listing.spans(position), width));
    listing.heading(width, usize::MAX).into_iter().chain(rows).collect()
}

/// The spans of a listing's line as HTML. A line that is a change gets its colour from the page, and not from its spans.
pub fn listed_html(listing: &Listing, position: usize) -> maud::Markup {
    let mut line = listing.spans(position);
    if listing.lines[position].is_change() {
        let tinted = line.iter_mut().filter(|span| matches!(span.style.role, Role::Added | Role::Removed));
        tinted.for_each(|span| span.style.role = Role::Text);
    }
    html::spans(&line)
}

/// The addresses of the local images that this Markdown shows.
pub fn images(markdown: &str) -> Vec<String> {
    images_in(markdown, read)
}

/// The addresses of the local images that this preview shows.
pub fn preview_images(text: &str) -> Vec<String> {
    images_in(text, |text| preview::read(&clean(text)))
}

fn images_in(text: &str, read: fn(&str) -> Vec<block::Block>) -> Vec<String> {
    let mut found = Vec::new();
    if text.contains("![") {
        block::collect_images(&read(text), &mut found);
    }
    found
}

/// Markdown as HTML that runs nothing, and loads nothing but the round's own images.
pub fn html(markdown: &str) -> maud::Markup {
    affordable(markdown).map_or_else(|plain| plain, |blocks| html::document(&blocks))
}

/// A preview as HTML that runs nothing, and loads nothing but the round's own images.
pub fn preview_html(text: &str) -> maud::Markup {
    let text = clean(text);
    let blocks = Some(preview::read(&text)).filter(|blocks| sections::is_affordable(blocks));
    html::document(&blocks.unwrap_or_else(|| vec![block::Block::Verbatim(text.into_owned())]))
}

/// Text of any length as HTML, with no style.
pub fn plain_html(text: &str) -> maud::Markup {
    html::plain(text)
}

/// Markdown as HTML for a heading or a label, and the HTML of whatever follows its first paragraph.
pub fn headline_html(markdown: &str) -> (maud::Markup, maud::Markup) {
    affordable(markdown).map_or_else(|plain| (maud::html! {}, plain), |blocks| html::headline(&blocks))
}

/// The blocks, or else the HTML of the text as it was written.
fn affordable(markdown: &str) -> Result<Vec<block::Block>, maud::Markup> {
    let plain = || maud::html! { div.plain { (html::plain(clean(markdown).trim_end())) } };
    Some(read(markdown)).filter(|blocks| sections::is_affordable(blocks)).ok_or_else(plain)
}
