//! Runs a program in order to learn whether the product loads.

use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::form::{clean, one_line, shortened};

const LONGEST_RUN: Duration = Duration::from_secs(60);
const REASON_CHARACTERS: usize = 400;

pub struct Probe {
    pub has_succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Its output goes to files, which a process that it leaves behind cannot keep us waiting on.
pub fn probe(program: impl AsRef<std::ffi::OsStr>, folder: &Path, arguments: &[&str]) -> io::Result<Probe> {
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).stdin(Stdio::null());
    let mut child = command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let start = Instant::now();
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() < LONGEST_RUN => std::thread::sleep(Duration::from_millis(10)),
            None => {
                child.kill()?;
                child.wait()?;
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    };
    let text = |file: &mut std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes).map(|_| clean(&String::from_utf8_lossy(&bytes)).into_owned())
    };
    Ok(Probe { has_succeeded: status.success(), stdout: text(&mut stdout)?, stderr: text(&mut stderr)? })
}

/// In words that follow "set up, but".
pub fn does_not_load(reason: &str) -> String {
    format!("it does not load: {}", shortened(&one_line(reason), REASON_CHARACTERS).trim_end_matches('.'))
}

/// Where a host is asked.
pub enum Folder {
    /// For a host that would run a project's extensions.
    Empty,
    /// For one that starts nothing in a folder that the person has not trusted.
    Current,
}

/// Asks a host that is on PATH. `reason_in` finds in its reply why the product did not load.
pub fn ask_host(
    program: &str,
    folder: Folder,
    arguments: &[&str],
    reason_in: fn(&Probe) -> Option<String>,
) -> Option<String> {
    let found = crate::system::find_program(program)?;
    let reply = match folder {
        Folder::Empty => tempfile::tempdir().and_then(|empty| probe(found, empty.path(), arguments)),
        Folder::Current => probe(found, Path::new("."), arguments),
    };
    match reply {
        Ok(reply) => reason_in(&reply).map(|reason| does_not_load(&reason)),
        Err(error) => Some(format!("`{program}` could not be asked whether it loads ({error})")),
    }
}
