//! A simulated typist: the pace changes nothing, no option is picked unless it was on show as picked or highlighted, and
//! nothing typed is lost.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::answer::Draft;
use crate::form::{OptionIndex, QuestionIndex};
use crate::session::{Guard, Slot, Stop};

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

const KEYS: &[&str] =
    &["enter", "enter", "enter", "space", "down", "up", "right", "tab", "shift+tab", "backspace", "ctrl+n", "ctrl+s"];
/// No label holds it, so it can be counted.
const MARK: char = '§';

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

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let typed = |text: &str| text.chars().map(Key::typing).map(Input::Key).collect::<Vec<_>>();
    let piece = prop_oneof![
        5 => select(WORDS).prop_map(typed),
        2 => select(&[",", " ", "§", "x§"][..]).prop_map(typed),
        6 => select(KEYS).prop_map(|name| vec![Input::Key(name.parse().unwrap())]),
        1 => select(WORDS).prop_map(|word| vec![Input::Paste(word.into())]),
    ];
    prop::collection::vec(piece, 1..16).prop_map(|pieces| pieces.concat())
}

/// The person's own picks, each with its question and, in a table, its row.
fn picks(draft: &Draft) -> Vec<(QuestionIndex, Option<usize>, OptionIndex)> {
    let of = |question| {
        let entry = draft.entry(question);
        let in_list = entry.picks.keys().filter(|_| entry.touched).map(move |option| (question, None, *option));
        in_list.chain(entry.rows.iter().filter_map(move |(row, said)| Some((question, Some(*row), said.own_pick()?))))
    };
    draft.form().indexes().flat_map(of).collect()
}

/// Whether the screen draws the option of the question on show as picked, or with the cursor.
fn is_marked(screen: &str, label: &str) -> bool {
    let is_marked = |line: &str| {
        let Some((before, _)) = line.split_once(&format!(" {label}")) else { return false };
        before.contains(['❯', '●', '•'])
            || ["[x]", "st", "nd", "rd", "th"].iter().any(|mark| before.trim_end().ends_with(mark))
    };
    screen.lines().any(is_marked)
}

/// Presses the keys with these gaps. Returns `None` if one was ignored.
fn draft_after(call: &Value, inputs: &[Input], gaps: impl Iterator<Item = u64>) -> Option<(Draft, bool)> {
    let mut person = ask(call.clone());
    for (input, gap) in inputs.iter().zip(gaps) {
        person.now += Duration::from_millis(gap);
        person.app.input(input.clone(), person.now);
        if person.wait(0).app.session.guard() != Guard::Open {
            return None;
        }
    }
    Some((person.app.draft().clone(), person.app.is_done()))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_same_keys_give_the_same_draft_at_any_pace_unless_one_was_ignored(
        questions in prop::collection::vec(question(), 1..4),
        inputs in inputs(),
        gaps in prop::collection::vec(select(&[0, 30, 130, 260, 390, 410, 700, 5000][..]), 20),
    ) {
        let call = json!(questions);
        let (slow, was_sent) = draft_after(&call, &inputs, std::iter::repeat(700)).unwrap();
        if let Some((other, is_sent)) = draft_after(&call, &inputs, gaps.into_iter().cycle()) {
            prop_assert_eq!((slow.work(), was_sent), (other.work(), is_sent));
        }
    }

    #[test]
    fn no_option_is_picked_that_was_not_on_show_as_picked_or_highlighted(
        questions in prop::collection::vec(question(), 1..4),
        inputs in inputs(),
    ) {
        let mut person = ask(json!(questions));
        person.resize(120, 40);
        for input in inputs {
            let (before, screen, place) = (picks(person.app.draft()), person.screen.clone(), person.app.session.place());
            let (is_paste, cell) = (matches!(input, Input::Paste(_)), person.app.session.highlighted_cell());
            let (stop, had_line) = (person.app.session.cursor().stop, person.app.is_in_line());
            person.wait(300).input(input);
            let has_left = person.app.session.place() != place || person.app.is_done();
            for (question, row, option) in picks(person.app.draft()).into_iter().filter(|pick| !before.contains(pick)) {
                let label = &person.app.form[question].options().unwrap()[option.0 - 1].label;
                let was_on_show = row.map_or_else(|| is_marked(&screen, label), |row| (stop, cell) == (Stop::Row(row), Some(option)));
                // What the line picks is on show from that key on, and the key has not gone on.
                let is_on_show = !has_left && (had_line || person.app.is_in_line()) && is_marked(&person.screen, label);
                prop_assert!(place.question() == Some(question) && (was_on_show || is_on_show), "{label}:\n{screen}\n{}", person.screen);
                prop_assert!(!is_paste || was_on_show || had_line, "a paste picked {label}");
            }
        }
    }

    #[test]
    fn no_typed_character_is_lost(
        questions in prop::collection::vec(question(), 1..4),
        inputs in inputs(),
        gaps in prop::collection::vec(select(&[0, 130, 700][..]), 20),
    ) {
        let (mut person, mut typed) = (ask(json!(questions)), 0);
        let erases = Input::Key("backspace".parse().unwrap());
        for (input, gap) in inputs.into_iter().filter(|input| *input != erases).zip(gaps.into_iter().cycle()) {
            let character = if let Input::Key(key) = &input { key.text().filter(|it| *it != ' ') } else { None };
            // Enter at a long list spends the filter on its match.
            let is_filtering = person.app.focused_options().is_some_and(|list| list.is_filtered());
            if person.app.is_done() || (is_filtering && person.app.session.cursor().stop != Stop::UseFilter && character.is_none()) {
                break;
            }
            typed += usize::from(character == Some(MARK));
            let session = &person.wait(gap).input(input).app.session;
            let kept = serde_json::to_string(session.draft().work()).unwrap();
            prop_assert_eq!(kept.matches(MARK).count(), typed, "{}", kept);
            // Any other character is in the text that it went to, until the line has become picks.
            let text = session.caret().map_or("", |slot: Slot| session.text(slot));
            prop_assert!(character.is_none_or(|it| text.ends_with(it) || session.stray().ends_with(it)), "{:?} {}", character, kept);
        }
    }
}
