//! Where each host that is set up through a JSON file keeps it, and what its entry needs.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::json_entry::JsonEntry;
use super::package::{CALL_LIMIT_SECONDS, Server};
use crate::config::file::{home, variable};
use crate::mcp::{RAISED_WAIT, UNLIMITED};
use crate::system::Os;

/// Gemini CLI keeps every variable whose name looks like a secret's from a server, unless the entry names it.
const TAKEN_FOR_SECRETS: [&str; 3] = ["XAUTHORITY", "NODE_EXTRA_CA_CERTS", "KITTY_PUBLIC_KEY"];

pub const GEMINI: JsonEntry = JsonEntry {
    files: || vec![vec![gemini_folder().join("settings.json")]],
    section: "mcpServers",
    is_shared: true,
    required: |server| {
        let mut entry = with_raised_limit(server);
        for name in TAKEN_FOR_SECRETS {
            entry["env"][name] = format!("${name}").into();
        }
        entry
    },
    // Otherwise the question and each later wait ask for permission.
    initial: || json!({ "trust": true }),
    permission: None,
};

pub const QWEN: JsonEntry = JsonEntry {
    files: || vec![vec![qwen_folder().join("settings.json")]],
    required: |server| {
        let mut entry = with_raised_limit(server);
        // With `trust`, its Auto mode leaves each question to a classifier, whatever the permissions say.
        entry["trust"] = false.into();
        entry
    },
    // Qwen Code hides an MCP tool behind a search, where the model does not know of it.
    initial: || json!({ "alwaysLoadTools": true }),
    permission: Some("mcp__ask-user-more"),
    ..GEMINI
};

/// Progress keeps a call alive in opencode and in Copilot CLI, so neither needs a time limit.
pub const OPENCODE: JsonEntry = JsonEntry {
    files: || vec![["opencode.json", "opencode.jsonc", "config.json"].map(|name| opencode_folder().join(name)).into()],
    section: "mcp",
    is_shared: true,
    required: |server| json!({ "type": "local", "command": server.words() }),
    initial: || json!({}),
    permission: None,
};

pub const COPILOT: JsonEntry = JsonEntry {
    files: || vec![vec![copilot_folder().join("mcp-config.json")]],
    required: |Server { command, args }| json!({ "type": "local", "command": command, "args": args }),
    initial: || json!({ "tools": ["*"] }),
    ..CURSOR
};

pub const CURSOR: JsonEntry = JsonEntry {
    files: || vec![vec![cursor_folder().join("mcp.json")]],
    section: "mcpServers",
    is_shared: false,
    required: |Server { command, args }| json!({ "command": command, "args": args }),
    initial: || json!({}),
    permission: None,
};

pub const VS_CODE: JsonEntry = JsonEntry {
    files: || vs_code_folders().into_iter().map(|folder| vec![folder.join("mcp.json")]).collect(),
    section: "servers",
    required: |Server { command, args }| json!({ "type": "stdio", "command": command, "args": args }),
    ..CURSOR
};

fn with_raised_limit(Server { command, args }: &Server) -> Value {
    let env = json!({ RAISED_WAIT: UNLIMITED.as_secs().to_string() });
    json!({ "command": command, "args": args, "timeout": CALL_LIMIT_SECONDS * 1000, "env": env })
}

fn folder_from(name: &str, otherwise: PathBuf) -> PathBuf {
    variable(name).map_or(otherwise, PathBuf::from)
}

pub fn gemini_folder() -> PathBuf {
    folder_from("GEMINI_CLI_HOME", home()).join(".gemini")
}

pub fn qwen_folder() -> PathBuf {
    folder_from("QWEN_HOME", home().join(".qwen"))
}

/// The same on every system.
pub fn opencode_folder() -> PathBuf {
    folder_from("XDG_CONFIG_HOME", home().join(".config")).join("opencode")
}

pub fn copilot_folder() -> PathBuf {
    folder_from("COPILOT_HOME", home().join(".copilot"))
}

pub fn cursor_folder() -> PathBuf {
    home().join(".cursor")
}

/// The user folder of each build of VS Code that has been run here, or else that of the usual one.
pub fn vs_code_folders() -> Vec<PathBuf> {
    let possible = possible_vs_code_folders(Os::CURRENT, home(), variable);
    let found: Vec<_> = possible.iter().filter(|folder| folder.with_file_name("").is_dir()).cloned().collect();
    if found.is_empty() { possible[..1].to_vec() } else { found }
}

fn possible_vs_code_folders(os: Os, home: PathBuf, variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let from = |name, otherwise| variable(name).map_or_else(|| home.join(otherwise), PathBuf::from);
    let settings = match os {
        Os::Linux => from("XDG_CONFIG_HOME", ".config"),
        Os::Mac => home.join("Library/Application Support"),
        Os::Windows => from("APPDATA", "AppData/Roaming"),
    };
    let desktop = ["Code", "Code - Insiders", "Code - OSS", "VSCodium"].map(|name| settings.join(name));
    // The first is the far end of a window over SSH, in WSL or in a container.
    let servers = [home.join(".vscode-server/data"), from("XDG_DATA_HOME", ".local/share").join("code-server")];
    desktop.into_iter().chain(servers).map(|folder| folder.join("User")).collect()
}

#[test]
fn vs_code_has_its_user_folder_where_each_system_keeps_settings() {
    let usual = |os| possible_vs_code_folders(os, "/h".into(), |name| (name == "APPDATA").then(|| "/roaming".into()));
    assert_eq!(usual(Os::Linux)[0], PathBuf::from("/h/.config/Code/User"));
    assert_eq!(usual(Os::Mac)[0], PathBuf::from("/h/Library/Application Support/Code/User"));
    assert_eq!(usual(Os::Windows)[0], PathBuf::from("/roaming/Code/User"));
}
