//! How each kind of client draws a form, and what it does to the reply.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub drawing: Drawing,
    pub entries: Entries,
    pub arrays: bool,
    /// Whether a text field starts with its `default`.
    pub fills_in_text: bool,
    /// Whether the message and the titles are drawn as Markdown.
    pub draws_markdown: bool,
    /// Whether the form stands in a side bar.
    pub is_narrow: bool,
    /// Whether the chat keeps only the title of a field that was answered, and not the message.
    pub keeps_only_titles: bool,
    /// Whether a form that the person leaves, by writing in the chat, comes back accepted.
    pub accepts_when_left: bool,
    /// Whether the form stays on show, and can still be sent, after its request is cancelled.
    pub ignores_cancellation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawing {
    /// All fields in one list, as far as is known.
    List,
    /// One list above an Accept button, in which every text is cut to a line.
    CutList,
    /// One field to a screen.
    Screens,
}

/// How the entries of a list are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entries {
    /// `oneOf`, with a title for each value.
    Titled,
    /// `enum` and `enumNames`, for clients before 2025-11-25.
    Named,
    /// `enum` alone, with the titles as values, for a client that would draw both.
    Bare,
}

impl Dialect {
    pub const COMMON: Self = Self {
        drawing: Drawing::List,
        entries: Entries::Titled,
        arrays: true,
        fills_in_text: true,
        draws_markdown: false,
        is_narrow: false,
        keeps_only_titles: false,
        accepts_when_left: false,
        ignores_cancellation: false,
    };

    pub const CLAUDE_CODE: Self = Self { drawing: Drawing::CutList, ..Self::COMMON };

    /// One array would lose it the whole form.
    pub const CODEX: Self = Self { drawing: Drawing::Screens, arrays: false, fills_in_text: false, ..Self::COMMON };

    pub const COPILOT_CLI: Self = Self { drawing: Drawing::Screens, ..Self::COMMON };

    pub const VS_CODE: Self = Self {
        drawing: Drawing::Screens,
        entries: Entries::Bare,
        draws_markdown: true,
        is_narrow: true,
        keeps_only_titles: true,
        accepts_when_left: true,
        ignores_cancellation: true,
        ..Self::COMMON
    };

    /// Without what the protocol gained in 2025-11-25: titled entries, arrays and defaults.
    pub fn for_older_protocol(self) -> Self {
        let entries = if self.entries == Entries::Titled { Entries::Named } else { self.entries };
        Self { entries, arrays: false, fills_in_text: false, ..self }
    }

    pub fn cuts_text(self) -> bool {
        self.drawing == Drawing::CutList
    }

    pub fn has_screens(self) -> bool {
        self.drawing == Drawing::Screens
    }
}
