//! The MCP server: the tools on stdio, elicitation, what each client needs, and Claude Code's hooks.

mod calls;
mod client_table;
mod clients;
mod elicit;
mod hooks;
mod progress;
mod replies;
mod request;
mod roots;
mod sanitize;
mod stdio;
mod unattended;

use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};

use self::calls::Calls;
use self::clients::Client;
pub use self::clients::{RAISED_WAIT, UNLIMITED, terminal_host};
use self::hooks::Hooks;
use self::request::Request;
use self::roots::Lookup;
use crate::ask::Platform;
use crate::config::Config;
use crate::form::tool;

pub const WAIT_TOOL: &str = "ask_user_more_wait";

/// In Codex's code mode the model sees nothing of the server but the first 250 characters of this.
const INSTRUCTIONS: &str = "When you need a decision, preference or missing fact from the user, call the ask_user_more \
    tool: it shows them a form and returns their answers. Prefer it to other question tools and to asking in chat.";

struct Server {
    calls: Arc<Calls>,
    hooks: Hooks,
}

/// Serves on stdin and stdout until stdin ends.
pub async fn serve(platform: Platform) {
    let calls = Arc::new(Calls::new(platform));
    let closing = calls.clone();
    let (transport, flushed) = stdio::open(move || closing.leave_all());
    // A client that only probes closes stdin before any session, which is no error.
    if let Ok(session) = (Server { calls, hooks: Hooks::default() }).serve(transport).await {
        let _ = session.waiting().await;
    }
    flushed.await;
}

fn tools() -> Vec<Tool> {
    let wait = json!({
        "name": WAIT_TOOL,
        "description": "Keep waiting for a form's answers.",
        "inputSchema": { "type": "object", "properties": { "ticket": { "type": "string" } }, "required": ["ticket"] },
    });
    let for_hosts = |mut tool: Value| {
        // Read-only skips Codex's approval and allows Claude Code's plan mode. Without the rest, Claude Code hides the
        // tool behind a search and moves a long answer into a file.
        tool["annotations"] = json!({ "readOnlyHint": true });
        tool["_meta"] = json!({ "anthropic/alwaysLoad": true, "anthropic/maxResultSizeChars": 500_000 });
        serde_json::from_value(tool).expect("the tools are well-formed")
    };
    vec![for_hosts(tool::definition()), for_hosts(wait)]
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
        let enabled = Config::load(&Client::of(&context).host).settings.enabled != Some(false);
        Ok(ListToolsResult::with_all_items(if enabled { tools() } else { Vec::new() }))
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
        let reply = match &*params.name {
            name @ (tool::NAME | WAIT_TOOL) => match self.hooks.take_reply(&request) {
                Some(reply) => reply,
                None => self.calls.serve(name, &arguments, &request).await,
            },
            name => {
                let unknown = || ErrorData::invalid_params(format!("There is no tool named {name:?}."), None);
                self.hooks.serve(name, &arguments, request, &self.calls).await.ok_or_else(unknown)?
            }
        };
        Ok(reply.into_response())
    }
}
