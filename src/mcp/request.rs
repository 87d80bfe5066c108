//! One `tools/call`, with what is known of its client and the settings in force.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::InputResponses;
use rmcp::service::RequestContext;

use super::claude::Transcript;
use super::clients::{Client, UNLIMITED};
use crate::config::{Config, Settings};
use crate::round::{Asker, Carrier, Claim, Handover, LateRoute, Round, Subagent, Worktree, mailbox_name, random_name};

pub struct Request {
    pub context: RequestContext<RoleServer>,
    pub client: Client,
    pub settings: Arc<Settings>,
    pub purpose: Purpose,
    pub state: Option<String>,
    pub responses: InputResponses,
    pub route_kind: RouteKind,
    /// The name of the conversation's mailbox.
    pub mailbox: String,
    /// Claude Code's id for the tool use, which a hook may be acting for.
    pub tool_use: Option<String>,
    pub subagent: Option<Subagent>,
    /// What the agent wrote before the call, if the host says.
    pub lead_in: String,
    /// Where the agent works at this moment, if the host says.
    pub working_folder: Option<PathBuf>,
    /// The host's record of the conversation, where we can read it.
    pub transcript: Option<Transcript>,
}

/// How an answer gets to this client's model once no call waits for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteKind {
    Ticket,
    /// With the person's next prompt, or by ticket.
    NextPrompt,
    /// By waking the agent. `lists_rounds`: the host shows how many questions wait, and opens them.
    Message {
        lists_rounds: bool,
    },
}

impl RouteKind {
    pub fn wakes(self) -> bool {
        matches!(self, Self::Message { .. })
    }

    pub fn lists_rounds(self) -> bool {
        self == Self::Message { lists_rounds: true }
    }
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
        let mailbox = mailbox_name(&[&client.origin.host, &client.origin.conversation]);
        Self {
            context,
            client,
            settings,
            purpose: Purpose::Tool,
            state,
            responses,
            route_kind: RouteKind::Ticket,
            mailbox,
            tool_use: None,
            subagent: None,
            lead_in: String::new(),
            working_folder: None,
            transcript: None,
        }
    }

    pub fn folder(&self) -> &Path {
        self.working_folder.as_ref().unwrap_or(&self.client.origin.project)
    }

    pub fn late_route(&self) -> LateRoute {
        LateRoute { mailbox: self.mailbox.clone(), by_message: self.route_kind != RouteKind::Ticket }
    }

    pub fn asker(&self) -> Asker {
        let secret = (!self.client.names_conversation).then(random_name);
        Asker {
            secret,
            call: self.tool_use.clone(),
            subagent: self.subagent.clone(),
            worktree: Worktree::around(self.folder()),
            takes_chat: self.subagent.is_none(),
            lead_in: self.lead_in.clone(),
        }
    }

    pub fn host_has(&self, handover: &Handover) -> bool {
        self.transcript.as_ref().is_some_and(|transcript| transcript.has(handover))
    }

    /// The latest outcome of the round's decision, for this call's result.
    pub fn claim(&self, round: &Round) -> Option<Claim> {
        round.claim_for(Carrier::Result { call: self.tool_use.clone() }, &|handover| self.host_has(handover))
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
