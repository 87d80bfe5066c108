//! Collects the styled text and links inside one Markdown block.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{Line, Role, Span, Style};

/// Text that either is one link or holds none.
#[derive(Debug, Default)]
pub struct Run {
    pub spans: Line,
    pub address: Option<String>,
}

impl Run {
    /// The address, unless the text already spells it out.
    pub fn hidden_address(&self) -> Option<&str> {
        let text: String = self.spans.iter().map(|span| span.text.as_str()).collect();
        self.address.as_deref().filter(|address| !address.is_empty() && address.trim_start_matches("mailto:") != text)
    }
}

pub type Text = Vec<Run>;

/// Text as the terminal shows it: a link is followed by its address.
pub fn spans(text: &[Run]) -> Line {
    let mut spans = Line::new();
    for run in text {
        spans.extend_from_slice(&run.spans);
        spans.extend(run.hidden_address().map(|address| Span::new(format!(" ({address})"), Role::Muted)));
    }
    spans
}

/// Whether the `marks` characters at each end of an emphasis belong to the text, as in `2*3*4`, `**/dist/**`,
/// `src/*.js or lib/*.js` and `__init__.py`. Without them the person would be asked about something else.
fn is_literal(range: &Range<usize>, marks: usize, source: &str) -> bool {
    /// Longer than any name, and bounds the work on nested marks.
    const LONGEST_NAME: usize = 64;
    let (before, marked) = (&source[..range.start], &source[range.clone()]);
    let inner = marked.get(marks..marked.len() - marks).unwrap_or_default();
    let in_word = before.ends_with(|c: char| c.is_ascii_alphanumeric());
    let in_path = before.ends_with(['/', '.']) || inner.starts_with(['/', '.']);
    let is_name = marked.starts_with("__") && marked.len() <= LONGEST_NAME && !marked.contains(' ');
    in_word || (in_path && inner.ends_with(['/', '.'])) || is_name
}

#[derive(Default)]
pub struct Collector {
    text: Text,
    bold: usize,
    italic: usize,
    strike: usize,
    links: usize,
    read_to: usize,
}

impl Collector {
    /// Adds an event that lies at `range` of `source`. Returns false if the event belongs to a block instead.
    pub fn add(&mut self, event: &Event, range: &Range<usize>, source: &str) -> bool {
        match event {
            Event::Text(text) => {
                if self.lost_backslash(range.start, source) {
                    self.push("\\", Role::Text);
                }
                self.push(text, Role::Text);
                self.read_to = range.end;
            }
            Event::Html(text) | Event::InlineHtml(text) => self.push(text, Role::Text),
            Event::Code(text) => self.push(text, Role::Code),
            Event::HardBreak if source[range.start..].starts_with('\\') => self.push("\\\n", Role::Text),
            Event::SoftBreak | Event::HardBreak => self.push("\n", Role::Text),
            Event::TaskListMarker(done) => self.push(if *done { "[x] " } else { "[ ] " }, Role::Muted),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_literal(range, 2, source) => {
                self.push(&source[range.start..][..2], Role::Text);
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_literal(range, 1, source) => {
                self.push(&source[range.start..][..1], Role::Text);
            }
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold -= 1,
            Event::Start(Tag::Emphasis) => self.italic += 1,
            Event::End(TagEnd::Emphasis) => self.italic -= 1,
            Event::Start(Tag::Strikethrough) => self.strike += 1,
            Event::End(TagEnd::Strikethrough) => self.strike -= 1,
            // An image is never loaded: it is a link to itself.
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                let scheme = if *link_type == LinkType::Email { "mailto:" } else { "" };
                self.links += 1;
                self.text.push(Run { spans: Line::new(), address: Some(format!("{scheme}{dest_url}")) });
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                self.links -= 1;
                self.text.push(Run::default());
            }
            _ => return false,
        }
        true
    }

    /// Markdown drops a backslash before any punctuation, which would spoil `C:\.config` and `\(a\.b\)`. It is dropped
    /// only before a character that could be markup.
    fn lost_backslash(&self, at: usize, source: &str) -> bool {
        at > self.read_to
            && source[..at].ends_with('\\')
            && !source[at..].starts_with(['*', '_', '`', '~', '[', ']', '<', '>', '#', '|'])
    }

    pub fn push(&mut self, text: &str, role: Role) {
        let linked = self.links > 0;
        let role = if linked && role == Role::Text { Role::Link } else { role };
        let style =
            Style { role, bold: self.bold > 0, italic: self.italic > 0, strike: self.strike > 0, underline: linked };
        match self.text.last_mut() {
            Some(Run { spans, .. }) => match spans.last_mut() {
                Some(span) if span.style == style => span.text.push_str(text),
                _ => spans.push(Span::new(text, style)),
            },
            None => self.text.push(Run { spans: vec![Span::new(text, style)], address: None }),
        }
    }

    pub fn take(&mut self) -> Text {
        let mut text = std::mem::take(&mut self.text);
        if let Some(last) = text.last_mut().and_then(|run| run.spans.last_mut()) {
            last.text.truncate(last.text.trim_end_matches('\n').len());
        }
        text
    }
}
