//! One form in pi, as a class.

use std::collections::BTreeMap;
use std::sync::Arc;

use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi::{Result, Status};
use napi_derive::napi;
use serde::Serialize;

use super::data::Data;
use super::mail::Mail;
use super::{Conversation, thrown};
use crate::node::fetch::{FetchFunction, transport};
use crate::pi::closing::{Closing, Opening};
use crate::pi::{self, log};
use crate::prompts::{Dialogs, Prompt};
use crate::session::Wake;
use crate::tui::{Arrival, Bindings, Hosted, Request, Theme};

/// Weak: pi keeps Node alive.
pub(super) type OnWake = ThreadsafeFunction<(), (), (), Status, false, true>;

/// Empty once it is closed, so that the round is let go then and not when the object is collected.
#[napi(namespace = "pi")]
pub struct Flow(Option<pi::Flow>);

/// What the inline form needs pi to do.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostRequest {
    /// A text to open in the person's editor.
    edit: Option<String>,
    settings: bool,
}

pub(super) fn waker(on_wake: OnWake) -> Wake {
    Arc::new(move || {
        on_wake.call((), ThreadsafeFunctionCallMode::NonBlocking);
    })
}

fn arrival(name: &str) -> Arrival {
    match name {
        "asked" => Arrival::Asked,
        "unasked" => Arrival::Unasked,
        _ => Arrival::Interrupting,
    }
}

fn cells(count: u32) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

impl Flow {
    fn open(&mut self) -> Result<&mut pi::Flow> {
        self.0.as_mut().ok_or_else(|| thrown("the form is closed"))
    }

    fn hosted(&mut self) -> Result<&mut Hosted> {
        self.open()?.inline.as_mut().ok_or_else(|| thrown("the form is not shown inline"))
    }

    fn shown_dialogs(&mut self) -> Result<&mut Dialogs> {
        self.open()?.dialogs.as_mut().ok_or_else(|| thrown("the form is not shown in dialogs"))
    }
}

#[napi(namespace = "pi")]
impl Flow {
    #[napi(factory, catch_unwind)]
    pub fn start(request: Data<log::Request>, conversation: Conversation, fetch: FetchFunction) -> Result<Self> {
        Ok(Self(Some(pi::Flow::start(request.0, &conversation.into(), transport(fetch)).map_err(thrown)?)))
    }

    #[napi(factory, catch_unwind)]
    pub fn transient(call: String, conversation: Conversation, fetch: FetchFunction) -> Result<Self> {
        Ok(Self(Some(pi::Flow::transient(&call, &conversation.into(), transport(fetch)).map_err(thrown)?)))
    }

    #[napi(factory, catch_unwind)]
    pub fn posted(id: String, conversation: Conversation, fetch: FetchFunction) -> Result<Self> {
        Ok(Self(Some(pi::Flow::of_posted(&id, &conversation.into(), transport(fetch)).map_err(thrown)?)))
    }

    #[napi(catch_unwind)]
    pub fn at_once(
        request: Data<log::Request>,
        conversation: Conversation,
        fetch: FetchFunction,
        mail: &mut Mail,
    ) -> Result<Data<Option<Closing>>> {
        let mail = mail.0.as_mut().ok_or_else(|| thrown("the session has ended"))?;
        pi::Flow::at_once(request.0, &conversation.into(), transport(fetch), mail).map(Data).map_err(thrown)
    }

    #[napi(catch_unwind)]
    pub fn opening(&mut self) -> Result<Data<Opening>> {
        Ok(Data(self.open()?.opening()))
    }

