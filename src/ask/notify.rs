//! Tells the person that a question waits, and later that it no longer does, through the channels of `notify`.

use std::fs::OpenOptions;
use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use crate::answer::Status;
use crate::config::file::variable;
use crate::config::{Channel, Settings};
use crate::form::{Form, one_line, shortened};
use crate::round::{Life, Round, RoundStore};
use crate::system::shell;
use crate::web;

const COMMAND_TIME: Duration = Duration::from_secs(5);
/// How long a process that is about to exit is kept for the closing notice. Its command runs on without that process.
pub const CLOSING_TIME: Duration = Duration::from_millis(200);
/// A notice has room for little, and a push service for a few thousand bytes.
const MOST_OPTIONS: usize = 9;
const LABEL_CHARACTERS: usize = 60;

/// The channels that are escapes. They go to the controlling terminal alone, never down a pipe.
pub fn to_terminal(channels: &[Channel], round: &Round) {
    let (title, message) = (title("Question", round).replace(';', ","), round.form().summary());
    // tmux hands on a sequence that it does not know only if it is wrapped for that.
    let osc = |body: String| match variable("TMUX") {
        Some(_) => format!("\x1bPtmux;\x1b\x1b]{body}\x07\x1b\\"),
        None => format!("\x1b]{body}\x07"),
    };
    let escape = |channel: &Channel| match channel {
        Channel::Bell => "\x07".into(),
        Channel::Osc9 => osc(format!("9;{title}: {message}")),
        Channel::Osc777 => osc(format!("777;notify;{title};{message}")),
        Channel::Command(_) => String::new(),
    };
    let escapes: String = channels.iter().map(escape).collect();
    let _ = controlling_terminal().and_then(|mut terminal| terminal.write_all(escapes.as_bytes()));
}

fn controlling_terminal() -> std::io::Result<std::fs::File> {
    OpenOptions::new().write(true).open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" })
}

fn title(what: &str, round: &Round) -> String {
    format!("{what} in {}", round.project_name())
}

/// The person's commands, for one round. Its agent and each running inbox have one, and between them each event is sent
/// once. A command that fails is passed over: the question matters more.
pub struct Commands {
    lines: Vec<String>,
    delay: Duration,
    public_origin: Option<String>,
    store: RoundStore,
    round: Round,
}

impl Commands {
    /// `None`, if the person has none.
    pub fn new(settings: &Settings, store: &RoundStore, round: &Round) -> Option<Self> {
        let line = |channel: &Channel| if let Channel::Command(line) = channel { Some(line.clone()) } else { None };
        let lines: Vec<_> = settings.notify.iter().filter_map(line).collect();
        (!lines.is_empty()).then(|| Self {
            lines,
            delay: settings.notify_after(),
            public_origin: settings.public_origin.clone(),
            store: store.clone(),
            round: round.clone(),
        })
    }

    /// Sends `question.waiting` once the form has been left alone for the delay, counted from `since`, and
    /// `question.closed` when the answer is no longer wanted.
    pub async fn follow(self, since: SystemTime) {
        let sent_here = tokio::select! {
            biased;
            () = self.closed() => false,
            () = self.left_alone(since) => self.round.claim_notice(),
        };
        if sent_here {
            self.announce().await;
        }
        self.closed().await;
        if self.round.claim_closing().unwrap_or(sent_here) {
            let (what, status) = match self.round.outcome().map(|outcome| outcome.status) {
                Some(Status::Answered) => ("Answered", "answered"),
                Some(Status::Explain) => ("Answered", "elaborate"),
                Some(Status::Chat) => ("Answered", "chat"),
                Some(Status::Cancelled) => ("Cancelled", "cancelled"),
                Some(Status::Timeout) => ("Timed out", "timeout"),
                Some(Status::Unavailable) => ("Not shown", "unavailable"),
                None => ("No longer asked", "abandoned"),
            };
            self.run("question.closed", what, status).await;
        }
    }

    /// For a process that will not be there when the delay is over. A running inbox will, and is left to it.
    pub async fn announce_before_leaving(&self) {
        if (self.delay.is_zero() || !self.store.inbox_is_watched()) && self.round.claim_notice() {
            self.announce().await;
        }
    }

    async fn announce(&self) {
        self.run("question.waiting", "Question", "").await;
    }

    async fn closed(&self) {
        let _ = self.round.changes().wait_for(|life| *life == Life::Abandoned || life.outcome().is_some()).await;
    }

    /// Someone who is typing at their desk needs no call on their phone.
    async fn left_alone(&self, since: SystemTime) {
        loop {
            let last = self.round.surface_status().borrow().last_activity.map_or(since, |saved| saved.max(since));
            let Some(due) = last.checked_add(self.delay) else { return std::future::pending().await };
            match due.duration_since(SystemTime::now()) {
                Ok(rest) => sleep(rest).await,
                Err(_) => return,
            }
        }
    }

    /// The commands are the person's own. What the call said reaches them only in variables.
    async fn run(&self, event: &str, what: &str, status: &str) {
        let (round, form) = (&self.round, self.round.form());
        let origin = web::inbox::origin(self.public_origin.as_deref(), &self.store).filter(|_| round.is_on_disk());
        let link = origin.map(|origin| web::inbox::round_link(&origin, round.id())).unwrap_or_default();
        let (title, message, options) = (title(what, round), form.summary(), options(form));
        let variables = [
            ("ASK_NOTIFY_EVENT", event),
            ("ASK_NOTIFY_ID", round.id()),
            ("ASK_NOTIFY_TITLE", &title),
            ("ASK_NOTIFY_MESSAGE", &message),
            ("ASK_NOTIFY_OPTIONS", &options),
            ("ASK_NOTIFY_LINK", &link),
            ("ASK_NOTIFY_STATUS", status),
        ];
        let lines = self.lines.iter().filter(|line| status.is_empty() || !only_announces(line));
        let start = |line: &String| {
            let mut command = shell::command(line, variables);
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).status()
        };
        let _ = timeout(COMMAND_TIME, join_all(lines.map(start))).await;
    }
}

/// Whether a command shows the question without looking at the event, so that it would announce it again as it closes.
fn only_announces(line: &str) -> bool {
    let reads = |names: [&str; 2]| names.iter().any(|name| line.to_uppercase().contains(&format!("ASK_NOTIFY_{name}")));
    reads(["TITLE", "MESSAGE"]) && !reads(["EVENT", "STATUS"])
}

/// The labels of the first question, on one line. A slash is one of the few dividers that reach a command on Windows.
fn options(form: &Form) -> String {
    let Some(choice) = form.questions.first().and_then(|question| question.choice()) else { return String::new() };
    let labels = choice.options.iter().take(MOST_OPTIONS).map(|it| shortened(&one_line(&it.label), LABEL_CHARACTERS));
    let more = choice.options.len().saturating_sub(MOST_OPTIONS);
    labels.chain((more > 0).then(|| format!("{more} more"))).collect::<Vec<_>>().join(" / ")
}
