//! The lead-in: what the agent has written since the person last wrote or answered.

use serde::{Deserialize, Serialize};

use crate::form::clean;

/// In bytes. Of a longer lead-in the end is kept, which is what leads to the question.
const LONGEST: usize = 100_000;

/// A message of the conversation, as a host's side reports it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChatMessage {
    /// `user` or `assistant`. The text of any other is left out.
    role: String,
    text: String,
    /// It is the person's, or holds a question that they have replied to.
    #[serde(default)]
    is_answered: bool,
}

pub fn of(messages: &[ChatMessage]) -> String {
    let is_persons = |it: &ChatMessage| it.is_answered || (it.role == "user" && !it.text.is_empty());
    let since = &messages[messages.iter().rposition(is_persons).map_or(0, |at| at + 1)..];
    let texts = since.iter().filter(|it| it.role == "assistant" && !it.text.trim().is_empty());
    let text = texts.map(|it| clean(&it.text)).collect::<Vec<_>>().join("\n\n");
    match text.len().saturating_sub(LONGEST) {
        0 => text,
        excess => format!("…{}", &text[text.ceil_char_boundary(excess)..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lead_in(rows: &[(&str, &str)]) -> String {
        let message = |&(role, text): &(&str, &str)| ChatMessage {
            role: role.into(),
            text: text.into(),
            is_answered: text == "answered",
        };
        of(&rows.iter().map(message).collect::<Vec<_>>())
    }

    #[test]
    fn it_is_all_that_the_agent_has_written_since_the_person_wrote() {
        let rows = [("user", "go"), ("assistant", "a"), ("user", ""), ("toolResult", "x"), ("assistant", "b")];
        assert_eq!(lead_in(&rows), "a\n\nb");
        assert_eq!(lead_in(&[("assistant", "old"), ("user", "go"), ("assistant", "")]), "");
    }

    #[test]
    fn it_holds_nothing_from_before_the_last_answer() {
        assert_eq!(lead_in(&[("assistant", "old"), ("toolResult", "answered"), ("assistant", "new")]), "new");
    }

    #[test]
    fn a_long_one_keeps_its_end() {
        let kept = lead_in(&[("assistant", &format!("{}end", "é".repeat(LONGEST)))]);
        assert!(kept.starts_with("…é") && kept.ends_with("end") && kept.len() <= LONGEST + "…".len());
    }
}
