//! The `ask-user-more` command, for someone who ran `setup` through npx or from a clone and so has none.

use std::path::{Path, PathBuf};

use super::NAME;
use super::package::Server;
use crate::config::file::{self, FileError, home};
use crate::system::Os;
use crate::system::shell::shell_line;

/// Tells our script from another file of its name.
const MARK: &str = "Written by ask-user-more setup";

pub fn file() -> PathBuf {
    home().join(".local").join("bin").join(if cfg!(windows) { "ask-user-more.cmd" } else { NAME })
}

pub fn is_ours() -> bool {
    file::read_text(&file()).is_ok_and(|text| text.contains(MARK))
}

/// The script to write. `None`, if it is there already, or the person has the command from elsewhere.
pub fn missing_script(server: &Server) -> Option<String> {
    let script = script(Os::CURRENT, &server.command, &server.args[0]);
    let is_wanted = match is_ours() {
        true => file::read_text(&file()).is_ok_and(|old| old != script),
        false => file().symlink_metadata().is_err() && !is_on_path(),
    };
    is_wanted.then_some(script)
}

pub fn write(script: &str) -> Result<(), FileError> {
    file::write_text(&file(), script)?;
    #[cfg(unix)]
    std::fs::set_permissions(file(), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(FileError::at(&file()))?;
    Ok(())
}

/// It falls back on the Node on PATH, so that `doctor` and `setup` still run when this one has gone.
fn script(os: Os, node: &str, cli: &str) -> String {
    if os == Os::Windows {
        // A batch file is read in the console's code page, so the home, which may have any letters, goes by position.
        let cli = r"%~dp0..\share\ask-user-more\package\cli.js";
        let node = node.replace('%', "%%");
        return format!(
            "@echo off\r\nrem {MARK}\r\nsetlocal\r\nset \"node={node}\"\r\nif not exist \"%node%\" set \"node=node\"\r\n\
             \"%node%\" \"{cli}\" %*\r\n"
        );
    }
    let [node, cli] = [node, cli].map(|word| shlex::try_quote(word).unwrap_or_default());
    format!("#!/bin/sh\n# {MARK}\nnode={node}\n[ -x \"$node\" ] || node=node\nexec \"$node\" {cli} \"$@\"\n")
}

/// npx and `npm run` put a `node_modules` on PATH only while they run.
fn is_on_path() -> bool {
    let is_lasting = |found: &PathBuf| !found.iter().any(|part| part == "node_modules");
    which::which_all(NAME).is_ok_and(|mut found| found.any(|found| is_lasting(&found)))
}

/// What the person types to run the command line. `program` holds words that do so from anywhere.
pub fn line(program: &[String]) -> String {
    match file() {
        _ if is_on_path() => NAME.into(),
        file if is_ours() && Os::CURRENT != Os::Windows => shell_line(&[file.display().to_string()]),
        _ => shell_line(program),
    }
}

/// The line that deletes these files and folders.
pub fn deletion(os: Os, places: &[&Path]) -> String {
    let places = places.iter().map(|place| place.display().to_string());
    match os {
        Os::Windows => {
            let quoted: Vec<_> = places.map(|place| format!("'{}'", place.replace('\'', "''"))).collect();
            format!("Remove-Item -Recurse -LiteralPath {}", quoted.join(", "))
        }
        _ => format!(
            "rm -r {}",
            shlex::try_join(places.collect::<Vec<_>>().iter().map(String::as_str)).unwrap_or_default()
        ),
    }
}

#[test]
fn the_line_that_deletes_quotes_each_place() {
    let places = [Path::new("/home/Ann O'Neil/a"), Path::new("/b")];
    assert_eq!(deletion(Os::Linux, &places), r#"rm -r "/home/Ann O'Neil/a" /b"#);
    assert_eq!(deletion(Os::Windows, &places), "Remove-Item -Recurse -LiteralPath '/home/Ann O''Neil/a', '/b'");
}
