//! Our form on Claude Code's own terminal, which the mod hands to the `in-place` command.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, Notify, watch};
use tokio_util::sync::CancellationToken;

use super::link::{Link, Order};
use super::mailbox_of;
use crate::ask::{COLLAPSED, HostSurface};
use crate::config::ACCESSIBLE;
use crate::inbox::history;
use crate::round::{Life, Round, RoundStore};

pub struct Terminal {
    link: Arc<Link>,
    program: Vec<String>,
    /// Held while a form has the terminal. It holds the stray texts that have been returned to the prompt.
    turn: Mutex<HashSet<String>>,
    collapsed: watch::Sender<bool>,
    reopen: Notify,
    /// The last form that `/questions` opened was collapsed.
    has_collapsed_posted: AtomicBool,
    has_screen_reader: AtomicBool,
}

enum Closed {
    Over,
    Collapsed,
    NotShown,
}

impl Terminal {
    pub fn new(link: Arc<Link>, program: Vec<String>) -> Self {
        Self {
            link,
            program,
            turn: Mutex::default(),
            collapsed: watch::Sender::default(),
            reopen: Notify::new(),
            has_collapsed_posted: AtomicBool::new(false),
            has_screen_reader: AtomicBool::new(false),
        }
    }

    /// Follows Claude Code's own screen-reader mode.
    pub fn set_screen_reader(&self, is_on: bool) {
        self.has_screen_reader.store(is_on, Ordering::Relaxed);
    }

    fn environment(&self) -> HashMap<&'static str, String> {
        let accessible = self.has_screen_reader.load(Ordering::Relaxed).then(|| (ACCESSIBLE, "1".to_owned()));
        accessible.into_iter().collect()
    }

    /// Whether a call waits for a form that the person has left for later.
    pub fn collapsed(&self) -> watch::Receiver<bool> {
        self.collapsed.subscribe()
    }

    async fn run(&self, round: &Round, is_asked: bool) -> Closed {
        let mut returned = self.turn.lock().await;
        if round.outcome().is_some() {
            return Closed::Over;
        }
        let words = ["in-place", round.id()].into_iter().chain((!is_asked).then_some("--unasked"));
        let order = Order::Run {
            argv: self.program.iter().cloned().chain(words.map(String::from)).collect(),
            if_typing: (!is_asked).then(|| "--interrupting".to_owned()).into_iter().collect(),
            env: self.environment(),
        };
        let code = self.link.order(order).await.as_u64();
        for text in round.stray_texts().into_iter().filter(|text| returned.insert(format!("{} {text}", round.id()))) {
            self.link.tell(Order::Fill { text });
        }
        match code {
            Some(0) => Closed::Over,
            Some(code) if code == u64::from(COLLAPSED) => Closed::Collapsed,
            _ => Closed::NotShown,
        }
    }

    /// Brings back a form that the person has collapsed, and says whether there is one.
    pub fn expand(self: &Arc<Self>, conversation: &str) -> bool {
        let has_one = *self.collapsed.borrow()
            || (self.has_collapsed_posted.load(Ordering::Relaxed)
                && !mailbox_of(conversation).open_rounds().is_empty());
        has_one && self.open_questions(conversation, "").is_none()
    }

    /// `/questions`: the forms that wait, or else the answers that were sent, to correct one. Words go straight to those.
    /// Gives what to tell the person, if anything.
    pub fn open_questions(self: &Arc<Self>, conversation: &str, words: &str) -> Option<&'static str> {
        if words.trim().is_empty() {
            if *self.collapsed.borrow() {
                self.reopen.notify_waiters();
                return None;
            }
            let rounds = mailbox_of(conversation).open_rounds();
            if !rounds.is_empty() {
                tokio::spawn(self.clone().show_each(rounds));
                return None;
            }
        }
        let is_bare = words.trim().is_empty();
        let words = if words.trim() == "all" { "" } else { words };
        if history::correctable_in(&RoundStore::default(), conversation, words).is_empty() {
            return Some(if is_bare {
                t!("no-question-is-waiting")
            } else {
                t!("no-answer-of-this-conversation-holds")
            });
        }
        tokio::spawn(self.clone().offer_sent(conversation.to_owned(), words.to_owned()));
        None
    }

    async fn offer_sent(self: Arc<Self>, conversation: String, words: String) {
        let _turn = self.turn.lock().await;
        let argv =
            [&self.program[..], &["in-place".into(), format!("--sent={words}"), "--".into(), conversation]].concat();
        let code = self.link.order(Order::Run { argv, if_typing: Vec::new(), env: self.environment() }).await;
        if code != 0 && code != COLLAPSED {
            self.name_command(&["history", "--reopen"]);
        }
    }

    fn name_command(&self, words: &[&str]) {
        let words: Vec<_> = self.program.iter().cloned().chain(words.iter().map(|word| (*word).into())).collect();
        let command = crate::ask::launch::shell_line(&words);
        self.link.tell(Order::Log { text: t!("form-cannot-open-here", command) });
    }

    async fn show_each(self: Arc<Self>, rounds: Vec<Round>) {
        self.has_collapsed_posted.store(false, Ordering::Relaxed);
        for (position, round) in rounds.iter().enumerate() {
            // Only the first was asked for: a second Enter must not answer the next.
            match self.run(round, position == 0).await {
                Closed::Over => {}
                Closed::Collapsed => return self.has_collapsed_posted.store(true, Ordering::Relaxed),
                Closed::NotShown => return self.name_command(&["answer"]),
            }
        }
    }

    /// False if the round has no use for the terminal any more.
    async fn wait_while_collapsed(&self, round: &Round, stop: &CancellationToken) -> bool {
        let reopened = self.reopen.notified();
        self.collapsed.send_replace(true);
        let mut changes = round.changes();
        let is_reopened = tokio::select! {
            () = reopened => true,
            () = stop.cancelled() => false,
            _ = changes.wait_for(|life| *life != Life::Waited) => false,
        };
        self.collapsed.send_replace(false);
        is_reopened
    }
}

impl HostSurface for Terminal {
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async move {
            // The form counts as on show while it is collapsed, when no process has it.
            let _shown = round.put_on_show();
            let mut is_asked = false;
            loop {
                match self.run(&round, is_asked).await {
                    Closed::NotShown => return Err("Claude Code did not hand over its terminal".into()),
                    Closed::Collapsed if self.wait_while_collapsed(&round, &stop).await => is_asked = true,
                    Closed::Collapsed | Closed::Over => return Ok(()),
                }
            }
        })
    }
}
