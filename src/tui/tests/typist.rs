//! A simulated typist: no option is picked unless it was named or highlighted, and nothing typed is lost.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::form::{Options, QuestionIndex, ascii_twin};
use crate::session::review;

const LABELS: &[&str] = &[
    "SQLite",
    "Postgres",
    "No",
    "16 GB",
    "128 GB",
    "24 hours",
    "7 days",
    "2 replicas",
    "1",
    "4",
    "PR #214",
    "PR #2",
    "not sure yet anymore",
    "us-east",
    "Region 12",
    "数据报表",
];
const WORDS: &[&str] = &[
    "no", "n", "yes", "none", "postgres", "post", "maybe", "8", "2", "24", "12", "214", "1", "3", "２", "GB", "hours",
    "2.5", "is", "enough", "报表", "us",
];

#[derive(Clone, Debug)]
struct Utterance {
    text: String,
    is_paste: bool,
    /// Between its keys, all less than the pause that ends a run of digits.
    gap: u64,
    enters: usize,
}

fn question() -> impl Strategy<Value = Value> {
    let short = || subsequence(LABELS, 2..6);
    let labels = prop_oneof![short(), subsequence(LABELS, 10..14)].prop_shuffle();
    let choice = (labels, prop::bool::weighted(0.3), prop::bool::weighted(0.7), prop::bool::weighted(0.2));
    prop_oneof![
        6 => choice.prop_map(|(labels, multi, own, has_default)| json!({
            "question": "Which?", "options": labels, "multiSelect": multi, "allowOther": own,
            "default": has_default.then(|| labels[1]),
        })),
        2 => (short(), 1..4usize, any::<bool>()).prop_map(|(labels, rows, has_default)| json!({
            "question": "Each?", "options": labels, "rows": vec!["Item"; rows], "default": has_default.then(|| labels[1]),
        })),
        2 => prop_oneof![short(), subsequence(LABELS, 10..14)]
            .prop_map(|labels| json!({ "question": "Order?", "type": "rank", "options": labels })),
        1 => Just(json!({ "question": "Sure?", "type": "confirm" })),
        1 => Just(json!({ "question": "Name?", "default": "potato" })),
    ]
}

fn utterance() -> impl Strategy<Value = Utterance> {
    let text = prop::collection::vec(select(WORDS), 1..4).prop_map(|words| words.join(" "));
    (text, prop::bool::weighted(0.2), 1..340u64, 0..3usize).prop_map(|(text, is_paste, gap, enters)| Utterance {
        text,
        is_paste,
        gap,
        enters,
    })
}

/// The picks that are the person's, each as its question, its row if that is a table, and its label.
fn picks(person: &Person) -> Vec<(QuestionIndex, usize, String)> {
    let draft = person.app.draft();
    let touched = draft.form().indexes().filter(|&question| draft.entry(question).touched);
    let is_new = |question: QuestionIndex, position: usize| {
        !draft.form()[question].is_multi() || !draft.form()[question].choice().unwrap().default.contains(&position)
    };
    let own = |question| draft.entry(question).picks.values().filter(move |pick| is_new(question, pick.index.0 - 1));
    let in_rows = draft.form().indexes().flat_map(|question| {
        let rows = draft.answer(question).rows.into_iter().enumerate();
        let answered = rows.filter(|(_, row)| row.state == crate::answer::AnswerState::Answered);
        answered.map(move |(at, row)| (question, at, row.selected[0].label.clone()))
    });
    touched
        .flat_map(|question| own(question).map(move |pick| (question, 0, pick.label.clone())))
        .chain(in_rows)
        .collect()
}

/// Every text that the form holds, whether for the outcome or on show.
fn texts(person: &Person) -> String {
    let work = person.app.draft().work();
    format!("{}{}", serde_json::to_string(work).unwrap(), review::unsent_in_words(person.app.draft()))
}

fn is_row(options: &Options, label: &str, digits: &str) -> bool {
    let row = options.iter().find(|option| option.label == label).unwrap().index.to_string();
    options.len() < 10 && digits.chars().map(ascii_twin).any(|digit| digit.to_string() == row)
}

fn check(person: &mut Person, utterance: &Utterance) -> Result<(), TestCaseError> {
    let Utterance { text, is_paste, gap, enters } = utterance;
    let (before, at, row) = (picks(person), person.app.at, person.app.table_row());
    if *is_paste {
        person.pastes(text);
    } else {
        text.chars().for_each(|character| _ = person.types(&character.to_string()).wait(*gap));
    }
    person.wait(400);
    // Typing alone picks only by digits that stand by themselves, each the number of its row.
    let is_digits = !is_paste && text.chars().all(|character| ascii_twin(character).is_ascii_digit());
    let picked: Vec<_> = picks(person).into_iter().filter(|pick| !before.contains(pick)).collect();
    for (question, _, label) in &picked {
        let options = person.app.form[*question].options().unwrap();
        prop_assert!(is_digits && is_row(options, label, text), "{text:?} picked {label}");
    }
    let has_acted = is_digits
        && (picks(person) != before
            || person.app.at != at
            || person.app.table_row() != row
            || person.app.session.is_over());
    let is_multi = at.is_some_and(|at| person.app.form[at].is_multi());
    prop_assert!(
        has_acted || (is_digits && is_multi) || texts(person).contains(text.as_str()),
        "{text:?} is lost:\n{}",
        person.screen
    );

    for _ in 0..*enters {
        if person.app.session.is_over() {
            break;
        }
        let (before, screen) = (picks(person), person.screen.clone());
        let had_text = texts(person).contains(text.as_str());
        let is_table = person.app.table_row().is_some();
        let was_on_ranked = person.app.question().is_some_and(|it| it.is_rank()) && person.app.previewed().is_some();
        let options = person.app.question().and_then(|question| question.options());
        let all = options.cloned().unwrap_or_default();
        let numbers: Vec<_> = text.split([' ', ',']).collect();
        let is_listed = |label: &str| {
            screen.contains("take these rows")
                && numbers.iter().all(|it| it.chars().count() < 2)
                && is_row(&all, label, text)
        };
        let cell =
            person.app.highlighted_cell().zip(options).map(|(position, options)| options[position].label.clone());
        person.keys("enter").wait(400);
        let cursor_line = screen.lines().find(|line| line.contains('❯')).unwrap_or_default().replace(' ', "");
        let picked: Vec<_> = picks(person).into_iter().filter(|pick| !before.contains(pick)).collect();
        for (.., label) in &picked {
            let was_highlighted =
                cell.as_ref().map_or(cursor_line.contains(&label.replace(' ', "")), |cell| cell == label);
            prop_assert!(was_highlighted || is_listed(label), "{label} was not highlighted in\n{screen}");
        }
        // A text goes only by becoming the option that it highlighted.
        let was_on_option =
            if is_table { cell.is_some() } else { was_on_ranked || cursor_line.contains(['○', '●', '[']) };
        prop_assert!(
            is_digits
                || !had_text
                || was_on_option
                || screen.contains("take these rows")
                || texts(person).contains(text.as_str()),
            "{text:?} is lost:\n{screen}"
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_typist_picks_nothing_by_accident_and_loses_nothing(
        questions in prop::collection::vec(question(), 1..4),
        utterances in prop::collection::vec(utterance(), 1..5),
    ) {
        let mut person = ask(json!(questions));
        person.resize(80, 30);
        for utterance in utterances.iter() {
            if person.app.session.is_over() {
                break;
            }
            check(&mut person, utterance)?;
        }
    }
}
