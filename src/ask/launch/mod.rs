//! The `terminal` renderer: runs `answer ID` in a pane beside the agent, or in a new window.
//!
//! The command holds only paths and the round's id. No text from the call is in it, and so none meets a shell.

mod foreground;
mod kitty;
mod launchers;
mod multiplexer;
mod terminals;
mod tmux;
mod wezterm;
mod window;
mod zellij;

use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep, timeout};

use self::launchers::Style;
pub use self::launchers::{Launcher, launchers};
pub use self::multiplexer::{Beside, in_multiplexer, multiplexer_variables, own_pane};
use self::multiplexer::{Multiplexer, Request};
use super::Context;
use crate::round::state_folder;
pub use crate::system::shell::shell_line;
use crate::system::{Desktop, shell};

/// How long the form gets to report that it is on show.
const LAUNCH_TIME: Duration = Duration::from_secs(8);
/// How long the pane of the agent's last form gets to close, and how often that is checked.
const LAST_FORM: (Duration, Duration) = (Duration::from_secs(2), Duration::from_millis(25));
/// How often a form that would take the focus from another pane checks whether the person is back at its agent.
const RETURN_CHECK: Duration = Duration::from_secs(1);

enum Failure {
    NotInstalled,
    Failed(String),
    Hung,
}

/// Says where the form opened, or why it did not. `opened` resolves when the form has reported.
/// `on_wait` is called if it has to wait for the person to return to the agent's pane.
pub async fn open<F: Future<Output = ()>>(
    id: &str,
    context: &Context,
    opened: impl Fn() -> F,
    on_wait: impl Fn(),
) -> Result<&'static str, String> {
    let mut form_command = context.platform.program.clone();
    // A pane or a window gets its terminal's environment, not ours.
    form_command.extend([
        "answer".into(),
        id.into(),
        "--launched".into(),
        format!("--state={}", state_folder().display()),
    ]);
    form_command.extend(context.settings.plain.then(|| "--plain".into()));

    let mut reasons = Vec::new();
    for launcher in launchers(context.settings.terminal.as_deref()) {
        let name = &launcher.command[0];
        match attempt(&launcher, &form_command, opened(), &on_wait).await {
            Ok(()) => {
                return Ok(if launcher.is_pane() { "in a pane beside the agent" } else { "in a new terminal window" });
            }
            Err(Failure::NotInstalled) if context.settings.terminal.is_none() => {}
            Err(Failure::NotInstalled) => reasons.push(format!("{name} was not found")),
            Err(Failure::Failed(why)) => reasons.push(format!("{name} failed ({why})")),
            Err(Failure::Hung) => {
                reasons.push(format!("{name} showed no form within {} s", LAUNCH_TIME.as_secs()));
                // What hung one would hang the next, and the agent has waited long enough.
                break;
            }
        }
    }
    Err(if reasons.is_empty() {
        "there is no multiplexer or terminal program to open".into()
    } else {
        reasons.join(", ")
    })
}

async fn attempt(
    launcher: &Launcher,
    form_command: &[String],
    opened: impl Future<Output = ()>,
    on_wait: impl Fn(),
) -> Result<(), Failure> {
    let mut opened = std::pin::pin!(opened);
    let arguments = match launcher.style {
        Style::Words | Style::Console => form_command.to_vec(),
        Style::Line => vec![shell_line(form_command)],
        Style::Pane(multiplexer) => tokio::select! {
            biased;
            () = &mut opened => return Ok(()),
            arguments = pane_arguments(multiplexer, form_command, on_wait) => arguments?,
        },
    };
    let deadline = Instant::now() + LAUNCH_TIME;
    let mut command = match launcher.style {
        Style::Console => shell::command(&shell::new_console_line(&arguments), []),
        _ => {
            let mut command = Command::new(&launcher.command[0]);
            command.args(&launcher.command[1..]).args(arguments);
            command
        }
    };
    command.envs(Desktop::current().variables()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, so that a host's interrupt does not close a window with work in it.
    #[cfg(unix)]
    command.process_group(0);
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Failure::NotInstalled,
        _ => Failure::Failed(error.to_string()),
    })?;

    let failed = async {
        match child.wait().await {
            // Many launchers hand the command to a server and exit.
            Ok(status) if status.success() => std::future::pending().await,
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        }
    };
    let result = tokio::select! {
        biased;
        () = opened => Ok(()),
        why = failed => Err(Failure::Failed(why)),
        () = tokio::time::sleep_until(deadline) => Err(Failure::Hung),
    };
    if matches!(result, Err(Failure::Hung)) {
        take_down(&mut child);
    }
    tokio::spawn(async move { child.wait().await });
    result
}

/// Resolves once the pane can open without taking the focus from anything but its agent.
async fn pane_arguments(
    multiplexer: &'static Multiplexer,
    form_command: &[String],
    on_wait: impl Fn(),
) -> Result<Vec<String>, Failure> {
    let began = Instant::now();
    loop {
        let (form_command, awaits_last_form) = (form_command.to_vec(), began.elapsed() < LAST_FORM.0);
        let asking = tokio::task::spawn_blocking(move || {
            let agent_has_keys = foreground::agent_has_keys();
            (multiplexer.arguments)(&Request { multiplexer, form_command, agent_has_keys, awaits_last_form })
        });
        let reply = timeout(LAUNCH_TIME, asking).await.or(Err(Failure::Hung))?;
        match reply.unwrap_or_else(|panic| Err(panic.to_string())).map_err(Failure::Failed)? {
            Some(arguments) => return Ok(arguments),
            None if awaits_last_form => sleep(LAST_FORM.1).await,
            None => {
                on_wait();
                sleep(RETURN_CHECK).await;
            }
        }
    }
}

fn take_down(child: &mut Child) {
    #[cfg(unix)]
    if let Some(group) = child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    let _ = child.start_kill();
}
