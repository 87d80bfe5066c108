//! The commands of plain mode. Any other line, one that starts with a slash included, is an answer.

type Help = fn() -> &'static str;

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
pub const COMMANDS: [(Name, &str, Help); 28] = [
    (Name::Note, "/note TEXT", || t!("command-note")),
    (Name::On, "/on OPTION: TEXT", || t!("command-on")),
    (Name::Line, "/line PATH:LINES: TEXT", || t!("command-line")),
    (Name::Own, "/own TEXT", || t!("command-own")),
    (Name::Clear, "/clear", || t!("command-clear")),
    (Name::All, "/all", || t!("command-all")),
    (Name::Undo, "/undo", || t!("command-undo")),
    (Name::Row, "/row NUMBER", || t!("command-row")),
    (Name::Find, "/find TEXT", || t!("command-find")),
    (Name::More, "/more", || t!("command-more")),
    (Name::Show, "/show OPTION", || t!("command-show")),
    (Name::Load, "/load", || t!("command-load")),
    (Name::Edit, "/edit", || t!("command-edit")),
    (Name::Browser, "/browser", || t!("command-browser")),
    (Name::Next, "/next", || t!("command-next")),
    (Name::Back, "/back", || t!("command-back")),
    (Name::Again, "/again", || t!("command-again")),
    (Name::Recommend, "/recommend", || t!("command-recommend")),
    (Name::Restore, "/restore", || t!("command-restore")),
    (Name::Afresh, "/afresh", || t!("command-afresh")),
    (Name::Review, "/review", || t!("command-review")),
    (Name::Change, "/change NUMBER", || t!("command-change")),
    (Name::Send, "/send", || t!("command-send")),
    (Name::Explain, "/explain TEXT", || t!("command-explain")),
    (Name::Chat, "/chat", || t!("command-chat")),
    (Name::Later, "/later", || t!("command-later")),
    (Name::Cancel, "/cancel REASON", || t!("command-cancel")),
    (Name::Help, "/help", || t!("command-help")),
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
