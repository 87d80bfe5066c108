//! The line: what has been typed at a short list or at a table's row. After every key it is read afresh, against the
//! answer as it was before the line began.

use std::sync::Arc;

use super::naming::row_of_digit;
use super::question::KindState;
use super::reading::{Context, Doubt, Meaning, Picks, Reading, Side, Words};
use super::{Problem, Session, Slot, Stop, wording};
use crate::answer::{Entry, TooLong, on_next_line};
use crate::form::{OptionIndex, Picking, QuestionIndex, ascii_twin};

pub struct Line {
    text: String,
    /// How many of its bytes came before the first paste.
    typed: usize,
    before: Arc<Entry>,
    /// Where the cursor was before it began.
    origin: Stop,
    /// What was ticked by default, or in an earlier visit.
    old_picks: Vec<OptionIndex>,
    /// It is the whole answer.
    replaces: bool,
    takes_notes: bool,
    meaning: Meaning,
    taken: Option<Side>,
    /// While the line is in doubt, the answer with the ticks that its numbers have drawn.
    drawn: Option<Arc<Entry>>,
    has_caret: bool,
    /// It is no answer yet, and another key has come since it was typed.
    has_ended: bool,
}

/// How a line's new text came about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Keys,
    Paste,
    /// A line-by-line surface has passed on all of it.
    Whole,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In a table, the row that it was typed at.
    pub fn row(&self) -> Option<usize> {
        if let Stop::Row(row) = self.origin { Some(row) } else { None }
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self.meaning, Meaning::Two(..))
    }

    /// Which of two readings is in force.
    pub fn taken(&self) -> Option<Side> {
        self.taken
    }

    /// Whether it is no answer yet, so that Enter and Send wait.
    pub fn is_pending(&self) -> bool {
        self.reading().is_none()
    }

    pub(super) fn problem(&self) -> Problem {
        match (self.is_in_doubt(), self.takes_notes) {
            (true, _) => Problem::TwoReadings,
            (false, true) => Problem::NamesNoOption,
            (false, false) => Problem::MatchesNoOption,
        }
    }

    pub(super) fn take_caret(&mut self) {
        self.has_caret = true;
    }

    /// The person has moved to another stop, which is highlighted while the line stays in view.
    pub(super) fn lose_caret(&mut self) {
        self.has_caret = false;
    }

    pub(super) fn readings(&self) -> Option<&[Reading; 2]> {
        if let Meaning::Two(_, readings) = &self.meaning { Some(readings) } else { None }
    }

    pub(super) fn reading(&self) -> Option<&Reading> {
        match &self.meaning {
            Meaning::Sure(reading) => Some(reading),
            Meaning::Two(_, readings) => Some(&readings[self.taken? as usize]),
            Meaning::Unmatched => None,
        }
    }

    pub(super) fn before(&self) -> &Entry {
        &self.before
    }

    /// A reading that the person has taken holds while they type on, for as long as the doubt is the same.
    fn mean(&mut self, meaning: Meaning) {
        self.taken = match (&self.meaning, &meaning) {
            (Meaning::Two(was, _), Meaning::Two(doubt, _)) if was == doubt => self.taken,
            (_, Meaning::Two(Doubt::NumbersThenWords(start), _)) => *start,
            _ => None,
        };
        self.meaning = meaning;
    }
}

impl Session {
    /// The line of a short list or a table. A long list has a filter instead.
    pub fn line(&self, question: QuestionIndex) -> Option<&Line> {
        self.questions[question].line.as_ref()
    }

    /// In words, what the line comes to, or else each of its two readings.
    pub fn line_in_words(&self, question: QuestionIndex) -> Vec<String> {
        self.line(question).map(|line| wording::line(self, question, line)).unwrap_or_default()
    }

    /// The question's entry as it is drawn. It differs from the draft's only while Enter and Send wait for a reading.
    pub fn drawn_entry(&self, question: QuestionIndex) -> &Arc<Entry> {
        self.line(question).and_then(|line| line.drawn.as_ref()).unwrap_or(self.draft.shared_entry(question))
    }

