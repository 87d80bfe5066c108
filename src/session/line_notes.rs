//! The files that a question shows, and the person's notes on their lines.

use std::sync::Arc;

use super::{Place, Problem, Session, Slot, Stop};
use crate::answer::{FileOwner, LineNote, Lines, TooLong};
use crate::form::QuestionIndex;
use crate::markup::Listing;

impl Session {
    /// The file of the question, or of one of its options or rows.
    pub fn listing(&self, question: QuestionIndex, owner: FileOwner) -> Option<Arc<Listing>> {
        let asked = &self.form()[question];
        let name = match owner {
            FileOwner::Question => &asked.file,
            FileOwner::Option(option) => asked.options().and_then(|all| Some(&all[all.position_of(option)?].file))?,
            FileOwner::Row(row) => &asked.table()?.rows.get(row)?.file,
        };
        let mut listings = self.listings.borrow_mut();
        let read = || Arc::new(Listing::new(name, self.round.files().text(name)));
        (!name.is_empty()).then(|| listings.entry(name.clone()).or_insert_with(read).clone())
    }

    pub fn line_notes(&self, question: QuestionIndex, owner: FileOwner) -> impl Iterator<Item = &LineNote> {
        self.draft.entry(question).line_notes.iter().filter(move |note| note.owner() == owner)
    }

    /// The question's notes on lines, with those that are too long for the draft.
    pub fn line_note_slots(&self, question: QuestionIndex) -> impl Iterator<Item = Slot> {
        let kept = self.draft.entry(question).line_notes.iter();
        let too_long =
            self.too_long.keys().copied().filter(move |it| matches!(it, Slot::LineNote(at, ..) if *at == question));
        kept.map(move |note| Slot::LineNote(question, note.owner(), note.lines())).chain(too_long)
    }

    /// The path of those lines, if the file has them or there is a note on them already.
    pub fn path_of(&self, question: QuestionIndex, owner: FileOwner, lines: Lines) -> Option<String> {
        let noted =
            self.line_notes(question, owner).find(|note| note.is_on(owner, lines)).map(|note| note.path.clone());
        noted.or_else(|| {
            let listing = self.listing(question, owner).filter(|listing| listing.positions_of(lines).is_some())?;
            listing.path(lines.path).map(str::to_owned)
        })
    }

    pub(super) fn write_line_note(
        &mut self,
        question: QuestionIndex,
        owner: FileOwner,
        lines: Lines,
        note: &str,
    ) -> Result<(), Problem> {
        let path = self.path_of(question, owner, lines).ok_or(Problem::NoSuchLine)?;
        self.draft.set_line_note(question, (owner, lines), &path, note).map_err(|TooLong| Problem::TooLong)
    }

    /// Opens the question from Review, at the option or row whose file it is.
    pub(super) fn go_to_file(&mut self, question: QuestionIndex, owner: FileOwner) {
        self.go(Place::Question(question));
        self.visit.is_from_review = true;
        match owner {
            FileOwner::Question => {}
            FileOwner::Option(option) => self.stop_at(Stop::Option(option)),
            FileOwner::Row(row) => self.stop_at(Stop::Row(row)),
        }
    }
}
