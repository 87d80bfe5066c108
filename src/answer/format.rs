//! The text of an outcome: what the model gets.

use super::{Answer, AnswerState, LineNote, Outcome, Pick, RowAnswer, Status};
use crate::form::{clean_paste, one_line};

const EXPLAIN: &str = "The user wants an explanation before deciding. Explain what their notes ask about (with no note, \
    the open questions), then ask again only what is still open. Put the explanation in that call's `context`: the form \
    may hide your message.";
const CHAT: &str = "The user wants to reply in chat. These are their answers so far, and their next message may change \
    them. Do nothing until it comes.";
const CANCELLED: &str =
    "The form was cancelled. No choice was made and none may be assumed. Do not ask again unless the user says so.";
const TIMEOUT: &str = "The form timed out unanswered. No choice was made and none may be assumed. Wait for the user.";
const UNAVAILABLE: &str = "The form could not be shown, so nobody saw it and no choice was made. Ask in chat instead.";

const DEFAULT: &str = "(default)";
const TAGS: &[&str] = &["note", "text]", "reason]", "image]", "warning]", "row ", "rank]", "diff]"];
const EDITED: &str = "(your default, with these edits)";
const UNCHANGED: &str = "[Diff] (none: your default is unchanged)";

const BLANK_MEANS: &str = "(none) means left blank: it is neither consent nor a pick of your recommendation.";
const DEFAULT_MEANS: &str = "(default) means left as you filled it in: the user did not confirm it.";

pub fn format(outcome: &Outcome) -> String {
    let text = notation(outcome);
    match closing_line(outcome) {
        Some(line) => format!("{text}\n{line}"),
        None => text,
    }
}

/// Says what the marks mean that a model could take for consent. A request for an explanation decides nothing anyway.
fn closing_line(outcome: &Outcome) -> Option<String> {
    let has = |state| {
        outcome.answers.iter().any(|answer| match &answer.rows[..] {
            [] => answer.state == state,
            rows => rows.iter().any(|row| row.state == state),
        })
    };
    let meanings = [(AnswerState::Blank, BLANK_MEANS), (AnswerState::Default, DEFAULT_MEANS)];
    let meanings: Vec<_> = meanings.into_iter().filter_map(|(state, words)| has(state).then_some(words)).collect();
    (matches!(outcome.status, Status::Answered | Status::Chat) && !meanings.is_empty()).then(|| meanings.join(" "))
}

/// The text without its closing line.
pub fn notation(outcome: &Outcome) -> String {
    let mut lines = Vec::new();
    lines.extend(match outcome.status {
        Status::Answered => None,
        Status::Explain => Some(EXPLAIN.to_owned()),
        Status::Chat => Some(CHAT.to_owned()),
        Status::Cancelled => Some(CANCELLED.to_owned()),
        Status::Timeout => Some(TIMEOUT.to_owned()),
        Status::Unavailable => Some(UNAVAILABLE.to_owned()),
    });
    if outcome.was_sent() {
        lines.extend(outcome.answers.iter().zip(1..).map(|(answer, number)| format_answer(number, answer)));
    }
    let note_tag = if outcome.was_sent() { "Note" } else { "Reason" };
    lines.extend(outcome.note.iter().map(|note| Item::new(note_tag, note, "").text));
    lines.extend(outcome.images.iter().map(|image| Item::new("Image", &image.path, "").text));
    lines.extend(outcome.warnings.iter().map(|warning| Item::new("Warning", warning, "").text));
    lines.join("\n")
}

/// The lines of the question with this number: its own, then what was said to it.
fn format_answer(number: usize, answer: &Answer) -> String {
    let id = one_line(&clean_paste(&answer.id)).replace('[', "(").replace(']', ")");
    let tag =
        if id.is_empty() || id == format!("q{number}") { format!("Q{number}") } else { format!("Q{number} {id}") };
    let mut text = Item::new(&tag, &answer.question, "").text;

    let mark = mark_of(answer.state);
    let mut items = match &answer.selected[..] {
        picks @ [_, ..] if answer.ranked => vec![ranking(picks, mark)],
        picks => picks.iter().map(|pick| picked(pick, mark)).collect(),
    };
    items.extend(match answer.diff.as_deref() {
        Some("") => Some(Item::fixed(format!("{UNCHANGED} {mark}").trim_end())),
        Some(diff) => Some(Item::block("Diff", diff, EDITED)),
        None => answer.text.as_ref().map(|typed| Item::new("Text", typed, mark)),
    });
    if items.is_empty() && answer.rows.is_empty() {
        items.push(Item::fixed(if answer.state == AnswerState::Skipped { "(not asked)" } else { "(none)" }));
    }
    items.extend(answer.note.iter().map(|note| Item::new("Note", note, "")));
    push_line(&mut text, items);
    let on_lines = |row| answer.line_notes.iter().filter(move |noted| noted.row == row).map(line_note);
    on_lines(None).for_each(|item| push_line(&mut text, vec![item]));
    for (row, number) in answer.rows.iter().zip(1..) {
        push_line(&mut text, row_items(number, row));
        on_lines(Some(number)).for_each(|item| push_line(&mut text, vec![item]));
    }

    for noted in &answer.option_notes {
        let Pick { index, label, .. } = &noted.option;
        let label = one_line(&clean_paste(label));
        let fits_in_a_tag = !needs_block(&label) && !label.contains(['[', ']']);
        let tag = if fits_in_a_tag { format!("Note on {index}: {label}") } else { format!("Note on {index}") };
        text += "\n ";
        text += &Item::new(&tag, &noted.note, "").text;
    }
    text
}

