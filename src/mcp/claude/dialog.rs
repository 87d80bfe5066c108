//! Asks a small form in Claude Code's built-in dialog, one question at a time, where nothing of ours can open.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::link::{Link, Order};
use crate::ask::HostSurface;
use crate::config::Settings;
use crate::form::{Form, Opt, Picking, QuestionIndex, shortened};
use crate::mcp::elicit::HUMAN_TIME;
use crate::mcp::request::Request;
use crate::round::Round;
use crate::session::{Intent, Problem, Session, Slot};

/// The dialog's limit, less the mark of a cut.
const HEADER_CHARACTERS: usize = 11;

pub struct BuiltInDialog {
    link: Arc<Link>,
    settings: Arc<Settings>,
}

impl BuiltInDialog {
    pub fn new(link: Arc<Link>, request: &Request) -> Self {
        Self { link, settings: request.settings.clone() }
    }

    async fn converse(&self, round: Round) -> Result<(), String> {
        let session = &mut Session::new(round.clone(), &self.settings, None, Arc::new(|| ()));
        let (mut next, mut problem) = (Some(QuestionIndex::FIRST), None);
        let mut was_seen = false;
        while let Some(question) = next.filter(|_| !session.is_over()) {
            let asked_at = Instant::now();
            let reply = self.link.order(order(session.form(), question, problem.as_ref())).await;
            let Some(reply) = reply.as_str() else {
                if !was_seen && asked_at.elapsed() < HUMAN_TIME {
                    return Err("Claude Code did not show its dialog".into());
                }
                session.input(Intent::Cancel, Instant::now());
                return Ok(());
            };
            was_seen = true;
            // The dialog cannot be taken back, so what is said in it after an answer elsewhere corrects that answer.
            if session.round().id() == round.id() && round.outcome().is_some_and(|outcome| outcome.was_sent()) {
                *session = Session::new(round.correction(), &self.settings, None, Arc::new(|| ()));
            }
            session.show();
            problem = take(session, question, reply).err();
            if problem.is_none() {
                next = session.draft().asked_after(question);
            }
        }
        // A correction starts in the middle of the form, and the dialog has shown the earlier questions too.
        let returned: Vec<_> = session.draft().asked().map(Intent::Returned).collect();
        if let Err(problem) = session.input_all(returned.into_iter().chain([Intent::Send])) {
            session.give_up(&problem.to_string());
        }
        Ok(())
    }
}

impl HostSurface for BuiltInDialog {
    fn show(&self, round: Round, _: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(self.converse(round))
    }

    fn can_withdraw(&self) -> bool {
        false
    }
}

fn options(form: &Form, question: QuestionIndex) -> &[Opt] {
    form[question].choice().map_or(&[], |choice| &choice.options)
}

/// A mod can give the dialog labels only, so all else stands with the question.
fn order(form: &Form, at: QuestionIndex, problem: Option<&Problem>) -> Order {
    let question = &form[at];
    let opening = [&form.title, &form.context].into_iter().filter(|_| at == QuestionIndex::FIRST);
    let described = options(form, at).iter().filter(|it| it.recommended || !it.description.is_empty()).map(|option| {
        let mark = if option.recommended { " (recommended)" } else { "" };
        format!(
            "• {}{mark}{}{}",
            option.label,
            if option.description.is_empty() { "" } else { ": " },
            option.description
        )
    });
    let problem = problem.map(Problem::to_string);
    let lines = opening.chain([&question.text, &question.description]).cloned().chain(described).chain(problem);
    Order::Ask {
        question: lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"),
        header: shortened(if question.header.is_empty() { "Question" } else { &question.header }, HEADER_CHARACTERS),
        options: options(form, at).iter().map(|option| option.label.clone()).collect(),
        multi_select: question.picking() == Picking::Several,
    }
}

/// The dialog gives the labels that were picked, joined by commas, and then what was typed.
fn take(session: &mut Session, question: QuestionIndex, reply: &str) -> Result<(), Problem> {
    let form = session.form().clone();
    let labelled = |text: &str| options(&form, question).iter().find(|option| option.label == text);
    let parts: Vec<_> = match form[question].picking() {
        Picking::Several => reply.split(", ").collect(),
        Picking::One | Picking::InOrder | Picking::OnePerRow | Picking::Nothing => vec![reply],
    };
    let picks: Vec<_> = parts.iter().map_while(|part| Some(labelled(part)?.index)).collect();
    let typed = parts[picks.len()..].join(", ");
    let slot = if session.takes_text(question) { Slot::Text(question) } else { Slot::Line(question) };
    let write = (!typed.is_empty()).then_some(Intent::Write(slot, typed));
    session.input_all([Intent::KeepLinesAsNotes, Intent::SetPicks(question, picks)].into_iter().chain(write))?;
    match session.obstacle(question) {
        // The dialog cannot show readings. Picking an option settles the text all the same.
        Some(Problem::TwoReadings) => Err(Problem::NamesNoOption),
        obstacle => obstacle.map_or(Ok(()), Err),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::session::tests::{Q1, form, open};

    #[test]
    fn a_text_that_cannot_be_the_answer_is_asked_again_and_becomes_the_note() {
        for text in ["maybe", "2, I think"] {
            let session = &mut open(&Round::transient(form(json!({ "question": "Sure?", "type": "confirm" }))));
            assert_eq!(take(session, Q1, text), Err(Problem::NamesNoOption));
            assert_eq!(take(session, Q1, "No"), Ok(()));
            let answer = session.draft().answer(Q1);
            assert_eq!((&*answer.selected[0].label, answer.note.as_deref()), ("No", Some(text)));
        }
    }
}
