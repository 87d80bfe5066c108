//! `ask`, `collect` and `demo`: the form goes to the person, and the result alone to stdout.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::Failure;
use crate::answer::format;
use crate::ask::{self, Local, Platform, Received, Way, link_to_stderr};
use crate::config::Settings;
use crate::config::file::{FileError, decode};
use crate::form::{self, Renderer, limits};
use crate::stdio;

const DEMO: &str = include_str!("../../examples/demo.json");

#[derive(clap::Args)]
pub struct Arguments {
    /// A call as JSON, or - for stdin
    file: PathBuf,
    /// Leave the questions in the inbox, and print the id to collect the answers by
    #[arg(long)]
    no_wait: bool,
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
    ask(DEMO, false, options, Settings { enabled: None, ..super::settings() }, platform).await
}

pub async fn file(Arguments { file, no_wait, options }: Arguments, platform: Platform) -> Result<u8, Failure> {
    let call = read_call(&file).map_err(|error| Failure::bad_input(FileError::at(&file)(error)))?;
    ask(&call, no_wait, options, super::settings(), platform).await
}

/// Reads no further than is needed to know that the call is too large.
fn read_call(file: &Path) -> io::Result<String> {
    let source: Box<dyn Read> = if file == "-" { Box::new(stdio::input()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(limits::CALL_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    form::check_size(bytes.len()).map_err(io::Error::other)?;
    decode(&bytes)
}

async fn ask(
    call: &str,
    no_wait: bool,
    options: Options,
    settings: Settings,
    platform: Platform,
) -> Result<u8, Failure> {
    let project = std::env::current_dir().unwrap_or_default();
    let reading = crate::files::read_call(call, settings.warn_at(), &project).map_err(Failure::bad_input)?;
    let (renderer, on_link) = (options.renderer, Arc::new(link_to_stderr));
    let local = Local { host: "the command line", way: Way::Best, renderer, settings, platform, on_link };
    if no_wait || !reading.waits {
        let id = local.post(reading).await.map_err(Failure::new)?;
        stdio::say(if options.json { serde_json::json!({ "id": id }).to_string() } else { id });
        return Ok(0);
    }
    print(local.ask(reading, &CancellationToken::new()).await, options.json)
}

fn print(received: Option<Received>, json: bool) -> Result<u8, Failure> {
    let received = received.ok_or_else(|| Failure::new("aborted"))?;
    let text = if json { format!("{:#}", serde_json::json!(received.outcome)) } else { format(&received.outcome) };
    let mut stdout = stdio::output();
    let written = writeln!(stdout, "{text}").and_then(|()| stdout.flush());
    written.map_err(|error| {
        Failure::new(format!("the result could not be written ({error}); `answer --last` shows it."))
    })?;
    Ok(if received.confirm().was_sent() { 0 } else { 1 })
}