    pub(super) fn line_with_caret(&self) -> Option<(QuestionIndex, &Line)> {
        let question = self.question().filter(|_| self.dialog.is_none() && !self.cursor().is_editing)?;
        Some((question, self.line(question).filter(|line| line.has_caret)?))
    }

    /// What the line has done stays. One that is no answer yet stays in view.
    pub(super) fn end_line(&mut self) {
        if let Some(question) = self.question() {
            let line = &mut self.questions[question].line;
            line.take_if(|line| !line.is_pending());
            line.iter_mut().for_each(|line| line.has_ended = true);
        }
    }

    fn new_line(&self, question: QuestionIndex) -> Line {
        let (origin, found) = (self.questions[question].cursor.stop, self.visit.found.as_deref());
        let mut before = self.draft.shared_entry(question).clone();
        let row = self.table(question).map(|(_, table)| table.row());
        if !before.unread_line(row).is_empty() {
            Arc::make_mut(&mut before).set_unread_line(row, String::new());
        }
        let found = found.filter(|_| self.question() == Some(question)).unwrap_or(&before);
        let old_picks = before.picks.keys().copied().filter(|option| found.is_picked(*option)).collect();
        let origin = row.map_or(origin, Stop::Row);
        let (text, meaning) = (String::new(), Meaning::Unmatched);
        Line {
            text,
            typed: 0,
            before,
            origin,
            old_picks,
            replaces: false,
            takes_notes: self.round.takes_notes(),
            meaning,
            taken: None,
            drawn: None,
            has_caret: true,
            has_ended: false,
        }
    }

    fn with_context<T>(&self, question: QuestionIndex, line: &Line, read: impl FnOnce(Context) -> T) -> Option<T> {
        let (options, is_numbered) = match &self.questions[question].kind {
            KindState::Single(list) | KindState::Multi(list) | KindState::Rank(list) => {
                (list.options(), list.is_numbered())
            }
            KindState::Table(table) => (self.form()[question].options()?, table.is_numbered()),
            KindState::Field => return None,
        };
        let picks: Vec<_> = match line.row() {
            Some(row) => line.before.row(row).own_pick().into_iter().collect(),
            None => line.before.picks.keys().copied().filter(|_| line.before.touched).collect(),
        };
        let (picking, takes_own_answer) = (self.form()[question].picking(), self.takes_text(question));
        let (picks, old_picks, replaces, takes_notes) = (&picks, &line.old_picks, line.replaces, line.takes_notes);
        Some(read(Context { options, is_numbered, picking, takes_own_answer, takes_notes, picks, old_picks, replaces }))
    }

    /// Takes up a text that was left at the list and is no answer yet. That resolves nothing.
    pub(super) fn resume_line(&mut self, question: QuestionIndex) {
        let text = self.draft.entry(question).unread_line(self.table(question).map(|(_, table)| table.row()));
        if self.line(question).is_some() || text.is_empty() || self.list(question).is_some_and(|list| list.is_long()) {
            return;
        }
        let mut line = Line { text: text.to_owned(), typed: text.len(), ..self.new_line(question) };
        let meaning = self.with_context(question, &line, |list| list.read_without_picking(text));
        line.meaning = meaning.unwrap_or(Meaning::Unmatched);
        self.questions[question].line = Some(line);
    }

    /// The field that a paste goes to when no line has been begun. `None` where it has nowhere to go but the line.
    pub(super) fn paste_slot(&self, question: QuestionIndex) -> Option<Slot> {
        let line = self.new_line(question);
        let reading = self.with_context(question, &line, |list| list.as_words(""))??;
        words_slot(question, &line, &reading.words).map(|(slot, _)| slot)
    }

