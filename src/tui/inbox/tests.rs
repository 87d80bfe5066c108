use std::time::Instant;

use super::drawn::Keys;
use super::list::{Choice, List, Visit};
use super::plain::Lines;
use super::view::View;
use crate::config::Settings;
use crate::inbox::tests::{Desk, answer};
use crate::round::Life;
use crate::session::PAUSE;
use crate::tui::input::Input;

fn watching(desk: &Desk) -> List {
    let mut list = List::new(desk.inbox(), Visit { watches: true, ..Visit::default() });
    list.refresh();
    list
}

fn press(keys: &mut Keys, list: &mut List, names: &str, now: Instant) -> Option<Choice> {
    names.split(' ').find_map(|name| keys.input(list, &Input::Key(name.parse().unwrap()), now))
}

fn keys() -> Keys {
    Keys::new(&Settings::default(), None)
}

fn screen(view: &mut View, list: &List, columns: u16, height: u16) -> Vec<String> {
    let buffer = view.draw(list, &keys().map, true, columns, height);
    buffer.content.chunks(columns.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

#[test]
fn the_only_waiting_round_opens_by_itself_unless_the_person_has_left_it() {
    let desk = Desk::new();
    let (_gone, (only, _agent)) = (desk.ask("Gone?").0, desk.ask("Only?"));
    let first_choice = |visit| List::new(desk.inbox(), visit).refresh();
    assert_eq!(first_choice(Visit::default()), Some(Choice::OpenOnly(only.id().into())));
    assert_eq!(first_choice(Visit { left: [only.id().into()].into(), ..Visit::default() }), None);
}

#[test]
fn the_cursor_stays_with_its_round_and_nothing_opens_when_another_goes() {
    let desk = Desk::new();
    let (first, second) = (desk.ask("First?"), desk.ask("Second?"));
    let (mut list, mut keys) = (watching(&desk), keys());
    press(&mut keys, &mut list, "down", Instant::now());
    answer(&first.0, "elsewhere");
    assert_eq!(list.refresh(), None);
    assert_eq!(press(&mut keys, &mut list, "enter", Instant::now()), Some(Choice::Open(second.0.id().into())));
}

#[test]
fn a_wanted_round_is_cancelled_only_by_dismissing_it_twice_in_a_row() {
    let desk = Desk::new();
    let (first, second) = (desk.ask("First?"), desk.ask("Second?"));
    let (mut list, mut keys, now) = (watching(&desk), keys(), Instant::now());
    assert_eq!(press(&mut keys, &mut list, "ctrl+x esc ctrl+x enter ctrl+x down ctrl+x", now), None);
    assert_eq!([first.0.life(), second.0.life()], [Life::Waited, Life::Waited]);
    answer(&second.0, "elsewhere");
    list.refresh();
    press(&mut keys, &mut list, "ctrl+x", now);
    assert_eq!(first.0.life(), Life::Waited, "the confirmation was for the other");
    press(&mut keys, &mut list, "ctrl+x", now);
    assert!(!first.0.outcome().unwrap().was_sent());
}

#[test]
fn a_started_round_whose_agent_has_gone_is_dismissed_only_alone_and_after_a_question() {
    let desk = Desk::new();
    let [started, ..] = ["Started?", "One?", "Two?"].map(|question| desk.ask(question).0);
    crate::tui::tests::Start::default().join(started.clone()).types("half an answer");
    let (mut list, mut keys, now) = (watching(&desk), keys(), Instant::now());
    press(&mut keys, &mut list, "end enter", now);
    list.refresh();
    assert_eq!(list.rows.len(), 1);
    press(&mut keys, &mut list, "ctrl+x", now);
    assert_eq!((started.life(), list.confirmation()), (Life::Abandoned, Some(t!("cancel-it-started"))));
    press(&mut keys, &mut list, "ctrl+x", now);
    assert!(started.outcome().is_some());
}

#[test]
fn keys_that_were_meant_for_a_closed_form_or_a_prompt_open_nothing() {
    let desk = Desk::new();
    let (first, _second) = (desk.ask("First?"), desk.ask("Second?"));
    let (mut list, start) = (watching(&desk), Instant::now());
    let mut keys = Keys::new(&Settings::default(), Some(start));
    assert_eq!(press(&mut keys, &mut list, "enter 2 ctrl+x ctrl+x", start), None);
    assert_eq!(press(&mut keys, &mut list, "g o space 2 enter", start + 2 * PAUSE), None);
    assert_eq!(press(&mut keys, &mut list, "1", start + 4 * PAUSE), Some(Choice::Open(first.0.id().into())));
}

#[test]
fn the_cursor_is_in_view_at_any_size() {
    let desk = Desk::new();
    let _waiting: Vec<_> = (0..6).map(|number| desk.ask(&format!("Q{number} {}", "很长 ".repeat(40)))).collect();
    let _gone = [desk.ask("A?").0, desk.ask("B?").0];
    let mut list = watching(&desk);
    for (columns, height) in [(80, 18), (30, 7), (20, 5), (200, 50), (1, 1)] {
        let mut view = View::default();
        for _ in 0..2 * list.rows.len() {
            list.step(true);
            let lines = screen(&mut view, &list, columns, height);
            assert!(lines.len() <= height.into());
            assert!(columns == 1 || lines.iter().any(|line| line.contains('❯')), "{lines:#?}");
        }
    }
}

#[test]
fn in_plain_mode_a_number_never_moves_to_another_round() {
    let desk = Desk::new();
    let (first, second) = (desk.ask("First?"), desk.ask("Second?"));
    let (mut list, mut lines) = (watching(&desk), Lines::default());
    assert!(lines.news(&list.listing).contains("1. First? (potato · pi · just now)\n2. Second?"));
    first.0.finish(crate::answer::Outcome::cancelled(""));
    list.refresh();
    assert_eq!(lines.news(&list.listing), "No longer open: First?\nInbox: 1 waiting.\n");
    let mut enter = |line: &str| {
        lines.typed = line.into();
        lines.enter(&mut list)
    };
    assert_eq!(enter("1"), Err("That one is no longer open.".into()));
    assert_eq!(enter(" ２ "), Ok(Choice::Open(second.0.id().into())));
}
