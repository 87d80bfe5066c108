//! Elicitation as a surface: the form in the client's own dialog, in as many rounds as follow-ups and mistakes need.

mod channel;
mod fields;
mod reply;
mod wording;

use std::time::Duration;

use futures_util::future::BoxFuture;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use self::channel::{Channel, Response};
pub use self::channel::{Prompt, Sent};
use self::fields::{Dialect, Sheet};
use self::reply::Next;
use super::calls::Request;
use crate::answer::{Draft, Outcome};
use crate::ask::HostSurface;
use crate::config::MultiStyle;
use crate::round::Round;

/// Nobody reads a form and replies sooner. Hosts with no user, or with a policy against forms, do.
const HUMAN_TIME: Duration = Duration::from_millis(500);
/// A client that keeps sending what the rules refuse is not asked for ever.
const MOST_RETRIES: u32 = 9;

pub struct Elicitation {
    channel: Channel,
    dialect: Dialect,
}

impl Elicitation {
    pub fn new(request: &Request) -> Self {
        let Request { client, settings, context, .. } = request;
        let arrays = client.draws_arrays() && settings.multi_style == MultiStyle::Array;
        let channel = Channel::new((!client.modern).then(|| context.peer.clone()));
        Self { channel, dialect: Dialect { titled: client.rich_schema, arrays, cuts_text: client.cuts_text() } }
    }

    /// The next form for a modern client. The call that takes it returns it.
    pub async fn next_prompt(&self) -> Prompt {
        self.channel.next_prompt().await
    }

    pub async fn has_prompt(&self) {
        self.channel.has_prompt().await;
    }

    async fn converse(&self, round: Round, stop: CancellationToken) -> Result<(), String> {
        let mut draft = round.draft();
        let mut settled = vec![false; round.form().questions.len()];
        let mut seat = None;
        let (mut mistakes, mut retries) = (Vec::new(), 0);
        let outcome = loop {
            let batch = next_batch(&draft, &settled, self.dialect);
            if batch.is_empty() {
                break draft.send().unwrap_or_else(|problem| Outcome::cancelled(&problem.to_string()));
            }
            let sheet = Sheet::new(&draft, &batch, &mistakes, self.dialect);
            let over = async { drop(stop.run_until_cancelled(round.ended()).await) };
            let Some((response, took)) = self.channel.send(sheet.params(), over).await else { return Ok(()) };
            if seat.is_none() {
                check_seen(&response, took, &sheet)?;
            }
            let seat = seat.get_or_insert_with(|| round.sit());
            let content = match response {
                Response::Accepted(content) => content,
                Response::Refused => break Outcome::cancelled(""),
                Response::Failed(why) => break Outcome::cancelled(&format!("The host's form failed: {why}")),
            };
            let next;
            (next, mistakes) = reply::apply(&sheet, &content, &mut draft);
            seat.save(&draft);
            match next {
                Next::Explain => break draft.elaborate(),
                Next::Cancel(reason) => break Outcome::cancelled(&reason),
                Next::Continue if mistakes.is_empty() => {
                    batch.iter().for_each(|&question| settled[question] = true);
                    retries = 0;
                }
                Next::Continue if retries == MOST_RETRIES => {
                    break Outcome::cancelled(&format!("The answers kept breaking a rule. {}", mistakes[0]));
                }
                Next::Continue => retries += 1,
            }
        };
        round.finish(outcome);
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
}

/// The questions that are still open and depend on none that is. One that a field would cut goes by itself.
fn next_batch(draft: &Draft, settled: &[bool], dialect: Dialect) -> Vec<usize> {
    let is_ready =
        |question: usize| draft.form().questions[question].when.as_ref().is_none_or(|when| settled[when.question]);
    let mut batch: Vec<_> = draft.asked().filter(|&question| !settled[question] && is_ready(question)).collect();
    let goes_alone =
        |&question: &usize| dialect.cuts_text && wording::needs_the_message(&draft.form().questions[question]);
    if let Some(first) = batch.iter().position(goes_alone) {
        batch.truncate(first.max(1));
    }
    batch
}

/// Fails for a first reply that a host may have given in the person's place.
fn check_seen(response: &Response, took: Duration, sheet: &Sheet) -> Result<(), String> {
    let says_nothing = |content: &Map<String, Value>| content.iter().all(|(key, value)| sheet.is_blank(key, value));
    let only_defaults = |content: &Map<String, Value>| content.iter().all(|(key, value)| sheet.is_as_sent(key, value));
    match response {
        Response::Failed(why) => Err(why.clone()),
        Response::Refused if took < HUMAN_TIME => Err("the host refused the form without showing it".into()),
        Response::Accepted(content) if says_nothing(content) || (took < HUMAN_TIME && only_defaults(content)) => {
            Err("the host accepted the form with nothing from the user".into())
        }
        _ => Ok(()),
    }
}
