//! What the page can report that the person did: `Edit` in `assets/connection.js`.

use serde::Deserialize;

use crate::form::{OptionIndex, QuestionIndex};

#[derive(Deserialize)]
pub struct PageEdit {
    /// Milliseconds on the tab's own clock.
    #[serde(default)]
    pub at: u64,
    /// The id of the element that had the focus, unless an earlier key may have moved the cursor from there.
    pub from: Option<String>,
    pub sight: Option<PageSight>,
    /// It has had to wait for a connection that had failed.
    #[serde(default)]
    pub late: bool,
    #[serde(flatten)]
    pub action: Action,
}

/// What the script has measured.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSight {
    /// The follow-ups that were not on the page.
    pub hidden: Vec<QuestionIndex>,
    /// The question that the other two facts are about. `None` is the foot of the form.
    pub question: Option<QuestionIndex>,
    pub hides_cursor: bool,
    pub file_scrolls: bool,
    /// The versions of the view and of the draft that were drawn.
    pub view: u64,
    pub draft: u64,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Arrive,
    Leave,
    Point,
    /// The person has moved the focus, by Tab or with the pointer.
    Focus {
        id: String,
    },
    Key {
        key: Key,
    },
    Type {
        text: String,
    },
    Paste {
        text: String,
    },
    /// `row` is the first of the table's rows that is in view.
    Jump {
        row: usize,
    },
    /// A field's new text, and the text that the page replaced with it.
    Write {
        id: String,
        text: String,
        was: String,
    },
    /// On an option, or a table's cell.
    Click {
        id: String,
    },
    /// On a button that the cursor stops at. It does what Enter does there.
    Press {
        id: String,
    },
    /// For the whole form.
    Recommend,
    Undo,
    /// "What the agent will get" has been opened or closed.
    Review {
        open: bool,
    },
    Restore,
    Dismiss,
    /// These two name a text that has given way to another.
    TakeText {
        text: String,
    },
    DropText {
        text: String,
    },
    #[serde(skip)]
    Attach {
        name: String,
        bytes: Vec<u8>,
    },
    Detach {
        text: String,
    },
    Send,
    Later,
    Explain,
    AskToCancel,
    Cancel,
    #[serde(untagged)]
    Question {
        question: QuestionIndex,
        #[serde(flatten)]
        action: QuestionAction,
    },
}

/// A key that acts where the cursor is.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Key {
    Enter,
    Erase,
    Back,
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
    /// Tab, which comes here only while the session guards keys.
    Next,
    Note,
    ShiftUp,
    ShiftDown,
    All,
    Recommend,
    Other,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum QuestionAction {
    FirstReading,
    SecondReading,
    All,
    Clear,
    Unpick {
        option: OptionIndex,
    },
    /// These two are for a table.
    Fill {
        option: OptionIndex,
    },
    Blank {
        row: usize,
    },
    /// These three move an option of a ranking.
    Up {
        option: OptionIndex,
    },
    Down {
        option: OptionIndex,
    },
    Drop {
        option: OptionIndex,
        onto: OptionIndex,
    },
    /// From the browser's calendar, in ISO 8601. It is empty when that was cleared.
    Date {
        text: String,
    },
    Fold {
        option: OptionIndex,
    },
    More,
    Retry,
}

impl PageEdit {
    /// A file comes in a request of its own, and no guard asks for its time.
    pub fn attach(name: String, bytes: Vec<u8>) -> Self {
        Self { at: 0, from: None, sight: None, late: false, action: Action::Attach { name, bytes } }
    }
}
