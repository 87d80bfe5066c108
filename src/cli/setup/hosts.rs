//! The hosts that `setup` knows.

use std::path::PathBuf;

use super::registration::Registration;
use super::{claude, codex, entries, omp, pi};
use crate::cli::availability::Interface;
use crate::config::file::home;
use crate::config::{Host, claude_folder, pi_folder};
use crate::system::find_program;

pub struct KnownHost {
    /// What `setup` takes.
    pub name: &'static str,
    pub title: &'static str,
    /// Its program or its folder shows that a host is installed.
    program: &'static str,
    folder: fn() -> PathBuf,
    /// The host whose settings files count there.
    pub settings: fn() -> Host,
    pub interface: Interface,
    pub registration: &'static dyn Registration,
}

pub const HOSTS: &[KnownHost] = &[
    KnownHost {
        name: "claude",
        title: "Claude Code",
        program: claude::PROGRAM,
        folder: claude_folder,
        settings: || Host::ClaudeCode { project: home() },
        interface: if cfg!(windows) { Interface::Terminal { has_form: true } } else { Interface::Embedded },
        registration: &claude::ClaudeCode,
    },
    KnownHost {
        name: "codex",
        title: "Codex",
        program: "codex",
        folder: codex::folder,
        settings: || Host::Other,
        interface: Interface::Gui,
        registration: &codex::Codex,
    },
    KnownHost {
        name: "pi",
        title: "pi",
        program: pi::PROGRAM,
        folder: pi_folder,
        settings: || Host::Pi { project: None },
        interface: Interface::Embedded,
        registration: &pi::Pi,
    },
    KnownHost {
        name: "omp",
        title: "oh-my-pi",
        program: omp::PROGRAM,
        folder: omp::folder,
        settings: || Host::Pi { project: None },
        interface: Interface::Embedded,
        registration: &omp::OhMyPi,
    },
    KnownHost {
        name: "gemini",
        title: "Gemini CLI",
        program: "gemini",
        folder: entries::gemini_folder,
        settings: || Host::Other,
        interface: Interface::Terminal { has_form: false },
        registration: &entries::GEMINI,
    },
    KnownHost {
        name: "opencode",
        title: "opencode",
        program: "opencode",
        folder: entries::opencode_folder,
        settings: || Host::Other,
        interface: Interface::Terminal { has_form: false },
        registration: &entries::OPENCODE,
    },
    KnownHost {
        name: "copilot",
        title: "Copilot CLI",
        program: "copilot",
        folder: entries::copilot_folder,
        settings: || Host::Other,
        interface: Interface::Terminal { has_form: true },
        registration: &entries::COPILOT,
    },
    KnownHost {
        name: "qwen",
        title: "Qwen Code",
        program: "qwen",
        folder: entries::qwen_folder,
        settings: || Host::Other,
        interface: Interface::Terminal { has_form: false },
        registration: &entries::QWEN,
    },
    KnownHost {
        name: "cursor",
        title: "Cursor",
        program: "cursor",
        folder: entries::cursor_folder,
        settings: || Host::Other,
        interface: Interface::GuiWithUntriedForm,
        registration: &entries::CURSOR,
    },
    KnownHost {
        name: "vscode",
        title: "VS Code",
        program: "code",
        folder: || entries::vs_code_folders()[0].with_file_name(""),
        settings: || Host::Other,
        interface: Interface::Gui,
        registration: &entries::VS_CODE,
    },
];

impl KnownHost {
    pub fn is_here(&self) -> bool {
        find_program(self.program).is_some() || (self.folder)().is_dir()
    }
}
