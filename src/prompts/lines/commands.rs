//! The commands of plain mode. Any other line, one that starts with a slash included, is an answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Note,
    On,
    Line,
    Own,
    Clear,
    All,
    Undo,
    Row,
    Find,
    More,
    Show,
    Load,
    Edit,
    Browser,
    Next,
    Back,
    Again,
    Recommend,
    Restore,
    Afresh,
    Review,
    Change,
    Send,
    Explain,
    Chat,
    Later,
    Cancel,
    Help,
}

/// Each with how it is written, and what it does.
pub const COMMANDS: [(Name, &str, &str); 28] = [
    (Name::Note, "/note TEXT", "Add a note to the question or the row, or on Review to the round"),
    (Name::On, "/on OPTION: TEXT", "Add a note to an option"),
    (Name::Line, "/line PATH:LINES: TEXT", "Add a note to lines of a file, such as 42, 42-44 or 17 removed"),
    (Name::Own, "/own TEXT", "Give this as your own answer, whatever it looks like"),
    (Name::Clear, "/clear", "Remove the answer and the note; in a table, those of the row"),
    (Name::All, "/all", "Select all, or none; in a table, give the remaining rows the last answer"),
    (Name::Undo, "/undo", "Take back /all or /recommend"),
    (Name::Row, "/row NUMBER", "Go to that row of a table; with no number, list the rows"),
    (Name::Find, "/find TEXT", "List the options that match; with no text, all of them"),
    (Name::More, "/more", "List more options"),
    (Name::Show, "/show OPTION", "Read an option's preview, or with no option the row's"),
    (Name::Load, "/load", "Agree to load remote options, or try again"),
    (Name::Edit, "/edit", "Write the answer in your own editor"),
    (Name::Browser, "/browser", "Move the form to the browser"),
    (Name::Next, "/next", "Go to the next question"),
    (Name::Back, "/back", "Go to the previous question"),
    (Name::Again, "/again", "Read the question again"),
    (Name::Recommend, "/recommend", "Fill in the recommendations; in a table, only its own"),
    (Name::Restore, "/restore", "Restore earlier unsent answers, or take another text"),
    (Name::Afresh, "/afresh", "Decline the earlier unsent answers, or drop that text"),
    (Name::Review, "/review", "Go to Review"),
    (Name::Change, "/change NUMBER", "Open that question, and return to Review"),
    (Name::Send, "/send", "Send the answers"),
    (Name::Explain, "/explain TEXT", "Ask for an explanation"),
    (Name::Chat, "/chat", "Reply in chat: send the answers so far, and stop the agent"),
    (Name::Later, "/later", "Answer later, and let the agent go on"),
    (Name::Cancel, "/cancel REASON", "Cancel; with no reason, it asks first if you have answered anything"),
    (Name::Help, "/help", "List these commands"),
];

/// The command that a line starts with, and the rest of the line.
pub fn parse(line: &str) -> Option<(Name, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (command, ..) = COMMANDS.iter().find(|(_, usage, _)| usage.split(' ').next() == Some(word))?;
    Some((*command, rest.trim()))
}

/// Whether a line starts as a command does, so that a mistyped one is not sent as the answer. A longer path does not.
pub fn looks_like_one(line: &str) -> bool {
    let word = line.strip_prefix('/').and_then(|rest| rest.split(char::is_whitespace).next());
    word.is_some_and(|word| word.chars().all(|character| character.is_ascii_alphabetic() || character == '?'))
}
