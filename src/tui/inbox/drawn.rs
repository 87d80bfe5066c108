//! Drives the drawn list: keys to changes of the list, and its view to the terminal.

use std::io;
use std::time::Instant;

use super::list::{Choice, List};
use super::view::View;
use crate::config::Settings;
use crate::inbox::wording;
use crate::session::PAUSE;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, KeyMap};
use crate::tui::tty::{self, Device, Painter};
use crate::tui::{Bindings, Theme};

/// Bracketed paste, so that a paste is no run of keys.
const START: &str = "\x1b[?2004h\x1b[0m";
const END: &str = "\x1b[?2004l\x1b[0m\r\x1b[K \x1b[J\r\x1b[?25h";
const PAGE: usize = 5;

pub fn run(list: &mut List, settings: &Settings, device: &mut Device) -> io::Result<Choice> {
    let mut keys = Keys::new(settings, list.visit.unasked.then(Instant::now));
    let (mut view, mut painter) = (View::default(), Painter::default());
    device.enter(START, END)?;
    device.ask_for_background()?;
    let choice = loop {
        let size @ (columns, rows) = tty::size(device)?;
        let buffer = view.draw(list, &keys.map, settings.hints, columns, tty::height_cap(rows));
        device.write(&painter.paint(Theme::of_terminal_with(device.background()).lines(&buffer, None), None, size))?;
        let ages_last = list.listing.open.iter().map(|entry| wording::ago_lasts(entry.asked)).min();
        device.set_eraser(painter.eraser());
        let Some(inputs) = device.wait(ages_last)? else { break Choice::Quit };
        if device.take_redraw().is_some() {
            painter = Painter::default();
        }
        // The keys are for the rows that are on show, so they come before any news.
        let chosen = inputs.iter().find_map(|input| {
            Some(match (keys.input(list, input, Instant::now())?, input) {
                (Choice::Open(id), Input::Key(key)) if key.text().is_some() => Choice::OpenByDigit(id),
                (choice, _) => choice,
            })
        });
        if let Some(choice) = chosen.or_else(|| list.refresh()) {
            break choice;
        }
    };
    device.write(&painter.erase())?;
    Ok(choice)
}

pub struct Keys {
    pub map: KeyMap,
    /// When something last came that was meant for another place: a form that has closed, or a prompt.
    last_stray: Option<Instant>,
}

impl Keys {
    pub fn new(settings: &Settings, form_closed: Option<Instant>) -> Self {
        Self { map: KeyMap::new(&Bindings::new(), &settings.keys).0, last_stray: form_closed }
    }

    pub fn input(&mut self, list: &mut List, input: &Input, now: Instant) -> Option<Choice> {
        let is_stray = self.last_stray.is_some_and(|last| now < last + PAUSE);
        let Input::Key(key) = input else {
            self.last_stray = Some(now);
            return None;
        };
        let action = self.map.actions(*key).find(|action| is_for_list(*action));
        let row = key
            .text()
            .and_then(|digit| crate::form::ascii_twin(digit).to_digit(10)?.checked_sub(1))
            .map(|row| row as usize);
        match (action, row.filter(|row| list.entry(*row).is_some() && !is_stray)) {
            (Some(Action::Cancel), _) => return Some(Choice::Quit),
            (Some(Action::Enter), _) if is_stray => {}
            (Some(Action::Back | Action::Enter), _) if list.confirming.is_some() => list.confirming = None,
            (Some(Action::Back), _) => return (!list.visit.watches).then_some(Choice::Quit),
            (Some(Action::Enter), _) => return list.open(),
            (Some(Action::Dismiss | Action::Later), _) if is_stray => {}
            (Some(Action::Later), _) => _ = list.leave_for_later(),
            (Some(Action::Dismiss), _) => list.dismiss(),
            (Some(Action::Up | Action::Previous), _) => list.step(false),
            (Some(Action::Down | Action::Next | Action::NextRound), _) => list.step(true),
            (Some(Action::PageUp), _) => list.move_to(list.cursor.saturating_sub(PAGE)),
            (Some(Action::PageDown), _) => list.move_to(list.cursor + PAGE),
            (Some(Action::First), _) => list.move_to(0),
            (Some(Action::Last), _) => list.move_to(usize::MAX),
            (_, Some(row)) => {
                list.move_to(row);
                return list.open();
            }
            _ => (self.last_stray, list.confirming) = (Some(now), None),
        }
        None
    }
}

fn is_for_list(action: Action) -> bool {
    use Action::*;
    let moves = matches!(action, Up | Down | Previous | Next | NextRound | PageUp | PageDown | First | Last);
    moves || matches!(action, Cancel | Back | Enter | Dismiss | Later)
}
