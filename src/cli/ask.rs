//! `ask`, `collect` and `demo`: the form goes to the person, and the result alone to stdout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::answer::format;
use crate::ask::{self, Local, Platform, PostError, Received, Way, link_to_stderr};
use crate::config::Settings;
use crate::config::file::{FileError, decode};
use crate::form::{self, Reading, Renderer, limits};
use crate::round::Program;
use crate::stdio;

const DEMO: &str = include_str!("../../examples/demo.json");

#[derive(clap::Args)]
pub struct Arguments {
    /// A call as JSON, or - for stdin
    file: PathBuf,
    /// Leave the questions in the inbox, and print the id to collect the answers by
    #[arg(long)]
    no_wait: bool,
    /// With --no-wait: post once, however often this is run with the same key in this project
    #[arg(long, requires = "no_wait")]
    key: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Where the form opens: auto, terminal (a new pane or window) or web
    #[arg(long)]
    renderer: Option<Renderer>,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Collect {
    /// What `ask --no-wait` printed
    id: String,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

pub async fn collect(Collect { id, json }: Collect) -> Result<u8, Failure> {
    print(ask::collect(&id, &super::settings(), &CancellationToken::new()).await.map_err(Failure::bad_input)?, json)
}

pub async fn demo(options: Options, platform: Platform) -> Result<u8, Failure> {
    let settings = Settings { enabled: None, ..super::settings() };
    let reading = read_call(DEMO, &settings)?;
    print(local(options.renderer, settings, platform).ask(reading, &CancellationToken::new()).await, options.json)
}

pub async fn file(Arguments { file, no_wait, key, options }: Arguments, platform: Platform) -> Result<u8, Failure> {
    let call = read_text(&file).map_err(|error| {
        let is_question = error.kind() == io::ErrorKind::NotFound && file.extension().is_none();
        let hint =
            if is_question { "\nTo ask a question given as text, use `confirm`, `choose` or `input`." } else { "" };
        Failure::bad_input(format!("{}{hint}", FileError::at(&file)(error)))
    })?;
    let settings = super::settings();
    let reading = read_call(&call, &settings)?;
    let local = local(options.renderer, settings, platform);
    if no_wait || !reading.waits {
        let id = local.post(reading, key).await.map_err(|error| match error {
            PostError::EmptyKey | PostError::KeyTaken { .. } => Failure::bad_input(error),
            PostError::Key(_) | PostError::NotStored(_) => Failure::new(error),
        })?;
        stdio::say(if options.json { serde_json::json!({ "id": id }).to_string() } else { id });
        return Ok(0);
    }
    print(local.ask(reading, &CancellationToken::new()).await, options.json)
}

/// Reads a file, or stdin for `-`, no further than is needed to know that it is too large for a call.
pub fn read_text(file: &Path) -> io::Result<String> {
    let source: Box<dyn Read> = if file == "-" { Box::new(stdio::input()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(limits::CALL_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    form::check_size(bytes.len()).map_err(io::Error::other)?;
    decode(&bytes)
}

fn read_call(call: &str, settings: &Settings) -> Result<Reading, Failure> {
    let project = std::env::current_dir().unwrap_or_default();
    crate::files::read_call(call, settings.warn_at(), &project).map_err(Failure::bad_input)
}

pub fn local(renderer: Option<Renderer>, settings: Settings, platform: Platform) -> Local {
    let on_link = Arc::new(link_to_stderr);
    Local { program: Program::CommandLine, way: Way::Best, renderer, settings, platform, on_link }
}

fn print(received: Option<Received>, json: bool) -> Result<u8, Failure> {
    let received = received.ok_or_else(|| Failure::new("aborted"))?;
    let text = if json { format!("{:#}", serde_json::json!(received.outcome)) } else { format(&received.outcome) };
    let code = if received.is_go_ahead() { 0 } else { 1 };
    deliver(received, &text).map(|()| code)
}

/// Prints the result, which then counts as delivered.
pub fn deliver(received: Received, text: &str) -> Result<(), Failure> {
    let mut stdout = stdio::output();
    let written = writeln!(stdout, "{text}").and_then(|()| stdout.flush());
    written.map_err(|error| {
        Failure::new(format!("the result could not be written ({error}); `answer --last` shows it."))
    })?;
    received.confirm();
    Ok(())
}
