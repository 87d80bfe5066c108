//! In words: what Enter will do, and what a line comes to.

use crate::form::{OptionIndex, Picking, QuestionIndex, one_line, shortened};
use crate::session::reading::{Picks, Reading, Words};
use crate::session::{Dialog, EnterAction, Intent, Line, Load, Session, Stop, Then};

const LONGEST_QUOTE: usize = 60;

/// For the hints: "pick and send".
pub fn enter(action: &EnterAction) -> &'static str {
    match action {
        EnterAction::Wait(_) => "waits",
        EnterAction::Pick(_, Then::Send) => "pick and send",
        EnterAction::Pick(_, Then::Next) => "pick and go on",
        EnterAction::Pick(_, Then::NextRow) => "pick",
        EnterAction::Tick(_) => "tick",
        EnterAction::Rank(_) => "rank",
        EnterAction::UseFilter(Some(Then::Send)) => "send this text",
        EnterAction::UseFilter(_) => "use this text",
        EnterAction::GoOn(Then::Send) | EnterAction::Send => "send",
        EnterAction::GoOn(Then::Next) => "go on",
        EnterAction::GoOn(Then::NextRow) => "next row",
        EnterAction::NewLine => "new line",
        EnterAction::LeaveField => "done",
        EnterAction::Load(Load::Agree | Load::Refuse) | EnterAction::Open(Dialog::Cancel | Dialog::Explain) => "choose",
        EnterAction::Load(Load::Retry) => "retry",
        EnterAction::Load(Load::More) => "load more",
        EnterAction::Change(_) => "change",
        EnterAction::ShowLines(..) => "go to its line",
        EnterAction::RemoveImage(_) => "remove",
        EnterAction::CloseDialog => "keep answering",
        EnterAction::Explain => "ask",
        EnterAction::Chat => "send so far, and chat",
        EnterAction::Later => "later",
        EnterAction::Cancel => "cancel",
    }
}

/// What stands beside the highlighted option or own answer, once the person has picked or typed it.
pub fn enter_beside_pick(session: &Session) -> Option<&'static str> {
    let entry = session.draft().entry(session.question()?);
    let is_theirs = match session.highlighted()? {
        Stop::Option(option) => entry.touched && entry.is_picked(option),
        _ => false,
    };
    match session.enter_action() {
        EnterAction::Pick(_, then) | EnterAction::GoOn(then) if is_theirs => {
            Some(if then == Then::Send { "Enter sends" } else { "Enter goes on" })
        }
        _ => None,
    }
}

/// What follows "Enter again to".
pub fn what_enter_takes(session: &Session, enter: &Intent) -> String {
    // Where whole lines are typed, nothing is highlighted.
    let action = if matches!(enter, Intent::Line(_)) { EnterAction::GoOn(Then::Next) } else { session.enter_action() };
    match (&action, session.question()) {
        (EnterAction::Pick(option, _) | EnterAction::Tick(option) | EnterAction::Rank(option), Some(question)) => {
            format!("take {}", quote(&label(session, question, *option)))
        }
        (EnterAction::GoOn(_), Some(question)) if session.draft().entry(question).has_answer() => {
            "take this answer".into()
        }
        (EnterAction::NewLine, _) => "start a new line".into(),
        _ => "go on".into(),
    }
}

/// What the line comes to, or each of its two readings.
pub fn line(session: &Session, question: QuestionIndex, line: &Line) -> Vec<String> {
    match (line.readings(), line.reading()) {
        (Some(two), _) => two.iter().map(|it| reading(session, question, line, it)).collect(),
        (None, Some(Reading { words: Words::Note(_), .. })) => vec!["A note".into()],
        (None, Some(Reading { words: Words::OwnAnswer(_), .. })) => vec!["Your own answer".into()],
        (None, Some(sure)) => vec![reading(session, question, line, sure)],
        (None, None) => vec!["Not an option".into()],
    }
}

fn reading(session: &Session, question: QuestionIndex, line: &Line, reading: &Reading) -> String {
    let labels =
        |options: &[OptionIndex]| options.iter().map(|it| label(session, question, *it)).collect::<Vec<_>>().join(", ");
    let is_ranking = session.form()[question].picking() == Picking::InOrder;
    let picks = match &reading.picks {
        Picks::Unchanged => String::new(),
        Picks::Add(option) => labels(&[*option]),
        Picks::Only(options) => format!("Only {}", labels(options)),
        Picks::Toggle(options) => {
            let (removed, added) = toggled(line, options);
            let removed = (!removed.is_empty())
                .then(|| format!("{} {}", if is_ranking { "Take out" } else { "Untick" }, labels(&removed)));
            let added =
                (!added.is_empty()).then(|| format!("{} {}", if is_ranking { "Rank" } else { "Tick" }, labels(&added)));
            removed.into_iter().chain(added).reduce(|all, more| format!("{all} · {more}")).unwrap_or("No change".into())
        }
    };
    match (&reading.words, picks.is_empty()) {
        (Words::None, _) => picks,
        (Words::Note(note), false) => format!("{picks}, with the note {}", quote(note)),
        (Words::Note(note), true) => format!("Only a note: {}", quote(note)),
        (Words::OwnAnswer(text), _) => format!("Your own answer: {}", quote(text)),
    }
}

/// The options that toggling these in turn takes out, and those that it puts in.
fn toggled(line: &Line, options: &[OptionIndex]) -> (Vec<OptionIndex>, Vec<OptionIndex>) {
    let mut flipped: Vec<OptionIndex> = Vec::new();
    for option in options {
        match flipped.iter().position(|other| other == option) {
            Some(position) => _ = flipped.remove(position),
            None => flipped.push(*option),
        }
    }
    flipped.into_iter().partition(|option| line.before().is_picked(*option))
}

fn label(session: &Session, question: QuestionIndex, option: OptionIndex) -> String {
    let options = session.list(question).map(|list| list.options()).or(session.form()[question].options());
    let label = options.and_then(|options| Some(&options[options.position_of(option)?].label));
    one_line(&shortened(label.map_or("", String::as_str), LONGEST_QUOTE))
}

fn quote(text: &str) -> String {
    format!("“{}”", one_line(&shortened(text, LONGEST_QUOTE)))
}
