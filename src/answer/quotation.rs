//! Marks the model's own words in an outcome, for a message that speaks with the person's authority.

use std::collections::HashSet;

use super::{AnswerState, Outcome, Pick};
use crate::form::{Form, clean, one_line, shortened};

/// Enough to tell which question or option is meant.
const QUOTED_CHARACTERS: usize = 120;
const LONGEST_ID: usize = 24;

/// One short line in quotation marks, with nothing in it that could close them or pass for the result's notation.
pub fn quotation(text: &str) -> String {
    let harmless = |c: char| match c {
        '"' | '＂' | '“' | '”' | '„' | '‟' | '″' | '‶' | '〝' | '〞' | '〟' | '❝' | '❞' | '«' | '»' => {
            '\''
        }
        '[' => '(',
        ']' => ')',
        '|' => '/',
        other => other,
    };
    format!("“{}”", shortened(&one_line(&clean(text)), QUOTED_CHARACTERS).chars().map(harmless).collect::<String>())
}

fn quote_pick(pick: &mut Pick) {
    let has_own_value = !pick.value.is_empty() && !pick.is_labelled(&pick.value);
    pick.value = if has_own_value { quotation(&pick.value) } else { String::new() };
    pick.label = quotation(&pick.label);
}

/// Only the lines that a diff adds are the person's.
fn quote_diff(diff: &str) -> String {
    let quote = |line: &str| match line.split_at_checked(1) {
        Some((sign @ (" " | "-"), rest)) if !rest.is_empty() => format!("{sign}{}", quotation(rest)),
        _ => line.to_owned(),
    };
    diff.split('\n').map(quote).collect::<Vec<_>>().join("\n")
}

/// The lines that the person has left as the default had them are the model's.
fn quote_kept_lines(text: &str, default: &str) -> String {
    let given: HashSet<_> = default.lines().filter(|line| !line.trim().is_empty()).collect();
    text.split('\n')
        .map(|line| if given.contains(line) { quotation(line) } else { line.to_owned() })
        .collect::<Vec<_>>()
        .join("\n")
}

impl Outcome {
    /// All that the model wrote is shortened and quoted, and all that the person typed is as it was. The form
    /// tells which lines of an edited default are whose.
    pub fn with_quotations(mut self, form: Option<&Form>) -> Self {
        self.warnings.clear();
        for (at, answer) in self.answers.iter_mut().enumerate() {
            answer.question = quotation(&answer.question);
            if answer.id.len() > LONGEST_ID || !answer.id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                answer.id = quotation(&answer.id);
            }
            for pick in answer.selected.iter_mut().chain(answer.option_notes.iter_mut().map(|it| &mut it.option)) {
                quote_pick(pick);
            }
            for noted in &mut answer.line_notes {
                noted.path = quotation(&noted.path);
            }
            for row in &mut answer.rows {
                row.label = quotation(&row.label);
                for pick in &mut row.selected {
                    quote_pick(pick);
                }
            }
            answer.diff = answer.diff.as_deref().map(quote_diff);
            if answer.state == AnswerState::Default {
                answer.text = answer.text.as_deref().map(quotation);
            } else if let Some(field) = form.and_then(|form| form.questions.get(at)?.field()) {
                answer.text = answer.text.as_deref().map(|text| quote_kept_lines(text, &field.default));
            }
        }
        self
    }
}
