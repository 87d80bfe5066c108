//! A form written out as a clean call, which reads back as the same form.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::read::{LONGEST_NAME, Names};
use super::{Bounds, Expected, Field, Form, Input, Kind, Opt, Options, Question, Renderer, Source, Table};

/// A clean call: what `validate` makes of an untidy one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Form", optional_fields))]
pub struct Call<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    /// Markdown.
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    renderer: Option<Renderer>,
    /// False posts the questions: the agent goes on, and gets the answers later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<bool>,
    questions: Vec<CallQuestion<'a>>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Question", optional_fields))]
#[serde(rename_all = "camelCase")]
struct CallQuestion<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    header: Option<&'a str>,
    question: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    /// A text file to show, as in `src/db.ts` or `src/db.ts:40-62`.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    /// Absent for a choice.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = r#""text" | "textarea" | "number" | "date" | "confirm" | "rank""#))]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<CallOption<'a>>>"))]
    options: Option<CallOptions<'a>>,
    /// Each takes one of the options.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<CallRow<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    multi_select: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allow_other: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "string | string[]"))]
    default: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placeholder: Option<&'a str>,
    required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "number | string"))]
    min: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "number | string"))]
    max: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date_format: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<CallWhen<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Option", optional_fields))]
struct CallOption<'a> {
    label: &'a str,
    value: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preview: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recommended: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<String>,
    /// In place of `parent`, in a tree where a parent has no short name of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<CallOption<'a>>>"))]
    children: Option<Children<'a>>,
}

/// Each is made as it is written, since a list of thousands would otherwise be held twice.
struct CallOptions<'a>(&'a Options);

/// The options just below the one at this position, or at the top for none, each with its own `children`.
struct Children<'a>(&'a Options, Option<usize>);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TableRow", optional_fields))]
struct CallRow<'a> {
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preview: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    /// The value or label of an option.
    #[serde(skip_serializing_if = "Option::is_none")]
    recommended: Option<String>,
    /// In place of the question's.
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "When"))]
struct CallWhen<'a> {
    id: &'a str,
    is: Vec<String>,
}

impl Form {
    pub fn to_call(&self) -> Call<'_> {
        let names: Vec<_> = self.questions.iter().map(|q| q.options().map(|options| Names::new(options))).collect();
        let questions = self.questions.iter().zip(&names).map(|(question, own_names)| {
            let mut written = CallQuestion::common(question);
            match (&question.kind, own_names) {
                (Kind::Field(field), _) => written.add_field(field),
                (Kind::Rows(table), Some(names)) => written.add_table(table, names),
                (_, Some(names)) => written.add_choice(question, names),
                _ => {}
            }
            written.when = question.when.as_ref().map(|when| {
                let is = when.is.iter().filter_map(|expected| match expected {
                    Expected::Option(position) => names[when.question.0].as_ref()?.of(*position),
                    Expected::Own => names[when.question.0].as_ref()?.of_own_answer(),
                    Expected::Text(text) => Some(text.clone()),
                });
                CallWhen { id: &self.questions[when.question.0].id, is: is.collect() }
            });
            written
        });
        let (title, context) = (given(&self.title), given(&self.context));
        Call { title, context, renderer: self.renderer, wait: None, questions: questions.collect() }
    }
}

impl<'a> CallQuestion<'a> {
    fn common(question: &'a Question) -> Self {
        Self {
            id: &question.id,
            header: given(&question.header),
            question: &question.text,
            description: given(&question.description),
            file: given(&question.file),
            placeholder: given(&question.placeholder),
            required: question.required,
            ..Self::default()
        }
    }

    fn add_choice(&mut self, question: &'a Question, names: &Names) {
        let Some(choice) = question.choice() else { return };
        let mut default = match &choice.source {
            Some(source) => source.default.clone(),
            None => choice.default.iter().filter_map(|&position| names.of(position)).collect(),
        };
        let takes_several = matches!(question.kind, Kind::Multi(..) | Kind::Rank(..));
        self.default =
            if takes_several && !default.is_empty() { Some(default.into()) } else { default.pop().map(Value::from) };
        if let Kind::Confirm(_) = question.kind {
            self.kind = Some("confirm");
            return;
        }
        self.source = choice.source.as_deref();
        self.options = choice.source.is_none().then_some(CallOptions(&choice.options));
        self.add_bounds(question.pick_count().map(Value::from));
        if let Kind::Rank(..) = question.kind {
            self.kind = Some("rank");
            return;
        }
        self.multi_select = Some(takes_several);
        self.allow_other = Some(choice.allow_other);
    }

    fn add_table(&mut self, table: &'a Table, names: &Names) {
        let name = |position: Option<usize>| names.of(position?);
        let rows = table.rows.iter().map(|row| CallRow {
            label: &row.label,
            description: given(&row.description),
            preview: given(&row.preview),
            file: given(&row.file),
            recommended: name(row.recommended),
            default: name(row.default),
        });
        self.rows = Some(rows.collect());
        self.options = Some(CallOptions(&table.options));
        self.default = name(table.default).map(Value::from);
    }

    fn add_field(&mut self, field: &'a Field) {
        self.default = given(&field.default).map(Value::from);
        let (kind, bounds) = match &field.input {
            Input::Text { multiline, length } => {
                (if *multiline { "textarea" } else { "text" }, length.map(Value::from))
            }
            Input::Number { range } => ("number", range.map(Value::from)),
            Input::Date { format, range } => {
                self.date_format = Some(format.pattern());
                ("date", range.map(|date| format.print(date).into()))
            }
        };
        self.kind = Some(kind);
        self.add_bounds(bounds);
    }

    fn add_bounds(&mut self, bounds: Bounds<Value>) {
        (self.min, self.max) = (bounds.min, bounds.max);
    }
}

impl<'a> CallOption<'a> {
    fn new(option: &'a Opt) -> Self {
        Self {
            label: &option.label,
            value: &option.value,
            description: given(&option.description),
            preview: given(&option.preview),
            file: given(&option.file),
            recommended: option.recommended.then_some(true),
            parent: None,
            children: None,
        }
    }
}

impl Serialize for CallOptions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (options, names) = (self.0, Names::new(self.0));
        // Each child would repeat its parent's name.
        let is_usable = |name: String| name.len() <= LONGEST_NAME;
        let mut parents = (0..options.len()).filter(|&position| options.has_children(position));
        if options.is_tree() && parents.any(|parent| !names.of(parent).is_some_and(is_usable)) {
            return Children(options, None).serialize(serializer);
        }
        let parent = |option: &Opt| names.of(option.parent?);
        serializer
            .collect_seq(options.iter().map(|option| CallOption { parent: parent(option), ..CallOption::new(option) }))
    }
}

impl Serialize for Children<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(options, parent) = *self;
        let (first, depth) = parent.map_or((0, 0), |parent| (parent + 1, options[parent].depth + 1));
        let below = (first..options.len()).take_while(|&position| options[position].depth >= depth);
        serializer.collect_seq(below.filter(|&position| options[position].depth == depth).map(|position| CallOption {
            children: options.has_children(position).then_some(Children(options, Some(position))),
            ..CallOption::new(&options[position])
        }))
    }
}

fn given(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}
