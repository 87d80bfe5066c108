//! Hands late answers to Codex, with `codex queue`.
//!
//! A server learns its thread only from a call, and `queue` reaches any thread. So the threads of one Codex home share a
//! mailbox, and whichever server is running delivers.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::process::Command;
use tokio::sync::{Notify, OnceCell};

use super::replies;
use crate::config::file::variable;
use crate::round::{Claim, RoundStore, mailbox_name};
use crate::system::{ancestors, find_program};

/// What a command line can hold on every system.
const LONGEST_MESSAGE: usize = 30_000;
const COMMAND_TIME: Duration = Duration::from_secs(30);

struct Codex {
    program: PathBuf,
    home: Option<String>,
}

/// The mailbox that is delivered from. Nothing, if this Codex cannot be woken. The first call starts the deliveries.
pub async fn mailbox() -> Option<String> {
    static MAILBOX: OnceCell<Option<String>> = OnceCell::const_new();
    let start = || async {
        let codex = Codex::find()?;
        let help = codex.run(&["queue", "--help"]).await?;
        let name =
            help.contains("--thread").then(|| mailbox_name(&["codex", codex.home.as_deref().unwrap_or_default()]))?;
        tokio::spawn(codex.deliver_all(name.clone()));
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
        Some(Self { program: running.map(Path::to_owned).or_else(|| find_program("codex"))?, home })
    }

    /// What the command printed, if it succeeded.
    async fn run(&self, words: &[&str]) -> Option<String> {
        let mut command = Command::new(&self.program);
        command.args(words).envs(self.home.iter().map(|home| ("CODEX_HOME", home))).stdin(Stdio::null());
        let output = tokio::time::timeout(COMMAND_TIME, command.kill_on_drop(true).output()).await.ok()?.ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// What Codex refuses stays in the mailbox, for its ticket or for the next server.
    async fn deliver_all(self, name: String) {
        let changed = Arc::new(Notify::new());
        let notifier = changed.clone();
        let mut mailbox = RoundStore::default().mailbox(name).listen(move || notifier.notify_one());
        let mut refused = HashSet::new();
        loop {
            match mailbox.claim_next_of(|round| !refused.contains(round.id())) {
                Some(claim) if self.queue(&claim).await => claim.confirm(),
                Some(claim) => drop(refused.insert(claim.round().id().to_owned())),
                None => changed.notified().await,
            }
        }
    }

    async fn queue(&self, claim: &Claim) -> bool {
        let thread = format!("--thread={}", claim.round().origin().session);
        let message = format!("--message={}", replies::late_answer(claim, LONGEST_MESSAGE));
        self.run(&["queue", &thread, &message]).await.is_some()
    }
}
