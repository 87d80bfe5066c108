//! The one key map: every action with its keys. Key handling, the hints, the help and `docs/keys.md` all come from it.

use std::collections::BTreeMap;

use super::key::{Key, UnknownKey};

/// Keys by action, both by name, as the `keys` setting holds them.
pub type Bindings = BTreeMap<String, Vec<String>>;

/// A change to a text or to the place of its caret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextEdit {
    WordLeft,
    WordRight,
    LineStart,
    LineEnd,
    DeleteBack,
    DeleteForward,
    DeleteWord,
    DeleteToStart,
    DeleteToEnd,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Send,
    Recommend,
    Note,
    OptionNote,
    Explain,
    PasteImage,
    SelectAll,
    Jump,
    MoveUp,
    MoveDown,
    Browser,
    Find,
    FindNext,
    FindPrevious,
    RangeUp,
    RangeDown,
    NextHunk,
    PreviousHunk,
    NextFile,
    PreviousFile,
    NextNote,
    PreviousNote,
    RemoveNote,
    Read,
    ScrollDown,
    ScrollUp,
    Collapse,
    Chat,
    Later,
    Editor,
    Restore,
    Afresh,
    Settings,
    Help,
    Back,
    Cancel,
    NextRound,
    Dismiss,
    Next,
    Previous,
    Enter,
    Toggle,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    NewLine,
    Edit(TextEdit),
}

impl Action {
    pub fn is_for_reader(self) -> bool {
        use Action::*;
        matches!(self, Find | FindNext | FindPrevious | RangeUp | RangeDown | RemoveNote)
            || matches!(self, NextHunk | PreviousHunk | NextFile | PreviousFile | NextNote | PreviousNote)
    }
}

pub struct Definition {
    pub action: Action,
    /// Its name in the `keys` setting.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub help: fn() -> &'static str,
}

const fn row(
    action: Action,
    name: &'static str,
    keys: &'static [&'static str],
    help: fn() -> &'static str,
) -> Definition {
    Definition { action, name, keys, help }
}

