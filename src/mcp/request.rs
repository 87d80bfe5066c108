//! One `tools/call`, with what is known of its client and the settings in force.

use std::sync::Arc;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::InputResponses;
use rmcp::service::RequestContext;

use super::clients::{Client, UNLIMITED};
use crate::config::{Config, Settings};

pub struct Request {
    pub context: RequestContext<RoleServer>,
    pub client: Client,
    pub settings: Arc<Settings>,
    pub purpose: Purpose,
    pub state: Option<String>,
    pub responses: InputResponses,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Tool,
    /// A hook waits on behalf of our tool, and has all day unless the person has set `waitSeconds`.
    Hook,
    /// A hook shows the built-in's questions, and lets the built-in run if it has nothing better.
    BuiltIn,
}

impl Request {
    pub fn new(context: RequestContext<RoleServer>, state: Option<String>, responses: Option<InputResponses>) -> Self {
        let client = Client::of(&context);
        let (settings, responses) = (Arc::new(Config::load(&client.host).reported()), responses.unwrap_or_default());
        Self { context, client, settings, purpose: Purpose::Tool, state, responses }
    }

    pub fn wait_limit(&self) -> Duration {
        match self.purpose {
            Purpose::Tool => self.client.wait(&self.settings),
            Purpose::Hook => self.settings.wait().map_or(UNLIMITED, |wait| wait.min(UNLIMITED)),
            // The built-in's result has no place for a ticket.
            Purpose::BuiltIn => UNLIMITED,
        }
    }
}
