//! Puts an elicitation's reply into the draft, whose rules then judge it like any other.

use serde_json::{Map, Value};

use super::fields::{ANNOTATE, CANCEL, EXPLAIN, Fields, Meaning, Picks, ROUND_NOTE, Sheet, THEN};
use crate::answer::{Draft, Problem, TooLong};
use crate::form::Input;

/// What the person wants done with the reply.
pub enum Next {
    Continue,
    Annotate,
    Explain,
    Cancel(String),
}

type Content = Map<String, Value>;

pub fn apply(sheet: &Sheet, content: &Content, draft: &mut Draft) -> (Next, Vec<Problem>) {
    let mut mistakes = Vec::new();
    for fields in &sheet.questions {
        let mistake = apply_question(sheet, fields, content, draft).err().or_else(|| draft.problem(fields.question));
        mistakes.extend(mistake.map(|message| Problem { question: fields.question, message }));
    }
    let last = sheet.questions.last().map_or(0, |fields| fields.question);
    if sheet.has(ROUND_NOTE)
        && let Err(too_long) = draft.set_round_note(&sheet.text(content, ROUND_NOTE))
    {
        mistakes.push(Problem { question: last, message: too_long.to_string() });
    }
    let next = match content.get(THEN).and_then(Value::as_str) {
        Some(ANNOTATE) => Next::Annotate,
        Some(EXPLAIN) => Next::Explain,
        Some(CANCEL) => {
            let notes = sheet.questions.iter().map(|fields| &*draft.entry(fields.question).note).chain([draft.note()]);
            Next::Cancel(notes.filter(|note| !note.trim().is_empty()).collect::<Vec<_>>().join("\n"))
        }
        _ => Next::Continue,
    };
    (next, mistakes)
}

/// Everything is taken that can be, so that one bad value costs nothing else.
fn apply_question(sheet: &Sheet, fields: &Fields, content: &Content, draft: &mut Draft) -> Result<(), String> {
    let question = fields.question;
    let chosen = chosen(fields, content);
    let mut note = sheet.text(content, &fields.note);
    let typed = match &fields.text {
        Some(key) => sheet.text(content, key),
        None if chosen.as_ref().is_ok_and(|chosen| chosen.contains(&Meaning::Own)) => std::mem::take(&mut note),
        None => String::new(),
    };
    let form = draft.form().clone();
    let choice = form.questions[question].choice().filter(|choice| choice.source.is_none());
    let mut noted = draft.set_note(question, &note);
    if let Some(choice) = choice {
        for (key, at) in &fields.option_notes {
            noted = noted.and(draft.set_option_note(question, choice.options.pick(*at), &sheet.text(content, key)));
        }
    }
    let picked_before: Vec<_> = draft.entry(question).picks.keys().map(|index| index - 1).collect();
    let written = write(draft, question, &typed);

    let chosen = chosen?;
    if let Some(choice) = choice {
        let mut picked: Vec<_> =
            chosen.iter().filter_map(|it| if let Meaning::Option(at) = it { Some(*at) } else { None }).collect();
        picked.sort_unstable();
        if !form.questions[question].is_multi() && picked.len() > 1 {
            return Err("Pick one.".into());
        }
        let skips = chosen.contains(&Meaning::Skip);
        if skips && picked == picked_before {
            picked.clear();
        }
        // Picks that came back as they were filled in are not the person's doing, and stay a default.
        if picked != picked_before {
            draft.unpick_all(question);
            picked.iter().for_each(|&at| draft.pick(question, choice.options.pick(at)));
        }
        if skips && !picked.is_empty() {
            return Err("Pick options or Skip, not both.".into());
        }
    }
    noted.and(written).map_err(|too_long| too_long.to_string())?;
    if chosen.contains(&Meaning::Own) && typed.trim().is_empty() {
        return Err("Type your own answer in its field, or pick an option.".into());
    }
    Ok(())
}

fn write(draft: &mut Draft, question: usize, typed: &str) -> Result<(), TooLong> {
    match draft.form().questions[question].field().map(|field| &field.input) {
        // A number comes back in the client's spelling, and is still the default.
        Some(input @ Input::Number { .. }) if input.same(typed, &draft.entry(question).text) => Ok(()),
        _ => draft.set_answer_text(question, typed),
    }
}

fn chosen(fields: &Fields, content: &Content) -> Result<Vec<Meaning>, String> {
    let unknown = || "That is not one of the options.".to_owned();
    match &fields.picks {
        Picks::None => Ok(Vec::new()),
        Picks::Booleans(keys) => {
            let ticked = |(at, key): (usize, &String)| match content.get(key) {
                None | Some(Value::Null | Value::Bool(false)) => None,
                Some(Value::Bool(true)) => Some(Ok(Meaning::Option(at))),
                Some(_) => Some(Err("Answer each option with yes or no.".to_owned())),
            };
            keys.iter().enumerate().filter_map(ticked).collect()
        }
        Picks::Listed(entries) => {
            let values = match content.get(&fields.answer) {
                None | Some(Value::Null) => &[],
                Some(Value::Array(values)) => values.as_slice(),
                Some(value) => std::slice::from_ref(value),
            };
            let meanings: std::collections::HashMap<_, _> =
                entries.iter().map(|(value, meaning)| (value.as_str(), *meaning)).collect();
            values
                .iter()
                .map(|value| value.as_str().and_then(|value| meanings.get(value).copied()).ok_or_else(unknown))
                .collect()
        }
    }
}