/// In the order of the help. The hints name the first of an action's keys that arrives, as `Keyboard` tells.
pub const ACTIONS: &[Definition] = &[
    row(Action::Send, "send", &["ctrl+s"], || t!("action-send")),
    row(Action::Recommend, "recommend", &["ctrl+r"], || t!("action-recommend")),
    row(Action::Note, "note", &["ctrl+n"], || t!("action-note")),
    row(Action::OptionNote, "optionNote", &["ctrl+o"], || t!("action-option-note")),
    row(Action::Explain, "explain", &["ctrl+e", "f3", "ctrl+\\"], || t!("action-explain")),
    row(Action::PasteImage, "pasteImage", &["ctrl+v", "alt+v"], || t!("action-paste-image")),
    row(Action::SelectAll, "selectAll", &["ctrl+a"], || t!("action-select-all")),
    row(Action::Jump, "jump", &["ctrl+k", "alt+j"], || t!("action-jump")),
    row(Action::MoveUp, "moveUp", &["shift+up", "alt+up"], || t!("action-move-up")),
    row(Action::MoveDown, "moveDown", &["shift+down", "alt+down"], || t!("action-move-down")),
    row(Action::Browser, "browser", &["f4", "alt+o"], || t!("action-browser")),
    row(Action::Read, "read", &["ctrl+f", "ctrl+l", "alt+r"], || t!("action-read")),
    row(Action::Find, "find", &["/"], || t!("action-find")),
    row(Action::FindNext, "findNext", &["n"], || t!("action-find-next")),
    row(Action::FindPrevious, "findPrevious", &["N"], || t!("action-find-previous")),
    row(Action::RangeDown, "rangeDown", &["shift+down", "alt+down"], || t!("action-range-down")),
    row(Action::RangeUp, "rangeUp", &["shift+up", "alt+up"], || t!("action-range-up")),
    row(Action::NextHunk, "nextHunk", &["]"], || t!("action-next-hunk")),
    row(Action::PreviousHunk, "previousHunk", &["["], || t!("action-previous-hunk")),
    row(Action::NextFile, "nextFile", &["}"], || t!("action-next-file")),
    row(Action::PreviousFile, "previousFile", &["{"], || t!("action-previous-file")),
    row(Action::NextNote, "nextNote", &[">"], || t!("action-next-note")),
    row(Action::PreviousNote, "previousNote", &["<"], || t!("action-previous-note")),
    row(Action::RemoveNote, "removeNote", &["ctrl+x", "delete"], || t!("action-remove-note")),
    row(Action::ScrollDown, "scrollDown", &["ctrl+d", "shift+down"], || t!("action-scroll-down")),
    row(Action::ScrollUp, "scrollUp", &["ctrl+u", "shift+up"], || t!("action-scroll-up")),
    row(Action::Collapse, "collapse", &["ctrl+t"], || t!("action-collapse")),
    row(Action::Chat, "chat", &["alt+c"], || t!("action-chat")),
    row(Action::Later, "later", &["f7", "alt+l", "ctrl+q", "ctrl+b"], || t!("action-later")),
    row(Action::Editor, "editor", &["ctrl+g", "alt+g"], || t!("action-editor")),
    row(Action::Restore, "restore", &["ctrl+l"], || t!("action-restore")),
    row(Action::Afresh, "afresh", &["ctrl+x"], || t!("action-afresh")),
    row(Action::Settings, "settings", &["f2"], || t!("action-settings")),
    row(Action::Help, "help", &["ctrl+p", "f1", "ctrl+/"], || t!("action-help")),
    row(Action::Back, "back", &["esc"], || t!("action-back")),
    row(Action::Cancel, "cancel", &["ctrl+c"], || t!("action-cancel")),
    row(Action::NextRound, "nextRound", &["f6", "alt+n", "ctrl+]"], || t!("action-next-round")),
    row(Action::Dismiss, "dismiss", &["ctrl+x", "delete"], || t!("action-dismiss")),
    row(Action::Next, "next", &["tab"], || t!("action-next")),
    row(Action::Previous, "previous", &["shift+tab"], || t!("action-previous")),
    row(Action::Enter, "enter", &["enter"], || t!("action-enter")),
    row(Action::Toggle, "toggle", &["space"], || t!("action-toggle")),
    row(Action::Up, "up", &["up"], || t!("action-up")),
    row(Action::Down, "down", &["down"], || t!("action-down")),
    row(Action::Left, "left", &["left"], || t!("action-left")),
    row(Action::Right, "right", &["right"], || t!("action-right")),
    row(Action::PageUp, "pageUp", &["pageup"], || t!("action-page-up")),
    row(Action::PageDown, "pageDown", &["pagedown"], || t!("action-page-down")),
    row(Action::First, "first", &["home"], || t!("action-first")),
    row(Action::Last, "last", &["end"], || t!("action-last")),
    row(Action::NewLine, "newLine", &["ctrl+j", "shift+enter", "alt+enter"], || t!("action-new-line")),
    row(Action::Edit(TextEdit::WordLeft), "wordLeft", &["alt+b", "alt+left", "ctrl+left"], || t!("action-word-left")),
    row(Action::Edit(TextEdit::WordRight), "wordRight", &["alt+f", "alt+right", "ctrl+right"], || {
        t!("action-word-right")
    }),
    row(Action::Edit(TextEdit::LineStart), "lineStart", &["home", "ctrl+a"], || t!("action-line-start")),
    row(Action::Edit(TextEdit::LineEnd), "lineEnd", &["end", "ctrl+e"], || t!("action-line-end")),
    row(Action::Edit(TextEdit::DeleteBack), "deleteBack", &["backspace"], || t!("action-delete-back")),
    row(Action::Edit(TextEdit::DeleteForward), "deleteForward", &["delete"], || t!("action-delete-forward")),
    row(Action::Edit(TextEdit::DeleteWord), "deleteWord", &["ctrl+w", "alt+backspace", "ctrl+backspace"], || {
        t!("action-delete-word")
    }),
    row(Action::Edit(TextEdit::DeleteToStart), "deleteToStart", &["ctrl+u"], || t!("action-delete-to-start")),
    row(Action::Edit(TextEdit::DeleteToEnd), "deleteToEnd", &["ctrl+k"], || t!("action-delete-to-end")),
    row(Action::Edit(TextEdit::Undo), "undo", &["ctrl+z"], || t!("action-undo")),
    row(Action::Edit(TextEdit::Redo), "redo", &["ctrl+y"], || t!("action-redo")),
];

#[derive(Debug, thiserror::Error)]
pub enum BindingError {
    #[error("keys.{0}: there is no such action; docs/keys.md lists them")]
    Action(String),
    #[error("keys.{0}: {1}")]
    Key(String, UnknownKey),
}

