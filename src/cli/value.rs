//! `confirm`, `choose` and `input`: one question for a script, and only its value on stdout.
//!
//! Their words are text, so the form is built here. The reader of calls would mend an option such as "Other".

use std::io::IsTerminal;
use std::path::Path;

use clap::builder::BoolishValueParser;
use indexmap::IndexSet;
use tokio_util::sync::CancellationToken;

use super::Failure;
use super::ask::{deliver, local, read_text};
use crate::answer::{Answer, AnswerState, Outcome, Status};
use crate::ask::Platform;
use crate::form::{self, Bounds, Choice, Field, Form, Kind, Opt, OptionIndex, Options, Question, Reading, Renderer};
use crate::form::{clean, clean_paste, limits, quoted};
use crate::{files, markup, stdio};

/// The exit codes that gum has, so that a script can tell these from a No.
const CANCELLED: u8 = 130;
const TIMED_OUT: u8 = 124;

#[derive(clap::Args)]
struct Common {
    /// The question
    text: String,
    /// Show a text file or a diff under the question: PATH or PATH:10-20
    #[arg(long, value_name = "PATH")]
    file: Option<String>,
    /// Give up after this long without activity. That never takes the default
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<f64>,
    /// Where the form opens: auto, terminal (a new pane or window) or web
    #[arg(long)]
    renderer: Option<Renderer>,
}

#[derive(clap::Args)]
pub struct Confirm {
    #[command(flatten)]
    common: Common,
    /// The answer that is filled in
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    default: Option<bool>,
}

#[derive(clap::Args)]
pub struct Choose {
    #[command(flatten)]
    common: Common,
    /// With none, each line of stdin is one
    #[arg(allow_negative_numbers = true)]
    options: Vec<String>,
    /// Take any number of the options
    #[arg(long)]
    multi: bool,
    /// An option that is picked at the start. With --multi it may be given several times
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    default: Vec<String>,
}

#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    common: Common,
    /// The text that is filled in
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    default: Option<String>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = form::number(text.strip_suffix('s').unwrap_or(text));
    seconds.filter(|seconds| *seconds >= 0.0).ok_or("give a number of seconds, or 0 for no limit")
}

pub async fn confirm(Confirm { common, default }: Confirm, platform: Platform) -> Result<u8, Failure> {
    let default = default.map(|is_yes| usize::from(!is_yes)).into_iter().collect();
    let kind = Kind::Confirm(Choice { options: Options::yes_and_no(), default, ..Choice::default() });
    ask(common, kind, platform, |answer| answer.selected.iter().map(|pick| pick.value.clone()).collect()).await
}

pub async fn input(Input { common, default }: Input, platform: Platform) -> Result<u8, Failure> {
    let default = clean_paste(&default.unwrap_or_default());
    let input = form::Input::Text { multiline: default.contains('\n'), length: Bounds::default() };
    // A pasted line brings its line end with it.
    let value = |answer: &Answer| answer.text.iter().map(|text| text.trim_end_matches('\n').to_owned()).collect();
    ask(common, Kind::Field(Field { default, input }), platform, value).await
}

pub async fn choose(Choose { common, options, multi, default }: Choose, platform: Platform) -> Result<u8, Failure> {
    let values = values(options)?;
    if default.len() > 1 && !multi {
        return Err(Failure::bad_input("there can be only one --default without --multi"));
    }
    let position = |value: &String| {
        let missing = || Failure::bad_input(format!("the default {} is not one of the options", quoted(value)));
        values.get_index_of(value).ok_or_else(missing)
    };
    let default = default.iter().collect::<IndexSet<_>>().into_iter().map(position).collect::<Result<_, _>>()?;
    let option = |(position, value): (usize, &String)| {
        let label = label(value);
        Opt { index: OptionIndex::at(position), value: label.clone(), label, ..Opt::default() }
    };
    let options = Options::new(values.iter().enumerate().map(option).collect());
    let choice = Choice { options, default, ..Choice::default() };
    let kind = if multi { Kind::Multi(choice, Bounds::default()) } else { Kind::Single(choice) };
    let picked = |answer: &Answer| answer.selected.iter().map(|pick| values[pick.index.0 - 1].clone()).collect();
    ask(common, kind, platform, picked).await
}

