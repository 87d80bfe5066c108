//! Our form on Claude Code's own terminal, which the mod hands to the `in-place` command.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, Notify, watch};
use tokio_util::sync::CancellationToken;

use super::link::{Link, Order};
use crate::ask::HostSurface;
use crate::ask::in_place::{COLLAPSED, LEAD_IN, lead_in_value};
use crate::round::{Life, Round};

pub struct Terminal {
    link: Arc<Link>,
    program: Vec<String>,
    /// Held while a form has the terminal. It holds the stray texts that have been returned to the prompt.
    turn: Mutex<HashSet<String>>,
    collapsed: watch::Sender<bool>,
    reopen: Notify,
}

pub struct InPlace {
    pub terminal: Arc<Terminal>,
    /// The agent's last message, which the form hides.
    pub lead_in: String,
}

enum Closed {
    Over,
    Collapsed,
    NotShown,
}

impl Terminal {
    pub fn new(link: Arc<Link>, program: Vec<String>) -> Self {
        Self { link, program, turn: Mutex::default(), collapsed: watch::Sender::default(), reopen: Notify::new() }
    }

    /// Whether a call waits for a form that the person has put aside.
    pub fn collapsed(&self) -> watch::Receiver<bool> {
        self.collapsed.subscribe()
    }

    async fn run(&self, round: &Round, lead_in: &str, is_asked: bool) -> Closed {
        let mut returned = self.turn.lock().await;
        if round.outcome().is_some() {
            return Closed::Over;
        }
        let words = ["in-place", round.id()].into_iter().chain((!is_asked).then_some("--unasked"));
        let order = Order::Run {
            argv: self.program.iter().cloned().chain(words.map(String::from)).collect(),
            if_typing: (!is_asked).then(|| "--interrupting".to_owned()).into_iter().collect(),
            env: HashMap::from([(LEAD_IN, lead_in_value(lead_in))]),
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

    /// `/questions`. Gives what to tell the person, if anything.
    pub fn open_waiting(self: &Arc<Self>, rounds: Vec<Round>) -> Option<&'static str> {
        if *self.collapsed.borrow() {
            self.reopen.notify_waiters();
            return None;
        }
        if rounds.is_empty() {
            return Some("No question is waiting.");
        }
        tokio::spawn(self.clone().show_each(rounds));
        None
    }

    async fn show_each(self: Arc<Self>, rounds: Vec<Round>) {
        for (position, round) in rounds.iter().enumerate() {
            // Only the first was asked for: a second Enter must not answer the next.
            match self.run(round, "", position == 0).await {
                Closed::Over => {}
                Closed::Collapsed => return,
                Closed::NotShown => {
                    let command = crate::ask::launch::shell_line(&[&self.program[..], &["answer".into()]].concat());
                    let text = format!("The form cannot open here. Run this in another terminal: {command}");
                    return self.link.tell(Order::Log { text });
                }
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

impl HostSurface for InPlace {
    fn show(&self, round: Round, stop: CancellationToken) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async move {
            // The form counts as on show while it is collapsed, when no process has it.
            let _shown = round.open_writer();
            let mut is_asked = false;
            loop {
                match self.terminal.run(&round, &self.lead_in, is_asked).await {
                    Closed::NotShown => return Err("Claude Code did not hand over its terminal".into()),
                    Closed::Collapsed if self.terminal.wait_while_collapsed(&round, &stop).await => is_asked = true,
                    Closed::Collapsed | Closed::Over => return Ok(()),
                }
            }
        })
    }
}
