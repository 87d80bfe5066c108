//! Reads a form as a round stores it: the clean call that `call.rs` writes, and nothing looser.
//!
//! The reader for models mends, drops and refuses by rules that change between releases. None of that may touch a form
//! that a draft already refers to.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::{
    Bounds, Choice, DateFormat, Expected, Field, Form, Input, Kind, Opt, OptionIndex, Options, Question, QuestionIndex,
    Renderer, Source, Table, TableRow, When,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredForm {
    #[serde(default)]
    title: String,
    #[serde(default)]
    context: String,
    renderer: Option<Renderer>,
    questions: Vec<StoredQuestion>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct StoredQuestion {
    id: String,
    header: String,
    question: String,
    description: String,
    file: String,
    #[serde(rename = "type")]
    kind: Option<StoredKind>,
    options: Vec<StoredOption>,
    rows: Vec<StoredRow>,
    source: Option<Box<Source>>,
    multi_select: bool,
    allow_other: bool,
    default: Option<StoredDefault>,
    placeholder: String,
    required: bool,
    min: Option<Value>,
    max: Option<Value>,
    date_format: String,
    when: Option<StoredWhen>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredKind {
    Text,
    Textarea,
    Number,
    Date,
    Confirm,
    Rank,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredDefault {
    One(String),
    Several(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredOption {
    label: String,
    value: String,
    description: String,
    preview: String,
    file: String,
    recommended: bool,
    parent: Option<String>,
    children: Vec<StoredOption>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredRow {
    label: String,
    description: String,
    preview: String,
    file: String,
    recommended: Option<String>,
    default: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredWhen {
    id: String,
    is: Vec<String>,
}

impl StoredForm {
    /// `None`, if its parts do not fit together.
    pub fn into_form(self) -> Option<Form> {
        let mut questions = Vec::new();
        for stored in self.questions {
            questions.push(stored.into_question(&questions)?);
        }
        let form = Form { title: self.title, context: self.context, renderer: self.renderer, questions };
        (!form.questions.is_empty()).then_some(form)
    }
}

impl StoredQuestion {
    fn into_question(mut self, earlier: &[Question]) -> Option<Question> {
        let kind = self.take_kind()?;
        let when = match self.when {
            Some(when) => Some(when.link(earlier)?),
            None => None,
        };
        let Self { id, header, question: text, description, file, placeholder, required, .. } = self;
        Some(Question { id, header, text, description, file, placeholder, required, when, kind })
    }

    fn take_kind(&mut self) -> Option<Kind> {
        let mut default = match self.default.take() {
            Some(StoredDefault::One(name)) => vec![name],
            Some(StoredDefault::Several(names)) => names,
            None => Vec::new(),
        };
        let count = || self.bounds(|bound| bound.as_u64()?.try_into().ok());
        let input = match self.kind {
            Some(StoredKind::Text) => Input::Text { multiline: false, length: count()? },
            Some(StoredKind::Textarea) => Input::Text { multiline: true, length: count()? },
            Some(StoredKind::Number) => Input::Number { range: self.bounds(Value::as_f64)? },
            Some(StoredKind::Date) => {
                let format = DateFormat::new(&self.date_format).ok()?;
                Input::Date { range: self.bounds(|bound| format.parse(bound.as_str()?))?, format }
            }
            Some(StoredKind::Confirm) => return self.choice(Options::yes_and_no(), default).map(Kind::Confirm),
            None if !self.rows.is_empty() => return self.table(default.pop()).map(Kind::Rows),
            None | Some(StoredKind::Rank) => {
                let count = count()?;
                let options = flatten(std::mem::take(&mut self.options))?;
                let choice = self.choice(options, default)?;
                return Some(match self.kind {
                    Some(_) => Kind::Rank(choice, count),
                    None if self.multi_select => Kind::Multi(choice, count),
                    None => Kind::Single(choice),
                });
            }
        };
        Some(Kind::Field(Field { default: default.pop().unwrap_or_default(), input }))
    }

    fn choice(&mut self, options: Options, names: Vec<String>) -> Option<Choice> {
        let mut choice =
            Choice { options, source: self.source.take(), allow_other: self.allow_other, default: Vec::new() };
        match &mut choice.source {
            Some(source) => source.default = names,
            None if names.is_empty() => {}
            None => {
                let positions = Positions::of(&choice.options);
                choice.default = names.iter().map(|name| positions.find(name)).collect::<Option<_>>()?;
            }
        }
        Some(choice)
    }

    fn table(&mut self, default: Option<String>) -> Option<Table> {
        let options = flatten(std::mem::take(&mut self.options)).filter(|options| !options.is_empty())?;
        let positions = Positions::of(&options);
        let find = |name: Option<String>| name.map_or(Some(None), |name| positions.find(&name).map(Some));
        let row = |StoredRow { label, description, preview, file, recommended, default }| {
            Some(TableRow {
                label,
                description,
                preview,
                file,
                recommended: find(recommended)?,
                default: find(default)?,
            })
        };
        let rows = std::mem::take(&mut self.rows).into_iter().map(row).collect::<Option<_>>()?;
        Some(Table { default: find(default)?, rows, options })
    }

    fn bounds<T>(&self, read: impl Fn(&Value) -> Option<T>) -> Option<Bounds<T>> {
        let read = |bound: &Option<Value>| bound.as_ref().map_or(Some(None), |bound| read(bound).map(Some));
        Some(Bounds { min: read(&self.min)?, max: read(&self.max)? })
    }
}

impl StoredWhen {
    fn link(self, earlier: &[Question]) -> Option<When> {
        let question = earlier.iter().position(|question| question.id == self.id)?;
        let choice = earlier[question].choice();
        let positions = Positions::of(earlier[question].options().map_or(&[], |options| options));
        let expected = |name: String| match (positions.find(&name), choice) {
            (Some(position), _) => Expected::Option(position),
            // The own answer is written as "other", or as a word for it that no option has.
            (None, Some(choice)) if choice.allow_other && (choice.source.is_none() || name == "other") => Expected::Own,
            (None, _) => Expected::Text(name),
        };
        Some(When { question: QuestionIndex(question), is: self.is.into_iter().map(expected).collect() })
    }
}

/// The options are in depth-first order already, either nested or each with the name of its parent.
fn flatten(stored: Vec<StoredOption>) -> Option<Options> {
    let (mut list, mut parents): (Vec<Opt>, Vec<_>) = Default::default();
    let mut stack: Vec<_> = stored.into_iter().rev().map(|option| (option, None)).collect();
    while let Some((option, parent)) = stack.pop() {
        let StoredOption { label, value, description, preview, file, recommended, parent: parent_name, children } =
            option;
        let position = list.len();
        stack.extend(children.into_iter().rev().map(|child| (child, Some(position))));
        parents.extend(parent_name.map(|name| (position, name)));
        list.push(Opt {
            index: OptionIndex::at(position),
            label,
            value,
            description,
            preview,
            file,
            recommended,
            parent,
            ..Opt::default()
        });
    }
    let positions = Positions::of(if parents.is_empty() { &[] } else { &list });
    let found =
        parents.iter().map(|(child, name)| Some((*child, positions.find(name).filter(|parent| parent < child)?)));
    for (child, parent) in found.collect::<Option<Vec<_>>>()? {
        list[child].parent = Some(parent);
    }
    for position in 0..list.len() {
        list[position].depth = list[position].parent.map_or(0, |parent| list[parent].depth + 1);
    }
    Some(Options::new(list))
}

/// A stored name is a value or label that only one option has, or else `string:` and a value.
struct Positions<'a> {
    values: HashMap<&'a str, usize>,
    labels: HashMap<&'a str, usize>,
}

impl<'a> Positions<'a> {
    fn of(options: &'a [Opt]) -> Self {
        let by = |name: fn(&'a Opt) -> &'a str| options.iter().map(name).zip(0..).collect();
        Self { values: by(|option| &option.value), labels: by(|option| &option.label) }
    }

    fn find(&self, name: &str) -> Option<usize> {
        let by_name = self.values.get(name).or_else(|| self.labels.get(name));
        by_name.or_else(|| self.values.get(name.strip_prefix("string:")?)).copied()
    }
}
