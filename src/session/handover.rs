//! Passing the form to another surface of this process, and taking it back with what was done there.

use super::restore::renumbered;
use super::{Cause, Place, Session};

impl Session {
    /// The other surface starts from the draft that this saves. This one then saves nothing, since a stale draft would
    /// pass for the newest.
    pub fn hand_over(&mut self) {
        self.end_line();
        self.save();
        self.is_away = true;
    }

    pub fn take_back(&mut self) {
        if !std::mem::take(&mut self.is_away) {
            return;
        }
        let stray = self.draft.work().stray.clone();
        self.draft = self.round.draft();
        self.draft.set_stray(&stray);
        for question in self.form().indexes() {
            let (entry, loader) = (self.draft.entry(question), self.list(question).and_then(|list| list.loader()));
            self.draft
                .replace_entry(question, loader.map_or_else(|| entry.clone(), |loader| renumbered(entry, loader)));
        }
        self.earlier.take_if(|_| self.draft.work().offer_answered);
        self.restart_questions();
        self.go(self.check_place(self.visit.place).unwrap_or(Place::Review));
        if self.round.outcome().is_some() {
            // The other surface has said what became of all this.
            self.opening = self.draft.clone();
        }
        self.refresh();
    }

    /// Ends this session because the surface that passed the form on has taken it back.
    pub fn give_back(&mut self) {
        self.refresh();
        if self.ending.is_none() {
            self.end(Cause::GivenBack);
        }
    }
}
