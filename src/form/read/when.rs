//! Links each follow-up to the earlier question that it depends on.

use std::collections::HashSet;

use super::aliases as key;
use super::field::as_expected;
use super::json::Value;
use super::lenient::{Object, Path};
use super::names::Names;
use super::report::Report;
use crate::form::text::{one_line, quoted};
use crate::form::{Expected, Kind, Question, QuestionIndex, When};

/// `conditions` holds each question's `when`, as the call gave it.
pub fn link(questions: &mut [Question], conditions: Vec<Option<Value>>, list: Path, report: &mut Report) {
    let names: Vec<_> = questions.iter().map(|q| Names::new(q.options().map_or(&[], |options| options))).collect();
    let read_one = |(position, condition): (usize, Option<Value>)| {
        let question = list.item(position);
        let Value::Object(entries) = condition? else {
            report.error(question.key("when"), r#"send an object, as in {"id":"q1","is":["Yes"]}"#);
            return None;
        };
        let mut object = Object::new(entries, question.key("when"));
        let when = read(&mut object, &questions[..position], &names, report);
        object.finish(report);
        when
    };
    let linked: Vec<_> = conditions.into_iter().enumerate().map(read_one).collect();
    for (question, when) in questions.iter_mut().zip(linked) {
        question.when = when;
    }
}

/// In another letter case, an id must fit one question alone.
fn find(earlier: &[Question], id: &str) -> Option<usize> {
    let similar: Vec<_> = (0..earlier.len()).filter(|&at| earlier[at].id.eq_ignore_ascii_case(id)).collect();
    similar.iter().copied().find(|&at| similar.len() == 1 || earlier[at].id == id)
}

fn read(object: &mut Object, earlier: &[Question], names: &[Names], report: &mut Report) -> Option<When> {
    let id = one_line(&object.text(key::WHEN_ID, report));
    let Some(question) = find(earlier, &id) else {
        let message = format!(
            "{} is not the id of an earlier question; give that question an id, and send the same here",
            quoted(&id)
        );
        object.error(key::WHEN_ID, message, report);
        object.take(key::WHEN_IS);
        return None;
    };
    let names = &names[question];
    let mut given =
        object.convert(key::WHEN_IS, "a list of answers", report, |value| names.list(value)).unwrap_or_default();
    let mut seen = HashSet::new();
    given.retain(|name| seen.insert(name.clone()));
    let expect = |name: String, report: &Report| match &earlier[question].kind {
        Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) | Kind::Rank(choice, _) => match choice {
            _ if choice.allow_other && names.means_own_answer(&name, report) => Ok(Expected::Own),
            _ if choice.options.is_empty() => Ok(Expected::Text(name)),
            _ => names.find(&name).map(Expected::Option),
        },
        Kind::Rows(_) => names.find(&name).map(Expected::Option),
        Kind::Field(field) => as_expected(&field.input, name).map(Expected::Text),
    };
    let is = given
        .into_iter()
        .filter_map(|name| expect(name, report).map_err(|why| object.error(key::WHEN_IS, why, report)).ok());
    Some(When { question: QuestionIndex(question), is: is.collect() })
}
