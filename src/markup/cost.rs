//! Decides, before any parsing, whether a text can be read as Markdown at a cost in proportion to its size.

/// The most pieces (marks, lines, table cells and the containers of each line) in one text.
const MOST_PIECES: usize = 200_000;
/// What a short text may have beyond one piece for each byte. A call can hold thousands of texts, so this is small.
const SPARE_PIECES: usize = 64;

/// The parser fills each short row of a table with cells, and walks through all open quotes and lists on each line.
/// Both are counted here, from above.
pub fn is_affordable(markdown: &str) -> bool {
    let is_mark =
        |byte: &u8| matches!(byte, b'\n' | b'*' | b'_' | b'~' | b'`' | b'[' | b']' | b'<' | b'&' | b'|' | b':');
    let marks = markdown.bytes().filter(is_mark).count();
    let Some(left) = MOST_PIECES.checked_sub(marks) else { return false };
    let allowed = left.min(markdown.len() + SPARE_PIECES);
    let (mut pieces, mut depth, mut columns, mut after_blank) = (0, 0, 0, false);
    for line in markdown.lines() {
        let is_blank = line.trim_start_matches([' ', '\t']).is_empty();
        if after_blank && !is_blank && !line.starts_with([' ', '\t']) {
            depth = 0;
        }
        depth = depth.max(containers(line));
        columns = if is_blank { 0 } else { columns.max(columns_declared(line)) };
        after_blank = is_blank;
        pieces += depth + columns;
        if pieces > allowed {
            return false;
        }
    }
    true
}

/// The most quotes and lists that can be open after a line that opens one.
fn containers(line: &str) -> usize {
    let (mut markers, mut indent) = (0, 0);
    let mut rest = line;
    loop {
        let start = rest.trim_start_matches([' ', '\t']);
        let spaces: usize =
            rest[..rest.len() - start.len()].bytes().map(|byte| if byte == b'\t' { 4 } else { 1 }).sum();
        let number = start.trim_start_matches(|c: char| c.is_ascii_digit());
        let item = start.strip_prefix(['-', '+', '*']).or(number.strip_prefix(['.', ')']));
        match start.strip_prefix('>').or(item.filter(|after| after.is_empty() || after.starts_with([' ', '\t']))) {
            Some(after) => (markers, indent, rest) = (markers + 1, indent + spaces / 2, after),
            None => return markers + indent,
        }
    }
}

/// For a line such as `|---|:-:|`, the count of columns.
fn columns_declared(line: &str) -> usize {
    match line.bytes().all(|byte| b"|-:> \t".contains(&byte)) && line.contains('|') {
        true => line.split('|').filter(|cell| cell.contains('-')).count(),
        false => 0,
    }
}
