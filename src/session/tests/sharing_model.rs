//! Several surfaces edit, clear, lag, crash and send at random. What is sent always equals what the sending surface
//! showed, and no typed text is nowhere.

use std::time::Instant;

use proptest::prelude::*;
use serde_json::json;

use super::{open, stored};
use crate::answer::{self, Outcome};
use crate::form::{OptionIndex, QuestionIndex};
use crate::round::Round;
use crate::session::{Cause, Intent, Session, Sight, Slot, review};
use crate::tui::tests::seeded;

const SURFACES: usize = 4;
const SLOTS: [Slot; 7] = [
    Slot::Text(QuestionIndex(0)),
    Slot::Note(QuestionIndex(0)),
    Slot::OptionNote(QuestionIndex(1), OptionIndex(2)),
    Slot::Text(QuestionIndex(1)),
    Slot::RowNote(QuestionIndex(2), 1),
    Slot::Text(QuestionIndex(3)),
    Slot::RoundNote,
];

#[derive(Clone, Debug)]
enum Step {
    Type(Slot),
    Clear(Slot),
    Pick(usize, Vec<usize>),
    PickInRow(usize, Option<usize>),
    TakeOtherText,
    DropOtherText,
    /// Its process saves, and reads what others have saved.
    Save,
    /// Its session follows the draft, but the new view does not arrive.
    FollowUnseen,
    Draw,
    Crash,
    Send,
}

fn step() -> impl Strategy<Value = (usize, Step)> {
    let slot = || prop::sample::select(&SLOTS[..]);
    let step = prop_oneof![
        8 => slot().prop_map(Step::Type),
        2 => slot().prop_map(Step::Clear),
        2 => prop::sample::subsequence(vec![1, 2], 0..2).prop_map(|picks| Step::Pick(0, picks)),
        2 => prop::sample::subsequence(vec![1, 2, 3], 0..4).prop_map(|picks| Step::Pick(1, picks)),
        2 => (0..2usize, prop::option::of(1..3usize)).prop_map(|(row, pick)| Step::PickInRow(row, pick)),
        1 => Just(Step::TakeOtherText),
        1 => Just(Step::DropOtherText),
        6 => Just(Step::Save),
        3 => Just(Step::FollowUnseen),
        5 => Just(Step::Draw),
        1 => Just(Step::Crash),
        2 => Just(Step::Send),
    ];
    (0..SURFACES, step)
}

/// A page, which shows every question.
struct Surface {
    session: Session,
    /// The draft and the version on its screen.
    shown: (answer::Draft, u64),
}

impl Surface {
    fn open(round: &Round) -> Self {
        let session = open(round);
        Self { shown: (session.draft().clone(), session.version()), session }
    }

    fn draw(&mut self) {
        self.shown = (self.session.draft().clone(), self.session.version());
    }

    fn input(&mut self, intent: Intent) {
        let page = Some(self.session.form().indexes().collect());
        self.session
            .input(Intent::Shown(Sight { page, version: Some(self.shown.1), ..Sight::default() }), Instant::now());
        self.session.input(intent, Instant::now());
    }

    fn edit(&mut self, intent: Intent) {
        self.input(intent);
        self.draw();
    }

    fn replace(&mut self, slot: Slot, text: impl FnOnce(&str) -> String) -> String {
        let was = slot.text(&self.shown.0).to_owned();
        self.edit(Intent::Replace { slot, text: text(&was), was: was.clone() });
        was
    }
}

fn without_diffs(mut outcome: Outcome) -> Outcome {
    outcome.answers.iter_mut().for_each(|answer| answer.diff = None);
    outcome
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_sent_is_what_its_surface_showed_and_no_text_is_nowhere(steps in prop::collection::vec(step(), 1..60)) {
        let call = json!([
            { "question": "One?", "options": ["A", "B"], "default": "A" },
            { "question": "Several?", "options": ["A", "B", "C"], "multiSelect": true, "default": ["B"] },
            { "question": "Each?", "type": "confirm", "rows": ["a", "b"] },
            { "question": "Why?", "default": "so", "when": { "id": "q1", "is": ["A"] } },
        ]);
        let folder = tempfile::tempdir().unwrap();
        let (round, _agent) = stored(folder.path(), &call);
        // The first two are tabs of one process.
        let processes = [round.clone(), round.clone(), round.in_another_process(), round.in_another_process()];
        let mut surfaces = processes.each_ref().map(Surface::open);
        let (mut words, mut removed) = (Vec::new(), String::new());
        for (number, (at, step)) in steps.into_iter().enumerate() {
            let surface = &mut surfaces[at];
            let other = surface.shown.0.other_texts().first().cloned();
            match (step, other) {
                (Step::Type(slot), _) => {
                    words.push(format!("<{number}>"));
                    surface.replace(slot, |was| format!("{was}<{number}>"));
                }
                (Step::Clear(slot), _) => removed += &surface.replace(slot, |_| String::new()),
                (Step::Pick(question, picks), _) => {
                    surface.edit(Intent::SetPicks(QuestionIndex(question), picks.into_iter().map(OptionIndex).collect()))
                }
                (Step::PickInRow(row, pick), _) => surface.edit(Intent::SetRow(QuestionIndex(2), row, pick.map(OptionIndex))),
                (Step::TakeOtherText, Some(other)) => surface.edit(Intent::TakeOtherText(other)),
                (Step::DropOtherText, Some(other)) => {
                    removed += &other.text;
                    surface.edit(Intent::DropOtherText(other));
                }
                (Step::TakeOtherText | Step::DropOtherText, None) => {}
                (Step::Save, _) => surface.session.link.settle(),
                (Step::FollowUnseen, _) => surface.session.refresh(),
                (Step::Draw, _) => {
                    surface.session.refresh();
                    surface.draw();
                }
                (Step::Crash, _) => {
                    surface.session.link.settle();
                    *surface = Surface::open(&round.in_another_process());
                }
                (Step::Send, _) => {
                    surface.input(Intent::Send);
                    if let Some(Cause::Here(outcome, _)) = surface.session.ending().map(|ending| &ending.cause) {
                        prop_assert_eq!(without_diffs(outcome.clone()), surface.shown.0.preview());
                        break;
                    }
                }
            }
        }
        let mut kept = removed;
        let outcome = round.in_another_process().outcome();
        for Surface { mut session, .. } in surfaces {
            outcome.iter().for_each(|outcome| _ = session.round().finish(outcome.clone()));
            session.refresh();
            kept.extend(session.ending().map(|ending| ending.unsent.clone()));
        }
        kept.extend(outcome.as_ref().map(answer::format));
        kept += &review::unsent_in_words(&round.in_another_process().draft());
        for word in words {
            prop_assert!(kept.contains(&word), "{word} is nowhere in {kept}");
        }
    }
}
