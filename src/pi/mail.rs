//! One pi session's posted rounds, and the outcomes that are on their way into it.

use std::collections::HashMap;

use serde_json::Value;

use super::Conversation;
use super::closing::Message;
use super::log::History;
use crate::ask::{Asking, message};
use crate::round::{Claim, LateRoute, Mailbox, Round, RoundStore, mailbox_name};
use crate::session::wording;

pub struct Mail {
    mailbox: Mailbox,
    /// As it was when the session was opened. It tells what a pi that died had got, but could not record.
    history: History,
    /// What has been given to pi and is not in its session yet, by the id of its tool call or else of its round.
    handed_over: HashMap<String, Claim>,
    /// These keep a posted round's notices going, and its secrets at hand for the inbox.
    posted: Vec<Asking>,
}

pub fn route(conversation: &Conversation) -> LateRoute {
    LateRoute { mailbox: mailbox_name(&["pi", &conversation.id]), by_message: true }
}

impl Mail {
    pub fn open(conversation: &Conversation, history: History, on_change: impl Fn() + Send + Sync + 'static) -> Self {
        let mailbox = RoundStore::default().mailbox(route(conversation).mailbox).listen(on_change);
        Self { mailbox, history, handed_over: HashMap::new(), posted: Vec::new() }
    }

    /// Holds the rounds that the session has asked on other branches only, and lets go of those on this one.
    pub fn follow_branch(conversation: &Conversation, in_session: &[String], on_branch: &[String]) {
        let (store, route) = (RoundStore::default(), route(conversation));
        for id in in_session {
            store.set_off_branch(id, &route, !on_branch.contains(id));
        }
    }

    pub fn posted(&mut self) -> Vec<Round> {
        self.posted.retain(|asking| asking.round().outcome().is_none());
        self.mailbox.posted()
    }

    pub fn status(&mut self) -> Option<String> {
        wording::waiting_rounds(self.posted().len())
    }

    pub fn has_message(&mut self) -> bool {
        self.mailbox.has_unclaimed()
    }

    /// The next late answer, which counts as delivered once it is [`confirmed`](Self::confirm).
    pub fn next_message(&mut self) -> Option<Message> {
        let claim = self.mailbox.claims(|_| true, &|handover| self.history.has_outcome_of(&handover.round)).next()?;
        let message = Message::late(claim.round(), claim.outcome(), message::correction_of(&claim));
        self.hand_over(claim.round().id().to_owned(), claim);
        Some(message)
    }

    pub(super) fn hand_over(&mut self, key: String, claim: Claim) {
        self.handed_over.insert(key, claim);
    }

    pub(super) fn keep(&mut self, asking: Asking) {
        self.posted.push(asking);
    }

    /// pi has added this tool result or message of ours to its session.
    pub fn confirm(&mut self, message: &Value) {
        let key = message["toolCallId"].as_str().or(message["details"]["round"].as_str());
        if let Some(claim) = key.and_then(|key| self.handed_over.remove(key)) {
            claim.confirm();
        }
    }
}
