//! What people type at a list, at two paces. A case for plain mode goes to the session as one whole line.

use super::*;
use crate::session::Intent;
use crate::session::tests::typing::{Case, PACES, Press};

fn run(position: usize) {
    let case = Case::at(position);
    for pace in PACES {
        let arrival = if case.on == "a form that follows another" { Arrival::Following } else { Arrival::Asked };
        let (mut person, mut line) = (Start { arrival, ..Start::default() }.ask(case.call.clone()), String::new());
        person.resize(100, 30);
        for (gap, press) in case.presses(pace) {
            person.now += Duration::from_millis(gap) - BETWEEN_KEYS.min(Duration::from_millis(gap));
            match press {
                Press::Character(character) if case.on == "plain" => line.push(character),
                Press::Key(_) if case.on == "plain" => {
                    _ = person.app.session.input(Intent::Line(line.clone()), person.now)
                }
                Press::Character(character) => _ = person.types(&character.to_string()),
                Press::Key(name) => _ = person.at_once(name),
                Press::Click(position) => {
                    let label = person.app.form[Q1].options().unwrap()[position].label.clone();
                    person.clicks(&label);
                }
            }
        }
        // Plain mode says which reading a line has started on, and an empty line then goes on.
        if case.on == "plain" && person.app.session.line(Q1).is_some_and(|line| !line.is_pending()) {
            person.app.session.input(Intent::Line(String::new()), person.now);
        }
        if case.is_table() {
            person.wait(1000).keys("ctrl+s");
        }
        case.check(person.wait(1000).round.outcome(), &person.screen);
    }
}

include!(concat!(env!("OUT_DIR"), "/typing_tests.rs"));
