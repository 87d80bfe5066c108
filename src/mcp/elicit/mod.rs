//! Elicitation as a surface: the form in the client's own dialog, in as many rounds as follow-ups and mistakes need.

mod channel;
mod fields;
mod reply;
mod wording;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use self::channel::{Channel, Response, Timed};
pub use self::channel::{Prompt, Sent};
use self::fields::{Dialect, EARLIER, OPTION_NOTE, RESTORE, Sheet, prefix};
use self::reply::Next;
use super::request::Request;
use crate::answer::{BrokenRule, Draft};
use crate::ask::HostSurface;
use crate::config::{MultiStyle, Settings};
use crate::form::{Form, QuestionIndex};
use crate::round::{Round, lock};
use crate::session::{Edit, Session, Slot};

/// Nobody reads a form and replies sooner. Hosts with no user, or with a policy against forms, do.
const HUMAN_TIME: Duration = Duration::from_millis(500);
/// A client that keeps sending what the rules refuse is not asked for ever.
const MOST_RETRIES: u32 = 9;

pub struct Elicitation {
    channel: Channel,
    dialect: Dialect,
    settings: Arc<Settings>,
    /// The reply to a form that was sent before this server started.
    carried: Mutex<Option<Response>>,
}

impl Elicitation {
    pub fn new(request: &Request) -> Self {
        let Request { client, settings, context, responses, .. } = request;
        let arrays = client.draws_arrays() && settings.multi_style == MultiStyle::Array;
        let channel = Channel::new((!client.modern).then(|| context.peer.clone()));
        let dialect = Dialect {
            titled: client.rich_schema,
            arrays,
            fills_in_text: client.fills_in_text(),
            cuts_text: client.cuts_text(),
        };
        Self { channel, dialect, settings: settings.clone(), carried: Mutex::new(Response::carried_in(responses)) }
    }

    /// The next form for a modern client. The call that takes it returns it.
    pub async fn next_prompt(&self) -> Prompt {
        self.channel.next_prompt().await
    }

    pub async fn has_prompt(&self) {
        self.channel.has_prompt().await;
    }

    async fn converse(&self, round: Round, stop: CancellationToken) -> Result<(), String> {
        let session = &mut Session::new(round.clone(), &self.settings, None, Arc::new(|| ()));
        let mut settled = HashSet::new();
        let mut carried =
            lock(&self.carried).take().and_then(|reply| Some((batch_of(&reply, session.draft())?, reply)));
        let over = || async { drop(stop.run_until_cancelled(round.ended()).await) };
        if session.offer().is_some() && carried.is_none() {
            let offer = Sheet::offer(self.dialect);
            let Some(reply) = self.channel.send(offer.params(), over()).await else { return Ok(()) };
            let Some(content) = from_the_person(reply, &offer)? else {
                session.cancel();
                return Ok(());
            };
            let restores = content.get(EARLIER).is_some_and(|way| way == RESTORE);
            let _ = session.apply(if restores { Edit::Restore } else { Edit::DeclineRestore });
        }
        // A host's form has no filter, so what was typed in one shows in the note's field.
        session.keep_filters_as_notes();
        let (mut mistakes, mut retries, mut annotate) = (Vec::new(), 0, false);
        while !session.is_over() {
            let (batch, reply) = match carried.take() {
                Some((batch, reply)) => {
                    annotate = has_option_notes(&reply);
                    (batch, Some((reply, HUMAN_TIME)))
                }
                None => (next_batch(session.draft(), &settled, self.dialect), None),
            };
            if batch.is_empty() {
                if let Err(blocked) = session.send() {
                    let problem = blocked.question().and_then(|question| session.problem(question));
                    session.give_up(&problem.map(|problem| problem.to_string()).unwrap_or_default());
                }
                break;
            }
            let sheet = Sheet::new(session.draft(), &batch, &mistakes, annotate, self.dialect);
            let reply = if reply.is_some() { reply } else { self.channel.send(sheet.params(), over()).await };
            let Some(reply) = reply else { break };
            let Some(content) = from_the_person(reply, &sheet)? else {
                session.cancel();
                return Ok(());
            };
            // Only a reply from the person proves that the form was on show.
            session.show();
            let next;
            (next, mistakes) = reply::apply(&sheet, &content, session);
            match next {
                Next::Explain if session.elaborate().is_ok() => {}
                Next::Cancel(reason) => {
                    let _ = session.apply(Edit::SetText(Slot::Reason, reason));
                    session.cancel();
                }
                Next::Continue if mistakes.is_empty() => {
                    settled.extend(batch);
                    (retries, annotate) = (0, false);
                }
                _ if retries == MOST_RETRIES => {
                    let rule = mistakes.first().map(BrokenRule::to_string).unwrap_or_default();
                    session.give_up(&format!("The form kept coming back unfinished. {rule}"));
                }
                Next::Continue | Next::Explain => retries += 1,
                Next::Annotate => (retries, annotate) = (retries + 1, true),
            }
        }
        Ok(())
    }
}

