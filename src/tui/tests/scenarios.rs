//! The table of scenarios, by keys.

use super::*;
use crate::session::Session;
use crate::session::tests::scenarios::{Driver, run_scenario};

impl Driver for Person {
    fn start(round: Round, settings: &Settings, transport: Arc<dyn Transport>) -> Self {
        Start { alone: true, ..Start::default() }.join_with(round, settings, transport)
    }

    fn session(&self) -> &Session {
        &self.app.session
    }

    fn character(&mut self, character: char) {
        self.types(&character.to_string());
    }

    fn step(&mut self, name: &str, argument: &str) {
        match name {
            "Pick" => self.clicks(argument).keys("enter"),
            "First" => self.keys("down enter"),
            "Second" => self.keys("up enter"),
            "Undo" => self.keys("ctrl+z"),
            "Enter" => self.keys("enter"),
            "Twice" => self.keys("enter").at_once("enter"),
            "Send" => self.keys("ctrl+s"),
            "SelectAll" => self.keys("ctrl+a"),
            "Recommend" => self.keys("ctrl+r"),
            "Restore" => self.keys("ctrl+l"),
            "Explain" => self.keys("ctrl+e enter"),
            _ => panic!("no step {name}"),
        };
    }

    fn wait(&mut self, milliseconds: u64) {
        Person::wait(self, milliseconds);
    }

    fn on_show(&self) -> String {
        self.screen.clone()
    }
}

fn run(position: usize) {
    run_scenario::<Person>("terminal", position);
}

include!(concat!(env!("OUT_DIR"), "/table_tests.rs"));