    pub(super) fn set_line(&mut self, question: QuestionIndex, text: String, source: Source) -> Result<(), Problem> {
        let mut line = self.questions[question].line.take().unwrap_or_else(|| self.new_line(question));
        let has_paste = line.typed < line.text.len();
        line.typed = match source {
            Source::Paste => line.typed,
            Source::Keys if has_paste => line.typed.min(text.len()),
            Source::Keys | Source::Whole => text.len(),
        };
        line.has_ended = false;
        (line.text, line.replaces, line.has_caret) = (text, line.replaces || source == Source::Whole, true);
        let meaning = self.with_context(question, &line, |list| list.read(&line.text, line.typed));
        line.mean(meaning.ok_or(Problem::NotHere)?);
        self.apply_line(question, line)
    }

    pub(super) fn take_reading(&mut self, question: QuestionIndex, side: Side) -> Result<(), Problem> {
        if self.question() != Some(question) {
            self.go(self.check_place(Some(question).into())?);
            self.visit.is_guarded = false;
        }
        let line = self.questions[question].line.take_if(|line| line.is_in_doubt()).ok_or(Problem::NotHere)?;
        self.apply_line(question, Line { taken: Some(side), has_caret: true, ..line })
    }

    /// Makes the draft what the line says, and puts the cursor on the result.
    fn apply_line(&mut self, question: QuestionIndex, mut line: Line) -> Result<(), Problem> {
        self.draft.share_entry(question, line.before.clone());
        (line.drawn, self.visit.just_unticked) = (None, None);
        let applied = match line.reading() {
            _ if line.text.is_empty() => Ok(line.origin),
            Some(reading) => self.apply_reading(question, &line, reading),
            None => Err(None),
        };
        let (stop, result) = match applied {
            Ok(stop) => (stop, Ok(())),
            Err(problem) => {
                if problem.is_some() {
                    (line.meaning, line.taken) = (Meaning::Unmatched, None);
                }
                line.drawn = self.draw_ticks(question, &line);
                let kept = self.draft.set_unread_line(question, line.row(), &line.text);
                (line.origin, problem.map_or(kept.map_err(|TooLong| Problem::TooLong), Err))
            }
        };
        let state = &mut self.questions[question];
        state.cursor.move_to(stop);
        state.cursor.is_editing = false;
        if let (Some(table), Some(row)) = (state.table_mut(), line.row()) {
            table.move_to(row);
        }
        state.line = Some(line).filter(|line| !line.text.is_empty());
        result
    }

    /// The ticks of "1 3 needs SSO" stay drawn while its words are typed. The draft is left as it was before the line.
    fn draw_ticks(&mut self, question: QuestionIndex, line: &Line) -> Option<Arc<Entry>> {
        let ticks = match &line.meaning {
            Meaning::Two(Doubt::NumbersThenWords(_), [first, _]) => self.apply_picks(question, line, &first.picks).ok(),
            Meaning::Two(..) | Meaning::Sure(_) | Meaning::Unmatched => None,
        };
        let drawn = ticks.map(|_| self.draft.shared_entry(question).clone());
        self.draft.share_entry(question, line.before.clone());
        drawn
    }

    /// Returns the stop that shows the result.
    fn apply_reading(
        &mut self,
        question: QuestionIndex,
        line: &Line,
        reading: &Reading,
    ) -> Result<Stop, Option<Problem>> {
        let picked = self.apply_picks(question, line, &reading.picks)?;
        let Some((slot, words)) = words_slot(question, line, &reading.words) else {
            return Ok(picked.unwrap_or(line.origin));
        };
        let kept = if line.replaces && slot == Slot::Text(question) { "" } else { slot.text(&self.draft) };
        let text = on_next_line(kept, words);
        slot.write(&mut self.draft, None, &text).map_err(|TooLong| Problem::TooLong)?;
        Ok(picked.or(slot.stop()).unwrap_or(line.origin))
    }

