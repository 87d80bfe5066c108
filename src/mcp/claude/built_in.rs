//! Answers Claude Code's own `AskUserQuestion` from our form.

use serde_json::{Map, Value, json};

use crate::answer::{Answer, AnswerState, Outcome, format};
use crate::form::label_as_read;

const BLANK: &str = "(Left blank: that is neither consent nor a pick of your recommendation.)";

/// The built-in's own input with no answers, and this for the model in their place. A denial would show as an error.
pub fn leave_unanswered(mut input: Value, text: &str) -> Value {
    input["answers"] = json!({});
    input["annotations"] = json!({});
    json!({ "permissionDecision": "allow", "updatedInput": input, "additionalContext": text })
}

/// The built-in's own input with the person's answers in it, in place of any that the model put there.
pub fn answer_in_place(mut input: Value, outcome: &Outcome) -> Value {
    // The built-in has no place for what concerns the whole round, so that goes with its last question.
    let mut closing = Outcome { answers: Vec::new(), warnings: Vec::new(), ..outcome.clone() };
    closing.note = closing.note.map(|note| format!("On all questions: {note}"));
    let (mut answers, mut annotations) = (Map::new(), Map::new());
    let asked =
        input["questions"].as_array().into_iter().flatten().filter_map(|question| question["question"].as_str());
    for ((question, answer), number) in asked.zip(&outcome.answers).zip(1..) {
        let labels = answer.selected.iter().map(|pick| as_given(&input["questions"][number - 1], &pick.label));
        let said: Vec<_> = labels.chain(answer.text.as_deref()).collect();
        if !said.is_empty() {
            answers.insert(question.into(), said.join(", ").into());
        }
        let mut notes = notes(answer);
        notes.extend((number == outcome.answers.len()).then(|| format(&closing)).filter(|text| !text.is_empty()));
        if !notes.is_empty() {
            annotations.insert(question.into(), json!({ "notes": notes.join("\n") }));
        }
    }
    input["answers"] = answers.into();
    input["annotations"] = annotations.into();
    json!({ "permissionDecision": "allow", "updatedInput": input })
}

/// The label as the model wrote it, "(Recommended)" and all, so that the built-in knows it for an option.
fn as_given<'a>(question: &'a Value, label: &'a str) -> &'a str {
    let given = question["options"].as_array().into_iter().flatten().filter_map(|option| option["label"].as_str());
    given.into_iter().find(|given| label_as_read(given) == label).unwrap_or(label)
}

fn notes(answer: &Answer) -> Vec<String> {
    let on_options = answer.option_notes.iter().map(|noted| format!("On \"{}\": {}", noted.option.label, noted.note));
    let blank = (answer.state == AnswerState::Blank).then(|| BLANK.to_owned());
    answer.note.iter().cloned().chain(on_options).chain(blank).collect()
}
