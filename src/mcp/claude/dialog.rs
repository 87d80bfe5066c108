//! Asks a small form in Claude Code's built-in dialog, one question at a time, where nothing of ours can open.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::link::{Link, Order};
use crate::ask::HostSurface;
use crate::config::Settings;
use crate::form::{Form, Opt, QuestionIndex, shortened};
use crate::mcp::elicit::HUMAN_TIME;
use crate::mcp::request::Request;
use crate::round::Round;
use crate::session::{Edit, Next, Session};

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
        let mut next = Next::Question(QuestionIndex::FIRST);
        let mut was_seen = false;
        while let Next::Question(question) = next {
            let asked_at = Instant::now();
            let reply = self.link.order(order(session, question)).await;
            let Some(reply) = reply.as_str() else {
                if !was_seen && asked_at.elapsed() < HUMAN_TIME {
                    return Err("Claude Code did not show its dialog".into());
                }
                session.cancel();
                return Ok(());
            };
            was_seen = true;
            // The dialog cannot be taken back, so what is said in it after an answer elsewhere corrects that answer.
            if session.round().id() == round.id() && round.outcome().is_some_and(|outcome| outcome.was_sent()) {
                *session = Session::new(round.correction(), &self.settings, None, Arc::new(|| ()));
            }
            session.show();
            next = match take(session, question, reply) {
                Next::Stay if !session.is_over() => Next::Question(question),
                other => other,
            };
        }
        if session
            .round()
            .corrected_outcome()
            .is_some_and(|earlier| earlier.answers == session.draft().preview().answers)
        {
            session.round().withdraw("Nothing was changed.");
        } else if let Err(blocked) = session.send() {
            let problem = blocked.question().and_then(|question| session.problem(question));
            session.give_up(&problem.map(|problem| problem.to_string()).unwrap_or_default());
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
fn order(session: &Session, at: QuestionIndex) -> Order {
    let (form, question) = (session.form(), &session.form()[at]);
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
    let problem = session.problem(at).map(|problem| problem.to_string());
    let lines = opening.chain([&question.text, &question.description]).cloned().chain(described).chain(problem);
    Order::Ask {
        question: lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"),
        header: shortened(if question.header.is_empty() { "Question" } else { &question.header }, HEADER_CHARACTERS),
        options: options(form, at).iter().map(|option| option.label.clone()).collect(),
        multi_select: question.is_multi(),
    }
}

/// The dialog gives the labels that were picked, joined by commas, and then what was typed.
fn take(session: &mut Session, question: QuestionIndex, reply: &str) -> Next {
    let form = session.form().clone();
    let labelled = |text: &str| options(&form, question).iter().find(|option| option.label == text);
    let parts: Vec<_> = if form[question].is_multi() { reply.split(", ").collect() } else { vec![reply] };
    let picks: Vec<_> = parts.iter().map_while(|part| labelled(part)).collect();
    let _ = session.apply(Edit::UnpickAll(question));
    for option in &picks {
        let _ = session.apply(Edit::Pick(question, option.index));
    }
    match parts[picks.len()..].join(", ") {
        typed if typed.is_empty() => session.advance(question),
        typed if !session.takes_text(question) => session.take_line(question, &typed),
        typed => match session.take_own_answer(question, &typed) {
            Next::Stay => session.advance(question),
            next => next,
        },
    }
}
