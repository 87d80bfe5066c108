//! The exports that the pi extension uses, under `pi`. `pi/native.d.ts` declares them.

mod data;
pub mod flow;
mod mail;

use napi::bindgen_prelude::Object;
use napi::{Env, Error, Result};
use napi_derive::napi;
use serde_json::Value;

use self::data::Data;
use crate::answer::Outcome;
use crate::pi::log::{History, Request, Source};
use crate::pi::settings_screen::Screen;
use crate::pi::{self, extract, settings, transcript};
use crate::tui;

#[napi(object, namespace = "pi", object_to_js = false)]
pub struct Conversation {
    pub cwd: String,
    pub trusted: bool,
    pub id: String,
}

impl From<Conversation> for pi::Conversation {
    fn from(Conversation { cwd, trusted, id }: Conversation) -> Self {
        Self { cwd: cwd.into(), trusted, id }
    }
}

/// An error whose text is meant for the person or the model.
fn thrown(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

#[napi(catch_unwind, namespace = "pi")]
pub fn consent_state(conversation: Conversation) -> Data<settings::ConsentState> {
    Data(settings::consent_state(&conversation.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn store_consent(outcome: Data<Outcome>) -> Data<settings::ConsentReply> {
    Data(settings::store_consent(&outcome.0))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn configure(conversation: Conversation, arguments: String) -> Result<String> {
    settings::command(&conversation.into(), &arguments).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn complete_argument(start: String) -> Vec<&'static str> {
    settings::completions(&start)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn settings_screen(conversation: Conversation) -> Data<Screen> {
    Data(pi::settings_screen::screen(&conversation.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn change_setting(conversation: Conversation, id: String, value: String) -> Result<()> {
    pi::settings_screen::change(&conversation.into(), &id, &value).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn unanswered(entries: Vec<String>, conversation: Conversation) -> Data<Vec<Request>> {
    Data(pi::to_recover(History::read(&entries), &conversation.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn latest(entries: Vec<String>, source: Data<Source>) -> Result<Data<Request>> {
    History::read(&entries).latest(source.0).map(Data).ok_or_else(|| thrown("No form has been asked on this branch."))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn earlier_forms(entries: Vec<String>, words: String) -> Data<Vec<(String, Request)>> {
    Data(History::read(&entries).matching(&words))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn recap(entries: Vec<String>) -> Option<String> {
    History::read(&entries).recap()
}

#[napi(catch_unwind, namespace = "pi")]
pub fn call_card(arguments: String, expanded: bool) -> Data<transcript::Card> {
    Data(transcript::call(&arguments, expanded))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn result_card(result: Data<Value>, arguments: Option<String>, expanded: bool) -> Data<transcript::Card> {
    Data(transcript::result(&result.0, arguments.as_deref(), expanded))
}

/// Resolves with the text as the person's editor saved it, or rejects with a sentence on why there is none.
#[napi(catch_unwind, namespace = "pi")]
pub fn edit(env: &Env, editor: Option<String>, text: String) -> Result<Object<'_>> {
    super::promise(env, async move {
        let edited = tokio::task::spawn_blocking(move || tui::edit(editor.as_deref(), &text));
        edited.await.map_err(thrown)?.map_err(thrown)
    })
}

#[napi(namespace = "pi")]
pub struct Extractor(extract::Extractor);

#[napi(namespace = "pi")]
impl Extractor {
    #[napi(constructor, catch_unwind)]
    pub fn new(messages: Vec<String>, models: Data<extract::Models>, conversation: Conversation) -> Result<Self> {
        let settings = pi::Conversation::from(conversation).config().settings;
        extract::Extractor::new(&messages, models.0, &settings.extraction).map(Self).map_err(thrown)
    }

    #[napi(catch_unwind)]
    pub fn first(&mut self) -> Data<extract::Step> {
        Data(self.0.first())
    }

    #[napi(catch_unwind)]
    pub fn after(&mut self, reply: Option<String>) -> Data<extract::Step> {
        Data(self.0.after(reply.as_deref()))
    }
}
