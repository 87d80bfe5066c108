//! Elicitation as a surface: the form in the client's own dialog.
//!
//! A client's form is a flat list of fields, here called a sheet. `screens` asks a round in sheets of one field, for a
//! client that shows one at a time, and `list` in as few sheets as it can.

mod channel;
mod correction;
mod dialect;
mod dialogue;
mod exchange;
mod fit;
mod list;
mod screens;
mod sheet;
#[cfg(test)]
mod tests;
mod verdict;
mod wording;

use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use self::channel::{Channel, Response};
pub use self::channel::{Prompt, Sent};
pub use self::dialect::Dialect;
use self::dialogue::Dialogue;
use self::exchange::Exchange;
use super::request::Request;
use crate::ask::ticket::answer_command;
use crate::ask::{HostSurface, Platform};
use crate::config::{MultiStyle, Settings};
use crate::form::Form;
use crate::round::{Round, lock};

pub struct Elicitation {
    channel: Arc<Channel>,
    dialect: Dialect,
    settings: Arc<Settings>,
    platform: Platform,
    /// The reply to a form that was sent before this server started.
    carried: Mutex<Option<Response>>,
    /// Whether a modern client's replies are still being taken.
    is_in_exchange: watch::Sender<bool>,
}

impl Elicitation {
    pub fn new(request: &Request, platform: &Platform) -> Self {
        let Request { client, settings, context, responses, .. } = request;
        let arrays = client.dialect().arrays && settings.multi_style == MultiStyle::Array;
        Self {
            channel: Arc::new(Channel::new((!client.modern).then(|| context.peer.clone()))),
            dialect: Dialect { arrays, ..client.dialect() },
            settings: settings.clone(),
            platform: platform.clone(),
            carried: Mutex::new(Response::carried_in(responses)),
            is_in_exchange: watch::Sender::new(false),
        }
    }

    /// The next form for a modern client. The call that takes it returns it.
    pub async fn next_prompt(&self) -> Prompt {
        self.channel.next_prompt().await
    }

    pub async fn has_prompt(&self) {
        self.channel.has_prompt().await;
    }

    /// For a call that has brought a reply: waits until that is dealt with, since it may correct the answers.
    pub async fn reply_taken(&self) {
        let _ = self.is_in_exchange.subscribe().wait_for(|is_in_exchange| !is_in_exchange).await;
    }

    fn dialogue(&self, round: &Round) -> Result<Dialogue, String> {
        let hides_some = self.would_cut(round.form());
        if hides_some && !round.is_on_disk() {
            return Err("it would hide part of the questions".into());
        }
        let command = hides_some.then(|| answer_command(round, &self.platform));
        Ok(Dialogue::new(round.clone(), &self.settings, self.dialect, command))
    }

    async fn converse(&self, round: Round, stop: CancellationToken) -> Result<(), String> {
        let mut dialogue = self.dialogue(&round)?;
        let carried = lock(&self.carried).take();
        if let Some(response) = carried {
            dialogue.take_carried(response)?;
        }
        let exchange = Exchange { channel: self.channel.clone(), dialogue, stop, stays_on_show: self.stays_on_show() };
        if !self.can_take_down() {
            self.is_in_exchange.send_replace(true);
            let result = exchange.run().await;
            self.is_in_exchange.send_replace(false);
            return result;
        }
        // It may go on listening after the round has ended, and the agent's next form must not wait for that.
        let running = tokio::spawn(exchange.run());
        tokio::select! {
            result = running => result.unwrap_or_else(|error| Err(error.to_string())),
            _ = round.ended(), if self.stays_on_show() => Ok(()),
        }
    }
}

impl HostSurface for Elicitation {
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(self.converse(round, stop))
    }

    fn can_take_down(&self) -> bool {
        self.channel.can_take_down()
    }

    fn stays_on_show(&self) -> bool {
        !self.can_take_down() || self.dialect.ignores_cancellation
    }

    fn would_cut(&self, form: &Form) -> bool {
        fit::hides_some(form, self.dialect)
    }

    fn screens(&self, form: &Form) -> usize {
        fit::screens(form, self.dialect)
    }
}
