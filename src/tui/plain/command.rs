//! The commands of plain mode. Any other line, one that starts with a slash included, is an answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Note,
    On,
    Own,
    Clear,
    All,
    Find,
    More,
    Show,
    Load,
    Edit,
    Next,
    Back,
    Again,
    Recommend,
    Restore,
    Review,
    Send,
    Explain,
    Cancel,
    Help,
}

/// Each with how it is written, and what it does.
pub const COMMANDS: [(Command, &str, &str); 20] = [
    (Command::Note, "/note TEXT", "Add a note to the question, or on Review to the round"),
    (Command::On, "/on OPTION: TEXT", "Write a note on an option"),
    (Command::Own, "/own TEXT", "Give this as your own answer, whatever it looks like"),
    (Command::Clear, "/clear", "Remove the answer and the note"),
    (Command::All, "/all", "Select all, or none"),
    (Command::Find, "/find TEXT", "List the options that match"),
    (Command::More, "/more", "List more options"),
    (Command::Show, "/show OPTION", "Read an option's preview"),
    (Command::Load, "/load", "Agree to load remote options, or try again"),
    (Command::Edit, "/edit", "Write the answer in your own editor"),
    (Command::Next, "/next", "Go to the next question"),
    (Command::Back, "/back", "Go to the previous question"),
    (Command::Again, "/again", "Read the question again"),
    (Command::Recommend, "/recommend", "Fill in the recommendations and review"),
    (Command::Restore, "/restore", "Restore earlier unsent answers"),
    (Command::Review, "/review", "Go to Review"),
    (Command::Send, "/send", "Send the answers"),
    (Command::Explain, "/explain TEXT", "Ask for an explanation"),
    (Command::Cancel, "/cancel REASON", "Cancel"),
    (Command::Help, "/help", "List these commands"),
];

/// The command that a line starts with, and the rest of the line.
pub fn parse(line: &str) -> Option<(Command, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (command, ..) = COMMANDS.iter().find(|(_, usage, _)| usage.split(' ').next() == Some(word))?;
    Some((*command, rest.trim()))
}

/// Whether a line starts as a command does, so that a mistyped one is not sent as the answer. A longer path does not.
pub fn looks_like_one(line: &str) -> bool {
    let word = line.strip_prefix('/').and_then(|rest| rest.split(char::is_whitespace).next());
    word.is_some_and(|word| word.chars().all(|character| character.is_ascii_alphabetic() || character == '?'))
}
