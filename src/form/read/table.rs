//! Reads a question that has rows.

use super::aliases as key;
use super::json::Value;
use super::lenient::{self, Object};
use super::meaning::{self, Meaning};
use super::names::Names;
use super::report::Report;
use super::{choice, labels, question, run_together};
use crate::form::{Form, Options, Table, TableRow, limits};

/// A number under `rows` is the height of a text area.
pub fn has_rows(object: &Object) -> bool {
    let is_height = |value: &Value| match value {
        Value::String(text) => text.trim().parse::<f64>().is_ok(),
        other => matches!(other, Value::Number(_) | Value::Bool(_)),
    };
    object.peek(key::ROWS).is_some_and(|value| !is_height(value))
}

pub fn read(object: &mut Object, is_confirm: bool, report: &mut Report) -> Table {
    let errors_before = report.error_count();
    let mut choice = choice::flat(object, "a question with rows", report);
    if choice.options.is_empty() && is_confirm {
        choice.options = Options::yes_and_no();
    }
    if choice.options.is_empty() && report.error_count() == errors_before {
        object.error(key::OPTIONS, r#"rows need options to pick from; send a list, or type: "confirm""#, report);
    } else if choice.options.len() > limits::TABLE_OPTIONS {
        let message = format!("a question with rows may have {} options; offer fewer", limits::TABLE_OPTIONS);
        object.error(key::OPTIONS, message, report);
    }
    // With no sound list to look in, a row's recommendation would only repeat the list's own error.
    if report.error_count() > errors_before {
        object.take(key::DEFAULT);
        object.take(key::ROWS);
        return Table { options: choice.options, default: None, rows: Vec::new() };
    }
    choice::count(object, &choice, false, report);
    choice::fill_default(object, &mut choice, None, report);
    let rows = rows(object, &Names::new(&choice.options), report);
    Table { default: choice.default.first().copied(), options: choice.options, rows }
}

fn rows(question: &mut Object, names: &Names, report: &mut Report) -> Vec<TableRow> {
    let errors_before = report.error_count();
    let items = match question.nested(key::ROWS, report) {
        Some(Value::String(text)) => run_together::parts(&text).into_iter().flatten().map(Value::String).collect(),
        Some(list) => lenient::entries_of(list, key::ROWS_WRAPPER),
        None => Vec::new(),
    };
    if items.is_empty() && report.error_count() == errors_before {
        question.error(key::ROWS, "send a list, with one item for each row", report);
    }
    if items.len() > limits::ROWS {
        let message = format!("{} rows are over the limit of {}; ask about fewer at a time", items.len(), limits::ROWS);
        question.error(key::ROWS, message, report);
        return Vec::new();
    }
    let list = question.path.key("rows");
    let read_one = |(position, item)| {
        let mut object =
            Object::item(item, key::ROW_LABEL, |keys| keys.contains(&"label"), list.item(position), report);
        let row = row(&mut object, names, report);
        object.finish(report);
        row
    };
    items.into_iter().enumerate().map(read_one).collect()
}

fn row(object: &mut Object, names: &Names, report: &mut Report) -> TableRow {
    let errors_before = report.error_count();
    let mut label = object.prose(key::ROW_LABEL, report);
    let mut description = lenient::trimmed(object.paragraphs(key::DESCRIPTION, report));
    let file = question::file(object, report);
    if label.is_empty() {
        label = if file.is_empty() { std::mem::take(&mut description) } else { file.clone() };
    }
    if label.is_empty() && report.error_count() == errors_before {
        object.error(key::ROW_LABEL, "missing or blank; send the text of the row", report);
    }
    object.adopt(key::RECOMMENDED, |name, _| meaning::of_key(name) == Some(Meaning::Recommended));
    TableRow {
        label: labels::on_one_line(label),
        description,
        preview: object.spaced_prose(key::PREVIEW, report),
        file,
        recommended: option_under(object, key::RECOMMENDED, names, report),
        default: option_under(object, key::ROW_DEFAULT, names, report),
    }
}

/// The position of the option that this entry of a row names. `false` names No, or where there is no such option, none.
fn option_under(object: &mut Object, key: key::Aliases, names: &Names, report: &mut Report) -> Option<usize> {
    let value = object.take(key)?;
    let is_false = value == Value::Bool(false);
    let found = match names.list(value).as_deref() {
        Some([name]) => names.find(name),
        _ => Err("send the label of one option".into()),
    };
    if let (Err(why), false) = (&found, is_false) {
        object.error(key, why, report);
    }
    found.ok()
}

/// Every row shows all the options and may be answered with any, so a small call could make a huge form.
pub fn check_size(form: &Form, most_repeated: usize, report: &mut Report) {
    let (mut cells, mut repeated) = (0, 0);
    for (position, question) in form.questions.iter().enumerate() {
        let Some(Table { options, rows, .. }) = question.table() else { continue };
        cells += rows.len() * options.len();
        repeated += rows.len() * options.iter().map(|option| option.label.len() + option.value.len()).sum::<usize>();
        let message = if cells > limits::TABLE_CELLS {
            format!("rows times options pass the limit of {} in a call; ask about fewer at a time", limits::TABLE_CELLS)
        } else if repeated > most_repeated {
            let limit = most_repeated / limits::MIB;
            format!("each row repeats the options, and here that passes the limit of {limit} MiB; shorten their labels")
        } else {
            continue;
        };
        return report.error(format_args!("questions[{position}].rows"), message);
    }
}
