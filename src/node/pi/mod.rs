//! The exports that the pi extension uses, under `pi`. `pi/native.d.ts` declares them.

pub mod flow;
mod mail;

use napi::bindgen_prelude::Object;
use napi::{Env, Error, Result};
use napi_derive::napi;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::pi::session::History;
use crate::pi::{self, extract, settings, transcript};
use crate::{form, tui};

#[napi(object, namespace = "pi", object_to_js = false)]
pub struct Place {
    pub cwd: String,
    pub trusted: bool,
    pub session: String,
}

impl From<Place> for pi::Place {
    fn from(Place { cwd, trusted, session }: Place) -> Self {
        Self { cwd: cwd.into(), trusted, session }
    }
}

/// An error whose text is meant for the person or the model.
fn thrown(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

fn encode<T: Serialize>(data: &T) -> Result<String> {
    serde_json::to_string(data).map_err(thrown)
}

fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    form::from_json(json).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn consent_state(place: Place) -> Result<String> {
    encode(&settings::consent_state(&place.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn store_consent(outcome: String) -> Result<String> {
    encode(&settings::store_consent(&decode(&outcome)?))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn configure(place: Place, arguments: String) -> Result<String> {
    settings::command(&place.into(), &arguments).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn complete_argument(start: String) -> Vec<&'static str> {
    settings::completions(&start)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn settings_screen(place: Place) -> Result<String> {
    encode(&pi::settings_screen::screen(&place.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn change_setting(place: Place, id: String, value: String) -> Result<()> {
    pi::settings_screen::change(&place.into(), &id, &value).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn unanswered(entries: Vec<String>, place: Place) -> Result<String> {
    encode(&pi::to_recover(History::read(&entries), &place.into()))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn latest(entries: Vec<String>, source: String) -> Result<String> {
    let source = serde_json::from_value(source.into()).map_err(thrown)?;
    let request = History::read(&entries).latest(source);
    encode(&request.ok_or_else(|| thrown("No form has been asked on this branch."))?)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn earlier_forms(entries: Vec<String>, words: String) -> Result<String> {
    encode(&History::read(&entries).matching(&words))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn recap(entries: Vec<String>) -> Option<String> {
    History::read(&entries).recap()
}

#[napi(catch_unwind, namespace = "pi")]
pub fn call_card(arguments: String, expanded: bool) -> Result<String> {
    encode(&transcript::call(&arguments, expanded))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn result_card(result: String, arguments: Option<String>, expanded: bool) -> Result<String> {
    encode(&transcript::result(&decode(&result)?, arguments.as_deref(), expanded))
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
    pub fn new(messages: Vec<String>, models: String, place: Place) -> Result<Self> {
        let settings = pi::Place::from(place).config().settings;
        extract::Extractor::new(&messages, decode(&models)?, &settings.extraction).map(Self).map_err(thrown)
    }

    #[napi(catch_unwind)]
    pub fn first(&mut self) -> Result<String> {
        encode(&self.0.first())
    }

    #[napi(catch_unwind)]
    pub fn after(&mut self, reply: Option<String>) -> Result<String> {
        encode(&self.0.after(reply.as_deref()))
    }
}
