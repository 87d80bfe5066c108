//! What is known of each MCP client. An unknown one gets the values that suit most.

use std::time::Duration;

use super::elicit::Dialect;
use super::unattended::CommandLine;

pub const CLAUDE_CODE: &str = "claude-code";
pub const CODEX: &str = "codex-mcp-client";
const VS_CODE: &str = "Visual Studio Code";

/// As good as no limit, and still inside the day that `setup` and the plugin's hooks allow.
pub const UNLIMITED: Duration = Duration::from_secs(86_000);

pub struct KnownClient {
    /// The start of `clientInfo.name`.
    pub name: &'static str,
    pub title: &'static str,
    /// Whether a pane or window is out of place, or would open in the wrong one.
    pub gui: bool,
    /// How long one call may wait.
    pub wait: Duration,
    pub progress_extends_wait: bool,
    /// Whether the client's time limit rests while its own form is open.
    pub form_stops_clock: bool,
    /// Whether it is reported to take a form and never draw it.
    pub may_drop_form: bool,
    pub dialect: Dialect,
    /// For a client whose one-shot runs show only there.
    pub command_line: Option<CommandLine>,
}

const UNKNOWN: KnownClient = KnownClient {
    name: "",
    title: "",
    gui: false,
    // The official SDKs give up after 60 s.
    wait: Duration::from_secs(45),
    progress_extends_wait: false,
    form_stops_clock: false,
    may_drop_form: false,
    dialect: Dialect::COMMON,
    command_line: None,
};

const EDITOR: KnownClient = KnownClient {
    name: VS_CODE,
    title: "VS Code",
    gui: true,
    wait: UNLIMITED,
    form_stops_clock: true,
    dialect: Dialect::VS_CODE,
    ..UNKNOWN
};

/// A build of VS Code under another name, by which it is then called.
const EDITOR_FORK: KnownClient = KnownClient { title: "", ..EDITOR };

const PROMPT_FLAGS: CommandLine = CommandLine {
    programs: &[],
    one_shot: &["-p", "--prompt"],
    interactive: &["-i", "--prompt-interactive", "--interactive"],
    is_one_shot_word: |_| false,
    reads_prompt: true,
};

