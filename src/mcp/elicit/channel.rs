//! Carries one form to the client and its reply back, in either era of the protocol.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rmcp::model::{
    ElicitRequest, ElicitRequestParams, InputRequest, InputRequests, InputRequiredResult, InputResponses, PingRequest,
    ServerRequest,
};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleServer};
use serde_json::{Map, Value};
use tokio::sync::{oneshot, watch};

/// The name of the form among a result's `inputRequests`.
const FORM: &str = "form";

/// The TypeScript SDK ignores the cancellation of request 0, so a ping takes that number before the first form.
static HAS_SENT_A_REQUEST: AtomicBool = AtomicBool::new(false);

pub enum Response {
    Accepted(Map<String, Value>),
    Refused,
    Failed(String),
}

impl From<Value> for Response {
    fn from(mut result: Value) -> Self {
        match result["action"].as_str() {
            Some("accept") => Self::Accepted(result["content"].as_object_mut().map(std::mem::take).unwrap_or_default()),
            Some("decline" | "cancel") => Self::Refused,
            _ => Self::Failed("the host's reply was not understood".into()),
        }
    }
}

impl Response {
    /// The reply to our form that a repeated call carries.
    pub fn carried_in(responses: &InputResponses) -> Option<Self> {
        responses.get(FORM).cloned().map(Self::from)
    }
}

/// A reply, and how long the client took over it.
pub type Timed = (Response, Duration);

/// A form that waits for a call to carry it.
pub struct Prompt {
    request: ElicitRequest,
    reply: oneshot::Sender<Timed>,
}

/// A form that is with a modern client.
pub struct Sent {
    at: Instant,
    reply: oneshot::Sender<Timed>,
}

impl Prompt {
    pub fn into_result(self, state: &str) -> (InputRequiredResult, Sent) {
        let requests = InputRequests::from([(FORM.into(), InputRequest::Elicitation(self.request))]);
        (InputRequiredResult::new(Some(requests), Some(state.into())), Sent { at: Instant::now(), reply: self.reply })
    }
}

impl Sent {
    pub fn reply(self, responses: &InputResponses) {
        let _ = self.reply.send((responses.get(FORM).cloned().unwrap_or_default().into(), self.at.elapsed()));
    }
}

pub struct Channel {
    /// A legacy client takes requests at any time, so its form can stay open between calls.
    legacy: Option<Peer<RoleServer>>,
    outbox: watch::Sender<Option<Prompt>>,
}

impl Channel {
    pub fn new(legacy: Option<Peer<RoleServer>>) -> Self {
        Self { legacy, outbox: watch::Sender::new(None) }
    }

    pub fn can_take_down(&self) -> bool {
        self.legacy.is_some()
    }

    /// `None`, if `over` comes first and the form could be taken back.
    pub async fn send(&self, params: Value, over: impl Future<Output = ()>) -> Option<Timed> {
        let failed = |why: String| Some((Response::Failed(why), Duration::ZERO));
        let request = match serde_json::from_value::<ElicitRequestParams>(params) {
            Ok(params) => ElicitRequest::new(params),
            Err(error) => return failed(error.to_string()),
        };
        let Some(peer) = &self.legacy else { return self.send_in_a_result(request, over).await };
        if !HAS_SENT_A_REQUEST.swap(true, Ordering::Relaxed) {
            let ping = ServerRequest::PingRequest(PingRequest::default());
            let _ = peer.send_cancellable_request(ping, PeerRequestOptions::no_options()).await;
        }
        let sent = Instant::now();
        let request = ServerRequest::ElicitRequest(request);
        let mut handle = match peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await {
            Ok(handle) => handle,
            Err(error) => return failed(error.to_string()),
        };
        tokio::select! {
            biased;
            () = over => {
                let _ = handle.cancel(Some("The question is over.".into())).await;
                None
            }
            reply = &mut handle.rx => match reply {
                Ok(Ok(result)) => Some((serde_json::to_value(result).unwrap_or_default().into(), sent.elapsed())),
                Ok(Err(error)) => failed(error.to_string()),
                Err(_) => failed("the connection closed".into()),
            },
        }
    }

    async fn send_in_a_result(&self, request: ElicitRequest, over: impl Future<Output = ()>) -> Option<Timed> {
        let (reply, mut replied) = oneshot::channel();
        self.outbox.send_replace(Some(Prompt { request, reply }));
        tokio::select! {
            reply = &mut replied => return reply.ok(),
            () = over => self.outbox.send_replace(None),
        };
        // A form that has gone out stays on show. What is typed there is still wanted, for the draft.
        replied.await.ok()
    }

    pub async fn has_prompt(&self) {
        let _ = self.outbox.subscribe().wait_for(Option::is_some).await;
    }

    pub async fn next_prompt(&self) -> Prompt {
        loop {
            self.has_prompt().await;
            if let Some(prompt) = self.outbox.send_replace(None) {
                return prompt;
            }
        }
    }
}
