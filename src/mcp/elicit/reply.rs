//! Puts an elicitation's reply into the session, whose rules then judge it like any other.

use serde_json::{Map, Value};

use super::fields::{ANNOTATE, CANCEL, EXPLAIN, Fields, Meaning, Picks, ROUND_NOTE, Sheet, THEN};
use crate::answer::BrokenRule;
use crate::form::{Input, OptionIndex, QuestionIndex};
use crate::session::{Edit, Problem, Session, Slot};

/// What the person wants done with the reply.
pub enum Next {
    Continue,
    Annotate,
    Explain,
    Cancel(String),
}

type Content = Map<String, Value>;

pub fn apply(sheet: &Sheet, content: &Content, session: &mut Session) -> (Next, Vec<BrokenRule>) {
    let mut mistakes = Vec::new();
    for fields in &sheet.questions {
        let question = fields.question;
        let refused = apply_question(sheet, fields, content, session).err();
        session.advance(question);
        let mistake = refused.or_else(|| session.problem(question).map(|problem| problem.to_string()));
        mistakes.extend(mistake.map(|message| BrokenRule { question, message }));
    }
    if let Some(last) = sheet.questions.last().filter(|_| sheet.has(ROUND_NOTE))
        && let Err(problem) = session.apply(Edit::SetText(Slot::RoundNote, sheet.text(content, ROUND_NOTE)))
    {
        mistakes.push(BrokenRule { question: last.question, message: problem.to_string() });
    }
    let draft = session.draft();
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
fn apply_question(sheet: &Sheet, fields: &Fields, content: &Content, session: &mut Session) -> Result<(), String> {
    let question = fields.question;
    let chosen = chosen(fields, content);
    let mut note = sheet.text(content, &fields.note);
    let typed = match &fields.text {
        Some(key) => sheet.text(content, key),
        None if chosen.as_ref().is_ok_and(|chosen| chosen.contains(&Meaning::Own)) => std::mem::take(&mut note),
        None => String::new(),
    };
    let mut stored = session.apply(Edit::SetText(Slot::Note(question), note));
    for (key, at) in &fields.option_notes {
        let slot = Slot::OptionNote(question, OptionIndex::at(*at));
        stored = stored.and(session.apply(Edit::SetText(slot, sheet.text(content, key))));
    }
    let mut picked_before: Vec<_> = session.draft().entry(question).picks.keys().copied().collect();
    picked_before.sort_unstable();
    stored = stored.and(write(session, question, &typed));
    let chosen = chosen?;
    if !matches!(fields.picks, Picks::None) {
        let option =
            |meaning: &Meaning| if let Meaning::Option(at) = meaning { Some(OptionIndex::at(*at)) } else { None };
        let mut picked: Vec<_> = chosen.iter().filter_map(option).collect();
        picked.sort_unstable();
        if session.form()[question].is_single() && picked.len() > 1 {
            return Err("Pick one.".into());
        }
        let skips = chosen.contains(&Meaning::Skip);
        if skips && picked == picked_before {
            picked.clear();
        }
        // Picks that came back as they were filled in are not the person's doing, and stay a default.
        if picked != picked_before {
            stored = stored.and(session.apply(Edit::UnpickAll(question)));
            for &option in &picked {
                stored = stored.and(session.apply(Edit::Pick(question, option)));
            }
        }
        if skips && !picked.is_empty() {
            return Err("Pick options or Skip, not both.".into());
        }
    }
    stored.map_err(|problem| problem.to_string())?;
    if chosen.contains(&Meaning::Own) && typed.trim().is_empty() {
        return Err("Type your own answer in its field, or pick an option.".into());
    }
    Ok(())
}

fn write(session: &mut Session, question: QuestionIndex, typed: &str) -> Result<(), Problem> {
    match session.form()[question].field().map(|field| &field.input) {
        _ if !session.takes_text(question) => Ok(()),
        // A number comes back in the client's spelling, and is still the default.
        Some(input @ Input::Number { .. }) if input.same(typed, session.text(Slot::Text(question))) => Ok(()),
        _ => session.apply(Edit::SetText(Slot::Text(question), typed.to_owned())),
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
