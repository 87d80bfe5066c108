//! A pi session's mail, as a class.

use napi::Result;
use napi_derive::napi;

use super::flow::{OnWake, waker};
use super::{Place, decode, encode};
use crate::pi;
use crate::pi::session::History;

/// Empty once it is closed, so that its rounds are let go then and not when the object is collected.
#[napi(namespace = "pi")]
pub struct Mail(pub(super) Option<pi::Mail>);

#[napi(namespace = "pi")]
impl Mail {
    #[napi(constructor, catch_unwind)]
    pub fn new(place: Place, entries: Vec<String>, on_change: OnWake) -> Self {
        let wake = waker(on_change);
        Self(Some(pi::Mail::open(&place.into(), History::read(&entries), move || wake())))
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
    pub fn next_message(&mut self) -> Result<String> {
        encode(&self.0.as_mut().and_then(pi::Mail::next_message))
    }

    #[napi(catch_unwind)]
    pub fn confirm(&mut self, message: String) -> Result<()> {
        if let Some(mail) = &mut self.0 {
            mail.confirm(&decode(&message)?);
        }
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.0 = None;
    }
}

#[napi(catch_unwind, namespace = "pi")]
pub fn follow_branch(place: Place, in_session: Vec<String>, on_branch: Vec<String>) {
    pi::Mail::follow_branch(&place.into(), &in_session, &on_branch);
}