/// Starts a line, and goes on along it for as long as no item is a block.
fn push_line(text: &mut String, items: Vec<Item>) {
    let mut line_is_open = false;
    for item in items {
        *text += if line_is_open && !item.block { " | " } else { "\n " };
        *text += &item.text;
        line_is_open = !item.block;
    }
}

fn mark_of(state: AnswerState) -> &'static str {
    if state == AnswerState::Default { DEFAULT } else { "" }
}

fn picked(pick: &Pick, mark: &str) -> Item {
    Item::new(&pick.index.to_string(), &named(pick), mark)
}

/// A path may come from the file's own content. `app/[id]/page.tsx` stays as it is, but nothing that could end the tag.
fn line_note(noted: &LineNote) -> Item {
    let path = one_line(&clean_paste(&noted.path));
    let depths = path.chars().scan(0, |depth, it| {
        *depth += i32::from(it == '[') - i32::from(it == ']');
        Some(*depth)
    });
    let is_balanced = depths.clone().all(|depth| depth >= 0) && depths.last() == Some(0);
    let path = if is_balanced && !needs_block(&path) {
        path
    } else {
        path.replace('[', "(").replace(']', ")").replace('|', "/")
    };
    let option = noted.option.map(|option| format!(" (option {option})")).unwrap_or_default();
    Item::new(
        &format!("Note on {}{option}", crate::language::in_english(|| noted.lines().in_words(&path))),
        &noted.note,
        "",
    )
}

fn row_items(number: usize, row: &RowAnswer) -> Vec<Item> {
    let mut items = vec![Item::new(&format!("Row {number}"), &row.label, "")];
    items.extend(row.selected.iter().map(|pick| picked(pick, mark_of(row.state))));
    items.extend(row.selected.is_empty().then(|| Item::fixed("(none)")));
    // At the start of a line, a plain note would be the question's.
    let note = |note: &String| match needs_block(note) || items.iter().any(|item| item.block) {
        true => Item::new(&format!("Note on row {number}"), note, ""),
        false => Item::new("Note", note, ""),
    };
    let note = row.note.as_ref().map(note);
    items.into_iter().chain(note).collect()
}

/// The places on one line, or one to a line if a label could be taken for the next place.
fn ranking(picks: &[Pick], mark: &str) -> Item {
    let labels: Vec<_> = picks.iter().map(|pick| one_line(&clean_paste(&named(pick)))).collect();
    let places: Vec<_> = picks.iter().zip(&labels).map(|(pick, label)| format!("[{}] {label}", pick.index)).collect();
    if labels.iter().any(|label| needs_block(label) || label.contains('>')) {
        return Item::block("Rank", &places.join("\n"), mark);
    }
    Item::fixed(format!("[Rank] {} {mark}", places.join(" > ")).trim_end())
}

fn named(pick: &Pick) -> String {
    let Pick { label, value, .. } = pick;
    if value.is_empty() || pick.is_labelled(value) { label.clone() } else { format!("{label} ({value})") }
}

/// A tag with its text: on the same line, or in a block below it.
struct Item {
    text: String,
    block: bool,
}

impl Item {
    /// Words that are known to fit on the line.
    fn fixed(text: &str) -> Self {
        Self { text: text.to_owned(), block: false }
    }

    fn new(tag: &str, body: &str, mark: &str) -> Self {
        let body = clean_paste(body);
        match mark {
            _ if needs_block(&body) => Self::block(tag, &body, mark),
            "" => Self { text: format!("[{tag}] {body}"), block: false },
            _ => Self { text: format!("[{tag}] {body} {mark}"), block: false },
        }
    }

    fn block(tag: &str, body: &str, mark: &str) -> Self {
        let space = if mark.is_empty() { "" } else { " " };
        let lines: String = clean_paste(body).split(is_line_break).flat_map(|line| ["\n | ", line]).collect();
        Self { text: format!("[{tag}]{space}{mark}{lines}"), block: true }
    }
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\u{2028}' | '\u{2029}')
}

/// Whether the text has several lines, or could be taken for this notation.
fn needs_block(text: &str) -> bool {
    let starts_with =
        |text: &str, tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let holds_tag = text.match_indices('[').any(|(at, _)| {
        let (before, after) = (text[..at].trim_end(), &text[at + 1..]);
        before.ends_with('|')
            || (before.is_empty() && starts_with_digit(after))
            || after.strip_prefix(['Q', 'q']).is_some_and(starts_with_digit)
            || TAGS.iter().any(|tag| starts_with(after, tag))
    });
    let trimmed = text.trim();
    holds_tag
        || text.contains(is_line_break)
        || text.contains(" | ")
        || trimmed.starts_with('|')
        || trimmed.ends_with('|')
        || trimmed.ends_with(DEFAULT)
}
