//! What is known of each MCP client. An unknown one gets the values that are safe everywhere.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::service::RequestContext;

use crate::ask::{Caller, launch, notify};
use crate::config::file::variable;
use crate::config::{Host, Settings};
use crate::form::{clean, one_line, shortened};
use crate::round::{Origin, random_name};

const CLAUDE_CODE: &str = "claude-code";
/// As good as no limit, and still inside the day that `setup` and the plugin's hooks allow.
pub const UNLIMITED: Duration = Duration::from_secs(86_000);
const SAFE_WAIT: Duration = Duration::from_secs(45);

struct Row {
    /// The start of `clientInfo.name`.
    name: &'static str,
    title: &'static str,
    /// Whether a pane or window is out of place, or would open in the wrong one.
    gui: bool,
    /// How long one call may wait.
    wait: Duration,
    progress_extends_wait: bool,
    /// Whether the client's time limit rests while its own form is open.
    form_stops_clock: bool,
    draws_arrays: bool,
    /// Whether a text field starts with its `default`.
    fills_in_text: bool,
    /// Whether its form is one list, in which every text is cut to a line.
    cuts_text: bool,
}

const UNKNOWN: Row = Row {
    name: "",
    title: "",
    gui: false,
    wait: SAFE_WAIT,
    progress_extends_wait: false,
    form_stops_clock: false,
    draws_arrays: true,
    fills_in_text: true,
    cuts_text: false,
};

const ROWS: &[Row] = &[
    // After 120 s it backgrounds the call, and then tells the model that the result is not from the user.
    Row {
        name: CLAUDE_CODE,
        title: "Claude Code",
        wait: Duration::from_secs(110),
        form_stops_clock: true,
        cuts_text: true,
        ..UNKNOWN
    },
    // Its daemon has the variables of whichever terminal came first, its code mode yields after 30 s, and one array
    // loses it the whole form.
    Row {
        name: "codex-mcp-client",
        title: "Codex",
        gui: true,
        wait: Duration::from_secs(25),
        form_stops_clock: true,
        draws_arrays: false,
        fills_in_text: false,
        ..UNKNOWN
    },
    Row { name: "gemini-cli", title: "Gemini CLI", wait: Duration::from_secs(540), ..UNKNOWN },
    Row { name: "opencode", title: "opencode", progress_extends_wait: true, ..UNKNOWN },
    Row { name: "Visual Studio Code", title: "VS Code", gui: true, wait: UNLIMITED, form_stops_clock: true, ..UNKNOWN },
    Row { name: "cursor-vscode", title: "Cursor", gui: true, ..UNKNOWN },
    Row { name: "claude-ai", title: "Claude Desktop", gui: true, ..UNKNOWN },
    Row { name: "Zed", title: "Zed", gui: true, ..UNKNOWN },
    Row { name: "Cline", title: "Cline", gui: true, ..UNKNOWN },
    Row { name: "windsurf", title: "Windsurf", gui: true, ..UNKNOWN },
];

/// Where the client names no session, each server process is one.
static OWN_SESSION: LazyLock<String> = LazyLock::new(|| random_name() + &random_name());

/// The client of one request.
pub struct Client {
    row: &'static Row,
    pub host: Host,
    pub origin: Origin,
    /// Nobody is there to ask.
    pub headless: bool,
    pub has_form: bool,
    /// From 2026-07-28 a server sends no requests: a form travels in a result, and the call is repeated.
    pub modern: bool,
    /// From 2025-11-25 a form can have titled entries, arrays and defaults.
    pub rich_schema: bool,
    has_progress: bool,
}

impl Client {
    pub fn of(context: &RequestContext<RoleServer>) -> Self {
        let name = context.client_info().map(|info| info.name).unwrap_or_default();
        let row = ROWS.iter().find(|row| name.to_lowercase().starts_with(&row.name.to_lowercase())).unwrap_or(&UNKNOWN);
        let claude = |name| variable(name).filter(|_| row.name == CLAUDE_CODE);
        let meta = |key| context.meta.0.0.get(key);
        let project =
            claude("CLAUDE_PROJECT_DIR").map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from);
        let session = claude("CLAUDE_CODE_SESSION_ID").or_else(|| Some(meta("threadId")?.as_str()?.to_owned()));
        let title = if row.title.is_empty() { shortened(&one_line(&clean(&name)), 40) } else { row.title.into() };
        let since = |revision| context.protocol_version().is_some_and(|version| version.as_str() >= revision);
        let elicitation = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
        Self {
            row,
            host: if row.name == CLAUDE_CODE { Host::ClaudeCode { project: project.clone() } } else { Host::Other },
            origin: Origin { project, host: title, session: session.unwrap_or_else(|| OWN_SESSION.clone()) },
            headless: claude("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry == "sdk-cli")
                || meta("x-codex-turn-metadata").is_some_and(|turn| turn["turn_trigger"] == "exec"),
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

    pub fn caller(&self, settings: &Settings) -> Caller {
        let embedded = self.is_claude_code() && variable("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry != "cli");
        if !self.row.gui && !embedded && terminal_host(settings) { Caller::TerminalHost } else { Caller::GuiHost }
    }

    pub fn draws_arrays(&self) -> bool {
        self.row.draws_arrays && self.rich_schema
    }

    pub fn fills_in_text(&self) -> bool {
        self.row.fills_in_text && self.rich_schema
    }

    pub fn cuts_text(&self) -> bool {
        self.row.cuts_text
    }

    pub fn form_stops_clock(&self) -> bool {
        self.row.form_stops_clock
    }

    /// How long one call may wait before it must return a ticket.
    pub fn wait(&self, settings: &Settings) -> Duration {
        // Claude Code's limits are in the environment that it hands down. 0 turns one off.
        let claude_limit = |name| {
            let millis = variable(name).filter(|_| self.is_claude_code())?.trim().parse().ok()?;
            Some(if millis == 0 { UNLIMITED } else { Duration::from_millis(millis).mul_f64(0.8) })
        };
        let by_client = match self.row.progress_extends_wait && self.has_progress {
            true => UNLIMITED,
            false => claude_limit("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS").unwrap_or(self.row.wait),
        };
        settings.wait().unwrap_or(by_client.min(claude_limit("MCP_TOOL_TIMEOUT").unwrap_or(UNLIMITED))).min(UNLIMITED)
    }
}

/// Whether this process was started from a terminal beside which a form can open.
pub fn terminal_host(settings: &Settings) -> bool {
    let in_editor = variable("TERM_PROGRAM").is_some_and(|program| program == "vscode");
    launch::in_multiplexer() || settings.terminal.is_some() || (!in_editor && notify::controlling_terminal().is_ok())
}
