//! Tells the person that a question waits, through the channels of the `notify` setting.

use std::fs::OpenOptions;
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use crate::config::Channel;
use crate::config::file::variable;
use crate::round::Round;
use crate::runtime;
use crate::system::shell;

const COMMAND_TIME: Duration = Duration::from_secs(5);

/// A channel that fails is passed over: the question matters more.
pub fn send(channels: &[Channel], round: &Round) {
    to_terminal(channels, round);
    for channel in channels {
        if let Channel::Command(command) = channel {
            runtime::handle().spawn(run(command.clone(), title(round), round.form().summary()));
        }
    }
}

/// The channels that are escapes. They go to the controlling terminal alone, never down a pipe.
pub fn to_terminal(channels: &[Channel], round: &Round) {
    let (title, message) = (title(round).replace(';', ","), round.form().summary());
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

fn title(round: &Round) -> String {
    format!("Question in {}", round.origin().project_name())
}

/// The command is the person's own. What the call said reaches it only in variables.
async fn run(command: String, title: String, message: String) {
    let variables =
        [("ASK_NOTIFY_EVENT", "question.waiting"), ("ASK_NOTIFY_TITLE", &title), ("ASK_NOTIFY_MESSAGE", &message)];
    let finished = shell::command(&command, variables)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .status();
    let _ = tokio::time::timeout(COMMAND_TIME, finished).await;
}
