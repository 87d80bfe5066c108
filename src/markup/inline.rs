//! Collects the styled text and links inside one Markdown block.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::literal::{is_literal_emphasis, is_literal_link, unmasked};
use super::{Line, Role, Span, Style};
use crate::form::{clean, is_mark};

/// Text that either is one link or holds none.
#[derive(Debug, Default)]
pub struct Run {
    pub spans: Line,
    pub address: Option<String>,
    /// The address is the path of an image on this machine, and the text describes it.
    pub is_local_image: bool,
}

impl Run {
    /// The address, unless the text already spells it out.
    pub fn hidden_address(&self) -> Option<&str> {
        let text: String = self.spans.iter().map(|span| span.text.as_str()).collect();
        self.address.as_deref().filter(|address| !address.is_empty() && address.trim_start_matches("mailto:") != text)
    }
}

/// Whether an address is a path or a `file:` address. One letter before a colon is a drive.
fn is_local(address: &str) -> bool {
    let is_scheme = |it: &str| it.len() > 1 && it.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+');
    match address.split_once(':') {
        Some((scheme, _)) if is_scheme(scheme) => scheme.eq_ignore_ascii_case("file"),
        _ => !address.starts_with("//") && !address.starts_with('#'),
    }
}

pub type Text = Vec<Run>;

/// Text as the terminal shows it: a link is followed by its address, and an image is named.
pub fn spans(text: &[Run]) -> Line {
    let mut spans = Line::new();
    for run in text {
        if run.is_local_image {
            spans.push(Span::new(
                t!("image-label").to_owned() + if run.spans.is_empty() { "" } else { " " },
                Role::Muted,
            ));
        }
        spans.extend_from_slice(&run.spans);
        spans.extend(run.hidden_address().map(|address| Span::new(format!(" ({address})"), Role::Muted)));
    }
    spans
}

#[derive(Default)]
pub struct Collector<'a> {
    source: &'a str,
    pub in_table: bool,
    text: Text,
    bold: usize,
    italic: usize,
    strike: usize,
    /// The title of each link that is open.
    links: Vec<String>,
    /// How many links are open in one that has been taken as text, itself included.
    literal_links: usize,
    /// The bytes of all addresses and titles. Each reference to a link repeats them.
    link_bytes: usize,
    read_to: usize,
}

impl<'a> Collector<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    pub fn is_within_budget(&self) -> bool {
        self.link_bytes <= 4 * self.source.len() + 1024
    }

    /// Adds an event that lies at `range` of the source. Returns false if the event belongs to a block instead.
    pub fn add(&mut self, event: &Event, range: &Range<usize>) -> bool {
        let source = self.source;
        let marks = match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                1 + usize::from(source[range.start..].starts_with("~~"))
            }
            _ => 0,
        };
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) if self.literal_links > 0 => self.literal_links += 1,
            Event::End(TagEnd::Link | TagEnd::Image) if self.literal_links > 0 => self.literal_links -= 1,
            _ if self.literal_links > 0 => {}
            _ if marks > 0 && is_literal_emphasis(range, marks, source) => {
                self.push(&source[range.start..][..marks], Role::Text);
            }
            Event::Text(text) => {
                // Outside a table a bar needs no escape, so the backslash in `a\|b` is text.
                let escaped = range.start > self.read_to && source[..range.start].ends_with('\\');
                if escaped && !self.in_table && text.starts_with('|') {
                    self.push("\\", Role::Text);
                }
                self.push(text, Role::Text);
                self.read_to = range.end;
            }
            Event::Html(text) | Event::InlineHtml(text) => self.push(text, Role::Text),
            Event::Code(text) => self.push(text, Role::Code),
            Event::SoftBreak | Event::HardBreak => self.push("\n", Role::Text),
            Event::TaskListMarker(done) => self.push(if *done { "[x] " } else { "[ ] " }, Role::Muted),
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold -= 1,
            Event::Start(Tag::Emphasis) => self.italic += 1,
            Event::End(TagEnd::Emphasis) => self.italic -= 1,
            Event::Start(Tag::Strikethrough) => self.strike += 1,
            Event::End(TagEnd::Strikethrough) => self.strike -= 1,
            // An image from elsewhere is never loaded: it is a link to itself.
            Event::Start(
                Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. },
            ) => {
                if is_literal_link(*link_type, dest_url, range.start, source) {
                    self.literal_links = 1;
                    self.push(&source[range.clone()], Role::Text);
                    return true;
                }
                let scheme = if *link_type == LinkType::Email { "mailto:" } else { "" };
                self.link_bytes += dest_url.len() + title.len();
                self.links.push(title.to_string());
                let address = format!("{scheme}{}", unmasked(dest_url));
                let is_local_image = matches!(event, Event::Start(Tag::Image { .. })) && is_local(&address);
                self.text.push(Run { spans: Line::new(), address: Some(address), is_local_image });
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                self.text.push(Run::default());
                if let Some(title) = self.links.pop().filter(|title| !title.is_empty()) {
                    self.push(&format!(" \"{title}\""), Role::Muted);
                }
            }
            _ => return false,
        }
        true
    }

    fn push(&mut self, text: &str, role: Role) {
        let text = &*unmasked(text);
        let linked = !self.links.is_empty();
        let role = if linked && role == Role::Text { Role::Link } else { role };
        let style =
            Style { role, bold: self.bold > 0, italic: self.italic > 0, strike: self.strike > 0, underline: linked };
        match self.text.last_mut() {
            Some(Run { spans, .. }) => match spans.last_mut() {
                Some(span) if span.style == style => span.text.push_str(text),
                _ => spans.push(Span::new(text, style)),
            },
            None => self.text.push(Run { spans: vec![Span::new(text, style)], ..Run::default() }),
        }
    }

    /// The text so far. It is cleaned here, last, because an entity such as `&#27;` can stand for any character.
    pub fn take(&mut self) -> Text {
        let mut text = std::mem::take(&mut self.text);
        let mut after_marks = false;
        for Run { spans, address, .. } in &mut text {
            for piece in spans.iter_mut().map(|span| &mut span.text).chain(address) {
                if let Cow::Owned(cleaned) = clean(piece) {
                    *piece = cleaned;
                }
            }
            // Spans of nothing but combining marks would add up to a run of any length.
            spans.retain(|span| {
                let only_marks = span.text.chars().all(is_mark);
                !(std::mem::replace(&mut after_marks, only_marks) && only_marks)
            });
        }
        text.shrink_to_fit();
        if let Some(last) = text.last_mut().and_then(|run| run.spans.last_mut()) {
            last.text.truncate(last.text.trim_end_matches('\n').len());
        }
        text
    }
}
