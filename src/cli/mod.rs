//! The commands of `ask-user-more`.

mod ask;
mod availability;
mod config;
mod doctor;
mod history;
mod in_place;
mod inbox;
mod pair;
mod reopen;
mod setup;
mod value;

use std::fmt::Display;
use std::io::IsTerminal;

use clap::{CommandFactory, Parser, Subcommand};

use crate::ask::Platform;
use crate::config::{Config, Host, Settings};
use crate::{mcp, stdio};

/// Lets a coding agent ask its person structured questions.
///
/// With no command it serves MCP on stdin and stdout, or on a terminal prints this help.
#[derive(Parser)]
#[command(name = "ask-user-more", bin_name = "ask-user-more", no_binary_name = true, version = env!("PACKAGE_VERSION"))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the form with an example
    Demo(ask::Options),
    /// Ask for Yes or No, and print it. Exits with 0 on Yes alone
    Confirm(value::Confirm),
    /// Ask for one of the options, or for several, and print each on a line. Fails if there is none
    Choose(value::Choose),
    /// Ask for a text, and print it. Fails if there is none
    Input(value::Input),
    /// Ask the questions in a file. Exits with 0 if answered, 1 with no answer or a lone No, 2 on bad input
    Ask(ask::Arguments),
    /// Wait for the answers to questions that `ask --no-wait` has posted. Exits as `ask` does
    Collect(ask::Collect),
    /// Take back questions that `ask --no-wait` has posted
    Withdraw {
        /// What `ask --no-wait` printed
        id: String,
    },
    /// List the questions that wait for you, from every agent, and answer one
    Answer(inbox::Arguments),
    /// Show or search the answers that were sent in this project
    History(history::Arguments),
    /// Let a phone or another machine into the web inbox
    Pair(pair::Arguments),
    /// Register with a host: Claude Code, Codex, pi, VS Code and others. `setup --all --remove` uninstalls
    Setup(setup::Arguments),
    /// Show the settings and where each comes from, or change one
    Config(config::Arguments),
    /// Check the hosts that are set up, and say where a form would open
    Doctor,
    /// Shows a round on a terminal that its host has handed over.
    #[command(hide = true)]
    InPlace(in_place::Arguments),
    /// Serve MCP on stdin and stdout
    Mcp {
        /// Has no effect. Claude Code drops a plugin's server if another has the very same command line.
        #[arg(long, hide = true)]
        plugin: bool,
    },
}

/// Ends a command with a message on stderr and an exit code.
struct Failure {
    message: String,
    code: u8,
}

impl Failure {
    fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), code: 1 }
    }

    fn bad_input(message: impl Display) -> Self {
        Self { message: message.to_string(), code: 2 }
    }
}

/// Runs a command line, and gives the exit code.
pub async fn main(words: Vec<String>, platform: Platform) -> u8 {
    let command = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments.command,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    run(command, platform).await.unwrap_or_else(|Failure { message, code }| {
        stdio::complain(message);
        code
    })
}

async fn run(command: Option<Command>, platform: Platform) -> Result<u8, Failure> {
    match command {
        Some(Command::Demo(options)) => return ask::demo(options, platform).await,
        Some(Command::Ask(arguments)) => return ask::file(arguments, platform).await,
        Some(Command::Collect(arguments)) => return ask::collect(arguments).await,
        Some(Command::Confirm(arguments)) => return value::confirm(arguments, platform).await,
        Some(Command::Choose(arguments)) => return value::choose(arguments, platform).await,
        Some(Command::Input(arguments)) => return value::input(arguments, platform).await,
        Some(Command::Withdraw { id }) => _ = crate::ask::withdraw(&id).await.map_err(Failure::bad_input)?,
        Some(Command::InPlace(arguments)) => return in_place::run(arguments, platform).await,
        Some(Command::Doctor) => return Ok(doctor::run(&platform)),
        Some(Command::Answer(arguments)) => inbox::run(arguments, platform).await?,
        Some(Command::History(arguments)) => history::run(arguments, platform).await?,
        Some(Command::Pair(arguments)) => pair::run(arguments)?,
        Some(Command::Setup(arguments)) => setup::run(arguments, &platform)?,
        Some(Command::Config(arguments)) => config::run(arguments)?,
        None if std::io::stdin().is_terminal() => stdio::say(Arguments::command().render_long_help()),
        None | Some(Command::Mcp { .. }) => mcp::serve(platform).await,
    }
    Ok(0)
}

/// The settings outside any host, with their problems told on stderr.
fn settings() -> Settings {
    Config::load(&Host::Other).reported()
}
