//! The client of a request: which one it is, what it can do, and how long it waits.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::service::RequestContext;

use super::elicit::Dialect;
pub use super::known_clients::UNLIMITED;
use super::known_clients::{CLAUDE_CODE, CODEX, KnownClient, row_of};
use crate::ask::{Caller, launch};
use crate::config::file::variable;
use crate::config::{Host, Settings};
use crate::form::{clean, one_line, shortened};
use crate::round::{Origin, random_name};
use crate::system;

/// Where `setup` has raised a client's time limit, this variable says how many seconds one call may now wait. Unlike
/// the variable of `waitSeconds`, it does not hide the person's own setting.
pub const RAISED_WAIT: &str = "ASK_USER_MORE_CLIENT_WAIT_SECONDS";

const VS_CODE_CONVERSATION: &str = "vscode.conversationId";

/// Where the client names no conversation, each server process is one.
static OWN_CONVERSATION: LazyLock<String> = LazyLock::new(|| random_name() + &random_name());

/// The client of one request.
pub struct Client {
    row: &'static KnownClient,
    pub host: Host,
    pub origin: Origin,
    /// Nobody is there to ask.
    pub headless: bool,
    /// The client has said which conversation asks.
    pub names_conversation: bool,
    pub has_form: bool,
    /// From 2026-07-28 a server sends no requests: a form travels in a result, and the call is repeated.
    pub modern: bool,
    /// From 2025-11-25 a form can have titled entries, arrays and defaults.
    rich_schema: bool,
    has_progress: bool,
}

impl Client {
    pub fn of(context: &RequestContext<RoleServer>) -> Self {
        let name = context.client_info().map(|info| info.name).unwrap_or_default();
        let meta = |key| context.meta.0.0.get(key);
        let row = row_of(&name, meta(VS_CODE_CONVERSATION).is_some());
        let claude = |name| variable(name).filter(|_| row.name == CLAUDE_CODE);
        let project =
            claude("CLAUDE_PROJECT_DIR").map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from);
        let conversation = meta("threadId").or(meta(VS_CODE_CONVERSATION)).and_then(|id| id.as_str());
        let conversation = claude("CLAUDE_CODE_SESSION_ID").or(conversation.map(String::from));
        let title = if row.title.is_empty() { shortened(&one_line(&clean(&name)), 40) } else { row.title.into() };
        let since = |revision| context.protocol_version().is_some_and(|version| version.as_str() >= revision);
        let elicitation = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
        Self {
            row,
            host: if row.name == CLAUDE_CODE { Host::ClaudeCode { project: project.clone() } } else { Host::Other },
            names_conversation: conversation.is_some(),
            origin: Origin {
                project,
                host: title,
                conversation: conversation.unwrap_or_else(|| OWN_CONVERSATION.clone()),
            },
            headless: claude("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry == "sdk-cli")
                || meta("x-codex-turn-metadata").is_some_and(|turn| turn["turn_trigger"] == "exec")
                || row.command_line.as_ref().is_some_and(|line| line.is_unattended(system::ancestors())),
            // With neither mode named, a client has forms.
            has_form: elicitation.is_some_and(|modes| modes.form.is_some() || modes.url.is_none()),
            modern: since("2026-07-28"),
            rich_schema: since("2025-11-25"),
            has_progress: context.meta.get_progress_token().is_some(),
        }
    }

    pub fn is_claude_code(&self) -> bool {
        self.row.name == CLAUDE_CODE
    }

    pub fn is_codex(&self) -> bool {
        self.row.name == CODEX
    }

    pub fn is_gui(&self) -> bool {
        self.row.gui
    }

