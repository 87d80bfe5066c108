//! In words: what Enter will do, and what a line comes to.

use crate::form::{OptionIndex, Picking, QuestionIndex, one_line, shortened};
use crate::session::reading::{Picks, Reading, Words};
use crate::session::{Dialog, EnterAction, Intent, Line, Load, Session, Stop, Then};

const LONGEST_QUOTE: usize = 60;

/// For the hints: "pick and send".
pub fn enter(action: &EnterAction) -> &'static str {
    match action {
        EnterAction::Wait(_) => t!("hint-waits"),
        EnterAction::Pick(_, Then::Send) => t!("hint-pick-and-send"),
        EnterAction::Pick(_, Then::Next) => t!("hint-pick-and-go-on"),
        EnterAction::Pick(_, Then::NextRow) => t!("hint-pick"),
        EnterAction::Tick(_) => t!("hint-tick"),
        EnterAction::Rank(_) => t!("hint-rank"),
        EnterAction::UseFilter(Some(Then::Send)) => t!("hint-send-this-text"),
        EnterAction::UseFilter(_) => t!("hint-use-this-text"),
        EnterAction::GoOn(Then::Send) | EnterAction::Send => t!("hint-send"),
        EnterAction::GoOn(Then::Next) => t!("hint-go-on"),
        EnterAction::GoOn(Then::NextRow) => t!("hint-next-row"),
        EnterAction::NewLine => t!("hint-new-line"),
        EnterAction::LeaveField => t!("hint-done"),
        EnterAction::Load(Load::Agree | Load::Refuse) | EnterAction::Open(Dialog::Cancel | Dialog::Explain) => {
            t!("hint-choose")
        }
        EnterAction::Load(Load::Retry) => t!("hint-retry"),
        EnterAction::Load(Load::More) => t!("hint-load-more"),
        EnterAction::Change(_) => t!("hint-change"),
        EnterAction::ShowLines(..) => t!("hint-go-to-its-line"),
        EnterAction::RemoveImage(_) => t!("hint-remove"),
        EnterAction::CloseDialog => t!("hint-keep-answering"),
        EnterAction::Explain => t!("hint-ask"),
        EnterAction::Chat => t!("hint-send-so-far-and-chat"),
        EnterAction::Later => t!("hint-later"),
        EnterAction::Cancel => t!("hint-cancel"),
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
            Some(if then == Then::Send { t!("enter-sends") } else { t!("enter-goes-on") })
        }
        _ => None,
    }
}

/// The sentence that says what a second Enter will do.
pub fn what_enter_takes(session: &Session, enter: &Intent) -> String {
    // Where whole lines are typed, nothing is highlighted.
    let action = if matches!(enter, Intent::Line(_)) { EnterAction::GoOn(Then::Next) } else { session.enter_action() };
    match (&action, session.question()) {
        (EnterAction::Pick(option, _) | EnterAction::Tick(option) | EnterAction::Rank(option), Some(question)) => {
            t!("enter-again-to-take-label", label = quote(&label(session, question, *option)))
        }
        (EnterAction::GoOn(_), Some(question)) if session.draft().entry(question).has_answer() => {
            t!("enter-again-to-take-this-answer").into()
        }
        (EnterAction::NewLine, _) => t!("enter-again-to-start-new-line").into(),
        _ => t!("enter-again-to-go-on").into(),
    }
}

/// What the line comes to, or each of its two readings.
pub fn line(session: &Session, question: QuestionIndex, line: &Line) -> Vec<String> {
    match (line.readings(), line.reading()) {
        (Some(two), _) => two.iter().map(|it| reading(session, question, line, it)).collect(),
        (None, Some(Reading { words: Words::Note(_), .. })) => vec![t!("a-note").into()],
        (None, Some(Reading { words: Words::OwnAnswer(_), .. })) => vec![t!("your-own-answer").into()],
        (None, Some(sure)) => vec![reading(session, question, line, sure)],
        (None, None) => vec![t!("not-option").into()],
    }
}

fn reading(session: &Session, question: QuestionIndex, line: &Line, reading: &Reading) -> String {
    let labels =
        |options: &[OptionIndex]| options.iter().map(|it| label(session, question, *it)).collect::<Vec<_>>().join(", ");
    let is_ranking = session.form()[question].picking() == Picking::InOrder;
    let picks = match &reading.picks {
        Picks::Unchanged => String::new(),
        Picks::Add(option) => labels(&[*option]),
        Picks::Only(options) => t!("only-labels", labels = labels(options)),
        Picks::Toggle(options) => {
            let (removed, added) = toggled(line, options);
            let removed = (!removed.is_empty()).then(|| match labels(&removed) {
                labels if is_ranking => t!("take-out-labels", labels),
                labels => t!("untick-labels", labels),
            });
            let added = (!added.is_empty()).then(|| match labels(&added) {
                labels if is_ranking => t!("rank-labels", labels),
                labels => t!("tick-labels", labels),
            });
            removed
                .into_iter()
                .chain(added)
                .reduce(|all, more| format!("{all} · {more}"))
                .unwrap_or(t!("no-change").into())
        }
    };
    match (&reading.words, picks.is_empty()) {
        (Words::None, _) => picks,
        (Words::Note(note), false) => t!("picks-with-note", picks, note = quote(note)),
        (Words::Note(note), true) => t!("only-a-note", note = quote(note)),
        (Words::OwnAnswer(text), _) => t!("your-own-answer-text", text = quote(text)),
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
    let label = options.and_then(|options| Some(options[options.position_of(option)?].shown_label()));
    one_line(&shortened(label.unwrap_or_default(), LONGEST_QUOTE))
}

fn quote(text: &str) -> String {
    t!("quoted", text = one_line(&shortened(text, LONGEST_QUOTE)))
}
