//! The record of what was decided: sent answers, searched and written out. It never holds a draft.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jiff::Timestamp;
use nucleo_matcher::chars::normalize;
use serde_json::{Value, json};

use super::wording;
use crate::answer::AnswerState;
use crate::form::{ascii_twin, clean, composed_in_full_width, one_line, shortened};
use crate::round::{Record, RoundStore, Sent, lock};
use crate::session::review::{self, AnswerRow};
use crate::system::Checkout;

/// A shorter start of an id would be that of weeks of rounds, or a word.
const SHORTEST_PREFIX: usize = 6;
const HEADING_CHARACTERS: usize = 100;
/// Of one question with all that was said to it.
const ITEM_CHARACTERS: usize = 600;

/// One conversation's latest answers that hold each of the words, newest first.
pub fn correctable_in(store: &RoundStore, conversation: &str, words: &str) -> Vec<Sent> {
    let mut found = store.sent(|record| record.origin.conversation == conversation, holding(words, false));
    found.retain(|sent| sent.takes_corrections && sent.corrected_by.is_none());
    found
}

/// The sent answers that hold each of the words, newest first. With a folder, only those of the project that it lies in.
pub fn search(store: &RoundStore, folder: Option<&Path>, words: &str) -> Vec<Sent> {
    let wanted = folder.map(project_root);
    let roots: Mutex<HashMap<PathBuf, PathBuf>> = Mutex::default();
    let is_from = |record: &Record| {
        let project = record.project();
        wanted
            .as_ref()
            .is_none_or(|it| it == lock(&roots).entry(project.to_owned()).or_insert_with(|| project_root(project)))
    };
    store.sent(is_from, holding(words, folder.is_none()))
}

/// Whether this could be the start of a round's id.
pub fn is_id_prefix(word: &str) -> bool {
    word.len() >= SHORTEST_PREFIX
        && word.starts_with(|first: char| first.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn holding(words: &str, with_project: bool) -> impl Fn(&Sent) -> bool + use<> {
    let words: Vec<_> = folded(words).split_whitespace().map(String::from).collect();
    move |sent| {
        let text = std::cell::LazyCell::new(|| folded(&searched_text(sent, with_project)));
        words.iter().all(|word| (sent.id.starts_with(word) && is_id_prefix(word)) || text.contains(word))
    }
}

/// An agent may run in any folder of a repository, and in any of its worktrees.
fn project_root(folder: &Path) -> PathBuf {
    Checkout::around(folder)
        .map_or_else(|| dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()), |it| it.repository())
}

/// In lower case and without accents.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let composed = composed_in_full_width(text);
    composed.chars().flat_map(char::to_lowercase).map(|character| normalize(ascii_twin(character))).collect()
}

fn searched_text(sent: &Sent, with_project: bool) -> String {
    let mut parts = Vec::from_iter(with_project.then(|| sent.origin.project_name()));
    for row in rows(sent) {
        parts.extend([row.title, row.answer]);
        parts.extend(row.notes.into_iter().chain(row.line_notes).map(|(_, note)| note));
    }
    for answer in &sent.outcome.answers {
        parts.extend(answer.option_notes.iter().map(|it| it.option.shown_label().to_owned()));
        parts.extend(answer.line_notes.iter().map(review::place_of));
    }
    parts.extend(sent.headers.iter().chain([&sent.title]).chain(&sent.outcome.note).cloned());
    parts.join("\n")
}

/// Each has its whole question for a title, since a header says too little weeks later.
pub fn rows(sent: &Sent) -> impl Iterator<Item = AnswerRow> {
    let asked = sent.outcome.answers.iter().filter(|answer| answer.state != AnswerState::Skipped);
    asked.map(|answer| AnswerRow::new("", answer))
}

/// What there is to know of a round besides its project and its answers: its host, its time, and what is unusual.
pub fn details(sent: &Sent) -> Vec<String> {
    let host = Some(sent.origin.shown_host()).filter(|host| !host.is_empty());
    let is_owed = !sent.is_withdrawn && sent.corrected_by.is_none();
    let undelivered =
        (!sent.delivered).then(|| if is_owed { wording::delivery(false) } else { t!("never-delivered") }.into());
    let status = review::status_in_words(sent.outcome.status).map(uncapitalized);
    let correction = sent.corrects.as_ref().map(|_| t!("a-correction").to_owned());
    [host, Some(wording::local_time(sent.time)), status, correction, undelivered].into_iter().flatten().collect()
}

/// Only the first letter changes, since German nouns keep their capitals.
fn uncapitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect()
}

/// The form's title, or else its first question.
pub fn heading(sent: &Sent) -> String {
    let title = Some(one_line(&clean(&sent.title))).filter(|title| !title.is_empty());
    shortened(&title.or_else(|| Some(one_line(&rows(sent).next()?.title))).unwrap_or_default(), HEADING_CHARACTERS)
}

/// A section for each round. What was asked and said is indented under its question, so none of it can pass for another.
/// A round that is the only one is whole, and otherwise long texts are shortened.
pub fn markdown(all: &[Sent]) -> String {
    let is_alone = all.iter().filter(|sent| sent.corrected_by.is_none()).count() <= 1;
    let section = |sent: &Sent| {
        let replaced = sent.corrected_by.as_ref().map(|id| format!("{}, see `{id}`", t!("detail-corrected-since")));
        let about = [wording::folder(&sent.origin.project)].into_iter().chain(details(sent));
        let about: Vec<_> = about.chain([format!("`{}`", sent.id)]).chain(replaced).collect();
        let item = |text: String| match shortened(&text, ITEM_CHARACTERS) {
            short if is_alone || short == text => format!("\n- {text}"),
            short => format!("\n- {short} (`history {}` shows all of it)", sent.id),
        };
        let items = rows(sent).map(|row| row.in_words()).chain(review::closing_lines(&sent.outcome));
        format!("## {}\n\n{}\n{}", heading(sent), about.join(" · "), items.map(item).collect::<String>())
    };
    all.iter().map(section).collect::<Vec<_>>().join("\n\n")
}

/// Each is an outcome as the library gives it, with the round that it belongs to.
pub fn json(all: &[Sent]) -> Value {
    let describe = |sent: &Sent| {
        let mut entry = json!({
            "id": sent.id,
            "sentAt": format!("{:.3}", Timestamp::try_from(sent.time).unwrap_or_default()),
            "project": sent.origin.project.to_string_lossy(),
            "host": sent.origin.host,
            "title": sent.title,
            "delivered": sent.delivered,
            "corrects": sent.corrects,
            "correctedBy": sent.corrected_by,
        });
        if let (Value::Object(entry), Value::Object(outcome)) = (&mut entry, json!(sent.outcome)) {
            entry.extend(outcome);
        }
        entry
    };
    all.iter().map(describe).collect()
}
