//! A form's parts as unwrapped text without symbols, which a screen reader or a host's dialog can take.

use crate::answer::Entry;
use crate::form::{Form, QuestionIndex};
use crate::markup;
use crate::session::{OptionList, Session, review, wording};
use crate::source::Status;

/// Wide enough that the terminal does the wrapping, which a screen reader can see through.
const UNWRAPPED: usize = 2000;

fn flat(lines: Vec<markup::Line>) -> String {
    let flat = lines.into_iter().map(|line| line.into_iter().map(|span| span.text).collect::<String>());
    flat.collect::<Vec<_>>().join("\n")
}

fn markdown(text: &str) -> String {
    flat(markup::lines(text, UNWRAPPED))
}

pub fn preview(text: &str) -> String {
    flat(markup::preview_lines(text, UNWRAPPED))
}

pub fn introduction(form: &Form) -> Vec<String> {
    vec![form.title.clone(), markdown(&form.context)]
}

pub fn heading(form: &Form, index: QuestionIndex) -> Vec<String> {
    let question = &form[index];
    let place = wording::place(form, index).map(|place| format!("Question {place}: ")).unwrap_or_default();
    vec![place + &markdown(&question.text), markdown(&question.description), wording::guide(question)]
}

/// "2. Web > Shop (recommended): The storefront". `marks` follow the label.
pub fn option(list: &OptionList, position: usize, marks: &str) -> String {
    let option = &list.options()[position];
    let number = if list.is_long() || list.is_numbered() { format!("{}. ", option.index) } else { "- ".into() };
    let badge = if option.recommended { " (recommended)" } else { "" };
    let description = if list.remote().is_some() { option.description.clone() } else { markdown(&option.description) };
    let colon = if description.is_empty() { "" } else { ": " };
    format!("{number}{}{badge}{marks}{colon}{description}", list.options().pick(position).label)
}

/// The positions to list. Nothing folds here, so without a filter that is every option.
pub fn listed(list: &OptionList) -> Vec<usize> {
    if list.is_filtered() { list.rows().to_vec() } else { (0..list.options().len()).collect() }
}

/// What has to be said before the options: the request to agree to, a failure, or the filter in force.
pub fn list_state(list: &OptionList, entry: &Entry) -> Vec<String> {
    let consent = list.consent().map(|consent| {
        let facts = consent.facts.iter().map(|(name, fact)| format!("\n{name}: {fact}"));
        std::iter::once(consent.question.clone()).chain(facts).collect()
    });
    let failure = if let Some(Status::Failed(failure)) = list.status() { Some(failure.to_string()) } else { None };
    let filter = list.is_filtered().then(|| match list.rows() {
        [] => format!("No option matches: {}", entry.filter),
        _ => format!("These match: {}", entry.filter),
    });
    [consent, failure, filter].into_iter().flatten().collect()
}

pub fn review(session: &Session) -> String {
    let row = |question: QuestionIndex| {
        let problem = session.obstacle(question).map(|problem| format!("\n  {problem}")).unwrap_or_default();
        format!("Q{} {}{problem}", question.number(), review::Row::of(session.draft(), question).in_words())
    };
    let closing = review::closing_lines(&session.draft().preview());
    session.draft().asked().map(row).chain(closing).collect::<Vec<_>>().join("\n")
}