    #[napi(catch_unwind)]
    pub fn inline(&mut self, how: String, keys: Data<Bindings>, has_settings: bool, on_wake: OnWake) -> Result<()> {
        self.open()?.show_inline(arrival(&how), &keys.0, has_settings, waker(on_wake));
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn set_theme(&mut self, styles: BTreeMap<String, String>, marker: String, draws: bool) -> Result<()> {
        self.hosted().map(|hosted| hosted.set_theme(Theme::of_host(&styles, &marker, draws)))
    }

    #[napi(catch_unwind)]
    pub fn input(&mut self, data: String) -> Result<()> {
        self.hosted().map(|hosted| hosted.input(&data))
    }

    #[napi(catch_unwind)]
    pub fn click(&mut self, x: u32, y: u32) -> Result<()> {
        self.hosted().map(|hosted| hosted.click(cells(x), cells(y)))
    }

    #[napi(catch_unwind)]
    pub fn tick(&mut self) -> Result<()> {
        self.hosted().map(Hosted::tick)
    }

    /// `rows` is the terminal's height, of which the form takes its share.
    #[napi(catch_unwind)]
    pub fn render(&mut self, width: u32, rows: u32) -> Result<Vec<String>> {
        self.hosted().map(|hosted| {
            let height = pi::Flow::height(hosted.session().form(), cells(rows));
            hosted.render(cells(width), height)
        })
    }

    #[napi(catch_unwind)]
    pub fn has_pages(&mut self) -> Result<bool> {
        self.hosted().map(|hosted| hosted.has_pages())
    }

    #[napi(catch_unwind)]
    pub fn take_request(&mut self) -> Result<Data<HostRequest>> {
        let request = match self.hosted()?.take_request() {
            Some(Request::Edit(text)) => HostRequest { edit: Some(text), settings: false },
            Some(Request::Settings) => HostRequest { edit: None, settings: true },
            // Only a form that has a terminal to itself offers to copy.
            Some(Request::Copy(_)) | None => HostRequest::default(),
        };
        Ok(Data(request))
    }

    #[napi(catch_unwind)]
    pub fn edited(&mut self, text: String, saved: bool) -> Result<()> {
        self.hosted().map(|hosted| hosted.edited(if saved { Ok(text) } else { Err(text) }))
    }

    #[napi(catch_unwind)]
    pub fn dialogs(&mut self, how: String, on_wake: OnWake) -> Result<()> {
        self.open().map(|flow| flow.show_dialogs(arrival(&how), waker(on_wake)))
    }

    #[napi(catch_unwind)]
    pub fn prompt(&mut self) -> Result<Data<Prompt>> {
        let dialogs = self.shown_dialogs()?;
        dialogs.refresh();
        Ok(Data(dialogs.prompt()))
    }

    #[napi(catch_unwind)]
    pub fn note_activity(&mut self) -> Result<()> {
        self.shown_dialogs().map(|dialogs| dialogs.session().note_activity())
    }

    #[napi(catch_unwind)]
    pub fn reply(&mut self, reply: Option<String>) -> Result<()> {
        self.shown_dialogs().map(|dialogs| dialogs.reply(reply.as_deref()))
    }

    #[napi(catch_unwind)]
    pub fn is_over(&self) -> bool {
        self.0.as_ref().is_none_or(pi::Flow::is_over)
    }

    #[napi(catch_unwind)]
    pub fn fail(&self, why: String) {
        if let Some(flow) = &self.0 {
            flow.fail(&why);
        }
    }

    #[napi(catch_unwind)]
    pub fn close(&mut self, mail: Option<&mut Mail>) -> Result<Data<Closing>> {
        let flow = self.0.take().ok_or_else(|| thrown("the form is closed"))?;
        Ok(Data(flow.close(mail.and_then(|mail| mail.0.as_mut()))))
    }
}

#[napi(catch_unwind, namespace = "pi")]
pub fn submit(flow: Option<&Flow>, payload: String) -> Data<pi::events::SubmitResult> {
    Data(pi::Flow::submit(flow.and_then(|flow| flow.0.as_ref()), &payload))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn unseen(call: String, turned_off: bool) -> Result<Data<Closing>> {
    pi::Flow::unseen(&call, turned_off).map(Data).map_err(thrown)
}

#[napi(catch_unwind, namespace = "pi")]
pub fn aborted() -> Data<Closing> {
    Data(Closing::of(None))
}

#[napi(catch_unwind, namespace = "pi")]
pub fn holds_unmarked_paste(data: String) -> bool {
    crate::tui::holds_unmarked_paste(data.as_bytes())
}