impl HostSurface for Elicitation {
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(self.converse(round, stop))
    }

    fn can_withdraw(&self) -> bool {
        self.channel.can_withdraw()
    }

    fn would_cut(&self, form: &Form) -> bool {
        form.questions.iter().any(wording::is_tall) || (self.dialect.cuts_text && wording::would_be_cut(form))
    }
}

/// The questions that are still open and depend on none that is. One that a field would cut goes by itself.
fn next_batch(draft: &Draft, settled: &HashSet<QuestionIndex>, dialect: Dialect) -> Vec<QuestionIndex> {
    let is_ready = |question: QuestionIndex| {
        draft.form()[question].when.as_ref().is_none_or(|when| settled.contains(&when.question))
    };
    let mut batch: Vec<_> =
        draft.asked().filter(|&question| !settled.contains(&question) && is_ready(question)).collect();
    let goes_alone =
        |&question: &QuestionIndex| dialect.cuts_text && wording::needs_the_message(&draft.form()[question]);
    if let Some(first) = batch.iter().position(goes_alone) {
        batch.truncate(first.max(1));
    }
    batch
}

/// The questions of the form that this reply is to, as far as its keys tell.
fn batch_of(reply: &Response, draft: &Draft) -> Option<Vec<QuestionIndex>> {
    let is_in_it = |&question: &QuestionIndex| match reply {
        Response::Accepted(content) => content.keys().any(|key| key.starts_with(&prefix(draft.form(), question))),
        Response::Refused => true,
        Response::Failed(_) => false,
    };
    Some(draft.asked().filter(is_in_it).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
}

fn has_option_notes(reply: &Response) -> bool {
    matches!(reply, Response::Accepted(content) if content.keys().any(|key| key.contains(OPTION_NOTE)))
}

/// What the person accepted, or nothing if they refused. Fails for a reply that a host may have given in their place.
fn from_the_person((response, took): Timed, sheet: &Sheet) -> Result<Option<Map<String, Value>>, String> {
    let says_nothing = |content: &Map<String, Value>| content.iter().all(|(key, value)| sheet.is_blank(key, value));
    let filled_in_by_host = |content: &Map<String, Value>| {
        (took < HUMAN_TIME || sheet.lacks_required(content))
            && content.iter().all(|(key, value)| sheet.is_as_sent(key, value))
    };
    match response {
        Response::Failed(why) => Err(why),
        Response::Refused if took < HUMAN_TIME => Err("the host refused the form without showing it".into()),
        Response::Refused => Ok(None),
        Response::Accepted(content) if says_nothing(&content) || filled_in_by_host(&content) => {
            Err("the host accepted the form with nothing from the user".into())
        }
        Response::Accepted(content) => Ok(Some(content)),
    }
}
