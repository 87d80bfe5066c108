//! A pi session's mail, as a class.

use napi_derive::napi;
use serde_json::Value;

use super::Conversation;
use super::data::Data;
use super::flow::{OnWake, waker};
use crate::pi;
use crate::pi::closing::Message;
use crate::pi::log::History;

/// Empty once it is closed, so that its rounds are let go then and not when the object is collected.
#[napi(namespace = "pi")]
pub struct Mail(pub(super) Option<pi::Mail>);

#[napi(namespace = "pi")]
impl Mail {
    #[napi(constructor, catch_unwind)]
    pub fn new(conversation: Conversation, entries: Vec<String>, on_change: OnWake) -> Self {
        let wake = waker(on_change);
        Self(Some(pi::Mail::open(&conversation.into(), History::read(&entries), move || wake())))
    }

    #[napi(catch_unwind)]
    pub fn status(&mut self) -> Option<String> {
        self.0.as_mut()?.status()
    }

    #[napi(catch_unwind)]
    pub fn posted(&mut self) -> Vec<String> {
        self.0.iter_mut().flat_map(pi::Mail::posted).map(|round| round.id().to_owned()).collect()
    }

    #[napi(catch_unwind)]
    pub fn has_message(&mut self) -> bool {
        self.0.as_mut().is_some_and(pi::Mail::has_message)
    }

    #[napi(catch_unwind)]
    pub fn next_message(&mut self) -> Data<Option<Message>> {
        Data(self.0.as_mut().and_then(pi::Mail::next_message))
    }

    #[napi(catch_unwind)]
    pub fn confirm(&mut self, message: Data<Value>) {
        if let Some(mail) = &mut self.0 {
            mail.confirm(&message.0);
        }
    }

    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.0 = None;
    }
}

#[napi(catch_unwind, namespace = "pi")]
pub fn follow_branch(conversation: Conversation, in_session: Vec<String>, on_branch: Vec<String>) {
    pi::Mail::follow_branch(&conversation.into(), &in_session, &on_branch);
}