const ROWS: &[KnownClient] = &[
    // After 120 s it backgrounds the call, and then tells the model that the result is not from the user.
    KnownClient {
        name: CLAUDE_CODE,
        title: "Claude Code",
        wait: Duration::from_secs(110),
        form_stops_clock: true,
        dialect: Dialect::CLAUDE_CODE,
        ..UNKNOWN
    },
    // Its daemon has the variables of whichever terminal came first, and its code mode yields after 30 s.
    KnownClient {
        name: CODEX,
        title: "Codex",
        gui: true,
        wait: Duration::from_secs(25),
        form_stops_clock: true,
        dialect: Dialect::CODEX,
        ..UNKNOWN
    },
    KnownClient {
        name: "gemini-cli",
        title: "Gemini CLI",
        wait: Duration::from_secs(540),
        command_line: Some(CommandLine { programs: &["gemini", "gemini-cli"], ..PROMPT_FLAGS }),
        ..UNKNOWN
    },
    KnownClient {
        name: "qwen-cli",
        title: "Qwen Code",
        wait: Duration::from_secs(540),
        command_line: Some(CommandLine {
            programs: &["qwen", "qwen-code"],
            is_one_shot_word: |word| !["serve", "channel"].contains(&word),
            ..PROMPT_FLAGS
        }),
        ..UNKNOWN
    },
    KnownClient {
        name: "opencode",
        title: "opencode",
        progress_extends_wait: true,
        command_line: Some(CommandLine {
            programs: &["opencode"],
            one_shot: &[],
            is_one_shot_word: |word| ["run", "github"].contains(&word),
            reads_prompt: false,
            ..PROMPT_FLAGS
        }),
        ..UNKNOWN
    },
    KnownClient {
        name: "copilot-cli",
        title: "Copilot CLI",
        wait: Duration::from_secs(160),
        progress_extends_wait: true,
        dialect: Dialect::COPILOT_CLI,
        command_line: Some(CommandLine { programs: &["copilot"], ..PROMPT_FLAGS }),
        ..UNKNOWN
    },
    KnownClient {
        name: "omp-coding-agent",
        title: "oh-my-pi",
        wait: Duration::from_secs(25),
        command_line: Some(CommandLine {
            programs: &["omp", "pi-coding-agent"],
            one_shot: &["-p", "--print"],
            ..PROMPT_FLAGS
        }),
        ..UNKNOWN
    },
    KnownClient { name: "@cline/core", title: "Cline", ..UNKNOWN },
    KnownClient { name: "goose-cli", title: "Goose", wait: Duration::from_secs(270), ..UNKNOWN },
    KnownClient { name: "amp-mcp-client", title: "Amp", ..UNKNOWN },
    EDITOR,
    KnownClient { name: "Code - OSS", ..EDITOR_FORK },
    KnownClient { name: "VSCodium", ..EDITOR_FORK },
    KnownClient { name: "code-server", ..EDITOR_FORK },
    KnownClient { name: "cursor-vscode", title: "Cursor", gui: true, may_drop_form: true, ..UNKNOWN },
    KnownClient { name: "claude-ai", title: "Claude Desktop", gui: true, ..UNKNOWN },
    KnownClient { name: "Zed", title: "Zed", gui: true, ..UNKNOWN },
    KnownClient { name: "Cline", title: "Cline", gui: true, ..UNKNOWN },
    KnownClient { name: "Roo", title: "Roo Code", gui: true, ..UNKNOWN },
    KnownClient { name: "Kilo-Code", title: "Kilo Code", gui: true, ..UNKNOWN },
    KnownClient { name: "windsurf", title: "Windsurf", gui: true, ..UNKNOWN },
    KnownClient { name: "goose-desktop", title: "Goose", gui: true, wait: Duration::from_secs(270), ..UNKNOWN },
    KnownClient { name: "JetBrains", title: "JetBrains", gui: true, ..UNKNOWN },
];

/// `from_vs_code_chat`: the call bears the mark of VS Code's chat, which its forks keep whatever they are called.
pub fn row_of(client_name: &str, from_vs_code_chat: bool) -> &'static KnownClient {
    let name = client_name.to_lowercase();
    let is_named = |row: &&KnownClient| {
        name.strip_prefix(&row.name.to_lowercase()).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    match ROWS.iter().find(is_named) {
        Some(row) if row.name == VS_CODE || !from_vs_code_chat => row,
        _ if from_vs_code_chat => &EDITOR_FORK,
        _ => &UNKNOWN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_client_is_known_by_the_name_that_it_sends() {
        for (name, title) in [
            ("gemini-cli-mcp-client", "Gemini CLI"),
            ("qwen-cli-mcp-client-ask-user-more", "Qwen Code"),
            ("Visual Studio Code - Insiders", "VS Code"),
            ("Windsurf", "Windsurf"),
            ("windsurf-client", "Windsurf"),
            ("Roo-Code", "Roo Code"),
            ("JetBrains-IU-copilot-intellij", "JetBrains"),
            ("Rooster", ""),
        ] {
            assert_eq!(row_of(name, false).title, title);
        }
    }

    #[test]
    fn a_fork_of_vs_code_is_known_by_its_name_or_by_its_mark() {
        for row in [row_of("VSCodium", false), row_of("Some New Editor", true)] {
            assert_eq!((row.name.is_empty(), row.gui, row.wait, row.form_stops_clock), (false, true, UNLIMITED, true));
        }
    }

    #[test]
    fn a_call_returns_before_its_client_gives_up() {
        for (name, limit) in [("omp-coding-agent", 30), ("copilot-cli", 180), ("goose-cli", 300), ("anything", 60)] {
            assert!(row_of(name, false).wait < Duration::from_secs(limit), "{name}");
        }
    }
}