/// The options as they were given, without blank ones and repeats.
fn values(mut given: Vec<String>) -> Result<IndexSet<String>, Failure> {
    if given.is_empty() && !std::io::stdin().is_terminal() {
        let text = read_text(Path::new("-")).map_err(|error| Failure::bad_input(format!("stdin: {error}")))?;
        given = text.lines().map(String::from).collect();
    }
    if let Some(value) = given.iter().find(|value| value.contains('\n')) {
        let message = format!("the option {} has several lines; pipe a list to stdin instead", quoted(value));
        return Err(Failure::bad_input(message));
    }
    let values: IndexSet<_> = given.into_iter().filter(|value| !value.trim().is_empty()).collect();
    match values.len() {
        0 => Err(Failure::bad_input("there are no options; give them after the question, or one to a line on stdin")),
        1..=limits::OPTIONS => Ok(values),
        count => Err(Failure::bad_input(format!("{count} options are over the limit of {}", limits::OPTIONS))),
    }
}

/// The value is printed as it was given, so whatever of it could not be seen is spelt out, in quotes.
fn label(value: &str) -> String {
    let can_be_seen = clean(value) == value && value.trim() == value && !value.contains('\t');
    if can_be_seen { value.to_owned() } else { clean(&format!("{value:?}")).into_owned() }
}

async fn ask(
    Common { text, file, timeout, renderer }: Common,
    kind: Kind,
    platform: Platform,
    values_of: impl FnOnce(&Answer) -> Vec<String>,
) -> Result<u8, Failure> {
    let is_confirm = matches!(kind, Kind::Confirm(_));
    let reading = reading(&text, file.unwrap_or_default(), kind)?;
    let mut settings = super::settings();
    settings.timeout_seconds = timeout.or(settings.timeout_seconds);
    let received = local(renderer, settings, platform).ask(reading, &CancellationToken::new()).await;
    let received = received.ok_or_else(|| Failure::new("aborted"))?;
    // A reason for cancelling or for asking nobody, or a note that was restored from an agent's round.
    received.outcome.notes().for_each(stdio::complain);
    match &received.outcome {
        Outcome { status: Status::Answered, answers, .. } if answers[0].state != AnswerState::Blank => {
            let text = values_of(&answers[0]).join("\n");
            let code = u8::from(is_confirm && answers[0].selected.iter().any(|pick| pick.index != OptionIndex::YES));
            deliver(received, &text).map(|()| code)
        }
        _ => Ok(match received.confirm().status {
            Status::Cancelled => CANCELLED,
            Status::Timeout => TIMED_OUT,
            Status::Answered | Status::Explain | Status::Chat | Status::Unavailable => 1,
        }),
    }
}

fn reading(text: &str, file: String, kind: Kind) -> Result<Reading, Failure> {
    let text = clean(text);
    if text.trim().is_empty() {
        return Err(Failure::bad_input("the question is empty"));
    }
    let question = Question {
        id: "q1".into(),
        header: String::new(),
        text: markup::escaped(text.trim()),
        description: String::new(),
        file,
        placeholder: String::new(),
        required: false,
        when: None,
        kind,
    };
    let form = Form { questions: vec![question], ..Form::default() };
    let files = files::load(&form, &std::env::current_dir().unwrap_or_default()).map_err(|invalid| {
        Failure::bad_input(invalid.0.iter().map(|error| format!("--file {}", error.message)).collect::<String>())
    })?;
    Ok(Reading { form, warnings: Vec::new(), files, waits: true, is_value_only: true })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_question_is_shown_and_summarised_with_every_character(text in "[ -/:-@\\[-`{-~a1\n]{0,30}[a-z]") {
            let kind = Kind::Confirm(Choice { options: Options::yes_and_no(), ..Choice::default() });
            let Ok(Reading { form, .. }) = reading(&text, String::new(), kind) else { panic!("it was refused") };
            let shown = crate::session::review::without_markdown(&form.questions[0].text);
            prop_assert_eq!(shown, form::one_line(&text));
            prop_assert_eq!(form.summary(), form::one_line(&text));
        }
    }
}
