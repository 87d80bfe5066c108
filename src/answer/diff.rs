//! What the person changed in a long default. The model wrote the rest, and need not read it again.

use std::time::Duration;

use similar::TextDiff;

/// A shorter default always comes back whole.
const FEWEST_LINES: usize = 5;
/// A diff has to save more than the words that announce it.
const ANNOUNCEMENT_BYTES: usize = 40;
/// Past this time the rest counts as replaced, so the diff is longer than it might be, and still right.
const SEARCH_TIME: Duration = Duration::from_millis(200);

/// A unified diff with one line of context, if that is shorter than the text. It is empty if nothing was changed.
pub fn if_shorter(default: &str, text: &str) -> Option<String> {
    default.lines().nth(FEWEST_LINES - 1)?;
    // Editors add and drop the last line break.
    let [default, text] = [default, text].map(|it| format!("{}\n", it.strip_suffix('\n').unwrap_or(it)));
    let lines = TextDiff::configure().timeout(SEARCH_TIME).diff_lines(&default, &text);
    let mut diff = lines.unified_diff().context_radius(1).to_string();
    diff.pop();
    (diff.len() + ANNOUNCEMENT_BYTES < text.len()).then_some(diff)
}
