//! Edits a text in the person's own editor.

use std::io::{self, Write};
use std::process::Command;
use std::{env, fs};

use super::run_attached;
use crate::system::{find_program, shell};

const FALLBACK: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// The text as the editor saved it, or a sentence on why there is none. `editor` comes before `$VISUAL` and `$EDITOR`.
/// It blocks, and the caller must have let go of the terminal.
pub fn edit(editor: Option<&str>, text: &str) -> Result<String, String> {
    let variables = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| env::var(name).ok());
    let mut chosen = editor.map(str::to_owned).into_iter().chain(variables);
    let editor = chosen.find(|command| !command.trim().is_empty()).unwrap_or_else(|| FALLBACK.into());
    run(&editor, text).map_err(|error| t!("could-not-edit-with-editor-error", editor, error))
}

fn run(editor: &str, text: &str) -> io::Result<String> {
    let mut file = tempfile::Builder::new().prefix("ask-user-more-").suffix(".md").tempfile()?;
    writeln!(file, "{text}")?;
    let path = file.into_temp_path();
    let words = shell::split(editor);
    let Some((program, arguments)) = words.as_deref().and_then(<[String]>::split_first) else {
        return Err(io::Error::other(t!("its-quotes-do-not-match")));
    };
    let program = find_program(program).unwrap_or_else(|| program.into());
    match run_attached(Command::new(program).args(arguments).arg(&path))? {
        status if status.success() => Ok(String::from_utf8_lossy(&fs::read(&path)?).into_owned()),
        status => Err(io::Error::other(status.to_string())),
    }
}
