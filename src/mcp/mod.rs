//! The MCP server: the tools on stdio, elicitation, what each client needs, and Claude Code's hooks.

mod calls;
pub mod claude;
mod clients;
mod codex;
mod elicit;
mod known_clients;
mod pending;
mod progress;
mod replies;
mod request;
mod roots;
mod sanitize;
mod stdio;
mod unattended;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ContentBlock, Implementation, ListToolsResult, PaginatedRequestParams,
    RequestId, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};

use self::calls::Calls;
use self::claude::{Claude, Transcript};
use self::clients::Client;
pub use self::clients::{RAISED_WAIT, UNLIMITED, terminal_host};
use self::pending::Pending;
use self::request::{Request, RouteKind};
use self::roots::Lookup;
use crate::ask::Platform;
use crate::config::Config;
use crate::form::tool;
use crate::round::{Claim, RoundStore};

pub const WAIT_TOOL: &str = "ask_user_more_wait";

/// In Codex's code mode the model sees nothing of the server but the first 250 characters of this.
const INSTRUCTIONS: &str = "When you need a decision, preference or missing fact from the user, call the ask_user_more \
    tool, unless they prefer chat: it shows them a form and returns their answers. Prefer it to other question tools.";

struct Server {
    calls: Arc<Calls>,
    /// The outcomes in responses that have yet to be written, by the id of their request.
    unwritten: Arc<Pending<Unwritten>>,
}

struct Unwritten {
    claims: Vec<Claim>,
    /// Where they have to arrive. Without one, it is enough that the client's end of the pipe has them.
    transcript: Option<Transcript>,
}

/// Records the outcomes in a response as delivered.
fn confirm_written(unwritten: &Pending<Unwritten>, message: &[u8]) {
    #[derive(serde::Deserialize)]
    struct Response {
        id: RequestId,
        #[serde(rename = "result")]
        _result: serde::de::IgnoredAny,
    }
    if !unwritten.is_empty()
        && let Ok(response) = serde_json::from_slice::<Response>(message)
        && let Some(Unwritten { claims, transcript }) = unwritten.take(&response.id.to_string())
    {
        let Some(transcript) = transcript else { return claims.into_iter().for_each(Claim::confirm) };
        crate::runtime::handle().spawn(async move {
            for claim in claims {
                if transcript.gets(claim.handover()).await {
                    claim.confirm();
                }
            }
        });
    }
}

/// A correction has no ticket. Where nothing can be pushed, it goes with the next result.
fn add_corrections(response: &mut CallToolResponse, request: &Request) -> Vec<Claim> {
    let (CallToolResponse::Complete(result), RouteKind::Ticket) = (response, request.route_kind) else {
        return Vec::new();
    };
    let mut mailbox = RoundStore::default().mailbox(request.mailbox.clone());
    let claims: Vec<_> = mailbox.claims(|_| true, &|_| false).collect();
    result.content.extend(claims.iter().map(|claim| ContentBlock::text(replies::late_answer(claim, usize::MAX))));
    claims
}

/// Serves on stdin and stdout until stdin ends.
pub async fn serve(platform: Platform) {
    let calls = Arc::new(Calls::new(platform));
    let closing = calls.clone();
    let unwritten = Arc::new(Pending::default());
    let written = unwritten.clone();
    let (transport, flushed) =
        stdio::open(move || closing.leave_all(), move |message| confirm_written(&written, message));
    // A client that only probes closes stdin before any session, which is no error.
    if let Ok(session) = (Server { calls, unwritten }).serve(transport).await {
        let _ = session.waiting().await;
    }
    flushed.await;
}

fn tools(guidance: &str) -> Vec<Tool> {
    let wait = json!({
        "name": WAIT_TOOL,
        "description": "Keep waiting for a form's answers.",
        "inputSchema": { "type": "object", "properties": { "ticket": { "type": "string" }, "withdraw": { "type": "boolean" } }, "required": ["ticket"] },
    });
    let for_hosts = |mut tool: Value| {
        // Read-only skips Codex's approval and allows Claude Code's plan mode. Without the rest, Claude Code hides the
        // tool behind a search and moves a long answer into a file.
        tool["annotations"] = json!({ "readOnlyHint": true });
        tool["_meta"] = json!({ "anthropic/alwaysLoad": true, "anthropic/maxResultSizeChars": 500_000 });
        serde_json::from_value(tool).expect("the tools are well-formed")
    };
    let mut ask = tool::definition();
    ask["description"] = format!("{}{guidance}", ask["description"].as_str().unwrap_or_default()).into();
    vec![for_hosts(ask), for_hosts(wait)]
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("ask-user-more", env!("PACKAGE_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let client = Client::of(&context);
        let settings = Config::load(&client.host).settings;
        let enabled = settings.enabled != Some(false);
        if client.is_codex() {
            // A resumed conversation gets what was answered while no server ran.
            tokio::spawn(codex::mailbox());
        }
        if Claude::serves(&client) {
            self.calls.claude.start_in(&client.origin.conversation);
        }
        Ok(ListToolsResult::with_all_items(if enabled { tools(&settings.guidance_for_model()) } else { Vec::new() }))
    }

    async fn call_tool(
        &self,
        mut params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let project = match roots::look_up(&mut params, &context).await {
            Lookup::Done(project) => project,
            Lookup::Ask(request) => return Ok(request.into()),
        };
        let arguments = Value::Object(params.arguments.unwrap_or_default());
        let mut request = Request::new(context, params.request_state, params.input_responses);
        if let Some(project) = project {
            request.client.origin.project = project;
        }
        let (name, calls) = (&*params.name, &*self.calls);
        let mut reply = None;
        if Claude::serves(&request.client) {
            calls.claude.locate(&mut request);
            reply = calls.claude.serve(name, &arguments, &mut request, calls).await;
        } else if request.client.is_codex()
            && request.client.names_conversation
            && let Some(mailbox) = codex::mailbox().await
        {
            (request.mailbox, request.route_kind) = (mailbox, RouteKind::Message { lists_rounds: false });
        }
        let reply = match reply {
            Some(reply) => reply,
            None if [tool::NAME, WAIT_TOOL].contains(&name) => calls.serve(name, &arguments, &request).await,
            None => return Err(ErrorData::invalid_params(format!("There is no tool named {name:?}."), None)),
        };
        let (mut response, mut claims) = reply.into_response(&request);
        // The response to a cancelled request is not written.
        if !request.context.ct.is_cancelled() {
            claims.extend(add_corrections(&mut response, &request));
            if !claims.is_empty() {
                // A subagent has a transcript of its own, and is not resumed after a crash.
                let transcript = request.transcript.filter(|_| request.subagent.is_none());
                self.unwritten.put(request.context.id.to_string(), Unwritten { claims, transcript });
            }
        }
        Ok(response)
    }
}
