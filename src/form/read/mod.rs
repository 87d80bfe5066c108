//! Reads a call, however untidy, into a form. The loose JSON shape ends here.

mod aliases;
mod choice;
mod entities;
mod escapes;
mod field;
mod fillers;
mod json;
mod labels;
mod leaks;
mod lenient;
mod meaning;
mod names;
mod options;
mod pointing;
mod question;
mod report;
mod run_together;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod unknown;
mod when;

use std::collections::HashSet;

use self::aliases as key;
pub use self::aliases::same_name;
use self::json::Value;
pub use self::json::{from_json, without_lone_surrogates};
pub use self::labels::label_as_read;
use self::lenient::{Object, Path};
pub(super) use self::names::{LONGEST_NAME, Names};
use self::report::Report;
pub use self::report::{CallError, Invalid};
use super::text::quoted;
use super::{Files, Form, Kind, Opt, PATH_SEPARATOR, Question, limits};

const EXAMPLE: &str = r#"{"questions":[{"question":"Which one?","options":[{"label":"A"},{"label":"B"}]}]}"#;

/// The counts from which the model is told that a form is long. 0 is never.
#[derive(Clone, Copy, Debug, Default)]
pub struct WarnAt {
    pub options: usize,
    pub questions: usize,
}

#[derive(Debug)]
pub struct Reading {
    pub form: Form,
    /// For the model, after the answers.
    pub warnings: Vec<String>,
    /// Empty until `files::load` has read those that the form names.
    pub files: Files,
    /// False if the agent goes on without the answer.
    pub waits: bool,
    /// Whether the caller reads the answer's value alone. No call can say so.
    pub is_value_only: bool,
}

/// Refuses a call of this many bytes, if it is too large.
pub fn check_size(bytes: usize) -> Result<(), Invalid> {
    let refusal = || format!("larger than the limit of {} MiB; send less", limits::CALL_BYTES / limits::MIB);
    if bytes > limits::CALL_BYTES { Err(Invalid::at("call", refusal())) } else { Ok(()) }
}

/// Reads a call from its JSON text.
pub fn read(json: &str, warn_at: WarnAt) -> Result<Reading, Invalid> {
    check_size(json.len())?;
    let call = json::parse(json).map_err(|why| Invalid::at("call", format!("{why}; send, for example, {EXAMPLE}")))?;
    read_within(call, warn_at, limits::QUESTIONS, limits::PATH_BYTES.max(4 * json.len()))
}

/// Reads a call whose size needs no check, because it is a test's own.
#[cfg(test)]
pub fn read_value(call: serde_json::Value, warn_at: WarnAt) -> Result<Reading, Invalid> {
    let call: Value = serde_json::from_value(call).map_err(|error| Invalid::at("call", error.to_string()))?;
    read_within(call, warn_at, usize::MAX, usize::MAX)
}

fn read_within(call: Value, warn_at: WarnAt, most_questions: usize, most_repeated: usize) -> Result<Reading, Invalid> {
    let mut call = unwrap_call(call).map_err(|message| Invalid::at("call", message))?;
    let mut report = Report::default();
    let is_later = call.flag(key::LATER, &mut report).unwrap_or(false);
    let waits = call.flag(key::WAIT, &mut report).unwrap_or(true) && !is_later;
    let form = form(&mut call, most_questions, &mut report);
    call.finish(&mut report);
    check_paths(&form, most_repeated, &mut report);
    table::check_size(&form, most_repeated, &mut report);
    warn_of_length(&form, warn_at, &mut report);
    pointing::warn(&form, &mut report);
    Ok(Reading { form, warnings: report.finish()?, files: Files::default(), waits, is_value_only: false })
}

fn unwrap_call(mut call: Value) -> Result<Object<'static>, String> {
    loop {
        call = match lenient::unwrap_json(call)? {
            Value::Object(mut entries) if entries.len() == 1 && key::is_among(&entries[0].0, &[key::CALL_WRAPPER]) => {
                entries.remove(0).1
            }
            Value::Object(entries) => return Ok(Object::new(entries, Path::Root)),
            questions @ (Value::Array(_) | Value::String(_)) => {
                return Ok(Object::of(key::QUESTIONS, questions, Path::Root));
            }
            _ => return Ok(Object::of(key::QUESTIONS, Value::Null, Path::Root)),
        };
    }
}

/// The items of the call's list of questions. Where a whole call stands in place of the list, its other entries join `call`.
fn take_questions(call: &mut Object, report: &mut Report) -> Vec<Value> {
    let mut items = Vec::new();
    if let Some(list) = call.nested(key::QUESTIONS, report) {
        items = lenient::entries_of(list, key::QUESTIONS_WRAPPER);
    }
    let [only] = &mut items[..] else { return items };
    let mut decoded = only.as_str().and_then(lenient::decode).and_then(Result::ok);
    match decoded.as_mut().unwrap_or(only) {
        Value::Object(entries) if entries.iter().any(|(name, _)| key::is_among(name, &[key::QUESTIONS])) => {
            let mut inner = Object::new(std::mem::take(entries), Path::Root);
            let list = inner.nested(key::QUESTIONS, report);
            call.inherit(&mut inner);
            list.map(|list| lenient::entries_of(list, key::QUESTIONS_WRAPPER)).unwrap_or_else(|| vec![Value::Null])
        }
        _ => items,
    }
}