/// The keys in force. One key may have several actions; the first that can be done at that moment is meant.
pub struct KeyMap {
    bound: Vec<(Key, Action)>,
}

impl KeyMap {
    /// The host's keys come on top of the defaults, and the person's replace them. A binding of the person's that
    /// cannot be read is reported and changes nothing.
    pub fn new(host: &Bindings, own: &Bindings) -> (Self, Vec<BindingError>) {
        let defaults = ACTIONS.iter().flat_map(|row| row.keys.iter().map(|name| (name.parse(), row.action)));
        let mut bound: Vec<(Key, Action)> = defaults.filter_map(|(key, action)| Some((key.ok()?, action))).collect();
        // These can only be done now and then, so they go first on a key that they share.
        bound.sort_by_key(|(_, action)| !matches!(action, Action::Edit(_) | Action::Restore));

        for (name, keys) in host {
            let Some(action) = named(name) else { continue };
            for key in keys.iter().filter_map(|key| key.parse().ok()) {
                if !bound.contains(&(key, action)) {
                    bound.insert(0, (key, action));
                }
            }
        }

        let mut errors = Vec::new();
        let mut chosen = Vec::new();
        for (name, keys) in own {
            match (named(name), keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()) {
                (None, _) => errors.push(BindingError::Action(name.clone())),
                (_, Err(error)) => errors.push(BindingError::Key(name.clone(), error)),
                (Some(action), Ok(keys)) => {
                    bound.retain(|(_, other)| *other != action);
                    chosen.extend(keys.into_iter().map(|key| (key, action)));
                }
            }
        }
        chosen.extend(bound);
        (Self { bound: chosen }, errors)
    }

    pub fn actions(&self, key: Key) -> impl Iterator<Item = Action> {
        self.bound.iter().filter(move |(other, _)| *other == key).map(|(_, action)| *action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.bound.iter().filter(move |(_, other)| *other == action).map(|(key, _)| *key)
    }
}

fn named(name: &str) -> Option<Action> {
    ACTIONS.iter().find(|row| row.name == name).map(|row| row.action)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bindings(action: &str, keys: &[&str]) -> Bindings {
        Bindings::from([(action.to_owned(), keys.iter().map(|key| key.to_string()).collect())])
    }

    fn keys(map: &KeyMap, action: Action) -> Vec<String> {
        map.keys(action).map(|key| key.to_string()).collect()
    }

    #[test]
    fn every_default_is_a_key_and_only_the_reader_has_letters() {
        let (map, _) = KeyMap::new(&Bindings::new(), &Bindings::new());
        for row in ACTIONS {
            assert_eq!(keys(&map, row.action), row.keys);
            let has_letter = map.keys(row.action).any(|key| key.text().is_some_and(|text| text != ' '));
            assert!(!has_letter || row.action.is_for_reader());
        }
    }

    #[test]
    fn the_persons_keys_replace_the_defaults_and_the_hosts_add_to_them() {
        let (map, errors) = KeyMap::new(&bindings("up", &["ctrl+p", "up", "odd"]), &bindings("down", &["ctrl+n"]));
        assert!(errors.is_empty());
        assert_eq!(keys(&map, Action::Up), ["ctrl+p", "up"]);
        assert_eq!(keys(&map, Action::Down), ["ctrl+n"]);
        assert_eq!(map.actions("ctrl+n".parse().unwrap()).next(), Some(Action::Down));
    }

    #[test]
    fn a_bad_binding_is_named_and_leaves_the_default() {
        let mut own = bindings("send", &["ctlr+x"]);
        own.extend(bindings("fly", &["f5"]));
        let (map, errors) = KeyMap::new(&Bindings::new(), &own);
        assert_eq!(keys(&map, Action::Send), ["ctrl+s"]);
        assert!(errors[0].to_string().starts_with("keys.fly: there is no such action"));
        assert!(errors[1].to_string().starts_with("keys.send: \"ctlr+x\" is not a key"));
    }

    #[test]
    fn the_manual_lists_every_action_with_its_keys() {
        let line = |row: &Definition| format!("| `{}` | `{}` | {} |\n", row.name, row.keys.join("`, `"), (row.help)());
        let table: String = ACTIONS.iter().map(line).collect();
        let manual = include_str!("../../docs/keys.md").replace('\r', "");
        assert!(manual.contains(&format!("|---|---|---|\n{table}\n")), "docs/keys.md should hold:\n{table}");
    }
}
