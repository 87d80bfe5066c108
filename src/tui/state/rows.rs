//! The rows that are drawn with a cursor: the session's stops, or the list of actions.

use super::{App, Overlay};
use crate::session::{Stop, Stops};
use crate::tui::keymap::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Row {
    Stop(Stop),
    /// With whether it can be done from where the list was opened.
    Action(Action, bool),
    /// Stands in for the actions when the filter matches none.
    NoAction,
}

pub struct Rows {
    stops: Stops,
    actions: Vec<Row>,
    /// The position of the row that is kept in view.
    pub cursor: usize,
    /// Whether that row is highlighted.
    pub has_highlight: bool,
}

impl Rows {
    /// How many come first and scroll. The others stay in view where there is room.
    pub fn body_len(&self) -> usize {
        self.actions.len() + self.stops.body.len()
    }

    pub fn len(&self) -> usize {
        self.actions.len() + self.stops.len()
    }

    pub fn at(&self, position: usize) -> Row {
        self.actions.get(position).copied().unwrap_or_else(|| Row::Stop(self.stops.at(position)))
    }

    pub fn is_field(&self, position: usize) -> bool {
        matches!(self.at(position), Row::Stop(stop) if stop.is_field())
    }
}

impl App {
    pub fn rows(&self) -> Rows {
        if let Some(Overlay::Actions(list)) = &self.overlay {
            return Rows { stops: Stops::default(), actions: list.rows(), cursor: list.cursor, has_highlight: true };
        }
        let stops = self.session.stops();
        let cursor = stops.position(self.session.cursor().stop).unwrap_or(0);
        Rows { stops, actions: Vec::new(), cursor, has_highlight: self.session.highlighted().is_some() }
    }
}
