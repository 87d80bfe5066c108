//! Warns of a question that points at something "above" or "below" which the form does not hold.

use super::report::Report;
use crate::form::{Form, Kind, Question};

/// After one of these, the word compares ("18 or above") or points at another part of the form.
const OTHER_SENSE_AFTER: &[&str] = &["or", "and", "go", "answer", "answers", "question", "questions", "options"];
/// Before one of these or a number, it is a preposition: "above the fold".
const OTHER_SENSE_BEFORE: &[&str] = &[
    "or", "and", "the", "a", "an", "it", "this", "that", "each", "all", "its", "our", "your", "which", "what", "zero",
    "average",
];

pub fn warn(form: &Form, report: &mut Report) {
    if !form.context.is_empty() {
        return;
    }
    let mut bare = form.questions.iter().enumerate().filter(|(_, question)| !shows_something(question));
    if let Some((position, word)) = bare.find_map(|(position, question)| Some((position, pointer_in(question)?))) {
        report.warn(
            format_args!("questions[{position}]"),
            format_args!(
                "says \"{word}\", but the user may see nothing but the form; put what it points at in context, \
                 description or file"
            ),
        );
    }
}

fn shows_something(question: &Question) -> bool {
    let mut options = question.options().into_iter().flat_map(|options| options.iter());
    question.text.contains('\n')
        || question.text.contains("![")
        || !question.description.is_empty()
        || !question.file.is_empty()
        || options.any(|option| !option.preview.is_empty() || !option.file.is_empty())
}

fn pointer_in(question: &Question) -> Option<&'static str> {
    // Options and rows stand below their question.
    let has_list =
        question.table().is_some() || (question.options().is_some() && !matches!(question.kind, Kind::Confirm(_)));
    let pointers: &[&'static str] = if has_list { &["above"] } else { &["above", "below"] };
    if !question.text.contains("bove") && !question.text.contains("elow") {
        return None;
    }
    let text = question.text.to_lowercase();
    let words: Vec<_> = text.split_whitespace().collect();
    (0..words.len()).find_map(|at| {
        let pointer = *pointers.iter().find(|it| **it == words[at].trim_matches(|c: char| !c.is_alphanumeric()))?;
        let follows = at.checked_sub(1).is_some_and(|before| OTHER_SENSE_AFTER.contains(&words[before]));
        let next = words.get(at + 1).filter(|_| words[at].ends_with(pointer));
        let next = next.map(|next| next.trim_matches(|c: char| !c.is_alphanumeric()));
        let leads = next.is_some_and(|next| OTHER_SENSE_BEFORE.contains(&next) || next.contains(char::is_numeric));
        (!follows && !leads).then_some(pointer)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::form::{WarnAt, read_value};

    fn warns(call: Value) -> bool {
        !read_value(call, WarnAt::default()).unwrap().warnings.is_empty()
    }

    #[test]
    fn a_question_that_points_at_nothing_gets_a_warning() {
        assert!(warns(json!({ "question": "Which shape above?", "options": ["A", "B"] })));
        assert!(warns(json!({ "question": "Is the plan below right?", "type": "confirm" })));
    }

    #[test]
    fn a_question_with_something_to_show_gets_none() {
        assert!(!warns(json!({ "context": "A or B", "questions": ["Which shape above?"] })));
        assert!(!warns(json!({ "question": "Is the plan below right?", "description": "1. Migrate" })));
        assert!(!warns(json!({ "question": "Which of those below?", "options": ["A", "B"] })));
    }

    #[test]
    fn a_comparison_or_a_place_gets_none() {
        for text in ["Alert above $100?", "Node 18 or above?", "Above or below?", "Put it below the title?"] {
            assert!(!warns(json!({ "question": text })), "{text}");
        }
    }
}
