//! Recognises a settings file or a script that came without a fence. As Markdown its comments would be headings and its
//! dashes bullets.

/// The language to show the text in, which is empty if it is only known not to be prose.
pub fn language(text: &str) -> Option<&'static str> {
    let (mut comments, mut yaml, mut toml, mut prose, mut other) = (0, 0, 0, 0, 0);
    let mut has_plain_comment = false;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && *line != "---") {
        if has_markdown(line) {
            return None;
        }
        if line.starts_with('#') {
            comments += 1;
            // A heading starts with a capital.
            has_plain_comment |= line.strip_prefix("# ").is_some_and(|rest| rest.starts_with(char::is_lowercase));
            continue;
        }
        match assignment(line.strip_prefix("- ").unwrap_or(line)) {
            Some(':') => yaml += 1,
            Some(_) => toml += 1,
            None if is_prose(line) => prose += 1,
            None if line.starts_with("- ") => {}
            None => other += 1,
        }
    }
    let has_comment = comments > 0 && text.lines().any(|line| line.trim_start().starts_with("# "));
    if yaml + toml > prose + other {
        Some(if yaml >= toml { "yaml" } else { "toml" })
    } else {
        (has_comment && (yaml + toml + other > prose || (has_plain_comment && prose == 0))).then_some("")
    }
}

/// Bold text, a link, a table or a quote. A comment may have these too, and a glob has stars.
fn has_markdown(line: &str) -> bool {
    let is_bold = |word: &str| word.strip_prefix("**").is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    !line.starts_with('#')
        && (line.split(' ').any(is_bold) || line.contains("](http") || line.starts_with("| ") || line.starts_with("> "))
}

/// The sign of `key: value` or `key = value`. A `[section]` counts as the second.
fn assignment(line: &str) -> Option<char> {
    let is_in_key = |c: char| c.is_ascii_alphanumeric() || "_-./\"'".contains(c);
    if line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).is_some_and(|name| name.chars().all(is_in_key)) {
        return Some('=');
    }
    let rest = line.trim_start_matches(is_in_key);
    match rest.strip_prefix(':') {
        _ if rest.len() == line.len() => None,
        // "Note: this is slow" and "Steps:" are prose.
        Some(value) if value.is_empty() || value.starts_with(' ') => {
            (!line.starts_with(char::is_uppercase) || value.split_whitespace().count() == 1).then_some(':')
        }
        _ => rest.trim_start().starts_with('=').then_some('='),
    }
}

/// Whether the line, or the item of a list, starts as a sentence does. `FROM node` and `npm install` do not.
fn is_prose(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_ascii_digit() || "-*.) ".contains(c));
    let is_command =
        text.split(' ').next().is_some_and(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase()));
    let is_item = line.starts_with("* ") || line.starts_with(|c: char| c.is_ascii_digit());
    is_item || (!is_command && text.starts_with(|c: char| c.is_uppercase() || !c.is_ascii() || c == '`'))
}