    /// Returns the stop of the option that was named last.
    fn apply_picks(&mut self, question: QuestionIndex, line: &Line, picks: &Picks) -> Result<Option<Stop>, Problem> {
        let options = match (picks, line.row()) {
            (Picks::Unchanged, _) => &[][..],
            (Picks::Add(option), Some(row)) => {
                self.draft.pick_in_row(question, row, Some(*option));
                self.questions[question].table_mut().ok_or(Problem::NotHere)?.note_answer(row);
                return Ok(Some(line.origin));
            }
            (Picks::Add(option), None) => std::slice::from_ref(option),
            (Picks::Toggle(options), _) => options,
            (Picks::Only(options), _) => {
                self.draft.unpick_all(question);
                options
            }
        };
        for &option in options {
            let unticks = matches!(picks, Picks::Toggle(_)) && self.draft.entry(question).is_picked(option);
            match unticks {
                true => self.draft.unpick(question, option),
                false => self.draft.pick(question, self.find_pick(question, option)?),
            }
            self.visit.just_unticked = unticks.then_some(option);
        }
        Ok(options.last().copied().map(Stop::Option))
    }

    /// The person picks an option while a text is no answer yet. If that is one of its readings they have taken it, and
    /// otherwise the text becomes the note.
    pub(super) fn settle_line_for_pick(&mut self, question: QuestionIndex, option: OptionIndex) -> Result<(), Problem> {
        let Some(line) = self.questions[question].line.take().filter(Line::is_pending) else { return Ok(()) };
        let is_one = matches!(self.form()[question].picking(), Picking::One | Picking::OnePerRow);
        let names_it = |reading: &&Reading| match &reading.picks {
            Picks::Add(named) => *named == option,
            Picks::Toggle(named) | Picks::Only(named) => !is_one && *named == [option],
            Picks::Unchanged => false,
        };
        let words = line.readings().into_iter().flatten().find(names_it).map(|reading| reading.words.clone());
        let words = words.unwrap_or_else(|| Words::Note(line.text.clone()));
        match words_slot(question, &line, &words) {
            Some((slot, words)) if line.takes_notes => self.add_line(slot, words)?,
            Some((_, words)) => self.draft.set_stray(&crate::round::random_name(), words),
            None => {}
        }
        self.draft.set_unread_line(question, line.row(), "").map_err(|TooLong| Problem::TooLong)
    }

    /// Words that are no option have been left waiting, and the person now types a row's number. That starts a new line,
    /// and the words become the note of its pick.
    pub(super) fn make_way_for_number(&mut self, question: QuestionIndex, typed: &str) -> Result<(), Problem> {
        let is_waiting = |line: &Line| {
            line.has_ended && line.is_pending() && !line.text.starts_with(|it| ascii_twin(it).is_ascii_digit())
        };
        let list = self.list(question).filter(|list| list.is_numbered() && self.line(question).is_some_and(is_waiting));
        let option = list.and_then(|list| row_of_digit(list.options(), typed.parse().ok()?));
        option.map_or(Ok(()), |option| self.settle_line_for_pick(question, option))
    }

    /// Moves each text that is no answer yet into the note of its question or row.
    pub(super) fn keep_lines_as_notes(&mut self) -> Result<(), Problem> {
        for question in self.form().indexes() {
            let entry = self.draft.shared_entry(question).clone();
            for (row, text) in entry.unread_lines() {
                self.add_line(row.map_or(Slot::Note(question), |row| Slot::RowNote(question, row)), text)?;
                self.draft.set_unread_line(question, row, "").map_err(|TooLong| Problem::TooLong)?;
                self.restart(question);
            }
        }
        Ok(())
    }
}

fn words_slot<'a>(question: QuestionIndex, line: &Line, words: &'a Words) -> Option<(Slot, &'a str)> {
    match (words, line.row()) {
        (Words::None, _) => None,
        (Words::Note(note), Some(row)) => Some((Slot::RowNote(question, row), note)),
        (Words::Note(note), None) => Some((Slot::Note(question), note)),
        (Words::OwnAnswer(text), _) => Some((Slot::Text(question), text)),
    }
}
