//! Hands late answers to Codex, with `codex queue`.
//!
//! A server learns its thread only from a call, and `queue` reaches any thread. So the threads of one Codex home share a
//! mailbox, and whichever server is running delivers.

use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tokio::process::Command;
use tokio::sync::{Mutex, OnceCell};

use super::replies;
use crate::ask::waking::{self, Waker};
use crate::config::file::variable;
use crate::round::{Claim, RoundStore, files_in, mailbox_name};
use crate::system::{ancestors, find_program};

/// What a command line can hold on every system.
const LONGEST_MESSAGE: usize = 30_000;
const COMMAND_TIME: Duration = Duration::from_secs(30);

struct Codex {
    program: PathBuf,
    home: Option<String>,
    /// Held while a message is being queued, so that messages keep their order.
    turn: Mutex<()>,
}

/// The mailbox that is delivered from. `None`, if this Codex cannot be woken. The first call starts the deliveries.
pub async fn mailbox() -> Option<String> {
    static MAILBOX: OnceCell<Option<String>> = OnceCell::const_new();
    let start = || async {
        let codex = Codex::find()?;
        let help = succeeded(codex.command(&["queue", "--help"]).stdin(Stdio::null()).output()).await?;
        let name = String::from_utf8_lossy(&help.stdout)
            .contains("--thread")
            .then(|| mailbox_name(&["codex", codex.home.as_deref().unwrap_or_default()]))?;
        tokio::spawn(waking::deliver(RoundStore::default().mailbox(name.clone()), Arc::new(codex)));
        Some(name)
    };
    MAILBOX.get_or_init(start).await.clone()
}

impl Codex {
    /// The Codex that started this process comes before the one on PATH.
    fn find() -> Option<Self> {
        let parent = ancestors().iter().find(|process| process.name() == "codex");
        let running = parent.and_then(|it| it.words.first()).map(Path::new).filter(|path| path.is_absolute());
        let home = variable("CODEX_HOME").or_else(|| parent?.environment.get("CODEX_HOME").map(String::from));
        Some(Self {
            program: running.map(Path::to_owned).or_else(|| behind_batch_file(find_program("codex")?))?,
            home,
            turn: Mutex::default(),
        })
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(words).envs(self.home.iter().map(|home| ("CODEX_HOME", home))).kill_on_drop(true);
        command
    }
}

/// On Windows npm puts a batch file on PATH, whose arguments can hold no line break. The program is in the platform's
/// package: under a global prefix, or beside a project's `.bin`.
fn behind_batch_file(found: PathBuf) -> Option<PathBuf> {
    if !found.extension().is_some_and(|it| it.eq_ignore_ascii_case("cmd") || it.eq_ignore_ascii_case("bat")) {
        return Some(found);
    }
    let scopes = ["node_modules/@openai/codex/node_modules/@openai", "node_modules/@openai", "../@openai"];
    let packages = scopes.iter().flat_map(|scope| files_in(&found.with_file_name("").join(scope)));
    let targets =
        packages.filter(|(name, _)| name.starts_with("codex")).flat_map(|(_, it)| files_in(&it.join("vendor")));
    targets.map(|(_, target)| target.join("bin").join("codex.exe")).find(|program| program.is_file())
}

async fn succeeded(run: impl Future<Output = std::io::Result<Output>>) -> Option<Output> {
    tokio::time::timeout(COMMAND_TIME, run).await.ok()?.ok().filter(|output| output.status.success())
}

impl Waker for Codex {
    /// The command outlives a server that is killed, so it holds the claim itself, and what it prints is the receipt.
    async fn wake(&self, claim: &Claim) -> bool {
        let _turn = self.turn.lock().await;
        let Ok((lock, receipt)) = claim.lend() else { return false };
        let thread = format!("--thread={}", claim.round().origin().conversation);
        let message = format!("--message={}", replies::late_answer(claim, LONGEST_MESSAGE));
        let child =
            self.command(&["queue", &thread, &message]).stdin(lock).stdout(receipt).stderr(Stdio::null()).spawn();
        let is_queued = succeeded(async { child?.wait_with_output().await }).await.is_some();
        // What a command has printed before it failed is no receipt.
        if !is_queued && let Err(error) = claim.lend() {
            crate::stdio::complain(format_args!("an answer that Codex refused may count as delivered: {error}"));
        }
        is_queued
    }
}

#[test]
fn the_program_behind_npms_batch_file_is_found() {
    let vendor = "codex-win32-x64/vendor/x86_64-pc-windows-msvc/bin/codex.exe";
    for (batch, scope) in
        [("codex.cmd", "node_modules/@openai/codex/node_modules/@openai"), (".bin/codex.CMD", ".bin/../@openai")]
    {
        let prefix = tempfile::tempdir().unwrap();
        let (batch, program) = (prefix.path().join(batch), prefix.path().join(scope).join(vendor));
        assert_eq!(behind_batch_file(batch.clone()), None);
        std::fs::create_dir_all(batch.with_file_name("")).unwrap();
        std::fs::create_dir_all(program.with_file_name("")).unwrap();
        std::fs::write(&program, "").unwrap();
        assert_eq!(behind_batch_file(batch), Some(program.clone()));
        assert_eq!(behind_batch_file(program.clone()), Some(program));
    }
}
