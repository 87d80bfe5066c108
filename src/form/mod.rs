//! What is asked: the types of a form, reading one from an untidy call, the limits and the advertised tool.

mod call;
mod consent;
mod date;
mod field;
mod files;
mod index;
pub mod limits;
mod numeral;
mod options;
mod read;
mod source;
mod stored;
mod table;
mod text;
pub mod tool;

use serde::{Deserialize, Serialize};

pub use call::Call;
pub use consent::{consent_form, is_consent};
pub use date::DateFormat;
pub use field::{Bounds, Field, Input, ascii_twin, in_ascii, number, whole};
pub use files::{Excerpt, Files, ShownImage, bitmap_type};
pub use index::{OptionIndex, PerQuestion, QuestionIndex};
pub use options::{Opt, Options, PATH_SEPARATOR, Pick};
#[cfg(test)]
pub use read::read_value;
pub use read::{
    CallError, Invalid, Reading, WarnAt, check_size, from_json, label_as_read, read, repeated_label_bytes, same_name,
    without_lone_surrogates,
};
pub use source::{Method, Source};
pub use stored::StoredForm;
pub use table::{Table, TableRow};
pub use text::{
    after_backspace, appearance, clean, clean_paste, composed, composed_in_full_width, is_mark, one_line, quoted,
    shortened,
};

/// A call that has been read and found valid. In every text of a form, empty means absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    pub title: String,
    /// Markdown.
    pub context: String,
    pub renderer: Option<Renderer>,
    pub questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub id: String,
    pub header: String,
    /// The question itself, in Markdown.
    pub text: String,
    pub description: String,
    /// The name of a file to show: a path, with or without a range of lines.
    pub file: String,
    pub placeholder: String,
    pub required: bool,
    pub when: Option<When>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The options are Yes and No, and there is no own answer.
    Confirm(Choice),
    Single(Choice),
    /// With how many picks it takes. An own answer counts as one.
    Multi(Choice, Bounds<usize>),
    /// The picks keep the order in which the person puts them. The options are a flat list, and there is no own answer.
    Rank(Choice, Bounds<usize>),
    Rows(Table),
    Field(Field),
}

/// How a question's options are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picking {
    One,
    Several,
    InOrder,
    OnePerRow,
    /// The answer is typed.
    Nothing,
}

/// What a question offers to pick from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// Empty when the options come from `source`.
    pub options: Options,
    pub source: Option<Box<Source>>,
    pub allow_other: bool,
    /// Positions in `options` that are filled in at the start.
    pub default: Vec<usize>,
}

/// A follow-up's condition on an earlier question.
#[derive(Clone, Debug, PartialEq)]
pub struct When {
    pub question: QuestionIndex,
    /// One of these must have been answered. With none, any answer will do.
    pub is: Vec<Expected>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// The option at this position.
    Option(usize),
    /// The person's own answer, which a call names "Other".
    Own,
    /// A typed answer, or the value or label of a remote option.
    Text(String),
}

/// Where a form is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Renderer {
    #[default]
    Auto,
    Elicitation,
    Terminal,
    Web,
}

impl Renderer {
    pub const NAMES: &[&str] = &["auto", "elicitation", "terminal", "web"];
}

impl std::str::FromStr for Renderer {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.trim().to_lowercase().into())
            .map_err(|_| format!("{} is not a renderer; use one of {}", text::quoted(name), Self::NAMES.join(", ")))
    }
}

impl Form {
    /// One line that names the form in a list or a notification.
    pub fn summary(&self) -> String {
        let first = self.questions.first().map_or("", |question| &question.text);
        let first = text::with_ascii_entities_read(first);
        text::shortened(&one_line(if self.title.is_empty() { &first } else { &self.title }), 120)
    }

    pub fn indexes(&self) -> impl DoubleEndedIterator<Item = QuestionIndex> + use<> {
        (0..self.questions.len()).map(QuestionIndex)
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.questions.iter().filter_map(Question::choice)
    }

    /// The form without its sources' headers and cookies.
    pub fn without_secrets(&self) -> Self {
        let mut form = self.clone();
        for question in &mut form.questions {
            if let Kind::Single(Choice { source: Some(source), .. })
            | Kind::Multi(Choice { source: Some(source), .. }, _) = &mut question.kind
            {
                source.forget_secrets();
            }
        }
        form
    }
}

impl Question {
    pub fn choice(&self) -> Option<&Choice> {
        match &self.kind {
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) | Kind::Rank(choice, _) => {
                Some(choice)
            }
            Kind::Rows(_) | Kind::Field(_) => None,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Kind::Rows(table) = &self.kind { Some(table) } else { None }
    }

    pub fn field(&self) -> Option<&Field> {
        if let Kind::Field(field) = &self.kind { Some(field) } else { None }
    }

    /// The options that the call gave, to a choice or to a table.
    pub fn options(&self) -> Option<&Options> {
        self.choice().map(|choice| &choice.options).or(self.table().map(|table| &table.options))
    }

    pub fn has_default(&self) -> bool {
        match &self.kind {
            Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) | Kind::Rank(choice, _) => {
                !choice.default.is_empty() || choice.source.as_ref().is_some_and(|source| !source.default.is_empty())
            }
            Kind::Rows(table) => (0..table.rows.len()).any(|row| table.default_in(row).is_some()),
            Kind::Field(field) => !field.default.is_empty(),
        }
    }

    pub fn picking(&self) -> Picking {
        match self.kind {
            Kind::Confirm(_) | Kind::Single(_) => Picking::One,
            Kind::Multi(..) => Picking::Several,
            Kind::Rank(..) => Picking::InOrder,
            Kind::Rows(_) => Picking::OnePerRow,
            Kind::Field(_) => Picking::Nothing,
        }
    }

    /// How many picks a multi-select or a ranking takes. Other kinds have no such bounds.
    pub fn pick_count(&self) -> Bounds<usize> {
        if let Kind::Multi(_, count) | Kind::Rank(_, count) = self.kind { count } else { Bounds::default() }
    }

    pub fn is_textarea(&self) -> bool {
        self.field().is_some_and(|field| matches!(field.input, Input::Text { multiline: true, .. }))
    }
}

impl std::ops::Index<QuestionIndex> for Form {
    type Output = Question;

    fn index(&self, question: QuestionIndex) -> &Question {
        &self.questions[question.0]
    }
}