    /// Claude Code under an SDK, an editor extension or its desktop app.
    fn is_embedded(&self) -> bool {
        self.is_claude_code() && variable("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry != "cli")
    }

    pub fn caller(&self, settings: &Settings) -> Caller {
        if !self.row.gui && !self.is_embedded() && terminal_host(settings) {
            Caller::TerminalHost
        } else if self.row.name == CODEX && is_in_codexs_pane() {
            Caller::FormHostInPane
        } else if self.row.may_drop_form {
            Caller::GuiHostWithUntriedForm
        } else {
            Caller::GuiHost
        }
    }

    pub fn dialect(&self) -> Dialect {
        if self.rich_schema { self.row.dialect } else { self.row.dialect.for_older_protocol() }
    }

    /// Whether it surely draws a form, and rests its time limit meanwhile. What embeds Claude Code may draw none.
    pub fn form_stops_clock(&self) -> bool {
        self.row.form_stops_clock && !self.is_embedded()
    }

    /// How long one call may wait before it must return a ticket.
    pub fn wait(&self, settings: &Settings) -> Duration {
        settings.wait().unwrap_or_else(|| client_wait(self.row, self.has_progress, variable)).min(UNLIMITED)
    }
}

/// How long a client lets one call wait, by its row and by the variables that it hands down.
fn client_wait(row: &KnownClient, has_progress: bool, variable: impl Fn(&str) -> Option<String>) -> Duration {
    let number = |name| variable(name)?.trim().parse::<u32>().ok().map(u64::from);
    // 0 turns one of Claude Code's limits off.
    let claude_limit = |name| {
        let millis = number(name).filter(|_| row.name == CLAUDE_CODE)?;
        Some(if millis == 0 { UNLIMITED } else { Duration::from_millis(millis).mul_f64(0.8) })
    };
    let raised = number(RAISED_WAIT).filter(|seconds| *seconds > 0).map(Duration::from_secs);
    let wait = match row.progress_extends_wait && has_progress {
        true => UNLIMITED,
        false => claude_limit("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS").or(raised).unwrap_or(row.wait),
    };
    wait.min(claude_limit("MCP_TOOL_TIMEOUT").unwrap_or(UNLIMITED))
}

/// Whether the multiplexer's variables are those of the Codex that asks. Its daemon and its editor extension, which both
/// run as `app-server`, pass on those of whichever terminal started them.
fn is_in_codexs_pane() -> bool {
    let is_server = |process: &system::Process| process.words.iter().any(|word| word == "app-server");
    launch::in_multiplexer() && system::has_terminal() && !system::ancestors().iter().any(is_server)
}

/// Whether this process was started from a terminal beside which a form can open.
pub fn terminal_host(settings: &Settings) -> bool {
    let in_editor = variable("TERM_PROGRAM").is_some_and(|program| program == "vscode");
    launch::in_multiplexer() || settings.terminal.is_some() || (!in_editor && system::has_terminal())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::Environment;

    fn seconds(client: &str, has_progress: bool, variables: &str) -> u64 {
        let variables = Environment::parse(variables.split(' '));
        client_wait(row_of(client, false), has_progress, |name| variables.get(name).map(String::from)).as_secs()
    }

    #[test]
    fn progress_lifts_the_limit_only_where_it_resets_the_clients_clock() {
        assert_eq!([seconds("opencode", true, ""), seconds("opencode", false, "")], [86_000, 45]);
        assert_eq!(seconds("gemini-cli", true, ""), 540);
    }

    #[test]
    fn a_limit_that_setup_has_raised_counts_and_a_bad_one_does_not() {
        for (given, expected) in [("86000", 86_000), ("0", 25), ("soon", 25), ("-1", 25)] {
            assert_eq!(seconds("codex-mcp-client", true, &format!("{RAISED_WAIT}={given}")), expected);
        }
    }

    #[test]
    fn claude_codes_own_limits_count_only_there() {
        assert_eq!(seconds(CLAUDE_CODE, true, "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS=0"), 86_000);
        assert_eq!(seconds(CLAUDE_CODE, true, "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS=0 MCP_TOOL_TIMEOUT=10000"), 8);
        assert_eq!(seconds("Zed", true, "MCP_TOOL_TIMEOUT=10000"), 45);
    }
}