fn form(call: &mut Object, most_questions: usize, report: &mut Report) -> Form {
    call.rename_if(key::QUESTION, key::QUESTIONS, lenient::holds_objects);
    let listed = call.has(key::QUESTIONS);
    let mut items = take_questions(call, report);
    let list_is_broken = report.error_count() > 0;
    // Beside a lone question with no other text, `title` is the question.
    let title = if listed || call.has(key::QUESTION) { call.prose(key::TITLE, report) } else { String::new() };
    let context = call.paragraphs(if listed { key::INTRODUCTION } else { key::CONTEXT }, report);
    let renderer = Some(call.text(key::RENDERER, report)).filter(|name| !name.is_empty());
    let renderer =
        renderer.and_then(|name| name.parse().map_err(|why: String| call.error(key::RENDERER, why, report)).ok());
    let base_url = call.text(key::BASE_URL, report);

    if !listed && [key::QUESTION, key::HEADER, key::OPTIONS].iter().any(|key| call.has(key)) {
        items.push(Value::Null);
    }
    if items.is_empty() && !list_is_broken {
        call.error(key::QUESTIONS, format!("send at least one question, as in {EXAMPLE}"), report);
    }
    let mut questions = Vec::new();
    if items.len() > most_questions {
        let message =
            format!("{} questions are over the limit of {}; ask fewer at a time", items.len(), limits::QUESTIONS);
        call.error(key::QUESTIONS, message, report);
    } else {
        questions = read_questions(items, call, &base_url, report);
    }
    Form { title, context, renderer, questions }
}

fn read_questions(items: Vec<Value>, call: &mut Object, base_url: &str, report: &mut Report) -> Vec<Question> {
    let list = Path::Root.key("questions");
    let lone = items.len() == 1;
    let mut questions = Vec::new();
    let mut conditions = Vec::new();
    for (position, item) in items.into_iter().enumerate() {
        let keys_fit =
            |keys: &[&str]| keys.iter().any(|it| key::is_among(it, &[key::QUESTION, key::HEADER, key::OPTIONS]));
        let mut object = Object::item(item, key::QUESTION, keys_fit, list.item(position), report);
        if lone {
            object.inherit(call);
        }
        object.drop_if(key::WHEN, fillers::is_empty);
        conditions.push(object.nested(key::WHEN, report));
        questions.push(question::read(&mut object, base_url, report));
        object.finish(report);
    }
    assign_ids(&mut questions, list, report);
    when::link(&mut questions, conditions, list, report);
    questions
}

fn assign_ids(questions: &mut [Question], list: Path, report: &mut Report) {
    let mut taken = HashSet::new();
    for (position, Question { id, .. }) in questions.iter().enumerate() {
        if !id.is_empty() && !taken.insert(id.clone()) {
            report.error(
                list.item(position).key("id"),
                format!("duplicate id {}; give each question its own", quoted(id)),
            );
        }
    }
    for (question, number) in questions.iter_mut().zip(1..).filter(|(question, _)| question.id.is_empty()) {
        question.id = format!("q{number}");
        while taken.contains(&question.id) {
            question.id.push('_');
        }
    }
}

fn check_paths(form: &Form, most_repeated: usize, report: &mut Report) {
    let mut repeated = 0;
    for (position, question) in form.questions.iter().enumerate() {
        repeated += question.choice().map_or(0, |choice| repeated_label_bytes(&choice.options));
        if repeated > most_repeated {
            let message = format!(
                "each option's path repeats its parents' labels, and here that passes the limit of {} MiB; shorten the \
                 labels of parents, and put the rest in their description",
                most_repeated / limits::MIB
            );
            return report.error(format_args!("questions[{position}].options"), message);
        }
    }
}

/// How many bytes of parents' labels the paths of these options repeat. They are in depth-first order.
pub fn repeated_label_bytes(options: &[Opt]) -> usize {
    // For each level down to the current option, the length of the path that stands before its label.
    let mut prefixes = vec![0];
    let mut total = 0;
    for option in options {
        let prefix = prefixes[option.depth];
        prefixes.truncate(option.depth + 1);
        prefixes.push(prefix + option.label.len() + PATH_SEPARATOR.len());
        total += prefix;
    }
    total
}

fn warn_of_length(form: &Form, at: WarnAt, report: &mut Report) {
    let reached = |count: usize, threshold: usize| threshold > 0 && count >= threshold;
    for (position, question) in form.questions.iter().enumerate() {
        let count = question
            .choice()
            .filter(|_| !matches!(question.kind, Kind::Confirm(_)))
            .map_or(0, |choice| choice.options.len());
        if reached(count, at.options) {
            report.warn(
                format_args!("questions[{position}]"),
                format_args!("{count} options; keep every real one, and if they are hard to weigh, group them or mark your recommendation"),
            );
        }
    }
    let count = form.questions.len();
    if reached(count, at.questions) {
        report.warn("questions", format_args!("{count} questions; fewer at a time get better answers"));
    }
}
