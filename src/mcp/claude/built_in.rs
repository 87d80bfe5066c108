//! Claude Code's own `AskUserQuestion`: answering it from our form, and which of our forms it can show.

use futures_util::future::BoxFuture;
use serde_json::{Map, Value, json};
use tokio_util::sync::CancellationToken;

use crate::answer::{Answer, Outcome, Status, format};
use crate::ask::HostSurface;
use crate::form::{Form, Picking, Question, label_as_read};
use crate::round::Round;

pub const REDIRECT: &str = "No form can open here, so the user has not seen the questions. Ask them with the \
    AskUserQuestion tool instead. If you do not have that tool, make this call again.";

/// The dialog does not scroll.
const MOST_LINES: usize = 12;
const MOST_CHARACTERS: usize = 800;

/// Whether the built-in dialog can show all of the form.
pub fn fits(form: &Form) -> bool {
    let fits = |question: &Question| {
        let Some(choice) = question.choice().filter(|it| it.source.is_none() && !it.options.is_tree()) else {
            return false;
        };
        let descriptions = choice.options.iter().map(|option| &option.description);
        let texts: Vec<_> =
            [&form.context, &question.text, &question.description].into_iter().chain(descriptions).collect();
        (2..=4).contains(&choice.options.len())
            && question.file.is_empty()
            && choice.options.iter().all(|option| option.file.is_empty())
            && texts.iter().all(|text| !text.contains("!["))
            && choice.options.iter().all(|option| option.preview.is_empty())
            && match question.picking() {
                Picking::One => true,
                // The dialog joins the picked labels with commas.
                Picking::Several => choice.options.iter().all(|option| !option.label.contains(", ")),
                Picking::InOrder | Picking::OnePerRow | Picking::Nothing => false,
            }
            && texts.iter().map(|text| text.lines().count()).sum::<usize>() <= MOST_LINES
            && texts.iter().map(|text| text.chars().count()).sum::<usize>() <= MOST_CHARACTERS
    };
    form.questions.len() <= 4 && form.questions.iter().all(fits)
}

/// Without the mod only the model can open the built-in dialog, so it is told to.
pub struct Redirect;

impl HostSurface for Redirect {
    fn show(&self, round: Round, _: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        round.finish(Outcome::unanswered(Status::Unavailable, REDIRECT));
        Box::pin(async { Ok(()) })
    }
}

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
    answer.note.iter().cloned().chain(on_options).collect()
}
