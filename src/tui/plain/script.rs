//! What plain mode says about a question and its options, as unwrapped lines without symbols.

use crate::answer::{Draft, Entry};
use crate::form::{Kind, Options, Question};
use crate::markup;
use crate::tui::view::guide;

/// Wide enough that the terminal does the wrapping, which a screen reader can see through.
const UNWRAPPED: usize = 2000;

fn flat(lines: Vec<markup::Line>) -> String {
    let flat = lines.into_iter().map(|line| line.into_iter().map(|span| span.text).collect::<String>());
    flat.collect::<Vec<_>>().join("\n")
}

pub fn markdown(text: &str) -> String {
    flat(markup::lines(text, UNWRAPPED))
}

pub fn preview(text: &str) -> String {
    if text.is_empty() { "That option has no preview.".into() } else { flat(markup::preview_lines(text, UNWRAPPED)) }
}

pub fn heading(draft: &Draft, at: usize) -> [String; 3] {
    let question = &draft.form().questions[at];
    let (number, count) = (draft.asked().take_while(|other| *other <= at).count(), draft.asked().count());
    let place = if count > 1 { format!("Question {number} of {count}: ") } else { String::new() };
    [place + &markdown(&question.text), markdown(&question.description), guide(question)]
}

pub fn option(options: &Options, position: usize, entry: &Entry) -> String {
    let option = &options[position];
    let number = if options.numbered() { format!("{}. ", option.index) } else { "- ".into() };
    let marks = [
        (option.recommended, " (recommended)"),
        (entry.is_picked(option.index), " (picked)"),
        (!option.preview.is_empty(), " (has a preview)"),
    ];
    let marks: String = marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
    let description =
        Some(markdown(&option.description)).filter(|text| !text.is_empty()).map(|text| format!(": {text}"));
    format!("{number}{}{marks}{}", options.pick(position).label, description.unwrap_or_default())
}

/// How to answer.
pub fn invitation(question: &Question, options: &Options, entry: &Entry) -> String {
    let how = match &question.kind {
        Kind::Field(_) if question.is_textarea() => "Type your answer, then a line with only a full stop.".to_owned(),
        Kind::Field(_) => "Type your answer.".into(),
        Kind::Confirm(choice) | Kind::Single(choice) | Kind::Multi(choice, _) => {
            let what = match (options.numbered(), question.is_multi()) {
                (true, false) => "a number",
                (true, true) => "the numbers",
                (false, false) => "an option's name",
                (false, true) => "the options' names, with commas between them",
            };
            format!("Type {what}{}.", if choice.allow_other { ", or your own answer" } else { "" })
        }
    };
    match entry.text.as_str() {
        _ if question.is_textarea() && entry.has_answer() => format!("So far: {}\n{how}", entry.text),
        _ if !entry.has_answer() => how,
        "" => format!("{how} Enter keeps what is picked."),
        text => format!("{how} Enter keeps: {text}"),
    }
}
