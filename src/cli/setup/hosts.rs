//! The hosts that `setup` knows.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::package::Server;
use super::step::{Error, Step};
use super::{NAME, claude, codex, pi};
use crate::cli::find_program;
use crate::config::file::home;
use crate::config::{Host, claude_folder, pi_folder};

pub struct Row {
    /// What `setup` takes.
    pub name: &'static str,
    pub title: &'static str,
    /// Its program or its folder shows that a host is installed.
    program: &'static str,
    folder: fn() -> PathBuf,
    /// The host whose settings files count there.
    pub settings: fn() -> Host,
    pub way: Way,
}

pub enum Way {
    /// We register with it. Each function gives only the steps that are still missing.
    Steps {
        add: fn(&Server) -> Result<Vec<Step>, Error>,
        remove: fn() -> Result<Vec<Step>, Error>,
        is_set_up: fn() -> Result<bool, Error>,
    },
    /// The person pastes an entry into a file.
    Entry { file: &'static str, entry: fn(&Server) -> Value },
}

pub const HOSTS: &[Row] = &[
    Row {
        name: "claude",
        title: "Claude Code",
        program: claude::PROGRAM,
        folder: claude_folder,
        settings: || Host::ClaudeCode { project: home() },
        way: Way::Steps { add: claude::add, remove: claude::remove, is_set_up: claude::is_set_up },
    },
    Row {
        name: "codex",
        title: "Codex",
        program: "codex",
        folder: codex::folder,
        settings: || Host::Other,
        way: Way::Steps { add: codex::add, remove: codex::remove, is_set_up: codex::is_set_up },
    },
    Row {
        name: "pi",
        title: "pi",
        program: pi::PROGRAM,
        folder: pi_folder,
        settings: || Host::Pi { project: None },
        way: Way::Steps { add: pi::add, remove: pi::remove, is_set_up: pi::is_set_up },
    },
    Row {
        name: "cursor",
        title: "Cursor",
        program: "cursor",
        folder: || home().join(".cursor"),
        settings: || Host::Other,
        way: Way::Entry { file: "~/.cursor/mcp.json", entry: mcp_servers },
    },
    Row {
        name: "vscode",
        title: "VS Code",
        program: "code",
        folder: || home().join(".vscode"),
        settings: || Host::Other,
        way: Way::Entry { file: "the mcp.json that the command \"MCP: Open User Configuration\" opens", entry: vscode },
    },
    Row {
        name: "gemini",
        title: "Gemini CLI",
        program: "gemini",
        folder: || home().join(".gemini"),
        settings: || Host::Other,
        way: Way::Entry { file: "~/.gemini/settings.json", entry: mcp_servers },
    },
    Row {
        name: "opencode",
        title: "opencode",
        program: "opencode",
        folder: || home().join(".config").join("opencode"),
        settings: || Host::Other,
        way: Way::Entry { file: "~/.config/opencode/opencode.json", entry: opencode },
    },
];

impl Row {
    pub fn is_here(&self) -> bool {
        find_program(self.program).is_some() || (self.folder)().is_dir()
    }
}

fn mcp_servers(Server { command, args }: &Server) -> Value {
    json!({ "mcpServers": { NAME: { "command": command, "args": args } } })
}

fn vscode(Server { command, args }: &Server) -> Value {
    json!({ "servers": { NAME: { "type": "stdio", "command": command, "args": args } } })
}

fn opencode(Server { command, args }: &Server) -> Value {
    let words: Vec<_> = std::iter::once(command).chain(args).collect();
    json!({ "mcp": { NAME: { "type": "local", "command": words } } })
}
