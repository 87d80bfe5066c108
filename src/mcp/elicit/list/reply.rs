//! Puts the reply to a list into the session, whose rules then judge it like any other.

use std::time::Instant;

use serde_json::Value;

use super::action::Action;
use super::compose::SheetFields;
use super::keys::ROUND_NOTE;
use super::question::{Fields, Meaning, Picks};
use super::series;
use super::step::Step;
use crate::answer::{BrokenRule, on_next_line};
use crate::form::{Input, OptionIndex, Picking, QuestionIndex};
use crate::mcp::elicit::sheet::{Content, Picked, Sheet};
use crate::session::{Intent, Problem, Session, Slot};

/// What a reply holds for a question's picks, or what is wrong with that.
type Chosen = Result<Vec<Meaning>, String>;

fn has(chosen: Option<&Chosen>, meaning: Meaning) -> bool {
    chosen.is_some_and(|chosen| chosen.as_ref().is_ok_and(|meanings| meanings.contains(&meaning)))
}

/// Notes in the step what is wrong and what is still to be typed. Returns what the person wants done, unless the reply
/// names something that was not offered.
pub fn apply(
    sheet: &Sheet,
    sent: &SheetFields,
    content: &Content,
    session: &mut Session,
    step: &mut Step,
) -> Option<Action> {
    let SheetFields { questions, action } = sent;
    (step.own_answers_due, step.mistakes) = Default::default();
    for fields in questions {
        let (question, chosen) = (fields.question, fields.picks.as_ref().map(|picks| chosen(picks, content)));
        let wants_own = has(chosen.as_ref(), Meaning::Own);
        let refused = apply_question(sheet, fields, chosen, content, session).err();
        session.input(Intent::Returned(question), Instant::now());
        let is_due = wants_own && session.text(Slot::Text(question)).trim().is_empty();
        step.own_answers_due.extend(is_due.then_some(question));
        let mistake = refused.or_else(|| match is_due {
            true => Some(t!("own-answer-is-due").to_owned()),
            false => session.problem(question).map(|problem| problem.to_string()),
        });
        step.mistakes.extend(mistake.map(|message| BrokenRule { question, message }));
    }
    if let Some(last) = questions.last().filter(|_| sheet.has(ROUND_NOTE))
        && let Err(problem) = session.input_all([Intent::Write(Slot::RoundNote, sheet.text(content, ROUND_NOTE))])
    {
        step.mistakes.push(BrokenRule { question: last.question, message: problem.to_string() });
    }
    let Some(Picked { listed, unlisted }) = action.as_ref().map(|list| list.picked(content)) else {
        return Some(Action::Send);
    };
    unlisted.is_empty().then(|| listed.first().copied().unwrap_or(Action::Send))
}

/// Everything is taken that can be, so that one bad value costs nothing else.
fn apply_question(
    sheet: &Sheet,
    fields: &Fields,
    chosen: Option<Chosen>,
    content: &Content,
    session: &mut Session,
) -> Result<(), String> {
    let question = fields.question;
    let has = |meaning| has(chosen.as_ref(), meaning);
    let read = |key: &Option<String>| key.as_ref().map(|key| sheet.text(content, key));
    let (mut typed, mut note) = (read(&fields.text), read(&fields.note));
    if fields.note_serves_both {
        typed = if has(Meaning::Own) { note.replace(String::new()) } else { Some(String::new()) };
    } else if has(Meaning::Skip)
        && session.form()[question].picking() == Picking::One
        && let Some(own) = typed.as_mut().map(std::mem::take)
    {
        // An own answer gives way to Skip as it does to a pick.
        note = Some(on_next_line(&own, note.as_deref().unwrap_or(session.text(Slot::Note(question)))));
    }
    let mut stored = note.map_or(Ok(()), |note| session.input_all([Intent::Write(Slot::Note(question), note)]));
    for (key, slot) in &fields.option_notes {
        stored = stored.and(session.input_all([Intent::Write(*slot, sheet.text(content, key))]));
    }
    series::apply(&fields.series, content, session, question)?;
    let picked_before = picks(session, question);
    if let Some(typed) = typed {
        stored = stored.and(write(session, question, typed));
    }
    if let Some(chosen) = chosen {
        pick(session, question, &chosen?, &picked_before)?;
    }
    stored.map_err(|problem| problem.to_string())
}

fn picks(session: &Session, question: QuestionIndex) -> Vec<OptionIndex> {
    let mut picks: Vec<_> = session.draft().entry(question).picks.keys().copied().collect();
    picks.sort_unstable();
    picks
}

fn pick(
    session: &mut Session,
    question: QuestionIndex,
    chosen: &[Meaning],
    before: &[OptionIndex],
) -> Result<(), String> {
    let option = |meaning: &Meaning| if let Meaning::Option(at) = meaning { Some(OptionIndex::at(*at)) } else { None };
    let mut picked: Vec<_> = chosen.iter().filter_map(option).collect();
    picked.sort_unstable();
    if session.form()[question].picking() == Picking::One && picked.len() > 1 {
        return Err(t!("pick-one").into());
    }
    let skips = chosen.contains(&Meaning::Skip);
    if skips && picked == before {
        picked.clear();
    }
    // Picks that came back as they were filled in are not the person's doing, and stay a default.
    if picked != before {
        session.input_all([Intent::SetPicks(question, picked.clone())]).map_err(|problem| problem.to_string())?;
    }
    if skips && !picked.is_empty() { Err(t!("pick-options-or-skip-not-both").into()) } else { Ok(()) }
}

fn write(session: &mut Session, question: QuestionIndex, typed: String) -> Result<(), Problem> {
    match session.form()[question].field().map(|field| &field.input) {
        _ if !session.takes_text(question) => Ok(()),
        // A number comes back in the client's spelling, and is still the default.
        Some(input @ Input::Number { .. }) if input.same(&typed, session.text(Slot::Text(question))) => Ok(()),
        _ => session.input_all([Intent::Write(Slot::Text(question), typed)]),
    }
}

fn chosen(picks: &Picks, content: &Content) -> Chosen {
    match picks {
        Picks::Listed(list) => {
            let Picked { listed, unlisted } = list.picked(content);
            if unlisted.is_empty() { Ok(listed) } else { Err(Problem::NoSuchOption.to_string()) }
        }
        Picks::Booleans(keys) => {
            let ticked = |(at, key): (usize, &String)| match content.get(key) {
                None | Some(Value::Null | Value::Bool(false)) => None,
                Some(Value::Bool(true)) => Some(Ok(Meaning::Option(at))),
                Some(_) => Some(Err(t!("answer-each-option-with-yes-or-no").to_owned())),
            };
            keys.iter().enumerate().filter_map(ticked).collect()
        }
    }
}
