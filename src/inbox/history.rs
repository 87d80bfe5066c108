//! The record of what was decided: sent answers, searched and written out. It never holds a draft.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jiff::Timestamp;
use nucleo_matcher::chars::normalize;
use serde_json::{Value, json};

use super::wording;
use crate::answer::AnswerState;
use crate::form::{ascii_twin, clean, one_line};
use crate::round::{Origin, RoundStore, Sent, lock};
use crate::session::review::{self, Row};

/// What one conversation was sent, newest first.
pub fn of_session(store: &RoundStore, session: &str) -> Vec<Sent> {
    store.sent(|origin| origin.session == session, |_| true)
}

/// The sent answers that hold each of the words, newest first. With a folder, only those of the project that it lies in.
pub fn search(store: &RoundStore, folder: Option<&Path>, words: &str) -> Vec<Sent> {
    let wanted = folder.map(project_root);
    let roots: Mutex<HashMap<PathBuf, PathBuf>> = Mutex::default();
    let is_from = |Origin { project, .. }: &Origin| {
        wanted
            .as_ref()
            .is_none_or(|it| it == lock(&roots).entry(project.clone()).or_insert_with(|| project_root(project)))
    };
    let words = folded(words);
    let words: Vec<_> = words.split_whitespace().collect();
    store.sent(is_from, |sent| {
        let text = std::cell::LazyCell::new(|| folded(&searched_text(sent, folder.is_none())));
        words.iter().all(|word| *word == sent.id || text.contains(word))
    })
}

/// An agent may run in any folder of a repository.
fn project_root(folder: &Path) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&folder).to_owned()
}

/// In lower case and without accents.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let composed = icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(text);
    composed.chars().flat_map(char::to_lowercase).map(|character| normalize(ascii_twin(character))).collect()
}

fn searched_text(sent: &Sent, with_project: bool) -> String {
    let mut parts = Vec::from_iter(with_project.then(|| sent.origin.project_name()));
    for row in rows(sent) {
        parts.extend([row.title, row.answer]);
        parts.extend(
            row.notes.into_iter().chain(row.line_notes).flat_map(|(about, note)| [about.replacen("Note", "", 1), note]),
        );
    }
    parts.extend(sent.headers.iter().chain([&sent.title]).chain(&sent.outcome.note).cloned());
    parts.join("\n")
}

/// Each has its whole question for a title, since a header says too little weeks later.
pub fn rows(sent: &Sent) -> impl Iterator<Item = Row> {
    let asked = sent.outcome.answers.iter().filter(|answer| answer.state != AnswerState::Skipped);
    asked.map(|answer| Row::new("", answer))
}

/// What there is to know of a round besides its project and its answers: its host, its time, and what is unusual.
pub fn details(sent: &Sent) -> Vec<String> {
    let host = Some(one_line(&clean(&sent.origin.host))).filter(|host| !host.is_empty());
    let undelivered = (!sent.delivered).then(|| wording::delivery(false).to_owned());
    let status = review::status_in_words(sent.outcome.status).map(str::to_lowercase);
    let correction = sent.corrects.as_ref().map(|_| wording::CORRECTION.to_owned());
    let replaced = sent.corrected_by.as_ref().map(|_| "corrected since".to_owned());
    [host, Some(wording::local_time(sent.time)), status, correction, replaced, undelivered]
        .into_iter()
        .flatten()
        .collect()
}

/// A section for each round. What was asked and said is indented under its question, so none of it can pass for another.
pub fn markdown(all: &[Sent]) -> String {
    let section = |sent: &Sent| {
        let title = Some(one_line(&clean(&sent.title))).filter(|title| !title.is_empty());
        let heading = title.unwrap_or_else(|| sent.origin.project_name());
        let about =
            [vec![wording::folder(&sent.origin.project)], details(sent), vec![format!("`{}`", sent.id)]].concat();
        let items = rows(sent).map(|row| row.in_words()).chain(review::closing_lines(&sent.outcome));
        let items: String = items.map(|item| format!("\n- {item}")).collect();
        format!("## {heading}\n\n{}\n{items}", about.join(" · "))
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
