//! Mends text that was escaped twice, so that `\n` and `\u4f7f` arrived as those very characters.
//!
//! Paths, patterns and code have backslashes of their own. So it takes an escape that can be nothing else to mend a text,
//! and a text that also has a backslash in doubt is refused.

use crate::form::text::clean;

const IN_DOUBT: &str = "seems to be escaped twice, with \\n or \\u as text, but has other backslashes too; send real line \
                        breaks and characters, and put code in backticks";

/// The mended text, if it needs mending. `call_has_doubled` is whether an earlier text had doubled Unicode escapes.
pub fn mend(text: &str, call_has_doubled: &mut bool) -> Result<Option<String>, &'static str> {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return Ok(None);
    }
    // Escaping once more leaves no line break, and escaping characters leaves only ASCII.
    let (may_have_breaks, may_have_characters) = (!text.contains('\n'), text.is_ascii());
    let (mut has_breaks, mut has_characters, mut in_doubt) = (false, false, false);
    let mut mended = String::with_capacity(text.len());
    let mut context = Context::default();
    let mut rest = text;
    while let Some(at) = rest.find('\\') {
        context.pass(&rest[..at], &mut mended);
        rest = &rest[at..];
        let before = mended.chars().next_back().unwrap_or(' ');
        let (length, decoded) = match escape(rest).filter(|_| !context.in_code) {
            Some((length, decoded)) => (length, decoded),
            None => {
                in_doubt |= !context.in_code;
                (1, '\\')
            }
        };
        let after = &rest[length..];
        context.in_path |= decoded != '\\' && starts_path(&mended);
        if context.in_path {
            in_doubt = true;
        } else if !decoded.is_ascii() {
            has_characters |= may_have_characters && (*call_has_doubled || is_character(decoded, before, after));
        } else if decoded.is_control() {
            has_breaks |= may_have_breaks && decoded == '\n' && context.quote.is_none() && is_line_break(before, after);
            // `src\new` and `src\test`.
            in_doubt |=
                !context.in_fence && before.is_alphanumeric() && after.starts_with(|c: char| c.is_ascii_lowercase());
        }
        match decoded {
            '"' => context.pass("\"", &mut mended),
            _ => mended.push(decoded),
        }
        rest = after;
    }
    *call_has_doubled |= has_characters;
    match (has_breaks || has_characters, in_doubt) {
        (false, _) => Ok(None),
        (true, true) => Err(IN_DOUBT),
        (true, false) => Ok(Some(clean(&(mended + rest)).into_owned())),
    }
}

/// What the text so far has opened.
#[derive(Default)]
struct Context {
    in_code: bool,
    in_fence: bool,
    quote: Option<char>,
    in_path: bool,
}

impl Context {
    fn pass(&mut self, text: &str, mended: &mut String) {
        for c in text.chars() {
            match c {
                // A fence holds lines, which were escaped with the rest.
                '`' if mended.ends_with("``") => (self.in_code, self.in_fence) = (false, !self.in_fence),
                '`' => self.in_code = !self.in_code,
                _ if self.quote == Some(c) => self.quote = None,
                '"' | '\'' if self.quote.is_none() && !mended.ends_with(char::is_alphanumeric) => self.quote = Some(c),
                ' ' => self.in_path = false,
                _ => {}
            }
            mended.push(c);
        }
    }
}

/// The length and the character of the JSON escape that starts the text.
fn escape(text: &str) -> Option<(usize, char)> {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u").filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let decoded = match text.as_bytes().get(1)? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        same @ (b'"' | b'\'' | b'\\' | b'/') => char::from(*same),
        _ => {
            let decoded = char::decode_utf16([unit(0), unit(6)].into_iter().map_while(|unit| unit)).next()?.ok()?;
            return Some((6 * decoded.len_utf16(), decoded));
        }
    };
    Some((2, decoded))
}

/// Whether a backslash after this text is the first of `C:\new`, `.\new` or `~\new`.
fn starts_path(text: &str) -> bool {
    let word = match text.strip_suffix(':') {
        Some(drive) => drive.strip_suffix(|c: char| c.is_ascii_alphabetic()),
        None => ["..", ".", "~"].iter().find_map(|start| text.strip_suffix(start)),
    };
    word.is_some_and(|before| before.is_empty() || before.ends_with([' ', '\n', '(', '"', '\'', '=']))
}

/// Whether a `\n` between these can only be a line break.
fn is_line_break(before: char, after: &str) -> bool {
    let starts_block = || {
        let marker =
            after.get(..after.len().min(12)).unwrap_or_default().trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered =
            after.starts_with(|c: char| c.is_ascii_digit()) && [". ", ") "].iter().any(|it| marker.starts_with(it));
        is_numbered
            || ["- ", "* ", "+ ", "# ", "## ", "### ", "```", "| ", "  "].iter().any(|start| after.starts_with(start))
    };
    let starts_sentence = |text: &str| {
        text.starts_with(|c: char| c.is_uppercase() || !c.is_ascii() || c == '*') || text.starts_with("\\u")
    };
    let starts_paragraph = || {
        after
            .strip_prefix("\\n")
            .is_some_and(|next| next.starts_with(|c: char| c.is_alphanumeric() || "#-*`>|".contains(c)))
    };
    before != ' '
        && (starts_block() || starts_paragraph() || (".?!:。？！：".contains(before) && starts_sentence(after)))
}

/// Whether the escape is part of a word, where one that stands alone may be what the text is about.
fn is_character(decoded: char, before: char, after: &str) -> bool {
    let next = escape(after).filter(|_| after.starts_with('\\')).map(|(_, next)| next);
    let touches = [before.is_ascii_alphabetic(), after.starts_with(|c: char| c.is_ascii_alphabetic())];
    match decoded {
        _ if decoded.is_alphabetic() && next.is_some_and(|next| !next.is_ascii()) => true,
        '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => touches.contains(&true),
        '\u{2010}'..='\u{201f}' => touches == [true, true],
        _ => false,
    }
}
