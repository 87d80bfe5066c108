//! Lines for a shell: those that we show to the person, and those of theirs that we run.

use tokio::process::Command;

use super::{Desktop, Os};

/// The words as a line that this system's shells take.
pub fn shell_line(words: &[String]) -> String {
    line_for(Os::CURRENT, words)
}

fn line_for(os: Os, words: &[String]) -> String {
    let quote = |(place, word): (usize, &String)| match os {
        Os::Windows => windows_word(word, place == 0),
        _ => shlex::try_quote(word).map_or_else(|_| word.clone(), Into::into),
    };
    words.iter().enumerate().map(quote).collect::<Vec<_>>().join(" ")
}

/// A word that cmd, PowerShell and Git Bash all read the same. Bash would drop a backslash, and PowerShell takes a quoted
/// first word for a string, so a program whose path needs quotes goes by its name.
fn windows_word(word: &str, is_program: bool) -> String {
    let word = word.replace('\\', "/");
    let is_plain = !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "/:._-".contains(it));
    match (is_plain, is_program) {
        (true, _) => word,
        (false, true) => word.rsplit('/').next().unwrap_or_default().trim_end_matches(".exe").into(),
        (false, false) => format!("\"{word}\""),
    }
}

/// The line with which cmd runs these words in a new console window. `start` takes its first quoted word for a title.
pub fn new_console_line(words: &[String]) -> String {
    // A last backslash would escape the closing quote.
    let quoted = words.iter().map(|word| format!("\"{}\"", word.trim_end_matches('\\')));
    format!("start \"ask-user-more\" {}", quoted.collect::<Vec<_>>().join(" "))
}

/// Splits a command that the person has written into its words. `None`, if its quotes do not match.
pub fn split(line: &str) -> Option<Vec<String>> {
    split_for(Os::CURRENT, line)
}

pub fn split_for(os: Os, line: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path.
    shlex::split(&if os == Os::Windows { line.replace('\\', "\\\\") } else { line.to_owned() })
}

/// Runs the person's own line in the system's shell. The variables may hold any text, and none of it becomes a command.
pub fn command<'a>(line: &str, variables: impl IntoIterator<Item = (&'a str, &'a str)>) -> Command {
    let mut command = in_shell(line);
    command.envs(Desktop::current().variables());
    for (name, text) in variables {
        command.env(name, if Os::CURRENT == Os::Windows { inert_in_cmd(text) } else { text.into() });
    }
    command
}

#[cfg(unix)]
fn in_shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn in_shell(line: &str) -> Command {
    let mut command = Command::new("cmd.exe");
    // cmd does not know the `\"` with which an ordinary argument is quoted. With /S it only takes the outer quotes off.
    command.raw_arg(format!("/D /S /C \"{line}\""));
    command
}

/// cmd puts a variable's text into the line before it parses it, and does so again in each pipe and batch file, so no
/// quoting holds. Only characters that mean nothing to cmd or PowerShell are kept.
fn inert_in_cmd(text: &str) -> String {
    // A program that takes its arguments in a legacy code page gets these letters as quotes and bars.
    let becomes_punctuation = |it| matches!(it, '\u{1c0}'..='\u{1c3}' | '\u{2b0}'..='\u{36f}');
    let inert = |character| match character {
        '\'' | '’' => None,
        '\\' => Some('/'),
        _ if becomes_punctuation(character) => Some(' '),
        _ if character.is_alphanumeric() || ".,:?/_-+=@#*[]".contains(character) => Some(character),
        _ => Some(' '),
    };
    text.chars().filter_map(inert).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(os: Os, words: &[&str]) -> String {
        line_for(os, &words.iter().map(|word| (*word).into()).collect::<Vec<_>>())
    }

    #[test]
    fn a_line_for_windows_never_starts_with_a_quote_or_holds_a_backslash() {
        let words = [r"C:\Program Files\nodejs\node.exe", r"C:\Users\Anna B\cli.js", "answer", "1a-2"];
        assert_eq!(line(Os::Windows, &words), r#"node "C:/Users/Anna B/cli.js" answer 1a-2"#);
        assert_eq!(line(Os::Windows, &[r"C:\nvm\node.exe", r"C:\R&D\cli.js"]), r#"C:/nvm/node.exe "C:/R&D/cli.js""#);
        assert_eq!(line(Os::Mac, &["/my apps/node", "cli.js"]), "'/my apps/node' cli.js");
    }

    #[test]
    fn a_new_console_gets_every_word_in_quotes() {
        let words = [r"C:\R&D\node.exe", r"--state=C:\a b\"].map(String::from);
        assert_eq!(new_console_line(&words), r#"start "ask-user-more" "C:\R&D\node.exe" "--state=C:\a b""#);
    }

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_only() {
        assert_eq!(split_for(Os::Windows, r#""C:\My Tools\ed.exe" -w"#).unwrap(), [r"C:\My Tools\ed.exe", "-w"]);
        assert_eq!(split_for(Os::Linux, r"my\ ed -w").unwrap(), ["my ed", "-w"]);
    }

    #[test]
    fn text_for_cmd_keeps_its_words_and_loses_all_that_a_shell_would_read() {
        assert_eq!(inert_in_cmd("What's next: café or 日本語?"), "Whats next: café or 日本語?");
        assert_eq!(inert_in_cmd("a\" & b | c > d ^ %E% !F! $(g); `h`\r\n＂ʺi\\"), "a b c d E F g h i/");
    }

    #[test]
    fn a_question_reaches_a_command_as_text() {
        let folder = tempfile::tempdir().unwrap();
        let line = if cfg!(windows) { r#"echo %TEXT% "%TEXT%"> "the text""# } else { r#"echo "$TEXT" > "the text""# };
        let text = "Tea & echo a > one \" & echo b > two & \" $(echo c > three)";
        let mut command = command(line, [("TEXT", text)]);
        assert!(command.current_dir(&folder).as_std_mut().status().unwrap().success());
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert!(std::fs::read_to_string(folder.path().join("the text")).unwrap().starts_with("Tea "));
    }
}
